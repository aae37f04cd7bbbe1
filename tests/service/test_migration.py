"""Stored formats 1 and 2 become today's, on both databases."""

import json
from contextlib import closing
from operator import itemgetter

import pytest
from sqlalchemy import select

from kingsafe import Color, GameEnded
from kingsafe.server import create_app
from kingsafe.service.ratings import speed_of
from kingsafe.service.store import schema
from kingsafe.service.store.database import Database
from tests.service.released import HERE, asker, cut_to, games_in, restore
from tests.support import eventually

SHOWN, SHOWN_2 = (  # by the releases that wrote them
    json.loads((HERE / name).read_text(encoding="utf-8"))
    for name in ("released.json", "format_2.json")
)

pytestmark = pytest.mark.no_tables


def test_old_games_are_whole_described_and_unrated(database, open_service, time):
    restore(database, "released.sql", "1")
    time.seconds = SHOWN["now"]
    service = open_service()
    found = games_in(service)
    assert found == {key: SHOWN[key] for key in found}
    with closing(Database(database)) as opened:
        rows = opened.rows(select(schema.games))
    for row in rows:
        snapshot = service.snapshot(row.id)
        ends = [entry.at for entry in service.log(row.id) if isinstance(entry.event, GameEnded)]
        assert (row.variant, row.speed) == (
            snapshot.terms.variant.name,
            speed_of(snapshot.terms.clock),
        )
        assert (row.ended, row.plies) == ((ends[0], snapshot.ply) if ends else (None, None))
        assert (row.rated, snapshot.terms.rated) == (False, False)
    assert len({row.speed for row in rows}) > 2
    assert service.resign("running", Color.WHITE)
    assert service.ratings("Ann") == {}


@pytest.fixture
def ask_format_2(database, open_service, time):
    restore(database, "format_2.sql", "2")
    time.seconds = SHOWN_2["now"]
    return asker(create_app(open_service()), SHOWN_2["tokens"])


def test_a_club_of_format_2_is_whole_and_goes_on(ask_format_2, time):
    ask, swiss = ask_format_2, SHOWN_2["swiss"]
    answers = {path: then for path, then in SHOWN_2.items() if path.startswith("/")}
    assert len(answers) == 22
    for path in answers:
        then, now = answers[path], ask("Olga", "GET", path)
        if "/top/" in path:  # equal ratings come in any order
            now, then = (sorted(each["users"], key=itemgetter("id")) for each in (now, then))
        assert cut_to(then, now) == then, path
    for name in SHOWN_2["tokens"]:
        account = ask(name, "GET", "/api/account")
        assert account["username"] == account["displayName"] == name.removesuffix(" again")
    assert ask("Bob", "POST", f"/api/challenge/{SHOWN_2['challenge']}/accept") == {"ok": True}

    _, first, second = answers[f"{swiss}/table"]["rounds"][1]["pairings"]
    assert ask("Bob", "GET", f"/api/board/game/{first['gameId']}/chat")[0]["text"] == "Good luck"
    assert ask("Bob", "POST", f"/api/board/game/{first['gameId']}/move/e7e6") == {"ok": True}
    for board in (first, second):
        ask(board["white"], "POST", f"/api/board/game/{board['gameId']}/resign")
    eventually(lambda: "ok" in ask("Olga", "POST", f"{swiss}/schedule-next-round"))
    time.seconds += 1
    (third,) = eventually(lambda: ask("Olga", "GET", f"{swiss}/table")["rounds"][2:], 60)
    paired = {board[side] for board in third["pairings"] for side in ("white", "black")}
    byes = {each["username"]: each["points"] for each in third["byes"]}
    assert byes.pop("Di-Di") == 0.5
    assert paired | byes.keys() == {"Ann", "Bob", "Eve", "Flo", "Robo"}  # Cy_3 never came
