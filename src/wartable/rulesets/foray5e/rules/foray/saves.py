"""Spells and powers that call for a saving throw."""

from wartable.core.dice import Check
from wartable.core.fate import Fate
from wartable.core.faults import named
from wartable.rulesets.foray5e.prepare.stat_block import SaveEffect
from wartable.rulesets.foray5e.rules.foray.attacks import DAMAGE
from wartable.rulesets.foray5e.rules.foray.conditions import afflict
from wartable.rulesets.foray5e.rules.foray.fighters import fighters, why_not_target
from wartable.rulesets.foray5e.rules.foray.hit_points import wound
from wartable.rulesets.foray5e.rules.foray.minions import MINIONS, kills_minion
from wartable.rulesets.foray5e.rules.orders import ForceSave
from wartable.rulesets.foray5e.rules.state import Battlefield, Fighter, Foray

ALL_MINIONS = 20


def aimed(effect: SaveEffect, foray: Foray, targets: list[Fighter], minions: int = ALL_MINIONS) -> ForceSave:
    names = [target.name for target in targets if target is not foray.minions]
    caught = minions if len(names) < len(targets) else 0
    dc = effect.dc or 0
    return ForceSave(dc, effect.name, effect.save, names, caught, effect.damage, effect.half, effect.condition)


def _aimed_at(state: Battlefield, foray: Foray, order: ForceSave) -> list[Fighter]:
    return [named("fighter", name, fighters(state, foray)) for name in order.targets]


def _caught(state: Battlefield, foray: Foray, order: ForceSave) -> tuple[list[Fighter], int]:
    """The named targets, each once, and how many minions. Naming the minions without a number catches them all."""
    targets = {target.name: target for target in _aimed_at(state, foray, order)}
    minions_named = targets.pop(MINIONS, None)
    minions = order.minions or (ALL_MINIONS if minions_named else 0)
    return list(targets.values()), min(minions, foray.minions.hp)


def why_not_force_save(state: Battlefield, foray: Foray, order: ForceSave) -> str | None:
    for target in _aimed_at(state, foray, order):
        if reason := why_not_target(target):
            return reason
    targets, minions = _caught(state, foray, order)
    return None if targets or minions else "Choose at least one target."


def _saves(target: Fighter, order: ForceSave, fate: Fate) -> bool:
    kind = Check(f"{order.save} save", opposed=True)
    return bool(fate.check(kind, target, ((order.save, target.block.save(order.save)),), (("DC", order.dc),)))


def force_save(state: Battlefield, foray: Foray, fighter: Fighter, order: ForceSave, fate: Fate) -> None:
    targets, minions = _caught(state, foray, order)
    foray.attacks_made.append(order.name)
    if order.name not in fighter.effects_used:
        fighter.effects_used.append(order.name)
    fate.tell("{} uses {}.", fighter.name, order.name)
    caught = [*targets, foray.minions] if minions else targets
    lone_target = caught[0] if len(caught) == 1 else None
    damage = max(0, fate.total(DAMAGE, fighter, order.damage, target=lone_target)) if order.damage else 0
    damage_on_a_save = damage // 2 if order.half else 0
    for target in targets:
        saved = _saves(target, order, fate)
        passed = "{} saves, for half damage." if damage_on_a_save else "{} saves."
        fate.tell(passed if saved else "{} fails the save.", target.name)
        if taken := damage_on_a_save if saved else damage:
            wound(state, fighter, target, taken, fate)
        if order.condition and target.hp and not saved:
            afflict(target, order.condition, fate)
    failed = sum(not _saves(foray.minions, order, fate) for _ in range(minions))
    if failed and kills_minion("failed save", damage):
        wound(state, fighter, foray.minions, failed, fate)
    elif failed and order.condition:
        afflict(foray.minions, order.condition, fate)
    elif minions:
        fate.tell("The minions come through unhurt.")
