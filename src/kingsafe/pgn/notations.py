"""Games of xiangqi and shogi: what their own tags say, and their moves in their own notations."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping

from kingsafe.errors import ChessError, quoted
from kingsafe.kernel.core import Board, Move
from kingsafe.regional import chinese, shogi, xiangqi
from kingsafe.regional.shapes import shape_of
from kingsafe.rules.builtin import plain_name
from kingsafe.rules.color import Color
from kingsafe.rules.variant import Variant

# Each notation as a Format tag names it.
NOTATIONS = {
    "iccs": "ICCS",
    "wxf": "WXF",
    "chinese": "Chinese",
    "usi": "USI",
    "uci": "UCI",
    "san": "SAN",
}
GAME_OF_NOTATION = {"iccs": "xiangqi", "wxf": "xiangqi", "chinese": "xiangqi", "usi": "shogi"}
_FORMATS = {name: name for name in NOTATIONS} | {"ucci": "iccs", "axf": "wxf", "中文": "chinese"}
_GAMES = dict.fromkeys(("chinesechess", "xiangqi", "象棋", "中国象棋", "中國象棋"), "xiangqi")
_GAMES |= dict.fromkeys(("japanesechess", "shogi"), "shogi")
_RED_TAGS = {"Red": "White", "RedElo": "WhiteElo"}

_XIANGQI_SAN = r"(?:[A-Z][a-i]?[0-9]{0,2}[-x:]?|[a-i]?x|[a-i])?[a-i][0-9]{1,2}[+#]?|--|Z0|0000"
_OTHER_LETTERS = {"H": "N", "E": "B"}

SECOND_GAME = "The moves start again at 1: end the game before this with a result, or add tags."


def require_notation(notation: object) -> str | None:
    if notation is None or (isinstance(notation, str) and notation in NOTATIONS):
        return notation
    raise ChessError(f"Unknown notation {quoted(notation)}: use one of {' '.join(NOTATIONS)}.")


def suits(notation: str, variant: Variant) -> bool:
    """Whether a variant's moves can be written so."""
    game = GAME_OF_NOTATION.get(notation)
    if game is None:
        return True
    if xiangqi.is_like_xiangqi(variant):  # USI could describe it too, but would not be read back
        return game == "xiangqi"
    return game == "shogi" and shogi.is_like_shogi(variant)


def game_named_by(name: str, value: str) -> str | None:
    """The regional game that one tag points to. Chess files use `Game` for a game's number."""
    if name == "Game":
        return _GAMES.get(plain_name(value))
    if name == "Format":
        return GAME_OF_NOTATION.get(_FORMATS.get(plain_name(value), ""))
    return "xiangqi" if name == "Red" else None


def game_of_tags(tags: Mapping[str, str], assumed: Variant | None = None) -> str | None:
    """The game of tags with no Variant. Only `Game` overrules a variant that fits the others."""
    if "Game" in tags and (game := game_named_by("Game", tags["Game"])):
        return game
    if "Format" in tags and (game := game_named_by("Format", tags["Format"])):
        return None if assumed and suits(_stated(tags) or "", assumed) else game
    return "xiangqi" if "Red" in tags and "White" not in tags and not assumed else None


def with_white(tags: Mapping[str, str]) -> Mapping[str, str]:
    """The tags, with Red's also under White's names, by which all else knows the first player."""
    if "Red" not in tags:
        return tags
    return {**tags, **{w: tags[r] for r, w in _RED_TAGS.items() if r in tags and w not in tags}}


def without_white(tags: Mapping[str, str]) -> dict[str, str]:
    """The reverse of `with_white`."""
    copies = [w for r, w in _RED_TAGS.items() if "Red" in tags and tags.get(r) == tags.get(w)]
    return {name: value for name, value in tags.items() if name not in copies}


def _stated(tags: Mapping[str, str]) -> str | None:
    return _FORMATS.get(plain_name(str(tags["Format"]))) if "Format" in tags else None


def notation_to_read(tags: Mapping[str, str], variant: Variant, given: str | None) -> str | None:
    """The notation that Movetext needs for a game; None if the scanner reads it alone."""
    if xiangqi.is_like_xiangqi(variant):
        # A move's shape shows any other notation, so only what coordinates mean must be known.
        return next((each for each in (_stated(tags), given) if each in ("iccs", "uci")), "san")
    is_usi = given == "usi" or _stated(tags) == "usi"
    return "usi" if is_usi and shogi.is_like_shogi(variant) else None


def notation_to_write(tags: Mapping[str, str], variant: Variant) -> str:
    """That of the Format tag. Xiangqi's programs take a Game tag alone to mean Chinese."""
    stated = _stated(tags)
    if stated is None and "Game" in tags and game_named_by("Game", str(tags["Game"])) == "xiangqi":
        stated = "chinese"
    if stated is None or not suits(stated, variant):
        return "san"
    return stated


def move_writer(tags: Mapping[str, str], variant: Variant) -> Callable[[Board, Move], str]:
    notation = notation_to_write(tags, variant)
    if notation == "san":
        return Board.san

    def write(board: Board, move: Move) -> str:
        if not move:
            return board.san(move)
        if notation == "uci":
            return move.uci()
        if notation == "usi":
            return shogi.usi(board, move)
        return xiangqi.write_move(board, move, notation)

    return write


def advice_for(word: str, variant: Variant) -> str:
    """A sentence to add if a word that could not be read is in a notation that was not named."""
    shape, plain = shape_of(word)
    if shape == "usi":
        return " If the game is shogi in USI, give notation='usi' (--notation usi) or a Format tag."
    if xiangqi.is_like_xiangqi(variant):
        return "" if plain.isascii() else " If it is garbled, give the file's encoding."
    if shape == "coordinates" and re.search("[A-Za-z]0|[A-I][0-9]-[A-I]", plain):
        return (
            " If the game is xiangqi in ICCS, give notation='iccs' (--notation iccs) "
            "or a Format tag."
        )
    if shape == "chinese" or (shape == "wxf" and len(plain) == 4):
        return " If the game is xiangqi, give that as its variant."
    return ""


class MoveReader:
    """Turns the moves of one game, in one of NOTATIONS, into words that the kernel reads."""

    def __init__(self, notation: str) -> None:
        self._notation = notation
        self._numerals: set[Color] = set()  # the sides whose numerals have been used
        self._has_borrowed = False  # whether a side has used the other's
        self.used: str | None = None
        """The notation of the first move."""

    def standard(self, board: Board, word: str) -> bytes:
        """A move in SAN or UCI, or nothing if the word is not just one."""
        try:
            return self._standard(board, word).encode()
        except ChessError:
            return b""

    def fault(self, board: Board, word: str) -> str:
        """Why a word is not a move."""
        try:
            board.parse_san(self._standard(board, word) or "?")
        except ChessError as error:
            if self.is_move(word):
                dots = "." if board.turn is Color.WHITE else "..."
                cause = str(error) if str(error).startswith(word) else f"{word}: {error}"
                return f"{board.fullmove_number}{dots} {cause}"
        return f"{quoted(word)} is not a move.{advice_for(word, board.variant)}"

    def is_move(self, word: str) -> bool:
        """Whether a word has the shape of a move."""
        shape = shape_of(word)[0]
        if self._notation == "usi":
            return shape == "usi" or bool(re.search("[a-i][1-9]", word))
        return shape != "usi" and bool(shape or re.fullmatch(_XIANGQI_SAN, word))

    def _standard(self, board: Board, word: str) -> str:
        shape, plain = shape_of(word)
        if self._notation == "usi":
            used = "usi" if shape == "usi" else "san"
            text = shogi.parse_usi(board, plain).uci() if shape == "usi" else word
        elif shape in ("chinese", "wxf") or (shape == "coordinates" and self._notation == "iccs"):
            used = "iccs" if shape == "coordinates" else shape
            if shape == "chinese":
                self._check_numerals(board, plain)
            text = xiangqi.parse_move(board, plain, used).uci()
        elif shape == "coordinates":
            if self._notation != "uci":
                raise ChessError(
                    "This could be ICCS, which counts ranks from 0, or UCI, which counts from 1. "
                    "Give notation='iccs' or notation='uci' (--notation), or add a Format tag."
                )
            used, text = "uci", plain.lower()
        elif re.fullmatch(_XIANGQI_SAN, word):
            letter = word[0] if word[0] in board.variant.kinds else _OTHER_LETTERS.get(word[0])
            used, text = "san", (letter or word[0]) + word[1:]
        else:
            return ""
        self.used = self.used or used
        return text

    def _check_numerals(self, board: Board, word: str) -> None:
        """Both sides' moves read alike, so a lost move would pass, but for their numerals."""
        side = chinese.side_of_numerals(word)
        numerals = {side, *self._numerals}
        has_borrowed = self._has_borrowed or side is not board.turn
        if has_borrowed and len(numerals) > 1:
            raise ChessError(
                "Red writes Chinese numerals and Black digits, or both write the same. This game "
                "mixes them, so a move may be missing, or the wrong side may have started."
            )
        self._numerals, self._has_borrowed = numerals, has_borrowed
