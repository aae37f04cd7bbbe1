"""The columns of a table of games or of positions, made from the scanner's buffers."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from kingsafe.pgn.scanner import Columns
from kingsafe.pgn.spelling import RESULTS

_TAGS = {
    "event": "Event",
    "site": "Site",
    "date": "Date",
    "round": "Round",
    "white": "White",
    "black": "Black",
    "time_control": "TimeControl",
    "eco": "ECO",
    "termination": "Termination",
    "variant": "Variant",
    "fen": "FEN",
    "opening": "Opening",
}
_RATINGS = {"white_elo": "WhiteElo", "black_elo": "BlackElo"}
# Some files give 0 for an unrated player, and some put `?` after a provisional rating.
RATING = r"^ *0*(?P<rating>[1-9][0-9]{0,3}) *\?? *$"
_FIRST = {"game": pa.int64(), "result": pa.string()} | dict.fromkeys(_RATINGS, pa.int16())
_OF_A_GAME = {
    **_FIRST,
    **dict.fromkeys(_TAGS, pa.string()),
    "tags": pa.map_(pa.string(), pa.string()),
    "plies": pa.int32(),
    "error": pa.string(),
    "file": pa.string(),
}
_LISTS = {
    "moves": pa.list_(pa.string()),
    "clocks": pa.list_(pa.float64()),
    "evals": pa.list_(pa.float64()),
    "mates": pa.list_(pa.int32()),
}
_LISTED = {"moves": "move", "clocks": "clock", "evals": "eval_after", "mates": "mate_after"}
_OF_A_POSITION = {
    "ply": pa.int32(),
    "fen": pa.string(),
    "move": pa.string(),
    "san": pa.string(),
    "clock": pa.float64(),
    "eval_after": pa.float64(),
    "mate_after": pa.int32(),
    "error": pa.string(),
    "key": pa.uint64(),
    "eval_before": pa.float64(),
    "mate_before": pa.int32(),
}
TYPES = {"games": _OF_A_GAME | _LISTS, "positions": _OF_A_GAME | _OF_A_POSITION}
USUAL_COLUMNS = {
    "games": [
        *_FIRST,
        *(name for name in _TAGS if name != "opening"),
        "tags",
        "plies",
        *_LISTS,
        "error",
    ],
    "positions": [*_FIRST, *_OF_A_POSITION],
}
# Which buffer and which half of a Meaning, and whether it is the one after the move.
_NOTES = {
    "clock": ("clocks", 0, True),
    "eval_after": ("evaluations", 0, True),
    "mate_after": ("evaluations", 1, True),
    "eval_before": ("evaluations", 0, False),
    "mate_before": ("evaluations", 1, False),
}
_TEXTS = {"move": "move_text", "fen": "fen_text", "san": "san_text"}
_BUFFERS = _TEXTS | {"key": "keys"} | {name: note[0] for name, note in _NOTES.items()}


def needs_of(rows: str, names: Sequence[str]) -> set[str]:
    """The buffers that the scanner must fill for these columns."""
    of_plies = names if rows == "positions" else [_LISTED.get(name, "") for name in names]
    return {_BUFFERS[name] for name in of_plies if name in _BUFFERS}


class Gathered:
    """Some games, of which any column can be asked. `errors` are by row."""

    def __init__(self, columns: Columns, errors: dict[int, str], file: str) -> None:
        self._columns, self._errors, self._file = columns, errors, file
        self._count, self._buffers = len(columns), columns.take_buffers()
        self._ply_ends = self._numbers("ply_ends")

    def table(self, rows: str, names: Sequence[str]) -> Any:
        column = self._of_games if rows == "games" else self._of_positions
        # The first column gives a table its length, even if none is wanted.
        return pa.table({name: column(name) for name in ("game", *names)}).select(names)

    def _of_games(self, name: str) -> Any:
        if name == "date":
            date, in_utc = self._tag("Date"), self._tag("UTCDate")
            is_known = pc.match_substring_regex(date, "[0-9]")
            return pc.coalesce(pc.if_else(is_known, date, None), in_utc, date)
        if name in _TAGS:
            return self._tag(_TAGS[name])
        if name in _RATINGS:
            text = self._tag(_RATINGS[name])
            is_rating = pc.match_substring_regex(text, RATING)  # far quicker than `extract_regex`
            return pc.if_else(is_rating, pc.ascii_trim(text, " ?"), None).cast("int16")
        if name in _LISTS:
            return pa.ListArray.from_arrays(self._ply_ends, self._of_positions(_LISTED[name]))
        match name:
            case "game":
                return pa.array(self._numbers("numbers", np.int64))
            case "result":
                text = self._tag("Result")
                return pc.if_else(pc.is_in(text, pa.array(RESULTS)), text, "*")
            case "tags":
                keys = pa.array(list(self._columns.names)).take(self._numbers("tag_names"))
                return pa.MapArray.from_arrays(self._numbers("tag_ends"), keys, self._values)
            case "plies":
                return pa.array(np.diff(self._ply_ends))
            case "error":
                texts = pa.array(self._errors.values(), pa.string())
                return self._placed(texts, list(self._errors), np.arange(len(texts)))
        return pa.repeat(self._file, self._count)

    def _of_positions(self, name: str) -> Any:
        if name in _TEXTS:
            return self._texts(f"{name}_ends", _TEXTS[name])
        if name == "key":
            return pa.array(self._numbers("keys", np.uint64))
        if name in _NOTES:
            buffer, half, is_after = _NOTES[name]
            # Each game has a note for its start too.
            kept = np.ones(self._ply_ends[-1] + self._count, np.bool_)
            edges = self._ply_ends[:-1] if is_after else self._ply_ends[1:]
            kept[edges + np.arange(self._count)] = False
            notes = self._numbers(buffer, np.float64)[half::2][kept]
            return pa.array(notes, from_pandas=True).cast(_OF_A_POSITION[name])
        if name == "ply":
            return pa.array(
                np.arange(len(self._games), dtype=np.int32) - self._ply_ends[self._games]
            )
        return self._of_games(name).take(self._games)

    @cached_property
    def _games(self) -> NDArray[Any]:
        """For each position, its game's row."""
        return np.arange(self._count).repeat(np.diff(self._ply_ends))

    @cached_property
    def _values(self) -> Any:
        return self._texts("value_ends", "value_text")

    def _tag(self, name: str) -> Any:
        found = np.flatnonzero(self._numbers("tag_names") == self._columns.names.get(name, -1))
        rows = np.searchsorted(self._numbers("tag_ends"), found, "right") - 1
        return self._placed(self._values, rows, found)

    def _placed(self, values: Any, rows: Any, indexes: NDArray[Any]) -> Any:
        """A column with the values at `indexes` in `rows`, and null elsewhere."""
        taken = np.full(self._count, -1)
        taken[rows] = indexes
        return values.take(pa.array(taken, mask=taken < 0))

    def _numbers(self, buffer: str, dtype: type = np.int32) -> NDArray[Any]:
        return np.frombuffer(self._buffers[buffer], dtype)

    def _texts(self, ends: str, text: str) -> Any:
        return strings_of(self._buffers[ends], self._buffers[text])


def strings_of(ends: memoryview, text: memoryview) -> Any:
    """An Arrow column. The `ends` have four bytes each, and start with 0."""
    return pa.StringArray.from_buffers(len(ends) // 4 - 1, pa.py_buffer(ends), pa.py_buffer(text))
