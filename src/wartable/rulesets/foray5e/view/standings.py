"""What a seat may know of each unit and hero."""

from typing import Any

from wartable.kit import Seat, Standing, health_in_words
from wartable.rulesets.foray5e.model.scenario import STATS
from wartable.rulesets.foray5e.model.state import Battlefield, Hero, Unit
from wartable.rulesets.foray5e.rules.commanders import commander_block, commander_cr
from wartable.rulesets.foray5e.rules.foray.minions import minion_block
from wartable.rulesets.foray5e.rules.fortifications import standing_behind

_NUMBERS = (*STATS, "troops", "size", "remaining", "cost", "upkeep", "commander_cr", "minion", "traits")


def in_words(left: int, full: int, none: str = "gone") -> str:
    return health_in_words(left, full) if left else none


def visible(state: Battlefield, seat: Seat) -> list[Unit]:
    units = state.units.values()
    return [unit for unit in units if unit.is_known_to(seat)]


def status(unit: Unit) -> str:
    if unit.on_field:
        return "Diminished" if unit.diminished else in_words(unit.remaining, unit.card.size)
    if unit.in_reserve:
        return "in reserve"
    if unit.card.is_lone and not unit.left:
        return "slain"
    return unit.left or ("disbanded" if unit.disbanded else "destroyed")


def hero_status(hero: Hero) -> str:
    return "removed" if hero.removed else in_words(hero.hp, hero.block.hp, "dead" if hero.dead else "down")


def _numbers(unit: Unit) -> dict[str, Any]:
    card = unit.card
    numbers = {"troops": card.troops, "size": card.size, "remaining": unit.remaining}
    numbers |= {"cost": card.cost, "upkeep": card.upkeep}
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
    foray = {"commander_cr": commander_cr(card), "minion": None if card.is_lone else minion}
    return {**numbers, **stats, **foray, "traits": list(card.traits)}


def units(state: Battlefield, seat: Seat) -> list[dict[str, Any]]:
    return [
        {
            "name": unit.name,
            "side": state.sides[unit.side],
            "type": unit.card.type,
            "creature": unit.card.creature.name if unit.card.creature else None,
            **dict.fromkeys(_NUMBERS),
            **(_numbers(unit) if seat.knows_numbers(unit.side) else {}),
            "diminished": unit.diminished,
            "status": status(unit),
            "exhausted": unit.exhausted,
            "engaged": list(unit.engaged),
            "force": unit.force,
            "behind": standing_behind(state, unit),
            **unit.arrival_for(seat),
            **({"notes": unit.card.notes} if seat.gm else {}),
        }
        for unit in visible(state, seat)
    ]


def _unit_standing(unit: Unit, leader: str | None) -> Standing:
    return Standing(
        unit.name,
        unit.side,
        alive=unit.remaining > 0,
        strength=unit.remaining,
        full=unit.card.size,
        dealt=unit.dealt,
        status=status(unit),
        reserve=unit.secret,
        on_cue=unit.on_cue,
        left=unit.left is not None,
        structure=unit.card.type == "Fortification",
        commander=leader,
        headcount=unit.card.troops,
        force=unit.force,
    )


def _hero_standing(hero: Hero) -> Standing:
    return Standing(
        hero.name,
        hero.side,
        character=True,
        alive=hero.hp > 0,
        strength=hero.hp,
        full=hero.block.hp,
        dealt=hero.dealt,
        status=hero_status(hero),
        deeds=tuple(hero.deeds),
        left=hero.removed,
        player_character=not hero.retainer,
    )


def standings(state: Battlefield) -> list[Standing]:
    """A unit's orders and dice go to the PC who leads it: of several, the one listed first."""
    heroes = state.heroes.values()
    leaders = {hero.leads.unit: hero.name for hero in reversed(heroes) if hero.leads and not hero.retainer}
    troops = [_unit_standing(unit, leaders.get(unit.name)) for unit in state.units.values()]
    return troops + [_hero_standing(hero) for hero in heroes]


def strengths(state: Battlefield) -> list[int]:
    strength = [0, 0]
    for unit in state.units.values():
        strength[unit.side] += unit.remaining
    return strength


def _commander_standing(state: Battlefield, unit: Unit, name: str) -> Standing:
    if state.foray and state.foray.unit == unit.name:
        hp, full = state.foray.commander.hp, state.foray.commander.block.hp
    else:
        full = commander_block(unit.card).hp
        hp = max(1, full - unit.commander_wounds)  # the GM may have lowered the CR since
    alive = unit.remaining > 0 and not unit.commander_slain
    return Standing(
        name,
        unit.side,
        character=True,
        alive=alive,
        strength=hp if alive else 0,
        full=full,
        reserve=unit.secret,
        on_cue=unit.on_cue,
        left=unit.left is not None and not unit.commander_slain,
        force=unit.force,
    )


def commanders(state: Battlefield) -> list[Standing]:
    """Those who have a name, for a story to turn on."""
    return [_commander_standing(state, unit, unit.commander) for unit in state.units.values() if unit.commander]
