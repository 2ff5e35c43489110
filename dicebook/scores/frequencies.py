"""Scores as the fit sees them: checked, and counted on their common step.

A law is smooth and scores are not. Each score stands for the stretch of the smooth scale that
rounds to it: on a step of 2, a score of 400 for 399 to 401, and a score of 0 for 0 to 1. An
unfinished game would have ended on at least its score, so it stands for 399 and everything above.
"""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicebook.errors import DicebookError, brief
from dicebook.scores.table import Flags, Floats

FEWEST_GAMES = 5
# Through two values a law can be drawn as steeply as one likes, so none fits best.
FEWEST_VALUES = 3
_SMALLEST, _LARGEST = 1e-100, 1e100


class Stretches(NamedTuple):
    """So many `games` ended between `low` and `high`, whose logarithms are exp(log_width) apart."""

    low: Floats
    high: Floats
    log_width: Floats
    games: Floats


@dataclass(frozen=True, eq=False)
class Frequencies:
    """The distinct scores in order, their games, and the stretch that each score stands for."""

    scores: Floats
    finished: Floats
    unfinished: Floats
    low: Floats
    high: Floats
    step: float

    @np.errstate(divide="ignore")  # a stretch from 0 is endless in logarithms
    def stretches(self) -> Stretches:
        """One for each finished score in order, and then one for each unfinished score."""
        # Without a step, 1 / score turns the density of the logarithm into that of the score.
        width = np.log1p(self.step / self.low) if self.step else 1 / self.scores
        endless = np.full(len(width), np.inf)
        finished = np.array([self.low, self.high, np.log(width), self.finished])
        unfinished = np.array([self.low, endless, endless, self.unfinished])
        # A game broken off on the lowest possible score says nothing.
        telling = (self.unfinished > 0) & (self.low > 0)
        return Stretches(*np.hstack([finished[:, self.finished > 0], unfinished[:, telling]]))

    def edge_below(self, score: Any) -> Floats:
        """The nearest boundary between two possible scores that is not above `score`."""
        if not self.step:
            return np.asarray(score, dtype=float)
        edge = self.high[0] + np.floor((score - self.high[0]) / self.step) * self.step
        # The lowest possible score stands for everything from 0 up.
        return np.where(edge > self.step * (0.5 - 1e-6), edge, 0.0)


def checked(scores: Any, unfinished: Any = None) -> tuple[Floats, Flags]:
    """The scores as floats and their unfinished marks as booleans, or a reason why not.

    >>> checked([398, 412], [0, 1])
    (array([398., 412.]), array([False,  True]))
    """
    is_frame = hasattr(scores, "iloc")  # which may have a column called unfinished
    if hasattr(scores, "unfinished") and not is_frame:
        if unfinished is not None:
            raise DicebookError("These scores already mark unfinished games. Leave out unfinished.")
        scores, unfinished = scores.values, scores.unfinished
    values = _numbers(_column(scores, "scores"))
    if unfinished is None:
        return values, np.zeros(len(values), dtype=bool)
    marks = _column(unfinished, "unfinished")
    if len(marks) != len(values):
        raise DicebookError(
            f"unfinished needs one mark for each score: it has {len(marks):,} for {len(values):,}."
        )
    if not set(marks.tolist()) <= {True, False}:
        raise DicebookError("unfinished must hold True or False for each game.")
    return values, marks.astype(bool)


def _column(items: Any, name: str) -> NDArray[Any]:
    if isinstance(items, str | bytes | Mapping | Set) or not isinstance(items, Iterable):
        raise DicebookError(
            f"{name} must be a sequence with one entry for each game, not {brief(items)}. "
            "For a file, use read_scores."
        )
    if np.ma.is_masked(items):
        raise DicebookError(f"Some of {name} are masked. Remove those games first.")
    # Objects keep their types, where NumPy would turn a stray True into 1.
    column = np.asarray(items) if hasattr(items, "__array__") else np.fromiter(items, dtype=object)
    if column.ndim != 1:
        raise DicebookError(
            f"{name} must be a single column, such as games['score'], not of shape {column.shape}."
        )
    return column


def _numbers(column: NDArray[Any]) -> Floats:
    if column.dtype.kind not in "iuf":
        is_number = [
            isinstance(value, Real | Decimal) and not isinstance(value, bool | np.timedelta64)
            for value in column
        ]
        _require(is_number, column, "Every score must be a number: remove it or convert it.")
    if column.dtype == np.float32:
        column = column.astype(str)  # a short float means the decimal that it prints
    advice = f"Change the unit, so that scores lie between {_SMALLEST} and {_LARGEST}."
    try:
        values = column.astype(float)
    except OverflowError:
        raise DicebookError(f"A score is huge. {advice}") from None
    _require(np.isfinite(values), column, "Every score must be a finite number: remove that game.")
    sizes = np.abs(values)
    _require((sizes == 0) | ((sizes >= _SMALLEST) & (sizes <= _LARGEST)), column, advice)
    return values


def _require(is_sound: Any, scores: NDArray[Any], advice: str) -> None:
    if not np.all(is_sound):
        place = int(np.argmin(is_sound))
        raise DicebookError(f"Score {place + 1:,} is {brief(scores.item(place))}. {advice}")


def common_step(distinct: Floats) -> float:
    """The largest step that divides every gap between the ascending scores, or 0 if none does.

    >>> common_step(np.array([5, 25, 35.0])), common_step(np.array([0.1, 0.1 + 0.2, 0.45]))
    (10.0, 0.05)
    """
    gaps = np.diff(distinct)
    gaps = gaps[gaps > 1e-13 * distinct[1:]]  # anything less is rounding error
    if not len(gaps):
        return 0.0
    decimals = 11 - int(np.floor(np.log10(distinct[-1])))
    for places in (decimals, 0):
        units = distinct * 10.0**places
        if units[-1] < 2**53 and np.all(np.abs(units - np.rint(units)) <= 1e-14 * units):
            divisor = np.gcd.reduce(np.diff(np.rint(units).astype(np.int64)))
            return float(f"{divisor}e{-places}")
    # A step that is no decimal, such as a third, shows as the smallest gap.
    steps = (distinct - distinct[0]) / gaps.min()
    if steps[-1] < 1e6 and np.all(np.abs(steps - np.rint(steps)) < 1e-5):
        return float((distinct[-1] - distinct[0]) / np.rint(steps[-1]))
    return 0.0


def count(values: Floats, unfinished: Flags) -> Frequencies:
    """Count the games on each score, and refuse scores that cannot settle a law.

    >>> tally = count(*checked([0, 10, 10, 30, 40]))
    >>> tally.finished.tolist(), tally.high.tolist()
    ([1.0, 2.0, 1.0, 1.0], [5.0, 15.0, 35.0, 45.0])
    """
    advice = "These laws allow no negative score: measure from the lowest possible one."
    _require(values >= 0, values, advice)
    ended = int(np.sum(~unfinished))
    if ended < FEWEST_GAMES:
        others = f", and {len(values) - ended:,} unfinished" if unfinished.any() else ""
        raise DicebookError(
            f"Too few scores: a fit needs at least {FEWEST_GAMES} finished games, "
            f"and these hold {ended}{others}. Play some more."
        )
    ends = np.unique(values[~unfinished])
    step = common_step(ends)
    if step:  # a game broken off between two possible scores would have reached the higher
        lifted = ends[0] + np.ceil((values - ends[0]) / step - 1e-4) * step
        values = np.where(unfinished, np.where(lifted > 1e-4 * step, lifted, 0), values)
    distinct, index = np.unique(values, return_inverse=True)
    is_new = np.append(True, np.diff(distinct) > step / 2)  # or else parted by rounding error
    scores = distinct[is_new]
    index = (np.cumsum(is_new) - 1)[index]
    scores[index[~unfinished]] = values[~unfinished]  # as written, without rounding error
    finished = np.bincount(index, ~unfinished).astype(float)
    _check_variety(scores[finished > 0])
    low, high = scores - step / 2, scores + step / 2
    if scores[0] < step * (1 - 1e-6):
        low[0] = 0
    if high[0] == 0:  # without a step, a zero is a score too small to have been written down
        high[0] = scores[1]
    return Frequencies(scores, finished, np.bincount(index) - finished, low, high, step)


def _check_variety(seen: Floats) -> None:
    if len(seen) < FEWEST_VALUES:
        what = " or ".join(f"{score:.15g}" for score in seen)
        raise DicebookError(
            f"The scores are {'constant' if len(seen) == 1 else 'too alike'}: every finished game "
            f"scored {what}. A fit needs at least {FEWEST_VALUES} different scores."
        )
    if seen[-1] - seen[0] < 1e-10 * seen[-1]:
        raise DicebookError(
            "The scores are nearly constant: they agree in their first ten digits. "
            "Subtract the part that they share."
        )


def kaplan_meier(finished: Floats, unfinished: Floats) -> tuple[Floats, Floats]:
    """For each score in order, the share of games that end above it, and the share not broken off.

    Both are Kaplan and Meier's estimates, along the last axis. A game broken off on a score could
    still have ended on it, so it leaves the count before the games that did end there.

    >>> kaplan_meier(np.array([1.0, 0, 1, 1]), np.array([0.0, 1, 0, 0]))[0].tolist()
    [0.75, 0.75, 0.375, 0.0]
    """
    reached = np.cumsum((finished + unfinished)[..., ::-1], axis=-1)[..., ::-1]
    above = np.cumprod(1 - finished / np.maximum(reached - unfinished, 1), axis=-1)
    watched = np.cumprod(1 - unfinished / np.maximum(reached, 1), axis=-1)
    return np.asarray(above), np.asarray(watched)
