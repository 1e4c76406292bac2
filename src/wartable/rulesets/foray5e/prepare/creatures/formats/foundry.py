"""Monsters and player characters exported from Foundry VTT's `dnd5e`, version 4 or later."""

from wartable.core.faults import BadInput
from wartable.core.words import listed
from wartable.rulesets.foray5e.prepare.creatures.defences import PHYSICAL
from wartable.rulesets.foray5e.prepare.creatures.formats.foundry_actor import Actor, at, hit_die
from wartable.rulesets.foray5e.prepare.creatures.formats.foundry_items import Item
from wartable.rulesets.foray5e.prepare.creatures.page import SHORT_ABILITIES, Page, Paragraph, Record, creature_type_in
from wartable.rulesets.foray5e.prepare.creatures.spells import slots

SIGNS = ("system", "items", "type")
_ATTACKS_FROM = {"Extra Attack": 2, "Two Extra Attacks": 3, "Three Extra Attacks": 4}
_FIGHTERS_ATTACK_AGAIN_AT = (5, 11, 20)
_LEVELS_TO_A_CASTER_LEVEL = {"full": 1, "pact": 1, "half": 2, "artificer": 2, "third": 3}
_ORDINALS = {1: "1st", 2: "2nd", 3: "3rd"}


def _ordinal(number: int) -> str:
    return _ORDINALS.get(number, f"{number}th")


def _line(actor: Actor, key: str) -> str:
    """One of the lines of resistances and immunities."""
    trait = at(actor.system, f"traits.{key}") or {}
    listed_types = trait.get("value") or []
    nonmagical = [each for each in listed_types if each in PHYSICAL and "mgc" in (trait.get("bypasses") or [])]
    always = ", ".join(each for each in listed_types if each not in nonmagical)
    clauses = [always, f"{listed(nonmagical)} from nonmagical attacks" if nonmagical else "", trait.get("custom")]
    return "; ".join(filter(None, clauses))


def _attack_action(actor: Actor) -> list[Paragraph]:
    """A character attacks with a weapon that is in hand, as often as their class allows."""
    counts = [_ATTACKS_FROM.get(feat["name"], 1) for feat in actor.of_type("feat")]
    for each in actor.of_type("class"):
        if each["name"] == "Fighter":
            counts.append(1 + sum(each["system"]["levels"] >= level for level in _FIGHTERS_ATTACK_AGAIN_AT))
    weapons = actor.of_type("weapon")
    in_hand = [weapon for weapon in weapons if weapon["system"].get("equipped")] or weapons
    names = " or ".join(weapon["name"] for weapon in in_hand)
    return [Paragraph("Multiattack", f"It makes {max(counts, default=1)} {names} attacks.", "action")] if names else []


def _is_ready(spell: Record) -> bool:
    system = spell["system"]
    method = system.get("method") or at(system, "preparation.mode")
    prepared = system.get("prepared") or at(system, "preparation.prepared")
    return bool(prepared) or system["level"] == 0 or method not in ("spell", "prepared")


def _spellcasting(actor: Actor) -> list[Paragraph]:
    """A character's prepared spells, listed as a monster's are."""
    ready = [spell for spell in actor.of_type("spell") if _is_ready(spell)]
    if unprepared := [spell["name"] for spell in actor.of_type("spell") if not _is_ready(spell)]:
        actor.left_out.append(f"Not prepared, and so left out: {listed(unprepared)}.")
    if not ready:
        return []
    classes = [each["system"] for each in actor.of_type("class")]
    abilities = [at(actor.system, "attributes.spellcasting"), *(at(each, "spellcasting.ability") for each in classes)]
    ability = next(filter(None, abilities), "int")
    caster_level = sum(
        -(-each["levels"] // divisor)  # rounded up
        for each in classes
        if (divisor := _LEVELS_TO_A_CASTER_LEVEL.get(at(each, "spellcasting.progression")))
    )
    dc = actor.dc(ability) + actor.bonus("bonuses.spell.dc")
    text = f"Its spellcasting ability is {SHORT_ABILITIES[ability].title()} (spell save DC {dc})."
    for level in sorted({spell["system"]["level"] for spell in ready}):
        names = ", ".join(spell["name"] for spell in ready if spell["system"]["level"] == level)
        heading = f"{_ordinal(level)} level ({max(1, slots(caster_level, level))} slots)" if level else "At will"
        text += f" {heading}: {names}."
    return [Paragraph("Spells", text, "trait")]


def page_of(record: Record) -> Page:
    if record["type"] not in ("npc", "character") or at(record, "system.attributes.ac.calc") is None:
        raise BadInput("This is from Foundry, but is not a monster or a character of its dnd5e system.")
    actor = Actor(record)
    if any("activities" not in weapon["system"] for weapon in actor.of_type("weapon")):
        raise BadInput("This is from Foundry's dnd5e before version 4. Export it again from a later version.")
    paragraphs = [Item(actor, item).paragraph() for item in actor.items if item["type"] in ("weapon", "feat")]
    if actor.character:
        paragraphs += [*_attack_action(actor), *_spellcasting(actor)]
    main_class = max(actor.of_type("class"), key=lambda each: each["system"]["levels"], default=None)
    page = Page(
        name=str(record["name"]),
        ac=actor.armor_class(),
        hp=actor.hit_points(),
        cr=at(actor.system, "details.cr"),
        level=actor.level or None,
        character=actor.character,
        hit_die=hit_die(main_class) if main_class else None,
        creature_type=creature_type_in(at(actor.system, "details.type.value") or ""),
        scores={ability: actor.scores[short] for short, ability in SHORT_ABILITIES.items()},
        saves={ability: actor.save(short) for short, ability in SHORT_ABILITIES.items()},
        initiative=actor.initiative(),
        resistances=_line(actor, "dr"),
        immunities=_line(actor, "di"),
        vulnerabilities=_line(actor, "dv"),
        condition_immunities=_line(actor, "ci"),
        legendary_actions=actor.bonus("resources.legact.max") or None,
        paragraphs=paragraphs,
        revised=any(at(item, "system.source.rules") == "2024" for item in actor.items),
    )
    page.left_out = list(dict.fromkeys(actor.left_out))
    return page
