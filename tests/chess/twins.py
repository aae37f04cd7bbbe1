"""Makes the same call on python-chess and on kingsafe.chess, and compares what comes of it.

It runs against whichever python-chess is installed. Where 1 and 2 differ, 1 is the contract.
"""

import copy
import enum
import pickle
from collections.abc import Iterator
from functools import cache

import chess as theirs
import chess.variant

import kingsafe.chess as ours
import kingsafe.chess.variant

IS_VERSION_1 = theirs.__version__.startswith("1.")
LIBRARIES = (theirs, ours)
BOARDS = [kind.__name__ for kind in kingsafe.chess.variant.VARIANTS]


def board_class(library, name):
    return library.Board if name == "Board" else getattr(library.variant, name)


def plain(value):
    """A result as data that belongs to neither library."""
    match type(value).__name__:
        case "Move":
            return "Move", value.from_square, value.to_square, value.promotion, value.drop
        case "Piece" | "CrazyhousePocket" | "Outcome":
            return repr(value)
        case "SquareSet":
            return "SquareSet", value.mask
        case "Status":
            return "Status", int(value)
        case "dict":
            return [(key, plain(each)) for key, each in value.items()]
        case "list" | "tuple" | "ByColor" | "Pockets":
            return [plain(each) for each in value]
        case "LegalMoveGenerator" | "PseudoLegalMoveGenerator":
            return [plain(each) for each in value], value.count(), bool(value)
    if isinstance(value, Iterator):
        return [plain(each) for each in value]
    if isinstance(value, theirs.Board | ours.Board):
        stack = [move.uci() for move in value.move_stack]
        return repr(value), value.ep_square, value.castling_rights, value.promoted, stack
    if isinstance(value, theirs.BaseBoard | ours.BaseBoard):
        return repr(value), value.promoted
    return value.name if isinstance(value, enum.Enum) else (type(value).__name__, value)


@cache
def compiled(source):
    return compile(source, "<call>", "exec" if " = " in source or ";" in source else "eval")


def result_of(source, library, **names):
    scope = {"chess": library, "copy": copy, "pickle": pickle, **names}
    if "move" in scope:
        scope["move"] = library.Move(*scope["move"])
    try:
        return plain(eval(compiled(source), scope))
    except Exception as error:
        return "raises", type(error).__name__


def assert_same(source, **names):
    expected, found = (result_of(source, library, **names) for library in LIBRARIES)
    assert found == expected, f"{source} with {names}"


class Twins:
    """A board of each library. `check` evaluates some source with each as `board`."""

    def __init__(self, name, *arguments, **options):
        self.theirs, self.ours = (
            board_class(library, name)(*arguments, **options) for library in LIBRARIES
        )

    def check(self, source, **names):
        before = self.theirs.copy(stack=False)
        expected = result_of(source, theirs, board=self.theirs, **names)
        found = result_of(source, ours, board=self.ours, **names)
        assert found == expected, (
            f"{source} with {names} on {before!r} {before.fen(en_passant='fen', promoted=True)}"
        )
