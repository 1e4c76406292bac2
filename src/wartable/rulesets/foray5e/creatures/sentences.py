"""The sentences of an attack or a power, in the wording of 2014 or of 2024."""

import re
from dataclasses import dataclass
from functools import partial

from wartable.kit import Dice, find
from wartable.rulesets.foray5e.creatures.page import Record
from wartable.rulesets.foray5e.model.stat_block import ABILITIES, DAMAGE_TYPES, SHAPES, Ending

CONDITIONS = (
    "Blinded", "Charmed", "Deafened", "Exhaustion", "Frightened", "Grappled", "Incapacitated", "Invisible",
    "Paralyzed", "Petrified", "Poisoned", "Prone", "Restrained", "Stunned", "Unconscious",
)  # fmt: skip
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER = rf"(?:{'|'.join(NUMBERS)}|\d\d?)"

pattern = partial(re.compile, flags=re.IGNORECASE)
_ABILITY, _CONDITION, _TYPE = "|".join(ABILITIES), "|".join(CONDITIONS), "|".join(DAMAGE_TYPES)
_DICE = r"(?:\d{1,3} ?)?d ?\d{1,3}(?: ?[+-] ?\d{1,4}(?:d\d{1,3})?){0,9}"
_AMOUNT = rf"(?<![\w+-])(?:-?\d+ ?\( ?(?P<dice>{_DICE}) ?\)|(?P<bare>{_DICE}|-?\d+))"

ATTACK_ROLL = pattern(r"Attack(?: Roll)? ?: ?([+-]? ?\d+)|([+-] ?\d+) to hit(?! with spell)")
_DAMAGE = pattern(rf"{_AMOUNT} (?:(?P<type>{_TYPE})(?: or \w+)? )?damage")
_HEALING = pattern(rf"(?:target|creature)s?\b[^.,]{{0,90}}? regains? {_AMOUNT} hit points")
_TEMPORARY_HP = pattern(rf"(?:target|creature)s?\b[^.,]{{0,90}}? gains? {_AMOUNT} temporary hit points")
_SAVE = pattern(rf"DC ?(\d+) ({_ABILITY}) sav(?:e|ing throw)|({_ABILITY}) Saving Throw ?: ?DC ?(\d+)")
_FAILURE = pattern(r"^(?:First )?Failure(?! or| by)|on a fail|^If the sav\w+ (?:throw )?fails,|that fails the sav")
_HALF = pattern(r"half (?:as much|the damage|damage|on a succ)")
_GIVEN_CONDITION = pattern(
    r"\b(?:has|have) the (?P<named>[^.,]{1,80}?)(?:(?:,| and) [\w, ]{1,40} conditions| condition\b)"
    rf"|\b(?:be|becomes?|is|are|falls?|and)(?: magically| knocked| also)* (?P<adjective>{_CONDITION})\b"
)
_AREA = pattern(rf"(\d+)[- ]*(?:foot|feet)\b[^.]{{0,30}}?\b({'|'.join(SHAPES)})")
_TARGETS = pattern(rf"\b({NUMBER}) (?:[\w-]+ ){{0,4}}?(?:creature|target|humanoid)")
# Damage that only comes later or sometimes, and sentences about special cases, are not part of a plain use.
_SOMETIMES = pattern(r" (?:if|at the (?:start|end)|every|for every|when)\b")
_SPECIAL_CASE = pattern(
    r"\b(?:moved|reduces|reduced to|instead of|damage or more|swallowed|already|has advantage (?:against|on the attack)"
    r"|creature (?:that is )?(?:grappled|charmed) by)\b"
)

# A paragraph that keeps to these words says nothing that its figures do not.
_PLAIN_WORDS = frozenset(
    f"""a an the and or of to in on at by for from with as if it its it's is are be becomes become has have that this
    each one any all also up than much plus can must make makes take takes taking see within until around itself
    melee ranged weapon spell attack attacks roll hit reach range ft feet foot long wide radius area point centered
    originating target targets creature creatures damage half dc saving throw save succeed succeeds success successful
    fail fails failed failure subjected following effect ending ends end start starts turn turns next repeat repeats
    condition knocked minute minutes medium large huge smaller magical magically exhales breathes regains gains points
    temporary trait doesn't function concentration stays where put attacker
    {" ".join([*ABILITIES, *CONDITIONS, *DAMAGE_TYPES, *SHAPES, *NUMBERS]).lower()}""".split()
)


@dataclass(frozen=True)
class Damage:
    dice: Dice
    type: str | None


def number(word: str) -> int:
    return int(word) if word.isdigit() else NUMBERS.index(word.lower()) + 1


def added_up(rolls: list[Dice]) -> Dice:
    return Dice(tuple(side for roll in rolls for side in roll.sides), sum(roll.bonus for roll in rolls))


def damage_types_in(words: str) -> list[str]:
    return list(dict.fromkeys(re.findall(rf"\b(?:{_TYPE})\b", words.lower())))


def sentences_of(text: str) -> list[str]:
    text = re.sub(r"\bft\.(?= [A-Z])", "feet.", text)
    return re.split(r"(?<=\.) (?=[A-Z])", re.sub(r"\bft\b\.?", "feet", text))


def _amount(found: re.Match[str]) -> Dice:
    return Dice.parse((found["dice"] or found["bare"]).replace(" ", ""))


def _damage(words: str) -> list[Damage]:
    """The first damage named, and all that is added to it."""
    parts: list[Damage] = []
    for found in _DAMAGE.finditer(words):
        if parts and not words[: found.start()].endswith(("plus ", "damage and ")):
            continue
        if not _SOMETIMES.match(words, found.end()):
            parts.append(Damage(_amount(found), found["type"] and found["type"].lower()))
    return parts


def _ending(words: str) -> Ending:
    """`words` run from the condition to the end of the paragraph."""
    sentence = sentences_of(words)[0]
    if until := re.search(r"until the (?:start|end) of (its|the [\w' -]+?) next turn", sentence):
        return "target's next turn" if until[1] in ("its", "the target's") else "source's next turn"
    if re.search(r"repeats? th\w+ sav[^.]*end of each|end of each[^.]*repeats? the sav", words):
        return "save"
    return "concentration" if "concentration ends" in sentence.lower() else "never"


def _condition(outcome: str, later: str) -> Record:
    outcome = re.sub(r"\b(?:unless|provided that|that (?:is|has)) [^.,]*", "", outcome)  # it gives no condition
    if (found := _GIVEN_CONDITION.search(outcome)) is None:
        return {}
    condition = found["named"] or find(found["adjective"], CONDITIONS)
    rest = f"{outcome[found.end() :]} {later}"
    ends = _ending(rest)
    damage_ends = {"damage_ends": True} if "condition ends if it takes any damage" in rest else {}
    return {"condition": condition} | ({} if ends == "never" else {"ends": ends}) | damage_ends


def _outcome(outcome: str, later: str) -> Record:
    """The damage and the condition that a target is left with. Damage of two types counts as the greater."""
    harm: Record = {}
    if parts := _damage(outcome):
        harm["damage"] = str(added_up([part.dice for part in parts]))
        if damage_type := max(parts, key=lambda part: part.dice.average).type:
            harm["damage_type"] = damage_type
    return harm | _condition(outcome, later)


def _saving_throw(text: str, save: re.Match[str]) -> Record:
    first, *later = sentences_of(text[save.end() :])
    failure = next((sentence for sentence in later[:3] if _FAILURE.search(sentence)), "")
    # In the 2024 wording, the sentence of the save only says who must make it.
    outcome = failure if save[3] else f"{first} {failure}"
    harm = _outcome(outcome, " ".join(later))
    if "damage" in harm:
        harm["half"] = bool(_HALF.search(text))
    return {"save": (save[2] or save[3]).capitalize(), "dc": int(save[1] or save[4]), **harm}


def _before_special_cases(sentences: list[str]) -> str:
    special = (place for place, sentence in enumerate(sentences) if _SPECIAL_CASE.search(sentence))
    return " ".join(sentences[: next(special, None)])


def _rider(text: str) -> Record:
    """`text` is all that follows the damage of a hit."""
    text = _before_special_cases(sentences_of(text))
    if save := _SAVE.search(text):
        return _saving_throw(text, save)
    sentences = sentences_of(text)
    next_part = " ".join(sentences[:2])
    if also := re.search(r"The target also takes .*", next_part):
        return _outcome(also[0], text)
    return _condition(next_part, " ".join(sentences[2:]))


def _damage_of_a_hit(parts: list[Damage]) -> Record:
    hit: Record = {"damage": str(added_up([part.dice for part in parts]))}
    if parts and parts[0].type:
        hit["damage_type"] = parts[0].type
    if extra := next((part for part in parts if part.type not in (None, parts[0].type)), None):
        extra_dice = added_up([part.dice for part in parts if part.type == extra.type])
        hit |= {"extra_damage": str(extra_dice), "extra_type": extra.type}
    return hit


def attack_in(text: str) -> Record | None:
    """The figures of a `Weapon`, if the text makes an attack roll."""
    if (roll := ATTACK_ROLL.search(text)) is None:
        return None
    hit = re.split(r"\bHit ?: ?", text[roll.end() :], maxsplit=1)[-1]
    hit = " ".join(sentences_of(hit))
    plain_hit = _SAVE.split(sentences_of(hit)[0])[0]
    attack = {"bonus": int((roll[1] or roll[2]).replace(" ", "")), **_damage_of_a_hit(_damage(plain_hit))}
    if re.search(r"Spell Attack|attack is magical", text, re.IGNORECASE):
        attack["magical"] = True
    damage_ends = max((found.end() for found in _DAMAGE.finditer(plain_hit)), default=0)
    if rider := _rider(hit[damage_ends:]):
        attack["rider"] = rider
    return attack


def area_in(words: str) -> Record:
    if area := _AREA.search(words):
        return {"area": int(area[1]), "shape": area[2].lower()}
    if line := re.search(r"\bline\b[^.]{0,30}?(\d+) feet long", words, re.IGNORECASE):
        return {"area": int(line[1]), "shape": "line"}
    if radius := re.search(r"(\d+)[- ]*(?:foot|feet)[- ]+radius|within (\d+) feet of (?:that|a) point", words):
        return {"area": int(radius[1] or radius[2]), "shape": "sphere"}
    if around := re.search(r"\b(?:each|any|every) [^.]{0,80}?within (\d+) feet", words, re.IGNORECASE):
        return {"area": int(around[1]), "shape": "emanation"}
    return {}


def _reach(words: str) -> Record:
    """Whom a power catches, and whether it goes on doing so."""
    reach = area_in(words)
    if not reach and (targets := _TARGETS.search(words)):
        reach = {"targets": number(targets[1])}
    if re.search(r"starts? (?:its|their) turn|At the (?:start|end) of each of [^,]{1,40} turns, each", words):
        follows = reach.get("shape") == "emanation" or "around it" in words
        reach["lasts"] = "aura" if follows and "where it is put" not in words else "zone"
    return reach


def effect_in(text: str) -> Record | None:
    """The figures of a `SaveEffect`, if the text calls for a save, or harms or heals without one."""
    text = _before_special_cases(sentences_of(text))
    effect: Record = {}
    aimed = text
    if save := _SAVE.search(text):
        effect = _saving_throw(text, save)
        aimed = text[: save.end()] + (sentences_of(text[save.end() :])[0] if save[3] else "")
    elif sure := re.search(r"\b(?:creature|target)s?\b[^.,]{0,90}? ((?:takes?|has the|have the) .*)", text):
        outcome, *later = sentences_of(sure[1])
        aimed = text[: sure.start(1)]
        if len(sentences_of(aimed)) == 1 and not re.search(r"\b(?:if|when|while|until)\b|that $", aimed.lower()):
            effect = _outcome(outcome, " ".join(later))
    for key, words in (("healing", _HEALING), ("temporary_hp", _TEMPORARY_HP)):
        if found := words.search(text):
            effect[key] = str(_amount(found))
    return effect | _reach(aimed) if effect else None


def says_more(text: str, figures: Record, own_name: str) -> bool:
    """Whether a paragraph holds something that the figures read from it do not."""
    words = set(re.findall(r"[a-z]{2,}(?:'t)?", text.lower()))
    kept = [figures, figures.get("rider", {})]
    conditions = " ".join(part.get("condition", "") for part in kept).lower()
    if words - _PLAIN_WORDS - set(re.findall(r"[a-z]+", f"{own_name.lower()} {conditions}")):
        return True
    if any(condition.lower() in words and condition.lower() not in conditions for condition in CONDITIONS):
        return True
    kept_types = {part.get(key) for part in kept for key in ("damage_type", "extra_type")}
    kept_types |= {*figures.get("regeneration_stopped_by", []), *damage_types_in(conditions)}
    if set(damage_types_in(text)) - kept_types:
        return True
    kept_damage = sum(Dice.parse(part.get("damage", 0)).average for part in kept)
    return sum(_amount(found).average for found in _DAMAGE.finditer(text)) != kept_damage
