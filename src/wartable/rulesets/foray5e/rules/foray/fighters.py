"""Who is in the foray, and whose turn it is."""

from wartable.kit import Fate, named
from wartable.rulesets.foray5e.model.state import Battlefield, Fighter, Foray, Hero
from wartable.rulesets.foray5e.rules.foray.minions import MINIONS


def raiders(state: Battlefield, foray: Foray) -> list[Hero]:
    """The PCs who are in the foray, standing or not."""
    return [state.heroes[count.who] for count in foray.initiative if count.who in state.heroes]


def anyone_stands(state: Battlefield, foray: Foray) -> bool:
    heroes = state.heroes
    for count in foray.initiative:
        if count.who in heroes and heroes[count.who].hp:
            return True
    return False


def fighters(state: Battlefield, foray: Foray) -> dict[str, Fighter]:
    enemies = [foray.commander] if foray.alone else [foray.commander, foray.minions]
    return {fighter.name: fighter for fighter in (*enemies, *raiders(state, foray))}


def afflicted(state: Battlefield) -> list[Fighter]:
    """All who have a condition."""
    enemies = (state.foray.commander, *state.foray.marked) if state.foray else ()
    return [fighter for fighter in (*state.heroes.values(), *enemies) if fighter.conditions]


def acting(state: Battlefield, foray: Foray) -> Fighter | None:
    """Whose turn it is: nobody's at the call for reinforcements, or once the round is over."""
    if foray.legendary_due:
        return foray.commander
    who = foray.initiative[foray.due].who if foray.due < len(foray.initiative) else None
    if who is None:
        return None
    return state.heroes.get(who) or (foray.minions if who == MINIONS else foray.commander)


def is_taking_turns(state: Battlefield) -> bool:
    return state.phase == "foray" and state.options.foray_way == "tracked"


def doer(state: Battlefield, by: str | None) -> Fighter | None:
    """The fighter who is named, or else whoever's turn it is."""
    if by:
        return fighter_named(state, by)
    return acting(state, state.foray) if state.foray and is_taking_turns(state) else None


def foes(state: Battlefield, foray: Foray, fighter: Fighter) -> list[Fighter]:
    others = (foray.commander, foray.minions) if fighter.side == foray.side else raiders(state, foray)
    return [foe for foe in others if foe.hp]


def fallen_foes(state: Battlefield, foray: Foray, fighter: Fighter) -> list[Fighter]:
    """The PCs who are down, and whom it can still hurt."""
    party = [] if fighter.side == foray.side else raiders(state, foray)
    return [hero for hero in party if not hero.hp and not why_not_target(state, hero)]


def friends(state: Battlefield, foray: Foray, fighter: Fighter) -> list[Fighter]:
    """Those of its side who can be healed, itself among them."""
    return (
        [hero for hero in raiders(state, foray) if not hero.dead] if fighter.side == foray.side else [foray.commander]
    )


def fighter_named(state: Battlefield, name: str) -> Fighter:
    if foray := state.foray:
        if name == foray.commander.name:
            return foray.commander
        if name == MINIONS:
            return foray.minions
    if (hero := state.heroes.get(name)) and not hero.removed:
        return hero
    heroes = {hero.name: hero for hero in state.heroes.values() if not hero.removed}
    return named("fighter", name, {**heroes, **(fighters(state, foray) if foray else {})})


def why_not_target(state: Battlefield, target: Fighter) -> str | None:
    """A PC who is down can still be hurt, which brings death nearer."""
    if isinstance(target, Hero) and target.dead:
        return f"{target.name} is dead."
    if target.hp or (isinstance(target, Hero) and state.options.death_saves):
        return None
    return "No minion is left." if target.name == MINIONS else f"{target.name} is already down."


# The GM's word that a party is stronger or weaker than its entries. It counts only in automatic play.


def at_strength(state: Battlefield, fighter: Fighter, rolled: int, automatic: bool | None, fate: Fate) -> int:
    """The damage or healing that has just been rolled, as it counts."""
    percent = state.options.party_strength
    if rolled < 0:
        return 0
    if percent == 100 or not isinstance(fighter, Hero):
        return rolled
    if not (automatic or fate.unattended) or fate.last_roll_was_typed:
        return rolled
    counts_as = round(rolled * percent / 100)
    fate.tell_numbers(fighter.side, "At {}% strength, the {} counted as {}.", percent, rolled, counts_as)
    return counts_as
