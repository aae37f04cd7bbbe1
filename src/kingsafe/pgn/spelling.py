"""The many ways in which people write moves, symbols, results and tags, brought to the standard."""

from __future__ import annotations

import re
from functools import lru_cache

from kingsafe.errors import ChessError, quoted
from kingsafe.kernel.explain.notation import cleaned_san

ROSTER = ("Event", "Site", "Date", "Round", "White", "Black", "Result")
RESULTS = ("1-0", "0-1", "1/2-1/2")

# King, queen, rook, bishop and knight.
LANGUAGES = {
    "cs": "K D V S J",
    "da": "K D T L S",
    "de": "K D T L S",
    "en": "K Q R B N",
    "es": "R D T A C",
    "fi": "K D T L R",
    "fr": "R D T F C",
    "hu": "K V B F H",
    "it": "R D T A C",
    "nl": "K D T L P",
    "no": "K D T L S",
    "pl": "K H W G S",
    "pt": "R D T B C",
    "ro": "R D T N C",
    "ru": "Кр Ф Л С К",  # noqa: RUF001
    "sv": "K D T L S",
}
_ENGLISH = "KQRBN"
_CYRILLIC_FILES = str.maketrans("\u0430\u0441\u0435\u0445", "acex")  # they look the same
_LONGEST_WORD = 64

# The numeric glyph that each symbol stands for. A lone `N`, for a novelty, is left out on purpose:
# `N f3` would become a pawn's move.
_GLYPHS = {
    symbol: glyph
    for glyph, symbols in {
        1: "!",
        2: "?",
        3: "!! ‼",
        4: "?? ⁇",
        5: "!? ⁉",
        6: "?! ⁈",
        7: "□",
        10: "=",
        13: "∞ ~",
        14: "+= +/= ⩲",
        15: "=+ =/+ ⩱",
        16: "+/- ±",
        17: "-/+ ∓",
        18: "+- +--",
        19: "-+ --+",
        22: "⨀",
        32: "⟳",
        36: "↑",
        40: "→",
        44: "=/∞ ©",
        132: "⇆",
        138: "⊕",
        140: "∆",
        142: "⌓",
        146: "TN",
    }.items()
    for symbol in symbols.split()
}
_SYMBOL = "|".join(map(re.escape, sorted(_GLYPHS, key=len, reverse=True)))
_WORD = re.compile(
    rf"(?P<move>.*?)(?:(?<![a-z])e\.?p\.?)?[+#]{{0,2}}?(?P<symbols>(?:{_SYMBOL}){{0,3}})"
)
_OTHER_RESULTS = {"½-½": "1/2-1/2", "½": "1/2-1/2", "1/2": "1/2-1/2", "0.5-0.5": "1/2-1/2"}
_OTHER_RESULTS |= {"1:0": "1-0", "0:1": "0-1", "½:½": "1/2-1/2", "1-0": "1-0", "0-1": "0-1"}
_TAG_NAMES = {name.lower(): name for name in (*ROSTER, "FEN", "SetUp", "Variant")}


def require_language(language: object) -> str | None:
    """A language's code as the scanner takes it: None for English."""
    if language is not None and language not in LANGUAGES:
        raise ChessError(f"Unknown language {quoted(language)}: use one of {' '.join(LANGUAGES)}.")
    return None if language in (None, "en") else str(language)


@lru_cache(maxsize=16384)
def respelled(word: bytes, language: str | None) -> bytes | None:
    """A word as standard movetext, which may be several words or none; None if it cannot be."""
    if len(word) > _LONGEST_WORD:
        return None
    text = word.decode(errors="replace").replace("…", " ... ").replace("\u200b", " ")
    pieces = [_standard(piece, language) for piece in text.split()]
    return None if None in pieces else " ".join(filter(None, pieces)).encode()


def _standard(word: str, language: str | None) -> str | None:
    if word in _GLYPHS:
        return f"${_GLYPHS[word]}"
    if word[0] in "⌓∆":  # these two stand before their move
        rest = _standard(word[1:], language)
        return rest and f"${_GLYPHS[word[0]]} {rest}"
    number, word = re.match(r"([1-9]\d*\.+|\.*)(.*)", word).groups()  # type: ignore[union-attr]
    english = word if language is None else _in_english(word, language)
    if english is None:
        return None
    plain = cleaned_san(english)
    if plain in _OTHER_RESULTS:
        return _OTHER_RESULTS[plain]
    move, symbols = _WORD.fullmatch(plain).group("move", "symbols")  # type: ignore[union-attr]
    if not re.fullmatch(r"[-=:/\w]*(\(\w\))?", move):
        return None
    glyphs = [f"${_GLYPHS[symbol]}" for symbol in re.findall(_SYMBOL, symbols)]
    return " ".join([number, re.sub(r"\((\w)\)", r"\1", move), *glyphs]).strip()


def _in_english(word: str, language: str) -> str | None:
    """None if it has an English letter that the language lacks: German `B` is a pawn."""
    letters = dict(zip(LANGUAGES[language].split(), _ENGLISH, strict=True))
    if set(word) & set(_ENGLISH) - set(letters):
        return None
    return re.sub("|".join(letters), lambda match: letters[match[0]], word).translate(
        _CYRILLIC_FILES
    )


def suffix_glyph(word: str) -> int:
    """The glyph for the `!` and `?` that end a move."""
    return _GLYPHS[word[len(word.rstrip("!?")) :][:2]]


def standard_tag_name(name: str) -> str:
    """The usual capitals for the tags that have a meaning: `fen` is `FEN`."""
    name = name.strip()  # of a no-break space
    return _TAG_NAMES.get(name.lower(), name)


def unescaped(value: str) -> str:
    """A tag's value without the backslashes that protect quotes and backslashes."""
    return re.sub(r'\\(["\\])', r"\1", value)


def retyped_tag(line: str) -> tuple[str, str] | None:
    """The name and value of a tag in which a word processor has changed the quotes or spaces."""
    match = re.fullmatch(r'\[\s*(\w+)\s*["“”„]([^\]]*)["“”]\s*\]\s*', line)
    return (standard_tag_name(match[1]), match[2]) if match else None
