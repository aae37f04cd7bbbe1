"""The built-in variants: their files, and all that people and programs call them."""

from __future__ import annotations

import os
from functools import cache

FOLDER = os.path.join(os.path.dirname(__file__), "variants")
STANDARD_NAME = "chess"
SHUFFLED = "960"  # after any other name
OTHER_NAMES = {
    "standard": STANDARD_NAME,
    **dict.fromkeys(
        ("960", "frc", "fischerandom", "fischerrandom", "fisherrandom", "freestyle", "wildfr"),
        "chess960",
    ),
    **dict.fromkeys(("zh", "house"), "crazyhouse"),
    "atom": "atomic",
    **dict.fromkeys(("anti", "losing"), "antichess"),
    **dict.fromkeys(("koth", "kingofhill"), "kingofthehill"),
    **dict.fromkeys(("racing", "race"), "racingkings"),
    "3check": "threecheck",
    "5check": "fivecheck",
    **dict.fromkeys(("caparandom", "capablancarandom"), "capablanca960"),
}
# How Lichess writes them.
TITLES = {
    "threecheck": "Three-check",
    "kingofthehill": "King of the Hill",
    "racingkings": "Racing Kings",
    **{name: name.title() for name in ("chess960", "crazyhouse", "atomic", "antichess", "horde")},
}


@cache
def paths() -> dict[str, str]:
    """The files of all but standard chess, by name."""
    files = (file for file in os.listdir(FOLDER) if file.endswith(".toml"))
    return {file.removesuffix(".toml"): os.path.join(FOLDER, file) for file in files}


def name_for(spelling: str) -> str | None:
    """The name of the built-in variant that is meant, if any."""
    plain = plain_name(spelling)
    for each in (plain, plain.replace("chess", "")):
        name = OTHER_NAMES.get(each, each)
        if name == STANDARD_NAME or name in paths() or name.removesuffix(SHUFFLED) in paths():
            return name
    return None


def plain_name(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
