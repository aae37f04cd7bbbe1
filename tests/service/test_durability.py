import asyncio
import os
import random
import resource
import signal
import sqlite3
import sys
import threading
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path
from time import sleep

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from kingsafe import (
    Color,
    DrawRules,
    GameService,
    Matchmaker,
    Piece,
    Player,
    StoreError,
    Variant,
    VariantError,
)
from kingsafe.server.accounts import Accounts
from kingsafe.service import upkeep, waiting
from kingsafe.service.game_state import GameState
from kingsafe.service.store import Outage, schema
from kingsafe.service.store.database import Database
from tests.forking import fork_context
from tests.postgres import PASSWORD
from tests.support import ANN, BOB, all_at_once, eventually

WHITE, BLACK = Color
SHUFFLE = [("b1", "c3"), ("b8", "c6"), ("c3", "b1"), ("c6", "b8")]
VERSION_1 = Path(__file__).with_name("version_1.sql")
VERSION_1_TOKEN = "ks_iI6RMaG10eYeomAF8JP7-SjuWafdpXF6"  # opens nothing but that file
only = partial(pytest.mark.parametrize, "database", indirect=True)


def test_everything_survives_a_restart(open_service, time):
    service = open_service()
    game = service.create(ANN, BOB, variant="chess960", clock="2/60+1:30", black_clock="90d2")
    for seconds in (5, 7, 3):
        time.advance(seconds)
        service.play(game, service.legal_moves(game)[0])
    service.undo(game)
    service.offer_draw(game, BLACK)
    service.offer_takeback(game, WHITE)
    service.say(game, WHITE, "Zoë ♞\n", private=False)
    before = service.snapshot(game), service.log(game), str(service.record(game))
    service.close()
    service = open_service()
    assert (service.snapshot(game), service.log(game), str(service.record(game))) == before
    assert before[0].clocks == (56, 85)
    assert service.accept_takeback(game, BLACK)
    assert service.snapshot(game).clocks == (60, 90)


def test_nobody_is_charged_for_the_time_that_the_service_was_down(open_service, time):
    service = open_service()
    game = service.create(ANN, BOB, clock="60")
    for _ in range(2):
        time.advance(10)
        service.close()
        time.advance(3600)
        service = open_service()
    time.advance(5)
    assert service.make_move(game, "e2", "e4")
    assert service.snapshot(game).clocks == (35, 60)


def test_a_game_is_replayed_once_however_many_threads_ask(open_service, monkeypatch):
    first, replay, replays = open_service(), GameState.replay, []
    game = first.create(ANN, BOB)
    first.play(game, "e4")
    service = open_service()
    monkeypatch.setattr(GameState, "replay", lambda *given: replays.append(1) or replay(*given))
    assert len(set(all_at_once(*[partial(service.snapshot, game)] * 16))) == len(replays) == 1


def test_the_bot_moves_again_after_a_restart(open_service):
    service = open_service()
    service._actions.upkeep.bots.summon = lambda terms: None
    game = service.create(ANN, BOB, bots={WHITE: 1})
    service.close()
    assert open_service().watch(game).next(30).event.ply == 1


def test_flags_fall_and_bots_move_in_games_that_nobody_asks_for(open_service, time, monkeypatch):
    monkeypatch.setattr(upkeep, "QUIET_SECONDS", 0.05)
    monkeypatch.setattr(upkeep, "BEAT_SECONDS", 0.05)
    first = open_service()
    first._actions.upkeep.bots.summon = lambda terms: None
    first.create(ANN, BOB, clock="60")
    botted, untimed = first.create(ANN, BOB, bots={WHITE: 1}), first.create(ANN, BOB)
    first.close()
    service, peer = open_service(), open_service()
    eventually(lambda: (botted, 1) in service._actions.store.quiet_games(time()))
    peer.create(ANN, BOB, clock="60")
    peer.close()
    time.advance(61)
    eventually(lambda: len(service.games(ANN, finished=True)) == 2)
    assert untimed not in service._actions.games.by_id


def test_a_service_that_joins_a_running_one_gives_no_time_back(open_service, time):
    first = open_service()
    game = first.create(ANN, BOB, clock="60")
    time.advance(10)
    second = open_service()
    for service in (first, second):
        eventually(lambda: service.snapshot(game).clocks == (50, 60))  # noqa: B023


def test_nobody_is_charged_while_writes_stall_or_fail(service, time, monkeypatch):
    game, store = service.create(ANN, BOB, clock="60"), service._actions.store
    insert = store._insert
    with monkeypatch.context() as patch:
        patch.setattr(store, "_insert", lambda *rows: (time.advance(2), insert(*rows))[1])
        service.play(game, "e4")
        patch.setattr(store, "_insert", lambda *_: 1 / 0)
        with pytest.raises(StoreError):
            service.play(game, "e5")
        for _ in range(3):
            time.advance(30)
            assert service.snapshot(game).clocks == (60, 60)
    service.play(game, "e5")
    time.advance(5)
    assert service.make_move(game, "d2", "d4")
    assert service.snapshot(game).clocks == (55, 60)


@only(["sqlite"])
def test_no_flag_falls_in_any_game_while_a_commit_is_stalled(service, time, tmp_path):
    moving, waiting = (service.create(ANN, BOB, clock="60") for _ in range(2))

    def stall(connection):
        sleep(0.2)
        time.advance(100)
        sleep(0.2)
        connection.rollback()

    with closing(sqlite3.connect(tmp_path / "games.db", check_same_thread=False)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        all_at_once(partial(service.play, moving, "e4"), partial(stall, connection))
    assert [service.snapshot(game).clocks for game in (moving, waiting)] == [(60, 60)] * 2


@only(["sqlite"])
def test_outages_that_overlap_count_once_and_in_full(service, time):
    uptime, began = service._actions.uptime, time()
    time.advance(30)
    for first, last in [(28, 29), (20, 30), (2, 9), (5, 7)]:
        uptime._witnessed.append(Outage(began + first, began + last))
    uptime.vouch().awaited()
    assert uptime.seconds_down_since(began + 4) == 15


@only(["sqlite"])
def test_a_fork_is_refused(service, monkeypatch):
    game = service.create(ANN, BOB)
    with monkeypatch.context() as patch:
        patch.setattr(os, "getpid", lambda: 0)
        with pytest.raises(StoreError, match="fork"):
            service.play(game, "e4")


@pytest.mark.no_tables
def test_two_services_on_one_database(open_service):
    first, second = all_at_once(open_service, open_service)
    game = first.create(ANN, BOB, rules=DrawRules.NONE)
    watch = second.watch(game)
    for ply in range(0, 40, 2):
        won = all_at_once(
            *(partial(each.make_move, game, *SHUFFLE[ply % 4]) for each in (first, second))
        )
        assert sum(won) == 1
        assert (first, second)[won[0]].make_move(game, *SHUFFLE[ply % 4 + 1])
    assert first.resign(game, WHITE)
    assert list(watch) == first.log(game)
    assert second.snapshot(game) == first.snapshot(game)


def test_a_service_busy_with_its_own_games_still_hears_of_another_ones(open_service):
    busy, other = open_service(), open_service()
    own, shared = (busy.create(ANN, BOB, rules=DrawRules.NONE) for _ in range(2))
    watch = busy.watch(shared)
    for ply in range(8):
        assert other.make_move(shared, *SHUFFLE[ply % 4])
        assert busy.make_move(own, *SHUFFLE[ply % 4])
        assert watch.next(30).seq == ply + 1


def test_a_variant_is_stored_whole_and_python_pieces_are_refused(open_service):
    class Camel(Piece):
        betza = "C"

    class Ghost(Piece):
        def pseudo_legal_moves(self, board, pos):
            return []

    service, start = open_service(), "k4/5/5/5/KL3 w"
    game = service.create(ANN, BOB, variant=Variant("capablanca", start=start, pieces={"L": Camel}))
    assert open_service().play(game, "Lc4").uci() == "b1c4"
    ghostly = Variant("ghostly", start=start, pieces={"L": Ghost})
    with pytest.raises(VariantError, match="Python"):
        service.create(ANN, BOB, variant=ghostly)
    with GameService() as in_memory:
        assert in_memory.play(in_memory.create(ANN, BOB, variant=ghostly), "Ka2")


@pytest.mark.no_tables
def test_the_migrations_make_todays_tables(database):
    def differences_and_version(connection):
        options = {"version_table": schema.VERSION_TABLE}
        context = MigrationContext.configure(connection, opts=options)
        return compare_metadata(context, schema.metadata), context.get_current_revision()

    with closing(Database(database)) as opened:
        assert opened.read(differences_and_version) == ([], schema.VERSION)


def version_1_file(tmp_path, *changes):
    with closing(sqlite3.connect(tmp_path / "games.db")) as connection:
        connection.executescript(";".join([VERSION_1.read_text(encoding="utf-8"), *changes]))
    return tmp_path / "games.db"


@only(["sqlite"])
@pytest.mark.no_tables
def test_a_version_1_database_opens(open_service, tmp_path, time):
    version_1_file(tmp_path)
    time.advance(1000)
    service = open_service()
    assert [str(game.outcome) for game in service.games("Zoë")] == [
        "None",
        "Black wins by checkmate",
    ]
    running = service.snapshot("running")
    assert (running.moves, running.clocks, running.draw_offer) == (("j2j4",), (297, 285), WHITE)
    assert (running.terms.variant.name, service.log("running", private=True)[-1].event.text) == (
        "capablanca",
        "hello",
    )
    assert service.play("running", "Ab6")
    assert Accounts(service._actions.store.database).holder(VERSION_1_TOKEN).name == "Ann"


@only(["sqlite"])
@pytest.mark.no_tables
def test_a_newer_database_is_refused_untouched(open_service, tmp_path):
    path = version_1_file(tmp_path, "UPDATE kingsafe_version SET version_num = '99'")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="upgrade"):
        open_service()
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


@pytest.mark.parametrize(
    "url",
    ["games.db", "mysql://a:secret@b/c", "sqlite:///{}/missing/games.db", "sqlite:///{}/notes.txt"],
)
def test_an_unusable_database_is_a_clear_error(url, tmp_path):
    (tmp_path / "notes.txt").write_text("not a database, and long enough to show it" * 9)
    with pytest.raises(StoreError) as raised:
        GameService(url.format(tmp_path))
    assert "secret" not in str(raised.value)


@only(["sqlite"])
def test_a_full_disk_changes_nothing_and_is_recovered_from(service, tmp_path):
    game, lobby = service.create(ANN, BOB), Matchmaker(service)
    watch, seek = service.watch(game), lobby.seek("Cy")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1, limits[1]))
    try:
        for write in (partial(service.make_move, game, "e2", "e4"), partial(lobby.seek, "Di")):
            with pytest.raises(StoreError, match="failed"):
                write()
        assert (service.snapshot(game).ply, watch.next(0)) == (0, None)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert service.make_move(game, "d2", "d4")
    assert watch.next(0).event.san == "d4"
    assert lobby.seek("Ed").game_id == seek.wait(0) is not None


@pytest.mark.slow
@only(["postgres"])
def test_a_database_that_goes_away_and_comes_back(open_service, postgres, time):
    service, other = open_service(), open_service()
    game = service.create(ANN, BOB, clock="60")
    watch = other.watch(game)
    postgres.stop()
    try:
        with pytest.raises(StoreError) as raised:
            service.make_move(game, "e2", "e4")
        assert PASSWORD not in str(raised.value)
        eventually(other._actions.uptime.is_doubtful)
        time.advance(600)
        assert service.snapshot(game).outcome is None
    finally:
        postgres.start()
    assert service.make_move(game, "d2", "d4")
    assert (watch.next(30).event.san, other.snapshot(game).clocks) == ("d4", (60, 60))


@only(["sqlite"])
def test_writes_to_a_held_database_fail_together_and_change_nothing(service, tmp_path, monkeypatch):
    games = [service.create(ANN, BOB, clock="60") for _ in range(5)]
    writes = [partial(service.play, game, "e4") for game in games]
    writes += [
        partial(service.create, ANN, BOB),
        lambda: asyncio.run(service.play_async(games[0], "d4")),
    ]

    def refusal(write):
        with pytest.raises(StoreError) as raised:
            write()
        return str(raised.value)

    with closing(sqlite3.connect(tmp_path / "games.db")) as holder, monkeypatch.context() as patch:
        patch.setattr(waiting, "CALL_SECONDS", 0.3)
        holder.execute("BEGIN IMMEDIATE")
        assert set(all_at_once(*(partial(refusal, write) for write in writes))) == {
            waiting.TOO_LATE
        }
        assert (service.snapshot(games[0]).ply, len(service.games(ANN))) == (0, 5)
    assert [service.play(game, "c4", expected_seq=0).uci() for game in games] == ["c2c4"] * 5
    assert len(service.games(ANN)) == 5


def test_a_write_whose_commit_goes_unanswered_says_so_and_can_be_retried(open_service, monkeypatch):
    service, answered = open_service(), threading.Event()
    game, store = service.create(ANN, BOB), service._actions.store
    watch, insert = service.watch(game), store._insert

    def insert_and_stall_after_the_commit(*given):
        insert(*given)
        store.database.after_commit(answered.wait)

    with monkeypatch.context() as patch:
        patch.setattr(store, "_insert", insert_and_stall_after_the_commit)
        patch.setattr(waiting, "CALL_SECONDS", 1)
        with pytest.raises(StoreError, match="may or may not"):
            service.play(game, "e4", expected_seq=0)
    answered.set()
    assert service.play(game, "e4", expected_seq=0).uci() == "e2e4"
    assert [watch.next(30).seq, watch.next(0)] == [1, None]


def play_until_killed(url, games, pipe):
    service, telling = GameService(url), threading.Lock()

    def play(game):
        for ply in range(service.snapshot(game).ply, 20_000):
            assert service.make_move(game, *SHUFFLE[ply % 4], expected_seq=ply)
            with telling:
                pipe.send((game, ply + 1))

    all_at_once(*(partial(play, game) for game in games))


@pytest.mark.parametrize(
    "kills", [pytest.param(10, marks=pytest.mark.slow), pytest.param(100, marks=pytest.mark.soak)]
)
def test_no_acknowledged_move_is_lost_or_doubled_when_the_writer_is_killed(database, kills):
    context, rng = fork_context(), random.Random(1)
    for kill in range(kills):
        if kill % 10 == 0:
            with GameService(database) as service:
                games = [service.create(ANN, BOB, rules=DrawRules.NONE) for _ in range(4)]
            stored = dict.fromkeys(games, 0)
        ours, theirs = context.Pipe(duplex=False)
        writer = context.Process(target=play_until_killed, args=(database, games, theirs))
        writer.start()
        theirs.close()
        acknowledged = stored | dict([ours.recv()])
        sleep(rng.random() / 40)
        os.kill(writer.pid, signal.SIGKILL)
        writer.join()
        with ours, pytest.raises(EOFError):  # noqa: PT012
            while True:
                acknowledged.update([ours.recv()])
        with GameService(database) as service:
            for game in games:
                moves = service.snapshot(game).moves
                assert acknowledged[game] <= len(moves) <= acknowledged[game] + 1
                assert moves == tuple("".join(SHUFFLE[ply % 4]) for ply in range(len(moves)))
                stored[game] = len(moves)


def test_watchers_hear_the_move_that_beat_a_cancelled_one(open_service):
    here, there = open_service(), open_service()
    game = here.create(ANN, BOB)
    watch = here.watch(game)

    async def play_and_cancel():
        there.play(game, "e4")
        playing = asyncio.create_task(here.play_async(game, "d4", expected_seq=0))
        await asyncio.sleep(0)
        playing.cancel()

    asyncio.run(play_and_cancel())
    assert watch.next(10).event.move.uci() == "e2e4"


@pytest.mark.slow
@only(["memory", "sqlite"])
def test_ctrl_c_at_any_call_leaves_a_game_unlocked_and_whole(service):
    for calls in count():
        game, left = service.create(ANN, BOB, clock="60"), iter(range(calls))
        watch = service.watch(game, private=True)

        def interrupt(frame, event, _, left=left):
            is_checkpoint = event in ("call", "c_return")  # where Python handles a signal
            if is_checkpoint and "kingsafe" in frame.f_code.co_filename and next(left, -1) < 0:
                raise KeyboardInterrupt  # which also unsets this function

        try:
            sys.setprofile(interrupt)
            service.play(game, "e4")
            service.snapshot(game)
            service.resign(game, BLACK)
            break
        except KeyboardInterrupt:
            pass
        finally:
            sys.setprofile(None)
        service.say(game, WHITE, "Still here")
        snapshot, live = service.snapshot(game), service._actions.games.get(game)
        assert live.rows == service._actions.store.rows_after(live.number, 0)
        assert service.games(ANN, limit=1)[0].outcome == snapshot.outcome
        assert [entry.seq for entry in service.log(game, private=True)] == [
            *range(1, snapshot.seq + 1)
        ]
        assert watch.next(30) == service.log(game, private=True)[0]
    assert calls > 100


@only(["memory"])
def test_the_bot_takes_its_opponents_in_turn(open_service):
    service, bot = open_service(bot_threads=1), Player("Bot", WHITE)
    busy = [service.create(bot, BOB, bots={WHITE: 8}) for _ in range(12)]
    game = service.create(bot, Player("Cy", BLACK), bots={WHITE: 1})
    assert service.watch(game).next(60)
    assert sum(service.snapshot(each).ply for each in busy) < 6


def test_every_sqlite_connection_flushes_to_the_disk_itself(tmp_path):
    def settings(connection):
        names = ("journal_mode", "synchronous", "fullfsync", "checkpoint_fullfsync")
        return [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]

    with closing(Database(f"sqlite:///{tmp_path / 'games.db'}")) as database:
        assert database.write(settings) == database.read(settings) == ["wal", 2, 1, 1]
