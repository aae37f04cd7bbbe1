"""What `Board.status` finds wrong with a position."""

from kingsafe.chess.constants import BB_BACKRANKS, BB_SQUARES, BLACK
from kingsafe.chess.core import BoardCore, lsb, msb, ray
from kingsafe.chess.statuses import Status


def flags_of(faults: dict[Status, object]) -> Status:
    return Status(sum(flag for flag, applies in faults.items() if applies))


def status_of(board: BoardCore) -> Status:
    black, white = board.occupied_co
    kings = board.kings & ~board.promoted
    return flags_of(
        {
            Status.EMPTY: not board.occupied,
            Status.NO_WHITE_KING: not white & kings,
            Status.NO_BLACK_KING: not black & kings,
            Status.TOO_MANY_KINGS: kings.bit_count() > 2,
            Status.TOO_MANY_WHITE_PAWNS: (white & board.pawns).bit_count() > 8,
            Status.TOO_MANY_BLACK_PAWNS: (black & board.pawns).bit_count() > 8,
            Status.TOO_MANY_WHITE_PIECES: white.bit_count() > 16,
            Status.TOO_MANY_BLACK_PIECES: black.bit_count() > 16,
            Status.PAWNS_ON_BACKRANK: board.pawns & BB_BACKRANKS,
            Status.BAD_CASTLING_RIGHTS: board.castling_rights != board.clean_castling_rights(),
            Status.INVALID_EP_SQUARE: board.ep_square != board._fitting_ep_square(),
            Status.OPPOSITE_CHECK: board.was_into_check(),
            Status.TOO_MANY_CHECKERS: board.checkers_mask().bit_count() > 2,
            Status.IMPOSSIBLE_CHECK: _is_impossible_check(board),
        }
    )


def _is_impossible_check(board: BoardCore) -> bool:
    """Whether no last move could have given the checks that there are."""
    checkers, king = board.checkers_mask(), board.king(board.turn)
    if not checkers or king is None:
        return False
    if (passed := board._fitting_ep_square()) is None:
        is_in_line = ray(lsb(checkers), msb(checkers)) & BB_SQUARES[king] != 0
        return checkers.bit_count() > 2 or is_in_line
    # The last move was a double step, so the pawn gives the check or has uncovered it.
    step = 8 if board.turn == BLACK else -8
    pawn, origin = BB_SQUARES[passed + step], BB_SQUARES[passed - step]
    was_there = board.attackers_mask(not board.turn, king, board.occupied ^ pawn ^ origin)
    return checkers.bit_count() > 1 or (checkers != pawn and was_there != 0)
