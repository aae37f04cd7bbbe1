from xml.etree import ElementTree

import pytest

from kingsafe import Board, ChessError, Variant, save_svg, to_svg
from tests.support import board_after


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def test_any_board_at_any_size(tmp_path):
    save_svg(Board(variant="grand"), tmp_path / "grand.svg", size=500)
    svg = (tmp_path / "grand.svg").read_text()
    assert ElementTree.fromstring(svg).get("width") == "500"
    assert {"10", "j", "A", "C"} <= set(texts(svg))


def test_each_option_changes_the_picture():
    board = board_after("e4 f5 Qh5+")
    options = [{}, {"flipped": True}, {"last_move": False}, {"check": False}, {"marks": ["e4"]}]
    options += [{"arrows": [("g7", "g6")]}, {"coordinates": False}]
    assert len({to_svg(board, **option) for option in options}) == len(options)
    assert board._repr_svg_() == to_svg(board)


def test_a_variants_name_stays_text():
    name = '"><script>&'
    root = ElementTree.fromstring(to_svg(Board(variant=Variant(name))))
    assert name in root.get("aria-label")


@pytest.mark.parametrize("options", [{"size": 0}, {"marks": ["j1"]}, {"arrows": [("a1", "a9")]}])
def test_bad_options_are_refused(options):
    with pytest.raises(ChessError):
        to_svg(Board(), **options)
