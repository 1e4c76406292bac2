"""What else goes with a part of a draft, so that the GM can be asked first."""

from wartable.core.faults import Path
from wartable.core.scenario.paths import happening_of, items_at, name_at, number_of_side, value_at, within
from wartable.core.story.plotting import ANYONE, UNIT
from wartable.core.words import counted, fold, listed
from wartable.drafts.naming import bearers, chosen_names, kinds_of, story_pointers
from wartable.drafts.review import Review

MOST_NAMED = 8


def _some(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    more = [counted(len(names) - MOST_NAMED, "other")] if names[MOST_NAMED:] else []
    return listed(names[:MOST_NAMED] + more)


def _named_in(review: Review, part: Path) -> dict[Path, str]:
    return {record: name for record, name in bearers(review.data, part).items() if kinds_of(record) or record == part}


def _army(review: Review, side: int) -> dict[Path, str]:
    return {record: name for record, name in _named_in(review, ("sides", side)).items() if ANYONE in kinds_of(record)}


def _pointing_at(review: Review, going: dict[Path, str], part: Path) -> list[Path]:
    """The fields outside the part, and outside the story, that name what is going."""
    names = {fold(name) for name in going.values()}
    return [path for path, _ in chosen_names(review, names) if not within(path, part)] if names else []


def aimed_at_army(review: Review, side: int) -> list[Path]:
    """The parts elsewhere that mean nothing without a side's army, such as a yell at one of its units."""
    pointers = _pointing_at(review, _army(review, side), ("sides", side))
    return [path[:-1] if review.shape.at(path[:-1]).nullable else path for path in pointers]


def _owner(review: Review, path: Path) -> str:
    named = (path[:depth] for depth in range(len(path), 0, -1) if value_at(review.data, (*path[:depth], "name")))
    return next((name_at(review.data, record) for record in named), "the scenario")


def _in_the_story(review: Review, going: dict[Path, str]) -> str:
    naming = [
        (name, f"“{name_at(review.data, happening_of(path))}”")
        for record, name in going.items()
        for path in story_pointers(review.data, record, name)
    ]
    names, lines = _some([name for name, _ in naming]), _some([line for _, line in naming])
    return f"The story names {names}, so {lines} will need mending." if naming else ""


def _of_a_part(review: Review, part: Path) -> list[str]:
    going = _named_in(review, part)
    characters = [name for record, name in going.items() if record != part]
    users = [_owner(review, path) for path in _pointing_at(review, going, part)]
    return [
        f"That removes {_some(characters)} too." if characters else "",
        f"It is needed by {_some(users)}." if users else "",
        _in_the_story(review, going),
    ]


def _of_an_army(review: Review, side: int) -> list[str]:
    going = _army(review, side)
    characters = [name for record, name in going.items() if UNIT not in kinds_of(record)]
    units = [counted(len(review.army(side)), "unit")] if review.army(side) else []
    dropped = [
        f"“{review.label(review.shape.at(path[:-1]), str(path[-1]))}” is taken off {_owner(review, path)}."
        for path in aimed_at_army(review, side)
    ]
    removes = f"That removes {_some(units + characters)} from {name_at(review.data, ('sides', side))}."
    return [removes if units or characters else "", *dropped[:MOST_NAMED], _in_the_story(review, going)]


def question(review: Review, verb: str, path: Path) -> str:
    """What to ask before an edit. Empty where it takes no more than its button names."""
    if verb in ("clear", "mirror"):
        sentences = _of_an_army(review, number_of_side(path) if verb == "clear" else 1 - number_of_side(path))
    elif verb == "remove" and isinstance(value_at(review.data, path), dict):
        sentences = _of_a_part(review, path)
    elif verb == "switch" and items_at(review.data, path):
        going = _named_in(review, path)
        discards = f"That discards {_some(list(going.values())) or 'them'}, with all that was typed for them."
        sentences = [discards, _in_the_story(review, going)]
    else:
        return ""
    return " ".join([*filter(None, sentences), "Go ahead?"]) if any(sentences) else ""
