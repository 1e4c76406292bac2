"""When a trait's rule applies: against whom, in what state, and how often."""

from collections.abc import Callable

from wartable.kit import Fate, fold, with_full_stop
from wartable.rulesets.foray5e.model.cards import Rule
from wartable.rulesets.foray5e.model.scenario import CustomOrder
from wartable.rulesets.foray5e.model.state import Battlefield, Clash, Unit
from wartable.rulesets.foray5e.model.trait_rule import While
from wartable.rulesets.foray5e.rules.fortifications import standing_behind

# What a rule can be against, besides the keywords and traits on the enemy's card.
AGAINST: dict[str, Callable[[Battlefield, Unit, Unit, Clash], bool]] = {
    "weaker units": lambda state, unit, enemy, clash: enemy.remaining < unit.remaining,
    "stronger units": lambda state, unit, enemy, clash: enemy.remaining > unit.remaining,
    "Diminished units": lambda state, unit, enemy, clash: enemy.diminished,
    "units already attacked": lambda state, unit, enemy, clash: enemy.was_attacked_in == state.clock,
    "raw troops": lambda state, unit, enemy, clash: enemy.card.is_raw,
    "battle magic": lambda state, unit, enemy, clash: unit is clash.target and clash.battle_magic,
    "a charge": lambda state, unit, enemy, clash: unit is clash.target and clash.charge,
}
_AGAINST_FOLDED = {fold(words): test for words, test in AGAINST.items()}

_WHILE: dict[While, Callable[[Battlefield, Unit, Clash | None], bool]] = {
    "Diminished": lambda state, unit, clash: unit.diminished,
    "not Diminished": lambda state, unit, clash: not unit.diminished,
    "charging": lambda state, unit, clash: clash is not None and unit is clash.unit and clash.charge,
    "engaged": lambda state, unit, clash: bool(unit.engaged),
    "behind walls": lambda state, unit, clash: standing_behind(state, unit) is not None,
    "an enemy is Diminished": lambda state, unit, clash: any(each.diminished for each in state.army(1 - unit.side)),
}


def _faces(state: Battlefield, unit: Unit, rule: Rule, clash: Clash) -> bool:
    enemy = clash.enemy_of(unit)
    if test := _AGAINST_FOLDED.get(rule.foe):
        return test(state, unit, enemy, clash)
    return rule.foe in enemy.card.rules.keywords


def is_spent(state: Battlefield, unit: Unit, rule: Rule) -> bool:
    used = 0
    for what, in_round in unit.traits_used:
        used += what == rule.spends and (rule.per == "battle" or in_round == state.clock)
    return rule.uses is not None and used >= rule.uses


def spend(state: Battlefield, unit: Unit, *rules: Rule) -> None:
    for rule in rules:
        if rule.uses:
            unit.traits_used += ((rule.spends, state.clock),)


def applies(state: Battlefield, unit: Unit, rule: Rule, clash: Clash | None = None) -> bool:
    if rule.against and not (clash and _faces(state, unit, rule, clash)):
        return False
    if rule.while_ and not _WHILE[rule.while_](state, unit, clash):
        return False
    if rule.uses and is_spent(state, unit, rule):
        return False
    return not (unit.burned and rule.until_burned)


def in_force(state: Battlefield, unit: Unit, at: str, clash: Clash | None = None) -> list[Rule]:
    """Those of a unit's rules for a stat, a moment or an effect that apply now."""
    found = []
    for rule in unit.card.rules.at.get(at, ()):
        if applies(state, unit, rule, clash):
            found.append(rule)
    return found


def use(state: Battlefield, unit: Unit, rule: Rule, clash: Clash | None, plain_words: str, fate: Fate) -> None:
    """Spends a use, and logs what the rule says, or else the plain words."""
    spend(state, unit, rule)
    enemy = clash.enemy_of(unit).name if clash else "the enemy"
    words = with_full_stop(rule.say or plain_words)
    fate.tell("{}", words.replace("[unit]", unit.name).replace("[enemy]", enemy))


def remind(unit: Unit, at: str, clash: Clash | None, fate: Fate) -> None:
    """Of the rules that are only text. What an order says of its own attack waits until that order is in use."""
    for entry in unit.card.rules.reminders:
        in_own_attack = clash is not None and unit is clash.unit and at != "Morale"
        another_order = isinstance(entry, CustomOrder) and entry.attacks and clash and clash.custom != entry
        if entry.when == at and not (in_own_attack and another_order):
            fate.remind(unit.name, entry.name, entry.text)
