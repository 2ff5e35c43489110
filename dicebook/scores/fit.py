"""Fit Koziol's law and four rivals to a list of scores."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import optimize, special

from dicebook.display import number
from dicebook.errors import DicebookError, unknown, whole_number
from dicebook.scores import goodness
from dicebook.scores.frequencies import (
    Frequencies,
    checked,
    count,
    kaplan_meier,
)
from dicebook.scores.laws import LAWS, Estimate, maximise
from dicebook.scores.table import Flags, Floats


class LeastSquares(NamedTuple):
    """The curve total × P(S) that passes closest to the running count of games."""

    k: float
    a: float
    total: float


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """What `fit_scores` found.

    `k` and `a` are the log-logistic law's, each with a 95% interval that assumes the law. A small
    `p_value` is evidence against that law; it rests on `samples` bootstrap samples. `table` ranks
    every family by AIC. `values` and `unfinished` are the data.
    """

    k: float
    a: float
    k_interval: tuple[float, float]
    a_interval: tuple[float, float]
    p_value: float
    samples: int
    table: pd.DataFrame
    values: Floats
    unfinished: Flags
    tally: Frequencies
    estimates: dict[str, Estimate]

    @cached_property
    def laws(self) -> dict[str, Any]:
        """Each family's best law, as a SciPy distribution of the score before rounding."""
        return {name: each.distribution() for name, each in self.estimates.items()}

    @property
    def best(self) -> str:
        """The family with the lowest AIC."""
        return str(self.table.index[0])

    @property
    def step(self) -> float:
        """The common step of the scores, such as 2 when all are even; 0 when they have none."""
        return self.tally.step

    @property
    def games(self) -> int:
        """The number of games, finished or not."""
        return len(self.values)

    @property
    def zeros(self) -> int:
        """The number of finished games that scored 0."""
        return int(np.sum((self.values == 0) & ~self.unfinished))

    @property
    def unfinished_games(self) -> int:
        """The number of games that were broken off."""
        return int(self.unfinished.sum())

    @cached_property
    def least_squares(self) -> LeastSquares | None:
        """Koziol's fit, with `k`, `a` and his free `total`; None when it has no finite answer."""
        seen = self.tally.finished > 0
        z = self.a * np.log(self.tally.high[seen] / self.k)
        shares = self.observed()[1]
        weights = np.sqrt(self.tally.finished[seen] / self.tally.finished.sum())

        def residuals(guess: Floats) -> Floats:
            shift, slope, total = guess
            return np.asarray(weights * (total * special.expit(slope * (z - shift)) - shares))

        found = optimize.least_squares(
            residuals, [0, 1, 1], jac="3-point", ftol=1e-14, xtol=1e-12, gtol=1e-14, max_nfev=100
        )
        shift, slope, total = found.x.tolist()
        # When the count never levels off, ever larger totals fit ever better.
        if not (found.success and slope > 0 and total < 10 and abs(shift / self.a) < 300):
            return None
        return LeastSquares(self.k * math.exp(shift / self.a), self.a * slope, total * self.games)

    def observed(self) -> tuple[Floats, Floats]:
        """The distinct finished scores, and Kaplan and Meier's share of games up to each.

        >>> fit_scores([10, 20, 20, 30, 50]).observed()
        (array([10., 20., 30., 50.]), array([0.2, 0.6, 0.8, 1. ]))
        """
        seen = self.tally.finished > 0
        above = kaplan_meier(self.tally.finished, self.tally.unfinished)[0]
        return self.tally.scores[seen], 1 - above[seen]

    def quantile(self, share: float, law: str | None = None) -> float:
        """The lowest score that `share` of games do not exceed, by `law` or else the best one.

        >>> fit_scores([120, 250, 310, 380, 400, 470, 660, 1100]).quantile(0.5, "log-logistic")
        390.0
        """
        if not 0 < _finite(share, "share") < 1:
            raise DicebookError(f"share must lie between 0 and 1, such as 0.9, not {share!r}.")
        smooth = self._law(law).quantile(float(share))
        if not self.step:
            return smooth
        lowest = float(self.tally.scores[0])
        steps = max(np.rint((smooth - lowest) / self.step), -np.floor(lowest / self.step + 1e-6))
        score = float(f"{lowest + steps * self.step:.15g}")
        return score if score > 1e-6 * self.step else 0.0

    def chance_above(self, score: float, law: str | None = None) -> float:
        """The chance that a game scores more than `score`, by `law` or else the best one.

        >>> round(fit_scores([120, 250, 310, 380, 400, 470, 660, 1100]).chance_above(1100), 2)
        0.04
        """
        edge = self.tally.edge_below(_finite(score, "score") + self.step * (0.5 + 1e-6))
        if score == 0 and self.zeros:
            edge = self.tally.high[0]
        return float(self._law(law).above(edge))

    def _law(self, law: str | None) -> Estimate:
        if law is not None and law not in LAWS:
            raise unknown("law", law, LAWS)
        return self.estimates[law or self.best]

    def __repr__(self) -> str:
        return (
            f"Fit(games={self.games}, k={number(self.k, 5)}, a={number(self.a, 4)}, "
            f"p_value={number(self.p_value, 3)}, best={self.best!r})"
        )


def _finite(value: Any, name: str) -> float:
    numeric = isinstance(value, Real) and not isinstance(value, bool)
    if not (numeric and abs(value) < 1e300):
        raise DicebookError(f"{name} must be a finite number, not {value!r}.")
    return float(value)


def _interval(value: float, error: float, finished: float) -> tuple[float, float]:
    """Wald's interval on the logarithm, widened as Student's is for a small sample."""
    reach = special.stdtrit(finished - 1, 0.975) * math.sqrt(finished / (finished - 1)) * error
    factor = math.exp(min(reach, 700))
    return value / factor, value * factor


def _table(estimates: list[Estimate]) -> pd.DataFrame:
    parameters = np.array([len(each.errors) for each in estimates])
    aic = 2 * parameters - 2 * np.array([each.log_likelihood for each in estimates])
    columns = {
        "parameters": parameters,
        "log_likelihood": [each.log_likelihood for each in estimates],
        "aic": aic,
        "delta_aic": aic - aic.min(),
        "median": [each.quantile(0.5) for each in estimates],
    }
    return pd.DataFrame(columns, pd.Index(LAWS, name="law")).sort_values("aic", kind="stable")


def fit_scores(
    scores: Any,
    unfinished: Iterable[bool] | None = None,
    *,
    seed: int = 1,
    samples: int = 999,
) -> Fit:
    """Fit five laws to `scores` by maximum likelihood, and test the log-logistic one.

    `scores` is the result of `read_scores` or any sequence of numbers, none negative. `unfinished`
    marks the games that were broken off, and would have ended on at least their score. Ties, zeros
    and a common step are allowed for, and no score is left out. The test draws `samples` bootstrap
    samples from `seed`; with 0 it is skipped, and the p-value is nan.

    >>> fit = fit_scores([120, 250, 310, 380, 400, 470, 660, 1100])
    >>> round(fit.k), round(fit.a, 1), fit.step, fit.best
    (389, 2.9, 10.0, 'log-normal')
    """
    seed = whole_number(seed, "seed")
    samples = whole_number(samples, "samples", most=1_000_000)
    values, marks = checked(scores, unfinished)
    tally = count(values, marks)
    stretches = tally.stretches()
    estimates = {name: maximise(stretches, name) for name in LAWS}
    koziol = estimates["log-logistic"]
    k, a = koziol.scale, 1 / koziol.spread
    finished = tally.finished.sum()
    k_error, a_error = koziol.errors
    p_value, used = goodness.p_value(tally, k, a, samples, seed) if samples else (math.nan, 0)
    return Fit(
        k=k,
        a=a,
        k_interval=_interval(k, k_error, finished),
        a_interval=_interval(a, a_error, finished),
        p_value=p_value,
        samples=used,
        table=_table(list(estimates.values())),
        values=values,
        unfinished=marks,
        tally=tally,
        estimates=estimates,
    )
