"""A stat block in the usual wording, which the reader takes back as it was."""

import re
from collections import Counter
from collections.abc import Sequence
from math import floor

from wartable.kit import Block, Dice, counted, listed
from wartable.rulesets.foray5e.creatures.headings import section_of
from wartable.rulesets.foray5e.creatures.multiattack import routine_in_words, single_attack
from wartable.rulesets.foray5e.creatures.page import SHORT_ABILITIES, Record
from wartable.rulesets.foray5e.creatures.tidying import in_words
from wartable.rulesets.foray5e.model.cards import Card
from wartable.rulesets.foray5e.model.fighters import StatBlock
from wartable.rulesets.foray5e.model.spells import slots_in_words
from wartable.rulesets.foray5e.model.stat_block import (
    CharacterSpec,
    CommanderSpec,
    Feature,
    FighterSpec,
    Harm,
    SaveEffect,
    Weapon,
)
from wartable.rulesets.foray5e.rules.commanders import commander_block, commander_cr, written_cr
from wartable.rulesets.foray5e.rules.foray.minions import minion_block

Pairs = list[tuple[str, str]]
RESILIENCE = "A hit kills it, and so does damage from a save that it fails. It is unhurt by a save that it passes."
_UNTIL = {
    "never": "",
    "source's next turn": " until the end of the attacker's next turn",
    "target's next turn": " until the end of its next turn",
    "start of source's next turn": " until the start of the attacker's next turn",
    "start of target's next turn": " until the start of its next turn",
    "save": ". It can repeat the saving throw at the end of each of its turns, ending the effect on a success",
    "concentration": " until the attacker's concentration ends",
}


def amount(dice: Dice) -> str:
    spaced = re.sub(r"([+-])", r" \1 ", str(dice))
    return f"{max(0, floor(dice.average))} ({spaced})" if dice.sides else str(dice)


def damage_words(dice: Dice, damage_type: str | None) -> str:
    return f"{amount(dice)} {damage_type} damage" if damage_type else f"{amount(dice)} damage"


def harm_words(harm: Harm, who: str) -> str:
    damage = f"takes {damage_words(harm.damage, harm.damage_type)}" if harm.damage else ""
    condition = f"has the {harm.condition} condition{_UNTIL[harm.ends]}" if harm.condition else ""
    if condition and harm.damage_ends:
        condition += ". The condition ends if it takes any damage"
    outcome = " and ".join(filter(None, [damage, condition]))
    if harm.dc is None:
        return f"{who} {outcome}." if outcome else ""
    sentences = [f"{who} must make a DC {harm.dc} {harm.save} saving throw."]
    if outcome:
        sentences.append(f"On a failed save, it {outcome}.")
    if harm.damage and harm.half:
        sentences.append("On a successful save, it takes half as much damage.")
    return " ".join(sentences)


def _attack(weapon: Weapon) -> str:
    hit = damage_words(weapon.main_damage, weapon.damage_type)
    if weapon.extra_damage:
        hit += f" plus {damage_words(weapon.extra_damage, weapon.extra_type)}"
    is_a_spell = weapon.magical and weapon.spell_level is not None
    kind = "Spell Attack" if is_a_spell else "Melee or Ranged Weapon Attack"
    sentences = [f"{kind}: {weapon.bonus:+d} to hit, one target. Hit: {hit}."]
    if rider := weapon.rider:
        sentences.append(harm_words(rider, "The target also" if rider.damage and rider.dc is None else "The target"))
    if weapon.magical and not is_a_spell:
        sentences.append("The attack is magical.")
    return " ".join(sentences)


def _who(effect: SaveEffect) -> str:
    area = f"a {effect.area}-foot {effect.shape}" if effect.area else "the area"
    area = re.sub(r"^a (?=8|1[18]-)", "an ", area)
    if effect.lasts:
        where = "around it" if effect.lasts == "aura" else "that stays where it is put"
        return f"Each creature that starts its turn in {area} {where}"
    if effect.area:
        return f"Each creature in {area}"
    if effect.targets:
        return "One creature" if effect.targets == 1 else f"Each of up to {in_words(effect.targets)} creatures"
    return "Each target"


def _effect(effect: SaveEffect) -> str:
    who = _who(effect)
    gains = [f"regains {amount(effect.healing)} hit points"] if effect.healing else []
    gains += [f"gains {amount(effect.temporary_hp)} temporary hit points"] if effect.temporary_hp else []
    sentences = [harm] if (harm := harm_words(effect, who)) else []
    for gain in gains:
        sentences.append(f"{'The target' if sentences else who} {gain}.")
    return " ".join(sentences)


def _paragraph(each: Weapon | SaveEffect) -> tuple[str, str]:
    limits = [
        "" if each.spell_level is None else f"Level {each.spell_level} Spell" if each.spell_level else "Cantrip",
        "At Will" if each.at_will else "",
        "Concentration" if isinstance(each, SaveEffect) and each.concentration else "",
        f"Recharge {each.recharge}{'' if each.recharge == 6 else '-6'}" if each.recharge else "",
        f"{each.uses}/Day" if each.uses else "",
        f"Costs {each.cost} Actions" if each.cost > 1 else "",
    ]
    heading = f"{each.name} ({', '.join(filter(None, limits))})" if any(limits) else each.name
    grows = f" It gains {each.per_level} for each slot level above its own." if each.per_level else ""
    return heading, (_attack(each) if isinstance(each, Weapon) else _effect(each)) + grows


def _printed_under(fighter: FighterSpec, section: str) -> Pairs:
    both: list[Weapon | SaveEffect] = [*fighter.attacks, *fighter.effects]
    return [_paragraph(each) for each in both if section_of(_set_in(each)) == section]


def _set_in(each: Weapon | SaveEffect) -> Record:
    return each.model_dump(mode="json", exclude_defaults=True) | {"name": each.name}


def _multiattack(fighter: FighterSpec) -> Pairs:
    counts = Counter({weapon.name: weapon.count for weapon in fighter.attacks if weapon.count})
    free = [effect.name for effect in fighter.effects if effect.action == "free" and effect.lasts != "aura"]
    if not free and (not counts or counts == single_attack([_set_in(weapon) for weapon in fighter.attacks])):
        return []
    deeds = [f"makes {routine_in_words(counts)}"] if counts else []
    return [("Multiattack", f"The creature {listed([*deeds, *(f'uses {name}' for name in free)])}.")]


def feature_words(feature: Feature) -> str:
    return f"Already counted. {feature.text}".strip() if feature.counted else feature.text


def _traits(fighter: FighterSpec) -> Pairs:
    traits = []
    if fighter.legendary_resistance:
        heading = f"Legendary Resistance ({fighter.legendary_resistance}/Day)"
        traits.append((heading, "It can turn a failed saving throw into a success."))
    if fighter.regeneration:
        words = f"It regains {fighter.regeneration} hit points at the start of its turn."
        if stopped_by := " or ".join(fighter.regeneration_stopped_by):
            words += f" If it takes {stopped_by} damage, this trait doesn't function on its next turn."
        traits.append(("Regeneration", words))
    if isinstance(fighter, CharacterSpec):
        traits += [(ability, "One use, which comes back with a short rest.") for ability in fighter.short_rest]
    features = [(feature.name, " ".join(feature_words(feature).split())) for feature in fighter.features]
    return [*traits, *_printed_under(fighter, "trait"), *features]


def _damage_types(always: Sequence[str], nonmagical: Sequence[str] = ()) -> str:
    clauses = [", ".join(always), f"{listed(nonmagical)} from nonmagical attacks" if nonmagical else ""]
    return "; ".join(filter(None, clauses))


def _figures(fighter: FighterSpec) -> Pairs:
    saves = fighter.saves.model_dump(exclude_none=True) if fighter.saves else {}
    cr = fighter.cr if isinstance(fighter, CommanderSpec) else None
    lines = {
        "Creature Type": fighter.creature_type,
        "Armor Class": fighter.ac,
        "Hit Points": fighter.hp,
        "Speed": "flying" if fighter.flies else None,
        "Initiative": None if fighter.initiative is None else f"{fighter.initiative:+d}",
        "Saving Throws": ", ".join(f"{ability[:3].title()} {bonus:+d}" for ability, bonus in saves.items()),
        "Damage Vulnerabilities": _damage_types(fighter.vulnerabilities),
        "Damage Resistances": _damage_types(fighter.resistances, fighter.nonmagical_resistances),
        "Damage Immunities": _damage_types(fighter.immunities, fighter.nonmagical_immunities),
        "Condition Immunities": ", ".join(fighter.condition_immunities),
        "Spell Slots": slots_in_words(fighter.slots),
        "Challenge": None if cr is None else written_cr(cr),
        "Level": fighter.level if isinstance(fighter, CharacterSpec) else None,
    }
    return [(label, str(value)) for label, value in lines.items() if value not in (None, "")]


def blocks_of(fighter: FighterSpec) -> list[Block]:
    """The head of the stat block with its traits, and then each kind of action that it has."""
    uses = [("It can take", f"{counted(fighter.legendary_actions, 'legendary action')} a round.")]
    legendary = _printed_under(fighter, "legendary action")
    sections = [
        Block("Actions", (), [*_multiattack(fighter), *_printed_under(fighter, "action")]),
        Block("Bonus Actions", (), _printed_under(fighter, "bonus action")),
        Block("Legendary Actions", uses if fighter.legendary_actions or legendary else (), legendary),
    ]
    head = Block(fighter.name or "Commander", _figures(fighter), _traits(fighter))
    return [head, *(section for section in sections if section.stats or section.entries)]


def as_text(fighter: FighterSpec) -> str:
    paragraphs = []
    for block in blocks_of(fighter):
        paragraphs.append("\n".join([block.heading, *(f"{label} {value}" for label, value in block.stats)]))
        paragraphs += [f"{heading}. {words}".rstrip() for heading, words in block.entries]
    return "\n\n".join(paragraphs)


def _filled_in(typed: CommanderSpec, block: StatBlock, **more: object) -> CommanderSpec:
    """With the figures that follow from the card in place of those that were not typed."""
    saves = dict(zip(SHORT_ABILITIES.values(), block.saves, strict=True))
    attacks = [weapon.model_dump(mode="json", exclude_defaults=True) for weapon in block.attacks]
    return typed.changed(ac=block.ac, hp=block.hp, initiative=block.initiative, saves=saves, attacks=attacks, **more)


def foray_as_text(card: Card, diminished: bool = False) -> str:
    """A unit's commander and its minions, to be copied out. A fortification has neither."""
    if card.type == "Fortification":
        return ""
    commander = _filled_in(card.leader or CommanderSpec(), commander_block(card), cr=commander_cr(card))
    if card.is_lone:
        return as_text(commander)
    minion = CommanderSpec(name="Minion", features=[Feature(name="Minion Resilience", text=RESILIENCE)])
    return f"{as_text(commander)}\n\n\n{as_text(_filled_in(minion, minion_block(card, diminished)))}"
