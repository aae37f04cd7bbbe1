"""Why a move is refused: the first reason that applies, its culprits, and a sentence."""

from __future__ import annotations

from kingsafe.errors import NO_PASSING, IllegalMoveError, IllegalMoveReason
from kingsafe.kernel.core import Board, Move, Position, position_after, threats_to
from kingsafe.kernel.explain.castling import attempted_wing, refuse_castling
from kingsafe.kernel.explain.drops import refuse_checking_drop, refuse_drop
from kingsafe.kernel.explain.geometry import refuse_route
from kingsafe.kernel.explain.mechanics import (
    game_over,
    refuse_after_the_end,
    refuse_blast,
    refuse_by_rule,
    refuse_quiet_move,
)
from kingsafe.kernel.explain.phrases import (
    extent,
    named,
    piece_on,
    role_of,
    sentence,
)
from kingsafe.kernel.explain.promotion import refuse_promotion
from kingsafe.kernel.explain.regions import refuse_facing
from kingsafe.rules.pieces import King


def refuse_move(board: Board, move: Move) -> IllegalMoveError:
    """The error for a move that the kernel has found illegal."""
    if refusal := refuse_after_the_end(board):
        return refusal
    if move.drop is not None:
        return refuse_drop(board, move) or _refuse_result(board, move)
    if not move:
        return _refuse_passing(board)
    refusal = _refuse_mover(board, move.frm)
    if refusal is not None:
        return refusal
    if not board.in_bounds(move.to.row, move.to.col):
        text = f"There is no square {move.to}: {extent(board)}."
        return IllegalMoveError(text, IllegalMoveReason.UNREACHABLE, [move.frm])
    wing = attempted_wing(board, move.frm, move.to)
    if wing is not None:
        refusal = refuse_castling(board, wing, move.to)
    else:
        refusal = _refuse_own_piece(board, move) or refuse_route(board, move.frm, move.to)
    return refusal or refuse_promotion(board, move) or _refuse_result(board, move)


def _refuse_passing(board: Board) -> IllegalMoveError:
    if checkers := board.checkers():
        text = f"{board.turn} cannot pass while in check from {named(board, *checkers)}."
        return IllegalMoveError(text, IllegalMoveReason.IN_CHECK, checkers)
    if board.is_stalemate() and board.variant.stalemate != "draw":
        return game_over(board)
    return refuse_quiet_move(board) or IllegalMoveError(NO_PASSING, IllegalMoveReason.NULL_MOVE)


def _refuse_mover(board: Board, frm: Position) -> IllegalMoveError | None:
    if not board.in_bounds(frm.row, frm.col):
        text = f"There is no square {frm}: {extent(board)}."
        return IllegalMoveError(text, IllegalMoveReason.EMPTY_SQUARE, [frm])
    piece = board.get(frm)
    if piece is None:
        text = f"There is no piece on {frm}."
        return IllegalMoveError(text, IllegalMoveReason.EMPTY_SQUARE, [frm])
    if piece.color is not board.turn:
        text = f"It is {board.turn}'s turn, and {named(board, frm)} is {piece.color}'s."
        return IllegalMoveError(text, IllegalMoveReason.WRONG_TURN, [frm])
    return None


def _refuse_own_piece(board: Board, move: Move) -> IllegalMoveError | None:
    occupant = board.get(move.to)
    if occupant is None or occupant.color is not board.turn:
        return None
    if move.frm == move.to:
        text = f"{named(board, move.frm)} must move to another square"
    else:
        text = f"{named(board, move.frm)} cannot go to {move.to}: its own {occupant.name} is there"
    return IllegalMoveError(sentence(text), IllegalMoveReason.OWN_PIECE, [move.to])


def _refuse_result(board: Board, move: Move) -> IllegalMoveError:
    """The reason for a move whose only fault is the position that it leads to."""
    after = position_after(board, move)
    refusal = refuse_blast(board, move, after) or refuse_facing(board, move, after)
    if refusal is None and (board.variant.royal_pieces or not after.in_check(board.turn)):
        refusal = refuse_checking_drop(board, move, after) or refuse_by_rule(board, after)
    return refusal or _refuse_exposure(board, move, after)


def _refuse_exposure(board: Board, move: Move, after: Board) -> IllegalMoveError:
    made = after.peek()
    after.turn = board.turn
    attackers = after.checkers()
    if move.drop is not None:
        text = f"After that drop, {board.turn} would be in check from {named(after, *attackers)}."
        reason = IllegalMoveReason.IN_CHECK if board.is_check() else IllegalMoveReason.EXPOSES_KING
        return IllegalMoveError(text, reason, attackers)
    mover = named(board, move.frm)
    threats = threats_to(after, move.to, board.turn.opponent)
    if role_of(board, move.frm) is King and threats:
        culprits = named(after, *threats)
        if made.captured is None:
            text = f"The king cannot go to {move.to}: it would be in check from {culprits}."
        else:
            text = f"The king cannot take {named(board, move.to)}, which is guarded by {culprits}."
        return IllegalMoveError(text, IllegalMoveReason.INTO_CHECK, threats)
    pinners = [
        by for pinned, by in board.pins(board.turn) if pinned == move.frm and by in attackers
    ]
    if pinners:
        text = sentence(f"{mover} is pinned to the king by {named(board, *pinners)}")
        return IllegalMoveError(text, IllegalMoveReason.PINNED, pinners)
    checkers = board.checkers()
    unanswered = [pos for pos in checkers if pos in attackers]
    if unanswered:
        text = f"{board.turn} is in check from {named(board, *checkers)}, and "
        if len(checkers) > 1:
            text += "this move does not escape both." if len(checkers) == 2 else "must escape all."
        else:
            text += f"moving the {piece_on(board, move.frm).name} to {move.to} does not stop it."
        return IllegalMoveError(text, IllegalMoveReason.IN_CHECK, checkers)
    culprits = named(after, *attackers)
    if made.captured is not None and board.variant.blast:
        text = f"The explosion on {move.to} would open a line to the king for {culprits}."
    elif made.captured is not None and board.get(move.to) is None:
        text = f"Taking en passant would open a line to the king for {culprits}."
    else:
        text = f"Moving {mover} to {move.to} would let {culprits} attack the king."
    return IllegalMoveError(text, IllegalMoveReason.EXPOSES_KING, attackers)
