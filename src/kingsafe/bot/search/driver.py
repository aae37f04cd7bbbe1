"""The search as Python sees it: its memory, its root, and one iteration at a time."""

from math import inf, log

import cython
from cython import (
    NULL,
    address,
    bint,
    cast,
    cclass,
    cfunc,
    declare,
    double,
    exceptval,
    final,
    nogil,
    p_void,
    pointer,
    sizeof,
)
from cython.cimports.kingsafe.bot.native import (
    EXCHANGE_PRUNING,
    LATE_MOVE_REDUCTIONS,
    MATE,
    MAX_PLY,
    NO_SCORE,
    NULL_MOVES,
    QUIET_MOVE_PRUNING,
    SCORE_CORRECTION,
    STANDING_PAT,
    TABLE_WIN,
    Entry,
    Estimates,
    Frame,
    History,
    Search,
)
from cython.cimports.kingsafe.kernel.endings.native import Ply, Timeline
from cython.cimports.kingsafe.kernel.movegen.native import MoveList
from cython.cimports.kingsafe.kernel.native import Any, i32, i64, p_i32, p_u64, u16, u32, u64
from cython.cimports.kingsafe.kernel.state.native import (
    KING,
    MAX_CODES,
    NO_MOVE,
    NO_SQUARE,
    PAWN,
    WHITE,
    State,
    Undo,
)
from cython.cimports.libc.stdlib import calloc, free, malloc
from cython.cimports.libc.string import memset

from kingsafe.tactics.estimates import always_promotes, estimate

if not cython.compiled:
    from kingsafe.bot.evaluation.mechanics import fill_goal_steps, worth_in_hand
    from kingsafe.bot.evaluation.general import evaluate, fill_neighbourhoods, is_mopping_up
    from kingsafe.bot.network.inputs import fill_judge, packed_inputs
    from kingsafe.bot.network.layers import NetworkLayers
    from kingsafe.bot.search.deepening import search_root, search_until
    from kingsafe.bot.search.history import is_tactical
    from kingsafe.bot.search.callback import worth_of
    from kingsafe.bot.search.frames import list_frame_moves
    from kingsafe.kernel.board.exports import (
        kernel_is_in_check,
        kernel_key,
        kernel_key_offset,
        kernel_make,
        kernel_move,
        kernel_piece,
        kernel_timeline,
    )
    from kingsafe.kernel.endings.draw_rules import repeatable_plies
    from kingsafe.kernel.state.encoding import color_of, kind_of, piece_code
    from kingsafe.syzygy.probing.tables import syzygy_catalogue


MATE_SCORE = MATE
TABLE_WIN_SCORE = TABLE_WIN
TECHNIQUES = {
    "standing pat when far ahead": STANDING_PAT,
    "null moves": NULL_MOVES,
    "late move reductions": LATE_MOVE_REDUCTIONS,
    "pruning late and futile quiet moves": QUIET_MOVE_PRUNING,
    "pruning moves that lose material": EXCHANGE_PRUNING,
    "correcting the evaluation": SCORE_CORRECTION,
}
# Only for ordering moves and judging exchanges.
EXCHANGE_VALUES = (0, 100, 320, 330, 500, 950, 5000)
LONGEST_MEMORY = declare(i32, 200)  # plies of the game in which a repetition is looked for


@final
@cclass
class Searcher:
    """One search at a time, with a table of so many megabytes. Only `stop` is for other threads."""

    core: pointer[Search]
    board: object  # a copy of the root, which keeps its rules alive
    tables: object
    evaluator: object
    network: NetworkLayers | None

    def __cinit__(self, megabytes: u32, evaluator: object = None) -> None:
        search = cast(pointer[Search], calloc(1, sizeof(Search)))
        self.core = search
        if not search:
            raise MemoryError
        self.evaluator = evaluator
        search.evaluator = NULL if evaluator is None else cast(p_void, evaluator)
        search.table.count = cast(u64, megabytes or 1) * 1024 * 1024 // sizeof(Entry)
        search.table.entries = cast(pointer[Entry], calloc(search.table.count, sizeof(Entry)))
        search.keys = cast(p_u64, calloc(LONGEST_MEMORY + MAX_PLY + 1, sizeof(u64)))
        search.plies = cast(pointer[Ply], calloc(LONGEST_MEMORY + MAX_PLY + 1, sizeof(Ply)))
        # Each ply's moves follow the last's. There is room for the worst; little is ever touched.
        search.frames[0].moves = cast(p_i32, malloc((MAX_PLY + 1) * sizeof(MoveList)))
        search.frames[0].ranks = cast(p_i32, malloc((MAX_PLY + 1) * sizeof(MoveList)))
        if not (
            search.table.entries
            and search.keys
            and search.plies
            and search.frames[0].moves
            and search.frames[0].ranks
        ):
            raise MemoryError
        self.handicap(0, 0, 0, 0)
        logarithms = [log(max(number, 1)) for number in range(64)]
        for depth in range(64):
            for index in range(64):
                search.reductions[depth][index] = int(
                    10 + 6.7 * logarithms[depth] * logarithms[index]
                )

    def __dealloc__(self) -> None:
        if self.core:
            free(self.core.table.entries)
            free(self.core.keys)
            free(self.core.plies)
            free(self.core.frames[0].moves)
            free(self.core.frames[0].ranks)
            free(self.core)

    def begin(
        self, board: Any, moves: object, network: NetworkLayers | None, remembers: bint
    ) -> None:
        """Start on a position, with all its moves or only some.

        The `network` must be one for its rules. Unless it `remembers`, the search is the same
        whatever was searched before.
        """
        search = self.core
        own = board.copy()
        state = address(kernel_timeline(own).now)
        before = address(search.frames[0].now)
        is_same_game: bint = (
            self.board is not None
            and network is self.network
            and before.rules == state.rules
            and before.is_standard == state.is_standard
        )
        self.board = None  # until all is ready, since a piece written in Python may raise
        search.frames[0].count = 0
        self.network = network
        if not is_same_game:
            fill_judge(address(search.judge), network, state, own.variant)
            fill_estimates(address(search.estimates), state, own.variant)
        self.board = own
        search.table.remembers = remembers and is_same_game
        search.table.generation += 1
        if search.table.generation == 0 or (remembers and not is_same_game):
            memset(search.table.entries, 0, search.table.count * sizeof(Entry))
            search.table.generation = 1
        if not search.table.remembers:
            memset(address(search.history), 0, sizeof(History))
        for ply in range(MAX_PLY + 1):
            search.frames[ply].killers[0] = search.frames[ply].killers[1] = NO_MOVE
        search.nodes = 0
        search.is_stopped = False
        search.deadline = inf
        set_root(search, kernel_timeline(own))
        search.root_score = worth_of(search, state)
        if moves is not None:
            keep_root_moves(address(search.frames[0]), moves)

    def consult(self, tables: object) -> None:
        """Probe these endgame tables from now on, or none."""
        self.tables = tables
        self.core.tablebase_hits = 0

    def limit(self, nodes: i64, deadline: double) -> None:
        """`deadline` is a time on `time.monotonic`."""
        self.core.node_limit = nodes
        self.core.deadline = deadline

    def handicap(self, seed: u64, oversight: double, noise: u16, without: i32) -> None:
        """Overlook a share of moves, misjudge by `noise`, and do `without` some TECHNIQUES."""
        self.core.seed = seed
        self.core.oversight = cast(i32, oversight * 256)
        self.core.noise = min(noise, 1000)
        self.core.techniques = ~without
        self.core.estimates.stake[1] = not without & 4096  # TRIAL
        self.core.estimates.value[1] = not without & 262144  # TRIAL

    def search(self, depth: i32) -> int | None:
        """The score at this depth; None if stopped."""
        search = self.core
        if search.frames[0].count == 0:
            raise ValueError("There is no move to search.")
        tables = self.tables  # this reference keeps their files mapped
        search.tablebase = NULL if tables is None else syzygy_catalogue(tables)
        if search.evaluator:  # beside a busy thread, each call would wait 5 ms for the GIL
            score = search_root(search, depth)
        else:
            with nogil:
                score = search_root(search, depth)
        return None if search.is_stopped else score

    def sample(self, nodes: i64) -> tuple[Any, int, int, bool, bytes]:
        """Search a little past so many nodes, for training a network.

        It gives the move, its score, the written evaluation, whether the network would be asked
        about such a position, and the network's inputs.
        """
        search = self.core
        root = address(search.frames[0])
        state = address(root.now)
        if root.count == 0 or not search.judge.layers:
            raise ValueError("A sample needs a move to search, and a network.")
        search.tablebase = NULL
        with nogil:
            score = search_until(search, nodes)
        move = root.line[0] if root.line_length else root.moves[0]
        is_quiet = not (root.in_check or is_tactical(state, move) or is_mopping_up(state))
        written = evaluate(state, address(search.estimates))
        inputs = packed_inputs(address(search.judge), state)
        return kernel_move(state, move), score, written, is_quiet, inputs

    def line(self) -> list[Any]:
        """The best line so far. If no move has been searched to its end, the likeliest move."""
        root = address(self.core.frames[0])
        if root.count == 0:
            return []
        state: State = root.now
        if root.line_length == 0:
            return [kernel_move(address(state), root.moves[0])]
        undo = declare(Undo)
        moves = []
        for index in range(root.line_length):
            moves.append(kernel_move(address(state), root.line[index]))
            kernel_make(address(state), root.line[index], address(undo))
        return moves

    def stop(self) -> None:
        self.core.is_stopped = True

    @property
    def nodes(self) -> int:
        return self.core.nodes

    @property
    def tablebase_hits(self) -> int:
        return self.core.tablebase_hits

    @property
    def line_score(self) -> int:
        return self.core.root_score

    @property
    def share_on_best(self) -> float:
        """Of the last search's nodes. It is high when the other moves were easily refuted."""
        return min(1.0, cast(double, self.core.nodes_on_best) / max(self.core.last_nodes, 1))


@cfunc
@exceptval(-1, check=False)
def set_root(search: pointer[Search], game: pointer[Timeline]) -> i32:
    root = address(search.frames[0])
    state = address(root.now)
    root.count = root.line_length = root.arrival = 0
    root.best_before = root.left_out = root.last_move = NO_MOVE
    root.extension = 0
    state[0] = game.now
    offset = kernel_key_offset(state)  # the table outlasts a board, so its keys are absolute
    state.key ^= offset
    root.reversible = min(repeatable_plies(game), LONGEST_MEMORY - 1)
    # One ply more, since a chase may begin with a capture.
    search.earlier = 0 if game.unedited else min(root.reversible + 1, game.length)
    for index in range(search.earlier):
        search.plies[index] = game.plies[game.length - search.earlier + index]
        search.keys[index] = search.plies[index].key ^ offset
    kernel_key(state, address(search.keys[search.earlier]))
    root.last_target = NO_SQUARE
    root.standing = NO_SCORE
    root.in_check = kernel_is_in_check(state)
    return list_frame_moves(root)


@cfunc
@exceptval(-1, check=False)
def keep_root_moves(root: pointer[Frame], wanted: Any) -> i32:
    kept: i32 = 0
    for index in range(root.count):
        if kernel_move(address(root.now), root.moves[index]) in wanted:
            root.moves[kept] = root.moves[index]
            kept += 1
    root.count = kept
    return kept


@cfunc
@exceptval(-1, check=False)
def fill_estimates(estimates: pointer[Estimates], state: pointer[State], variant: Any) -> i32:
    if state.is_standard:
        for code in range(piece_code(PAWN, WHITE), piece_code(KING + 1, WHITE)):
            estimates.stake[code] = EXCHANGE_VALUES[kind_of(code)]
        return 0
    for code in range(piece_code(PAWN, WHITE), MAX_CODES):
        piece = kernel_piece(state, code)
        if piece is None:
            break
        estimates.value[code], early, late = estimate(variant, piece)
        estimates.stake[code] = estimates.value[code]
        if state.rules.pockets_captures and kind_of(code) < state.rules.first_guest:
            # A promoted kind comes after the one that it was, whose value is known by now.
            held = piece_code(state.rules.unpromoted_kind[kind_of(code)], color_of(code))
            estimates.stake[code] += worth_in_hand(estimates, held)
        estimates.always_promotes[code] = always_promotes(variant, piece)
        for square in range(state.rules.size):
            estimates.early[code][square] = early[square]
            estimates.late[code][square] = late[square]
    fill_goal_steps(state, estimates)
    fill_neighbourhoods(state, estimates)
    # As if each side began with an average officer on every file but its king's.
    estimates.opening_material = 2 * 450 * (state.rules.width - 1)
    return 0
