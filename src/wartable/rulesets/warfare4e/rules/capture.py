"""Leaving the field, and taking control of siege equipment."""

from dataclasses import replace

from wartable.core.fate import Choice, Fate
from wartable.core.standing import Deed
from wartable.rulesets.warfare4e.rules.positions import stop_besieging
from wartable.rulesets.warfare4e.rules.state import Battlefield, Status, Unit


def record_deed(state: Battlefield, unit: Unit, deed: Deed) -> None:
    if unit.commander:
        state.commanders[unit.commander].deeds += (deed,)


def take_off_field(state: Battlefield, unit: Unit, status: Status, fate: Fate) -> None:
    """Its sieges and marks end with it, and a crew shares the lot of its equipment."""
    unit.status, unit.inside, unit.effects, unit.temporary_hp = status, None, [], 0
    for name in unit.besieging:
        stop_besieging(state, unit, name, fate)
    for other in state.units.values():
        if other.effects:
            other.effects = [each for each in other.effects if each.what != "marked" or each.by != unit.name]
    if unit.crew:
        crew, unit.crew = state.units[unit.crew], None
        crew.status, crew.hp = "dead", 0
        fate.tell("{} is lost with it.", crew.name)


def can_take(state: Battlefield, company: Unit, wreck: Unit) -> bool:
    return (
        company.status == "fighting"
        and company.card.kind == "company"
        and wreck.inside in (None, company.inside)
        and state.adjacent(company, wreck)
        and not company.has("stunned")
    )


def offer_wreck(state: Battlefield, wreck: Unit, first: int, fate: Fate) -> None:
    for side in (first, 1 - first):
        for company in state.fighting(side):
            if can_take(state, company, wreck):
                choice = Choice(
                    "capture",
                    side,
                    f"{company.name} can take control of {wreck.name}, and would leave play to be its crew.",
                    (f"Take control of {wreck.name}", "Leave it"),
                    (company.name, wreck.name),
                    character=company.commander,
                )
                if fate.choose(choice) == 0:
                    take_control(state, company, wreck, fate)
                    return


def take_control(state: Battlefield, company: Unit, engine: Unit, fate: Fate) -> None:
    fate.tell("{} takes control of {} for {}.", company.name, engine.name, state.sides[company.side])
    record_deed(state, company, Deed("took control of", engine.name))
    take_off_field(state, company, "crew", fate)
    engine.status, engine.side, engine.hp, engine.crew = "fighting", company.side, engine.card.hp, company.name
    engine.commander, company.commander = company.commander, None
    own = {power.name for power in engine.card.powers}
    engine.spent = (*(name for name in engine.spent if name in own), *company.spent)
    if engine.commander:
        state.commanders[engine.commander].company = engine.name

    # The two change places in initiative, and an effect still ends at the place where it would have.
    swap = {company.name: engine.name, engine.name: company.name}
    state.order = [swap.get(name, name) for name in state.order]
    engine.initiative, company.initiative = company.initiative, engine.initiative
    for unit in state.units.values():
        unit.effects = [replace(each, whose=swap[each.whose]) if each.whose in swap else each for each in unit.effects]
    if state.now.unit in swap:
        state.now.unit, state.now.actions = swap[state.now.unit], ()
