"""How a war begins, and how another army enters it."""

from copy import deepcopy
from functools import cache

from wartable.analysis.breaking_points import breaking_point
from wartable.campaign.camp import NO_ONE, without
from wartable.campaign.change import WarChange
from wartable.campaign.identities import everyone_in
from wartable.campaign.war import FORMAT, Army, Engagement, Plan, Settings, Veteran, War, Written
from wartable.core.battle.battle import Scenario
from wartable.core.contract.registry import rulesets
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import BadInput
from wartable.core.scenario.model import Model, Name
from wartable.core.scenario.paths import ARMY, FOR_HIRE, value_at
from wartable.core.scenario.spec import PICTURE, AnySpec, ScenarioSpec
from wartable.core.state.standing import ON_CUE
from wartable.core.story.plotting import held_back
from wartable.core.words import counted, find, unused
from wartable.drafts.review import Review
from wartable.exchange.yaml_text import Document
from wartable.storage.database import new_id


def read_draft(data: Written) -> tuple[AnyRuleset, AnySpec]:
    """A side may be empty, as one is in the sequel to a battle that wiped it out."""
    review = Review(data)
    if errors := [fault for fault in review.errors if fault.path[2:] != (ARMY,)]:
        raise BadInput(f"Mend that scenario first: {errors[0]}")
    return review.ruleset, review.spec


def _shared(ruleset: AnyRuleset, spec: AnySpec) -> Written:
    shared = without(spec.written(), ScenarioSpec.model_fields.keys() - {PICTURE, "scale"})
    for *outer, key in ruleset.campaigning.one_battle_only:
        (value_at(shared, tuple(outer)) or {}).pop(key, None)
    return shared


def _homebrew(scenario: Written) -> dict[str, list[Written]]:
    """Each list of named things that the ruleset adds to a scenario."""
    return {
        key: entries
        for key, entries in without(scenario, ScenarioSpec.model_fields).items()
        if isinstance(entries, list) and entries and all(value_at(entry, ("name",)) for entry in entries)
    }


def lacking_homebrew(own: Written, other: Written) -> Written:
    """Each list of homebrew in `own`, with the entries of `other` whose names it does not have."""
    lists = {}
    for key, entries in _homebrew(other).items():
        kept = own.get(key, [])
        lists[key] = kept + [entry for entry in entries if not find(entry["name"], [each["name"] for each in kept])]
    return lists


def note_homebrew_set_aside(change: WarChange, kept: Written, other: Written, whose: str) -> None:
    """Where two scenarios have different homebrew of one name."""
    together = lacking_homebrew(kept, other)
    for key, entries in _homebrew(other).items():
        for entry in (entry for entry in entries if entry not in together[key]):
            change.note_for_the_gm(f"There are two versions of {entry['name']}, and {whose} stands.")


def learn_homebrew(change: WarChange, scenario: Written) -> None:
    """The war keeps its own version of whatever it has already."""
    change.war.shared |= lacking_homebrew(change.war.shared, scenario)
    change.spec = change.spec_of(NO_ONE)


def off_the_field(change: WarChange, unit: Written) -> Written:
    """A unit of a scenario as the war keeps it: with no time of arrival, and no terrain."""
    on_the_field = change.ruleset.unit_type.model_validate(without(unit, ["arrives"]))
    written: Written = change.rules.on_ground_of(on_the_field, None).written()
    return written


def enter(change: WarChange, spec: AnySpec, number: int, side: Written) -> Army:
    """A side becomes an army. `side` is as it is written, and its units and heroes get their ids."""
    party = [change.rules.party.key] if change.rules.party else []
    army = Army(new_id(), unused(side["name"], change.army_names.values()), side.get("purse"))
    army.other_keys = without(side, ["name", "purse", ARMY, FOR_HIRE, *party])
    army.breaks_at = breaking_point(spec, number)
    surprises = [unit.name for unit in held_back(spec).sides[number].units if unit.arrives == ON_CUE]
    for unit in map(change.identify, side[ARMY]):
        veterans = army.unrevealed if unit["name"] in surprises else army.units
        veterans.append(Veteran(unit["id"], off_the_field(change, unit)))
    army.heroes = deepcopy(list(map(change.identify, change.heroes_of(side))))
    army.for_hire = [change.newcomer(without(unit, change.postings)) for unit in side.get(FOR_HIRE, [])]
    army.suggested = change.suggested_coins(army)
    change.war.armies.append(army)
    change.note(army, f"The army entered the war with {counted(len(army.units), 'unit')}.", army.purse or 0)
    return army


def found(ruleset: AnyRuleset, spec: AnySpec) -> WarChange:
    """A war whose armies are a scenario's sides, of which one may be empty. Its first battle is that scenario."""
    change = WarChange(War(spec.name, ruleset.name, _shared(ruleset, spec), asks_about_coins=True, format=FORMAT))
    change.war.opening = opening = without(spec.written(), ["war_battle", "hints"])
    for number, side in enumerate(opening["sides"]):
        enter(change, spec, number, side).home_side = number
    return change


def found_on_battle(scenario: Scenario, save: str) -> WarChange:
    """A war whose first battle is one that has been started, and is still to be recorded."""
    change = found(scenario.ruleset, scenario.spec)
    war = change.war
    battle = Engagement(new_id(), scenario.name, (war.armies[0].id, war.armies[1].id), war.week, save=save)
    for each in everyone_in(change.ruleset, deepcopy(war.opening or {})):
        battle.roll[each.on_the_roll] = each.record["id"]
        if each.unit is None:
            battle.sent[each.record["id"]] = each.record
    war.battles.append(battle)
    return change


def add_army(change: WarChange, ruleset: AnyRuleset, spec: AnySpec, side: int) -> None:
    change.refuse_other_game(ruleset)
    learn_homebrew(change, written := spec.written())
    enter(change, spec, side, written["sides"][side])
    note_homebrew_set_aside(change, change.war.shared, written, "the war's")


# The wars that come with a ruleset, each a file in its `prepare/wars/`.


class BundledWar(Model):
    ruleset: str
    name: Name
    about: str
    settings: Settings
    armies: list[Written]  # each as a scenario's side
    prisoners: dict[str, str]  # from each unit that begins the war in captivity to the army that holds it
    battles: list[Written]  # scenarios whose sides are named for the armies, with the units that join them there


@cache
def bundled_wars() -> dict[str, BundledWar]:
    folders = filter(None, (ruleset.file("prepare/wars") for ruleset in rulesets()))
    files = [file for folder in folders for file in sorted(folder.glob("*.yaml"))]
    return {file.stem: BundledWar.model_validate(Document(file.read_bytes()).data) for file in files}


def found_bundled(bundled: BundledWar) -> WarChange:
    change = WarChange(War(bundled.name, bundled.ruleset, {}, settings=bundled.settings, format=FORMAT))
    for side in bundled.armies:
        alone = change.scenario(bundled.name, [side, {"name": NO_ONE.name, ARMY: []}])
        add_army(change, *read_draft(alone), 0)
    armies = {army.name: army for army in change.war.armies}
    for army in armies.values():
        for veteran in [veteran for veteran in army.units if veteran.name in bundled.prisoners]:
            captor = armies[bundled.prisoners[veteran.name]]
            change.lose(army, veteran, "prisoner").captor = captor.id
            change.note(army, f"{captor.name} held {veteran.name} for ransom.")
    for battle in bundled.battles:
        first, second = (armies[side["name"]].id for side in battle["sides"])
        change.war.plans.append(Plan((first, second), {"ruleset": bundled.ruleset, **battle}))
    return change
