"""Tidying a pasted FEN, and saying what is wrong with one that still does not read."""

from __future__ import annotations

from kingsafe.errors import InvalidPositionError, counted, quoted
from kingsafe.rules.placement import (
    FILES,
    MAX_FEN_LENGTH,
    TYPOGRAPHY,
    expand_placement,
    square_name,
    width_faults,
)
from kingsafe.rules.variant import Variant

_FIELDS = 6
_COUNTER_DIGITS = 9
_QUOTES = "\"'`\u2018\u2019\u201c\u201d"


def cleaned_fen(text: str) -> str:
    """The FEN without the quotes and white space that pasting adds."""
    if len(text) > MAX_FEN_LENGTH:
        raise InvalidPositionError(
            f"A FEN has at most {MAX_FEN_LENGTH:,} characters, and this has {len(text):,}."
        )
    return " ".join(text.translate(TYPOGRAPHY).strip().strip(_QUOTES).split())


def respelled_fen(text: str, variant: Variant) -> str:
    """A cleaned FEN. Xiangqi's may have H and E for horse and elephant, and `r` for Red to move."""
    placement, *fields = cleaned_fen(text).split(" ")
    if not variant.facing_kings and "/" in placement:
        for other, own in ("HN", "EB"):
            if own in variant.kinds and other not in variant.kinds:
                placement = placement.replace(other, own).replace(other.lower(), own.lower())
        if fields[:1] in (["r"], ["R"]):
            fields[0] = "w"
    return " ".join([placement, *fields])


def malformed_fen(text: str, variant: Variant) -> InvalidPositionError:
    """The error for a cleaned FEN that the kernel could not read."""
    if not text:
        return InvalidPositionError("The FEN is empty.")
    fields = text.split(" ")
    if "/" not in fields[0]:
        return InvalidPositionError(
            f"{quoted(text)} is not a FEN, which starts with ranks parted by '/', "
            f"as in {variant.start!r}."
        )
    if fields[0].endswith("]") and not variant.drops:
        return InvalidPositionError(
            f"This FEN has a pocket, and {variant.name} has none: "
            "if this is crazyhouse or another variant, say which."
        )
    placement, turn, rights, passed, *counters = fields + ["w", "-", "-"][len(fields) - 1 :]
    ranks, faults = expand_placement(placement, variant.kinds)
    if len(ranks) != variant.height:
        faults.append(f"The FEN has {counted(len(ranks), 'rank')}, not {variant.height}.")
    widths = {len(rank) for rank in ranks}
    if len(widths) == 1 and widths != {variant.width}:
        faults.append(
            f"Every rank has {counted(len(ranks[0]), 'square')}, not {variant.width}: "
            "if this is another variant, say which."
        )
    else:
        faults += width_faults(ranks, variant.width)
    if turn not in ("w", "b", "W", "B"):
        faults.append(f"The side to move is 'w' or 'b', not {quoted(turn)}.")
    files = FILES[: variant.width]
    if rights != "-" and not (rights.isascii() and set(rights.lower()) <= set("kq" + files)):
        faults.append(f"Castling rights are '-', or letters from KQkq, not {quoted(rights)}.")
    squares = {square_name(row, col) for row in range(variant.height) for col in range(len(files))}
    if passed != "-" and passed.lower() not in squares:
        faults.append(f"The en passant field is '-' or a square, not {quoted(passed)}.")
    faults += [
        f"The {name} is a whole number of at most {_COUNTER_DIGITS} digits, not {quoted(counter)}."
        for name, counter in zip(("halfmove clock", "move number"), counters, strict=False)
        if not (counter.isascii() and counter.isdigit() and len(counter) <= _COUNTER_DIGITS)
    ]
    if len(fields) > _FIELDS:
        faults.append(f"A FEN has at most {_FIELDS} fields, and this has {len(fields)}.")
    return InvalidPositionError(*faults or [f"{quoted(text)} is not a FEN."])


def rights_faults(needs_chess960: bool, two_rooks_on_a_wing: bool) -> list[str]:
    """Sentences for castling rights that cannot simply be dropped."""
    faults = []
    if needs_chess960:
        faults.append(
            "The castling rights fit only Chess960, since a king or rook is not on its usual "
            "square: use the variant 'chess960' or one such as 'atomic960', or remove the rights."
        )
    if two_rooks_on_a_wing:
        faults.append("The castling rights name two rooks on the same side of one king.")
    return faults
