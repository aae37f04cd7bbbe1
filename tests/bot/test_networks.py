import copy
import gzip
import json
import pickle
import random
from pathlib import Path

import numpy as np
import pytest

import kingsafe.bot
from kingsafe import Board, BotEngine, ChessError, Color, NetworkError, Piece, Variant
from kingsafe.bot.networks import Network, shipped_network
from kingsafe.bot.searcher import NetworkLayers, Searcher
from kingsafe.matches import match
from tests.bot.support import random_network, worth_by
from tests.support import KIWIPETE

SHIPPED = sorted(Path(kingsafe.bot.__file__).with_name("trained").glob("*.ksnet"))


def positions(variant, count):
    rng, board = random.Random(variant), Board(variant=variant)
    for _ in range(count):
        board.push(rng.choice(sorted(board.legal_moves(), key=str)))
        if board.is_game_over():
            board = Board(variant=variant)
        yield board


@pytest.mark.memory
@pytest.mark.parametrize(
    "variant", ["chess", "crazyhouse", "atomic", "threecheck", "horde", "shogi", "tencubed"]
)
def test_sums_that_are_kept_up_equal_new_ones_with_vectors_and_without(variant):
    network = random_network(variant, width=128, spread=20_000)  # so that the sums wrap round
    plain = NetworkLayers(network.layout, network.width, network.weights, with_vectors=False)
    kept, worths = Searcher(0), []
    for board in positions(variant, 150):
        kept.begin(board, None, network.layers, True)
        worths.append(kept.line_score)
        if len(worths) % 10 == 0:
            assert worths[-1] == worth_by(plain, board) == worth_by(network.layers, board)
    assert len(set(worths)) > 100


def test_a_mirror_image_differs_only_by_the_rows_of_its_views():
    network = random_network("chess", are_views_alike=True)
    images = [
        "4k3/pp3r2/8/8/3N4/8/1P6/1K6 w",
        "3k4/2r3pp/8/8/4N3/8/6P1/6K1 w",
        "1k6/1p6/8/3n4/8/8/PP3R2/4K3 b",
    ]
    worths = {worth_by(network.layers, Board(fen)) for fen in images}
    assert len(worths) == 1
    assert worth_by(network.layers, Board(images[0].replace(" w", " b"))) not in worths


def test_the_order_in_which_pieces_are_declared_does_not_matter():
    start, pieces = "acbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/CABQKBNR w - - 0 1", {"A": "BN", "C": "RN"}
    one = Variant("one", start=start, pieces=pieces)
    other = Variant("other", start=start, pieces=dict(reversed(pieces.items())))
    network = random_network(one)
    network.check(other)
    assert len({worth_by(network.layers, Board(variant=each)) for each in (one, other)}) == 1


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "mine.ksnet"
    path.write_bytes(random_network("chess").to_bytes())
    return path


def test_a_network_judges_for_the_bot_and_its_copies_and_by_name_in_a_match(saved):
    def found(bot):
        analysis = bot.analyse(Board(KIWIPETE), depth=3)
        return analysis.line, analysis.score

    bot = BotEngine(network=saved)
    assert bot.name.endswith(" with mine.ksnet")
    assert found(bot) != found(BotEngine(network=False))
    result = match(f"bot:{saved}", "bot", games=2, nodes=100, max_plies=10)
    assert bot.name in str(result)
    saved.unlink()
    assert found(bot) == found(pickle.loads(pickle.dumps(bot))) == found(copy.deepcopy(bot))


def test_a_level_uses_a_network_that_it_is_given(saved):
    without, given = (
        BotEngine(level=4, seed=1, network=each).analyse(Board(KIWIPETE)).score
        for each in (False, saved)
    )
    assert without != given


@pytest.mark.parametrize(
    ("variant", "difference"),
    [("crazyhouse", "drops"), ("threecheck", "check_limit"), ("gardner", "the size of the board")],
)
def test_a_network_for_other_rules_is_refused_by_name(saved, variant, difference):
    message = f"mine.ksnet was trained for 'chess', .* '{variant}' differ in {difference}"
    with pytest.raises(NetworkError, match=message):
        BotEngine(network=saved).choose_move(Board(variant=variant))


def test_a_match_refuses_a_network_for_other_rules_before_it_begins(saved):
    with pytest.raises(NetworkError, match="differ in blast"):
        match(f"bot:{saved}", "bot", variant="atomic")


def test_a_piece_class_goes_by_how_it_moves():
    def with_piece(moves):
        return Variant("mine", start="ck6/8/8/8/8/8/8/CK6 w - - 0 1", pieces={"C": moves})

    network = random_network(with_piece("C"))
    network.check(with_piece(type("Camel", (Piece,), {"symbol": "C", "betza": "C"})))
    with pytest.raises(NetworkError, match="differ in pieces"):
        network.check(with_piece(type("Camel", (Piece,), {"symbol": "C", "betza": "Q"})))


def test_a_guest_is_beyond_a_network(saved):
    class Camel(Piece):
        betza = "C"

    board = Board()
    board.place("d4", Camel(Color.WHITE))
    with pytest.raises(NetworkError, match="knows only the pieces of 'chess'"):
        BotEngine(network=saved).choose_move(board)


def with_header(packed, **changes):
    mark, line, weights = gzip.decompress(packed).split(b"\n", 2)
    header = json.loads(line)
    header["layout"] |= changes.pop("layout", {})
    return gzip.compress(b"\n".join([mark, json.dumps(header | changes).encode(), weights]), 1)


@pytest.mark.memory
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda packed: b"", "not a Kingsafe network"),
        (lambda packed: packed[:-1], "cut short"),
        (lambda packed: packed[:5000] + b"?" + packed[5001:], "damaged"),
        (lambda packed: gzip.compress(b"1. e4 e5"), "not a Kingsafe network"),
        (lambda packed: gzip.compress(gzip.decompress(packed)[:-2], 1), "do not fit together"),
        (lambda packed: with_header(packed, neurons=128), "do not fit together"),
        (lambda packed: with_header(packed, neurons=2**40), "damaged"),
        (lambda packed: with_header(packed, layout={"files": 200}), "do not fit together"),
        (lambda packed: with_header(packed, layout={"men": -1}), "do not fit together"),
        (lambda packed: with_header(packed, format=2), "format 2, and needs a later Kingsafe"),
    ],
)
def test_a_bad_file_is_refused_by_name(saved, spoil, message):
    saved.write_bytes(spoil(saved.read_bytes()))
    with pytest.raises(NetworkError, match=f"mine.ksnet .*{message}"):
        BotEngine(network=saved)


def test_an_output_that_could_overflow_is_refused():
    network = random_network("chess")
    weights = np.frombuffer(network.weights, "<i2").copy()
    weights[network.layout.row_count * network.width] = 128
    with pytest.raises(ValueError, match="out of range"):
        NetworkLayers(network.layout, network.width, weights.tobytes())


def test_options_that_cannot_work_together_are_refused(saved):
    with pytest.raises(ChessError, match="evaluate or network"):
        BotEngine(network=saved, evaluate=lambda board: 0)
    with pytest.raises(TypeError, match="a network's path, or False"):
        BotEngine(network=True)


def test_each_shipped_network_fits_its_variant_and_all_fit_in_three_megabytes():
    for path in SHIPPED:
        variant = Variant.named(path.stem)
        assert shipped_network(variant).weights == Network.load(path).weights
        shipped_network(variant).check(variant)
    assert 0 < sum(path.stat().st_size for path in SHIPPED) < 3_000_000


def test_a_shipped_network_goes_by_the_rules_and_not_by_the_name():
    known = shipped_network(Variant.named("crazyhouse"))
    start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR[] w KQkq - 0 1"
    odds, shuffled = Variant("odds", base="crazyhouse", start=start), Variant.named("crazyhouse960")
    assert known is shipped_network(odds) is shipped_network(shuffled) is not None
    assert shipped_network(Variant("crazyhouse", base="crazyhouse", stalemate="loss")) is None


def test_the_shipped_network_is_left_out_for_a_level_a_guest_or_false():
    class Camel(Piece):
        betza = "C"

    def score(**options):
        return BotEngine(depth=3, seed=1, **options).analyse(board).score

    board = Board(variant="capablanca")
    assert score() != score(network=False)
    assert score(level=4) == score(level=4, network=False)
    board.place("d4", Camel(Color.WHITE))
    assert score() == score(network=False)
