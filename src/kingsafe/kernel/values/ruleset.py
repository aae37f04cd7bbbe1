"""A variant made ready to play: its rule table, and the objects that stand for its codes."""

from itertools import count as counting

import cython
from cython import (
    NULL,
    Py_ssize_t,
    address,
    bint,
    cast,
    cclass,
    cfunc,
    declare,
    final,
    inline,
    p_void,
    pointer,
    sizeof,
)
from cython.cimports.kingsafe.kernel.movegen.native import MoveList
from cython.cimports.kingsafe.kernel.native import (
    FREE_THREADED,
    add_reference,
    i32,
    list_slots,
    make_immortal,
    new_list,
    p_borrowed,
    share_pointer,
)
from cython.cimports.kingsafe.kernel.state.native import (
    EMPTY,
    MAX_KINDS,
    NULL_MOVE,
    PLAIN_MOVES,
    PLUS,
    LameLeaps,
    Leaps,
    Played,
    RuleTable,
    Squares,
    State,
)
from cython.cimports.libc.stdlib import calloc, free

from kingsafe.errors import VariantError
from kingsafe.rules.color import Color
from kingsafe.rules.mechanic_checks import require_playable_with
from kingsafe.rules.pieces import ORTHODOX, Piece
from kingsafe.rules.promotion_checks import promoted_letters
from kingsafe.rules.variant import Variant

if not cython.compiled:
    from kingsafe.kernel.movegen.dispatch import list_moves
    from kingsafe.kernel.movegen.legality import shown_form
    from kingsafe.kernel.state.encoding import (
        captured_by,
        drop_index,
        dropped_kind,
        plain_move_index,
        promotion_of,
        source_of,
        target_of,
        with_victim,
    )
    from kingsafe.kernel.state.promotion import promotion_letter
    from kingsafe.kernel.values.conversion import position_at
    from kingsafe.kernel.values.move import NULL_MOVE_OBJECT, Move, _lettered_move
    from kingsafe.kernel.values.rule_table import fill_rule_table


COLORS = declare(tuple[Color, ...], (Color.WHITE, Color.BLACK))
# Without a GIL, threads would queue to count their references to a Ruleset and its Moves. So those
# of the first few are never freed; all could not be, in a server that is sent variants.
IMMORTAL_RULESETS = 32
RULESETS_MADE = counting()


@final
@cclass
class Ruleset:
    """A variant, and any guests: kinds of piece that a user brought to a board without declaring.

    A guest makes a new Ruleset in which every earlier code keeps its meaning.
    """

    table: RuleTable
    start: State
    variant: Variant
    parent: object  # kept alive because histories point at its Moves
    kinds: list[type[Piece]]
    kind_numbers: dict[object, int]
    kinds_by_name: dict[object, int]  # and by letter, and by the orthodox class of that letter
    pieces: list[Piece | None]  # by code
    rays: list[bytes]  # what the table's Movements point into
    # Every Move is made once. The array is indexed by victim, source and target and borrows from
    # the dict; most of its pages are never touched, and so cost nothing. If there are promoted
    # forms, the last promotion made between two squares has the same index in a second half.
    moves: dict[object, object]
    plain_moves: p_borrowed
    is_immortal: bint

    def __init__(self, variant: Variant, kinds: list[type[Piece]], parent: object) -> None:
        if len(kinds) >= MAX_KINDS:
            raise VariantError(f"One board can know at most {MAX_KINDS - 1} kinds of piece.")
        require_playable_with(variant, kinds)
        self.variant = variant
        self.parent = parent
        self.kinds = kinds
        self.kind_numbers = {kind: number for number, kind in enumerate(kinds, start=1)}
        self.kinds_by_name = self.kind_numbers.copy()
        for number, letter in enumerate(variant.kinds, start=1):
            for name in (letter, letter.lower(), ORTHODOX.get(letter, letter)):
                self.kinds_by_name[name] = number
        self.pieces = [None, None, *[kind(color) for kind in kinds for color in Color]]
        self.rays = []
        self.moves = {}
        size: Py_ssize_t = variant.width * variant.height
        entries: Py_ssize_t = len(self.pieces) * size
        self.table.leaps = cast(pointer[Leaps], calloc(entries, sizeof(Leaps)))
        self.table.lame_leaps = cast(pointer[LameLeaps], calloc(entries, sizeof(LameLeaps)))
        self.table.sights = cast(pointer[Squares], calloc(entries, sizeof(Squares)))
        slots = len(self.pieces) * PLAIN_MOVES * (2 if promoted_letters(variant) else 1)
        self.plain_moves = cast(p_borrowed, calloc(slots, sizeof(p_void)))
        if not (
            self.table.leaps and self.table.lame_leaps and self.table.sights and self.plain_moves
        ):
            raise MemoryError
        self.table.owner = cast(p_void, self)
        fill_rule_table(address(self.table), variant, kinds, self.rays)
        self.is_immortal = FREE_THREADED and next(RULESETS_MADE) < IMMORTAL_RULESETS
        if self.is_immortal:
            for shared in (self, self.moves, self.pieces):
                make_immortal(shared)

    def __dealloc__(self) -> None:
        free(self.table.leaps)
        free(self.table.lame_leaps)
        free(self.table.sights)
        free(self.plain_moves)


@cfunc
@inline
def ruleset_of(state: pointer[State]) -> Ruleset:
    return cast(Ruleset, state.rules.owner)


@cfunc
@inline
def shown_move(state: pointer[State], move: i32) -> object:
    """The one Move object for a move about to be made from `state`."""
    if move >= PLAIN_MOVES:
        return special_move(state, move)
    known = cast(Ruleset, state.rules.owner).plain_moves
    index = plain_move_index(state, move)
    if not known[index]:
        made = interned_move(state, move, state.cells[target_of(move)])
        share_pointer(address(known[index]), cast(p_void, made))
    return cast(object, known[index])


@cfunc
def special_move(state: pointer[State], move: i32) -> object:
    if move & NULL_MOVE:
        return NULL_MOVE_OBJECT
    if dropped_kind(move):
        made = interned_move(state, move, EMPTY)
        known = cast(Ruleset, state.rules.owner).plain_moves
        share_pointer(address(known[drop_index(move)]), cast(p_void, made))
        return made
    if state.rules.first_promoted <= promotion_of(move) < state.rules.first_guest:
        return promoting_move(state, move)
    return interned_move(state, shown_form(state, move), captured_by(state, move))


@cfunc
def promoting_move(state: pointer[State], move: i32) -> object:
    """The Move by which a piece takes its promoted form. Shogi has too many to ask the dict."""
    ruleset = ruleset_of(state)
    index = len(ruleset.pieces) * PLAIN_MOVES + plain_move_index(state, move % PLAIN_MOVES)
    last = ruleset.plain_moves[index]
    if last and cast(Move, last).promoted_to is ruleset.kinds[promotion_of(move) - 1]:
        return cast(object, last)
    made = interned_move(state, move, state.cells[target_of(move)])
    share_pointer(address(ruleset.plain_moves[index]), cast(p_void, made))
    return made


@cfunc
def interned_move(state: pointer[State], move: i32, victim: i32) -> object:
    ruleset = ruleset_of(state)
    key: object = with_victim(move, victim)
    known = ruleset.moves.get(key)
    if known is not None:
        return known
    kind = promotion_of(move) or dropped_kind(move)
    letter: i32 = promotion_letter(state, kind) if kind else 0
    made = _lettered_move(
        position_at(state, source_of(move)),
        position_at(state, target_of(move)),
        ruleset.pieces[victim],
        ruleset.kinds[kind - 1] if kind else None,
        ord("+") if letter & PLUS else letter,
        dropped_kind(move) != 0,
    )
    if ruleset.is_immortal:
        make_immortal(made)
    return ruleset.moves.setdefault(key, made)


@cfunc
def legal_move_list(state: pointer[State]) -> list[Move]:
    moves = declare(MoveList)
    count = list_moves(state, address(moves))
    listed = new_list(count)
    slots = list_slots(listed)
    known = cast(Ruleset, state.rules.owner).plain_moves
    for index in range(count):
        shown = lent_move(state, moves.moves[index], known)
        add_reference(shown)
        slots[index] = shown
    return cast(list[Move], listed)


@cfunc
@inline
def lent_move(state: pointer[State], move: i32, known: p_borrowed) -> p_void:
    """`shown_move` as a borrowed reference, which usually does not touch the Move's memory."""
    shown = NULL if move >= PLAIN_MOVES else known[plain_move_index(state, move)]
    if not shown:
        shown = known[drop_index(move)] if dropped_kind(move) else NULL
    if not shown:
        made = shown_move(state, move)
        shown = cast(p_void, made)
    return shown


@cfunc
def played_move_list(
    state: pointer[State], played: pointer[Played], count: Py_ssize_t
) -> list[Move]:
    """The Moves of a line. Only the rules of `state` matter."""
    listed = new_list(count)
    slots = list_slots(listed)
    known = cast(Ruleset, state.rules.owner).plain_moves
    for ply in range(count):
        move, victim = played[ply].shown, played[ply].victim
        shown = NULL if move >= PLAIN_MOVES else known[victim * PLAIN_MOVES + move]
        if not shown:
            made = NULL_MOVE_OBJECT if move & NULL_MOVE else interned_move(state, move, victim)
            shown = cast(p_void, made)
            if move < PLAIN_MOVES:
                share_pointer(address(known[victim * PLAIN_MOVES + move]), shown)
        add_reference(shown)
        slots[ply] = shown
    return cast(list[Move], listed)
