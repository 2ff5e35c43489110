"""What a solution and a simulation both give: chances, means, and laws of lengths and points."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from numbers import Real
from typing import Any, NamedTuple

from dicebook.display import cell, number
from dicebook.errors import DicebookError, unknown, whole_number
from dicebook.games.flow import Level

# Unless more are asked for, lengths stop at the longest, or when only the tail is left.
LONGEST, _TAIL = 10_000, 1e-6
_MOST_ASKED = 1_000_000
_SEATS = (
    "The starter", "The second player", "The third player", "The fourth player",
    "The fifth player", "The sixth player",
)  # fmt: skip


class _Figure(NamedTuple):
    """A number of a `Result`, with the name of its field and the seat that it belongs to."""

    value: Any
    name: str
    seat: int = 0


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """How a game turns out. `win`, `lose` and mean `points` have one for each player."""

    win: tuple[Any, ...]
    lose: tuple[Any, ...]
    draw: Any
    points: tuple[Any, ...]
    mean_rolls: Any
    mean_turns: Any
    aim: str
    has_points: bool
    notes: tuple[str, ...]

    @property
    def seats(self) -> tuple[str, ...]:
        """What each player is called."""
        return _SEATS[: len(self.win)] if len(self.win) > 1 else ("The player",)

    @property
    def has_winners(self) -> bool:
        """Whether wins and draws mean anything, as they do not in a game for points alone."""
        return not self.has_points or any(self.win + self.lose)

    def figures(self) -> dict[str, _Figure]:
        """The rows of its table, by their titles."""
        rows = {}
        if self.has_points:
            for seat, who in enumerate(self.seats):
                rows[f"{who}'s mean points"] = _Figure(self.points[seat], "points", seat)
        if self.has_winners:
            for seat, who in enumerate(self.seats):
                rows[f"{who} wins"] = _Figure(self.win[seat], "win", seat)
            if len(self.win) == 1 and self.lose[0]:
                rows["The player loses"] = _Figure(self.lose[0], "lose")
            if self.draw:
                rows["A draw"] = _Figure(self.draw, "draw")
        rows["Mean rolls"] = _Figure(self.mean_rolls, "mean_rolls")
        rows["Mean turns"] = _Figure(self.mean_turns, "mean_turns")
        return rows

    def _in_a_line(self, written: Callable[[Any], str]) -> str:
        line = ""
        for name in ("points", "win", "draw"):
            values = [written(each.value) for each in self.figures().values() if each.name == name]
            if values:
                line += f"{name} {', '.join(values)}; "
        return f"{line}{written(self.mean_rolls)} rolls; {written(self.mean_turns)} turns"


@dataclass(frozen=True, repr=False)
class Lengths:
    """The chance of each length of game, up to some length, and the chance `beyond` that.

    `by_winner[i][n]` is the chance that the game lasts `n` and that player `i` wins it.

    >>> from dicebook.games import first_to_six, solve
    >>> lengths = solve(first_to_six()).lengths("rolls")
    >>> lengths.pmf[2], lengths.by_winner[0][2], lengths.quantile(0.5)
    (Fraction(5, 36), Fraction(0, 1), 4)
    """

    unit: str
    pmf: dict[int, Any]
    by_winner: tuple[dict[int, Any], ...]
    beyond: Any

    def quantile(self, share: float | Fraction) -> int:
        """The least length by which this share of games has ended.

        >>> Lengths("rolls", {1: 0.25, 2: 0.75}, (), 0.0).quantile(0.3)
        2
        """
        if (length := _quantile(self.pmf, share)) is not None:
            return int(length)
        raise DicebookError(
            f"A share of {number(self.beyond, 3)} of the games last over {max(self.pmf):,} "
            f"{self.unit}, where these lengths stop. Ask for a smaller share, or a larger up_to."
        )

    def __repr__(self) -> str:
        span = f"{min(self.pmf)} to {max(self.pmf):,} {self.unit}"
        return f"<Lengths: {span}, longer with chance {number(self.beyond, 2)}>"


@dataclass(frozen=True, repr=False)
class Totals:
    """The chance of each total of a player's points, lowest first, and the chance `beyond` those.

    Totals that have no bound are followed until all but a billionth of the games have ended. No
    chance in `pmf` is further than `error` from the truth, sampling apart.

    >>> from dicebook.games import End, Game, solve
    >>> totals = solve(Game(lambda state, roll: End(points=roll // 3), players=1)).scores()
    >>> totals.pmf, totals.quantile(0.5)
    ({0: Fraction(1, 3), 1: Fraction(1, 2), 2: Fraction(1, 6)}, 1)
    """

    pmf: dict[Any, Any]
    beyond: Any
    error: float = 0.0
    _beyond_is_below: bool = False

    def quantile(self, share: float | Fraction) -> Any:
        """The least total that this share of games does not pass.

        >>> Totals({-1: 0.75, 5: 0.25}, 0.0).quantile(0.9)
        5
        """
        below = self.beyond if self._beyond_is_below else 0
        total = _quantile({None: below} | self.pmf, share)
        if total is not None and self.error < 1e-4:
            return total
        raise DicebookError(
            f"A share of {number(self.beyond, 3)} of the games was not followed to its end, so "
            "that quantile is unknown. Ask for a share nearer a half, or use simulate."
        )

    def __repr__(self) -> str:
        span = f"{cell(min(self.pmf))} to {cell(max(self.pmf))} points" if self.pmf else "none"
        beyond = f", others with chance {number(self.beyond, 2)}" if self.beyond else ""
        return f"<Totals: {span}{beyond}>"


def _quantile(pmf: Mapping[Any, Any], share: float | Fraction) -> Any:
    if isinstance(share, bool) or not isinstance(share, Real) or not 0 < float(share) <= 1:
        raise DicebookError(f"The share must be above 0 and at most 1, not {share!r}.")
    wanted = Fraction(str(share))
    for value, so_far in zip(pmf, accumulate(pmf.values()), strict=True):
        if so_far >= (wanted if isinstance(so_far, Fraction) else wanted * (1 - 1e-13)):
            return value
    return None


def plain(amount: Fraction | int) -> Fraction | int:
    """A total of points, as an int if it is whole."""
    return amount.numerator if amount.denominator == 1 else amount


def check_request(unit: str, up_to: int | None) -> int | None:
    if unit not in ("rolls", "turns"):
        raise unknown("unit of length", unit, ["rolls", "turns"])
    return None if up_to is None else whole_number(up_to, "up_to", 1, _MOST_ASKED)


def collect(levels: Iterable[Level], unit: str, up_to: int | None, players: int) -> Lengths:
    """Gather the levels of successive lengths, until enough have been seen."""
    pmf: dict[int, Any] = {}
    by_winner: tuple[dict[int, Any], ...] = tuple({} for _ in range(players))
    levels = iter(levels)
    length = beyond = 0
    while length < (up_to or LONGEST):
        # The levels run out once every game has ended. Then `beyond` is a 0 of the right type.
        length, ended, beyond = next(levels, (length + 1, [beyond] * players, beyond))
        if length or any(ended):
            pmf[length] = sum(ended)
            for wins, chance in zip(by_winner, ended, strict=False):
                wins[length] = chance
        if length and not up_to and beyond <= _TAIL:
            break
    return Lengths(unit, pmf, by_winner, beyond)
