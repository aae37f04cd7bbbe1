"""The compiled part of the bot. It inlines the kernel's smallest files, and calls it for the rest."""

from kingsafe.kernel.core cimport (
    kernel_board,
    kernel_is_in_check,
    kernel_key,
    kernel_key_offset,
    kernel_lacks_material,
    kernel_list_moves,
    kernel_make,
    kernel_move,
    kernel_piece,
    kernel_repetition_verdict,
    kernel_rule_verdict,
    kernel_timeline,
    kernel_verdict,
)
from kingsafe.syzygy.prober cimport syzygy_catalogue, syzygy_wdl

from kingsafe.kernel.core import lock_board_arguments

__all__ = [
    "MATE_SCORE",
    "NETWORK_NUMBERS",
    "TABLE_WIN_SCORE",
    "TECHNIQUES",
    "NetworkLayers",
    "Searcher",
    "count_terms",
    "set_weights",
    "term_groups",
]

include "../kernel/state/bits.py"
include "../kernel/state/encoding.py"
include "../kernel/state/making.py"
include "../kernel/state/signals.py"
include "../kernel/movegen/orthodox/attacks.py"
include "../kernel/movegen/general/rays.py"
include "../kernel/movegen/general/facing.py"
include "../kernel/movegen/general/attacks.py"
include "../kernel/movegen/attackers.py"
include "../kernel/endings/draw_rules.py"
include "evaluation/terms.py"
include "evaluation/squares.py"
include "evaluation/pawns.py"
include "evaluation/passers.py"
include "evaluation/pieces.py"
include "evaluation/kings.py"
include "evaluation/threats.py"
include "evaluation/endgames.py"
include "evaluation/orthodox.py"
include "evaluation/mechanics.py"
include "evaluation/general.py"
include "network/layers.py"
include "network/judging.py"
include "network/inputs.py"
include "search/table.py"
include "search/exchanges.py"
include "search/checks.py"
include "search/history.py"
include "search/ordering.py"
include "search/mistakes.py"
include "search/callback.py"
include "search/frames.py"
include "search/probing.py"
include "search/quiescence.py"
include "search/selectivity.py"
include "search/shortcuts.py"
include "search/alphabeta.py"
include "search/deepening.py"
include "search/self_play.py"
include "search/root.py"
include "search/driver.py"

lock_board_arguments(globals())
