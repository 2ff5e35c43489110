"""What the columns mean, and which rows are games."""

import numpy as np
import pytest

from dicebook import DicebookError
from dicebook.scores import read_players

CLEAN = [398, 1250, 77]
TABLE = "Who,Score\nAnn,398\nBob,1250\nCy,77\n"
LONG = "Date,Player,Score\n2024-05-09,Ann,381\n2024-05-09,Bob,324\n2024-05-02,ann ,310\n"
WIDE = "Date,Ann,Bob,Cy\n2024-05-09,381,324,300\n2024-05-02,310,,350\n"


@pytest.fixture
def players(save):
    def players(text, **options):
        found = read_players(save(text), **options)
        return [(name, games.values.tolist()) for name, games in found.items()]

    return players


def table(header, *columns):
    return "\n".join([header, *(",".join(map(str, row)) for row in zip(*columns, strict=True))])


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        (",Glines", [0, 1, 2]),
        ("Game,Glines", [17, 4, 90]),
        ("player_id,Glines", [17, 4, 90]),
        ("Date,Glines", [45292, 45299, 45310]),
        ("When,Glines", ["12:30", "12:55", "9:05"]),
        ("Moves,SCORE", [17, 4, 90]),
        ("Opponent score,Points (mine)", [17, 4, 90]),
        ("Hole 1,Total", [17, 4, 90]),
        ("Moves,Total points", [17, 4, 90]),
        ("Stamp,Glines", [1709649000, 1709659000, 1709759000]),
        ("Round,Score", ["Set 1 Leg 1", "Set 1 Leg 2", "Set 2 Leg 1"]),
        ("Race,Time", ["Marathon 2023", "Marathon 2021", "Marathon 2022"]),
    ],
)
def test_the_only_column_that_can_be_meant(players, header, cells):
    assert [v for _, values in players(table(header, cells, CLEAN)) for v in values] == CLEAN


@pytest.mark.parametrize(
    ("text", "options", "found"),
    [
        (LONG, {}, [("Ann", [310, 381]), ("Bob", [324])]),
        (LONG, {"player": "bob"}, [("Bob", [324]), ("Ann", [310, 381])]),
        (LONG, {"against": "ann"}, [("Bob", [324]), ("Ann", [310, 381])]),
        (LONG, {"names": "none"}, [("", [310, 324, 381])]),
        (
            LONG.replace("Player", "Kegler"),
            {"player": "Bob"},
            [("Bob", [324]), ("Ann", [310, 381])],
        ),
        (WIDE, {}, [("Ann", [310, 381]), ("Cy", [350, 300]), ("Bob", [324])]),
        (WIDE, {"players": "cy, 3"}, [("Cy", [350, 300]), ("Bob", [324])]),
        (WIDE, {"player": "Cy", "against": "Bob"}, [("Cy", [350, 300]), ("Bob", [324])]),
        (WIDE, {"column": "Cy"}, [("", [350, 300])]),
        (WIDE, {"column": "Cy", "against": "Bob"}, [("Cy", [350, 300]), ("Bob", [324])]),
        ("Score,Opp\n5,7\n9,2\n", {"against": "opp"}, [("Score", [5, 9]), ("Opp", [7, 2])]),
        ("Sid,Tom\n5,7\n9,2\n", {}, [("Sid", [5, 9]), ("Tom", [7, 2])]),
        ("Player,Dealer\n5,7\n9,2\n", {}, [("Player", [5, 9]), ("Dealer", [7, 2])]),
        ("Ann's score,Bob score\n5,7\n9,2\n", {}, [("Ann", [5, 9]), ("Bob", [7, 2])]),
        ("Name,Score\n007,5\n7,9\n", {"player": "007"}, [("007", [5]), ("7", [9])]),
        ("Ann,5\nBob,7\nAnn,9\nBob,2\n", {}, [("Ann", [5, 9]), ("Bob", [7, 2])]),
        ("Ann,5\nBob,7\nCy,9\n", {}, [("Ann", [5]), ("Bob", [7]), ("Cy", [9])]),
        ("5,Al\n7,Bo\n" * 3 + "36,Total\n", {}, [("Al", [5] * 3), ("Bo", [7] * 3)]),
        ("crane,5\nslate,3\naudio,4\n", {}, [("", [5, 3, 4])]),
        ("Team,Score\nRed,5\nBlue,7\nRed,9\nBlue,2\n", {}, [("Red", [5, 9]), ("Blue", [7, 2])]),
        ("Chris,Thomas\n5,7\n9,2\n", {}, [("Chris", [5, 9]), ("Thomas", [7, 2])]),
        ("Mon,5\nTue,7\nMon,9\nTue,2\n", {}, [("", [5, 7, 9, 2])]),
        ("Game 1,Game 2,Total\n5,7,12\n9,2,11\n", {}, [("", [5, 7, 9, 2])]),
        ("Player,1,2\nAnn,5,9\nBob,7,\n", {"column": "1,2"}, [("Ann", [5, 9]), ("Bob", [7])]),
        ("Day,Score\n30,5\n31,9\n1,2\n2,7\n", {}, [("", [5, 9, 2, 7])]),
        ("No.,Score\n3,5\n2,9\n1,2\n", {}, [("", [2, 9, 5])]),
        ("3\n4\n2\n5\n3.5\n", {}, [("", [3, 4, 2, 5, 3.5])]),
        ("Who,Score\nAnn,5\nAnn,9\nMax,9\n", {}, [("Ann", [5, 9]), ("Max", [9])]),
    ],
)
def test_each_players_games_in_order_of_play(players, text, options, found):
    assert players(text, **options) == found


DAYS = [f"2024-05-{day:02}" for day in range(1, 13)]
SCORES = [31, 44, 38, 52, 35, 47, 41, 33, 50, 36, 45, 39]
OTHERS = SCORES[::-1]
PUPILS = ["Al", "Bea", "Cal", "Dee", "Ed", "Fay", "Gus", "Hal", "Ida", "Jo", "Kim", "Lou"]
WEEKDAYS = ["Mon", "Tue", "Wed", "Thu"] * 3
HOLES = [18, 18, 9] * 4
ROUNDS = [91, 95, 44, 88, 93, 47, 97, 90, 45, 92, 89, 43]


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        (table("wpm,acc", SCORES, OTHERS), ("column", "wpm")),
        (table("Score,Points", SCORES, OTHERS), ("column", "Points")),
        (table("Glines,Tetris", SCORES, np.multiply(OTHERS, 90)), ("players", "Glines,Tetris")),
        (table("Ann,Bob,Total", SCORES, OTHERS, np.add(SCORES, OTHERS)), ("players", "Ann,Bob")),
        (table("Ann,Bob,Top", SCORES, OTHERS, np.maximum(SCORES, OTHERS)), ("players", "Ann,Bob")),
        (table("Date,Total", DAYS, np.cumsum(SCORES)), ("column", "Total")),
        (table("Date,Al,Bo", DAYS, np.cumsum(SCORES), np.cumsum(OTHERS)), ("players", "Al,Bo")),
        (
            table("Code,Score", [7] * 6 + [9] * 6, np.add(SCORES, [0] * 6 + [40] * 6)),
            ("names", "Code"),
        ),
        (
            table("Week,Score", [f"Week {12 - n}" for n in range(12)], SCORES),
            ("first_row", "newest"),
        ),
        (table("Guesses", [*SCORES, "fail", "X", "lost"]), ("failure", "0")),
        ("Player,1,2,3\nAnn,5,9,4\nBob,7,2,8\n", ("column", "1,2,3")),
        (
            table("Day,Score", [9, 7, 5, 2, 30, 28, 25, 21, 17, 12, 8, 3], SCORES),
            ("first_row", "newest"),
        ),
        (table("Gain,Score", SCORES, np.cumsum(SCORES)), ("column", "Gain")),
        (table("Kid,Score", ["Al", "Bo"] * 6, np.add(SCORES, [0, 40] * 6)), ("names", "Kid")),
        (table("Date,Kid,Score", sorted(DAYS[:6] * 2), ["Al", "Bo"] * 6, SCORES), ("names", "Kid")),
        (table("Code,Trial,Score", [7] * 6 + [9] * 6, [*range(6)] * 2, SCORES), ("names", "Code")),
        (table("Name,Player,Score", ["Go"] * 12, ["Al", "Bo"] * 6, SCORES), ("names", "Player")),
        (table("Added,Held,Score", DAYS, DAYS[::-1], SCORES), ("dates", "Held")),
        (table("Wordle,Guesses", range(930, 918, -1), SCORES), ("first_row", "newest")),
        (
            table("Datum,Punkte", [f"{n}. Mai 2024" for n in range(12, 0, -1)], SCORES),
            ("first_row", "newest"),
        ),
        (table("Time", [*SCORES, "DNF(50.12)", "DNF(41.20)"]), ("failure", "skip")),
        (table("Score", [*SCORES, sum(SCORES)]), ("skip", "14")),
        (table("Score", [*SCORES, round(np.mean(SCORES), 1)]), ("skip", "14")),
        (table("Score", [*np.add(SCORES, 50), 0]), ("skip", "14")),
        (table("Date,Score", [*DAYS, "Week 1"], [*SCORES, 70]), ("skip", "14")),
        (
            table("Date,Score", [*DAYS[:3], "", *DAYS[3:11]], [*SCORES[:3], 113, *SCORES[4:]]),
            ("skip", "5"),
        ),
        (table("Kid,Score", ["Al", "Bo"] * 6, SCORES), ("names", "Kid")),
        (table("Subj,Score", [7] * 6 + [9] * 6, SCORES), ("names", "Subj")),
        (table("Pupil,Score", [7, 9, 4] * 4, SCORES), ("names", "Pupil")),
        ("398,tired\n412,\n77,fresh\n95,tired\n", ("names", "none")),
        (table("Score", np.cumsum(SCORES)), ("column", "Score")),
        (table("Date,Points", DAYS, np.cumsum([3, 0, 1] * 4)), ("column", "Points")),
        (table("Date,Top", DAYS, SCORES) + "\n,52", ("skip", "14")),
        (table("Score", SCORES) + "\n\n31", ("skip", "15")),
        (
            table("Lauf,Score", [*(f"Lauf {n}" for n in range(12)), "Ziel"], [*SCORES, 60]),
            ("skip", "14"),
        ),
        (table("Week,Score", [*range(12), "Woche 1 Mittel"], [*SCORES, 60]), ("skip", "14")),
        ("Name,Score,Notes\nAnn,980,\nBob,1,250\nAnn,870,ok\n", ("skip", "3")),
        (
            table("Tag,Punkte", [f"{n}.03." for n in range(12, 0, -1)], SCORES),
            ("first_row", "newest"),
        ),
        (table("Year,Day,Score", [2024] * 12, range(24, 0, -2), SCORES), ("first_row", "newest")),
        (
            table("Date,Time,Score", DAYS[:1] * 3, ["9:05", "19:30", "11:10"], CLEAN),
            ("dates", "Date"),
        ),
        ("Player,Jan,Feb,Mar\nAnn,5,9,4\nBob,7,2,8\n", ("column", "Jan,Feb,Mar")),
        (table("t,Score", range(1709659000, 1709647000, -1000), SCORES), ("first_row", "newest")),
        (TABLE + ",1725\n,575\n", ("skip", "5,6")),
        (table("Score", [*SCORES, 52, 31]), ("skip", "14,15")),
        (table("Ann,Bob", [*SCORES, 31], [*OTHERS, 31]), ("skip", "14")),
        (table("Game,Score", range(1, 13), SCORES) + "\n,40", ("skip", "14")),
        (table("Name,Score", ["Al", "Bo"] * 6, SCORES) + "\nTypical,41", ("skip", "14")),
        (table("Name,Score", ["Both", *["Al", "Bo"] * 6], [491, *SCORES]), ("skip", "2")),
        ("Name,Score\nCy,9\nAl,5\nAl,7\nBo,2\nBo,8\nAll,31\n", ("skip", "7")),
        (table("Date,Course,Score", [*DAYS, ""], ["Oak"] * 13, [*SCORES, 491]), ("skip", "14")),
        (
            table("Heat,Score", [f"Heat {n}" for n in range(12)], SCORES) + "\nAll 12,491",
            ("skip", "14"),
        ),
        (table("Day,Score", WEEKDAYS, SCORES) + "\nSnitt,41", ("skip", "14")),
        (table("Date,XP", DAYS, 9000 + np.cumsum(SCORES)), ("column", "XP")),
        (table("Date,Total score", DAYS, 9000 + np.cumsum(SCORES)), ("column", "Total score")),
        (table("Date,Holes,Score", DAYS, HOLES, ROUNDS), ("names", "Holes")),
        (table("Mode,Score", ["Long", "Long", "Short"] * 4, ROUNDS), ("names", "Mode")),
        (table("Who,Holes,Score", ["Al", "Bo"] * 6, HOLES, ROUNDS), ("names", "Who,Holes")),
        (table("Pupil,Score", PUPILS, SCORES), ("names", "Pupil")),
        (table("Rebounds,Steals", SCORES, OTHERS), ("column", "Steals")),
        (table("Pinfall,Scratch", np.add(SCORES, 20), SCORES), ("column", "Scratch")),
        ("Total,Hole1,Hole2\n8,4,4\n4,4,\n9,5,4\n", ("skip", "3")),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else value[0],
)
def test_two_meanings_get_a_question_and_each_answer_works(players, offered, text, choice):
    choices = offered(players, text)
    assert choice in choices
    assert all(players(text, **{name: value}) for name, value in choices)


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Weather", ["Sun", "Rain", "Rain"] * 4),
        ("Game mode", ["Easy", "Hard"] * 6),
        ("Opening", PUPILS),
        ("Streak", [1, 2, 3] * 4),
        ("Lane", [3] * 6 + [4] * 6),
        ("Fouls", [0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 0, 0]),
    ],
)
def test_a_column_that_only_describes_the_games_raises_no_question(players, heading, cells):
    assert players(table(f"Date,{heading},Score", DAYS, cells, SCORES)) == [("", SCORES)]


def test_kinds_of_game_are_kept_apart_or_taken_together(players):
    long = table("Who,Holes,Score", ["Al"] * 12, HOLES, ROUNDS)
    assert players(long, names="Who,Holes")[1] == ("Al (9)", ROUNDS[2::3])
    assert players(long, names="Who") == [("Al", ROUNDS)]
    wide = table("Holes,Al,Bo", HOLES, ROUNDS, np.add(ROUNDS, SCORES))
    assert dict(players(wide, players="Al,Bo", names="Holes"))["Al (9)"] == ROUNDS[2::3]


def test_a_column_that_only_follows_the_players_raises_no_question(players):
    text = table("Who,Tees,Score", ["Al", "Al", "Bo"] * 4, ["Red", "Red", "Blue"] * 4, ROUNDS)
    assert players(text)[1] == ("Bo", ROUNDS[2::3])


def test_a_column_that_follows_from_the_scores_is_no_kind_of_game(players):
    verdicts = ["poor" if score > 50 else "good" for score in ROUNDS]
    assert players(table("Who,Score,Form", ["Al"] * 12, ROUNDS, verdicts)) == [("Al", ROUNDS)]


def test_two_players_scores_may_move_together(players):
    rival = np.add(ROUNDS, [1, 3, 0, 2] * 3).tolist()
    assert players(table("Al,Bo", ROUNDS, rival)) == [("Al", ROUNDS), ("Bo", rival)]


def test_two_questions_are_asked_as_one(players):
    text = table("Kid,Height,Tries", ["Al", "Bo"] * 6, SCORES, OTHERS)
    with pytest.raises(DicebookError, match="column='Height', names='Kid'"):
        players(text)
    assert players(text, column="Height", names="Kid")[0] == ("Al", SCORES[::2])
    with pytest.raises(DicebookError, match=r"(?s)failure='7', first_row='newest'.*2\. Guesses"):
        players("Date,Guesses\n9 May,X\n8 May,6\n7 May,X\n6 May,3\n")


def test_a_last_game_may_tie_the_record(players):
    assert players(table("Score", [*SCORES, 52])) == [("", [*SCORES, 52])]
    assert players(table("Who,Score", ["Al"] * 12 + ["Max"], [*SCORES, 52]))[1] == ("Max", [52])
    assert players(table("Guesses", [3, 4, 6, 3, 5, 4, 4, 6]))[0][1][-1] == 6
    assert players(table("Date,Score", DAYS, [*SCORES[1:], 52]))[0][1][-1] == 52


def test_one_undated_game_of_many_may_equal_the_mean_above_it(read):
    days = [day if n % 4 < 3 else "" for n, day in enumerate(DAYS)]
    assert len(read(table("Date,Score", days, [30, 40, 50, 40, *SCORES[4:]]))) == 12


def test_a_last_game_by_a_guest_or_late_in_an_evening_may_be_typical(read):
    assert len(read(table("Name,Guesses", ["Al", "Bo"] * 4 + ["Cy"], [3, 4, 4, 5] * 2 + [4]))) == 9
    evenings = [day if n % 3 == 0 else "" for n, day in enumerate(DAYS)]
    assert len(read(table("Date,Score", evenings, [*SCORES[:11], 41]))) == 12


def test_a_row_of_totals_may_have_a_slip(players, offered):
    assert ("skip", "14") in offered(players, table("Ann,Bob", [*SCORES, 491], [*OTHERS, 481]))


@pytest.mark.parametrize("scores", [sorted(SCORES), list(range(100, 184, 7))])
def test_a_sorted_list_or_a_steady_rise_is_no_running_total(players, scores):
    assert players(table("Glines", scores)) == [("", scores)]
    assert players(table("Date,Score", DAYS, scores)) == [("", scores)]


@pytest.mark.parametrize(
    "label", ["Ann Total", "Course par", "High score", "Best", "Media", "Ｐａｒ"]
)
def test_a_label_among_the_names_is_no_player(players, label):
    assert players(f"Name,Score\nAnn,5\n{label},9\nAnn,7\n") == [("Ann", [5, 7])]


def test_a_question_shows_the_columns_with_a_few_values(read):
    with pytest.raises(DicebookError, match=r"1\. wpm: '101', '92'\n +2\. acc: '98', '97'"):
        read("wpm,acc\n101,98\n92,97\n")


def test_failures_count_at_their_worth(read):
    scores = read("Guesses\n4\nX\n3\nx\n5\nDNB\n2\n", failure=7)
    assert scores.values.tolist() == [4, 7, 3, 7, 5, 2]
    assert scores.failed.tolist() == [False, True, False, True, False, False]
    assert [row.line for row in scores.skipped] == [7]


def test_a_column_with_more_failures_than_scores_is_still_a_players(players):
    text = "Ann,Bob\n4,X\n3,X\n5,6\n"
    assert players(text, failure=7) == [("Ann", [4, 3, 5]), ("Bob", [7, 7, 6])]


def test_a_missed_evening_is_no_skipped_row(read):
    assert read(WIDE + "2024-05-16,-,n/a,320\n").skipped == ()


def test_one_player_in_the_order_of_the_file(read):
    for text in (LONG, WIDE):
        scores = read(text, player="ANN")
        assert (scores.values.tolist(), set(scores.players)) == ([381, 310], {"Ann"})


@pytest.mark.parametrize(
    "foot",
    ["Total,999", "\nGRAND TOTAL:,1725", "Summe,1725", "Total,1725\nMean,575.0\nMax,1250\nGames,3"],
)
def test_labelled_totals_are_skipped_and_listed(read, foot):
    scores = read(TABLE + foot)
    assert (scores.values.tolist(), len(scores.skipped)) == (CLEAN, len(foot.strip().splitlines()))


def test_a_word_beside_a_game_is_no_label(read):
    assert read("Score,Note\n398,average\n1250,best\n77,total\n").values.tolist() == CLEAN


def test_a_game_without_a_date_follows_the_row_above(read):
    scores = read("Date,Score\n2024-05-09,5\n,9\n2024-05-02,2\n,4\n2024-05-20,8\n")
    assert np.isnat(scores.dates).sum() == 2
    assert scores.in_order().values.tolist() == [2, 4, 5, 9, 8]


def test_a_clock_beside_the_date_gives_the_time_of_day(read):
    def last(*times, **options):
        text = table("Date,Time,Score", ["2024-05-09"] * 3, times, CLEAN)
        return str(read(text, **options).dates[-1])

    assert last("9:05", "19:30", "21:10") == "2024-05-09T21:10:00"
    assert last("9:05", "19:30", "11:10", dates="Date,Time") == "2024-05-09T11:10:00"
    assert last("9:05", "19:30", "11:10", dates="Date") == "2024-05-09T00:00:00"


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Finished", "yes,no,Yes"),
        ("is_complete", "1,0,1"),
        ("Done", "x,,x"),
        ("Finished", "2024-05-02,,2024-05-03"),
        ("DNF", ",x,"),
        ("Did not finish", "N,Y,N"),
        ("Status", "completed,abandoned,completed"),
        ("Dismissal", "bowled,not out,lbw"),
        ("Dismissal", "bowled,retired hurt,lbw"),
        ("Game status", "done,in progress,done"),
        ("Status", "finished,not finished,finished"),
        ("Finished (y/n)", "y,n,y"),
        ("Completed:", "1.0,0.0,1.0"),
        ("Game over", "T,F,T"),
        ("Ended", "yes,DNF,yes"),
        ("Finished", "yes,-,yes"),
        ("Censored", "0,1,0"),
        ("Result", "W,Abandoned,T"),
        ("Result", "1,aborted,0"),
        ("Dismissal", "retired out,not out,lbw"),
        ("Dismissal", "bowled,retired - not out,caught"),
        ("Dismissal", "bowled,Retired on 50,caught"),
    ],
)
def test_a_column_that_marks_unfinished_games(read, heading, cells):
    scores = read(table(f"Glines,{heading}", CLEAN, cells.split(",")))
    assert scores.unfinished.tolist() == [False, True, False]


def test_a_blank_among_ticks_is_unfinished_beside_a_dnf_too(read):
    games = read("Score,Finished\n312,x\n298,\n501,x\n344,DNF\n")
    assert games.unfinished.tolist() == [False, True, False, True]


def test_an_unused_result_is_named(read):
    assert read("Score,Result\n398,Won\n77,Lost\n").unused_result == "Result"
    assert read("Player,Score,Winner\nAnn,398,Ann\nBob,77,Ann\n").unused_result == "Winner"
    assert read(TABLE).unused_result == ""


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"player": "Anne"}, "no player 'Anne'. Did you mean 'Ann'"),
        ({"player": "Ann", "against": "ann"}, "needs an opponent"),
        ({"column": "scroe"}, "no column 'scroe'"),
        ({"column": "Player"}, "no scores in column 'Player'"),
        ({"column": "none"}, "no column 'none'"),
        ({"column": True}, "column must be a name or a number"),
        ({"dates": "Player"}, "no dates"),
        ({"decimal": ";"}, "decimal must be"),
        ({"first_row": "last"}, "no first_row 'last'"),
        ({"failure": "much"}, "failure must be"),
        ({"skip": "99"}, "skip must be"),
    ],
)
def test_parameters_that_do_not_fit(players, options, message):
    with pytest.raises(DicebookError, match=message):
        players(LONG, **options)


@pytest.mark.parametrize(
    ("heading", "done", "failed"),
    [("Status", "Finished", "DNF"), ("DNF", "no", "yes"), ("Solved", "yes", "no")],
)
def test_unfinished_games_with_no_score_are_failures(read, offered, heading, done, failed):
    text = table(f"Time,{heading}", [34, "", 28, "", 31], [done, failed, done, failed, done])
    assert ("failure", "skip") in offered(read, text)
    games = read(text, failure=60)
    assert games.values.tolist() == [34, 60, 28, 60, 31] and not games.unfinished.any()
    assert read(text, failure="skip").values.tolist() == [34, 28, 31]


@pytest.mark.parametrize("mark", [",", ".", " ", "'"])
def test_game_numbers_may_have_a_thousands_mark(players, offered, mark):
    numbers = [f'"1{mark}{n}"' for n in range(206, 200, -1)]
    guesses = [2, 3, 2, 5, 4, 6]
    assert players(table("Puzzle,Guesses", numbers, guesses)) == [("", guesses[::-1])]
    if mark != " ":
        labels = [number.replace('"', '"Wordle ', 1) for number in numbers]
        assert ("first_row", "newest") in offered(players, table("Word,Guesses", labels, guesses))


@pytest.mark.parametrize("results", [["1-0", "1/2-1/2", "0-1"], ["W", "L", "W"]])
def test_results_under_the_heading_score_name_the_report_on_wins(players, results):
    with pytest.raises(DicebookError, match="your_wins"):
        players(table("Opponent,Score", ["Al", "Bo", "Al"], results))


def test_a_name_whose_rows_sum_up_the_other_players_is_asked_about(players, offered):
    al, bo = [196, 234, 180, 211], [235, 190, 222, 201]
    scores = [score for a, b in zip(al, bo, strict=True) for score in (a, b, a + b)]
    text = table("Player,Score", ["Al", "Bo", "Team"] * 4, scores)
    assert offered(players, text) == [("skip", "4,7,10,13"), ("skip", "none")]
    assert players(text, skip="4,7,10,13") == [("Al", al), ("Bo", bo)]
    assert len(players(text, skip="none")) == 3


@pytest.mark.parametrize("first", [False, True])
@pytest.mark.parametrize(
    "summary", [sum, max, lambda scores: round(np.mean(scores)), lambda _: 410]
)
def test_so_is_one_whose_players_come_and_go(players, offered, first, summary):
    evenings = [{"Al": 196 + 7 * n, "Bo": 235 - 9 * n, "Cy": 120 + n % 3} for n in range(6)]
    del evenings[2]["Bo"]
    evenings[4]["Guest"] = 150
    lines = []
    for evening in evenings:
        total = [f"Team,{summary([*evening.values()])}"]
        own = [f"{name},{score}" for name, score in evening.items()]
        lines += total + own if first else own + total
    text = "\n".join(["Player,Score", *lines])
    (_, skip), _ = offered(players, text)
    assert {name for name, _ in players(text, skip=skip)} == {"Al", "Bo", "Cy", "Guest"}


@pytest.mark.parametrize(
    ("heading", "done", "failed"),
    [
        ("Pos", "3", "DNF"),
        ("Notes", "", "gave up"),
        ("Status", "OK", "DSQ"),
        ("Hit", "yes", "no"),
        ("Hit", 1, 0),
    ],
)
def test_a_word_that_recurs_only_beside_blank_scores_is_a_mark(
    read, offered, heading, done, failed
):
    text = table(f"Score,{heading}", [34, "", 28, "-", 31], [done, failed, done, failed, done])
    assert ("failure", "skip") in offered(read, text)
    assert read(text, failure=0).values.tolist() == [34, 0, 28, 0, 31]


@pytest.mark.parametrize("notes", [["", "absent"] * 2, ["rain"] * 4, ["", "rain", "", "snow"]])
def test_other_words_beside_blank_scores_mark_nothing(read, notes):
    assert read(table("Score,Notes", [34, "", 28, ""], notes)).values.tolist() == [34, 28]


def test_a_date_written_once_serves_every_player_of_that_evening(players):
    days = ["2024-05-16", "", "2024-05-09", "", "2024-05-02", ""]
    text = table("Date,Player,Score", days, ["Ann", "Bob"] * 3, [30, 31, 20, 22, 10, 14])
    assert players(text) == [("Ann", [10, 20, 30]), ("Bob", [14, 22, 31])]


@pytest.mark.parametrize(
    "numbers",
    [
        [f'"1,{n}"' for n in range(215, 203, -1)],
        [n for n in range(915, 902, -1) if n != 910],
        [915 - n // 2 for n in range(12)],
        ["" if n % 2 else 915 - n for n in range(12)],
    ],
)
@pytest.mark.parametrize("heading", ["Wordle", "Game"])
def test_numbers_that_only_count_down_never_pass_for_the_oldest_first(save, heading, numbers):
    guesses = [2, 3, 2, 5, 4, 6, 3, 4, 5, 6, 4, 5]
    try:
        found = read_players(save(table(f"{heading},Guesses", numbers, guesses)))
    except DicebookError as error:
        assert "first_row='newest'" in str(error)
    else:
        assert found[""].values.tolist() == guesses[::-1]


def test_names_written_once_above_their_games_are_asked_about(players, offered):
    text = table("Player,Score", ["Ann", "", "", "Bob", "", ""], [5, 9, 7, 2, 8, 3])
    assert offered(players, text) == [("names", "Player"), ("names", "none")]


def test_a_record_of_points_against_opponents_names_the_report_on_wins(players):
    with pytest.raises(DicebookError, match="your_wins"):
        players(table("Opponent,Points", ["Al", "Bo", "Al"], [1, "½", 0]))


def test_five_or_mores_log_may_begin_with_a_blank_line(read):
    assert read("\n398 1709649000 Ann\n77 1709659000 Ann\n").values.tolist() == [398, 77]


def test_a_status_may_mark_failures_in_words_that_are_on_no_list(read):
    text = table("Time,Status", [34, "", "", "", 31], ["OK", "DSQ", "DNF", "DSQ", "OK"])
    assert read(text, failure=60).values.tolist() == [34, 60, 60, 60, 31]


def test_the_details_of_a_mark_beside_a_blank_score_may_differ(read):
    text = table("Time,Notes", [34, "", 28, ""], ["", "DNF - cramp", "", "DNF - knee"])
    assert read(text, failure=60).values.tolist() == [34, 60, 28, 60]


def test_a_date_on_a_row_of_its_own_stands_for_the_games_below(save):
    text = "Date,Player,Score\n2024-05-09,,\n,Ann,30\n,Bob,31\n2024-05-02,,\n,Ann,10\n,Bob,14\n"
    for games in read_players(save(text)).values():
        assert games.values[0] < games.values[1]
        assert games.dates.astype("M8[D]").astype(str).tolist() == ["2024-05-02", "2024-05-09"]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Score\n2024-05-09,30\n〃,35\n〃,31\n2024-05-02,10\n〃,16\n〃,12\n",
        "Player,Score\n2024-05-09,\nAnn,30\nBob,31\n2024-05-02,\nAnn,10\nBob,14\n",
    ],
)
def test_dates_among_other_words_ask_for_the_order(players, offered, text):
    assert offered(players, text) == [("first_row", "oldest"), ("first_row", "newest")]


@pytest.mark.parametrize("names", [["Ann", "", "Bob", ""], ["Ann", "", "", ""]])
def test_half_the_rows_without_a_name_are_enough_to_ask(players, offered, names):
    assert ("names", "none") in offered(players, table("Player,Score", names, [5, 9, 7, 2]))


def test_rows_that_hold_only_a_date_are_no_nameless_games(players):
    text = "Date,Player,Score\n2024-05-09,,\n,Ann,30\n2024-05-02,,\n,Ann,10\n"
    assert players(text) == [("Ann", [10, 30])]


@pytest.mark.parametrize("days", [("2024-05-09", "2024-05-02"), ("9 May", "2 May")])
@pytest.mark.parametrize(
    "layout", ["Score\n{}\n30\n35\n{}\n10\n", "Al,Bo\n{},\n101,93\n104,90\n{},\n99,87\n"]
)
def test_dates_among_the_scores_are_named_as_dates(players, layout, days):
    with pytest.raises(DicebookError, match="dates among its scores"):
        players(layout.format(*days), failure="skip")


@pytest.mark.parametrize("line", ["2024-05-09", "Thu 25 Jul", "25-Jul", "Monday"])
def test_a_lone_line_below_the_header_does_not_fuse_the_columns(players, line):
    with pytest.raises(DicebookError, match="'Al,Bo' could be a title or a header"):
        players(f"Al,Bo\n{line}\n101,93\n99,87\n104,90\n")


@pytest.mark.parametrize("top", ["100 metres", "9 May 2024", "My times, in May\nTime"])
def test_a_list_with_decimal_commas_may_have_any_title(players, top):
    assert players(f"{top}\n12,5\n13,25\n12,75\n") == [("", [12.5, 13.25, 12.75])]


def test_days_without_a_year_among_the_names_ask_for_the_order(players, offered):
    text = "Player,Score\n25 Jul,\nAnn,30\nBob,31\n18 Jul,\nAnn,10\nBob,14\n"
    assert ("first_row", "newest") in offered(players, text)


def test_a_date_may_follow_its_weekday(players):
    assert players("Date,Score\nThu 25/07/2024,30\nThu 18/07/2024,10\n") == [("", [10, 30])]


@pytest.mark.parametrize("line", ["2024-07-25", "Thu 25 Jul"])
@pytest.mark.parametrize(
    "header", ["Player 1,Player 2", "Ann B.,Bob C.", "P1,P2", "Ann, Bob", '"Ann","Bob"']
)
def test_no_spelling_of_a_header_lets_a_date_fuse_the_columns(players, header, line):
    with pytest.raises(DicebookError, match="could be a title or a header"):
        players(f"{header}\n{line}\n93,121\n89,101\n104,120\n")


def test_a_column_of_means_may_be_rounded(players, offered):
    means = [(al + bo + 1) // 2 for al, bo in zip(SCORES, OTHERS, strict=True)]
    assert ("players", "Al,Bo") in offered(players, table("Al,Bo,Snitt", SCORES, OTHERS, means))


@pytest.mark.parametrize("unit", [1, 1000])
def test_scores_in_small_units_are_no_rounded_summaries(players, unit):
    each = [np.divide(scores, unit).tolist() for scores in (SCORES, OTHERS, np.roll(SCORES, 5))]
    assert [own for _, own in players(table("Al,Bo,Cy", *each))] == each
    rows = table("Who,Score", ["Al", "Bo", "Cy"] * 12, np.ravel(each, "F"))
    assert [own for _, own in players(rows)] == each


def test_a_column_of_means_may_be_cut_short(players, offered):
    text = "Al,Bo,Cy,Team\n150,171,182,167\n166,140,199,168\n201,155,148,168\n143,188,160,163\n"
    assert ("players", "Al,Bo,Cy") in offered(players, text)


def test_a_small_score_is_no_rounded_mean(players):
    assert len(players("Al,Bo,Cy\n4,3,4\n5,4,4\n4,5,4\n3,4,4\n6,3,4\n5,4,5\n")) == 3
