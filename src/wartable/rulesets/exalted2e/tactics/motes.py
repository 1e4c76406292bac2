"""When a Charm is worth its motes: one that is offered, or one that lasts."""

from dataclasses import dataclass
from typing import NamedTuple

from wartable.kit import Choice, remembered
from wartable.rulesets.exalted2e.model.charms import Charm
from wartable.rulesets.exalted2e.model.orders import AnyOrder, Attack, Use
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Unit
from wartable.rulesets.exalted2e.rules.actions import why_not
from wartable.rulesets.exalted2e.rules.charms.offers import About
from wartable.rulesets.exalted2e.rules.charms.using import can_pay, covers_unit, kept_up, kept_up_for_unit
from wartable.rulesets.exalted2e.rules.combat.movement import pace
from wartable.rulesets.exalted2e.rules.field import distance
from wartable.rulesets.exalted2e.rules.units.traits import traits
from wartable.rulesets.exalted2e.tactics.weighing import rout_risk

WORTH_STRENGTHENING = 0.25  # the levels that an attack must be likely to deal, for a Charm of one size
SHAKY = 0.5  # the levels that a rout check must be likely to cost, for more Morale or Drill


class Prices(NamedTuple):
    """The health levels that each mote must be worth."""

    defence: float
    other: float


STEADY_PRICES = Prices(defence=0.35, other=0.15)


@dataclass(slots=True)
class Offered:
    charm: str
    motes: int
    gain: float


@remembered
def _offered(about: About) -> dict[str, dict[int, Offered]]:
    """By user and option, leaving out those that gain nothing."""
    offered: dict[str, dict[int, Offered]] = {}
    for option, (user, charm, motes, gain) in enumerate(zip(*(about[start::4] for start in range(3, 7)), strict=True)):
        if gain:
            offered.setdefault(str(user), {})[option] = Offered(str(charm), int(motes), int(gain) / 10)
    return offered


def _spare_motes(person: Person) -> int:
    """Beyond those for two perfect defences."""
    defences = [charm.motes for charm in person.charms if charm.kind.startswith("perfect")]
    return person.motes - 2 * min(defences) if defences else person.motes


@remembered
def _best_defence(about: About, user: str, mortal: bool, price: float) -> int | None:
    """None if none is worth its motes. A life is worth any number of them."""
    values = {}
    for option, offered in _offered(about)[user].items():
        if mortal:
            values[option] = offered.gain - offered.motes / 1000  # the cheaper of two that do as much
        elif (value := offered.gain - price * offered.motes) >= 0:
            values[option] = value
    return max(values, key=values.__getitem__, default=None)


@remembered
def _best_boost(
    about: About, user: str, stake: float, spare_motes: int, of_one_size: tuple[str, ...], price: float
) -> int | None:
    values = {}
    for option, offered in _offered(about)[user].items():
        value = offered.gain - price * offered.motes
        worth_it = stake >= WORTH_STRENGTHENING if offered.charm in of_one_size else value > 0
        if worth_it and offered.motes <= spare_motes:
            values[option] = value
    return max(values, key=values.__getitem__, default=None)


def _best_of(state: Battlefield, choice: Choice, user: str, prices: Prices) -> int | None:
    subject, moment, tenths = choice.about[:3]
    stake, person = int(tenths) / 10, state.people[user]
    if choice.reaction:
        victim = state.people.get(str(subject))
        mortal = victim is not None and stake * 2 >= victim.health - victim.wounds
        return _best_defence(choice.about, user, mortal, prices.defence)
    of_one_size = [charm.name for charm in person.charms if not charm.any_size] if moment == "attack" else []
    return _best_boost(choice.about, user, stake, _spare_motes(person), tuple(of_one_size), prices.other)


def pick_charm(state: Battlefield, choice: Choice, prices: Prices) -> int:
    """The first user who has one that is worth its motes pays."""
    for user in _offered(choice.about):
        if (best := _best_of(state, choice, user, prices)) is not None:
            return best
    return len(choice.options) - 1


def pick_reward(state: Battlefield, choice: Choice) -> int:
    """Motes, which come first, unless a Charm or spell is waiting on the Willpower."""
    person = state.people[str(choice.about[0])]
    wants_willpower = any(charm.willpower > person.willpower for charm in person.charms)
    return len(choice.options) - 1 if wants_willpower else 0


def _is_threatened(state: Battlefield, unit: Unit) -> bool:
    """An enemy can shoot it, or march up to it before it next acts."""
    return any(
        distance(unit, enemy) <= max(traits(state, enemy).reach, 3 * pace(state, enemy))
        for enemy in state.enemies(unit)
    )


def _helps_now(state: Battlefield, unit: Unit, person: Person, charm: Charm, order: AnyOrder) -> bool:
    attacks = isinstance(order, Attack)
    offensive = charm.kind in ("add might", "raise rating") or "attack" in charm.when or "damage" in charm.when
    if charm.kind == "text" or charm in kept_up_for_unit(state, unit):
        return False
    if offensive or not covers_unit(state, unit, person, charm):
        return offensive and attacks
    if charm.kind in ("add morale", "add drill") and rout_risk(state, unit, 1) < SHAKY:
        return False
    return bool(unit.engaged) or _is_threatened(state, unit)


def keeping_up(state: Battlefield, unit: Unit, order: AnyOrder) -> Use | None:
    """A Charm that lasts, before the order. It waits for the fight, so that its ticks are not spent on the march."""
    for name in traits(state, unit).charm_users:
        person = state.people[name]
        for charm in person.charms:
            if not charm.lasts or not can_pay(state, person, charm) or charm in kept_up(person):
                continue
            if charm.motes <= _spare_motes(person) and _helps_now(state, unit, person, charm, order):
                use = Use(unit=unit.name, character=name, charm=charm.name)
                if why_not(state, use) is None:
                    return use
    return None
