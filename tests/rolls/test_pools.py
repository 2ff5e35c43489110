"""Rolls that depend on rolls, pools and named outcomes, against plain enumeration."""

import operator
import pickle
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dicebook as db
from dicebook.rolls import TooLargeError, chances_of_beating, combine, pool, roll_table

D6 = db.dice("d6")
FACES = st.lists(st.integers(-3, 6), min_size=1, max_size=4)
DICE = st.lists(FACES, min_size=1, max_size=3)
ATTACK = db.dice("d20").map(
    lambda r: db.dice("4d6+3") if r == 20 else db.dice("2d6+3") if r >= 10 else 0
)


def chances(outcomes):
    counts = Counter(outcomes)
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


def test_known_answers():
    assert db.dice("table(d20, 20: 4d6+3, 10..19: 2d6+3, else: 0)") == ATTACK
    assert ATTACK.mean == Fraction(117, 20)
    assert float((3 @ ATTACK >= 30).mean) == pytest.approx(0.129281, abs=5e-7)
    some = db.dice("d4") @ D6
    assert (some.mean, some.variance) == (Fraction(35, 4), Fraction(1085, 48))
    assert len(pool("5d6").pmf) == 252
    assert pool("6d10").map(lambda f: sum(x >= 8 for x in f) < f.count(1)).mean == Fraction(
        60143, 500000
    )


@given(DICE, st.integers(1, 2), st.data())
def test_a_pool_and_its_highest_and_lowest(dice, copies, data):
    dice = dice * copies if len(dice) < 3 else dice
    hands = [tuple(sorted(fall)) for fall in product(*dice)]
    k = data.draw(st.integers(0, len(dice)))
    assert pool(*dice).pmf == chances(hands)
    assert pool(*dice).lowest(k).pmf == chances(sum(hand[:k]) for hand in hands)
    assert pool(*dice).highest(k).pmf == chances(sum(hand[::-1][:k]) for hand in hands)


@pytest.mark.slow
@given(DICE)
def test_combine_keeps_the_order_and_each_roll_beats_the_others(dice):
    falls = list(product(*dice))
    assert combine(lambda *faces: faces, *dice).pmf == chances(falls)
    winners = chances(f.index(max(f)) if f.count(max(f)) == 1 else None for f in falls)
    assert chances_of_beating(dice) == [winners.get(i, 0) for i in range(len(dice))]


@given(FACES, FACES, st.sampled_from([operator.gt, operator.ge, operator.lt, operator.le]))
def test_comparisons(a, b, holds):
    assert holds(db.dice(a), db.dice(b)).pmf == chances(holds(x, y) for x in a for y in b)
    assert holds(1.5, db.dice(b)).pmf == chances(holds(1.5, y) for y in b)


@pytest.mark.slow
@given(FACES, FACES, FACES)
def test_a_roll_decides_what_is_rolled(first, a, b):
    roll = db.dice(first).map(lambda x: db.dice(a) if x > 2 else db.dice(b).map(str) if x else "-")
    assert roll.pmf == chances(
        y if x > 2 else str(z) if x else "-" for x, y, z in product(first, a, b)
    )


def test_named_outcomes():
    names = ("miss", "weak hit", "strong hit")
    move = combine(lambda a, b, c: names[(a + 2 > b) + (a + 2 > c)], "d6", "d10", "d10")
    assert move.pmf["strong hit"] == Fraction(139, 600)
    assert set(move.sample(50, seed=1)) == set(names)
    assert move.map(names.index).mean == Fraction(9, 10)
    assert "weak hit" in repr(move)
    assert pickle.loads(pickle.dumps(move)) == move
    assert pool(move, move).pmf["miss", "miss"] == Fraction(199, 600) ** 2
    questions = [lambda: move.mean, lambda: move + 1, lambda: 2 @ move, lambda: move > 1]
    for question in [*questions, lambda: D6 + move, lambda: db.coverage(move, 3, 1)]:
        with pytest.raises(db.DicebookError, match="needs whole numbers"):
            question()


def test_the_rest_of_the_package_takes_them():
    same = db.dice(ATTACK.pmf)
    assert db.dice_needed(ATTACK, 1) == db.dice_needed(same, 1)
    assert roll_table(40 @ ATTACK, D6 > 2) == roll_table(40 @ same, [0, 1, 1])
    assert db.coverage(D6 > 3, 2, 0, exact=True) == Fraction(1, 2)


def test_exploding_branches_keep_their_uncut_mean_and_report_their_tail():
    roll = db.dice("d2").map(lambda r: db.dice("d6!") if r == 2 else 0)
    assert (roll.mean, roll.cut_off) == (Fraction(21, 10), db.dice("d6!").cut_off / 2)
    assert db.dice("(d2)d6!").mean == Fraction(63, 10)
    assert 0 < pool("d8!", "d6!").map(max).cut_off < 1e-20


def test_what_is_one_die_of_a_pool():
    assert pool("3d4") == pool("d4", "2d4") == pool("3@d4")
    assert pool("2d4ro1") == pool("d4ro1", "d4ro1")
    assert pool("(2d4)", "d4+1") == pool(2 @ db.dice("d4"), [2, 3, 4, 5])
    for text in ("2d6+1", "4d6kh3", "d6+d8", "3d6!", "5d10>=8"):
        with pytest.raises(db.DicebookError, match="separate dice or its total"):
            pool(text)


@pytest.mark.parametrize(
    "question",
    [
        lambda: pool("100d100").map(sum),
        lambda: pool("100000d2").map(sum),
        lambda: pool("20d6", "20d8", "20d10").map(sum),
        lambda: pool(*(f"d{n}" for n in range(20, 44))).highest(12),
        lambda: combine(max, *["d20"] * 8),
        lambda: db.dice("d10000") @ D6,
    ],
)
def test_too_large(question):
    with pytest.raises(TooLargeError):
        question()


def test_a_number_of_dice_that_is_worked_out_is_still_separate_dice():
    assert pool("(1+2)d6") == pool("[[3]]d6") == pool("3d6")


@pytest.mark.parametrize("text", ["2@d6+1", "(1+2)d6+1", "(1+2)d6kh2", "[[3]]d6e6"])
def test_several_dice_never_pass_for_one_die_of_a_pool(text):
    with pytest.raises(db.DicebookError, match="separate dice or its total"):
        pool(text)


@pytest.mark.parametrize(
    "make",
    [
        lambda d6: pool([d6] * 2),
        lambda d6: combine(max, [d6, d6 + 1]),
        lambda d6: db.dice({d6: 1, 0: 1}),
        lambda d6: d6.map(lambda total: ("hit", d6)),
    ],
)
def test_a_roll_is_never_taken_for_a_name(make):
    with pytest.raises(db.DicebookError, match="would never be rolled"):
        make(D6)


def test_notation_that_is_taken_for_a_name_gives_no_number():
    for ask in pool(["d6", "d8"]).highest, lambda: D6.map(lambda r: "2d6" if r > 3 else 0).mean:
        with pytest.raises(db.DicebookError, match=r"through dice\(\)"):
            ask()


def test_a_generator_is_no_name():
    with pytest.raises(db.DicebookError, match="a name such as"):
        pool("2d2").map(lambda faces: (face + 1 for face in faces))


def test_a_pool_that_is_too_large_to_list_still_shows_itself():
    assert repr(pool("40d10")) == "<Pool of 40 dice, too many hands to list>"


@pytest.mark.parametrize("rolls", ["d6", [], D6, 3])
def test_a_contest_needs_a_list_of_rolls(rolls):
    with pytest.raises(db.DicebookError, match="a list of rolls"):
        chances_of_beating(rolls)


@pytest.mark.parametrize("ask", [lambda d6: d6 @ "d6", lambda d6: d6 > "d6"])
def test_notation_beside_an_operator_is_sent_to_dice(ask):
    with pytest.raises(db.DicebookError, match=r"through dice\(\) first"):
        ask(D6)


def test_a_comparison_of_a_sum_of_dice_is_offered_in_one_pair_of_brackets():
    with pytest.raises(db.DicebookError) as refusal:
        db.dice("d20+d4>=15")
    assert refusal.value.spellings == ("(d20+d4)>=15",)
