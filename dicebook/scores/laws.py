"""Five laws of scores, each fitted by maximum likelihood.

A finished game counts for the chance of its whole stretch, and an unfinished one for the chance of
that stretch or more. SciPy's `fit` does the same for `CensoredData`, and the tests hold us to it.
But it takes the games one by one, which is ten times as slow for a bot's 20,000, and it passes
over a score whose chance is too small for a float. So we add up the chances ourselves, once for
each distinct score, and by the law of the score's logarithm, whose far tails keep their digits.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import scipy  # whose `stats` is slow to load, and waits until a user asks for a distribution
from scipy import optimize, special

from dicebook.errors import DicebookError, unknown
from dicebook.scores.frequencies import Stretches
from dicebook.scores.table import Floats

_OfLog = Callable[[Floats, float], Floats]


class _Family(NamedTuple):
    """A family of laws, each with a scale and a spread `s`."""

    law: Callable[[float, float], Any]
    # The logarithms of the density and of the two tails, for y = log(score / scale).
    density: _OfLog
    below: _OfLog
    above: _OfLog
    quantile: Callable[[float, float], float]  # the y that a share of the games stay under
    parameters: int = 2


def _gamma_density(y: Floats, s: float) -> Floats:
    shape = s**-2
    peak = shape * np.log(shape) - shape - special.gammaln(shape)
    return np.asarray(peak + shape * (y - np.expm1(y)))


def _gamma_tail(tail: np.ufunc, y: Floats, s: float) -> Floats:
    chance = tail(s**-2, np.exp(y) / s**2)
    # So far out that the chance is too small for a float, it is the density over its rate of fall.
    far_out = _gamma_density(y, s) - np.log(np.abs(np.expm1(y)) / s**2)
    return np.where((chance > 1e-300) | np.isinf(y), np.log(chance), far_out)


_WEIBULL = _Family(
    law=lambda scale, s: scipy.stats.weibull_min(1 / s, scale=scale),
    density=lambda y, s: y / s - np.exp(y / s) - np.log(s),
    below=lambda y, s: np.where(y / s < -700, y / s, np.log(-np.expm1(-np.exp(y / s)))),
    above=lambda y, s: -np.exp(y / s),
    quantile=lambda share, s: s * np.log(-np.log1p(-share)),
)
_FAMILIES = {
    "log-logistic": _Family(
        law=lambda scale, s: scipy.stats.fisk(1 / s, scale=scale),
        density=lambda y, s: 2 * special.log_expit(y / s) - y / s - np.log(s),
        below=lambda y, s: special.log_expit(y / s),
        above=lambda y, s: special.log_expit(-y / s),
        quantile=lambda share, s: s * special.logit(share),
    ),
    "log-normal": _Family(
        law=lambda scale, s: scipy.stats.lognorm(s, scale=scale),
        density=lambda y, s: -((y / s) ** 2) / 2 - np.log(s * np.sqrt(2 * np.pi)),
        below=lambda y, s: special.log_ndtr(y / s),
        above=lambda y, s: special.log_ndtr(-y / s),
        quantile=lambda share, s: s * special.ndtri(share),
    ),
    "gamma": _Family(
        law=lambda mean, s: scipy.stats.gamma(s**-2, scale=mean * s**2),
        density=_gamma_density,
        below=lambda y, s: _gamma_tail(special.gammainc, y, s),
        above=lambda y, s: _gamma_tail(special.gammaincc, y, s),
        quantile=lambda share, s: np.log(s**2 * special.gammaincinv(s**-2, share)),
    ),
    "weibull": _WEIBULL,
    # Weibull's law with a spread of 1
    "exponential": _WEIBULL._replace(law=lambda mean, _: scipy.stats.expon(0, mean), parameters=1),
}
LAWS = tuple(_FAMILIES)

_NARROW = 1e-4  # below this share of the spread, a stretch's chance is its width times the density
_STEP = 1e-3  # of the central differences


def law_name(law: str) -> str:
    """The name of a law as it is written in a sentence.

    >>> law_name("weibull"), law_name("gamma")
    ('Weibull', 'gamma')
    """
    if law not in LAWS:
        raise unknown("law", law, LAWS)
    return "Weibull" if law == "weibull" else law


class Estimate(NamedTuple):
    """The most likely law of a family."""

    name: str
    scale: float
    spread: float
    errors: Floats  # the standard errors of log(scale) and, if it is fitted, of log(spread)
    log_chances: Floats  # of each stretch
    log_likelihood: float

    def distribution(self) -> Any:
        """The law as a SciPy distribution."""
        return _FAMILIES[self.name].law(self.scale, self.spread)

    @np.errstate(all="ignore")
    def below(self, scores: Any) -> Floats:
        """The chance of a score under each of these, before rounding."""
        y = np.log(np.maximum(scores, 0) / self.scale)
        return np.exp(_FAMILIES[self.name].below(y, self.spread))

    @np.errstate(all="ignore")
    def above(self, scores: Any) -> Floats:
        """The chance of a score over each of these, before rounding."""
        y = np.log(np.maximum(scores, 0) / self.scale)
        return np.exp(_FAMILIES[self.name].above(y, self.spread))

    @np.errstate(all="ignore")
    def quantile(self, share: float) -> float:
        """The score that a share of the games stay under, before rounding."""
        return float(self.scale * np.exp(_FAMILIES[self.name].quantile(share, self.spread)))


def _log_chances(family: _Family, stretches: Stretches, scale: float, spread: float) -> Floats:
    low, high = np.log(stretches.low / scale), np.log(stretches.high / scale)
    narrow = high - low < _NARROW * spread
    upper = ~narrow & (low > 0)
    lower = ~narrow & (low <= 0)
    logs = np.empty(len(low))
    logs[narrow] = family.density((low + high)[narrow] / 2, spread) + stretches.log_width[narrow]
    # Subtract within the nearer tail, where the chances keep their digits.
    logs[upper] = _log_minus(family.above(low[upper], spread), family.above(high[upper], spread))
    logs[lower] = _log_minus(family.below(high[lower], spread), family.below(low[lower], spread))
    return logs


def _log_minus(more: Floats, less: Floats) -> Floats:
    """The logarithm of the difference between two chances, from their logarithms."""
    return np.asarray(more + np.log(-np.expm1(less - more)))


def _moved(start: tuple[float, float], step: Floats) -> tuple[float, float]:
    """The scale and the spread at a step from `start`. A step of one number keeps the spread."""
    scale, spread = start
    return scale * np.exp(min(spread, 1) * step[0]), spread * np.exp(step[1:].sum())


def _derivative(function: Callable[[Floats], Any], point: Floats) -> Floats:
    """By central differences."""
    steps = _STEP * np.eye(len(point))
    return np.array([(function(point + h) - function(point - h)) / (2 * _STEP) for h in steps])


@np.errstate(all="ignore")  # log(0) is meant, and a search may stray into overflow
def maximise(stretches: Stretches, name: str) -> Estimate:
    """The most likely law of one family."""
    family = _FAMILIES[name]

    def loss(step: Floats) -> float:
        return -float(_log_chances(family, stretches, *_moved(start, step)) @ stretches.games)

    # The search starts from a law so wide that no score is far out.
    scores = np.where(stretches.low > 0, stretches.low, stretches.high)
    width = np.log(scores.max() / scores.min()) if family.parameters == 2 else 1.0
    start = np.average(scores, weights=stretches.games), width
    here = np.zeros(family.parameters)
    simplex = np.vstack([here, -np.eye(family.parameters)])
    options: Any = {"initial_simplex": simplex, "xatol": 1e-6, "fatol": np.inf, "maxfev": 2000}
    found = optimize.minimize(loss, here, method="Nelder-Mead", options=options)

    # The likelihood is flat at its top, so the search's last digits depend on the machine. One step
    # of Newton's method settles them, and its Hessian gives the standard errors.
    start = _moved(start, found.x)
    hessian = _derivative(lambda point: _derivative(loss, point), here)
    is_float = 1e-200 < start[0] < 1e200  # or a score over the scale may be too small for one
    if not (found.success and is_float and np.linalg.eigvalsh(hessian).min() > 0):
        raise DicebookError(
            f"No {law_name(name)} law could be found that fits these scores best. Look for a "
            "mistyped score far from the rest, or play more games to the end."
        )
    covariance = np.linalg.inv(hessian)
    scale, spread = map(float, _moved(start, -covariance @ _derivative(loss, here)))
    errors = np.sqrt(np.diag(covariance))
    errors[0] *= min(spread, 1)
    logs = _log_chances(family, stretches, scale, spread)
    total = float(logs @ stretches.games)
    return Estimate(name, scale, spread, errors, logs, total)
