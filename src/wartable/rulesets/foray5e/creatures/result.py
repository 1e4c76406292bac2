"""What comes of a page: its stat block, and the account of all that the page says."""

import re
from collections.abc import Iterator
from dataclasses import replace
from textwrap import shorten, wrap

from wartable.kit import Creature, Passage, Treatment, find, listed
from wartable.rulesets.foray5e.creatures import check
from wartable.rulesets.foray5e.creatures.account import Account, says_only
from wartable.rulesets.foray5e.creatures.harm import damage_types_in
from wartable.rulesets.foray5e.creatures.headings import LONGEST_NAME, section_of
from wartable.rulesets.foray5e.creatures.page import SHORT_ABILITIES, UNNAMED, Page, Paragraph, Record
from wartable.rulesets.foray5e.creatures.reader import SHORT_REST, Reader
from wartable.rulesets.foray5e.creatures.tidying import nearest, tidied, word_set
from wartable.rulesets.foray5e.model.stat_block import DAMAGE_TYPES, CharacterSpec, CommanderSpec
from wartable.rulesets.foray5e.rules.commanders import written_cr
from wartable.rulesets.foray5e.rules.foray.conditions import CONDITIONS

# The lines of a stat block that list resistances, immunities and vulnerabilities.


PHYSICAL = ("bludgeoning", "piercing", "slashing")
_OF_A_DEFENCE = word_set(
    f"from damage nonmagical attack attacks weapon weapons sources none {' '.join([*DAMAGE_TYPES, *CONDITIONS])}"
)


def _types(key: str, clause: str) -> dict[str, list[str]]:
    """The damage types in one clause, under the stat block's keys."""
    types = damage_types_in(clause)
    if "nonmagical" in clause and key != "vulnerabilities":
        # In "fire, piercing and slashing from nonmagical attacks", fire is always resisted.
        named_with_it = damage_types_in(next(part for part in clause.split(",") if "nonmagical" in part))
        nonmagical = [each for each in types if each in PHYSICAL] or named_with_it or list(PHYSICAL)
        return {key: [each for each in types if each not in nonmagical], f"nonmagical_{key}": nonmagical}
    return {} if re.search(r"\b(?:from|while|when|if)\b", clause) else {key: types}


def _defences(page: Page) -> tuple[Record, list[Account]]:
    """The stat block's fields, and the account of each line."""
    fields: dict[str, list[str]] = {"condition_immunities": []}
    accounts = []
    lines = {"vulnerabilities": page.vulnerabilities, "resistances": page.resistances, "immunities": page.immunities}
    for key, line in lines.items():
        accounts.append(Account(Paragraph(f"Damage {key.title()}", " ".join(tidied(line).split()), "note")))
        for clause in accounts[-1].words.split(re.compile(";")):
            words = re.sub(r"non[- ]?magic(?:al)?", "nonmagical", clause.text.lower())
            words = re.sub(r"[a-z]{6,}", lambda found: nearest(found[0], DAMAGE_TYPES) or found[0], words)
            played = _types(key, words)
            for field, types in played.items():
                fields[field] = list(dict.fromkeys([*fields.get(field, []), *types]))
            if played and says_only(words, _OF_A_DEFENCE):
                clause.play_all()
            elif played:
                clause.play_each(re.compile(rf"(?:(?:{'|'.join(DAMAGE_TYPES)}),? ?(?:and )?)+", re.IGNORECASE))
    # The 2024 wording has damage and conditions in one line.
    conditions = [word for word in re.findall(r"\w+", page.immunities) if find(word, CONDITIONS)]
    accounts.append(Account(Paragraph("Condition Immunities", tidied(page.condition_immunities), "note")))
    accounts[-1].words.play_all()
    conditions += re.split(r"[,;.]|\band\b", accounts[-1].text.replace("xhausted", "xhaustion"))
    names = (name for each in conditions if (name := each.strip(" -—")) and name.lower() != "none")
    fields["condition_immunities"] = list(dict.fromkeys(nearest(name, CONDITIONS) or name for name in names))
    return {key: names for key, names in fields.items() if names}, [each for each in accounts if each.text]


# The figures


USUAL_LEGENDARY_ACTIONS = 3
MOST = {"attacks": 20, "effects": 20, "features": 60}


def _checked(page: Page, data: Record) -> Record:
    return (CharacterSpec if page.character else CommanderSpec).model_validate(data).written()


def _figures(page: Page) -> Record:
    saves = {ability: page.saves.get(ability, page.modifier(ability)) for ability in SHORT_ABILITIES.values()}
    figures = {
        "name": page.name,
        "creature_type": page.creature_type,
        "flies": page.flies or None,
        "ac": page.ac,
        "hp": page.hp,
        "initiative": page.modifier("dexterity") if page.initiative is None else page.initiative,
        "saves": {ability: bonus for ability, bonus in saves.items() if bonus is not None} or None,
        "legendary_actions": page.legendary_actions or None,
    }
    if page.character:
        figures |= {"level": page.level, "hit_die": page.hit_die, "pact_magic": page.pact_magic or None}
        figures["constitution_modifier"] = page.modifier("constitution")
    else:
        figures["cr"] = page.cr
    return _checked(page, {key: value for key, value in figures.items() if value is not None})


def _in_printed_order(figures: list[Record]) -> list[Record]:
    order = ("trait", "action", "bonus action", "legendary action")
    return sorted(figures, key=lambda each: order.index(section_of(each)))


def _not_given(page: Page, data: Record) -> Iterator[str]:
    rating = "level" if page.character else "CR"
    if page.name == UNNAMED:
        yield "It gives no name."
    if rating.lower() not in data:
        yield f"It gives no {rating}."
    if len(data.get("saves", {})) < len(SHORT_ABILITIES):
        yield f"It does not give all six abilities, so the other saves are the usual ones for its {rating}."
    if not data["attacks"]:
        yield f"No attack was read, so in a foray it has the usual one for its {rating}."


def _cut_to_size(data: Record) -> Iterator[str]:
    for key, most in MOST.items():
        if too_many := data.get(key, [])[most:]:
            data[key] = data[key][:most]
            yield f"A stat block holds {most} {key}. Not kept: {listed(quoted(each['name']) for each in too_many)}."


# The account


LONGEST_TEXT = 2000


def quoted(words: str) -> str:
    return f"“{words.strip().strip(',;').removeprefix('. ').strip()}”"


def title_of(paragraph: Paragraph) -> str:
    """With the kind of action, which the GM and the tracker go by."""
    if not paragraph.heading:
        return "Note" if paragraph.section == "note" else f"{paragraph.section.title()}s"
    when = "" if paragraph.section in ("trait", "action", "note") else f" ({paragraph.section.title()})"
    return shorten(paragraph.heading, LONGEST_NAME - len(when), placeholder="…") + when


def _passages(account: Account) -> list[Passage]:
    """Its heading comes first. One with no text under it is all that there is to keep."""
    paragraph = account.paragraph
    if paragraph.counted_in:
        heading = Passage(title_of(paragraph), "played", f"Already counted in its {paragraph.counted_in}.", True)
        return [heading, Passage(paragraph.text, "played")]
    treatment: Treatment = "kept as text" if account.is_untouched else "played"
    return [Passage(title_of(paragraph), treatment, is_heading=True), *account.passages()]


def _features(paragraph: Paragraph, passages: list[Passage]) -> Iterator[Record]:
    """The whole paragraph, so that what is left of it makes sense. A long one goes on in a second feature."""
    if paragraph.counted_in == SHORT_REST or (
        not paragraph.counted_in and all(each.treatment in ("played", "not needed") for each in passages)
    ):
        return
    first, *more = wrap(paragraph.text, LONGEST_TEXT, break_on_hyphens=False) or [""]
    marks = {"counted": True} if paragraph.counted_in else {}
    yield {"name": title_of(paragraph), **({"text": first} if first else {}), **marks}
    for text in more:
        yield {"name": f"{shorten(paragraph.heading, 60, placeholder='…')} (continued)".strip(), "text": text, **marks}


def _to_look_at(paragraph: list[Passage]) -> Iterator[str]:
    heading, *passages = paragraph
    for passage in passages:
        if passage.treatment == "needs a look":
            yield f"{heading.words} needs a look: {quoted(passage.words)} {passage.note}"


def _kept_as_text(paragraph: list[Passage]) -> Iterator[str]:
    heading, *passages = paragraph
    if quotes := [quoted(passage.words) for passage in passages if passage.treatment == "kept as text"]:
        yield f"{heading.words}, kept as text: {' … '.join(quotes)}"
    elif not passages and heading.treatment == "kept as text":
        yield f"Kept as text: {quoted(heading.words)}"


def _not_found(page: Page, data: Record, account: list[list[Passage]]) -> list[str]:
    source = page.untouched or "\n\n".join(f"{each.heading}. {each.text}" for each in page.paragraphs)
    headings = [paragraph[0].words for paragraph in account]
    told = [
        passage.words
        for paragraph in account
        for passage in paragraph
        if passage.treatment != "played" or paragraph[0].note
    ]
    return check.not_found(source, data, headings, " ".join(told))


def as_creature(data: Record, left_out: list[str], source: str = "") -> Creature:
    kind = data.get("creature_type", "")
    rating = f"CR {written_cr(data['cr'])}" if "cr" in data else f"Level {data['level']}" if "level" in data else ""
    summary = f"{rating} {kind}".strip()
    return Creature(data, summary, left_out, kind, data.get("cr", data.get("level")), source)


def read_page(page: Page) -> Creature:
    """Raises ValueError, such as pydantic's, for figures that no stat block can have."""
    page = replace(page, name=tidied(page.name))
    data = _figures(page)
    reader = Reader(page, int(data.get("level") or data.get("cr") or 1))
    reader.read_all()
    resisted, lines_of_defences = _defences(page)
    data |= reader.fields | resisted
    data |= {"attacks": _in_printed_order(reader.attacks), "effects": _in_printed_order(reader.effects)}

    assumed: list[str] = []
    if "legendary_actions" not in data and any(each.section == "legendary action" for each in page.paragraphs):
        data["legendary_actions"] = USUAL_LEGENDARY_ACTIONS
        assumed.append(
            f"It does not say how many legendary actions it takes, so it has the usual {USUAL_LEGENDARY_ACTIONS}."
        )

    paragraphs = [(each.paragraph, _passages(each)) for each in (*lines_of_defences, *reader.accounts)]
    if features := [feature for paragraph, passages in paragraphs for feature in _features(paragraph, passages)]:
        data["features"] = features
    account = [[line] for line in page.head] + [passages for _, passages in paragraphs]
    to_look_at = [*page.to_look_at, *_not_given(page, data), *_cut_to_size(data)]
    to_look_at += [sentence for paragraph in account for sentence in _to_look_at(paragraph)]
    to_look_at += [f"This did not come through: {quoted(words)}" for words in _not_found(page, data, account)]
    kept = [sentence for paragraph in account for sentence in _kept_as_text(paragraph)]
    creature = as_creature(_checked(page, data), [*to_look_at, *assumed, *kept])
    return replace(creature, to_look_at=to_look_at, account=account)
