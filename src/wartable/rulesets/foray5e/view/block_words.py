"""A fighter's whole stat block in few words, to be read in the middle of a foray."""

from wartable.core.muster import Block
from wartable.core.words import counted
from wartable.rulesets.foray5e.prepare import printed
from wartable.rulesets.foray5e.prepare.stat_block import Harm, SaveEffect, Weapon
from wartable.rulesets.foray5e.rules.foray.stat_blocks import Move, StatBlock

_UNTIL = {
    "source's next turn": "until the end of its user’s next turn",
    "target's next turn": "until the end of the target’s next turn",
    "save": "until a save ends it",
}


def _harm_words(harm: Harm) -> list[str]:
    damage = f"{harm.damage} {harm.damage_type or ''}".strip() if harm.damage else ""
    if damage and harm.dc is not None:
        damage += f" ({'half' if harm.half else 'none'} on a save)"
    condition = f"{harm.condition} {_UNTIL.get(harm.ends, '')}".strip() if harm.condition else ""
    save = "" if harm.dc is None else f"DC {harm.dc} {harm.save}"
    return [save, damage, condition, "damage ends it" if harm.damage_ends else ""]


def _weapon_words(weapon: Weapon) -> list[str]:
    extra = f"{weapon.extra_damage} of it {weapon.extra_type or 'apart'}" if weapon.extra_damage else ""
    rider = ", ".join(filter(None, _harm_words(weapon.rider))) if weapon.rider else ""
    plain = weapon if weapon.action == "action" or weapon.count else weapon.model_copy(update={"count": 1})
    return [printed.weapon_words(plain), weapon.damage_type or "", extra, rider and f"then {rider}"]


def _effect_words(effect: SaveEffect) -> list[str]:
    return [
        *_harm_words(effect),
        f"heals {effect.healing}" if effect.healing else "",
        f"{effect.temporary_hp} temporary HP" if effect.temporary_hp else "",
        f"{effect.area} ft {effect.shape}" if effect.area else "",
        counted(effect.targets, "target") if effect.targets else "",
        f"a lasting {effect.lasts}" if effect.lasts else "",
        "concentration" if effect.concentration or effect.ends == "concentration" else "",
    ]


def move_words(move: Move) -> str:
    words = _weapon_words(move) if isinstance(move, Weapon) else _effect_words(move)
    if move.action != "action":
        words.append(counted(move.cost, move.action) if move.cost > 1 else move.action)
    if move.recharge:
        words.append("recharge 6" if move.recharge == 6 else f"recharge {move.recharge}–6")
    if move.uses:
        words.append(counted(move.uses, "use"))
    return ", ".join(filter(None, words))


def _damage_types(always: tuple[str, ...], nonmagical: tuple[str, ...]) -> str:
    return ", ".join([*always, *(f"nonmagical {kind}" for kind in nonmagical)])


def whole_block(name: str, block: StatBlock) -> Block:
    stopped = f", unless hurt by {' or '.join(block.regeneration_stopped_by)}" if block.regeneration_stopped_by else ""
    plain = printed.stat_block(name, block)
    traits = {
        "Resists": _damage_types(block.resistances, block.nonmagical_resistances),
        "Immune to": _damage_types(block.immunities + block.condition_immunities, block.nonmagical_immunities),
        "Vulnerable to": ", ".join(block.vulnerabilities),
        "Regeneration": block.regeneration and f"{block.regeneration} a turn{stopped}",
        "Legendary actions": block.legendary_actions and f"{block.legendary_actions} a round",
        "Legendary Resistance": block.legendary_resistance and counted(block.legendary_resistance, "time"),
    }
    entries = [
        *((move.name, move_words(move)) for move in block.moves),
        ("Saves", printed.saves_words(block)),
        *((label, words) for label, words in traits.items() if words),
        *((feature.name, feature.text) for feature in block.features),
    ]
    return Block(name, plain.stats, entries)
