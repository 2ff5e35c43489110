"""What each column of a score file means: by a parameter, by its heading, or as the only candidate.

The kind of a cell counts here (a number, a date, a word), but never the size of a number. That is
for `doubts`, which can only stop and ask.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np

from dicebook.errors import DicebookError, brief
from dicebook.scores import columns, headings
from dicebook.scores.columns import is_date, is_missing, is_number, mostly, outcome
from dicebook.scores.questions import Answer
from dicebook.scores.rows import SAMPLE, Column, Rows, fold

_WHOSE = re.compile(r"^(score|points)[ _]|(['’]s)?[ _](score|points)$", re.IGNORECASE)
_NAME = re.compile(r"[^\W\d_]+([ .'’-]+[^\W\d_]+)*\.?|(player|p) ?\d+", re.IGNORECASE)
_PLURAL = re.compile(".*[^aisu]s")  # Steals, but not Chris or Thomas
_THOUSANDS = re.compile(r"(?<=\d)[,.'’\s](?=\d{3}\b)")
_YES_OR_NO = f"{headings.YES}|{headings.NO}"


@dataclass(frozen=True)
class Options:
    """What the user said about a file; "" is nothing. `read_scores` describes them."""

    column: str = ""
    sheet: str = ""
    player: str = ""
    against: str = ""
    players: str = ""
    names: str = ""
    dates: str = ""
    first_row: str = ""
    failure: str = ""
    skip: str = ""
    decimal: str = ""
    date_order: str = ""


@dataclass(frozen=True)
class Roles:
    """The columns that play each part. With `by_column`, each column of scores is a player's.

    `numeric` has all the columns that could have held the scores.
    """

    numeric: list[Column]
    scores: list[Column]
    by_column: bool
    names: list[Column]
    dates: Column | None
    clock: Column | None
    counter: Column | None
    ending: Column | None

    def part(self, column: Column) -> str:
        """What a column was read as, or "" if it was not used."""
        if column in self.scores:
            return "a player's scores" if self.by_column else "scores"
        if column in self.names:
            return "players"
        parts = {
            self.dates: "dates",
            self.clock: "times of day",
            self.counter: "game numbers",
            self.ending: "finished or not",
        }
        return parts.get(column, "")


def find(rows: Rows, options: Options) -> Roles:
    """Give each column its part, or stop and ask."""
    dates, counter = keys(rows, options)
    ending = _ending_column(_not_named(rows, options))
    numeric = [c for c in rows.columns if c not in (dates, ending) and _holds_numbers(c)]
    if len(rows.columns) > 1:
        numeric = [c for c in numeric if not c.is_headed(headings.NO_SCORE)]
    numeric = [c for c in numeric if not is_margin(c)] or numeric
    scores, by_column = _score_columns(rows, options, numeric)
    free = [c for c in rows.columns if c not in scores and c not in (dates, counter)]
    names = _named_or_none(rows, options.names)
    if not (options.names or by_column):
        labels = [] if dates else [column for column in free if column.number < scores[0].number]
        names = _name_columns(rows, options, free, labels)
    clock = None
    if options.dates:
        clock = next(iter(_named_or_none(rows, options.dates)[1:]), None)
    elif dates and ":" not in dates[0]:
        clock = _first(free, headings.CLOCK, lambda text: columns.time_of_day(text) >= 0, 0.9)
    return Roles(numeric, scores, by_column, names, dates, clock, counter, ending)


def keys(rows: Rows, options: Options) -> tuple[Column | None, Column | None]:
    """The column of dates and the column of game numbers, where the file has them."""
    free = _not_named(rows, options)
    dates = _date_column(rows, options, free)
    free = [column for column in free if column is not dates and len(rows.columns) > 1]
    counter = _first(free, headings.GAME, lambda text: game_number(text) >= 0, 0.7)
    return dates, counter or _first(free, headings.PERIOD, str.isdecimal, 0.7)


def _first(
    among: Iterable[Column], heading: str, test: Callable[[str], object], share: float
) -> Column | None:
    """The first column with such a heading in which over a `share` of the cells pass a test."""
    return next((c for c in among if c.is_headed(heading) and mostly(c, test, share)), None)


def _named(rows: Rows, name: str) -> list[Column]:
    """The column of this name, or those of several names parted by commas."""
    names = [name] if rows.headed(re.escape(fold(name))) else name.split(",")
    return list(dict.fromkeys(rows.find(each.strip()) for each in names)) if name else []


def _named_or_none(rows: Rows, name: str) -> list[Column]:
    return [] if fold(name) == "none" else _named(rows, name)


def _not_named(rows: Rows, options: Options) -> list[Column]:
    """The columns that the user has not given as the scores."""
    named = _named(rows, options.players or options.column)
    return [column for column in rows.columns if column not in named]


def _asked(options: Options) -> set[str]:
    """The players whom the user has named."""
    return {fold(name) for name in (options.player, options.against) if name}


def listed(chosen: list[Column]) -> str:
    """Several columns as a setting names them, such as Ann,Bob."""
    return ",".join(str(c.number) if "," in c.name else c.name for c in chosen)


def game_number(text: str) -> int:
    """The number in a cell such as 7, #7 or 1,200, or else -1."""
    digits = text if text.isdecimal() else _THOUSANDS.sub("", text.strip("#. "))
    return int(digits) if digits.isdecimal() and len(digits) < 18 else -1


def is_margin(column: Column) -> bool:
    """Whether a column only numbers the rows, as a spreadsheet's margin does. That is form."""
    numbers = [int(text) for text in column.sample.elements() if re.fullmatch(r"\d{1,9}", text)]
    if set(np.diff(numbers)) not in ({1}, {-1}):
        return False
    return len(numbers) > 2 if min(numbers) < 2 else len(numbers) > 5 and column.number == 1


def _holds_numbers(column: Column) -> bool:
    """A player may fail more often than not, so one mark such as X does not count against this."""
    marks = {fold(text) for text in column.sample if not (is_missing(text) or is_number(text))}
    return mostly(column, is_number, 0.5 if len(marks) > 1 else 0)


def holds_words(column: Column) -> bool:
    """Whether a column has words that could be names, and no weekdays, months or results."""

    def is_other(text: str) -> object:
        other = f"{headings.WEEKDAY}|{columns.MONTH}|{_YES_OR_NO}"
        return re.fullmatch(other, fold(text)) or outcome(text) >= 0 or is_date(text)

    return mostly(column, lambda text: text[0].isalpha(), 0.7) and not mostly(column, is_other, 0.7)


def recurs(column: Column) -> bool:
    """Whether a column has several texts, which come twice or more on average."""
    return 1 < len(column.sample) <= min(len(column.codes), SAMPLE) / 2


def is_roster(column: Column) -> bool:
    """Whether a column has several texts that are written as names are, such as Ann Lee."""
    is_capitalised = mostly(column, lambda text: text.istitle() and _NAME.fullmatch(text), 0.7)
    return is_capitalised and len(column.sample) > 1 and holds_words(column)


def owner(column: Column) -> str:
    """The player whose scores a column holds: Ann, if it is headed Ann or Ann's score."""
    return _WHOSE.sub("", column.heading) or f"Column {column.number}"


def could_be_player(column: Column) -> bool:
    """Whether nothing in a heading says what was measured or counted."""
    return not re.fullmatch(f"{headings.MEASURE}|{headings.NO_SCORE}", fold(owner(column)))


def are_players(numeric: list[Column]) -> bool:
    """Whether the headings could be several people's names. Not all of those look like plurals."""
    names = {fold(owner(column)) for column in numeric if could_be_player(column)}
    if len(names) < max(len(numeric), 2) or all(map(_PLURAL.fullmatch, names)):
        return False
    return all(map(_NAME.fullmatch, names))


def holds_outcomes(column: Column) -> bool:
    """Whether a column has results such as Win, L or 1-0."""
    return mostly(column, lambda text: outcome(text) >= 0, 0.8)


def results(rows: Rows) -> list[Column]:
    """The columns that say who won."""
    return [*rows.headed(headings.WINNER), *filter(holds_outcomes, rows.headed(headings.RESULT))]


def _date_column(rows: Rows, options: Options, free: list[Column]) -> Column | None:
    if options.dates:
        named = next(iter(_named_or_none(rows, options.dates)), None)
        if named and not mostly(named, partial(is_date, headed=True)):
            raise rows.question(f"Column {brief(options.dates)} has no dates with a year.", {})
        return named
    found = [c for c in free if mostly(c, partial(is_date, headed=c.is_headed(headings.DATE)))]
    found = [column for column in found if not column.is_headed(".*(birth|born|dob|version).*")]
    found = [column for column in found if column.is_headed("date")] or found
    if len(found) > 1:
        steps = [np.diff(columns.dates(c.take(slice(SAMPLE)), options.date_order)) for c in found]
        if (np.any(np.less(steps, 0), axis=0) & np.any(np.greater(steps, 0), axis=0)).any():
            meanings = {Answer(dates=c.name): "if it has the days of play" for c in found}
            raise rows.question("The columns of dates put the games in different orders.", meanings)
    return next(iter(found), None)


def _ending_column(free: list[Column]) -> Column | None:
    """The column that says whether each game was finished."""
    heading = f"{headings.FINISHED}|{headings.UNFINISHED}"
    flag = _first(free, heading, lambda t: re.fullmatch(_YES_OR_NO, fold(t)) or is_date(t), 0.5)
    return flag or _first(
        free, headings.STATUS, lambda text: re.fullmatch(headings.UNFINISHED, fold(text)), 0
    )


def _score_columns(
    rows: Rows, options: Options, numeric: list[Column]
) -> tuple[list[Column], bool]:
    """The columns of scores, and whether each is a player's."""
    if options.players:
        return _named(rows, options.players), True
    given = _named(rows, options.column)
    if theirs := _columns_of_players(rows, options, numeric, given):
        return theirs, True
    if given:
        return given, False
    return _found_by_heading(rows, options, numeric)


def _headed_as_scores(rows: Rows, numeric: list[Column]) -> list[Column]:
    headed = rows.headed(headings.SCORE)
    return [column for column in headed if column in numeric] or headed


def _columns_of_players(
    rows: Rows, options: Options, numeric: list[Column], given: list[Column]
) -> list[Column]:
    """Where `player` or `against` names a column: that one, and those to compare it with."""
    theirs = [c for c in rows.columns if {fold(owner(c)), fold(c.heading)} & _asked(options)]
    if not theirs or _has_names(rows, options, numeric):
        return []
    own = given or _headed_as_scores(rows, numeric)
    if own and (given or not options.player):  # as in Score,Opp with against="Opp"
        return list(dict.fromkeys(own + theirs))
    if not own and len(theirs) == 1 and are_players(numeric):
        return list(dict.fromkeys(theirs + numeric))
    return theirs


def _found_by_heading(
    rows: Rows, options: Options, numeric: list[Column]
) -> tuple[list[Column], bool]:
    """The columns of scores where the user has named none, and whether each is a player's."""
    headed = _headed_as_scores(rows, numeric)
    has_names = _has_names(rows, options, numeric)
    if other := _other_record(rows, numeric, headed, has_names):
        raise which_column(rows, options, numeric, f"The file seems to record {other}.")
    games = [column for column in numeric if column.is_headed(headings.ONE_GAME)]
    if not headed and len(games) > 1:
        return games, False
    wholes = [column for column in numeric if not column.is_headed(headings.PART)]
    is_whole = len(wholes) == 1 and wholes[0].is_headed(headings.WHOLE)
    found = headed or (wholes if is_whole else numeric)
    _check_layout(rows, found, options.decimal)
    if len(found) == 1:
        return found, False
    if not headed and not has_names and are_players(numeric):
        return numeric, True
    raise which_column(rows, options, numeric, "More than one column could hold the scores.")


def _has_names(rows: Rows, options: Options, numeric: list[Column]) -> bool:
    """Whether the players have rows, and so no columns of their own."""
    headed = set(rows.headed(headings.PLAYER)) - set(numeric)
    return bool(headed or _named_or_none(rows, options.names))


def which_column(
    rows: Rows, options: Options, numeric: list[Column], problem: str, odd: Column | None = None
) -> DicebookError:
    """The question that offers each way to take the scores from the `numeric` columns.

    The players' columns are offered with and without the `odd` one.
    """
    meanings = {Answer(column=c.name): "if each is one game's score" for c in numeric[:12]}
    has_names = _has_names(rows, options, numeric)
    people = [column for column in numeric if could_be_player(column)]
    if len(people) > 1 and not has_names:
        if odd in people:
            others = [column for column in people if column is not odd]
            meanings[Answer(players=listed(others))] = "if only these are players' columns"
        meanings[Answer(players=listed(people))] = "if each is a player's column"
    if len(numeric) > 2 and (has_names or all(re.search(r"\d", c.heading) for c in numeric)):
        meanings[Answer(column=listed(numeric))] = "if each cell is one game"
    if rows.header == ("", "") and rows.form == "," and len(numeric) == 2:
        meanings[Answer(decimal=",")] = "if each line is one number, with a decimal comma"
        meanings[Answer(decimal=".")] = "if each line is one number, and commas part thousands"
    return rows.question(problem, meanings)


def _check_layout(rows: Rows, found: list[Column], decimal: str) -> None:
    """Stop where the scores have no cells of their own, or run along one line."""
    advice = "Put one game on each line, with commas, semicolons or tabs between its cells."
    if not found or (len(rows) == 1 and len(rows.columns) > 2 and not any(rows.header)):
        raise rows.question(f"No column holds scores. {advice}", {})
    is_spaced = mostly(found[0], re.compile(r"[\d.,]+ +\d").match, 0.99)
    if is_spaced and len(rows.columns) == 1 and not decimal:
        meaning = {Answer(decimal=","): "if the spaces part thousands"}
        raise rows.question(f"A line could be one number or two. {advice}", meaning)


def _other_record(rows: Rows, numeric: list[Column], headed: list[Column], has_names: bool) -> str:
    """What a file holds in place of scores, and which report reads it, or else ""."""
    shares = numeric and all(mostly(c, lambda text: outcome(text) >= 0, 0.99) for c in numeric)
    one_winner = rows.headed(headings.WINNER) and not has_names
    # Under Score, 1-0 and W are results too, and so are 1, ½ and 0 beside an opponent.
    has_score = any(column in numeric for column in headed)
    has_score &= not (shares and rows.headed(headings.OPPONENT))
    outcomes = results(rows) or any(map(holds_outcomes, headed))
    if one_winner or (not has_score and (outcomes or shares)):
        return "who won each game. The report for that is your_wins"
    if not has_score and rows.headed(headings.ROLL):
        return "the rolls of a die. The report for that is your_rolls, which asks for your die"
    return ""


def _name_columns(
    rows: Rows, options: Options, free: list[Column], labels: list[Column]
) -> list[Column]:
    """The column that names each row's player, in a list that may be empty."""
    headed = [column for column in free if column.is_headed(headings.PLAYER) and column.sample]
    headed = [column for column in headed if not column.is_headed(".*id")] or headed
    unlisted = [column for column in free if not column.is_headed(headings.SETTING)]
    asked = _asked(options)
    holding = [c for c in headed or unlisted if asked and asked & set(map(fold, c.texts))]
    found = holding or headed
    if len(found) > 1:
        meanings = {Answer(names=c.name): "if it names the players" for c in found}
        raise rows.question("More than one column could name the players.", meanings)
    return found or _only_names(unlisted, labels)


def _only_names(unlisted: list[Column], labels: list[Column]) -> list[Column]:
    """A full column of names with no heading, or just Team, if no other could tell people apart.

    Names that never recur must be among the rows' `labels`.
    """
    recurring = [column for column in unlisted if recurs(column)]
    words = [column for column in recurring if holds_words(column)]
    words = words or [column for column in unlisted if column in labels and is_roster(column)]
    codes = [c for c in recurring if c.heading and could_be_player(c) and mostly(c, is_number)]
    if len(words) != 1 or codes or not words[0].is_headed("|team"):
        return []
    is_full = mostly(words[0], _NAME.fullmatch, 0.9) and not words[0].says("".__eq__).any()
    return words if is_full else []
