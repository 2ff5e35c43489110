"""Long work: its progress, its time limit and Ctrl-C."""

import _thread
import gc
import subprocess
import threading
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

import dicebook as db
from dicebook.games import TooManyStates, kernels, linear, pig, six_or_match, watch

ENDLESS = db.Game(lambda n, roll: db.Win() if roll == 6 else db.Pass(n + roll), 0)


@pytest.mark.parametrize("run", [db.solve, db.skill])
def test_solving_stops_when_its_time_is_up(run):
    with pytest.raises(TooManyStates, match=r"within 0\.05 s"):
        run(ENDLESS, max_states=10**9, max_seconds=0.05)
    for mistake in (0, -1, "1", True, float("nan")):
        with pytest.raises(db.DicebookError, match="max_seconds"):
            run(ENDLESS, max_seconds=mistake)


@pytest.mark.slow
@pytest.mark.parametrize("game", [ENDLESS, six_or_match()], ids=["by the rule", "in batches"])
def test_a_simulation_that_runs_out_of_time_has_the_first_games(game):
    played = db.simulate(game, 10**14, seed=1, max_seconds=0.2)
    assert played.games < 10**14
    assert played == db.simulate(game, played.games, seed=1, max_states=100)


def test_solve_reports_the_states_that_it_finds(monkeypatch):
    found = []
    monkeypatch.setattr(
        watch, "progress", lambda *_: nullcontext(SimpleNamespace(update=found.append))
    )
    assert db.solve(pig(12)).states == sum(found)


def test_ctrl_c_stops_solve():
    timer = threading.Timer(0.1, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        db.solve(ENDLESS, max_states=10**9, max_seconds=30)
    timer.join()
    assert gc.isenabled()


def test_one_limit_holds_for_all_the_work_inside():
    with pytest.raises(TooManyStates, match=r"within 0\.05 s"), db.games.time_limit(0.05):
        db.solve(ENDLESS, max_states=10**9, max_seconds=60)
    assert db.solve(six_or_match()).exact


def test_ctrl_c_is_heard_while_a_compiled_kernel_runs(monkeypatch):
    finish, finished = threading.Lock(), []

    def deaf(*arguments):
        """Like compiled code, a wait for a lock is not woken by `interrupt_main`."""
        _thread.interrupt_main()
        finished.append(finish.acquire(timeout=20))

    monkeypatch.setattr(kernels, "_LARGE", 0)
    monkeypatch.setattr(kernels, "_compiled", {})
    monkeypatch.setattr(kernels, "jit", lambda kernel: deaf)
    with finish:
        with pytest.raises(KeyboardInterrupt):
            db.solve(six_or_match())
        assert not finished


@pytest.mark.slow
def test_ctrl_c_ends_a_sparse_lu(monkeypatch):
    children = []

    def start(*arguments, **options):
        children.append(subprocess.Popen(*arguments, **options))
        threading.Timer(0.1, _thread.interrupt_main).start()
        return children[0]

    monkeypatch.setattr(linear, "_MOST_ITERATIONS", 1)
    monkeypatch.setattr(linear, "Popen", start)
    dense = db.Game(lambda n, r: db.Win() if r == 6 else db.Pass((n * 7 + r**3) % 5003), 0)
    with pytest.raises(KeyboardInterrupt):
        db.solve(dense, exact=False)
    assert children[0].wait() != 0


def test_asking_a_strategy_again_keeps_to_the_time_limit(monkeypatch):
    calls = []
    monkeypatch.setattr("dicebook.games.watch.monotonic", lambda: len(calls) // 500)

    def steady(state, options):
        calls.append(state)
        return "hold"

    with pytest.raises(db.games.TooManyStates, match="within"):
        db.solve(db.games.pig(goal=4), steady, max_seconds=0.25)
    assert len(calls) < 1000


def test_a_time_limit_is_a_number():
    with pytest.raises(db.DicebookError, match="must be a number"), db.games.time_limit("60"):
        db.solve(six_or_match())


def test_asking_a_slow_rule_again_leaves_time_to_solve(monkeypatch):
    calls = []

    def rule(state, roll):
        calls.append(roll)
        return db.Win() if roll == 6 else db.Pass(state)

    for clock in ("games.watch.monotonic", "purity.process_time"):  # A call takes 2 ms.
        monkeypatch.setattr(f"dicebook.{clock}", lambda: 0.002 * len(calls))
    assert db.solve(db.Game(rule), max_seconds=0.5).mean_rolls == 6
