"""Vuong's test: whether one fitted law is better than another by more than luck."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import stats

from dicebook.errors import DicebookError
from dicebook.scores.fit import Fit

# Each has two constants, so none has an advantage. The exponential is a case of the last two.
FOUR_LAWS = ("log-logistic", "log-normal", "gamma", "weibull")


def log_likelihoods(fit: Fit) -> pd.DataFrame:
    """The logarithm of the chance of each game (a row) under each of four laws (a column).

    >>> from dicebook import fit_scores
    >>> log_likelihoods(fit_scores([1, 2, 2, 3, 5], samples=0))["gamma"].round(1).tolist()
    [-1.6, -1.1, -1.1, -1.4, -2.9]
    """
    if fit.unfinished.any():
        raise DicebookError("Vuong's test compares finished games only, and some of these are not.")
    places = np.searchsorted(fit.tally.scores, fit.values - fit.step / 2)
    return pd.DataFrame({law: fit.estimates[law].log_chances[places] for law in FOUR_LAWS})


def leads(games: pd.DataFrame) -> pd.DataFrame:
    """From `log_likelihoods`, the lead of each row's law over each column's, in standard errors.

    >>> leads(pd.DataFrame({"gamma": [-1, -2], "weibull": [-4, -3]})).round(1)
             gamma  weibull
    gamma      NaN      2.8
    weibull   -2.8      NaN
    """
    ratios = {rival: games.sub(games[rival], axis="index") for rival in games}
    return pd.DataFrame({rival: each.mean() / each.sem(ddof=0) for rival, each in ratios.items()})


def outcomes(sets: Mapping[str, pd.DataFrame], confidence: float) -> pd.DataFrame:
    """From each set's `log_likelihoods`, a row with "win", "tie" or "loss" for each law.

    A law wins if it is clearly ahead of all the others, and loses if it is clearly behind any.

    >>> games = pd.DataFrame({"gamma": [-1, -2], "weibull": [-4, -3]})
    >>> outcomes({"mine": games}, 0.95).loc["mine"].to_dict()
    {'gamma': 'win', 'weibull': 'loss'}
    """
    if not 0 < confidence < 1:
        raise DicebookError(f"confidence must lie between 0 and 1, such as 0.95, not {confidence}.")
    limit = stats.norm.ppf((1 + confidence) / 2)
    least = pd.DataFrame({name: leads(games).min(axis="columns") for name, games in sets.items()})
    return least.T.map(lambda z: "win" if z > limit else "loss" if z < -limit else "tie")


def tally(results: pd.DataFrame) -> pd.DataFrame:
    """The wins, ties and losses of each law in a table of `outcomes`.

    >>> tally(pd.DataFrame({"gamma": ["win", "loss", "win"]})).loc["gamma"].to_dict()
    {'win': 2, 'tie': 0, 'loss': 1}
    """
    return pd.DataFrame({each: (results == each).sum() for each in ("win", "tie", "loss")})
