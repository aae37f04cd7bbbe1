"""Seeded random games of every variant, and of randomly composed pieces."""

import random
from itertools import islice

import pytest

from kingsafe import Board, Variant
from tests.fairy_games import compare_moves, pyffish
from tests.support import more_in_soak, random_game

FAIRY = [name for name in Variant.names() if name not in ("chess", "chess960")]
# pyffish has no moves for DD, AA, CC, nH or nC, so test_pieces.py covers those.
TERMS = [
    *["W", "F", "D", "N", "A", "H", "G", "C", "L", "Z", "J", "K", "R", "B", "Q"],
    *["NN", "WW", "FF", "R2", "B3", "Q2", "nN", "nA", "nD"],
]
# pyffish mixes a hopper up with a rider or a lame leap of the same piece.
HOPPERS = ["pR", "pB", "gQ", "gR", "gB", "gW0"]
DIRECTIONS = ["", "", "", "f", "b", "l", "r", "v", "s"]
COMPOSED_START = "rxbqkbxr/pppppppp/8/8/8/8/PPPPPPPP/RXBQKBXR w KQkq - 0 1"


def fields(fen):
    """The two order a pocket differently."""
    placement, turn, rights = fen.split()[:3]
    squares, _, pocket = placement.partition("[")
    return squares, sorted(pocket), turn, rights


def compare(board, name, seed, plies, every=1):
    """The moves of one position in `every`, and what the move played there leads to."""
    for ply, move in enumerate(random_game(board, seed, plies)):
        if (ply + seed) % every == 0:
            fen, after = board.fen(), board.copy()
            compare_moves(board, (name, fen, []))
            after.push(move)
            assert fields(after.fen()) == fields(pyffish.get_fen(name, fen, [move.uci()]))


def endings(variant):
    """Random games that the rules have ended."""
    for seed in range(200):
        board = Board(variant=variant)
        for _ in random_game(board, seed, 300):
            pass
        if not board.legal_move_count():
            yield board


def compare_outcomes(variant, name):
    boards = list(islice(endings(variant), 4))
    assert len(boards) == 4
    for board in boards:
        fen = board.fen()
        assert pyffish.legal_moves(name, fen, []) == [], fen
        result = pyffish.game_result(name, fen, [])
        assert board.outcome().score(board.turn) == (0.5 if result == 0 else result > 0), fen
        board.pop()  # so it did not end sooner there
        compare_moves(board, (name, board.fen(), []))


@more_in_soak("every", 20, 1)
@pytest.mark.parametrize("name", FAIRY)
def test_built_in_variants(name, every):
    theirs = {"threecheck": "3check", "fivecheck": "5check"}.get(name, name)
    for seed in range(3):
        compare(Board(variant=name), theirs, seed, plies=140, every=every)
    compare_outcomes(name, theirs)


@more_in_soak("every", 3, 1)
@pytest.mark.parametrize("seed", range(40))
def test_composed_pieces(seed, every):
    rng = random.Random(seed)
    terms = rng.sample(TERMS, rng.randint(1, 2))
    if seed % 3 == 0:
        terms = [rng.choice(HOPPERS), rng.choice("WFDNK")]
    betza = "".join(rng.choice(["", "", "m", "c"]) + rng.choice(DIRECTIONS) + t for t in terms)
    name = f"composed{seed}"
    pyffish.load_variant_config(
        f"[{name}:chess]\ncustomPiece1 = x:{betza}\nstartFen = {COMPOSED_START}\n"
    )
    board = Board(variant=Variant(name, start=COMPOSED_START, pieces={"X": betza}))
    compare(board, name, seed, plies=40, every=every)


@pytest.mark.parametrize(
    ("base", "theirs", "fields"),
    [
        ("capablanca", "blastOnCapture = true\nking = -\ncommoner = k\nextinctionValue = loss\n"
         "extinctionPieceTypes = k\nextinctionPseudoRoyal = true\n"
         "castlingKingPiece = k", {"blast": True}),
        ("shako", "pieceDrops = true\ncapturesToHand = true", {"drops": True}),
        ("losalamos", "checkCounting = true", {"check_limit": 1}),
        ("grasshopper", "mustCapture = true", {"must_capture": True}),
        ("crazyhouse", "checking = false", {"checks": False}),
        ("gardner", "flagPiece = k\nflagRegionWhite = *4\nflagRegionBlack = *2",
         {"goal": {"squares": {"white": ["*4"], "black": ["*2"]}}}),
        ("chess", "promotionRegionWhite = *6 *7 *8\npromotionRegionBlack = *3 *2 *1",
         {"promotion_zone": {"white": ["*6", "*7", "*8"], "black": ["*1", "*2", "*3"]}}),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isalpha() else "",
)  # fmt: skip
def test_combined_mechanics(base, theirs, fields):
    name = f"{base}with{next(iter(fields)).replace('_', '')}"
    board = Board(variant=Variant(name, base=base, **fields))
    pyffish.load_variant_config(f"[{name}:{base}]\n{theirs}\nstartFen = {board.fen()}\n")
    compare(board, name, seed=2, plies=80)
    if board.variant.checks:  # without them nothing ends a game of crazyhouse
        compare_outcomes(board.variant, name)
