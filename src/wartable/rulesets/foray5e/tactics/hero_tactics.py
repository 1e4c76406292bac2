"""How a good party declares, leads, and takes its Victory Rush."""

from collections.abc import Iterator
from itertools import islice
from operator import attrgetter

from wartable.kit import aims_of
from wartable.rulesets.foray5e.model.foray_orders import Rush
from wartable.rulesets.foray5e.model.orders import Declaration, LeadUnit, MakeForay, Ready, StandAside
from wartable.rulesets.foray5e.model.scenario import Effect
from wartable.rulesets.foray5e.model.state import Battlefield, Fighter, Hero, Leading, Unit
from wartable.rulesets.foray5e.rules.commanders import commander_block, left_leaderless
from wartable.rulesets.foray5e.rules.foray.lone_monsters import hit_points_to_meet
from wartable.rulesets.foray5e.rules.foray.minions import minion_block
from wartable.rulesets.foray5e.rules.foray.victory_rush import most_hit_dice, rechargeable
from wartable.rulesets.foray5e.rules.leadership import party, undeclared, why_not_foray, why_not_lead
from wartable.rulesets.foray5e.rules.targets import in_reach, targets
from wartable.rulesets.foray5e.tactics.foray_worth import a_round, a_round_with_spells, staying_power
from wartable.rulesets.foray5e.tactics.likely_harm import stake
from wartable.rulesets.foray5e.tactics.objectives import bounties_of, on_commander, wards

# Where a leader does the most good.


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
        names.update(enemy.engaged or map(_NAME, in_reach(state, enemy, None)))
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


# Declarations, and the Victory Rush.


# The share of its hit points that a party will stake on opening a foray, and on seeing one through.
_DARES, _ENDURES = 0.8, 1.1
_TOO_HURT = 0.15  # with less than this share of their hit points, a PC leads rather than forays


def _prospects(state: Battlefield, heroes: list[Hero], unit: Unit) -> tuple[float, float]:
    """The rounds that a foray would take, and the share of the party's hit points that it would cost."""
    if (foray := state.foray) and foray.unit == unit.name:
        commander, minion, hp = foray.commander.block, foray.minions.block, foray.commander.hp
    else:
        commander, minion = commander_block(unit.card), minion_block(unit.card, unit.diminished)
        hp = hit_points_to_meet(unit)
    dealt = staying = 0.0
    armor = 0
    for hero in heroes:
        has_spells = hero.block.effects
        dealt += a_round_with_spells(hero, commander.ac) if has_spells else a_round(hero.block, commander.ac)
        staying += staying_power(hero) if has_spells else hero.hp
        armor += hero.block.ac
    dealt = dealt * state.options.party_strength / 100 - commander.regeneration
    rounds, ac = hp / max(dealt, 0.01) + 0.5, armor // len(heroes)
    hurt = a_round(commander, ac) + (0 if unit.card.is_lone else unit.card.size * a_round(minion, ac))
    return rounds, hurt * rounds / staying


def prize(state: Battlefield, unit: Unit) -> float:
    """What it is worth to win a foray against a unit."""
    left, worth, for_commander = left_leaderless(state, unit), stake(state, unit), 0.0
    if state.story and (aims := aims_of(state, 1 - unit.side)):
        worth += bounties_of(state, 1 - unit.side, aims).get(unit.name, 0.0)
        for_commander = on_commander(aims, unit) * unit.card.size  # as good as the whole of its die
    # The army will soon see off a unit that is nearly gone.
    return (unit.remaining - left) * worth * (0.5 if unit.remaining == 1 else 1.0 if left else 1.3) + for_commander


def _daring(state: Battlefield, unit: Unit) -> float:
    """A party stakes more where time is against it, or where the story wants that commander dead."""
    aims = aims_of(state, 1 - unit.side) if state.story else None
    return _ENDURES if aims and (aims.hurries or on_commander(aims, unit)) else _DARES


def worth_finishing(state: Battlefield, heroes: list[Hero], unit: Unit) -> bool:
    return prize(state, unit) > 0 and _prospects(state, heroes, unit)[1] < _ENDURES


def _foray_target(state: Battlefield, heroes: list[Hero]) -> str | None:
    for hero in state.heroes.values():
        if hero.forays and hero.hp:
            unit = state.units[hero.forays]
            return unit.name if unit.side != heroes[0].side and worth_finishing(state, heroes, unit) else None
    best, most = None, 0.0
    for unit in state.troops(1 - heroes[0].side):
        if not why_not_foray(state, heroes, unit):
            rounds, cost = _prospects(state, heroes, unit)
            if cost < _daring(state, unit) and (gain := prize(state, unit) * max(1 - cost, 0.1) / rounds) > most:
                best, most = unit.name, gain
    return best


def is_fit(hero: Fighter) -> bool:
    return hero.hp > hero.block.hp * _TOO_HURT


def declaration(state: Battlefield, side: int) -> Declaration:
    """Those who are fit make the foray, if one is worth it. The rest lead, as does one who must not be lost."""
    pcs, aims = party(state, side), aims_of(state, side)
    guarded = aims.wards if aims else {}
    going = [hero for hero in pcs if (hero.forays if hero.declared else is_fit(hero) and hero.name not in guarded)]
    target = _foray_target(state, going) if going else None
    names = [hero.name for hero in going] if target else []
    waiting = undeclared(state, side)
    for hero in waiting:
        if hero.name not in names:
            post = best_post(state, hero)
            if hero.forays or post != hero.leads:
                return taking_up(hero, post)
    for hero in waiting:
        if target and hero.name in names and hero.forays != target:
            return MakeForay(target, None if len(going) == len(pcs) > 1 else hero.name)
    return Ready()


def victory_rush(hero: Hero) -> Rush:
    """As many hit dice as will mostly not be wasted."""
    each = max(1.0, (hero.hit_die + 1) / 2 + hero.constitution)
    wanted = max(round((hero.block.hp - hero.hp) / each), not hero.hp)
    return Rush(hero.name, min(most_hit_dice(hero), wanted), next(iter(rechargeable(hero)), None))
