"""The rows of a table that are no games: totals, targets, empty cards.

A row's label can rule it out. Its numbers can only make us stop and ask.
"""

import re
from collections import Counter
from typing import Any

import numpy as np

from dicebook.errors import DicebookError, brief
from dicebook.scores import headings, roles
from dicebook.scores.columns import MONTH, is_missing, is_number, mostly, numbers
from dicebook.scores.formats import LOG
from dicebook.scores.questions import Answer
from dicebook.scores.roles import Options, Roles
from dicebook.scores.rows import DIGIT, SAMPLE, Column, Rows, fold
from dicebook.scores.summaries import COMMON, FOOT, is_summary, is_total, summary_rows, vary
from dicebook.scores.table import Flags, Floats, Scores

_MOST_APART = 1 / 3  # of the rows; more are games that lack the date of an evening's first
_MOST_GUESTS = 1 / 4  # of the rows; if more labels come only once, such a label is nothing odd
_SKIP = re.compile(r"none|(only)?[\d, ]*", re.IGNORECASE)
_LABEL = re.compile(f"{headings.TOTAL}|{headings.EXTREME}")
_ENDS_IN_WORD = re.compile(rf"(?i) (?!({headings.WEEKDAY}|utc|gmt|bst|uhr)\b)[^\W\d]{{3,}}[.:]?$")
_MOMENT = re.compile(rf".*\d.*|({headings.WEEKDAY}|{MONTH})\.?", re.IGNORECASE)


def without_totals(rows: Rows, names: str = "") -> Rows:
    """Skip the rows whose first cell, or whose player, is a label such as Total."""
    labels, is_first = np.full(len(rows), "", object), np.ones(len(rows), bool)
    for column in rows.columns:
        has_names = column.is_headed(headings.PLAYER) or fold(names) == fold(column.name)
        if has_names or is_first.any():
            found = _labels(column) & (is_first | has_names)
            labels[found] = column.take(found).map(str)
            is_first &= column.says("".__eq__)
    return rows.without(labels.astype(bool), lambda row: f"labelled {brief(labels[row])}")


def _labels(column: Column) -> Flags:
    """The rows that a column calls a total or, only once, an extreme such as Best."""
    found = column.says(lambda text: _LABEL.fullmatch(fold(text)))
    if column.is_headed(headings.GRADE) and not mostly(column, is_number):
        found &= ~column.says(_is_average)
    if not found.any():
        return found
    total = found & column.says(lambda text: re.fullmatch(headings.TOTAL, fold(text)))
    # Max and Min are names, unless they stand below a total.
    is_name = column.says(_is_max_or_min) & ~np.maximum.accumulate(total)
    return total | (found & ~is_name & ~_recurs(column))


def _is_average(text: str) -> bool:
    return fold(text) == "average"


def _is_max_or_min(text: str) -> bool:
    return fold(text) in ("max", "min")


def _lacks_digit(text: str) -> bool:
    return not DIGIT.search(text)


def _recurs(column: Column) -> Flags:
    return np.bincount(column.codes)[column.codes] > 1


def without_asides(rows: Rows, options: Options) -> Rows:
    """Skip the lines that the user listed, the totals, and rows with a word for their date."""
    lines = _listed(options)
    is_listed = np.isin(rows.lines, lines)
    if not _SKIP.fullmatch(options.skip) or is_listed.sum() < len(set(lines)):
        problem = f"skip must be none, or lines that have a row, not {brief(options.skip)}."
        raise DicebookError(problem)
    rows = rows.without(is_listed, lambda _: "left out, as you asked")
    if rows.form == LOG or not len(rows):
        return rows
    rows = without_totals(rows, options.names)
    dates, counter = roles.keys(rows, options)
    if not dates:
        return without_totals(rows, counter.name) if counter else rows
    is_word = dates.says(lambda text: _lacks_digit(text) and not is_missing(text))
    return rows.without(is_word, lambda row: f"{brief(dates[row])} is no date")


def _listed(options: Options) -> list[int]:
    return [int(line) for line in re.findall(r"\d{1,12}", options.skip)]


def are_settled(rows: Rows, options: Options) -> bool:
    """Whether no row may be asked about: in a log, or after `skip` "none" or "only 6,11"."""
    return rows.form == LOG or options.skip.lower().startswith(("none", "only"))


def _question(rows: Rows, options: Options, problem: str, lines: list[int]) -> DicebookError:
    """Whether to skip these lines too."""
    before = _listed(options)
    more, same = (",".join(map(str, sorted(each))) for each in (before + lines, before))
    meanings = {
        Answer(skip=more): "to leave out these lines",
        Answer(skip=f"only {same}" if before else "none"): "if they are games",
    }
    return rows.question(problem, meanings)


def check_games(rows: Rows, options: Options, found: Roles, values: Floats, dates: Any) -> None:
    """Stop at the rows that may be no games. `values` has a column for each column of scores."""
    reasons = {
        "may sum up the other rows": _summaries(rows, found, values),
        "looks like an empty or unfinished card": _empty_cards(rows, found, values),
        "may have a number split at its comma; if so, put it in quotes": _spills(rows, found),
        "may be a date, split at its comma": _split_dates(rows, found, values),
        "is not labelled as the others are": _strangers(rows, found, dates),
    }
    doubtful: dict[int, str] = {}
    for reason, flags in reasons.items():
        lines = rows.lines[flags & np.isfinite(values).any(axis=1)].tolist()
        doubtful = dict.fromkeys(lines, reason) | doubtful
    if doubtful:
        lines = sorted(doubtful)
        problem = " ".join(f"Line {line:,} {doubtful[line]}." for line in lines[:3])
        raise _question(rows, options, problem, lines)


def check_names(rows: Rows, options: Options, games: Scores) -> None:
    """Stop if the rows of one name, such as Team, sum up the other players' or never change."""
    first = games.take(slice(SAMPLE)).with_all_dates()
    for name, _ in Counter(np.asarray(first.players)).most_common(12):
        own = np.asarray(first.players == name)
        # A total belongs to a day, to a game, or to the rows below it or above it.
        blocks = first.dates, first.game_numbers, np.cumsum(own), np.cumsum(own) - own
        is_sum = any(is_total(first.values, own, each) for each in blocks if each is not None)
        is_target = own.sum() > 5 and not np.ptp(first.values[own]) and vary(first.values)
        if is_sum or is_target:
            lines = np.asarray(games.lines)[games.players == name].tolist()
            problem = f"The rows of {brief(name)} may be totals or targets."
            raise _question(rows, options, problem, lines)


def _strangers(rows: Rows, found: Roles, dates: Any) -> Flags:
    """The rows with something else where the others have a date, a game's number or a weekday."""
    if found.dates:
        is_odd = np.isnat(dates)
        if not mostly(found.dates, _ENDS_IN_WORD.search):  # as in 13.03.2024 Ergebnis
            is_odd |= found.dates.says(_ENDS_IN_WORD.search)
        return np.asarray(is_odd & ~found.dates.says(is_missing))
    if found.counter:
        return found.counter.says(lambda text: roles.game_number(text) < 0 and not is_missing(text))
    first = rows.columns[0]
    if found.part(first) or mostly(first, is_number) or not mostly(first, _MOMENT.fullmatch, 0.7):
        return np.zeros(len(rows), bool)
    return first.says(lambda text: not _MOMENT.fullmatch(text) and not is_missing(text))


def _spills(rows: Rows, found: Roles) -> Flags:
    """The rows with bare digits in the column of words just after the scores, as in Bob,1,250."""
    for after in rows.columns:
        is_next = rows.form == "," and after.number == found.scores[-1].number + 1
        if is_next and (after.is_headed(f"({headings.NOTE})s?") or mostly(after, str.isalpha)):
            return after.map(str.isdecimal, bool)
    return np.zeros(len(rows), bool)


def _split_dates(rows: Rows, found: Roles, values: Floats) -> Flags:
    """The rows such as July 25, 2024, which would be a player and a score."""
    if not found.names:
        return np.zeros(len(rows), bool)
    is_day = found.names[0].says(re.compile(rf"(?i){MONTH}\.? \d|\d.* {MONTH}$").search)
    return is_day & np.isin(values[:, 0], range(1900, 2100))


def _summaries(rows: Rows, found: Roles, values: Floats) -> Flags:
    """The rows that are not labelled like games, and whose numbers mostly sum up their columns."""
    keys = [column for column in (found.dates, found.counter) if column]
    labels = keys or [c for c in rows.columns if c.number < found.scores[0].number] + found.names
    is_game = np.zeros(len(rows), bool)
    for column in labels:
        is_game |= ~column.says("".__eq__) & (column in keys or _recurs(column))
    if labels:
        is_average = labels[0].says(_is_average)
        if np.mean(~is_game | is_average) <= _MOST_GUESTS:  # A rare level may be a row of means.
            is_game &= ~is_average
        # Among labels that recur, any other word sets a row apart. Elsewhere only a blank does.
        is_odd = _lacks_digit if np.mean(~is_game) <= _MOST_GUESTS else "".__eq__
        apart = ~is_game & np.all([column.says(is_odd) for column in labels], axis=0)
        for column in found.names:
            apart &= ~column.says(_is_max_or_min)
        apart &= apart.mean() <= _MOST_APART
    else:  # Only a blank line can set the foot of a plain list apart.
        apart = np.cumsum(np.diff(rows.lines, prepend=rows.lines[0]) > 1) > 0
        apart &= apart.sum() <= FOOT
    agree = np.zeros(len(rows), int)
    for column in values.T:
        played = np.isfinite(column)
        agree[played] += summary_rows(column[played], apart[played])
    suspect = agree >= np.isfinite(values).sum(axis=1) / 2
    if len(found.scores) > 1:  # One player may tie a record in the last game, but hardly all.
        suspect[-1] |= all(is_summary(own[-1], own[:-1], is_apart=False) for own in values.T)
    return np.asarray(~is_game & suspect)


def _empty_cards(rows: Rows, found: Roles, values: Floats) -> Flags:
    """A score of 0 that lies further from the others than they spread, or a hole not played."""
    empty = np.zeros(len(rows), bool)
    played = values[values > 0]
    is_rare = len(played) > 4 and np.mean(values == 0) < COMMON
    is_far = is_rare and 0 < np.ptp(played) < played.min()
    is_impossible = headings.LOWER_IS_BETTER.get(fold(found.scores[0].heading))
    if (is_far or is_impossible) and not found.ending:
        empty |= (values == 0).any(axis=1)
    for hole in rows.headed(headings.HOLE):
        unplayed = ~(numbers(hole, ".").values > 0)
        if unplayed.mean() < 0.5 and hole not in found.scores:
            empty |= unplayed
    return empty
