"""Hit points: damage, dying, healing and regeneration."""

from wartable.kit import Check, Deed, Falls, Fate, Total
from wartable.rulesets.foray5e.model.state import DEATH_SAVES, Battlefield, Fighter, Hero
from wartable.rulesets.foray5e.rules.commanders import commander_title
from wartable.rulesets.foray5e.rules.foray.durations import after_damage, fall_prone, stop_concentrating
from wartable.rulesets.foray5e.rules.foray.fighters import fighters

# A PC at 0 hit points, who is dying until they are stable, healed or dead.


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
    fate.tell("{} became stable.", hero.name)


def fail_death_saves(hero: Hero, count: int, fate: Fate) -> None:
    if hero.death_saves_passed >= DEATH_SAVES:  # no longer stable
        hero.death_saves_passed = 0
    hero.death_saves_failed = min(DEATH_SAVES, hero.death_saves_failed + count)
    if hero.dead:
        fate.tell("{} died.", hero.name)
    else:
        fate.tell("{} had failed {} of {} death saves.", hero.name, hero.death_saves_failed, DEATH_SAVES)


def roll_death_save(state: Battlefield, hero: Hero, fate: Fate) -> None:
    if not (hero.dying and state.options.death_saves) or is_on_own_sheet(hero, fate):
        return
    outcome = fate.check(DEATH_SAVE, hero, (), (("DC", 10),))
    if outcome == _WAKES:
        hero.hp = 1
        forget_death_saves(hero)
        fate.tell("{} woke with 1 hit point.", hero.name)
    elif outcome != _PASSES:
        fail_death_saves(hero, 2 if outcome == _FAILS_TWICE else 1, fate)
    elif hero.death_saves_passed + 1 < DEATH_SAVES:
        hero.death_saves_passed += 1
        fate.tell("{} had passed {} of {} death saves.", hero.name, hero.death_saves_passed, DEATH_SAVES)
    else:
        stabilize(hero, fate)


# Damage, falling at 0 hit points, healing, temporary hit points and regeneration. Minions have none of these.


DAMAGE = Total("Damage")
HEALING = Total("Healing")
TEMPORARY = Total("Temporary hit points")


def fall(state: Battlefield, hero: Hero, fate: Fate) -> None:
    """A PC who falls in the foray stays in it, and can be healed there."""
    stop_concentrating(state, hero, fate)
    if hero.leads:
        fate.tell("{} stopped leading {}.", hero.name, hero.leads.unit)
        state.post(hero, None)
    if state.foray and hero.name in fighters(state, state.foray):
        fall_prone(hero)
    else:
        hero.forays = None


def drop(state: Battlefield, by: Fighter | None, target: Fighter, fate: Fate) -> None:
    target.hp = target.temporary_hp = 0
    fate.tell("{} fell.", target.name)
    if isinstance(target, Hero):
        fall(state, target, fate)
        fate.signal(Falls(target.name, "fell", by.name if by else None))
    elif isinstance(by, Hero) and state.foray:
        state.foray.slayer = by.name
        by.deeds.append(Deed("struck down", commander_title(state.units[state.foray.unit])))


def _soak(target: Fighter, damage: int, fate: Fate) -> int:
    """Gives what gets past the temporary hit points."""
    soaked = min(damage, target.temporary_hp)
    target.temporary_hp -= soaked
    fate.tell_numbers(target.side, "Temporary hit points took {}, leaving {}.", soaked, target.temporary_hp)
    return damage - soaked


def _wound_the_fallen(hero: Hero, damage: int, critical: bool, fate: Fate) -> None:
    failures = DEATH_SAVES if damage >= hero.block.hp else 2 if critical else 1
    fail_death_saves(hero, failures, fate)


def wound(
    state: Battlefield, by: Fighter | None, target: Fighter, blow: int, fate: Fate, critical: bool = False
) -> None:
    """The blow is the damage of one hit or effect, after resistance."""
    damage = _soak(target, blow, fate) if target.temporary_hp else blow
    hero = target if isinstance(target, Hero) else None
    own_sheet = hero is not None and is_on_own_sheet(hero, fate)
    standing = target.hp > 0
    lost = min(damage, target.hp - 1 if own_sheet and standing else target.hp)
    target.hp -= lost
    if by and by.side != target.side:
        by.dealt += lost
    if own_sheet:
        fate.tell_numbers(target.side, "{} took {}, on their own sheet.", target.name, damage)
    elif standing:
        fate.tell_numbers(target.side, "{} took {}, leaving {}.", target.name, damage, target.hp)
    elif hero and damage and state.options.death_saves:
        _wound_the_fallen(hero, damage, critical, fate)
    if standing and not target.hp:
        drop(state, by, target, fate)
        if hero and state.options.death_saves and damage - lost >= hero.block.hp:
            fate.tell("What was left of the blow killed outright.")
            fail_death_saves(hero, DEATH_SAVES, fate)
    may_fight_on = target.hp or hero  # a PC who is down can be healed
    if blow and may_fight_on and (target.concentrating or target.conditions):
        after_damage(state, target, blow, fate)


def restore(target: Fighter, amount: int, fate: Fate) -> None:
    """Nobody is healed past their maximum."""
    gained = min(max(0, amount), target.block.hp - target.hp)
    target.hp += gained
    if isinstance(target, Hero):
        if gained and target.dead:
            fate.tell("{} came back from the dead.", target.name)
        if gained:
            forget_death_saves(target)
        if is_on_own_sheet(target, fate):
            fate.tell_numbers(target.side, "{} regained {}, on their own sheet.", target.name, max(0, amount))
            return
    share = f"{gained} of the {amount}" if gained < amount else gained
    fate.tell_numbers(
        target.side, "{} regained {}, making {} of {} hit points.", target.name, share, target.hp, target.block.hp
    )


def give_temporary(target: Fighter, amount: int, fate: Fate) -> None:
    """They do not add up: the greater number stays."""
    if amount > target.temporary_hp:
        target.temporary_hp = amount
        fate.tell_numbers(target.side, "{} gained {} temporary hit points.", target.name, amount)
    else:
        words = "{} kept {} temporary hit points, and not the {}."
        fate.tell_numbers(target.side, words, target.name, target.temporary_hp, amount)


def regenerate(fighter: Fighter, fate: Fate) -> None:
    if fighter.regeneration_stopped:
        fighter.regeneration_stopped = False
        fate.tell("{} did not regenerate this turn.", fighter.name)
    elif 0 < fighter.hp < fighter.block.hp:
        fate.tell("{} regenerated.", fighter.name)
        restore(fighter, fighter.block.regeneration, fate)
