"""The search behind `dice_needed`: each number of rolls is either computed or bounded."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from math import ceil, erf, floor, inf, sqrt

from dicebook.errors import DicebookError, brief
from dicebook.rolls.distribution import Distribution
from dicebook.rolls.fourier import Spectrum, Sums, spectrum, sums_around
from dicebook.rolls.inputs import Number, exact, flag
from dicebook.rolls.limits import MOST_WORK, TooLargeError, limited

_ERROR = 1e-10
_MOST_DICE = 10**10
_FEW_ROLLS = 4
_SHORTEST_LEAP = 8
_LONGEST_WALK = 128
_BERRY_ESSEEN = 0.56  # Shevtsova (2010), for independent dice that need not be alike


class Target:
    """A die and a margin. `width`, `bottom` and `top` count its steps, from its lowest total."""

    def __init__(self, die: Distribution, margin: Number, inclusive: bool, relative: bool) -> None:
        self.die = die
        self.inclusive = flag(inclusive, "inclusive")
        self.margin = exact(margin, "margin")
        if self.margin < 0:
            raise DicebookError(f"margin must be 0 or more, not {brief(margin)}.")
        if flag(relative, "relative"):
            if not die.mean:
                raise DicebookError(
                    "These dice have a mean of 0, so a share of it is no margin. "
                    "Give the margin in points, without relative=True."
                )
            self.margin *= abs(die.mean)
        self.step = die.step or 1
        self.width = self.margin / self.step
        mean = (die.mean - die.totals[0]) / self.step
        self.bottom, self.top = mean - self.width, mean + self.width
        furthest = max(die.totals[-1] - die.mean, die.mean - die.totals[0]) if die.parts else 0
        self.always_inside = self.margin > furthest or (inclusive and self.margin == furthest)
        self.most_rolls = _MOST_DICE // max(sum(n for _, n in die.parts), 1)

    def window(self, n: int) -> tuple[int, int]:
        """The first and last sums of n rolls whose mean is within the margin."""
        if self.inclusive:
            return ceil(n * self.bottom), floor(n * self.top)
        return floor(n * self.bottom) + 1, ceil(n * self.top) - 1

    def exactly(self, n: int) -> Fraction:
        """The coverage of n rolls, in fractions."""
        low, high = (n * self.die.totals[0] + end * self.step for end in self.window(n))
        return (n @ self.die).probability(low, high)

    def chance(self, n: int) -> float:
        """The coverage of n rolls, as a float.

        Fractions are quick for few rolls, and the characteristic function for dice without wide
        gaps. So they take turns, with more work allowed each time.
        """
        low, high = self.window(n)
        if self.always_inside or low > high:
            return float(self.always_inside)
        for share in (16384, 1024, 64, 4, 1):
            with suppress(TooLargeError), limited(MOST_WORK / share):
                return float(self.exactly(n))
            with suppress(TooLargeError), limited(MOST_WORK / share):
                return sums_around(spectrum(self.die), n).between(n, low, high)
        raise TooLargeError(
            "The totals of these dice are too many, or too unevenly spread, to follow over so many "
            "rolls. Use fewer rolls or smaller faces."
        )


@limited(2 * MOST_WORK)
def search(target: Target, confidence: Fraction) -> tuple[int, int, int, bool]:
    """The `first`, `always`, `bound` and `certain` of `Needed`."""
    if target.always_inside or target.die.variance <= target.margin**2 * (1 - confidence):
        return 1, 1, 1, True
    roll, level = spectrum(target.die), float(confidence)
    normal = _Normal(roll, float(target.width), level)
    chebyshev = ceil(target.die.variance / (target.margin**2 * (1 - confidence)))
    chernoff = roll.enough(float(target.width), 1 - level - _ERROR)
    bound = ceil(min(chebyshev, chernoff))
    bound -= _longest(lambda fewer: normal.enough(bound - fewer))

    n, first, always = 1, 0, 1
    doubtful = []
    while n < bound:
        if leap := normal.too_few(n):
            always = n = n + leap
            continue
        for chance, leap in _coverages(target, roll, n, bound, level):
            enough = chance >= level
            if abs(chance - level) < _ERROR:
                try:
                    enough = target.exactly(n) >= confidence
                except TooLargeError:
                    doubtful.append(n)
            if enough:
                first = first or n
            else:
                always = n + leap
            n += leap
    first = first or always
    return first, always, bound, all(first < n < always - 1 for n in doubtful)


def _longest(holds: Callable[[int], bool]) -> int:
    """The largest number for which something holds, or 0, by doubling and then bisection."""
    good, stride = 0, 1
    while holds(good + stride):
        good += stride
        stride *= 2
    while stride > 1:
        stride //= 2
        if holds(good + stride):
            good += stride
    return good


class _Normal:
    """What the normal curve settles, given Berry and Esseen's bound on its error."""

    def __init__(self, roll: Spectrum, width: float, level: float) -> None:
        sd = roll.sd
        self.level = level
        self.rate = width / (sd * sqrt(2)) if sd else 0
        self.error = 2 * _BERRY_ESSEEN * roll.third_moment / sd**3 if sd else inf

    def enough(self, n: int) -> bool:
        """Whether n rolls are surely enough, and with them every larger number."""
        return n > 0 and erf(self.rate * sqrt(n)) - self.error / sqrt(n) > self.level + _ERROR

    def too_few(self, n: int) -> int:
        """How many numbers of rolls, from n on, are surely too few."""
        room = self.level - _ERROR - self.error / sqrt(n)
        return _longest(lambda many: erf(self.rate * sqrt(n + many - 1)) < room)


def _coverages(
    target: Target, roll: Spectrum, n: int, bound: int, level: float
) -> Iterator[tuple[float, int]]:
    """From n on, some coverages, each with how many numbers of rolls are on its side of the level.

    Far from the level one long leap will do. Near it we walk, a roll at a time.
    """
    if n <= _FEW_ROLLS:
        yield target.chance(n), 1
        return
    sums = sums_around(roll, n)
    chance = sums.between(n, *target.window(n))
    leap = _SHORTEST_LEAP
    while leap < n and _stays(target, sums, n, leap, level, above=chance > level):
        leap *= 2
    if leap > _SHORTEST_LEAP and abs(chance - level) >= _ERROR:
        yield chance, leap // 2
        return
    walk = range(n, min(n + _LONGEST_WALK, sums.most + 1, bound))
    for chance in sums.onwards(n, list(map(target.window, walk))):
        yield chance, 1


def _stays(target: Target, sums: Sums, n: int, more: int, level: float, above: bool) -> bool:
    """Whether the coverage surely stays above the level, or below, for up to `more` further rolls.

    Those rolls shift the distribution of the sum by their mean and blur it. By Jensen's inequality
    the blur moves the chance of a window by at most more * curvature * variance. So it is enough
    to know how far each end of the window, shifted back, can have moved outwards.

    Far out in the tails a cruder argument does better: the rolls stay within their `tail_distance`.
    """
    roll = sums.roll
    widening = more * float(target.width)
    low, high = target.window(n)
    later_low, later_high = target.window(n + more)

    def end_movement(to_margin: Fraction, moved: int, offset: float) -> float:
        """The least that an end moves if the coverage is above the level, and else the most."""
        if above:
            return max(float(to_margin) - 1, min(moved, 0) - max(offset, 0))
        return min(float(to_margin) + widening, max(moved, 0) - min(offset, 0))

    shift, offset = more * roll.centre, more * roll.offset
    up = end_movement(n * target.top - high, later_high - shift - high, offset)
    down = end_movement(low - n * target.bottom, low - (later_low - shift), -offset)
    chance = sums.interpolated(n, high, up) - sums.interpolated(n, low - 1, -down)
    jensen_gap = more * sums.curvature * roll.sd**2
    if above:
        slack = ceil(roll.tail_distance(more)) + 1
        safe = level + _ERROR
        return chance - jensen_gap > safe or sums.between(n, low + slack, high - slack) > safe
    slack = ceil(roll.tail_distance(more) + widening) + 1
    safe = level - _ERROR
    return chance + jensen_gap < safe or sums.between(n, low - slack, high + slack) < safe
