"""A look-up table that turns one small roll into a total for many dice."""

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, groupby
from math import ceil

from dicebook.display import html_table, number
from dicebook.errors import DicebookError
from dicebook.rolls.distribution import Distribution, notes_of
from dicebook.rolls.keep import scored
from dicebook.rolls.limits import spend, step_work
from dicebook.rolls.reader import Dice, numeric
from dicebook.rolls.showing import with_notes, with_notes_html

_MOST_ROWS = 1000


@dataclass(frozen=True)
class RollTable:
    """`totals` maps each result of the small roll to the total that it stands for.

    `distribution` is what the table gives. `error` is the most by which its chance of any total
    or more differs from the true chance.

    >>> roll_table("40d6", "d4").totals
    {1: 128, 2: 137, 3: 143, 4: 152}
    """

    totals: dict[int, int]
    distribution: Distribution
    error: Fraction
    notes: tuple[str, ...] = ()

    def rows(self) -> list[tuple[str, int]]:
        """Rolls and totals for printing, with the rolls that give the same total joined.

        >>> roll_table("d2", "d6").rows()
        [('1–3', 1), ('4–6', 2)]
        """
        found = []
        for total, group in groupby(self.totals, self.totals.__getitem__):
            first, *rest = group
            dash = " to " if first < 0 else "–"
            found.append((f"{first}{dash}{rest[-1]}" if rest else f"{first}", total))
        return found

    def __repr__(self) -> str:
        title = f"<RollTable of {len(self.rows())} rows, error {number(self.error)}>"
        return with_notes(title, self.notes)

    def _repr_html_(self) -> str:
        table = html_table(("Roll", "Total"), self.rows(), f"Largest error {number(self.error)}")
        return with_notes_html(table, self.notes)


def roll_table(many: Dice, roll: Dice = "d20") -> RollTable:
    """A table that turns one `roll` into a total for `many` dice.

    Each result of the roll takes its own slice of the chances, lowest first, and stands for the
    total in the middle of that slice. No table with that roll has a smaller error.

    >>> roll_table("367d6", "d20")
    <RollTable of 20 rows, error 0.0247948>
    """
    true, small = numeric(many), numeric(roll)
    if len(small.totals) > _MOST_ROWS:
        raise DicebookError(
            f"A table has at most {_MOST_ROWS:,} rows, and this roll has {len(small.totals):,} "
            "results. Look up a smaller roll, such as d20 or d100."
        )
    totals = {}
    running = list(accumulate(true.weights))
    for (result, weight), reached in zip(small.weighted(), accumulate(small.weights), strict=True):
        middle = Fraction(2 * reached - weight, 2 * small.denominator)
        totals[result] = true.totals[bisect_left(running, ceil(middle * true.denominator))]
    given = scored(small, totals.__getitem__)
    return RollTable(totals, given, largest_gap(true, given), notes_of(true, small))


def largest_gap(a: Dice, b: Dice) -> Fraction:
    """The most by which two rolls differ in their chance of any total or more (Kolmogorov).

    >>> largest_gap("d4", "d6")
    Fraction(1, 3)
    """
    a, b = numeric(a), numeric(b)
    spend((len(a.totals) + len(b.totals)) * step_work(a.bits, b.bits))
    left, right = dict(a.weighted()), dict(b.weighted())
    gaps = accumulate(
        left.get(total, 0) * b.denominator - right.get(total, 0) * a.denominator
        for total in sorted(left.keys() | right.keys())
    )
    return Fraction(max(map(abs, gaps)), a.denominator * b.denominator)
