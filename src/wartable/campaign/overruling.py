"""The GM's last word on a war. Each change is in the ledger like any other."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from pydantic import ValidationError

from wartable.campaign.camp import Camp, WarChange
from wartable.campaign.founding import learn_homebrew
from wartable.campaign.war import Army, Settings, Written, with_id
from wartable.core.contract.campaigning import Missing
from wartable.core.contract.wording import wording_of
from wartable.core.faults import BadInput
from wartable.core.orders.witness import in_words
from wartable.core.scenario.model import explain
from wartable.core.scenario.paths import ARMY, texts
from wartable.core.state.state import Lists
from wartable.core.words import find, fold, listed
from wartable.drafts.naming import repoint


def refuse_if_taken(name: str, others: list[str]) -> None:
    if find(name, others):
        raise BadInput(f"The name '{name}' is taken in this war.")


def set_rulings(change: WarChange, name: str, settings: Settings) -> None:
    war = change.war
    if name != war.name:
        change.note(None, f"The war is now called {name}.")
    for key, field in Settings.model_fields.items():
        if (old := getattr(war.settings, key)) != (new := getattr(settings, key)):
            change.note(None, f"The GM changes “{field.title}” from {in_words(old)} to {in_words(new)}.")
    war.name, war.settings = name, settings


def set_army(change: WarChange, army: Army, name: str, purse: int | None, recovery: int, why: str = "") -> None:
    if name != army.name:
        refuse_if_taken(name, [other.name for other in change.war.armies if other is not army])
        change.note(army, f"{army.name} is now called {name}.")
    if purse != army.purse:
        words = "takes away the purse" if purse is None else f"sets the purse to {change.money(purse)}"
        change.note(army, f"The GM {words}{f': {why}' if why else '.'}", (purse or 0) - (army.purse or 0))
    if recovery != army.recovery:
        change.note(army, f"It now recovers {recovery}% of its strength a week.")
    army.name, army.purse, army.recovery = name, purse, recovery


def restore(change: WarChange, army: Army, unit: str) -> None:
    fallen = with_id(army.fallen, unit)
    if any(veteran.id == unit for other in change.war.armies for veteran in other.units):
        raise BadInput(f"{fallen.veteran.name} now fights for another army.")
    change.note(army, f"The GM brings back {fallen.veteran.name}{change.bring_back(army, fallen)}.")


def take_alive(change: WarChange, army: Army, unit: str) -> None:
    fallen = with_id((fallen for fallen in army.fallen if fallen.fate == "killed"), unit)
    fallen.fate = "prisoner"
    change.note(army, f"The GM rules that {fallen.veteran.name} was taken prisoner.")


def remove_hero(change: WarChange, army: Army, name: str) -> None:
    army.heroes.remove(army.hero(name))
    change.note(army, f"{name} leaves the army.")


def _differences(camp: Camp, before: Written, after: Written) -> Iterator[str]:
    def is_plain(value: Any) -> bool:
        return not isinstance(value, dict | list) and len(str(value)) <= 40

    for key in before | after:
        old, new, label = before.get(key), after.get(key), wording_of(camp.ruleset).label(key)
        if old != new:
            shown = is_plain(old) and is_plain(new) and key != "notes"  # the army's players read its ledger
            yield f"{label} from {in_words(old)} to {in_words(new)}" if shown else f"{label} changed"


def _follow_name(change: WarChange, old: str, new: str) -> None:
    """Whoever is posted by a unit's name, such as a hero who leads it, stays with it."""
    for army in change.war.armies:
        for record in (*army.heroes, *(veteran.unit for veteran in army.units)):
            posts = [(path, text) for path, text in texts(record) if path[0] in change.postings and path[0] != "force"]
            repoint(record, {path: new for path, text in posts if fold(text) == fold(old)})


def rewrite_unit(change: WarChange, army: Army, unit: str, written: Written, *, paid: bool) -> None:
    """If it is `paid` for, as new equipment would be, it costs the rise in the unit's cost."""
    veteran = with_id([*army.units, *army.for_hire], unit)
    becomes = change.ruleset.unit_type.model_validate({**written, "id": veteran.id})
    if not (changes := "; ".join(_differences(change, veteran.unit, becomes.written()))):
        return
    if paid:
        change.pay(army, change.rise_in_cost(veteran, becomes), f"{veteran.name} is refitted: {changes}.")
    else:
        change.note(army, f"The GM changes {veteran.name}: {changes}.")
    old_name, was_whole = veteran.name, change.rules.strength(change.spec, change.unit(veteran))[1]
    veteran.unit = becomes.written()
    veteran.missing -= Missing(dead=max(0, change.rules.strength(change.spec, becomes)[1] - was_whole))
    _follow_name(change, old_name, veteran.name)


def add_unit(change: WarChange, army: Army, written: Written, *, for_hire: bool) -> None:
    veteran = change.newcomer(change.ruleset.unit_type.model_validate(written).written())
    (army.for_hire if for_hire else army.units).append(veteran)
    change.note(army, f"The GM {'offers' if for_hire else 'adds'} {veteran.name}{' for hire' if for_hire else ''}.")


def write_hero(change: WarChange, army: Army, name: str | None, written: Written) -> None:
    """In place of the hero of that name, or else as a new one."""
    if (party := change.rules.party) is None:
        raise BadInput("In this game every character is in a unit.")
    try:
        hero = party.hero_type.model_validate(written).written()
    except ValidationError as refusal:
        raise BadInput(f"{written.get('name')}: {explain(refusal.errors()[0])}") from None
    if name is None:
        army.heroes.append(hero)
        change.note(army, f"{hero['name']} joins the army.")
    elif changes := "; ".join(_differences(change, army.hero(name), hero)):
        army.heroes[army.heroes.index(army.hero(name))] = hero
        change.note(army, f"The GM changes {name}: {changes}.")


def import_heroes(change: WarChange, army: Army, characters: list[Written]) -> None:
    """Each updates the hero of their name, or else joins the army."""
    if (importer := change.hero_importer) is None:
        raise BadInput("In this game characters do not come from a file.")
    side = change.side(army, [], deepcopy(army.heroes))
    for character in characters:
        importer.keep(side, character)
    known = [hero["name"] for hero in army.heroes]
    for hero in change.heroes_of(side):
        if hero["name"] not in known:
            refuse_if_taken(hero["name"], change.names())
        write_hero(change, army, find(hero["name"], known), hero)


def reinforce(change: WarChange, army: Army, coming: Lists, homebrew: Lists) -> None:
    """`coming` has lists of units and heroes, as a side does."""
    if names := [piece["name"] for pieces in homebrew.values() for piece in pieces]:
        learn_homebrew(change, homebrew)
        change.note(None, f"The GM adds homebrew: {listed(names)}.")
    for unit in coming.get(ARMY, []):
        add_unit(change, army, unit, for_hire=False)
    for hero in change.heroes_of(coming):
        write_hero(change, army, None, hero)
