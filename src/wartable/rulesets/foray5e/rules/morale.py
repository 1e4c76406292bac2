"""Morale checks, casualties, Diminished units and the rally."""

from wartable.core.dice import Check, Modifier
from wartable.core.fate import Fate
from wartable.rulesets.foray5e.rules.modifiers import edges, working
from wartable.rulesets.foray5e.rules.state import Battlefield, Unit

HOLD = Check("Morale", outcomes=("wavers", "holds"))
RALLY = Check("Morale to rally", outcomes=("breaks", "rallies"))


def shelter(state: Battlefield, side: int) -> Modifier | None:
    """The Morale bonus of a side's best fortification that still stands."""
    best = None
    for walls in state.lines.walls[side]:
        if best is None or walls.card.morale > best[1]:
            best = (walls.name, walls.card.morale)
    return best


def passes_morale(state: Battlefield, unit: Unit, kind: Check, dc: int, fate: Fate) -> bool:
    traits = unit.card.traits
    if "Mindless" in traits:
        return True
    bonus = working(state, unit, "Morale", unit.card.morale)
    if walls := shelter(state, unit.side):
        bonus.append(walls)
    advantage, disadvantage = edges(unit, "Morale")
    for hero in state.heroes.values():
        if lead := hero.leads:
            if lead.effect == "bolster" and lead.unit == unit.name:
                advantage.append(hero.name)
            elif lead.target == unit.name:
                disadvantage.append(f"{hero.name}'s yell")
    if fate.check(kind, unit, bonus, (("DC", dc),), advantage, () if "Bred for War" in traits else disadvantage):
        return True
    if "Courageous" in traits and not unit.courage_spent:
        unit.courage_spent = True
        fate.tell("{} falters, but its courage holds.", unit.name)
        return True
    return False


def suffer(state: Battlefield, unit: Unit, casualties: int, fate: Fate, *, shaken: bool = False) -> int:
    """Gives the casualties taken, before any rally. `shaken` is a Power success against a Diminished unit."""
    before, was_diminished = unit.remaining, unit.diminished
    unit.remaining = max(0, before - casualties)
    while shaken and unit.remaining and not passes_morale(state, unit, HOLD, 15, fate):
        fate.tell("Some of {} lose heart and run.", unit.name)
        unit.remaining -= 1
        shaken = state.options.morale_chain
    lost = before - unit.remaining
    fate.tell_numbers(unit.side, "{} loses {}, down to {} of {}.", unit.name, lost, unit.remaining, unit.card.size)
    if not unit.remaining:
        _rally(state, unit, fate)
    elif not was_diminished and unit.diminished:
        fate.tell("{} is Diminished.", unit.name)
    return lost


def _rally(state: Battlefield, unit: Unit, fate: Fate) -> None:
    if not unit.rallied and unit.card.type != "Fortification":
        unit.rallied = True
        if passes_morale(state, unit, RALLY, 15, fate):
            unit.remaining = 1
            fate.tell("{} rallies at the last moment, and stays at 1.", unit.name)


def regain(unit: Unit, text: str, fate: Fate) -> None:
    if unit.remaining < unit.card.size:
        unit.remaining += 1
        fate.tell(text, unit.name)
        fate.tell_numbers(unit.side, "It is back to {} of {}.", unit.remaining, unit.card.size)
