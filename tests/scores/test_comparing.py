import numpy as np
import pytest

from dicebook import DicebookError
from dicebook.scores import compare, read_players, standings, trend

RNG = np.random.default_rng(1)
COURSE = RNG.normal(300, 100, 30).round()
ANN, BOB = COURSE + RNG.normal(12, 8, 30).round(), COURSE + RNG.normal(0, 8, 30).round()
DAYS = np.datetime64("2024-01-01") + np.arange(30)


def test_the_chance_is_the_share_of_wins_with_ties_halved():
    margins = np.sign(ANN[:, None] - BOB)
    assert compare(ANN, BOB).chance == pytest.approx((margins.mean() + 1) / 2)
    paired = compare(ANN, BOB, paired=True)
    assert paired.chance == pytest.approx((margins.diagonal().mean() + 1) / 2)
    assert 0.5 < paired.interval[0] < paired.chance < paired.interval[1] < 1


def test_pairing_finds_a_lead_that_the_course_hides():
    apart, paired = compare(ANN, BOB), compare(ANN, BOB, paired=True)
    assert (apart.better, paired.better, paired.more_games) == (None, 0, 0)
    assert apart.more_games > 100
    assert compare(ANN, BOB, paired=True, lower_is_better=True).better == 1


@pytest.mark.parametrize(
    ("header", "rows", "how"),
    [
        ("Ann,Bob", "{a},{b}", "by row"),
        ("Date,Player,Score", "{day},Ann,{a}\n{day},Bob,{b}", "by date"),
        ("Game,Player,Score", "{n},Ann,{a}\n{n},Bob,{b}", "by game"),
        ("Player,Score", "Ann,{a}\nBob,{b}", "by neighbouring rows"),
        ("Date,Player,Score", "{day},Ann,{a}\n{later},Bob,{b}", ""),
    ],
)
def test_games_played_together_are_paired(tmp_path, header, rows, how):
    games = enumerate(zip(ANN, BOB, DAYS, strict=True))
    lines = [rows.format(n=n, a=a, b=b, day=day, later=day + 40) for n, (a, b, day) in games]
    (path := tmp_path / "games.csv").write_text("\n".join([header, *lines]))
    found = compare(*read_players(path).values())
    assert (found.paired, found.chance) == (how, compare(ANN, BOB, paired=bool(how)).chance)


def test_several_games_under_one_label_pair_up_in_order(tmp_path):
    rng = np.random.default_rng(1)
    rows, margins = ["Date,Player,Score"], []
    for day in DAYS:
        ann, bob = (rng.integers(100, 200, rng.integers(2, 5)) for _ in "AB")
        rows += [f"{day},Ann,{score}" for score in ann] + [f"{day},Bob,{score}" for score in bob]
        margins += [a - b for a, b in zip(ann, bob, strict=False)]
    (path := tmp_path / "games.csv").write_text("\n".join(rows))
    players = read_players(path)
    found = compare(players["Ann"], players["Bob"])
    assert (found.paired, found.games[0]) == ("by date", len(margins))
    assert found.chance == pytest.approx((np.sign(margins).mean() + 1) / 2)


def test_columns_that_were_each_sorted_are_not_paired(tmp_path):
    rows = [f"{a},{b}" for a, b in zip(np.sort(BOB) + 5, np.sort(BOB), strict=True)]
    (path := tmp_path / "tops.csv").write_text("\n".join(["Ann,Bob", *rows]))
    found = compare(*read_players(path, players="Ann,Bob").values())
    assert (found.paired, found.better) == ("", None)


@pytest.mark.parametrize("paired", [True, False])
def test_a_player_who_has_been_overtaken(paired):
    noise = np.random.default_rng(2).normal(0, 10, (2, 120))
    assert compare(noise[0], noise[1] + np.linspace(-60, 45, 120), paired=paired).better == 1


@pytest.mark.parametrize("paired", [True, False])
def test_ten_games_each_that_do_not_overlap_settle_it(paired):
    rng, rise = np.random.default_rng(1), np.linspace(0, 8, 10)
    for ours, theirs in np.ndindex(3, 3):  # each player falls, is steady or rises
        for _ in range(10):
            ann, bob = rng.normal(30 + (ours - 1) * rise), rng.normal((theirs - 1) * rise)
            found = compare(ann, bob, paired=paired)
            assert found.better == 0 and found.interval[0] > 0.5


def test_whoever_has_lost_the_last_ten_games_on_changing_courses_is_not_the_favourite():
    rng = np.random.default_rng(1)
    for _ in range(20):
        course, lead = rng.normal(300, 100, 60), rng.gamma(9, 2, 60) * np.repeat([1, -1], [50, 10])
        assert compare(course + lead, course, paired=True).favourite != 0


def test_level_favourite_and_best_never_contradict_each_other():
    rng = np.random.default_rng(1)
    for run in range(60):
        lower, slopes = run % 2 == 0, rng.normal(0, 2, (3, 1)) * np.linspace(-1, 1, 30)
        field = dict(zip("ABC", np.exp(rng.normal(slopes) / 2).round(1), strict=True))
        level = {name: trend(own).level * (-1 if lower else 1) for name, own in field.items()}
        found = standings(field, lower_is_better=lower)
        assert level[found.leader] == max(level.values()) and found.better in (None, found.leader)
        for rival, result in found.leads.items():
            assert result.favourite != 1 or level[rival] == level[found.leader]
            assert result.better in (None, result.favourite)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("paired", [True, False])
def test_samples_with_no_spread(paired):
    level = compare([5] * 9, [5] * 9, paired=paired)
    assert (level.chance, level.better, level.more_games) == (0.5, None, None)
    apart = compare([6] * 9, [5] * 9, paired=paired)
    assert (apart.chance, apart.better) == (1, 0) and 0.6 < apart.interval[0] < 0.85
    assert compare([6], [5], paired=paired).better is None


def test_a_guest_with_few_games_has_no_verdict_but_counts():
    field = {"Ann": ANN + 900, "Bob": BOB}
    assert standings(field | {"Guest": [5, 9]}).better == "Ann"
    lucky = standings(field | {"Guest": [5000, 9000]})
    assert (lucky.leader, lucky.better, lucky.leads["Ann"].is_early) == ("Guest", None, True)


def test_the_best_of_several_must_beat_each():
    noise = np.random.default_rng(3).normal(0, 10, (3, 40))
    field = dict(zip("ABC", noise + np.array([[0], [20], [40]]), strict=True))
    assert (standings(field).player, standings(field).better) == ("C", "C")
    asked = standings(field, "A")
    assert (list(asked.rivals), asked.better) == (["C", "B"], "C")
    assert standings(field | {"D": field["C"]}).better is None
    assert standings({"A": noise[0]}).better is None


def test_refusals():
    with pytest.raises(DicebookError, match="as many games each"):
        compare([1, 2], [1], paired=True)
    with pytest.raises(DicebookError, match="no finished game"):
        compare([1, 2], [])
