"""The arithmetic behind a Clock. Games, PGN, the bot and the service drive it."""

from __future__ import annotations

from collections.abc import Callable
from math import inf

from kingsafe.errors import ChessError, TimeControlError
from kingsafe.kernel.core import Board
from kingsafe.play.time_control import Stage, TimeControl
from kingsafe.rules.color import Color


class SideTime:
    """One side's time, as it stood when that side's turn last ended."""

    __slots__ = ("control", "log", "moves", "seconds", "stage", "stage_ends")

    def __init__(self, control: TimeControl) -> None:
        self.control = control
        self.log: list[tuple[int, float, float]] = []  # each move's ply, and time before and after
        self.set_moves(0)
        # With no base time the increment comes first, or nobody could make a move.
        self.seconds = self.stage.seconds or self.stage.increment

    def set_moves(self, moves: int) -> None:
        """Find the stage in which the next move falls, and the move that ends that stage."""
        self.moves = moves
        end = 0
        for stage in self.control.stages:
            self.stage: Stage = stage
            if stage.moves is None:
                self.stage_ends: float = inf
                return
            end += stage.moves
            if moves < end:
                break
        else:  # the last stage repeats
            assert stage.moves
            end += (moves - end) // stage.moves * stage.moves + stage.moves
        self.stage_ends = end


class Timekeeper:
    """Both sides' time. Each side's first `free_moves` cost and earn nothing."""

    __slots__ = ("board", "free_moves", "now", "sides", "turn_began")

    def __init__(
        self, controls: list[TimeControl], free_moves: int, now: Callable[[], float]
    ) -> None:
        if len({control.sandclock for control in controls}) > 1:
            raise TimeControlError("A sandclock times both sides, or neither.")
        self.sides = dict(zip(Color, map(SideTime, controls), strict=True))
        self.free_moves, self.now = free_moves, now
        self.board: Board | None = None
        self.turn_began: float | None = None  # None while the clock is stopped

    def running(self) -> Color | None:
        if self.board is None or self.turn_began is None:
            return None
        color = self.board.turn
        return color if self.sides[color].moves >= self.free_moves else None

    def remaining(self, color: Color) -> float:
        side, running = self.sides[color], self.running()
        if running is None or self.turn_began is None:
            return side.seconds
        if color is not running:
            return (
                self._sand() - self.remaining(running) if side.control.sandclock else side.seconds
            )
        elapsed = self.now() - self.turn_began  # a time source that steps back gives nobody time
        return max(0.0, side.seconds - max(0.0, elapsed - side.stage.delay))

    def is_time_up(self) -> bool:
        """Whether the clock is running against a side that has no time left."""
        color = self.running()
        return color is not None and self.read(color) is None

    def banked(self, color: Color) -> float:
        """A side's time as the last turn ended."""
        return self.sides[color].seconds

    def outlook(self, color: Color) -> tuple[float, int | None]:
        """A side's bonus for a move, and how many moves its time must last, if that is known."""
        side = self.sides[color]
        to_go = None if side.stage_ends == inf else int(side.stage_ends) - side.moves
        return side.stage.bonus, 1 if side.control.per_move else to_go

    def times_after_moves(self) -> dict[int, float]:
        """The mover's time after each timed move, by ply."""
        return {ply: after for side in self.sides.values() for ply, _, after in side.log}

    # What a Game tells it, before any listener hears.

    def game_started(self, board: Board, *, finished: bool) -> None:
        if self.board is not None:
            raise ChessError("This Clock already times another Game; make a new one.")
        self.turn_began = None if finished else self.now()
        self.board = board

    def read(self, color: Color) -> float | None:
        """The time now, or None if the flag of `color`, who is to move, has fallen by then."""
        moment = self.now()
        if self.turn_began is None:
            self.turn_began = moment  # a finished position has been edited into a live one
        side = self.sides[color]
        in_time = moment < self.turn_began + side.seconds + side.stage.delay
        return moment if in_time or side.moves < self.free_moves else None

    def move_made(self, color: Color, ply: int, moment: float) -> None:
        side = self.sides[color]
        stage = side.stage
        seconds = before = side.seconds
        if side.moves >= self.free_moves and not side.control.per_move:
            spent = moment - self.turn_began  # type: ignore[operator]  # `read` has started it
            free = stage.delay + stage.bronstein
            seconds += stage.increment - (spent - free if spent > free else 0.0)
        side.moves += 1
        if side.moves == side.stage_ends:
            side.set_moves(side.moves)
            seconds += side.stage.seconds
        side.log.append((ply, before, seconds))
        self._bank(color, seconds)
        self.turn_began = moment

    def move_undone(self, ply: int) -> None:
        # A move that was pushed straight onto the board was never timed, and gives nothing back.
        for color, side in self.sides.items():
            while side.log and side.log[-1][0] > ply:
                side.log.pop()
            if side.log and side.log[-1][0] == ply:
                self._bank(color, side.log.pop()[1])
                side.set_moves(side.moves - 1)
        self.restart_turn()

    def add_time(self, color: Color, seconds: float) -> None:
        """A gift, which outlasts a takeback."""
        side = self.sides[color]
        side.seconds += seconds
        side.log = [(ply, before + seconds, after) for ply, before, after in side.log]

    def restart_turn(self) -> None:
        self.turn_began = self.now()

    def game_ended(self, *, by_move: bool) -> None:
        color = self.running()
        if color is not None and not by_move:
            self._bank(color, self.remaining(color))
        self.turn_began = None

    # Taking up a stored game. None is a time that was not recorded.

    def move_replayed(self, color: Color, ply: int, seconds: float | None) -> None:
        self.turn_began = moment = self.now()
        self.move_made(color, ply, moment)
        if seconds is not None:
            log = self.sides[color].log
            log[-1] = (*log[-1][:2], seconds)
            self._bank(color, seconds)

    def ending_replayed(self, color: Color, seconds: float | None) -> None:
        self.turn_began = None
        if seconds is not None:
            self._bank(color, seconds)

    def count_turn_from(self, moment: float) -> float:
        """Move the start of a running turn, and return when its flag falls."""
        if self.board is None or self.turn_began is None:
            return inf
        self.turn_began, side = moment, self.sides[self.board.turn]
        return moment + side.seconds + side.stage.delay if side.moves >= self.free_moves else inf

    def _bank(self, color: Color, seconds: float) -> None:
        side = self.sides[color]
        side.seconds = seconds
        if side.control.sandclock:
            self.sides[color.opponent].seconds = max(0.0, self._sand() - seconds)

    def _sand(self) -> float:
        return sum(side.stage.seconds for side in self.sides.values())
