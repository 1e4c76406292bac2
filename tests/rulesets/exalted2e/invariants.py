from dataclasses import fields

from wartable.rulesets.exalted2e.rules.field import distance
from wartable.rulesets.exalted2e.rules.units.formations import can_hold
from wartable.rulesets.exalted2e.rules.units.traits import traits, work_out


def parts_of(traits):
    return [getattr(traits, field.name) for field in fields(traits)]


def check_invariants(state):
    assert not state.units.keys() & state.away.keys()
    placed = []
    for unit in state.units.values():
        now = traits(state, unit)
        assert parts_of(now) == parts_of(work_out(state, unit)), "derived traits have gone stale"
        assert unit.status == "fighting"
        assert state.edges.hold(unit.x, unit.y, 0.001)
        assert len(unit.specials) < unit.members
        assert 0 <= unit.wounds < now.track
        assert 0 <= unit.endurance <= unit.troops.endurance
        assert can_hold(unit.formation, now.drill, state.numbers)
        assert unit.heading is None or not (unit.engaged or unit.hesitating)
        assert not isinstance(unit.heading, str) or unit.heading in state.units
        assert len(set(unit.engaged)) == len(unit.engaged)
        for enemy in map(state.units.__getitem__, unit.engaged):
            assert enemy.side != unit.side
            assert unit.name in enemy.engaged
            assert distance(unit, enemy) < 50
        for person in map(state.people.__getitem__, (unit.commander, *unit.specials)):
            assert (person.unit, person.side, person.out) == (unit.name, unit.side, None)
            assert 0 <= person.wounds < person.health
            assert min(person.motes, person.willpower) >= 0
            placed.append(person.name)
    assert len(placed) == len(set(placed))
    if state.begun and not state.outcome:
        assert state.turn in (0, 1)
        assert state.duel or state.units[state.acting.unit].side == state.turn
        assert state.clock <= state.options.tick_limit
