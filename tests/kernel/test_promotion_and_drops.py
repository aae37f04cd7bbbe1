"""Promoted forms, a choice of pawns, and limits on drops."""

import pickle
import random

import pytest

from kingsafe import (
    Board,
    Color,
    Game,
    InvalidMoveError,
    InvalidPositionError,
    Move,
    Variant,
    VariantError,
)
from tests.fairy_games import compare_game, pyffish
from tests.reference import Kin
from tests.support import ANN, BOB, board_after, random_game, squares_of, ucis

pytestmark = pytest.mark.memory

WHITE, BLACK = Color
KIN_OPTIONS = {
    "promotion_ranks": [1, 2, 3],
    "dead_ends": [False, False, True],
    "promotion_limits": [{}, {}, {"+P": 1, "+S": 1}],
    "piece_promotion": {
        "forced": [True],
        "captures_only": [True],
        "when": [["entering"], ["within", "leaving"], ["leaving"]],
    },
    "drops": {
        "captures": [False],
        "checks": [False],
        "no_mate": ["P", "PLSNR", "PLSNR"],
        "per_file": [{"P": 1}, {"P": 2, "S": 0, "L": 1}],
        "region": [[f"{file}{rank}" for file in "abd" for rank in range(1, 6)]],
    },
}


def some_of(rng, options):
    if isinstance(options, list):
        return rng.choice(options)
    return {name: rng.choice(values) for name, values in options.items() if rng.random() < 0.4}


@pytest.mark.parametrize("seed", range(30))
def test_any_combination_plays_as_the_reference_does(seed):
    rng = random.Random(seed)
    fields = {name: some_of(rng, options) for name, options in KIN_OPTIONS.items()}
    pieces = {letter: betza for letter, (betza, *_) in Kin.PIECES.items()}
    start = "lnsk/1r1p/4/4/P1R1/KSNL[PPSppl] w - - 0 1"
    variant = Variant("kin", start=start, pieces=pieces, pawns="", **fields)
    board, kin, hands = Board(variant=variant), Kin(4, 6, fields), "PPSppl"
    position = {(pos.row, pos.col): str(piece) for pos, piece in board.piece_map().items()}
    for move in random_game(board, seed, 70):
        expected = {uci: after for uci, *after in kin.moves(position, hands, board.turn is WHITE)}
        assert ucis(board) == sorted(expected), (board.fen(), fields)
        assert position == {(at.row, at.col): str(each) for at, each in board.piece_map().items()}
        assert sorted(hands) == sorted(board.board_fen().partition("[")[2][:-1])
        frm, to = move.frm, rng.choice(squares_of(board))
        tries = [f"{frm}{to}", f"{frm}{to}+", f"{frm}{move.to}", f"{frm}{move.to}+"]
        for uci in [*tries, *(f"{letter}@{to}" for letter in "PLS")]:
            error = board.explain(Move.from_uci(uci))
            assert (error is None) == (uci in expected), (board.fen(), uci, fields)
        position, hands = expected[move.uci()]
    assert bool(ucis(board)) == any(kin.moves(position, hands, board.turn is WHITE))


def ranks(*numbers):
    return [f"*{number}" for number in numbers]


ZONE = "promotionRegionWhite = *6 *7 *8; promotionRegionBlack = *3 *2 *1"
HOUSE = "pieceDrops = true; capturesToHand = true"
HALVES = {"white": ranks(1, 2, 3, 4), "black": ranks(5, 6, 7, 8)}
FORMS = (
    "commoner = c; archbishop = a; chancellor = m; promotionPieceTypes = -; "
    f"promotedPieceType = p:c b:a r:m; {ZONE}"
)
OUR_ZONE = {"white": ranks(6, 7, 8), "black": ranks(1, 2, 3)}
OUR_FORMS = {"pieces": {"+P": "K", "+B": "BN", "+R": "RN"}, "promotion_zone": OUR_ZONE}
POCKETS = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[NNPPnnpp] w KQkq - 0 1"
AS_THEY_SAY_IT = {
    "forms": (
        f"{FORMS}; immobilityIllegal = true; mandatoryPawnPromotion = false",
        {**OUR_FORMS, "dead_ends": False, "pawn_promotion": "optional"},
    ),
    "forced": (
        f"{FORMS}; mandatoryPiecePromotion = true; promotionLimit = a:1 m:1",
        {**OUR_FORMS, "piece_promotion": {"forced": True}, "promotion_limits": {"+B": 1, "+R": 1}},
    ),
    "capturing": (
        f"{FORMS}; piecePromotionOnCapture = true; mandatoryPiecePromotion = true; {HOUSE}",
        {**OUR_FORMS, "piece_promotion": {"forced": True, "captures_only": True}, "drops": {}},
    ),
    "optional": (
        f"{ZONE}; mandatoryPawnPromotion = false",
        {"promotion_ranks": 3, "pawn_promotion": "optional"},
    ),
    "anywhere": (
        f"{ZONE}; {HOUSE}; firstRankPawnDrops = true; promotionZonePawnDrops = true; "
        "immobilityIllegal = true",
        {
            "promotion_zone": OUR_ZONE,
            "dead_ends": False,
            "drops": {"first_rank": True, "promotion_zone": True},
        },
    ),
    "pockets": (
        "pieceDrops = true; dropRegionWhite = *1 *2 *3 *4; dropRegionBlack = *5 *6 *7 *8",
        {"start": POCKETS, "drops": {"captures": False, "region": HALVES}},
    ),
    "quiet": (
        f"{HOUSE}; dropChecks = false; dropNoDoubled = p; dropNoDoubledCount = 2",
        {"start": POCKETS, "drops": {"checks": False, "per_file": {"P": 2}}},
    ),
    "twopawns": (
        "customPiece1 = s:fmWfceF; pawnTypes = ps",
        {
            "start": "rnbqkbnr/pspspsps/8/8/8/8/SPSPSPSP/RNBQKBNR w KQkq - 0 1",
            "pieces": {"S": "fmWfcF"},
            "pawns": "PS",
        },
    ),
}


@pytest.mark.parametrize("games", [1, pytest.param(25, marks=pytest.mark.soak)])
@pytest.mark.parametrize("name", AS_THEY_SAY_IT)
def test_fields_play_as_pyffish_plays_its_options(name, games):
    options, fields = AS_THEY_SAY_IT[name]
    if "drops" in fields:
        fields = fields | {"drops": fields["drops"] | {"resets_clock": True}}
    variant = Variant(name, **fields)
    lines = [f"[{name}{games}:chess]", *options.split("; "), f"startFen = {variant.start}"]
    pyffish.load_variant_config("\n".join(lines) + "\n")
    for seed in range(games):
        compare_game(variant, f"{name}{games}", seed, plies=160, every=20 if games == 1 else 1)


def test_a_pawn_that_takes_en_passant_into_the_zone_promotes():
    board = Board("k7/8/8/3pP3/8/8/8/K7 w - d6", variant=Variant("early", promotion_zone=OUR_ZONE))
    assert [uci for uci in ucis(board) if "d6" in uci] == ["e5d6b", "e5d6n", "e5d6q", "e5d6r"]
    board.push_san("exd6=Q")
    assert board.board_fen() == "k7/8/3Q4/8/8/8/8/K7"


TWO_SILVERS = "4k4/9/2+S1P4/3S5/9/9/9/1B7/4K4[Pp] w"


@pytest.mark.parametrize(
    ("uci", "san"),
    [
        ("e7e8", "Pe8+"),
        ("e7e8+", "Pe8=+P+"),
        ("c7d7", "+Sd7"),
        ("d6d7", "Sd7"),
        ("d6d7+", "Sd7=+S"),
        ("P@a5", "P@a5"),
    ],
)
def test_san(uci, san):
    board = Board(TWO_SILVERS, variant="shogi")
    move = Move.from_uci(uci)
    assert board.san(move) == san
    assert board.parse_san(san) == board.parse_san(uci) == board.parse_uci(uci) == move
    assert pickle.loads(pickle.dumps(board.parse_uci(uci))).uci() == uci


def test_a_plus_that_cannot_be_a_check_promotes():
    board = Board(TWO_SILVERS, variant="shogi")
    assert [board.parse_san(san).uci() for san in ("Bh8+", "Bh8", "Bc3+", "e8")] == [
        "b2h8+",
        "b2h8",
        "b2c3",
        "e7e8",
    ]
    with pytest.raises(InvalidMoveError, match="not a UCI move"):
        Board().parse_uci("e2e4+")


def test_a_promoted_piece_is_a_kind_of_its_own_until_it_is_taken():
    board = board_after("c3c4 g7g6 b2h8+", variant="shogi")
    horse = board.get("h8")
    assert (str(horse), horse.name, board.peek().promotion) == ("+B", "horse", type(horse))
    assert (board.count("+B"), board.count("B")) == (1, 0)
    assert " r . . . . .+B ." in str(board)
    board.push_san("Sxh8")
    assert board.board_fen().endswith("[Bb]")
    board.place("e5", "+r")
    assert "/4+r4/" in board.fen()
    assert "/4+R4/" in board.mirror().fen()


def test_two_squares_promote_only_if_asked_or_forced():
    fen = "k8/4P4/9/6S2/9/9/9/9/4K4 w"
    board = Board(fen, variant="shogi")
    assert [
        str(board.find_move(*way)) for way in [("g6", "g7"), ("g6", "g7", "+"), ("e8", "e9")]
    ] == [
        "g6g7",
        "g6g7+",
        "e8e9+",
    ]
    game = Game(ANN, BOB, board=board)
    assert game.make_move("g6", "h5", "+")
    assert game.board.peek().uci() == "g6h5"


def test_keys_tell_forms_apart_whatever_the_order_of_declaration():
    shogi = Variant.named("shogi").to_dict()
    turned = Variant(**shogi | {"pieces": dict(reversed(shogi["pieces"].items()))})
    fens = [f"4k4/9/9/9/{piece}8/9/9/9/4K4[Sl] w" for piece in ("P", "+P", "+p", "+S", "S", "G")]
    keys = [Board(fen, variant="shogi").key() for fen in fens]
    assert keys == [Board(fen, variant=turned).key() for fen in fens]
    assert len(set(keys)) == len(fens)


MATE_BY_A_PAWN = "7lk/7p1/7G1/9/9/9/9/4P4/4K4[PLN] w"


@pytest.mark.parametrize(
    ("fen", "move", "reason", "sentence"),
    [
        (MATE_BY_A_PAWN, "P@i8", "gives_check", "A pawn may not be dropped to give mate."),
        (MATE_BY_A_PAWN, "P@e5", "bad_drop", "A pawn cannot be dropped on the e-file, where White "
         "already has the pawn on e2."),
        (MATE_BY_A_PAWN, "N@a8", "bad_drop", "A knight cannot be dropped on a8, where it could "
         "never move."),
        (MATE_BY_A_PAWN, "h7g8+", "bad_promotion", "The gold on h7 does not promote."),
        (MATE_BY_A_PAWN, "e2e3+", "bad_promotion", "The pawn on e2 promotes only on a move that "
         "enters, stays within or leaves the last 3 ranks."),
        ("k8/4P4/9/9/9/9/9/9/4K4 w", "e8e9", "bad_promotion", "The pawn on e8 must promote on e9, "
         "where it could never move again: write e8e9+."),
        (TWO_SILVERS, "d6d7g", "bad_promotion", "The silver on d6 can become only a promoted "
         "silver: write d6d7+."),
    ],
)  # fmt: skip
def test_refusals(fen, move, reason, sentence):
    error = Board(fen, variant="shogi").explain(Move.from_uci(move))
    assert (error.reason, str(error)) == (reason, sentence)


def test_only_a_pawn_may_not_mate_and_it_may_check():
    board = Board(MATE_BY_A_PAWN, variant="shogi")
    assert board.san(Move.from_uci("L@i8")) == "L@i8#"
    board.remove("h7")
    assert board.san(Move.from_uci("P@i8")) == "P@i8+"


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("P3k4/9/9/9/9/9/9/9/4K4 w", "a pawn on a9, where it would promote"),
        ("+G3k4/9/9/9/9/9/9/9/4K4 w", r"Unknown piece '\+G'"),
        ("4k3+/9/9/9/9/9/9/9/4K4 w", r"Unknown piece '\+"),
        ("4k4/9/9/9/9/9/9/9/4K4[+P] w", "not promoted"),
        ("4k4/9/9/9/9/9/9/9/4K4 b G", "SFEN"),
        ("4k4/9/9/9/9/9/9/9/4K4 b - 1", "SFEN"),
    ],
)
def test_bad_fens(fen, cause):
    with pytest.raises(InvalidPositionError, match=cause):
        Board(fen, variant="shogi")


def test_fairy_stockfishs_short_fen_is_read():
    assert Board(pyffish.start_fen("shogi"), variant="shogi") == Board(variant="shogi")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"pieces": {"+X": "K"}}, "'X', which is not defined"),
        ({"pieces": {"+K": "Q"}}, "royal king cannot promote"),
        ({"pieces": {"+P": "K"}, "promotions": "Q"}, "promoted form"),
        ({"pieces": {"+N": "K"}, "drops": {"keep_promoted": True}}, "keep_promoted"),
        ({"pieces": {"+N": "K"}, "drops": {"no_mate": "+N"}}, "never in a pocket"),
        ({"pieces": dict.fromkeys([*"ACDEFGHIJLMOSTUVWXYZ", "+A"], "W")}, "at most 26 kinds"),
        ({"pawns": "", "promotions": "Q"}, "no piece is a pawn"),
        ({"pawns": "PK"}, "king"),
        ({"pawns": "PN"}, "cannot hold N"),
        ({"pawn_promotion": True}, "'forced' or 'optional'"),
        ({"piece_promotion": {"when": "entering"}}, "a list"),
        ({"drops": {"per_file": {"P": 9}}}, "from 0 to 8"),
        ({"drops": {"region": ["z1"]}}, "z1"),
    ],
)
def test_fields_that_cannot_work_say_why(fields, cause):
    with pytest.raises(VariantError, match=cause):
        Variant("bad", **fields)


def test_a_region_for_drops_is_mirrored():
    variant = Variant(
        "own half", start=POCKETS, drops={"region": {"white": ["*3"], "black": ["*5"]}}
    )
    drops = [move for move in Board(variant=variant).mirror().legal_moves() if move.drop]
    assert {move.to.row for move in drops} == {5}


def test_a_piece_that_may_promote_is_mating_material():
    fen = "4k3/8/8/8/8/8/8/2B1K3 w"
    assert Board(fen).is_insufficient_material()
    assert Board(fen, variant=Variant("horses", pieces={"+B": "BW"})).outcome() is None


def test_rules_for_promoted_forms_need_such_a_form():
    with pytest.raises(VariantError, match="needs a promoted form"):
        Variant("own", piece_promotion={"forced": True})


def test_a_zone_of_whole_ranks_is_not_spelled_out():
    refusal = Board(variant="makruk").explain(Move("a3", "a4", None, "m"))
    assert str(refusal) == "A pawn promotes only on the last 3 ranks, not on a4."
