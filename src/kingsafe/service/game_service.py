"""The service as its users see it."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from kingsafe.closing import Closing
from kingsafe.competition.checks import require_line
from kingsafe.competition.glicko import Rating
from kingsafe.errors import ChessError, quoted, wrong_type
from kingsafe.kernel.core import Board, Move, Position
from kingsafe.play.events import call_listener
from kingsafe.play.player import Player
from kingsafe.play.setup import first_position
from kingsafe.play.status import DrawRules
from kingsafe.play.time_control import TimeControl
from kingsafe.rules.color import Color
from kingsafe.rules.outcome import Outcome
from kingsafe.rules.pieces import Piece
from kingsafe.rules.variant import Variant
from kingsafe.service.actions import Actions
from kingsafe.service.game_state import Expected, GameState, require_plies
from kingsafe.service.live_games import LiveGame
from kingsafe.service.log import LogEntry, MessageSent, SpectatorSpoke, is_public, require_seq
from kingsafe.service.snapshot import GameSummary, Snapshot
from kingsafe.service.store import open_store
from kingsafe.service.terms import (
    MAX_NAME_LENGTH,
    GameTerms,
    checked,
    given_control,
    new_id,
    require_text,
    with_ratings,
)
from kingsafe.service.waiting import start_thread, within
from kingsafe.service.watching import Watch
from kingsafe.threads import core_count

if TYPE_CHECKING:
    from kingsafe.pgn import Record

MAX_MESSAGE_LENGTH = 2000
MAX_LISTED = 10_000


class GameService(Closing):
    """Many games at once, by id, from any thread. A call returns only once what it did is stored.

    `url` is None to keep games in memory, or `"sqlite:///games.db"` or `"postgresql://..."`. A game
    leaves memory after `idle_seconds` without use. `now` gives the Unix time.
    """

    def __init__(
        self,
        url: str | None = None,
        *,
        idle_seconds: float = 600,
        bot_threads: int | None = None,
        now: Callable[[], float] = time.time,
    ) -> None:
        threads = max(1, core_count() - 1) if bot_threads is None else bot_threads
        if not (isinstance(idle_seconds, int | float) and idle_seconds > 0):
            raise ChessError(f"idle_seconds is a number above 0, not {quoted(idle_seconds)}.")
        if not (isinstance(threads, int) and threads > 0):
            raise ChessError(f"bot_threads is a whole number above 0, not {quoted(threads)}.")
        store = open_store(url)
        try:
            self._actions = Actions(store, now, idle_seconds, threads)
        except BaseException:
            store.close()
            raise
        self._perform, self._look = self._actions.perform_on_arrival, self._actions.look

    def create(
        self,
        white: Player,
        black: Player,
        *,
        variant: Variant | str = "chess",
        fen: str | None = None,
        clock: TimeControl | str | None = None,
        black_clock: TimeControl | str | None = None,
        starts_after_first_moves: bool = False,
        first_move_seconds: float | None = None,
        rules: DrawRules = DrawRules.FIDE,
        bots: Mapping[Color, int] | None = None,
        game_id: str | None = None,
        rated: bool = False,
        no_show_forfeits: bool = False,
        event: str | None = None,
        round: str | None = None,
    ) -> str:
        """Make a game, and return its id: eight random characters unless `game_id` is given.

        `black_clock` gives time odds. A game is aborted if either side's first move takes over
        `first_move_seconds`; with `no_show_forfeits`, that side loses instead. `bots` seats the
        bot, at a level, for a side. A `rated` game begins at its variant's start, or at any of
        Chess960's. `event` and `round` are for its PGN.
        """
        board = first_position(variant, fen)
        agreed = GameTerms(
            new_id() if game_id is None else game_id,
            self._actions.now(),
            white,
            black,
            board.variant,
            board.fen(),
            given_control(clock),
            given_control(black_clock),
            bool(starts_after_first_moves),
            first_move_seconds,
            rules,
            rated=bool(rated),
            no_show_forfeits=bool(no_show_forfeits),
            event=event,
            round=round,
        )
        within(self._create, checked(agreed, bots or {}))
        return agreed.id

    def _create(self, terms: GameTerms) -> None:
        if terms.rated:
            self._actions.require_open()
            book = self._actions.store.book_of([terms.white.name, terms.black.name])
            terms = with_ratings(terms, book)
        self._actions.create(terms)

    # Moves

    def make_move(
        self,
        game_id: str,
        frm: Position | str,
        to: Position | str,
        promotion: type[Piece] | str | None = None,
        *,
        expected_seq: int | None = None,
        color: Color | None = None,
    ) -> bool:
        """Move a piece, and return whether that is now stored. `play` says why not.

        `expected_seq` is the last entry that the caller saw: with it, a retry of the stored move
        is True without being played twice, and a stale move is False. `color` is who asks.
        """
        expected = Expected(expected_seq, color)
        return self._perform(game_id, lambda state: state.make_move(frm, to, promotion, expected))

    def play(
        self,
        game_id: str,
        move: Move | str,
        *,
        expected_seq: int | None = None,
        color: Color | None = None,
        offer_draw: bool = False,
    ) -> Move:
        """Like `make_move` for a Move, SAN or UCI, but it returns the Move or raises the reason.

        With `offer_draw` the move claims a draw, or accepts the offer of one, or else offers one.
        """
        expected = Expected(expected_seq, color)
        return self._perform(game_id, lambda state: state.play(move, expected, offer_draw))

    async def play_async(
        self,
        game_id: str,
        move: Move | str,
        *,
        expected_seq: int | None = None,
        color: Color | None = None,
        offer_draw: bool = False,
    ) -> Move:
        """`play` for an event loop. A move whose call is cancelled may still be stored."""
        expected = Expected(expected_seq, color)
        with self._actions.arrivals.of(game_id) as arrived:
            return await self._actions.perform_async(
                game_id, lambda state: state.play(move, expected, offer_draw), arrived
            )

    def undo(self, game_id: str) -> bool:
        """Take back the last move without asking anyone. In a service every ending is final."""
        return self._perform(game_id, GameState.undo)

    def offer_takeback(self, game_id: str, color: Color) -> bool:
        """Ask to take back one's last move, and the reply to it if there is one."""
        return self._perform(game_id, lambda state: state.offer_takeback(color))

    def accept_takeback(self, game_id: str, color: Color) -> bool:
        """Grant the opponent's request; False if there is none."""
        return self._perform(game_id, lambda state: state.accept_takeback(color))

    def decline_takeback(self, game_id: str, color: Color) -> bool:
        """Refuse the opponent's request; False if there is none."""
        return self._perform(game_id, lambda state: state.decline_takeback(color))

    # Endings, as a Game has them

    def resign(self, game_id: str, color: Color) -> bool:
        """Give up."""
        return self._perform(game_id, lambda state: state.game.resign(color))

    def abandon(self, game_id: str, color: Color, *, as_draw: bool = False) -> bool:
        """End the game because a side has left it."""
        return self._perform(game_id, lambda state: state.game.abandon(color, as_draw=as_draw))

    def abort(self, game_id: str, *, before_ply: int | None = None) -> bool:
        """End the game with no result; with `before_ply`, only if it has fewer plies than that."""

        def act(state: GameState) -> bool:
            is_early = before_ply is None or len(state.game.history) < require_plies(before_ply)
            return is_early and state.game.abort()

        return self._perform(game_id, act)

    def offer_draw(self, game_id: str, color: Color) -> bool:
        """Offer a draw. Two offers make an agreement."""
        return self._perform(game_id, lambda state: state.offer_draw(color))

    def accept_draw(self, game_id: str, color: Color) -> bool:
        """Accept the opponent's offer; False if there is none."""
        return self._perform(game_id, lambda state: state.game.accept_draw(color))

    def decline_draw(self, game_id: str, color: Color) -> bool:
        """Turn down the opponent's offer; False if there is none."""
        return self._perform(game_id, lambda state: state.game.decline_draw(color))

    def claim_draw(
        self, game_id: str, move: Move | str | None = None, *, color: Color | None = None
    ) -> bool:
        """Claim threefold repetition or fifty moves: now, or after `move`.

        `color` is who is asking. Under FIDE rules, only the side to move may claim.
        """
        return self._perform(game_id, lambda state: state.claim_draw(move, color))

    def check_flag(self, game_id: str) -> bool:
        """Whether the game has ended on time. Flags fall without this being called."""
        return self._perform(game_id, lambda state: state.game.check_flag())

    def say(self, game_id: str, color: Color, text: str, *, private: bool = True) -> None:
        """Add a player's message to the log: for the opponent alone, unless not `private`."""
        message = MessageSent(
            color, require_text("a message", text, MAX_MESSAGE_LENGTH), bool(private)
        )
        self._perform(game_id, lambda state: state.add(message))

    # From beside the board

    def say_as_spectator(self, game_id: str, name: str, text: str) -> None:
        """Add a spectator's message to the game's log."""
        message = SpectatorSpoke(
            require_text("a spectator's name", name, MAX_NAME_LENGTH),
            require_text("a message", text, MAX_MESSAGE_LENGTH),
        )
        self._perform(game_id, lambda state: state.add_from_spectator(message))

    def add_time(self, game_id: str, color: Color, seconds: float) -> bool:
        """Add to a side's clock; False if the game is over."""
        return self._perform(game_id, lambda state: state.add_time(color, seconds))

    def adjudicate(self, game_id: str, outcome: Outcome, reason: str) -> bool:
        """End the game as an arbiter, whatever its position; False if it is over already."""
        if not isinstance(outcome, Outcome):
            raise wrong_type("an Outcome, such as Outcome(Termination.ADJUDICATION)", outcome)
        require_line("A reason", reason)
        return self._perform(game_id, lambda state: state.adjudicate(outcome, reason))

    # Looking

    def snapshot(self, game_id: str) -> Snapshot:
        """The game now. While its database is away, one in memory shows as it was last stored."""
        return self._look(game_id, GameState.snapshot)

    def terms(self, game_id: str) -> GameTerms:
        """What was fixed when the game was made."""
        return self._actions.in_memory(game_id).state.terms

    def board(self, game_id: str) -> Board:
        """A new Board with the game's position and history."""
        return self._look(game_id, lambda state: state.game.board.copy())

    def legal_moves(self, game_id: str) -> list[Move]:
        """The legal moves; none if the game is over."""
        return self._look(
            game_id,
            lambda state: [] if state.game.outcome else state.game.board.legal_moves(),
        )

    def record(self, game_id: str) -> Record:
        """The game for `kingsafe.pgn`; `str()` of it is its PGN."""
        from kingsafe.service.records import record_of

        return self._look(game_id, record_of)

    def log(self, game_id: str, since: int = 0, *, private: bool = False) -> list[LogEntry]:
        """The stored entries with a sequence number above `since`.

        What the players have said to each other alone is left out, unless `private`.
        """
        require_seq(since)
        entries = self._live(game_id).entries()[since:]
        return entries if private else [*filter(is_public, entries)]

    def watch(self, game_id: str, since: int = 0, *, private: bool = False) -> Watch:
        """The entries of `log` and then each new one, until the game ends."""
        return Watch(self._actions, game_id, since, private)

    def subscribe(
        self,
        game_id: str,
        listener: Callable[[LogEntry], object],
        since: int = 0,
        *,
        private: bool = False,
    ) -> Callable[[], None]:
        """Call `listener` with each entry of `watch`, on its own thread, until unsubscribed."""
        if not callable(listener):
            raise wrong_type("a function that takes a LogEntry", listener)
        watch = self.watch(game_id, since, private=private)

        def deliver() -> None:
            for entry in watch:
                call_listener(listener, entry)

        start_thread("listener", deliver)
        return watch.close

    def games(
        self,
        player: Player | str,
        *,
        finished: bool | None = None,
        limit: int = 100,
        before: str | None = None,
    ) -> list[GameSummary]:
        """A player's games, newest first. For the next page, give the last one's id as `before`."""
        name = player.name if isinstance(player, Player) else player
        if type(limit) is not int or not 1 <= limit <= MAX_LISTED:
            raise ChessError(f"limit is from 1 to {MAX_LISTED:,}, not {quoted(limit)}.")
        if not isinstance(finished, bool | None):
            raise wrong_type("True, False or None for `finished`", finished)
        require_text("a player's name", name, MAX_NAME_LENGTH)
        self._actions.require_open()
        below = None if before is None else self._live(before).number
        return self._actions.store.games_of(name, finished, limit, below)

    def ratings(self, player: Player | str) -> dict[str, Rating]:
        """A player's ratings, under each speed of chess and each variant that they have one in."""
        name = player.name if isinstance(player, Player) else player
        require_text("a player's name", name, MAX_NAME_LENGTH)
        self._actions.require_open()
        book, now = self._actions.store.book_of([name]), self._actions.now()
        return {category: own.as_of(now) for (_, category), own in sorted(book.items())}

    def close(self) -> None:
        """Finish the writes that are under way, end every Watch and stop the threads."""
        within(self._actions.close)

    def _live(self, game_id: str) -> LiveGame:
        """The game in memory, brought up to date."""
        self._look(game_id, lambda _: None)
        return self._actions.games.get(game_id) or self._actions.games.load(game_id)
