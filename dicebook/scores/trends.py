"""One player over time: have the scores changed, where are they now, and will the record fall?"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from dicebook.errors import DicebookError
from dicebook.scores.frequencies import checked, common_step, kaplan_meier
from dicebook.scores.sittings import FEWEST_SITTINGS, BatchMeans, batches, rank, sittings, t_test
from dicebook.scores.table import Floats, Scores

FEW_VALUES = 12  # so many different scores, or fewer, are counted, and given no curve
# The test is approximate. Asking for 1 in 25 keeps false trends to 1 in 20, as
# tests/scores/test_calibration.py shows by simulation.
_SIGNIFICANCE = 1 / 25
_BREAK = 3.75  # standard errors; the clearest split reaches this by luck about 1 time in 50
_FEWEST_RECENT = 10  # games
_STEADY = 1.6  # the `_drift` that 85% of steady players stay under
_FEWEST_STEADY = 30  # games; in fewer, even a steep drift often gives no hint
_FEWEST_STEPS = 15  # across the middle half of the scores, or ties bias a record's chance
_POINTS = 200  # that a line is drawn through: Theil and Sen's slope looks at every pair of them


@dataclass(frozen=True, eq=False)
class Trend:
    """How one player's `games` have moved, in order of play.

    `change` is "rising", "falling" or "unclear", by the `p_value` of a line through the mean
    ranks of so many `batches` of games. No test is made, and the p-value is 1, on fewer than six
    `sittings` or where the file `is_sorted` by score.

    `recent` holds the games since the last change of level. `present` holds the same games, moved
    along their line to the last one; unless the scores have changed, that line is flat.
    """

    games: Scores
    lower_is_better: bool
    change: str
    p_value: float
    batches: int
    sittings: int
    is_sorted: bool
    recent: Scores
    present: Scores

    @property
    def verdict(self) -> str:
        """The change as "improving", "worsening" or "unclear"."""
        if self.change == "unclear":
            return "unclear"
        return "improving" if (self.change == "falling") == self.lower_is_better else "worsening"

    @property
    def is_tested(self) -> bool:
        """Whether there are sittings enough for a test, in their order of play."""
        return self.batches > 0

    @property
    def has_changed(self) -> bool:
        """Whether there is a clear trend, or a change of level."""
        return self.change != "unclear" or len(self.recent) < len(self.games)

    @property
    def shift(self) -> float:
        """The level now, less the median of the games before the recent ones, if there are any."""
        earlier = self.games.take(slice(len(self.games) - len(self.recent)))
        return self.level - quantile(earlier, 0.5) if len(earlier) else 0.0

    @property
    def slope(self) -> float:
        """The change for each game: Theil and Sen's slope through all the finished ones."""
        return _slope(self.games)

    @cached_property
    def level(self) -> float:
        """The level now: the median of `present`."""
        return quantile(self.present, 0.5)

    @property
    def median(self) -> float:
        """The median of all the games."""
        return quantile(self.games, 0.5)

    @property
    def highest(self) -> float:
        """The highest score."""
        return float(self.games.values.max())

    @property
    def lowest(self) -> float:
        """The lowest score of a finished game."""
        return float(self.games.values[~self.games.unfinished].min())

    @property
    def record(self) -> float:
        """The best score."""
        return self.lowest if self.lower_is_better else self.highest

    @cached_property
    def record_doubt(self) -> str:
        """Why `record_chance` has no answer: "order", "few", "ties", "change" or "limit"."""
        if not self.is_tested:
            return "order"
        values = self._contenders
        if len(values) < _FEWEST_STEADY:
            return "few"
        best = np.sort(values if self.lower_is_better else -values)
        is_crowded = best[0] == best[1] or len(set(best[:10])) <= 5  # as against a limit
        if is_crowded or _is_coarse(values):
            return "ties"
        # Here a missed change is the worse mistake, so a mere hint of one is enough.
        if self.has_changed or _drift(self.games.values[~self.games.unfinished]) > _STEADY:
            return "change"
        # A game's best possible score is usually a round one, such as 0, 100 or 300.
        return "limit" if float(f"{self.record:.1g}") == self.record else ""

    def record_chance(self, further: Any) -> Any:
        """The chance of beating the record in `further` games, or None where it cannot be told.

        If nothing changes and scores seldom tie, the best of all the games is as likely to be any
        one as any other. For other players no estimate that we tried was borne out by simulation.

        >>> trend([37 * game % 101 for game in range(1, 61, 2)]).record_chance(10)
        0.25
        """
        return None if self.record_doubt else further / (len(self._contenders) + further)

    @property
    def _contenders(self) -> Floats:
        # A game that was broken off has a low score, and is no contender for the lowest.
        values = self.games.values
        return values[~self.games.unfinished] if self.lower_is_better else values


def trend(scores: Any, *, lower_is_better: bool | None = None) -> Trend:
    """Follow one player through the result of `read_scores`, or any numbers in order of play.

    `verdict` and `record` take higher to be better, unless `lower_is_better` or the file says not.
    An unfinished game counts as "at least this" in a median, and is left out of a line or a test.

    >>> found = trend([120, 131, 118, 140, 152, 139, 160, 171, 158, 175])
    >>> found.change, found.verdict, found.level, found.record
    ('rising', 'improving', 175.0, 175.0)
    """
    is_read = isinstance(scores, Scores)
    games = scores.in_order() if is_read else Scores(*checked(scores))
    if games.unfinished.all():
        raise DicebookError("There is no finished game among these scores. Play one to its end.")
    if lower_is_better is None:
        lower_is_better = bool(games.lower_is_better)
    finished = games.take(~games.unfinished)
    sitting = sittings(finished)
    found = Trend(
        games,
        lower_is_better,
        change="unclear",
        p_value=1.0,
        batches=0,
        sittings=int(sitting[-1]) + 1,
        is_sorted=_is_sorted(finished),
        recent=games,
        present=games,
    )
    if found.sittings < FEWEST_SITTINGS or found.is_sorted:
        return found

    ranks = batches(rank(finished.values), sitting)
    slope, p_value = _test_of_slope(ranks)
    found = replace(found, p_value=p_value, batches=len(ranks.means))
    if p_value <= _SIGNIFICANCE:
        found = replace(found, change="rising" if slope > 0 else "falling")
    if dropped := _last_change_point(finished):
        start = np.flatnonzero(~games.unfinished)[dropped]
        found = replace(found, recent=games.take(slice(start, None)))
    return replace(found, present=moved(found.recent)) if found.has_changed else found


def _test_of_slope(ranks: BatchMeans) -> tuple[float, float]:
    """The least-squares slope through the batches' mean ranks, and its p-value by Student's t."""
    # A large batch averages out the luck of its games, but not the form of its days. So its weight
    # lies between its size and 1. With equal sizes this is SciPy's `linregress`.
    weights = np.sqrt(ranks.sizes)
    places = np.arange(len(weights))
    line, covariance = np.polyfit(places, ranks.means, 1, w=np.sqrt(weights), cov=True)
    return line[0], t_test(line[0], covariance[0, 0] * ranks.streak_factor, len(places) - 2)


def _is_sorted(games: Scores) -> bool:
    """Whether a file without dates lists its scores by size, but for a few that were added."""
    steps = np.diff(games.values)
    rises, falls = int(np.sum(steps > 0)), int(np.sum(steps < 0))
    by_size = len(games) >= FEWEST_SITTINGS and 6 * min(rises, falls) < max(rises, falls)
    return by_size and games.lines is not None and games.ordered_by != "dates"


def _last_change_point(games: Scores) -> int:
    """The number of games before the last clear change of level, by binary segmentation."""
    sitting = sittings(games)
    ranks = np.bincount(sitting, rank(games.values)) / np.bincount(sitting)
    latest = min(len(ranks) - FEWEST_SITTINGS, sitting[-_FEWEST_RECENT:][0])
    # A rise and a fall would cancel out, so we also try the later half alone.
    t, split = max(_clearest_split(ranks, first, latest) for first in (0, len(ranks) // 2))
    if t <= _BREAK:
        return 0
    dropped = int(np.searchsorted(sitting, split))
    return dropped + _last_change_point(games.take(slice(dropped, None)))


def _clearest_split(ranks: Floats, first: int, latest: int) -> tuple[float, int]:
    """Student's t and the place of the best split of `ranks[first:]`, at `latest` or before."""
    earlier = np.arange(3, latest - first + 1)  # sittings before each split
    if not len(earlier):
        return 0.0, 0
    part = ranks[first:] - ranks[first:].mean()
    later = len(part) - earlier
    explained = np.cumsum(part)[earlier - 1] ** 2 * (1 / earlier + 1 / later)  # sums of squares
    split = int(earlier[explained.argmax()])
    residuals = np.concatenate([side - side.mean() for side in np.split(part, [split])])
    return float(np.sqrt(explained.max() / _long_run_variance(residuals))), first + split


def _long_run_variance(residuals: Floats) -> float:
    """The variance round two means, enlarged for streaks by the lag-one autocorrelation r."""
    squares = max(float(residuals @ residuals), 1e-9)
    # A curve in the level also looks like a streak, and must not hide itself, so r stops at 1/2.
    r = np.clip(residuals[1:] @ residuals[:-1] / squares, 0, 0.5)
    return float(squares / (len(residuals) - 2) * (1 + r) / (1 - r))


def _is_coarse(values: Floats) -> bool:
    """Whether so few scores are likely that a record with no tie must have been a lucky one."""
    distinct = np.unique(np.abs(values))
    low, high = np.quantile(values, [0.25, 0.75])
    return len(distinct) <= FEW_VALUES or high - low < _FEWEST_STEPS * common_step(distinct)


def _drift(values: Floats) -> float:
    """How far the earlier ranks differ from the later, summed over every split of the games.

    With Anderson and Darling's weights it is about 1 for any number of steady games, and it notices
    a slow rise as well as a late jump.
    """
    ranks = rank(values)
    running = np.cumsum(ranks - ranks.mean())[:-1]
    earlier = np.arange(1, len(ranks))
    return float(np.sum(running**2 / earlier / (len(ranks) - earlier)) / max(ranks.var(), 1e-9))


def _slope(games: Scores) -> float:
    """Theil and Sen's: the median slope between two games or, of many, between two runs of them."""
    places = np.flatnonzero(~games.unfinished)
    if len(places) < 2:
        return 0.0
    run = math.ceil(len(places) / _POINTS)
    runs = places[len(places) % run :].reshape(-1, run)
    x, y = runs.mean(axis=1), np.median(games.values[runs], axis=1)
    i, j = np.triu_indices(len(runs), 1)
    return float(np.median((y[j] - y[i]) / (x[j] - x[i])))


def moved(games: Scores) -> Scores:
    """Each game moved along the line to the last, by whole steps and within the scores seen.

    >>> moved(trend([10, 22, 28, 41]).games).values.tolist()
    [40.0, 41.0, 38.0, 41.0]
    """
    values = games.values
    shifts = _slope(games) * np.arange(len(games))[::-1]
    if step := common_step(np.unique(np.abs(values))):
        shifts = step * np.rint(shifts / step)
    return replace(games, values=np.clip(values + shifts, values.min(), values.max()))


def quantile(games: Scores, share: float) -> float:
    """The score that `share` of the games stay under, by Kaplan and Meier if some are unfinished.

    Where too many are unfinished to tell, it is the highest score, which is then a lower bound.

    >>> quantile(trend([10, 20, 30, 50]).games, 0.5)
    25.0
    """
    scores, index = np.unique(games.values, return_inverse=True)
    finished = np.bincount(index, ~games.unfinished).astype(float)
    shares = 1 - kaplan_meier(finished, np.bincount(index) - finished)[0]
    # By custom, a median that falls between two scores lies halfway.
    wanted = [share - 1e-9, share + 1e-9] if share == 0.5 else [share - 1e-9]
    return float(scores[np.minimum(np.searchsorted(shares, wanted), len(scores) - 1)].mean())
