"""A collection's games, put as the judge of duplicates wants them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence

from kingsafe.collection.index import NO_START
from kingsafe.collection.segment import Segment, StoredGame
from kingsafe.pgn.record import Record
from kingsafe.selection.duplicates import Copy, duplicate_groups


def duplicates_in(
    segments: Sequence[Segment],
    stored: Callable[[int], StoredGame],
    record: Callable[[int], Record],
) -> list[list[int]]:
    """`stored` and `record` give a game by its number."""
    lines: list[bytes] = []
    plies: list[int] = []
    known: dict[Hashable, int] = {}
    for segment in segments:
        numbers = segment.rows["start"].tolist()
        boards = {number: segment.starts.board(number) for number in {*numbers} - {NO_START}}
        starts = {
            number: known.setdefault((board.variant, board.epd()), len(known))
            for number, board in boards.items()
        }
        for start, moves in zip(numbers, segment.packed_moves(), strict=True):
            if start == NO_START:  # its moves could not be read, so nothing shows it to be a copy
                lines.append(b"unread %d" % len(lines))
            else:
                lines.append(b"%d " % starts[start] + moves)
        plies += segment.rows["plies"].tolist()

    def copy_of(number: int) -> Copy:
        game = stored(number)
        return Copy(game.tags, False, 0) if game.pgn is None else Copy.of(record(number))

    return duplicate_groups(lines, plies, copy_of)
