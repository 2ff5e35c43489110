"""The stored strides, and the chain that is made of them."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest

import dicebook as db
from data.make import strides
from data.make.__main__ import main
from data.make.campaigns import CAMPAIGNS


def counts_in(file, lapse):
    rows = pd.read_csv(file).query("lapse == @lapse").itertuples(index=False)
    return Counter({(square, landing, points): n for _, square, landing, points, n in rows})


def test_a_game_made_by_hand(monkeypatch):
    boards = np.zeros((4, 9, 9), int)
    boards[:, 8] = [1, 2, 3, 4, 5, 6, 7, 2, 3]
    boards[1, 0, [0, 1, 2, 4]] = 1  # 13 balls, 2 saved: a load of 9
    boards[2, 0, [0, 1, 5]] = 1  # 12 balls, and no window holds three
    game = db.glines.Record("", "", boards, None, (0, 0, 10, 22), (None,) * 3)
    monkeypatch.setattr(strides, "STRIDE", 2)
    assert strides.count_strides(game) == {(3, 4, 10): 1, (3, -1, 22): 1, (4, -1, 12): 1}


@pytest.mark.slow
@pytest.mark.parametrize(("lapse", "seed"), strides.SEEDS.items())
def test_a_sample_of_the_games_is_among_the_stored_counts(lapse, seed):
    stored = counts_in(db.data_path("glines-strides.csv"), lapse)
    games = [db.glines.record("expert", seed, game=game, lapse=lapse) for game in (0, 1, 500, 999)]
    assert sum(map(strides.count_strides, games), Counter()) <= stored
    endings = sum(n for (_, landing, _), n in stored.items() if landing == strides.FULL)
    assert endings == strides.STRIDE * strides.GAMES  # each game ends in its last strides


def test_no_stored_campaign_holds_a_game_that_the_strides_came_from():
    assert not {run.seed for runs in CAMPAIGNS.values() for run in runs} & {*strides.SEEDS.values()}


def test_the_command_writes_the_counts(tmp_path, monkeypatch):
    monkeypatch.setattr(strides, "GAMES", 1)
    main(["strides", "--folder", str(tmp_path)])
    game = db.glines.record("expert", strides.SEEDS[0.2], lapse=0.2)
    assert counts_in(tmp_path / "glines-strides.csv", 0.2) == strides.count_strides(game)
