"""Charms and spells that cannot work."""

from collections.abc import Iterator

from wartable.core.faults import Fault, Path, missing, used_twice
from wartable.core.words import listed
from wartable.rulesets.exalted2e.prepare.deploy import charm_of
from wartable.rulesets.exalted2e.prepare.grimoire import CharmSpec, Kind
from wartable.rulesets.exalted2e.prepare.scenario import Spec
from wartable.rulesets.exalted2e.rules.kinds import ALWAYS_LASTING, BOOSTS, HOSTILE, ON_A_ROLL, ORDERED, Charm

NEED_AN_AMOUNT: tuple[Kind, ...] = (*BOOSTS, *ALWAYS_LASTING, "raise rating")
READ_BY: dict[str, tuple[Kind, ...]] = {  # the kinds that each key means something to
    "when": (*ON_A_ROLL, "text"),
    "any_size": BOOSTS,
    "lasts": (*NEED_AN_AMOUNT, "text"),
    "successes": ("damage",),
    "area": HOSTILE,
}


def _left_out(path: Path, charm: Charm) -> Iterator[Fault]:
    needs = f"One of the kind '{charm.kind}' needs"
    if charm.kind in NEED_AN_AMOUNT and not charm.amount and not charm.any_size:
        yield missing((*path, "amount"), f"{needs} 1 or more.")
    if charm.kind == "damage" and not charm.dice:
        yield missing((*path, "dice"), f"{needs} 1 or more.")
    if charm.kind == "text" and not charm.text:
        yield missing((*path, "text"), f"{needs} the words to remind the GM of.")


def _at_odds(path: Path, written: CharmSpec, charm: Charm) -> Iterator[Fault]:
    for key, kinds in READ_BY.items():
        if getattr(written, key) and charm.kind not in kinds:
            yield Fault((*path, key), f"'{key}' does nothing for the kind '{charm.kind}'. It is for {listed(kinds)}.")
    if charm.any_size and charm.lasts:
        yield Fault((*path, "any_size"), "A Charm that lasts has one size. Give it an amount instead.")
    if charm.circle and not charm.ordered:
        message = f"A spell is too slow for that: make it a Charm, or choose from: {', '.join(ORDERED)}."
        yield Fault((*path, "kind"), message)
    for moment in charm.when if charm.kind in ON_A_ROLL else ():
        if moment in ("hit", "turn"):
            yield Fault((*path, "when"), f"Nothing is rolled at '{moment}', so only a Charm of text can name it.")
        elif moment == "dv" and charm.kind == "reroll":
            yield Fault((*path, "when"), "A DV is not rolled, so it cannot be rerolled.")
        elif moment == "dv" and charm.kind == "add dice" and charm.amount == 1:
            yield Fault((*path, "amount"), "It takes 2 dice to add 1 to a DV.")


def charm_faults(spec: Spec) -> Iterator[Fault]:
    own = [((key, place), charm) for key in ("charms", "spells") for place, charm in enumerate(getattr(spec, key))]
    yield from used_twice([((*path, "name"), charm.name) for path, charm in own], " among the Charms and spells.")
    for path, written in own:
        charm = charm_of(written, spec.numbers)
        yield from _left_out(path, charm)
        yield from _at_odds(path, written, charm)
