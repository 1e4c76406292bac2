"""What refers to what in a scenario. The ruleset says so through what it offers for each field."""

from collections import defaultdict
from copy import deepcopy

from wartable.campaign.collection.item import homebrew_of
from wartable.core.faults import Path
from wartable.core.words import fold
from wartable.files.drafts.naming import with_names
from wartable.files.drafts.paths import is_unit, name_at, texts, value_at, within
from wartable.files.drafts.review import Review


def references(review: Review, records: list[Path]) -> dict[Path, Path]:
    """Each field that names one of these records, and that record.

    A trait and a unit may share a name, so each record is given one of its own, to see where that is offered.
    """
    stand_ins = {record: f"Stand-in {number}" for number, record in enumerate(records)}
    renamed = with_names(review.data, stand_ins)
    bearers = defaultdict(list)
    for record in records:
        bearers[fold(name_at(review.data, record))].append(record)
    return {
        field: record
        for field, text in texts(review.data)
        for record in bearers[fold(text)]
        if field[-1] != "name" and stand_ins[record] in renamed.offers(field)
    }


def with_all_they_name(parts: list[Path], named: dict[Path, Path]) -> list[Path]:
    """The parts, what they name, what that names in turn, and so on."""
    found = list(parts)
    for part in found:  # which grows as it goes
        found += {record for field, record in named.items() if within(field, part) and record not in found}
    return found


def _shows_on_a_card(review: Review, piece: Path, units: list[Path]) -> bool:
    """Homebrew can replace a trait that an ancestry of the game's own has, and then no field names it."""
    data = deepcopy(review.data)
    value_at(data, piece[:-1]).pop(piece[-1])
    without = Review(data)
    return any(without.appraisal(unit) != review.appraisal(unit) for unit in units)


def homebrew_for(review: Review, parts: list[Path]) -> list[Path]:
    """All that some parts of a scenario need, and those of them that are homebrew themselves."""
    homebrew, units = homebrew_of(review), [part for part in parts if is_unit(part)]
    named = references(review, homebrew)
    needed = with_all_they_name(parts, named)
    unnamed = [piece for piece in homebrew if units and piece not in needed and _shows_on_a_card(review, piece, units)]
    needed += with_all_they_name(unnamed, named)
    return [piece for piece in homebrew if piece in needed]
