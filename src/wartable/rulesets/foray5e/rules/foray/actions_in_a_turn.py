"""Actions, bonus actions and legendary actions. They are counted, but an extra attack is never refused."""

from wartable.core.fate import Fate
from wartable.core.words import counted
from wartable.rulesets.foray5e.prepare.stat_block import Feature, Weapon
from wartable.rulesets.foray5e.rules.foray.fighters import acting
from wartable.rulesets.foray5e.rules.foray.limited_uses import is_limited, use_up, why_spent
from wartable.rulesets.foray5e.rules.foray.minions import yet_to_attack
from wartable.rulesets.foray5e.rules.foray.spellcasting import ONLY_A_CANTRIP, casting_of, is_one_spell_too_many
from wartable.rulesets.foray5e.rules.foray.stat_blocks import Move, StatBlock
from wartable.rulesets.foray5e.rules.state import Battlefield, Fighter, Foray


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


def why_not_take(state: Battlefield, foray: Foray, fighter: Fighter, move: Move) -> str | None:
    if move.action == "legendary action":
        return why_not_legendary(state, foray, fighter, move.name, move.cost) or why_spent(fighter, move)
    on_turn = has_the_turn(state, foray, fighter)
    if on_turn and is_one_spell_too_many(foray, move):
        return ONLY_A_CANTRIP
    return None if on_turn and _is_paid_for(foray, move) else why_spent(fighter, move)


def spend_legendary_actions(foray: Foray, fighter: Fighter, cost: int, fate: Fate) -> None:
    foray.legendary_due = False
    fighter.legendary_actions_spent += cost
    fate.tell("That takes {}.", counted(cost, "legendary action"))


def take(foray: Foray, fighter: Fighter, move: Move, on_turn: bool, fate: Fate) -> None:
    """What is done out of turn leaves the turn's actions as they were."""
    if is_limited(fighter, move) and not (on_turn and _is_paid_for(foray, move)):
        use_up(fighter, move, fate)
    if move.action == "legendary action":
        spend_legendary_actions(foray, fighter, move.cost, fate)
    elif on_turn:
        _made(foray, move).append(move.name)
        if move.action == "bonus action":
            foray.bonus_action = move.name
        if casting := casting_of(move):
            foray.spells_cast += (casting,)
