"""How a war begins, and how another army enters it."""

from wartable.campaign.camp import NO_ONE, without
from wartable.campaign.clerk import Clerk
from wartable.campaign.war import Army, Engagement, War, Written, new_id
from wartable.core.battle import Scenario
from wartable.core.faults import BadInput
from wartable.core.ruleset import AnyRuleset
from wartable.core.scenario import AnySpec, ScenarioSpec
from wartable.core.story.opening import draw_up
from wartable.core.words import counted, find, unused
from wartable.files.drafts.paths import ARMY, FOR_HIRE, value_at
from wartable.files.drafts.review import Review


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


def note_homebrew_set_aside(clerk: Clerk, kept: Written, other: Written, whose: str) -> None:
    """Where two scenarios have different homebrew of one name."""
    together = lacking_homebrew(kept, other)
    for key, entries in _homebrew(other).items():
        for entry in (entry for entry in entries if entry not in together[key]):
            clerk.note(None, f"There are two versions of {entry['name']}, and {whose} stands.")


def learn_homebrew(clerk: Clerk, scenario: Written) -> None:
    """The war keeps its own version of whatever it has already."""
    clerk.war.shared |= lacking_homebrew(clerk.war.shared, scenario)
    clerk.spec = clerk.spec_of(NO_ONE)


def empty_army(clerk: Clerk, side: Written) -> Army:
    """With the side's purse and its list for hire, and as yet no units."""
    party = [clerk.rules.party.key] if clerk.rules.party else []
    army = Army(new_id(), unused(side["name"], [other.name for other in clerk.war.armies]), side.get("purse"))
    army.other_keys = without(side, ["name", "purse", ARMY, FOR_HIRE, *party])
    clerk.war.armies.append(army)
    for unit in side.get(FOR_HIRE, []):
        army.for_hire.append(clerk.newcomer(without(unit, clerk.postings)))
    return army


def _enter(clerk: Clerk, spec: AnySpec, number: int) -> Army:
    side = unfought(clerk.ruleset, spec)[number]
    ids = {unit.name: unit.id for unit in spec.sides[number].units}
    army = empty_army(clerk, side)
    for unit in side[ARMY]:
        army.units.append(clerk.newcomer({**unit, "id": ids.get(unit["name"])}))
    army.heroes = clerk.heroes_of(side)
    clerk.note(army, f"{army.name} enters the war with {counted(len(army.units), 'unit')}.", army.purse or 0)
    return army


def found(ruleset: AnyRuleset, spec: AnySpec) -> Clerk:
    """A war whose armies are a scenario's sides, of which one may be empty. Its first battle is that scenario."""
    clerk = Clerk(War(spec.name, ruleset.name, _shared(ruleset, spec)))
    clerk.war.opening = opening = without(spec.written(), ["war_battle", "hints"])
    for number, side in enumerate(opening["sides"]):
        army = _enter(clerk, spec, number)
        army.home_side = number
        ids = {veteran.name: veteran.id for veteran in army.units}
        for unit in side[ARMY]:
            unit["id"] = ids.get(unit["name"])
    return clerk


def found_on_battle(scenario: Scenario, save: str) -> Clerk:
    """A war whose first battle is one that has been started, and is still to be recorded."""
    clerk = found(scenario.ruleset, scenario.spec)
    first, second = clerk.war.armies
    clerk.war.battles.append(Engagement(new_id(), scenario.name, (first.id, second.id), clerk.war.week, save=save))
    return clerk


def add_army(clerk: Clerk, ruleset: AnyRuleset, spec: AnySpec, side: int) -> None:
    clerk.refuse_other_game(ruleset)
    learn_homebrew(clerk, spec.written())
    _enter(clerk, spec, side)
    note_homebrew_set_aside(clerk, clerk.war.shared, spec.written(), "the war's")
