"""The conversation with the people at one terminal."""

from __future__ import annotations

import contextlib
import io
import math
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from kingsafe.cli.terminal import draw_board, last_move, make_console, printable, show_trace
from kingsafe.errors import ChessError, EngineError, InvalidMoveError
from kingsafe.kernel.core import Board, Move, Position
from kingsafe.kernel.explain.phrases import named, sentence
from kingsafe.play.game import Game
from kingsafe.play.player import Player
from kingsafe.play.status import is_too_soon_to_agree
from kingsafe.regional.shapes import parse_regional
from kingsafe.rules.color import Color
from kingsafe.rules.variant import STANDARD

if TYPE_CHECKING:
    from kingsafe.matches.contestants import Contestant

_HINT_SECONDS = 0.3

_HELP = """\
Type a move in SAN (e4, Nf3, exd5, O-O, e8=Q) or UCI (e2e4, e7e8q), or:
  moves      list the legal moves; `moves e2` for one piece's
  hint       suggest a move
  undo       take back your last move
  draw       offer, accept or claim a draw; `draw Ng1` claims with that move
  resign     give up the game
  board      draw the board again; `flip` turns it round
  fen        print the position
  help       show this
  quit       leave"""


def clock_face(seconds: float) -> str:
    """`4:59`, `1:30:00`, or `0:09.4` when tenths matter."""
    if seconds < 10:
        return f"0:{math.ceil(seconds * 10) / 10:04.1f}"
    minutes, second = divmod(math.ceil(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def _examples(board: Board) -> str:
    """A move in SAN and one in UCI. Those of chess would mislead in a variant."""
    moves = [] if board.variant == STANDARD else board.legal_moves()
    return f"{board.san(moves[0])} or {moves[-1].uci()}" if moves else "e4 or g1f3"


class Opponent(NamedTuple):
    """The bot or another program, in its seat. Only the bot answers for draws."""

    contestant: Contestant
    player: Player
    is_bot: bool


class TerminalGame:
    """Reads moves and commands, and shows what happens."""

    def __init__(self, game: Game, opponent: Opponent | None = None) -> None:
        self.game, self.board, self.opponent = game, game.board, opponent
        self.console, self.complaints = make_console(), make_console(stderr=True)
        self.flipped = opponent is not None and opponent.player.color is Color.WHITE
        self.commands: dict[str, Callable[[], object]] = {
            "hint": self.hint,
            "undo": self.undo,
            "resign": self.resign,
            "board": self.show,
            "flip": self.flip,
            "fen": lambda: self.console.print(self.board.fen()),
            "help": lambda: self.console.print(_HELP),
            "?": lambda: self.console.print(_HELP),
        }
        self.commands_with_argument = {"moves": self.list_moves, "draw": self.draw}

    def run(self) -> None:
        """Play until `quit`, the end of input, Ctrl-C, or an ending that `undo` cannot reverse."""
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        if sys.stdin.isatty():
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  # importing it gives input() editing and history
        self.console.print(f"Type a move such as {_examples(self.board)}, or help.")
        self.show()
        try:
            while not self.game.is_final:
                if self.opponent is not None and self.is_bots_turn():
                    self.let_bot_move(self.opponent)
                elif not self.obey(self.ask()):
                    break
        except (EOFError, KeyboardInterrupt):
            self.console.print()

    def is_bots_turn(self) -> bool:
        is_its_side = self.opponent is not None and self.opponent.player.color is self.game.current
        return is_its_side and self.game.outcome is None

    def let_bot_move(self, opponent: Opponent) -> None:
        from kingsafe.bot.draws import takes_a_draw
        from kingsafe.matches.playing import forfeit
        from kingsafe.players.limits import NO_LIMITS
        from kingsafe.players.player import PlayerError

        game = self.game
        if not (opponent.is_bot and takes_a_draw(game)):
            if game.draw_offer is opponent.player.color.opponent:
                self.console.print(f"{printable(opponent.player.name)} declines the draw.")
            try:
                move = opponent.contestant.move(game, NO_LIMITS)
            except (EngineError, PlayerError) as error:
                show_trace(getattr(error, "trace", None))
                self.complain(str(error))
                forfeit(game, error)
            else:
                if not game.check_flag():
                    game.play(move)
        self.show()

    def hint(self) -> None:
        from kingsafe.bot.engine import BotEngine

        move = BotEngine(seconds=_HINT_SECONDS).choose_move(self.game)
        self.console.print(f"Try {self.board.san(move)}.")

    def ask(self) -> str:
        prompt = "Game over> " if self.game.outcome else f"{self.game.current}> "
        return input(prompt if sys.stdin.isatty() else "").strip("\ufeff \t\r")

    def obey(self, line: str) -> bool:
        """Act on one line, and return whether to go on."""
        word, _, argument = line.partition(" ")
        word = word.lower()
        if word in ("quit", "exit"):
            return False
        try:
            if self.game.check_flag():
                self.show()
            elif word in self.commands_with_argument:
                self.commands_with_argument[word](argument.strip())
            elif word in self.commands and not argument:
                self.commands[word]()
            elif line:
                self.game.play(self.read_move(line))
                self.show()
        except InvalidMoveError as error:
            self.complain(f"{error} Type help for the commands.")
        except ChessError as error:
            self.complain(str(error))
        return True

    def read_move(self, text: str) -> Move | str:
        """Forgive `nf3`, `bc4`, `E4` and `e2 e4`, where they are no move as typed."""
        if move := parse_regional(self.board, text):
            return move
        understood = []
        for spelling in (text, text[0].upper() + text[1:].lower(), text.lower().replace(" ", "")):
            try:
                return self.board.parse_san(spelling)
            except InvalidMoveError:
                continue
            except ChessError:
                understood.append(spelling)
                if spelling[0] != "b":  # a pawn's file, or a bishop in lower case
                    break
        return [*understood, text][0]

    def complain(self, message: str) -> None:
        self.complaints.print(printable(message), style="yellow")

    def show(self) -> None:
        game, console = self.game, self.console
        console.print()
        draw_board(console, self.board, flipped=self.flipped)
        if game.history:
            console.print(f"Last move: {last_move(self.board)}")
        if game.clock is not None:
            faces = (f"{color} {clock_face(game.clock.remaining(color))}" for color in Color)
            console.print("   ".join(faces))
        if game.outcome is not None:
            console.print(f"{game.outcome}. {game.outcome.result()}", style="bold")
            if not game.is_final:
                console.print("Type undo to go back, or quit.")
            return
        checkers = self.board.checkers()
        check = f", in check from {named(self.board, *checkers)}" if checkers else ""
        console.print(f"{game.current} to move{check}.", style="bold red" if check else None)
        if self.is_bots_turn():
            return
        if game.draw_offer is game.current.opponent:
            console.print(f"{game.draw_offer} offers a draw: type draw to accept, or play on.")
        elif claim := game.claimable_draw:
            console.print(f"{game.current} may type draw to claim a {str(claim).lower()}.")
        elif self.board.can_claim_threefold() or self.board.can_claim_fifty():
            console.print(f"{game.current} may claim a draw with the right move: type draw MOVE.")

    def flip(self) -> None:
        self.flipped = not self.flipped
        self.show()

    def list_moves(self, square: str) -> None:
        if self.game.outcome:
            self.complain("The game is over.")
            return
        moves = self.board.legal_moves()
        if square:
            source = Position.parse(square)
            piece = self.board.get(source)
            if piece is None or piece.color is not self.game.current:
                self.complain(str(self.board.explain(Move(source, source))))
                return
            moves = [move for move in moves if move.frm == source]
            if moves and self.console.color_system is not None:
                marks = [move.to for move in moves]
                draw_board(self.console, self.board, flipped=self.flipped, marks=marks)
            if not moves:
                self.console.print(sentence(f"{named(self.board, source)} has no legal move"))
                return
        self.console.print(" ".join(sorted(map(self.board.san, moves))))

    def undo(self) -> None:
        if self.game.undo():
            if self.is_bots_turn():
                self.game.undo()
            self.show()
        else:
            self.complain("There is no move to take back.")

    def resign(self) -> None:
        if self.game.resign(self.game.current):
            self.show()
        else:
            self.complain("The game is over.")

    def draw(self, move: str) -> None:
        game = self.game
        if game.outcome is not None:
            self.complain("The game is over.")
        elif move:
            intended = self.read_move(move)
            if isinstance(intended, str):
                self.board.parse_san(intended)  # raises, with the reason
            if game.claim_draw(intended):
                self.show()
            else:
                self.complain("That move gives no right to claim a draw.")
        elif is_too_soon_to_agree(game.rules, game.board):
            self.complain("A draw cannot be agreed until each side has moved.")
        elif game.claim_draw() or game.accept_draw(game.current):
            self.show()
        else:
            game.offer_draw(game.current)
            answer = "will answer" if self.opponent else "may type draw to accept"
            self.console.print(
                f"{game.current} offers a draw. After {game.current}'s move, "
                f"{game.current.opponent} {answer}."
            )
