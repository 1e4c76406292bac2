"""Giving a condition, and how it ends: with a turn, a save, damage or concentration."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

from wartable.kit import Fate, counted, listed
from wartable.rulesets.foray5e.model.state import Affliction, Battlefield, Fighter, Foray
from wartable.rulesets.foray5e.rules.foray.conditions import (
    conditions_in,
    effects_on,
    has,
    is_immune,
    is_incapacitated,
    saves,
)
from wartable.rulesets.foray5e.rules.foray.fighters import afflicted
from wartable.rulesets.foray5e.rules.foray.minions import MINIONS, single_out

ENDINGS = {
    "never": "",
    "source's next turn": "until the end of {source}’s next turn",
    "target's next turn": "until the end of its next turn",
    "start of source's next turn": "until the start of {source}’s next turn",
    "start of target's next turn": "until the start of its next turn",
    "save": "until it saves",
    "concentration": "while {source} concentrates",
}
_WITH_ITS_SOURCE = ("source's next turn", "start of source's next turn")


def ending_words(condition: Affliction) -> str:
    words = [ENDINGS[condition.ends].format(source=condition.source), "until it is hurt" * condition.damage_ends]
    return ", or ".join(filter(None, words))


def _who(name: str, count: int) -> str:
    return counted(count, "minion") if name == MINIONS else name


def fall_prone(fighter: Fighter) -> None:
    """For one who falls unconscious, and is still on the ground when they come round."""
    if not (has(fighter, "Prone") or is_immune(fighter, "Prone")):
        fighter.conditions.append(Affliction("Prone", cause="falling unconscious"))


def afflict(state: Battlefield, targets: list[Fighter], condition: Affliction, fate: Fate) -> None:
    """The targets are one fighter, or some of the minions."""
    who, names = _who(targets[0].name, len(targets)), conditions_in(condition.name)
    # Conditions that come together are one enchantment, so one who is immune to a part escapes it all.
    if immune := [name for name in names if is_immune(targets[0], name)]:
        fate.tell("{} cannot be {}.", who, listed(immune))
        return
    ending = ending_words(condition)
    fate.tell("{}: {}.", who, f"{listed(names)} {ending}".strip())
    for target in targets:
        bearer = single_out(state.foray, target) if state.foray else target
        given = [replace(condition, name=name) for name in names]
        bearer.conditions += [each for each in given if each not in bearer.conditions]
        if "Unconscious" in names:
            fall_prone(bearer)
        if is_incapacitated(bearer):
            stop_concentrating(state, bearer, fate)


def lift(bearers: Iterable[Fighter], is_over: Callable[[Affliction], bool], fate: Fate) -> None:
    freed: dict[tuple[str, str], int] = defaultdict(int)
    for bearer in bearers:
        if over := [each.name for each in bearer.conditions if is_over(each)]:
            bearer.conditions = [each for each in bearer.conditions if not is_over(each)]
            still = [each.name for each in bearer.conditions]
            if gone := [name for name in dict.fromkeys(over) if name not in still]:
                freed[bearer.name, listed(gone)] += 1
    for (name, conditions), count in freed.items():
        fate.tell("{}: no longer {}.", _who(name, count), conditions)


# Concentration


def stop_concentrating(state: Battlefield, fighter: Fighter, fate: Fate) -> None:
    if not (spell := fighter.concentrating):
        return
    fighter.concentrating = None
    fate.tell("{} stopped concentrating on {}.", fighter.name, spell)
    lift(afflicted(state), lambda condition: condition.held and condition.source == fighter.name, fate)
    if foray := state.foray:
        foray.zones = [zone for zone in foray.zones if (zone.source, zone.effect.name) != (fighter.name, spell)]


def concentrate(state: Battlefield, fighter: Fighter, spell: str, fate: Fate) -> None:
    stop_concentrating(state, fighter, fate)
    fighter.concentrating = spell


def after_damage(state: Battlefield, fighter: Fighter, damage: int, fate: Fate) -> None:
    lift([fighter], lambda condition: condition.damage_ends, fate)
    if (spell := fighter.concentrating) and not saves(fighter, "Constitution", max(10, damage // 2), spell, fate):
        stop_concentrating(state, fighter, fate)


# Turns


def _bearers(foray: Foray, fighter: Fighter) -> list[Fighter]:
    return foray.marked if fighter is foray.minions else [fighter]


def _ends_with_turn_of(fighter: Fighter, bearer: Fighter, condition: Affliction) -> bool:
    whose = {"source's next turn": condition.source, "target's next turn": bearer.name}
    return whose.get(condition.ends) == fighter.name


def stand_up(foray: Foray, fighter: Fighter, fate: Fate) -> None:
    """At the start of its turn, unless it cannot move or something keeps it down."""

    def can_move(bearer: Fighter) -> bool:
        return not any(effects.held_fast or effects.incapacitated for effects in effects_on(bearer).values())

    free = filter(can_move, _bearers(foray, fighter))
    lift(free, lambda each: each.name == "Prone" and each.ends == "never" and not each.held, fate)


def at_start_of_turn(state: Battlefield, foray: Foray, fighter: Fighter, fate: Fate) -> None:
    if not (bearers := afflicted(state)):
        return
    lift(bearers, lambda each: each.ends == "start of source's next turn" and each.source == fighter.name, fate)
    lift(_bearers(foray, fighter), lambda each: each.ends == "start of target's next turn", fate)
    for bearer in bearers:
        for condition in bearer.conditions:
            condition.last_turn = _ends_with_turn_of(fighter, bearer, condition)


def _shaken_off(bearer: Fighter, fate: Fate) -> list[Affliction]:
    """Conditions that came together take one save."""
    passed: dict[tuple[str, str | None], bool] = {}
    over = []
    for condition in bearer.conditions:
        if condition.ends == "save" and condition.dc is not None:
            what = condition.cause or condition.name
            if (what, condition.source) not in passed:
                passed[what, condition.source] = saves(bearer, condition.save, condition.dc, what, fate)
            if passed[what, condition.source]:
                over.append(condition)
    return over


def at_end_of_turn(state: Battlefield, foray: Foray, fighter: Fighter, fate: Fate) -> None:
    if not (bearers := afflicted(state)):
        return
    for bearer in _bearers(foray, fighter):
        for condition in _shaken_off(bearer, fate):
            condition.last_turn = True
    lift(bearers, lambda condition: condition.last_turn, fate)


def on_leaving(state: Battlefield, fighter: Fighter, fate: Fate) -> None:
    """Only what the table gave by hand, with no ending, outlasts the foray."""
    stop_concentrating(state, fighter, fate)
    if not fighter.hp:  # who is not getting up, so nothing is said of it
        fighter.conditions = [each for each in fighter.conditions if each.name != "Prone"]
    lift([fighter], lambda condition: condition.ends != "never" or condition.cause is not None, fate)
    lift(afflicted(state), lambda each: each.ends in _WITH_ITS_SOURCE and each.source == fighter.name, fate)
