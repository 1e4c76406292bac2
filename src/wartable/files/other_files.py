"""Files that are easily taken for a roster or a scenario, and are neither. Each ruleset knows its own."""

import re
from collections.abc import Iterable

from wartable.core.faults import BadInput
from wartable.core.registry import rulesets
from wartable.core.words import fold
from wartable.files.wording import wording_of

LEAST_SIGNS = 2
MOST_LOOKED_AT = 200_000  # bytes
_KEY = re.compile(rb"""(?<!\w)(\w{2,30})["']? ?:""")


def refuse_by_keys(keys: Iterable[str]) -> None:
    """Says what a file is and where it goes, if its keys or headings show that."""
    present = set(map(fold, keys))
    kinds = [kind for ruleset in rulesets() for kind in wording_of(ruleset).other_files]
    signs = {kind.advice: len(present & set(map(fold, kind.signs))) for kind in kinds}
    if signs and max(signs.values()) >= LEAST_SIGNS:
        raise BadInput(max(signs, key=signs.__getitem__))


def refuse_other_file(raw: bytes) -> None:
    """For JSON or YAML. It is not parsed, as a whole bestiary would take long and pass a scenario's limits."""
    if not re.search(rb"""(?i)\b(ruleset|sides)["']?\s*:""", raw):
        refuse_by_keys(key.decode() for key in _KEY.findall(raw[:MOST_LOOKED_AT]))
