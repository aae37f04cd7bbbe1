"""The tree of a game's moves, with their comments and glyphs. Nothing here recurses."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from threading import RLock
from typing import Any

from kingsafe.errors import ChessError, Restoring, wrong_type
from kingsafe.kernel.core import Board, Move
from kingsafe.pgn.arrows import Arrow, arrows_in, with_arrows
from kingsafe.pgn.commands import checked_clock, checked_evaluation, take_commands
from kingsafe.rules.color import Color
from kingsafe.study.evaluation import Evaluation


class _Walker:
    """One board for a whole tree. It goes from node to node, so a walk takes each move once."""

    __slots__ = ("_board", "_path", "lock", "start")

    def __init__(self, start: Board) -> None:
        self.start, self.lock = start.copy(), RLock()
        self._board = start.copy()
        self._path: list[Node] = []  # the nodes whose moves are on the board

    def board_at(self, node: Node) -> Board:
        """The shared board, for a caller that holds the lock."""
        ahead, path = [], self._path
        while node._parent and not (node._depth <= len(path) and path[node._depth - 1] is node):
            ahead.append(node)
            node = node._parent
        try:
            while len(path) > node._depth:
                path.pop()
                self._board.pop()
            for step in reversed(ahead):
                self._board.push(step._move or Move.null())
                path.append(step)
        except BaseException:  # the two may be out of step
            self._board, self._path = self.start.copy(), []
            raise
        return self._board


class Node:
    """A position in a game, and the move that led to it.

    Start from `Record.root`, which has no move and no parent, and make new nodes with
    `add_variation`. You can set the comments, `nags`, `clock`, `evaluation` and `arrows`.
    """

    __slots__ = (
        "_clock",
        "_depth",
        "_evaluation",
        "_move",
        "_parent",
        "_variations",
        "_walker",
        "comment",
        "nags",
        "starting_comment",
    )

    comment: str
    """The comment after the move, without its clock and evaluation; at the root, on the game."""
    starting_comment: str
    """The comment before the first move of a variation."""
    nags: list[int]
    """Numeric annotation glyphs: 1 is `!`, 2 is `?`."""

    def __init__(self, origin: Board | Node, move: Move | None = None) -> None:
        self._move = move
        self._variations: list[Node] = []
        self.comment = self.starting_comment = ""
        self.nags = []
        self._clock: float | None = None
        self._evaluation: Evaluation | None = None
        if isinstance(origin, Node):
            self._parent: Node | None = origin
            self._walker: _Walker = origin._walker
            self._depth: int = origin._depth + 1
            origin._variations.append(self)
        else:
            self._parent, self._walker, self._depth = None, _Walker(origin), 0

    @property
    def clock(self) -> float | None:
        """The mover's time after the move, in seconds."""
        return self._clock

    @clock.setter
    def clock(self, seconds: float | None) -> None:
        self._clock = checked_clock(seconds)

    @property
    def evaluation(self) -> Evaluation | None:
        """An engine's verdict on the position."""
        return self._evaluation

    @evaluation.setter
    def evaluation(self, evaluation: Evaluation | None) -> None:
        self._evaluation = checked_evaluation(evaluation)

    @property
    def arrows(self) -> list[Arrow]:
        """What the comment draws, as a new list. Set it to Arrows, Moves or pairs of squares."""
        return arrows_in(self.comment)

    @arrows.setter
    def arrows(self, arrows: Iterable[Arrow | Move | tuple[Any, ...]]) -> None:
        self.comment = with_arrows(self.comment, arrows, self._walker.start)

    @property
    def ply(self) -> int:
        """The half-moves since the start of the game, as `Board.ply` counts them."""
        return self._walker.start.ply() + self._depth

    @property
    def turn(self) -> Color:
        """The side to move in this position."""
        return Color.BLACK if self.ply % 2 else Color.WHITE

    @property
    def move(self) -> Move | None:
        """The move that led here."""
        return self._move

    @property
    def parent(self) -> Node | None:
        """The position before the move."""
        return self._parent

    @property
    def variations(self) -> list[Node]:
        """What may follow, the main continuation first, as a new list."""
        return self._variations.copy()

    def board(self) -> Board:
        """A new Board with this position, and the moves that led to it as its history."""
        with self._walker.lock:
            return self._walker.board_at(self).copy()

    def san(self) -> str:
        """The move in SAN."""
        self._required_parent()
        board = self.board()
        return board.san(board.pop())

    def mainline(self) -> list[Node]:
        """The nodes that follow this one along its main continuation."""
        nodes, node = [], self
        while node._variations:
            node = node._variations[0]
            nodes.append(node)
        return nodes

    def end(self) -> Node:
        """The last node along the main continuation, which may be this one."""
        node = self
        while node._variations:
            node = node._variations[0]
        return node

    def add_variation(self, *moves: Move | str, comment: str = "") -> Node:
        """Add a line of Moves, SAN or UCI after those already here, and return its last node.

        At the end of a line this extends it. If any move is illegal, nothing is added.
        """
        if not moves:
            raise ChessError("A variation has at least one move.")
        if not isinstance(comment, str):
            raise wrong_type("a comment as text", comment)
        node = self
        for move in self._checked(moves):
            node = Node(node, move)
        node.comment = comment
        return node

    def add_line(self, moves: Iterable[Move | str]) -> Node:
        """Follow a line as far as it is there already, add the rest, and return its last node."""
        if isinstance(moves, str):
            raise wrong_type("a list of moves", moves)
        node = self
        for move in self._checked(moves):
            known = (child for child in node._variations if child._move == move)
            node = next(known, None) or Node(node, move)
        return node

    def promote(self) -> None:
        """Make this move the main continuation of the position before it."""
        siblings = self._required_parent()._variations
        siblings.remove(self)
        siblings.insert(0, self)

    def remove(self) -> None:
        """Take this move, and all that follows it, out of the tree."""
        siblings = self._required_parent()._variations
        if self in siblings:
            siblings.remove(self)

    def __repr__(self) -> str:
        return "<Node: the start>" if self._parent is None else f"<Node {self.san()}>"

    def __reduce__(self) -> tuple[object, ...]:
        root = self
        while root._parent is not None:
            root = root._parent
        nodes = list(root._walk())
        numbers = {node: number for number, node in enumerate(nodes)}
        rows = [
            (numbers[node._parent] if node._parent else 0, node._move, node._notes())
            for node in nodes
        ]
        return _restore_node, (self._walker.start, rows, numbers[self])

    def _checked(self, moves: Iterable[Move | str]) -> list[Move]:
        """A line from here, as the board spells it."""
        with self._walker.lock:
            return play_all(self._walker.board_at(self).copy(stack=False), moves)

    def _notes(self) -> tuple[Any, ...]:
        return self.comment, self.starting_comment, self.nags, self.clock, self.evaluation

    def _required_parent(self) -> Node:
        if self._parent is None:
            raise ChessError("The root of a game has no move.")
        return self._parent

    def _walk(self) -> Iterator[Node]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += reversed(node._variations)

    def _set_comments(self, texts: list[str]) -> None:
        kept = []
        for text in texts:
            rest, values = take_commands(text)
            kept.append(rest)
            self._clock = values.get("clk", self._clock)
            self._evaluation = values.get("eval", self._evaluation)
        self.comment = _joined(kept)


def play_all(board: Board, moves: Iterable[Move | str]) -> list[Move]:
    """Make these moves, and return them as the board spells them."""
    made = []
    for move in moves:
        board.push(board.parse_san(move) if isinstance(move, str) else move)
        made.append(board.peek())
    return made


def tree_from(start: Board, events: Iterable[tuple[str, Any]]) -> Node:
    """The tree of what the scanner has read."""
    root = node = Node(start)
    resumed: list[Node] = []  # where each open variation returns to
    comments: defaultdict[Node, list[str]] = defaultdict(list)
    is_opening = False  # inside a variation, before its first move
    preface: list[str] = []
    early_glyphs: list[int] = []
    for kind, value in events:
        if kind == "move":
            node = Node(node, value)
            if is_opening:
                node.starting_comment, node.nags = _joined(preface), early_glyphs
                is_opening, preface, early_glyphs = False, [], []
        elif kind == "open":
            resumed.append(node)
            node, is_opening = node._required_parent(), True
        elif kind == "close":
            node = resumed.pop()
            comments[node] += [text.replace("[%", "[") for text in preface]  # not this move's clock
            is_opening, preface, early_glyphs = False, [], []
        elif kind == "glyph":
            glyphs = early_glyphs if is_opening else node.nags
            glyphs += [] if value in glyphs else [value]
        else:
            text = value if kind == "comment" else f"Not read: {value.replace('[%', '[')}"
            (preface if is_opening else comments[node]).append(text)
    comments[resumed[-1] if resumed else node] += [text.replace("[%", "[") for text in preface]
    for commented, texts in comments.items():
        commented._set_comments(texts)
    return root


def _joined(texts: list[str]) -> str:
    return " ".join(" ".join(texts).split())


def _restore_node(start: Board, rows: list[tuple[int, Move, Any]], chosen: int) -> Node:
    if not isinstance(start, Board):
        raise wrong_type("a Board", start)
    nodes: dict[int, Node] = {}  # a list would take a negative number
    with Restoring("a Node"):
        for number, (parent, move, notes) in enumerate(rows):
            node = nodes[number] = Node(nodes[parent] if nodes else start, move)
            node.comment, node.starting_comment, nags, node._clock, node._evaluation = notes
            node.nags = list(nags)
        return nodes[chosen]
