"""The stored campaigns and weights: still what the code makes, and as strong as the book says."""

import re

import numpy as np
import pandas as pd
import pytest

import dicebook as db
from data.make import training
from data.make.__main__ import main
from data.make.campaigns import CAMPAIGNS, BotRun
from dicebook.files import BOOK
from dicebook.glines import BOTS, bots, campaign, campaigns, play


@pytest.mark.release
@pytest.mark.parametrize("name", CAMPAIGNS)
def test_a_sample_of_each_run_replays_to_the_stored_scores(name):
    for _, run in campaign(name).groupby("player"):
        sample = pd.concat([run.sample(8, random_state=0), run.tail(1)])
        if bots.load_bot(run.bot.iloc[0]).searches:  # a long game takes many seconds
            sample = run.nsmallest(3, "moves")
        for row in sample.itertuples():
            again = play(row.bot, 1, row.seed, lapse=row.lapse, first=row.game)
            assert again.to_numpy().tolist() == [[row.score, row.moves]]


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_the_stored_games_are_those_of_the_plan(name):
    plan = pd.concat([run.plan() for run in CAMPAIGNS[name]], ignore_index=True)
    assert campaign(name).drop(columns=["score", "moves"]).equals(plan)


def test_the_ladder_climbs_to_three_times_koziols_median():
    scores = campaign("ladder").groupby("bot", sort=False).score
    assert tuple(scores.median().index) == BOTS
    assert (np.diff(scores.median()) > 0).all()
    assert scores.median().iloc[-1] >= 1200
    assert scores.size().drop("master").min() >= 200


def test_lapses_cost_points():
    assert (np.diff(campaign("lapses").groupby("lapse").score.median()) < 0).all()


def test_the_fixed_and_moody_players_are_near_koziols_strength():
    for name in ("fixed", "moods"):
        assert np.allclose(campaign(name).groupby("player").score.median(), 398, rtol=0.1)


def test_no_two_runs_share_a_seed_with_each_other_or_with_training():
    seeds = [player.seed for players in CAMPAIGNS.values() for player in players]
    assert len({*seeds, training.SEED}) == len(seeds) + 1


def test_a_varying_lapse_rate_fills_its_range_evenly():
    rates = [BotRun("", "", 0, 1, (0.1, 0.3)).lapse_in(game) for game in range(10_000)]
    assert np.allclose(np.quantile(rates, [0, 0.25, 0.5, 1]), [0.1, 0.15, 0.2, 0.3], atol=0.003)


def test_the_command_writes_what_campaign_reads(tmp_path, monkeypatch):
    monkeypatch.setitem(CAMPAIGNS, "fixed", (BotRun("few", "greedy", 3, seed=1),))
    main(["fixed", "--folder", str(tmp_path)])
    monkeypatch.setattr(campaigns, "data_path", tmp_path.joinpath)
    assert campaign("fixed").to_numpy().tolist() == [
        ["few", "greedy", 0, 1, *row] for row in map(list, play("greedy", 3, seed=1).itertuples())
    ]


@pytest.mark.parametrize("arguments", [["--folder", "no-such-folder"], ["ladders"]])
def test_the_command_refuses_before_it_works(arguments, capsys):
    with pytest.raises(SystemExit):
        main(arguments)
    assert arguments[-1] in capsys.readouterr().err


def test_an_unknown_campaign():
    with pytest.raises(db.DicebookError, match="Did you mean 'moods'"):
        campaign("mood")


def test_the_weights_are_written_as_they_are_read(tmp_path):
    expert = bots.load_bot("expert")
    training.write(tmp_path, expert.worth, expert.network)
    for name in ("glines-worth.csv", "glines-network.csv"):
        assert (tmp_path / name).read_text() == db.data_path(name).read_text()


@pytest.mark.release
def test_a_short_training_repeats_itself_and_learns_that_fours_beat_pairs():
    (worth, network), again = training.train(12, 2000), training.train(12, 2000)
    assert np.array_equal(worth, again[0])
    assert np.array_equal(network, again[1])
    assert (worth[:, 4, 0] > worth[:, 2, 0]).all()


def test_the_medians_in_the_manual():
    manual = BOOK / "book" / "manual" / "glines.md"
    bots_section = manual.read_text("utf-8").split("## Playing many games")[0]
    rows = re.findall(r"^\| `(\w+)` \|[^|]+\| ([\d,]+) \|$", bots_section, re.M)
    medians = campaign("ladder").groupby("bot").score.median()
    assert dict(rows) == {bot: f"{median:,.0f}" for bot, median in medians.items()}
