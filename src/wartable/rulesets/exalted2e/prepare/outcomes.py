"""What came of a battle for each unit and character, and how a war forms its units again afterwards."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any

from wartable.kit import CharacterOutcome, Membership, Missing, Post, Regrouped, UnitOutcome, unused
from wartable.rulesets.exalted2e.model.scenario import MOST_MEMBERS, Character, Company, Spec
from wartable.rulesets.exalted2e.model.state import GONE_FOR_GOOD, Battlefield, Person, Unit
from wartable.rulesets.exalted2e.prepare.deploy import troops_of
from wartable.rulesets.exalted2e.prepare.recruiting import CAPTAIN
from wartable.rulesets.exalted2e.rules.units.magnitude import magnitude_of, middle, slots_of
from wartable.rulesets.exalted2e.rules.units.merging_and_splitting import blended

POSTS = {"hero": "heroes", "sorcerer": "sorcerers", "relay": "relays"}


def endurance_of(spec: Spec, unit: Company) -> int:
    return troops_of(unit, spec.numbers).endurance if unit.endurance is None else unit.endurance


def at_endurance(spec: Spec, unit: Company, endurance: int) -> Company:
    """An Endurance that was typed above Drill + Stamina is kept as Stamina, so that it comes back."""
    troops = troops_of(unit, spec.numbers)
    rested = unit.changed(endurance=None)
    if troops_of(rested, spec.numbers) != troops:
        rested = rested.changed(stamina=troops.stamina)
    return rested.changed(endurance=max(0, endurance)) if endurance < troops.endurance else rested


# What came of it.


@dataclass(frozen=True)
class TroopsWear:
    """Each is what the battle added, or below 0 what it took away."""

    wounds: int
    endurance: int
    ordinary_relays: int

    def on(self, spec: Spec, own: dict[str, Any]) -> Company:
        """Its named relays are posted afterwards."""
        unit = Company.model_validate(own)
        relays = max(0, unit.ordinary_relays + self.ordinary_relays)
        worn = unit.changed(wounds=max(0, unit.wounds + self.wounds) or None, relays=relays or None)
        return at_endurance(spec, worn, endurance_of(spec, unit) + self.endurance) if self.endurance else worn


@dataclass(frozen=True)
class Wounds:
    """Motes and Willpower always come back."""

    levels: int

    def on(self, spec: Spec, own: dict[str, Any]) -> Character:
        """One who lived through the battle comes home alive."""
        card = Character.model_validate(own)
        most = (card.health or spec.numbers.health) - 1
        return card.changed(wounds=min(most, max(0, card.wounds + self.levels)) or None)


def _would_reform(state: Battlefield, unit: Unit) -> str | None:
    """The first who could have reformed it, and is still alone."""
    people = [state.people[name] for name in unit.reformers]
    return next((person.name for person in people if not person.out and state.unit(person.unit).alone), None)


def _cards(spec: Spec) -> dict[str, Character]:
    return {card.name: card for unit in spec.units_by_name().values() for _, card in unit.characters()}


def unit_outcome(spec: Spec, state: Battlefield, plain: UnitOutcome) -> UnitOutcome:
    """The scattered among its losses are those that a Rally could still have brought back."""
    unit = state.unit(plain.name)
    if unit.status == "scattered" and (leader := _would_reform(state, unit)):
        return replace(plain, end="scattered", gathers_round=_cards(spec)[leader].id)
    if plain.end != "survives" or unit.alone:
        return plain
    began: Company = spec.units_by_name()[unit.origin]
    relays = sum(person.ordinary for person in state.specials(unit, "relay")) - began.ordinary_relays
    rallied = middle(magnitude_of(unit.members, state.numbers) + unit.scattered, state.numbers)
    scattered = rallied - unit.members if unit.scattered else 0
    return replace(
        plain,
        missing=Missing(scattered=scattered, posts={"relays": -relays} if relays < 0 and plain.id else {}),
        wear=TroopsWear(unit.wounds - began.wounds, unit.endurance - endurance_of(spec, began), relays),
    )


def _character_outcome(state: Battlefield, card: Character, person: Person) -> CharacterOutcome | None:
    """None for one whom the GM removed, alone or with their unit."""
    if person.out:
        end: Any = {"fallen": "killed", "yielded": "yielded"}.get(person.out)
        return end and CharacterOutcome(card.id, card.name, end, post=POSTS[person.role])
    unit = state.unit(person.unit)
    if unit.status == "removed":
        return None
    if unit.status in GONE_FOR_GOOD or (unit.status == "scattered" and not _would_reform(state, unit)):
        return CharacterOutcome(card.id, card.name, "killed", post=POSTS[person.role])
    post = "commander" if person.name == unit.commander else POSTS[person.role]
    stepped_out = unit.name == person.name
    wounds = Wounds(person.wounds - card.wounds)
    return CharacterOutcome(card.id, card.name, "survives", None if stepped_out else unit.name, post, wounds)


def character_outcomes(spec: Spec, state: Battlefield) -> Iterator[CharacterOutcome]:
    return filter(None, (_character_outcome(state, card, state.people[name]) for name, card in _cards(spec).items()))


# Forming units again.


def _relays(unit: Company, named: list[dict[str, Any]], room: int) -> int | list[dict[str, Any]] | None:
    """A unit's relays are a count or a list, so beside one who has a name the ordinary ones get names too."""
    ordinary = min(unit.ordinary_relays, room - len(named))
    if not named:
        return ordinary or None
    relays = list(named)
    for _ in range(ordinary):
        relays.append({"name": unused(f"{unit.name[:60]} signaller", [relay["name"] for relay in relays])})
    return relays


def regroup(spec: Spec, unit: Company, members: int, posts: list[Post]) -> Regrouped[Company]:
    """For want of slots, relays rejoin the ranks, and then heroes and sorcerers leave. With nobody to command it,
    a plain captain steps up from the ranks.
    """
    commanders, heroes, sorcerers, relays = (
        [card for post, card in posts if post == wanted] for wanted in ("commander", *POSTS.values())
    )
    heroes = commanders + heroes
    plain_captain = {"name": f"{unit.name[:60]} captain", **CAPTAIN}
    commander = (heroes or sorcerers or (relays if len(relays) >= members else []) or [plain_captain]).pop(0)
    members, leavers = min(members, MOST_MEMBERS), []
    while (room := slots_of(members, spec.numbers) - len(heroes) - len(sorcerers)) < 0:
        leavers.append((heroes or sorcerers).pop())
        members -= 1
    track = spec.numbers.unit_track or commander.get("health") or spec.numbers.health
    regrouped = unit.changed(
        members=members,
        wounds=min(unit.wounds, track - 1) or None,
        commander=commander,
        heroes=heroes or None,
        sorcerers=sorcerers or None,
        relays=_relays(unit, relays[:room], room),
    )
    return Regrouped(regrouped, [("relays", card) for card in relays[room:]], leavers)


def alone(character: dict[str, Any]) -> Company:
    return Company.model_validate({"name": f"{character['name'][:66]} alone", "members": 1, "commander": character})


def blend(spec: Spec, host: Company, heads: int, guest: Company, guest_heads: int) -> Company:
    own, other = troops_of(host, spec.numbers), troops_of(guest, spec.numbers)
    if own == other:
        return host
    traits = asdict(blended(own, heads, other, guest_heads))
    if traits["close"]:
        del traits["close"]["range"]
    return host.changed(soldier=None, **traits)


MEMBERSHIP: Membership[Spec, Company] = Membership(regroup=regroup, alone=alone, blend=blend)
