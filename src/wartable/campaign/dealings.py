"""What an army does between battles. What costs money is paid from its purse."""

from dataclasses import replace
from typing import Any

from wartable.campaign.change import WarChange
from wartable.campaign.war import GONE, Army, Veteran, character_with_id, with_id
from wartable.core.contract.campaigning import Dealing
from wartable.core.faults import BadInput
from wartable.core.words import find


def hire(change: WarChange, army: Army, unit: str) -> None:
    veteran = with_id(army.for_hire, unit)
    change.pay(army, change.cost(veteran), f"The army hired {veteran.name}.")
    army.for_hire.remove(veteran)
    army.units.append(veteran)


def dismiss(change: WarChange, army: Army, unit: str) -> None:
    """Or takes it off the list for hire."""
    veteran = with_id([*army.units, *army.for_hire, *army.unrevealed], unit)
    if veteran in army.unrevealed:
        army.unrevealed.remove(veteran)
        change.note_for_the_gm(f"{veteran.name} will never come.")
    elif veteran in army.for_hire:
        army.for_hire.remove(veteran)
        change.note(army, f"{veteran.name} can no longer be hired.")
    else:
        change.note(army, f"The army dismissed {veteran.name}.")
        change.note_if_away(veteran.unit)
        change.lose(army, veteran, "dismissed")


def pay_arrears(change: WarChange, army: Army, unit: str) -> None:
    veteran = with_id((veteran for veteran in army.units if veteran.unpaid), unit)
    change.pay(army, change.arrears(veteran), f"{veteran.name} got the back pay, and took heart.")
    veteran.unpaid = 0


def _carry_out(change: WarChange, army: Army, veteran: Veteran, dealing: Dealing[Any]) -> None:
    change.pay(army, change.price(veteran, dealing), f"{veteran.name} {dealing.done}.")
    change.rewrite(army, veteran, dealing.becomes)
    veteran.missing -= dealing.fills


def promote(change: WarChange, army: Army, unit: str) -> None:
    """It uses up all the service that was earned, so that one great battle is still one step."""
    veteran = with_id(army.units, unit)
    if (promotion := change.promotion(veteran)) is None:
        raise BadInput(f"{veteran.name} cannot be promoted: there is no higher step, or the card cannot hold it.")
    if change.service_wanted(veteran) and change.waived == "nothing":
        raise BadInput(
            f"A promotion takes {change.war.settings.service} service, and so far {veteran.name} earned "
            f"{veteran.service.earned}. A battle counts 1, and so does a foe broken."
        )
    if change.service_wanted(veteran) and change.waived == "service":
        promotion = replace(promotion, done=f"{promotion.done}, early, by the GM's word")
    _carry_out(change, army, veteran, promotion)
    veteran.service.earned = 0


def deal(change: WarChange, army: Army, unit: str, label: str) -> None:
    """One of the ruleset's own dealings."""
    veteran = with_id(army.units, unit)
    offered = change.rules.dealings(change.spec_of(army), change.unit(veteran), veteran.missing)
    if (dealing := next((each for each in offered if each.label == label), None)) is None:
        raise BadInput(f"That cannot be done for {veteran.name} now.")
    _carry_out(change, army, veteran, dealing)


def ransom(change: WarChange, army: Army, unit: str) -> None:
    """What is paid goes to the captors, if they keep a purse."""
    prisoner = with_id((fallen for fallen in army.fallen if fallen.fate == "prisoner"), unit)
    name, price, captor = prisoner.veteran.name, change.ransom(prisoner), change.war.army(prisoner.captor or "")
    paid = change.pay(
        army, price, f"A ransom brought {name} back from {captor.name}{change.bring_back(army, prisoner)}."
    )
    if paid and captor.purse is not None:
        change.earn(captor, paid, f"The ransom of {name}")


def transfer(change: WarChange, army: Army, unit: str, name: str, to: str) -> None:
    old, new, key = with_id(army.units, unit), with_id(army.units, to), change.muster.transferable
    if key is None or name not in change.transferables(old):
        raise BadInput(GONE)
    if not change.is_troops(new):
        raise BadInput(f"There are no troops in {new.name} for {name} to join.")
    if find(name, change.transferables(new)):
        raise BadInput(f"{name} is already with {new.name}.")
    old.unit[key].remove(name)
    new.unit[key] = [*change.transferables(new), name]
    change.set_strength(army, old, change.strength(old)[0])  # it may have added to its full strength
    change.note(army, f"{name} moved from {old.name} to {new.name}.")


def give_command(change: WarChange, army: Army, who: str, to: str) -> None:
    character, veteran = character_with_id(army.idle, who), with_id(change.leaderless(army), to)
    army.idle.remove(character)
    veteran.unit[str(change.rules.spared)] = character
    change.note(army, f"{character['name']} took command of {veteran.name}.")


def level_up(change: WarChange, army: Army, who: str) -> None:
    hero = character_with_id(army.heroes, who)
    if (step := change.level_up(hero)) is None:
        raise BadInput(f"{hero['name']} has no level to gain.")
    army.heroes[army.heroes.index(hero)] = step.becomes.written()
    change.note(army, f"{hero['name']} {step.done}.")
