import json

import pytest

from kingsafe import Variant
from tests.support import KIWIPETE, kingsafe, refusal


def test_perft_prints_only_the_count():
    assert kingsafe("perft", 6).stdout == "119060324\n"


def test_perft_divides():
    report = json.loads(kingsafe("perft", 2, "--fen", KIWIPETE, "--divide", "--json").stdout)
    assert (report["nodes"], len(report["divide"]), report["divide"]["e1g1"]) == (2039, 48, 43)


@pytest.mark.parametrize("depth", ["-1", "1000", "deep"])
def test_a_bad_depth_is_one_line(depth):
    assert "depth" in refusal(kingsafe("perft", depth)).lower()


def test_variants_are_listed():
    assert [line.split()[0] for line in kingsafe("variants").stdout.splitlines()] == Variant.names()
