"""What outlasts a battle, and a war of unit cards."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, get_args

from wartable.kit import Campaigning, CharacterOutcome, Dealing, Party, carried_home, find
from wartable.rulesets.foray5e.model.classes import as_played
from wartable.rulesets.foray5e.model.scenario import STATS, Experience, HeroSpec, Spec, StandingModifier, UnitCardSpec
from wartable.rulesets.foray5e.model.spells import (
    full_caster_slots,
    half_caster_slots,
    slots_in_words,
    slots_left_of,
    warlock_slots,
)
from wartable.rulesets.foray5e.model.state import Battlefield, Hero
from wartable.rulesets.foray5e.prepare.deploy import hero_of
from wartable.rulesets.foray5e.prepare.printed import hero_card
from wartable.rulesets.foray5e.rules.cards import card_of
from wartable.rulesets.foray5e.rules.foray.spellcasting import slots_left

# What came of a battle for the heroes and the commanders.


def _fresh_to_the_field(hero: HeroSpec) -> Hero:
    return hero_of(0, hero, [])


@dataclass(frozen=True)
class HeroWear:
    hit_points: tuple[int, int]  # as they began, and as they ended
    hit_dice_spent: int
    spent: list[str]
    recharged: list[str]
    slots_used: dict[int, int]  # by level: how many fewer they ended with

    def on(self, spec: Spec, own: dict[str, Any]) -> HeroSpec:
        hero = HeroSpec.model_validate(own)
        had, played = _fresh_to_the_field(hero), as_played(hero)
        hp = carried_home(had.hp, *self.hit_points, had.block.hp)
        hit_dice = max(0, had.hit_dice - self.hit_dice_spent)
        spent = [name for name in played.short_rest if find(name, [*had.spent, *self.spent])]
        slots = [
            min(most, max(0, most - had.slots_spent.count(level) - self.slots_used.get(level, 0)))
            for level, most in enumerate(played.slots, 1)
        ]
        return hero.changed(
            slots_left=None if slots == played.slots else slots,
            remaining=hp if hp < had.block.hp else None,
            hit_dice=hit_dice if hit_dice < had.level else None,
            spent=[name for name in spent if not find(name, self.recharged)] or None,
        )


def _hero_outcome(written: HeroSpec, hero: Hero) -> CharacterOutcome:
    began = _fresh_to_the_field(written)
    wear = HeroWear(
        hit_points=(began.hp, hero.hp),
        hit_dice_spent=began.hit_dice - hero.hit_dice,
        spent=[name for name in hero.spent if name not in began.spent],
        recharged=[name for name in began.spent if name not in hero.spent],
        slots_used={level: left - slots_left(hero)[level] for level, left in slots_left(began).items()},
    )
    return CharacterOutcome(written.id, hero.name, "killed" if hero.dead else "survives", wear=wear)


def character_outcomes(spec: Spec, state: Battlefield) -> Iterator[CharacterOutcome]:
    """A hero who is only down gets up again. A commander who is not slain shares the fate of their unit."""
    for side in spec.sides:
        for written in side.heroes:
            if (hero := state.heroes[written.name]).dead or not hero.removed:
                yield _hero_outcome(written, hero)
    for name, as_written in spec.units_by_name().items():
        if (commander := as_written.commander) and state.units[name].commander_slain:
            yield CharacterOutcome(commander.id, commander.name or "", "killed", name)


def on_ground_of(unit: UnitCardSpec, other: UnitCardSpec | None) -> UnitCardSpec:
    modifiers = [modifier for modifier in unit.modifiers if not modifier.terrain]
    modifiers += [modifier for modifier in (other.modifiers if other else ()) if modifier.terrain]
    return unit.changed(modifiers=[modifier.written() for modifier in modifiers] or None)


# A war of unit cards: casualty dice fill up again, experience is earned, and the party rests and levels up.


UNPAID = StandingModifier(label="Unpaid", stat="Morale", amount=-2)
HIGHEST_LEVEL = 20


def strength(spec: Spec, unit: UnitCardSpec) -> tuple[int, int]:
    size = card_of(spec, unit).size
    return unit.remaining or size, size


def at_strength(spec: Spec, unit: UnitCardSpec, remaining: int) -> UnitCardSpec:
    return unit.changed(remaining=remaining if remaining < card_of(spec, unit).size else None)


def lose_heart(spec: Spec, unit: UnitCardSpec) -> UnitCardSpec:
    return unit.changed(modifiers=[modifier.written() for modifier in (*unit.modifiers, UNPAID)])


def promotion(spec: Spec, unit: UnitCardSpec) -> Dealing[UnitCardSpec] | None:
    """A stat that was typed rises by as much as the tables give for the step."""
    ladder = get_args(Experience)
    if unit.type in ("Levies", "Fortification") or unit.experience in (None, ladder[-1]):
        return None
    experience = ladder[ladder.index(unit.experience) + 1]
    untyped = unit.changed(**dict.fromkeys((*STATS, "cost")))
    before, after = card_of(spec, untyped), card_of(spec, untyped.changed(experience=experience))
    raised = {
        key: typed + getattr(after, key) - getattr(before, key)
        for key in (*STATS, "cost")
        if (typed := getattr(unit, key)) is not None
    }
    promoted = unit.changed(experience=experience, **raised)
    return Dealing(f"Promote to {experience}", f"rose to {experience}", promoted)


def rest(hero: HeroSpec) -> HeroSpec:
    return hero.changed(remaining=None, hit_dice=None, spent=None, slots_left=None)


def _slots_a_level_on(hero: HeroSpec, level: int) -> list[int] | None:
    """None unless they are just what one of the SRD's tables gave at the level before."""
    tables = [warlock_slots] if hero.is_warlock else [full_caster_slots, half_caster_slots]
    return next((table(level) for table in tables if table(level - 1) == hero.slots), None)


def level_up(hero: HeroSpec) -> Dealing[Any] | None:
    """Hit points that were typed rise by the fixed amount for the hit die, and spell slots by their table."""
    if hero.level in (None, HIGHEST_LEVEL):
        return None
    level = (hero.level or 0) + 1
    gained = max(1, as_played(hero).hit_die_sides // 2 + 1 + hero.constitution_modifier)
    levelled = hero.changed(level=level, hp=hero.hp and hero.hp + gained)
    done = f"reached level {level}" + (f", with {levelled.hp} hit points" if levelled.hp else "")
    if (slots := _slots_a_level_on(hero, level)) and slots != hero.slots:
        levelled = levelled.changed(slots=slots, slots_left=slots_left_of(slots, hero.slots, hero.slots_left) or None)
        done += f", and spell slots {slots_in_words(slots)}"
    elif hero.slots_left and not hero.slots:  # they are those of the class
        slots_left = slots_left_of(as_played(levelled).slots, as_played(hero).slots, hero.slots_left)
        levelled = levelled.changed(slots_left=slots_left)
    return Dealing[Any](f"Level up to {level}", done, levelled)


CAMPAIGNING: Campaigning[Spec, UnitCardSpec, Battlefield] = Campaigning(
    postings=("behind", "leads"),
    one_battle_only=[("options", "round_limit")],
    on_ground_of=on_ground_of,
    stays_put=lambda unit: unit.type == "Fortification",
    strength=strength,
    at_strength=at_strength,
    character_outcomes=character_outcomes,
    is_troops=lambda unit: unit.type != "Fortification",
    lose_heart=lose_heart,
    promotion=promotion,
    party=Party(key="heroes", hero_type=HeroSpec, rest=rest, level_up=level_up, card=hero_card),
)
