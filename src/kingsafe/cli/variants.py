"""`kingsafe variants`."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated

import typer

from kingsafe.cli.balance import BalanceOptions, Trial, report_balance
from kingsafe.cli.groups import with_groups
from kingsafe.cli.inputs import JsonOption, ini_variant, load_variant
from kingsafe.cli.terminal import draw_board, make_console, printable
from kingsafe.errors import ChessError
from kingsafe.kernel.core import Board
from kingsafe.rules.color import Color
from kingsafe.rules.regions import described, other_moves, region_of
from kingsafe.rules.variant import Variant

if TYPE_CHECKING:
    from kingsafe.rules.ini.sections import Section


@with_groups
def variants(
    *,
    variant: Annotated[
        str | None,
        typer.Option(metavar="NAME_OR_FILE", help="Check and show one variant's rules instead."),
    ] = None,
    trial: BalanceOptions,
    as_json: JsonOption = False,
) -> None:
    """List the built-in variants, show one, or test whether it is fair."""
    if trial.balance:
        rules = None if variant is None else load_variant(variant)
        raise typer.Exit(report_balance(rules, trial, as_json))
    if trial != Trial():
        raise ChessError("--games, --nodes, --seed and --jobs are for --balance.")
    if variant is not None and (ini := ini_variant(variant)) and ini[1] is None:
        _list_file(ini[0], as_json)
        return
    if variant is not None:
        _show(Board(variant=load_variant(variant)), as_json)
        return
    builtin = [Variant.named(name) for name in Variant.names()]
    if as_json:
        print(json.dumps([_as_data(each) for each in builtin]))
        return
    for each in builtin:
        print(f"{each.name:<14}{f'{each.width}x{each.height}':<7}{each.description}")


def _list_file(path: str, as_json: bool) -> None:
    """Which variants of a Fairy-Stockfish file can be played, and why the others cannot."""
    from kingsafe.rules.ini.sections import read_sections

    faults = faults_in(read_sections(path))
    if as_json:
        print(json.dumps([{"name": name, "error": fault} for name, fault in faults.items()]))
        return
    for name, fault in faults.items():
        print(printable(f"{name:<22}  {fault or 'Loads.'}"))
    print(f"{[*faults.values()].count(None)} of {len(faults)} load.")


def faults_in(sections: Mapping[str, Section]) -> dict[str, str | None]:
    """For each section of an ini file, why it cannot be played, or None."""
    from kingsafe.rules.ini.variants import variant_of

    faults: dict[str, str | None] = dict.fromkeys(sections)
    for name, section in sections.items():
        try:
            Board(variant=variant_of(section))
        except ChessError as error:
            faults[name] = str(error)
    return faults


def _as_data(variant: Variant) -> dict[str, object]:
    return variant.to_dict() | {"width": variant.width, "height": variant.height}


def _show(board: Board, as_json: bool) -> None:
    variant = board.variant
    if as_json:
        print(json.dumps(_as_data(variant)))
        return
    console = make_console()
    console.print(
        f"{variant.name}, {variant.width}x{variant.height}. {variant.description}".strip()
    )
    draw_board(console, board)
    for letter, kind in variant.kinds.items():
        if letter in {*variant.pieces, *variant.regions, *variant.moves_within}:
            console.print(f"{letter}: {kind.name}, moving as {kind.betza}")
            for line in _local_rules(variant, letter):
                console.print(f"   {line}")
    for color in Color:
        if letters := variant.promotions_for(color):
            console.print(f"{color} promotes to {' '.join(letters)}")


def _local_rules(variant: Variant, letter: str) -> Iterator[str]:
    for color in Color:
        piece = variant.kinds[letter](color)
        if (region := region_of(variant, piece)) is not None:
            yield f"{color}'s stays within {described(region)}"
        if (other := other_moves(variant, piece)) and other[1]:
            yield f"{color}'s moves as {other[0]} from {described(other[1])}"
