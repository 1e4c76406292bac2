"""The GM's last word on a war. Each change is in the ledger like any other."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from pydantic import ValidationError

from wartable.campaign.camp import Camp
from wartable.campaign.change import WarChange
from wartable.campaign.founding import learn_homebrew
from wartable.campaign.war import GONE, Army, Settings, Veteran, Written, character_with_id, with_id
from wartable.core.contract.campaigning import Missing
from wartable.core.contract.wording import wording_of
from wartable.core.faults import BadInput
from wartable.core.orders.witness import in_words
from wartable.core.scenario.model import explain
from wartable.core.scenario.paths import ARMY, texts
from wartable.core.scenario.spec import without_ids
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
            change.note(None, f"The GM changed “{field.title}” from {in_words(old)} to {in_words(new)}.")
    war.name, war.settings = name, settings


def set_purse(change: WarChange, army: Army, purse: int | None, income: int, why: str = "") -> None:
    if purse is None and income:
        raise BadInput(f"An income needs a purse to go into. Give {army.name} a purse, even one of 0, or no income.")
    if purse != army.purse:
        words = "took away the purse" if purse is None else f"set the purse to {change.money(purse)}"
        change.note(army, f"The GM {words}{f': {why}' if why else '.'}", (purse or 0) - (army.purse or 0))
    if income != army.income:
        change.note(army, f"Its income is now {change.money(income)} a season.")
    army.purse, army.income = purse, income


def count_coins(change: WarChange, purses: Mapping[str, tuple[int | None, int]] | None) -> None:
    """The answer to the question that a new war asks: each army's purse and income by its id, or None for no."""
    change.war.asks_about_coins = False
    change.note(None, "Coins are counted in this war." if purses else "No coins are counted in this war.")
    for army in change.war.armies:
        set_purse(change, army, *(purses[army.id] if purses else (None, 0)))


def set_army(change: WarChange, army: Army, name: str, recovery: int) -> None:
    if name != army.name:
        refuse_if_taken(name, [other.name for other in change.war.armies if other is not army])
        change.note(army, f"Its name changes from {army.name} to {name}.")
    if recovery != army.recovery:
        change.note(army, f"It now recovers {recovery}% of its strength a week.")
    army.name, army.recovery = name, recovery


def restore(change: WarChange, army: Army, unit: str) -> None:
    fallen = with_id((fallen for fallen in army.fallen if not fallen.lone), unit)
    if fallen.fate in ("taken", "merged"):
        raise BadInput(f"{fallen.name} became a part of another {'army' if fallen.fate == 'taken' else 'unit'}.")
    change.note(army, f"The GM brought back {fallen.name}{change.bring_back(army, fallen)}.")


def restore_character(change: WarChange, army: Army, who: str) -> None:
    """To their old post, if their unit still stands. They take back a unit that was only them."""
    mourned = with_id(army.mourned, who)
    if (character := mourned.character) is None:
        raise BadInput(GONE)
    army.mourned.remove(mourned)
    change.note(army, f"The GM brought back {mourned.name}.")
    if mourned.served is None:
        army.heroes.append(character)
        return
    unit, post = mourned.served
    if lone := next((fallen for fallen in army.fallen if fallen.id == unit and fallen.lone), None):
        army.fallen.remove(lone)
        army.units.append(lone.veteran)
        lone.veteran.missing = Missing()
        change.regroup(army, lone.veteran, 1, [(post, character)])
    elif (veteran := next((each for each in army.units if each.id == unit), None)) and _has_room(change, veteran, post):
        posts, strength = [(post, character), *change.posts(veteran)], change.strength(veteran)[0]
        if change.rules.membership:  # if they have been replaced, the unit does not grow
            strength = max(strength + min(1, veteran.missing.dead), len(posts))
        veteran.missing -= Missing(dead=1, posts={post: 1})
        if post == "commander":
            change.note(army, f"{mourned.name} took command of {veteran.name} again.")
        change.regroup(army, veteran, strength, posts)
    elif change.keeps_the_unitless:
        change.go_on_alone(army, character)
    else:
        raise BadInput(f"{mourned.name} has no post to come back to: that in {mourned.unit} is lost, or is taken.")


def _has_room(change: WarChange, veteran: Veteran, post: str) -> bool:
    return bool(change.rules.membership) or post not in veteran.unit


def take_alive(change: WarChange, army: Army, unit: str) -> None:
    fallen = with_id((fallen for fallen in army.fallen if fallen.fate == "killed" and not fallen.lone), unit)
    fallen.fate = "prisoner"
    change.note(army, f"The GM ruled that the enemy took {fallen.name} prisoner.")


def remove_hero(change: WarChange, army: Army, who: str) -> None:
    army.heroes.remove(hero := character_with_id(army.heroes, who))
    change.mourn(army, hero).fate = "dismissed"
    change.note(army, f"{hero['name']} left the army.")
    change.note_if_away(hero)


def _differences(camp: Camp, before: Written, after: Written) -> Iterator[str]:
    def is_plain(value: Any) -> bool:
        return not isinstance(value, dict | list) and len(str(value)) <= 40

    for key in before | after:
        old, new, label = before.get(key), after.get(key), wording_of(camp.ruleset).label(key)
        if old != new:
            shown = is_plain(old) and is_plain(new) and key != "notes"  # the army's players read its ledger
            yield f"{label} from {in_words(old)} to {in_words(new)}" if shown else f"{label} changed"


def _follow_name(change: WarChange, before: Written, after: Written) -> None:
    """Whoever is posted by a unit's name, such as a hero who leads it, stays with it."""
    old, new = before.get("name"), after.get("name")
    if not old or not new or old == new:
        return
    change.war.once_called[old] = before["id"]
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
        change.pay(army, change.rise_in_cost(veteran, becomes), f"The army refitted {veteran.name}: {changes}.")
    else:
        change.note(army, f"The GM changed {veteran.name}: {changes}.")
    before, posts = veteran.unit, change.posts(veteran)
    was_whole = change.rules.strength(change.spec, change.unit(veteran))[1]
    change.rewrite(army, veteran, becomes)
    veteran.missing -= Missing(dead=max(0, change.rules.strength(change.spec, becomes)[1] - was_whole))
    _follow_name(change, before, veteran.unit)
    staying = {character["id"]: character for _, character in change.posts(veteran)}
    for post, character in posts:
        if character["id"] in staying:
            _follow_name(change, character, staying[character["id"]])
        elif veteran in army.units:
            change.mourn(army, character, (veteran, post)).fate = "dismissed"


def add_unit(change: WarChange, army: Army, written: Written, *, for_hire: bool) -> None:
    veteran = change.newcomer(change.ruleset.unit_type.model_validate(written).written())
    (army.for_hire if for_hire else army.units).append(veteran)
    change.note(army, f"The GM {'offered' if for_hire else 'added'} {veteran.name}{' for hire' if for_hire else ''}.")


def write_hero(change: WarChange, army: Army, who: str | None, written: Written) -> None:
    """In place of the hero with that id, or else as a new one."""
    if (party := change.rules.party) is None:
        raise BadInput("In this game every character is in a unit.")
    try:
        hero = party.hero_type.model_validate(written | {"id": who}).written()
    except ValidationError as refusal:
        raise BadInput(f"{written.get('name')}: {explain(refusal.errors()[0])}") from None
    if who is None:
        army.heroes.append(change.identify(hero))
        change.note(army, f"{hero['name']} joined the army.")
    elif changes := "; ".join(_differences(change, before := character_with_id(army.heroes, who), hero)):
        army.heroes[army.heroes.index(before)] = hero
        change.note(army, f"The GM changed {before['name']}: {changes}.")
        _follow_name(change, before, hero)


def import_heroes(change: WarChange, army: Army, characters: list[Written]) -> None:
    """Each updates the hero of their name, or else joins the army. A party's file may still have its dead in it."""
    if (importer := change.hero_importer) is None:
        raise BadInput("In this game characters do not come from a file.")
    side = change.side(army, [], deepcopy(army.heroes))
    for character in characters:
        importer.keep(side, without_ids(character))
    for hero in change.heroes_of(side):
        if not hero.get("id") and find(hero["name"], [lost.name for lost in army.dead]):
            change.note_for_the_gm(f"{hero['name']} is among the fallen, and is left out.")
            continue
        if not hero.get("id"):
            refuse_if_taken(hero["name"], change.names())
        write_hero(change, army, hero.get("id"), hero)


def reinforce(change: WarChange, army: Army, coming: Lists, homebrew: Lists) -> None:
    """`coming` has lists of units and heroes, as a side does."""
    if names := [piece["name"] for pieces in homebrew.values() for piece in pieces]:
        learn_homebrew(change, homebrew)
        change.note_for_the_gm(f"The GM added homebrew: {listed(names)}.")
    for unit in coming.get(ARMY, []):
        add_unit(change, army, unit, for_hire=False)
    for hero in change.heroes_of(coming):
        write_hero(change, army, None, hero)
