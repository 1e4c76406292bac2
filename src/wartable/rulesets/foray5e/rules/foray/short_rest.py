"""A hero's abilities that stay spent until a short rest, or a Victory Rush."""

from wartable.core.dice import Dice
from wartable.core.fate import Fate
from wartable.core.words import find
from wartable.rulesets.foray5e.rules.foray.actions_in_a_turn import has_the_turn
from wartable.rulesets.foray5e.rules.foray.hit_points import HEALING, restore
from wartable.rulesets.foray5e.rules.foray.orders import Spend, Use
from wartable.rulesets.foray5e.rules.foray.party_strength import at_strength
from wartable.rulesets.foray5e.rules.state import Battlefield, Foray, Hero

# The two that Wartable knows by name. Any other does what an attack or effect of the same name does.
ACTION_SURGE, SECOND_WIND = KNOWN_ABILITIES = ("Action Surge", "Second Wind")


def unspent(hero: Hero) -> list[str]:
    return [ability for ability in hero.short_rest if ability not in hero.spent]


def why_not_spend(state: Battlefield, order: Spend) -> str | None:
    hero = state.hero(order.hero)
    if hero.removed:
        return f"{hero.name} is out of the battle."
    return None if find(order.ability, unspent(hero)) else f"{hero.name} has no such ability left to use."


def spend(state: Battlefield, order: Spend, fate: Fate) -> None:
    """Only ticks it off, for a table that has applied it."""
    hero = state.hero(order.hero)
    ability = find(order.ability, hero.short_rest) or order.ability
    hero.spent.append(ability)
    fate.tell("{} uses {}.", hero.name, ability)


def use_ability(state: Battlefield, foray: Foray, hero: Hero, order: Use, fate: Fate) -> None:
    spend(state, Spend(hero.name, order.name), fate)
    known, on_turn = find(order.name, KNOWN_ABILITIES), has_the_turn(state, foray, hero)
    if known == ACTION_SURGE and on_turn:
        foray.attacks_made.clear()
    elif known == SECOND_WIND:
        if on_turn:
            foray.bonus_action = SECOND_WIND
        rolled = fate.total(HEALING, hero, Dice((10,)), (("level", hero.level),))
        restore(hero, at_strength(state, hero, rolled, order.automatic, fate), fate)
