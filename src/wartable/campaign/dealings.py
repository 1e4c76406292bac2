"""Hiring, upkeep, promotions and transfers. What costs money is paid from the side's purse."""

from wartable.core.faults import BadInput, Path
from wartable.core.words import find
from wartable.files.drafts.edits import enlist, put, remove
from wartable.files.drafts.paths import FOR_HIRE, GONE, is_unit, items_at, name_at, value_at
from wartable.files.drafts.review import Review


def _pay(review: Review, side: int, price: int, what: str) -> None:
    """A side with no purse pays nothing."""
    if (purse := review.purse(side)) is None or not price:
        return
    if price > purse:
        name = name_at(review.data, ("sides", side))
        raise BadInput(f"{what} costs {price:,} {review.muster.currency}, and the purse of {name} holds {purse:,}.")
    review.data["sides"][side]["purse"] = purse - price


def hire(review: Review, path: Path) -> None:
    if not is_unit(path) or path[2] != FOR_HIRE or value_at(review.data, path) is None:
        raise BadInput(GONE)
    side, unit = int(path[1]), value_at(review.data, path)
    _pay(review, side, review.cost(path), name_at(review.data, path))
    enlist(review, side, unit)
    remove(review, path)


def pay_upkeep(review: Review, side: int) -> None:
    _pay(review, side, review.upkeep(side), "A season's upkeep")


def promotion_price(old_cost: int, new_cost: int) -> int:
    """A cheaper unit gives nothing back."""
    return max(0, new_cost - old_cost)


def pay_for_promotion(review: Review, path: Path, old_cost: int) -> None:
    """The unit at the path has been changed already."""
    _pay(review, int(path[1]), promotion_price(old_cost, review.cost(path)), "That")


def employers(review: Review, side: int) -> list[Path]:
    """The units that a name can be transferred to."""
    key = review.muster.transferable
    return [path for path in review.army(side) if key and review.shows(path, key)]


def transfer(review: Review, path: Path, employer: Path) -> None:
    """Moves the name at a path, such as a mercenary's, to another unit."""
    key, name = review.muster.transferable, value_at(review.data, path)
    if key is None or path[4:5] != (key,) or not isinstance(name, str):
        raise BadInput(GONE)
    if employer not in employers(review, int(path[1])):
        raise BadInput(f"A {review.words.noun(path)} moves to another {review.words.unit} of its own side.")
    employed = items_at(review.data, (*employer, key))
    if find(name, map(str, employed)):
        raise BadInput(f"{name_at(review.data, employer)} already has {name}.")
    remove(review, path)
    put(review, (*employer, key), [*employed, name])
