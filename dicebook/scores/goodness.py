"""Could the log-logistic law have made these scores? A parametric bootstrap answers.

We measure how far the scores lie from their fitted law, by Anderson and Darling's distance. Then
we draw many samples from that law, rounded and broken off as the scores were, refit each, and
count how many lie as far from their own fit.

Scores and samples alike are counted in a few hundred bins, so a sample is one multinomial draw and
a million games cost no more than a hundred. That is why we do not call SciPy's `goodness_of_fit`,
which refits its samples one by one, and knows nothing of rounded or unfinished scores.
"""

import numpy as np
from scipy.special import expit

from dicebook.progress import progress
from dicebook.scores.frequencies import (
    FEWEST_GAMES,
    FEWEST_VALUES,
    Frequencies,
    kaplan_meier,
)
from dicebook.scores.table import Floats

_EDGES = 160
_BATCH = 100


def _edges(tally: Frequencies, k: float, a: float) -> Floats:
    """Boundaries between bins: closest near the median, reaching past any likely score."""
    reach = np.arcsinh(np.log(tally.finished.sum() + tally.unfinished.sum()) + 3)
    spaced = k * np.exp(np.clip(np.sinh(np.linspace(-reach, reach, _EDGES)) / a, -300, 300))
    # Many games may stop on one score, such as a cap. Each such score starts a bin.
    commonest = np.argsort(tally.unfinished, kind="stable")[-20:]
    stops = tally.low[commonest[tally.unfinished[commonest] > 1]]
    edges = np.concatenate([spaced, stops, tally.high[tally.low == 0]])
    edges = np.unique(tally.edge_below(edges + tally.step / 2))
    if tally.step:  # a law so steep that it spans a step or two still needs bins on either side
        around = edges[[0, -1]] + np.array([-0.5, 1.5]) * tally.step
        edges = np.union1d(edges, tally.edge_below(around))
    return edges[edges >= tally.high[0]] if tally.scores[0] == 0 else edges[edges > 0]


def _binned(tally: Frequencies, edges: Floats) -> tuple[Floats, Floats]:
    """Games that ended in each bin, and games broken off at its start (the nearest start)."""
    starts = np.append(0, edges)
    ended = np.searchsorted(edges, tally.scores, side="right")
    stopped = np.searchsorted((starts[:-1] + starts[1:]) / 2, tally.low)
    return (
        np.bincount(ended, tally.finished, len(starts)).astype(float),
        np.bincount(stopped, tally.unfinished, len(starts)).astype(float),
    )


def _refitted(z: Floats, finished: Floats, unfinished: Floats) -> Floats:
    """For each row of counts, the chance below each edge under that row's own best law.

    The law is expit(shift + slope × z). Its log-likelihood is concave, and Newton's method starts
    from (0, 1). A bin's chance is P(top) × (1 − P(bottom)) × (1 − exp(−slope × width)).
    """
    # The games whose chance has a factor P(edge), and those with a factor 1 − P(edge).
    under, over = finished[:, :-1], (finished + unfinished)[:, 1:]
    both, inner, width = under + over, finished[:, 1:-1], np.diff(z)
    shift, slope = np.zeros((len(finished), 1)), np.ones((len(finished), 1))
    for _ in range(50):
        below = expit(shift + slope * z)
        residual, weight = under - both * below, both * below * (1 - below)
        ratio = width / np.expm1(np.minimum(slope * width, 300))
        g0, g1 = residual.sum(axis=1), residual @ z + (inner * ratio).sum(axis=1)
        h00, h01 = weight.sum(axis=1), weight @ z
        h11 = weight @ z**2 + (inner * ratio * (ratio + width)).sum(axis=1)
        h00, h11 = h00 + 1e-9 * (1 + h00), h11 + 1e-9 * (1 + h11)  # never quite singular
        step = np.array([h11 * g0 - h01 * g1, h00 * g1 - h01 * g0]) / (h00 * h11 - h01**2)
        # Short steps keep the slope positive and cannot leap across the top.
        step /= np.maximum(1, np.maximum(np.abs(step[0]), 2 * np.abs(step[1])) / slope[:, 0])
        shift, slope = shift + step[0, :, None], slope + step[1, :, None]
        if np.abs(step).max() < 1e-4:
            break
    return np.asarray(expit(shift + slope * z))


def _distances(z: Floats, finished: Floats, unfinished: Floats) -> Floats:
    """Anderson and Darling's distance for each row, weighted by the share still being watched."""
    law = _refitted(z, finished, unfinished)
    above, watched = kaplan_meier(finished, unfinished)
    chances = np.diff(law, prepend=0, append=1)
    weight = watched[:, :-1] * (chances[:, :-1] + chances[:, 1:]) / 2
    gaps = (1 - above[:, :-1] - law) ** 2 / np.maximum(law * (1 - law), 1e-15)
    return np.asarray((gaps * weight).sum(axis=1))


def p_value(tally: Frequencies, k: float, a: float, samples: int, seed: int) -> tuple[float, int]:
    """The share of samples at least as far from the law as the scores, and how many were used.

    >>> from dicebook.scores.frequencies import checked, count
    >>> p_value(count(*checked([*range(10, 30), *range(900, 920)])), 130, 0.8, 99, seed=1)
    (0.01, 99)
    """
    edges = _edges(tally, k, a)
    z, apart = np.unique(a * np.log(edges / k), return_index=True)  # far out, neighbours merge
    finished, unfinished = _binned(tally, edges[apart])
    # Samples that equal the scores must count as ties, whatever the last digits say.
    observed = _distances(z, finished[None], unfinished[None])[0] * (1 - 1e-6)

    # Each game ends in some bin or is broken off at the start of one, whichever comes first.
    reaching = np.append(1, expit(-z))
    watched = kaplan_meier(finished, unfinished)[1]
    chances = np.append(
        -np.diff(reaching, append=0) * watched, -np.diff(watched, prepend=1) * reaching
    )
    possible = chances > 0
    games = int(finished.sum() + unfinished.sum())
    rng = np.random.default_rng(seed)
    used = as_far = 0
    with progress(samples, "samples") as bar:
        for _ in range(20 * (samples // _BATCH + 1)):
            if used == samples:
                break
            draws = np.zeros((_BATCH, len(chances)))
            draws[:, possible] = rng.multinomial(games, chances[possible] / chances.sum(), _BATCH)
            ended, stopped = np.hsplit(draws, 2)
            # A sample that a fit would refuse is drawn again.
            fit = (ended.sum(axis=1) >= FEWEST_GAMES) & ((ended > 0).sum(axis=1) >= FEWEST_VALUES)
            rows = np.flatnonzero(fit)[: samples - used]
            if len(rows):
                as_far += int(np.sum(_distances(z, ended[rows], stopped[rows]) >= observed))
            used += len(rows)
            bar.update(len(rows))
    return ((as_far + 1) / (used + 1) if used else float("nan")), used
