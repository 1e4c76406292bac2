"""What lessens or worsens harm: resistance, immunity, vulnerability and saves."""

from wartable.kit import Fate
from wartable.rulesets.foray5e.model.stat_block import DamageType, Harm, SaveEffect
from wartable.rulesets.foray5e.model.state import Affliction, Battlefield, Fighter, Foray
from wartable.rulesets.foray5e.rules.foray.conditions import has, saves
from wartable.rulesets.foray5e.rules.foray.durations import afflict
from wartable.rulesets.foray5e.rules.foray.hit_points import wound
from wartable.rulesets.foray5e.rules.foray.minions import kill_minions, kills_minion

# Resistance, immunity and vulnerability, and what stops regeneration.


def taken(target: Fighter, damage: int, kind: DamageType | None, magical: bool) -> int:
    block, stone = target.block, has(target, "Petrified")
    immunities = block.immunities if magical else block.immunities + block.nonmagical_immunities
    resistances = block.resistances if magical else block.resistances + block.nonmagical_resistances
    if kind in immunities or (stone and kind == "poison"):
        return 0
    if kind in resistances or stone:
        damage //= 2
    return damage * 2 if kind in block.vulnerabilities else damage


def share_taken(target: Fighter, kind: DamageType | None, magical: bool) -> float:
    return taken(target, 2, kind, magical) / 2


def after_defences(target: Fighter, damage: int, kind: DamageType | None, magical: bool, fate: Fate) -> int:
    if kind is None and not target.conditions:
        return damage
    felt = taken(target, damage, kind, magical)
    if felt != damage:
        share = share_taken(target, kind, magical)
        how = "ignored" if not share else "proved vulnerable to" if share > 1 else "resisted"
        fate.tell("{} {} {}.", target.name, how, kind or "it")
        fate.tell_numbers(target.side, "That made the {} into {}.", damage, felt)
    if felt and kind in target.block.regeneration_stopped_by:
        target.regeneration_stopped = True
    return felt


# Damage and conditions that a save may lessen: those of a spell, or those that ride on a hit.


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
        fate.tell("{} saved, for half damage." if damage else "{} saved.", target.name)
    elif harm.dc is not None:
        fate.tell("{} failed the save.", target.name)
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
        fate.tell("The minions came through unhurt.")
