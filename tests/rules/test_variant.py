import pickle

import pytest

from kingsafe import Board, King, Move, Pawn, Variant, VariantError
from kingsafe.rules.variant import FIELDS, has_standard_rules, rules_of

MINI = """\
name = "míni"
start = "rlqkr/ppppp/5/5/PPPPP/RLQKR w - - 0 1"
promotions = "QRL"
double_step_rank = false

[pieces]
L = "C"
"""


@pytest.mark.parametrize("name", Variant.names())
def test_a_variant_is_plain_frozen_data(name):
    variant = Variant.named(name)
    assert Variant(**variant.to_dict()) == pickle.loads(pickle.dumps(variant)) == variant
    with pytest.raises(AttributeError):
        variant.name = "other"


@pytest.mark.parametrize(
    ("spelling", "name"),
    [("fischerandom", "chess960"), ("Chess 960", "chess960"), ("Gothic Chess-960", "gothic960")],
)
def test_other_names(spelling, name):
    assert (Variant.named(spelling).name, Variant.named(spelling).chess960) == (name, True)


# A value for every field that standard chess does not have, and whether its short cuts still hold.
OTHER_VALUES = [
    ("description", "Other", True),
    ("board_style", "lines", True),
    ("piece_style", "discs", True),
    ("start", "r3k3/8/8/8/8/8/8/4K3 w q", True),
    ("start", "4k4/9/9/9/9/9/9/4K4 w", False),
    ("pieces", {"N": "NN"}, False),
    ("piece_names", {"N": "horse"}, False),
    ("promotions", "NBRQ", True),
    ("promotions", "QRB", False),
    ("unused", "B", False),
    ("promotion_ranks", 2, False),
    ("promotion_limits", {"Q": 1}, False),
    ("pawns", "", False),
    ("pawn_promotion", "optional", False),
    ("piece_promotion", {"forced": True}, False),
    ("dead_ends", False, False),
    ("double_step_rank", None, False),
    ("castling_king_files", None, True),
    ("castling_king_files", {"kingside": "g", "queenside": "b"}, False),
    ("castling_rook_files", {"kingside": "h", "queenside": "b"}, True),
    ("chess960", True, True),
    ("walls", ["e4"], False),
    ("promotion_zone", ["*6"], False),
    ("double_step_zone", ["*3"], False),
    ("regions", {"Q": ["a1:d8"]}, False),
    ("moves_within", {"N": {"betza": "K", "squares": ["*4"]}}, False),
    ("facing_kings", False, False),
    ("royal", False, False),
    ("checks", False, False),
    ("drops", True, False),
    ("blast", True, False),
    ("must_capture", True, False),
    ("check_limit", 3, False),
    ("goal", {"squares": ["e4"]}, False),
    ("extinction", {"pieces": ["Q", "R"]}, False),
    ("stalemate", "win", False),
    ("checkmate", "win", False),
    ("bare_king", "loss", False),
    ("royal_pieces", "Q", False),
    ("repetition", False, False),
    ("move_limit", {"moves": 70}, False),
    ("zeroing", "PN", False),
    ("counting", {"moves": 64}, False),
]

# What a value needs beside it.
SETTINGS = {
    "piece_promotion": {"pieces": {"+N": "KN"}},
    "unused": {"start": "4k3/8/8/8/8/8/8/4K3 w", "promotions": "QRN"},
}


def test_only_the_listed_differences_leave_the_rules_standard():
    assert {field for field, _, _ in OTHER_VALUES} == set(FIELDS)
    for field, value, is_standard in OTHER_VALUES:
        variant = Variant("other", **{field: value}, **SETTINGS.get(field, {}))
        assert has_standard_rules(variant) == is_standard, field
        assert Variant("other", **rules_of(variant)) == variant != Variant("other")
        assert Variant("other", base=variant, description=variant.description) == variant


def test_a_variant_inherits():
    child = Variant("child", base="capablanca", pieces={"A": "BNN"})
    assert (child.width, dict(child.pieces)) == (10, {"A": "BNN", "C": "RN"})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_loads_however_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "mini.toml"
    path.write_text(MINI, encoding=encoding, newline=newline)
    start = "rlqkr/ppppp/5/5/PPPPP/RLQKR w - - 0 1"
    expected = Variant(
        "míni", start=start, pieces={"L": "C"}, promotions="QRL", double_step_rank=None
    )
    assert Variant.load(path) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [("promotion = 'Q'", "promotion"), ("start = ", "TOML"), ("#" * 70_000, "bytes")],
    ids=["key", "syntax", "size"],
)
def test_a_bad_file_is_refused(tmp_path, text, cause):
    path = tmp_path / "bad.toml"
    path.write_text(text)
    with pytest.raises(VariantError, match=cause):
        Variant.load(path)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"start": "k3/5/K3 w"}, "[Rr]ank"),
        ({"start": "kx2/4/K3 w"}, "[xX]"),
        ({"start": "q3/4/K3 w"}, "king"),
        ({"start": "k16/17/K16 w"}, "16"),
        ({"start": "k11/" + "12/" * 10 + "K11 w"}, "128"),
        ({"promotions": "QK"}, "king"),
        ({"promotions": "QX"}, "X"),
        ({"double_step_rank": 99}, "double_step_rank"),
        ({"pieces": {"XY": "N"}}, "XY"),
        ({"pieces": {"X": 3}}, "X"),
        ({"base": "nonesuch"}, "nonesuch"),
    ],
)
def test_a_variant_that_cannot_work_is_refused(fields, cause):
    with pytest.raises(VariantError, match=cause):
        Variant("bad", **fields)


def test_grand_chess_promotes_early_by_choice_and_only_to_lost_pieces():
    board = Board("9k/10/10/P9/10/10/10/10/10/KQAC6 w", variant="grand")
    pushes = {move.uci() for move in board.legal_moves() if move.to == Move("a7", "a8").to}
    assert pushes == {"a7a8", "a7a8r", "a7a8b", "a7a8n"}


@pytest.mark.parametrize("role", [King, Pawn])
def test_a_king_or_pawn_is_not_demoted_in_silence(role):
    kind = type("Odd", (role,), {"symbol": "S"})
    with pytest.raises(VariantError, match=f"Odd is a {role.__name__}"):
        Variant("odd", pieces={"S": kind})


def test_false_turns_a_field_off_in_python_as_in_a_file():
    off = ("check_limit", "castling_king_files", "double_step_rank", "goal")
    variant = Variant("plain", base="threecheck", **dict.fromkeys(off, False))
    assert variant == Variant("plain", base="threecheck", **dict.fromkeys(off))
    assert variant.check_limit is None


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"base": "mini.toml"}, "is a file, .* Variant.load"),
        ({"base": "variants.ini:mutiny"}, "is a file, .* Variant.from_ini"),
        ({"repetition": {"claim": 2}}, "repetition.times is missing"),
        ({"goal": {"piece": "K"}}, "goal.squares is missing"),
        ({"base": "grand", "promotion_zone": ["*10"]}, "base's promotion_ranks, set it to 1"),
        ({"base": "horde", "double_step_zone": ["*2"]}, "base's double_step_rank, set it to false"),
        (
            {
                "start": "r3k2r/8/8/8/8/8/8/R3K2R w",
                "castling_king_files": {"kingside": "g", "queenside": "b"},
            },
            "needs castling rights in start",
        ),
    ],
)
def test_an_error_names_what_is_to_be_changed(fields, cause):
    with pytest.raises(VariantError, match=cause):
        Variant("mine", **fields)
