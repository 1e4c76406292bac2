"""Victory Rush: the winners of a foray spend hit dice and recharge an ability."""

from wartable.kit import Dice, Fate, Total, counted, find
from wartable.rulesets.foray5e.model.figures import proficiency
from wartable.rulesets.foray5e.model.foray_orders import Rush
from wartable.rulesets.foray5e.model.state import Battlefield, Hero
from wartable.rulesets.foray5e.rules.foray.hit_points import restore
from wartable.rulesets.foray5e.rules.foray.spellcasting import PACT_MAGIC, has_spent_pact_magic

HIT_DIE = Total("Hit die")


def most_hit_dice(hero: Hero) -> int:
    return min(proficiency(hero.level), hero.hit_dice)


def rechargeable(hero: Hero) -> list[str]:
    return [PACT_MAGIC, *hero.spent] if has_spent_pact_magic(hero) else hero.spent


def begin_rush(state: Battlefield, winners: list[Hero], fate: Fate) -> None:
    """Those who have nothing to gain are not asked, but are told: their sheets may have abilities that we lack."""
    fate.tell("Victory Rush: each winner may spend hit dice, and recharge one short-rest ability.")
    for hero in winners:
        if hero.dead or hero.name in state.rushing:
            continue
        if state.options.foray_way == "own mat" or hero.keeps_own_hp:
            most = counted(proficiency(hero.level), "hit die", "hit dice")
            fate.tell_numbers(hero.side, "{}: up to {}.", hero.name, most)
        if rechargeable(hero) or (hero.hit_dice and hero.hp < hero.block.hp):
            state.rushing.append(hero.name)


def why_not_rush(state: Battlefield, order: Rush) -> str | None:
    hero = state.hero(order.hero)
    if hero.name not in state.rushing:
        return f"{hero.name} has no Victory Rush to take."
    if order.hit_dice > most_hit_dice(hero):
        return "A PC spends hit dice up to their proficiency bonus, and no more than they have."
    if order.recharge and not find(order.recharge, rechargeable(hero)):
        return f"That is not an ability that {hero.name} has spent."
    return None


def rush(state: Battlefield, order: Rush, fate: Fate) -> None:
    """A warlock who names no other ability regains their slots."""
    hero = state.hero(order.hero)
    state.rushing.remove(hero.name)
    recharged = find(order.recharge or PACT_MAGIC, rechargeable(hero))
    fate.tell("{} took a Victory Rush." if order.hit_dice or recharged else "{} let the rush pass.", hero.name)
    if order.hit_dice:
        die, bonus = Dice((hero.hit_die,)), (("Constitution", hero.constitution),)
        healed = sum(max(0, fate.total(HIT_DIE, hero, die, bonus)) for _ in range(order.hit_dice))
        hero.hit_dice -= order.hit_dice
        fate.tell_numbers(hero.side, "That spent {}.", counted(order.hit_dice, "hit die", "hit dice"))
        restore(hero, healed, fate)
    if recharged:
        hero.spent = [ability for ability in hero.spent if ability != recharged]
        if recharged == PACT_MAGIC:
            hero.slots_spent = ()
        fate.tell("{} recharged.", recharged)
