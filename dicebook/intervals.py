"""The confidence interval of a share, for simulated games and for real ones."""

from math import sqrt
from statistics import NormalDist


def wilson_interval(share: float, trials: float, confidence: float = 0.95) -> tuple[float, float]:
    """SciPy's takes whole numbers of trials only, and longer to load than a million games to play.

    >>> [round(end, 3) for end in wilson_interval(0.7, trials=10)]
    [0.397, 0.892]
    """
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    middle = (share * trials + z**2 / 2) / (trials + z**2)
    reach = z * sqrt(share * (1 - share) * trials + z**2 / 4) / (trials + z**2)
    low = middle - reach if share > 0 else 0.0
    high = middle + reach if share < 1 else 1.0
    return low, high
