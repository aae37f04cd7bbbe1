from contextlib import suppress
from functools import partial

import requests

from kingsafe import Board
from tests.postgres import PASSWORD
from tests.server.running import User, play_out, until
from tests.support import all_at_once, eventually, random_game


def test_two_servers_on_one_postgresql_and_one_is_killed(start_server, postgres):
    url = postgres.new_database()
    one, two = start_server(url), start_server(url, "--workers", "2")
    assert PASSWORD not in one.first_line
    white, black = one.user(), two.user()
    with black.stream("/api/stream/event") as events:
        game = white.post(f"/api/challenge/{black.name}", color="white", clock="600").json()["id"]
        assert until(events, "challenge")["challenge"]["id"] == game
        black.post(f"/api/challenge/{game}/accept")
        with (
            black.stream(f"/api/board/game/stream/{game}") as states,
            User(two, "", None).stream(f"/api/stream/game/{game}") as seen,
        ):
            play_out(white, black, game, "f2f3 e7e5")
            postgres.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'"
            )
            assert white.move(game, "g2g4").ok
            assert next(state for state in states if state.get("moves") == "f2f3 e7e5 g2g4")
            one.process.kill()
            assert white.on(two).move(game, "g2g4?ply=2").ok
            assert black.move(game, "d8h4").ok
            assert [line["lm"] for line in seen if "lm" in line] == ["f2f3", "e7e5", "g2g4", "d8h4"]
        assert until(events, "gameFinish")["game"]["winner"] == "black"


def test_seeks_and_presence_cross_servers(start_server, postgres):
    url = postgres.new_database()
    one, two = start_server(url), start_server(url)
    ann, bob = one.user(), two.user()
    with ann.stream("/api/board/seek", "POST", time=5) as waiting:
        eventually(lambda: bob.get(f"/api/users/status?ids={ann.name}").json()[0]["online"])
        assert bob.post("/api/board/seek", time=5).ok
        assert list(waiting) == []
    assert len(ann.get("/api/account/playing").json()["nowPlaying"]) == 1


def test_a_database_that_is_away_is_a_503(start_server, postgres):
    white, _, game = start_server(postgres.new_database()).game()
    postgres.stop()
    try:
        assert [white.move(game, "e2e4").status_code, white.get("/health").status_code] == [
            503,
            503,
        ]
    finally:
        postgres.start()
    assert white.move(game, "e2e4").ok
    assert white.get("/health").ok


def test_no_acknowledged_move_is_lost_when_the_server_is_killed_under_load(start_server, tmp_path):
    url = f"sqlite:///{tmp_path}/games.db"
    server, acknowledged = start_server(url), {}
    tables = [server.game() for _ in range(8)]

    def play(white, black, game):
        with suppress(requests.RequestException):
            for ply, move in enumerate(random_game(Board(), 1, 300)):
                assert (white, black)[ply % 2].move(game, move).ok
                acknowledged[game] = ply + 1

    def kill():
        eventually(lambda: sum(acknowledged.copy().values()) > 200)
        server.process.kill()

    all_at_once(kill, *(partial(play, *table) for table in tables))
    onlooker = User(start_server(url), "", None)
    for game, plies in acknowledged.items():
        assert onlooker.get(f"/api/game/{game}").json()["turns"] in (plies, plies + 1)


def test_a_shutdown_ends_streams_cleanly(start_server, tmp_path):
    server = start_server(f"sqlite:///{tmp_path}/games.db")
    white, _, game = server.game()
    with white.stream(f"/api/board/game/stream/{game}") as states:
        server.process.terminate()
        assert [state["type"] for state in states] == ["gameFull"]
    assert server.process.wait(30) == 0


def test_another_server_tells_of_each_action_whole(start_server, postgres):
    url = postgres.new_database()
    one, two = start_server(url), start_server(url)
    white, black, game = one.game()
    with (
        black.on(two).stream(f"/api/board/game/stream/{game}") as states,
        User(two, "", None).stream(f"/api/stream/game/{game}") as seen,
    ):
        play_out(white, black, game, "f2f3 e7e6")
        for user in (white, black):
            assert user.post(f"/api/board/game/{game}/takeback/yes").ok
        play_out(white, black, game, "g2g4 e7e5 f2f3 d8h4")
        plies = [len(line["moves"].split()) for line in states if line["type"] == "gameState"]
        assert plies == [1, 2, 2, 0, 1, 2, 3, 4]
        assert list(seen)[-1]["status"]["name"] == "mate"
