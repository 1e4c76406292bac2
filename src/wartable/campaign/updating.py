"""Brings a scenario's copy of a veteran up to date, and keeps what the GM has changed in that copy."""

from typing import Any

from wartable.campaign.war import Written


def brought_up_to_date(copy: Any, was: Any, now: Any) -> Any:
    """The copy, with what the war has changed since it `was` made. Where both have changed one thing, the war wins."""
    if was == now:
        return copy
    parts = (copy, was, now)
    if all(isinstance(part, dict) for part in parts) and copy.get("id") == was.get("id") == now.get("id"):
        return _record(copy, was, now)
    if copy != was and all(map(_is_a_list_of_things, parts)):
        return _list(copy or [], was or [], now or []) or None
    return now


def _record(copy: Written, was: Written, now: Written) -> Written:
    fields = {key: brought_up_to_date(copy.get(key), was.get(key), now.get(key)) for key in copy | now}
    return {key: value for key, value in fields.items() if value is not None}


def _is_a_list_of_things(part: Any) -> bool:
    """Such as traits or heroes, which may be left out. A pair of numbers is one thing."""
    return part is None or (isinstance(part, list) and all(isinstance(item, dict | str) for item in part))


def _known_by(item: Any) -> Any:
    return item.get("id", item) if isinstance(item, dict) else item


def _list(copy: list[Any], was: list[Any], now: list[Any]) -> list[Any]:
    in_the_copy, was_there, is_there = (list(map(_known_by, items)) for items in (copy, was, now))
    items = []
    for item, known_by in zip(copy, in_the_copy, strict=True):
        if known_by not in was_there:
            items.append(item)
        elif known_by in is_there:
            items.append(brought_up_to_date(item, was[was_there.index(known_by)], now[is_there.index(known_by)]))
    return items + [item for item in now if _known_by(item) not in was_there + in_the_copy]
