"""What is done to a whole army, and the dealings between battles."""

import copy
from typing import Any

from pydantic import TypeAdapter, ValidationError

from wartable.core.faults import BadInput, Path
from wartable.core.scenario import MOST_UNITS, TOO_MANY_UNITS, Money
from wartable.core.words import find, fold, unused
from wartable.files.paths import ARMY, FOR_HIRE, is_unit, items_at, name_at, texts, value_at
from wartable.web.builder import board
from wartable.web.builder.edits import GONE, enlist, put, recruit, remove
from wartable.web.builder.fields import form_of
from wartable.web.builder.particulars import MERCENARIES
from wartable.web.builder.review import Review

_MONEY: TypeAdapter[int] = TypeAdapter(Money)


def raise_army(review: Review, side: int, typed_budget: str) -> int:
    """Fills a side to near the budget. Gives what is left of it, if that is more than a tenth."""
    currency, name = review.muster.currency, name_at(review.data, ("sides", side))
    try:
        budget = _MONEY.validate_python(typed_budget.lower().removesuffix(currency))
    except ValidationError:
        raise BadInput(
            f"Give the budget as a whole number of {currency}, such as 5,000, and up to a thousand million."
        ) from None
    # A side that is still empty is left its half of the scenario.
    room = MOST_UNITS - len(review.army(side)) - (len(review.army(1 - side)) or MOST_UNITS // 2)
    if room <= 0:
        raise BadInput(f"{TOO_MANY_UNITS} {name} has its share of them.")
    spent = sum(map(review.cost, review.army(side)))
    raised = review.muster.raise_army(review.spec, side, budget - spent)[:room] if budget > spent else []
    if not raised:
        so_far = f"{name} comes to {spent:,} {currency}, so a" if spent else "A"
        raise BadInput(f"{so_far} budget of {budget:,} has no room for {'another' if spent else 'even one'} unit.")
    left = budget - spent - sum(review.muster.cost(review.spec, unit) for unit in raised)
    put(review, ("sides", side, ARMY), items_at(review.data, ("sides", side, ARMY)) + [u.written() for u in raised])
    return left if left > budget / 10 else 0


def _lists(review: Review) -> list[str]:
    return [key for key, shape in review.shape.at(("sides", 0)).fields.items() if shape.listing]


def clear(review: Review, side: int) -> None:
    """Leaves the side its name, its purse and its list for hire."""
    for key in _lists(review):
        if key != FOR_HIRE:
            review.data["sides"][side].pop(key, None)
    review.data["sides"][side][ARMY] = []


def copy_across(review: Review, side: int) -> None:
    """The other side becomes a twin of this one, facing it, under its own name."""
    clear(review, 1 - side)
    review = Review(review.data)
    own, other = review.data["sides"][side], review.data["sides"][1 - side]
    twin = copy.deepcopy({key: own[key] for key in _lists(review) if key in own and key != FOR_HIRE})
    for unit in items_at(twin, (ARMY,)):
        if isinstance(unit, dict):
            unit.pop("id", None)
    taken, renamed = review.names(), {}
    for path, name in review.spec.names():
        if path[:2] == ("sides", side) and len(path) > 3:
            renamed[fold(name)] = unused(name, taken)
            taken.append(renamed[fold(name)])
    for path, text in list(texts(twin)):
        # A name that points at one of the army's own is among the offers, together with the others of its kind.
        offered = [fold(offer) for offer in review.offers(("sides", side, *path))] if fold(text) in renamed else []
        if fold(text) in renamed and (path[-1] == "name" or (offered and set(offered) <= renamed.keys())):
            value_at(twin, path[:-1])[path[-1]] = renamed[fold(text)]
    board.turn_about(review.data, items_at(twin, (ARMY,)), recruit(review, 1 - side))
    other.update(twin)


def pay(review: Review, side: int, price: int, what: str) -> None:
    """A side with no purse pays nothing."""
    if (purse := review.purse(side)) is None or price <= 0:
        return
    if price > purse:
        name = name_at(review.data, ("sides", side))
        raise BadInput(f"{what} costs {price:,} {review.muster.currency}, and the purse of {name} holds {purse:,}.")
    review.data["sides"][side]["purse"] = purse - price


def hire(review: Review, path: Path) -> None:
    if not is_unit(path) or path[2] != FOR_HIRE or value_at(review.data, path) is None:
        raise BadInput(GONE)
    side, unit = int(path[1]), value_at(review.data, path)
    pay(review, side, review.cost(path), name_at(review.data, path))
    enlist(review, side, unit)
    remove(review, path)


def employers(review: Review, side: int) -> list[Path]:
    """The units whose forms have a place for a mercenary."""
    return [path for path in review.army(side) if form_of(review, path, [MERCENARIES]).parts]


def move_mercenary(review: Review, path: Path, company: Path) -> None:
    mercenary: Any = value_at(review.data, path)
    if path[4:5] != (MERCENARIES,) or not isinstance(mercenary, str):
        raise BadInput(GONE)
    if company not in employers(review, int(path[1])):
        raise BadInput("A mercenary moves to another company of its own side.")
    if find(mercenary, map(str, items_at(review.data, (*company, MERCENARIES)))):
        raise BadInput(f"{name_at(review.data, company)} already has {mercenary}.")
    remove(review, path)
    put(review, (*company, MERCENARIES), [*items_at(review.data, (*company, MERCENARIES)), mercenary])
