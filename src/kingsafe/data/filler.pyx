"""The compiled part of `kingsafe.data`: writing positions into arrays, and stepping many games."""

from kingsafe.kernel.core cimport (
    kernel_can_take_en_passant,
    kernel_castling_target,
    kernel_count_moves,
    kernel_ending,
    kernel_is_in_check,
    kernel_key,
    kernel_key_offset,
    kernel_list_moves,
    kernel_make,
    kernel_move,
    kernel_public_key,
    kernel_read_fen,
    kernel_timeline,
    kernel_unmake,
    kernel_verdict,
)

from kingsafe.kernel.core import lock_board_arguments

__all__ = ["Fens", "Games", "fill_mask", "fill_planes", "planes", "planes_shape"]

include "../kernel/state/bits.py"
include "../kernel/state/encoding.py"
include "../kernel/state/signals.py"
include "../kernel/notation/uci_writer.py"
include "../pgn/scanning/buffers.py"
include "filling/cells.py"
include "filling/basic.py"
include "filling/alphazero.py"
include "filling/positions.py"
include "filling/rows.py"
include "filling/games.py"
include "filling/descriptions.py"
include "filling/fens.py"

lock_board_arguments(globals())
