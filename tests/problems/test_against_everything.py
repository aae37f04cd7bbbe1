"""The solver against trying everything, on seeded small positions in random variants."""

from itertools import islice

import pytest

from kingsafe import Board, Variant
from kingsafe.problems import find_mate, solve
from kingsafe.problems.solution import MOST_LINES
from tests.problems.support import Everything, small_positions
from tests.support import GENERAL

pytestmark = pytest.mark.memory


def compare(board, stipulation):
    """Return whether there is a solution."""
    solution, plain = solve(board, stipulation), Everything(board, stipulation)
    where = board.variant.name, board.fen(), stipulation
    if not solution.is_complete:
        assert len(set(solution.lines)) == MOST_LINES, where
        return True
    if plain.is_helped:
        assert sorted(map(str, solution.lines)) == sorted(map(str, plain.lines())), where
        assert set(solution.keys) == {line[0] for line in solution.lines}, where
    else:
        assert set(solution.keys) == plain.keys(), where
    if solution.keys and not plain.is_helped and stipulation not in ("#1", "=1"):
        assert solution.tries == plain.tries(), where
        assert_is_a_proof(solution.record.root, plain, solution.keys, plain.plies)
    return bool(solution.keys)


def assert_is_a_proof(node, plain, keys, plies):
    """The tree answers every defence, and each of its lines ends in the goal in time."""
    attacks = [child for child in node.variations if keys is None or child.move in keys]
    for attack in attacks:
        assert {reply.move for reply in attack.variations} == set(attack.board().legal_moves())
        for reply in attack.variations:
            assert_is_a_proof(reply, plain, None, plies - 2)
    for end in [each for each in attacks if not each.variations] if attacks else [node]:
        plain.board = end.board()
        assert plies >= (end is not node)
        assert not plain.board.legal_move_count()
        assert plain.is_goal()


CASES = [
    ("#1", 150),
    ("#2", 80),
    ("#3", 4),
    ("=1", 300),
    ("=2", 80),
    ("s#1", 300),
    ("s#2", 150),
    ("h#1", 150),
    ("h#1.5", 15),
    ("h#2", 5),
    ("h=1", 150),
]


@pytest.mark.parametrize(("stipulation", "count"), CASES)
def test_it_agrees(stipulation, count):
    results = (compare(board, stipulation) for board in small_positions(stipulation))
    assert sum(islice(results, count)) or any(islice(results, 20 * count))


@pytest.mark.soak
@pytest.mark.parametrize(("stipulation", "count"), [*CASES, ("s#3", 5), ("s=2", 100), ("=3", 5)])
def test_it_agrees_at_length(stipulation, count):
    boards = islice(small_positions(f"long {stipulation}"), 30 * count)
    assert sum(compare(board, stipulation) for board in boards) > 0


@pytest.mark.parametrize("variants", [None, [Variant.named("chess")]], ids=["any", "chess"])
def test_a_mates_line_is_the_shortest_against_the_longest_defence(variants):
    found = 0
    for board in islice(small_positions(1, *filter(None, [variants])), 120):
        line, plain = find_mate(board, 2), Everything(board, "#2")
        fewest = next((plies for plies in range(1, 5) if plain.keys(plies)), None)
        assert (line and len(line)) == fewest, (board.variant.name, board.fen())
        if line:
            found += 1
            for move in line:
                plain.board.push(move)
            assert plain.is_goal()
    assert found > 3


FAIRY = Variant("fairy", pieces={"C": "mRcpR", "H": "nN", "G": "gQ"})


@pytest.mark.parametrize(
    ("variant", "fen", "mate"),
    [
        (FAIRY, "k1K5/7p/N7/8/8/8/8/R7 b", "Nb4#"),
        (FAIRY, "k1K5/7p/1P6/8/1N6/8/8/C7 b", "Na2#"),
        (FAIRY, "k1K5/7p/1P6/N7/B7/8/8/C7 b", "Nb3#"),
        (FAIRY, "k1K5/1R5p/1H6/8/8/8/8/8 b", "Rh7#"),
        (FAIRY, "k1K5/7p/8/8/8/8/8/1R5G b", "Rb7#"),
        (GENERAL, "5B2/1p6/8/R1P4k/8/7K/8/6R1 b", "cxb6#"),
        (FAIRY, "k7/2P4p/1K6/8/8/8/8/7C b", "c8=R#"),
        (FAIRY, "7C/p7/8/8/8/8/7R/k3K2R b K", "O-O#"),
        ("crazyhouse", "kr6/pp5p/8/8/8/8/8/7K[N] b", "N@c7#"),
    ],
)
def test_no_kind_of_check_is_passed_over_on_the_last_move(variant, fen, mate):
    board = Board(fen, variant=variant)
    assert compare(board, "h#1")
    assert any(board.variation_san(line).endswith(mate) for line in solve(board, "h#1").lines)
