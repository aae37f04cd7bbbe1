"""Whether a variant's games have anything to teach."""

from __future__ import annotations

import random
from collections import Counter

from kingsafe.bot.engine import BotEngine
from kingsafe.errors import VariantError, counted, quoted
from kingsafe.kernel.core import Board
from kingsafe.rules.variant import Variant
from kingsafe.training.self_play import random_opening

_NODES, _MOST_PLIES = 300, 1000
_GAMES, _PLIES_IN_ALL = 100, 10_000  # the trial ends at whichever comes first
_AT_ONCE = 6  # plies


def require_real_games(variant: Variant) -> None:
    """One game that is won, and not at once, is enough."""
    name, bot = quoted(variant.name), BotEngine(nodes=_NODES, network=False, table_megabytes=1)
    if outcome := (start := Board(variant=variant)).outcome():
        raise VariantError(f"{name} cannot be trained: its game is over at the start. {outcome}.")
    mate = bot.analyse(start, depth=_AT_ONCE, seconds=1).mate
    if mate is not None and 2 * abs(mate) <= _AT_ONCE:
        winner = start.turn if mate > 0 else start.turn.opponent
        raise VariantError(
            f"{name} cannot be trained: its games end at once, since {winner} wins by force in "
            f"{counted(abs(mate), 'move')}."
        )
    rng, endings, plies = random.Random(0), Counter[str](), 0
    while endings.total() < _GAMES and plies < _PLIES_IN_ALL:
        board = random_opening(variant, rng)
        while not board.is_game_over(claim_draw=True) and len(board.move_stack) < _MOST_PLIES:
            board.push(bot.choose_move(board))
        plies += len(board.move_stack)
        outcome = board.outcome(claim_draw=True)
        if len(board.move_stack) <= _AT_ONCE:
            endings[f"ended at once, within {_AT_ONCE} plies"] += 1
        elif outcome is None:
            endings[f"had not ended after {_MOST_PLIES:,} plies"] += 1
        elif outcome.winner is None:
            endings[f"ended in a {str(outcome).lower()}"] += 1
        else:
            return
    told = "; ".join(f"{count} {ending}" for ending, count in endings.most_common())
    raise VariantError(
        f"{name} cannot be trained, since no game of any length is won. "
        f"Of {endings.total()} games, {told}."
    )
