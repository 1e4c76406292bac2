"""The stage: two lines of battle, with the heroes on the flanks, and a foray in close-up."""

from wartable.kit import (
    HEIGHT,
    MARGIN,
    ROUGHLY,
    WIDTH,
    Box,
    CloseUp,
    Piece,
    Scene,
    Seat,
    draw_up_lines,
    face_to_face,
    in_ranks,
    line_up,
    name_lines,
)
from wartable.rulesets.foray5e.model.state import Battlefield, Fighter, Unit
from wartable.rulesets.foray5e.rules.foray.fighters import doer, fighters
from wartable.rulesets.foray5e.view.card_view import walls_of
from wartable.rulesets.foray5e.view.fighter_view import fighter_view
from wartable.rulesets.foray5e.view.standings import in_words

FLANK = 190  # the width of a side's column of heroes
_CROWD = {"many": 1.0, "a few": 0.35, "none": 0.0}


def _unit(state: Battlefield, unit: Unit, seat: Seat) -> Piece:
    card, known = unit.card, seat.knows_numbers(unit.side)
    status, fortified = in_words(unit.remaining, card.size), card.type == "Fortification"
    share = unit.remaining / card.size if known else ROUGHLY[status]
    leaders = [hero.name for hero in state.heroes.values() if hero.leads and hero.leads.unit == unit.name]
    return Piece(
        name=unit.name,
        side=unit.side,
        emblem=card.emblem if known else card.emblem.removeprefix("heavy-"),
        share=share,
        left=unit.remaining if known else None,
        status=status,
        label=name_lines(unit.name),
        note="Diminished" if unit.diminished else "Exhausted" if unit.exhausted else "",
        troops=[] if fortified or card.troops == 1 else in_ranks(share, card.troops),
        is_one=card.is_lone,
        walls=Box(-90, -95, 180, 95) if fortified else None,
        leaders=leaders + ([unit.commander] if unit.commander and not unit.commander_slain else []),
    )


def _fighter(state: Battlefield, fighter: Fighter, seat: Seat) -> Piece:
    view = fighter_view(state, fighter, seat)
    share = view.strength[0] / max(1, view.strength[1]) if view.strength else (ROUGHLY | _CROWD)[view.status]
    return Piece(
        name=view.name,
        side=view.side,
        emblem=view.emblem,
        share=share,
        left=view.strength[0] if view.strength else None,
        status=view.status,
        label=name_lines(view.name),
        note=", ".join(tag.label for tag in view.conditions[:2]),
        troops=in_ranks(share) if view.emblem == "minion" else [],
    )


def _foray(state: Battlefield, seat: Seat) -> CloseUp | None:
    foray = state.foray
    if foray is None or state.phase != "foray" or state.outcome:
        return None
    pieces = {name: _fighter(state, fighter, seat) for name, fighter in fighters(state, foray).items()}
    if due := doer(state, None):
        pieces[due.name].acting = True
    return face_to_face("Heroic Foray", f"against {foray.unit}", list(pieces.values()))


def scene(state: Battlefield, seat: Seat) -> Scene:
    units = {unit.name: _unit(state, unit, seat) for unit in state.units.values() if unit.on_field}
    heroes = [_fighter(state, hero, seat) for hero in state.heroes.values() if not hero.removed]
    near = seat.side or 0
    ours, theirs = ([hero for hero in heroes if hero.side == side] for side in (near, 1 - near))
    line_up(ours, Box(0, MARGIN, FLANK, HEIGHT - 2 * MARGIN))
    line_up(theirs, Box(WIDTH - FLANK, MARGIN, FLANK, HEIGHT - 2 * MARGIN))
    behind = {name: walls.name for name in units if (walls := walls_of(state, state.units[name]))}
    left, right = FLANK if ours else MARGIN, WIDTH - (FLANK if theirs else MARGIN)
    draw_up_lines(list(units.values()), near, left, right, behind)
    return Scene(
        pieces=[*units.values(), *heroes],
        fights=[(units[unit.name].at, units[enemy].at) for unit in state.army(0) for enemy in unit.engaged],
        close_up=_foray(state, seat),
    )
