"""A PC at 0 hit points, who is dying until they are stable, healed or dead."""

from wartable.core.dice import Check
from wartable.core.fate import Fate
from wartable.rulesets.foray5e.rules.state import DEATH_SAVES, Battlefield, Hero

_FAILS_TWICE, _FAILS, _PASSES, _WAKES = range(4)


def _outcome(face: int, total: int, dc: int) -> int:
    return {1: _FAILS_TWICE, 20: _WAKES}.get(face, _PASSES if total >= dc else _FAILS)


DEATH_SAVE = Check("Death save", outcomes=("fails twice", "fails", "passes", "wakes"), judge=_outcome)


def is_on_own_sheet(hero: Hero, fate: Fate) -> bool:
    """When Wartable plays on by itself, it goes by its estimate of their hit points."""
    return hero.keeps_own_hp and not fate.unattended


def forget_death_saves(hero: Hero) -> None:
    hero.death_saves_passed = hero.death_saves_failed = 0


def stabilize(hero: Hero, fate: Fate) -> None:
    hero.death_saves_passed, hero.death_saves_failed = DEATH_SAVES, 0
    fate.tell("{} is stable.", hero.name)


def fail_death_saves(hero: Hero, count: int, fate: Fate) -> None:
    if hero.death_saves_passed >= DEATH_SAVES:  # no longer stable
        hero.death_saves_passed = 0
    hero.death_saves_failed = min(DEATH_SAVES, hero.death_saves_failed + count)
    if hero.dead:
        fate.tell("{} dies.", hero.name)
    else:
        fate.tell("{} has failed {} of {} death saves.", hero.name, hero.death_saves_failed, DEATH_SAVES)


def roll_death_save(state: Battlefield, hero: Hero, fate: Fate) -> None:
    if not (hero.dying and state.options.death_saves) or is_on_own_sheet(hero, fate):
        return
    outcome = fate.check(DEATH_SAVE, hero, (), (("DC", 10),))
    if outcome == _WAKES:
        hero.hp = 1
        forget_death_saves(hero)
        fate.tell("{} wakes with 1 hit point.", hero.name)
    elif outcome != _PASSES:
        fail_death_saves(hero, 2 if outcome == _FAILS_TWICE else 1, fate)
    elif hero.death_saves_passed + 1 < DEATH_SAVES:
        hero.death_saves_passed += 1
        fate.tell("{} has passed {} of {} death saves.", hero.name, hero.death_saves_passed, DEATH_SAVES)
    else:
        stabilize(hero, fate)
