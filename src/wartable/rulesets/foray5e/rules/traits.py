"""What a trait can do besides bending a roll: repel, exhaust and recover. A further attack is in `attack.py`."""

from wartable.kit import Check, Fate
from wartable.rulesets.foray5e.model.cards import Rule
from wartable.rulesets.foray5e.model.state import Battlefield, Clash, Unit
from wartable.rulesets.foray5e.rules.morale import passes_morale
from wartable.rulesets.foray5e.rules.trait_rules import applies, in_force, is_spent, remind, spend, use


def _is_immune(unit: Unit, rule: Rule) -> bool:
    return rule.fear is not None and "ignore fear" in unit.card.rules.at


def check_against(rule: Rule) -> Check:
    return Check(f"Morale against {rule.fear or rule.trait}")


def _resists(state: Battlefield, unit: Unit, rule: Rule, clash: Clash, fate: Fate) -> bool:
    return rule.dc is not None and passes_morale(state, unit, check_against(rule), rule.dc, clash, fate)


def dreads(state: Battlefield, clash: Clash) -> list[Rule]:
    """The target's rules that the attacker must first pass a Morale check against."""
    if clash.target.name in clash.unit.undead_faced:
        return []
    return [rule for rule in in_force(state, clash.target, "repel", clash) if not _is_immune(clash.unit, rule)]


def is_repelled(state: Battlefield, clash: Clash, fate: Fate) -> bool:
    if "repel" not in clash.target.card.rules.at or not (rules := dreads(state, clash)):
        return False
    for rule in rules:
        if not _resists(state, clash.unit, rule, clash, fate):
            use(state, clash.target, rule, clash, "[enemy] would not face [unit], and the order was lost.", fate)
            return True
    clash.unit.undead_faced.append(clash.target.name)
    return False


def exhaust(state: Battlefield, unit: Unit, rule: Rule, clash: Clash, fate: Fate) -> None:
    enemy = clash.enemy_of(unit)
    if not enemy.on_field or enemy.exhausted or enemy.card.type == "Fortification" or _is_immune(enemy, rule):
        return
    if _resists(state, enemy, rule, clash, fate):
        spend(state, unit, rule)
    else:
        enemy.exhausted = True
        use(state, unit, rule, clash, "That exhausted [enemy].", fate)


def recover(state: Battlefield, unit: Unit, rule: Rule, clash: Clash | None, fate: Fate) -> None:
    if unit.remaining < unit.card.size:
        unit.remaining = min(unit.card.size, unit.remaining + (rule.amount or 0))
        use(state, unit, rule, clash, "[unit] recovered.", fate)
        fate.tell_numbers(unit.side, "The die went back to {} of {}.", unit.remaining, unit.card.size)


def can_burn(unit: Unit) -> bool:
    """Whether it has a rule that battle magic ends."""
    return any(rule.until_burned for rule in unit.card.rules.all)


def between_blows(state: Battlefield, side: int, moment: str, fate: Fate) -> None:
    """At a moment with no enemy, all that a trait can do is recover."""
    for unit in state.army(side):
        if moment in unit.card.rules.moments:
            remind(unit, moment, None, fate)
            for rule in unit.card.rules.at.get(moment, ()):
                if applies(state, unit, rule):
                    recover(state, unit, rule, None, fate)


def why_not_feed(state: Battlefield, unit: Unit) -> str | None:
    if "ordered" not in unit.card.rules.at:
        return "Only a Ravenous unit, or one with a trait like it, can feed."
    if unit.remaining == unit.card.size:
        return "No unit regains past its size."
    if in_force(state, unit, "ordered"):
        return None
    rule = unit.card.rules.at["ordered"][0]
    if is_spent(state, unit, rule) or (unit.burned and rule.until_burned):
        return f"{unit.name} already used up {rule.trait}."
    if rule.while_ == "an enemy is Diminished":
        return "No enemy is Diminished."
    return f"{rule.trait} works only while {rule.while_}."


def feed(state: Battlefield, unit: Unit, fate: Fate) -> None:
    recover(state, unit, in_force(state, unit, "ordered")[0], None, fate)
