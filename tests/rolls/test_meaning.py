"""Every form of notation, held equal to going through every way that the dice can fall."""

import operator
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.stats import nbinom

import dicebook as db
from dicebook.rolls.explode import ExplodingDie
from dicebook.rolls.keep import face_by_face, highest

FACES = st.lists(st.integers(-4, 9), min_size=1, max_size=5)
KEEPS = st.lists(st.tuples(st.sampled_from(["kh", "k", "kl", "dh", "dl", "d"]), st.integers(1, 3)))
SIGNS = {"": operator.eq, ">=": operator.ge, "<=": operator.le}


def braces(faces):
    return "d{" + ",".join(map(str, faces)) + "}"


def chances(outcomes):
    """From equally likely outcomes."""
    counts = Counter(outcomes)
    return {total: Fraction(count, counts.total()) for total, count in counts.items()}


def keep(hand, steps):
    hand = sorted(hand)
    for mark, k in steps:
        cuts = {"kh": hand[-k:], "kl": hand[:k], "dh": hand[:-k], "dl": hand[k:]}
        hand = cuts[{"k": "kh", "d": "dl"}.get(mark, mark)]
    return hand


def possible(n, steps):
    """The steps, up to the first that would keep or drop every die."""
    for i, (_, k) in enumerate(steps):
        if k >= len(keep(range(n), steps[:i])):
            return steps[:i]
    return steps


def spelt(steps):
    return "".join(f"{mark}{k}" for mark, k in steps)


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("4d6dl1", Fraction(15869, 1296)),
        ("2d20kh1", Fraction(553, 40)),
        ("4d6ro1", Fraction(47, 3)),
        ("2d6ro<=2", Fraction(25, 3)),
        ("3d6!", Fraction(63, 5)),
        ("d6!", Fraction(21, 5)),
        ("6d×3+18", 81),
        ("10d10>=8", 3),
        ("10d10e10>=8", Fraction(10, 3)),
        ("d%", Fraction(101, 2)),
        ("d6ro1 then ro2", Fraction(101, 24)),
        ("{d8,d6,d10}kh2", Fraction(355, 32)),
        ("6d10>=8f1", Fraction(6, 5)),
        ("2d6min3", 8),
        ("3d6eo6", Fraction(49, 4)),
        ("40@table(d20, 20: 2d6+2, 14..19: d6+2, else: 0)", 84),
        ("0d6", 0),
        ("1+2*3", 7),
        ("-7/2", -4),
    ],
)
def test_known_means(text, mean):
    assert db.dice(text).mean == mean


def test_large_pools_and_fate():
    assert float(db.dice("20d10kh5").mean) == pytest.approx(45.1905974112, abs=1e-10)
    assert float(db.dice("100d20kh50").mean) == pytest.approx(772.1080858086, abs=1e-10)
    assert db.dice("4dF").pmf[0] == Fraction(19, 81)
    assert db.dice("3d").probability(at_least=16) == Fraction(10, 216)


@pytest.mark.parametrize(
    "spellings",
    [
        ("3d6", "3d", " 3 D 6 ", "d6+d+1d6", "3d{1,2,3,4,5,6}", "3d6dl0", "+(3d6)"),
        ("6dx2", "6d6*2", "6D × 2", "2X6d", "6d6\u00a0x\t2"),
        ("d20-1", "d20−1", "d20 – 1", "-1+d20", "d20+-1", "--d20-1"),
        ("4d6kh3", "4d6k3", "4d6dl1", "4d6d1", "4D6 KH 3", "4dd1", "4d6dl"),
        ("2d20kl1", "2d20kl", "2d20dh1", "min(d20,d20)", "-MAX(-d20, -d20)"),
        ("4dF", "4df", "4d{-1,0,+1}", "4d3-8"),
        ("3d6!", "3d6!6", "3d6!>=6", "3d6!!", "3d6e6", "3d!"),
        ("4d6rr1", "4d6rr=1", "4d6rr<=1", "4d5+4"),
        ("6d6<=2", "6d6≤2", "6d6>=5", "6d{1,0,0}"),
        ("d6rr1rr2", "d4+2"),
        ("d20+5", "/roll d20+5[STR]", "/r 1d20 [to hit] + 5", "[[d20+5[STR]]]", "!r [[d20]]+5"),
        ("2d6min3", "2d6mi3", "2@max(d6,3)", "{d6min3,d6mi3}"),
        ("3d6eo6", "3d6xo6", "3d6xo", "3d6xo=6", "3@table(d6, 6: 6+d6, else: d5)"),
        ("d{1..4}", "d4", "d{1..2, 3, 4..4}"),
        ("2d6ro{1,2}", "2d6ro<=2", "2d6ro{ <=1, 2 }"),
        ("(d6)!=6", "d6<=5", "d6 count<=5"),
        (
            "4d6kh3",
            "4d6 drop lowest",
            "4d6, drop the lowest die",
            "4d6 (Drop Lowest)",
            "4d6 keep 3",
        ),
        ("5d6kh3", "5d6 drop 2 lowest", "5d6 dropping the lowest two", "5d6 keep the best 3 dice"),
        ("2d20kh1", "2d20 keep highest", "2d20 take the higher", "d20adv", "1d20 with advantage"),
        ("2d20kl1", "2d20 keep lowest", "2d20 drop highest", "d20dis", "d20 at disadvantage"),
        ("2d20kh1+5", "d20adv+5", "d20+5 with advantage", "5+d20 adv", "1d20+5 (advantage)"),
        ("2d20kl1+d4", "d20+d4 with disadvantage", "d20 dis + d4", "d4+d20dis"),
        ("d20+2d4kh1", "d20+d4adv"),
        ("(d2-1)@(2d20kh1)", "(d2-1)d20adv", "((d20)>=11)d20adv"),
        ("2d20ro1kh1", "d20ro1 adv"),
        ("2d20kh1<=5", "d20adv<=5", "(d20)<=5 with advantage"),
        ("(3d+1)x2", "3dx2+2", "3d6x2+1x2"),
    ],
)
def test_spellings_agree(spellings):
    assert len({db.dice(text) for text in spellings}) == 1


@given(FACES, st.integers(1, 5), KEEPS)
def test_keep_and_drop(faces, n, steps):
    steps = possible(n, steps)
    expected = chances(sum(keep(hand, steps)) for hand in product(faces, repeat=n))
    assert db.dice(f"{n}{braces(faces)}{spelt(steps)}").pmf == expected


@given(FACES, st.integers(1, 4), KEEPS, st.sampled_from([">=", "<="]), st.integers(-3, 8))
def test_counting(faces, n, steps, sign, target):
    assume(len({SIGNS[sign](face, target) for face in faces}) == 2)
    steps = possible(n, steps)
    hands = (keep(hand, steps) for hand in product(faces, repeat=n))
    expected = chances(sum(SIGNS[sign](face, target) for face in hand) for hand in hands)
    assert db.dice(f"{n}{braces(faces)}{spelt(steps)} count{sign}{target}").pmf == expected


def runs(faces, least, depth):
    """Each run of rolls of one exploding die, no longer than `depth`, with its chance."""
    for length in range(1, depth + 1):
        again, stop = [f for f in faces if f >= least], [f for f in faces if f < least]
        for run in product(*[again] * (length - 1), stop):
            yield run, Fraction(1, len(faces) ** length)


@pytest.mark.parametrize(
    ("text", "faces", "least", "value"),
    [
        ("2d4!", (1, 2, 3, 4), 4, lambda a, b: sum(a + b)),
        ("2d{-2,0,0,6}!", (-2, 0, 0, 6), 6, lambda a, b: sum(a + b)),
        ("2d6!>=5", range(1, 7), 5, lambda a, b: sum(a + b)),
        ("2d4!!kh1", (1, 2, 3, 4), 4, lambda a, b: max(sum(a), sum(b))),
        ("2d4!!4 count>=6", (1, 2, 3, 4), 4, lambda a, b: (sum(a) >= 6) + (sum(b) >= 6)),
        ("2d4e4kh2", (1, 2, 3, 4), 4, lambda a, b: sum(sorted(a + b)[-2:])),
        ("2d4e4dl1", (1, 2, 3, 4), 4, lambda a, b: sum(sorted(a + b)[1:])),
        ("2d6e>=5dh1", range(1, 7), 5, lambda a, b: sum(sorted(a + b)[:-1])),
        ("2d4e4 count>=3", (1, 2, 3, 4), 4, lambda a, b: sum(face >= 3 for face in a + b)),
        ("2d4e4>=3f1", (1, 2, 3, 4), 4, lambda a, b: sum((f >= 3) - (f == 1) for f in a + b)),
        ("2d4e4<=1", (1, 2, 3, 4), 4, lambda a, b: (a + b).count(1)),
        (
            "2d4e4kh2 count<=2",
            (1, 2, 3, 4),
            4,
            lambda a, b: sum(f <= 2 for f in sorted(a + b)[-2:]),
        ),
    ],
)
def test_explosions(text, faces, least, value):
    depth, expected = (5 if len(faces) == 6 else 12), Counter()
    for (a, p), (b, q) in product(runs(faces, least, depth), repeat=2):
        expected[value(a, b)] += p * q
    die, unlisted = db.dice(text), 1 - expected.total()
    assert unlisted < 0.01
    assert die.cut_off < 1e-12
    # The listed runs give a floor under each chance, and the floors add up to nearly 1.
    assert all(die.pmf[total] >= chance - die.cut_off for total, chance in expected.items())


@pytest.mark.parametrize(("count", "worth"), [("", int), (" count>=3", lambda face: face >= 3)])
def test_keeping_and_then_exploding(count, worth):
    extra = db.dice(f"d4e4{count}")
    by_hand = db.pool("4d4").map(lambda f: sum(map(worth, f[2:])) + f[2:].count(4) @ extra)
    assert db.dice(f"4d4kh2e4{count}") == by_hand
    assert db.dice(f"4d4kh2e4{count}").mean == by_hand.mean


@pytest.mark.slow
@given(FACES, st.integers(1, 6), st.integers(1, 3))
def test_exploding_sums_have_the_uncut_chances_and_moments(faces, top, n):
    top += max(0, *faces)
    die = db.dice(f"{n}{braces([*faces, top])}!")
    one = Counter()
    for explosions, face in product(range(4), faces):
        one[explosions * top + face] += Fraction(1, (len(faces) + 1) ** (explosions + 1))
    expected = Counter()
    for hand in product(one, repeat=n):
        expected[sum(hand)] += prod(one[face] for face in hand)
    for total in range(n * min(faces), n * min(faces) + 4 * top):
        assert die.pmf[total] == expected[total]
    cut = die.map(int)
    assert 0 < die.cut_off <= 1e-21
    assert abs(cut.mean - die.mean) < 1e-17
    assert abs(cut.variance - die.variance) < 1e-13


@pytest.mark.parametrize("n", [1, 3, 200])
@pytest.mark.parametrize("sides", [2, 6, 20])
def test_explosions_are_followed_just_until_the_rest_is_below_the_tail(sides, n):
    most = ExplodingDie(dict.fromkeys(range(1, sides), 1), {sides: 1}).most_explosions(n)
    beyond = nbinom(n, 1 - 1 / sides).sf
    assert beyond(most) < 1e-21 <= beyond(most - 1)


def test_exploding_moments_survive_arithmetic():
    die = db.dice("d6!")
    assert (die.mean, die.variance) == (Fraction(21, 5), Fraction(266, 25))
    assert 40 @ die == db.dice("40d6!")
    assert (40 @ die).cut_off < 1e-12
    total = db.dice("2*d6!-3d6!+1")
    assert (total.mean, total.variance) == (1 - die.mean, 7 * die.variance)
    assert (3 @ (die + 1)).mean == 3 * die.mean + 3
    assert "cut-off tail" in repr(total)


def combined(children):
    def join(sign, function):
        def both(a, b):
            text = f"{sign}({a[0]},{b[0]})" if sign.isalpha() else f"({a[0]}){sign}({b[0]})"
            return text, [function(x, y) for x in a[1] for y in b[1]]

        return st.builds(both, children, children.filter(lambda b: sign != "/" or 0 not in b[1]))

    signs = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
    return st.one_of(*(join(*pair) for pair in (signs | {"max": max, "min": min}).items()))


LEAVES = st.one_of(
    st.integers(-9, 9).map(lambda k: (str(k), [k])),
    FACES.map(lambda faces: (braces(faces), faces)),
    st.just(("2d3", [a + b for a in (1, 2, 3) for b in (1, 2, 3)])),
)


@given(st.recursive(LEAVES, combined, max_leaves=4))
def test_arithmetic(expression):
    text, outcomes = expression
    assert db.dice(text).pmf == chances(outcomes)


@pytest.mark.slow
@given(st.dictionaries(st.integers(0, 12), st.integers(1, 3), min_size=1), st.integers(1, 14))
def test_the_fast_keep_equals_its_plain_twin(faces, n):
    for k in {1, (n + 1) // 2, n}:
        assert highest(faces, n, k) == face_by_face([faces], [n], 0, k)
