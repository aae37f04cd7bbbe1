"""Knowing the name of a tag again by its bytes, with no Python object."""

import cython
from cython import address, cfunc, declare, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.kernel.native import UNSTATED, i32, u32
from cython.cimports.kingsafe.kernel.notation.native import Cursor
from cython.cimports.kingsafe.pgn.native import LONGEST_KNOWN_NAME, NAME_SLOTS, KnownNames
from cython.cimports.libc.string import memcpy

if not cython.compiled:
    from kingsafe.pgn.scanning.text import are_alike, span

NAME_PROBES = declare(i32, 4)


@cfunc
@inline
@nogil
@exceptval(check=False)
def first_slot(name: Cursor) -> u32:
    return name.at[0] + 7 * (name.end - 1)[0] + 29 * (name.end - name.at)


@cfunc
@inline
@nogil
@exceptval(check=False)
def find_name(names: pointer[KnownNames], name: Cursor) -> i32:
    """Its slot, or UNSTATED. A name is never empty."""
    for probe in range(NAME_PROBES):
        slot: i32 = (first_slot(name) + probe) % NAME_SLOTS
        text = address(names.at[slot].text[0])
        if are_alike(span(text, text + names.at[slot].length), name):
            return slot
    return UNSTATED


@cfunc
@nogil
@exceptval(check=False)
def add_name(names: pointer[KnownNames], name: Cursor) -> i32:
    """Return its slot, which may have been another's. A long name is not found there again."""
    slot: i32 = 0
    for probe in range(NAME_PROBES):
        slot = (first_slot(name) + probe) % NAME_SLOTS
        if not names.at[slot].length:
            break
    known = address(names.at[slot])
    known.length = name.end - name.at if name.end - name.at <= LONGEST_KNOWN_NAME else 0
    memcpy(known.text, name.at, known.length)
    return slot
