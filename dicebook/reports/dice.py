"""The headlines and tables of the report Your dice. A sentence is Markdown, ready for `say`."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from math import ceil

from dicebook.display import number, percent, text
from dicebook.rolls import Distribution

_MOST_ROWS = 2000
_THIN = Fraction(1, 10**6)  # a tail that a long table may leave off

_Rows = list[dict[str, str]]


def mean_of(roll: Distribution) -> str:
    """The mean, to four decimal places however large the totals are.

    >>> from dicebook import dice
    >>> mean_of(dice("4d6kh3+1000000")), mean_of(dice("d1000>=1000"))
    ('1,000,012.2446', '0.001')
    """
    if abs(roll.mean) < 1:
        return number(roll.mean, 4)
    whole, part = divmod(round(abs(roll.mean) * 10**4), 10**4)
    return f"{'-' if roll.mean < 0 else ''}{whole:,}.{part:04}".rstrip("0").rstrip(".")


def chance(part: int | Fraction, whole: int = 1) -> str:
    """A chance in per cent, to two places, or to two figures where that is finer.

    >>> chance(1, 6), chance(Fraction(1, 6**5)), chance(1, 6**40)
    ('16.67%', '0.013%', 'under 0.000001%')
    """
    if part in (0, whole):
        return percent(part // whole)
    share = part / whole
    if share < 1e-8:
        return "under 0.000001%"
    if share < 0.001:
        return f"{number(100 * share, 2)}%"
    return percent(min(share, 1 - 1e-9), 2)  # a float may have rounded up to 1


def summary(roll: Distribution, low: int, high: int) -> str:
    """What the roll gives, usually from `low` to `high`, with its notes.

    >>> from dicebook import dice
    >>> summary(dice("2d6"), 3, 11).partition("</span> ")[2]
    'has a mean of **7**. In 94.4% of rolls the total is **from 3 to 11**.'
    """
    name = text(roll.name)
    usual = f"{low:,}" if low == high else f"from {low:,} to {high:,}"
    if len(roll.totals) == 1:
        but = ", but for a cut-off tail" if roll.cut_off else ""
        gives = f"{name} is **always {mean_of(roll)}**{but}."
    elif roll.totals == (0, 1):
        gives = f"{name} gives 1 with a chance of **{chance(roll.mean)}**, and otherwise 0."
    else:
        gives = (
            f"{name} has a mean of **{mean_of(roll)}**. In {percent(roll.probability(low, high))} "
            f"of rolls the total is **{usual}**."
        )
    return gives + notes(roll.notes)


def notes(sentences: Sequence[str]) -> str:
    """A paragraph for each note, to follow other text.

    >>> notes(["Look again.", "And again."]).count("**Note.**")
    2
    """
    return "".join(f"\n\n**Note.** {text(note)}" for note in sentences)


def contest(rolls: Sequence[Distribution], wins: Sequence[Fraction]) -> tuple[_Rows, str]:
    """Each roll's chance of being highest, and a headline in plain text.

    >>> from dicebook import dice
    >>> contest([dice("d4"), dice("2")], [Fraction(1, 2), Fraction(1, 4)])[1]
    'd4 beats the other 50.0% of the time'
    """
    rows = [
        (roll.name, mean_of(roll), number(roll.sd, 4), chance(won))
        for roll, won in zip(rolls, wins, strict=True)
    ]
    rows.append(("A tie for the highest", "", "", chance(1 - sum(wins))))
    header = ("Roll", "Mean", "Standard deviation", "Beats all the others")
    best = wins.index(max(wins))
    name = rolls[best].name if len(rolls[best].name) <= 24 else f"Roll {best + 1}"
    others = "the other" if len(rolls) == 2 else "all the others"
    headline = f"{name} beats {others} {percent(wins[best])} of the time"
    if wins.count(wins[best]) > 1:
        headline = "No one of these rolls is likeliest to be the highest"
    return [dict(zip(header, row, strict=True)) for row in rows], headline


def every_total(roll: Distribution) -> tuple[_Rows, str]:
    """The chance of exactly, at least and at most each total, and a caption.

    >>> from dicebook import dice
    >>> every_total(dice("d2"))[0][1]
    {'Total': '2', 'Exactly': '50.00%', 'At least': '50.00%', 'At most': '100%'}
    """
    places: Sequence[int] = range(len(roll.totals))
    caption = f"Every total of {roll.name}"
    if roll.cut_off or len(places) > _MOST_ROWS:
        first = 0 if len(places) <= _MOST_ROWS else roll.totals.index(roll.quantile(_THIN))
        places = range(first, roll.totals.index(roll.quantile(1 - _THIN)) + 1)
        caption += ", but for tails of less than one in a million"
    if len(places) > _MOST_ROWS:
        stride = ceil(len(places) / _MOST_ROWS)
        places = places[::stride]
        caption = f"One in every {stride:,} totals of {roll.name}"
    below, whole = [0, *accumulate(roll.weights)], roll.denominator
    rows = [
        {
            "Total": f"{roll.totals[i]:,}",
            "Exactly": chance(roll.weights[i], whole),
            "At least": chance(whole - below[i], whole),
            "At most": chance(below[i + 1], whole),
        }
        for i in places
    ]
    return rows, caption
