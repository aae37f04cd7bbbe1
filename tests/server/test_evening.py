"""A club's evening, through unmodified berserk."""

import time
from collections import Counter

import pytest

from kingsafe import pgn
from kingsafe.competition import Rating
from tests.server.running import User
from tests.support import eventually

TITLE = 'Tuesday "Cup" \\ {5} [Zoë]'
REASON = 'A phone rang: "Für Elise" } ] 1-0'
NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"]


def play(people, board):
    """Whoever comes first in the alphabet wins, but Ann is held to a draw by Bob."""
    white, black = (people[board[side]].client.board for side in ("white", "black"))
    game = board["gameId"]
    made = people["Ann"].client.games.export(game)["moves"].split()
    for side, move in [(white, "e2e4"), (black, "e7e5")][len(made) :]:
        side.make_move(game, move)
    if {board["white"], board["black"]} == {"Ann", "Bob"}:
        white.offer_draw(game)
        black.accept_draw(game)
    else:
        (black if board["white"] < board["black"] else white).resign_game(game)


@pytest.mark.slow
@pytest.mark.no_tables
def test_nine_players_five_rounds_and_a_kill(database, start_server, kingsafe):
    options = () if database.startswith("sqlite") else ("--workers", "2")
    server = start_server(database, *options)
    organiser = server.user(is_admin=True)
    people = {
        name: User(server, name, organiser.post("/api/admin/users", username=name).json()["token"])
        for name in NAMES
    }
    swiss = organiser.client.tournaments.create_swiss("club", 300, 2, 5, TITLE, roundInterval=0)[
        "id"
    ]
    for name in NAMES[:8]:
        people[name].client.tournaments.join_swiss(swiss)
    organiser.client.tournaments.schedule_swiss_next_round(swiss, int(time.time() * 1000))

    def rounds():
        return organiser.get(f"/api/swiss/{swiss}/table").json()["rounds"]

    for number in range(1, 6):
        boards = eventually(lambda number=number: rounds()[number - 1 :])[0]["pairings"]
        (own,) = people[boards[0]["white"]].client.games.get_ongoing()
        assert (own["gameId"], own["swiss"], own["rated"]) == (boards[0]["gameId"], swiss, True)
        if number == 1:
            people["Ivy"].client.tournaments.join_swiss(swiss)
        elif number == 2:
            game = boards[0]["gameId"]
            people[boards[0]["white"]].client.board.make_move(game, "e2e4")
            people[boards[0]["black"]].client.board.make_move(game, "e7e5")
            assert organiser.post(f"/api/admin/games/{game}/settle", result="0-1", reason=REASON).ok
            boards = boards[1:]
        elif number == 3:
            play(people, boards.pop())
            people[boards[0]["white"]].client.board.make_move(boards[0]["gameId"], "e2e4")
            before = rounds()
            server.kill()
            server = start_server(database, *options)
            organiser, people = organiser.on(server), {n: u.on(server) for n, u in people.items()}
            assert rounds() == before
            people["Hal"].client.tournaments.withdraw_swiss(swiss)
        for board in boards:
            play(people, board)

    tournaments = people["Ann"].client.tournaments
    eventually(lambda: tournaments.get_swiss(swiss)["status"] == "finished")
    played = [board for each in rounds() for board in each["pairings"]]
    assert (
        len({frozenset((board["white"], board["black"])) for board in played}) == len(played) == 20
    )
    assert [len(each["byes"]) for each in rounds()] == [0, 1, 1, 0, 0]
    assert [each["id"] for each in tournaments.swiss_by_team("any")] == [swiss]

    # The standings and the ratings follow from the exported games.
    records = [next(iter(pgn.parse(text))) for text in tournaments.export_swiss_games(swiss, True)]
    assert [record.tags["GameId"] for record in records] == [board["gameId"] for board in played]
    assert {record.tags["Event"] for record in records} == {TITLE}
    assert [records[4].tags[tag] for tag in ("Round", "TerminationReason")] == ["2.1", REASON]
    points = Counter(bye["username"] for each in rounds() for bye in each["byes"])
    ratings = dict.fromkeys(NAMES, Rating())
    for record in records:
        white, black = record.tags["White"], record.tags["Black"]
        score = {"1-0": 1, "0-1": 0, "1/2-1/2": 0.5}[record.result]
        points.update({white: score, black: 1 - score})
        assert int(record.tags["WhiteElo"]) == pytest.approx(ratings[white].rating, abs=0.6)
        ratings |= {
            white: ratings[white].after([(ratings[black], score)]),
            black: ratings[black].after([(ratings[white], 1 - score)]),
        }
    standings = list(tournaments.stream_swiss_results(swiss))
    assert {each["username"]: each["points"] for each in standings} == dict(points)
    assert [each["points"] for each in standings] == sorted(points.values(), reverse=True)
    assert [each["username"] for each in standings if each.get("absent")] == ["Hal"]
    users = people["Ann"].client.users
    leaders = users.get_leaderboard("blitz", 20)
    assert {
        each["username"]: each["perfs"]["blitz"]["rating"] for each in leaders
    } == pytest.approx({name: own.rating for name, own in ratings.items()}, abs=0.6)
    history = users.get_rating_history("Ann")
    assert kingsafe("user", "rebuild-ratings", "--db", database).stdout == "Rated 20 games again.\n"
    assert (users.get_leaderboard("blitz", 20), users.get_rating_history("Ann")) == (
        leaders,
        history,
    )

    report = tournaments.export_swiss_trf(swiss).splitlines()
    lines = {line[14:47].strip(): line for line in report if line.startswith("001")}
    assert report[0] == f"012 {TITLE}"
    assert {name: float(line[80:84]) for name, line in lines.items()} == dict(points)
    assert (lines["Ivy"][91:99], lines["Hal"][121:]) == ("0000 - Z", "0000 - Z  0000 - Z")
