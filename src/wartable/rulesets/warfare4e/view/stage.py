"""The stage: the board's own map and tokens, with a square 100 across."""

from wartable.kit import Box, Piece, Scene, Seat
from wartable.rulesets.warfare4e.model.state import Battlefield
from wartable.rulesets.warfare4e.view.board import Token, board
from wartable.rulesets.warfare4e.view.standings import status

SQUARE = 100
SHIELD = 0.8  # of a square
WALLS_SHIELD = 0.6


def _piece(state: Battlefield, token: Token, box: Box) -> Piece:
    card = state.units[token.name].card
    is_one = card.troops == 1 and card.kind == "company" and card.look is not None
    piece = Piece(
        name=token.name,
        side=token.side,
        emblem=token.emblem,
        share=token.share,
        left=token.hp or None,
        status=status(state.units[token.name]),
        label=token.label,
        label_at=(0, 58 if token.label[1:] else 64),
        at=(round(box.x + box.width / 2), round(box.y + box.height * 0.36)),
        zoom=round(SHIELD * box.width / SQUARE, 2),
        leaders=[token.commander] if token.commander else [],
        acting=token.acting,
        is_one=is_one,
        in_place=True,
    )
    if token.kind == "fortification":  # its shield hangs over the wall, and leaves its squares to the garrison
        width, height = box.width / WALLS_SHIELD, box.height / WALLS_SHIELD
        piece.at, piece.zoom = (piece.at[0], round(box.y - 22)), WALLS_SHIELD
        piece.walls = Box(-width / 2, 22 / WALLS_SHIELD, width, height)
        piece.label, piece.label_at = [token.name], (0, -62)
    return piece


def _box(*squares: float) -> Box:
    return Box(*(SQUARE * length for length in squares))


def scene(state: Battlefield, seat: Seat) -> Scene:
    seen = board(state, seat, {})
    pieces = [_piece(state, token, _box(*token.box)) for token in seen.tokens if token.box]
    return Scene(
        # From the bottom row up, so that no shield hides the name above it.
        pieces=sorted(pieces, key=lambda piece: (not piece.walls, -piece.at[1])),
        size=(SQUARE * seen.width, SQUARE * seen.height),
        lettering=24,
        places=[(place.name, _box(place.x, place.y, place.width, place.height)) for place in seen.places],
        ground=seen,
    )
