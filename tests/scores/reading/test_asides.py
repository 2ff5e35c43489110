"""Rows that are no games, and answers that must leave no other doubt unasked."""

import numpy as np
import pytest

import dicebook as db
from dicebook.scores import compare, read_players

SCORES = [131, 144, 138, 152, 129, 147, 141, 136, 150, 133, 145, 139]
DAYS = [f"2024-03-{day}" for day in range(13, 25)]


def subtotalled(heading, keys, word):
    """Three games under each key, and then their total, as a spreadsheet's Subtotal writes it."""
    lines = [f"{heading},Score"]
    for key, games in zip(keys, np.reshape(SCORES, (4, 3)), strict=False):
        lines += [*(f"{key},{score}" for score in games), f"{key} {word},{games.sum()}"]
    return "\n".join(lines)


KEYS = [
    ("Date", DAYS),
    ("Date", [f"{day} 19:00" for day in DAYS]),
    ("Season", range(2021, 2025)),
    ("Game", range(7, 11)),
]


@pytest.mark.parametrize(
    "word", ["Total", "total:", "(total)", "[Total]", "(avg)", "Average", "Ergebnis"]
)
@pytest.mark.parametrize(("heading", "keys"), KEYS)
def test_a_label_may_follow_a_date_or_a_number(read, heading, keys, word):
    games = read(subtotalled(heading, keys, word))
    assert games.values.tolist() == SCORES
    assert [row.line for row in games.skipped] == [5, 9, 13, 17]


@pytest.mark.parametrize(("heading", "keys"), [*KEYS, ("Date", ["Mar 3 2024", "Mar 4 2024"] * 2)])
def test_an_unknown_word_after_a_date_or_a_number_is_asked_about(read, offered, heading, keys):
    assert ("skip", "5,9,13,17") in offered(read, subtotalled(heading, keys, "Totalt"))


def test_a_remark_in_brackets_is_no_label_and_hides_none(read, offered):
    text = "Date,Score\n2024-03-13,150\n2024-03-14 (away),170\n2024-03-15,165\n"
    assert read(text).values.tolist() == [150, 170, 165]
    games = "".join(f"2024-03-13 (league),{score}\n" for score in (150, 170, 160))
    assert ("skip", "5") in offered(read, f"Date,Score\n{games}2024-03-13 Series,480\n")


def series(label):
    """Each player's three games, and then their total."""
    lines = ["Player,Score"]
    for name, games in zip(("Al", "Bo", "Cy", "Di"), np.reshape(SCORES, (4, 3)), strict=True):
        lines += [*(f"{name},{score}" for score in games), f"{label.format(name)},{games.sum()}"]
    return "\n".join(lines)


@pytest.mark.parametrize("label", ["{} (Total)", "Total ({})", "Total: {}", "Total for {}"])
@pytest.mark.parametrize("word", ["Total", "Average"])
def test_a_total_may_say_whose_it_is(read, label, word):
    assert read(series(label.replace("Total", word))).values.tolist() == SCORES


def test_a_name_that_starts_with_total_is_asked_about_only_if_it_adds_up(read, offered):
    assert ("skip", "5,9,13,17") in offered(read, series("Total {}"))
    assert read("Team,Score\nTotal Recall,41\nOwls,38\nTotal Recall,35\nOwls,44").skipped == ()


@pytest.mark.parametrize(
    "words",
    [(" evening", " morning"), ("", " Thu"), ("", " (Thu)"), ("", " UTC"), (" GMT", " BST")],
)
def test_most_dates_may_end_in_a_word_and_any_in_a_weekday_or_a_zone(read, words):
    text = "Date,Score\n2024-03-13{},5\n2024-03-14{},9\n2024-03-16,7\n".format(*words)
    assert read(text).values.tolist() == [5, 9, 7]


def test_skipping_some_lines_leaves_the_others_in_doubt(save, offered):
    lines = ["Date,Player,Score"]
    for day, ann, bob in zip(DAYS, SCORES[:6], SCORES[6:], strict=False):
        scores = {"Ann": ann, "Bob": bob, "Team": ann + bob, "Aim": 200}
        lines += [f"{day},{name},{score}" for name, score in scores.items()]
    file = save("\n".join(lines))
    aims = ",".join(map(str, range(5, 26, 4)))
    (_, both), (_, only) = offered(read_players, file, skip=aims)
    assert list(read_players(file, skip=both)) == ["Ann", "Bob"]
    assert list(read_players(file, skip=only)) == ["Ann", "Bob", "Team"]
    assert offered(read_players, file)[0] == ("skip", both)


def test_a_date_with_a_comma_is_no_player(read, offered):
    text = "Player,Score\nJuly 25, 2024\nAnn,30\nMay,2024\nAnn,10\n"
    assert offered(read, text) == [("skip", "2"), ("skip", "none")]


def test_naming_the_players_is_offered_with_the_kinds_of_game(read, offered):
    rows = [
        f"{day},{'AB'[n % 2]}o,{9 if n % 3 == 0 else 18},{SCORES[n] // (4 if n % 3 == 0 else 2)}"
        for n, day in enumerate(DAYS)
    ]
    text = "\n".join(["Date,Kid,Holes,Strokes", *rows])
    assert ("names", "Kid,Holes") in offered(read, text)


@pytest.mark.parametrize(
    ("heading", "is_time"),
    [
        *((each, False) for each in ("Lifetime score", "All-time", "Second game", "Overlap")),
        *((each, False) for each in ("Consecutive hits", "Flappy", "Duration")),
        *(
            (each, True)
            for each in (
                "Lap",
                "solve_time",
                "Overall time",
                "Score (seconds)",
                "Bestzeit",
                "Elapsed",
                "BestLap",
                "msec",
                "Secondes",
                "Secondi",
            )
        ),
    ],
)
def test_a_plus_is_a_penalty_only_under_a_heading_for_times(read, heading, is_time):
    assert read(f"{heading}\n31\n39+\n35\n").unfinished.tolist() == [False, not is_time, False]


def test_the_decimal_mark_serves_the_worth_of_a_failure_too(read):
    games = read("Time\n12.5\nDNF\n13.25\nDNF\n", failure="59.999", decimal=".")
    assert games.values.tolist() == [12.5, 59.999, 13.25, 59.999]


@pytest.mark.parametrize("top", ["Points", "My games\nScore"])
def test_the_rows_of_two_files_make_no_pairs(tmp_path, top):
    for name, heading, scores in [("a", "Score", SCORES), ("b", top, SCORES[::-1])]:
        (tmp_path / name).write_text("\n".join([heading, *map(str, scores)]))
    assert compare(db.read_scores(tmp_path / "a"), db.read_scores(tmp_path / "b")).paired == ""


def test_two_columns_of_one_file_do(read):
    text = "\n".join(["Al,Bo", *map("{},{}".format, SCORES, SCORES[::-1])])
    assert compare(read(text, "Al"), read(text, "Bo")).paired == "by row"


@pytest.mark.parametrize("word", ["Final", "F", "Σ"])
def test_a_word_among_game_numbers_may_be_a_game(read, offered, word):
    text = f"Week,Score\n1,98\n2,112\n3,77\n4,130\n{word},140\n"
    assert offered(read, text) == [("skip", "6"), ("skip", "none")]
    assert read(text, skip="none").values.tolist() == [98, 112, 77, 130, 140]


def test_average_may_be_a_difficulty(read):
    text = "Difficulty,Score\nEasy,398\nAverage,412\nHard,77\nAverage,530\nTotal,1417\n"
    assert read(text).values.tolist() == [398, 412, 77, 530]


def test_games_at_that_difficulty_hide_no_closing_mean(read, offered):
    games = "Easy,398\nAverage,412\nHard,277\nEasy,530\nAverage,351\nHard,468\n"
    assert ("skip", "8") in offered(read, f"Difficulty,Score\n{games}Season,406\n")


def averaged(levels):
    """Blocks of four games, each with its mean below."""
    lines = ["Level,Score"]
    for names, games in zip(levels, np.reshape(SCORES, (3, 4)), strict=True):
        lines += [*map("{},{}".format, names, games), f"Average,{games.mean()}"]
    return "\n".join(lines)


def test_average_is_no_difficulty_among_numbers_and_is_in_doubt_if_it_is_the_mean(read, offered):
    assert read(averaged(["1234"] * 3)).values.tolist() == SCORES
    named = averaged([[level] * 4 for level in ("Easy", "Hard", "Expert")])
    assert ("skip", "6,11,16") in offered(read, named)


@pytest.mark.filterwarnings("error")
def test_a_player_may_miss_the_last_game(read):
    assert (
        len(
            read(
                "Al,Bo\n"
                + "".join(f"{score},{score + n}\n" for n, score in enumerate(SCORES))
                + ",140"
            )
        )
        == 25
    )
