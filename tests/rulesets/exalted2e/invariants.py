from wartable.rulesets.exalted2e.rules.formations import can_hold
from wartable.rulesets.exalted2e.rules.ground import distance
from wartable.rulesets.exalted2e.rules.traits import traits, work_out


def check_invariants(war):
    assert not war.units.keys() & war.away.keys()
    placed = []
    for unit in war.units.values():
        now = traits(war, unit)
        assert now == work_out(war, unit), "derived traits have gone stale"
        assert unit.status == "fighting"
        assert war.edges.hold(unit.x, unit.y, 0.001)
        assert len(unit.specials) <= 2 * now.magnitude
        assert len(unit.specials) < unit.members
        assert 0 <= unit.wounds < now.track
        assert 0 <= unit.endurance <= unit.troops.endurance
        assert can_hold(unit.formation, now.drill, war.numbers)
        assert unit.heading is None or not (unit.engaged or unit.hesitating)
        assert not isinstance(unit.heading, str) or unit.heading in war.units
        assert len(set(unit.engaged)) == len(unit.engaged)
        for enemy in map(war.units.__getitem__, unit.engaged):
            assert enemy.side != unit.side
            assert unit.name in enemy.engaged
            assert distance(unit, enemy) < 50
        for person in map(war.people.__getitem__, (unit.commander, *unit.specials)):
            assert (person.unit, person.side, person.out) == (unit.name, unit.side, None)
            assert 0 <= person.wounds < person.health
            assert min(person.motes, person.willpower) >= 0
            placed.append(person.name)
    assert len(placed) == len(set(placed))
    if war.begun and not war.outcome:
        assert war.turn in (0, 1)
        assert war.duel or war.units[war.acting.unit].side == war.turn
        assert war.clock <= war.options.tick_limit
