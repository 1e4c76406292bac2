"""Draws up a war's next battle, as a scenario that holds copies of the veterans."""

from collections.abc import Collection
from copy import deepcopy
from dataclasses import dataclass, replace

from wartable.campaign.camp import Camp, WarChange, names_in, without
from wartable.campaign.founding import empty_army, lacking_homebrew, note_homebrew_set_aside, unfought
from wartable.campaign.war import Army, Engagement, Veteran, War, Written, with_id
from wartable.core.faults import BadInput, Path
from wartable.core.scenario.paths import ARMY, FOR_HIRE, inside_unit, items_at, name_at, shelf_of, unit_of, value_at
from wartable.core.validation import examine
from wartable.core.words import find, unused
from wartable.drafts.naming import repoint, story_pointers
from wartable.drafts.review import Review
from wartable.storage.database import new_id

MOST_MENDINGS = 5  # one can uncover another, as when a unit that loses its shelter has no free spot


@dataclass(frozen=True)
class March:
    armies: tuple[str | None, str | None]  # ids, by side. For None, the prepared side enters the war as a new army.
    name: str = ""
    prepared: Written | None = None  # the scenario that they march into, if it is not a new one
    at_home: Collection[str] = ()  # the ids of units, and the names of heroes
    namesakes_stay: bool = False  # a prepared unit with a veteran's name is another unit, and not a stand-in for it


def next_to_meet(war: War) -> tuple[str, str]:
    """Those of the next plan, or else the two that met last."""
    if war.next_plan:
        return war.next_plan.armies
    return war.battles[-1].armies if war.battles else (war.armies[0].id, war.armies[1].id)


def in_store(war: War, armies: tuple[str | None, str | None]) -> Written | None:
    """The scenario that the war has ready for these two armies."""
    if armies != next_to_meet(war):
        return None
    if war.next_plan:
        return war.next_plan.scenario
    return None if war.battles else war.opening


def drop_stale_postings(camp: Camp, scenario: Written) -> None:
    """Such as a spot that is taken here, or the lead of a unit that stayed at home."""
    for _ in range(MOST_MENDINGS):
        errors = [fault.path for fault in examine(camp.ruleset, scenario)[1] if not fault.warning]
        keys = {(unit_of(path), inside_unit(path)[0]) for path in errors if shelf_of(path) and inside_unit(path)}
        if not [key for unit, key in keys if key in camp.postings and value_at(scenario, unit).pop(key, None)]:
            return


def _part_namesakes(change: WarChange, scenario: Written) -> None:
    """Two armies may each have a captain of one name."""
    for fault in examine(change.ruleset, scenario)[1]:
        if fault.code == "twice" and shelf_of(fault.path) == ARMY:
            record = value_at(scenario, fault.path[:-1])
            taken, record["name"] = record["name"], unused(record["name"], names_in(scenario))
            change.note(None, f"There is another {taken} in this battle, so one is called {record['name']} there.")


def _stand_in(veteran: Veteran, prepared: list[Written], march: March) -> Written | None:
    """The prepared unit whose place and part in the story the veteran takes."""
    itself = (unit for unit in prepared if unit.get("id") == veteran.id)
    namesakes = (unit for unit in prepared if not march.namesakes_stay and find(unit["name"], [veteran.name]))
    return next(itself, None) or next(namesakes, None)


def namesakes(camp: Camp, march: March) -> list[str]:
    """The veterans who share a name with another unit of the prepared side that they join."""
    return [
        veteran.name
        for side, army in enumerate(march.armies)
        for veteran in (camp.war.army(army).units if army else ())
        for unit in items_at(march.prepared, ("sides", side, ARMY))
        if find(name_at(unit, ()), [veteran.name]) and value_at(unit, ("id",)) != veteran.id
    ]


def _in_place_of(change: WarChange, own: Written, stand_in: Written, off_the_field: Written) -> Written:
    """With the stand-in's postings, and whatever else it has only for this battle, such as a marsh to stand in."""
    if without(own, ["id"]) == without(off_the_field, ["id"]):
        return stand_in | {key: own[key] for key in own.keys() & {"id"}}
    for_this_battle = {key: value for key, value in stand_in.items() if key not in off_the_field}
    postings = {key: value for key, value in stand_in.items() if key in change.postings}
    return for_this_battle | without(own, change.postings) | postings


def _fill_side(change: WarChange, march: March, army: Army, number: int, side: Written, plain: Written) -> Written:
    """`side` is as it was prepared, and `plain` is the same side off the field."""
    known = {veteran.id for veteran in change.war.everyone()}
    off_the_field = {unit["name"]: unit for unit in plain[ARMY]}
    units: list[Written] = list(side[ARMY])
    marchers = []
    for veteran in (veteran for veteran in army.units if veteran.id not in march.at_home):
        unit = veteran.unit
        if stand_in := _stand_in(veteran, [each for each in units if each not in marchers], march):
            unit = _in_place_of(change, unit, stand_in, off_the_field.get(stand_in["name"], stand_in))
        elif march.prepared or army.home_side != number:
            unit = without(unit, change.spot_keys)
        if veteran.unpaid and change.war.settings.lose_heart:
            unit = change.rules.lose_heart(change.spec, change.ruleset.unit_type.model_validate(unit)).written()
        if stand_in:
            units[units.index(stand_in)] = unit
        else:
            units.append(unit)
        marchers.append(unit)
    units = [unit for unit in units if unit in marchers or unit.get("id") not in known]

    heroes = {hero["name"]: hero for hero in change.heroes_of(side) if hero["name"] not in march.at_home}
    for hero in (hero for hero in army.heroes if hero["name"] not in march.at_home):
        name = find(hero["name"], heroes) or hero["name"]
        heroes[name] = _in_place_of(change, hero, heroes[name], heroes[name]) if name in heroes else hero
    kept = without(side, ["purse", FOR_HIRE, *([change.rules.party.key] if change.rules.party else [])])
    return deepcopy(kept | change.side(army, units, list(heroes.values())))


def _prepared(change: WarChange, prepared: Written) -> tuple[Written, list[Written]]:
    """The scenario in its usual spelling, with the homebrew that the veterans need; and its sides off the field."""
    review = Review(deepcopy(prepared))
    change.refuse_other_game(review.ruleset)
    # The veterans may be just what an empty side, or a story that names them, is waiting for.
    if errors := [fault for fault in review.errors if fault.path[-1:] != (ARMY,) and fault.code != "unknown"]:
        raise BadInput(f"Mend that scenario first: {errors[0]}")
    scenario: Written = review.spec.written()
    plain = deepcopy(scenario["sides"]) if review.errors else unfought(change.ruleset, review.spec)
    return scenario | deepcopy(lacking_homebrew(scenario, change.war.shared)), plain


def _new_scenario(change: WarChange) -> tuple[Written, list[Written]]:
    war = change.war
    sides: list[Written] = [{ARMY: []}, {ARMY: []}]
    scenario = change.scenario(f"{war.name[:66]}, battle {len(war.battles) + 1}", sides)
    if war.recorded and (last := war.recorded[-1].result) and last.reminders:
        scenario["notes"] = last.reminders
    return scenario, sides


def _follow_names(scenario: Written, prepared_sides: list[Written]) -> None:
    """The story is told of the armies that now hold its sides, and of veterans by the names that they have now."""
    renamed: list[tuple[Path, str, str]] = []
    for number, (old, new) in enumerate(zip(prepared_sides, scenario["sides"], strict=True)):
        renamed.append((("sides", number), old.get("name", ""), new["name"]))
        names = {unit["id"]: unit["name"] for unit in new[ARMY] if unit.get("id")}
        for place, unit in enumerate(old[ARMY]):
            renamed.append((("sides", number, ARMY, place), unit["name"], names.get(unit.get("id"), unit["name"])))
    changed = [(record, old, new) for record, old, new in renamed if old != new]
    repoint(scenario, {path: new for record, old, new in changed for path in story_pointers(scenario, record, old)})


def draw_up_battle(change: WarChange, march: March) -> tuple[Engagement, Written]:
    """A scenario that is one of the war's waiting battles already is brought up to date, and stays that battle."""
    war = change.war
    if march.armies[0] == march.armies[1] or (None in march.armies and march.prepared is None):
        raise BadInput("A battle needs two different armies.")
    plan = None
    if march.prepared is None and (ready := in_store(war, march.armies)):
        march, plan = replace(march, prepared=ready), war.next_plan
    scenario, plain = _prepared(change, march.prepared) if march.prepared else _new_scenario(change)
    sides = scenario["sides"]
    armies = [
        war.army(army) if army else empty_army(change, side) for army, side in zip(march.armies, sides, strict=True)
    ]
    scenario["sides"] = [_fill_side(change, march, armies[side], side, sides[side], plain[side]) for side in (0, 1)]
    _follow_names(scenario, sides)
    scenario["name"] = march.name or scenario["name"]

    battle = Engagement(new_id(), scenario["name"], (armies[0].id, armies[1].id), war.week)
    battle.plan = war.plans.index(plan) if plan else None
    if earlier := next((each for each in war.waiting if each.id == scenario.get("war_battle")), None):
        battle.id, battle.draft, battle.plan = earlier.id, earlier.draft, earlier.plan
        war.battles.remove(earlier)
    war.battles.append(battle)
    change.note(None, f"{armies[0].name} and {armies[1].name} march to {battle.name}.")
    _part_namesakes(change, scenario)
    drop_stale_postings(change, scenario)
    note_homebrew_set_aside(change, scenario, war.shared, "in this battle the scenario's")
    return battle, scenario | {"war_battle": battle.id}


def join_battle(change: WarChange, engagement: str, save: str) -> None:
    battle = with_id(change.war.waiting, engagement)
    battle.save = save
    change.note(None, f"The armies take the field for {battle.name}.")


def call_off(change: WarChange, engagement: str) -> None:
    battle = with_id(change.war.waiting, engagement)
    change.war.battles.remove(battle)
    change.note(None, f"{battle.name} is called off.")
