"""The big choices that a forecast can compare."""

from wartable.kit import WhatIf
from wartable.rulesets.warfare4e.model.orders import Arrive, Attack, Charge, EndTurn, Occupy, UsePower
from wartable.rulesets.warfare4e.model.state import Battlefield
from wartable.rulesets.warfare4e.rules.listing import orders
from wartable.rulesets.warfare4e.rules.reserves import why_not_arrive

MOST_WHAT_IFS = 6


def what_ifs(state: Battlefield) -> list[WhatIf]:
    """Committing a reserve, and the ways to spend the standard action: one of each kind before a second of any."""
    unit = state.units[state.now.unit]
    reserves = [
        other
        for other in state.units.values()
        if other.status == "reserve" and other.side == unit.side and not other.on_cue
    ]
    ways = [
        WhatIf(f"Commit {other.name} now", [Arrive(other.name)])
        for other in reserves[:2]
        if not why_not_arrive(state, other)
    ]
    seen: list[str] = []
    ranked = []
    for order in orders(state):
        if isinstance(order, Attack | Charge | Occupy | UsePower):
            seen.append(order.power if isinstance(order, UsePower) else order.do)
            ranked.append((seen.count(seen[-1]), WhatIf(str(order), [order])))
    ways += [way for _, way in sorted(ranked, key=lambda each: each[0])][: MOST_WHAT_IFS - 1 - len(ways)]
    if ways or not state.now.acted:
        ways.append(WhatIf(f"Hold {unit.name} back", [EndTurn(unit.name)]))
    return ways
