from wartable.rulesets.foray5e.rules.foray.fighters import raiders
from wartable.rulesets.foray5e.rules.foray.minions import minion_cap


def check_invariants(state):
    for name, unit in state.units.items():
        assert name == unit.name
        assert 0 <= unit.remaining <= unit.card.size
        assert unit.on_field == (unit.remaining > 0 and unit.arrives is None and not unit.left)
        assert unit.charged is None or unit.charged in unit.engaged
        for enemy in map(state.units.get, unit.engaged):
            assert enemy.on_field and enemy.side != unit.side and name in enemy.engaged
            assert unit.charged == enemy.name or enemy.charged == name
    for side in (0, 1):
        assert state.army(side) == [unit for unit in state.units.values() if unit.on_field and unit.side == side]
    assert min(state.orders_left) >= 0
    assert state.clock <= state.options.round_limit

    leads = [(hero.leads.unit, hero.leads.effect) for hero in state.heroes.values() if hero.leads]
    assert len(leads) == len(set(leads))
    for hero in state.heroes.values():
        assert 0 <= hero.hp <= hero.block.hp and hero.hit_dice >= 0
        assert not (hero.hp and (hero.death_saves_failed or hero.death_saves_passed))
        assert not (hero.forays and (hero.leads or hero.retainer))
        if hero.leads:
            led = state.units[hero.leads.unit]
            assert hero.hp and led.on_field and led.side == hero.side and led.card.type != "Fortification"

    if (foray := state.foray) and not state.outcome:
        unit = state.units[foray.unit]
        assert unit.on_field and unit.forayed and foray.commander.hp > 0
        assert 0 <= foray.minions.hp <= minion_cap(state, unit)
        assert any(hero.hp for hero in raiders(state, foray))
        assert len(foray.marked) <= foray.minions.hp and not foray.minions.conditions
        counts = [place.count for place in foray.initiative]
        assert counts == sorted(counts, reverse=True)
