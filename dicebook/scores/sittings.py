"""What counts as one observation in the tests of players.

Games of one sitting share that day's form, and form may last from one sitting to the next. So the
tests look at batch means: the means of a few long runs of games, which never split a sitting.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special

from dicebook.scores.table import Floats, Scores

FEWEST_SITTINGS = 6
_GAP = np.timedelta64(6, "h")
_DAY = np.timedelta64(18, "h")  # from a first game to a last, with no need to know the time zone


def sittings(games: Scores) -> NDArray[np.intp]:
    """The number of each game's sitting, which ends at a gap of over six hours.

    A morning and an evening share their day's form, so a sitting that starts within 18 hours of the
    start of the last counts as part of it. Without dates, each game is a sitting.

    >>> times = np.datetime64("2024-05-01T00") + np.array([9, 20, 23, 25, 33])
    >>> sittings(Scores(np.ones(5), np.zeros(5, bool), dates=times)).tolist()
    [0, 0, 0, 0, 1]
    """
    if games.dates is None or np.isnat(games.dates).any():
        return np.arange(len(games))
    starts = np.zeros(len(games), bool)
    last_start = games.dates[0]
    for game in np.flatnonzero(np.diff(games.dates) > _GAP) + 1:
        if games.dates[game] - last_start > _DAY:
            starts[game] = True
            last_start = games.dates[game]
    return np.cumsum(starts)


def rank(values: Floats) -> Floats:
    """Each value's rank from 1, ties sharing their mean. SciPy's `rankdata` is slow to load.

    >>> rank(np.array([30, 10, 30])).tolist()
    [2.5, 1.0, 2.5]
    """
    return np.asarray(pd.Series(values).rank(), float)


class BatchMeans(NamedTuple):
    """The mean of some value in each batch of games, and the number of games in each."""

    means: Floats
    sizes: NDArray[np.intp]

    @property
    def streak_factor(self) -> float:
        """What a variance from these means is multiplied by: 1 + 2 / the games in a batch.

        A streak may run on into the next batch, which matters most where batches are short. This
        makes up for streaks in which each game keeps half of the luck of the one before.
        """
        return 1 + 2 / float(self.sizes.mean())


def batches(values: Floats, sitting: NDArray[np.intp]) -> BatchMeans:
    """Each game's value, averaged in about √games batches, and in six if the sittings allow.

    >>> found = batches(np.arange(12.0), sitting=np.arange(12))
    >>> found.means.tolist(), found.streak_factor
    ([0.5, 2.5, 4.5, 6.5, 8.5, 10.5], 2.0)
    """
    count = sitting[-1] + 1
    wanted = max(int(len(values) ** 0.5), FEWEST_SITTINGS)
    batch = sitting * min(wanted, count) // count
    sizes = np.bincount(batch)
    return BatchMeans(np.bincount(batch, values) / sizes, sizes)


def t_test(estimate: float, variance: float, freedom: float) -> float:
    """The p-value of an estimate: the chance that luck alone puts it so far from 0.

    >>> round(t_test(2.57, variance=1, freedom=5), 2)
    0.05
    """
    error = max(variance**0.5, 1e-9)  # batches may all agree
    return 2 * float(special.stdtr(freedom, -abs(estimate) / error))
