import pytest

from kingsafe import ChessError, Clock, Color, GameStatus, Stage, TimeControl, TimeControlError, pgn
from kingsafe.pgn import Record
from kingsafe.service.terms import time_control
from tests.support import FakeTime, game_after

WHITE, BLACK = Color
OPENING = ["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Ba4", "Nf6"]


def timed(control, thinking=(), **options):
    time = FakeTime()
    game = game_after(clock=Clock(control, now=time, **options))
    for seconds, san in zip(thinking, OPENING, strict=False):
        time.advance(seconds)
        game.play(san)
    return game, time


def faces(game):
    return [game.clock.remaining(color) for color in Color]


@pytest.mark.parametrize(
    ("control", "thinking", "left"),
    [
        ("60", [10, 3], [50, 57]),
        ("60+2", [10, 1], [52, 61]),
        ("60d5", [10, 3], [55, 60]),
        ("60b5", [10, 3], [55, 60]),
        ("2/60:30", [10, 1, 10], [70, 59]),
        ("2/60+1:30+5", [10, 1, 10, 1, 10], [67, 90]),
        ("1/60", [10, 1, 10], [160, 119]),
        ("3d/move", [86400, 5], [259200, 259200]),
    ],
)
def test_time_left(control, thinking, left):
    assert faces(timed(control, thinking)[0]) == left


def test_a_delay_waits_where_bronstein_gives_back():
    for control, shown, flagged in (("60d5", 60, False), ("60b5", 57, True)):
        game, time = timed(control)
        time.advance(3)
        assert game.clock.remaining(WHITE) == shown
        time.advance(59)
        assert game.check_flag() == flagged


def test_a_move_after_the_flag_is_refused_and_earns_nothing():
    game, time = timed("60+30")
    time.advance(61)
    assert not game.make_move("e2", "e4")
    assert (game.status, game.history, faces(game)) == (GameStatus.TIMEOUT, [], [0, 60])


def test_time_odds():
    assert faces(timed("60", [1, 1], black="300+5")[0]) == [59, 304]


def test_online_clocks_start_after_both_first_moves():
    game, _ = timed("60+2", [500, 500, 10], starts_after_first_moves=True)
    assert faces(game) == [52, 60]


def test_undo_restores_both_clocks_back_to_move_one():
    game, time = timed("2/60+1:30", [5, 6, 7])
    for expected in ([56, 55], [56, 60], [60, 60]):
        time.advance(9)
        assert game.undo()
        assert faces(game) == expected


def test_the_clock_stops_with_the_game():
    game, time = timed("60", [5])
    time.advance(7)
    game.resign(BLACK)
    time.advance(1000)
    assert (faces(game), game.clock.running, game.check_flag()) == ([55, 53], None, False)


def test_a_clock_times_one_game():
    game, _ = timed("60")
    with pytest.raises(ChessError, match="another"):
        game_after(clock=game.clock)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("5m+3s", "300+3"),
        (" 5 min + 3 ", "300+3"),
        ("1h30m", "5400"),
        ("40/5400+30:1800+30",) * 2,
        ("0.5+0.05",) * 2,
        ("3d/move", "259200/move"),
    ],
)
def test_spellings(text, plain):
    assert str(TimeControl.parse(text)) == plain


@pytest.mark.parametrize(
    "text", ["", "fast", "-5", "300+", "0", "5 3", "300:60", "0/60", "1e9", "nan", "9" * 50, "3d"]
)
def test_a_bad_control_is_refused_with_a_good_one(text):
    with pytest.raises(TimeControlError, match=r"300\+2"):
        Clock(text)


def test_handing_the_move_over_does_not_hand_over_the_time_spent():
    game, time = timed("60", black="30")
    time.advance(50)
    game.current = BLACK
    assert (game.check_flag(), game.clock.remaining(BLACK)) == (False, 30)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Stage(60, increment=2, delay=3),
        lambda: Stage(-5),
        lambda: Stage(float("nan")),
        lambda: Stage(60, moves=0),
        lambda: TimeControl((Stage(60), Stage(30))),
        lambda: TimeControl((Stage(60, increment=1),), per_move=True),
        lambda: TimeControl((Stage(1e-9),)),
        lambda: TimeControl.parse(":".join(["1/1h"] * 30)),
    ],
)
def test_no_control_can_be_made_that_could_not_be_read_back(make):
    with pytest.raises(TimeControlError):
        make()


def test_a_control_made_by_hand_reads_back_as_itself():
    control = TimeControl([Stage(1 / 3, 40, delay=2), Stage(-0.0, increment=5)])
    assert {TimeControl.parse(str(control))} == {control}


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("300+3d", "300d3"),
        ("40/2h+5d:30m+5b", "40/7200d5:1800b5"),
        ("10d+1d", "864000+86400"),
        ("5m+3", "300+3"),
        ("15 minutes + 10 seconds increment per move, starting from move 1", "900+10"),
        ("*3m", "*180"),
    ],
)
def test_other_spellings(text, meant):
    assert str(TimeControl.parse(text)) == meant


@pytest.mark.parametrize("text", ["*180+2", "40/9000:*180", "90m + 30s per move from move 41"])
def test_what_a_clock_cannot_do_is_refused(text):
    with pytest.raises(TimeControlError):
        TimeControl.parse(text)


def test_a_sandclock_gives_one_side_what_the_other_uses():
    time = FakeTime()
    game = game_after(clock=Clock("*60", now=time))

    def shown(each=game):
        return [each.clock.remaining(color) for color in Color]

    time.advance(10)
    assert shown() == [50, 70]
    game.play("e4")
    time.advance(25)
    game.play("e5")
    assert shown() == shown(Record.from_game(game).to_game(now=time)) == [75, 45]
    game.undo()
    assert shown() == [50, 70]
    time.advance(70)
    assert game.check_flag()
    assert shown() == [120, 0]


@pytest.mark.parametrize(
    "text",
    [
        "40/2:00",
        "40/2:30+1",
        "40/120:00",
        "40/1:30:00",
        "5:30",
        "40/2h:20/1:00",
        "40/2:00m",
        "40/1:7.5",
    ],
)
def test_minutes_and_seconds_are_not_taken_for_stages(text):
    with pytest.raises(TimeControlError, match="40/2m30s"):
        TimeControl.parse(text)


def test_one_stage_may_stand_twice_in_a_control():
    stage = Stage(60, 1)
    game, _ = timed(TimeControl([stage, stage]), [10, 1, 10, 1, 10, 1])
    assert faces(game) == [210, 237]


@pytest.mark.parametrize("later", [0, 30])
def test_short_stages_are_written_so_that_they_read_back(later):
    control = TimeControl([Stage(2, 40), Stage(later)])
    assert TimeControl.parse(str(control)) == control
    assert time_control(f"40/2:{later}") == control  # as older databases hold it
    (saved,) = pgn.parse(f'[TimeControl "40/2:{later}"] *')
    assert saved.to_game().clock.control(BLACK) == control


@pytest.mark.parametrize(
    ("look", "seen"),
    [
        (lambda game: game.status, GameStatus.TIMEOUT),
        (lambda game: game.outcome.winner, Color.BLACK),
        (lambda game: game.is_final, True),
        (lambda game: game.draw_offer, None),
        (lambda game: game.legal_moves("e2"), []),
        (lambda game: Record.from_game(game).result, "0-1"),
    ],
)
def test_any_look_sees_a_fallen_flag(look, seen):
    time, heard = FakeTime(), []
    game = game_after(clock=Clock("60", now=time))
    game.offer_draw(Color.WHITE)
    game.subscribe(heard.append)
    time.advance(60)
    assert look(game) == look(game) == seen
    assert [str(event.outcome) for event in heard] == ["Black wins on time"]
