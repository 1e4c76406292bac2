"""What the table has settled for itself, and only enters: damage, healing, conditions, and who is down."""

import re

from wartable.kit import Dice, Fate, Forbidden, counted, listed, named
from wartable.rulesets.foray5e.model.foray_orders import (
    Condition,
    EndEffect,
    Enter,
    Heal,
    HitPoints,
    OwnHitPoints,
    UpOrDown,
)
from wartable.rulesets.foray5e.model.stat_block import DAMAGE_TYPES
from wartable.rulesets.foray5e.model.state import Affliction, Battlefield, Fighter, Hero
from wartable.rulesets.foray5e.rules.foray.conditions import conditions_in, is_named, why_misspelt
from wartable.rulesets.foray5e.rules.foray.damage import after_defences
from wartable.rulesets.foray5e.rules.foray.durations import afflict, concentrate, lift, stop_concentrating
from wartable.rulesets.foray5e.rules.foray.effects import zone_of
from wartable.rulesets.foray5e.rules.foray.fighters import doer, fighter_named, why_not_target
from wartable.rulesets.foray5e.rules.foray.hit_points import (
    HEALING,
    TEMPORARY,
    drop,
    give_temporary,
    restore,
    stabilize,
    wound,
)
from wartable.rulesets.foray5e.rules.foray.minions import MINIONS, each_minion, kill_minions, kills_minion

MOST_CONDITIONS = 20
_TYPED = re.compile(r"(?P<sign>[-−–+t]?)\s*(?P<amount>\d{1,4})\s*(?P<nonmagical>non-?magical)?\s*(?P<kind>[a-z]*)")


def _credited(state: Battlefield, by: str | None, target: Fighter, *, hostile: bool) -> Fighter | None:
    """With nobody named, harm is put down to a foe whose turn it is, and help to a friend whose turn it is."""
    fighter = doer(state, by)
    if fighter is None or fighter is target:
        return None
    return fighter if by or (fighter.side != target.side) == hostile else None


def _doer_name(by: Fighter) -> str:
    return "A minion" if by.name == MINIONS else by.name


def _tell_done(by: Fighter | None, verb: str, target: Fighter, otherwise: str, fate: Fate) -> None:
    if by:
        fate.tell("{} {} {}.", _doer_name(by), verb, target.name)
    else:
        fate.tell("{} {}.", target.name, otherwise)


# Damage and healing


def why_not_enter(state: Battlefield, order: Enter) -> str | None:
    target, foray = fighter_named(state, order.target), state.foray
    if foray is None:
        return "Wounds are entered during the foray."
    if target is foray.minions and (order.first_minion or 0) > target.hp:
        return "There is no such minion."
    return why_not_target(state, target)


def enter(state: Battlefield, order: Enter, fate: Fate) -> None:
    target, foray = fighter_named(state, order.target), state.foray
    by = _credited(state, order.by, target, hostile=True)
    if not (foray and target is foray.minions):
        _tell_done(
            by if order.damage else None, "hurt", target, "took a wound" if order.damage else "took no harm", fate
        )
        damage = after_defences(target, order.damage, order.damage_type, not order.nonmagical, fate)
        wound(state, by, target, damage, fate)
    elif kills_minion(order.cause, order.damage):
        killed = each_minion(foray)[(order.first_minion or 1) - 1 :][: order.minions]
        if by:
            fate.tell("{} struck at {}.", by.name, counted(order.minions, "minion"))
        kill_minions(foray, by, killed, fate)
    else:
        fate.tell("The minions shrugged it off: only a hit, or damage on a failed save, kills one.")


def why_not_heal(state: Battlefield, order: Heal) -> str | None:
    target = fighter_named(state, order.target)
    return "A minion has only 1 hit point, and cannot be healed." if target.name == MINIONS else None


def heal(state: Battlefield, order: Heal, fate: Fate) -> None:
    target = fighter_named(state, order.target)
    by, roller = _credited(state, order.by, target, hostile=False), fighter_named(state, order.by or order.target)
    kind = TEMPORARY if order.temporary else HEALING
    amount = fate.total(kind, roller, order.amount) if order.amount.sides else order.amount.bonus
    if order.temporary:
        _tell_done(by, "shielded", target, "received protection", fate)
        give_temporary(target, amount, fate)
    else:
        _tell_done(by, "healed", target, "received healing", fate)
        restore(target, amount, fate)


def _as_typed(order: HitPoints) -> Enter | Heal:
    typed = _TYPED.fullmatch(order.change.strip().lower())
    helps = typed is not None and typed["sign"] in ("+", "t")
    if typed is None or (helps and (typed["kind"] or typed["nonmagical"])):
        raise Forbidden("Type 9 for damage, 9 fire for a type, +9 for healing, or t9 for temporary hit points.")
    amount = int(typed["amount"])
    if helps:
        return Heal(order.target, Dice((), amount), typed["sign"] == "t", by=order.by)
    kind = named("damage type", typed["kind"], {kind: kind for kind in DAMAGE_TYPES}) if typed["kind"] else None
    return Enter(order.target, amount, damage_type=kind, nonmagical=bool(typed["nonmagical"]), by=order.by)


def is_healing(order: HitPoints) -> bool:
    return isinstance(_as_typed(order), Heal)


def why_not_change(state: Battlefield, order: HitPoints) -> str | None:
    meant = _as_typed(order)
    return why_not_heal(state, meant) if isinstance(meant, Heal) else why_not_enter(state, meant)


def change(state: Battlefield, order: HitPoints, fate: Fate) -> None:
    meant = _as_typed(order)
    if isinstance(meant, Heal):
        heal(state, meant, fate)
    else:
        enter(state, meant, fate)


# A player's own hit points


def why_not_own(state: Battlefield, order: OwnHitPoints) -> str | None:
    hero = state.hero(order.target)
    return "That is how it is already." if hero.keeps_own_hp == order.own else None


def keep_own(state: Battlefield, order: OwnHitPoints, fate: Fate) -> None:
    hero = state.hero(order.target)
    hero.keeps_own_hp = order.own
    fate.tell("{} keeps their own hit points." if order.own else "Wartable keeps {}’s hit points.", hero.name)
    if not order.own:
        fate.tell_numbers(hero.side, "By its count, they have {} of {}.", hero.hp, hero.block.hp)


def why_not_say(state: Battlefield, order: UpOrDown) -> str | None:
    hero = fighter_named(state, order.target)
    if not isinstance(hero, Hero):
        return "That is said of a hero."
    if order.do == "down":
        return None if hero.hp else f"{hero.name} is already down."
    if order.do == "up":
        return f"{hero.name} is not down." if hero.hp else None
    return None if hero.dying else f"{hero.name} is not dying."


def say(state: Battlefield, order: UpOrDown, fate: Fate) -> None:
    hero = state.hero(order.target)
    by = _credited(state, order.by, hero, hostile=order.do == "down")
    if order.do == "down":
        if by:
            _tell_done(by, "brings down", hero, "", fate)
        drop(state, by, hero, fate)
    elif order.do == "up":
        _tell_done(by, "revives", hero, "is up again", fate)
        restore(hero, 1, fate)
    else:
        _tell_done(by, "tends", hero, "is tended", fate)
        stabilize(hero, fate)


# Conditions and lasting effects


def _has(fighter: Fighter, names: tuple[str, ...]) -> bool:
    return all(any(is_named(each, [name]) for each in fighter.conditions) for name in names)


def _concerned(state: Battlefield, order: Condition) -> list[Fighter]:
    """Those of the target who lack a condition that is given, or who have one that is ended."""
    target, names = fighter_named(state, order.target), conditions_in(order.condition)
    bearers = each_minion(state.foray) if state.foray and target is state.foray.minions else [target]
    return [bearer for bearer in bearers if _has(bearer, names) == (order.do == "end condition")][: order.minions]


def why_not_mark(state: Battlefield, order: Condition) -> str | None:
    target, bearers = fighter_named(state, order.target), _concerned(state, order)
    if order.do == "end condition":
        return None if bearers else f"{target.name} does not have that condition."
    if reason := why_misspelt(order.condition):
        return reason
    if target.name == MINIONS and not target.hp:
        return "No minion is left."
    if not bearers:
        return f"{target.name} already has that condition."
    if any(len(bearer.conditions) >= MOST_CONDITIONS for bearer in bearers):
        return f"Nobody has more than {MOST_CONDITIONS} conditions at once."
    if order.ends == "save" and (order.dc is None or order.save is None):
        return "A condition that a save ends needs that save and its DC."
    if order.ends not in (None, "never") and not (state.foray and doer(state, order.by)):
        return "A condition with an ending is given by someone in the foray."
    return None


def mark(state: Battlefield, order: Condition, fate: Fate) -> None:
    bearers, names = _concerned(state, order), conditions_in(order.condition)
    source, held = doer(state, order.by), order.ends == "concentration"
    if order.by and source:
        fate.tell("{} {} a condition.", _doer_name(source), "gave" if order.do == "condition" else "ended")
    if order.do == "end condition":
        lift(bearers, lambda condition: is_named(condition, names), fate)
        return
    if source and held and not source.concentrating:
        concentrate(state, source, listed(names), fate)
    condition = Affliction(
        order.condition,
        order.ends or "never",
        source.name if source else None,
        held=held,
        save=order.save or "Wisdom",
        dc=order.dc,
        damage_ends=bool(order.damage_ends),
    )
    afflict(state, bearers, condition, fate)


def why_not_end_effect(state: Battlefield, order: EndEffect) -> str | None:
    fighter = fighter_named(state, order.target)
    lasting = fighter.concentrating == order.name or (state.foray and zone_of(state.foray, fighter, order.name))
    return None if lasting else f"{fighter.name} has no such effect going on."


def end_effect(state: Battlefield, order: EndEffect, fate: Fate) -> None:
    fighter, foray = fighter_named(state, order.target), state.foray
    if order.by:
        fate.tell("{} put an end to {}.", fighter_named(state, order.by).name, order.name)
    if fighter.concentrating == order.name:
        stop_concentrating(state, fighter, fate)
    elif foray and (zone := zone_of(foray, fighter, order.name)):
        foray.zones.remove(zone)
        fate.tell("{}’s {} ended.", fighter.name, order.name)
