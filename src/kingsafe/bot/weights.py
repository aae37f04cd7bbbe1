"""The fitted weights of the orthodox evaluation."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path

from kingsafe.bot.searcher import NETWORK_NUMBERS, set_weights, term_groups

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
LEAD_FOR_ODDS_OF_E = NETWORK_NUMBERS["lead_for_odds_of_e"]


@cache
def load_weights() -> None:
    """Not done on import, since the script that writes the file must run when it is out of date."""
    groups = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    pairs = (
        zip(groups[name]["early"], groups[name]["late"], strict=True) for name in term_groups()
    )
    set_weights([pair for group in pairs for pair in group])
