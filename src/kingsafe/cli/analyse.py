"""`kingsafe analyse`."""

from __future__ import annotations

import json
import textwrap
from pathlib import Path
from typing import Annotated, Any

import typer

from kingsafe.cli.inputs import (
    JsonOption,
    VariantOption,
    load_variant,
    position_text,
    read_position,
)
from kingsafe.cli.terminal import draw_board, make_console
from kingsafe.errors import counted
from kingsafe.kernel.core import Board, Position
from kingsafe.kernel.explain.phrases import named, sentence
from kingsafe.rules.color import Color
from kingsafe.study.report import report_on, verdict_on
from kingsafe.study.svg import save_svg

_WIDTH = 80
_HEADLINES = {
    "play": "{side} to move.",
    "check": "{side} to move, in check from {checkers}.",
    "checkmate": "Checkmate: {side} is mated by {checkers}.",
    "stalemate": "Stalemate: {side} has no move and is not in check.",
}


def analyse(
    position: Annotated[
        str,
        typer.Argument(
            metavar="POSITION",
            help='A FEN, JSON such as {"e1": "K", "e8": "k"}, startpos, or - for standard input.',
        ),
    ],
    black: Annotated[
        bool, typer.Option("--black", help="Black is to move, where the position does not say.")
    ] = False,
    why: Annotated[
        str | None, typer.Option(metavar="MOVE", help="Say why a move is or is not legal.")
    ] = None,
    best: Annotated[bool, typer.Option("--best", help="Ask the bot for the best line.")] = False,
    seconds: Annotated[
        float | None,
        typer.Option(metavar="S", help="As --best, thinking this long instead of 1 s."),
    ] = None,
    variant: VariantOption = "chess",
    svg: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also save a picture of the position.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Show a position's state, checks, pins and legal moves."""
    text = position_text(position)
    board = read_position(text, load_variant(variant), black)
    report = report_on(board)
    report["notes"] = _dropped_rights(board, text)
    if why is not None:
        report["why"] = verdict_on(board, why)
    if best or seconds is not None:
        report["best"] = _best_line(board, seconds)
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
    for line in _sentences(board, report):
        console.print(textwrap.fill(line, _WIDTH, subsequent_indent="  ", break_on_hyphens=False))


def _dropped_rights(board: Board, text: str) -> list[str]:
    fields = text.split()
    if text.startswith("{") or len(fields) < 3:
        return []
    given, kept = fields[2], board.fen().split()[2]
    if sum(map(str.isalpha, set(given))) <= len(board.castling_rooks):
        return []
    return [f"The castling rights {given} do not all fit the position, and were read as {kept}."]


def _best_line(board: Board, seconds: float | None) -> dict[str, Any] | None:
    from kingsafe.bot.engine import BotEngine

    bot = BotEngine(seconds=seconds)
    if board.is_game_over() or not board.legal_move_count():
        return None
    found, after, sans = bot.analyse(board), board.copy(), []
    for move in found.line:
        sans.append(after.san(move))
        after.push(move)
    numbers = {name: getattr(found, name) for name in ("score", "mate", "depth", "nodes")}
    return {"move": found.move.uci(), "line": [*map(str, found.line)], "san": sans} | numbers


def _verdict_of_search(turn: Color, best: dict[str, Any]) -> str:
    if best["mate"] is None:
        return f"{best['score'] / 100:+.2f} for {turn}"
    return f"{turn if best['mate'] > 0 else turn.opponent} mates in {abs(best['mate'])}"


def _sentences(board: Board, report: dict[str, Any]) -> list[str]:
    checkers = named(board, *board.checkers()) if board.is_check() else ""
    lines = [
        *report["notes"],
        _HEADLINES[report["state"]].format(side=board.turn, checkers=checkers),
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
    if best := report.get("best"):
        effort = f"depth {best['depth']}, {best['nodes']:,} nodes"
        lines += ["", f"Best: {best['san'][0]} ({_verdict_of_search(board.turn, best)}; {effort})"]
        lines.append(f"Line: {' '.join(best['san'])}")
    if "why" in report:
        verdict = report["why"]
        refusal = f"Not legal ({verdict['reason']}): " if verdict["reason"] else ""
        lines += ["", refusal + verdict["message"]]
    return lines
