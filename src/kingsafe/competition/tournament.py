"""A tournament: who is in it, who has played whom, and what comes next."""

from __future__ import annotations

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from kingsafe.competition.berger import berger_round, rounds_in_a_cycle
from kingsafe.competition.checks import (
    MAX_PLAYERS,
    MAX_RATING,
    MAX_ROUNDS,
    require_bye_points,
    require_line,
    require_pairs,
    require_whole,
)
from kingsafe.competition.dutch import dutch_round, suggested_rounds
from kingsafe.competition.results import (
    BYES,
    MARKS,
    POINTS,
    Cards,
    Entry,
    Mark,
    Pairing,
    PairingError,
    Result,
    System,
)
from kingsafe.competition.saved import check_saved
from kingsafe.competition.standings import Standing, standings_of
from kingsafe.competition.tie_breaks import USUAL, require_tie_breaks
from kingsafe.competition.trf_reading import read_trf
from kingsafe.competition.trf_writing import write_trf
from kingsafe.errors import ChessError, counted, quoted, wrong_type
from kingsafe.rules.color import Color, require_color

_FORFEITS = {
    (False, True): Result.BLACK_FORFEITS,
    (True, False): Result.WHITE_FORFEITS,
    (True, True): Result.BOTH_FORFEIT,
}


@dataclass(slots=True)
class _Entrant:
    rating: int | None
    is_withdrawn: bool = False
    byes: dict[int, float] = field(default_factory=dict)  # the points for each, by round


@dataclass(slots=True)
class _Round:
    pairings: list[Pairing]
    bye: str | None  # the one that the pairing has allocated


class Tournament:
    """A Swiss of so many `rounds`, or a round robin in which everyone meets `cycles` times.

    `first_color` is the top seed's in round 1. A call that raises has changed nothing.
    """

    # Pickles from before these settings lack them.
    _tie_breaks: tuple[str, ...] | None = None
    _bye_points = 1.0
    _forbidden_pairs: tuple[tuple[str, str], ...] = ()
    _seeding: tuple[str, ...] = ()  # the order of a report file's starting ranks

    def __init__(
        self,
        name: str,
        rounds: int | None = None,
        *,
        system: System = "swiss",
        cycles: int = 1,
        first_color: Color = Color.WHITE,
        tie_breaks: Iterable[str] | None = None,
        bye_points: float | None = None,
    ) -> None:
        if system not in ("swiss", "round_robin"):
            raise ChessError(f"A system is 'swiss' or 'round_robin', not {quoted(system)}.")
        if system == "swiss" and cycles != 1:
            raise ChessError("Only a round robin has cycles.")
        self._system = system
        self._cycles = require_whole("The number of cycles", cycles, 1, MAX_ROUNDS)
        self._first_color = require_color(first_color)
        self._entrants: dict[str, _Entrant] = {}
        self._paired: list[_Round] = []
        self._rounds: int | None = None
        self.name = name
        if system == "swiss" or rounds is not None:
            self.rounds = rounds  # type: ignore[assignment]
        if tie_breaks is not None:
            self.tie_breaks = tie_breaks
        if bye_points is not None:
            self.bye_points = bye_points

    @property
    def name(self) -> str:
        """Its title, which can be changed."""
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        self._name = require_line("A tournament's name", name)

    @property
    def system(self) -> System:
        """`swiss` or `round_robin`."""
        return self._system

    @property
    def cycles(self) -> int:
        """How often everyone meets in a round robin."""
        return self._cycles

    @property
    def first_color(self) -> Color:
        """The top seed's colour in round 1."""
        return self._first_color

    @property
    def rounds(self) -> int:
        """How many rounds it has in all. That can be changed in a Swiss."""
        return self._rounds or self._cycles * rounds_in_a_cycle(len(self._entrants))

    @rounds.setter
    def rounds(self, rounds: int) -> None:
        if self._system != "swiss":
            raise ChessError("A round robin's rounds follow from its players and cycles.")
        self._rounds = require_whole("The number of rounds", rounds, max(1, self.round), MAX_ROUNDS)

    @property
    def suggested_rounds(self) -> range:
        """The numbers of rounds that suit a Swiss of its active players.

        With fewer, two players may win every game. With more, a round may have no legal pairing.
        """
        return suggested_rounds(len(self.active_players))

    @property
    def round(self) -> int:
        """How many rounds have been paired."""
        return len(self._paired)

    @property
    def players(self) -> list[str]:
        """Everyone's names, in the order of their pairing numbers: by rating, and then by name.

        Those who were read from a report file keep its order.
        """

        def seed(name: str) -> tuple[int, str]:
            return -(self._entrants[name].rating or 0), name.casefold()

        order = [name for name in self._seeding if name in self._entrants]
        if not order:
            return sorted(self._entrants, key=seed)
        for name in sorted(self._entrants.keys() - order, key=lambda name: (seed(name), name)):
            order.insert(sum(seed(other) <= seed(name) for other in order), name)
        return order

    @property
    def active_players(self) -> list[str]:
        """Those of them who have not withdrawn."""
        return [name for name in self.players if not self._entrants[name].is_withdrawn]

    @property
    def tie_breaks(self) -> tuple[str, ...]:
        """The names of its tie-breaks, in order. They can be set, by name or by FIDE's code."""
        return USUAL[self._system] if self._tie_breaks is None else self._tie_breaks

    @tie_breaks.setter
    def tie_breaks(self, tie_breaks: Iterable[str]) -> None:
        self._tie_breaks = require_tie_breaks(tie_breaks, self._system)

    @property
    def bye_points(self) -> float:
        """What the odd player out scores. In a Swiss it can be set, for past rounds as well."""
        return self._bye_points if self._system == "swiss" else 0.0

    @bye_points.setter
    def bye_points(self, points: float) -> None:
        if require_bye_points(points) and self._system != "swiss":
            raise ChessError("In a round robin the odd player out scores nothing.")
        self._bye_points = float(points)

    @property
    def forbidden_pairs(self) -> tuple[tuple[str, str], ...]:
        """The pairs of players who must not meet. In a Swiss they can be set."""
        return self._forbidden_pairs

    @forbidden_pairs.setter
    def forbidden_pairs(self, pairs: Iterable[tuple[str, str]]) -> None:
        checked = require_pairs(pairs)
        if checked and self._system != "swiss":
            raise ChessError("In a round robin everyone meets, so no pair can be kept apart.")
        for pair in set(checked).difference(self._forbidden_pairs):
            for name in pair:
                self._entrant(name)
        self._forbidden_pairs = tuple({frozenset(pair): pair for pair in checked}.values())

    @property
    def is_finished(self) -> bool:
        """Whether its last round has all its results."""
        return 0 < self.rounds == self.round and not self._unfinished()

    # Entries

    def join(self, name: str, rating: int | None = None) -> None:
        """Enter a player, or bring back one who has withdrawn. Missed rounds score nothing.

        One who comes back keeps their rating, and so their pairing number.
        """
        require_line("A player's name", name)
        if rating is not None:
            require_whole("A rating", rating, 0, MAX_RATING)
        if entrant := self._entrants.get(name):
            if not entrant.is_withdrawn:
                raise ChessError(f"{quoted(name)} is in the tournament already.")
            if rating not in (None, entrant.rating):
                raise ChessError(f"{quoted(name)} keeps their first rating: leave {rating} out.")
            entrant.is_withdrawn = False
            return
        count, is_swiss = len(self._entrants) + 1, self._system == "swiss"
        if self._paired and (self.round == self.rounds or not is_swiss):
            closing = "its last round" if is_swiss else "a round robin's first round"
            raise ChessError(f"Entries closed with {closing}.")
        if count > MAX_PLAYERS:
            raise ChessError(f"A tournament has at most {MAX_PLAYERS:,} players.")
        if not is_swiss and self._cycles * rounds_in_a_cycle(count) > MAX_ROUNDS:
            raise ChessError(f"With another player there would be over {MAX_ROUNDS} rounds.")
        self._entrants[name] = _Entrant(rating)

    def withdraw(self, name: str) -> None:
        """Leave a player out of the rounds to come. In a round robin they forfeit those games."""
        self._entrant(name).is_withdrawn = True
        if not self._paired:
            del self._entrants[name]

    def set_bye(self, name: str, round: int, points: float | None = 0.0) -> None:
        """Let a player sit out a round of a Swiss for 0, 0.5 or 1; None takes that back.

        It may be a round that they have missed, as by joining late, or one in which they were
        the odd player out.
        """
        entrant = self._entrant(name)
        if self._system != "swiss":
            raise ChessError("A round robin has no byes to give: a game that is missed is lost.")
        require_whole("A round", round, 1, self.rounds)
        points = None if points is None else require_bye_points(points)
        if round <= self.round:
            if any(name in (each.white, each.black) for each in self.pairings(round)):
                raise ChessError(f"{quoted(name)} has been paired in round {round}.")
            if name == self.odd_player(round):  # whose own points need no entry, but whose 0 does
                points = 0.0 if points is None else None if points == self._bye_points else points
        entrant.byes.pop(round, None)
        if points is not None:
            entrant.byes[round] = points

    # Rounds

    def pair(self) -> list[Pairing]:
        """Pair the next round. It raises PairingError if the rules allow no pairing."""
        number, players = self._next_round(), self.players
        absent = {
            place
            for place, entrant in enumerate(map(self._entrants.__getitem__, players), start=1)
            if entrant.is_withdrawn or number in entrant.byes
        }
        if len(players) - len(absent) < 2:
            raise PairingError(f"Round {number} needs at least two players.")
        if self._system == "swiss":
            pairs = dutch_round(self.to_trf(), number, absent)
        else:
            pairs = berger_round(len(players), number, self._cycles)
            pairs = pairs if self._first_color is Color.WHITE else [(b, a) for a, b in pairs]
        pairings = [
            Pairing(
                number,
                board,
                players[white - 1],
                players[black - 1],
                _FORFEITS.get((white in absent, black in absent)),
            )
            for board, (white, black) in enumerate((pair for pair in pairs if pair[1]), start=1)
        ]
        bye = next((players[white - 1] for white, black in pairs if not black), None)
        self._paired.append(_Round(pairings, bye))
        return list(pairings)

    def pair_by_hand(
        self, pairs: Iterable[tuple[str, str]], bye: str | None = None
    ) -> list[Pairing]:
        """Pair a Swiss's next round as given: White and Black for each board, and the odd player.

        Players may meet again. Whoever is left out scores nothing, unless they have a bye set.
        """
        if self._system != "swiss":
            raise ChessError("A round robin is paired by its tables, and not by hand.")
        number, boards = self._next_round(), require_pairs(pairs)
        if not boards:
            raise ChessError(f"Round {number} needs at least one game.")
        seated: set[str] = set()
        for name in [*(name for pair in boards for name in pair), *([] if bye is None else [bye])]:
            if self._entrant(name).is_withdrawn:
                raise ChessError(f"{quoted(name)} has withdrawn.")
            if number in self._entrant(name).byes:
                raise ChessError(f"{quoted(name)} has a bye in round {number}.")
            if name in seated:
                raise ChessError(f"{quoted(name)} is in round {number} twice.")
            seated.add(name)
        for first, second in self._forbidden_pairs:
            if (first, second) in boards or (second, first) in boards:
                raise ChessError(f"{quoted(first)} and {quoted(second)} must not meet.")
        pairings = [Pairing(number, board, *pair) for board, pair in enumerate(boards, start=1)]
        self._paired.append(_Round(pairings, bye))
        return list(pairings)

    def set_result(self, pairing: Pairing, result: Result | str) -> None:
        """Give a pairing its result, such as `"1-0"` or the forfeit `"+/-"`, or correct one."""
        own = self._own(pairing)
        if result not in list(Result):
            raise ChessError(f"A result is one of {', '.join(Result)}, not {quoted(result)}.")
        self._round(own.round).pairings[own.board - 1] = replace(own, result=Result(result))

    def pairings(self, round: int | None = None) -> list[Pairing]:
        """A round's pairings, by board, with their results so far. By default, the latest's."""
        if round is None:
            return list(self._paired[-1].pairings) if self._paired else []
        return list(self._round(round).pairings)

    def byes(self, round: int) -> dict[str, float]:
        """Who has a bye in a round, and its points. Until it is paired, only those that are set."""
        require_whole("A round", round, 1, self.rounds)
        if self._system != "swiss" and round <= self.round:
            playing = {name for each in self.pairings(round) for name in (each.white, each.black)}
            return {name: 0.0 for name in self._entrants if name not in playing}
        allocated = self.odd_player(round) if round <= self.round else None
        asked = {name: own.byes[round] for name, own in self._entrants.items() if round in own.byes}
        return ({allocated: self._bye_points} if allocated else {}) | asked

    def odd_player(self, round: int) -> str | None:
        """Who was given the bye when a round of a Swiss was paired, if anyone."""
        return self._round(round).bye

    def standings(self) -> list[Standing]:
        """Everyone, best first."""
        ratings = {name: entrant.rating for name, entrant in self._entrants.items()}
        withdrawn = {name for name, entrant in self._entrants.items() if entrant.is_withdrawn}
        return standings_of(self._cards(), ratings, withdrawn, self._system, self.tie_breaks)

    # Exports

    def tags(self, pairing: Pairing) -> dict[str, str]:
        """The PGN tags of a pairing's game, for a Record's `tags`."""
        pairing = self._own(pairing)
        tags = {"Event": self._name, "Round": f"{pairing.round}.{pairing.board}"}
        for side, name in (("White", pairing.white), ("Black", pairing.black)):
            tags[side] = name
            if rating := self._entrant(name).rating:
                tags[f"{side}Elo"] = str(rating)
        return tags

    def to_trf(
        self,
        *,
        date: datetime.date | None = None,
        time_control: str | None = None,
        names: Mapping[str, str] | None = None,
    ) -> str:
        """FIDE's Tournament Report File, with the byes and withdrawals of the rounds to come.

        `date` is that of the first round. `names` gives players other names in the file.
        """
        if not isinstance(date, datetime.date | None):
            raise wrong_type("a datetime.date", date)
        records = {
            "042": date and f"{date:%Y/%m/%d}",
            "122": time_control and require_line("A time control", time_control),
        }
        shown = {
            name: require_line("A player's name", (names or {}).get(name, name))
            for name in self._entrants
        }
        return write_trf(self, self._cards(), records, shown)

    @staticmethod
    def from_trf(text: str) -> Tournament:
        """The tournament in the text of a report file, which can go on from where it stands."""
        return Tournament.from_dict(read_trf(text))

    def to_dict(self) -> dict[str, Any]:
        """All of it, as data for JSON."""
        return {
            "name": self._name,
            "rounds": self._rounds,
            "system": self._system,
            "cycles": self._cycles,
            "first_color": self._first_color.value,
            "players": [
                [name, own.rating, own.is_withdrawn, [*map(list, own.byes.items())]]
                for name, own in self._entrants.items()
            ],
            "paired": [
                [[[p.white, p.black, p.result and p.result.value] for p in own.pairings], own.bye]
                for own in self._paired
            ],
            "tie_breaks": list(self.tie_breaks),
            "bye_points": self.bye_points,
            "forbidden_pairs": [*map(list, self._forbidden_pairs)],
            "seeding": list(self._seeding),
        }

    @staticmethod
    def from_dict(data: dict[str, Any]) -> Tournament:
        """The tournament that `to_dict` has described. Data that contradicts itself is refused."""
        try:
            options = {key: data[key] for key in ("name", "rounds", "system", "cycles")}
            options |= {key: data.get(key) for key in ("tie_breaks", "bye_points")}
            made = Tournament(**options, first_color=Color(data["first_color"]))
            for name, rating, *_ in data["players"]:
                made.join(name, rating)
            check_saved(data, made.rounds)
            for name, rating, is_withdrawn, byes in data["players"]:
                made._entrants[name] = _Entrant(
                    rating, is_withdrawn, {n: float(p) for n, p in byes}
                )
            for number, (games, bye) in enumerate(data["paired"], start=1):
                pairings = [
                    Pairing(number, board, white, black, None if result is None else Result(result))
                    for board, (white, black, result) in enumerate(games, start=1)
                ]
                made._paired.append(_Round(pairings, bye))
            made._forbidden_pairs = tuple(require_pairs(data.get("forbidden_pairs", ())))
            made._seeding = tuple(data.get("seeding", ()))
        except ChessError:
            raise
        except (KeyError, TypeError, ValueError) as error:
            raise ChessError(f"This is not what Tournament.to_dict gives: {error!r}") from None
        return made

    def __repr__(self) -> str:
        players = counted(len(self._entrants), "player")
        return f"<Tournament {quoted(self._name)}: {players}, round {self.round} of {self.rounds}>"

    def _cards(self) -> Cards:
        cards = {}
        for name in self.players:
            byes = (self._entrants[name].byes.get(index + 1, 0.0) for index in range(self.round))
            cards[name] = [Entry(BYES[points], points) for points in byes]
        for index, paired in enumerate(self._paired):
            for each in paired.pairings:
                white, black = MARKS[each.result]
                cards[each.white][index] = Entry(white, POINTS[white], each.black, Color.WHITE)
                cards[each.black][index] = Entry(black, POINTS[black], each.white, Color.BLACK)
            if paired.bye is not None and index + 1 not in self._entrants[paired.bye].byes:
                cards[paired.bye][index] = Entry(Mark.ALLOCATED_BYE, self._bye_points)
        return cards

    def _next_round(self) -> int:
        if unfinished := self._unfinished():
            games = counted(len(unfinished), "game")
            raise ChessError(f"Round {self.round} has {games} with no result.")
        if self.is_finished:
            raise ChessError("The last round has been played.")
        return self.round + 1

    def _unfinished(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings() if pairing.result is None]

    def _entrant(self, name: str) -> _Entrant:
        if name not in self._entrants:
            raise ChessError(f"{quoted(name)} is not in the tournament.")
        return self._entrants[name]

    def _own(self, pairing: Pairing) -> Pairing:
        """The pairing as it now stands here."""
        if not isinstance(pairing, Pairing):
            raise wrong_type("a Pairing", pairing)
        for own in self._round(pairing.round).pairings:
            if (own.white, own.black) == (pairing.white, pairing.black):
                return own
        raise ChessError(f"Round {pairing.round} has no such pairing.")

    def _round(self, number: int) -> _Round:
        if type(number) is not int or not 1 <= number <= self.round:
            raise ChessError(f"Round {quoted(number)} has not been paired.")
        return self._paired[number - 1]
