"""Damage and conditions that a save may lessen: those of a spell, or those that ride on a hit."""

from wartable.core.fate import Fate
from wartable.rulesets.foray5e.prepare.stat_block import Harm, SaveEffect
from wartable.rulesets.foray5e.rules.foray.damage_types import after_defences
from wartable.rulesets.foray5e.rules.foray.durations import afflict
from wartable.rulesets.foray5e.rules.foray.hit_points import wound
from wartable.rulesets.foray5e.rules.foray.minions import kill_minions, kills_minion
from wartable.rulesets.foray5e.rules.foray.saves import saves
from wartable.rulesets.foray5e.rules.state import Affliction, Battlefield, Fighter, Foray


def needs_concentration(harm: Harm) -> bool:
    return harm.ends == "concentration" or (isinstance(harm, SaveEffect) and harm.concentration)


def _condition(source: Fighter, name: str, harm: Harm) -> Affliction | None:
    held = needs_concentration(harm)
    if not harm.condition or (held and source.concentrating != name):  # its own blast may have broken the spell
        return None
    ends = "concentration" if held and harm.ends == "never" else harm.ends
    return Affliction(harm.condition, ends, source.name, name, held, harm.save, harm.dc, harm.damage_ends)


def _avoids(target: Fighter, name: str, harm: Harm, fate: Fate) -> bool:
    return harm.dc is not None and saves(target, harm.save, harm.dc, name, fate)


def harm_one(
    state: Battlefield, source: Fighter, name: str, harm: Harm, damage: int, target: Fighter, fate: Fate
) -> None:
    saved = _avoids(target, name, harm, fate)
    if saved:
        damage = damage // 2 if harm.half else 0
        fate.tell("{} saves, for half damage." if damage else "{} saves.", target.name)
    elif harm.dc is not None:
        fate.tell("{} fails the save.", target.name)
    if damage:
        wound(state, source, target, after_defences(target, damage, harm.damage_type, True, fate), fate)
    if target.hp and not saved and (condition := _condition(source, name, harm)):
        afflict(state, [target], condition, fate)


def harm_minions(
    state: Battlefield,
    foray: Foray,
    source: Fighter,
    name: str,
    harm: Harm,
    damage: int,
    caught: list[Fighter],
    fate: Fate,
) -> None:
    failed = [minion for minion in caught if not _avoids(minion, name, harm, fate)]
    if failed and kills_minion("no roll" if harm.dc is None else "failed save", damage):
        kill_minions(foray, source, failed, fate)
    elif failed and (condition := _condition(source, name, harm)):
        afflict(state, failed, condition, fate)
    else:
        fate.tell("The minions come through unhurt.")
