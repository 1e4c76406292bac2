"""A trait's rules in words, as its card has them."""

from wartable.core.words import signed, with_full_stop
from wartable.rulesets.foray5e.prepare.scenario import Trait
from wartable.rulesets.foray5e.prepare.trait_rule import Does, TraitRule, When

_DOES: dict[Does, str] = {
    "add": "it has {bonus} {stat}",
    "advantage": "it has advantage on {stat}",
    "disadvantage": "it has disadvantage on {stat}",
    "no disadvantage": "it never has disadvantage on {stat}",
    "hinder": "{stat} checks on it have disadvantage",
    "critical": "its Attack is a critical hit on a natural {amount} or more",
    "inflict": "each Power success inflicts {amount}",
    "skip Power": "it rolls no Power: a hit inflicts {amount}, or 1d6 on a fortification",
    "attack": "it attacks that enemy at once",
    "exhaust": "that enemy is exhausted",
    "recover": "it regains {amount}",
    "repel": "an enemy loses its order to attack it",
    "pass Morale": "it passes every Morale check",
    "pass instead": "it passes a Morale check that it has failed",
    "reach": "it can attack any {against} unit",
    "sap": "as its order, it can sap a fortification, for advantage on Power against it from then on",
    "ignore terrain": "it ignores penalties from terrain",
    "ignore fear": "it ignores fear, such as that of Horrify and Undead",
    "never Diminished": "it is never Diminished",
}
WHEN: dict[When, str] = {
    "hurts": "when it hurts an enemy",
    "diminishes": "when it makes an enemy Diminished",
    "destroys": "when it destroys an enemy",
    "misses": "when it misses an enemy",
    "is hurt": "when an enemy hurts it",
    "round begins": "when a round begins",
    "refreshes": "when its side refreshes",
    "ordered": "as its order",
}
_AGAINST = {
    "raw troops": "levies and Green or Regular units",
    "weaker units": "a unit whose die shows less",
    "stronger units": "a unit whose die shows more",
}


def _how_often(uses: int, per: str) -> str:
    return {1: "once", 2: "twice"}.get(uses, f"{uses} times") + f" a {per}"


def rule_words(rule: TraitRule) -> str:
    effect = _DOES[rule.does].format(
        bonus=signed(rule.amount or 0), amount=rule.amount, stat=rule.stat, against=rule.against
    )
    if rule.does == "reach" and rule.against == "Fortification":
        effect = "it can attack fortifications"
    clauses = [
        _how_often(rule.uses, rule.per) if rule.uses else "",
        f"while {rule.while_}" if rule.while_ else "",
        f"against {_AGAINST.get(rule.against, rule.against)}" if rule.against and rule.does != "reach" else "",
        WHEN[rule.when] if rule.when else "",
        effect,
    ]
    if rule.dc is not None:
        clauses.append(f"{'until it once' if rule.does == 'repel' else 'unless it'} passes Morale DC {rule.dc}")
    if rule.until_burned:
        clauses.append("until battle magic hurts it")
    sentence = ", ".join(filter(None, clauses))
    return f"{sentence[0].upper()}{sentence[1:]}."


def trait_words(trait: Trait) -> str:
    if not trait.rules:
        return trait.text
    own_words = [with_full_stop(trait.text)] if trait.text.strip() else []
    return " ".join([*map(rule_words, trait.rules), *own_words])
