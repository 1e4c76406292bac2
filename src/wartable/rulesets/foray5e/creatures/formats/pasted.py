"""Stat blocks as text: copied from a page or a PDF, in Markdown, or as Wartable writes them."""

import re
from itertools import pairwise

from wartable.kit import BadInput, fold
from wartable.rulesets.foray5e.creatures.page import (
    SHORT_ABILITIES,
    Page,
    Paragraph,
    Section,
    creature_type_in,
    legendary_actions_in,
    tidied,
)
from wartable.rulesets.foray5e.creatures.sentences import ATTACK_ROLL, pattern

_SECTIONS: dict[str, Section] = {
    "traits": "trait",
    "actions": "action",
    "bonusactions": "bonus action",
    "reactions": "reaction",
    "legendaryactions": "legendary action",
    # These are never played, and are kept as text as a trait is.
    "lairactions": "trait",
    "mythicactions": "trait",
    "villainactions": "trait",
    "regionaleffects": "trait",
}
_ARMOR_CLASS = pattern(r"(?:Armou?r Class|AC):? (\d+)")
_TYPE_LINE = pattern(r"(?:Tiny|Small|Medium|Large|Huge|Gargantuan)\b.*|Creature Type:? .*")
_LABELS = (
    "Armou?r Class|AC|Hit Points|HP|Initiative|Speed|Saving Throws|Saves|Skills|Gear|Senses|Languages|Challenge|CR"
    "|Level|Proficiency Bonus|Creature Type|Condition Immunities"
    "|(?:Damage )?(?:Resistances?|Immunities|Vulnerabilities)"
)
_LABELLED = pattern(rf"({_LABELS}):?(?: |$)(.*)")
_HEADED = re.compile(
    r"(?P<name>(?:Variant: )?[^.:()]{1,80}?)(?P<brackets>(?: \([^)]*\))*)(?P<mark>[.:])(?: (?P<text>.*))?"
)
_SMALL_WORDS = {"a", "an", "and", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}


def _lines(text: str) -> list[str]:
    """Without the marks of Markdown's quotes, headings, lists, rules and tables."""
    lines = [re.sub(r"^[>#•\- ]+|^[:|\- ]+$|\{\{.*|^\}\}", "", line) for line in tidied(text).splitlines()]
    return [" ".join(re.sub(r"\||::", " ", line).split()) for line in lines]


def _is_type_line(line: str) -> bool:
    return bool(_TYPE_LINE.fullmatch(line)) and bool(creature_type_in(line) or "," in line or "Type" in line)


def _start(lines: list[str], armor_class: int) -> int:
    """Where a stat block's name is: above its Armor Class, and above its size and type."""
    above = [place for place in range(max(0, armor_class - 8), armor_class) if lines[place]]
    while len(above) > 1 and (_is_type_line(lines[above[-1]]) or lines[above[-1]].startswith("Initiative")):
        above.pop()
    return above[-1] if above else armor_class


def stat_blocks(text: str) -> list[list[str]]:
    """The lines of each stat block in the text."""
    lines = _lines(text)
    found = [place for place, line in enumerate(lines) if _ARMOR_CLASS.match(line)]
    # A line of a paragraph may happen to begin with "AC 10", but no line of hit points follows it.
    found = [place for place in found if re.search(r"(?im)(?:^|\d,? )(?:Hit Points|HP)\b", _head(lines, place))]
    starts = [_start(lines, place) for place in found]
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def _head(lines: list[str], armor_class: int) -> str:
    return "\n".join(lines[armor_class : armor_class + 8])


def _heading(line: str, before: str) -> re.Match[str] | None:
    """Matches a line that opens a paragraph, and not one that was only wrapped."""
    if (found := _HEADED.fullmatch(line)) is None:
        return None
    name, text = found["name"], found["text"] or ""
    attacks = bool(re.match(r"Melee|Ranged", text))
    if found["mark"] == ":" and not attacks and name != "Multiattack":
        return None
    words = name.split()
    titled = name[0].isupper() and all(word[0].isupper() or word in _SMALL_WORDS for word in words)
    if not before:
        return found if titled or attacks or len(words) <= 4 else None
    follows_on = before.split()[-1] in _SMALL_WORDS or before.endswith(",")
    return found if attacks or (titled and not follows_on and (text or before.endswith("."))) else None


def _split(lines: list[str]) -> tuple[list[str], list[Paragraph], str]:
    """The lines of the head, the paragraphs, and whatever introduces a section."""
    head: list[str] = []
    paragraphs: list[Paragraph] = []
    introductions = ""
    section: Section | None = None
    in_paragraph = False
    for before, line in pairwise(["", *lines]):
        found = _heading(line, before)
        introduces = not in_paragraph and legendary_actions_in(line) is not None
        if named := _SECTIONS.get(fold(line.rstrip(":"))):
            section, in_paragraph = named, False
        elif section is None and (_LABELLED.fullmatch(line) or not found):
            head.append(line)
        elif found and not introduces:
            section, in_paragraph = section or "trait", True
            paragraphs.append(Paragraph(found["name"] + found["brackets"], found["text"] or "", section))
        elif in_paragraph:
            last = paragraphs[-1]
            paragraphs[-1] = Paragraph(last.heading, f"{last.text} {line}", last.section)
        else:
            introductions += f" {line}"
    return head, paragraphs, introductions


def _labelled(head: list[str]) -> dict[str, str]:
    """The value of each line by its label, with the lines that were wrapped joined up."""
    values: dict[str, str] = {}
    label = ""
    for line in head:
        if found := _LABELLED.fullmatch(line):
            label = found[1].lower().removeprefix("damage ")
            values[label] = found[2]
        elif label:
            values[label] += f" {line}"
    return values


def _abilities(head: str) -> tuple[dict[str, int], dict[str, int]]:
    """The scores, and the saves of a 2024 table."""
    scores, saves = {}, {}
    for short, score, save in pattern(r"\b([a-z]{3}) (\d+) [+-]?\d+ ([+-]?\d+)\b").findall(head):
        if ability := SHORT_ABILITIES.get(short.lower()):
            scores[ability], saves[ability] = int(score), int(save)
    if len(scores) == len(SHORT_ABILITIES):
        return scores, saves
    table = pattern(r"\bSTR\b(?! [+-])(.*)").search(head)
    numbers = re.findall(r"(?<![\d+-])\d+", re.sub(r"\([^)]*\)", "", table[1])) if table else []
    return dict(zip(SHORT_ABILITIES.values(), map(int, numbers), strict=False)), {}


def _first(words: str, text: str) -> str | None:
    found = pattern(words).search(text)
    return found[1] if found else None


def _without_headings(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """With no heading for its actions, they start at the Multiattack or the first attack."""
    if any(paragraph.section != "trait" for paragraph in paragraphs):
        return paragraphs
    acts = [each.heading.startswith("Multiattack") or bool(ATTACK_ROLL.search(each.text)) for each in paragraphs]
    first = acts.index(True) if True in acts else len(paragraphs)
    return [*paragraphs[:first], *(Paragraph(each.heading, each.text, "action") for each in paragraphs[first:])]


def page_of(lines: list[str]) -> Page:
    named = not _ARMOR_CLASS.match(lines[0])
    head_lines, paragraphs, introductions = _split(lines[1:] if named else lines)
    head, values = " ".join(filter(None, head_lines)), _labelled(head_lines)
    scores, saves = _abilities(head)
    for short, bonus in re.findall(r"([a-z]{3})[a-z]* ?([+-] ?\d+)", _saves_line(values)):
        if short in SHORT_ABILITIES:
            saves[SHORT_ABILITIES[short]] = int(bonus.replace(" ", ""))
    initiative = _first(r"\bInitiative:? ([+-]?\d+)", head)
    cr = _first(r"\b(?:Challenge(?: Rating)?|CR):? (\d+(?: ?/ ?\d|\.\d+)?)", head)
    level = _first(r"\bLevel:? (\d+)", head)
    if (hp := _first(r"\b(?:Hit Points|HP):? (\d+(?:,\d{3})?)\b(?!d)", head)) is None:
        raise BadInput("Its hit points are not a number.")
    type_line = next((line for line in head_lines if _is_type_line(line)), "")
    return Page(
        name=lines[0] if named else "Unnamed",
        ac=_first(_ARMOR_CLASS.pattern, head),
        hp=hp,
        cr=cr,
        level=level,
        character=level is not None and cr is None,
        creature_type=values.get("creature type", "").strip() or creature_type_in(type_line),
        scores=scores,
        saves=saves,
        initiative=None if initiative is None else int(initiative),
        resistances=values.get("resistances") or values.get("resistance", ""),
        immunities=values.get("immunities", ""),
        vulnerabilities=values.get("vulnerabilities", ""),
        condition_immunities=values.get("condition immunities", ""),
        legendary_actions=legendary_actions_in(introductions),
        paragraphs=_without_headings(paragraphs),
    )


def _saves_line(values: dict[str, str]) -> str:
    return (values.get("saving throws") or values.get("saves", "")).lower()
