"""Your wins: the layouts that it reads, and how often its verdict is wrong."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.stats import binomtest

from dicebook import DicebookError, page, results
from dicebook.command.cells import tags
from dicebook.files import BOOK

CASES = BOOK / "tests" / "scores" / "reading" / "cases"


@pytest.fixture
def run(stored, tmp_path, monkeypatch):
    """Run the report's cells, but for its figures and exercises, and give their names."""

    def run(file, **parameters):
        if "\n" in str(file):
            (tmp_path / "results.csv").write_text(file, encoding="utf-8")
            file = tmp_path / "results.csv"
        names, said = {}, []
        monkeypatch.setattr(page, "say", said.append)
        monkeypatch.setattr(
            page, "record", lambda **found: names.update(found=results.as_data(found))
        )
        for cell in stored("your_wins").cells:
            if cell.cell_type == "code" and "hide-cell" not in tags(cell):
                exec(cell.source.partition("fig, ax =")[0], names)
            if "parameters" in tags(cell):
                names |= {"path": str(file), **parameters}
        return names | {"said": " ".join(said)}

    return run


@pytest.mark.parametrize("file", ["winners.csv", "winner-and-points.csv"])
def test_a_clear_winner_among_four(run, file):
    found = run(CASES / file)["found"]
    assert (found["wins"]["Ann"], sorted(found["wins"].values())) == (41, [5, 7, 7, 41])
    assert (found["better"], found["draws"]) == ("Ann", 0)


@pytest.mark.parametrize(
    ("file", "me"),
    [("results-and-moves.csv", "You"), ("results-1-0.csv", "Me"), ("results-half.csv", "Me")],
)
def test_one_match_written_in_three_ways(run, file, me):
    found = run(CASES / file)["found"]
    assert (found["wins"], found["draws"], found["shares"][me]) == ({me: 40, "Sam": 24}, 16, 0.6)
    assert found["p_value"] == approx(binomtest(40, 64).pvalue, rel=1e-5)
    assert found["better"] is None and found["more_games"] > 0


@pytest.mark.parametrize(
    ("text", "parameters", "wins", "draws"),
    [
        ("Winner\nAnn\nann\nDraw\nBob\n-\nAnn & Bob\n", {}, {"Ann": 2, "Bob": 1}, 2),
        ("Winner\nAnn\nAnn\n", {"players": "Ann,Bob,007"}, {"Ann": 2, "Bob": 0, "007": 0}, 0),
        ("Champ\nAnn\nBob\nAnn\n", {"column": "champ"}, {"Ann": 2, "Bob": 1}, 0),
        ("Winner;Loser\nAnn;Bob\nCy;Ann\nBob;Cy\n", {}, {"Ann": 1, "Bob": 1, "Cy": 1}, 0),
        (
            "Winner,Opponent\nMe,Sam\nSam,Sam\nMe,Jo\n",
            {"players": "Me,Opponent"},
            {"Me": 2, "Sam": 1, "Jo": 0},
            0,
        ),
        ("White,Black,Winner\nAnn,Bob,black\nBob,Ann,Bob\n", {}, {"Ann": 0, "Bob": 2}, 0),
        (
            "White,Black,Result\n11,12,1-0\n12,11,0–1\n11,12,½-½\n11,12,*\n",
            {},
            {"11": 2, "12": 0},
            1,
        ),
        ("Result,Black,White\n1-0,Bob,Ann\n0-1,Ann,Bob\n", {}, {"Ann": 2, "Bob": 0}, 0),
        ("Ann,Bob,1-0\nBob,Ann,1/2-1/2\n", {}, {"Ann": 1, "Bob": 0}, 1),
        (
            "Player,Opponent,Result\nAnn,Bob,W\nBob,Cy,L\nCy,Ann,D\n",
            {},
            {"Ann": 1, "Bob": 0, "Cy": 1},
            1,
        ),
        (
            "Opponent,Result\nSam,W 3-1\nSam,Lost by 2\nSam,Won (time)\n",
            {},
            {"You": 2, "Sam": 1},
            0,
        ),
        ("Opponent,Won?\nSam,Yes\nSam,no\nSam,yes\n", {}, {"You": 2, "Sam": 1}, 0),
        ("Gegner;Ergebnis\nUwe;Sieg\nUwe;Remis\n", {}, {"You": 1, "Uwe": 0}, 1),
        ("Opponent,Winner\nSam,Me\nSam,Sam\nJo,Me\n", {}, {"Me": 2, "Sam": 1, "Jo": 0}, 0),
        ("Winner\nAnn\nCancelled\nBob\n", {}, {"Ann": 1, "Bob": 1}, 0),
        ("Winner\nD\nT\nD\n", {}, {"D": 2, "T": 1}, 0),
        ("Result\nwon\nlost\nwon\n", {}, {"You": 2, "Opponents": 1}, 0),
        (
            "Game;Ann;Bob;Cy\n1;1;0;\n2;0,5;0,5;0\n3;0;0;1\nTotal;1,5;0,5;1\n",
            {},
            {"Ann": 1, "Bob": 0, "Cy": 1},
            1,
        ),
        ("Winner,Ann,Bob,Cy\nAnn,10,7,5\nBob,4,9,\n", {}, {"Ann": 1, "Bob": 1, "Cy": 0}, 0),
    ],
)
def test_layouts(run, text, parameters, wins, draws):
    found = run(text, **parameters)["found"]
    assert (found["wins"], found["draws"]) == (wins, draws)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Date,Score\n2024-05-02,398\n", "Winner with names"),
        ("W\nL\nW\n", "Winner or Result"),
        ("Winner\n", "no games"),
        ("Ann\nBob\nAnn\n", "Winner with names"),
        ("Winner\nAnn\nAnn\n", "Line 2 .* two or more"),
        ("Winner,Ann,Bob\nAnn,10,7\nCy,4,9\n", "Line 3"),
        ("Winner,Ann,Bob,Dauer\nAnn,10,7,95\nBob,4,9,80\n", "players='Ann,Bob' "),
        ("Left,Right,Winner\nAl,Bo,Al\nBo,Cy,Cy\nAl,Bo,Bo\n", "players='Left,Right'"),
        ("Home,Away,Result\nAl,Bo,2-1\nBo,Al,3-3\n", "Winner with names"),
        ("Ann,Bob\n1,0\n1,1\n", "Line 3"),
        ("Ann,Bob\n1,0\n½,0\n", "Line 3"),
        ("Opponent,Result\n" + "Sam,Win\n" * 9 + "Sam,Wim\n", "Line 11"),
        ("Opponent,Result\nSam,1-0\nSam,0-1\n", "Whose result"),
        ("White,Black,Result\nAnn,Bob,Win\nBob,Ann,Win\n", "Whose result"),
        ("Game,Player,Winner\n1,Ann,Ann\n1,Bob,Ann\n", "one row for each game"),
        (
            "Game,Player,Result\n1,Ann,Win\n1,Bob,Loss\n2,Ann,Win\n2,Bob,Loss\n",
            "one row for each game",
        ),
    ],
)
def test_a_file_in_doubt_gets_a_message(run, text, message):
    with pytest.raises(DicebookError, match=message):
        run(text)


def test_an_own_record_takes_the_rivals_as_one_side(run):
    rows = [f"Rival {n},{'Win' if n % 4 else 'Loss'}" for n in range(40)]
    found = run("\n".join(["Opponent,Result", *rows]))["found"]
    assert (found["better"], found["wins"]["You"], len(found["wins"])) == ("You", 30, 41)


@pytest.mark.parametrize("sign", [1, -1])
def test_points_and_wins_disagree_whichever_way_the_game_is_played(run, sign):
    rows = [f"Ann,{5 * sign},{4 * sign}"] * 4 + [f"Bob,0,{4 * sign}"] * 2
    report = run("\n".join(["Winner,Ann,Bob", *rows]))
    assert report["found"]["best_on_points"] == "Bob"
    assert "Points and wins disagree" in report["said"]


@pytest.mark.parametrize(
    ("header", "win", "loss", "steady"),
    [
        ("Opponent,Result,My score,Opp score", "Sam,W,5,4", "Sam,L,0,4", "Sam"),
        ("Home,Away,Winner,Away goals,Home goals", "Al,Bo,Al,4,5", "Bo,Al,Bo,0,4", "Bo"),
    ],
)
def test_points_beside_the_seats(run, header, win, loss, steady):
    found = run("\n".join([header, *[win] * 4, *[loss] * 2]))["found"]
    assert (found["best_on_points"], found["points_disagree"]) == (steady, True)


def test_the_example_shows_that_points_are_not_wins():
    found = results.stored("your_wins")
    assert (found["best_on_points"], found["points_disagree"]) == ("Bob", True)


def test_a_name_stays_text(run):
    said = run("Winner\n" + "<b>*Ann*\n" * 9 + "$Bob$\n")["said"]
    assert "Ann" in said and not any(raw in said for raw in ("<b>", "*Ann*", "$Bob"))


def test_luck_against_brute_force(run):
    chances, tops = [1 / 2, 1 / 2, 1 / 3, 1 / 4, 2 / 3, 1], [1, 0, 1, 1, 0, 1]
    exact = sum(
        np.prod(np.where(fall, chances, 1 - np.array(chances)))
        for fall in product([0, 1], repeat=6)
        if sum(fall) >= sum(tops)
    )
    luck = run(CASES / "winners.csv")["luck"]
    assert luck(pd.DataFrame({"chance": chances, "top": tops})) == approx(exact)


def test_the_further_games_settle_it_four_times_in_five(run):
    more = int(run(CASES / "winners.csv")["games_to_settle"](7, 3, 10, 0.05))
    wins = 7 + np.random.default_rng(1).binomial(more, 8 / 12, 20_000)
    passes = {n: binomtest(int(n), 10 + more).pvalue <= 0.05 for n in set(wins)}
    assert np.mean([passes[n] for n in wins]) == approx(0.81, abs=0.025)


@pytest.mark.release
@pytest.mark.parametrize(
    "strengths", [[1, 1], [1] * 8, [4, 4, 1, 1, 1]], ids=["two", "eight", "two strong of five"]
)
def test_false_verdicts_stay_at_the_stated_rate(run, strengths):
    report, rng, runs, seats = (
        run(CASES / "winners.csv"),
        np.random.default_rng(1),
        300,
        len(strengths),
    )
    better = beyond = 0
    for _ in range(runs):
        top = rng.multinomial(1, np.divide(strengths, sum(strengths)), 100).ravel() == 1
        game, player = np.divmod(np.arange(len(top)), seats)
        games = pd.DataFrame(
            {"game": game, "player": player.astype(str), "top": top, "share": 1.0 * top}
        )
        games = games.assign(fair=1 / seats, chance=1 / seats)
        better += report["best_player"](games) is not None
        beyond += len(set(strengths)) == 1 and report["standings"](games).p.min() <= 0.05
    assert binomtest(better, runs, 0.05, alternative="greater").pvalue > 0.05
    assert binomtest(int(beyond), runs, 0.05, alternative="greater").pvalue > 0.05
