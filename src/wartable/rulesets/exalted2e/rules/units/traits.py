"""A unit's traits in play: its commander's dice, under the War cap, and what its troops and characters add."""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from wartable.kit import Modifier, added, remembered
from wartable.rulesets.exalted2e.cache import cached_traits
from wartable.rulesets.exalted2e.model.charms import HOSTILE, Charm, Kind, Moment
from wartable.rulesets.exalted2e.model.numbers import Numbers
from wartable.rulesets.exalted2e.model.scenario import Bow, Formation
from wartable.rulesets.exalted2e.model.state import Arms, Battlefield, Person, Troops, Unit
from wartable.rulesets.exalted2e.rules.character_stats import (
    AttackTerms,
    close_rating,
    own_dv,
    own_strike,
    ranged_rating,
    strike_of,
)
from wartable.rulesets.exalted2e.rules.charms.offers import Known
from wartable.rulesets.exalted2e.rules.charms.using import added_by, covers_unit, kept_up, kept_up_for_unit, soaked_by
from wartable.rulesets.exalted2e.rules.units.formations import FORMATIONS, FormationEffects, can_hold, effects_of
from wartable.rulesets.exalted2e.rules.units.magnitude import magnitude_of
from wartable.rulesets.exalted2e.rules.units.relays import effective_drill, relays_needed

# For a roll or moment of one character's own, or (None) of the whole unit: who has Charms that may serve it, and which.
CharmsAt = dict[tuple[Moment, str | None], dict[str, list[Charm]]]
NO_CHARMS: Known = {}


class Rating(NamedTuple):
    value: int
    lender: str | None
    counts: int  # the successes that it gives, after the War cap


@dataclass(frozen=True, slots=True)
class Fighter:
    """A commander, hero or sorcerer, with their own attacks under the War that caps them."""

    close: AttackTerms
    ranged: AttackTerms | None
    reach: int  # of their bow, or -1


@dataclass(frozen=True, slots=True, eq=False)
class Defence:
    """What an attack on the unit meets."""

    magnitude: int
    dv: tuple[Modifier, ...]
    cover: Modifier  # against missiles
    soak: tuple[Modifier, ...]
    hardness: int


_defence_of = remembered(Defence)


@dataclass(frozen=True, slots=True, eq=False)
class Traits:
    numbers: Numbers
    troops: Troops
    ranks: Formation  # as it is drawn up
    magnitude: int
    relays: int
    relays_short: int  # of those that its size needs
    drill: int  # effective
    added_drill: int  # by Charms, which is counted in that
    might: int
    formation: FormationEffects
    formations: tuple[Formation, ...]  # those that it has the Drill for
    morale: int
    bravest: str  # whose Valor Morale is held to
    voice: str  # who makes command rolls
    command: tuple[Modifier, ...]
    close_rating: Rating | None
    ranged_rating: Rating | None
    close: AttackTerms
    ranged: AttackTerms | None
    reach: int  # of its missiles
    defence: Defence
    track: int
    heroes: tuple[str, ...]
    better_at_war: tuple[str, ...]  # the heroes who have more War than its commander
    heroes_and_sorcerers: tuple[str, ...]
    fighters: dict[str, Fighter]
    charm_users: tuple[str, ...]  # those who know any Charm or spell
    attack_with_charms: tuple[str, ...]  # those who know one that is aimed at the enemy
    raised: tuple[str, ...]  # those whose rating a Charm has raised until the unit next acts
    charm_kinds: frozenset[Kind]  # the kinds that they know
    charms_at: CharmsAt
    knows_lasting: bool  # whether any of them knows one with a duration

    def charms_for(self, moment: Moment, person: Person | None = None) -> Known:
        """For one character's own roll or, with none, for the whole unit's."""
        return self.charms_at.get((moment, person.name if person else None), NO_CHARMS)


def war_cap(state: Battlefield, unit: Unit, person: Person) -> int:
    """A hero may use their own War if it is higher. Everyone else is held to the commander's."""
    cap = state.people[unit.commander].card.war
    return max(cap, person.card.war) if person.role == "hero" else cap


TROOPS_BOW = Bow()  # for a commander of archers who has none


def _raised(person: Person) -> int:
    return person.raised + added(added_by(kept_up(person), "raise rating"))


def _best_rating(
    state: Battlefield, commander: Person, own: Arms | None, offers: list[tuple[int, str]]
) -> Rating | None:
    cap, raised = commander.card.war, _raised(commander)
    best = None if own is None else Rating(own.rating + raised, None, min(own.rating + raised, cap))
    for value, lender in offers:
        lent = Rating(value, lender, min(value, cap) if state.options.cap_lent_rating else value)
        if best is None or (lent.counts, lent.value) > (best.counts, best.value):
            best = lent
    return best


def _ratings(state: Battlefield, unit: Unit, commander: Person) -> tuple[Rating | None, Rating | None]:
    """Heroes lend the close rating. The ranged one comes from sorcerers, and from heroes of a purely ranged unit."""
    troops = unit.troops
    heroes_shoot = troops.close is None and state.options.hero_lends_ranged
    close, ranged = [], []
    in_front = commander.champion and commander.role == "hero" and not unit.alone
    for name in [commander.name, *unit.specials] if in_front else unit.specials:
        person = state.people[name]
        if person.role == "hero":
            close.append((close_rating(person.card) + _raised(person), name))
        lends_ranged = person.role == "sorcerer" or (person.role == "hero" and heroes_shoot)
        if lends_ranged and troops.ranged and (value := ranged_rating(person.card)) is not None:
            ranged.append((value + (_raised(person) if person.role == "sorcerer" else 0), name))
    return _best_rating(state, commander, troops.close, close), _best_rating(state, commander, troops.ranged, ranged)


def _units_attack(
    own: AttackTerms, might: int, magnitude: int, arms: Arms | None, rating: Rating | None, times: int
) -> AttackTerms:
    counts = rating.counts if rating else 0
    label = f"{rating.lender}'s rating" if rating and rating.lender else "rating"
    if rating and counts < rating.value:
        label += " capped by War"
    bonus = ((label, counts), ("close formation", counts * (times - 1)), ("Might", might))
    harm = (*own.harm, ("unit's damage", arms.damage if arms else 0))
    return strike_of(own.dice, bonus, harm, max(own.least, magnitude), arms.range if arms else 0, own.speed, own.skill)


def _fighter(state: Battlefield, unit: Unit, person: Person) -> Fighter:
    card, cap = person.card, war_cap(state, unit, person)
    if card.bow is None:
        return Fighter(own_strike(card, cap), None, -1)
    return Fighter(own_strike(card, cap), own_strike(card, cap, card.bow), card.bow.range * state.numbers.reach)


def _charms_at(state: Battlefield, unit: Unit, people: list[Person]) -> CharmsAt:
    found: CharmsAt = {}
    for person in people:
        for charm in person.charms:
            served = (person.name, None) if covers_unit(state, unit, person, charm) else (person.name,)
            for key in product(charm.moments, served):
                found.setdefault(key, {}).setdefault(person.name, []).append(charm)
    return found


def work_out(state: Battlefield, unit: Unit) -> Traits:
    numbers, troops, commander = state.numbers, unit.troops, state.people[unit.commander]
    card = voice = bravest = commander.card
    relays = state.specials(unit, "relay")
    for relay in relays:
        if relay.card.charisma + relay.card.war > voice.charisma + voice.war:
            voice = relay.card
        if relay.card.valor > bravest.valor:
            bravest = relay.card
    whose = "" if voice is card else f"{voice.name}'s "

    magnitude = magnitude_of(unit.members, numbers)
    lasting = kept_up_for_unit(state, unit)
    on_troops = lasting if magnitude else []
    added_drill = added(added_by(on_troops, "add drill"))
    drill = effective_drill(troops.drill + added_drill, magnitude, len(relays))
    might = troops.might + added(added_by(on_troops, "add might"))
    formations = tuple(one for one in FORMATIONS if can_hold(one, drill, numbers))
    formation = unit.formation if unit.formation in formations else "unordered"
    effects = effects_of(formation, numbers) if magnitude else FormationEffects(0, numbers.alone_move, 0, 0)

    in_close, at_range = _ratings(state, unit, commander)
    times = numbers.close_rating_times if formation == "close" else 1
    close = _units_attack(own_strike(card, card.war), might, magnitude, troops.close, in_close, times)
    ranged = None
    if troops.ranged:
        own = own_strike(card, card.war, card.bow or TROOPS_BOW)
        ranged = _units_attack(own, might, magnitude, troops.ranged, at_range, 1)
    elif card.bow and not magnitude:
        ranged = own_strike(card, card.war, card.bow)

    dv = own_dv(card, card.war, in_close.value if in_close else 0)
    soak = (("soak", -card.soak), ("Armor", -troops.armor), *soaked_by(lasting))
    people = [state.people[name] for name in (unit.commander, *unit.specials)]
    heroes = state.specials(unit, "hero")
    return Traits(
        numbers=numbers,
        troops=troops,
        ranks=unit.formation,
        magnitude=magnitude,
        relays=len(relays),
        relays_short=max(0, relays_needed(magnitude) - len(relays)),
        drill=drill,
        added_drill=added_drill,
        might=might,
        formation=effects,
        formations=formations,
        morale=min(troops.valor, bravest.valor) + added(added_by(on_troops, "add morale")),
        bravest=bravest.name,
        voice=voice.name,
        command=((whose + "Charisma", voice.charisma), (whose + "War", voice.war)),
        close_rating=in_close,
        ranged_rating=at_range,
        close=close,
        ranged=ranged,
        reach=ranged.range * numbers.reach if ranged else 0,
        defence=_defence_of(magnitude, dv, (unit.formation, effects.cover), soak, card.hardness),
        track=(magnitude and numbers.unit_track) or commander.health,
        heroes=tuple(hero.name for hero in heroes),
        better_at_war=tuple(hero.name for hero in heroes if hero.card.war > card.war),
        heroes_and_sorcerers=tuple(person.name for person in people[1:] if person.role != "relay"),
        fighters={person.name: _fighter(state, unit, person) for person in people if person.role != "relay"},
        charm_users=tuple(person.name for person in people if person.charms),
        attack_with_charms=tuple(one.name for one in people if any(charm.kind in HOSTILE for charm in one.charms)),
        raised=tuple(person.name for person in people if person.charms and person.raised),
        charm_kinds=frozenset(charm.kind for person in people for charm in person.charms),
        charms_at=_charms_at(state, unit, people),
        knows_lasting=any(charm.lasts for person in people for charm in person.charms),
    )


traits = cached_traits(work_out, magnitude_of)
