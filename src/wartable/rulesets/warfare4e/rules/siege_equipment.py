"""Taking control of siege equipment that is put out of action."""

from wartable.kit import Choice, Deed, Fate
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.casualties import change_hands, record_deed, take_off_field
from wartable.rulesets.warfare4e.rules.initiative import swap_places


def why_not_take_control(state: Battlefield, company: Unit, wreck: Unit) -> str | None:
    able = company.status == "fighting" and company.card.kind == "company" and not company.hindered("no actions")
    if able and wreck.inside in (None, company.inside) and state.adjacent(company, wreck):
        return None
    return "Only an adjacent company takes control of siege equipment, and not through a wall."


def wrecks_at_hand(state: Battlefield, company: Unit) -> list[Unit]:
    return [
        wreck
        for wreck in state.units.values()
        if wreck.status == "wreck" and not why_not_take_control(state, company, wreck)
    ]


def offer_wreck(state: Battlefield, wreck: Unit, first: int, fate: Fate) -> None:
    """Each adjacent company is asked, those of the side `first` before the others."""
    for side in (first, 1 - first):
        for company in state.fighting(side):
            if not why_not_take_control(state, company, wreck):
                choice = Choice(
                    "capture",
                    side,
                    f"{company.name} can take control of {wreck.name}, and would leave play to be the crew.",
                    (f"Take control of {wreck.name}", "Leave it"),
                    (company.name, wreck.name),
                    unit=company.name,
                )
                if fate.choose(choice) == 0:
                    take_control(state, company, wreck, fate)
                    return


def take_control(state: Battlefield, company: Unit, engine: Unit, fate: Fate) -> None:
    fate.tell("{} took control of {} for {}.", company.name, engine.name, state.sides[company.side])
    record_deed(state, company, Deed("took control of", engine.name))
    take_off_field(state, company, "crew", fate)
    if engine.side != company.side:
        change_hands(engine, company, fate)
    engine.status, engine.hp, engine.crew = "fighting", engine.card.hp, company.name
    engine.force = company.force
    engine.commander, company.commander = company.commander, None
    own = {power.name for power in engine.card.powers}
    engine.spent = (*(name for name in engine.spent if name in own), *company.spent)
    if engine.commander:
        state.commanders[engine.commander].company = engine.name
    swap_places(state, company, engine)
