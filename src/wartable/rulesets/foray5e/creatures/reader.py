"""The one reader: from a page in words to a stat block, with an account of what is left out."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from textwrap import shorten

from wartable.kit import Creature, find, fold, listed, unused
from wartable.rulesets.foray5e.creatures import multiattack, sentences
from wartable.rulesets.foray5e.creatures.page import SHORT_ABILITIES, Page, Paragraph, Record, Section, tidied
from wartable.rulesets.foray5e.creatures.sentences import CONDITIONS, damage_types_in
from wartable.rulesets.foray5e.creatures.spells import Caster, cast, listed_spells, spells_in
from wartable.rulesets.foray5e.model.fighters import proficiency
from wartable.rulesets.foray5e.model.spells import spell_named
from wartable.rulesets.foray5e.model.stat_block import DAMAGE_TYPES, CharacterSpec, CommanderSpec
from wartable.rulesets.foray5e.rules.commanders import written_cr
from wartable.rulesets.foray5e.rules.foray.actions_in_a_turn import KNOWN_ABILITIES

# The lines of a stat block that list resistances, immunities and vulnerabilities.


PHYSICAL = ("bludgeoning", "piercing", "slashing")
_PLAIN_WORDS = {"and", "from", "damage", "nonmagical", "attacks", "weapons", "none", *DAMAGE_TYPES}


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z]+", re.sub(r"non[- ]magical", "nonmagical", text.lower()))


def _types(key: str, clause: str) -> dict[str, list[str]]:
    """The damage types in one clause, under the stat block's keys."""
    types, words = damage_types_in(clause), _words(clause)
    if "nonmagical" in words and key != "vulnerabilities":
        # In "fire, piercing and slashing from nonmagical attacks", fire is always resisted.
        nonmagical = [each for each in types if each in PHYSICAL] or types
        return {key: [each for each in types if each not in nonmagical], f"nonmagical_{key}": nonmagical}
    return {} if {"from", "while"} & set(words) else {key: types}


def defences(page: Page) -> tuple[Record, list[str]]:
    """The stat block's fields, and a sentence for each line that has an exception which they do not hold."""
    fields: dict[str, list[str]] = {}
    left_out = []
    lines = {"resistances": page.resistances, "immunities": page.immunities, "vulnerabilities": page.vulnerabilities}
    for key, line in lines.items():
        for clause in tidied(line).split(";"):
            for field, types in _types(key, clause).items():
                fields[field] = list(dict.fromkeys([*fields.get(field, []), *types]))
        if unread := [word for word in _words(line) if word not in _PLAIN_WORDS and not find(word, CONDITIONS)]:
            left_out.append(f"Its {key} have a special case, which is left to the GM ({' '.join(unread[:12])}).")
    # The 2024 wording has damage and conditions in one line.
    conditions = [word for word in _words(page.immunities) if find(word, CONDITIONS)]
    conditions += re.findall(r"\w[^,;]*", tidied(page.condition_immunities))
    fields["condition_immunities"] = list(dict.fromkeys(find(each, CONDITIONS) or each for each in conditions))
    return {key: names for key, names in fields.items() if names}, left_out


USUAL_LEGENDARY_ACTIONS = 3
LONGEST_NAME, LONGEST_TEXT = 80, 2000
MOST = {"attacks": 20, "effects": 20, "features": 60}
_IN_BRACKETS = {
    "recharge": r"Recharge (\d)(?: ?- ?6)?",
    "uses": r"(\d+) ?/ ?Day(?: Each)?|Recharges after .*",
    "cost": r"Costs (\d) Actions?",
}


def name_and_limits(heading: str) -> tuple[str, Record]:
    """Takes the recharge, uses, cost and concentration out of a heading's brackets, and any "Wolf Form Only"."""
    limits: Record = {}
    other = []
    for part in re.split(r"[,;] ", ", ".join(re.findall(r"\(([^)]*)\)", heading))):
        matches = {key: found for key, words in _IN_BRACKETS.items() if (found := re.fullmatch(words, part, re.I))}
        limits |= {key: int(found[1] or 1) for key, found in matches.items()}
        if part == "Concentration":
            limits["concentration"] = True
        elif part and not matches and not part.lower().endswith((" only", " in lair")):
            other.append(part)
    if limits.get("cost") == 1:
        del limits["cost"]
    name = re.sub(r" ?\([^)]*\)", "", heading)
    return shorten(f"{name} ({', '.join(other)})" if other else name, LONGEST_NAME, placeholder="…"), limits


def section_of(figures: Record) -> Section:
    """Where an attack or an effect is printed. An aura that is always on is a trait."""
    if figures.get("action") == "free":
        return "trait" if figures.get("lasts") == "aura" else "action"
    section: Section = figures.get("action", "action")
    return section


def _paragraphs(page: Page) -> Iterator[Paragraph]:
    """Each on one line. A choice of breath weapons becomes a paragraph for each, with the recharge of them all."""
    choice = ""
    for paragraph in page.paragraphs:
        heading, text = " ".join(tidied(paragraph.heading).split()).rstrip("."), tidied(paragraph.text)
        parts = [heading, text]
        if paragraph.section == "action" and "one of the following" in text and "spell" not in text:
            choice = heading
            parts[1:] = re.split(r"(?:\n(?:- )?|(?<=[.:]) (?=\w+ Breath\. ))([A-Z]\w+(?: [A-Z]\w+){0,3})\. ", text)
        for name, words in zip(parts[::2], parts[1::2], strict=True):
            if "(" in choice and "(" not in name and choice.split()[0] in name:
                name = f"{name} {choice[choice.index('(') :]}"
            yield Paragraph(name or "Unnamed", " ".join(words.split()), paragraph.section)


class _Reader:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.paragraphs = list(_paragraphs(page))
        self.all_text = " ".join(paragraph.text for paragraph in self.paragraphs)
        self.revised = page.revised or bool(re.search(r"Attack Roll:|Saving Throw:", self.all_text))
        self.fields: Record = {}
        self.attacks: list[Record] = []
        self.effects: list[Record] = []
        self.texts: dict[str, str] = {}  # the paragraph of each attack and effect
        self.read: dict[Paragraph, bool] = {}  # those that gave figures, and whether that was all that they say

    def add(self, figures: Record, paragraph: Paragraph) -> None:
        if paragraph.section in ("bonus action", "legendary action"):
            figures["action"] = paragraph.section
        if paragraph.section == "legendary action" and find(figures["name"], self.texts):
            figures["name"] += " (Legendary)"
        figures["name"] = unused(figures["name"], self.texts)
        self.texts[figures["name"]] = paragraph.text
        if "bonus" in figures:
            figures.pop("concentration", None)
            self.attacks.append(figures | {"count": 0})
        else:
            self.effects.append(figures)

    def action(self, paragraph: Paragraph) -> None:
        name, limits = name_and_limits(paragraph.heading)
        if figures := sentences.attack_in(paragraph.text) or sentences.effect_in(paragraph.text):
            self.add({"name": name, **figures, **limits}, paragraph)
            self.read[paragraph] = not sentences.says_more(paragraph.text, figures, self.page.name)

    def trait(self, paragraph: Paragraph) -> None:
        name, limits = name_and_limits(paragraph.heading)
        text = paragraph.text
        if fold(name) == "legendaryresistance" and "uses" in limits:
            self.fields["legendary_resistance"] = limits["uses"]
            self.read[paragraph] = True
        elif regains := re.search(r"regains (\d+) hit points at the start", text, re.IGNORECASE):
            self.fields["regeneration"] = int(regains[1])
            stopped = re.search(r"takes ([^.]*)doesn't function", text)
            if stopped and (types := sentences.damage_types_in(stopped[1])):
                self.fields["regeneration_stopped_by"] = types
            self.read[paragraph] = not sentences.says_more(text, self.fields, self.page.name)
        elif "weapon attacks are magical" in text:
            for attack in self.attacks:
                attack["magical"] = True
            self.read[paragraph] = not sentences.says_more(text, {}, self.page.name)
        elif (aura := sentences.effect_in(text)) and aura.get("lasts") == "aura":
            if not find(name, self.texts):
                self.add({"name": name, **aura, **limits, "action": "free"}, paragraph)
            self.read[paragraph] = not sentences.says_more(text, aura, self.page.name)

    def routine(self) -> None:
        counts = multiattack.single_attack(self.attacks)
        for paragraph in self.paragraphs:
            if paragraph.section == "action" and _is_multiattack(paragraph):
                text = paragraph.text
                if heads := re.search(rf"has ({sentences.NUMBER}) heads", self.all_text):
                    text = text.replace("as many", heads[1])
                powers = [effect["name"] for effect in self.effects if "action" not in effect]
                attacks = [attack for attack in self.attacks if "action" not in attack]
                routine = multiattack.best_routine(text, attacks, powers, self.texts)
                counts, self.read[paragraph] = routine.counts, routine.whole
                for effect in self.effects:
                    if effect["name"] in routine.powers:
                        effect["action"] = "free"
                break
        self.count(counts)

    def count(self, counts: Counter[str]) -> None:
        for attack in self.attacks:
            attack["count"] = counts[attack["name"]]

    def repeat(self, paragraph: Paragraph) -> None:
        """A bonus or legendary action that is one more use of an action."""
        known = {each["name"]: each for each in (*self.attacks, *self.effects) if section_of(each) == "action"}
        words = multiattack.with_places(paragraph.text, list(known))
        if used := re.search(r"(?:makes (?:one|an?)(?: attack with its)?|uses(?: its)?) (<\d+>)", words):
            (original,) = multiattack.named_in(used[1], list(known))
            name, limits = name_and_limits(paragraph.heading)
            self.add({**known[original], "name": name, **limits}, paragraph)
            self.read[paragraph] = not sentences.says_more(words.replace(" uses ", " "), {}, self.page.name)

    def caster(self, text: str) -> Caster:
        """From the paragraph or, for what that does not say, from the rest of the page."""
        text = f"{text} {self.all_text}"
        rating = max(1, int(self.fields.get("level") or self.fields.get("cr") or 1))
        level = re.search(r"(\d+)\w\w[- ]level spellcaster", text)
        ability = re.search(r"spellcasting ability is (\w+)|(\w+) as the spellcasting ability", text)
        modifier = self.page.modifier((ability[1] or ability[2]).lower()) if ability else None
        stated_dc = re.search(r"spell save DC (\d+)", text)
        dc = int(stated_dc[1]) if stated_dc else 8 + proficiency(rating) + (modifier or 0)
        bonus = re.search(r"([+-]\d+) to hit with spell", text)
        return Caster(
            level=int(level[1]) if level else rating,
            dc=dc,
            bonus=int(bonus[1]) if bonus else dc - 8,
            modifier=dc - 8 - proficiency(rating) if modifier is None else modifier,
        )

    def spellcasting(self, paragraph: Paragraph) -> None:
        caster = self.caster(paragraph.text)
        known = list(listed_spells(paragraph.text, caster, self.revised))
        casts = re.search(r"\bcasts? (?:the )?(.*?)(?: spell\b|$)", paragraph.text)
        if not known and casts and paragraph.section != "trait":
            name, limits = name_and_limits(paragraph.heading)
            for spell, slot in spells_in(casts[1], self.revised):
                figures = cast(spell, caster, slot) | limits
                known.append(
                    figures if fold(name) == fold(spell.name) else figures | {"name": f"{name} ({spell.name})"}
                )
        for figures in known:
            if not find(figures["name"], self.texts):
                self.add(figures, paragraph)
            self.read[paragraph] = False

    def read_all(self) -> None:
        playable = [each for each in self.paragraphs if _can_be_played(each) and not _is_multiattack(each)]
        for paragraph in playable:
            if paragraph.section != "trait":
                self.action(paragraph)
        for paragraph in playable:
            if paragraph.section == "trait":
                self.trait(paragraph)
        self.routine()
        for paragraph in playable:
            if paragraph not in self.read and paragraph.section in ("bonus action", "legendary action"):
                self.repeat(paragraph)
            if paragraph not in self.read and "cast" in f"{paragraph.heading} {paragraph.text}":
                self.spellcasting(paragraph)
        if self.page.character:
            self.short_rest_abilities()
            self.prefer_a_cantrip()

    def short_rest_abilities(self) -> None:
        """Those that a foray plays by name alone."""
        known = {each: name for each in self.paragraphs if (name := find(each.heading, KNOWN_ABILITIES))}
        if known:
            self.fields["short_rest"] = sorted(set(known.values()))
            self.read |= dict.fromkeys(known, True)

    def prefer_a_cantrip(self) -> None:
        """A wizard does not spend the foray swinging a staff."""
        best = max(multiattack.unlimited(self.attacks), key=multiattack.average, default=None)
        routine = sum(multiattack.average(attack) * attack["count"] for attack in self.attacks)
        if best and spell_named(best["name"], self.revised) and multiattack.average(best) > routine:
            self.count(Counter([best["name"]]))


def _can_be_played(paragraph: Paragraph) -> bool:
    """A foray has no reactions, no lair and no coven, and a variant is the GM's to choose."""
    if paragraph.section == "reaction" or paragraph.heading.startswith(("Variant", "Lair Action")):
        return False
    return not re.search(r"\bcoven\b", paragraph.text)


def _is_multiattack(paragraph: Paragraph) -> bool:
    return fold(paragraph.heading).startswith("multiattack")


def _feature(paragraph: Paragraph) -> Record:
    when = "" if paragraph.section in ("trait", "action") else f" ({paragraph.section.title()})"
    name = shorten(paragraph.heading, LONGEST_NAME - len(when), placeholder="…") + when
    text = shorten(paragraph.text, LONGEST_TEXT, placeholder=" …")
    return {"name": name, "text": text} if text else {"name": name}


def _figures(page: Page) -> Record:
    saves = {ability: page.saves.get(ability, page.modifier(ability)) for ability in SHORT_ABILITIES.values()}
    figures = {
        "name": page.name,
        "creature_type": page.creature_type,
        "ac": page.ac,
        "hp": page.hp,
        "initiative": page.modifier("dexterity") if page.initiative is None else page.initiative,
        "saves": {ability: bonus for ability, bonus in saves.items() if bonus is not None} or None,
    }
    if page.character:
        figures |= {"level": page.level, "hit_die": page.hit_die}
        figures["constitution_modifier"] = page.modifier("constitution")
    else:
        figures["cr"] = page.cr
    given = {key: value for key, value in figures.items() if value is not None}
    return _checked(page, given)


def _checked(page: Page, data: Record) -> Record:
    return (CharacterSpec if page.character else CommanderSpec).model_validate(data).written()


def _not_given(page: Page, data: Record) -> Iterator[str]:
    rating = "level" if page.character else "CR"
    if rating.lower() not in data:
        yield f"It gives no {rating}."
    if len(data.get("saves", {})) < len(SHORT_ABILITIES):
        yield f"It does not give all six abilities, so the other saves are the usual ones for its {rating}."
    if not data["attacks"]:
        yield f"No attack was read, so in a foray it has the usual one for its {rating}."


def _in_printed_order(figures: list[Record]) -> list[Record]:
    order = ("trait", "action", "bonus action", "legendary action")
    return sorted(figures, key=lambda each: order.index(section_of(each)))


def as_creature(data: Record, left_out: list[str], source: str = "") -> Creature:
    kind = data.get("creature_type", "")
    rating = f"CR {written_cr(data['cr'])}" if "cr" in data else f"Level {data['level']}" if "level" in data else ""
    summary = f"{rating} {kind}".strip()
    return Creature(data, summary, left_out, kind, data.get("cr", data.get("level")), source)


def read_page(page: Page) -> Creature:
    """Raises ValueError, such as pydantic's, for figures that no stat block can have."""
    reader = _Reader(replace(page, name=tidied(page.name)))
    reader.fields = _figures(reader.page)
    reader.read_all()
    resisted, left_out = defences(page)
    data = reader.fields | resisted

    legendary = page.legendary_actions
    if legendary is None and any(paragraph.section == "legendary action" for paragraph in page.paragraphs):
        legendary = USUAL_LEGENDARY_ACTIONS
        left_out.append(f"It does not say how many legendary actions it takes, so it has the usual {legendary}.")
    if legendary:
        data["legendary_actions"] = legendary

    as_text = [paragraph for paragraph in reader.paragraphs if not reader.read.get(paragraph)]
    data |= {"attacks": _in_printed_order(reader.attacks), "effects": _in_printed_order(reader.effects)}
    if as_text:
        data["features"] = [_feature(paragraph) for paragraph in as_text]
    for key, most in MOST.items():
        if too_many := data.get(key, [])[most:]:
            left_out.append(f"A stat block holds {most} {key}. Not kept: {listed(each['name'] for each in too_many)}.")
            data[key] = data[key][:most]
    if in_part := [_feature(each)["name"] for each in as_text if each in reader.read]:
        left_out.append(f"Played in part, with the rest left to the GM: {listed(in_part)}.")
    if unread := [_feature(each)["name"] for each in as_text if each not in reader.read]:
        left_out.append(f"Left to the GM: {listed(unread)}.")
    return as_creature(_checked(page, data), [*page.left_out, *_not_given(page, data), *left_out])
