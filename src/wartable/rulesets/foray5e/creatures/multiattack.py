"""What a creature does with its turn: of the routines that its Multiattack allows, the one that does most damage."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from wartable.kit import Dice
from wartable.rulesets.foray5e.creatures.page import Record
from wartable.rulesets.foray5e.creatures.sentences import NUMBER, number, pattern, sentences_of

# In these patterns, each name of an attack or a power has been replaced by its place in a list: "two <0> attacks".
_NAME = r"<\d+>"
_JOINING_WORDS = "attacks?|melee|ranged|weapon|other|either|with|using|its|his|her|their|of which can be(?: an?)?"
_BETWEEN = rf"(?:,? (?:{_JOINING_WORDS}))*"
_CHOICE = rf"{_NAME}(?:(?:,? or|,| and(?=[^.]*any combination))(?: its)? {_NAME})*"
_SO_MANY = pattern(rf"\b({NUMBER}|(?<=make )an?|(?<=makes )an?){_BETWEEN} ({_CHOICE})|({_NAME}) twice")
_IN_ALL = pattern(rf"\b({NUMBER}) (?:(melee|ranged) )?(?:\w+ )?attacks")
_USES = pattern(rf"\buses? (?:either |its )?({_NAME})")
_ANOTHER_WAY = pattern(rf"\bor (?=(?:it |the \w+ )?(?:can )?(?:makes?|uses?) |{NUMBER} )|Alternatively|\bIn \w+ form")
_A_SWAP = pattern(r"^(?!.*\bmakes \w+ [^,]*attacks,).*\b(?:replace|in place of|instead of)\b")
_MORE_TO_IT = pattern(r"\b(?:replace|in place of|instead of|if|\d+d\d+|casts?|spellcasting|can't|as many|either)\b")


@dataclass
class Routine:
    counts: Counter[str] = field(default_factory=Counter)  # by the attack's name
    powers: list[str] = field(default_factory=list)  # used along with the attacks
    whole: bool = True  # nothing in the Multiattack is left out


def average(attack: Record) -> float:
    return Dice.parse(attack["damage"]).average


def unlimited(attacks: Sequence[Record]) -> list[Record]:
    """Those that can be made with the action of every turn."""
    return [attack for attack in attacks if not {"action", "recharge", "uses"} & attack.keys()]


def single_attack(attacks: Sequence[Record]) -> Counter[str]:
    """The routine of a creature that has no Multiattack."""
    best = max(unlimited(attacks), key=average, default=None)
    return Counter([best["name"]] if best else [])


def with_places(text: str, names: Sequence[str]) -> str:
    """Replaces each name by its place, in the singular or plural, and with or without its brackets."""
    spellings = {name.partition(" (")[0].lower().removesuffix("s"): place for place, name in enumerate(names)}
    spellings |= {name.lower().removesuffix("s"): place for place, name in enumerate(names)}
    spellings |= {name.lower(): place for place, name in enumerate(names)}
    if not spellings:
        return text
    longest_first = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    # An attack may itself be named Attack, and is then written "two Attack attacks".
    names_in_text = rf"(?<!\w)(?!attacks?\b(?! attack))({longest_first})s?(?!\w)"
    return re.sub(names_in_text, lambda found: f"<{spellings[found[1].lower()]}>", text, flags=re.IGNORECASE)


def named_in(words: str, names: Sequence[str]) -> list[str]:
    """The names whose places are in the words."""
    return [names[int(found[1])] for found in re.finditer(r"<(\d+)>", words)]


def _routine(words: str, names: Sequence[str], attacks: Mapping[str, Record], texts: Mapping[str, str]) -> Routine:
    def damage(name: str) -> float:
        return average(attacks[name])

    routine = Routine(powers=[name for name in named_in(" ".join(_USES.findall(words)), names) if name not in attacks])
    for count, choice, twice in _SO_MANY.findall(words):
        if choices := [name for name in named_in(choice or twice, names) if name in attacks]:
            routine.counts[max(choices, key=damage)] += 2 if twice else 1 if count in ("a", "an") else number(count)
    if in_all := _IN_ALL.search(words):
        # "Two melee attacks" names no weapon, and "only one of which can be a bite" does not name them all.
        others = [each["name"] for each in unlimited(list(attacks.values())) if each["name"] not in routine.counts]
        fitting = [name for name in others if (in_all[2] or "").lower() in texts[name].lower()[:40]] or others
        best_first = sorted(fitting, key=damage, reverse=True)
        unnamed = max(0, number(in_all[1]) - routine.counts.total())
        routine.counts.update(best_first[:unnamed] if "different" in words else best_first[:1] * unnamed)
    return routine


def best_routine(text: str, attacks: Sequence[Record], powers: Sequence[str], texts: Mapping[str, str]) -> Routine:
    """`texts` has each attack's paragraph, which says whether it is melee or ranged."""
    by_name = {attack["name"]: attack for attack in attacks}
    names = [*by_name, *powers]
    kept = " ".join(sentence for sentence in sentences_of(text) if not _A_SWAP.search(sentence))
    kept = re.sub(r"\d+d\d+", "one", kept)  # a count that is rolled is the GM's to play
    usual, *other_ways = _ANOTHER_WAY.split(with_places(kept, names))
    ways = [usual, *(way for way in other_ways if " if " not in way)]
    routines = [_routine(way, names, by_name, texts) for way in ways]
    best = max(routines, key=lambda each: sum(average(by_name[name]) * count for name, count in each.counts.items()))
    best.whole = bool(best.counts or best.powers) and not _MORE_TO_IT.search(text)
    best.counts = best.counts or single_attack(attacks)
    return best
