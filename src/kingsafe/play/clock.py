"""A chess clock. It follows a Game, and reads the time only from the source that it is handed."""

from __future__ import annotations

import time
from collections.abc import Callable
from math import inf

from kingsafe.errors import ChessError, wrong_type
from kingsafe.kernel.core import Board
from kingsafe.play.time_control import Stage, TimeControl
from kingsafe.rules.color import Color, require_color


class _Face:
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
            if stage is self.control.stages[-1]:
                end += (moves - end) // stage.moves * stage.moves + stage.moves
        self.stage_ends = end


class Clock:
    """Both sides' time, for one Game, which starts it.

    `control` is a time control such as `"300+2"`, and `black` a different one for time odds. With
    `starts_after_first_moves`, as online, each side's first move costs and earns nothing.
    `now` gives the time in seconds.
    """

    __slots__ = ("_board", "_faces", "_free_moves", "_now", "_turn_began")

    def __init__(
        self,
        control: TimeControl | str,
        *,
        black: TimeControl | str | None = None,
        starts_after_first_moves: bool = False,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        if not callable(now):
            raise wrong_type("a function that gives the time in seconds", now)
        controls = (control, control if black is None else black)
        self._faces = {
            color: _Face(own if isinstance(own, TimeControl) else TimeControl.parse(own))
            for color, own in zip(Color, controls, strict=True)
        }
        self._free_moves = 1 if starts_after_first_moves else 0
        self._now = now
        self._board: Board | None = None
        self._turn_began: float | None = None  # None while the clock is stopped

    def control(self, color: Color = Color.WHITE) -> TimeControl:
        """A side's time control."""
        return self._faces[require_color(color)].control

    @property
    def running(self) -> Color | None:
        """The side whose time is passing, or None."""
        if self._board is None or self._turn_began is None:
            return None
        color = self._board.turn
        return color if self._faces[color].moves >= self._free_moves else None

    def remaining(self, color: Color) -> float:
        """A side's time in seconds, never below 0."""
        face = self._faces[require_color(color)]
        if color is not self.running:
            return face.seconds
        return max(0.0, face.seconds - max(0.0, self._elapsed() - face.stage.delay))

    def __repr__(self) -> str:
        times = ", ".join(f"{color} {self.remaining(color):.1f} s" for color in Color)
        return f"<Clock {self.control()}: {times}>"

    def _elapsed(self) -> float:
        """The length of this turn so far. A time source that steps back gives nobody time."""
        return 0.0 if self._turn_began is None else max(0.0, self._now() - self._turn_began)

    def _banked(self, color: Color) -> float:
        """A side's time as its last turn ended."""
        return self._faces[color].seconds

    def _outlook(self, color: Color) -> tuple[float, int | None]:
        """A side's bonus for a move, and how many moves its time must last, if that is known."""
        face = self._faces[color]
        to_go = None if face.stage_ends == inf else int(face.stage_ends) - face.moves
        return face.stage.bonus, 1 if face.control.per_move else to_go

    def _times_after_moves(self) -> dict[int, float]:
        """The mover's time after each timed move, by ply."""
        return {ply: after for face in self._faces.values() for ply, _, after in face.log}

    def _resume(self, first_mover: Color, times: list[float | None]) -> None:
        """Take up a game with these times after its moves. None is a move that took no time."""
        color = first_mover
        for ply, seconds in enumerate(times, start=1):
            self._move_replayed(color, ply, seconds)
            color = color.opponent

    def _move_replayed(self, color: Color, ply: int, seconds: float | None) -> None:
        self._turn_began = moment = self._now()
        self._move_made(color, ply, moment)
        if seconds is not None:
            face = self._faces[color]
            face.seconds, face.log[-1] = seconds, (*face.log[-1][:2], seconds)

    def _ending_replayed(self, color: Color, seconds: float | None) -> None:
        self._turn_began = None
        if seconds is not None:
            self._faces[color].seconds = seconds

    def _count_turn_from(self, moment: float) -> float:
        """Move the start of a running turn, and return when its flag falls."""
        if self._board is None or self._turn_began is None:
            return inf
        self._turn_began, face = moment, self._faces[self._board.turn]
        return moment + face.seconds + face.stage.delay if face.moves >= self._free_moves else inf

    # What the Game tells its clock. These are its events, heard before any listener hears them.

    def _game_started(self, board: Board, *, finished: bool) -> None:
        if self._board is not None:
            raise ChessError("This Clock already times another Game; make a new one.")
        self._turn_began = None if finished else self._now()
        self._board = board

    def _read(self, color: Color) -> float | None:
        """The time now, or None if the flag of `color`, who is to move, has fallen by then."""
        moment = self._now()
        if self._turn_began is None:
            self._turn_began = moment  # a finished position has been edited into a live one
        face = self._faces[color]
        in_time = moment < self._turn_began + face.seconds + face.stage.delay
        return moment if in_time or face.moves < self._free_moves else None

    def _move_made(self, color: Color, ply: int, moment: float) -> None:
        face = self._faces[color]
        stage = face.stage
        before = face.seconds
        if face.moves >= self._free_moves and not face.control.per_move:
            spent = moment - self._turn_began  # type: ignore[operator]  # `_read` has started it
            free = stage.delay + stage.bronstein
            face.seconds += stage.increment - (spent - free if spent > free else 0.0)
        face.moves += 1
        if face.moves == face.stage_ends:
            face.set_moves(face.moves)
            face.seconds += face.stage.seconds
        face.log.append((ply, before, face.seconds))
        self._turn_began = moment

    def _move_undone(self, ply: int) -> None:
        # A move that was pushed straight onto the board was never timed, and gives nothing back.
        for face in self._faces.values():
            while face.log and face.log[-1][0] > ply:
                face.log.pop()
            if face.log and face.log[-1][0] == ply:
                _, face.seconds, _ = face.log.pop()
                face.set_moves(face.moves - 1)
        self._restart_turn()

    def _restart_turn(self) -> None:
        self._turn_began = self._now()

    def _game_ended(self, *, by_move: bool) -> None:
        color = self.running
        if color is not None and not by_move:
            self._faces[color].seconds = self.remaining(color)
        self._turn_began = None
