"""The labelled lines of a stat block in text: its Armor Class, its abilities, its resistances and the rest."""

import re
from contextlib import suppress
from itertools import groupby

from wartable.kit import BadInput, Dice, Passage
from wartable.rulesets.foray5e.creatures.page import SHORT_ABILITIES, Page, Paragraph, creature_type_in, flies_in
from wartable.rulesets.foray5e.creatures.tidying import pattern

# Each line's labels, and what its value must start with.
_LINES = {
    "ac": (r"Armou?r ?Class(?: \(AC\))?|AC", r"\d"),
    "hp": (r"Hit ?Points(?: \(HP\))?|HP|Health", r"\(?\d"),
    "initiative": (r"Initiative|Init", r"[+-]?\d"),
    "saves": (r"Saving ?Throws?|Saves", r"(?:Str|Dex|Con|Int|Wis|Cha|none)|[+\-—]|$"),
    "cr": (r"Challenge(?: Rating)?(?: \(CR\))?|CR", r"[\d.\-—?]|$"),
    "level": (r"Level", r"\d+$"),
    "type": (r"Creature Type|Type(?=:)", ""),
    "condition_immunities": (r"Condition ?Immunit(?:ies|y)", ""),
    "resistances": (r"Damage ?Resistances?|Resistances|Resistance(?=:)", ""),
    "immunities": (r"Damage ?Immunit(?:ies|y)|Immunities", ""),
    "vulnerabilities": (r"Damage ?Vulnerabilit(?:ies|y)|Vulnerabilities", ""),
    "slots": (r"Spell Slots", r"\d\w\w × \d"),
    "speed": (r"Speed", r"\d|walk|fly|swim|burrow|climb|$"),
    "other": (r"Skills?|Senses|Languages?|Gear|Habitat|Treasure|Alignment|Size(?=:)|Passive Perception|Tools", ""),
    "number": (r"Proficiency(?: Bonus)?(?: \(PB\))?|PB|XP", r"[+\d]"),
}
_LABELLED = {
    key: pattern(rf"(?:{labels})(?:\.(?= )| ?:|(?= |$)) ?(?={value})") for key, (labels, value) in _LINES.items()
}
_NEXT_LABEL = re.compile(
    r"(?<!Damage)(?<!Condition)[,;]? "
    r"(?=(?:Armou?r Class|Hit Points|HP|AC|Initiative|[Ss]peed|Challenge|CR|Proficiency Bonus)"
    r":? [+-]?\d(?![^(]*\))|STR DEX|Saving Throws |Skills |Senses |Languages |(?:Damage|Condition) [IRV])"
)
_ABILITY = pattern(r"\b(str|dex|con|int|wis|cha)(?:eng\w+|ter\w+|stit\w+|el+ig\w+|dom|ris\w+)?\b")
_OF_ABILITIES = pattern(
    rf"(?:{_ABILITY.pattern}|\b(?:abilit(?:y|ies)|stats?|scores?|mod(?:ifier)?s?|saves?)\b|[\d\s()+\-—:,./])+"
)
_SIZE = r"(?:Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal)"
_TYPE_LINE = pattern(rf"(?:an? )?{_SIZE}\b[^.]*\.?")
_EXPERIENCE = pattern(r"\(?[\d,]+ XP\)?")


def is_type_line(text: str) -> bool:
    return bool(_TYPE_LINE.fullmatch(text)) and bool(creature_type_in(text) or "," in text) and len(text) < 120


def kind_of(text: str) -> str | None:
    """Which of the head's lines this is, if it is one."""
    if _LABELLED["saves"].match(text) and _ABILITY.search(text):
        return "saves"
    if _OF_ABILITIES.fullmatch(text) and re.search(r"\w", text) and not text.endswith("."):
        return "abilities"
    if _EXPERIENCE.fullmatch(text):
        return "number"
    return next((key for key, label in _LABELLED.items() if label.match(text)), None)


def one_to_a_line(text: str) -> list[str]:
    """As in "AC 17 Initiative +2", or "Brute CR 3"."""
    text = re.sub(r"^[\w ]{0,12}Stats: (?=AC )", "", text)
    first, *more = parts = _NEXT_LABEL.split(text)
    is_a_tag = more and " " not in first and first[:1].isupper() and kind_of(more[0]) == "cr" and not text.endswith(".")
    return parts if kind_of(text) or is_type_line(first) or is_a_tag else [text]


def _value(kind: str, text: str) -> str:
    label = _LABELLED[kind].match(text) if kind in _LABELLED else None
    return text[label.end() :] if label else text


def _by_ability(names: list[str], numbers: list[str]) -> list[list[str]]:
    """The numbers come in rows, or else ability by ability."""
    each, rest = divmod(len(numbers), len(names))
    if rest or not each:
        return []
    in_rows = not any(number[0] in "+-" for number in numbers[: len(names)])
    return [numbers[place :: len(names)] if in_rows else numbers[place * each :][:each] for place in range(len(names))]


def _read_abilities(page: Page, text: str) -> bool:
    """The scores, and the saves of a table that has them. False unless all six are there."""
    tokens = re.findall(rf"{_ABILITY.pattern}|([+-]? ?\d+)", re.sub(r"\([^)]*\)", "", text).lower())
    runs = [
        [name or number.replace(" ", "") for name, number in run]
        for _, run in groupby(tokens, lambda each: not each[0])
    ]
    if runs and runs[0][0] not in SHORT_ABILITIES:
        runs.insert(0, list(SHORT_ABILITIES))
    save_column = 2 if "mod" in text.lower() or "save" not in text.lower() else 1
    by_ability = {
        SHORT_ABILITIES[short]: its_numbers
        for names, numbers in zip(runs[::2], runs[1::2], strict=False)
        for short, its_numbers in zip(names, _by_ability(names, numbers), strict=False)
    }
    has_only_modifiers = any(first[0] in "+-" for first, *_ in by_ability.values())
    for ability, (first, *more) in by_ability.items():
        page.scores[ability] = 10 + 2 * int(first) if has_only_modifiers else int(first)
        if len(more) >= save_column:
            page.saves.setdefault(ability, int(more[save_column - 1]))
    return len(page.scores) == len(SHORT_ABILITIES)


def _read_saves(page: Page, value: str) -> str:
    wording = rf"{_ABILITY.pattern}[.:]? ?\(?([+-]? ?\d+)\)?"
    if value.startswith("+"):
        value = re.sub(r"([+-]\d+) (\w+)", r"\2 \1", value)
    for short, bonus in re.findall(wording, value.lower()):
        page.saves[SHORT_ABILITIES[short]] = int(bonus.replace(" ", ""))
    return re.sub(rf"{wording}|\b(?:and|none)\b", "", value.lower())


def _read_hit_points(page: Page, value: str) -> str:
    dice = r"\d+ ?d ?\d+(?: ?[+-] ?\d+(?:d\d+)?)*"
    if found := re.match(rf"(\d+(?:,\d{{3}})?)\b(?! ?d ?\d) ?(?:\( ?{dice} ?\))?", value) or re.match(
        rf"{dice} ?\((\d+)\)", value
    ):
        page.hp = found[1].replace(",", "")
    elif found := re.match(rf"\(?({dice})\)?", value):
        with suppress(ValueError):
            page.hp = int(Dice.parse(found[1].replace(" ", "")).average)
    return value[found.end() :] if found else value


def _read(page: Page, kind: str, value: str) -> str:
    """Gives back whatever the line says besides its figure."""
    first = re.match(r"([+-]?\d*\.?\d+(?: ?/ ?\d)?)(.*)", value)
    match kind:
        case "hp":
            return _read_hit_points(page, value)
        case "saves":
            return _read_saves(page, value)
        case "ac" if first:
            page.ac = first[1]
            return first[2] if re.search(r"(?<!\+)\d|^ ?(?:\+|plus)", first[2]) else ""  # and not just its armor's name
        case "initiative" if first:
            page.initiative = int(first[1])
        case "cr" | "level" if first:
            setattr(page, kind, first[1])
        case "type":
            page.creature_type = creature_type_in(value) or (value if value.count(" ") < 2 else None)
        case "speed":
            page.flies |= flies_in(value) or value.lower() == "flying"
        case "slots":
            counts = {int(level): int(count) for level, count in re.findall(r"(\d)\w\w × (\d+)", value)}
            page.slots = [counts.get(level, 0) for level in range(1, max(counts) + 1)]
        case "resistances" | "immunities" | "vulnerabilities" | "condition_immunities":
            setattr(page, kind, "; ".join(filter(None, [getattr(page, kind), value])))
    return ""


_NOT_NEEDED = ("speed", "other", "number")
_ACCOUNTED_FOR_LATER = ("resistances", "immunities", "vulnerabilities", "condition_immunities")


def page_with_head(name: str, lines: list[tuple[str, str]]) -> Page:
    """`lines` are each a kind and its text. Of two of a kind the first counts, and the second is kept as text."""
    page = Page(name=name, ac=None, hp=None, head=[Passage(name, "played", is_heading=True)])
    abilities = " ".join(text for kind, text in lines if kind == "abilities")
    seen: set[str] = set()
    for kind, text in lines:
        is_repeated = kind in seen and kind not in (*_NOT_NEEDED, *_ACCOUNTED_FOR_LATER)
        seen.add(kind)
        if kind == "abilities":
            if not is_repeated:
                page.head.append(Passage(abilities, "played" if _read_abilities(page, abilities) else "needs a look"))
        elif is_repeated:
            page.paragraphs.append(Paragraph("", text, "note"))
        elif re.search(r"\w", more := _read(page, kind, _value(kind, text))):
            page.head.append(Passage(text, "needs a look"))
            page.to_look_at.append(f"“{text}” is played without “{more.strip(' ,;')}”.")
        elif kind not in _ACCOUNTED_FOR_LATER:
            is_needed = kind not in _NOT_NEEDED or (kind == "speed" and page.flies)
            page.head.append(Passage(text, "played" if is_needed else "not needed"))
    if missing := [label for label, figure in (("Armor Class", page.ac), ("Hit Points", page.hp)) if figure is None]:
        raise BadInput(f"It gives no number for its {' or its '.join(missing)}.")
    page.character = page.level is not None and page.cr is None
    return page
