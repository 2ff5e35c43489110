"""`solve`: dice, hard shapes of game, faulty rules, and how results show themselves."""

import gc
import itertools
import math
import pickle
import random
from collections import namedtuple
from fractions import Fraction

import numpy as np
import pytest

import dicebook as db
from dicebook import Again, Choose, Draw, Game, Lose, Pass, Win
from dicebook.games import TooManyStates, first_to_six, linear, pig, six_or_match
from dicebook.purity import ImpureError

NOTED = "6x3d6"


def six_wins(state, roll):
    return Win() if roll == 6 else Pass(state)


@pytest.mark.parametrize(
    "die",
    [
        "d6",
        db.dice("d6"),
        range(1, 7),
        [6, "a", "a", None, (1, 2), 0],
        {6: 0.1, "miss": 0.5, "never": 0},
        {6: Fraction(1, 6), 1: Fraction(5, 6)},
        lambda state: {6: 10**30, 1: 5 * 10**30},
    ],
)
def test_any_die(die):
    assert db.solve(Game(six_wins, die=die)).win[0] == Fraction(6, 11)


@pytest.mark.parametrize(
    "die",
    [{}, [], {1: 0}, {1: -1, 2: 3}, {1: math.nan}, {1: math.inf}, {1: True}, {1: "2"}, {1: []},
     [[1]], 6, None, {1, 2}, range(10**30)],
)  # fmt: skip
def test_a_bad_die_is_refused(die):
    with pytest.raises(db.DicebookError):
        Game(six_wins, die=die)
    with pytest.raises(db.DicebookError, match="die for the state 'here'"):
        db.solve(Game(six_wins, "here", lambda state: die))


def test_a_face_of_no_weight_is_never_rolled():
    assert db.solve(Game(lambda state, roll: {1: Win()}[roll], die={1: 1, 2: 0})).win == (1, 0)


def test_an_exploding_die_is_not_called_exact():
    game = Game(lambda state, roll: Win() if roll > 6 else Pass(state), die="d6!")
    solution = db.solve(game)
    assert not solution.exact and abs(solution.win[0] - 6 / 11) <= solution.error < 1e-10
    with pytest.raises(db.DicebookError, match="exploding"):
        db.solve(game, exact=True)


@pytest.mark.slow
def test_a_long_chain_needs_no_recursion():
    game = Game(lambda n, roll: Win() if n == 50_000 else Pass(n + 1), 0, [1])
    solution = db.solve(game)
    assert (solution.win, solution.mean_turns) == ((1, 0), 50_001)
    assert solution.lengths().beyond == 1


def ruin(goal, die=(-1, 1)):
    def rule(purse, step):
        return (
            Win() if purse + step == goal else Lose() if purse + step == 0 else Again(purse + step)
        )

    return Game(rule, goal // 4, die, players=1)


@pytest.mark.slow
def test_a_long_random_walk():
    solution = db.solve(ruin(40_000))
    assert abs(solution.win[0] - 0.25) <= solution.error < 1e-8
    assert solution.mean_rolls == pytest.approx(10_000 * 30_000, rel=1e-9)


def sixes_in_a_row(count):
    def rule(run, roll):
        return Pass(0) if roll < 6 else Win() if run + 1 == count else Pass(run + 1)

    return Game(rule, 0, players=1)


def test_an_extremely_unlikely_end_keeps_its_digits():
    right = (6**101 - 6) // 5
    assert db.solve(sixes_in_a_row(100)).mean_rolls == right
    rough = db.solve(sixes_in_a_row(100), exact=False)
    assert rough.mean_rolls == pytest.approx(right, rel=1e-12) and rough.error < 1e-11
    with pytest.raises(db.DicebookError, match="exact=True"):
        db.solve(sixes_in_a_row(500), exact=False)
    beyond_floats = db.solve(sixes_in_a_row(500), exact=True)
    assert beyond_floats.mean_rolls == (6**501 - 6) // 5
    assert len(repr(beyond_floats)) < 100 and len(beyond_floats._repr_html_()) < 1000


@pytest.mark.slow
@pytest.mark.parametrize("iterate", [True, False], ids=["iterated", "factorised"])
def test_a_component_that_would_fill_up(monkeypatch, iterate):
    """Every state is alike, so this is first to six in disguise."""
    calls, factorise = [], linear._factorise
    monkeypatch.setattr(linear, "_factorise", lambda *both: calls.append(1) or factorise(*both))
    monkeypatch.setattr(linear, "_MOST_ITERATIONS", 3000 if iterate else 1)
    game = Game(lambda n, roll: Win() if roll == 6 else Pass((n * 7 + roll**3) % 1009), 0)
    solution = db.solve(game, exact=False)
    assert bool(calls) != iterate
    assert abs(solution.win[0] - 6 / 11) <= solution.error < 1e-12
    assert (solution.mean_rolls, solution.mean_turns) == pytest.approx((6, 6), rel=1e-12)


def test_lengths_by_winner():
    lengths = db.solve(first_to_six()).lengths()
    assert lengths.by_winner[1][4] == Fraction(5**3, 6**4) and lengths.by_winner[1][3] == 0
    assert lengths.beyond == Fraction(5, 6) ** max(lengths.pmf) < 1e-6
    assert lengths.quantile(Fraction(1, 6)) == 1
    for mistake in (0, 1, math.nan, "half", True):
        with pytest.raises(db.DicebookError):
            lengths.quantile(mistake)
    for mistake in (("moves",), ("rolls", 0), ("rolls", 10**9)):
        with pytest.raises(db.DicebookError):
            db.solve(first_to_six()).lengths(*mistake)


@pytest.mark.parametrize(
    ("outcome", "message"),
    [
        (None, "returned None.*return"),
        (7, "returned 7"),
        (Win, "Add the brackets"),
        (Pass([1]), "hashable"),
        (Again((1, {})), "hashable"),
        (Pass(math.nan), "nan"),
        (Pass(Win()), "stands where a state should"),
        (Choose(), "needs an option"),
        (Pass(Choose()), "needs an option"),
        (Choose(a=Win(), b=3), "An outcome is"),
        (Choose(a=Win(), b=Win), "Add the brackets"),
        (Choose(a=Win(), b=Pass([])), "hashable"),
        (Pass(Choose(a=[])), "hashable"),
        (Lose(), "3 players"),
        (Choose(a=Win(), b=Lose()), "3 players"),
        (KeyError("oops"), "raised KeyError: 'oops'"),
    ],
    ids=repr,
)
@pytest.mark.parametrize("run", [db.solve, db.simulate])
def test_a_faulty_rule_is_named_with_its_state_and_roll(outcome, message, run):
    def rule(state, roll):
        if (state, roll) != (2, 5):
            return Win() if state == 3 else Pass(state + 1)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    with pytest.raises(db.DicebookError, match=f"In the state 2, with the roll 5.*{message}"):
        run(Game(rule, 0, players=3))
    assert gc.isenabled()


@pytest.mark.parametrize("run", [db.solve, db.simulate, db.skill, db.solve_cube])
def test_a_game_that_may_never_end(run):
    def rule(state, roll):
        return Pass("pit") if state == "pit" or roll == 1 else Win()

    with pytest.raises(db.DicebookError, match="may never end: from the state 'pit'"):
        run(Game(rule))


@pytest.mark.parametrize("run", [db.solve, db.simulate, db.skill, db.solve_cube])
def test_a_rule_or_a_die_that_uses_chance_or_memory(run):
    rng, count, last = random.Random(1), itertools.count(), None

    def remembers(state, roll):
        nonlocal last
        before, last = last, roll
        return Win() if roll in (6, before) else Pass(None)

    for game in (
        Game(remembers),
        Game(lambda state, roll: Win() if rng.random() < 0.1 * roll else Pass(None)),
        Game(lambda state, roll: Win() if next(count) % 7 == 3 else Pass(None)),
        Game(lambda state, roll: Win() if roll == 6 or random.random() < 1e-9 else Pass(None)),
        Game(lambda state, roll: Win() if roll == 6 or np.random.rand() < 0 else Pass(None)),  # noqa: NPY002
        Game(lambda state, roll: Win() if roll == 6 else Pass(next(count))),
        Game(six_wins, die=lambda state: [6, rng.random()]),
    ):
        with pytest.raises(ImpureError):
            run(game, max_states=500)


def test_a_strategy_that_remembers_or_uses_chance_in_a_game_too_big_to_list():
    turns = itertools.cycle(["hold", "roll"])
    with pytest.raises(ImpureError):
        db.solve(pig(6), lambda state, options: next(turns))
    for choose in (random.choice, random.Random(1).choice, lambda names: next(turns)):
        with pytest.raises(ImpureError):
            db.simulate(pig(), 5, 1, lambda _, options, f=choose: f([*options]), max_states=9)


def test_memory_is_named_when_the_time_runs_out_first():
    count = itertools.count()
    game = Game(lambda state, roll: Win() if roll == 6 else Pass(next(count)))
    with pytest.raises(ImpureError):
        db.solve(game, max_seconds=0.01)


Attack, Defend = namedtuple("Attack", "points"), namedtuple("Defend", "points")


@pytest.mark.parametrize(("one", "other"), [(1, True), ((0, 1), (0, 1.0)), (Attack(3), Defend(3))])
def test_equal_states_of_different_types(one, other):
    def game(ending):
        return Game(lambda s, roll: Pass(one if roll > 3 else other) if s is None else ending(s))

    assert db.solve(game(lambda state: Win())).states == 2
    with pytest.raises(db.DicebookError, match="are equal in Python"):
        db.solve(game(lambda state: Win() if repr(state) == repr(one) else Draw()))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("start", "grow"),
    [(0, lambda n: n + 1), (3, lambda n: n * n), ((), lambda t: (*t, 1)), ((), lambda t: (t, 1))],
    ids=["counting", "squaring", "longer", "deeper"],
)
def test_endless_states_are_refused_in_good_time(start, grow):
    game = Game(lambda state, roll: Win() if roll else Pass(grow(state)), start, [0, 1])
    with pytest.raises(TooManyStates, match="simulate") as caught:
        db.solve(game, max_states=10_000)
    assert len(str(caught.value)) < 400


def test_the_limit_on_states_is_exact_and_holds_for_a_game_already_listed():
    game = six_or_match()
    assert db.solve(game, max_states=6).states == 6
    with pytest.raises(TooManyStates):
        db.solve(game, max_states=5)


def test_a_rule_that_has_changed_is_listed_again():
    winning = [6]
    game = Game(lambda state, roll: Win() if roll in winning else Pass(state))
    assert db.solve(game).win[0] == Fraction(6, 11)
    winning.append(5)
    assert db.solve(game).win[0] == Fraction(3, 5)


def test_mistaken_arguments():
    for mistake in (
        lambda: db.solve(six_wins),
        lambda: db.solve(pig),
        lambda: Game("rule"),
        lambda: Game(six_wins, players=True),
        lambda: db.solve(Game(six_wins, start=[0])),
        lambda: db.solve(Game(lambda state: Win())),
        lambda: db.solve(first_to_six(), exact="yes"),
        lambda: db.solve(first_to_six(), max_states=0),
        lambda: db.solve(first_to_six()).at([]),
        lambda: db.solve(first_to_six()).at(None, player=2),
    ):
        with pytest.raises(db.DicebookError):
            mistake()


def test_results_show_themselves():
    game = Game(six_wins)
    solution = db.solve(game)
    assert "6/11 ≈ 0.545455" in solution._repr_html_()
    assert "<table>" in db.simulate(game, 10, 1)._repr_html_()
    for result in (solution, solution.lengths(), db.solve_cube(game), db.games.read_board()):
        assert "0x" not in repr(result)


def test_outcomes_compare_by_value():
    assert Pass((1, 2)) == Pass((1, 2)) != Again((1, 2)) and Win() == Win() != Lose()
    assert len({Win(), Win(), Choose(a=Pass(1)), Choose(a=Pass(1))}) == 2
    assert pickle.loads(pickle.dumps(Choose(a=Pass(1), b=Win()))) == Choose(a=Pass(1), b=Win())


@pytest.mark.parametrize("die", [NOTED, lambda state: NOTED])
def test_a_note_on_the_die_is_shown_beside_the_result(die):
    game = db.Game(lambda state, roll: db.Win() if roll > 60 else db.Pass(state), die=die)
    [note] = db.dice(NOTED).notes
    for result in (db.solve(game), db.simulate(game, 10, seed=1)):
        assert repr(result).endswith(f"Note: {note}")
        assert "Note:" in result._repr_html_()
