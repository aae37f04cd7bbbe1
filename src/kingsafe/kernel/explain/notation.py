"""Tidying typed SAN, and saying why it names no single legal move."""

from __future__ import annotations

from kingsafe.errors import (
    AmbiguousMoveError,
    ChessError,
    IllegalMoveError,
    IllegalMoveReason,
    InvalidMoveError,
    quoted,
)
from kingsafe.kernel.core import Board, Move, Position, is_san_for_a_move
from kingsafe.kernel.explain.castling import attempted_wing, refuse_castling
from kingsafe.kernel.explain.geometry import refuse_route
from kingsafe.kernel.explain.mechanics import refuse_after_the_end
from kingsafe.kernel.explain.moves import refuse_move
from kingsafe.kernel.explain.phrases import extent, listed, named, piece_on, role_of, sentence
from kingsafe.rules.field_checks import WINGS
from kingsafe.rules.pieces import PROMOTED, Pawn
from kingsafe.rules.placement import FILES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LONGEST_MOVE = 64
_UNSTATED = -1
_USI = r"(?:[A-Z]\*|[1-9][a-i])[1-9][a-i]\+?"
# Figurines of both colours, the dashes of word processors, and the multiplication sign.
TYPOGRAPHY = str.maketrans(
    "♔♕♖♗♘♚♛♜♝♞\u2010\u2011\u2013\u2014\u2212\u00d7", "KQRBNKQRBN-----x", "♙♟\ufe0e\ufe0f\ufeff"
)
_PROGRESS = {reason: rank for rank, reason in enumerate(IllegalMoveReason)}


def cleaned_san(text: str) -> str:
    """SAN in ASCII, without the white space around it or an `e.p.`."""
    if len(text) > _LONGEST_MOVE:
        return ""
    before, _, after = text.translate(TYPOGRAPHY).partition("e.p.")
    return before.strip() + after.strip()


def not_san(board: Board, text: str) -> InvalidMoveError:
    """The error for text that does not have the shape of a move."""
    word = cleaned_san(text)
    if _is_usi(board, word):
        return InvalidMoveError(f"{quoted(text)} is USI. Moves here look like {_examples(board)}.")
    for meant in (word.capitalize(), word.lower()):
        if meant != word and is_san_for_a_move(board, meant):
            return _wrong_case(meant)
    return InvalidMoveError(f"{quoted(text)} is not a move. Moves look like {_examples(board)}.")


def _is_usi(board: Board, word: str) -> bool:
    """As SAN, shogi's `7g7f` would be a pawn that goes from rank 7 to g7 and becomes an F."""
    if board.variant.pawns or not board.variant.drops:
        return False
    import re  # it takes longer to import than all of Kingsafe

    return bool(re.fullmatch(_USI, word))


def _examples(board: Board) -> str:
    """Those of chess would mislead in a game without its pawns."""
    if board.variant.pawns:
        return "e4, Nf3, exd5, O-O, e8=Q or g1f3"
    return "Pc4, Rxa3, P@e5 or c3c4" if board.variant.drops else "Pc4, Rxa3 or c3c4"


def _wrong_case(meant: str) -> InvalidMoveError:
    rule = "A piece's letter is a capital" if meant[0].isupper() else "A file's letter is small"
    return InvalidMoveError(f"{rule}: write {quoted(meant)}.")


def refuse_san(board: Board, text: str, san: dict[str, Any]) -> ChessError:
    """The error for scanned SAN (the fields of a `San`) that fits no move, or several."""
    if refusal := refuse_after_the_end(board):
        return refusal
    if san["wing"] != _UNSTATED:
        return refuse_castling(board, WINGS[san["wing"]]) or not_san(board, text)
    word = cleaned_san(text)
    if _is_usi(board, word):
        return not_san(board, text)
    meant = word[0].upper() + word[1:]
    starts_with_a_file = san["source_col"] != _UNSTATED and not (san["letter"] or san["is_drop"])
    if not (
        starts_with_a_file and san["source_row"] == _UNSTATED and meant[0] in board.variant.kinds
    ):
        return _refuse_as_written(board, text, san)
    # The first letter is both a file's and a piece's, as in `be7` and `bxc6`.
    is_like_a_pawns = san["capture"] and abs(san["source_col"] - san["target_col"]) == 1
    has_usual_pawns = board.variant.kinds["P"].betza == Pawn.betza
    if san["source_col"] >= board.width or (has_usual_pawns and not is_like_a_pawns):
        return _wrong_case(meant)
    error = _refuse_as_written(board, text, san)
    if is_san_for_a_move(board, meant):
        error.args = (f"{error} For the {board.variant.kinds[meant[0]].name}, write {meant}.",)
    return error


def _refuse_as_written(board: Board, text: str, san: dict[str, Any]) -> ChessError:
    to = Position(san["target_row"], san["target_col"])
    if san["is_drop"]:
        return refuse_move(board, Move(to, to, drop=chr(san["letter"])))
    row, col = san["source_row"], san["source_col"]
    if not board.in_bounds(to.row, to.col) or not board.in_bounds(max(row, 0), max(col, 0)):
        return InvalidMoveError(
            f"{quoted(text)} names a square that is not there: {extent(board)}."
        )
    letter, promotion = _letter(san["letter"]), _letter(san["promotion"]) or None
    names = _names_by_letter(board)
    if letter and letter not in names:
        return InvalidMoveError(
            f"{quoted(text)} is not a move: no piece has the letter {letter}. "
            f"The letters are {listed(f'{key} ({name})' for key, name in names.items())}."
        )
    if _UNSTATED not in (row, col):
        frm = Position(row, col)
        found = board.get(frm)
        if letter and found is not None and board.variant.letter_of(found).upper() != letter:
            message = f"There is no {names[letter]} on {frm}; that is {named(board, frm)}."
            return IllegalMoveError(message, IllegalMoveReason.EMPTY_SQUARE, [frm])
        return refuse_move(board, Move(frm, to, None, promotion))

    letter = letter or ("" if board.variant.pawns else "P")
    if letter in ("", *board.variant.pawns) and col == _UNSTATED and not san["capture"]:
        captures = [
            board.san(move)
            for move in board.legal_captures()
            if move.to == to and role_of(board, move.frm) is Pawn
        ]
        if captures and board.get(to):
            message = f"A pawn can reach {to} only by capturing: write {listed(captures, 'or')}."
            return IllegalMoveError(message, IllegalMoveReason.BLOCKED, [to])
        col = to.col if board.variant.kinds["P"].betza == Pawn.betza else col
    moves = [
        Move(pos, to, None, promotion)
        for pos, piece in board.pieces(board.turn)
        if row in (_UNSTATED, pos.row) and col in (_UNSTATED, pos.col)
        if (
            board.variant.letter_of(piece).upper() == letter
            if letter
            else role_of(board, pos) is Pawn
        )
    ]
    if not moves:
        place = f" on the {FILES[col]}-file" if col != _UNSTATED else ""
        place += f" on rank {row + 1}" if row != _UNSTATED else ""
        message = f"{board.turn} has no {names[letter or 'P']}{place}."
        return IllegalMoveError(message, IllegalMoveReason.EMPTY_SQUARE)
    return _refuse_candidates(board, text, moves)


def _letter(byte: int) -> str:
    """The kernel sets the top bit for the `+` of `+P`."""
    is_promoted, letter = divmod(byte, 128)
    return PROMOTED * is_promoted + (chr(letter) if letter else "")


def _names_by_letter(board: Board) -> dict[str, str]:
    guests = board.pieces(board.turn) + board.pieces(board.turn.opponent)
    names = {board.variant.letter_of(piece).upper(): piece.name for _, piece in guests}
    names.pop("?", None)
    kinds, unused = board.variant.kinds, [*board.variant.unused]
    return names | {letter: kind.name for letter, kind in kinds.items() if letter not in unused}


def _refuse_candidates(board: Board, text: str, moves: list[Move]) -> ChessError:
    to = moves[0].to
    if attempted_wing(board, moves[0].frm, to) and board.get(to) is None:
        message = sentence(f"{named(board, moves[0].frm)} cannot move to {to}")
        message += " To castle, write O-O or O-O-O."
        if refuse_route(board, moves[0].frm, to):
            return IllegalMoveError(message, IllegalMoveReason.UNREACHABLE, [moves[0].frm])
    legal = [move for move in moves if board.is_legal(move)]
    if len(legal) > 1:
        choices = listed((board.san(move) for move in legal), "or")
        return AmbiguousMoveError(f"{quoted(text)} could be more than one move: write {choices}.")
    if legal:
        return InvalidMoveError(f"{quoted(text)} is not how {board.san(legal[0])} is written.")
    # Of equally good candidates, the nearest is most likely the one that was meant.
    moves.sort(key=lambda move: (move.frm.row - to.row) ** 2 + (move.frm.col - to.col) ** 2)
    refusals = [refuse_move(board, move) for move in moves]
    if refusals[0].reason is IllegalMoveReason.OWN_PIECE:  # which is true of them all
        return refuse_move(board, max(moves, key=lambda move: _progress_if_empty(board, move)))
    return max(refusals, key=lambda refusal: _PROGRESS[refusal.reason])


def _progress_if_empty(board: Board, move: Move) -> int:
    """How near a piece would come to its target, were that an enemy's square or an empty one."""
    if move.frm == move.to:
        return -1
    trial, occupant, refusals = board.copy(stack=False), piece_on(board, move.to), []
    for stand_in in (None, type(occupant)(board.turn.opponent)):
        trial.place(move.to, stand_in)
        refusals.append(refuse_route(trial, move.frm, move.to))
    return max(_PROGRESS[each.reason] if each else len(_PROGRESS) for each in refusals)
