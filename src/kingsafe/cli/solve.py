"""`kingsafe solve`."""

from __future__ import annotations

import json
import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kingsafe.cli.games import NotationOption
from kingsafe.cli.inputs import BlackOption, JsonOption, VariantOption, load_variant
from kingsafe.cli.position_argument import read_subject, variant_in
from kingsafe.errors import ChessError
from kingsafe.kernel.core import Board, Move
from kingsafe.rules.text import decode

if TYPE_CHECKING:
    from kingsafe.problems import Solution
    from kingsafe.problems.stipulation import Stipulation
    from kingsafe.rules.variant import Variant

NOT_SOLVED = 1
SECONDS_FOR_EACH = 10.0
_PLACEMENTS = re.compile(r"^\s*[\w+~*]+(?:/[\w+~*]+){2,}(?:\[\w*\])?(?![^\s;])", re.MULTILINE)
_OPERATIONS = re.compile(r"\s(?:dm|bm|stip)\s")
_QUOTES = "Put quotes around it, as in '#3': to a shell, a bare # begins a comment."


def solve(
    position: Annotated[
        str,
        typer.Argument(
            metavar="POSITION",
            help="A position as `analyse` takes it; or an EPD file, to check all of its problems.",
        ),
    ],
    stipulation: Annotated[
        str | None,
        typer.Argument(
            metavar="[STIPULATION]",
            help="Such as '#3', '=2', 's#2' or 'h#2'. EPD may give its own.",
        ),
    ] = None,
    black: BlackOption = False,
    seconds: Annotated[
        float | None,
        typer.Option(metavar="S", help="Give up after this long; in a file, 10 for each."),
    ] = None,
    nodes: Annotated[
        int | None, typer.Option(metavar="N", help="Give up after this many nodes.")
    ] = None,
    variant: VariantOption = "chess",
    notation: NotationOption = None,
    as_pgn: Annotated[bool, typer.Option("--pgn", help="Print the solution as PGN.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Solve a chess problem, or check a file of them."""
    from kingsafe import epd, problems
    from kingsafe.cli import problem_files
    from kingsafe.players.limits import Limits
    from kingsafe.problems.stipulation import Stipulation

    if as_pgn and as_json:
        raise ChessError("Choose one of --pgn and --json.")
    rules, budget = variant_in(notation, load_variant(variant)), Limits(None, seconds, nodes)
    if stipulation is not None:
        Stipulation.parse(stipulation)
    text = _text_of(position)
    if _holds_problems(position, text):
        if black:
            raise ChessError("EPD says whose move it is, so --black does not go with it.")
        checks = problem_files.check_all(
            text, rules, stipulation, budget or Limits(seconds=SECONDS_FOR_EACH)
        )
        is_sound = problem_files.report(checks, as_pgn=as_pgn, as_json=as_json)
        raise typer.Exit(0 if is_sound else NOT_SOLVED)

    intended: list[Move] = []
    if _PLACEMENTS.match(text) and _OPERATIONS.search(text):
        board, operations = epd.parse(text, variant=rules)
        text, stipulation = board.fen(), stipulation or problem_files.stated_in(operations)
        intended = operations.get("bm", [])
    if stipulation is None:
        # A fault here, such as a wrong path, comes first.
        read_subject(text, rules, black, None, notation)
        raise ChessError(f"Give a stipulation after the position. {_QUOTES}")
    board = _diagram(text, rules, black, Stipulation.parse(stipulation), notation)
    solution = problems.solve(board, stipulation, nodes=nodes, seconds=seconds)
    try:
        _show(board, solution, as_pgn, as_json)
    except problems.OutOfBudgetError as error:
        keys = " ".join(map(board.san, solution.keys)) or "none"
        print(f"The keys are known ({keys}), but not the variations. {error}", file=sys.stderr)
        raise typer.Exit(NOT_SOLVED) from None
    wrong = [board.san(move) for move in intended if move not in solution.keys]
    if wrong and solution.is_complete:
        print(f"Wrong key: it is not solved by {' or '.join(wrong)}.", file=sys.stderr)
    raise typer.Exit(0 if solution.keys and solution.is_complete and not wrong else NOT_SOLVED)


def _text_of(argument: str) -> str:
    """What the argument holds, unless that is a file of games, which `read_subject` reads."""
    if argument == "-":
        return decode(sys.stdin.buffer.read())
    path = Path(argument.lower())
    holds_games = bool({".pgn", ".zip"} & set(path.suffixes))
    if path.suffix == ".epd" or (os.path.isfile(argument) and not holds_games):
        return decode(Path(argument).read_bytes())
    return argument


def _holds_problems(argument: str, text: str) -> bool:
    """Whether it is a file to check, whatever its name, rather than one position to solve."""
    placements = len(_PLACEMENTS.findall(text))
    is_file = os.path.isfile(argument) or not _PLACEMENTS.match(text)  # as after a comment
    is_epd = bool(is_file and placements and _OPERATIONS.search(text))
    return is_epd or placements > 1 or argument.lower().endswith(".epd")


def _diagram(
    text: str, variant: Variant, black: bool, goal: Stipulation, notation: str | None
) -> Board:
    """The position, with notes on standard error about what it has left unsaid."""
    from kingsafe.problems.stipulation import Play

    is_json = text.lstrip().startswith("{")
    fields = 1 if is_json else len(text.split()) if _PLACEMENTS.match(text) else None
    # By custom Black begins a helpmate.
    black |= goal.play is Play.HELP and goal.is_against_first and fields == 1
    board, notes = read_subject(text, variant, black, None, notation)
    if fields in (1, 2):
        notes += _unstated_rights(board)
    for note in notes:
        print(note, file=sys.stderr)
    return board


def _unstated_rights(board: Board) -> list[str]:
    """A problemist takes castling to be allowed wherever it looks so, and a FEN does not."""
    with suppress(ChessError):  # the variant may have no castling
        placement, turn, *_ = board.fen().split()
        other = Board(f"{placement} {turn} KQkq", variant=board.variant)
        if other.castling_rooks:
            fen = " ".join(other.fen().split()[:3])
            return [f"Nobody may castle, since the position gives no rights. To allow it: '{fen}'"]
    return []


def _show(board: Board, solution: Solution, as_pgn: bool, as_json: bool) -> None:
    from kingsafe.cli.problem_files import described

    if as_pgn:
        print(solution.record)
    elif as_json:
        print(json.dumps(described(board, solution) | _play_in(solution)))
    else:
        print(f"{solution.stipulation}, {board.turn} begins.\n\n{solution}")


def _play_in(solution: Solution) -> dict[str, object]:
    return {
        "tries": {move.uci(): reply.uci() for move, reply in solution.tries.items()},
        "duals": [
            {"after": [*map(str, line)], "moves": [*map(str, moves)]}
            for line, moves in solution.duals.items()
        ],
    }
