"""`kingsafe analyse`."""

from __future__ import annotations

import json
import textwrap
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kingsafe.cli.books_and_tables import (
    BookOption,
    OpeningsOption,
    SyzygyOption,
    load_book,
    load_openings,
    load_tablebase,
)
from kingsafe.cli.describing import describe_file, is_many
from kingsafe.cli.engines import (
    DepthOption,
    EngineOption,
    NodesOption,
    SettingsOption,
    TimeoutOption,
    engine_maker,
)
from kingsafe.cli.games import EncodingOption, NotationOption
from kingsafe.cli.inputs import (
    BlackOption,
    ColumnsOption,
    JsonOption,
    VariantOption,
    listed_columns,
    load_variant,
)
from kingsafe.cli.lookups import look_up, lookup_sentences
from kingsafe.cli.outputs import OverwriteOption, require_writable
from kingsafe.cli.position_argument import read_subject
from kingsafe.cli.terminal import draw_board, make_console, printable
from kingsafe.errors import ChessError, counted
from kingsafe.file_kinds import FileKind
from kingsafe.kernel.core import Board, Position
from kingsafe.kernel.explain.phrases import named, sentence
from kingsafe.regional.shapes import parse_regional
from kingsafe.rules.color import Color
from kingsafe.study.report import report_on, verdict_on
from kingsafe.study.svg import save_svg

if TYPE_CHECKING:
    from kingsafe.engines.pool import Maker
    from kingsafe.players.analysis import Analysis
    from kingsafe.players.limits import Limits

_WIDTH = 80
_LONGEST_TABLEBASE_WIN = 400  # plies, which an engine takes off the score
_HEADLINES = {
    "play": "{side} to move.",
    "check": "{side} to move, in check from {checkers}.",
    "checkmate": "Checkmate: {side} is mated by {checkers}.",
    "stalemate": "Stalemate: {side} has no move and is not in check.",
}


def analyse(
    context: typer.Context,
    position: Annotated[
        str,
        typer.Argument(
            metavar="POSITION",
            help='A FEN, JSON such as {"e1": "K", "e8": "k"}, startpos, a PGN file or moves, '
            "or - for standard input; or a CSV, Parquet or EPD file of many positions.",
        ),
    ],
    black: BlackOption = False,
    why: Annotated[
        str | None, typer.Option(metavar="MOVE", help="Say why a move is or is not legal.")
    ] = None,
    best: Annotated[bool, typer.Option("--best", help="Ask the bot for the best line.")] = False,
    seconds: Annotated[
        float | None,
        typer.Option(metavar="S", help="As --best, thinking this long instead of 1 s."),
    ] = None,
    depth: DepthOption = None,
    nodes: NodesOption = None,
    lines: Annotated[
        int | None, typer.Option(metavar="N", help="As --best, for the N best moves.")
    ] = None,
    engine: EngineOption = None,
    option: SettingsOption = None,
    timeout: TimeoutOption = None,
    openings: OpeningsOption = None,
    book: BookOption = None,
    syzygy: SyzygyOption = None,
    game: Annotated[
        int | None, typer.Option(metavar="N", help="Which game of a PGN file, from 1.")
    ] = None,
    variant: VariantOption = "chess",
    notation: NotationOption = None,
    svg: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also save a picture of the position.")
    ] = None,
    output: Annotated[
        str | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="For many positions: a CSV or Parquet file to write.",
        ),
    ] = None,
    columns: ColumnsOption = None,
    fen_column: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="For many positions: which column has the FENs."),
    ] = None,
    encoding: EncodingOption = None,
    overwrite: OverwriteOption = False,
    as_json: JsonOption = False,
) -> None:
    """Show a position's state, checks, pins and legal moves; or describe many, a row each."""
    if overwrite and svg is None and output in (None, "-"):
        raise ChessError("--overwrite needs a file to replace: give --output or --svg.")
    if is_many(context, position):
        rules, names = load_variant(variant), listed_columns(columns)
        describe_file(
            context, Path(position), rules, output, names, fen_column, encoding, overwrite, as_json
        )
        return
    require_writable(context, svg, FileKind.PICTURE, overwrite)
    board, notes = read_subject(position, load_variant(variant), black, game, notation, encoding)
    report = report_on(board)
    report["notes"] = notes
    tablebase = load_tablebase(syzygy)
    report |= look_up(board, load_openings(openings), load_book(book), tablebase)
    if why is not None:
        report["why"] = verdict_on(board, why, partial(parse_regional, notation=notation))
    if best or any(
        each is not None for each in (engine, option, lines, seconds, depth, nodes, timeout)
    ):
        from kingsafe.players.limits import Limits

        make = engine_maker(engine, option, timeout, tablebase)
        limits = Limits(depth, seconds, nodes)
        report |= _search(board, make, 1 if lines is None else lines, limits)
    if svg is not None:
        save_svg(board, svg)
    if as_json:
        print(json.dumps(report))
        return
    console = make_console()
    draw_board(
        console, board, marks=[*map(Position.parse, report.get("why", {}).get("squares", []))]
    )
    console.print()
    for line in _sentences(board, report, engine is not None):
        console.print(textwrap.fill(line, _WIDTH, subsequent_indent="  ", break_on_hyphens=False))


def _search(board: Board, make: Maker, count: int, limits: Limits) -> dict[str, Any]:
    from kingsafe.engines.pool import Pool
    from kingsafe.players.limits import MAX_LINES, is_over, require_whole

    require_whole("lines", count, MAX_LINES)
    with Pool([make], 1) as pool:
        (engine,) = pool.first_team
        found = [] if is_over(board) else engine.lines(board, count, **asdict(limits))
    lines = [_described(board, analysis) for analysis in found]
    return {"engine": engine.name, "best": lines[0] if lines else None, "lines": lines}


def _described(board: Board, found: Analysis) -> dict[str, Any]:
    after, sans = board.copy(), []
    for move in found.line:
        sans.append(after.san(move))
        after.push(move)
    fields = ("score", "mate", "depth", "nodes", "wdl", "lowerbound", "upperbound")
    numbers = {name: getattr(found, name) for name in fields}
    return {"move": found.move.uci(), "line": [*map(str, found.line)], "san": sans} | numbers


def _verdict_of_search(turn: Color, best: dict[str, Any]) -> str:
    from kingsafe.players.analysis import TABLEBASE_WIN

    bound = "at least " if best["lowerbound"] else "at most " if best["upperbound"] else ""
    if best["mate"] is None and abs(abs(best["score"]) - TABLEBASE_WIN) <= _LONGEST_TABLEBASE_WIN:
        return f"{turn if best['score'] > 0 else turn.opponent} wins, by endgame tables"
    if best["mate"] is None:
        return f"{bound}{best['score'] / 100:+.2f} for {turn}"
    mate = f"{turn if best['mate'] > 0 else turn.opponent} mates in {abs(best['mate'])}"
    return f"{mate}, as a bound" if bound else mate


def _sentences(board: Board, report: dict[str, Any], names_the_engine: bool) -> list[str]:
    checkers = named(board, *board.checkers()) if board.is_check() else ""
    headline = _HEADLINES.get(report["state"], "{outcome}.")
    lines = [
        *report["notes"],
        headline.format(side=board.turn, checkers=checkers, outcome=board.outcome()),
    ]
    lines += [
        sentence(f"{named(board, pos)} is pinned by {named(board, by)}")
        for pos, by in board.pins(board.turn)
    ]
    hopeless = [color for color in Color if report["can_win"][color.value] is False]
    if report["dead"]:
        lines.append("Dead position: neither side can ever mate, so the game is drawn.")
    elif report["moves"] and (outcome := board.outcome()):
        lines.append(f"{outcome}.")
    elif len(hopeless) == 1 and report["moves"] and board.find_king(hopeless[0].opponent):
        lines.append(f"{hopeless[0]} can no longer mate by any sequence of moves.")
    if report["moves"]:
        lines.append(f"{counted(len(report['san']), 'legal move')}: {' '.join(report['san'])}")
    if looked_up := [*lookup_sentences(board, report)]:
        lines += ["", *looked_up]
    if best := report.get("best"):
        effort = f"depth {best['depth']}, {best['nodes']:,} nodes"
        lines += ["", f"Best: {best['san'][0]} ({_verdict_of_search(board.turn, best)}; {effort})"]
        lines.append(f"Line: {' '.join(best['san'])}")
        for other in report["lines"][1:]:
            lines.append(f"Next: {other['san'][0]} ({_verdict_of_search(board.turn, other)})")
            lines.append(f"Line: {' '.join(other['san'])}")
        if names_the_engine:
            lines.append(f"Engine: {printable(report['engine'])}")
    if "why" in report:
        verdict = report["why"]
        refusal = f"Not legal ({verdict['reason']}): " if verdict["reason"] else ""
        lines += ["", refusal + verdict["message"]]
    return lines
