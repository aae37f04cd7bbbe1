"""FIDE's report files. What is read must be written, and read again as the same."""

from collections.abc import Iterator

from fuzz.common import never_refused, text_of
from kingsafe.competition import Tournament


def seeds() -> Iterator[bytes]:
    for system in ("swiss", "round_robin"):
        cup = Tournament("Cup", system=system, **({"rounds": 3} if system == "swiss" else {}))
        for name, rating in [
            ("Åse", 1900),
            ("Bob", 1750),
            ("Cy", 1600),
            ("Di", 1500),
            ("Ed", None),
        ]:
            cup.join(name, rating)
        for results in (("1-0", "1/2-1/2"), ("+/-", "0-1")):
            for pairing, result in zip(cup.pair(), results, strict=True):
                cup.set_result(pairing, result)
        yield cup.to_trf().encode()


def run(data: bytes) -> None:
    cup = Tournament.from_trf(text_of(data))
    with never_refused():
        points = sorted(each.points for each in cup.standings())
        assert Tournament.from_dict(cup.to_dict()).standings() == cup.standings()
    again = cup.to_trf()  # which refuses what its columns cannot hold
    with never_refused():
        assert sorted(each.points for each in Tournament.from_trf(again).standings()) == points
