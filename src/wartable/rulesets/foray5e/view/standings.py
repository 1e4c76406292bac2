"""What a seat may know of each unit and hero."""

from typing import Any

from wartable.core.seat import Seat
from wartable.core.standing import Standing
from wartable.rulesets.foray5e.prepare.scenario import STATS
from wartable.rulesets.foray5e.rules.foray.commanders import commander_cr
from wartable.rulesets.foray5e.rules.foray.minions import minion_block
from wartable.rulesets.foray5e.rules.state import Battlefield, Unit

_NUMBERS = (*STATS, "size", "remaining", "cost", "upkeep", "commander_cr", "minion", "traits")


def in_words(left: int, full: int, none: str = "gone") -> str:
    if not left:
        return none
    if left >= full:
        return "unhurt"
    return "hurt" if left * 2 > full else "bloodied"


def visible(state: Battlefield, seat: Seat) -> list[Unit]:
    return [unit for unit in state.units.values() if seat.sees(unit.side, reserve=unit.arrives is not None)]


def status(unit: Unit) -> str:
    if not unit.remaining:
        return "disbanded" if unit.disbanded else "destroyed"
    if not unit.on_field:
        return "in reserve"
    return "Diminished" if unit.diminished else in_words(unit.remaining, unit.card.size)


def _numbers(unit: Unit) -> dict[str, Any]:
    card = unit.card
    numbers = {"size": card.size, "remaining": unit.remaining, "cost": card.cost, "upkeep": card.upkeep}
    if card.type == "Fortification":
        return {**numbers, "toughness": card.toughness, "morale_bonus": card.morale}
    block = minion_block(card, unit.diminished)
    minion = {
        "count": unit.remaining,
        "ac": block.ac,
        "attack": block.attacks[0].bonus,
        "damage_die": block.attacks[0].damage.sides[0],
        "mental_save": block.save("Wisdom"),
        "physical_save": block.save("Strength"),
    }
    stats = {stat: getattr(card, stat) for stat in STATS}
    return {**numbers, **stats, "commander_cr": commander_cr(card), "minion": minion, "traits": list(card.traits)}


def units(state: Battlefield, seat: Seat) -> list[dict[str, Any]]:
    return [
        {
            "name": unit.name,
            "side": state.sides[unit.side],
            "type": unit.card.type,
            **dict.fromkeys(_NUMBERS),
            **(_numbers(unit) if seat.knows_numbers(unit.side) else {}),
            "diminished": unit.diminished,
            "status": status(unit),
            "exhausted": unit.exhausted,
            "engaged": list(unit.engaged),
            **({"arrives": unit.arrives} if seat.commands(unit.side) else {}),
            **({"notes": unit.card.notes} if seat.gm else {}),
        }
        for unit in visible(state, seat)
    ]


def standings(state: Battlefield) -> list[Standing]:
    troops = [
        Standing(
            unit.name, unit.side, False, unit.remaining > 0, unit.remaining, unit.card.size, unit.dealt, status(unit),
            reserve=unit.arrives is not None,
        )
        for unit in state.units.values()
    ]  # fmt: skip
    heroes = [
        Standing(
            hero.name, hero.side, True, hero.hp > 0, hero.hp, hero.block.hp, hero.dealt,
            in_words(hero.hp, hero.block.hp, "down"), deeds=tuple(hero.deeds),
        )
        for hero in state.heroes.values()
    ]  # fmt: skip
    return troops + heroes
