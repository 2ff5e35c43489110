"""Read the games in a file, from its `rows`, its columns' `roles` and its `asides`."""

import os
import re
from collections import Counter
from dataclasses import replace
from functools import reduce
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from dicebook.display import plural
from dicebook.errors import DicebookError, brief, setting, unknown
from dicebook.scores import asides, columns, doubts, headings, roles
from dicebook.scores.formats import LOG
from dicebook.scores.questions import Answer, Question
from dicebook.scores.roles import Options, Roles
from dicebook.scores.rows import SAMPLE, Column, Rows, fold, read_rows
from dicebook.scores.table import Flags, Floats, Scores, Skipped

__all__ = ["Scores", "Skipped", "read_players", "read_scores"]

_Name = str | int | None


def read_scores(
    path: str | os.PathLike[str],
    column: _Name = None,
    *,
    sheet: _Name = None,
    player: _Name = None,
    players: _Name = None,
    names: _Name = None,
    dates: _Name = None,
    first_row: _Name = None,
    failure: _Name = None,
    skip: _Name = None,
    decimal: _Name = None,
    date_order: _Name = None,
) -> Scores:
    """Read the games in a CSV file, a workbook, a plain list or Five or More's log.

    Where a file could mean two things, the error says which option to give. A column is given by
    its heading, in any letter case, or by its number counted from 1.

    - `column` holds the scores, or `players` lists a column for each player, as in "Ann,Bob".
    - `names` holds the players' names, as in "Who", or "Who,Holes" to keep kinds of game apart.
      `dates` holds the dates, as in "Date" or "Date,Time". Either may be "none".
    - `player` keeps one player's games, and `sheet` picks a workbook's sheet.
    - `decimal` is "." or ",", and `date_order` is "dmy", "mdy" or "ymd".
    - `first_row` is "oldest" or "newest", for a file with no dates.
    - `failure` is the score that a recurring mark such as X or DNF is worth, or "skip".
    - `skip` lists the lines that are no games, as in "6,12". With "only 6,12", or "none", no
      other row is asked about.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "games.csv")
    ...     _ = path.write_text("Day;Score\\nMonday;1.250\\nTuesday;rain\\nFriday;398*\\n")
    ...     scores = read_scores(path)
    >>> scores.values.tolist(), scores.unfinished.tolist()
    ([1250.0, 398.0], [False, True])
    >>> scores.skipped
    (Skipped(line=3, reason="'rain' is not a score"),)
    """
    given = _options(locals())
    games, owners = _read(path, given)
    if not given.player:
        return games
    found = _by_player(games, owners)
    return found[_spelling(found, given.player)]


def read_players(
    path: str | os.PathLike[str], column: _Name = None, **options: _Name
) -> dict[str, Scores]:
    """Each player's games in order of play, whether the players have rows or columns of their own.

    The options are those of `read_scores`, and `against`. `player` comes first, or else whoever
    has played most. With `against`, there are just those two. A file that names no player gives
    the one name "".

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "games.csv")
    ...     _ = path.write_text("Date,Ann,Bob\\n2024-05-09,381,324\\n2024-05-02,310,350\\n")
    ...     {name: games.values.tolist() for name, games in read_players(path).items()}
    {'Ann': [310.0, 381.0], 'Bob': [350.0, 324.0]}
    """
    given = _options({"column": column, **options})
    found = _by_player(*_read(path, given))
    first = _spelling(found, given.player) if given.player else None
    order = sorted(found, key=lambda name: (name != first, -len(found[name])))
    if given.against:
        rival = _spelling(found, given.against)
        if rival == first or len(order) < 2:
            raise DicebookError(f"{brief(rival)} needs an opponent: give {setting('player')}.")
        order = [next(name for name in order if name != rival), rival]
    return {name: found[name].in_order() for name in order}


def _options(arguments: dict[str, object]) -> Options:
    given = {name: value for name, value in arguments.items() if name != "path"}
    for name, value in given.items():
        # papermill passes the name 2024 as a number.
        if isinstance(value, bool) or not isinstance(value, str | Real | None):
            raise DicebookError(f"{name} must be a name or a number, not {brief(value)}.")
    options = Options(**{name: str(v).strip() for name, v in given.items() if v is not None})
    if options.first_row not in ("", "oldest", "newest"):
        raise unknown("first_row", options.first_row, ["oldest", "newest"])
    return options


def _by_player(games: Scores, owners: dict[str, str]) -> dict[str, Scores]:
    """Each player's games, under the heading of their own column if they have one."""
    return {
        name: replace(own, column=owners.get(name, own.column))
        for name, own in games.by_player().items()
    }


def _spelling(found: dict[str, Scores], name: str) -> str:
    """A player's name as the file spells it."""
    for spelling in found:
        if fold(name) in (fold(spelling), fold(f"{spelling}'s score"), fold(f"{spelling} score")):
            return spelling
    if list(found) == [""]:
        advice = f"Give the column of names with {setting('names')}."
        raise DicebookError(f"There is no player {brief(name)}. {advice}")
    raise unknown("player", name, list(found)[:100])


def _read(path: str | os.PathLike[str], options: Options) -> tuple[Scores, dict[str, str]]:
    """Every game, and the heading of each player who has a column."""
    # A short number is a column's place, and would match a cell of data.
    named = f"{options.column},{options.players}".split(",")
    known = [re.escape(fold(name)) for name in named if not re.fullmatch(r"\d{0,2}", name.strip())]
    decimal = "" if options.column or options.players else options.decimal

    def has_scores(rows: Rows) -> bool:
        if not known and rows.headed(f"{headings.SCORE}|{headings.WINNER}"):
            return True
        among = rows.headed("|".join(known)) if known else rows.columns
        return any(columns.is_number(text) for column in among for text in column.sample)

    pattern = "|".join([headings.KNOWN, *known])
    rows = read_rows(path, pattern, sheet=options.sheet, decimal=decimal, could_be_meant=has_scores)
    try:
        return _interpret(rows, options)
    except Question as question:
        asked = question
    # Where it is quick, we try each answer, so that the user is not stopped a second time.
    if len(rows) <= 10 * SAMPLE and len(rows.columns) <= 30:
        asked = asked.with_next(lambda given: _interpret(rows, replace(options, **given.settings)))
    raise rows.question(asked.problem, asked.means)


def _interpret(rows: Rows, options: Options) -> tuple[Scores, dict[str, str]]:
    rows = asides.without_asides(rows, options)
    if not len(rows):
        raise DicebookError("There are no scores in the file: no row holds a game.")
    found = roles.find(rows, options)
    if found.names and not (options.names or found.names[0].is_headed(headings.PLAYER)):
        # Only now do we know where a label such as Total would stand in place of a name.
        rows = asides.without_totals(rows, found.names[0].name)
        found = roles.find(rows, options)
    doubts.check_date_lines(rows, found)
    games = _games(rows, found, options)
    if found.names and not asides.are_settled(rows, options):
        asides.check_names(rows, options, games)
    if rows.form != LOG:
        doubts.check_columns(rows, options, found, games)
    return games, {roles.owner(c): c.heading for c in found.scores if found.by_column}


def _games(rows: Rows, found: Roles, options: Options) -> Scores:
    read = [columns.numbers(column, options.decimal, rows.form) for column in found.scores]
    values = np.column_stack([each.values for each in read])
    unfinished = np.column_stack([each.unfinished for each in read])
    broken_off = _broken_off(found.ending) if found.ending else np.zeros(len(rows), bool)
    unfinished[broken_off] = True
    dates = columns.dates(found.dates, options.date_order) if found.dates else None
    if dates is not None and found.clock:
        dates += np.nan_to_num(found.clock.map(columns.time_of_day, float)).astype("m8[s]")
    if not asides.are_settled(rows, options):
        asides.check_games(rows, options, found, values, dates)
    failed = _failures(_marks(rows, found, values, broken_off), values, options)
    unfinished[failed] = False
    skipped = _unscored(rows, found.scores, values)
    row, place = np.nonzero(np.isfinite(values))
    if dates is not None:
        # A date on a row of its own stands for the games below it.
        above = np.maximum.accumulate(np.where(np.isnat(dates), 0, np.arange(len(dates))))
        dates = np.where(np.isnan(values[above]).all(axis=1), dates[above], dates)
    notes = [each.note for each in read if each.note][:1]
    if dates is not None and (undated := int(np.isnat(dates[row]).sum())):
        notes.append(f"There is no date for {plural(undated, 'game')}.")
    names = [columns.names(column)[row] for column in found.names]
    if found.by_column:
        names.insert(0, np.array([roles.owner(column) for column in found.scores], object)[place])
    heading = ", ".join(column.heading for column in found.scores)
    return Scores(
        values[row, place],
        unfinished[row, place],
        skipped,
        heading,
        tuple(notes),
        players=reduce(lambda who, kind: who + " (" + kind + ")", names) if names else None,
        dates=None if dates is None else dates[row],
        game_numbers=found.counter.map(roles.game_number, int)[row] if found.counter else None,
        lines=rows.lines[row],
        source=rows.source,
        in_seconds=any(each.in_seconds for each in read),
        failed=failed[row, place] if failed.any() else None,
        newest_first=options.first_row == "newest",
        lower_is_better=False if rows.form == LOG else headings.LOWER_IS_BETTER.get(fold(heading)),
        read_as=tuple(
            (c.heading or f"Column {c.number}", found.part(c) or "not used") for c in rows.columns
        ),
        unused_result=next((c.name for c in roles.results(rows) if c not in found.scores), ""),
    )


def _broken_off(ending: Column) -> Flags:
    """The games that a column such as Finished, DNF or Status calls unfinished."""

    def says(words: str) -> Flags:
        return ending.map(lambda text: re.fullmatch(words, fold(text)), bool)

    words = headings.UNFINISHED
    if ending.is_headed(headings.UNFINISHED):
        words += f"|{headings.YES}"
    elif ending.is_headed(headings.FINISHED):
        # Where only some games have a tick, an empty cell means no.
        words += f"|{headings.NO}" if says(headings.NO).any() else "|-?"
    return says(words)


def _marks(rows: Rows, found: Roles, values: Floats, broken_off: Flags) -> NDArray[np.object_]:
    """What stands in place of each score that is missing, such as X or DNF(50.12), or else "".

    Where the cells are blank, it is a word beside them that recurs, and never beside a score.
    """
    unread = np.isnan(values) & np.isfinite(values).any()
    marks = np.full(values.shape, "", object)
    for place, column in enumerate(found.scores):
        marks[unread[:, place], place] = column.take(unread[:, place]).map(_mark)
    blank = unread.all(axis=1) & (marks == "").all(axis=1)
    marks[blank & broken_off] = "unfinished"
    blank &= ~broken_off
    for column in rows.columns:
        is_free = column is found.ending or not found.part(column)
        if blank.any() and is_free and len(column.texts) <= 10 * SAMPLE:
            words = column.recode(lambda text: text if text.isdecimal() else _mark(text))
            times = np.bincount(words.codes)
            only_blank = (times > 1) & (np.bincount(words.codes, blank) == times)
            marked = only_blank[words.codes] & (marks[:, 0] == "")
            marks[marked] = words.take(marked).map(str)[:, None]
    return marks


def _failures(marks: NDArray[np.object_], values: Floats, options: Options) -> Flags:
    """Give the games with a recurring mark their worth in `values`.

    They are likely to be a player's worst games, so to drop them unasked would flatter the rest.
    """
    unread, worth = np.isnan(values), options.failure
    counts = Counter(filter(None, marks[unread]))
    recurring = {mark: n for mark, n in counts.items() if n > 1}
    if not recurring and len(counts) > 2:  # One failure may be spelt in several ways.
        recurring = counts
    if recurring and not worth:
        seen = ", ".join(
            f"{brief(mark)} {plural(n, 'time')}" for mark, n in list(recurring.items())[:5]
        )
        beyond = int(np.nanmax(values)) + 1
        meanings = {
            Answer(failure=str(beyond)): "(or any score) if those games were failures worth that",
            Answer(failure="0"): "if they were failures worth nothing",
            Answer(failure="skip"): "if they were not played",
        }
        advice = " If all the scores are times, head their column Time." if ":" in recurring else ""
        raise Question(f"In place of a score the file has {seen}.{advice}", meanings)
    failed = np.zeros(values.shape, bool)
    if fold(worth) not in ("", "skip"):
        if not columns.is_number(worth):
            raise DicebookError(f"failure must be a score or skip, not {brief(worth)}.")
        failures = {*recurring, "X", "DNF", "unfinished"}
        failed[unread] = [mark in failures for mark in marks[unread]]
        cell = Column(0, "failure", [worth], np.zeros(1, np.intc))
        values[failed] = columns.numbers(cell, options.decimal).values
    return failed


def _mark(text: str) -> str:
    """A mark without the details that differ from game to game: DNF for DNF(50.12), X for X/6."""
    return "" if columns.is_missing(text) else re.sub(r"(?<=[^\W\d])[ (/].*|\d", "", text).upper()


def _unscored(rows: Rows, scores: list[Column], values: Floats) -> tuple[Skipped, ...]:
    """All that was skipped. Among several columns of scores, an empty cell is a game not played."""
    if np.isnan(values).all():
        raise rows.question(f"There are no scores in column {brief(scores[0].name)}.", {})
    skipped = list(rows.skipped)
    for column, unread in zip(scores, np.isnan(values).T, strict=True):
        cells = column.take(unread)
        reasons = cells.map(lambda text: f"{brief(text)} is not a score" if text else "no score")
        listed = ~cells.map(columns.is_missing, bool) | (len(scores) == 1)
        skipped += map(Skipped, rows.lines[unread][listed].tolist(), reasons[listed])
    return tuple(sorted(skipped))
