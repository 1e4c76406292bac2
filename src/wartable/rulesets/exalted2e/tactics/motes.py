"""When a Charm is worth its motes: one that is offered, or one that lasts."""

from dataclasses import dataclass
from typing import NamedTuple

from wartable.core.fate import Choice
from wartable.rulesets.exalted2e.rules.actions import why_not
from wartable.rulesets.exalted2e.rules.charm_limits import covers_unit
from wartable.rulesets.exalted2e.rules.charms import can_pay
from wartable.rulesets.exalted2e.rules.ground import distance
from wartable.rulesets.exalted2e.rules.kinds import Charm
from wartable.rulesets.exalted2e.rules.lasting import kept_up, kept_up_for_unit
from wartable.rulesets.exalted2e.rules.movement import pace
from wartable.rulesets.exalted2e.rules.orders import AnyOrder, Attack, Use
from wartable.rulesets.exalted2e.rules.state import Battlefield, Person, Unit
from wartable.rulesets.exalted2e.rules.wearing import traits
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


def _spare_motes(person: Person) -> int:
    """Beyond those for two perfect defences."""
    defences = [charm.motes for charm in person.charms if charm.kind.startswith("perfect")]
    return person.motes - 2 * min(defences, default=0)


def _defence_value(state: Battlefield, offered: Offered, subject: str, stake: float, price: float) -> float | None:
    """None if it is not worth its motes. A life is worth any number of them."""
    victim = state.people.get(subject)
    if victim and stake * 2 >= victim.health - victim.wounds:
        return offered.gain - offered.motes / 1000  # the cheaper of two that do as much
    value = offered.gain - price * offered.motes
    return value if value >= 0 else None


def _boost_value(person: Person, offered: Offered, stake: float, price: float, *, on_attack: bool) -> float | None:
    if offered.motes > _spare_motes(person):
        return None
    value = offered.gain - price * offered.motes
    if on_attack and any(charm.name == offered.charm and not charm.any_size for charm in person.charms):
        return value if stake >= WORTH_STRENGTHENING else None
    return value if value > 0 else None


def pick_charm(state: Battlefield, choice: Choice, prices: Prices) -> int:
    name, subject, moment, tenths = choice.about[:4]
    person, stake, declined = state.people[str(name)], int(tenths) / 10, len(choice.options) - 1
    values = {}
    for option in range(declined):
        charm, motes, gain = choice.about[4 + 3 * option : 7 + 3 * option]
        offered = Offered(str(charm), int(motes), int(gain) / 10)
        if choice.reaction:
            value = _defence_value(state, offered, str(subject), stake, prices.defence)
        else:
            value = _boost_value(person, offered, stake, prices.other, on_attack=moment == "attack")
        if gain and value is not None:
            values[option] = value
    return max(values, key=values.__getitem__, default=declined)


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
