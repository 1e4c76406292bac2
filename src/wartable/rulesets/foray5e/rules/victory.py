"""The end of the battle: a beaten side, or a stalemate in which neither can hurt the other."""

from wartable.kit import Outcome
from wartable.rulesets.foray5e.model.scenario import CustomOrder
from wartable.rulesets.foray5e.model.state import Battlefield, Clash, Unit
from wartable.rulesets.foray5e.rules.attack import skips_power
from wartable.rulesets.foray5e.rules.commanders import left_leaderless
from wartable.rulesets.foray5e.rules.custom_orders import power_of, uses_left
from wartable.rulesets.foray5e.rules.leadership import leader_bonus, party
from wartable.rulesets.foray5e.rules.rolls import net_modifier
from wartable.rulesets.foray5e.rules.targets import in_reach


def _why_beaten(state: Battlefield, side: int) -> str | None:
    troops = [unit for unit in state.units.values() if unit.side == side and unit.card.type != "Fortification"]
    if not any(unit.still_fights for unit in troops):
        return f"The last unit of {state.sides[side]} was gone."
    if state.options.victory == "infantry":
        infantry = [unit.still_fights for unit in troops if unit.card.type == "Infantry" and not unit.on_cue]
        if infantry and not any(infantry):
            return f"The last infantry of {state.sides[side]} was gone."
    return None


def defeat(state: Battlefield) -> Outcome | None:
    """While both sides have troops on the field, only the loss of its infantry can beat one."""
    if all(state.lines.troops) and state.options.victory != "infantry":
        return None
    first, second = _why_beaten(state, 0), _why_beaten(state, 1)
    if first and second:
        return Outcome(None, "Both sides were beaten.")
    if first:
        return Outcome(1, first)
    return Outcome(0, second) if second else None


def _most_from_traits(unit: Unit, target: Unit) -> int:
    """All that their rules could do for a Power check, whether or not they apply now."""
    bonuses = [rule.amount or 0 for rule in unit.card.rules.at.get("Power", ())]
    weaknesses = [-(rule.amount or 0) for rule in target.card.rules.at.get("Toughness", ())]
    return sum(amount for amount in bonuses + weaknesses if amount > 0)


def _can_harm(state: Battlefield, unit: Unit, custom: CustomOrder | None, best_leader: int) -> bool:
    """A natural 20 always hits, so only Power can be hopeless."""
    best_roll = 20 + power_of(unit, custom) + best_leader + net_modifier(unit, "Power")
    enemies = in_reach(state, unit, custom)
    if unit.engaged:
        enemies = [*enemies, *map(state.unit, unit.engaged)]
    for target in enemies:
        short_by = target.card.toughness + net_modifier(target, "Toughness") - best_roll
        if short_by <= 0 or short_by <= _most_from_traits(unit, target):
            return True
        if skips_power(state, Clash(unit, target, custom=custom)):
            return True
    return False


def _foray_matters(state: Battlefield, enemy: Unit) -> bool:
    """A story may turn on a commander whose death costs the unit nothing."""
    return left_leaderless(state, enemy) < enemy.remaining or bool(state.story and enemy.commander)


def _can_hurt(state: Battlefield, side: int) -> bool:
    troops = state.troops(side)
    best_leader = max([0] + [leader_bonus(hero) for hero in state.heroes.values() if hero.side == side])
    for unit in troops:
        if _can_harm(state, unit, None, best_leader):
            return True
        for custom in unit.card.orders:
            if custom.attacks and uses_left(unit, custom) != 0 and _can_harm(state, unit, custom, best_leader):
                return True
    return bool(party(state, side)) and any(
        not enemy.forayed and _foray_matters(state, enemy) for enemy in state.troops(1 - side)
    )


def is_stalemate(state: Battlefield) -> bool:
    if state.foray or _can_hurt(state, 0) or _can_hurt(state, 1):
        return False
    if state.story and state.story.awaits_time(state.clock):
        return False
    return not any(unit.in_reserve and not unit.on_cue for unit in state.units.values())
