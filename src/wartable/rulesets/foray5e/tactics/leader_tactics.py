"""Where a leader does the most good."""

from collections.abc import Iterator
from itertools import islice
from operator import attrgetter

from wartable.core.story.aims import aims_of
from wartable.rulesets.foray5e.prepare.scenario import Effect
from wartable.rulesets.foray5e.rules.leadership import why_not_lead
from wartable.rulesets.foray5e.rules.orders import LeadUnit, StandAside
from wartable.rulesets.foray5e.rules.state import Battlefield, Hero, Leading, Unit
from wartable.rulesets.foray5e.rules.targets import in_reach, targets
from wartable.rulesets.foray5e.tactics.objectives import bounties_of, wards

Post = tuple[Unit, Effect, str | None]  # the unit led, how, and whom a yell is aimed at
_NAME = attrgetter("name")


def _acts_soon(state: Battlefield, unit: Unit) -> bool:
    """Whether a unit is likely to attack this round: if it is exhausted, the fresh ones go first."""
    if not targets(state, unit):
        return False
    if not unit.exhausted or state.orders_a_round is None:
        return True
    fresh = 0
    for ally in state.troops(unit.side):
        fresh += not ally.exhausted
    return fresh < state.orders_a_round


def _sharpening(unit: Unit) -> tuple[Effect, ...]:
    rolls_power = not unit.card.rules.always("skip Power")
    return ("lead from the front", "surgical strike") if rolls_power else ("lead from the front",)


def _exposed(state: Battlefield, side: int) -> list[Unit]:
    """Those of a side's troops that the enemy can get at, its likeliest victim first."""
    names: set[str] = set()
    for enemy in state.troops(1 - side):
        names.update(enemy.engaged or map(_NAME, in_reach(state, enemy)))
    exposed = [unit for unit in state.troops(side) if unit.name in names]
    return sorted(exposed, key=lambda unit: -unit.card.threat / unit.remaining)


def _posts(state: Battlefield, hero: Hero) -> Iterator[Post]:
    """The best first. None is offered that a trait would make worthless."""
    units = state.troops(hero.side)
    strikers = (unit for unit in units if _acts_soon(state, unit))
    for unit in islice(strikers, 2):
        for effect in _sharpening(unit):
            yield unit, effect, None
    exposed = _exposed(state, hero.side)
    if exposed:
        yield exposed[0], "master strategist", None
    for unit in strikers:
        for effect in _sharpening(unit):
            yield unit, effect, None
    for unit in exposed:
        yield unit, "master strategist", None
        if not unit.card.rules.always("pass Morale"):
            yield unit, "bolster", None
    daunted = [other.leads.target for other in state.heroes.values() if other.leads and other is not hero]
    for enemy in _exposed(state, 1 - hero.side):
        unshakable = enemy.card.rules.always("pass Morale") or enemy.card.rules.always("no disadvantage", "Morale")
        if enemy.name not in daunted and not unshakable:
            yield from ((unit, "threatening yell", enemy.name) for unit in units)
    for unit in units:
        for effect in _sharpening(unit):
            yield unit, effect, None


def _posts_for_story(state: Battlefield, side: int) -> Iterator[Post]:
    """Guard what must not be lost, or else play for time; then help those who can strike at what the story wants."""
    if (aims := aims_of(state, side)) is None:
        return
    exposed = _exposed(state, side)
    guarded = [unit.name for unit, _ in wards(state, side, aims)]
    if aims.stalls and not guarded:
        guarded = [unit.name for unit in exposed[:1]]
    for unit in exposed:
        if unit.name in guarded:
            yield unit, "master strategist", None
            if unit.diminished and not unit.card.rules.always("pass Morale"):
                yield unit, "bolster", None
    if bounties := bounties_of(state, side, aims):
        most_wanted = state.units[max(bounties, key=bounties.__getitem__)]
        for unit in state.troops(side):
            if _acts_soon(state, unit) and any(enemy is most_wanted for enemy in targets(state, unit)):
                for effect in _sharpening(unit):
                    if effect == "surgical strike" or most_wanted.card.type != "Fortification":  # walls are always hit
                        yield unit, effect, None


def _first_free(state: Battlefield, hero: Hero, posts: Iterator[Post]) -> Leading | None:
    for unit, effect, target in posts:
        if not why_not_lead(state, hero, unit, effect):
            return Leading(unit.name, effect, target)
    return None


def best_post(state: Battlefield, hero: Hero) -> Leading | None:
    """The story comes first. After that, one who sharpens a unit that is about to strike stays put."""
    if state.story and (post := _first_free(state, hero, _posts_for_story(state, hero.side))):
        return post
    if lead := hero.leads:
        unit = state.units[lead.unit]
        if lead.effect in _sharpening(unit) and _acts_soon(state, unit):
            return lead
    return _first_free(state, hero, _posts(state, hero))


def taking_up(hero: Hero, post: Leading | None) -> LeadUnit | StandAside:
    return LeadUnit(hero.name, post.unit, post.effect, post.target) if post else StandAside(hero.name)
