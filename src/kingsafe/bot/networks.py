"""Trained networks: their files, and which one a board is judged by."""

from __future__ import annotations

import gzip
import json
import os
import zlib
from dataclasses import asdict, dataclass, field, fields
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from kingsafe.bot.layout import STAGES, Layout
from kingsafe.bot.searcher import NETWORK_NUMBERS, NetworkLayers
from kingsafe.errors import NetworkError, quoted
from kingsafe.file_kinds import FileKind
from kingsafe.rules.pieces import Piece, is_scripted
from kingsafe.rules.variant import STANDARD, Variant, has_standard_rules, rules_of

SUFFIX = FileKind.NETWORK.suffix
FORMAT = 1
_MARK = b"Kingsafe network\n"
_MOST_BYTES = 16 << 20  # unpacked; the largest possible network has under 8 MB
_SHIPPED = Path(__file__).with_name("trained")
# These say how a game looks or where it starts, and not what a position is worth.
_NOT_RULES = {
    *("description", "piece_names", "board_style", "piece_style"),
    *("start", "chess960", "castling_rook_files"),
}


@dataclass(frozen=True, eq=False)
class Network:
    """`weights` are as a file has them. `source` is what messages call it."""

    variant_name: str
    rules: dict[str, Any] = field(repr=False)
    layout: Layout = field(repr=False)
    width: int
    weights: bytes = field(repr=False)
    source: str = "The network"
    layers: NetworkLayers = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "layers", NetworkLayers(self.layout, self.width, self.weights))

    @staticmethod
    def untrained(variant: Variant) -> Network:
        """It has no neurons, and judges as the written evaluation does."""
        layout, share = Layout.of(variant), NETWORK_NUMBERS["share_unit"]
        weights = bytes(2 * (layout.row_count + STAGES)) + share.to_bytes(2, "little")
        return Network(variant.name, rules_that_matter(variant), layout, 0, weights)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Network:
        try:
            with open(path, "rb") as file:
                packed = file.read(_MOST_BYTES)
        except OSError as error:
            raise NetworkError(f"The network {path} cannot be read: {error.strerror}.") from error
        return Network.from_bytes(packed, os.fspath(path))

    @staticmethod
    def from_bytes(packed: bytes, source: str) -> Network:
        """The bytes are gzip, which holds a mark, a line of JSON and the weights."""
        unpacker = zlib.decompressobj(wbits=31)
        try:
            content = unpacker.decompress(packed, _MOST_BYTES)
        except zlib.error:
            content = b""
        if not content.startswith(_MARK) or not unpacker.eof:
            raise NetworkError(f"{source} is not a Kingsafe network, or is damaged or cut short.")
        line, _, weights = content.removeprefix(_MARK).partition(b"\n")
        try:
            header = json.loads(line)
            if header["format"] <= FORMAT:
                layout = Layout(*(header["layout"][each.name] for each in fields(Layout)))
                name, rules = str(header["variant"]), dict(header["rules"])
                return Network(name, rules, layout, header["neurons"], weights, source)
        except (ArithmeticError, LookupError, RecursionError, TypeError, ValueError):
            raise NetworkError(f"{source} is damaged: its parts do not fit together.") from None
        raise NetworkError(
            f"{source} is in format {quoted(header['format'])}, and needs a later Kingsafe."
        )

    def to_bytes(self) -> bytes:
        header = {
            "format": FORMAT,
            "variant": self.variant_name,
            "rules": self.rules,
            "layout": asdict(self.layout),
            "neurons": self.width,
        }
        return gzip.compress(_MARK + json.dumps(header).encode() + b"\n" + self.weights, mtime=0)

    def __reduce__(self) -> tuple[object, ...]:
        return Network.from_bytes, (self.to_bytes(), self.source)

    def check(self, variant: Variant) -> None:
        """Refuse a variant whose rules are not those that the network was trained for."""
        rules, layout = rules_that_matter(variant), self.layout
        unlike = [key for key in {**rules, **self.rules} if rules.get(key) != self.rules.get(key)]
        unlike = [key if key.isidentifier() else quoted(key) for key in unlike]
        if (variant.width, variant.height) != (layout.files, layout.ranks):
            unlike = ["the size of the board"]
        elif not unlike and tuple(sorted(variant.kinds)) != layout.letters:
            unlike = ["pieces"]
        if unlike:
            raise NetworkError(
                f"{self.source} was trained for {quoted(self.variant_name)}, and the rules of "
                f"{quoted(variant.name)} differ in {', '.join(unlike)}."
            )


@lru_cache(maxsize=64)
def rules_that_matter(variant: Variant) -> dict[str, Any]:
    """As JSON gives them back."""
    rules = rules_of(STANDARD if has_standard_rules(variant) else variant)
    kept = {key: rule for key, rule in rules.items() if key not in _NOT_RULES}
    return dict(json.loads(json.dumps(kept, default=_moves_of)))


def _moves_of(kind: type[Piece]) -> str | None:
    return f"{kind.__name__} in Python" if is_scripted(kind) else kind.betza


@lru_cache(maxsize=64)
def shipped_network(variant: Variant) -> Network | None:
    """The one that comes with Kingsafe for these rules, whatever the variant is called."""
    wanted = rules_that_matter(variant), variant.width, variant.height
    is_chess = has_standard_rules(variant)  # its players wait for no other variant to load
    for path in sorted(_SHIPPED.glob(f"{STANDARD.name if is_chess else '*'}{SUFFIX}")):
        known = Variant.named(path.stem)
        if wanted == (rules_that_matter(known), known.width, known.height):
            return _shipped(path)
    return None


@cache
def _shipped(path: Path) -> Network:
    return Network.load(path)
