"""The check that a user's function neither draws random numbers nor remembers."""

import random

import numpy as np
import pytest

import dicebook as db
from dicebook.purity import ImpureError, Purity


def checked(function, cases=range(1, 7)):
    watch = Purity("The function", "Mend it.")
    watch.check(function, cases, [function(case) for case in cases])


def remembering():
    last = None

    def repeats(roll):
        nonlocal last
        same, last = roll == last, roll
        return same

    return repeats


def test_a_pure_function_passes_and_leaves_the_generators_alone():
    before = random.getstate()
    checked(lambda roll: roll % 3)
    checked(abs, cases=[])
    assert random.getstate() == before


@pytest.mark.parametrize("cases", [range(1, 7), range(100_000)])
def test_memory_of_the_last_call_is_refused(cases):
    with pytest.raises(ImpureError, match="from call to call"):
        checked(remembering(), cases)


@pytest.mark.parametrize("draw", [random.random, np.random.random])
def test_one_draw_from_a_global_generator_is_refused(draw):
    with pytest.raises(ImpureError, match="draws random numbers"):
        checked(lambda roll: roll == 77_777 and draw() < 1e-9, range(100_000))


@pytest.mark.parametrize(
    "use",
    [
        lambda function: db.dice("d6").map(function),
        lambda function: db.pool("2d6").map(lambda faces: function(faces[0])),
        lambda function: db.combine(lambda a, b: function(a) + b, "d6", "d4"),
    ],
)
def test_map_and_combine_are_checked(use):
    legacy = np.random.random
    impure = [remembering(), lambda roll: roll + (random.random() < 0.01)]
    impure += [lambda roll: db.dice("d6") if legacy() < 0.5 else roll]
    impure += [lambda roll: db.dice("d6").sample()[0]]
    for function in impure:
        with pytest.raises(ImpureError):
            use(function)


@pytest.mark.slow
def test_checks_within_checks_do_not_multiply():
    calls = []

    def sixes(depth):
        calls.append(depth)
        return db.dice("d6").map(lambda roll: 1 + sixes(depth - 1) if roll == 6 and depth else 0)

    assert sixes(12).pmf[12] * 6**12 == 1
    assert len(calls) < 20_000


def test_a_private_generator_is_caught_by_repeats():
    for seed in range(20):
        draw = random.Random(seed).random
        with pytest.raises(ImpureError, match="from call to call"):
            checked(lambda roll, draw=draw: draw() < 0.01)


@pytest.mark.slow
def test_so_it_is_in_a_rule_that_takes_its_time():
    for seed in range(10):
        draw = random.Random(seed).random

        def rule(state, roll, draw=draw):
            sum(range(10_000))
            return db.Win() if roll == 6 or draw() < 0.01 else db.Pass(state)

        with pytest.raises(ImpureError, match="from call to call"):
            db.solve(db.Game(rule))
