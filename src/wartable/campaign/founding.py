"""How a war begins, and how another army enters it."""

from functools import cache

from wartable.campaign.camp import NO_ONE, WarChange, without
from wartable.campaign.war import Army, Engagement, Plan, Settings, War, Written
from wartable.core.battle.battle import Scenario
from wartable.core.contract.registry import rulesets
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import BadInput
from wartable.core.scenario.model import Model, Name
from wartable.core.scenario.paths import ARMY, FOR_HIRE, value_at
from wartable.core.scenario.spec import AnySpec, ScenarioSpec
from wartable.core.story.plotting import draw_up
from wartable.core.words import counted, find, unused
from wartable.drafts.review import Review
from wartable.exchange.yaml_text import Document
from wartable.storage.database import new_id


def unfought(ruleset: AnyRuleset, spec: AnySpec) -> list[Written]:
    """The sides as they would be carried over if nothing happened to them: with no reserves and no terrain."""
    survivors = ruleset.muster.survivors(spec, draw_up(ruleset, spec), True)
    return [side.written() for side in survivors.sides]


def read_draft(data: Written) -> tuple[AnyRuleset, AnySpec]:
    """A side may be empty, as one is in the sequel to a battle that wiped it out."""
    review = Review(data)
    if errors := [fault for fault in review.errors if fault.path[2:] != (ARMY,)]:
        raise BadInput(f"Mend that scenario first: {errors[0]}")
    return review.ruleset, review.spec


def _shared(ruleset: AnyRuleset, spec: AnySpec) -> Written:
    shared = without(spec.written(), ScenarioSpec.model_fields)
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
            change.note(None, f"There are two versions of {entry['name']}, and {whose} stands.")


def learn_homebrew(change: WarChange, scenario: Written) -> None:
    """The war keeps its own version of whatever it has already."""
    change.war.shared |= lacking_homebrew(change.war.shared, scenario)
    change.spec = change.spec_of(NO_ONE)


def empty_army(change: WarChange, side: Written) -> Army:
    """With the side's purse and its list for hire, and as yet no units."""
    party = [change.rules.party.key] if change.rules.party else []
    army = Army(new_id(), unused(side["name"], [other.name for other in change.war.armies]), side.get("purse"))
    army.other_keys = without(side, ["name", "purse", ARMY, FOR_HIRE, *party])
    change.war.armies.append(army)
    for unit in side.get(FOR_HIRE, []):
        army.for_hire.append(change.newcomer(without(unit, change.postings)))
    return army


def _enter(change: WarChange, spec: AnySpec, number: int) -> Army:
    side = unfought(change.ruleset, spec)[number]
    ids = {unit.name: unit.id for unit in spec.sides[number].units}
    army = empty_army(change, side)
    for unit in side[ARMY]:
        army.units.append(change.newcomer({**unit, "id": ids.get(unit["name"])}))
    army.heroes = change.heroes_of(side)
    change.note(army, f"{army.name} enters the war with {counted(len(army.units), 'unit')}.", army.purse or 0)
    return army


def found(ruleset: AnyRuleset, spec: AnySpec) -> WarChange:
    """A war whose armies are a scenario's sides, of which one may be empty. Its first battle is that scenario."""
    change = WarChange(War(spec.name, ruleset.name, _shared(ruleset, spec)))
    change.war.opening = opening = without(spec.written(), ["war_battle", "hints"])
    for number, side in enumerate(opening["sides"]):
        army = _enter(change, spec, number)
        army.home_side = number
        ids = {veteran.name: veteran.id for veteran in army.units}
        for unit in side[ARMY]:
            unit["id"] = ids.get(unit["name"])
    return change


def found_on_battle(scenario: Scenario, save: str) -> WarChange:
    """A war whose first battle is one that has been started, and is still to be recorded."""
    change = found(scenario.ruleset, scenario.spec)
    first, second = change.war.armies
    change.war.battles.append(Engagement(new_id(), scenario.name, (first.id, second.id), change.war.week, save=save))
    return change


def add_army(change: WarChange, ruleset: AnyRuleset, spec: AnySpec, side: int) -> None:
    change.refuse_other_game(ruleset)
    learn_homebrew(change, spec.written())
    _enter(change, spec, side)
    note_homebrew_set_aside(change, change.war.shared, spec.written(), "the war's")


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
    change = WarChange(War(bundled.name, bundled.ruleset, {}, settings=bundled.settings))
    for side in bundled.armies:
        alone = change.scenario(bundled.name, [side, {"name": NO_ONE.name, ARMY: []}])
        add_army(change, *read_draft(alone), 0)
    armies = {army.name: army for army in change.war.armies}
    for army in armies.values():
        for veteran in [veteran for veteran in army.units if veteran.name in bundled.prisoners]:
            captor = armies[bundled.prisoners[veteran.name]]
            change.lose(army, veteran, "prisoner").captor = captor.id
            change.note(army, f"{veteran.name} is held for ransom by {captor.name}.")
    for battle in bundled.battles:
        first, second = (armies[side["name"]].id for side in battle["sides"])
        change.war.plans.append(Plan((first, second), {"ruleset": bundled.ruleset, **battle}))
    return change
