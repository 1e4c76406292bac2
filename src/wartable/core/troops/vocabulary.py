"""What the words for one body of troops mean: "veteran dwarven crossbowmen"."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache, cached_property
from typing import Any

from wartable.core.caches import remembered
from wartable.core.faults import BadInput
from wartable.core.troops.catalogue import ARMOURS, Armour, Kind, People, Quality, Troop, troop_catalogue
from wartable.core.troops.numbers import NUMBER_WORDS

Phrase = tuple[str, ...]  # the stems of its words

SMALL_WORDS = ("of", "the", "o")  # they mean nothing in a name
NEAR_MISS = 0.82  # how like a known word a slip of the fingers is
SHORTEST_NEAR_MISS = 5  # letters
GO_TOGETHER = {("foot", "foot"), ("foot", "horse"), ("horse", "horse"), ("foot", "engine"), ("foot", "wagons")}
_WORD = re.compile(r"[^\W_]+")


@remembered
def stem(word: str) -> str:
    """What a word's singular and plural have in common."""
    word = re.sub(r"men$", "man", word.lower())
    word = re.sub(r"(?<=...)[es]+$", "", word)
    return re.sub(r"y$", "i", re.sub(r"v$", "f", word))


@remembered
def phrase_of(words: str) -> Phrase:
    return tuple(stem(word) for word in _WORD.findall(words.lower()) if word not in SMALL_WORDS)


@dataclass(frozen=True)
class Meaning:
    """A phrase may mean two things: "ogres" are a kind, and in "ogre archers" a people."""

    kind: Kind | None = None
    people: People | None = None
    quality: Quality | None = None
    armour: Armour | None = None


def _entries() -> Iterable[tuple[str, Mapping[str, Any]]]:
    known = troop_catalogue()
    for quality, others in known.qualities.items():
        yield from ((words, {"quality": quality}) for words in (quality, *others))
    for armour, others in known.armours.items():
        yield from ((words, {"armour": armour}) for words in others)
    for people in known.peoples:
        yield from ((words, {"people": people}) for words in (people.name, people.adjective, *people.also) if words)
    for kind in known.all_kinds:
        yield from ((words, {"kind": kind}) for words in (kind.name, kind.one, *kind.also))


@cache
def meanings() -> dict[Phrase, Meaning]:
    found: dict[Phrase, dict[str, Any]] = {}
    for words, meaning in _entries():
        found.setdefault(phrase_of(words), {}).update(meaning)
    return {phrase: Meaning(**meaning) for phrase, meaning in found.items()}


def phrase_at(stems: Phrase, start: int) -> Phrase:
    """The longest in the catalogue that begins there. Empty if there is none."""
    phrases = (stems[start:end] for end in range(min(len(stems), start + 5), start, -1))
    return next((phrase for phrase in phrases if phrase in meanings()), ())


def _meanings_in(stems: Phrase) -> list[Meaning] | None:
    """None if a word is not in the catalogue."""
    found, start = [], 0
    while start < len(stems):
        if not (phrase := phrase_at(stems, start)):
            return None
        found.append(meanings()[phrase])
        start += len(phrase)
    return found


def _nouns(parts: list[Meaning]) -> list[Kind]:
    """The kinds that are named. Soldiers say nothing, and the ogres of "ogre archers" are a people."""
    kinds = [part.kind for part in parts if part.kind and (part is parts[-1] or not part.people)]
    return [kind for kind in kinds if kind != troop_catalogue().soldiers]


def _kinds_in(parts: list[Meaning]) -> tuple[Kind, Kind | None]:
    """The kind, and any that only describes it, as bandits do in "bandit archers"."""
    kinds = _nouns(parts) or [troop_catalogue().soldiers]
    # In "mounted militia" the riding counts, and in "knights on griffons" the griffons.
    kinds.sort(key=lambda kind: (kind.arm != "foot", kind.worth, bool(kind.shoots)))
    *describing, kind = kinds
    if describing[1:] or (describing and (describing[0].arm, kind.arm) not in GO_TOGETHER):
        raise BadInput(f"That is both {kinds[-2].name} and {kind.name}. Put a comma between them, or pick one.")
    return kind, next(iter(describing), None)


def _troop_of(parts: list[Meaning]) -> Troop:
    kind, describing = _kinds_in(parts)
    peoples = [part.people for part in parts if part.people and part.kind != kind]
    if len(peoples) > 1:  # "men" is only a noun in "undead men"
        peoples = [people for people in peoples if people.name != "human"] or peoples
    qualities = [part.quality for part in parts if part.quality]
    armours = [part.armour for part in parts if part.armour]
    for several in ([people.name for people in peoples], qualities, armours):
        if len(both := list(dict.fromkeys(several))) > 1:
            raise BadInput(f"That is both {both[0]} and {both[1]}. Pick one.")
    if kind.arm in ("beast", "walls") and (peoples or armours):
        extra = peoples[0].name if peoples else "armoured"
        raise BadInput(f"Wartable has {kind.name}, but no {extra} ones. Leave that out.")
    troop = Troop.of(kind, next(iter(peoples), None))
    if kind == troop_catalogue().soldiers:
        troop = replace(troop, quality=troop.people.quality, armour=troop.people.armour)
    if describing:
        quality = describing.quality if kind.quality == "regular" else kind.quality
        troop = replace(
            troop, kind=kind.model_copy(update={"shoots": kind.shoots or describing.shoots}), quality=quality
        )
    armour = next(iter(armours), troop.armour)
    if armour == "heavy":  # which never takes the plate off a cataphract
        armour = max(armour, troop.armour, key=ARMOURS.index)
    return replace(troop, quality=next(iter(qualities), troop.quality), armour=armour)


def names_two_kinds(words: str) -> bool:
    return len(_nouns(_meanings_in(phrase_of(words)) or [])) > 1


class Vocabulary:
    """The catalogue, and a game's own creatures with the worth of each."""

    def __init__(self, creatures: Mapping[str, float]) -> None:
        self.creatures = creatures
        self._by_phrase = {phrase_of(name): name for name in creatures}

    def _creature(self, stems: Phrase) -> Troop | None:
        """It may have a quality in front."""
        first = phrase_at(stems, 0)
        quality = meanings()[first].quality if first and stems not in self._by_phrase else None
        rest = stems[len(first) :] if quality else stems
        if (name := self._by_phrase.get(rest) or self._by_phrase.get(rest[::-1])) is None:  # a zombie ogre
            return None
        return Troop.of(Kind(name=name, arm="beast", creature=name, quality=quality or "regular"))

    def troop(self, words: list[str]) -> Troop | None:
        """The catalogue comes first. None if a word is unknown, and BadInput if the words do not go together."""
        stems = phrase_of(" ".join(words))
        try:
            troop = _troop_of(parts) if (parts := _meanings_in(stems)) else self._creature(stems)
        except BadInput:
            if (troop := self._creature(stems)) is None:
                raise
        if troop and troop.kind.creature in self.creatures:
            return replace(troop, kind=troop.kind.model_copy(update={"worth": self.creatures[troop.kind.creature]}))
        return troop

    @cached_property
    def _names(self) -> list[str]:
        return [words for words, _ in _entries()] + [name.lower() for name in self.creatures]

    @cached_property
    def _words(self) -> list[str]:
        return sorted({word for name in self._names for word in _WORD.findall(name)} | NUMBER_WORDS)

    @cached_property
    def _stems(self) -> set[str]:
        return set(map(stem, self._words))

    def near_miss(self, word: str) -> str | None:
        """The one known word that an unknown word is a slip for."""
        if len(word) < SHORTEST_NEAR_MISS or stem(word) in self._stems:
            return None
        alike = [form for each in self._words if each[0] == word[0] for form in (each, f"{each.rstrip('s')}s")]
        near = get_close_matches(word, [each for each in alike if abs(len(each) - len(word)) <= 1], 6, NEAR_MISS)
        return near[0] if len(set(map(stem, near))) == 1 else None

    def why_unknown(self, words: list[str]) -> str:
        strange = [word for word in words if stem(word) not in self._stems and word not in SMALL_WORDS]
        unknown = (strange[0] if strange else " ".join(words))[:60]
        (nearest,) = get_close_matches(unknown, self._names, 1, 0)
        return (
            f"Wartable does not know '{unknown}'. The nearest that it knows is '{nearest}'. "
            'A name of your own goes in quotation marks: 50 knights "Black Guard".'
        )
