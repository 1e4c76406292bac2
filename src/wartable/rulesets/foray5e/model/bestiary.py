"""The bundled monsters of the SRDs. `scripts/make_bestiary.py` writes them."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from wartable.kit import find, fold
from wartable.rulesets.foray5e.model.scenario import Spec
from wartable.rulesets.foray5e.model.stat_block import CreatureSpec


@cache
def entries() -> list[dict[str, Any]]:
    """Each has its `block`, its `source`, and what is `left_out`."""
    monsters: list[dict[str, Any]] = json.loads((files(__package__) / "bestiary.json").read_bytes())
    return monsters


@cache
def _blocks() -> dict[str, dict[str, Any]]:
    """By folded name. Of a monster that both SRDs have, it is the 2014 one."""
    latest_first = sorted(entries(), key=lambda entry: entry["source"], reverse=True)
    return {fold(entry["block"]["name"]): entry["block"] for entry in latest_first}


@cache
def _bundled(folded: str) -> CreatureSpec:
    return CreatureSpec.model_validate(_blocks()[folded])


def creature_named(spec: Spec, name: str | None) -> CreatureSpec | None:
    """The scenario's own comes before the bestiary's."""
    if name is None:
        return None
    own = next((creature for creature in spec.creatures if find(name, [creature.name])), None)
    return own or (_bundled(fold(name)) if fold(name) in _blocks() else None)


def challenge_ratings(spec: Spec) -> dict[str, float]:
    """Of every creature that a unit can be made of, by name."""
    own = {fold(creature.name): (creature.name, creature.cr) for creature in spec.creatures}
    bundled = {folded: (block["name"], block["cr"]) for folded, block in _blocks().items()}
    return dict((bundled | own).values())
