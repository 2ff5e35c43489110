"""`play` and `record`: the same games however they are run, and clear refusals."""

import itertools
import multiprocessing
import time
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction
from threading import Event

import numpy as np
import pandas as pd
import pytest

import dicebook as db
from dicebook.glines import play, playing, record
from dicebook.glines.chance import DROPS, Stream, key
from dicebook.glines.engine import Position
from dicebook.glines.rules import RULE_SETS


@pytest.fixture(scope="module")
def games():
    return play("greedy", 100, seed=5, lapse=0.1, workers=1)


def test_the_frame(games):
    assert games.dtypes.to_dict() == {"score": np.int64, "moves": np.int64}
    assert (games.index.name, games.index.tolist()) == ("game", list(range(100)))
    assert (games.score % 2 == 0).all()


def test_a_game_is_the_same_for_any_workers_and_any_neighbours(games):
    assert play("greedy", 100, seed=5, lapse=0.1, workers=7).equals(games)
    assert play("greedy", 9, seed=5, lapse=0.1, first=40).equals(games[40:49])
    assert not play("greedy", 100, seed=6, lapse=0.1).equals(games)


@pytest.mark.slow
def test_processes_play_the_same_games(games):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert play("greedy", 100, seed=5, lapse=0.1, executor=pool).equals(games)
        assert pool.submit(abs, -1).result() == 1  # it is the caller's to shut down


@pytest.mark.release
def test_a_dask_cluster_plays_the_same_games(games):
    from distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    local["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster, Client(cluster) as on:
        assert play("greedy", 100, seed=5, lapse=0.1, executor=on.get_executor()).equals(games)


@pytest.mark.parametrize("kind", [list, tuple, np.array, pd.Series, iter])
def test_one_lapse_rate_for_each_game(games, kind):
    mixed = play("greedy", 4, seed=5, lapse=kind([0.1, 1, 0.1, 0]))
    assert mixed[::2].equals(games[:4:2])
    assert mixed.loc[1].equals(play("random", 2, seed=5).loc[1])
    assert mixed.loc[3].equals(play("greedy", 4, seed=5).loc[3])


def test_any_real_number_is_a_lapse_rate(games):
    assert play("greedy", 100, seed=np.int64(5), lapse=Fraction(1, 10)).equals(games)


def test_a_game_cut_short_says_so(games):
    limit = int(games.moves.sort_values().iloc[50])
    cut = play("greedy", 100, seed=5, lapse=0.1, max_moves=limit)
    assert cut.unfinished.equals(games.moves > limit)
    assert cut.moves.equals(games.moves.clip(upper=limit))
    assert cut.score[~cut.unfinished].equals(games.score[~cut.unfinished])


def test_a_failure_starts_no_more_games(monkeypatch):
    started = []

    def interrupted(*batch):
        started.append(batch)
        raise KeyboardInterrupt

    class Gated(ThreadPoolExecutor):
        """Runs the first batch only. The others wait for ever, unless they are cancelled."""

        def submit(self, *call):
            futures.append(Future() if futures else super().submit(*call))
            return futures[-1]

    futures = []
    monkeypatch.setattr(playing, "_play_batch", interrupted)
    with Gated() as pool, pytest.raises(KeyboardInterrupt):
        play("greedy", 1000, executor=pool)
    assert len(started) == 1 < len(futures)
    assert all(future.cancelled() for future in futures[1:])


def test_an_interrupt_breaks_off_the_games_in_progress(monkeypatch):
    under_way, played = Event(), []

    class LongGame:
        over = False

        def __init__(self, *game):
            pass

        def advance(self, moves):
            under_way.set()
            played.append(moves)
            time.sleep(0.01)
            return 0, moves, 0

    def interrupted(futures):
        under_way.wait()
        raise KeyboardInterrupt

    monkeypatch.setattr("dicebook.glines.compiled.BotGame", LongGame)
    monkeypatch.setattr(playing, "as_completed", interrupted)
    with pytest.raises(KeyboardInterrupt):
        play("master", 5, max_moves=100_000, workers=1)
    assert 0 < sum(played) < 100_000


@pytest.mark.parametrize("rules", db.glines.RULES)
@pytest.mark.parametrize("bot", db.glines.BOTS[:5])
def test_a_record_is_the_game_that_play_plays(bot, rules):
    """The plain engine, given the same moves, passes through the same positions."""
    for number, score, moves in play(bot, 3, 11, rules).itertuples():
        game = record(bot, 11, rules, game=number)
        assert (game.score, len(game.moves)) == (score, moves)
        assert (game.boards.shape, game.previews.shape) == ((moves + 1, 9, 9), (moves + 1, 3))
        assert game.boards[-1].all()
        assert not game.boards[-2].all()
        position = Position(RULE_SETS[rules], Stream(key(11, number, DROPS)))
        seen = [(position.board[:], position.preview, position.score)]
        for move in game.moves:
            position.move(*(9 * row + column for row, column in move))
            seen.append((position.board[:], position.preview, position.score))
        boards = game.boards.reshape(-1, 81).tolist()
        assert seen == list(zip(boards, game.previews.tolist(), game.scores, strict=True))


BAD_FOR_BOTH = [
    ({"bot": "gredy"}, "Did you mean 'greedy'"),
    ({"bot": ["greedy"]}, "no bot"),
    ({"rules": "glines"}, "Did you mean 'glines-2000'"),
    *(({"seed": bad}, "seed must be") for bad in (-1, 1.5, 2**64, True, None, "1")),
    *(
        ({"lapse": bad}, "lapse must be")
        for bad in (-0.1, 5, 10**400, np.nan, np.inf, True, None, "0.1", {0: 0.1}, 1j)
    ),
]


@pytest.mark.parametrize("call", [play, record])
@pytest.mark.parametrize(("arguments", "message"), BAD_FOR_BOTH)
def test_bad_input(call, arguments, message):
    with pytest.raises(db.DicebookError, match=message):
        call(**arguments)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        *(({"games": bad}, "games must be") for bad in (0, -1, 2.5, np.nan, 10**12)),
        ({"first": -1}, "first must be"),
        ({"max_moves": 0}, "max_moves must be"),
        ({"workers": 0}, "workers must be"),
        ({"executor": 4}, "get_executor"),
        ({"executor": 4, "workers": 2}, "not both"),
        ({"lapse": []}, "too few"),
        ({"lapse": itertools.repeat(0.1)}, "too many"),
        ({"games": 2, "lapse": [0.1, np.nan]}, "lapse must be"),
        ({"games": 2, "lapse": np.zeros((2, 2))}, "lapse must be"),
    ],
)
def test_bad_input_to_play(arguments, message):
    with pytest.raises(db.DicebookError, match=message):
        play(**arguments)
