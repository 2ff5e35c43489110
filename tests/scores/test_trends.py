import numpy as np
import pytest
from scipy import stats

import dicebook as db
from dicebook.scores import Scores, trend

NOISE = np.random.default_rng(1).normal(0, 15, 300)


def dated(values, hours):
    dates = np.datetime64("2024-01-01T00", "s") + (3600 * np.asarray(hours)).astype(int)
    return Scores(np.asarray(values, float), np.zeros(len(values), bool), dates=dates)


@pytest.mark.parametrize(("lower", "verdict"), [(False, "improving"), (True, "worsening")])
def test_a_straight_rise_is_scipys(lower, verdict):
    scores = np.linspace(120, 168, 100) + NOISE[:100]
    found = trend(scores, lower_is_better=lower)
    assert (found.change, found.verdict) == ("rising", verdict)
    assert found.record == (scores.min() if lower else scores.max())
    batch_means = stats.rankdata(scores).reshape(10, 10).mean(axis=1)
    line = stats.linregress(range(10), batch_means)
    t = line.slope / line.stderr / np.sqrt(1 + 2 / 10)
    assert found.p_value == pytest.approx(2 * stats.t.sf(t, 8))
    assert found.slope == pytest.approx(stats.theilslopes(scores).slope)
    assert (found.level, found.median) == (pytest.approx(168, abs=8), np.median(scores))


@pytest.mark.parametrize(
    "form",
    [
        pytest.param(200 - 150 * np.exp(-np.arange(300) / 40), id="levelled off"),
        pytest.param(200 + 80 * np.sin(np.linspace(0, np.pi, 300)), id="rise and fall"),
        pytest.param(np.repeat([260, 200], [280, 20]), id="a late jump"),
        pytest.param(np.repeat([100, 200], [20, 280]), id="an early jump"),
    ],
)
def test_the_level_is_the_present_one(form):
    found = trend(form + NOISE)
    assert found.level == pytest.approx(200, abs=10)
    assert found.record_chance(100) is None


def test_a_steady_player():
    found = trend(NOISE)
    assert (found.change, found.level, len(found.recent)) == ("unclear", np.median(NOISE), 300)
    assert found.record_chance(100) == 0.25


@pytest.mark.parametrize("scores", [[5], [5] * 50, [1, 2, 3], [0, 0, 0, 0, 0, 1], [-1, 0, 1] * 9])
@pytest.mark.filterwarnings("error")
def test_scores_that_can_show_nothing(scores):
    found = trend(scores)
    assert (found.verdict, found.record_chance(10)) == ("unclear", None)
    assert found.level == np.median(scores)


def test_a_sitting_ends_at_a_gap_and_not_at_midnight():
    hours = (24 * np.arange(6)[:, None] + np.linspace(23, 25, 10)).ravel()
    six, five = (trend(dated(np.arange(n), hours[:n])) for n in (60, 50))
    assert (six.sittings, six.change, five.sittings, five.change) == (6, "rising", 5, "unclear")


@pytest.mark.parametrize("added", [[], [500], [500, 700]])
def test_a_table_of_high_scores_shows_no_trend(tmp_path, added):
    (path := tmp_path / "best.txt").write_text("\n".join(map(str, [*range(900, 100, -37), *added])))
    found = trend(db.read_scores(path, "1"))  # unasked, it could be a running total
    assert (found.is_sorted, found.verdict, found.record_chance(9)) == (True, "unclear", None)


@pytest.mark.parametrize(
    ("best", "doubt"), [([97], ""), ([97, 97], "ties"), ([100], "limit"), ([91, 90] * 6, "ties")]
)
def test_no_chance_is_put_on_a_record_where_scores_crowd(best, doubt):
    half = np.random.default_rng(4).permutation(np.arange(40, 80))
    scores = [*half, *best, *half[::-1] + 0.5]  # the mirror leaves no hint of a drift
    assert trend(scores).record_doubt == doubt


def test_unfinished_games():
    games = Scores(np.array([90.0, 40, 85, 88, 95]), np.array([0, 1, 0, 0, 0], bool))
    found = trend(games, lower_is_better=True)
    assert (found.record, found.median) == (85, 89)
    with pytest.raises(db.DicebookError, match="no finished game"):
        trend(games.take([1]))


def test_the_file_may_say_which_way_is_better(tmp_path):
    (path := tmp_path / "a.csv").write_text("Strokes\n" + "\n".join("989786756453"))
    assert trend(db.read_scores(path)).verdict == "improving"
    assert trend(db.read_scores(path), lower_is_better=False).verdict == "worsening"
