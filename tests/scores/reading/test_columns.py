"""Cells as numbers, times and dates."""

import math

import numpy as np
import pytest

from dicebook import DicebookError
from dicebook.scores.columns import dates, is_number, numbers
from dicebook.scores.rows import Column


def column(*cells, heading="Score"):
    return Column(1, heading, list(cells), np.arange(len(cells)))


@pytest.mark.parametrize(
    ("cell", "value"),
    {
        "007": 7, "+5": 5, "-12": -12, "−12": -12, "398.0": 398, ".5": 0.5, "12,5": 12.5,
        "0,125": 0.125, "0.125": 0.125, "1250.125": 1250.125, "1e5": 1e5, "1,25E+03": 1250,
        "1_000": 1000, "1’250.5": 1250.5, "1 250": 1250, "1\u2009250,5": 1250.5, "2½": 2.5,
        "1,250,000": 1250000, "1.250.000": 1250000, "1,250.75": 1250.75, "1.250,75": 1250.75,
        "12,50,000": 1250000, "３９８": 398, "-$400": -400, "400 €": 400, "398 pts": 398,
        "'398": 398, '="398"': 398, "\ufeff398\u200b": 398, "50%": 0.5, "9.5 s": 9.5,
        "1:03.52": 63.52, "1:03,520": 63.52, "1:00:05": 3605,
    }.items(),
)  # fmt: skip
def test_numbers_as_people_write_them(cell, value):
    assert numbers(column(cell)).values.tolist() == [value]


@pytest.mark.parametrize(
    "cell",
    [
        "", "-", "*", "nan", "inf", "1e999", "9" * 5000, "#DIV/0!", "TRUE", "0x10", "12.03.2024",
        "2024-03-12", "3/4", "3-1", "3:1", "398²", "39B", "ca. 398", "1,2,3", "12 34", "398**",
    ],
    ids=lambda cell: cell[:12],
)  # fmt: skip
def test_other_cells_are_not_numbers(cell):
    assert not is_number(cell)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("398 1,250", [398, 1250]),
        ("398 1.250", [398, 1250]),
        ("12.5 1.250", [12.5, 1.25]),
        ("12,5 1.250", [12.5, 1250]),
        ("1.250.000 1.250", [1250000, 1250]),
        ("1:03.520 59.870", [63.52, 59.87]),
    ],
)
def test_the_column_says_what_a_mark_before_three_digits_means(cells, values):
    assert numbers(column(*cells.split())).values.tolist() == values


@pytest.mark.parametrize(
    "cells", ["14.233 13.966", "5,125 6", "12.5 13,5 1.250", "398 1.250 2,500"]
)
def test_a_mark_that_nothing_explains_is_asked_about(offered, cells):
    assert offered(numbers, column(*cells.split())) == [("decimal", "."), ("decimal", ",")]


def test_between_commas_the_decimal_mark_is_a_point(read):
    assert read('Who,Score\nAnn,"12,500"\nAnn,"9,250"\n').values.tolist() == [12500, 9250]
    assert read("Who,Score\nAnn,12.500\nAnn,9.250\n").values.tolist() == [12.5, 9.25]


def test_a_stray_time_or_percentage_is_no_score():
    found = numbers(column("398", "12:30", "412", "50%")).values
    assert list(map(math.isnan, found)) == [False, True, False, True]


def test_a_plus_marks_an_unfinished_game_but_a_times_penalty():
    assert numbers(column("398", "12*", "77 +")).unfinished.tolist() == [False, True, True]
    assert numbers(column("43.17+", "20.5*", heading="Time")).unfinished.tolist() == [False, True]


@pytest.mark.parametrize(
    ("cell", "moment"),
    {
        "2024-03-05": "00:00", "2024/3/5": "00:00", "5 Mar 2024": "00:00", "5-Mar-24": "00:00",
        "March 5th, 2024": "00:00", "Tuesday, Mar 05, 2024": "00:00", "20240305": "00:00",
        "5.3.24 9:05": "09:05", "45356.5": "12:00", "1709649000": "14:30", "1709649000000": "14:30",
        "2024-03-05T14:30:00+01:00": "14:30", "5 March 2024 at 2:30 PM": "14:30",
        "Tue Mar  5 14:30:00 2024": "14:30", "05.03.2024 12:05 am": "00:05",
        "Tue, 05 Mar 2024 14:30:00 GMT": "14:30",
    }.items(),
)  # fmt: skip
def test_dates_as_people_write_them(cell, moment):
    assert dates(column(cell))[0] == np.datetime64(f"2024-03-05T{moment}")


@pytest.mark.parametrize(
    "cell", ["", "12:30", "1250", "Set 1 Leg 1", "Marathon 2023", "28 Mar", "2024-13-45"]
)
def test_other_cells_are_not_dates(cell):
    assert np.isnat(dates(column(cell))).all()


@pytest.mark.parametrize(
    ("cells", "order", "first"),
    [
        ("2/3/2024 13/3/2024", "", "2024-03-02"),
        ("2/3/2024 2/13/2024", "", "2024-02-03"),
        ("2024-03-02 13/3/2024", "", "2024-03-02"),
        ("2/3/24 2/4/24", "dmy", "2024-03-02"),
        ("2/3/24 2/4/24", "mdy", "2024-02-03"),
        ("24-03-02 24-03-15", "ymd", "2024-03-02"),
        ("03.05.2024 03.19.2024", "", "2024-03-05"),
        ("01.02.24 01.03.24 01.04.24", "", "2024-02-01"),
        ("13/5/24 14/5/24 2/5/24 31/2/24", "", "2024-05-13"),
        ("13/5/72 24/2/79", "", "1972-05-13"),
        ("5-Mar-70", "", "1970-03-05"),
        ("13/5/2072", "", "2072-05-13"),
    ],
)
def test_one_order_of_day_and_month_holds_for_a_whole_column(cells, order, first):
    assert dates(column(*cells.split()), order)[0] == np.datetime64(first)


def test_an_order_in_doubt_is_asked_about(offered):
    assert [way for _, way in offered(dates, column("2/3/24", "2/4/24"))] == ["dmy", "mdy"]
    assert [way for _, way in offered(dates, column("24-03-02", "24-03-15"))] == ["dmy", "ymd"]
    assert offered(dates, column("13/5/2024"), "mdy") == [("date_order", "dmy")]
    with pytest.raises(DicebookError, match="no date_order 'dym'"):
        dates(column("13/5/2024"), "dym")


@pytest.mark.parametrize(
    ("cells", "unusual"),
    [
        ("24/03/05 24/03/19 24/04/02", "ymd"),
        ("24.03.05 24.03.06", "ymd"),
        ("03.05.2024 03.09.2024 04.01.2024", "mdy"),
    ],
)
def test_so_is_an_unusual_order_in_which_the_dates_run_more_smoothly(offered, cells, unusual):
    assert [way for _, way in offered(dates, column(*cells.split()))] == ["dmy", unusual]
    assert dates(column(*cells.split()), unusual)[0] == np.datetime64("2024-03-05")


def test_several_times_among_long_scores_are_strays_but_not_among_seconds(read, offered):
    text = "Score\n398\n412\n12:30\n77\n530\n13:15\n"
    assert ("failure", "skip") in offered(read, text)
    assert read(text, failure="skip").values.tolist() == [398, 412, 77, 530]
    with pytest.raises(DicebookError, match="head their column Time"):
        read(text)
    assert read(text.replace("Score", "Time")).values.tolist() == [398, 412, 750, 77, 530, 795]
    assert read("Ann\n58\n1:02\n55\n1:03\n57\n").values.tolist() == [58, 62, 55, 63, 57]
    golf = "Strokes\n10:30\n85\n88\n91\n14:15\n79\n84\n90\n"
    assert ("failure", "skip") in offered(read, golf)


@pytest.mark.parametrize("heading", ["Time", "Average", "Speed"])
def test_a_quoted_comma_may_be_the_decimal_mark_of_a_time(read, offered, heading):
    text = f'Who,{heading}\nAnn,"11,524"\nAnn,"11,380"\n'
    assert offered(read, text) == [("decimal", "."), ("decimal", ",")]
    assert read(f"Who,{heading}\nAnn,11.524\nAnn,11.380\n").values.tolist() == [11.524, 11.38]
