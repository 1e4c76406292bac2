"""A hero's abilities that stay spent until a short rest, or a Victory Rush."""

from wartable.core.fate import Fate
from wartable.core.words import find
from wartable.rulesets.foray5e.rules.orders import Spend
from wartable.rulesets.foray5e.rules.state import Battlefield, Hero


def unspent(hero: Hero) -> list[str]:
    return [ability for ability in hero.short_rest if ability not in hero.spent]


def why_not_spend(state: Battlefield, order: Spend) -> str | None:
    hero = state.hero(order.hero)
    if hero.removed:
        return f"{hero.name} is out of the battle."
    return None if find(order.ability, unspent(hero)) else f"{hero.name} has no such ability left to use."


def spend(state: Battlefield, order: Spend, fate: Fate) -> None:
    hero = state.hero(order.hero)
    ability = find(order.ability, hero.short_rest) or order.ability
    hero.spent.append(ability)
    fate.tell("{} uses {}.", hero.name, ability)
