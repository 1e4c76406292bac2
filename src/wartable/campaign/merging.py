"""Lays what happened to one copy of a unit over another copy, which may have changed in other ways."""

from wartable.campaign.war import Written


def _same_part(*parts: object) -> bool:
    """Whether all are records, and of the same character or thing."""
    records = [part for part in parts if isinstance(part, dict)]
    return len(records) == len(parts) and len({record.get("name") for record in records}) == 1


def merged(own: Written, before: Written, after: Written) -> Written:
    """`own`, with whatever differs between `before` and `after`."""
    result = dict(own)
    for key in before | after:
        if before.get(key) == after.get(key):
            continue
        if _same_part(own.get(key), before.get(key), after.get(key)):
            result[key] = merged(own[key], before[key], after[key])
        elif key in after:
            result[key] = after[key]
        else:
            result.pop(key, None)
    return result
