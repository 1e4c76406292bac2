"""One unit's attack on another: Attack, then Power, and what their traits make of it."""

from dataclasses import replace

from wartable.kit import Check, Fate
from wartable.rulesets.foray5e.cache import kept_by_the_cards
from wartable.rulesets.foray5e.model.cards import Rule
from wartable.rulesets.foray5e.model.state import Battlefield, Clash, Unit
from wartable.rulesets.foray5e.rules.casualties import destroy, how_destroyed, suffer
from wartable.rulesets.foray5e.rules.charge import engage
from wartable.rulesets.foray5e.rules.custom_orders import attack_of, power_of
from wartable.rulesets.foray5e.rules.fortifications import breach, cover, storms
from wartable.rulesets.foray5e.rules.rolls import UnitCheck, bend_by_defender, bend_by_roller, edges, make, working
from wartable.rulesets.foray5e.rules.targets import attacks_as, why_not_reach
from wartable.rulesets.foray5e.rules.trait_rules import applies, remind, spend, use
from wartable.rulesets.foray5e.rules.traits import can_burn, exhaust, is_repelled, recover

CHARGE_CASUALTIES = 2
POWER = Check("Power", "Toughness", ("no harm", "casualties"), opposed=True)


def _attack_check(critical_on: int) -> Check:
    def power_checks(face: int, total: int, defense: int) -> int:
        """How many an Attack check earns."""
        return 2 if face >= critical_on else total >= defense

    return Check("Attack", "Defense", ("misses", "hits", "critical hit"), power_checks, opposed=True, then=POWER.name)


ATTACK = {critical_on: _attack_check(critical_on) for critical_on in range(2, 21)}


def skips_power(state: Battlefield, clash: Clash) -> Rule | None:
    """The rule, if there is one, by which a hit needs no Power check. A custom order always needs one."""
    for rule in clash.unit.card.rules.at.get("skip Power", ()):
        if not clash.custom and applies(state, clash.unit, rule, clash):
            return rule
    return None


def casualties_inflicted(state: Battlefield, clash: Clash) -> tuple[int, Rule | None]:
    """The casualties of one Power success against a unit, and the rule that raised them. Only the highest counts."""
    if clash.custom:
        return clash.custom.casualties, None
    most, best = CHARGE_CASUALTIES if clash.charge else 1, None
    for rule in clash.unit.card.rules.at.get("inflict", ()):
        if rule.amount and rule.amount > most and applies(state, clash.unit, rule, clash):
            most, best = rule.amount, rule
    return most, best


@kept_by_the_cards
def attack_roll(state: Battlefield, clash: Clash) -> UnitCheck:
    unit, target, custom = clash.unit, clash.target, clash.custom
    advantage, disadvantage = edges(unit, "Attack")
    if clash.charge:
        advantage.append("charge")
    if target.card.type == "Cavalry" and attacks_as(unit, custom) == "Archers":
        disadvantage.append("shooting at cavalry")
    bonus = working(state, unit, "Attack", attack_of(unit, custom))
    defense = working(state, target, "Defense", target.card.defense)
    if target.behind:
        defense += cover(state, target, attacks_as(unit, custom))
        if storms(state, target, attacks_as(unit, custom)):
            disadvantage.append(f"storming {target.behind}")
    roll = UnitCheck(ATTACK[state.options.critical_on], "Attack", bonus, defense, advantage, disadvantage)
    bend_by_defender(state, roll, clash)
    bend_by_roller(state, roll, unit, clash)
    ranges = [rule.amount for rule in roll.rollers_rules if rule.does == "critical" and rule.amount]
    roll.kind = ATTACK[min([state.options.critical_on, *ranges])]
    if skips_power(state, clash):
        roll.kind = replace(roll.kind, then="")
    return roll


@kept_by_the_cards
def power_roll(state: Battlefield, clash: Clash) -> UnitCheck:
    unit, target = clash.unit, clash.target
    advantage, disadvantage = edges(unit, "Power")
    if target.sapped:
        advantage.append("sapped walls")
    bonus = working(state, unit, "Power", power_of(unit, clash.custom))
    toughness = working(state, target, "Toughness", target.card.toughness)
    roll = UnitCheck(POWER, "Power", bonus, toughness, advantage, disadvantage)
    bend_by_defender(state, roll, clash)
    bend_by_roller(state, roll, unit, clash)
    return roll


def _strike_home(state: Battlefield, clash: Clash, again: bool, fate: Fate) -> int:
    """The casualties of a Power success."""
    if clash.target.card.type == "Fortification":
        fate.tell("The walls cracked.")
        return breach(clash.unit, clash.target, fate)
    fate.tell("It struck home again." if again else "It struck home.")
    casualties, rule = casualties_inflicted(state, clash)
    if casualties > 1:
        cause = clash.custom.name if clash.custom else "The charge"
        if rule:
            spend(state, clash.unit, rule)
            cause = rule.trait
        fate.tell_numbers(clash.unit.side, "{} made that {} casualties.", cause, casualties)
    return casualties


def blow(state: Battlefield, clash: Clash, fate: Fate) -> int | None:
    """The dice of one attack: the casualties, or None for a miss. It changes these two units, and nothing else."""
    unit, target = clash.unit, clash.target
    walls = target.card.type == "Fortification"
    skipping = skips_power(state, clash)
    checks = 1 if walls else make(state, attack_roll(state, clash), unit, target, clash, fate)
    if not checks:
        fate.tell("It missed.")
        return None
    if skipping:
        use(state, unit, skipping, clash, "It struck home.", fate)
        return suffer(state, clash, breach(unit, target, fate) if walls else skipping.amount or 0, fate)
    if checks == 2:
        fate.tell("A critical hit!")
    lost = 0
    while checks and target.remaining:
        checks -= 1
        if make(state, power_roll(state, clash), unit, target, clash, fate):
            casualties = _strike_home(state, clash, lost > 0, fate)
            lost += suffer(state, clash, casualties, fate, shaken=target.diminished)
    if not lost:
        fate.tell("It hit, but did no harm.")
    return lost


def _after_casualties(state: Battlefield, clash: Clash, lost: int, fate: Fate) -> None:
    unit, target = clash.unit, clash.target
    unit.dealt += lost
    if not target.remaining:
        destroy(state, target, how_destroyed(target), unit.name, fate)
        return
    if clash.custom and clash.custom.battle_magic and not target.burned and can_burn(target):
        target.burned = True
        fate.tell("{} will regenerate no more.", target.name)
    if clash.charge:
        engage(unit, target, fate)


def _attack_again(state: Battlefield, unit: Unit, rule: Rule, clash: Clash, fate: Fate) -> None:
    """It is a plain attack. A unit that strikes back needs an enemy that it can reach, screened or not."""
    enemy = clash.enemy_of(unit)
    out_of_reach = unit is clash.target and enemy.name not in unit.engaged and why_not_reach(unit, enemy, [])
    has_recovered = rule.when == "diminishes" and not enemy.diminished
    if enemy.on_field and not out_of_reach and not has_recovered:
        use(state, unit, rule, clash, "[unit] attacked [enemy] at once.", fate)
        attack(state, Clash(unit, enemy), fate)


_FOLLOW_UPS = {"attack": _attack_again, "exhaust": exhaust, "recover": recover}


def _set_off(state: Battlefield, unit: Unit, moment: str, clash: Clash, fate: Fate) -> None:
    remind(unit, moment, clash, fate)
    for rule in unit.card.rules.at.get(moment, ()):
        if unit.on_field and applies(state, unit, rule, clash):
            _FOLLOW_UPS[rule.does](state, unit, rule, clash, fate)


def _follow_up(state: Battlefield, clash: Clash, lost: int | None, was_diminished: bool, fate: Fate) -> None:
    unit, target = clash.unit, clash.target
    if lost is None:
        _set_off(state, unit, "misses", clash, fate)
    elif lost:
        destroyed, newly_diminished = not target.remaining, target.diminished and not was_diminished
        _set_off(state, unit, "hurts", clash, fate)
        if destroyed:
            _set_off(state, unit, "destroys", clash, fate)
        elif newly_diminished:
            _set_off(state, unit, "diminishes", clash, fate)
        _set_off(state, target, "is hurt", clash, fate)


def attack(state: Battlefield, clash: Clash, fate: Fate) -> None:
    unit, target = clash.unit, clash.target
    if is_repelled(state, clash, fate):
        return
    unit.attacked_in = state.clock
    was_diminished = target.diminished
    if lost := blow(state, clash, fate):
        _after_casualties(state, clash, lost, fate)
    target.was_attacked_in = state.clock
    if unit.card.rules.moments or target.card.rules.moments:
        _follow_up(state, clash, lost, was_diminished, fate)
