"""From a variant to its Ruleset, and from a FEN or a State to a Board."""

from functools import lru_cache

import cython
from cython import address, bint, cast, cfunc, declare, exceptval, inline, pointer
from cython.cimports.kingsafe.kernel.native import Any, Text, i32, is_ascii, is_text
from cython.cimports.kingsafe.kernel.notation.native import (
    MALFORMED,
    NEEDS_CHESS960,
    TWO_ROOKS_ON_A_WING,
)
from cython.cimports.kingsafe.kernel.state.native import State

from kingsafe.errors import InvalidPositionError, VariantError, wrong_type
from kingsafe.rules.fen_extras import FenExtras
from kingsafe.rules.variant import as_variant

if not cython.compiled:
    from kingsafe.kernel.board.asking import ask_scripted_piece
    from kingsafe.kernel.board.board import STANDARD_RULESET, Board
    from kingsafe.kernel.board.extras import load_extras, refuse_sfen
    from kingsafe.kernel.endings.history import (
        adopt_state,
        forget_history,
        require_idle,
        stands_in_check,
    )
    from kingsafe.kernel.endings.outcomes import position_outcome
    from kingsafe.kernel.movegen.validity import is_playable
    from kingsafe.kernel.notation.characters import cursor_over
    from kingsafe.kernel.notation.fen_reader import read_fields
    from kingsafe.kernel.state.making import copy_state
    from kingsafe.kernel.values.ruleset import Ruleset, ruleset_of


@cfunc
def new_ruleset(variant: Any, kinds: list[Any], parent: object) -> Ruleset:
    ruleset = Ruleset(variant, kinds, parent)
    ruleset.table.ask_piece = ask_scripted_piece
    return ruleset


@lru_cache(maxsize=128)
def _ruleset_for(variant: Any) -> Ruleset:
    """The Ruleset of a Variant or a name, built on first use."""
    if is_text(variant):
        return _ruleset_for(as_variant(variant))
    ruleset = new_ruleset(variant, list(variant.kinds.values()), None)
    try:
        read_fen(address(ruleset.start), ruleset, variant.start, True)
    except InvalidPositionError as error:
        raise VariantError(f"Bad start position for {variant.name}. {error}") from None
    if ruleset.table.mechanics and (outcome := position_outcome(address(ruleset.start))):
        raise VariantError(f"{variant.name} is over before it starts: {outcome}.")
    return ruleset


STANDARD_NAME = declare(object, "chess")


@cfunc
@inline
def as_ruleset(variant: object) -> Ruleset:
    if variant is STANDARD_NAME:
        return STANDARD_RULESET
    return _ruleset_for(variant if is_text(variant) else as_variant(variant))


@cfunc
@inline
@exceptval(check=False)
def try_fen(state: pointer[State], ruleset: Ruleset, fen: object, with_extras: bint) -> i32:
    if not is_ascii(fen):
        return MALFORMED
    return read_fields(state, address(ruleset.table), cursor_over(fen), with_extras)


@cfunc
@exceptval(-1, check=False)
def read_untidy_fen(state: pointer[State], ruleset: Ruleset, fen: object) -> i32:
    """Return the faults of a FEN that is not as `fen()` would write it, or raise."""
    extras = None
    if ruleset.table.has_fen_extras:
        extras = FenExtras(explainer().cleaned_fen(cast(Text, fen)), ruleset.table.height)
        refuse_sfen(ruleset.variant, fen)
        fen = extras.plain
    faults = try_fen(state, ruleset, fen, False)
    if faults & MALFORMED:
        cleaned = explainer().respelled_fen(cast(Text, fen), ruleset.variant)
        faults = try_fen(state, ruleset, cleaned, False)
        if faults & MALFORMED:
            raise explainer().malformed_fen(cleaned, ruleset.variant)
    if extras is not None:
        load_extras(state, ruleset.variant, extras)
    return faults


@cfunc
@exceptval(-1, check=False)
def read_fen(state: pointer[State], ruleset: Ruleset, fen: object, validate: bint) -> i32:
    """Set `state` from a FEN as people write or paste it, or raise with every reason."""
    if not is_text(fen):
        raise wrong_type("a FEN as text", fen)
    faults = try_fen(state, ruleset, fen, True)
    if faults & MALFORMED:
        faults = read_untidy_fen(state, ruleset, fen)
    if validate and (faults or not is_playable(state)):
        raise InvalidPositionError(
            *explainer().placement_faults(board_showing(state)),
            *explainer().rights_faults(
                faults & NEEDS_CHESS960 != 0, faults & TWO_ROOKS_ON_A_WING != 0
            ),
        )
    return 0


@cfunc
def board_showing(state: pointer[State]) -> Board:
    """A new Board with this position and no history."""
    board: Board = Board.__new__(Board)
    board.ruleset = ruleset_of(state)
    adopt_state(address(board.line), state)
    return board


@cfunc
def explainer() -> Any:
    """The package that words refusals. It loads on first use, to keep `import kingsafe` quick."""
    from kingsafe.kernel import explain

    return explain


@cfunc
@inline
def untyped(value: object) -> Any:
    """For mypy, to which a class here and the same class in core.pyi are two types."""
    return value


@cfunc
@inline
@exceptval(-1, check=False)
def start_afresh(board: Board, ruleset: Ruleset, fen: object, validate: bint) -> i32:
    """Start a board afresh from a FEN, or with None from its variant's start."""
    state = declare(State)
    if fen is None:
        copy_state(address(ruleset.start), address(state))
    else:
        read_fen(address(state), ruleset, fen, validate)
    require_idle(address(board.line))
    forget_history(address(board.line))
    board.ruleset = ruleset
    adopt_state(address(board.line), address(state))
    if state.is_standard:
        stands_in_check(address(board.line))  # cheap now, while the position is in the cache
    return 0


@cfunc
@inline
def blank_twin(board: Board) -> Board:
    """A new board of the same class and rules, with a subclass's attributes."""
    twin: Board = type(board).__new__(type(board))
    twin.ruleset = board.ruleset
    if type(board) is not Board and hasattr(board, "__dict__"):
        vars(twin).update(vars(board))
    return twin
