"""The stage: the board's own drawing of the field, enlarged, and a duel in close-up."""

from wartable.kit import HEIGHT, WIDTH, Box, CloseUp, Piece, Scene, Seat, StagePoint, face_to_face, name_lines
from wartable.rulesets.exalted2e.model.state import Battlefield, Person
from wartable.rulesets.exalted2e.rules.characters.duels import duellists
from wartable.rulesets.exalted2e.view.board import spots_in_view
from wartable.rulesets.exalted2e.view.field import Token, drawing_of
from wartable.rulesets.exalted2e.view.standings import ROUGHLY, condition, health_word, strength

ENLARGED = 3
SHIELD = 0.29  # a piece's measure, in a token's


def _enlarged(point: StagePoint) -> StagePoint:
    return round(point[0] * ENLARGED), round(point[1] * ENLARGED)


def _unit(state: Battlefield, token: Token, zoom: float, seat: Seat) -> Piece:
    """The shield takes the emblem's place, at the left of the troops."""
    unit, aside = state.units[token.name], token.width / 2 - 10 if token.troops else 0
    return Piece(
        name=token.name,
        side=token.side,
        emblem=token.emblem,
        share=token.health,
        left=strength(state, unit)[0] if seat.knows_numbers(unit.side) else None,
        status=condition(state, unit),
        label=token.label,
        label_at=(round(aside / SHIELD), round((token.height / 2 + 15) / SHIELD)),
        at=_enlarged((token.at[0] - aside * zoom, token.at[1])),
        zoom=round(ENLARGED * SHIELD * zoom, 2),
        troops=[(round((x + aside + 5) / SHIELD), round((y + 4) / SHIELD)) for x, y in token.troops],
        is_one=unit.mustered == 1 and unit.look is not None,
        in_place=True,
        leaders=[name for name in (unit.commander, *unit.specials) if name != unit.name],
        acting=state.acting is not None and state.acting.unit == unit.name,
    )


def _duellist(hero: Person, striking: bool, seat: Seat) -> Piece:
    left, known = hero.health - hero.wounds, seat.knows_numbers(hero.side)
    status = health_word(left, hero.health)
    return Piece(
        name=hero.name,
        side=hero.side,
        emblem="hero",
        share=left / hero.health if known else ROUGHLY[status],
        left=left if known else None,
        status=status,
        label=name_lines(hero.name),
        note=status,
        acting=striking,
    )


def _duel(state: Battlefield, seat: Seat) -> CloseUp:
    striker, other = duellists(state)
    pieces = [_duellist(striker, True, seat), _duellist(other, False, seat)]
    return face_to_face("A duel", "between the lines", pieces)


def scene(state: Battlefield, seat: Seat) -> Scene:
    size = round(WIDTH / ENLARGED), round(HEIGHT / ENLARGED)
    drawing = drawing_of(state, seat, spots_in_view(state, seat, None, None), None, None, False, size)
    return Scene(
        pieces=[_unit(state, token, drawing.zoom, seat) for token in drawing.tokens],
        lettering=38,
        fights=[(_enlarged(one), _enlarged(other)) for one, other in drawing.fights],
        places=[(name, Box(*(ENLARGED * length for length in box))) for name, box in drawing.places],
        close_up=_duel(state, seat) if state.duel else None,
        ground=(drawing.grid, round(drawing.grid * drawing.scale * ENLARGED)),
    )
