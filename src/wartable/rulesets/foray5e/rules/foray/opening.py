"""Opening a foray: initiative, who takes part, and how it is to be fought."""

from typing import Any

from wartable.kit import Dice, Fate, Total, unused
from wartable.rulesets.foray5e.model.foray_orders import ForayOptions, SetInitiative
from wartable.rulesets.foray5e.model.state import Battlefield, Fighter, Foray, Hero, InitiativeCount, Unit
from wartable.rulesets.foray5e.rules.commanders import commander_block, commander_name
from wartable.rulesets.foray5e.rules.foray.ending import lose, step_out
from wartable.rulesets.foray5e.rules.foray.fighters import fighter_named, fighters, is_taking_turns, raiders
from wartable.rulesets.foray5e.rules.foray.lone_monsters import hit_points_to_meet
from wartable.rulesets.foray5e.rules.foray.minions import CALL_FOR_REINFORCEMENTS, MINIONS, minion_block

# The order in which the fighters act.


INITIATIVE = Total("Initiative")
D20 = Dice((20,))


def put_in_order(state: Battlefield, foray: Foray, start: int = 0) -> None:
    """On a tie the PCs go first, and the reinforcements last."""
    foray.initiative[start:] = sorted(
        foray.initiative[start:], key=lambda place: (-place.count, place.who is None, place.who not in state.heroes)
    )


def _rolled(fighter: Fighter, fate: Fate) -> InitiativeCount:
    return InitiativeCount(
        fate.total(INITIATIVE, fighter, D20, (("initiative", fighter.block.initiative),)), fighter.name
    )


def join(state: Battlefield, foray: Foray, fighter: Fighter, fate: Fate) -> None:
    fighter.turn_began_in = 0
    foray.initiative.append(_rolled(fighter, fate) if foray.initiative_rolled else InitiativeCount(0, fighter.name))


def roll_if_not_yet(state: Battlefield, foray: Foray, fate: Fate) -> None:
    if not foray.initiative_rolled:
        foray.initiative = [
            *([] if foray.alone else [CALL_FOR_REINFORCEMENTS]),
            *(_rolled(each, fate) for each in fighters(state, foray).values()),
        ]
        foray.initiative_rolled = True
        put_in_order(state, foray)


def why_not_set(state: Battlefield, order: SetInitiative) -> str | None:
    if state.foray is None or not state.foray.initiative_rolled:
        return "Initiative is for a foray that is tracked."
    name = fighter_named(state, order.target).name
    return None if name in fighters(state, state.foray) else f"{name} is not in the foray."


def set_count(state: Battlefield, order: SetInitiative, fate: Fate) -> None:
    """Nobody gains or loses a turn by it: those who have acted take their new places in the next round."""
    foray, name = state.foray, fighter_named(state, order.target).name
    assert foray is not None
    place = [count.who for count in foray.initiative].index(name)
    fate.tell("{}: initiative {}, in place of {}.", name, order.count, foray.initiative[place].count)
    foray.initiative[place] = InitiativeCount(order.count, name)
    under_way = bool(foray.attacks_made or foray.extras_made or foray.bonus_action)
    put_in_order(state, foray, foray.due + under_way if is_taking_turns(state) else 0)


# Opening a foray, and joining or leaving it.


def _open(state: Battlefield, unit: Unit, fate: Fate) -> Foray:
    unit.forayed = True
    block = commander_block(unit.card)
    name = unused(unit.name if unit.card.is_lone else commander_name(unit.card), [*state.heroes, MINIONS])
    commander = Fighter(name=name, side=unit.side, block=block, hp=hit_points_to_meet(unit), unit=unit.name)
    minion, alone = minion_block(unit.card, unit.diminished), unit.card.is_lone
    minions = Fighter(name=MINIONS, side=unit.side, block=minion, hp=0 if alone else unit.remaining, unit=unit.name)
    foray = Foray(
        unit=unit.name,
        side=1 - unit.side,
        commander=commander,
        minions=minions,
        initiative=[] if alone else [CALL_FOR_REINFORCEMENTS],
        initiative_rolled=state.options.foray_way == "tracked",
        alone=alone,
        die_shows=unit.remaining,
    )
    unit.commander_wounds = block.hp - commander.hp
    fate.tell("The foray against {} opened.", unit.name)
    text = "{} had {} hit points." if alone else "{} had {} hit points. Minions: {}."
    fate.tell_numbers(unit.side, text, name, commander.hp, minions.hp)
    for hero in state.heroes.values():
        hero.effects_used.clear()
        hero.recharging.clear()
    join(state, foray, commander, fate)
    if not alone:
        join(state, foray, minions, fate)
    return foray


def forget_the_turn(foray: Foray) -> None:
    foray.attacks_made.clear()
    foray.extras_made.clear()
    foray.bonus_action, foray.spells_cast = None, ()


def leave(state: Battlefield, foray: Foray, hero: Hero, fate: Fate) -> None:
    place = [count.who for count in foray.initiative].index(hero.name)
    del foray.initiative[place]
    if place < foray.due:
        foray.due -= 1
    elif place == foray.due:
        forget_the_turn(foray)
    fate.tell("{} left the foray.", hero.name)
    step_out(state, hero, fate)
    foray.zones = [zone for zone in foray.zones if zone.source != hero.name]


def follow_declarations(state: Battlefield, fate: Fate) -> None:
    """PCs leave the open foray, open a new one, or join it."""
    if foray := state.foray:
        for hero in raiders(state, foray):
            if hero.forays != foray.unit:
                leave(state, foray, hero, fate)
        if not any(hero.hp and hero.forays == foray.unit for hero in state.heroes.values()):
            lose(state, foray, fate)
    present = [count.who for count in state.foray.initiative] if state.foray else []
    for hero in state.heroes.values():
        if hero.forays and hero.hp and hero.name not in present:
            foray = state.foray = state.foray or _open(state, state.units[hero.forays], fate)
            join(state, foray, hero, fate)
            if foray.round:
                fate.tell("{} joined the foray.", hero.name)
    if state.foray:
        put_in_order(state, state.foray)


# The three ways to fight a foray. The one that is chosen stays for the next.


_WAYS = {"tracked": "tracked by Wartable", "own mat": "fought on the table’s own mat", "at once": "fought at once"}


def options_in(order: ForayOptions) -> dict[str, Any]:
    """The scenario's options that it sets."""
    wanted = {
        "foray_way": order.way,
        "count_minions": order.count_minions,
        "party_strength": order.party_strength,
        "legendary_by_opponent": order.legendary_by_opponent,
    }
    return {key: value for key, value in wanted.items() if value is not None}


def habits_in(order: object) -> dict[str, Any]:
    """How a table fights its forays holds for its next battle too. The party's strength may not."""
    options = options_in(order) if isinstance(order, ForayOptions) else {}
    return {key: value for key, value in options.items() if key != "party_strength"}


def why_not_change(state: Battlefield, order: ForayOptions) -> str | None:
    return None if options_in(order) else "Give a way, or one of the other options of forays."


def change(state: Battlefield, order: ForayOptions, fate: Fate) -> None:
    state.options = options = state.options.model_copy(update=options_in(order))
    if order.way:
        state.way_is_chosen = True
        fate.tell("Forays are {}.", _WAYS[order.way])
    if order.legendary_by_opponent is not None:
        fate.tell("{} will take legendary actions.", "The opponent" if order.legendary_by_opponent else "The table")
    if order.count_minions is not None:
        fate.tell("{} keeps count of the minions.", "Wartable" if order.count_minions else "The table")
    if order.party_strength:
        fate.tell_secret(None, "In automatic play, the party is at {}% strength.", order.party_strength)
    if state.foray and options.foray_way == "tracked":
        roll_if_not_yet(state, state.foray, fate)
    elif state.foray:
        state.foray.legendary_due = False
