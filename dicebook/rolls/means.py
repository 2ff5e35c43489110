"""How close the mean of many rolls comes to the mean of the die, and how many rolls that takes."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from statistics import NormalDist

from dicebook.display import html_table, number
from dicebook.errors import DicebookError, brief, whole_number
from dicebook.rolls import inputs
from dicebook.rolls.inputs import Number, flag
from dicebook.rolls.limits import TooLargeError
from dicebook.rolls.reader import Dice, numeric
from dicebook.rolls.search import Target, search
from dicebook.rolls.showing import with_notes, with_notes_html

_MOST_CONFIDENCE = Fraction(999_999, 1_000_000)
_NO_MARGIN = "No number of rolls stays within a margin of 0. Give a wider margin."


@dataclass(frozen=True)
class Needed:
    """How many rolls bring their mean within `margin` of the die's with chance `confidence`.

    `normal` is the normal approximation's answer, `first` the fewest rolls that do it, and
    `always` the number from which every larger one does. From `bound` on, the inequality of
    Chebyshev, of Chernoff or of Berry and Esseen proves it; every number below was computed or
    bounded. `certain` is False only if an answer hangs on a chance that lay within 1e-10 of the
    confidence and was too large to work out in fractions.

    >>> dice_needed("d6", margin=0.5).always
    43
    """

    normal: int
    first: int
    always: int
    margin: Fraction
    confidence: Fraction
    bound: int
    certain: bool
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        doubt = "" if self.certain else ", certain=False"
        title = f"Needed(normal={self.normal}, first={self.first}, always={self.always}{doubt})"
        return with_notes(title, self.notes)

    def _repr_html_(self) -> str:
        rows = [
            ("normal", self.normal, "by the normal approximation"),
            ("first", self.first, "the fewest that are enough"),
            ("always", self.always, "enough from here on"),
        ]
        caption = f"Within {number(self.margin)} of the mean, with chance {number(self.confidence)}"
        doubt = "" if self.certain else " (a near-tie was decided in floats)"
        table = html_table(("Answer", "Rolls", "Meaning"), rows, caption + doubt)
        return with_notes_html(table, self.notes)


def coverage(
    die: Dice,
    n: int,
    margin: Number,
    *,
    inclusive: bool = True,
    relative: bool = False,
    exact: bool = False,
) -> float | Fraction:
    """The chance that the mean of `n` rolls is within `margin` of the mean of the die.

    The error is below 1e-10, or none with `exact=True`, which gives a Fraction.
    `inclusive=False` leaves the two ends out. With `relative=True` the margin is a share of the
    mean, so that 0.05 is 5%.

    >>> round(coverage("d6", n=367, margin=0.175), 6)
    0.94959
    >>> coverage("d6", n=2, margin=0.5, exact=True)
    Fraction(4, 9)
    """
    target = Target(numeric(die), margin, inclusive, relative)
    n = whole_number(n, "n", least=1, most=target.most_rolls)
    if flag(exact, "exact"):
        try:
            return target.exactly(n)
        except TooLargeError:
            raise TooLargeError(
                "The fraction for so many rolls is too large to work out. Leave out exact=True "
                "for a float with an error below 1e-10."
            ) from None
    return target.chance(n)


def dice_needed(
    die: Dice,
    margin: Number,
    confidence: Number = 0.95,
    *,
    inclusive: bool = True,
    relative: bool = False,
) -> Needed:
    """How many rolls it takes for `coverage` to reach the confidence.

    Coverage does not rise steadily, so there are two true answers, beside the normal one.

    >>> dice_needed("d6", margin=0.175)
    Needed(normal=366, first=360, always=368)
    """
    target = Target(numeric(die), margin, inclusive, relative)
    wanted = _confidence(confidence)
    if not target.margin and not target.always_inside:
        raise DicebookError(_NO_MARGIN)
    normal = normal_rolls(target.die, target.margin, wanted)
    if 2 * normal > target.most_rolls:
        raise TooLargeError(
            f"By the normal approximation this takes about {number(normal, 3)} rolls, and the "
            f"exact search stops at {target.most_rolls // 2:,}. Give a wider margin."
        )
    try:
        first, always, bound, certain = search(target, wanted)
    except TooLargeError:
        raise TooLargeError(
            "The exact search would take too long for these dice. The normal approximation asks "
            f"for {normal:,} rolls. For an exact answer, try a wider margin or a lower confidence."
        ) from None
    return Needed(normal, first, always, target.margin, wanted, bound, certain, target.die.notes)


def normal_rolls(die: Dice, margin: Number, confidence: Number = 0.95) -> int:
    """The rolls that the normal approximation asks for: (z sd / margin) squared, rounded up.

    >>> normal_rolls("d6", margin=0.5)
    45
    """
    target, wanted = Target(numeric(die), margin, True, False), _confidence(confidence)
    if not target.die.variance:
        return 1
    if not target.margin:
        raise DicebookError(_NO_MARGIN)
    z = Fraction(NormalDist().inv_cdf(float((1 + wanted) / 2)))
    return ceil(z * z * target.die.variance / target.margin**2)


def _confidence(value: Number) -> Fraction:
    confidence = inputs.exact(value, "confidence")
    if not 1 - _MOST_CONFIDENCE <= confidence <= _MOST_CONFIDENCE:
        raise DicebookError(
            f"confidence must be from 0.000001 to 0.999999, as in 0.95 for 95%, not {brief(value)}."
        )
    return confidence
