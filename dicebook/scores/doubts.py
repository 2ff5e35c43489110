"""Signs in the cells that the columns may not mean what `roles` took them to.

Each is a reason to stop and ask, never to choose, and the parameter that answers it silences it.
"""

import re
from contextlib import suppress
from functools import partial
from itertools import pairwise, product

import numpy as np

from dicebook.errors import DicebookError, brief
from dicebook.scores import headings, roles
from dicebook.scores.columns import MONTH, is_date, is_number, mostly, numbers, time_of_day
from dicebook.scores.questions import Answer
from dicebook.scores.roles import Options, Roles
from dicebook.scores.rows import DIGIT, SAMPLE, Column, Rows
from dicebook.scores.summaries import matches
from dicebook.scores.table import Floats, Scores, is_monotonic

_PART_OF_DATE = re.compile(r"(?!day).*(\d[^\d:]|[^\d:]\d)", re.IGNORECASE)
_DAY_AND_MONTH = re.compile(rf"\d\d?(/\d\d|\.\d\d?\.)$|(?=.*\d).*{MONTH}\b", re.IGNORECASE)


def check_columns(rows: Rows, options: Options, found: Roles, games: Scores) -> None:
    """Ask about the scores, the players and the order of play, unless the user has told us."""
    games = games.take(slice(SAMPLE))
    unused = [column for column in rows.columns if not found.part(column)]
    if not (options.column or options.players):
        _check_scores(rows, options, found, games)
    if found.names and not options.names:
        _check_blank_names(rows, found.names[0], games)
    if not options.names:
        _check_groups(rows, found, unused, games)
    if not (options.dates or options.first_row or found.dates):
        _check_order(rows, found, unused, games)
    if not options.dates and found.dates and found.clock:
        _check_clock(rows, found.dates, found.clock)


def check_date_lines(rows: Rows, found: Roles) -> None:
    """Stop at dates among the scores. They may order the games, or hide where the cells part."""
    first = found.scores[0]
    if not found.dates and _has_days(first):
        problem = f"Column {brief(first.name)} has dates among its scores. Give dates a column."
        raise rows.question(problem, {})


def _values(column: Column) -> Floats:
    """A column's first numbers. Where 1,200 is in doubt, either reading gives the same signs."""
    first = column.take(slice(SAMPLE))
    for decimal in ("", "."):
        with suppress(DicebookError):
            return numbers(first, decimal).values
    return np.full(len(first.codes), np.nan)


def _check_scores(rows: Rows, options: Options, found: Roles, games: Scores) -> None:
    varied = [own for own in games.by_player().values() if len(set(own.values)) > 3]
    is_enough = sum(len(set(own.values)) for own in varied) >= 8
    heading = found.scores[0]
    says_score = heading.is_headed(headings.SCORE) and not heading.is_headed("total.*")
    if (is_enough and all(_climbs(own, says_score) for own in varied)) or _adds_up(found):
        problem = "The scores look like a running total. We need a column with each game's own."
        raise roles.which_column(rows, options, found.numeric, problem)
    if found.by_column and not (options.player and options.against) and are_measures(found.scores):
        problem = "The columns look like several measures of one game, and not like players."
        raise roles.which_column(rows, options, found.numeric, problem, _summary(found.scores))


def _climbs(games: Scores, says_score: bool) -> bool:
    """Whether one player's scores rise as a running total does.

    If their heading `says_score`, or they may just have been sorted, they must rise from nothing.
    """
    values = games.in_order().values
    if not is_monotonic(values):
        return False
    if games.ordered_by and values[-1] < values[0]:
        return False
    values = np.sort(values)
    from_nothing = bool(values[0] <= 2 * np.diff(values).max())
    if games.ordered_by:
        return from_nothing or not says_score
    steady = np.linspace(0, values[-1], len(values) + 1)[1:]
    is_steady = len(values) >= 10 and np.abs(values - steady).max() < values[-1] / 5
    return from_nothing and bool(is_steady)


def _adds_up(found: Roles) -> bool:
    """Whether the steps between a player's scores are the numbers of another column."""
    totals = _values(found.scores[0])
    whose = found.names[0].codes[:SAMPLE] if found.names else np.zeros(len(totals))
    order = np.argsort(whose, kind="stable")
    steps = np.diff(totals[order])
    for column in found.numeric[:12]:
        parts = _values(column)[order]
        oldest_first, newest_first = np.isclose(steps, parts[1:]), np.isclose(-steps, parts[:-1])
        agree = np.sum([oldest_first, newest_first], axis=1, where=steps != 0).max()
        if column not in found.scores and agree > max(len(steps) / 2, 2):
            return True
    return False


def _summary(columns: list[Column]) -> Column | None:
    """The last of three or more columns that is the others' sum, mean, highest or lowest."""
    columns = columns[-12:]
    table = np.nan_to_num([_values(column) for column in columns])
    for place in reversed(range(len(columns))):
        others = np.delete(table, place, axis=0)
        if len(others) > 1 and table[place].any() and matches(table[place], others).all(1).any():
            return columns[place]
    return None


def _check_blank_names(rows: Rows, names: Column, games: Scores) -> None:
    """Stop if half the games have no name, as where a name is written once above its games."""
    if np.mean(games.players == "") >= 0.5:
        meanings = {
            Answer(names=names.name): "if those rows are one more player's",
            Answer(names="none"): "if all the games are one player's",
        }
        problem = "Many games have no name. If a name stands for the rows below, write it on each."
        raise rows.question(problem, meanings)


def are_measures(columns: list[Column]) -> bool:
    """Whether one column sums up the others, follows its neighbour, or is three times its size."""
    if _summary(columns):
        return True
    table = np.nan_to_num([_values(column) for column in columns[-12:]])
    for left, right in pairwise(table):
        # A score and its handicapped twin take the very same steps. Two players' only look alike.
        both = (left != 0) & (right != 0)
        steps, next_steps = np.diff(left[both]), np.diff(right[both])
        same = np.isclose(steps, next_steps)[steps != 0]
        if len(same) > 5 and same.mean() > 0.7:
            return True
    sizes = [np.median(np.abs(own[own != 0])) for own in table if own.any()]
    return bool(max(sizes, default=0) > 3 * min(sizes, default=0))


def _check_groups(rows: Rows, found: Roles, unused: list[Column], games: Scores) -> None:
    """Stop if a column that was not used may tell people, or kinds of game, apart."""
    people = [c for c in unused if games.players is None and _may_be_people(c, found, games)]
    kinds = [c for c in unused if c not in people and _may_be_kinds(c, rows, games)]
    groups = [*zip(people + kinds), *product(people, kinds)]
    if groups:
        players = {"players": roles.listed(found.scores)} if found.by_column else {}
        apart = [Answer(**players, names=roles.listed([*found.names, *group])) for group in groups]
        meanings = dict.fromkeys(apart, "to keep them apart by that")
        meanings[Answer(names=roles.listed(found.names) or "none")] = "to take them together"
        named = " or ".join(brief(column.name) for column in people + kinds)
        problem = f"The column {named} may tell players or kinds of game apart."
        raise rows.question(problem, meanings)


def _may_be_people(column: Column, found: Roles, games: Scores) -> bool:
    """Whether a column whose heading is on no list has names, or people's numbers."""
    if column.is_headed(headings.SETTING):
        return False
    if not roles.recurs(column):
        # A class has one game each, on one day, and its names stand before its scores.
        is_label = column.number < found.scores[0].number and games.ordered_by != "dates"
        return is_label and len(column.sample) > 5 and roles.is_roster(column)
    if roles.holds_words(column) or re.search("(I[Dd]|[ _]id|^u?id)$", column.heading):
        return True
    if not (roles.could_be_player(column) and mostly(column, DIGIT.search)):
        return False
    # People's numbers come in blocks or in turn, or else one game's number comes twice.
    codes = column.codes[:SAMPLE].tolist()
    if np.count_nonzero(np.diff(codes)) < len(set(codes)):
        return True
    if found.counter and found.counter.is_headed(headings.GAME):
        keys = [key.codes[:SAMPLE] for key in (found.counter, found.dates) if key]
        if len(set(zip(*keys, strict=True))) < len(codes):
            return True
    return len(set(pairwise(codes))) <= len(set(codes))


def _may_be_kinds(column: Column, rows: Rows, games: Scores) -> bool:
    """Whether a column such as Holes parts the players' scores into groups that hardly overlap."""
    # Level 7 is how far a game got, but Easy is what was played.
    is_named = column.is_headed("level|game") and roles.holds_words(column)
    if not (is_named or column.is_headed(headings.KIND)) or not roles.recurs(column):
        return False
    players, groups = [], []
    for own in games.by_player().values():
        codes = column.codes[np.searchsorted(rows.lines, np.asarray(own.lines))]
        players.append(own.values)
        groups += [own.values[codes == code] for code in np.unique(codes)]
    return len(games) - len(groups) >= 6 and _variance(groups) < _variance(players) / 4


def _variance(groups: list[Floats]) -> float:
    """The pooled variance within groups."""
    return float(sum(g.var() * len(g) for g in groups) / sum(len(g) - 1 for g in groups))


def _check_order(rows: Rows, found: Roles, unused: list[Column], games: Scores) -> None:
    """Stop if, with nothing to order the games by, a column says that the newest may be first."""
    if found.counter:
        numbered = _values(found.counter)
        if is_monotonic(numbered) and np.ptp(numbered):
            return
    for column in filter(None, [found.counter, *unused, *found.names]):
        is_dated = column.is_headed(f"{headings.DATE}|month")
        is_mostly = mostly(column, (_PART_OF_DATE if is_dated else _DAY_AND_MONTH).match)
        if is_mostly or ((is_dated or column.number == 1) and _has_days(column)):
            problem = "has dates that lack a year, cannot be read, or stand among other words"
        elif column not in found.names and _counts_down(column, games):
            problem = "counts down"
        else:
            continue
        meanings = {
            Answer(first_row=end): f"if the first row is the {end} game"
            for end in ("oldest", "newest")
        }
        raise rows.question(f"The column {brief(column.name)} {problem}.", meanings)


def _has_days(column: Column) -> bool:
    """Whether several cells are dates, with a year or without."""
    return sum(bool(is_date(text) or _DAY_AND_MONTH.match(text)) for text in column.sample) > 1


def _is_label(column: Column) -> bool:
    """Whether a column names its rows, and measures nothing."""
    if column.is_headed(headings.NO_SCORE) or not mostly(column, is_number):
        return True
    return roles.is_margin(column) or mostly(column, partial(is_date, headed=True))


def _counts_down(column: Column, games: Scores) -> bool:
    """Whether the number at the end of each cell falls from row to row: a label's nearly always,
    and any other's without exception, unless sorting by score would explain that."""
    last_words = column.take(slice(SAMPLE)).recode(lambda text: text.rpartition(" ")[2])
    numbered = _values(last_words)
    steps = np.diff(numbered[np.isfinite(numbered)])
    falls, rises = int(np.sum(steps < 0)), int(np.sum(steps > 0))
    if falls > 4 and rises == 0 and not is_monotonic(games.values):
        return True
    return _is_label(column) and falls > max(4 * rises, len(steps) / 4, 1)


def _check_clock(rows: Rows, dates: Column, clock: Column) -> None:
    """Stop if the times go back and forth within a day, as a stopwatch's do."""
    seconds = clock.take(slice(SAMPLE)).map(time_of_day, float)
    steps = np.diff(seconds)[np.diff(dates.codes[:SAMPLE]) == 0]
    forth, back = int(np.sum(steps > 0)), int(np.sum(steps < 0))
    if min(forth, back) > len(steps) / 10:
        meanings = {
            Answer(dates=roles.listed([dates, clock])): "if it is the time of day",
            Answer(dates=dates.name): "if it is how long a game took",
        }
        raise rows.question(f"The column {brief(clock.name)} could mean two things.", meanings)
