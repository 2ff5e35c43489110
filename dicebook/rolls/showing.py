"""How a roll shows itself: its chances, its summary, its table and its notes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from html import escape
from itertools import islice
from typing import TYPE_CHECKING, Any

from dicebook.display import NOT_MATHS, cell, html_table, number

if TYPE_CHECKING:
    from dicebook.rolls.distribution import Distribution, Roll

_MOST_SHOWN = 30


class Chances(Mapping[Any, Fraction]):
    """Reduces a fraction only when it is asked for, since thousands of huge ones take seconds."""

    def __init__(self, die: "Roll") -> None:
        self.weights, self.denominator = dict(die.weighted()), die.denominator

    def __getitem__(self, face: object) -> Fraction:
        return Fraction(self.weights.get(face, 0), self.denominator)

    def __contains__(self, face: object) -> bool:
        return face in self.weights

    def __iter__(self) -> Iterator[Any]:
        return iter(self.weights)

    def __len__(self) -> int:
        return len(self.weights)

    def __repr__(self) -> str:
        first = [f"{face!r}: {cell(self[face])}" for face in islice(self, _MOST_SHOWN)]
        return "{" + ", ".join(first) + (", ...}" if len(self) > _MOST_SHOWN else "}")


def summary(die: "Distribution") -> str:
    """The range, the mean and the spread, in a line."""
    name = f"{die.name}: " if die.name else ""
    tail = f", cut-off tail {number(die.cut_off, 2)}" if die.cut_off else ""
    span = f"{die.totals[0]:,} to {die.totals[-1]:,}"
    return f"{name}{span}, mean {cell(die.mean)}, sd {number(die.sd)}{tail}"


def totals_table(die: "Distribution") -> str:
    """An HTML table of every total, or of some quantiles if there are many."""
    totals: Iterable[int] = die.totals
    if len(die.totals) > _MOST_SHOWN:
        shares = (0.001, 0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99, 0.999)
        totals = sorted({die.quantile(share) for share in shares})
    rows = [
        (t, *map(number, (die.pmf[t], die.probability(t), die.probability(at_most=t))))
        for t in totals
    ]
    some = f"; {len(rows)} of {len(die.totals):,} totals" if len(rows) < len(die.totals) else ""
    return html_table(("Total", "Exactly", "At least", "At most"), rows, summary(die) + some)


def with_notes(result: str, notes: Sequence[str], reading: str = "") -> str:
    """A result with its notes beneath, and with the reading if that is in doubt."""
    read = [f"Read as: {reading}."] if notes and reading else []
    return "\n".join([result, *read, *(f"Note: {note}" for note in notes)])


def with_notes_html(result: str, notes: Sequence[str], reading: str = "") -> str:
    """The same for a result in HTML."""
    lines = with_notes("", notes, reading).splitlines()[1:]
    return result + "".join(f'\n<p class="{NOT_MATHS}">{escape(line)}</p>' for line in lines)
