"""What may be done now."""

from collections.abc import Iterator, Sequence

from wartable.rulesets.foray5e.model.foray_orders import (
    ActionOrder,
    EndTurn,
    ForayOrder,
    Rush,
    Strike,
    Summon,
    Withdraw,
)
from wartable.rulesets.foray5e.model.orders import (
    AnyOrder,
    Attack,
    Declaration,
    Hold,
    LeadUnit,
    MakeForay,
    NextSide,
    Ready,
    StandAside,
    UnitOrder,
)
from wartable.rulesets.foray5e.model.scenario import EFFECTS
from wartable.rulesets.foray5e.model.state import Battlefield, Foray, Hero, Unit
from wartable.rulesets.foray5e.rules.actions import actor_of
from wartable.rulesets.foray5e.rules.charge import why_not_charge
from wartable.rulesets.foray5e.rules.foray.actions import why_not as why_not_act
from wartable.rulesets.foray5e.rules.foray.actions_in_a_turn import left_this_turn
from wartable.rulesets.foray5e.rules.foray.effects import aimed, is_harmful, zone_of
from wartable.rulesets.foray5e.rules.foray.fighters import acting, fallen_foes, foes, friends
from wartable.rulesets.foray5e.rules.foray.turns import may_withdraw
from wartable.rulesets.foray5e.rules.foray.victory_rush import most_hit_dice, rechargeable
from wartable.rulesets.foray5e.rules.leadership import party, undeclared, why_not_foray, why_not_lead
from wartable.rulesets.foray5e.rules.targets import targets
from wartable.rulesets.foray5e.rules.unit_orders import is_fresh, special_orders


def _choices(state: Battlefield, hero: Hero) -> Iterator[Declaration]:
    enemies = [enemy for enemy in state.army(1 - hero.side) if enemy.card.type != "Fortification"]
    yield from (MakeForay(enemy.name, hero.name) for enemy in enemies if not why_not_foray(state, [hero], enemy))
    for unit in state.army(hero.side):
        for effect in EFFECTS:
            if why_not_lead(state, hero, unit, effect):
                continue
            if effect == "threatening yell":
                # It matters little where a yell comes from, so it is listed from one unit only.
                yield from (LeadUnit(hero.name, unit.name, effect, enemy.name) for enemy in enemies)
                enemies = []
            else:
                yield LeadUnit(hero.name, unit.name, effect)
    yield StandAside(hero.name)


def _declarations(state: Battlefield, side: int) -> list[Declaration]:
    """A hero who has declared may still think again, but is not listed, so that declaring comes to an end."""
    pcs = party(state, side)
    offered: list[Declaration] = [Ready()]
    if len(pcs) > 1 and not any(hero.declared for hero in pcs):
        offered += [MakeForay(enemy.name) for enemy in state.army(1 - side) if not why_not_foray(state, pcs, enemy)]
    for hero in undeclared(state, side):
        offered += _choices(state, hero)
    return offered


def orders_for(state: Battlefield, unit: Unit) -> Iterator[UnitOrder]:
    enemies = targets(state, unit)
    yield from (Attack(unit.name, enemy.name, "charge") for enemy in enemies if not why_not_charge(state, unit, enemy))
    yield from (Attack(unit.name, enemy.name) for enemy in enemies)
    yield from special_orders(state, unit)


def _foray_turn(state: Battlefield, foray: Foray) -> list[ForayOrder]:
    if state.options.foray_way == "own mat":
        return [Summon(), EndTurn()] if foray.summoned is None and not foray.alone else [EndTurn()]
    fighter = acting(state, foray)
    if fighter is None:
        return [Summon(), EndTurn()]
    enemies, block = foes(state, foray, fighter), fighter.block
    actions: list[ActionOrder] = [
        Strike(foe.name, weapon.name)
        for weapon in block.attacks
        if left_this_turn(foray, fighter, weapon)
        for foe in enemies + fallen_foes(state, foray, fighter)
    ]
    actions += [
        aimed(effect, foray, enemies if is_harmful(effect) else friends(state, foray, fighter)[: effect.targets or 1])
        for effect in block.effects
        if left_this_turn(foray, fighter, effect) and not zone_of(foray, fighter, effect.name)
    ]
    allowed = [order for order in actions if not why_not_act(state, order)]
    return [*allowed, *([Withdraw()] if may_withdraw(state, fighter) else []), EndTurn()]


def _rushes(hero: Hero) -> list[Rush]:
    recharges: Sequence[str | None] = rechargeable(hero) or (None,)
    return [Rush(hero.name, dice, recharge) for dice in range(most_hit_dice(hero), -1, -1) for recharge in recharges]


def orders(state: Battlefield) -> Sequence[AnyOrder]:
    side = state.turn
    if state.phase == "foray" and state.foray:
        return _foray_turn(state, state.foray)
    if side is None:
        return [NextSide(name) for name in state.sides]
    if state.phase == "declarations":
        return _declarations(state, side)
    if state.phase == "orders":
        fresh = [unit for unit in state.troops(side) if is_fresh(state, unit)]
        return [*(order for unit in fresh for order in orders_for(state, unit)), Hold()]
    return [order for name in state.rushing for order in _rushes(state.heroes[name])]


def orders_of(state: Battlefield, name: str) -> Sequence[AnyOrder]:
    """The armies' orders are by far the most, so only that unit's are worked out."""
    if state.phase == "orders":
        unit = state.units.get(name)
        if unit and unit.on_field and unit.side == state.turn and is_fresh(state, unit):
            return [] if unit.card.type == "Fortification" else list(orders_for(state, unit))
        return []
    leaders = [hero.name for hero in state.heroes.values() if hero.leads and hero.leads.unit == name]
    return [order for order in orders(state) if actor_of(state, order) in (name, *leaders)]
