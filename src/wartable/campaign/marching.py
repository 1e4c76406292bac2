"""Draws up a war's next battle, as a scenario that holds copies of the veterans."""

from collections.abc import Collection
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from pydantic import ValidationError

from wartable.analysis.breaking_points import objective_to_break
from wartable.campaign.camp import Camp, without
from wartable.campaign.change import WarChange
from wartable.campaign.founding import enter, lacking_homebrew, learn_homebrew, note_homebrew_set_aside
from wartable.campaign.identities import call_the_roll, characters_in, everyone_in, ids_in, with_characters
from wartable.campaign.namesakes import Namesake, everyone_known, namesakes_in
from wartable.campaign.updating import brought_up_to_date
from wartable.campaign.war import Army, Engagement, Veteran, War, Written, with_id
from wartable.core.faults import BadInput, Path
from wartable.core.scenario.paths import (
    ARMY,
    FOR_HIRE,
    OBJECTIVES,
    inside_unit,
    name_at,
    set_at,
    shelf_of,
    unit_of,
    value_at,
)
from wartable.core.scenario.spec import without_ids
from wartable.core.validation import examine
from wartable.core.words import fold, listed, unused
from wartable.drafts.edits import named
from wartable.drafts.naming import rename
from wartable.drafts.review import Review
from wartable.storage.database import new_id

MOST_MENDINGS = 5  # one can uncover another, as when a unit that loses its shelter has no free spot


@dataclass(frozen=True)
class March:
    armies: tuple[str | None, str | None]  # ids, by side. For None, the prepared side enters the war as a new army.
    name: str = ""
    prepared: Written | None = None  # the scenario that they march into, if it is not a new one
    marchers: Collection[str] | None = None  # the ids of units and heroes. None is those who are ticked at first.
    doubles: Collection[str] = ()  # the names of the scenario's own who fight, although the war has another so named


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


def _as_new(camp: Camp, armies: list[Army]) -> Written:
    """Each army breaks as it did in its last battle."""
    war = camp.war
    sides = [{"name": army.name, ARMY: []} for army in armies]
    names = (f"{war.name[:66]}, battle {number}" for number in count(len(war.battles) + 1))
    scenario = camp.scenario(next(name for name in names if name not in (each.name for each in war.battles)), sides)
    for enemy, army in (armies, armies[::-1]):
        if army.breaks_at:
            objectives = scenario.setdefault(OBJECTIVES, [])
            taken = [objective["name"] for objective in objectives]
            objectives.append(objective_to_break(army.name, enemy.name, army.breaks_at, taken))
    if war.recorded and (last := war.recorded[-1].result) and last.reminders:
        scenario["notes"] = last.reminders
    return scenario


def _as_prepared(change: WarChange, prepared: Written) -> Written:
    """In its usual spelling, with the homebrew that the veterans need."""
    review = Review(deepcopy(prepared))
    change.refuse_other_game(review.ruleset)
    # The veterans may be just what an empty side, or a story that names them, is waiting for.
    if errors := [fault for fault in review.errors if fault.path[-1:] != (ARMY,) and fault.code != "unknown"]:
        raise BadInput(f"Mend that scenario first: {errors[0]}")
    scenario: Written = review.spec.written()
    return scenario | deepcopy(lacking_homebrew(scenario, change.war.shared))


class DrawingUp:
    """What a march would be, for its page. Once `finished`, it is the war's next battle and its scenario."""

    def __init__(self, change: WarChange, march: March) -> None:
        self.change, self.march, war = change, march, change.war
        if march.armies[0] == march.armies[1] or (None in march.armies and march.prepared is None):
            raise BadInput("A battle needs two different armies.")
        self.armies = [war.army(army) if army else None for army in march.armies]
        ready = None if march.prepared else in_store(war, march.armies)
        self.plan = war.plans.index(war.next_plan) if ready and war.next_plan else None
        self.prepared = march.prepared or ready
        self.scenario = (
            _as_prepared(change, self.prepared) if self.prepared else _as_new(change, list(filter(None, self.armies)))
        )
        # A scenario that is one of the war's waiting battles already is brought up to date, and stays that battle.
        self.earlier = next((each for each in war.waiting if each.id == self.scenario.get("war_battle")), None)
        if self.earlier:
            call_the_roll(change.ruleset, self.scenario, self.earlier.roll)
            war.battles.remove(self.earlier)
        self._away = change.away()
        self.namesakes = namesakes_in(change, self.scenario, march.armies, by_name=not self.earlier)
        self._with_a_part = {each.known.id for each in self.namesakes if not each.left_out}

    def away(self, record: Written) -> Engagement | None:
        """The other open battle that a unit or a hero is in, or that one of its characters is."""
        return next(filter(None, map(self._away.get, ids_in(self.change.ruleset, record))), None)

    def _is_ticked(self, army: Army, record: Written, veteran: Veteran | None) -> bool:
        has_a_part = record["id"] in self._with_a_part
        if has_a_part or (self.earlier and record["id"] in (*self.earlier.sent, *self.earlier.at_home)):
            return has_a_part
        return not (veteran and (veteran in army.unrevealed or self.change.rules.stays_put(self.change.unit(veteran))))

    @cached_property
    def marchers(self) -> set[str]:
        """Unless the GM has said who, all but fortifications and surprises that have no part in the scenario."""
        marchers = set()
        for army in filter(None, self.armies):
            units = [(veteran.unit, veteran) for veteran in (*army.units, *army.unrevealed)]
            for record, veteran in (*units, *((hero, None) for hero in army.heroes)):
                chosen = self.march.marchers
                ticked = self._is_ticked(army, record, veteran) if chosen is None else record["id"] in chosen
                if ticked and not self.away(record):
                    marchers.add(record["id"])
        return marchers

    @cached_property
    def left_out(self) -> list[Namesake]:
        return [each for each in self._veterans_parts if not self._is_taken(each)]

    def _is_taken(self, part: Namesake) -> bool:
        return not part.left_out and part.known.id in self.marchers

    @property
    def _veterans_parts(self) -> list[Namesake]:
        return [each for each in self.namesakes if each.name not in self.march.doubles]

    # Drawing it up

    def _cast_the_parts(self) -> None:
        """Each part that a veteran takes gets their id and their name, and whatever names it follows."""
        change, sent = self.change, self.earlier.sent if self.earlier else {}
        now = {known.id: known.name for known in everyone_known(change)}
        then = {each["id"]: each.get("name") for one in sent.values() for each in with_characters(change.ruleset, one)}
        parts = {each.listed.path: each.known.id for each in self._veterans_parts if self._is_taken(each)}
        names: dict[Path, str] = {("sides", side): army.name for side, army in enumerate(self.armies) if army}
        for each in everyone_in(change.ruleset, self.scenario):
            if each.path in parts:
                each.record["id"] = parts[each.path]
            identity = each.record.get("id") or change.war.once_called.get(each.name, "")
            if unit_of(each.path) in parts and now.get(identity) and now[identity] != then.get(identity):
                names[each.path] = now[identity]
        if changed := {path: name for path, name in names.items() if name != name_at(self.scenario, path)}:
            rename(Review(self.scenario), changed)

    def _leave_out(self) -> None:
        """The last goes first, so that the others' paths hold."""
        change = self.change
        for each in reversed(self.left_out):
            path = each.listed.path
            if each.listed.unit is None:
                del value_at(self.scenario, path[:-1])[path[-1]]
                continue
            unit = value_at(self.scenario, unit_of(path))
            posts = [post for post in characters_in(change.ruleset, unit) if post[1].get("name") != each.name]
            strength = change.rules.strength(change.spec, change.ruleset.unit_type.model_validate(unit))[0]
            set_at(self.scenario, unit_of(path), change.formed(unit, strength, posts)[0])
        if names := [each.name for each in self.left_out if each.needs_a_word]:
            change.note_for_the_gm(f"Left out of the scenario: {listed(names)}.")

    def _marching_copy(self, veteran: Veteran) -> Written:
        change = self.change
        if not (veteran.unpaid and change.war.settings.lose_heart):
            return veteran.unit
        try:
            disheartened: Written = change.rules.lose_heart(change.spec, change.unit(veteran)).written()
        except ValidationError:
            raise BadInput(
                f"The card of {veteran.name} cannot hold the loss of heart. Pay the unit, or edit it."
            ) from None
        return disheartened

    def _in_the_part(self, own: Written, part: Written, *, is_unit: bool) -> Written:
        """With the part's postings, and the ground that it stands on."""
        change = self.change
        if self.earlier and (was := self.earlier.sent.get(own["id"])):
            updated: Written = brought_up_to_date(part, without(was, change.postings), without(own, change.postings))
            return updated
        if is_unit:
            unit, other = map(change.ruleset.unit_type.model_validate, (own, part))
            own = change.rules.on_ground_of(unit, other).written()
        for_this_battle = {key: value for key, value in part.items() if key in (*change.postings, "notes")}
        return for_this_battle | without(own, change.postings)

    def _fill(self, battle: Engagement, parts: list[Written], own: list[Written], *, is_unit: bool) -> list[Written]:
        """A side's units or its heroes: the scenario's, and after them the veterans who have no part in it."""
        marching = {record["id"]: record for record in own if record["id"] in self.marchers}
        battle.sent |= deepcopy(marching)
        battle.at_home += [record["id"] for record in own if record["id"] not in marching]
        filled = []
        for part in parts:
            if part.get("id") in marching:
                filled.append(self._in_the_part(marching.pop(part["id"]), part, is_unit=is_unit))
            elif self.earlier and part["id"] in self.earlier.sent:  # what brought it into the war has been undone
                self.change.note_for_the_gm(f"Left out, as not in the war: {part['name']}.")
            elif self.earlier and part["id"] not in self.change.ids_in_use:
                filled.append(part)
            else:
                filled.append(self.change.identify(without_ids(part)))
                battle.joining[filled[-1]["id"]] = deepcopy(filled[-1])
        return filled + list(marching.values())

    def _fill_side(self, battle: Engagement, number: int, army: Army) -> Written:
        change, side = self.change, self.scenario["sides"][number]
        keeps_its_spots = not self.prepared and army.home_side == number
        own = [self._marching_copy(veteran) for veteran in (*army.units, *army.unrevealed)]
        own = own if keeps_its_spots else [without(unit, change.spot_keys) for unit in own]
        units = self._fill(battle, side[ARMY], own, is_unit=True)
        heroes = self._fill(battle, change.heroes_of(side), army.heroes, is_unit=False)
        if not units and (away := next(filter(None, (self.away(veteran.unit) for veteran in army.units)), None)):
            raise BadInput(f"The units of {army.name} are away at {away.name}. Record that battle, or call it off.")
        party = [change.rules.party.key] if change.rules.party else []
        return deepcopy(change.side(army, units, heroes) | without(side, ["name", "purse", ARMY, FOR_HIRE, *party]))

    def _enter_as_it_is(self, number: int) -> Army:
        spec = self.change.ruleset.spec_type.model_validate(self.scenario)
        army = enter(self.change, spec, number, self.scenario["sides"][number])
        self.marchers.update(veteran.id for veteran in (*army.units, *army.unrevealed))
        self.marchers.update(hero["id"] for hero in army.heroes)
        rename(Review(self.scenario), {("sides", number): army.name})
        return army

    def finished(self) -> tuple[Engagement, Written]:
        change, scenario = self.change, self.scenario
        self._cast_the_parts()
        self._leave_out()
        learn_homebrew(change, scenario)
        first, second = (army or self._enter_as_it_is(number) for number, army in enumerate(self.armies))
        scenario["name"] = self.march.name or scenario["name"]
        battle = Engagement(new_id(), scenario["name"], (first.id, second.id), change.war.week, plan=self.plan)
        if earlier := self.earlier:
            battle.id, battle.draft, battle.plan = earlier.id, earlier.draft, earlier.plan
            battle.joining, battle.all_join = earlier.joining, earlier.all_join
        scenario["sides"] = [self._fill_side(battle, 0, first), self._fill_side(battle, 1, second)]
        change.war.battles.append(battle)
        change.note(None, f"{first.name} and {second.name} marched to {battle.name}.")
        _part_namesakes(change, scenario)
        drop_stale_postings(change, scenario)
        note_homebrew_set_aside(change, scenario, change.war.shared, "in this battle the scenario's")
        return battle, scenario | {"war_battle": battle.id}


def _part_namesakes(change: WarChange, scenario: Written) -> None:
    """Two armies may each have a captain of one name."""
    for fault in examine(change.ruleset, scenario)[1]:
        if fault.code == "twice" and shelf_of(fault.path) and inside_unit(fault.path):
            record = value_at(scenario, fault.path[:-1])
            taken = [name for name, _ in named(scenario)]
            wanted, record["name"] = record["name"], unused(record["name"], taken)
            change.note_for_the_gm(
                f"There is another {wanted} in this battle, so one is called {record['name']} there."
            )


def join_battle(change: WarChange, engagement: str, scenario: Written) -> Engagement:
    """As a battle's scenario is about to be fought. It may be an old copy, with some who can no longer march."""
    battle = with_id(change.war.waiting, engagement)
    call_the_roll(change.ruleset, scenario := deepcopy(scenario), battle.roll)
    sent, battle.sent = battle.sent, {}
    known, away = {each.id: each for each in everyone_known(change)}, change.away()
    for each in everyone_in(change.ruleset, scenario):
        if (own := known.get(identity := each.record["id"])) is None:
            continue
        if own.lost_in_battle or identity in away:
            why = own.words or f"Away at {away[identity].name}."
            raise BadInput(f"{own.name} cannot fight here. {why} On the war's page, press Bring it up to date.")
        battle.sent[identity] = sent.get(identity, each.record)
    battle.at_home += [identity for identity in sent if identity not in battle.sent]
    change.note(None, f"The armies took the field for {battle.name}.")
    return battle


def call_off(change: WarChange, engagement: str) -> None:
    battle = with_id(change.war.waiting, engagement)
    change.war.battles.remove(battle)
    change.note(None, f"{battle.name} was called off.")


def refuse_a_story_without_its_cast(camp: Camp, scenario: Written) -> None:
    """For a battle that goes straight to the field, and not to the builder, where the GM would mend it."""
    faults = examine(camp.ruleset, scenario)[1]
    unknown = {fold(name) for fault in faults if fault.code == "unknown" for name in fault.about}
    if missed := [each for each in everyone_known(camp) if fold(each.name) in unknown]:
        causes = " ".join(f"{each.name}: {each.words or 'Does not march.'}" for each in missed)
        raise BadInput(f"The story names some who are not in this battle. {causes} Draw it up on the war's page.")
