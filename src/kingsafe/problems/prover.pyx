"""The compiled part of `kingsafe.problems`. The kernel lists the moves and gives each verdict."""

from kingsafe.kernel.core cimport (
    kernel_count_moves,
    kernel_is_in_check,
    kernel_key,
    kernel_key_offset,
    kernel_legal_form,
    kernel_list_moves,
    kernel_make,
    kernel_move,
    kernel_timeline,
    kernel_verdict,
)

__all__ = ["MOST_PLIES", "Prover"]

include "../kernel/state/bits.py"
include "../kernel/state/encoding.py"
include "../kernel/state/making.py"
include "../kernel/state/signals.py"
include "../kernel/movegen/orthodox/attacks.py"
include "../kernel/movegen/orthodox/safety.py"
include "../kernel/movegen/general/rays.py"
include "../kernel/movegen/general/facing.py"
include "../kernel/movegen/general/attacks.py"
include "../kernel/movegen/mechanics/no_checks.py"
include "../kernel/endings/draw_rules.py"
include "proving/table.py"
include "proving/draws.py"
include "proving/frames.py"
include "proving/ordering.py"
include "proving/last_move.py"
include "proving/checks.py"
include "proving/search.py"
include "proving/driver.py"
