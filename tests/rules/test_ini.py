"""Fairy-Stockfish's variant files. `scripts/compare_variants.py` plays many more games."""

import json
import pickle

import pytest

from kingsafe import Board, Variant, VariantError
from kingsafe.cli.variants import faults_in
from kingsafe.rules.ini.sections import MAX_ANCESTORS, builtin_sections, read_sections
from kingsafe.rules.ini.variants import variant_of
from kingsafe.rules.variant import STARTING_FEN
from tests.fairy_games import compare_game, pyffish
from tests.support import kingsafe, refusal, ucis

CAMELS = "[camels:chess]\ncustomPiece1 = n:C\npromotionPieceTypes = qrbn\n"


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "own.ini").write_bytes(text.encode(encoding))
        return tmp_path / "own.ini"

    return save


def playable(sections):
    return [name for name, fault in faults_in(sections).items() if not fault]


def placement(fen):
    return fen.split()[0].partition("[")[0]


def test_every_parent_that_is_written_loads():
    written = {name: each for name, each in builtin_sections().items() if not each.fault}
    assert playable(written) == list(written)
    assert set(builtin_sections()) <= set(pyffish.variants())


@pytest.mark.slow
def test_the_parents_play_as_in_pyffish():
    for name in playable(builtin_sections()):
        variant = variant_of(builtin_sections()[name])
        assert placement(variant.start) == placement(pyffish.start_fen(name)), name
        compare_game(variant, name, seed=1, plies=60, every=60)


@pytest.mark.slow
def test_most_of_the_published_file_loads_and_plays_as_in_pyffish(corpus):
    path = corpus / "regional" / "variants.ini"
    sections = read_sections(path)
    names = playable(sections)
    assert len(names) >= 0.6 * len(sections)
    pyffish.load_variant_config(path.read_text(encoding="utf-8"))
    for name in names:
        compare_game(variant_of(sections[name]), name, seed=1, plies=60, every=60)


def test_a_section_that_changes_nothing_is_standard_chess(saved):
    variant = Variant.from_ini(saved("[plain:chess]"))
    assert variant.to_dict() | {"name": "chess", "description": ""} == Variant.named(
        "chess"
    ).to_dict() | {"description": ""}


def test_a_variant_looks_like_its_parent(saved):
    variant = Variant.from_ini(saved("[small:judkins]"))
    assert (variant.board_style, variant.piece_style) == ("plain", "wedges")


def test_the_pieces_keep_their_parents_names_while_they_move_alike(saved):
    variant = Variant.from_ini(saved("[own:xiangqi]\nknight = n\nchasingRule = none"))
    assert [variant.kinds[letter].name for letter in "RAN"] == ["chariot", "advisor", "knight"]
    assert variant.unused == "Q"


def test_showing_a_variant_tells_where_its_pieces_go(saved):
    shown = kingsafe("variants", "--variant", f"{saved('[own:xiangqi]')}:own").stdout
    assert "White's stays within d1 to f3" in shown
    assert "Black's moves as fsW from a1 to i5" in shown


def test_load_points_to_from_ini(saved):
    with pytest.raises(VariantError, match="from_ini"):
        Variant.load(saved(CAMELS))


def test_a_variant_outlives_its_file(saved):
    variant = Variant.from_ini(saved(CAMELS), "camels")
    assert {"b1a4", "b1c4"} <= set(ucis(Board(variant=variant)))
    assert pickle.loads(pickle.dumps(variant)) == Variant(**variant.to_dict()) == variant


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CAMELS.replace("\n", "\r\n"), "utf-8-sig"),
        (CAMELS, "utf-16"),
        (CAMELS + "startFen = " + STARTING_FEN.replace("-", "\u2013"), "utf-8"),
        ("# caf\u00e9\n; more\n\n" + CAMELS, "cp1252"),
        (CAMELS.replace(" = ", "\t=").replace("C\n", "C # camel\n"), "ascii"),
        (CAMELS.replace("[camels:chess]", "  [camels : chess]  ").strip(), "ascii"),
    ],
)
def test_a_file_as_people_save_it(saved, text, encoding):
    assert Variant.from_ini(saved(text, encoding)) == Variant.from_ini(saved(CAMELS))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("connectN = 4", "does not have connectN"),
        ("MUSTCAPTURE = true", "Is it mustCapture?"),
        ("mustCapture = yes", "takes true or false"),
        ("mustCapture", "not OPTION = VALUE"),
        ("promotionPieceTypes = z", "none has 'z'"),
        ("flagRegion = middle", "takes squares"),
        ("maxFile = 9", "startFen is 8x8"),
        ("promotionPieceTypes = -", "mandatoryPawnPromotion"),
        ("promotedPieceType = n:b b:r", "promotes again"),
        ("customPiece1 = p:WifmnD\npawnTypes = p", "nMoveRuleTypes"),
        ("extinctionPseudoRoyal = true\nextinctionPieceTypes = *", "extinctionPseudoRoyal"),
        ("flagRegion = *5\nflagMove = true", "flagMove"),
        ("pieceDrops = true\npromotionRegionWhite = *6", "leaves out the last rank"),
    ],
)
def test_what_cannot_be_honoured_is_named(saved, options, cause):
    with pytest.raises(VariantError, match=f"own.ini, 'own': .*{cause}"):
        Variant.from_ini(saved(f"[own:chess]\n{options}"))


def test_an_option_that_is_off_or_only_a_hint_does_no_harm(saved):
    text = CAMELS + "connectN = 0\npass = false\npieceValueMg = n:500\n"
    assert Variant.from_ini(saved(text)) == Variant.from_ini(saved(CAMELS))


def test_a_fault_spoils_only_its_section_and_its_heirs(saved):
    path = saved(CAMELS + "[bad:duck]\n[heir:bad]\n[orphan:nobody]\n[twice:chess]\n[twice:chess]")
    done = kingsafe("variants", "--variant", path, "--json")
    faults = {row["name"]: row["error"] for row in json.loads(done.stdout)}
    assert faults.pop("camels") is None
    causes = {"bad": "wall", "heir": "wall", "orphan": "nobody", "twice": "second"}
    for name, cause in causes.items():
        assert cause in faults[name]


def test_a_parent_that_could_be_either_of_two_is_refused(saved):
    with pytest.raises(VariantError, match="both built in and earlier"):
        Variant.from_ini(saved("[atomic:chess]\nmustCapture = true\n[heir:atomic]"), "heir")


def test_a_double_step_that_a_parent_turned_off_needs_its_regions_again(saved):
    text = "[quick:shatranj]\ndoubleStep = true\n"
    with pytest.raises(VariantError, match="doubleStepRegionWhite"):
        Variant.from_ini(saved(text))
    text += "doubleStepRegionWhite = *2\n"
    pyffish.load_variant_config(text)
    board = compare_game(Variant.from_ini(saved(text)), "quick", seed=1, plies=1)
    assert "e2e4" in ucis(board.root())
    assert "e7e5" not in ucis(board)


def test_inheritance_has_a_limit(saved):
    chain = "".join(f"[v{n + 1}:v{n}]\n" for n in range(MAX_ANCESTORS))
    path = saved("[v0:chess]\n" + chain)
    assert Variant.from_ini(path, f"v{MAX_ANCESTORS - 1}").width == 8
    with pytest.raises(VariantError, match="ancestors"):
        Variant.from_ini(path, f"v{MAX_ANCESTORS}")


def test_a_name_that_is_missing_lists_those_there_are(saved):
    path = saved(CAMELS + "[other:camels]")
    assert "'camels', 'other'" in refusal(kingsafe("perft", 1, "--variant", path))
    assert "no 'third'" in refusal(kingsafe("perft", 1, "--variant", f"{path}:third"))


def test_the_file_is_never_written_over(saved):
    path = saved(CAMELS)
    done = kingsafe("match", "bot", "bot", "--variant", f"{path}:camels", "-o", path, "--overwrite")
    assert "input too" in refusal(done)
    assert path.read_text() == CAMELS
