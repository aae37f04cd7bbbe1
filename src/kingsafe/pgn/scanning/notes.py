"""The clocks and evaluations of a main line. `commands.py` reads all but their usual forms."""

import cython
from cython import (
    Py_ssize_t,
    address,
    bint,
    cast,
    cfunc,
    declare,
    double,
    exceptval,
    inline,
    nogil,
    p_char,
    pointer,
    sizeof,
    with_gil,
)
from cython.cimports.kingsafe.kernel.native import UNSTATED, i32, p_u8
from cython.cimports.kingsafe.kernel.notation.native import Cursor
from cython.cimports.kingsafe.pgn.native import CLOCKS, Buffer, Meaning, Remark
from cython.cimports.libc.string import strlen

from kingsafe.pgn.commands import read_clock, read_evaluation

if not cython.compiled:
    from kingsafe.kernel.notation.characters import take_first, take_number
    from kingsafe.pgn.scanning.buffers import extend
    from kingsafe.pgn.scanning.comments import next_argument
    from kingsafe.pgn.scanning.text import span, text_of

NAN = declare(double, float("nan"))
MOST_DIGITS = declare(i32, 6)


@cfunc
@nogil
@exceptval(-1, check=False)
def add_notes(buffer: pointer[Buffer], which: i32, remarks: Buffer, plies: Py_ssize_t) -> i32:
    """Add a Meaning for the start, and one for each ply."""
    notes = cast(pointer[Meaning], extend(buffer, (plies + 1) * sizeof(Meaning)))
    for ply in range(plies + 1):
        notes[ply].amount = notes[ply].mate = NAN
    name: p_char = b"[%clk"
    if which != CLOCKS:
        name = b"[%eval"
    command = span(cast(p_u8, name), cast(p_u8, name) + strlen(name))
    meaning = declare(Meaning)
    for index in range(remarks.size // sizeof(Remark)):
        remark = cast(pointer[Remark], remarks.first)[index]
        argument = next_argument(remark.text, command)
        while argument.at:
            if not read_usual_note(argument, which, address(meaning)):
                read_any_note(argument, which, address(meaning))
            if meaning.amount == meaning.amount or meaning.mate == meaning.mate:  # not NaN
                notes[remark.ply] = meaning
            argument = next_argument(span(argument.end, remark.text.end), command)
    return 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def with_decimals(text: pointer[Cursor], whole: double) -> double:
    """One division of whole numbers, which rounds as `float` does. NaN with no digit."""
    first = text.at
    fraction = take_number(text, MOST_DIGITS)
    scale: double = 1
    for _ in range(text.at - first):
        scale *= 10
    return NAN if fraction == UNSTATED else (whole * scale + fraction) / scale


@cfunc
@inline
@nogil
@exceptval(check=False)
def usual_seconds(text: pointer[Cursor]) -> double:
    """Of `1:30:00` or `0:02:59.4`; otherwise NaN."""
    seconds: double = 0
    for part in range(3):
        number = take_number(text, 2) if not part or take_first(text, ord(":")) else UNSTATED
        if number == UNSTATED:
            return NAN
        seconds = 60 * seconds + number
    return with_decimals(text, seconds) if take_first(text, ord(".")) else seconds


@cfunc
@inline
@nogil
@exceptval(check=False)
def read_usual_note(argument: Cursor, which: i32, meaning: pointer[Meaning]) -> bint:
    """An evaluation is usual as `-0.17` or `#-3`, perhaps with a depth after a comma."""
    text = address(argument)
    meaning.amount = meaning.mate = NAN
    text.at += 1  # the blank after the command's name
    if which == CLOCKS:
        meaning.amount = usual_seconds(text)
        return meaning.amount == meaning.amount and text.at == text.end
    is_mate = take_first(text, ord("#"))
    sign: double = -1 if take_first(text, ord("-")) else 1
    whole = take_number(text, MOST_DIGITS)
    if is_mate:
        meaning.mate = sign * whole
    elif take_first(text, ord(".")):
        meaning.amount = sign * with_decimals(text, whole)
    if take_first(text, ord(",")) and take_number(text, MOST_DIGITS) == UNSTATED:
        return False
    has_value: bint = whole != UNSTATED and (is_mate or meaning.amount == meaning.amount)
    return has_value and text.at == text.end


@cfunc
@with_gil
@exceptval(-1, check=False)
def read_any_note(argument: Cursor, which: i32, meaning: pointer[Meaning]) -> i32:
    amount = mate = None
    if which == CLOCKS:
        amount = read_clock(text_of(argument))
    elif evaluation := read_evaluation(text_of(argument)):
        amount, mate = evaluation.pawns, evaluation.mate
    meaning.amount = NAN if amount is None else amount
    meaning.mate = NAN if mate is None else mate
    return 0
