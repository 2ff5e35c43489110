"""Stored games, too many to play while the book is built. `data/make` plans and plays them."""

import pandas as pd

from dicebook.errors import unknown
from dicebook.files import data_path

_NAMES = ("ladder", "lapses", "fixed", "moods", "clues", "holdout")


def campaign(name: str) -> pd.DataFrame:
    """The stored games of "ladder", "lapses", "fixed", "moods", "clues" or "holdout".

    Each row has a `player` (the name of its run), the `bot`, `lapse`, `seed` and `game` that play
    it again, and its `score` and `moves`. Every game was played to the end, under the 2000 rules.

    >>> campaign("ladder").columns.tolist()
    ['player', 'bot', 'lapse', 'seed', 'game', 'score', 'moves']
    """
    if not isinstance(name, str) or name not in _NAMES:
        raise unknown("campaign", name, _NAMES)
    return pd.read_csv(data_path(f"glines-{name}.csv"))
