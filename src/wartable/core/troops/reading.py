"""An army in a GM's own words: "300 militia and 40 knights". Every word is read, or is a fault."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from wartable.core.faults import BadInput
from wartable.core.scenario.spec import MOST_TROOPS
from wartable.core.troops.catalogue import Troop
from wartable.core.troops.numbers import DIGITS, NUMBER_WORDS, continues_a_number, is_number, number_in
from wartable.core.troops.vocabulary import SMALL_WORDS, Vocabulary, names_two_kinds, phrase_at, phrase_of, stem
from wartable.core.words import titled

LONGEST_TEXT = 1000  # characters
MOST_BODIES = 20
LONGEST_NAME = 60

_JOINERS = {
    ",", ";", "+", "&", "/", ".", "\n", "and", "with", "plus", "also", "in", "inside", "behind", "by", "led", "backed",
    "supported", "alongside",
}  # fmt: skip
_ARTICLES = ("a", "an")
_HEDGES = {
    *_ARTICLES, "about", "around", "some", "roughly", "approximately", "approx", "nearly", "almost", "maybe",
    "perhaps", "or", "so", "odd", "strong", "x", "their", "his", "her", "more",
}  # fmt: skip
_VAGUE = ("few", "several", "many", "lots", "handful", "dozens", "scores", "hundreds", "thousands", "countless")
_GROUPS = phrase_of(
    "army host horde band warband company force regiment legion battalion squad squadron unit group pack cohort battery"
)
_ENEMY = ("against", "vs", "versus")
_TOKEN = re.compile(rf'["“]([^"“”\n]*)["”]|({DIGITS}|[^\W\d_]+|[,;+&/.\n])|[\s\-‐‑–—•*~×()\[\]:!\'’]|(.)')


@dataclass(frozen=True)
class Body:
    """Troops of one kind. `count` is None if the GM gave none."""

    name: str
    troop: Troop
    count: int | None
    has_own_name: bool = False


@dataclass
class Reading:
    name: str = ""  # the army's, if the GM gave one
    bodies: list[Body] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # whatever was read otherwise than it was typed
    faults: list[str] = field(default_factory=list)


@dataclass
class _Clause:
    """The words for one body."""

    number: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    own_name: str = ""
    has_article: bool = False
    is_a_group: bool = False  # "a horde of"


def _tokens(text: str) -> list[str]:
    """A name in quotation marks keeps its first one."""
    if found := re.search(r"\d+\s*(?:[-–—/]|to\b|or\b)\s*\d+|(?:^|(?<=[\s,;]))[-−]\d+|\d+\s*d\s*\d+", text):
        raise BadInput(f"Give one number, of 1 or more, in place of '{found[0][:20]}'.")
    if found := re.search(r"\d+\s+\d+[- ]man\b", text, re.IGNORECASE):
        raise BadInput(f"Say how many there are in all, in place of '{found[0][:20]}'.")
    text = re.sub(r"(\d|hundred|thousand)[- ]man (?=\w)(?!at\b)", r"\1 strong ", text, flags=re.IGNORECASE)
    tokens = []
    for own_name, word, stray in _TOKEN.findall(re.sub(r"(?<=\w)['’]s\b", "s", text)):
        if stray:
            raise BadInput(f"Wartable cannot read '{stray}' here. A unit's own name goes in double quotation marks.")
        if own_name.strip() or word:
            tokens.append(word.lower() or f'"{own_name.strip()}')
    return tokens


def _belongs_to_a_name(tokens: list[str], place: int) -> bool:
    """Such as the first word of "with bows" or "half orcs", which would else be taken for something else."""
    if tokens[place] == "half":
        return not {"a", *NUMBER_WORDS} & set(tokens[place + 1 : place + 2])
    return len(phrase_at(tuple(map(stem, tokens[place : place + 5])), 0)) > 1


def _as_a_group(clause: _Clause, before: str, group: str) -> None:
    """The number is the troops' in "a 100-strong company", and not in "one company" or "three companies"."""
    clause.is_a_group = True
    if clause.number and not clause.words and (before != "strong" or group.endswith("s")):
        if number_in(clause.number) > 1:
            raise BadInput(f"Say how many there are in all the {group}.")
        clause.number = []


def _clauses(tokens: list[str]) -> Iterator[_Clause]:
    clause, number_came_last = _Clause(), False
    for place, token in enumerate(tokens):
        before, after = tokens[place - 1] if place else "", "".join(tokens[place + 1 : place + 2])
        if number_came_last and token.isalpha() and token not in (*_JOINERS, *_HEDGES) and not is_number(token):
            yield clause  # as in "knights 40 militia 300"
            clause = _Clause()
        number_came_last = False
        if token.startswith('"'):
            clause.own_name = token[1:]
        elif _belongs_to_a_name(tokens, place) and (clause.words or token not in _JOINERS):
            clause.words.append(token)
        elif is_number(token) or continues_a_number(before, token, after):
            if clause.number and clause.words and not is_number(before) and before not in ("a", "and"):
                yield clause
                clause = _Clause()
            clause.number.append(token)
            number_came_last = bool(clause.words)
        elif token in _JOINERS or (token in _ARTICLES and clause.words):
            yield clause
            clause = _Clause(has_article=token in _ARTICLES)
        elif stem(token) in _GROUPS:
            _as_a_group(clause, before, token)
        elif token in _HEDGES:
            clause.has_article |= token in _ARTICLES
        elif token not in SMALL_WORDS or clause.words:
            clause.words.append(token)
    yield clause


def _is_one(clause: _Clause, troop: Troop) -> bool:
    """For a clause with no number: "a knight" and "dragon" are one, and "militia" are not."""
    if troop.kind.arm == "walls":
        return True
    if clause.is_a_group:
        return False
    last, creature = clause.words[-1], troop.kind.creature.lower()
    is_singular = not last.endswith(("s", "men", "ae")) or creature.endswith(last)
    return clause.has_article or (is_singular and troop.kind.arm in ("beast", "engine", "wagons"))


def _body(clause: _Clause, vocabulary: Vocabulary, notes: list[str]) -> Body:
    while clause.words and clause.words[-1] in SMALL_WORDS:
        clause.words.pop()
    if vague := [word for word in clause.words if word in _VAGUE]:
        raise BadInput(f"Give a number in place of '{vague[0]}'.")
    if not clause.words:
        raise BadInput(f"Say what troops '{clause.own_name or ' '.join(clause.number)}' are.")
    if (troop := vocabulary.troop(clause.words)) is None:
        raise BadInput(vocabulary.why_unknown(clause.words))
    count = number_in(clause.number) if clause.number else 1 if _is_one(clause, troop) else None
    words = " ".join(clause.words)
    if count == 0:
        raise BadInput(f"Give a number of 1 or more for the {words}, or leave them out.")
    if troop.kind.arm == "beast" and " of " in words and " of " not in troop.kind.creature:
        raise BadInput(f"Say how many there are, in place of '{words}'.")  # in Exalted a dragon is a size of unit too
    if names_two_kinds(words):
        notes.append(f"'{words}' are read as {troop.quality} {troop.kind.name}.")
    creature = troop.kind.creature
    if creature in vocabulary.creatures and not set(phrase_of(creature)) <= set(phrase_of(words)):
        notes.append(f"For '{words}', the stat block is the {creature}'s. You can name another creature in its place.")
    name = creature if count == 1 and phrase_of(words) == phrase_of(creature) else titled(words)
    return Body((clause.own_name or name)[:LONGEST_NAME].strip(), troop, count, bool(clause.own_name))


def _mended(tokens: list[str], vocabulary: Vocabulary, notes: list[str]) -> list[str]:
    """With each near miss put right, and noted."""
    own_words = {*NUMBER_WORDS, *_JOINERS, *_HEDGES, *_VAGUE, *_ENEMY}
    mended = []
    for token in tokens:
        is_known = not token.isalpha() or token in own_words or stem(token) in _GROUPS
        if meant := None if is_known else vocabulary.near_miss(token):
            notes.append(f"'{token}' is read as '{meant}'.")
        mended.append(meant or token)
    return mended


def _name_and_rest(text: str) -> tuple[str, str]:
    """In "Marchers: 300 militia" the army is named, and in "militia: 300" it is not."""
    name, colon, rest = text.partition(":")
    is_a_count = re.match(rf"\s*(?>{DIGITS})[ \t]*(?:[,;\n]|and\b|$)", rest)
    if not colon or is_a_count or re.search(r"[,;\n\"“]", name.strip()) or name.strip()[:1].isdecimal():
        return "", text
    return " ".join(name.split()), rest


def _read(text: str, vocabulary: Vocabulary, reading: Reading) -> None:
    if len(text) > LONGEST_TEXT:
        raise BadInput(f"That is {len(text):,} characters, and an army is at most {LONGEST_TEXT:,}.")
    reading.name, rest = _name_and_rest(unicodedata.normalize("NFKC", text).replace("\ufeff", ""))
    tokens = _tokens(rest)
    if enemy := [token for token in tokens if token in _ENEMY]:
        raise BadInput(f"This is for one army. Give what comes after '{enemy[0]}' as the other.")
    clauses = list(_clauses(_mended(tokens, vocabulary, reading.notes)))
    clauses = [clause for clause in clauses if clause.words or clause.number or clause.own_name]
    if len(clauses) > MOST_BODIES:
        raise BadInput(f"That is {len(clauses)} kinds of troops, and an army has at most {MOST_BODIES}.")
    for clause in clauses:
        try:
            reading.bodies.append(_body(clause, vocabulary, reading.notes))
        except BadInput as refusal:
            reading.faults.append(str(refusal))
    if sum(body.count or 0 for body in reading.bodies) > MOST_TROOPS:
        reading.bodies = []
        raise BadInput(f"That is too many troops: an army has at most {MOST_TROOPS:,}.")


def read_army(text: str, vocabulary: Vocabulary) -> Reading:
    """What can be read is given even if the rest has faults, so that a page can show it as it is typed."""
    reading = Reading()
    try:
        _read(text, vocabulary, reading)
    except BadInput as refusal:
        reading.faults.append(str(refusal))
    return reading
