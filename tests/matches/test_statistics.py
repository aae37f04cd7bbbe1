import math
import random
from itertools import combinations, count
from statistics import fmean

import pytest

from kingsafe.matches.ratings import fitted_ratings, rating_errors
from kingsafe.matches.score import Score, errors_in_95_percent, expected_share, wilson
from kingsafe.matches.sprt import Sprt


def score_of(points, keys=None):
    score = Score()
    for each, key in zip(points, keys or count(), strict=False):
        score.add(each, key)
    return score


def pair_chances(elo, draws, bias):
    """Of each score of a pair, when an opening adds `bias` to one colour's share."""
    chances = [0.0] * 5
    shares = [expected_share(elo) + side * bias for side in (1, -1)]
    first, second = ([1 - share - draws / 2, draws, share - draws / 2] for share in shares)
    assert min(first + second) >= 0
    for one, p in enumerate(first):
        for other, q in enumerate(second):
            chances[one + other] += p * q
    return chances


def simulated(rng, elo, pairs):
    kinds = [(0, 0), (0, 0.5), (0, 1), (1, 0.5), (1, 1)]
    drawn = rng.choices(kinds, pair_chances(elo, 0.3, 0.2), k=pairs)
    return score_of([points for pair in drawn for points in pair])


def share_accepted(test, chances, runs):
    rng, accepted = random.Random(1), 0
    for _ in range(runs):
        pairs, verdict = [0] * 5, None
        while verdict is None:
            pairs[rng.choices(range(5), chances)[0]] += 1
            verdict = test.verdict(test.llr(pairs))
        accepted += verdict
    return accepted / runs


def test_the_elo_difference_and_its_error():
    score = score_of([1, 0.5, 1, 0, 1, 1, 0.5, 1] * 10)  # pairs of 75%, 50%, 100% and 75%
    assert (str(score), score.share, round(score.elo, 1)) == ("+50 =20 -10", 0.75, 190.8)
    assert score.error == pytest.approx(2.0227 * (20 * 0.25**2 / 39 / 40) ** 0.5, rel=1e-4)
    ends = [score_of([score.share + side * score.error]).elo for side in (-1, 1)]
    assert score.elo_error == pytest.approx((ends[1] - ends[0]) / 2, rel=0.02)
    assert (score_of([1, 0] * 9).elo, score_of([1, 0] * 9).elo_error) == (0, None)
    assert (score_of([1] * 4).elo, score_of([0.5]).error) == (None, None)


def test_repeated_games_do_not_shrink_the_error():
    points = [1, 1, 0, 0.5, 1, 0]
    once, often = score_of(points, "abcdef"), score_of(points * 9, "abcdef" * 9)
    assert (often.games, often.pairs, often.error) == (54, once.pairs, once.error)
    assert score_of([*points, 1, 0], "abcdefaz").pairs == once.pairs


def test_the_ratio_is_the_binomial_one_if_pairs_are_only_won_or_lost():
    gain = expected_share(20)
    exact = 600 * math.log(2 * gain) + 500 * math.log(2 * (1 - gain))
    assert Sprt(0, 20).llr([500, 0, 0, 0, 600]) == pytest.approx(exact, abs=1e-3)


def test_the_ratio_is_near_the_normal_one_for_many_pairs():
    pairs = [300, 2400, 5000, 2600, 350]
    mean = sum(n * i / 4 for i, n in enumerate(pairs)) / sum(pairs)
    variance = sum(n * (i / 4 - mean) ** 2 for i, n in enumerate(pairs)) / sum(pairs)
    gain = expected_share(5)
    normal = sum(pairs) * (gain - 0.5) * (2 * mean - gain - 0.5) / (2 * variance)
    assert Sprt(0, 5).llr(pairs) == pytest.approx(normal, rel=0.01)


def test_a_few_alike_pairs_decide_nothing():
    test = Sprt(0, 10)
    for pairs in ([0, 0, 0, 0, 20], [0, 0, 20, 0, 0], [20, 0, 0, 0, 0]):
        assert test.verdict(test.llr(pairs)) is None


@pytest.mark.slow
def test_the_sequential_test_has_its_error_rates():
    test = Sprt(0, 80, alpha=0.1, beta=0.2)
    assert 0.04 < share_accepted(test, pair_chances(0, 0.3, 0.15), 400) < 0.14
    assert 0.12 < 1 - share_accepted(test, pair_chances(80, 0.3, 0.15), 400) < 0.24


@pytest.mark.soak
@pytest.mark.parametrize(("gain", "draws", "bias"), [(30, 0, 0), (20, 0.5, 0.2), (10, 0.9, 0)])
def test_the_error_rates_closely(gain, draws, bias):
    test = Sprt(0, gain)  # the margins are three standard errors of 2,000 runs
    assert 0.035 < share_accepted(test, pair_chances(0, draws, bias), 2000) < 0.065
    assert 0.935 < share_accepted(test, pair_chances(gain, draws, bias), 2000) < 0.965


@pytest.mark.parametrize("pairs", [5, 10, 50])
def test_the_intervals_hold_the_truth_95_times_in_100(pairs):
    rng = random.Random(1)
    scores = [score for _ in range(1000) if (score := simulated(rng, 60, pairs)).error]
    held = fmean(abs(score.share - expected_share(60)) < score.error for score in scores)
    assert 0.925 < held < 0.975


@pytest.mark.parametrize("pairings", [[*combinations(range(3), 2)], [(0, 1), (0, 2)]])
def test_the_ratings_intervals_hold_the_truth_95_times_in_100(pairings):
    rng, truth, held = random.Random(1), [50, 0, -50], []
    for _ in range(300):
        scores = {(a, b): simulated(rng, truth[a] - truth[b], 20) for a, b in pairings}
        ratings = fitted_ratings(3, scores)
        rows = zip(ratings, truth, rating_errors(ratings, scores), strict=True)
        held += [abs(rating - true) < error for rating, true, error in rows]
    assert 0.925 < fmean(held) < 0.975


def test_a_sweep_is_not_taken_for_an_exact_result():
    close = score_of([1, 0, 1, 1, 0, 0] * 50)
    scores = {(0, 1): close, (0, 2): score_of([1, 1])}
    first, _, swept = rating_errors(fitted_ratings(3, scores), scores)
    assert swept is None
    assert first > 3 * close.elo_error  # the mean rests on those two games too


def test_the_intervals_agree_with_published_tables():
    widths = [errors_in_95_percent(freedom) for freedom in (1, 2, 4, 9, 120)]
    assert widths == pytest.approx([12.706, 4.303, 2.776, 2.262, 1.980], rel=0.01)
    assert wilson(0.1, 10) == pytest.approx((0.0179, 0.4042), abs=1e-4)


def test_ratings_give_each_player_its_points():
    two = {(0, 1): score_of([1, 0.5, 1, 0, 1, 1])}
    ratings = fitted_ratings(2, two)
    assert ratings == pytest.approx([two[0, 1].elo / 2, -two[0, 1].elo / 2])
    assert rating_errors(ratings, two) == pytest.approx([two[0, 1].elo_error / 2] * 2)
    three = two | {(0, 2): score_of([0, 0.5]), (1, 2): score_of([1, 1, 0.5, 0])}
    a, b, c = fitted_ratings(3, three)
    assert 6 * expected_share(a - b) + 2 * expected_share(a - c) == pytest.approx(5)
    assert 2 * expected_share(c - a) + 4 * expected_share(c - b) == pytest.approx(3)
    swept = fitted_ratings(2, {(0, 1): score_of([1] * 4)})
    assert expected_share(swept[0] - swept[1]) == pytest.approx(4.5 / 5)
