"""Reading scenarios, from files and from the bundled examples."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from wartable.core.battle.battle import Scenario
from wartable.core.contract.registry import ruleset_named, rulesets
from wartable.core.contract.wording import wording_of
from wartable.core.faults import BadInput, Fault, missing
from wartable.core.scenario.paths import child
from wartable.core.validation import validate
from wartable.core.words import find, fold, unknown
from wartable.exchange.yaml_text import MOST_BYTES, Document, to_yaml

# Files that are easily taken for a roster or a scenario, and are neither. Each ruleset knows its own.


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


def examples() -> dict[str, Path]:
    return dict(sorted(example for ruleset in reversed(rulesets()) for example in ruleset.examples.items()))


def from_data(data: Any) -> Scenario:
    """The scenario that plain data describes. Raises BadInput with every fault."""
    if not isinstance(data, dict):
        raise BadInput("This is not a scenario: one has the keys format, ruleset, name and sides.")
    if "collection" in data:
        raise BadInput("This is from a collection. Import it under Scenarios, Your collection.")
    if not isinstance(name := child(data, "ruleset"), str):
        raise BadInput([missing(("ruleset",), f"Choose from: {', '.join(each.name for each in rulesets())}.")])
    ruleset = ruleset_named(name)
    spec, warnings = validate(ruleset, data)
    return Scenario(ruleset, spec, tuple(warnings))


def from_bytes(raw: bytes, file: str | None = None) -> Scenario:
    try:
        refuse_other_file(raw)
        document = Document(raw)
    except BadInput as refusal:
        raise BadInput(replace(fault, file=file) for fault in refusal.faults) from None

    def placed(faults: list[Fault]) -> list[Fault]:
        located = [replace(fault, file=file, line=fault.line or document.line(fault.path)) for fault in faults]
        return sorted(located, key=lambda fault: fault.line or 0)

    try:
        scenario = from_data(document.data)
    except BadInput as refusal:
        raise BadInput(placed(document.faults + refusal.faults)) from None
    if document.faults:
        raise BadInput(placed(document.faults))
    return replace(scenario, warnings=tuple(placed(list(scenario.warnings))))


def read_bytes(path: Path, most: int) -> bytes:
    """Reads one byte past the limit, so that a huge file is refused without being read."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise BadInput([Fault((), f"This cannot be read: {error.strerror}.", file=str(path))]) from None


def load(file: str | os.PathLike[str]) -> Scenario:
    """Reads a scenario file, or a bundled example by its name. Raises BadInput with every fault."""
    path = Path(file)
    if not path.is_file():
        if example := find(str(file), examples()):
            path = examples()[example]
        elif not path.exists():
            hint = "" if path.suffix else f" {unknown('example', str(file), examples())}"
            raise BadInput([Fault((), f"There is no such file.{hint}", file=str(file))])
    return from_bytes(read_bytes(path, MOST_BYTES), str(file))


@cache
def example(name: str) -> Scenario:
    """Never a path, so that a name from a page is safe here."""
    if name not in examples():
        raise BadInput(unknown("example", name, examples()))
    return load(examples()[name])


def as_yaml(scenario: Scenario) -> str:
    return to_yaml({"format": scenario.spec.format, **scenario.spec.written()})
