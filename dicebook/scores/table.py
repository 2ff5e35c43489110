"""The table of games that a score file holds."""

from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


def is_monotonic(values: NDArray[Any]) -> bool:
    """Whether numbers never fall, or never rise."""
    steps = np.diff(values)
    return bool((steps >= 0).all() or (steps <= 0).all())


class Skipped(NamedTuple):
    """A row that gave no score: its line in the file, counted from 1, and why."""

    line: int
    reason: str


@dataclass(frozen=True, eq=False, repr=False)
class Scores:
    """The games in a file, in its order.

    `values` are floats, and `unfinished` has a boolean for each. So `lines` has each game's line,
    and `players`, `dates` and `game_numbers` one entry each, or are None where the file has no
    such column. `skipped` has the `line` and the `reason` of each row that gave no score. `column`
    is the name of the column that was read, if it has one, `in_seconds` says that it had
    times such as 1:03.52, and `notes` are sentences on choices that are worth checking.

    `read_as` pairs each column of the file with what it was read as, and `unused_result` names a
    column such as Winner that was not used. `failed` marks the games that got the score given as
    `failure`. `lower_is_better` is None unless the file itself says which way is better.
    """

    values: Floats
    unfinished: Flags
    skipped: tuple[Skipped, ...] = ()
    column: str = ""
    notes: tuple[str, ...] = ()
    players: NDArray[np.object_] | None = None
    dates: NDArray[np.datetime64] | None = None
    game_numbers: NDArray[np.int64] | None = None
    lines: NDArray[np.uintc] | None = None
    in_seconds: bool = False
    failed: Flags | None = None
    newest_first: bool = False
    lower_is_better: bool | None = None
    read_as: tuple[tuple[str, str], ...] = ()
    unused_result: str = ""
    source: str = ""  # the file and the sheet, in which the lines are counted

    def take(self, games: Any) -> "Scores":
        """Some of the games, chosen as NumPy would: by a slice, places or booleans.

        >>> Scores(np.array([5.0, 7, 9]), np.zeros(3, bool)).take(slice(1, None)).values
        array([7., 9.])
        """
        held = {field.name: getattr(self, field.name) for field in fields(self)}
        taken: dict[str, Any] = {n: v[games] for n, v in held.items() if isinstance(v, np.ndarray)}
        return replace(self, **taken)

    def by_player(self) -> dict[str, "Scores"]:
        """Each player's games, in order of first appearance. Games with no name are under "".

        >>> games = Scores(np.arange(3.0), np.zeros(3, bool), players=np.array(["B", "A", "B"]))
        >>> {name: len(own) for name, own in games.by_player().items()}
        {'B': 2, 'A': 1}
        """
        if self.players is None:
            return {"": self}
        codes: dict[str, int] = {}
        coded = np.array([codes.setdefault(name, len(codes)) for name in self.players.tolist()])
        places = np.split(np.argsort(coded, kind="stable"), np.cumsum(np.bincount(coded))[:-1])
        return dict(zip(codes, map(self.with_all_dates().take, places), strict=False))

    @property
    def ordered_by(self) -> str:
        """What tells the order of play: "dates", "game numbers", or else "" for the file's own."""
        if self.dates is not None and len(np.unique(self.dates[~np.isnat(self.dates)])) > 1:
            return "dates"
        numbers = self.game_numbers
        if numbers is None or numbers.min() < 0 or numbers.min() == numbers.max():
            return ""
        # Numbers that jump about may be days of the month, unless the rows were sorted by score.
        is_shuffled = is_monotonic(self.values) and len(np.unique(numbers)) == len(self)
        return "game numbers" if is_monotonic(numbers) or is_shuffled else ""

    def with_all_dates(self) -> "Scores":
        """The same games, of which one with no date takes that of the row above it."""
        if self.dates is None or np.isnat(self.dates).all():
            return self
        known = ~np.isnat(self.dates)
        return replace(self, dates=self.dates[known][np.maximum(known.cumsum() - 1, 0)])

    def in_order(self) -> "Scores":
        """The games in order of play.

        >>> days = np.array(["2024-05-09", "2024-05-02", "2024-05-02"], "datetime64[s]")
        >>> Scores(np.array([3.0, 2, 1]), np.zeros(3, bool), dates=days).in_order().values
        array([1., 2., 3.])
        """
        games = self.with_all_dates()
        if games.newest_first:
            games = replace(games.take(slice(None, None, -1)), newest_first=False)
        keys: Any = {"dates": games.dates, "game numbers": games.game_numbers}.get(games.ordered_by)
        if keys is None:
            return games
        # A file that has its newest day first has that day's latest game first too.
        falls = np.sum(keys[1:] < keys[:-1]) > 0.75 * np.sum(keys[1:] != keys[:-1])
        places = np.arange(len(keys))[:: -1 if falls else 1]
        return games.take(places[np.argsort(keys[places], kind="stable")])

    def __len__(self) -> int:
        return len(self.values)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype=dtype, copy=copy)

    def __repr__(self) -> str:
        counts = f"{self.unfinished.sum():,} unfinished, {len(self.skipped):,} skipped"
        if self.players is not None and len(set(self.players)) > 1:
            counts += f", {len(set(self.players)):,} players"
        notes = "".join(f". {note.removesuffix('.')}" for note in self.notes)
        return f"<Scores: {len(self):,} read, {counts}{notes}>"
