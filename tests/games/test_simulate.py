"""`simulate`: seeds, threads, intervals, games too big to list, and stopping."""

import _thread
import math
import threading
import tracemalloc
from contextlib import nullcontext
from fractions import Fraction
from importlib import import_module
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.stats import binomtest

import dicebook as db
from dicebook import Choose, Game, Pass, Win
from dicebook.games import TooManyStates, batches, first_to_six, pig, six_or_match
from dicebook.games import snakes_and_ladders as snakes
from dicebook.games.playing import alias_table
from dicebook.splitmix import MASK, scramble

simulation = import_module("dicebook.games.simulate")
GAMES = [six_or_match(), pig(15), snakes(players=3, six_again=True), first_to_six(3, "2d6")]
GAMES += [snakes({9: 9}, players=3), snakes({9: 9}, die="2d4", overshoot="win")]


@pytest.mark.parametrize(
    "game", GAMES, ids=["simple", "choices", "race", "loaded", "plain race", "alone"]
)
def test_a_seed_gives_one_result_for_any_threads_in_batches_or_not(game, monkeypatch):
    monkeypatch.setattr(simulation, "_FEW_ROLLS", 10**12)
    plain = db.simulate(game, 300, seed=3)
    monkeypatch.setattr(simulation, "_FEW_ROLLS", 0)
    monkeypatch.setattr(simulation, "_GAMES_A_BATCH", 70)
    monkeypatch.setattr(batches, "GAMES_A_PART", 30)
    assert all(db.simulate(game, 300, seed=3, threads=n) == plain for n in (1, 2, 7))
    assert db.simulate(game, 300, seed=4).mean_rolls != plain.mean_rolls


def test_a_long_run_is_the_same_however_it_is_cut_into_calls():
    one, three = (db.simulate(six_or_match(), 4_000_000, seed=1, threads=n) for n in (1, 3))
    assert one == three and one.games == 4_000_000
    exact = db.solve(six_or_match()).lengths(up_to=20).pmf
    shares = one.lengths(up_to=20).pmf
    assert sum(one.games * (shares[n] - p) ** 2 / p for n, p in exact.items()) < 46  # 99.9%


@pytest.mark.parametrize(
    ("game", "games", "seed", "strategies", "starter", "rolls"),
    [
        (six_or_match(), 10_000, 1, None, 0.4997, 3.5271),
        (six_or_match(), 20, 2**40, None, 0.75, 2.45),
        (pig(12), 500, 1, None, 0.646, 5.382),
        (pig(12), 5000, 1, [db.games.hold_at(5), "random"], 0.632, 6.1244),
        (snakes(None, 2, overshoot="bounce", six_again=True, three_sixes=True), 500, 1, None,
         0.502, 55.774),
    ],
)  # fmt: skip
def test_a_seed_keeps_the_games_of_the_first_release(game, games, seed, strategies, starter, rolls):
    played = db.simulate(game, games, seed, strategies)
    assert (played.win[0], played.mean_rolls) == (starter, rolls)


def test_without_a_seed_one_is_drawn_and_kept():
    played = db.simulate(first_to_six(), 100)
    assert played == db.simulate(first_to_six(), 100, played.seed)
    assert played.seed != db.simulate(first_to_six(), 100).seed


@given(st.lists(st.integers(1, 10**12), min_size=1, max_size=12))
def test_alias_tables_keep_the_chances(weights):
    chances = [Fraction(0)] * len(weights)
    for face, (limit, alias) in enumerate(zip(*alias_table(tuple(weights)), strict=True)):
        chances[face] += Fraction(limit, 2**32) / len(weights)
        chances[alias] += (1 - Fraction(limit, 2**32)) / len(weights)
    assert all(
        abs(c - Fraction(w, sum(weights))) < 2**-32 for c, w in zip(chances, weights, strict=True)
    )


@given(st.integers(0, MASK))
@example(2**63)
@example(MASK)
def test_the_scramble_of_an_array_is_the_plain_one(bits):
    assert batches._scramble(np.array([bits], np.uint64)).tolist() == [scramble(bits)]


@pytest.mark.parametrize("games", [1, 7, 5000])
def test_the_interval_of_a_share_is_wilsons(games):
    played = db.simulate(first_to_six(), games, seed=1, confidence=0.9)
    for share, interval in zip(played.win, played.intervals["win"], strict=True):
        wilson = binomtest(round(share * games), games).proportion_ci(0.9, "wilson")
        assert interval == pytest.approx(tuple(wilson), rel=1e-12)


def test_intervals_cover_as_often_as_they_say():
    game = first_to_six()
    runs = [db.simulate(game, 100, seed, confidence=0.8).intervals for seed in range(200)]
    assert 140 < sum(run["win"][0][0] < 6 / 11 < run["win"][0][1] for run in runs) < 178
    assert 140 < sum(run["mean_rolls"][0] < 6 < run["mean_rolls"][1] for run in runs) < 178


def test_one_game_says_nothing_of_the_mean():
    played = db.simulate(first_to_six(), games=1, seed=0)
    assert played.intervals["mean_rolls"] == (0, math.inf) and sum(played.win) == 1


def test_a_race_agrees_with_its_solution():
    race = snakes(players=4, overshoot="bounce", six_again=True, three_sixes=True)
    played, exact = db.simulate(race, 100_000, 1, confidence=0.9999), db.solve(race)
    for name in ("mean_rolls", "mean_turns"):
        assert played.intervals[name][0] < getattr(exact, name) < played.intervals[name][1]
    for chance, (low, high) in zip(exact.win, played.intervals["win"], strict=True):
        assert low < chance < high


@pytest.mark.slow
def test_very_long_games_count_in_full():
    game = first_to_six(die={6: 1, 1: 7_000})
    played = db.simulate(game, 3000, seed=2)
    assert played.mean_rolls == pytest.approx(7001, rel=0.06)
    assert played.lengths().beyond == pytest.approx(math.exp(-10_000 / 7001), abs=0.03)


def with_history(state, roll):
    return Win() if roll == 6 else Choose(a=Pass((*state, roll)), b=Pass((roll, *state)))


def test_a_game_too_big_to_list_is_played_by_its_rule():
    game = Game(with_history, ())
    played = db.simulate(game, 3000, 1, ["random", lambda state, options: "a"], confidence=0.999)
    assert played.intervals["win"][0][0] < 6 / 11 < played.intervals["win"][0][1]
    with pytest.raises(TooManyStates, match="best play"):
        db.simulate(game, 10, 1, max_states=1000)


def test_a_game_that_runs_on_is_stopped():
    with pytest.raises(db.DicebookError, match=r"after 500 rolls.*the state 500"):
        db.simulate(Game(lambda n, roll: Pass(n + 1), 0), max_rolls=500)
    with pytest.raises(db.DicebookError, match="after 60 rolls"):
        db.simulate(first_to_six(), 10**7, seed=1, max_rolls=60)
    three = Game(lambda n, roll: Win() if n == 3 else Pass(n + 1), 1)
    assert db.simulate(three, max_rolls=3).mean_rolls == 3


@pytest.mark.parametrize(("start", "grow"), [(3, lambda n: n * n), ((), lambda t: (t, 1))])
def test_a_state_that_grows_without_end_is_stopped(start, grow):
    with pytest.raises(db.DicebookError, match="has grown"):
        db.simulate(Game(lambda state, roll: Pass(grow(state)), start, [1]))


def test_memory_does_not_grow_with_the_games():
    def peak(games):
        tracemalloc.start()
        db.simulate(game, games, seed=1, threads=1)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    db.simulate(game := six_or_match(), 10**5, seed=1)
    assert peak(4_000_000) < 1.2 * peak(300_000) < 25_000_000


def test_ctrl_c_stops_a_long_run_and_its_threads():
    db.simulate(game := six_or_match(), 10**5, seed=1)
    before, timer = set(threading.enumerate()), threading.Timer(0.3, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        db.simulate(game, 10**14, seed=1)
    timer.join()
    assert set(threading.enumerate()) <= before


def test_little_is_lost_when_the_time_runs_out(monkeypatch):
    sizes, play = [], batches.BatchPlayer.play

    def counted(self, numbers):
        sizes.append(len(numbers))
        return play(self, numbers)

    monkeypatch.setattr(batches.BatchPlayer, "play", counted)
    db.simulate(db.games.six_or_match(), 600_000, max_seconds=60)
    assert sum(sizes) > 2 * max(sizes)


def test_a_long_run_reports_its_progress(monkeypatch):
    done = {"games": [], "states": []}
    monkeypatch.setattr(
        "dicebook.games.watch.progress",
        lambda total, unit: nullcontext(SimpleNamespace(update=done[unit].append)),
    )
    db.simulate(six_or_match(), 3_000_000, seed=1)
    assert sum(done["games"]) == 3_000_000


@pytest.mark.parametrize(
    "options",
    [{"games": 0}, {"games": 2.5}, {"games": "9"}, {"seed": -1}, {"seed": 0.5}, {"threads": 0},
     {"confidence": 95}, {"confidence": math.nan}, {"confidence": None}, {"max_rolls": 0}],
)  # fmt: skip
def test_senseless_arguments_are_refused(options):
    with pytest.raises(db.DicebookError, match=next(iter(options))):
        db.simulate(first_to_six(), **options)
