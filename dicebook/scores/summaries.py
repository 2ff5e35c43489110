"""Signs that some numbers sum up the others: a row of totals, a team's rows, a column of means.

A game may equal a summary by luck, so each sign says how much more it takes to ask.
"""

from typing import Any

import numpy as np

from dicebook.scores.table import Flags, Floats

FOOT = 3  # rows at the end of a table, where its summaries stand
COMMON = 0.2  # of the games; a score that comes more often is no surprise in any row
_FEWEST_SUMMED = 3  # games; 30 after 10 and 20 is likely enough to be a game
_FEWEST_AVERAGED = 6  # games; among fewer, the next often equals the mean or an extreme
_MANY_VALUES = 8  # different scores; among fewer, ties are the rule


def matches(value: Any, games: Floats) -> Flags:
    """Whether a number is the games' sum, their mean, their highest and their lowest.

    The first two may be rounded to three figures. A mean may also be rounded to as many decimals as
    the numbers have, unless that moves it by over a twentieth: any 4 would pass for a mean of 3.5.

    >>> matches(67, np.array([50.0, 70, 80])).tolist()
    [False, True, False, False]
    """
    written = np.append(value, games[:100])
    decimals = next((n for n in range(6) if (written.round(n) == written).all()), 6)
    rounding = np.fmin(0.5 / 10**decimals, np.abs(value) / 20)
    is_sum = np.isclose(games.sum(axis=0), value, rtol=0.005)
    is_mean = np.isclose(games.mean(axis=0), value, rtol=0.005, atol=rounding)
    return np.array([is_sum, is_mean, value == games.max(axis=0), value == games.min(axis=0)])


def vary(values: Floats) -> bool:
    """Whether the scores have so many different values that ties are no matter of course."""
    return len(np.unique(values)) >= _MANY_VALUES


def is_total(values: Floats, own: Flags, blocks: Any) -> bool:
    """Whether the `own` row sums up several others in three blocks or more, and in most."""
    agreements = []
    for block in np.unique(blocks[own]):
        ours, theirs = values[own & (blocks == block)], values[~own & (blocks == block)]
        if len(ours) == 1 and ours[0] != 0 and len(theirs) > 1:
            agreements.append(matches(ours[0], theirs))
    agree = np.reshape(agreements, (-1, 4)).sum(axis=0)
    most = agree.max() if vary(values) else agree[0]
    return bool(most > max(2, 0.75 * len(agreements)))


def summary_rows(values: Floats, apart: Flags) -> Flags:
    """The rows of one column whose number sums up others. Those set `apart` are suspected more."""
    found = _subtotals(values, apart)
    # The first row, or the foot from some row on, may sum up all the games.
    if apart[:1].any():
        found[0] |= is_summary(values[0], values[1:], is_apart=True)
    for row in range(max(len(values) - FOOT, 0), len(values)):
        games = values[:row][~found[:row]]
        foot = [is_summary(value, games, apart[row]) for value in values[row:]]
        # One game may well tie the record, so that counts only among other summaries.
        is_sure = foot[0] and (apart[row] or values[row] not in games)
        if is_sure or (len(foot) > 1 and all(foot)):
            found[row:] = True
    return found


def _subtotals(values: Floats, apart: Flags) -> Flags:
    """The rows set apart that have the sum of the block above them or, as a rule, its mean."""
    rows = np.flatnonzero(apart)
    sizes = np.diff(rows, prepend=-1) - 1
    sums = np.diff(np.cumsum(values * ~apart)[rows], prepend=0)
    is_block = sizes >= _FEWEST_SUMMED
    rows, sizes, sums = rows[is_block], sizes[is_block], sums[is_block]
    # A mean may be rounded to three figures. One whole mean may be chance; most blocks' cannot.
    is_mean = np.isclose(values[rows], sums / sizes, 0.005)
    is_mean &= is_mean.sum() >= len(rows) / 2 and (len(rows) > 1 or (values[rows] % 1).any())
    found = np.zeros(len(values), bool)
    found[rows] = is_mean | np.isclose(values[rows], sums, 1e-9)
    return found


def is_summary(value: float, games: Floats, is_apart: bool) -> bool:
    """Whether a number is the games' sum, mean, median or extreme, and hardly so by chance."""
    if len(games) < _FEWEST_SUMMED:
        return False
    is_sum, is_mean, *extremes = matches(value, games)
    if is_sum and value:
        return True
    if len(games) < _FEWEST_AVERAGED or np.mean(games == value) > COMMON:
        return False
    if is_apart:
        return bool(any(extremes) or is_mean or value == np.median(games))
    # A game may well tie with the extreme of a few different scores, or equal a whole mean.
    if any(extremes):
        return bool(np.sum(games == value) == 1 and vary(games))
    return bool(is_mean and value % 1 and not np.any(games % 1))
