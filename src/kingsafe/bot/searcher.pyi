from collections.abc import Callable, Collection, Sequence
from typing import Self, SupportsFloat, final

from kingsafe.bot.layout import Layout
from kingsafe.kernel.core import Board, Move
from kingsafe.syzygy.prober import Tables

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

MATE_SCORE: int
TABLE_WIN_SCORE: int
TECHNIQUES: dict[str, tuple[int, str]]
NETWORK_NUMBERS: dict[str, int]

def term_groups() -> dict[str, range]: ...
def set_weights(weights: Sequence[tuple[int, int]]) -> None: ...
def count_terms(board: Board) -> tuple[bytes, float, float] | None: ...

@final
class NetworkLayers:
    def __new__(
        cls, layout: Layout, width: int, packed: bytes, with_vectors: bool = True
    ) -> Self: ...

@final
class Searcher:
    def __new__(
        cls, megabytes: int, evaluator: Callable[[Board], SupportsFloat] | None = None
    ) -> Self: ...
    def begin(
        self,
        board: Board,
        moves: Collection[Move] | None,
        network: NetworkLayers | None,
        remembers: bool,
    ) -> None: ...
    def follow(self, leader: Searcher) -> None: ...
    def consult(self, tables: Tables | None) -> None: ...
    def limit(self, nodes: int, deadline: float) -> None: ...
    def handicap(self, seed: int, oversight: float, noise: int, without: int) -> None: ...
    def search(self, depth: int) -> int | None: ...
    def play_out(self, nodes: int) -> tuple[float | None, bytes, bytes, bytes, bytes]: ...
    def line(self) -> list[Move]: ...
    def stop(self) -> None: ...
    @property
    def has_network(self) -> bool: ...
    @property
    def nodes(self) -> int: ...
    @property
    def tablebase_hits(self) -> int: ...
    @property
    def share_on_best(self) -> float: ...
    @property
    def line_score(self) -> int: ...
