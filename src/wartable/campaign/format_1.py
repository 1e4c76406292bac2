"""Reads a war of format 1, in which characters had no ids and a battle did not list who marched.

Each step is brought up to date as it is read, so the ids that are given here follow from names, and are the same
every time.
"""

from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import cache
from hashlib import sha256
from itertools import pairwise

from wartable.analysis.breaking_points import breaking_point
from wartable.campaign.camp import Camp
from wartable.campaign.identities import characters_in, everyone_in, with_characters
from wartable.campaign.war import FORMAT, Army, Engagement, War, Written
from wartable.core.scenario.spec import PICTURE
from wartable.core.state.standing import ON_CUE
from wartable.core.story.plotting import held_back


def first_id(army: str, name: str) -> str:
    return sha256(f"{army} {name}".encode()).hexdigest()[:10]


def _places(camp: Camp, army: Army) -> Iterator[tuple[tuple[str, int], Written]]:
    """Each living character, after their place: the id of their unit or list, and their number in it."""
    lists = {"heroes": army.heroes, "idle": army.idle}
    for veteran in (*army.units, *army.unrevealed, *army.for_hire):
        lists[veteran.id] = with_characters(camp.ruleset, veteran.unit)[1:]
    return (((holder, place), each) for holder, among in lists.items() for place, each in enumerate(among))


def _give_ids(camp: Camp, army: Army) -> None:
    """The record of a lost unit had all who marched with it. Only those who are nowhere else are still with it."""
    given: set[str] = set()
    for place, character in _places(camp, army):
        by_name = first_id(army.id, character.get("name") or str(place))
        character["id"] = first_id(army.id, str(place)) if by_name in given else by_name
        given.add(character["id"])
    for number, mourned in enumerate(army.mourned):
        by_name = first_id(army.id, mourned.name)
        mourned.id = first_id(army.id, f"mourned {number}") if by_name in given else by_name
        given.add(mourned.id)
    for fallen in army.fallen:
        for post, character in characters_in(camp.ruleset, fallen.veteran.unit):
            identity = first_id(army.id, character.get("name") or fallen.id)
            if identity in given:
                fallen.followers.append((post, identity))
            else:
                character["id"] = identity
                given.add(identity)


def _with_ids(war: War) -> War:
    camp = Camp(war)
    for army in war.armies:
        _give_ids(camp, army)
    return war


def _ids_now(steps: list[War]) -> dict[str, str]:
    """From each character's id in the first of these steps to that in the last. They differ after a renaming."""
    ids: dict[str, str] = {}
    for before, after in pairwise(steps):
        was, now = (
            {(army.id, place): each["id"] for army in war.armies for place, each in _places(Camp(war), army)}
            for war in (before, after)
        )
        gone, new = set(was.values()) - set(now.values()), set(now.values()) - set(was.values())
        if was.keys() == now.keys():
            renamed = {was[place]: now[place] for place in was if was[place] in gone and now[place] in new}
            ids = renamed | {first: renamed.get(last, last) for first, last in ids.items()}
    return ids


def _as_it_marched(armies: list[str], steps: list[War]) -> Written:
    """A scenario of those armies as they were in the first of these steps, with the ids that they have in the last."""
    camp, ids = Camp(steps[0]), _ids_now(steps)
    own = [steps[0].army(army) for army in armies]
    scenario = deepcopy({"sides": [camp.side(army, [each.unit for each in army.units], army.heroes) for army in own]})
    for each in everyone_in(camp.ruleset, scenario):
        each.record["id"] = ids.get(each.record["id"], each.record["id"])
    return scenario


def _list_who_marched(camp: Camp, battle: Engagement, since_drawn_up: list[War], *, began_the_war: bool) -> None:
    """Any of both armies may have. The units of a battle that the war drew up have their ids."""
    battle.all_join = True
    for each in everyone_in(camp.ruleset, _as_it_marched(list(battle.armies), since_drawn_up)):
        if began_the_war or not each.is_unit:
            battle.roll[each.on_the_roll] = each.record["id"]
        if each.unit is None:
            battle.sent[each.record["id"]] = each.record


def _see_to_the_opening(camp: Camp, opening: Written, steps: list[War]) -> None:
    """Its characters get their ids, and the units that only an event brings are kept from the players."""
    armies = camp.war.armies[:2]
    marched = _as_it_marched([army.id for army in armies], steps)
    roll = {each.on_the_roll: each.record["id"] for each in everyone_in(camp.ruleset, marched)}
    for each in everyone_in(camp.ruleset, opening):
        each.record["id"] = each.record.get("id") or roll.get(each.on_the_roll)
    spec = held_back(camp.ruleset.spec_type.model_validate(opening))
    surprises = {unit.id for side in spec.sides for unit in side.units if unit.arrives == ON_CUE}
    for army in armies:
        army.unrevealed = [veteran for veteran in army.units if veteran.id in surprises]
        army.units = [veteran for veteran in army.units if veteran.id not in surprises]


def brought_to_format_2(step: int, as_stored: Callable[[int], War], ending_of: Callable[[str], str]) -> War:
    """`as_stored` gives any step of the war, as a new copy."""
    war, first = _with_ids(as_stored(step)), as_stored(0)
    camp, earlier = Camp(war), cache(lambda number: _with_ids(as_stored(number)))
    for battle in war.battles:
        if battle.result:
            battle.result.report, battle.result.ending = battle.id, ending_of(battle.id)
            continue
        drawn_up = step
        while drawn_up and battle.id in (each.id for each in earlier(drawn_up - 1).battles):
            drawn_up -= 1
        _list_who_marched(camp, battle, list(map(earlier, range(drawn_up, step + 1))), began_the_war=not drawn_up)
    if war.opening:
        _see_to_the_opening(camp, war.opening, list(map(earlier, range(step + 1))))
    if first.opening:
        war.shared |= {key: first.opening[key] for key in first.opening.keys() & {PICTURE}}
        for side, army in enumerate(war.armies[:2]):
            army.breaks_at = breaking_point(camp.ruleset.spec_type.model_validate(first.opening), side)
    war.format = FORMAT
    return war
