"""The two sides."""

from __future__ import annotations

from enum import Enum

from kingsafe.errors import wrong_type


class Color(Enum):
    """A side. It is not a bool, and no parameter that wants a Color takes one."""

    WHITE = "white"
    BLACK = "black"

    opponent: Color
    """The other side."""

    __hash__ = object.__hash__  # Enum's own is written in Python, and colours key hot dicts

    def __str__(self) -> str:
        return self.name.capitalize()

    def __repr__(self) -> str:
        return f"Color.{self.name}"


Color.WHITE.opponent = Color.BLACK
Color.BLACK.opponent = Color.WHITE


def require_color(value: object) -> Color:
    """Return `value` if it is a Color, and raise TypeError if not."""
    if not isinstance(value, Color):
        raise wrong_type("Color.WHITE or Color.BLACK", value)
    return value
