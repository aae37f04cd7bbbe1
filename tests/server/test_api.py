"""What Kingsafe adds to the protocol, who may do what, and the limits."""

import asyncio
import json
import os
import re
import signal
import socket
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import httpx
import pytest
from fastapi import FastAPI
from sqlalchemy import text

from kingsafe import ChessError, Color, DrawRules, GameService
from kingsafe.server import Limits, add_account, create_app
from kingsafe.server.streams.connections import Stream
from kingsafe.server.turns import Reader
from tests.server.running import User, play_out, refused
from tests.support import ANN, BOB, all_at_once, eventually, more_in_soak, refusal

PUBLIC = """
post/api/token/test post/api/users get/api/users/status get/api/user/{username} get/api/player
get/api/player/autocomplete get/api/player/top/{count}/{perf} get/api/bot/online get/api/seeks
get/api/user/{username}/rating-history get/api/crosstable/{first}/{second} get/api/variants
get/api/stream/game/{game_id} get/api/game/{game_id} get/api/game/{game_id}/chat get/api/games/live
get/game/export/{game_id} get/api/user/{username}/current-game get/api/games/user/{username}
post/api/games/export/_ids get/api/challenge/{challenge_id}/show get/api/team/{team}/swiss
get/api/swiss/{tournament_id} get/api/swiss/{tournament_id}/table get/swiss/{tournament_id}.trf
get/api/swiss/{tournament_id}/stream get/api/swiss/{tournament_id}/results
get/api/swiss/{tournament_id}/games get/api/tie-breaks get/health get/metrics
"""


@pytest.fixture(scope="module")
def every_route(server):
    """Each one's name, method and path, for a game, a challenge and a tournament of others'."""
    white, black, game = server.game()
    organiser = server.user(is_admin=True)
    swiss = organiser.post("/api/swiss/new/club", clock="60", nbRounds=3).json()["id"]
    white.post(f"/api/swiss/{swiss}/join")
    values = {
        "game_id": game,
        "challenge_id": white.post(f"/api/challenge/{black.name}").json()["id"],
        "tournament_id": swiss,
        **dict.fromkeys(("username", "first"), white.name),
        "second": black.name,
        "uci": "e2e4",
        "answer": "yes",
        "perf": "blitz",
        "team": "club",
        **dict.fromkeys(("count", "seconds"), 5),
    }
    paths = white.get("/openapi.json").json()["paths"]
    yield [(how + path, how, path.format(**values)) for path in paths for how in paths[path]]
    assert white.get(f"/api/game/{game}").json()["seq"] == 0
    table = white.get(f"/api/swiss/{swiss}/table").json()
    assert (table["status"], table["nbPlayers"], table["rounds"]) == ("created", 1, [])


def test_every_route_without_a_token(server, every_route):
    nobody, forger = User(server, "", None), User(server, "", "ks_wrong")
    needs = {"get/api/users/status": {"ids": "a"}, "get/api/player/autocomplete": {"term": "a"}}
    for name, method, path in every_route:
        if name in PUBLIC.split():
            with nobody.request(method, path, params=needs.get(name), stream=True) as answer:
                assert answer.ok, name
        else:
            for user in (nobody, forger):
                assert refused(user.request(method, path)) == (401, "unauthorized"), name


def test_every_route_with_an_outsiders_token(server, every_route):
    outsider, other, answers = server.user(), server.user(), Counter()
    for name, method, path in every_route:
        is_others = "_id}" in name or "/admin/" in name or "/new/" in name
        if is_others and name not in (*PUBLIC.split(), "post/api/game/{game_id}/chat"):
            form = {"text": "x"} if name.endswith("chat") and name.startswith("post") else {}
            form |= {"username": other.name} if name.endswith(("join", "withdraw", "bye")) else {}
            answer = refused(outsider.request(method, path, data=form))
            is_organisers = "/admin/" in name or "/swiss/" in name
            assert answer == ((403, "forbidden") if is_organisers else (404, "not_found")), name
            answers[answer[0]] += 1
    assert answers == {403: 19, 404: 24}


def test_every_route_refuses_by_name_a_parameter_that_it_does_not_have(server, every_route):
    organiser = server.user(is_admin=True)
    for name, method, path in every_route:
        answer = organiser.request(method, path, params={"colour": "white"})
        assert (*refused(answer), answer.json()["error"][:8]) == (400, "unsupported", "'colour'"), (
            name
        )
        if name not in ("post/api/users", "post/api/token/test", "post/api/games/export/_ids"):
            answer = organiser.request(method, path, data={"colour": "white"})
            assert "'colour'" in answer.json()["error"], name
    in_a_body = organiser.post("/api/challenge/open", **{"clock.limt": 60})
    assert "'clock.limt'" in in_a_body.json()["error"]
    assert organiser.post("/api/challenge/open", colour="", literate="false").ok


def test_nobody_acts_for_the_opponent(server):
    white, black, game = server.game()
    assert refused(black.move(game, "e2e4")) == (400, "wrong_turn")
    white.move(game, "e2e4")
    assert refused(black.move(game, "e2e4?seq=0")) == (409, "conflict")
    black.move(game, "e7e5")
    for action in (
        "draw/yes",
        "draw/yes",
        "takeback/yes",
        "takeback/yes",
        "draw/no",
        "takeback/no",
    ):
        assert white.post(f"/api/board/game/{game}/{action}").ok
    for action in ("claim-victory", "claim-draw"):
        assert refused(white.post(f"/api/board/game/{game}/{action}")) == (400, "not_allowed")
    assert white.get(f"/api/game/{game}").json()["moves"] == "e2e4 e7e5"
    black.post(f"/api/board/game/{game}/resign")
    assert white.get(f"/api/game/{game}").json()["winner"] == "white"
    challenge = white.post(f"/api/challenge/{black.name}").json()["id"]
    for user, action in ((white, "accept"), (white, "decline"), (black, "cancel")):
        assert user.post(f"/api/challenge/{challenge}/{action}").status_code == 404


def test_player_chat_stays_private(server):
    white, _, game = server.game()
    white.post(f"/api/board/game/{game}/chat", room="player", text="secret")
    white.post(f"/api/board/game/{game}/chat", room="spectator", text="hello\nall")
    white.post(f"/api/board/game/{game}/resign")
    nobody = User(server, "", None)
    with nobody.stream(f"/api/stream/game/{game}") as lines:
        assert [line["text"] for line in lines if "text" in line] == ["hello\nall"]
    assert "secret" not in nobody.get(f"/game/export/{game}").text


def test_exports_name_the_opening(start_server, tmp_path):
    (tmp_path / "names.tsv").write_text("eco\tname\tpgn\nB20\tSicilian Defense\t1. e4 c5\n")
    server = start_server(f"sqlite:///{tmp_path / 'a.db'}", "--openings", tmp_path / "names.tsv")
    white, black, game = server.game()
    play_out(white, black, game, "e2e4 c7c5 a2a3")
    assert white.client.games.export(game)["opening"] == {
        "eco": "B20",
        "name": "Sicilian Defense",
        "ply": 2,
    }
    assert '[ECO "B20"]' in white.get(f"/game/export/{game}").text
    assert "ECO" not in white.get(f"/game/export/{game}?opening=false").text


def test_retries_and_resumed_streams(server):
    white, black, game = server.game(variant="capablanca")
    play_out(white, black, game, "j2j4?seq=0 c8b6?seq=1&offeringDraw=True")
    assert white.move(game, "j2j4?seq=0").ok
    assert refused(white.move(game, "a2a4?seq=0")) == (409, "conflict")
    assert refused(white.move(game, "e4")) == (400, "invalid_move")
    with white.stream(f"/api/board/game/stream/{game}?since=1") as lines:
        assert next(lines)["state"]["moves"] == "j2j4"
        move_and_offer = next(lines)
        assert (move_and_offer["seq"], move_and_offer["bdraw"]) == (3, True)
    with white.stream(f"/api/stream/game/{game}?since=1") as lines:
        assert [next(lines)["seq"], next(lines)["seq"]] == [1, 3]
    assert "c1b3" in white.get(f"/api/game/{game}").json()["legalMoves"]


def test_threefold_is_automatic_with_a_bot_and_claimed_between_people(server):
    for is_bot, status in ((True, "draw"), (False, "started")):
        white, black, game = server.game(black=server.user(is_bot))
        play_out(white, black, game, "b1c3 b8c6 c3b1 c6b8 " * 2)
        assert white.get(f"/api/game/{game}").json()["status"]["name"] == status
    assert black.post(f"/api/board/game/{game}/draw/yes").ok  # off the move, it is only an offer
    assert white.get(f"/api/game/{game}").json()["status"]["name"] == "started"
    white.post(f"/api/board/game/{game}/draw/yes")
    assert white.get(f"/api/game/{game}").json()["termination"] == "threefold_repetition"


def test_a_flag_falls_on_the_stream(server):
    white, black, game = server.game(**{"clock.limit": 0.2, "clock.increment": 0})
    play_out(white, black, game, "e2e4 e7e5")
    with black.stream(f"/api/bot/game/stream/{game}") as lines:
        *_, last = lines
    assert last.get("state", last)["status"] == "outoftime"


def test_analyse(server):
    body = {"fen": "4k3/8/8/8/1b6/2N5/8/4K3 w", "why": "Nd5"}
    assert (
        server.user().request("POST", "/api/analyse", json=body).json()["why"]["reason"] == "pinned"
    )


@pytest.mark.parametrize(
    ("form", "code"),
    [
        ({"variant": "nonesuch"}, "invalid_variant"),
        ({"fen": "8/8"}, "invalid_position"),
        ({"clock": "fast"}, "invalid_clock"),
        ({"days": 1, "clock.limit": 60}, "invalid_clock"),
        ({"color": "red"}, "bad_request"),
        ({"fen": "x" * 20_000}, "too_large"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_challenges(server, form, code):
    assert server.user().post("/api/challenge/open", **form).json()["code"] == code


def test_hanging_up_cancels_a_seek(server):
    ann = server.user()
    with ann.stream("/api/board/seek", "POST", time=7, increment=0):
        assert waiting_seeks(server) == 1
    eventually(lambda: waiting_seeks(server) == 0)


def waiting_seeks(server):
    query = "SELECT id FROM kingsafe_challenges WHERE kind = 'seek' AND status = 'created'"
    return len(server.database.rows(text(query)))


@pytest.mark.slow
def test_limits(start_server, tmp_path):
    names = [
        "streams_per_address",
        "seeks_per_account",
        "challenges_per_account",
        "bot_games_per_account",
    ]
    options = [f"--limit={name}=1" for name in names] + [
        "--limit=streams_per_account=2",
        "--limit=first_move_seconds=1",
    ]
    server = start_server(f"sqlite:///{tmp_path}/games.db", *options)
    ann, too_many = server.user(), (429, "limit")
    game = ann.post("/api/challenge/ai", level=1, color="white").json()["id"]
    assert refused(ann.post("/api/challenge/ai", level=1)) == too_many
    assert [ann.post("/api/challenge/open").status_code for _ in range(2)] == [200, 429]
    assert refused(ann.post(f"/api/board/game/{game}/chat", text="x" * 401)) == (400, "too_large")
    with ExitStack() as streams:
        streams.enter_context(ann.stream(f"/api/stream/game/{game}"))
        assert refused(ann.get(f"/api/stream/game/{game}")) == too_many
        streams.enter_context(ann.stream("/api/board/seek", "POST", time=1))
        assert refused(ann.post("/api/board/seek", time=2)) == too_many
        streams.enter_context(ann.stream("/api/stream/event"))
        assert refused(ann.get("/api/stream/event")) == too_many
        assert ann.move(game, "e2e4").ok
    eventually(lambda: "kingsafe_streams 0.0" in ann.get("/metrics").text)
    white, _, unplayed = server.game(clock="60")
    eventually(lambda: white.get(f"/api/game/{unplayed}").json()["status"]["name"] == "aborted")


def test_a_reader_that_stalls_is_dropped():
    async def scenario():
        stream, never, ended = Stream(1000, Reader("address", ""), None), asyncio.Event(), []
        stream.cleanup.callback(ended.append, True)

        async def send(message):
            if message["type"] == "http.response.body":
                await never.wait()

        serving = asyncio.create_task(stream({}, never.wait, send))
        for _ in range(100):
            stream.put(b"x" * 60)
            await asyncio.sleep(0)
        await asyncio.wait_for(serving, 10)
        return ended

    assert asyncio.run(scenario()) == [True]


@pytest.mark.slow
def test_accounts_on_the_command_line(server, kingsafe, monkeypatch):
    monkeypatch.setenv("KINGSAFE_DB", server.url)
    token = kingsafe("user", "add", "Robo", "--bot").stdout.strip()
    robo = User(server, "Robo", token)
    assert robo.get("/api/account").json()["title"] == "BOT"
    assert "already" in refusal(kingsafe("user", "add", "robo"))
    assert "letters" in refusal(kingsafe("user", "add", "a b", "--username", "a b"))
    listed = json.loads(kingsafe("user", "list", "--json").stdout)
    expected = {"name": "Robo", "bot": True, "admin": False, "tokens": 1}
    assert any(each.items() >= expected.items() for each in listed)
    assert not any(
        token.encode() in path.read_bytes()
        for path in Path(server.url.removeprefix("sqlite:///")).parent.iterdir()
    )
    with robo.stream("/api/stream/event") as events:
        kingsafe("user", "revoke", "robo")
        assert list(events) == []
    eventually(lambda: robo.get("/api/account").status_code == 401)  # trusted for two seconds
    assert (
        User(server, "Robo", kingsafe("user", "token", "robo").stdout.strip())
        .get("/api/account")
        .ok
    )


def test_a_port_in_use_is_one_line(kingsafe):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Cannot listen" in refusal(kingsafe("serve", "--port", taken.getsockname()[1]))


def test_the_app_can_be_mounted_in_another(tmp_path):
    async def scenario(service):
        outer, app = FastAPI(), create_app(service)
        outer.mount("/chess", app)
        headers = {"Authorization": f"Bearer {add_account(app, 'ann')}"}
        async with httpx.AsyncClient(
            transport=httpx.ASGITransport(outer), base_url="http://127.0.0.1/chess", headers=headers
        ) as client:
            game = (
                await client.post("/api/challenge/ai", json={"level": 1, "color": "white"})
            ).json()["id"]
            refusal = await client.post(f"/api/board/game/{game}/move/e2e5")
            assert (refusal.status_code, set(refusal.json())) == (400, {"error", "code"})
            assert (await client.post(f"/api/board/game/{game}/move/e2e4")).json() == {"ok": True}
        return game

    with GameService(f"sqlite:///{tmp_path}/games.db") as service:
        assert service.snapshot(asyncio.run(scenario(service))).moves[0] == "e2e4"


@pytest.mark.slow
def test_the_manuals_host_application_stops_although_a_stream_is_open(kingsafe, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "server.md").read_text(encoding="utf-8")
    (tmp_path / "host.py").write_text(manual.split("```python")[-1].split("```")[0])
    token = kingsafe("user", "add", "ann", "--db", f"sqlite:///{tmp_path}/games.db").stdout.strip()
    command = [sys.executable, "-m", "uvicorn", "host:app", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as host:
        try:
            address = next(
                found[0] for line in host.stderr if (found := re.search(r"http://\S+", line))
            )
            headers = {"Authorization": f"Bearer {token}"}
            with httpx.stream(
                "GET", f"{address}/api/stream/event", headers=headers, trust_env=False
            ) as stream:
                assert stream.status_code == 200
                host.send_signal(signal.SIGINT)
                assert host.wait(30) == 0
        finally:
            host.kill()


@pytest.mark.slow
@more_in_soak("phases", "fuzzing", "coverage")
def test_schemathesis_finds_no_server_error_or_undescribed_answer(start_server, tmp_path, phases):
    rates = [f"--limit=costly_reads_per_{each}=100000" for each in ("account", "address")]
    server = start_server(f"sqlite:///{tmp_path}/games.db", *rates)  # a 429 would test nothing
    white, _, game = server.game(white=server.user(is_admin=True))
    swiss = white.post("/api/swiss/new/club", clock="60", nbRounds=3).json()["id"]
    known = {"game_id": game, "tournament_id": swiss, "path.username": server.user().name}
    lines = "".join(f'"{name}" = "{value}"\n' for name, value in known.items())
    (tmp_path / "schemathesis.toml").write_text(f"[parameters]\n{lines}")
    checks = "not_a_server_error,status_code_conformance,"
    checks += "content_type_conformance,response_schema_conformance"
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{server.address}/openapi.json",
        "--checks",
        checks,
    ]
    command += [
        "-H",
        f"Authorization: Bearer {white.token}",
        "--phases",
        phases,
        "--max-examples",
        "8",
        "--seed",
        "1",
    ]
    command += [
        "--exclude-path-regex",
        r"stream|board/seek|challenge/\{username|api/bot/game|swiss/.*/delete",
    ]  # they would never finish, repeat /api/board, or leave the rest no tournament
    done = subprocess.run(
        command,
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=False,
        env=os.environ | {"NO_PROXY": "127.0.0.1"},
    )
    assert done.returncode == 0, done.stdout.partition("WARNINGS")[0][-6000:]


def test_terms_are_read_or_refused_but_never_dropped(server):
    ann, bob = server.user(), server.user()
    path = f"/api/challenge/{bob.name}"
    assert ann.post(f"{path}?days=3").json()["timeControl"]["daysPerTurn"] == 3
    for options in ({"files": {"days": (None, "3")}}, {"data": "three days"}):
        assert refused(ann.request("POST", path, **options)) == (400, "bad_request")
    for clock in ({"clock": "30s/move"}, {"clock.limit": 0}):
        assert refused(ann.post(path, **clock)) == (400, "invalid_clock")


def test_a_bare_offering_draw_offers_one(server):
    white, black, game = server.game()
    play_out(white, black, game, "e2e4 e7e5?offeringDraw")
    with black.stream(f"/api/board/game/stream/{game}") as events:
        assert next(events)["state"]["bdraw"]


def test_people_are_told_why_they_cannot_agree_a_draw_before_each_has_moved(server):
    white, black, game = server.game()
    assert white.post(f"/api/board/game/{game}/draw/yes").ok
    assert white.move(game, "e2e4?offeringDraw").ok
    answer = black.post(f"/api/board/game/{game}/draw/yes")
    assert (answer.status_code, "each side has moved" in answer.json()["error"]) == (400, True)
    assert black.move(game, "e7e5?offeringDraw").ok
    assert white.get(f"/api/game/{game}").json()["termination"] == "agreement"


def test_a_retry_with_seq_is_no_new_move_after_a_takeback(server):
    white, black, game = server.game()
    assert [white.move(game, "e2e4?seq=0").ok for _ in range(2)] == [True, True]
    for user in (white, black):
        user.post(f"/api/board/game/{game}/takeback/yes")
    assert refused(white.move(game, "e2e4?seq=0")) == (409, "conflict")
    assert white.move(game, "d2d4?seq=3").ok


@pytest.mark.parametrize(
    "start",
    [
        b"GET /",
        b"GET /health HTTP/1.1\r\nCookie: ",
        b"POST /api/token/test HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nx\r\n0\r\nLate: ",
    ],
    ids=["url", "header", "trailer"],
)
def test_a_long_head_is_refused_without_waiting_for_its_end(server, start):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(start + b"x" * 66_000)
        assert connection.recv(1000).startswith(b"HTTP/1.1 431")
    nobody = User(server, "", None)
    for _ in range(3):  # each request on a connection has the whole allowance
        assert nobody.request("GET", "/health", headers={"Cookie": "x" * 30_000}).ok


def test_a_replay_begins_as_late_as_it_must_to_fit_the_backlog(tmp_path):
    async def lines(client, path):
        answer = await client.get(path)
        assert len(answer.content) < 10_000 + len(next(answer.iter_lines())) + 200
        return [json.loads(line) for line in answer.iter_lines()]

    async def scenario(app):
        headers = {"Authorization": f"Bearer {add_account(app, 'Ann')}"}
        async with httpx.AsyncClient(
            transport=httpx.ASGITransport(app), base_url="http://127.0.0.1", headers=headers
        ) as client:
            own = await lines(client, "/api/board/game/stream/long?since=0")
            return own, await lines(client, "/api/stream/game/long")

    with GameService(f"sqlite:///{tmp_path}/games.db") as service:
        service.create(ANN, BOB, game_id="long", rules=DrawRules.NONE)
        for move in ["Nc3", "Nc6", "Nb1", "Nb8"] * 75:
            service.play("long", move)
        service.resign("long", Color.WHITE)
        own, seen = asyncio.run(scenario(create_app(service, Limits(backlog_bytes=20_000))))
    assert len(own[0]["state"]["moves"].split()) == own[0]["seq"] < 300
    for told in (own, seen[1:]):
        assert [line["seq"] for line in told] == [*range(told[0]["seq"], 302)]


def test_the_first_to_accept_an_open_challenge_can_withdraw(server):
    host, first, second, third = (server.user() for _ in range(4))
    game = host.post("/api/challenge/open", color="white").json()["id"]
    for user, action in [
        (first, "accept"),
        (first, "cancel"),
        (second, "accept"),
        (third, "accept"),
    ]:
        assert user.post(f"/api/challenge/{game}/{action}").ok
    assert second.move(game, "e2e4").ok


@pytest.mark.slow
def test_the_limit_on_games_holds_for_the_challenger_too(start_server, tmp_path):
    server = start_server(f"sqlite:///{tmp_path / 'games.db'}", "--limit", "games_per_account=1")
    ann, bob, cy = (server.user() for _ in range(3))
    first, second = (ann.post(f"/api/challenge/{other.name}").json()["id"] for other in (bob, cy))
    assert bob.post(f"/api/challenge/{first}/accept").ok
    assert refused(cy.post(f"/api/challenge/{second}/accept")) == (429, "limit")


@pytest.mark.parametrize(
    "limit", [{"stalled_seconds": 99999999}, {"chat_characters": 2001}, {"request_seconds": 0}]
)
def test_a_limit_out_of_range(limit):
    with pytest.raises(ChessError, match="is from"):
        Limits(**limit)


def test_a_bad_limit_on_the_command_line_is_one_line(kingsafe):
    assert "is from" in refusal(kingsafe("serve", "--limit", "streams=0"))


def test_a_mistyped_database_is_not_made(kingsafe, tmp_path):
    assert "no database" in refusal(
        kingsafe("user", "list", "--db", f"sqlite:///{tmp_path}/typo.db")
    )
    assert not list(tmp_path.iterdir())


def test_a_clock_that_could_not_be_read_back_is_refused_before_it_is_stored(server):
    ann, bob = server.user(), server.user()
    answer = ann.post(f"/api/challenge/{bob.name}", clock=":".join(["1/1h"] * 30))
    assert refused(answer) == (400, "invalid_clock")
    assert bob.get("/api/challenge").json() == {"in": [], "out": []}


@pytest.mark.slow
def test_requests_sent_together_cannot_pass_a_limit(start_server, tmp_path):
    server = start_server(f"sqlite:///{tmp_path}/games.db", "--limit=bot_games_per_account=2")
    ann = server.user()
    asks = [partial(ann.on(server).post, "/api/challenge/ai", level=1) for _ in range(20)]
    assert sorted(answer.status_code for answer in all_at_once(*asks)) == [201] * 2 + [429] * 18


def test_what_middleware_adds_to_one_answer_stays_out_of_the_next(tmp_path):
    async def scenario(service):
        outer, app = FastAPI(), create_app(service)
        outer.mount("/", app)

        @outer.middleware("http")
        async def mark(request, answer):
            response = await answer(request)
            response.headers.append("x-visit", request.url.path)
            return response

        tokens = [add_account(app, player.name) for player in (ANN, BOB)]
        game = service.create(ANN, BOB)
        moves = [f"/api/board/game/{game}/move/{uci}" for uci in ("f2f3", "e7e5", "g2g4", "d8h4")]
        async with httpx.AsyncClient(
            transport=httpx.ASGITransport(outer), base_url="http://127.0.0.1"
        ) as client:
            for ply, path in enumerate([*moves, *[f"/api/stream/game/{game}"] * 2]):
                headers = {"Authorization": f"Bearer {tokens[ply % 2]}"}
                answer = await client.request("POST" if ply < 4 else "GET", path, headers=headers)
                assert (answer.status_code, answer.headers.get_list("x-visit")) == (200, [path])

    with GameService(f"sqlite:///{tmp_path}/games.db") as service:
        asyncio.run(scenario(service))


def test_the_server_needs_a_file(kingsafe):
    assert "sqlite:///FILE" in refusal(kingsafe("user", "add", "ann", "--db", "sqlite:///:memory:"))
