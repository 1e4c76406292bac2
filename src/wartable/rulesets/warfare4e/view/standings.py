"""What a seat may know of each unit and commander."""

from typing import Any

from wartable.kit import Seat, Standing, health_in_words, signed
from wartable.rulesets.warfare4e.model.state import Battlefield, Commander, Effect, Unit
from wartable.rulesets.warfare4e.rules.conditions import in_words

_ON_THE_CARD = ("troops", "level", "hp", "ac", "fortitude", "reflex", "will", "speed", "cost")
_IN_A_FIGHT = ("attack", "average_damage", "damage", "range")
_STATUS = {
    "reserve": "in reserve",
    "wreck": "wrecked",
    "captured": "taken prisoner",
    "crew": "crewing siege equipment",
    "left": "withdrawn",
}
_ENDS = {
    "save": "save ends",
    "battle": "for the battle",
    "start": "until the next turn of {} starts",
    "end": "until the end of this turn",
}


def visible(state: Battlefield, seat: Seat) -> list[Unit]:
    return [unit for unit in state.units.values() if unit.is_known_to(seat)]


def status(unit: Unit) -> str:
    if unit.status != "fighting":
        return _STATUS.get(unit.status, unit.status)
    return health_in_words(unit.hp, unit.card.hp)


def _effect(effect: Effect, numbers: bool) -> str:
    what = f"marked by {effect.by}" if effect.what == "marked" else in_words(effect)
    if numbers and effect.what in ("ongoing", "resist", "vulnerable"):
        what = f"{effect.what} {effect.amount} {effect.type or 'damage'}"
    elif numbers and effect.amount:
        what = f"{signed(effect.amount)} to {'AC' if effect.what == 'ac' else effect.what} from {effect.power}"
    ends = _ENDS.get(effect.until, "until the next turn of {} ends")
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
            "force": unit.force,
            "conditions": conditions(state, unit, seat),
            **unit.arrival_for(seat),
            **({"notes": unit.notes} if seat.gm else {}),
        }
        for unit in visible(state, seat)
    ]


def _standing(state: Battlefield, unit: Unit) -> Standing:
    carrier = state.carrier_of(unit)
    return Standing(
        unit.name,
        unit.side,
        alive=unit.alive,
        strength=unit.hp,
        full=unit.card.hp,
        dealt=unit.dealt,
        status=status(unit) if unit.side == unit.first_side else f"{status(unit)}, taken from the enemy",
        reserve=unit.secret,
        on_cue=unit.on_cue,
        left=carrier.status in ("left", "removed"),
        structure=not unit.card.fights,
        at=state.grid.point(carrier.at) if carrier.status == "fighting" else None,
        commander=unit.commander,
        headcount=unit.card.troops,
        force=unit.force,
    )


def _commanding(commander: Commander, company: Standing) -> Standing:
    """A commander has no hit points here, and fares as their company does."""
    own = company._replace(
        name=commander.name,
        side=commander.side,
        character=True,
        player_character=True,
        dealt=commander.dealt,
        deeds=commander.deeds,
    )
    if company.alive and company.commander == commander.name:
        return own._replace(status="withdrawn" if company.left else f"commands {company.name}")
    return own._replace(
        alive=False,
        strength=0,
        status="removed" if commander.removed else "has no company",
        left=commander.removed or company.left,
        at=None,
        commander=None,
    )


def standings(state: Battlefield) -> list[Standing]:
    troops = {name: _standing(state, unit) for name, unit in state.units.items()}
    return [*troops.values(), *(_commanding(each, troops[each.company]) for each in state.commanders.values())]
