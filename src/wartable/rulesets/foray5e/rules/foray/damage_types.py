"""Resistance, immunity and vulnerability, and what stops regeneration."""

from wartable.core.fate import Fate
from wartable.rulesets.foray5e.prepare.stat_block import DamageType
from wartable.rulesets.foray5e.rules.foray.conditions import has
from wartable.rulesets.foray5e.rules.state import Fighter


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
        how = "is immune to" if not share else "is vulnerable to" if share > 1 else "resists"
        fate.tell("{} {} {}.", target.name, how, kind or "it")
        fate.tell_numbers(target.side, "That makes the {} into {}.", damage, felt)
    if felt and kind in target.block.regeneration_stopped_by:
        target.regeneration_stopped = True
    return felt
