"""Saving throws, and Legendary Resistance."""

from wartable.core.dice import Check
from wartable.core.fate import Choice, Fate
from wartable.rulesets.foray5e.prepare.stat_block import ABILITIES, Ability
from wartable.rulesets.foray5e.rules.foray.conditions import effects_on
from wartable.rulesets.foray5e.rules.state import Fighter

_SAVES = {ability: Check(f"{ability} save", opposed=True) for ability in ABILITIES}


def resistances_left(fighter: Fighter) -> int:
    return max(0, fighter.block.legendary_resistance - fighter.legendary_resistance_spent)


def _resists(fighter: Fighter, what: str, fate: Fate) -> bool:
    left = resistances_left(fighter)
    if not left:
        return False
    prompt = f"{fighter.name} fails the save for {what}. Use Legendary Resistance ({left} left)?"
    options = ("Use Legendary Resistance", "Fail the save")
    whose = fighter.unit or fighter.name
    if fate.choose(Choice("legendary resistance", fighter.side, prompt, options, reaction=True, unit=whose)):
        return False
    fighter.legendary_resistance_spent += 1
    fate.tell("{} uses Legendary Resistance.", fighter.name)
    return True


def saves(fighter: Fighter, ability: Ability, dc: int, what: str, fate: Fate) -> bool:
    conditions = effects_on(fighter).items()
    if helpless := next((name for name, effects in conditions if ability in effects.fails_saves), None):
        fate.tell("{} ({}) can pass no {} save.", fighter.name, helpless, ability)
        return _resists(fighter, what, fate)
    disadvantage = [name for name, effects in conditions if ability in effects.hindered_saves]
    bonus = ((ability, fighter.block.save(ability)),)
    passed = fate.check(_SAVES[ability], fighter, bonus, (("DC", dc),), (), disadvantage)
    return bool(passed) or _resists(fighter, what, fate)
