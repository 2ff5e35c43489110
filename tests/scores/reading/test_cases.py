"""Made-up files in the shape of real exports, and a stored file of each format."""

from pathlib import Path

import pytest

from dicebook import DicebookError, read_scores
from dicebook.scores import read_players

CASES, STORED = Path(__file__).with_name("cases"), Path(__file__).with_name("stored")


def counts(players):
    return {name: len(games) for name, games in players.items()}


@pytest.mark.parametrize(
    ("file", "column", "games", "skipped"),
    [
        ("old-pairs.csv", "Strokes", {"Ann": 33, "Bob": 9}, []),
        ("family.csv", "Mum", {"Mum": 36, "Dad": 36, "Tom": 36}, []),
        ("rise-and-fall.csv", "Score", {"": 100}, []),
        ("rounds.csv", "Score", {"": 30}, []),
        ("survival-time.csv", "Survival time", {"": 30}, []),
        ("par-rows.csv", "Total", {"Ann": 14}, list(range(2, 29, 2))),
        ("timer.csv", "Time", {"": 8}, []),
        (
            "number-headings.csv",
            "Runs",
            dict.fromkeys(["Ann", "Bob", "Cy", "Di", "Eve", "Flo"], 1),
            [],
        ),
        ("comment-above.csv", "", {"": 20}, []),
        ("subtotals.csv", "Score", {"": 20}, [12, 23]),
        ("german-mean-row.csv", "Punkte", {"": 8}, [10]),
        ("target-row.csv", "Score", {"": 30}, [32]),
        ("team-and-player.csv", "score", {"11": 12, "12": 12}, []),
        ("sorted-plus-one.csv", "Score", {"": 31}, []),
    ],
)
def test_files_that_need_no_parameter(file, column, games, skipped):
    players = read_players(CASES / file)
    first = next(iter(players.values()))
    assert (first.column, counts(players)) == (column, games)
    assert [row.line for row in first.skipped] == skipped


def test_every_player_counts():
    assert len(read_players(CASES / "thirteen-players.csv")) == 13


def test_the_direction_is_known_only_from_a_whole_heading(read):
    files = ["old-pairs.csv", "number-headings.csv", "rounds.csv", "timer.csv", "par-rows.csv"]
    known = [read_scores(CASES / file).lower_is_better for file in files]
    assert known == [True, False, None, None, None]
    assert read_scores(STORED / "five-or-more.log").lower_is_better is False
    assert read("Runs conceded\n5\n7\n").lower_is_better is None


def test_what_each_column_was_read_as():
    assert read_scores(CASES / "rounds.csv").read_as == (
        ("Date", "dates"),
        ("Course", "not used"),
        ("Par", "not used"),
        ("Score", "scores"),
    )


@pytest.mark.parametrize(
    ("file", "right", "players", "games", "first", "lowest"),
    [
        ("guesses.csv", ("failure", "7"), 1, 365, 6, 1),
        ("guesses-with-failures.csv", ("failure", "0"), 2, 24, 0, 0),
        ("three-decimals.csv", ("decimal", ","), 1, 5, 5.125, 5.125),
        ("running-total.csv", ("column", "Result"), 1, 30, 174, 167),
        ("many-people.csv", ("names", "SID"), 6, 5, 9410, 8838),
        ("family-winning-score.csv", ("players", "Mum,Dad,Tom"), 3, 37, 215, None),
        ("newest-first.csv", ("first_row", "newest"), 1, 36, 6, 2),
        ("no-year.csv", ("first_row", "newest"), 1, 30, 101, 101),
        ("empty-card.csv", ("skip", "6,11"), 1, 12, 35, 33),
        ("winner-and-points.csv", ("players", "Ann,Bob,Cat,Dan"), 4, 60, 10, None),
    ],
)
def test_a_question_offers_parameters_that_work(
    offered, file, right, players, games, first, lowest
):
    choices = offered(read_players, CASES / file)
    answers = {
        (name, value): read_players(CASES / file, **{name: value}) for name, value in choices
    }
    scores = next(iter(answers[right].values()))
    assert (len(answers[right]), len(scores), scores.values[0]) == (players, games, first)
    assert lowest in (None, scores.values.min())


def test_a_file_without_a_header_asks_only_for_its_scores(offered):
    file = CASES / "rank-and-time.tsv"
    assert ("column", "3") in offered(read_players, file)
    players = read_players(file, column=3)
    assert counts(players) == {"cy": 6, "bob": 6, "ann": 6}
    assert (players["cy"].values[0], players["cy"].values.min()) == (49, 48)


def test_minutes_that_a_spreadsheet_took_for_hours():
    with pytest.raises(DicebookError, match=r"24:10:00.*write 24:10"):
        read_scores(CASES / "minutes-as-hours.csv")


@pytest.mark.parametrize(
    "file", sorted(CASES.glob("winner*")) + sorted(CASES.glob("results*")), ids=lambda p: p.stem
)
def test_a_record_of_wins_names_its_report(file):
    with pytest.raises(DicebookError, match="your_wins"):
        read_scores(file)


@pytest.mark.parametrize(
    "text", ["Roll\n14\n9\n20\n", "Face,Count\n1,9\n2,12\n3,8\n", "d6\n1\n5\n"]
)
def test_a_record_of_rolls_names_its_report(read, text):
    with pytest.raises(DicebookError, match="your_rolls"):
        read(text)


@pytest.mark.parametrize(
    ("file", "options", "values"),
    [
        ("manual.csv", {}, [1250, 398]),
        ("five-or-more.log", {}, [120, 340, 95]),
        ("table.md", {}, [1250, 12.5, 398, -7]),
        ("players.csv", {}, [381, 1324, 290]),
        ("utf-16.tsv", {}, [310, 1250, 96]),
        ("columns.csv", {"column": "007"}, [12.5, 1250.5, 80]),
        ("columns.csv", {"column": "level"}, [3, 9, 4]),
        ("columns.csv", {"column": 2}, [3, 9, 4]),
        ("book.xlsx", {"column": "Points", "sheet": "May"}, [398, 412, 77.5, 120]),
        ("book.xlsx", {"sheet": "June"}, [10, 25, 31]),
    ],
)
def test_stored_files(file, options, values):
    assert read_scores(STORED / file, **options).values.tolist() == values
