"""Why a piece cannot get to a square: it does not move that way, or something is in the way."""

from __future__ import annotations

from collections.abc import Collection

from kingsafe.errors import IllegalMoveError, IllegalMoveReason
from kingsafe.kernel.core import Board, Position, can_reach
from kingsafe.kernel.explain.phrases import (
    forward,
    listed,
    named,
    piece_on,
    rank_for,
    role_of,
    sentence,
)
from kingsafe.kernel.explain.regions import other_moves_hint, refuse_leaving
from kingsafe.rules.betza import Gait, Ray, legs
from kingsafe.rules.flights import flights
from kingsafe.rules.pieces import Bishop, King, Knight, Pawn, Queen, Rook, is_scripted
from kingsafe.rules.regions import betza_on, described

_LONGEST_LIST = 8
_HOW_IT_MOVES: dict[str | None, str] = {
    King.betza: "it moves one square in any direction",
    Queen.betza: "it moves along ranks, files and diagonals",
    Rook.betza: "it moves along ranks and files",
    Bishop.betza: "it moves along diagonals",
    Knight.betza: "it moves in an L, two squares one way and one to the side",
}


def refuse_route(board: Board, frm: Position, to: Position) -> IllegalMoveError | None:
    """The error if the piece on `frm` cannot get to `to`, king safety aside."""
    if can_reach(board, frm, to):
        return None
    piece = piece_on(board, frm)
    routes = _routes(board, frm, to)
    if walls := _walls_before(board, to, routes):
        text = f"{named(board, frm)} cannot reach {to}: there is a wall on {walls[0]}"
        return IllegalMoveError(sentence(text), IllegalMoveReason.BLOCKED, walls)
    is_its_way = is_scripted(type(piece)) or routes
    if is_its_way and (refusal := refuse_leaving(board, frm, to)):
        return refusal
    if is_scripted(type(piece)):
        blockers = _scripted_blockers(board, frm, to)
    else:
        on_each = [_blockers(board, to, *route) for route in routes.items()]
        blockers = min(filter(None, on_each), key=len, default=[])
    mover = named(board, frm)
    if not blockers:
        hint = "" if is_scripted(type(piece)) else _hint(board, frm, to, routes)
        text = f"{mover} cannot move to {to}" + (f": {hint}" if hint else "")
        return IllegalMoveError(sentence(text), IllegalMoveReason.UNREACHABLE, [frm])
    if fault := _hop_fault(board, frm, to, blockers):
        text = f"{mover} cannot {fault}"
    elif blockers != [to]:
        text = f"{mover} cannot reach {to}: {named(board, *blockers)} "
        text += "is in the way" if len(blockers) == 1 else "are in the way"
    elif piece.betza == Pawn.betza:
        text = f"{mover} is blocked by {named(board, to)}: a pawn captures only diagonally"
    else:
        text = (
            f"{mover} is blocked by {named(board, to)}: it moves that way but captures in another"
        )
    return IllegalMoveError(sentence(text), IllegalMoveReason.BLOCKED, blockers)


def _hop_fault(board: Board, frm: Position, to: Position, blockers: list[Position]) -> str | None:
    """Why a cannon that captures along this line cannot go there."""
    routes = _routes(board, frm, to).items()
    passed = next((way for ray, way in routes if ray.gait is Gait.CANNON and ray.captures), None)
    if passed is None:
        return None
    between = [pos for pos in passed if board.get(pos) is not None]
    if board.get(to) is None:
        is_one = len(between) == 1 and between == blockers
        words = f"reach {to}: {named(board, *blockers)} is in the way, and it hops only to capture"
        return words if is_one else None
    if not between:
        return f"take {named(board, to)}: it needs a piece to hop over"
    return f"reach {to}: it hops over only one piece, and {named(board, *between)} are in the way"


def _walls_before(board: Board, to: Position, routes: dict[Ray, list[Position]]) -> list[Position]:
    passed = [to, *(pos for route in routes.values() for pos in route)]
    return [pos for pos in dict.fromkeys(passed) if str(pos) in board.variant.walls]


def _routes(board: Board, frm: Position, to: Position) -> dict[Ray, list[Position]]:
    """Each ray that leads from one square to the other, and the squares that it passes."""
    return {
        ray: [frm.offset(*leg) for leg in legs(to.row - frm.row, to.col - frm.col)]
        if ray.gait is Gait.LAME
        else flight[: flight.index(to)]
        for ray, flight in flights(board.variant, piece_on(board, frm), frm).items()
        if to in flight
    }


def _blockers(board: Board, to: Position, ray: Ray, passed: list[Position]) -> list[Position]:
    """The pieces without which this ray would arrive; empty if it would not even then."""
    occupied = board.get(to) is not None
    if not (occupied or ray.moves):
        return []
    between = [pos for pos in passed if board.get(pos) is not None]
    if ray.gait in (Gait.CANNON, Gait.GRASSHOPPER):
        if not between or (ray.gait is Gait.GRASSHOPPER and between[-1] != passed[-1]):
            return []
        between = between[1:] if ray.gait is Gait.CANNON else between[:-1]
    return between or ([to] if occupied and not ray.captures else [])


def _scripted_blockers(board: Board, frm: Position, to: Position) -> list[Position]:
    """Python code cannot be read, so take pieces away and see which of them matter."""
    others = [
        pos
        for color in (board.turn, board.turn.opponent)
        for pos in board.positions_of(color)
        if pos not in (frm, to) and role_of(board, pos) is not King
    ]
    trial = board.copy(stack=False)
    for pos in others:
        trial.remove(pos)
    if not can_reach(trial, frm, to):
        return []
    blockers = []
    for pos in others:
        trial.place(pos, board.get(pos))
        if not can_reach(trial, frm, to):
            trial.remove(pos)
            blockers.append(pos)
    return blockers


def _hint(board: Board, frm: Position, to: Position, rays: Collection[Ray]) -> str:
    betza = betza_on(board.variant, piece_on(board, frm), str(frm))
    if not rays and (hint := other_moves_hint(board, frm, to)):
        return hint
    if betza == Pawn.betza:
        return _pawn_hint(board, frm, to)
    if any(ray.gait is Gait.CANNON for ray in rays):
        return "it needs a piece to hop over"
    if any(ray.gait is Gait.GRASSHOPPER for ray in rays):
        return "it must hop over a piece and land just behind it"
    if rays:
        return "it goes that way only to capture"
    if board.variant.chess960 and role_of(board, frm) is King and frm.row == to.row:
        has_rights = any(rook.row == frm.row for rook in board.castling_rooks)
        return _HOW_IT_MOVES.get(betza, "") + (", and castles by moving onto its rook" * has_rights)
    return _HOW_IT_MOVES.get(betza) or _reach(board, frm)


def _reach(board: Board, frm: Position) -> str:
    """For an unusual piece, where it could go says more than its Betza would."""
    targets = sorted(piece_on(board, frm).pseudo_legal_moves(board, frm))
    if len(targets) > _LONGEST_LIST:
        return f"from there it reaches squares such as {listed(targets[:_LONGEST_LIST])}"
    return f"from there it reaches only {listed(targets)}" if targets else "it has no move at all"


def _pawn_hint(board: Board, frm: Position, to: Position) -> str:
    color = piece_on(board, frm).color
    ahead, aside = (to.row - frm.row) * forward(color), abs(to.col - frm.col)
    if ahead <= 0:
        return "a pawn never moves backwards" if ahead else "a pawn never moves sideways"
    if (ahead, aside) == (1, 1):
        beside = frm.offset(0, to.col - frm.col)
        neighbour = board.get(beside)
        if (
            neighbour is not None
            and neighbour.color is not color
            and role_of(board, beside) is Pawn
            and rank_for(board, neighbour.color, beside) > 3
            and board.variant._steps_twice_from(
                neighbour.color, beside.row + 2 * forward(color), beside.col
            )
        ):
            return "en passant is allowed only straight after the other pawn's two-square move"
        return "a pawn moves diagonally only to capture"
    if aside:
        return "a pawn moves straight ahead, and captures one square diagonally ahead"
    if board.variant.double_step_zone:
        zone = described(board.variant.double_step_zone[color.value])
        return f"a pawn moves one square, or two from {zone}"
    if board.variant.double_step_rank is None:
        return "a pawn moves one square at a time"
    if board.variant.double_step_rank == "any":
        return "a pawn moves one square or two"
    if ahead == 2:
        return "a pawn may move two squares only from its starting rank"
    return "a pawn moves one square, or two from its starting rank"
