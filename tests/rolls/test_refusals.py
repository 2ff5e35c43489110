"""Bad, ambiguous and oversized dice get a message, and get it before the work is done."""

import re
import tracemalloc
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dicebook as db
from dicebook.rolls import NotationError, TooLargeError


@pytest.mark.parametrize(
    ("text", "position", "words"),
    [
        ("", 0, "no dice"),
        ("3d6 fire", 4, "square brackets"),
        ("1 0", 2, "found '0'"),
        ("3d6+", 4, "found the end"),
        ("(3d6", 4, "closing bracket"),
        ("3d6)", 3, "found ')'"),
        ("d0", 1, "at least one face"),
        ("d{}", 2, "a face"),
        ("d{1.5}", 3, "whole"),
        ("d{6..1}", 5, "upwards"),
        ("3d6 limit 2", 4, "follows eo"),
        ("{d6,d8}ro1", 7, "in braces"),
        ("d20+d4 adv+1", 7, "Which die"),
        ("2d6 adv", 0, "one die"),
        ("d6x1.5", 4, "divide by 2"),
        ("d٦", 1, "found '٦'"),
        ("İ+d6", 0, "found 'İ'"),
        ("d6*10**9", 6, "powers"),
        ("max(d6)", 6, "second roll"),
        ("3d6/0", 3, "divide by zero"),
        ("d6/dF", 2, "divide by zero"),
        ("3d6kh4", 3, "keep 4 of 3"),
        ("3d6kh0", 3, "keep 0 of 3"),
        ("d6ro7", 2, "no such face"),
        ("d6rr<=6", 2, "never end"),
        ("d1!", 2, "never end"),
        ("dF!<=0", 2, "above 0"),
        ("d6!!!", 4, "already"),
        ("d6!!rr<=150", 4, "far tail"),
        ("d6!ro1", 3, "before the explosion"),
        ("4d6e1kh3", 5, "highest faces"),
        ("4d6>=4kh3", 6, "comes last"),
        ("3d6>=16", 3, "(3d6)>=16"),
        ("3d6<=10", 3, "every die does"),
        ("d20+5>=15", 5, "(d20+5)>=15"),
        ("(d20)>=15+2", 5, "(d20)>=(15+2)"),
        ("table(d6, 1..3: 0)", 17, "No row covers a total of 4"),
        ("table(d6, 1..3: 0, 3..6: 1)", 19, "covers 3"),
        ("table(d6, 7: 0, else: 1)", 10, "never gives"),
        ("table(d6, else: 0, 1: 1)", 17, "comes last"),
        ("ceil(d6/2+d6/2)", 0, "just one"),
        ("floor(10-d6/2)", 0, "done last"),
        ("(d4-2)d6", 0, "below 0"),
        ("6d10>=8f9", 7, "do not succeed"),
        ("d20+[STR]+2", 4, "found '['"),
        ("3d[heads]", 2, "found '['"),
        ("9" * 19, 0, "10^18"),
        ("(" * 51 + "d6" + ")" * 51, 50, "50 deep"),
    ],
)
def test_a_mistake_is_pointed_at(text, position, words):
    with pytest.raises(NotationError, match=re.escape(words)) as caught:
        db.dice(text)
    *_, line, caret = str(caught.value).split("\n")
    assert caught.value.position == position
    assert line[caret.index("^") :][:1] == text[position:][:1]


def offered(text):
    with pytest.raises(NotationError) as caught:
        db.dice(text)
    assert all(spelling in str(caught.value) for spelling in caught.value.spellings)
    assert str(caught.value).count("; or ") == max(len(caught.value.spellings) - 1, 0)
    return [db.dice(spelling) for spelling in caught.value.spellings]


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("10d10>7", ["10@(d10>=7)", "10@(d10>=8)"]),
        ("2d10>7", ["(2d10)>=8", "2@(d10>=7)", "2@(d10>=8)"]),
        ("2d6ro<3+1", ["2d6ro<=3+1", "2d6ro<=2+1"]),
        ("d10!>8", ["d10!>=8", "d10!>=9"]),
        ("4d6r1", ["4d6ro1", "4d6rr1"]),
        ("2d6r<3", ["2d6ro<=2", "2d6rr<=3"]),
        ("2d6r1r2", ["2d6ro<=2", "2d6ro1 then ro2", "2d6rr<=2"]),
        ("4d6r1>4", ["4@(d6ro1>=4)", "4@(d6ro1>=5)", "4@(d6rr1>=4)", "4@(d6rr1>=5)"]),
        ("5d10x10cs>=8", ["5d10*10", "5d10e10>=8", "5d10!"]),
        ("6d10>7f1", ["6d10>=7f1", "6d10>=8f1"]),
        ("{d6,d8}<3 f6", ["{d6,d8}<=3f6", "{d6,d8}<=2f6"]),
        ("7 (2d6)", ["2d6", "2d6*7", "14d6"]),
        ("4d6 reroll 1s drop lowest", ["4d6ro1kh3", "4d6rr1kh3"]),
        ("3d - 1 * 2", ["3d6*2-2", "3d6-2"]),
        ("4d6!kh3", ["4d6e6kh3", "4d6!!kh3"]),
        ("6d4kh3!+2", ["6d4kh3e4+2", "6d4e4kh3+2", "6d4!!kh3+2"]),
        ("10d10>=8!", ["10d10e10>=8", "10d10!!10>=8"]),
        ("5d10!>=9>=8", ["5d10e>=9>=8", "5d10!!>=9>=8"]),
        ("d6!=6", ["d6!", "d6<=5"]),
        ("5d10x10", ["5d10*10", "5d10!"]),
        ("1d6x+2", ["d6*2", "d6!+2"]),
        ("4d6kh3x6", ["4d6kh3*6", "4d6kh3e6"]),
        ("5+d20>=15", ["d20>=10", "5+(d20>=15)"]),
        ("d20>=15+5", ["d20=20", "5+(d20>=15)"]),
        ("3@d6>=5", ["(3d6)>=5", "3@(d6>=5)"]),
        ("2d10>=10", ["(2d10)>=10", "2@(d10=10)"]),
        ("3d6<=4", ["(3d6)<=4", "3@(d6<=4)"]),
        ("2d6=2", ["(2d6)=2", "2@(d6=2)"]),
        ("4dF>=1", ["(4dF)>=1", "4@(d3=1)"]),
        ("(d4)d6>=5", ["(d4@d6)>=5", "d4@(d6>=5)"]),
        ("max(1+2d6<=5, 0)", ["(2d6)<=4", "1+2@(d6<=5)"]),
        ("d66", ["d6*10+d6", "d33+d{0,33}"]),
        ("2D666", ["2d6*100+2d6*10+2d6", "2d333+2d{0,333}"]),
        ("2d6ro1ro2", ["2d6ro<=2", "2@(d6ro1 then ro2)"]),
        ("3d6xo2>=5", ["3d6eo>=5 limit 2", "3@table(d6, 2: d6>=5, 5..: 1, else: 0)"]),
        ("d20+5 d20+5", ["d20+5", "2d20+10", "6d20+5"]),
        ("8d6 d4", ["8d6+d4", "8d6kh4"]),
        ("1d4+1d10k1", ["max(d4, d10)", "d4+d10"]),
        ("d20kh1+5", ["2d20kh1+5", "d20+5"]),
        ("d8+2d6 drop lowest", ["{d8,d6,d6}kh2", "d8+2d6kh1"]),
        ("1@4d6", ["4d6kh1", "4d6"]),
        ("2@3d6", ["3d6dl1dh1", "6d6"]),
        ("3(d6+2)", ["d6*3+6", "3d6+6"]),
        ("4d6[drop lowest]", ["4d6kh3", "4d6"]),
        ("4d6[kh3]", ["4d6kh3", "4d6"]),
        ("4d6[ro1 drop lowest]", ["4d6ro1kh3", "4d6"]),
        ("5d10cs>5df1", ["5d10>=6f1", "5d10"]),
    ],
)
def test_text_with_several_meanings_gets_a_spelling_for_each(text, meanings):
    assert offered(text) == list(map(db.dice, meanings))


@pytest.mark.parametrize(
    ("text", "means"),
    [("2d6ro1ro2", [25 / 3, 101 / 12]), ("4d6-L+1", [13.2446]), ("6d4kh3!", [14.80469])],
)
def test_the_means_of_some_offers(text, means):
    assert [roll.mean for roll in offered(text)[: len(means)]] == pytest.approx(means, abs=5e-6)


@pytest.mark.parametrize("sign", [">=", "<=", "="])
def test_a_count_is_asked_about_just_when_the_total_could_go_either_way(sign):
    for n, sides in product(range(2, 6), (4, 6, 10)):
        for face in range(2, sides):
            text = f"{n}d{sides}{sign}{face}"
            total, count = db.dice(f"({n}d{sides}){sign}{face}"), n @ db.dice(text[1:])
            if Fraction(1, 100) <= total.mean <= Fraction(95, 100):
                assert offered(text) == [total, count]
            else:
                assert db.dice(text) == count


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("d6!>=8", "(d6!)>=8"),
        ("3d6x", "3d6!"),
        ("3d6 exploding", "3d6!"),
        ("d20cs>19cf<2", "d20"),
        ("d20 != 3", "d20>=2"),
        ("(4d6)kh3", "4d6kh3"),
        ("8d6sd", "8d6"),
        ("3d6kh3", "3d6"),
        ("{2d6+d8}kh2", "{d6,d6,d8}kh2"),
        ("{2d6,2d8}kh3", "{d6,d6,d8,d8}kh3"),
        ("4d6pl1", "4d6kh3"),
        ("5d6-2L", "5d6kh3"),
        ("1d20 damage", "d20"),
        ("2d6 Slashing + 1d6 fire", "3d6"),
        ("3d6 // cold", "3d6"),
        ("3d6 // 2", "3d6/2"),
        ("output 3d6", "3d6"),
        ("[highest 3 of 4d6]", "4d6kh3"),
        ('output [lowest 1 of 2d20]+5 named "dis"', "2d20kl1+5"),
        ("output 10d10 >= 50", "(10d10)>=50"),
        ("output 2@3d20", "3d20dl1dh1"),
        ("5d6-L-H", "5d6dl1dh1"),
        ("{3d20+5}>21", "(3d20)>16"),
    ],
)
def test_text_with_one_likely_meaning_gets_that_spelling(text, meaning):
    assert offered(text) == [db.dice(meaning)]


@pytest.mark.parametrize(
    "text",
    [
        *("2d6 halved", "4d6 drop 1s", "3d6 sixes count double", "4d6 # drop lowest", "d20 lucky"),
        *("d20+5 without advantage", "4d6k>3", "d20+5, d8+3", "d6; d8", "3d6even", "5d6!p"),
        *("d20+@{str}", "6d10x2>=9", "{1,3}@4d6", "3[d6+2]", "4d6 minus lowest"),
        *("2d6+3 reroll 1s", "2d6 reroll 1-2", "1d20+5 1d8+3", "output [explode 2d6]", "3d6ra6"),
        *("4d6+2 drop lowest", "2d20+5 with advantage", "d6ro", "d20 # lucky"),
    ],
)
def test_text_with_no_likely_spelling_gets_no_offer(text):
    assert offered(text) == []


def peak_bytes_of_refusal(function):
    tracemalloc.start()
    try:
        with pytest.raises(db.DicebookError, match=r"too (much|long|often)|10\^18|at most"):
            function()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "text",
    [
        "999999999999999999d1",
        "d999999999999999999",
        "999999999d6",
        "999999999d6kh3",
        "999999999d6!",
        "999999999d6>=4",
        "999999999d6e6kh3",
        "999999999d6kh3ro1",
        "d6" + "*1000000000" * 3,
        "d100!>=2",
        "1000d1000kh500",
        "900d20" + "dl1dh1" * 160,
        "(d10000)d6",
        "999999999@(d6+1)",
        "{" + ",".join(f"d{n}" for n in range(100, 140)) + "}kh20",
        "30d20eo20kh10",
        "30d20kh10ro1",
        "1000d{1,2,1000000,1000000000}",
        "1000d{1,2,1000000}",
        "600d10kh300>=8",
        "5001d6dl2500dh2500",
        "5d10000dl1dh1",
        "50d100kh20e100",
        "20000d6e6kh3",
        "90000000d1eo1kh1",
        "d6+" * 334,
    ],
    ids=lambda text: text[:30],
)
def test_oversized_notation_is_refused_before_the_memory_is_taken(text):
    assert peak_bytes_of_refusal(lambda: db.dice(text)) < 5e6


@pytest.mark.release
@pytest.mark.parametrize(
    "text",
    [
        "1000000d1000000",
        "5000d6*1000000000+5000d6",
        "d1000*d1000*d1000*d1000",
        "d1000000!",
        "d1000000ro1",
        "+".join(["5000d6"] * 100),
        "+".join(["d1000000"] * 100),
        "max(" + ",".join(["5000d6"] * 100) + ")",
        "{" + ",".join(f"{n}d6" for n in range(5000, 5100)) + "}",
        "2000d6" + "+1" * 490,
    ],
    ids=lambda text: text[:30],
)
def test_large_parts_share_one_allowance(text):
    with pytest.raises(TooLargeError):
        db.dice(text)


@pytest.mark.release
@pytest.mark.parametrize("text", ["200d6e6dl1", "(d800)d6", "10d10eo10kh3"])
def test_work_that_only_adds_up_to_too_much_is_refused_and_leaves_no_debt(text):
    with pytest.raises(TooLargeError):
        db.dice(text)
    assert (5000 @ db.dice("d6")).mean == 17_500


@pytest.mark.release
def test_what_only_one_of_two_methods_can_afford_is_admitted():
    assert db.dice("2@(120d{1,2,500})") == db.dice("240d{1,2,500}")
    assert db.dice("400d{1,2,100}kh200").totals[-1] == 20_000


@pytest.mark.release
def test_many_exploding_dice_are_admitted():
    assert db.dice("10000d6!").mean == 42_000


def test_oversized_arithmetic_on_objects_is_refused_too():
    d6, many, lumpy = db.dice("d6"), db.dice("1000d6"), db.dice("1000d6").map(abs)
    sparse = db.dice({1: 1, 2: 1, 10**6: 1, 10**9: 1})
    fused = db.dice("d6!")
    for function in (
        lambda: 10**9 @ d6,
        lambda: 1000 @ many,
        lambda: 1000 @ sparse,
        lambda: 10**7 @ fused,
        lambda: many * many,
        lambda: many // many,
        lambda: lumpy + lumpy,
        lambda: d6 * 10**18,
    ):
        assert peak_bytes_of_refusal(function) < 5e6


def test_a_refusal_for_size_has_its_own_kind_and_a_place():
    with pytest.raises(TooLargeError) as caught:
        db.dice("5000d6*5000d6")
    assert caught.value.position == 6


def test_what_is_large_but_within_the_limits_is_admitted():
    assert db.dice("5000d6").denominator == 6**5000
    assert db.dice("1000d6-1000d8").mean == -1000
    assert len(db.dice("d6*1000000000+d6").totals) == 36
    assert db.dice("6d10eo10kh3").totals[-1] == 30
    assert db.dice("d10000+d10001").variance == Fraction(10_000**2 + 10_001**2 - 2, 12)
    assert db.dice("999999999d1").totals == (999999999,)
    assert db.dice("(" * 50 + "d6" + ")" * 50) == db.dice("-" * 998 + "d6")
    assert db.dice("1+" * 499 + "1").mean == 500


@pytest.mark.parametrize(
    "roll",
    [
        *(None, 6, 3.5, True, b"d6", [], [[1]], {1, 2}, {}, {1: 0}, {1: -1}, range(10**30)),
        *({1: float("nan")}, {1: float("inf")}, {1: "2"}, {1: True}, {1: 10**40000}),
    ],
    ids=lambda roll: type(roll).__name__,
)
def test_bad_weights(roll):
    with pytest.raises(db.DicebookError):
        db.dice(roll)


PARTS = "d d d6 d6 2d4 1 2 3 6 10 0 9999999999 % f { } , ( ) + - x / kh kl dl dh k r ro rr ! !! e"
PARTS += " @ eo xo min3 cs df p s [a] [[ ]] table( : .. else floor( ceil( #"
PARTS += " adv dis drop keep lowest count then limit output L != ≥ //"
SOUP = st.lists(st.sampled_from([*PARTS.split(), ">=", "<=", ">", "=", " ", "max(", "min("]))


@pytest.mark.slow
@settings(max_examples=500)
@given(st.one_of(st.text(), SOUP.map("".join), SOUP.map(lambda parts: "4d6" + "".join(parts[:5]))))
def test_any_text_gives_a_distribution_or_a_message(text):
    try:
        die = db.dice(text)
    except db.DicebookError as error:
        assert "^" in str(error)
        for spelling in getattr(error, "spellings", ()):
            assert spelling in str(error)
            assert db.dice(spelling).totals
    else:
        assert min(die.weights) > 0
        assert die.totals[0] <= die.mean <= die.totals[-1]


@pytest.mark.parametrize("text", ["min(d6x400, 1,000)", "d{1,000}", "max(d6,12,050)"])
def test_a_thousands_comma_is_not_read_as_two_numbers(text):
    with pytest.raises(db.DicebookError, match="Write a thousand as 1000"):
        db.dice(text)


def test_faces_may_have_leading_zeros():
    assert db.dice("d{000,100}").totals == db.dice("d{100, 000}").totals == (0, 100)
    assert db.dice("d{90,00}").totals == (0, 90)
