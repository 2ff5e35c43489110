"""By simulation with known truth: false verdicts are rare, and stated chances come true."""

import numpy as np
import pytest
from scipy import signal, stats

from dicebook.scores import Scores, compare, standings, trend

pytestmark = pytest.mark.release


def rate(claims, runs):
    rng = np.random.default_rng(1)
    share = np.mean([claims(rng) for _ in range(runs)])
    print(f"{share:.1%}")
    return share


def in_sittings(rng, sizes, form=1.0, start="2024-01-01T19:00", rise=0, pause=0):
    """A game every ten minutes on so many days, each with a form of its own.

    There is a `pause` of so many hours halfway through each day's games.
    """
    days = np.repeat(np.arange(len(sizes)), sizes)
    clock = [10 * np.arange(n) + 60 * pause * (np.arange(n) >= n / 2) for n in sizes]
    minutes = 1440 * days + np.concatenate(clock)
    values = form * rng.normal(size=len(sizes))[days] + rng.normal(size=len(days))
    values += np.linspace(0, rise, len(days))
    return Scores(values, np.zeros(len(days), bool), dates=np.datetime64(start, "s") + 60 * minutes)


def streaky(rng, games):
    return signal.lfilter([1], [1, -0.5], rng.normal(size=games + 20))[20:]


UNCHANGING = {
    "a dozen games": lambda rng: rng.normal(150, 20, 12).round(),
    "skewed": lambda rng: (398 * np.exp(rng.logistic(size=60) / 1.5)).round(),
    "mostly ties": lambda rng: rng.poisson(0.7, 40),
    "six sittings": lambda rng: in_sittings(rng, [10] * 6),
    "uneven sittings": lambda rng: in_sittings(rng, [1, 2, 9, 15, 12, 8, 2, 1], form=0.5),
    "across midnight": lambda rng: in_sittings(rng, [8] * 12, start="2024-01-01T23:25"),
    "twice a day": lambda rng: in_sittings(rng, [12] * 6, start="2024-01-01T17:00", pause=10),
}


@pytest.mark.parametrize("player", UNCHANGING)
def test_false_trends(player):
    assert rate(lambda rng: trend(UNCHANGING[player](rng)).change != "unclear", 1000) <= 0.05


def test_five_days_get_no_verdict_however_they_are_split():
    rng = np.random.default_rng(1)
    for pause in (0, 10):
        one, other = (in_sittings(rng, [12] * 5, rise=rise, pause=pause) for rise in (9, 0))
        assert (trend(one).change, compare(one, other).is_early) == ("unclear", True)


def test_streaks_are_seldom_taken_for_a_change_of_level():
    assert rate(lambda rng: len(trend(streaky(rng, 200)).recent) < 200, 300) <= 0.08


@pytest.mark.parametrize("games", [6, 9, 12, 30, 60, 200])
def test_false_trends_in_streaky_scores(games):
    assert rate(lambda rng: trend(streaky(rng, games)).change != "unclear", 1000) <= 0.08


@pytest.mark.parametrize("sizes", [[1] * 60, [5] * 12])
def test_a_rise_of_two_standard_deviations_over_60_games_is_found(sizes):
    def found(rng):
        return trend(in_sittings(rng, sizes, form=0, rise=2)).change == "rising"

    assert rate(found, 500) >= 0.8


@pytest.mark.parametrize("player", [*UNCHANGING, "streaky"])
@pytest.mark.parametrize("paired", [False, True])
def test_false_leads(player, paired):
    draw = UNCHANGING.get(player, lambda rng: streaky(rng, 60))

    def claims(rng):
        return compare(draw(rng), draw(rng), paired=paired).better is not None

    # Streaks bring the rate nearest to its limit, so it takes more runs to tell the two apart.
    assert rate(claims, 1500 if player == "streaky" and not paired else 300) <= 0.05


@pytest.mark.parametrize(
    ("sizes", "paired"),
    [((6, 6), False), ((6, 6), True), ((6, 60), False), ((12, 12), False), ((12, 12), True)],
)
def test_false_leads_in_short_streaky_lists(sizes, paired):
    def claims(rng):
        return compare(*(streaky(rng, n) for n in sizes), paired=paired).better is not None

    assert rate(claims, 1000) <= 0.05


@pytest.mark.parametrize(("sizes", "paired"), [((15, 80), False), ((50, 50), True)])
def test_an_erratic_player_against_a_steady_equal(sizes, paired):
    def claims(rng):
        erratic, steady = rng.lognormal(5, 1, sizes[0]), rng.lognormal(5, 0.2, sizes[1])
        return compare(erratic, steady, paired=paired).better is not None

    assert rate(claims, 300) <= 0.05


def test_a_field_in_which_two_share_the_lead():
    def claims(rng):
        field = rng.normal([[0], [0], [-1], [-3]], 1, (4, 25))
        return standings(dict(zip("ABCD", field, strict=True))).better is not None

    assert rate(claims, 200) <= 0.05


@pytest.mark.parametrize("paired", [False, True])
def test_a_lead_of_one_standard_deviation_over_50_games_is_found(paired):
    def found(rng):
        return compare(*rng.normal([[1], [0]], 1, (2, 50)), paired=paired).better == 0

    assert rate(found, 1000) >= 0.8


@pytest.mark.parametrize(
    ("first", "second", "least", "most"),
    [((2, 5), (0, 3), 0.8, 1), ((-3, 3), (0, 3), 0, 0.05), ((-2, 0), (2, 0), 0, 0.05)],
    ids=["one stays ahead", "one catches up", "they meet"],
)
def test_two_who_play_together_and_both_change(first, second, least, most):
    def claims(rng):
        games = (rng.normal(np.linspace(*ends, 60)) for ends in (first, second))
        return compare(*games, paired=True).better is not None

    assert least <= rate(claims, 100 if least else 400) <= most


@pytest.mark.parametrize("paired", [False, True])
@pytest.mark.parametrize(("games", "rise", "most"), [(60, 2, 0.05), (200, 1, 0.05), (60, 1, 0.14)])
def test_a_player_who_has_just_caught_up(games, rise, most, paired):
    def claims(rng):
        learner, rival = rng.normal(np.linspace(-rise, 0, games)), rng.normal(size=games)
        return compare(learner, rival, paired=paired).better is not None

    assert rate(claims, 600) <= most


def test_the_interval_covers_the_true_chance():
    def covers(rng):
        low, high = compare(rng.exponential(2, 30), rng.exponential(1, 20)).interval
        return low < 2 / 3 < high

    assert rate(covers, 300) >= 0.93


def test_the_further_games_settle_it_about_four_times_in_five():
    def settled(rng):
        games = 30 + more
        return compare(*rng.normal([[0.35], [0]], 0.9, (2, games))).better == 0

    rng = np.random.default_rng(2)
    luck = stats.norm.ppf(np.arange(1, 31) / 31)
    looks = [compare(rng.permutation(luck) + 0.35, rng.permutation(luck)) for _ in range(25)]
    more = int(np.median([look.more_games for look in looks if look.more_games]))
    assert rate(settled, 200) == pytest.approx(0.8, abs=0.12)


# Scores for the games at times `t`, which run up to 1 at the last game and then stay there.
CAREERS = {
    "steady": lambda rng, t: rng.normal(500, 60, t.shape).round(),
    "skewed": lambda rng, t: (398 * np.exp(rng.logistic(size=t.shape) / 2)).round(),
    "improving": lambda rng, t: rng.normal(500 + 120 * t, 60).round(),
    "rise and fall": lambda rng, t: rng.normal(200 + 80 * np.sin(np.pi * t), 20).round(),
    "after a jump up": lambda rng, t: rng.normal(500 + 180 * (t > 0.8), 60).round(),
    "after a jump down": lambda rng, t: rng.normal(500 - 180 * (t > 0.8), 60).round(),
    "bounded": lambda rng, t: np.minimum(rng.normal(150, 20, t.shape).round(), 180),
    "bounded by luck": lambda rng, t: rng.binomial(50, 0.9, t.shape),
    "coarse": lambda rng, t: rng.normal(90, 6, t.shape).round(),
    "few values": lambda rng, t: rng.binomial(5, 0.5, t.shape) + 1,
}


@pytest.mark.parametrize("career", CAREERS)
def test_a_stated_chance_of_a_record_comes_true(career):
    rng, times = np.random.default_rng(1), np.append(np.linspace(0, 1, 100), np.ones(50))
    scores = CAREERS[career](rng, np.tile(times, (600, 1)))
    stated = np.array([trend(row[:100]).record_chance(50) for row in scores], float)
    told = ~np.isnan(stated)
    happened = scores[told, 100:].max(axis=1) > scores[told, :100].max(axis=1)
    print(f"{told.mean():.1%} told, {happened.sum()} of {told.sum()} happened")
    if career in ("steady", "skewed"):
        assert told.mean() > 0.8
        assert happened.mean() == pytest.approx(stated[told].mean(), abs=0.05)
    else:  # a figure would be wrong, so there is none, but for the odd career that looks steady
        assert told.mean() <= 0.03


@pytest.mark.parametrize(("mean", "limit"), [(75, 100), (275, 300), (25, 0)])
def test_a_record_at_the_limit_of_the_game_gets_no_figure(mean, limit):
    scores = np.random.default_rng(1).normal(mean, 12, (200, 60)).round()
    scores = np.minimum(scores, limit) if limit else np.maximum(scores, limit)
    perfect = scores[np.isin(np.sum(scores == limit, axis=1), [1, 2])]
    stated = {trend(row, lower_is_better=not limit).record_chance(50) for row in perfect}
    assert len(perfect) > 50 and stated == {None}


@pytest.mark.parametrize(
    ("games", "drift"), [(15, 2), (30, 2.5), (60, 1.5), (60, -1.5), (200, 0.8)]
)
def test_a_slow_drift_seldom_gets_a_figure(games, drift):
    def told(rng):
        return trend(rng.normal(np.linspace(0, drift, games))).record_chance(30) is not None

    assert rate(told, 500) <= 0.05
