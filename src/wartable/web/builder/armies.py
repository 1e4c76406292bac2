"""What is done to a whole army: adding troops in words, raising, clearing and copying it."""

import copy

from pydantic import TypeAdapter, ValidationError

from wartable.core.faults import BadInput
from wartable.core.scenario.model import Money
from wartable.core.scenario.paths import ARMY, FOR_HIRE, inside_unit, items_at, name_at, side_of, value_at
from wartable.core.scenario.spec import MOST_UNITS, TOO_MANY_UNITS, without_ids
from wartable.core.words import unused
from wartable.drafts.edits import enlist, put, recruit
from wartable.drafts.naming import rename
from wartable.drafts.removals import aimed_at_army
from wartable.drafts.review import Review
from wartable.exchange.words.armies import scale_of
from wartable.web.builder import board
from wartable.web.words.adding import Joined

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
        raise BadInput(f"{TOO_MANY_UNITS} The army of {name} has its share of them.")
    spent = sum(map(review.cost, review.army(side)))
    raised = review.muster.raise_army(review.spec, side, budget - spent)[:room] if budget > spent else []
    if not raised:
        so_far = f"The army of {name} comes to {spent:,} {currency}, so a" if spent else "A"
        raise BadInput(f"{so_far} budget of {budget:,} has no room for {'another' if spent else 'even one'} unit.")
    left = budget - spent - sum(review.muster.cost(review.spec, unit) for unit in raised)
    put(review, ("sides", side, ARMY), items_at(review.data, ("sides", side, ARMY)) + [u.written() for u in raised])
    return left if left > budget / 10 else 0


def add_troops(review: Review, side: int, words: str) -> None:
    """The first troops of a scenario fix its scale, so that later ones keep to it."""
    joined = Joined.scenario(review)
    units = joined.units(words)
    if not (review.army(0) or review.army(1)):
        review.data["scale"] = scale_of(joined.spec)
    for unit in units:
        enlist(Review(review.data), side, unit)


def _lists(review: Review) -> list[str]:
    return [key for key, shape in review.shape.at(("sides", 0)).fields.items() if shape.listing]


def clear(review: Review, side: int) -> None:
    """Leaves the side its name, its purse and its list for hire."""
    for path in reversed(aimed_at_army(review, side)):
        if value_at(review.data, path) is not None:
            value_at(review.data, path[:-1]).pop(path[-1])
    for key in _lists(review):
        if key != FOR_HIRE:
            review.data["sides"][side].pop(key, None)
    review.data["sides"][side][ARMY] = []


def copy_across(review: Review, side: int) -> None:
    """The other side becomes a twin of this one, facing it, under its own name."""
    clear(review, 1 - side)
    review, renamed = Review(review.data), Review(copy.deepcopy(review.data))
    taken, names = review.names(), {}
    for path, name in review.spec.names():
        if side_of(path) == ("sides", side) and inside_unit(path):
            names[path[:-1]] = unused(name, taken)
            taken.append(names[path[:-1]])
    rename(renamed, names)
    own, other = renamed.data["sides"][side], review.data["sides"][1 - side]
    twin = {key: without_ids(own[key]) for key in _lists(review) if key in own and key != FOR_HIRE}
    shape = review.shape.at(("sides", side, ARMY, 0))
    twin[ARMY] = [shape.copy_of(unit) for unit in items_at(own, (ARMY,)) if isinstance(unit, dict)]
    if review.ground:
        board.turn_about(review.ground, review.data, twin[ARMY], recruit(review, 1 - side))
    other.update(twin)
