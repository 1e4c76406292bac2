"""What an army does between battles. What costs money is paid from its purse."""

from typing import Any

from wartable.campaign.clerk import Clerk
from wartable.campaign.war import GONE, Army, Veteran, with_id, with_name
from wartable.core.campaigning import Dealing
from wartable.core.faults import BadInput
from wartable.core.words import find


def hire(clerk: Clerk, army: Army, unit: str) -> None:
    veteran = with_id(army.for_hire, unit)
    clerk.pay(army, clerk.cost(veteran), f"{veteran.name} is hired.")
    army.for_hire.remove(veteran)
    army.units.append(veteran)


def dismiss(clerk: Clerk, army: Army, unit: str) -> None:
    """Or takes it off the list for hire."""
    veteran = with_id([*army.units, *army.for_hire], unit)
    if veteran in army.for_hire:
        army.for_hire.remove(veteran)
        clerk.note(army, f"{veteran.name} is no longer for hire.")
    else:
        clerk.lose(army, veteran, "dismissed")
        clerk.note(army, f"{veteran.name} is dismissed.")


def pay_arrears(clerk: Clerk, army: Army, unit: str) -> None:
    veteran = with_id((veteran for veteran in army.units if veteran.unpaid), unit)
    clerk.pay(army, clerk.arrears(veteran), f"{veteran.name} gets its back pay, and takes heart.")
    veteran.unpaid = 0


def _carry_out(clerk: Clerk, army: Army, veteran: Veteran, dealing: Dealing[Any]) -> None:
    clerk.pay(army, clerk.price(veteran, dealing), f"{veteran.name} {dealing.done}.")
    veteran.unit = dealing.becomes.written()
    veteran.missing -= dealing.fills


def promote(clerk: Clerk, army: Army, unit: str) -> None:
    """It uses up all the service that was earned, so that one great battle is still one step."""
    veteran = with_id(army.units, unit)
    if (promotion := clerk.promotion(veteran)) is None:
        raise BadInput(f"{veteran.name} cannot be promoted.")
    if clerk.service_wanted(veteran) and not clerk.waived:
        raise BadInput(
            f"A promotion takes {clerk.war.settings.service} service, and {veteran.name} has earned "
            f"{veteran.service.earned}. A battle counts 1, and so does a foe broken."
        )
    _carry_out(clerk, army, veteran, promotion)
    veteran.service.earned = 0


def deal(clerk: Clerk, army: Army, unit: str, label: str) -> None:
    """One of the ruleset's own dealings."""
    veteran = with_id(army.units, unit)
    offered = clerk.rules.dealings(clerk.spec_of(army), clerk.unit(veteran), veteran.missing)
    if (dealing := next((each for each in offered if each.label == label), None)) is None:
        raise BadInput(f"That cannot be done for {veteran.name} now.")
    _carry_out(clerk, army, veteran, dealing)


def ransom(clerk: Clerk, army: Army, unit: str) -> None:
    """What is paid goes to the captors, if they keep a purse."""
    prisoner = with_id((fallen for fallen in army.fallen if fallen.fate == "prisoner"), unit)
    name, price, captor = prisoner.veteran.name, clerk.ransom(prisoner), clerk.war.army(prisoner.captor or "")
    paid = clerk.pay(army, price, f"{name} is ransomed from {captor.name}{clerk.bring_back(army, prisoner)}.")
    if paid and captor.purse is not None:
        clerk.earn(captor, paid, f"The ransom of {name}.")


def move_mercenary(clerk: Clerk, army: Army, unit: str, mercenary: str, to: str) -> None:
    old, new, key = with_id(army.units, unit), with_id(army.units, to), clerk.muster.transferable
    if key is None or mercenary not in clerk.mercenaries(old):
        raise BadInput(GONE)
    if not clerk.is_troops(new):
        raise BadInput(f"{new.name} has no troops for {mercenary} to join.")
    if find(mercenary, clerk.mercenaries(new)):
        raise BadInput(f"{new.name} already has {mercenary}.")
    old.unit[key].remove(mercenary)
    new.unit[key] = [*clerk.mercenaries(new), mercenary]
    clerk.set_strength(old, clerk.strength(old)[0])  # the mercenary may have added to its full strength
    clerk.note(army, f"{mercenary} moves from {old.name} to {new.name}.")


def give_command(clerk: Clerk, army: Army, name: str, to: str) -> None:
    character, veteran = with_name(army.idle, name), with_id(clerk.leaderless(army), to)
    army.idle.remove(character)
    veteran.unit[str(clerk.rules.spared)] = character
    clerk.note(army, f"{name} takes command of {veteran.name}.")


def level_up(clerk: Clerk, army: Army, name: str) -> None:
    hero = army.hero(name)
    if (step := clerk.level_up(hero)) is None:
        raise BadInput(f"{name} has no level to gain.")
    army.heroes[army.heroes.index(hero)] = step.becomes.written()
    clerk.note(army, f"{name} {step.done}.")
