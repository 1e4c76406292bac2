"""The big choices before the acting unit, for a forecast to compare."""

from wartable.kit import WhatIf
from wartable.rulesets.exalted2e.model.orders import Attack, ChangeFormation, Commit, Guard, Usurp
from wartable.rulesets.exalted2e.model.state import Battlefield
from wartable.rulesets.exalted2e.rules.actions import why_not
from wartable.rulesets.exalted2e.rules.units.formations import FORMATIONS
from wartable.rulesets.exalted2e.rules.units.traits import traits
from wartable.rulesets.exalted2e.tactics.steady import steady
from wartable.rulesets.exalted2e.tactics.weighing import prefers_to_shoot, targets_of


def what_ifs(state: Battlefield) -> list[WhatIf]:
    if state.duel or state.acting is None or state.acting.acted:
        return []
    unit, usual = state.units[state.acting.unit], steady(state)
    toward = (
        None
        if unit.engaged or unit.hesitating or prefers_to_shoot(traits(state, unit))
        else next(iter(targets_of(state, unit)), None)
    )
    ways = []
    for formation in FORMATIONS[1:]:
        change = ChangeFormation(unit=unit.name, formation=formation, toward=toward.name if toward else None)
        if why_not(state, change) is None:
            ways.append(WhatIf(f"{unit.name}: change to {formation} formation", [change]))
    if ways:
        if isinstance(usual, ChangeFormation):
            attack = Attack(unit=unit.name, target=unit.engaged[0]) if unit.engaged else None
            usual = attack or Guard(unit=unit.name, toward=toward.name if toward else None)
        ways.insert(0, WhatIf(f"{unit.name}: stay {unit.formation}", [usual]))
    for hero in traits(state, unit).better_at_war:
        ways.append(WhatIf(f"{hero}: usurp command", [Usurp(unit=unit.name, character=hero)]))
    for reserve in state.reserves():
        if reserve.side == unit.side and not reserve.on_cue:
            ways = ways or [WhatIf("Hold the reserve back", [usual])]
            ways.append(WhatIf(f"Commit {reserve.name} now", [Commit(unit=reserve.name)]))
    return ways
