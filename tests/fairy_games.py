"""Seeded games, played to their end and compared with pyffish: moves, FEN and outcome."""

import random

import pytest

from kingsafe import Board, Move, Termination
from kingsafe.kernel.core import game_outcome
from tests.support import ucis


class _Pyffish:
    """Imported on first use, so that a machine without it skips only the tests that ask it."""

    def __getattr__(self, name):
        if name.startswith("_"):  # pytest looks for its own marks on all that a test file imports
            raise AttributeError(name)
        return getattr(pytest.importorskip("pyffish"), name)


pyffish = _Pyffish()
# pyffish plays on through these.
_DEAD = (Termination.INSUFFICIENT_MATERIAL, Termination.DEAD_POSITION)


def ending_of(board):
    """The outcome if every claim is made, which is how pyffish counts."""
    return game_outcome(board, True, True)


def steered_game(variant, seed, plies=300, repeat=0.0, fen=None, prefer=None):
    """A random game, up to its outcome.

    With the chance `repeat`, a side returns to an earlier position if it can, and else takes its
    last move back, or gives check. `prefer(board, move)` picks out moves to try in place of checks.
    """
    rng = random.Random(seed)
    board = Board(fen, variant=variant)
    prefer = prefer or Board.gives_check
    while len(board.move_stack) < plies and not ending_of(board):
        moves = sorted(board.legal_moves(), key=Move.uci)
        if rng.random() < repeat:
            moves = _returning(board, moves) or [m for m in moves if prefer(board, m)] or moves
        board.push(rng.choice(moves))
    return board


def _returning(board, moves):
    def repeats(move):
        board.push(move)
        count = board.repetitions()
        board.pop()
        return count > 1

    last = board.move_stack[-2:-1]
    back = [move for move in moves for own in last if (move.frm, move.to) == (own.to, own.frm)]
    return [move for move in moves if repeats(move)] or back


def compare_game(variant, name, seed, plies=300, repeat=0.0, fen=None, prefer=None, **options):
    """Play a `steered_game`, compare it with pyffish's variant `name`, and return its Board."""
    board = steered_game(variant, seed, plies, repeat, fen, prefer)
    compare_line(board, name, **options)
    return board


def compare_line(board, name, every=1, clocks=True):
    """Compare one position in `every` of a board's history, and always the last two."""
    moves = [move.uci() for move in board.move_stack]
    replayed = board.root()
    start = replayed.fen()
    for ply in range(len(moves) + 1):
        if any(move.promotion and replayed.is_en_passant(move) for move in replayed.legal_moves()):
            return  # pyffish never promotes such a pawn, so the two games may part here
        if (len(moves) - ply) % every == 0 or ply == len(moves) - 1:
            _compare_position(replayed, (name, start, moves[:ply]), clocks)
        if ply < len(moves):
            replayed.push_uci(moves[ply])


def _compare_position(board, game, clocks):
    where = f"{board.fen()} after {game}"
    ours, theirs = _fields(board.fen(), clocks), _fields(pyffish.get_fen(*game), clocks)
    if board.variant.chess960:  # pyffish names every right by its file
        ours, theirs = (each[:3] + each[4:] for each in (ours, theirs))
    assert ours == theirs, f"FEN {ours} != {theirs} in {where}"
    can_move = compare_moves(board, game)
    outcome = ending_of(board)
    if (outcome and outcome.termination in _DEAD and can_move) or (can_move and not ucis(board)):
        return
    is_over, value = (
        pyffish.is_optional_game_end(*game) if can_move else (True, pyffish.game_result(*game))
    )
    score = None if not is_over else 0.5 if value == 0 else int(value > 0)
    assert (outcome and outcome.score(board.turn)) == score, f"{outcome}, not {score}, in {where}"


def compare_moves(board, game):
    """Return whether pyffish lists any. `game` is a variant's name, a FEN and the moves since."""
    ours, listed = set(ucis(board)), set(pyffish.legal_moves(*game))
    theirs = listed - {move for move in listed - ours if _is_forbidden_mate(game, move)}
    where = f"{board.fen()} after {game}"
    assert ours == theirs, f"only ours {ours - theirs}, only theirs {theirs - ours} in {where}"
    return bool(listed)


def _is_forbidden_mate(game, move):
    """pyffish lists a pawn's drop that mates, and scores it as a loss."""
    name, start, moves = game
    after = (name, start, [*moves, move])
    return "@" in move and not pyffish.legal_moves(*after) and pyffish.game_result(*after) > 0


def _fields(fen, clocks):
    """The two order a pocket differently, and pyffish names en passant even if it is illegal."""
    placement, turn, rights, passed, *checks, clock, number = fen.split()
    squares, _, pocket = placement.partition("[")
    count_limit = passed if passed.isdigit() else None
    return squares, sorted(pocket), turn, rights, count_limit, checks, clocks and clock, number
