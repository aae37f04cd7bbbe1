"""python-chess's interface, whose boards take any position and any move. None may crash."""

import io
from collections.abc import Iterator
from contextlib import suppress

from fuzz.common import text_of
from kingsafe import chess
from kingsafe.chess import pgn, variant

KINDS = [chess.Board, *variant.VARIANTS]
# What python-chess raises for a wrong argument or an impossible request.
REFUSALS = (ValueError, IndexError, AssertionError)


def seeds() -> Iterator[bytes]:
    for number, kind in enumerate(KINDS):
        board, words = kind(), []
        for ply in range(12):
            moves = list(board.legal_moves)
            move = moves[7 * ply % len(moves)]
            words.append(board.san(move) if ply % 2 else move.uci())
            board.push(move)
        yield bytes([number]) + f"{kind.starting_fen}\n{' '.join(words)} pop Q=e4 =e8".encode()
    yield b"\0r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 2\ne1h1 b7a8q 0000 N@e4"
    yield b'\0K7/8/8/8/8/8/8/k7\n[Variant "Atomic"]\n\n1. e4 {a} (1. d4 $1) e5 *'


def run(data: bytes) -> None:
    fen, _, rest = text_of(data[1:]).partition("\n")
    number = data[0] if data else 0
    try:
        board = KINDS[number % len(KINDS)](fen, chess960=number > 127)
    except ValueError:
        return
    for word in rest.split()[:40]:
        with suppress(*REFUSALS):
            obey(board, word)
        use(board)
    with suppress(*REFUSALS):
        str(pgn.read_game(io.StringIO(rest), Visitor=Quiet))


class Quiet(pgn.GameBuilder):
    def handle_error(self, error: Exception) -> None:
        pass


def obey(board: chess.Board, word: str) -> None:
    symbol, is_edit, square = word.partition("=")
    if word == "pop":
        board.pop()
    elif is_edit and len(square) == 2:
        board.set_piece_at(
            chess.parse_square(square), chess.Piece.from_symbol(symbol) if symbol else None
        )
    else:
        try:
            board.push(chess.Move.from_uci(word))
        except ValueError:
            board.push_san(word)


def use(board: chess.Board) -> None:
    board.fen(), board.status(), board.outcome(), board.pseudo_legal_moves.count()
    moves = list(board.legal_moves)
    assert board.legal_moves.count() == len(moves)
    for move in moves[:: len(moves) // 2 + 1]:
        board.san(move), board.gives_check(move)
