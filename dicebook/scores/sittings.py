"""What counts as one observation in the tests of players.

Games of one sitting share that day's form, and form may last from one sitting to the next. So the
tests look at batch means: the means of a few long runs of games, which never split a sitting.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from dicebook.scores.frequencies import Floats, checked
from dicebook.scores.table import Scores

FEWEST_SITTINGS = 6
_STREAK_PROOF = 30  # games, from which a batch is longer than a usual streak
_GAP = np.timedelta64(6, "h")
_DAY = np.timedelta64(18, "h")  # from a first game to a last, with no need to know the time zone

Codes = NDArray[np.intp]


def as_games(scores: Any) -> Scores:
    """The result of `read_scores` in order of play, or any sequence of numbers as it stands.

    >>> as_games([5, -7]).values
    array([ 5., -7.])
    """
    if isinstance(scores, Scores):
        return scores.in_order()
    return Scores(*checked(scores))


def sittings(games: Scores) -> Codes:
    """The number of each game's sitting, which ends at a gap of over six hours.

    A morning and an evening share their day's form, so a sitting that starts within 18 hours of the
    start of the last counts as part of it. Without dates, each game is a sitting.

    >>> times = np.datetime64("2024-05-01T00") + np.array([9, 20, 23, 25, 33])
    >>> sittings(Scores(np.ones(5), np.zeros(5, bool), dates=times)).tolist()
    [0, 0, 0, 0, 1]
    """
    if games.dates is None or np.isnat(games.dates).any():
        return np.arange(len(games))
    starts, last = np.zeros(len(games), bool), games.dates[0]
    for game in np.flatnonzero(np.diff(games.dates) > _GAP) + 1:
        if games.dates[game] - last > _DAY:
            starts[game], last = True, games.dates[game]
    return np.cumsum(starts)


def batches(games: Scores) -> Codes:
    """The number of each game's batch. There are about √games, and six if the sittings allow.

    >>> batches(as_games(range(12))).tolist()
    [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
    """
    codes = sittings(games)
    count = codes[-1] + 1
    return np.asarray(codes * min(max(int(len(games) ** 0.5), FEWEST_SITTINGS), count) // count)


def caution(games: Scores) -> float:
    """The share of the usual p-value that a verdict asks for: less in a short list without dates.

    Its batches are too short to hold a streak, and nothing else shows where one ends.

    >>> caution(as_games(range(12))), caution(as_games(range(60)))
    (0.4, 1.0)
    """
    is_dated = games.dates is not None and not np.isnat(games.dates).any()
    return 1.0 if is_dated else min(len(games) / _STREAK_PROOF, 1.0)


def means(values: Any, codes: Codes) -> Floats:
    """The mean of the values in each sitting or batch.

    >>> means([1, 3, 7], np.array([0, 0, 1])).tolist()
    [2.0, 7.0]
    """
    return np.asarray(np.bincount(codes, values) / np.bincount(codes))
