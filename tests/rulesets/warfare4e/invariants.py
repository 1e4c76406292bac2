from wartable.rulesets.warfare4e.rules.action_types import ACTIONS


def check_invariants(state):
    taken = 0
    for unit in state.units.values():
        assert 0 <= unit.hp <= unit.card.hp
        assert bool(unit.hp) == unit.alive, unit
        assert unit.temporary_hp >= 0
        if unit.status not in ("fighting", "wreck"):
            assert not unit.besieging and not unit.effects
        elif unit.inside:
            host = state.units[unit.inside]
            assert host.status == "fighting" and host.at == unit.at
            assert host.side == unit.side or unit.status == "wreck"
            assert len(state.occupants(host)) <= host.card.capacity
        else:
            squares = state.within(unit, 0)
            assert not squares & taken, f"{unit.name} shares a square"
            taken |= squares
            assert squares & (
                state.grid.blocking if unit.card.kind == "fortification" else state.going_for(unit).stands
            )
        for name in unit.besieging:
            assert state.adjacent(unit, state.units[name]) and state.units[name].side != unit.side
        if unit.crew:
            assert state.units[unit.crew].status == "crew"
    assert len(set(state.order)) == len(state.order)
    if state.begun and not state.outcome:
        acting = state.units[state.now.unit]
        assert acting.status == "fighting" and acting.side == state.turn
        assert set(state.now.actions) <= set(ACTIONS)
        assert 1 <= state.clock <= state.round_limit
