"""The search as Python sees it: its memory, its root, and one iteration at a time."""

from math import log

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
    p_char,
    p_void,
    pointer,
    sizeof,
)
from cython.cimports.kingsafe.bot.native import (
    CHECK_EXTENSION,
    CHECKS_FIRST,
    EXCHANGE_PRUNING,
    GAIN_CREDIT,
    LATE_MOVE_REDUCTIONS,
    LONGEST_SELF_PLAY,
    MATE,
    MAX_PLY,
    NO_SCORE,
    NULL_MOVES,
    PARENT_CREDIT,
    QUIET_MOVE_PRUNING,
    RAZORING,
    SHORT_FORCED_LINES,
    SINGULAR_MOVES,
    STANDING_PAT,
    TABLE_WIN,
    Entry,
    History,
    Packing,
    Search,
    prefer_large_pages,
)
from cython.cimports.kingsafe.kernel.endings.native import Ply
from cython.cimports.kingsafe.kernel.movegen.native import MoveList
from cython.cimports.kingsafe.kernel.native import Any, i16, i32, i64, p_i32, p_u64, u16, u32, u64
from cython.cimports.kingsafe.kernel.state.native import (
    State,
    Undo,
)
from cython.cimports.libc.stdlib import calloc, free, malloc
from cython.cimports.libc.string import memcpy, memset

if not cython.compiled:
    from kingsafe.bot.network.inputs import fill_judge
    from kingsafe.bot.network.layers import NetworkLayers
    from kingsafe.bot.search.deepening import search_root
    from kingsafe.bot.search.root import LONGEST_MEMORY, fill_estimates, keep_root_moves, set_root
    from kingsafe.bot.search.self_play import play_on
    from kingsafe.kernel.board.exports import (
        kernel_make,
        kernel_move,
        kernel_timeline,
    )
    from kingsafe.syzygy.probing.tables import syzygy_catalogue


MATE_SCORE = MATE
TABLE_WIN_SCORE = TABLE_WIN
TECHNIQUES = {  # each with a variant in which it matters
    "standing pat when far ahead": (STANDING_PAT, "chess"),
    "only captures when far behind": (RAZORING, "chess"),
    "null moves": (NULL_MOVES, "chess"),
    "late move reductions": (LATE_MOVE_REDUCTIONS, "chess"),
    "pruning late and futile quiet moves": (QUIET_MOVE_PRUNING, "chess"),
    "pruning moves that lose material": (EXCHANGE_PRUNING, "chess"),
    "extending checks": (CHECK_EXTENSION, "chess"),
    "extending a move that has no rival": (SINGULAR_MOVES, "chess"),
    "crediting a move by the evaluation": (GAIN_CREDIT, "chess"),
    "crediting a move that has no answer": (PARENT_CREDIT, "chess"),
    "trying checks first": (CHECKS_FIRST, "crazyhouse"),
    "cutting forced captures short": (SHORT_FORCED_LINES, "antichess"),
}


@final
@cclass
class Searcher:
    """One search at a time, with a table of so many megabytes. Only `stop` is for other threads."""

    core: pointer[Search]
    board: object  # a copy of the root, which keeps its rules alive
    entries: pointer[Entry]  # of its own table
    leader: object  # the Searcher whose table it uses instead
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
        search.table.count = max(cast(u64, megabytes) * 1024 * 1024 // sizeof(Entry), 1)
        self.entries = cast(pointer[Entry], calloc(search.table.count, sizeof(Entry)))
        search.table.entries = self.entries
        plies: i32 = LONGEST_MEMORY + LONGEST_SELF_PLAY + MAX_PLY + 1
        search.keys = cast(p_u64, calloc(plies, sizeof(u64)))
        search.plies = cast(pointer[Ply], calloc(plies, sizeof(Ply)))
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
        search.techniques = ~0
        logarithms = [log(max(number, 1)) for number in range(64)]
        for depth in range(64):
            for index in range(64):
                search.reductions[depth][index] = int(
                    17 + 6.7 * logarithms[depth] * logarithms[index]
                )

    def __dealloc__(self) -> None:
        free(self.entries)
        if self.core:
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
        if self.leader is not None:
            raise ValueError("A Searcher that has followed another cannot begin by itself.")
        is_same_game = self.take_position(board, network)
        search.table.remembers = remembers and is_same_game
        search.table.generation += 1
        if search.table.generation == 0 or (remembers and not is_same_game):
            # All of it is in use now. With small pages, each look would first wait for its address.
            prefer_large_pages(search.table.entries, search.table.count * sizeof(Entry))
            memset(search.table.entries, 0, search.table.count * sizeof(Entry))
            search.table.generation = 1
        if not search.table.remembers:
            memset(address(search.history), 0, sizeof(History))
        if moves is not None:
            keep_root_moves(address(search.frames[0]), moves)

    def follow(self, leader: Searcher) -> None:
        """Start on what another has begun, with its table, its endgame tables and its limits."""
        search, led = self.core, leader.core
        self.take_position(leader.board, leader.network)
        self.leader, search.table = leader, led.table
        if not search.table.remembers:
            memset(address(search.history), 0, sizeof(History))
        search.frames[0].count = led.frames[0].count
        memcpy(search.frames[0].moves, led.frames[0].moves, led.frames[0].count * sizeof(i32))
        search.techniques = led.techniques
        self.consult(leader.tables)
        self.limit(led.node_limit, led.deadline)

    @cfunc
    @exceptval(-1, check=False)
    def take_position(self, board: Any, network: NetworkLayers | None) -> i32:
        """Return whether what earlier searches have found could still hold."""
        search = self.core
        own = board.copy()
        state, before = address(kernel_timeline(own).now), address(search.frames[0].now)
        is_same_game: bint = (
            self.board is not None
            and network is self.network
            and before.rules == state.rules
            and before.is_standard == state.is_standard
        )
        self.board, self.network = None, network  # a piece that is written in Python may raise
        search.frames[0].count = 0
        if not is_same_game:
            fill_judge(address(search.judge), network, state, own.variant)
            fill_estimates(address(search.estimates), state, own.variant)
        self.board = own
        set_root(search, kernel_timeline(own))
        return is_same_game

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

    def play_out(self, nodes: i64) -> tuple[float | None, bytes, bytes, bytes, bytes]:
        """Play both sides until the end or the deadline, with about so many nodes for each move.

        It gives the points of the side that would move next, and the arrays of a Packing.
        """
        search = self.core
        if search.frames[0].count == 0 or not search.judge.layers:
            raise ValueError("A game for training needs a move to play, and a network.")
        memory = bytearray(sizeof(Packing))
        packing = cast(pointer[Packing], cast(p_char, memory))
        search.tablebase = NULL
        try:
            with nogil:
                ending = play_on(search, nodes, packing)
        finally:
            search.frames[0].count = 0  # the history has no room for a second game
        size: i32 = packing.plies * sizeof(i16)
        return (
            None if ending == NO_SCORE else 0.5 if ending == 0 else float(ending > 0),
            cast(p_char, packing.scores)[:size],
            cast(p_char, packing.written)[:size],
            cast(p_char, packing.counts)[:size],
            cast(p_char, packing.inputs)[: packing.input_count * sizeof(i16)],
        )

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
    def has_network(self) -> bool:
        """A network is of no use once the board has had a guest."""
        is_used: bint = self.core.judge.layers != NULL
        return bool(is_used)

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
