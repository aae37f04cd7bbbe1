"""The fields that say how a game ends: against pyffish, a plain reference, and known positions."""

import pickle
import random
from collections import Counter

import pytest

from kingsafe import (
    Board,
    BotEngine,
    Color,
    DrawRules,
    Game,
    GameStatus,
    IllegalMoveError,
    InvalidPositionError,
    Outcome,
    Termination,
    Variant,
    VariantError,
    can_win,
    pgn,
)
from kingsafe.players.limits import Limits
from kingsafe.problems import find_mate
from kingsafe.problems.mates import moves_until_mated
from kingsafe.rules.variant import rules_of
from kingsafe.tactics import motifs
from tests import reference
from tests.fairy_games import compare_game, compare_line, ending_of, pyffish
from tests.reference_endings import Referee
from tests.support import ANN, BOB, board_after, ucis

WHITE, BLACK = Color
NO_PERPETUAL = Variant("noperpetual", repetition={"times": 3, "perpetual_check": True})
# White, far behind, can check for ever.
PERPETUAL = "6k1/6p1/8/8/8/8/qr6/4Q2K w - - 0 1"
CHECKS = "Qe8+ Kh7 Qh5+ Kg8"


def ending(board):
    return str(board.outcome())


def with_oracle(fast, thorough):
    """A few seeds for every run, and many for a soak."""
    return pytest.mark.parametrize(
        "seeds", [range(fast), pytest.param(range(fast, thorough), marks=pytest.mark.soak)]
    )


@pytest.mark.parametrize(
    ("name", "paths"), [("makruk", 273_026), ("shatranj", 68_122), ("losers", 152_955)]
)
def test_perft(name, paths):
    assert Board(variant=name).perft(4) == paths


@with_oracle(1, 25)
@pytest.mark.parametrize("name", ["makruk", "shatranj", "suicide", "losers"])
def test_whole_games_against_pyffish(name, seeds):
    for seed in seeds:
        board = compare_game(name, name, seed, plies=2000, repeat=seed % 3 / 4, every=40)
        assert ending_of(board)


BARE_KINGS = "king = -\ncommoner = k\ncastlingKingPiece = k\n"
ROYAL = "extinctionValue = loss\nextinctionPseudoRoyal = true\nextinctionPieceTypes = "
FLAG = "flagRegionWhite = *6\nflagRegionBlack = *3\n"
SIXTH = {"white": ["*6"], "black": ["*3"]}
TWO_KINGS = "rnbqkknr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKKNR w - - 0 1"
ENDGAME = "3qk3/2p5/8/8/8/8/5P2/3QK3 w - - 0 1"
NO_KINGS = "rnb5/pppp4/8/8/8/8/PPPP4/RNB5 w - - 0 1"
OPTIONS = {
    "perpetual": ("perpetualCheckIllegal = true", {
        "repetition": {"times": 3, "perpetual_check": True}, "start": ENDGAME}),
    "fourfold": ("nFoldRule = 4\nnFoldValue = loss\nperpetualCheckIllegal = true", {
        "repetition": {"times": 4, "result": "win", "perpetual_check": True}, "start": ENDGAME}),
    "absolute": ("nFoldRule = 2\nnFoldValue = loss\nnFoldValueAbsolute = true", {
        "repetition": {"times": 2, "result": {"white": "loss", "black": "win"}}}),
    "short": ("nFoldRule = 0\nnMoveRule = 6\nnMoveRuleTypesWhite = -", {
        "repetition": False, "move_limit": {"moves": 6},
        "zeroing": {"white": False, "black": "P"}}),
    "drawnmate": ("checkmateValue = draw", {
        "checkmate": "draw", "start": "k7/8/1K6/8/8/8/8/1QQQQQ2 w - - 0 1"}),
    "morepieces": (BARE_KINGS + "stalemateValue = loss\nstalematePieceCount = true", {
        "royal": False, "stalemate": "more_pieces", "promotions": "QRBN",
        "start": "8/p1p1p3/8/8/8/8/P1P1P3/8 w - - 0 1"}),
    "kingless": ("king = -\nextinctionValue = loss\nextinctionPieceTypes = *", {
        "royal": False, "extinction": {"pieces": "*"}, "start": NO_KINGS}),
    "claimed": ("extinctionValue = loss\nextinctionPieceTypes = p\nextinctionClaim = true\n"
                "extinctionOpponentPieceCount = 1", {
        "extinction": {"pieces": "P", "opponent_has": 1, "last_reply": True}, "start": ENDGAME}),
    "royalqueen": (ROYAL + "q\nextinctionPieceCount = 63", {"royal_pieces": "Q"}),
    "lastking": (BARE_KINGS + ROYAL + "k", {
        "royal": False, "royal_pieces": {"pieces": "K", "at_most": 1}, "start": TWO_KINGS}),
    "duple": (BARE_KINGS + ROYAL + "k\ndupleCheck = true", {
        "royal": False, "start": TWO_KINGS,
        "royal_pieces": {"pieces": "K", "at_most": 1, "duple_check": True}}),
    "castlingroyal": (BARE_KINGS + ROYAL + "k", {
        "royal": False, "royal_pieces": "K", "start": "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"}),
    "twoflags": (FLAG + "flagPieceCount = 2\nflagPieceWhite = p\nflagPieceBlack = *", {
        "goal": {"piece": {"white": "P", "black": "*"}, "squares": SIXTH, "count": 2}}),
    # With one piece, since the two programs differ about two that are both attacked.
    "safeflag": (FLAG + "flagPieceSafe = true\nflagPiece = q", {
        "goal": {"piece": "Q", "squares": SIXTH, "safe": True}}),
    "survivor": (FLAG + "flagPieceSafe = true\nflagMove = true", {
        "goal": {"piece": "*", "squares": SIXTH, "safe": True, "last_reply": True}}),
}  # fmt: skip


@with_oracle(1, 20)
@pytest.mark.parametrize("name", OPTIONS)
def test_fields_against_the_options_of_pyffish(name, seeds):
    theirs, fields = OPTIONS[name]
    variant = Variant(name, **fields)
    if name not in pyffish.variants():
        pyffish.load_variant_config(f"[{name}:chess]\n{theirs}\nstartFen = {variant.start}\n")
    repeat = 0.7 if "repetition" in fields else 0.1
    for seed in seeds:
        compare_game(variant, name, seed, plies=200, repeat=repeat, every=1 if seed else 15)


ASEAN = Variant(
    "asean",
    base="makruk",
    start="rnbqkbnr/8/pppppppp/8/8/PPPPPPPP/8/RNBQKBNR w - - 0 1",
    pieces={"Q": "F", "B": "FfW"},
    promotions="QRBN",
    promotion_zone=None,
    move_limit={"moves": 50},
    counting={"bare_king": {"R": 16, "B": 44, "N": 64}, "from_pieces": False},
)


@pytest.mark.parametrize("pieces", ["R", "RR", "S", "SS", "N", "NN", "MM", "RS", "SNN", "RP"])
@pytest.mark.parametrize("variant", [Variant.named("makruk"), ASEAN], ids=["makruk", "asean"])
def test_counts_begin_as_in_pyffish(variant, pieces):
    if variant is ASEAN:
        pieces = pieces.replace("S", "B").replace("M", "Q")
    fen = f"7k/8/8/8/8/{pieces}{8 - len(pieces)}/1n6/1K6 w - - 3 30"
    compare_line(board_after("Kc1 Kg8 Kxb2 Kh8", fen, variant), variant.name, every=2)


RANDOM_FIELDS = {
    "repetition": [
        False,
        *(
            {"times": times, "result": result, "perpetual_check": banned}
            for times in (2, 3, 4)
            for result in ("draw", "win", {"white": "loss", "black": "draw"})
            for banned in (True, False)
        ),
    ],
    "move_limit": [False, {"moves": 4}, {"moves": 12}],
    "zeroing": [False],
    "checkmate": ["win", "draw"],
    "stalemate": ["loss", "fewer_pieces", "more_pieces"],
    "must_capture": [True],
    "bare_king": [{"result": "win", "last_reply": False}, {"result": "loss", "last_reply": True}],
    "royal": [False],
    "royal_pieces": [{"pieces": "Q"}, {"pieces": "KR", "at_most": 1, "duple_check": True}],
    "counting": [
        {"moves": 6, "bare_king": {"QQ": 5, "R": 7}, "from_pieces": True},
        {"bare_king": {"Q": 3}, "from_pieces": False},
    ],
}


def random_ending(rng):
    """Fields, and a board and a referee with the same few pieces."""
    while True:
        fields = {
            name: rng.choice(values)
            for name, values in RANDOM_FIELDS.items()
            if name in ("repetition", "move_limit") or rng.random() < 0.3
        }
        letters = ["K", "k", *rng.choices("QRNPqrnp", k=rng.randint(2, 4))]
        position = dict(zip(rng.sample(reference.SQUARES[16:48], 6), letters, strict=False))
        try:
            board = Board.empty(variant=Variant("mixed", **fields))
            for square, letter in position.items():
                board.place(reference.name(square), letter)
            return Board(board.fen(), variant=board.variant), Referee(position, fields)
        except (VariantError, InvalidPositionError):
            continue


@pytest.mark.memory
def test_any_combination_ends_as_the_reference_says():
    seen = Counter()
    for seed in range(150):
        rng = random.Random(seed)
        board, referee = random_ending(rng)
        fens = []
        while len(fens) < 40:
            fens.append(board.fen())
            where = referee.fields, fens
            assert ucis(board) == sorted(referee.moves()), where
            assert (board.halfmove_clock, board.count_limit) == (referee.clock, referee.count_limit)
            if outcome := board.outcome():
                break
            assert referee.result() is None, where
            back = [uci for uci, after in referee.moves().items() if after in referee.history]
            checks = [move.uci() for move in board.legal_moves() if board.gives_check(move)]
            move = rng.choice(sorted((rng.random() < 0.8 and (back or checks)) or ucis(board)))
            board.push_uci(move)
            referee.play(move)
        if outcome and outcome.termination is not Termination.INSUFFICIENT_MATERIAL:
            result = {1: "win", 0.5: "draw", 0: "loss"}[outcome.score(board.turn)]
            assert result == referee.result(), where
            seen[outcome.termination.value] += 1
        assert pickle.loads(pickle.dumps(board)).outcome() == board.outcome()
        while board.move_stack:
            board.pop()
            assert board.fen() == fens[len(board.move_stack)]
    assert {"perpetual_check", "repetition", "move_limit", "counting", "bare_king"} <= set(seen)


@pytest.mark.parametrize("rules", DrawRules)
def test_perpetual_check_loses_whatever_the_draw_rules(rules):
    game = Game(ANN, BOB, board=Board(PERPETUAL, variant=NO_PERPETUAL), rules=rules)
    for san in f"{CHECKS} {CHECKS}".split():
        game.play(san)
    assert (game.outcome, game.board.can_claim_draw(), game.claim_draw("Qe8+")) == (None, 0, 0)
    game.play("Qe8+")
    assert str(game.outcome) == "Black wins by the ban on perpetual check"
    assert (game.status, game.board.can_claim_draw()) == (GameStatus.WON, False)
    (record,) = pgn.parse(str(pgn.Record.from_game(game)))
    assert (record.result, record.to_game().outcome) == ("0-1", game.outcome)
    assert game.undo()
    assert game.outcome is None


def test_one_quiet_move_makes_it_a_plain_repetition():
    board = board_after("Qe8+ Kh7 Qe7 Kh8 Qe8+ Kh7 Qe7 Kh8 Qe8+ Kh7", PERPETUAL, NO_PERPETUAL)
    assert ending(board) == "Draw by threefold repetition"


def test_claims_follow_the_variants_counts():
    variant = Variant("v", repetition={"times": 4, "claim": 2}, move_limit={"moves": 9, "claim": 3})
    board = board_after("Nf3 Nf6 Ng1", variant=variant)
    assert (board.outcome(), board.outcome(True)) == (None, Outcome(Termination.REPETITION))
    board = board_after("Nf3 Nf6 Nc3 Nc6 Nb5", variant=variant)
    assert (board.outcome(), board.outcome(True)) == (None, Outcome(Termination.MOVE_LIMIT))


def test_without_a_claim_no_game_ends_a_move_early():
    board = Board("4k3/4p3/8/8/8/8/4R3/4K3 w - - 139 90", variant="shatranj")
    assert (board.outcome(claim_draw=True), board.can_claim_draw()) == (None, False)
    board.push_san("Rd2")
    assert board.outcome() == Outcome(Termination.MOVE_LIMIT)


def test_a_move_limit_that_is_given_holds_with_drops():
    fen = "4k3/8/8/8/8/8/8/4K3[Q] w - - 150 90"
    assert Board(fen, variant="crazyhouse").outcome() is None
    limited = Variant("limited", base="crazyhouse", move_limit={"moves": 75})
    assert ending(Board(fen, variant=limited)) == "Draw by the 75-move rule"


@pytest.mark.parametrize(
    ("variant", "fen", "moves", "sentence"),
    [
        ("shatranj", "4k3/4p3/8/8/8/8/4R3/4K3 w", "Rxe7+ Kxe7", "Draw by insufficient material"),
        ("shatranj", "4k3/4p3/8/8/8/8/4R3/4K3 w", "Rxe7+ Kd8#", "White wins by the bare-king rule"),
        ("shatranj", "4k3/4p3/8/8/8/8/P3R3/4K3 w", "Rxe7#", "White wins by the bare-king rule"),
        ("losers", "4k3/4p3/8/8/8/8/4R3/4K3 w", "Rxe7#", "Black wins by the bare-king rule"),
        ("losers", "6k1/5ppp/8/8/8/8/8/R3K3 w", "Ra8#", "Black wins by being mated"),
        ("suicide", "8/8/8/8/8/p7/P7/7K w", "Kh2#", "Black wins by stalemate"),
        ("suicide", "8/8/8/p7/p7/8/P7/8 w", "a3#", "White wins by stalemate"),
        ("suicide", "8/8/8/8/p7/8/P7/8 w", "a3", "Draw by stalemate"),
        ("makruk", "4k3/8/8/8/8/8/8/RR2K3 w - 16 16 50", "Ra7", "Draw by the counting rule"),
        ("makruk", "4k3/R7/8/8/8/8/8/1R2K3 w - 16 16 50", "Rb8#", "White wins by checkmate"),
    ],
)
def test_endings_and_their_marks(variant, fen, moves, sentence):
    board = Board(fen, variant=variant)
    for san in moves.split():
        assert board.outcome() is None
        board.push(board.parse_san(san, strict=True))
    assert ending(board) == sentence


def test_a_count_is_part_of_the_position_but_not_of_its_key():
    board = board_after("Rxa3 Ke7", "4k3/8/8/8/8/r7/8/R3K2R w - - 5 30", "makruk")
    assert (board.fen(), board.count_limit) == ("8/4k3/8/8/8/R7/8/4K2R w - 16 9 31", 16)
    assert Board(board.fen(), variant="makruk") == board == board.mirror().mirror()
    uncounted = Board(board.fen().replace("16", "-"), variant="makruk")
    assert (uncounted == board, uncounted.key()) == (False, board.key())
    board.place("a2", "p")
    assert (board.count_limit, board.halfmove_clock) == (None, 0)
    board.remove("a2")
    assert (board.count_limit, board.halfmove_clock, len(board.move_stack)) == (16, 9, 2)


@pytest.mark.parametrize(("variant", "limit"), [("makruk", 255), ("crazyhouse", 16), ("chess", 16)])
def test_a_count_that_cannot_be_is_refused(variant, limit):
    with pytest.raises(InvalidPositionError, match=r"count|en passant"):
        Board(f"4k3/8/8/8/8/8/8/R3K3 w - {limit} 9 31", variant=variant)


def test_a_royal_queen_is_kept_out_of_check():
    board = Board("3rk3/8/8/8/8/8/8/3QK2R w K", variant=Variant("coregal", royal_pieces="Q"))
    assert (board.is_check(), board.checkers()) == (True, ["d8"])
    for san in ("Rh2", "O-O"):
        with pytest.raises(IllegalMoveError, match="in check from the rook on d8"):
            board.push_san(san)


def test_a_repetition_with_a_winner_keeps_bare_kings_playing():
    board = Board(
        "4k3/8/8/8/8/8/8/4K3 w", variant=Variant("v", repetition={"times": 2, "result": "loss"})
    )
    assert (board.outcome(), can_win(board, WHITE)) == (None, None)


def test_the_bot_checks_for_ever_only_where_that_draws():
    def analysed(variant):
        return BotEngine(depth=7).analyse(board_after(f"{CHECKS} {CHECKS}", PERPETUAL, variant))

    assert (analysed("chess").move.uci(), analysed("chess").score) == ("h5e8", 0)
    assert analysed(NO_PERPETUAL).move.uci() != "h5e8"


@pytest.mark.parametrize("result", ["win", "loss"])
def test_the_bot_knows_what_a_repetition_is_worth(result):
    variant = Variant("v", repetition={"times": 2, "result": result})
    found = BotEngine(depth=3).analyse(board_after("Nf3 Nf6 Ng1", variant=variant))
    assert (found.move.uci() == "f6g8") is (result == "win")


@pytest.mark.parametrize(
    "variant", [Variant.named("crazyhouse"), Variant("endless", move_limit=False)], ids=str
)
def test_the_bot_ignores_a_clock_that_draws_nothing(variant):
    def analysed(clock):
        board = Board(f"4k3/pp6/8/8/8/8/PP6/R3K3 w - - {clock} 90", variant=variant)
        found = BotEngine(depth=5).analyse(board)
        return found.score, found.nodes

    assert analysed(0) == analysed(140)


def test_the_bot_sees_a_count_run_out():
    def score(count):
        board = Board(f"8/8/8/4k3/8/8/8/RR2K3 w - 16 {count} 50", variant="makruk")
        return BotEngine(depth=4).analyse(board).score

    assert score(14) == 0 < 500 < score(2)


@pytest.mark.parametrize(
    ("variant", "fen", "move", "moves"),
    [
        ("shatranj", "4k3/4p3/8/8/8/8/P3R3/4K3 w", "e2e7", 1),
        ("shatranj", "k7/2K4p/7P/8/1N6/8/8/8 w", "b4c6", 1),  # by stalemate
        ("suicide", "8/8/8/p7/p7/8/P7/8 w", "a2a3", 1),
        ("losers", "4k3/7p/8/8/8/8/8/K5R1 w", "g1g6", 1),
        ("makruk", "4k3/8/R7/8/8/8/8/1R2K3 w - 16 14 50", "b1b7", 2),
        ("makruk", "4k3/8/R7/8/8/8/8/1R2K3 w - 16 15 50", None, None),
    ],
)
def test_the_bot_and_the_solver_agree_on_who_wins(variant, fen, move, moves):
    board = Board(fen, variant=variant)
    line, found = find_mate(board, 2, claim_draw=True), BotEngine(depth=4).analyse(board)
    assert (line and line[0].uci(), found.mate) == (move, moves)


@pytest.mark.parametrize(
    ("variant", "fen", "moves"),
    [
        ("losers", "R5k1/5ppp/8/8/8/8/8/4K3 b", None),
        ("shatranj", "4k3/4R3/8/8/8/8/P7/4K3 b", 0),
    ],
)
def test_a_side_is_already_mated_only_if_it_has_lost(variant, fen, moves):
    assert moves_until_mated(Board(fen, variant=variant), 1, Limits()) == moves


@pytest.mark.parametrize(("variant", "names"), [("chess", ["fork"]), ("losers", [])])
def test_a_fork_wins_nothing_where_pieces_are_to_be_lost(variant, names):
    board = Board("r3k3/7p/8/3N4/8/8/7P/4K3 w", variant=variant)
    line = board.copy()
    moves = [line.push_san(san) for san in ("Nc7+", "Kd7", "Nxa8")]
    assert [each.name for each in motifs(board, moves)] == names


def test_earlier_variants_are_stored_as_they_were():
    assert rules_of(Variant.named("kinglet"))["extinction"] == {
        "pieces": "P",
        "result": "loss",
        "fewer_than": 1,
    }
    assert set(rules_of(Variant.named("koth"))["goal"]) == {"piece", "squares", "last_reply"}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"repetition": 4}, "a table with times"),
        ({"repetition": {"result": "win"}}, "repetition.times"),
        ({"repetition": {"times": 1}}, "from 2 to 99"),
        ({"repetition": {"times": 3, "claim": 3}}, "less than repetition.times"),
        ({"repetition": {"times": 5, "claim": 3, "result": "win"}}, "Only a draw"),
        ({"repetition": {"times": 3, "perpetual_check": True}, "royal": False}, "royal piece"),
        ({"move_limit": {"moves": 0}}, "move_limit.moves"),
        ({"zeroing": "X"}, "not defined"),
        ({"checkmate": "lose"}, "checkmate"),
        ({"counting": {}}, "needs moves"),
        ({"counting": {"bare_king": {"RN": 8}}}, "one kind"),
        ({"counting": {"moves": 64}, "blast": True}, "blast"),
        ({"bare_king": "loss", "royal": False}, "royal king"),
        ({"bare_king": "loss", "extinction": {"pieces": "Q"}}, "not both"),
        ({"extinction": {"last_reply": True}}, "opponent_has"),
        ({"royal_pieces": "Q", "blast": True}, "blast"),
        ({"royal_pieces": {"pieces": "Q", "duple_check": True}}, "at_most"),
        ({"goal": {"squares": ["e4"], "count": 2}}, "goal.count"),
    ],
)
def test_an_ending_that_cannot_work_says_why(fields, cause):
    with pytest.raises(VariantError, match=cause):
        Variant("bad", **fields)
