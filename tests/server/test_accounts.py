"""Names, sign-in links and sessions, and who may read the metrics."""

import asyncio
import json
import re
import sys
import time

import httpx
import pytest
from sqlalchemy import select, update

from kingsafe import ChessError, GameService, pgn
from kingsafe.cli.serve import _first_link
from kingsafe.server import add_account, create_app, links
from kingsafe.server.names import checked_display_name, folded, usernames_for
from kingsafe.service.store import schema
from tests.support import all_at_once, eventually, refusal


class Club:
    """A server in this process. Requests are the organiser's, unless they give another token."""

    def __init__(self, service):
        self.app = create_app(service, page=True)
        self.database = self.app.state.context.hosting.database
        self.token = add_account(self.app, "Olga", admin=True)

    def request(self, method, url, token=..., client="127.0.0.1", headers=(), **form):
        token = self.token if token is ... else token
        headers = dict(headers) | ({"Authorization": f"Bearer {token}"} if token else {})
        transport = httpx.ASGITransport(self.app, client=(client, 1))

        async def ask():
            async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as own:
                return await own.request(method, url, headers=headers, data=form)

        return asyncio.run(ask())

    def get(self, path, token=...):
        return self.request("GET", path, token).json()

    def post(self, path, token=..., **form):
        return self.request("POST", path, token, **form).json()

    def add(self, name, **form):
        return self.post("/api/admin/users", displayName=name, **form)

    def sign_in(self, code):
        return self.post("/page/sign-in", None, code=code).get("token")

    def holder(self, token):
        found = self.request("POST", "/api/account/link", token)
        return found.json()["username"] if found.is_success else None

    def listed(self, token=...):
        return {each["username"]: each for each in self.get("/api/admin/users", token)}


@pytest.fixture
def club(database):
    with GameService(database) as service:
        yield Club(service)


on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


@pytest.mark.parametrize(
    ("typed", "shown", "username"),
    [
        ("ann_b", "ann_b", "ann_b"),
        ("Smith, John", "Smith, John", "Smith-John"),
        ("Jose\u0301", "José", "Jose"),
        ("\ufeff Mary\u00a0\tJones\u202c\r\n", "Mary Jones", "Mary-Jones"),
        ("Seán O\u2019Brien", "Seán O\u2019Brien", "Sean-OBrien"),
        ("Дарья", "Дарья", "Darya"),
        ("Ai", "Ai", "Ai2"),
        ("é" * 60, "é" * 60, "e" * 24),
    ],
)
def test_a_name_is_tidied_and_gives_a_username(typed, shown, username):
    assert checked_display_name(typed) == shown
    assert next(usernames_for(shown)) == username
    assert folded(typed.upper()) == folded(shown)


@pytest.mark.parametrize(
    "name", ["", " ", "...", "a\nb", "a\x1b[2J", "a\0", "a\ud800", "a" * 61, "ai"]
)
def test_what_is_no_name_is_refused(name):
    with pytest.raises(ChessError, match="will not do"):
        checked_display_name(name)


def test_a_name_that_is_typed_means_one_account(club):
    made = [club.add(name)["username"] for name in ("José", "Josè", "Mary Jones")]
    assert made == ["Jose", "Jose2", "Mary-Jones"]
    assert club.add("Ann Lee", username="ann")["username"] == "ann"
    assert "already" in club.add("MARY  jones")["error"]
    assert "already (Ann Lee)" in club.add("Ann")["error"]
    assert "letters" in club.add("Bob", username="b b")["error"]
    assert "displayName" in club.post("/api/admin/users")["error"]
    assert "already" in club.post("/api/admin/users/ann/rename", displayName="jose2")["error"]
    assert club.post("/api/admin/users/ann/rename", displayName="Lee")["displayName"] == "Lee"
    assert "already" in club.post("/api/admin/users", username="lee")["error"]
    assert club.get("/api/user/JOSÈ")["id"] == "jose2"
    assert club.get("/api/user/a%00")["code"] == "not_found"
    assert club.get("/api/player/autocomplete?term=jo") == made
    assert club.get("/api/player/autocomplete?term=%25") == []
    assert club.post("/api/challenge/mary jones")["destUser"]["displayName"] == "Mary Jones"


@on_sqlite
def test_a_new_name_shows_in_old_games_even_from_another_process(club, database, kingsafe):
    john = club.add("Smith, John")["token"]
    game = club.post("/api/admin/games", white="Smith, John", black="Olga")["id"]
    club.post(f"/api/board/game/{game}/chat", john, text="Hello", room="spectator")

    def white():
        text = club.request("GET", f"/game/export/{game}").text
        return pgn.parse(text)[0].tags["White"]

    assert white() == "Smith, John"
    name = 'John "Jack" Smith \\'
    assert kingsafe("user", "rename", "smith, john", name, "--db", database).returncode == 0
    eventually(lambda: white() == name)
    player = club.get(f"/api/game/{game}")["players"]["white"]["user"]
    assert (player["name"], player["displayName"]) == ("Smith-John", name)
    assert club.get(f"/api/game/{game}/chat")[0]["displayName"] == name


def test_a_closed_account_keeps_only_its_games(club):
    ann = club.add("Ann")["token"]
    game = club.post("/api/admin/games", white="Ann", black="Olga", rated=True, clock="60")["id"]
    club.post(f"/api/board/game/{game}/move/e2e4", ann)
    club.post(f"/api/board/game/{game}/move/e7e5")
    club.post(f"/api/board/game/{game}/resign")
    assert club.get("/api/player/top/1/bullet")["users"][0]["id"] == "ann"
    challenge = club.post("/api/challenge/Olga", ann)["id"]
    club.post("/api/board/seek", ann, days=3)
    code = club.post("/api/admin/users/ann/link")["link"]

    assert "your own" in club.post("/api/admin/users/olga/close")["error"]
    assert club.post("/api/admin/users/ann/close")["disabled"]
    assert (club.holder(ann), club.sign_in(code), club.get("/api/seeks")) == (None, None, [])
    assert "error" in club.post(f"/api/challenge/{challenge}/accept")
    for path in ("/api/challenge/ann", "/api/admin/users/ann/link", "/api/admin/users/ann/token"):
        assert club.post(path)["error"] == "The account of Ann is closed."
    assert "closed account" in club.add("ann")["error"]
    assert club.get("/api/player/autocomplete?term=a") == []
    assert club.get("/api/player/top/1/bullet")["users"][0]["id"] == "olga"
    assert club.get("/api/user/ann")["count"]["win"] == 1
    assert '[White "Ann"]' in club.request("GET", "/api/games/user/ann").text

    assert "disabled" not in club.post("/api/admin/users/ann/reopen")
    assert club.holder(ann) is None
    assert club.holder(club.sign_in(club.post("/api/admin/users/ann/link")["link"])) == "Ann"


def test_a_link_gives_one_session_which_signing_out_ends(club):
    token = club.add("Ann")["token"]
    code = club.post("/api/admin/users/ann/link")["link"]
    assert club.holder(code) is None
    assert club.post("/page/link", None, code=code)["username"] == "Ann"
    (laptop,) = filter(None, all_at_once(*[lambda: club.sign_in(code)] * 4))
    assert "has been used" in club.post("/page/link", None, code=code)["error"]
    phone = club.sign_in(club.post("/api/account/link", laptop)["link"])
    assert [club.listed()["Ann"][key] for key in ("tokens", "sessions")] == [1, 2]

    assert club.post("/page/sign-out", laptop) == {"ok": True}
    assert [*map(club.holder, (laptop, phone, token))] == [None, "Ann", "Ann"]
    assert club.sign_in(token) is None


@on_sqlite
def test_a_link_lasts_a_week_or_until_the_next(club):
    first = club.add("Ann", link=True)["link"]
    assert club.listed()["Ann"]["tokens"] == 0
    second = club.post("/api/admin/users/ann/link")["link"]
    days = (club.listed()["Ann"]["linkExpiresAt"] / 1000 - time.time()) / 86400
    assert (club.sign_in(first), round(days, 1)) == (None, 7)
    a_week_on = update(schema.links).values(expires=schema.links.c.expires - links.LIFE - 1)
    club.database.write(lambda connection: connection.execute(a_week_on))
    assert club.sign_in(second) is None
    assert "linkExpiresAt" not in club.listed()["Ann"]


@on_sqlite
def test_only_its_maker_is_shown_a_link_again(club):
    code, other = club.add("Ann", link=True)["link"], club.add("Otto", admin=True)["token"]
    assert club.listed()["Ann"]["link"] == code
    assert {"link", "linkExpiresAt"} & club.listed(other)["Ann"].keys() == {"linkExpiresAt"}
    stored = [str(value) for row in club.database.rows(select(schema.links)) for value in row]
    assert stored
    assert not any(map(club.sign_in, stored))
    assert club.sign_in(code)
    assert "link" not in club.listed()["Ann"]


@on_sqlite
def test_a_lost_phone_is_signed_out_but_not_the_browser_that_asks(club):
    phone, laptop = (club.sign_in(club.post("/api/account/link")["link"]) for _ in range(2))
    code = club.post("/api/admin/users/olga/link", laptop, revoke=True)["link"]
    tokens = [phone, club.token, laptop, club.sign_in(code)]
    held = [club.app.state.context.accounts.holder(token) for token in tokens]
    assert [*map(bool, held)] == [False, False, True, True]


@on_sqlite
def test_metrics_are_for_this_machine_and_for_organisers(club):
    def status(token=None, **options):
        return club.request("GET", "/metrics", token, **options).status_code

    assert status() == status(client="::1", headers={"Host": "localhost:8080"}) == 200
    elsewhere = [{"client": "192.0.2.7"}, {"headers": {"Host": "club.example"}}]
    for name in ("X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP", "Forwarded", "Via"):
        elsewhere.append({"headers": {name: "127.0.0.1"}})
    ann = club.add("Ann")["token"]
    for options in elsewhere:
        assert [status(token, **options) for token in (None, ann, club.token)] == [401, 403, 200]


@on_sqlite
def test_names_and_links_on_the_command_line(club, database, kingsafe, monkeypatch):
    monkeypatch.setenv("KINGSAFE_DB", database)
    assert "server's address" in refusal(kingsafe("user", "add", "Bob", "--link", "club.example"))
    assert "No browser" in refusal(kingsafe("user", "add", "Bob", "--link", "http://0.0.0.0:8080"))
    made = kingsafe("user", "add", "Mary Jones")
    assert made.stderr == "The username of Mary Jones is Mary-Jones.\n"
    assert re.fullmatch(r"ks_\S+\n", made.stdout)
    for command in ("add", "token"):
        printed = kingsafe("user", command, "Bob", "--link", "https://club.example/").stdout
        code = re.fullmatch(r"https://club\.example/#link=(\S+)\n", printed)[1]
        assert club.holder(club.sign_in(code)) == "Bob"
    kingsafe("user", "close", "mary jones")
    assert [" ".join(line.split()) for line in kingsafe("user", "list").stdout.splitlines()] == [
        "Bob 0 tokens, 2 browsers",
        "Mary-Jones 0 tokens, closed, shown as Mary Jones",
        "Olga 1 token, organiser",
    ]
    kingsafe("user", "reopen", "mary jones")
    assert not any(each["closed"] for each in json.loads(kingsafe("user", "list", "--json").stdout))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "█" in kingsafe("user", "token", "Bob", "--link", "https://club.example").stdout


@on_sqlite
def test_a_new_club_is_offered_a_link_until_someone_is_in(database):
    with GameService(database) as service:
        stored = create_app(service).state.context.hosting.database
        first, second = _first_link(stored), _first_link(stored)
        with pytest.raises(ChessError, match="has been used"):
            links.use_link(stored, first)
        assert links.use_link(stored, second)
        assert _first_link(stored) is None
