from contextlib import suppress

import pytest

from kingsafe import (
    Board,
    ChessError,
    Clock,
    Color,
    DrawDeclined,
    DrawOffered,
    DrawRules,
    Game,
    GameEnded,
    GameStatus,
    IllegalMoveError,
    InvalidMoveError,
    King,
    Knight,
    Move,
    MoveMade,
    MoveUndone,
    Outcome,
    Position,
    Queen,
    Termination,
)
from kingsafe.play.status import status_of
from tests.support import ANN, BOB, FakeTime, game_after, names

WHITE, BLACK = Color
SHUFFLE = "Nc3 Nc6 Nb1 Nb8 "
PROMOTION = "7k/P7/8/8/8/8/8/K7 w"
WALL = "3k4/8/8/1p2p2p/1P2P2P/8/8/3K4 w"


def test_a_game_to_mate():
    game = game_after("f3 e7e5 g4")
    assert game.make_move("d8", "h4")
    assert (game.status, game.outcome.winner) == (GameStatus.CHECKMATE, BLACK)
    assert not game.make_move("a2", "a3")
    assert game.legal_moves(WHITE) == []
    with pytest.raises(IllegalMoveError) as raised:
        game.play("a3")
    assert raised.value.reason == "game_over"
    assert game.undo()
    assert game.status is GameStatus.ACTIVE


@pytest.mark.parametrize(
    "squares", [("e2", "e5"), ("e7", "e5"), ("e2", "e9"), (Position(-1, 4), "e4")]
)
def test_an_illegal_move_is_false(squares):
    game = game_after()
    assert not game.make_move(*squares)
    assert game.history == []


def test_nobody_may_pass():
    with pytest.raises(InvalidMoveError):
        game_after().play(Move.null())


@pytest.mark.parametrize(("choice", "kind"), [(None, Queen), ("n", Knight), (Knight, Knight)])
def test_the_promotion_is_recorded(choice, kind):
    game = game_after(fen=PROMOTION)
    assert game.make_move("a7", "a8", choice)
    assert game.history[0].promotion is kind


def test_promotion_is_checked_where_it_applies_and_ignored_elsewhere():
    game = game_after(fen=PROMOTION)
    assert not game.make_move("a7", "a8", King)
    assert game.make_move("a1", "a2", Queen)
    assert game.history[0].promotion is None


def test_an_optional_promotion_is_declined_by_default():
    game = Game(ANN, BOB, board=Board("9k/10/10/P9/10/10/10/10/10/K9 w", variant="grand"))
    assert game.make_move("a7", "a8")
    assert game.history[0].promotion is None


def test_each_destination_is_listed_once():
    game = game_after(fen=PROMOTION)
    assert names(game.legal_moves("a7")) == ["a8"]
    assert game.legal_moves("h8") == game.legal_moves("e4") == game.legal_moves(BLACK) == []
    assert len(game.legal_moves(WHITE)) == 4


def test_a_position_can_be_built_square_by_square():
    game = Game(ANN, BOB, board=Board.empty())
    seen = [game.status]
    for square, letter in (("h8", "k"), ("f6", "K"), ("g7", "Q")):
        game.board.place(square, letter)
        game.current = BLACK
        seen.append(game.status)
    assert [status.name for status in seen] == ["ACTIVE", "ACTIVE", "DRAW", "CHECKMATE"]


def test_players_sit_on_their_own_side():
    with pytest.raises(ChessError, match="colour"):
        Game(BOB, ANN)


@pytest.mark.parametrize(
    ("fen", "moves", "fide", "online"),
    [
        (None, SHUFFLE * 2, None, "threefold_repetition"),
        ("8/8/3k4/8/8/3K4/8/7R w - - 99 80", "Rh2", None, "fifty_moves"),
        ("8/8/3k4/8/8/3K4/8/7R w - - 150 99", "", "seventyfive_moves", "seventyfive_moves"),
        ("1b2k3/8/8/8/8/8/8/B1B1K3 w", "", "insufficient_material", "insufficient_material"),
        ("k7/Pp6/1P6/8/8/8/7K/8 w", "", "dead_position", "dead_position"),
        (WALL, "", "dead_position", "dead_position"),
        ("3k4/8/8/1p2p2p/1P2P3/7P/8/3K4 w", "h4", "dead_position", "dead_position"),
    ],
)
def test_which_draws_come_by_themselves(fen, moves, fide, online):
    outcomes = [game_after(moves, fen, rules=rules).outcome for rules in DrawRules]
    assert [outcome and outcome.termination for outcome in outcomes] == [fide, online, None]


def test_fivefold_repetition_needs_no_claim():
    assert game_after(SHUFFLE * 4).outcome.termination == "fivefold_repetition"


@pytest.mark.parametrize("rules", DrawRules)
def test_mate_outranks_the_fifty_move_rule(rules):
    assert (
        game_after("Rg8#", "2k5/8/2K5/8/8/8/8/6R1 w - - 99 90", rules=rules).outcome.winner is WHITE
    )


@pytest.mark.parametrize(
    ("move", "otherwise"), [("Rh8#", None), ("Rb1", None), ("Rh2", "fifty_moves")]
)
def test_by_the_laws_fifty_moves_hold_whatever_the_announced_move_leads_to(move, otherwise):
    fen = "k7/8/K7/8/8/8/8/7R w - - 99 90"
    fide, free = (game_after("", fen, rules=rules) for rules in (DrawRules.FIDE, DrawRules.NONE))
    assert fide.claim_draw(move)
    assert fide.outcome.termination == "fifty_moves"
    assert free.claim_draw(move) == bool(otherwise)


def test_by_the_laws_only_the_player_on_the_move_claims():
    fide, free = (
        game_after(SHUFFLE * 2, rules=rules) for rules in (DrawRules.FIDE, DrawRules.NONE)
    )
    assert not fide.claim_draw(color=BLACK)
    assert fide.claim_draw(color=WHITE)
    assert free.claim_draw(color=BLACK)


@pytest.mark.parametrize(
    ("moves", "fen", "rules", "agreed"),
    [
        ("e4", None, DrawRules.FIDE, False),
        ("e4 e5", None, DrawRules.FIDE, True),
        ("", "4k3/8/8/8/8/8/8/R3K3 w - - 0 40", DrawRules.FIDE, True),
        ("", None, DrawRules.ONLINE, True),
    ],
)
def test_by_the_laws_each_side_moves_before_a_draw_is_agreed(moves, fen, rules, agreed):
    game = game_after(moves, fen, rules=rules)
    assert game.offer_draw(WHITE)
    assert game.accept_draw(BLACK) == game.is_final == agreed


def test_a_claim_with_an_intended_move():
    game = game_after(SHUFFLE + "Nc3 Nc6 Nb1")
    assert not game.claim_draw()
    assert not game.claim_draw("Nb4")
    assert len(game.history) == 7
    assert game.claim_draw("Nb8")
    assert (game.outcome.termination, len(game.history)) == ("threefold_repetition", 8)
    assert not game.undo()


def test_an_offer_lapses_when_the_opponent_moves():
    game = game_after()
    assert game.offer_draw(WHITE)
    assert not game.accept_draw(WHITE)
    game.play("e4")
    assert game.draw_offer is WHITE
    game.play("e5")
    assert not game.accept_draw(BLACK)
    assert game.offer_draw(BLACK)
    assert game.accept_draw(WHITE)
    assert game.outcome.termination == "agreement"


def test_resignation_and_abort_are_final():
    resigned, aborted = game_after("e4"), game_after("e4")
    assert resigned.resign(WHITE)
    assert aborted.abort()
    for game in (resigned, aborted):
        assert not any([game.undo(), game.resign(BLACK), game.abort(), game.make_move("e7", "e5")])
    assert (resigned.status, resigned.outcome.result()) == (GameStatus.RESIGNED, "0-1")
    assert (aborted.status, aborted.outcome.result()) == (GameStatus.ABORTED, "*")


def test_resigning_to_a_bare_king_is_a_draw():
    game = game_after(fen="4k3/8/8/8/8/8/8/1Q2K3 w")
    game.resign(WHITE)
    assert (game.outcome.termination, game.status) == ("resignation_unwinnable", GameStatus.DRAW)


@pytest.mark.parametrize(
    ("fen", "result"),
    [
        (None, "0-1"),
        ("4k3/8/8/8/8/8/8/1Q2K3 w", "1/2-1/2"),
        ("kQ6/8/K7/7p/8/8/8/8 b", "1/2-1/2"),
        ("n3k3/8/8/8/8/8/P7/4K3 w", "0-1"),
    ],
)
def test_a_flag_loses_only_if_the_opponent_can_mate(fen, result):
    time = FakeTime()
    game = game_after(fen=fen, clock=Clock("60", now=time))
    assert not game.check_flag()
    time.advance(60)
    assert game.check_flag()
    assert game.outcome.result() == result


def test_events_come_in_order_after_the_change():
    game, heard = game_after(), []
    unsubscribe = game.subscribe(lambda event: heard.append((event, len(game.history))))
    move = game.play("e4")
    game.offer_draw(WHITE)
    game.decline_draw(BLACK)
    game.undo()
    unsubscribe()
    game.resign(WHITE)
    assert heard == [
        (MoveMade(move, "e4", 1, WHITE), 1),
        (DrawOffered(WHITE), 1),
        (DrawDeclined(BLACK), 1),
        (MoveUndone(move, 1, WHITE), 0),
    ]


def test_a_listener_that_fails_or_plays_disturbs_nobody(caplog):
    game, heard = game_after("f3 e5"), []
    game.subscribe(lambda event: 1 / 0)
    game.subscribe(lambda event: game.make_move("d8", "h4"))
    game.subscribe(heard.append)
    game.play("g4")
    assert [event.san for event in heard[:2]] == ["g4", "Qh4#"]
    assert heard[2:] == [GameEnded(game.outcome)]
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize(("cause", "winner"), [("checkmate", None), ("stalemate", Color.WHITE)])
def test_an_outcomes_winner_fits_its_cause(cause, winner):
    with pytest.raises(ChessError, match="winner"):
        Outcome(Termination(cause), winner)


@pytest.mark.parametrize("termination", Termination)
def test_no_win_has_the_status_of_a_draw(termination):
    outcomes = []
    for winner in (WHITE, None):
        with suppress(ChessError):
            outcomes.append(Outcome(termination, winner))
    assert outcomes
    for outcome in outcomes:
        assert outcome.winner is None or status_of(outcome) not in ("draw", "stalemate", "aborted")
        assert str(outcome)


@pytest.mark.parametrize(
    ("variant", "result"), [("kingofthehill", "0-1"), ("threecheck", "1/2-1/2")]
)
def test_a_flag_against_a_bare_king(variant, result):
    time = FakeTime()
    board = Board("7k/8/8/8/8/8/8/KR6 w", variant=variant)
    game = Game(ANN, BOB, board=board, clock=Clock("60", now=time))
    time.advance(61)
    assert game.check_flag()
    assert game.outcome.result() == result


def test_a_move_that_wins_by_a_variants_rule_claims_no_draw():
    game = Game(ANN, BOB, board=Board("7k/8/8/8/8/3K4/8/8 w - - 99 80", variant="koth"))
    assert (game.claim_draw("Kd4"), game.outcome) == (False, None)


def test_a_drop_is_not_listed_as_a_move_between_squares():
    board = Board("4k3/8/8/8/8/8/8/K7[N] w", variant="crazyhouse")
    game = Game(ANN, BOB, board=board)
    assert game.legal_moves("e5") == []
    assert [f"{frm}{to}" for frm, to in game.legal_moves(WHITE)] == ["a1b1", "a1a2", "a1b2"]
    assert game.play("N@e5").drop is Knight
