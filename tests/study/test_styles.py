"""Boards and pieces that do not look like those of chess."""

import io
import re
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len
from rich.console import Console

from kingsafe import Board, Color, Variant, VariantError, pgn, to_svg
from kingsafe.cli.terminal import draw_board
from kingsafe.players.variant_names import play_alike
from kingsafe.rules.variant import has_standard_rules
from kingsafe.server.api import piece_guide
from kingsafe.study.artwork import RED_INK
from kingsafe.study.piece_styles import drawing_of, letters_in_use
from kingsafe.study.rulings import ruling_of

REGIONAL = ["xiangqi", "minixiangqi", "shogi", "minishogi", "makruk", "shatranj"]


def drawn(variant, letters, color=Color.WHITE):
    drawings = (drawing_of(variant, variant.kinds[each](color)) for each in letters.split())
    return " ".join(each.character or each.label or each.shape for each in drawings)


@pytest.mark.parametrize(
    ("name", "color", "letters", "faces"),
    [
        ("xiangqi", Color.WHITE, "K A B N R C P", "帥 仕 相 傌 俥 炮 兵"),
        ("xiangqi", Color.BLACK, "K A B N R C P", "將 士 象 馬 車 砲 卒"),
        ("shogi", Color.WHITE, "K R B G S N L P", "玉 飛 角 金 銀 桂 香 歩"),
        ("shogi", Color.BLACK, "K +R +B +S +N +L +P", "王 龍 馬 全 圭 杏 と"),
        ("makruk", Color.WHITE, "K M S N R P", "khun met khon ma ruea bia"),
        ("shatranj", Color.WHITE, "K Q B N R P", "K ferz alfil N R P"),
    ],
)
def test_each_piece_has_its_usual_face(name, color, letters, faces):
    assert drawn(Variant.named(name), letters, color) == faces


@pytest.mark.parametrize("name", REGIONAL)
def test_a_picture_needs_no_font_for_its_pieces(name):
    picture = to_svg(Board(variant=name), coordinates=False)
    assert picture.isascii()
    assert not ElementTree.fromstring(picture).findall(".//{*}text")


def test_a_face_follows_the_moves_and_belongs_to_one_kind():
    pieces = {"E": "nA", "B": "C", "X": "mRcpR"}
    assert drawn(Variant("camels", base="xiangqi", pieces=pieces), "E B C X") == "相 B 炮 X"
    assert drawn(Variant("odd", base="shogi", pieces={"+S": "Q"}), "S +S") == "銀 +S"


@pytest.mark.parametrize(("flipped", "turned"), [(False, 3), (True, 2)])
def test_wedges_point_away_from_their_owner_and_promoted_ones_are_red(flipped, turned):
    board = Board("4k4/9/+p8/9/9/9/9/9/4K4[Gs] w", variant="shogi")
    picture = to_svg(board, flipped=flipped)
    assert (picture.count("rotate(180 50 50)"), picture.count(RED_INK)) == (turned, 1)


def test_the_river_and_the_palaces_follow_from_the_regions():
    def diagonals(variant):
        return re.findall(r"M(\d+ \d+)L(\d+ \d+)", ruling_of(variant).thin)

    xiangqi = Variant.named("xiangqi")
    assert ruling_of(xiangqi).names_river
    assert "M450 50V450m0 100V950" in ruling_of(xiangqi).thin
    assert len(diagonals(xiangqi)) == 4
    own = Variant(
        "own",
        start="4k3/8/8/8/8/8/8/4K3 w",
        board_style="lines",
        regions={"K": {"white": ["d1:f3"]}},
    )
    assert not ruling_of(own).names_river
    assert diagonals(own) == [("350 750", "550 550"), ("350 550", "550 750")]
    assert 'transform="rotate(180 440 440) ' in to_svg(Board(variant=own), flipped=True)


def test_a_style_changes_no_rule_and_is_kept_in_pgn():
    styled = Variant("styled", board_style="plain", piece_style="thai")
    assert has_standard_rules(styled)
    assert play_alike(styled, Variant.named("chess"))
    assert Board(variant=styled).key() == Board().key()
    text = str(pgn.Record.from_board(Board(variant=styled)))
    assert next(pgn.read(io.StringIO(text))).root.board().variant == styled


@pytest.mark.parametrize("field", ["board_style", "piece_style"])
@pytest.mark.parametrize("value", ["shogi", None, ["plain"]])
def test_an_unknown_style_is_refused(field, value):
    with pytest.raises(VariantError, match=f"{field} must be .* or "):
        Variant("odd", **{field: value})


def test_the_guide_has_every_written_piece_that_a_game_can_have():
    variant = Variant.named("minishogi")
    assert {*letters_in_use(variant)} == {*"KRBGSP", "+R", "+B", "+S", "+P"}
    assert [*piece_guide.guide(variant)] == letters_in_use(variant)


def in_a_terminal(board, encoding="utf-8", **options):
    file = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    console = Console(file=file, color_system="256", no_color=False, record=True, width=200)
    draw_board(console, board, **options)
    return console.export_text().splitlines()


def test_a_terminal_has_xiangqi_on_lines_with_a_river():
    lines = in_a_terminal(Board(variant="xiangqi"))
    assert lines[0] == "10  車─馬─象─士─將─士─象─馬─車"
    assert lines[4:7] == [
        " 6  ├──┴──┴──┴──┴──┴──┴──┴──┤ ",
        "    │  ~  ~  ~  ~  ~  ~  ~  │ ",
        " 5  ├──┬──┬──┬──┬──┬──┬──┬──┤ ",
    ]
    assert "C 炮砲" in lines[12]
    assert in_a_terminal(Board(variant="xiangqi"), "ascii")[1] == " 9  +--+--+--+--+--+--+--+--+ "


def test_a_terminal_marks_the_wedges_that_point_down():
    board = Board(variant="minishogi")
    assert in_a_terminal(board)[0] == " 5 v飛v角v銀v金v王"
    flipped = in_a_terminal(board, flipped=True)
    assert (flipped[0], flipped[4]) == (" 1 v飛v角v銀v金v玉", " 5  王 金 銀 角 飛")


@pytest.mark.parametrize("name", ["chess", *REGIONAL])
def test_the_files_of_a_terminal_line_up(name):
    board = Board(variant=name)
    assert {*map(cell_len, in_a_terminal(board)[: board.height + 1])} == {3 + 3 * board.width}
