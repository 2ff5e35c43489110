"""Coverage and dice needed, against fractions, the binomial law and a search that skips nothing."""

from fractions import Fraction
from math import ceil, erf, floor, sqrt
from statistics import NormalDist

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.stats import binom, norm

import dicebook as db
from dicebook.rolls import TooLargeError, normal_rolls
from dicebook.rolls.fourier import Spectrum, Sums
from dicebook.rolls.search import Target

WEIGHTS = st.dictionaries(
    st.integers(-5, 9), st.sampled_from([1, 1, 2, 7, 60]), min_size=2, max_size=5
)


def every_coverage(die, margin, most, inclusive=True):
    """By adding one die at a time, in floats."""
    one = np.zeros(die.totals[-1] - die.totals[0] + 1)
    one[np.array(die.totals) - die.totals[0]] = list(die.chances().values())
    total, mean = np.ones(1), die.mean - die.totals[0]
    scale = mean.denominator * margin.denominator
    for n in range(1, most + 1):
        total = np.convolve(total, one)
        distance = abs(np.arange(len(total)) * scale - int(n * mean * scale))
        yield total[distance < int(n * margin * scale) + inclusive].sum()


@pytest.mark.parametrize(
    ("die", "margin", "answers"),
    [
        ("d6", 0.5, (45, 43, 43)),
        ("d6", 0.175, (366, 360, 368)),
        ("d6", 0.01, (112_043, 111_951, 112_099)),
        ("d6!", 1, (41, 40, 40)),
        ("10*d6-3", 1.75, (366, 360, 368)),
        ("7", 0.1, (1, 1, 1)),
        ("7", 0, (1, 1, 1)),
        ("d6", 2.5, (2, 1, 1)),
        ("d6", 1e300, (1, 1, 1)),
    ],
)
def test_known_answers(die, margin, answers):
    need = db.dice_needed(die, margin)
    assert (need.normal, need.first, need.always) == answers
    assert need.certain
    assert need.bound >= need.always


def test_the_articles_dice():
    assert round(db.coverage("d6", 367, 0.175), 6) == 0.949590
    assert round(db.coverage("d6", 366, 0.175), 6) == 0.951671
    assert round(db.coverage("d6", 45, 0.5), 6) == 0.955645
    assert round(db.coverage("d6", 45, 0.5, inclusive=False), 6) == 0.945458
    assert round(db.coverage("d6", 112_043, 0.01), 7) == 0.9499126
    assert [n for n in range(360, 400) if db.coverage("d6", n, 0.175) < 0.95] == [
        361,
        362,
        364,
        367,
    ]
    assert db.dice_needed("d6", 0.05, relative=True) == db.dice_needed("d6", 0.175)
    assert db.dice_needed("-d6", 0.05, relative=True).first == 360


@pytest.mark.slow
@given(WEIGHTS, st.integers(1, 120), st.integers(0, 40), st.booleans())
def test_coverage_equals_the_fraction(weights, n, twentieths, inclusive):
    die, margin = db.dice(weights), Fraction(twentieths, 20)
    total = n @ die
    distances = {t: abs(Fraction(t, n) - die.mean) for t in total.totals}
    inside = [t for t, gap in distances.items() if gap < margin or (inclusive and gap == margin)]
    expected = total.probability(inside[0], inside[-1]) if inside else 0
    assert db.coverage(die, n, margin, inclusive=inclusive, exact=True) == expected
    assert abs(db.coverage(die, n, margin, inclusive=inclusive) - expected) < 1e-12


@pytest.mark.parametrize("n", [1, 2, 3, 12])
@pytest.mark.parametrize(
    "text", ["d2", "d6", "d100", "d6!", "3d6-d4*5", "d{0,1,300}", "d20*d6", "8d10kh3", "d6*40+d3"]
)
def test_the_characteristic_function_gives_every_chance_and_bounds_the_curvature(text, n):
    die = db.dice(text).map(int) if "!" in text else db.dice(text)
    found, true = Sums(Spectrum(die), n, n), (n @ die).chances()
    chances = [true.get(total, 0) for total in range(min(true), max(true) + 1)]
    below = np.cumsum(chances)
    for k in range(0, len(chances), len(chances) // 50 + 1):
        assert found.between(n, 0, k) == pytest.approx(below[k], abs=1e-12)
    assert found.curvature >= np.abs(np.diff([0, *chances, 0])).max()


@pytest.mark.parametrize("n", [112_000, 10**7, 10**10])
@pytest.mark.parametrize("odds", [1, 2, 999, 99_999])
def test_very_many_rolls_against_the_binomial_law(n, odds):
    p = Fraction(1, odds + 1)
    margin = Fraction(round(1.5 * sqrt(n * p * (1 - p))), n)
    low, high = -(-n * (p - margin) // 1), n * (p + margin) // 1
    expected = binom.cdf(high, n, float(p)) - binom.cdf(low - 1, n, float(p))
    assert db.coverage({0: odds, 1: 1}, n, margin) == pytest.approx(expected, abs=1e-10)


def test_ten_billion_d6_against_the_corrected_normal_curve():
    # The curve is out by about 0.03 / n.
    expected = erf(300_000.5 / sqrt(2 * 10**10 * 35 / 12))
    assert db.coverage("d6", 10**10, 0.00003) == pytest.approx(expected, abs=2e-11)


def test_ten_million_dice():
    need = db.dice_needed("d6", 0.001)
    assert (need.first, need.always, need.normal) == (11_203_501, 11_204_999, 11_204_255)
    for n in (need.first, need.always):
        assert db.coverage("d6", n - 1, 0.001) < 0.95 <= db.coverage("d6", n, 0.001)


@pytest.mark.slow
@settings(max_examples=60)
@given(WEIGHTS, st.integers(2, 30), st.sampled_from([0.3, 0.5, 0.8, 0.95, 0.999]), st.booleans())
def test_the_search_misses_nothing(weights, width, confidence, inclusive):
    die = db.dice(weights)
    margin = Fraction(max(round(die.sd * width), 1), 40)
    need = db.dice_needed(die, margin, confidence, inclusive=inclusive)
    assume(need.bound < 2500)
    chances = list(every_coverage(die, margin, need.bound + 50, inclusive))
    enough = [
        chance >= confidence
        if abs(chance - confidence) > 1e-9
        else db.coverage(die, n, margin, inclusive=inclusive, exact=True) >= need.confidence
        for n, chance in enumerate(chances, 1)
    ]
    assert need.first == enough.index(True) + 1
    assert need.always == max((n for n, fine in enumerate(enough, 1) if not fine), default=0) + 1


def test_a_rare_face_makes_first_and_always_far_apart():
    need, n = db.dice_needed({0: 999, 1: 1}, 0.001), np.arange(1, 20_000)
    enough = binom.cdf(2 * n // 1000, n, 0.001) >= 0.95
    assert (need.first, need.always) == (1, n[~enough].max() + 1)
    assert need.always > 1000


def test_near_ties_are_decided_in_fractions():
    assert db.dice_needed("d20", 8.5, 0.9).first == 1
    tie, hair = db.coverage("d6", 360, 0.175, exact=True), Fraction(1, 10**40)
    assert db.dice_needed("d6", 0.175, tie).first == 360
    assert db.dice_needed("d6", 0.175, tie + hair).first > 360
    assert not db.dice_needed("d6", 0.01, db.coverage("d6", 111_951, 0.01)).certain


def test_sums_and_spreads():
    assert db.coverage("1000d6", 112, 10) == pytest.approx(db.coverage("d6", 112_000, 0.01))
    spread = {0: 1, 1: 1, 10**9: 1}
    assert db.coverage(spread, 30, 10**8) == float(db.coverage(spread, 30, 10**8, exact=True))
    assert db.coverage("7", 5, 0, inclusive=False) == 0
    with pytest.raises(TooLargeError, match="unevenly spread"):
        db.coverage(spread, 10**6, 1000)
    with pytest.raises(TooLargeError, match="normal approximation"):
        db.dice_needed("d6", 1e-9)


@pytest.mark.parametrize(
    "bad",
    [-1, float("nan"), float("inf"), "1", None, True, -(10**500)],
    ids=lambda bad: type(bad).__name__,
)
def test_bad_numbers(bad):
    for mistake in (
        lambda: db.coverage("d6", bad, 0.5),
        lambda: db.coverage("d6", 5, bad),
        lambda: db.dice_needed("d6", bad),
        lambda: db.dice_needed("d6", 0.5, bad),
        lambda: normal_rolls("d6", bad),
    ):
        with pytest.raises(db.DicebookError):
            mistake()


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: db.coverage("d6", 0, 0.5), "n must"),
        (lambda: db.coverage("d6", 10**11, 0.5), "n must"),
        (lambda: db.coverage("d6", 5, 0.5, inclusive="no"), "True or False"),
        (lambda: db.coverage("4dF", 5, 0.05, relative=True), "mean of 0"),
        (lambda: db.coverage("d6", 10**6, 0.1, exact=True), "Leave out exact=True"),
        (lambda: db.dice_needed("d6", 0), "margin of 0"),
        (lambda: db.dice_needed("d6", 0.5, 95), "0.95 for 95%"),
        (lambda: db.dice_needed("d6", 0.5, 1), "0.999999"),
    ],
)
def test_messages(mistake, words):
    with pytest.raises(db.DicebookError, match=words):
        mistake()


@pytest.mark.slow
def test_a_die_with_one_distant_face():
    # The 1,000s are a binomial count, and so are the 2s among the other rolls.
    def chance(n):
        distant = np.arange(n + 1)
        low, high = (n * (Fraction(1003, 3) + side * 17) for side in (-1, 1))
        twos = [end - n - 999 * distant for end in (ceil(low) - 1, floor(high))]
        below, up_to = (binom.cdf(end, n - distant, 0.5) for end in twos)
        return binom.pmf(distant, n, 1 / 3) @ (up_to - below)

    need, near = db.dice_needed("d{1,2,1000}", 17), range(2850, 3050)
    enough = {n: chance(n) >= 0.95 for n in near}
    assert need.first == min(n for n in near if enough[n]) == 2920
    assert need.always == max(n for n in near if not enough[n]) + 1 == 2992


@pytest.mark.slow
def test_the_highest_confidence_against_edgeworths_series():
    n = np.arange(690_000, 710_000)
    sd = np.sqrt(n * 35 / 12 - 1 / 12)  # Sheppard's correction, for whole totals
    z = (351 * n // 100 + 0.5 - 3.5 * n) / sd
    risk = 2 * (norm.sf(z) + norm.pdf(z) * (z**3 - 3 * z) * (-222 / 175) / (24 * n))
    need = db.dice_needed("d6", 0.01, 0.999999)
    assert (need.first, need.always) == (n[risk <= 1e-6].min(), n[risk > 1e-6].max() + 1)


@pytest.mark.parametrize("text", ["d2", "d6", "d20>=20", "d{0,1,40}", "3d6-d4*5"])
@pytest.mark.parametrize("margin", [Fraction(1, 50), Fraction(3, 4), Fraction(30)])
def test_a_walk_gives_every_coverage(text, margin):
    die = db.dice(text)
    sums, target = Sums(Spectrum(die), 70, 300), Target(die, margin, True, False)
    found = list(sums.onwards(70, [target.window(n) for n in range(70, 301)]))
    assert found == pytest.approx(list(every_coverage(die, margin, 300))[69:], abs=1e-12)


@pytest.mark.slow
def test_a_die_with_thousands_of_uneven_faces():
    # So many rolls are close to normal, and the window is too wide for teeth.
    need = db.dice_needed("d100*d100", 100)
    assert need.first == need.always == need.normal == 1900


def test_the_limit_on_faces_counts_those_of_the_dice_and_not_the_totals_of_their_sum():
    roll = db.dice("110d1000+d6")
    assert len(roll.totals) > 100_000
    normal = 2 * NormalDist().cdf(10 * 300 / roll.sd) - 1
    assert db.coverage(roll, 100, 300) == pytest.approx(normal, abs=1e-4)
