from skirmish.state import Skirmish, Unit
from wartable.kit import Dial, Seat, Standing, dial


def status(state: Skirmish, unit: Unit) -> str:
    if unit.left or not unit.hits:
        return "has left" if unit.left else "destroyed"
    if unit.reserve:
        return "in reserve" if unit.on_cue else f"arrives in round {unit.card.arrives}"
    return "to act" if state.to_act[:1] == [unit.name] and not state.outcome else unit.stance


def standings(state: Skirmish) -> list[Standing]:
    return [
        Standing(
            unit.name,
            unit.side,
            alive=unit.hits > 0,
            strength=unit.hits,
            full=unit.card.hits,
            dealt=unit.dealt,
            status=status(state, unit),
            reserve=unit.reserve,
            on_cue=unit.on_cue,
            left=unit.left,
        )
        for unit in state.units.values()
    ]


def units(state: Skirmish, seat: Seat) -> list[dict[str, object]]:
    shown: list[dict[str, object]] = []
    for unit in state.units.values():
        if seat.sees(unit.side, reserve=unit.reserve, on_cue=unit.on_cue):
            numbers = {"attack", "defence", "damage"} if seat.knows_numbers(unit.side) else set()
            card = unit.card.model_dump(include={"name", "archers", *numbers})
            shown.append({**card, "side": state.sides[unit.side]})
    return shown


def dials(state: Skirmish, name: str) -> list[Dial]:
    unit = state.units[name]
    return [dial(unit, "hits", 0, unit.card.hits), dial(unit, "card.attack"), dial(unit, "card.defence")]
