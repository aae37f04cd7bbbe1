"""The compiled part of the PGN reader. It works on UTF-8, and leaves rare spellings to Python."""

from kingsafe.kernel.core cimport (
    kernel_board,
    kernel_is_in_check,
    kernel_is_san,
    kernel_key_offset,
    kernel_make,
    kernel_play_san,
    kernel_played_moves,
    kernel_public_key,
    kernel_timeline,
    kernel_unmake,
    kernel_write_fen,
    kernel_write_san,
)

from kingsafe.kernel.core import lock_instances

__all__ = [
    "MAX_GAME_BYTES",
    "MAX_VARIATION_DEPTH",
    "Columns",
    "GameSplitter",
    "Movetext",
    "PositionFinder",
]

include "../kernel/state/bits.py"
include "../kernel/state/encoding.py"
include "../kernel/state/signals.py"
include "../kernel/notation/characters.py"
include "../kernel/notation/uci_writer.py"
include "scanning/text.py"
include "scanning/buffers.py"
include "scanning/tags.py"
include "scanning/names.py"
include "scanning/boundaries.py"
include "scanning/comments.py"
include "scanning/watching.py"
include "scanning/movetext.py"
include "scanning/unusual_words.py"
include "scanning/recovery.py"
include "scanning/splitter.py"
include "scanning/notes.py"
include "scanning/plies.py"
include "scanning/columns.py"
include "scanning/finder.py"

lock_instances(GameSplitter)
lock_instances(PositionFinder)
