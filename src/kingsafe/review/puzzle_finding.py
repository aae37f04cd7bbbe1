"""Finding the positions of a game in which one move alone wins."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from kingsafe.engines.pool import AnyEngine
from kingsafe.errors import wrong_type
from kingsafe.kernel.core import Board, Move
from kingsafe.pgn import Record
from kingsafe.players.analysis import Analysis
from kingsafe.players.limits import Limits, is_over
from kingsafe.review.analyst import Analyst, analyst_for
from kingsafe.review.phases import phase_of
from kingsafe.rules.color import Color, require_color
from kingsafe.tactics import Motif, motifs
from kingsafe.tactics.line import Line

# In hundredths of a pawn. A move between the first two might win or not, which spoils a puzzle.
_WINS, _DOES_NOT_WIN, _CRUSHES = 200, 80, 600
_STILL_WINS = 150  # later in the solution
_MOST_MOVES = 6  # of the solver's
_LENGTHS = {1: "oneMove", 2: "short", 3: "long"}
_LONGEST_NAMED_MATE = 5


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """A position from a game, in which one move alone wins."""

    fen: str
    """The position, with the solver to move."""
    line: tuple[Move, ...]
    """The solution, which begins and ends with a move of the solver's."""
    themes: tuple[str, ...]
    """Lichess's names for its tactics, length and phase, such as `fork` and `mateIn2`."""
    sentence: str
    """The point of the solution, or an empty string if no tactic names it."""
    source: Record = field(compare=False)
    """The game that it comes from."""
    ply: int
    """How many moves of that game's main line lead to it."""

    @property
    def was_found(self) -> bool:
        """Whether the game went on with the first move of the solution."""
        return self.line[0] in self.source.moves[self.ply : self.ply + 1]

    def board(self) -> Board:
        """A new Board with the position, and the game's moves up to it as its history."""
        board = self.source.start()
        for move in self.source.moves[: self.ply]:
            board.push(move)
        return board


def puzzles(
    records: Iterable[Record] | Record,
    engine: AnyEngine | None = None,
    *,
    color: Color | None = None,
    depth: int | None = None,
    seconds: float | None = None,
    nodes: int | None = None,
) -> list[Puzzle]:
    """The positions in these games where one move alone wins, each once.

    With `color`, only those in which that side is to move. The engine and its limits are as for
    `review`, but each move of a solution is checked with four times those limits, or two plies
    more. A game that could not be read has none.
    """
    colors = set(Color) if color is None else {require_color(color)}
    analyst = analyst_for(engine, Limits(depth, seconds, nodes))
    if isinstance(records, str) or not isinstance(records, Iterable | Record):
        raise wrong_type("Records, such as pgn.read(path)", records)
    games = [records] if isinstance(records, Record) else records
    return [*distinct(each for game in games for each in puzzles_in(game, analyst, colors))]


def distinct(found: Iterable[Puzzle]) -> Iterator[Puzzle]:
    """The first puzzle of each position."""
    seen = set()
    for puzzle in found:
        board = puzzle.board()
        if (key := (board.variant, board.key())) not in seen:
            seen.add(key)
            yield puzzle


def puzzles_in(record: Record, analyst: Analyst, colors: set[Color]) -> list[Puzzle]:
    if not isinstance(record, Record):
        raise wrong_type("a Record", record)
    if record.errors and not record.moves:
        return []
    found: list[Puzzle] = []
    was_losing = False  # the side that has just moved, before its move
    for ply, board in enumerate(_positions(record)):
        is_new, score = not was_losing, _score(board, analyst)
        was_losing = score <= -_WINS
        if board.turn not in colors or score < _WINS or (found and _repeats(found[-1], board, ply)):
            continue
        line, score = _solution(board.copy(stack=False), analyst)
        seen = motifs(board, line) if line else []
        # One who was winning already often has a single move that keeps it, such as a recapture.
        if line and (is_new or _mates(board, line) or (len(line) > 1 and seen)):
            found.append(
                Puzzle(
                    fen=board.fen(),
                    line=line,
                    themes=_themes(board, line, score, seen),
                    sentence=_point_of(seen),
                    source=record,
                    ply=ply,
                )
            )
    return found


def _positions(record: Record) -> Iterator[Board]:
    board = record.start()
    yield board
    for move in record.moves:
        board.push(move)
        yield board


def _score(board: Board, analyst: Analyst) -> int:
    return 0 if is_over(board) else analyst.analyse(board).score


def _repeats(last: Puzzle, board: Board, ply: int) -> bool:
    """Whether the game is still following the last solution, or offers its first move again."""
    since = tuple(board.move_stack[last.ply :])
    is_following = since == last.line[: len(since)]
    return is_following or (ply == last.ply + 2 and last.line[0] in board.legal_moves())


def _solution(board: Board, analyst: Analyst) -> tuple[tuple[Move, ...], int]:
    """The line for as long as the solver has only one good move, and its score. It may be empty."""
    if board.legal_move_count() < 2 or not _wins_alone(analyst.best_two(board, closely=False)):
        return (), 0
    line: tuple[Move, ...] = ()
    score = 0
    for _ in range(_MOST_MOVES):
        found = analyst.best_two(board, closely=True)
        best = found[0]
        if best.score < _STILL_WINS:  # as when the knight that has forked is then trapped
            return (), 0
        if not (_wins_alone(found) or (line and _goes_on_alone(found))):
            break
        board.push(best.move)
        if len(found) > 1 or is_over(board):  # a line does not end on a move that is forced
            line, score = tuple(board.move_stack), best.score
        if is_over(board):
            break
        board.push(best.line[1] if len(best.line) > 1 else analyst.analyse(board).move)
        if is_over(board):
            break
    return line, score


def _wins_alone(found: list[Analysis]) -> bool:
    best, *others = found
    return best.score >= _WINS and all(each.score <= _DOES_NOT_WIN for each in others)


def _goes_on_alone(found: list[Analysis]) -> bool:
    """For a later move. The last of a mate need not be the only one, as nobody can doubt any."""
    best, *others = found
    if best.mate is None:
        return all(each.score <= min(_DOES_NOT_WIN, best.score - _WINS) for each in others)
    return best.mate == 1 or all(each.score < best.score for each in others)


def _mates(board: Board, line: tuple[Move, ...]) -> bool:
    return Line(board, line).end.is_checkmate()


def _point_of(seen: list[Motif]) -> str:
    """A mate that has a name is told once."""
    mates = [each for each in seen if each.name.lower().endswith("mate")]
    return " ".join(dict.fromkeys(each.sentence for each in seen if each not in mates[1:]))


def _themes(board: Board, line: tuple[Move, ...], score: int, seen: list[Motif]) -> tuple[str, ...]:
    moves = (len(line) + 1) // 2
    themes = {phase_of(board), _LENGTHS.get(moves, "veryLong"), *(each.name for each in seen)}
    if _mates(board, line):
        themes |= {"mate", f"mateIn{min(moves, _LONGEST_NAMED_MATE)}"}
    else:
        themes.add("crushing" if score >= _CRUSHES else "advantage")
    return tuple(sorted(themes))
