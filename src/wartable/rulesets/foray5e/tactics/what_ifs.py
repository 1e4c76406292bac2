"""The big choices that are worth a second look."""

from collections.abc import Sequence

from wartable.kit import Fate, Order, WhatIf, copied
from wartable.rulesets.foray5e.model.orders import Commit, MakeForay
from wartable.rulesets.foray5e.model.state import Battlefield
from wartable.rulesets.foray5e.rules.leadership import declare, party, why_not_foray
from wartable.rulesets.foray5e.tactics.hero_tactics import best_post, prize, taking_up

_MOST_WHAT_IFS = 6


def _all_lead(state: Battlefield, side: int) -> list[Order]:
    trial = copied(state)
    orders: list[Order] = []
    # Those who have declared go first, as the last one to declare closes the declarations.
    for hero in sorted(party(trial, side), key=lambda hero: not hero.declared):
        order = taking_up(hero, best_post(trial, hero))
        declare(trial, order, Fate())
        orders.append(order)
    return orders


def what_ifs(state: Battlefield) -> Sequence[WhatIf]:
    side = state.turn
    choices = []
    if side is not None and state.phase == "declarations" and (heroes := party(state, side)):
        choices.append(WhatIf("The party leads units this round", _all_lead(state, side)))
        open_to = [unit for unit in state.army(1 - side) if not why_not_foray(state, heroes, unit)]
        for unit in sorted(open_to, key=lambda unit: -prize(state, unit))[:_MOST_WHAT_IFS]:
            choices.append(WhatIf(f"The party forays against {unit.name}", [MakeForay(unit.name)]))
    reserves = [unit for unit in state.units.values() if unit.side == side and unit.in_reserve and not unit.on_cue]
    return choices + [WhatIf(f"Commit {unit.name} now", [Commit(unit.name)]) for unit in reserves[:_MOST_WHAT_IFS]]
