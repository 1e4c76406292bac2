"""What an army does between battles. What costs money is paid from its purse."""

from typing import Any

from wartable.campaign.camp import WarChange
from wartable.campaign.war import GONE, Army, Veteran, with_id, with_name
from wartable.core.contract.campaigning import Dealing
from wartable.core.faults import BadInput
from wartable.core.words import find


def hire(change: WarChange, army: Army, unit: str) -> None:
    veteran = with_id(army.for_hire, unit)
    change.pay(army, change.cost(veteran), f"{veteran.name} is hired.")
    army.for_hire.remove(veteran)
    army.units.append(veteran)


def dismiss(change: WarChange, army: Army, unit: str) -> None:
    """Or takes it off the list for hire."""
    veteran = with_id([*army.units, *army.for_hire], unit)
    if veteran in army.for_hire:
        army.for_hire.remove(veteran)
        change.note(army, f"{veteran.name} is no longer for hire.")
    else:
        change.lose(army, veteran, "dismissed")
        change.note(army, f"{veteran.name} is dismissed.")


def pay_arrears(change: WarChange, army: Army, unit: str) -> None:
    veteran = with_id((veteran for veteran in army.units if veteran.unpaid), unit)
    change.pay(army, change.arrears(veteran), f"{veteran.name} gets its back pay, and takes heart.")
    veteran.unpaid = 0


def _carry_out(change: WarChange, army: Army, veteran: Veteran, dealing: Dealing[Any]) -> None:
    change.pay(army, change.price(veteran, dealing), f"{veteran.name} {dealing.done}.")
    veteran.unit = dealing.becomes.written()
    veteran.missing -= dealing.fills


def promote(change: WarChange, army: Army, unit: str) -> None:
    """It uses up all the service that was earned, so that one great battle is still one step."""
    veteran = with_id(army.units, unit)
    if (promotion := change.promotion(veteran)) is None:
        raise BadInput(f"{veteran.name} cannot be promoted.")
    if change.service_wanted(veteran) and not change.waived:
        raise BadInput(
            f"A promotion takes {change.war.settings.service} service, and {veteran.name} has earned "
            f"{veteran.service.earned}. A battle counts 1, and so does a foe broken."
        )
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
    paid = change.pay(army, price, f"{name} is ransomed from {captor.name}{change.bring_back(army, prisoner)}.")
    if paid and captor.purse is not None:
        change.earn(captor, paid, f"The ransom of {name}.")


def transfer(change: WarChange, army: Army, unit: str, name: str, to: str) -> None:
    old, new, key = with_id(army.units, unit), with_id(army.units, to), change.muster.transferable
    if key is None or name not in change.transferables(old):
        raise BadInput(GONE)
    if not change.is_troops(new):
        raise BadInput(f"{new.name} has no troops for {name} to join.")
    if find(name, change.transferables(new)):
        raise BadInput(f"{new.name} already has {name}.")
    old.unit[key].remove(name)
    new.unit[key] = [*change.transferables(new), name]
    change.set_strength(old, change.strength(old)[0])  # it may have added to its full strength
    change.note(army, f"{name} moves from {old.name} to {new.name}.")


def give_command(change: WarChange, army: Army, name: str, to: str) -> None:
    character, veteran = with_name(army.idle, name), with_id(change.leaderless(army), to)
    army.idle.remove(character)
    veteran.unit[str(change.rules.spared)] = character
    change.note(army, f"{name} takes command of {veteran.name}.")


def level_up(change: WarChange, army: Army, name: str) -> None:
    hero = army.hero(name)
    if (step := change.level_up(hero)) is None:
        raise BadInput(f"{name} has no level to gain.")
    army.heroes[army.heroes.index(hero)] = step.becomes.written()
    change.note(army, f"{name} {step.done}.")
