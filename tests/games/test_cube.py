"""The doubling cube."""

from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

import dicebook as db
from dicebook.games import first_to_six, pig, red_or_blue, six_or_match


@pytest.mark.parametrize("limit", [2, 4, 8, 16, 32, 64, 128])
def test_the_books_games(limit):
    right = Fraction(2 if limit in (2, 8, 32, 128) else 1, 11)
    assert db.solve_cube(first_to_six(), limit).equity == right
    assert db.solve_cube(red_or_blue(), limit).equity == right
    assert db.solve_cube(six_or_match(), limit).equity == 0


def test_a_limit_between_powers_of_two_and_no_cube_at_all():
    assert db.solve_cube(first_to_six(), limit=3).equity == Fraction(2, 11)
    plain = db.solve_cube(first_to_six(), limit=1)
    assert (plain.equity, plain.decisions) == (Fraction(1, 11), ())


def race(state, roll):
    mine, theirs = state
    return db.Win() if roll >= mine else db.Pass((theirs, mine - roll))


def test_every_decision_of_a_race_equals_plain_recursion():
    limit = 8

    @cache
    def roll(mine, theirs, stake, owner):
        return (
            sum(
                Fraction(stake) if face >= mine else -turn(theirs, mine - face, stake, -owner)
                for face in (1, 2, 3)
            )
            / 3
        )

    def turn(mine, theirs, stake, owner):
        wait = roll(mine, theirs, stake, owner)
        if owner < 0 or 2 * stake > limit:
            return wait
        return max(wait, min(Fraction(stake), roll(mine, theirs, 2 * stake, -1)))

    game = db.Game(race, (10, 11), "d3")
    cube, plain = db.solve_cube(game, limit), db.solve(game)
    assert cube.exact and cube.equity == turn(10, 11, 1, 0)
    assert {(d.double, d.take) for d in cube.decisions} >= {
        (False, True),
        (True, True),
        (True, False),
    }
    for d in cube.decisions:
        assert d is cube.decision(d.state, d.stake) and d.win == plain.at(d.state).win[0]
        assert d.no_double == roll(*d.state, d.stake, int(d.stake > 1))
        assert (d.double_take, d.double_drop) == (roll(*d.state, 2 * d.stake, -1), d.stake)
        assert d.double == (min(d.double_take, d.double_drop) > d.no_double)
        assert d.take == (d.double_take <= d.double_drop)


@pytest.mark.release
def test_the_doubling_point_of_a_nearly_continuous_race_is_four_fifths():
    steps = 100

    def tug(lead, step):
        lead += step
        return db.Win() if lead == steps else db.Lose() if lead == 0 else db.Pass(steps - lead)

    cube = db.solve_cube(db.Game(tug, steps // 2, [-1, 1]), limit=256, exact=False)
    for stake in (1, 2):
        decisions = [d for d in cube.decisions if d.stake == stake]
        assert min(d.win for d in decisions if d.double) == pytest.approx(0.8, abs=0.021)
        assert min(d.win for d in decisions if not d.take) == pytest.approx(0.8, abs=0.021)


def test_a_game_with_choices_and_draws():
    exact, rough = (db.solve_cube(pig(6), 4, exact=exact) for exact in (True, False))
    assert abs(rough.equity - exact.equity) <= rough.error < 1e-9
    once = db.Game(lambda state, roll: db.Win() if roll > 4 else db.Draw())
    assert db.solve_cube(once).equity == Fraction(2, 3)


def test_a_turn_that_opens_with_a_choice():
    game = red_or_blue(blue="d8")
    assert db.solve_cube(game, 2).decision(game.start).win == Fraction(6, 11)


def test_a_seat_names_the_winner_or_keeps_the_cube_and_the_games_own_points_are_set_aside():
    def rule(first, roll):
        if first:
            return db.Pass(False, seat=0, points=7)
        return db.Win(seat=int(roll > 4), points=9)

    cube = db.solve_cube(db.Game(rule, True, aim="win"), limit=8)
    assert cube.equity == Fraction(2, 3)  # Doubled once, to win two times in three.
    assert [(d.state, d.stake) for d in cube.decisions] == [(True, 1), (False, 1)]


def test_the_rule_is_not_asked_again_for_each_stake():
    asked = Counter()

    def rule(state, roll):
        asked[limit] += 1
        return race(state, roll)

    for limit in (1, 1024):
        db.solve_cube(db.Game(rule, (30, 30)), limit, exact=False)
    assert asked[1024] <= asked[1] + 1000  # The check of purity makes up to so many calls.


def test_nobody_doubles_for_nothing():
    stay, back, stop = db.Again(1), db.Again(0), db.Draw()
    outcomes = [
        [db.Pass(db.Choose(x=1, y=state, z=stop)) for state in (1, 0, 0)],
        [db.Choose(a=stay, b=back), db.Choose(a=stay, b=back, c=back), stay],
    ]
    dice = [{0: 4, 1: 2, 2: 9}, {0: 4, 1: 5, 2: 4}]
    cube = db.solve_cube(db.Game(lambda s, roll: outcomes[s][roll], 0, dice.__getitem__), limit=3)
    assert cube.equity == 0 and not any(decision.double for decision in cube.decisions)


def test_mistakes():
    for limit in (0, 2.5, None, True, 2**40):
        with pytest.raises(db.DicebookError, match="limit must be"):
            db.solve_cube(first_to_six(), limit)
    with pytest.raises(db.DicebookError, match="exact must be"):
        db.solve_cube(first_to_six(), exact="yes")
    with pytest.raises(db.DicebookError, match="two players"):
        db.solve_cube(first_to_six(players=3))
    with pytest.raises(db.DicebookError, match="stake of 3"):
        db.solve_cube(first_to_six()).decision(None, stake=3)
    with pytest.raises(db.games.TooManyStates, match="Lower the limit"):
        db.solve_cube(six_or_match(), max_states=20)
