"""Scores: read a table of games from a file, follow and compare its players, and fit a law.

A file passes through `formats` to `rows`, and each column through `columns`. `roles` gives each its
meaning from the `headings`; `asides` (rows) and `doubts` (columns) may stop with `questions`, as
where they find `summaries`. `read` joins these into the `table` of games that `trends`, `comparing`
and `fit` take.

Each name loads when first used, so that reading a file does not wait for SciPy.
"""

from typing import TYPE_CHECKING

from dicebook.lazy import attach

if TYPE_CHECKING:
    from dicebook.scores.comparing import compare, standings
    from dicebook.scores.fit import Fit, fit_scores
    from dicebook.scores.laws import LAWS, law_name
    from dicebook.scores.read import read_players, read_scores
    from dicebook.scores.table import Scores
    from dicebook.scores.trends import trend

__all__ = [
    "LAWS",
    "Fit",
    "Scores",
    "compare",
    "fit_scores",
    "law_name",
    "read_players",
    "read_scores",
    "standings",
    "trend",
]

__getattr__, __dir__ = attach(
    __name__,
    {
        "comparing": "compare standings",
        "fit": "Fit fit_scores",
        "laws": "LAWS law_name",
        "read": "read_players read_scores",
        "table": "Scores",
        "trends": "trend",
    },
)
