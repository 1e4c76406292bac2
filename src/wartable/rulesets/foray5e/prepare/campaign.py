"""A war of unit cards: casualty dice fill up again, experience is earned, and the party rests and levels up."""

from typing import Any, get_args

from wartable.core.campaigning import Campaigning, Dealing, Party
from wartable.rulesets.foray5e.prepare.figures import sides_of
from wartable.rulesets.foray5e.prepare.scenario import STATS, Experience, HeroSpec, Spec, StandingModifier, UnitCardSpec
from wartable.rulesets.foray5e.rules.cards import card_of
from wartable.rulesets.foray5e.rules.state import Battlefield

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
    return Dealing(f"Promote to {experience}", f"is promoted to {experience}", promoted)


def rest(hero: HeroSpec) -> HeroSpec:
    return hero.changed(remaining=None, hit_dice=None, spent=None)


def level_up(hero: HeroSpec) -> Dealing[Any] | None:
    """Hit points that were typed rise by the fixed amount for the hit die."""
    if hero.level in (None, HIGHEST_LEVEL):
        return None
    level = (hero.level or 0) + 1
    gained = max(1, sides_of(hero.hit_die) // 2 + 1 + hero.constitution_modifier)
    levelled = hero.changed(level=level, hp=hero.hp and hero.hp + gained)
    done = f"reaches level {level}" + (f", with {levelled.hp} hit points" if levelled.hp else "")
    return Dealing[Any](f"Level up to {level}", done, levelled)


CAMPAIGNING: Campaigning[Spec, UnitCardSpec, Battlefield] = Campaigning(
    postings=("behind", "leads"),
    one_battle_only=[("options", "round_limit")],
    strength=strength,
    at_strength=at_strength,
    is_troops=lambda unit: unit.type != "Fortification",
    lose_heart=lose_heart,
    promotion=promotion,
    party=Party(key="heroes", hero_type=HeroSpec, rest=rest, level_up=level_up),
)
