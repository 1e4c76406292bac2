"""Who is in the foray, and whose turn it is."""

from wartable.core.faults import named
from wartable.rulesets.foray5e.rules.foray.minions import MINIONS
from wartable.rulesets.foray5e.rules.state import Battlefield, Fighter, Foray, Hero


def raiders(state: Battlefield, foray: Foray) -> list[Hero]:
    """The PCs who are in the foray, standing or not."""
    return [state.heroes[count.who] for count in foray.initiative if count.who in state.heroes]


def fighters(state: Battlefield, foray: Foray) -> dict[str, Fighter]:
    return {fighter.name: fighter for fighter in (foray.commander, foray.minions, *raiders(state, foray))}


def acting(state: Battlefield, foray: Foray) -> Fighter | None:
    """Whose turn it is: nobody's at the call for reinforcements."""
    who = foray.initiative[foray.due].who
    if who is None:
        return None
    return state.heroes.get(who) or (foray.minions if who == MINIONS else foray.commander)


def foes(state: Battlefield, foray: Foray, fighter: Fighter) -> list[Fighter]:
    others = (foray.commander, foray.minions) if fighter.side == foray.side else raiders(state, foray)
    return [foe for foe in others if foe.hp]


def fighter_named(state: Battlefield, name: str) -> Fighter:
    heroes = {hero.name: hero for hero in state.heroes.values() if not hero.removed}
    return named("fighter", name, {**heroes, **(fighters(state, state.foray) if state.foray else {})})


def why_not_target(target: Fighter) -> str | None:
    if target.hp:
        return None
    return "No minion is left." if target.name == MINIONS else f"{target.name} is already down."
