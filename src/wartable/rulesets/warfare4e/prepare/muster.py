"""What the rest of Wartable is given between battles, with the printed card and the builder's offers."""

from collections.abc import Sequence

from wartable.kit import (
    BLOCKING,
    BRIDGE,
    DIFFICULT,
    HILL,
    MOST_SQUARES,
    OPEN,
    ROAD,
    TERRAIN,
    WATER,
    WOODS,
    Fate,
    Forbidden,
    Muster,
    Path,
    PrintedCard,
    SquareMap,
    Terrain,
    find,
    forbid_errors,
)
from wartable.rulesets.warfare4e.model.scenario import CompanySpec, Spec
from wartable.rulesets.warfare4e.model.state import Battlefield
from wartable.rulesets.warfare4e.prepare import printed
from wartable.rulesets.warfare4e.prepare.deploy import OPEN_FIELD, Deployment, enlist
from wartable.rulesets.warfare4e.prepare.faults import holdable, may_pick, unit_faults
from wartable.rulesets.warfare4e.prepare.levy import LEVY
from wartable.rulesets.warfare4e.prepare.printed import glossary
from wartable.rulesets.warfare4e.prepare.recruiting import changes, raise_army, recruit
from wartable.rulesets.warfare4e.rules.companies import card_of, powers_named
from wartable.rulesets.warfare4e.rules.reserves import join_battle

MAP = SquareMap(
    terrain={
        OPEN: Terrain(TERRAIN[OPEN], "plain"),
        DIFFICULT: Terrain(TERRAIN[DIFFICULT], "rough"),
        WOODS: Terrain(TERRAIN[WOODS], "trees"),
        WATER: Terrain(TERRAIN[WATER], "waves"),
        BLOCKING: Terrain(TERRAIN[BLOCKING], "solid"),
        BRIDGE: Terrain(TERRAIN[BRIDGE], "planks"),
        ROAD: Terrain(TERRAIN[ROAD], "track"),
        HILL: Terrain(TERRAIN[HILL], "slope"),
    },
    most_squares=MOST_SQUARES,
    rows_key="map",
    picture_key="picture",
    picture_box_key="picture_box",
    spot_key="at",
    shelter_key="inside",
    size_key="size",
)


def card(spec: Spec, unit: CompanySpec) -> PrintedCard:
    own, pc = card_of(spec, unit), unit.commander
    led = (f"{pc.name}, {pc.source} {pc.role}", powers_named(spec, pc.powers)) if pc else ("", ())
    price, blocks = f"{own.cost:,} gp", printed.blocks(own, *led)
    return PrintedCard(unit.name, printed.kind(own), own.emblem, price, blocks, own.troops)


def offers(spec: Spec, path: Path) -> Sequence[str]:
    match path:
        case ("sides", int(side), "units" | "for_hire" as key, int(place), "commander", "powers", *_):
            units = getattr(spec.sides[side], key)
            pc = units[place].commander if place < len(units) else None
            return [power.name for power in spec.all_powers().values() if pc and may_pick(pc, power)]
        case ("sides", _, _, _, "mercenaries", *_):
            return [mercenary.name for mercenary in spec.all_mercenaries().values()]
        case ("sides", int(side), _, _, "inside"):
            return [unit.name for unit in spec.sides[side].units if unit.role in ("Fortification", "Transport")]
        case ("mercenaries", _, "powers", *_) | ("sides", _, _, _, "own_powers", *_):
            return [power.name for power in spec.all_powers().values()]
        case ("hold", "fortification"):
            return holdable(spec)
    return []


MUSTER: Muster[Spec, CompanySpec] = Muster(
    currency="gp",
    card=card,
    cost=lambda spec, unit: card_of(spec, unit).cost,
    offers=offers,
    blank=lambda: {"map": [OPEN * OPEN_FIELD[0]] * OPEN_FIELD[1]},
    recruit=recruit,
    raise_army=raise_army,
    changes=changes,
    glossary=glossary,
    levy=LEVY,
    ground=MAP,
    transferable="mercenaries",
)


# Joining a battle that is under way.


def bring_in(state: Battlefield, spec: Spec, side: int, written: CompanySpec, fate: Fate) -> None:
    forbid_errors(unit_faults(spec, (), written))
    if (pc := written.commander) and find(pc.name, [*state.sides, *state.units, *state.commanders, written.name]):
        raise Forbidden(f"The name '{pc.name}' is taken.")
    deployment = Deployment(state)
    for other in state.units.values():
        if other.on_field and not other.inside:
            deployment.count_in(other)
    unit = enlist(state, spec, side, written)
    if fault := deployment.place((), unit, written, len(state.fighting(side))):
        raise Forbidden(fault.message)
    if unit.status == "fighting":
        join_battle(state, unit, fate)
