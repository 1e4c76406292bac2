"""The one reader: from the paragraphs of a page to the attacks, powers and spells that a foray plays."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from wartable.kit import explain, find, fold, unused
from wartable.rulesets.foray5e.creatures import multiattack
from wartable.rulesets.foray5e.creatures.account import Account, Words
from wartable.rulesets.foray5e.creatures.harm import damage_types_in, special_case_in
from wartable.rulesets.foray5e.creatures.headings import (
    MAY_BE_A_LIMIT,
    is_multiattack,
    name_and_limits,
    paragraphs_of,
    section_of,
)
from wartable.rulesets.foray5e.creatures.moves import attack_in, effect_in
from wartable.rulesets.foray5e.creatures.page import ACTING, Page, Record
from wartable.rulesets.foray5e.creatures.spells import SPELL_LIST, listed_spells, spells_in, without_slots
from wartable.rulesets.foray5e.creatures.tidying import NUMBER, number, pattern, word_set
from wartable.rulesets.foray5e.model.figures import proficiency
from wartable.rulesets.foray5e.model.spells import Caster, cast, full_caster_slots, versions_of
from wartable.rulesets.foray5e.model.stat_block import ABILITIES, DAMAGE_TYPES, Rider, SaveEffect, Weapon
from wartable.rulesets.foray5e.rules.foray.actions_in_a_turn import KNOWN_ABILITIES

# Rules that many creatures have, each in its own words.


_ONLY_ONCE = pattern(
    r"(?:This (?:action|ability) )?can (?:only be used|be used only|be used) once"
    r"(?: (?:per|a) (?:day|encounter|(?:short |long )?rest)|(?=\.))"
)
_LEGENDARY_ACTIONS = pattern(rf"\b({NUMBER}) legendary actions?|Legendary Action Uses: (\d+)")
_OF_LEGENDARY_ACTIONS = word_set(
    """can legendary action actions choosing from options option below only one used use uses at time end another turn
    regains spent expended start immediately after expend round per"""
)
_OF_LEGENDARY_RESISTANCE = word_set("if fails failed saving throw save can choose instead turn into success")
_REGAINS = pattern(r"\b(?:regains|regenerates|heals) (\d+) (?:hit points|hp) at the (?:start|beginning) of")
_STOPPED = pattern(r"takes ([^.]*)(?:doesn't|does not) function")
_OF_REGENERATION = word_set(
    f"if at least 1 hit point turn turns next start damage trait doesn't does not function {' '.join(DAMAGE_TYPES)}"
)
_MAGIC_WEAPONS = pattern(r"\b(?:weapon )?attacks are (?:considered )?magical")
_ONE_MORE = pattern(
    r"\b(?:makes?|takes?) (?:one|an?|1)(?: single)?(?: melee)?(?: attack with (?:its|his|her|their))? (<\d+>)"
    r"|\b(?:uses?|attacks with)(?: its| his| her| their)? (<\d+>)(?! twice)"
)
_OF_ONE_MORE = word_set("can one 1 single melee attack attacks use uses")
_CASTS = pattern(r"\bcasts? (?:the )?")
_OF_SPELLCASTING = word_set(
    f"""cast casts can innate innately spell spells spellcasting spellcaster ability level save dc hit attack attacks
    requiring no material verbal somatic components component using same as one prepared knows known st nd rd th
    bard cleric druid paladin ranger sorcerer warlock wizard {" ".join(ABILITIES)}"""
)
_THE_FOLLOWING = pattern(r"\bfollowing [\w ]{0,40}spells")
_CASTER_LEVEL = pattern(r"(\d+)\w\w[- ]level (?:spell ?)?caster")
_SPELL_ABILITY = pattern(r"spellcasting ability is (\w+)|(\w+) as (?:the|its|his|her|their) spellcasting ability")
_SPELL_DC = pattern(r"(?:(?:spell )?save DC|spell DC|(?<=caster \()DC)(?: is|:| of)? (\d+)")
_SPELL_ATTACK = pattern(
    r"([+-]\d+) (?:to hit )?(?:with|to|on) spell|spell attack (?:bonus |modifier )?(?:is )?([+-]\d+)"
)

SHORT_REST = "short-rest abilities"


def faults_in_words(refusal: ValidationError, data: Any = None) -> str:
    """Each with the figure that it is about, and the attack or effect of `data` that has that figure."""
    faults = []
    for error in refusal.errors():
        match error["loc"]:
            case ("attacks" | "effects" as key, int(place), *_, figure) if data:
                faults.append(f"{data[key][place].get('name')}, {figure}: {explain(error)}")
            case (*_, str(figure)) | (str(figure), int()):
                faults.append(f"{figure}: {explain(error)}")
            case _:
                faults.append(explain(error))
    return " ".join(faults)


class Reader:
    def __init__(self, page: Page, rating: int) -> None:
        """`rating` is its level or its CR."""
        self.page, self.rating = page, max(1, rating)
        usual_dc = self._usual_dc()
        self.accounts = [Account(paragraph, page.name, usual_dc) for paragraph in paragraphs_of(page)]
        self.all_text = " ".join(account.text for account in self.accounts)
        self.revised = page.revised or bool(re.search(r"Attack Roll:|Saving Throw:", self.all_text))
        self.fields: Record = {}
        self.attacks: list[Record] = []
        self.effects: list[Record] = []
        self.slots = dict(enumerate(page.slots, 1))  # by level
        self.texts: dict[str, str] = {}  # the paragraph of each attack and effect

    def _usual_dc(self) -> int:
        """The one that it has most often, or else the one that its Constitution gives."""
        dcs = Counter(re.findall(r"\bDC (\d\d?)\b", " ".join(each.text for each in self.page.paragraphs)))
        by_constitution = 8 + proficiency(self.rating) + (self.page.modifier("constitution") or 0)
        return int(dcs.most_common(1)[0][0]) if dcs else by_constitution

    def add(self, figures: Record, account: Account) -> None:
        section = account.paragraph.section
        if section in ("bonus action", "legendary action"):
            figures["action"] = section
        if section == "legendary action" and find(figures["name"], self.texts):
            figures["name"] += " (Legendary)"
        figures["name"] = unused(figures["name"], self.texts)
        self.texts[figures["name"]] = account.text
        if "bonus" in figures:
            self.attacks.append(figures | {"count": 0})
        else:
            self.effects.append(figures)

    def add_as_headed(self, figures: Record, account: Account) -> None:
        name, limits = name_and_limits(account.paragraph.heading)
        if MAY_BE_A_LIMIT.search(name.partition(" (")[2]):
            account.words.first_sentence.doubt("The limit in its heading could not be read, so it has none.")
        if "uses" not in limits and account.words.play(_ONLY_ONCE):
            limits["uses"] = 1
        figures = {**figures, "name": name, **limits}
        if "bonus" in figures:
            figures.pop("concentration", None)
        try:
            (Weapon if "bonus" in figures else SaveEffect).model_validate(figures)
        except ValidationError as refusal:
            account.forget()
            account.words.doubt(f"This is not played. {faults_in_words(refusal)}")
        else:
            self.add(figures, account)

    def action(self, account: Account) -> None:
        if not account.words.find(SPELL_LIST) and (figures := attack_in(account.words) or effect_in(account.words)):
            self.add_as_headed(figures, account)

    def trait(self, account: Account) -> None:
        name, limits = name_and_limits(account.paragraph.heading)
        words = account.words
        if fold(name).startswith("legendaryresistance") and "uses" in limits:
            self.fields["legendary_resistance"] = limits["uses"]
            words.play_clauses_that_keep_to(_OF_LEGENDARY_RESISTANCE)
        elif (regains := words.find(_REGAINS)) and not special_case_in(
            words.of(regains).whole_sentence.before(regains)
        ):
            self.fields["regeneration"] = int(regains[1])
            if (stopped := words.find(_STOPPED)) and (types := damage_types_in(stopped[1])):
                self.fields["regeneration_stopped_by"] = types
            words.of(regains).play_all()
            words.play_clauses_that_keep_to(_OF_REGENERATION)
            if special_case_in(words.of(regains).whole_sentence):
                words.of(regains).doubt("It is played as if that always held.")
        elif words.play(_MAGIC_WEAPONS):
            for attack in self.attacks:
                attack["magical"] = True
        elif (aura := effect_in(words)) and aura.get("lasts") == "aura" and not find(name, self.texts):
            self.add_as_headed(aura | {"action": "free"}, account)
        else:
            account.forget()

    def legendary_actions(self, account: Account) -> None:
        if "legendary_actions" not in self.fields and (found := account.words.play(_LEGENDARY_ACTIONS)):
            self.fields["legendary_actions"] = number(found[1] or found[2])
            account.words.play_clauses_that_keep_to(_OF_LEGENDARY_ACTIONS)

    def riders_given_elsewhere(self, accounts: list[Account]) -> None:
        """As in "plus poison (see Poisoned Blade)". That paragraph is then no action of its own."""
        for effect in list(self.effects):
            reference = pattern(rf"(?:plus \w+ )?\(see {re.escape(effect['name'])}\)")
            carriers = [
                each for each in self.attacks if "rider" not in each and reference.search(self.texts[each["name"]])
            ]
            if carriers and not {"area", "recharge", "uses"} & effect.keys():
                self.effects.remove(effect)
                for attack in carriers:
                    attack["rider"] = {key: effect[key] for key in effect if key in Rider.model_fields}
                for account in accounts:
                    if any(account.text == self.texts[attack["name"]] for attack in carriers):
                        account.words.play(reference)

    def routine(self, multiattacks: list[Account]) -> None:
        for_any_target = [each for each in self.attacks if not multiattack.is_restricted(self.texts[each["name"]])]
        counts = multiattack.single_attack(for_any_target) or multiattack.single_attack(self.attacks)
        if multiattacks:
            heads = re.search(rf"has ({NUMBER}) heads", self.all_text)
            powers = [effect["name"] for effect in self.effects if "action" not in effect]
            attacks = [attack for attack in self.attacks if "action" not in attack]
            routine = multiattack.best_routine(
                multiattacks[0].words, attacks, powers, self.texts, heads[1] if heads else ""
            )
            counts = routine.counts
            for effect in self.effects:
                if effect["name"] in routine.powers:
                    effect["action"] = "free"
        self.count(counts)

    def count(self, counts: Counter[str]) -> None:
        for attack in self.attacks:
            attack["count"] = counts[attack["name"]]

    def one_more(self, account: Account) -> None:
        """A bonus or legendary action that is one more use of an action."""
        known = {each["name"]: each for each in (*self.attacks, *self.effects) if section_of(each) == "action"}
        sentence = account.words.first_sentence
        wording = multiattack.with_places(sentence.text, list(known), account.own_name)
        if (used := _ONE_MORE.search(wording)) and not special_case_in(sentence):
            named = multiattack.named_in(used[1] or used[2], list(known))
            # A copy of one that runs out would have uses of its own.
            for name in (name for name in named if not {"recharge", "uses"} & known[name].keys()):
                self.add_as_headed({key: value for key, value in known[name].items() if key != "action"}, account)
                sentence.play(
                    pattern(rf"\b(?:makes?|takes?|uses?|attacks)\b[^.]*?{re.escape(name.split()[-1][:-1])}\w*")
                )
                sentence.play_clauses_that_keep_to(_OF_ONE_MORE)
                if account.is_untouched:
                    sentence.doubt(f"It is played as one more {name}.")

    def caster(self, text: str) -> Caster:
        """From the paragraph or, for what that does not say, from the rest of the page."""
        text = f"{text} {self.all_text}"
        level, ability = _CASTER_LEVEL.search(text), _SPELL_ABILITY.search(text)
        stated_dc, bonus = _SPELL_DC.search(text), _SPELL_ATTACK.search(text)
        modifier = self.page.modifier((ability[1] or ability[2]).lower()) if ability else None
        dc = int(stated_dc[1]) if stated_dc else 8 + proficiency(self.rating) + (modifier or 0)
        return Caster(
            level=int(level[1]) if level else self.rating,
            dc=dc,
            bonus=int(bonus[1] or bonus[2]) if bonus else dc - 8,
            modifier=dc - 8 - proficiency(self.rating) if modifier is None else modifier,
        )

    def _cast_by_itself(self, account: Account, caster: Caster) -> list[Record]:
        """An action such as "The priest casts Healing Word"."""
        sentence = account.words.first_sentence
        if (casts := sentence.find(_CASTS)) is None or special_case_in(sentence.before(casts)):
            return []
        name, limits = name_and_limits(account.paragraph.heading)
        spells = []
        for spell, slot, written in spells_in(sentence.after(casts), self.revised):
            own_name = spell.name if fold(name) == fold(spell.name) else f"{name} ({spell.name})"
            spells.append(without_slots(cast(spell, caster, slot), limits) | {"name": own_name})
            written.play_all()
        return spells

    def spellcasting(self, account: Account) -> None:
        words = account.words
        first_list = words.find(SPELL_LIST)
        if not first_list and not words.find(_CASTS):
            return
        caster, introduction = self.caster(account.text), words.before(first_list)
        spells, slots = listed_spells(words, caster, self.revised)
        if not spells and not slots and account.paragraph.section != "trait":
            spells = self._cast_by_itself(account, caster)
        if not slots and not self.slots and any(_spends_slots(each) for each in spells):
            slots = dict(enumerate(full_caster_slots(caster.level), 1))
            words.first_sentence.doubt(f"It gives no slots, so it has those of a level {caster.level} caster.")
        self.slots |= slots
        for figures in spells:
            if not find(figures["name"], self.texts):
                self.add(figures, account)
        if spells:
            self._account_for_the_caster(introduction if introduction.text else words, caster, spells)

    def _account_for_the_caster(self, words: Words, caster: Caster, spells: list[Record]) -> None:
        needs_a_dc = any("dc" in spell for spell in spells)
        if (
            not needs_a_dc
            and (unused_dc := words.find(_SPELL_DC))
            and not words.of(unused_dc).whole_sentence.mentions(SPELL_LIST)
        ):
            words.account.not_needed.append(words.of(unused_dc).whole_sentence)
        for wording in (_CASTER_LEVEL, _SPELL_ATTACK, _THE_FOLLOWING):
            words.play(wording)
        if needs_a_dc:
            words.play(_SPELL_DC)
        words.play_clauses_that_keep_to(_OF_SPELLCASTING)
        is_rolled = needs_a_dc or any("bonus" in spell for spell in spells)
        if is_rolled and not any(each.search(self.all_text) for each in (_SPELL_DC, _SPELL_ABILITY, _SPELL_ATTACK)):
            words.first_sentence.doubt(
                f"It gives no spell save DC, so its spells have {caster.dc} and {caster.bonus:+d}."
            )

    def read_all(self) -> None:
        playable = [each for each in self.accounts if each.paragraph.can_be_played]
        multiattacks = [each for each in playable if is_multiattack(each.paragraph)]
        for account in playable:
            paragraph = account.paragraph
            if paragraph.section == "legendary action" or fold(paragraph.heading).startswith("legendaryactions"):
                self.legendary_actions(account)
            if paragraph.section in ACTING and account.is_untouched and account not in multiattacks:
                self.action(account)
        for account in playable:
            if account.paragraph.section == "trait" and account.is_untouched:
                self.trait(account)
        self.riders_given_elsewhere(playable)
        self.routine(multiattacks)
        for account in playable:
            if account.is_untouched and account.paragraph.section in ("bonus action", "legendary action"):
                self.one_more(account)
            if account.is_untouched and account not in multiattacks:
                self.spellcasting(account)
        self.keep_slots()
        if self.page.character:
            self.short_rest_abilities()
            self.prefer_a_cantrip()

    def keep_slots(self) -> None:
        if not self.slots:
            return
        self.fields["slots"] = [self.slots.get(level, 0) for level in range(1, max(self.slots) + 1)]
        for figures in (*self.attacks, *self.effects):
            is_limited = {"spell_level", "uses", "recharge"} & figures.keys()
            if not is_limited and versions_of(figures["name"]):  # a power that only has a spell's name, such as Web
                figures["at_will"] = True

    def short_rest_abilities(self) -> None:
        """Those that a foray plays by name alone."""
        known = {each: name for each in self.accounts if (name := find(each.paragraph.heading, KNOWN_ABILITIES))}
        if known:
            self.fields["short_rest"] = sorted(set(known.values()))
        for account in known:
            account.paragraph = replace(account.paragraph, counted_in=SHORT_REST)

    def prefer_a_cantrip(self) -> None:
        """A wizard does not spend the foray swinging a staff."""
        best = max(multiattack.unlimited(self.attacks), key=multiattack.average, default=None)
        routine = sum(multiattack.average(attack) * attack["count"] for attack in self.attacks)
        if best and "spell_level" in best and multiattack.average(best) > routine:
            self.count(Counter([best["name"]]))


def _spends_slots(spell: Record) -> bool:
    return bool(spell["spell_level"]) and not {"uses", "recharge", "at_will"} & spell.keys()
