"""What a fighter can do in one turn, and how often in a foray."""

from wartable.kit import Dice, Fate, counted, find
from wartable.rulesets.foray5e.model.fighters import Move, StatBlock
from wartable.rulesets.foray5e.model.foray_orders import Spend, Use
from wartable.rulesets.foray5e.model.stat_block import Feature, Weapon
from wartable.rulesets.foray5e.model.state import Battlefield, Fighter, Foray, Hero
from wartable.rulesets.foray5e.rules.custom_orders import RECHARGE
from wartable.rulesets.foray5e.rules.foray.fighters import acting, at_strength
from wartable.rulesets.foray5e.rules.foray.hit_points import HEALING, restore
from wartable.rulesets.foray5e.rules.foray.minions import yet_to_attack
from wartable.rulesets.foray5e.rules.foray.spellcasting import (
    ONLY_A_CANTRIP,
    MoveT,
    cast_from,
    casting_of,
    change_slots,
    is_one_spell_too_many,
    needs_a_slot,
    slots_for,
    spell_level,
    why_not_from_slot,
)

# Attacks and effects that run out: so many uses, a recharge roll, spell slots, or a short rest.


def is_limited(fighter: Fighter, move: Move) -> bool:
    if move.uses or move.recharge or (fighter.block.slots and needs_a_slot(fighter.block.slots, move)):
        return True
    return isinstance(fighter, Hero) and move.name in fighter.short_rest


def uses_left(fighter: Fighter, move: Move) -> int | None:
    """None where there is no limit."""
    if isinstance(fighter, Hero) and move.name in fighter.spent:
        return 0
    return None if move.uses is None else max(0, move.uses - fighter.uses_spent.get(move.name, 0))


def why_spent(fighter: Fighter, move: Move) -> str | None:
    if move.name in fighter.recharging:
        return f"{move.name} has not recharged."
    if needs_a_slot(fighter.block.slots, move) and not slots_for(fighter, move):
        return f"{fighter.name} has no slot left for {move.name}."
    return f"{fighter.name} has no use of {move.name} left." if uses_left(fighter, move) == 0 else None


def use_up(fighter: Fighter, move: MoveT, slot: int | None, fate: Fate) -> MoveT:
    """Gives it back as it is used: a spell may grow with its slot."""
    if move.recharge:
        fighter.recharging.append(move.name)
    if move.uses:
        fighter.uses_spent[move.name] = fighter.uses_spent.get(move.name, 0) + 1
        fate.tell_numbers(fighter.side, "Uses left: {}.", uses_left(fighter, move) or 0)
    if isinstance(fighter, Hero) and move.name in fighter.short_rest and not uses_left(fighter, move):
        # A rest or a Victory Rush brings all its uses back together.
        fighter.spent.append(move.name)
        fighter.uses_spent.pop(move.name, None)
    if not (slots := slots_for(fighter, move)):
        return move
    slot = slot or slots[0]
    if slot != spell_level(move):
        fate.tell("It was cast at level {}.", slot)
    change_slots(fighter, slot, -1, fate)
    return cast_from(move, slot)


def roll_to_recharge(fighter: Fighter, fate: Fate) -> None:
    for move in fighter.block.moves:
        if move.recharge and move.name in fighter.recharging:
            if recharged := fate.total(RECHARGE, fighter, Dice((6,))) >= move.recharge:
                fighter.recharging.remove(move.name)
            fate.tell_numbers(fighter.side, "{} recharged." if recharged else "{} did not recharge.", move.name)


# Actions, bonus actions and legendary actions. They are counted, but an extra attack is never refused.


def routine(block: StatBlock) -> list[Weapon]:
    """The attacks that are made together, as one action."""
    return [weapon for weapon in block.attacks if weapon.count and weapon.action == "action"]


def has_the_turn(state: Battlefield, foray: Foray, fighter: Fighter) -> bool:
    return not foray.legendary_due and fighter is acting(state, foray)


def legendary_actions_left(fighter: Fighter) -> int:
    return max(0, fighter.block.legendary_actions - fighter.legendary_actions_spent)


def legendary_features(fighter: Fighter) -> list[Feature]:
    """Its legendary actions that are only text. One that is also an attack or an effect is played as that."""

    def title(name: str) -> str:
        return name.partition(" (")[0]

    played = [title(move.name) for move in fighter.block.moves if move.action == "legendary action"]
    return [each for each in fighter.block.features if each.legendary_cost and title(each.name) not in played]


def can_pay_for_a_legendary_action(fighter: Fighter) -> bool:
    moves = [move for move in fighter.block.moves if move.action == "legendary action" and not why_spent(fighter, move)]
    costs = [move.cost for move in moves] + [feature.legendary_cost for feature in legendary_features(fighter)]
    return any(cost <= legendary_actions_left(fighter) for cost in costs)


def _made(foray: Foray, move: Move) -> list[str]:
    return foray.attacks_made if move.action == "action" else foray.extras_made


def _is_paid_for(foray: Foray, move: Move) -> bool:
    """One use covers all the attacks that it gives in a turn, such as a spell's three rays."""
    return isinstance(move, Weapon) and 0 < _made(foray, move).count(move.name) < move.count


def left_this_turn(foray: Foray, fighter: Fighter, move: Move) -> int:
    """How many more times the stat block gives it, for the fighter who is due."""
    if fighter is foray.minions:
        return len(yet_to_attack(foray, len(foray.attacks_made)))
    if is_limited(fighter, move) and why_spent(fighter, move) and not _is_paid_for(foray, move):
        return 0
    if foray.legendary_due or move.action == "legendary action":
        affordable = move.cost <= legendary_actions_left(fighter)
        return int(foray.legendary_due and move.action == "legendary action" and affordable)
    if foray.spells_cast and is_one_spell_too_many(foray, move):
        return 0
    made, count = _made(foray, move), move.count if isinstance(move, Weapon) else 0
    times = made.count(move.name)
    if move.action == "action" and len(made) > times:
        together = [weapon.name for weapon in routine(fighter.block)]
        if not count or any(name not in together for name in made):
            return 0
    if move.action == "bonus action" and foray.bonus_action not in (None, move.name):
        return 0
    return max(0, (count or 1) - times)


def why_not_legendary(state: Battlefield, foray: Foray, fighter: Fighter, name: str, cost: int) -> str | None:
    if has_the_turn(state, foray, fighter):
        return "A legendary action is taken after another creature's turn."
    if cost > legendary_actions_left(fighter):
        return f"{fighter.name} has too few legendary actions left for {name}."
    return None


def why_not_take(state: Battlefield, foray: Foray, fighter: Fighter, move: Move, slot: int | None = None) -> str | None:
    cannot_pay = why_spent(fighter, move) or why_not_from_slot(fighter, move, slot)
    if move.action == "legendary action":
        return why_not_legendary(state, foray, fighter, move.name, move.cost) or cannot_pay
    on_turn = has_the_turn(state, foray, fighter)
    if on_turn and is_one_spell_too_many(foray, move):
        return ONLY_A_CANTRIP
    return None if on_turn and _is_paid_for(foray, move) else cannot_pay


def spend_legendary_actions(foray: Foray, fighter: Fighter, cost: int, fate: Fate) -> None:
    foray.legendary_due = False
    fighter.legendary_actions_spent += cost
    fate.tell("That took {}.", counted(cost, "legendary action"))


def take(foray: Foray, fighter: Fighter, move: MoveT, slot: int | None, on_turn: bool, fate: Fate) -> MoveT:
    """Pays for it, and gives it back as it is used. What is done out of turn leaves the turn's actions as they were."""
    if is_limited(fighter, move) and not (on_turn and _is_paid_for(foray, move)):
        move = use_up(fighter, move, slot, fate)
    if move.action == "legendary action":
        spend_legendary_actions(foray, fighter, move.cost, fate)
    elif on_turn:
        _made(foray, move).append(move.name)
        if move.action == "bonus action":
            foray.bonus_action = move.name
        if casting := casting_of(move):
            foray.spells_cast += (casting,)
    return move


# A hero's abilities that stay spent until a short rest, or a Victory Rush.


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
    fate.tell("{} used {}.", hero.name, ability)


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
