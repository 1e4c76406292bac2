"""The order in which the fighters act."""

from wartable.core.dice import Dice, Total
from wartable.core.fate import Fate
from wartable.rulesets.foray5e.rules.foray.fighters import fighter_named, fighters, is_taking_turns
from wartable.rulesets.foray5e.rules.foray.orders import SetInitiative
from wartable.rulesets.foray5e.rules.state import Battlefield, Count, Fighter, Foray

INITIATIVE = Total("Initiative")
D20 = Dice((20,))


def put_in_order(state: Battlefield, foray: Foray, start: int = 0) -> None:
    """On a tie the PCs go first, and the reinforcements last."""
    foray.initiative[start:] = sorted(
        foray.initiative[start:], key=lambda place: (-place.count, place.who is None, place.who not in state.heroes)
    )


def _rolled(fighter: Fighter, fate: Fate) -> Count:
    return Count(fate.total(INITIATIVE, fighter, D20, (("initiative", fighter.block.initiative),)), fighter.name)


def join(state: Battlefield, foray: Foray, fighter: Fighter, fate: Fate) -> None:
    fighter.turn_began_in = 0
    foray.initiative.append(_rolled(fighter, fate) if foray.initiative_rolled else Count(0, fighter.name))


def roll_if_not_yet(state: Battlefield, foray: Foray, fate: Fate) -> None:
    if not foray.initiative_rolled:
        foray.initiative = [Count(20, None), *(_rolled(each, fate) for each in fighters(state, foray).values())]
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
    foray.initiative[place] = Count(order.count, name)
    under_way = bool(foray.attacks_made or foray.extras_made or foray.bonus_action)
    put_in_order(state, foray, foray.due + under_way if is_taking_turns(state) else 0)
