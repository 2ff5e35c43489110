"""Whatever is a die in one place is a die in all."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import dicebook as db
from dicebook.rolls import combine, pool, read_die, roll_table

PLACES = [
    db.dice,
    pool,
    lambda die: combine(abs, die),
    lambda die: db.coverage(die, 2, 1),
    roll_table,
    lambda die: db.Game(lambda state, roll: db.Win(), die=die),
]


@pytest.mark.parametrize(
    "die",
    [
        "d{1,1,2}",
        [1, 1, 2],
        (2, 1, 1),
        np.array([1, 2, 1]),
        {2: 0.5, 1: 1, 3: 0},
        pd.Series({1: 2, 2: 1}),
        db.Distribution({1: 2, 2: 1}),
    ],
    ids=lambda die: type(die).__name__,
)
def test_accepted_everywhere(die):
    assert db.dice(die).pmf == {1: Fraction(2, 3), 2: Fraction(1, 3)}
    game = db.Game(lambda state, roll: db.Win() if roll == 2 else db.Lose(), die=die, players=1)
    assert db.solve(game).win[0] == Fraction(1, 3)
    assert all(place(die) is not None for place in PLACES)


@pytest.mark.parametrize(
    ("die", "words"),
    [
        ("d10000001", "at most 1,000,000 faces"),
        (range(1_000_001), "at most 1,000,000 faces"),
        ([1, True], "holds the faces 1 and True equal"),
        ([(0, 1), (0, 1.0)], "equal"),
        ([[1], [2]], "hashable"),
        ({1: -1}, "0 or more"),
    ],
)
def test_refused_everywhere(die, words):
    for place in PLACES:
        with pytest.raises(db.DicebookError, match=words):
            place(die)


@pytest.mark.slow
def test_a_game_has_one_limit_on_faces_however_its_die_is_given():
    large = db.dice("d1000001")  # Arithmetic is bounded by its limit on work alone.
    assert large.mean == 500_001
    for die in ("d1000001", large, dict.fromkeys(large.faces, 1), range(1_000_001)):
        with pytest.raises(db.DicebookError, match="at most 1,000,000 faces"):
            db.Game(lambda state, roll: db.Win(), die=die)


def test_a_game_gets_the_faces_as_given_and_in_their_order():
    assert read_die({6: 1, 1: 7}).faces == read_die([6, 1, 6]).faces == (6, 1)
    assert list(map(type, read_die([True, False]).faces)) == [bool, bool]
    assert db.dice([True, False]).totals == (0, 1)
    assert read_die([6, 1]) == db.dice([1, 6])
    assert hash(read_die([6, 1])) == hash(db.dice([1, 6]))
