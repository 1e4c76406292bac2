"""What a seat may know of each unit and commander."""

from typing import Any

from wartable.core.seat import Seat
from wartable.core.standing import Standing
from wartable.core.words import signed
from wartable.rulesets.warfare4e.rules.conditions import in_words
from wartable.rulesets.warfare4e.rules.state import Battlefield, Commander, Effect, Unit

_ON_THE_CARD = ("level", "hp", "ac", "fortitude", "reflex", "will", "speed", "cost")
_IN_A_FIGHT = ("attack", "average_damage", "damage", "range")
_STATUS = {"reserve": "in reserve", "wreck": "wrecked", "captured": "taken prisoner", "crew": "crewing siege equipment"}
_ENDS = {"save": "save ends", "battle": "for the battle", "start": "until {} starts a turn"}


def visible(state: Battlefield, seat: Seat) -> list[Unit]:
    return [unit for unit in state.units.values() if seat.sees(unit.side, reserve=unit.arrives is not None)]


def status(unit: Unit) -> str:
    if unit.status != "fighting":
        return _STATUS.get(unit.status, unit.status)
    return "bloodied" if unit.bloodied else "hurt" if unit.hp < unit.card.hp else "unhurt"


def _effect(effect: Effect, numbers: bool) -> str:
    what = f"marked by {effect.by}" if effect.what == "marked" else in_words(effect)
    if numbers and effect.what in ("ongoing", "resist", "vulnerable"):
        what = f"{effect.what} {effect.amount} {effect.type or 'damage'}"
    elif numbers and effect.amount:
        what = f"{signed(effect.amount)} to {'AC' if effect.what == 'ac' else effect.what} from {effect.power}"
    ends = _ENDS.get(effect.until, "until {} ends its next turn" if effect.until == "next end" else "until {} is done")
    return f"{what} ({ends.format(effect.whose)})"


def conditions(state: Battlefield, unit: Unit, seat: Seat) -> list[str]:
    words = [_effect(effect, seat.knows_numbers(unit.side)) for effect in unit.effects]
    if unit.status == "fighting" and (unit.inside or unit.card.capacity) and state.besiegers(state.place_of(unit)):
        words.append("besieged")
    return words + [f"besieging {name}" for name in unit.besieging]


def _numbers(state: Battlefield, unit: Unit) -> dict[str, Any]:
    card = unit.card
    numbers = {key: getattr(card, key) for key in _ON_THE_CARD}
    if card.fights:
        numbers |= zip(_IN_A_FIGHT, (card.attack, int(card.damage.average), str(card.damage), card.range), strict=True)
    if card.kind == "fortification":
        numbers["speed"] = None
    powers = [power.name for power in state.powers(unit)]
    return numbers | {"remaining": unit.hp, "temporary_hp": unit.temporary_hp, "powers": powers}


def units(state: Battlefield, seat: Seat) -> list[dict[str, Any]]:
    return [
        {
            "name": unit.name,
            "side": state.sides[unit.side],
            "role": unit.card.role,
            **dict.fromkeys((*_ON_THE_CARD, *_IN_A_FIGHT, "remaining", "temporary_hp", "powers")),
            **(_numbers(state, unit) if seat.knows_numbers(unit.side) else {}),
            "status": status(unit),
            "at": list(state.grid.point(unit.at)) if unit.on_field else None,
            "inside": unit.inside,
            "commander": unit.commander,
            "conditions": conditions(state, unit, seat),
            **({"arrives": unit.arrives} if seat.commands(unit.side) else {}),
            **({"notes": unit.notes} if seat.gm else {}),
        }
        for unit in visible(state, seat)
    ]


def _commanding(state: Battlefield, commander: Commander) -> Standing:
    """A commander has no hit points here, and fares as their company does."""
    company = state.units[commander.company]
    leads = company.alive and company.commander == commander.name
    words = f"commands {company.name}" if leads else "has no company"
    return Standing(
        commander.name, commander.side, True, leads, company.hp * leads, company.card.hp, commander.dealt, words,
        reserve=company.arrives is not None, deeds=commander.deeds,
    )  # fmt: skip


def standings(state: Battlefield) -> list[Standing]:
    troops = [
        Standing(
            unit.name, unit.side, False, unit.alive, unit.hp, unit.card.hp, unit.dealt,
            status(unit) if unit.side == unit.first_side else f"{status(unit)}, taken from the enemy",
            reserve=unit.arrives is not None,
        )
        for unit in state.units.values()
    ]  # fmt: skip
    return troops + [_commanding(state, commander) for commander in state.commanders.values()]
