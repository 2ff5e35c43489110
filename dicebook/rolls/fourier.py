"""Chances for the sum of any number of rolls, from the characteristic function of one.

The characteristic function of a die X is phi(t) = E exp(itX), and that of n rolls is phi(t)^n.
Its values at the N angles t = 2 pi k / N give the chances of the sum, exactly except that
totals N apart are confused. This period N is chosen so that it hardly matters, and for large n all
but a few dozen of the values are negligible, so ten million dice cost no more than a hundred.
"""

import cmath
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import asin, ceil, exp, expm1, floor, gcd, inf, log, log1p, pi, sin, sqrt, tau
from operator import mul, sub

from dicebook.rolls.distribution import Distribution
from dicebook.rolls.limits import TooLargeError, spend
from dicebook.rolls.polynomials import jumps

# The logarithm of what is dropped: each tail of the sum, and each value of phi(t)^n.
_NEGLIGIBLE = log(1e-15)
_MOST_FACES = 100_000
_TERM_WORK = 400


def _fft(values: list[complex]) -> list[complex]:
    """The sums of values[j] exp(2 pi i j k / N), for N a power of two (Cooley and Tukey)."""
    if len(values) == 1 or not any(values):
        return values
    halves = zip(_fft(values[::2]), _fft(values[1::2]), strict=True)
    angle = tau / len(values)
    pairs = [(even, odd * cmath.rect(1, angle * k)) for k, (even, odd) in enumerate(halves)]
    return [even + odd for even, odd in pairs] + [even - odd for even, odd in pairs]


class _Die:
    """The characteristic function of one die, in steps from the whole step nearest its mean."""

    def __init__(self, die: Distribution, step: int) -> None:
        spend(15_000 * len(die.totals))
        weights, whole = die.polynomial(step), die.denominator
        moment = sum(x * weight for x, weight in weights.items())
        self.centre = (2 * moment + whole) // (2 * whole)
        self.offset = (moment - self.centre * whole) / whole
        chances = ((x - self.centre, weight / whole) for x, weight in weights.items())
        # Rarer faces change no answer, even among the most rolls allowed.
        self._faces = [(x, p) for x, p in chances if p > 1e-28]
        self._deviations = [(x - self.offset, p) for x, p in self._faces]
        self.sd = sqrt(sum(p * d**2 for d, p in self._deviations))
        self.third_moment = sum(p * abs(d) ** 3 for d, p in self._deviations)
        self.furthest = max(abs(d) for d, _ in self._deviations)
        self._variation = sum(map(abs, jumps(weights).values())) / whole
        self._tables: dict[int, list[complex]] = {}
        self._terms_summed: Counter[int] = Counter()

    def cumulant(self, rate: float) -> float:
        """log E exp(rate (X - mean)), on which Chernoff's bound rests."""
        return log1p(sum(p * (expm1(rate * d) - rate * d) for d, p in self._deviations))

    def last_angle(self, n: int) -> float:
        """phi^n is negligible past this, since |phi(t)| is at most variation / (2 sin(t/2))."""
        return 2 * asin(min(self._variation / 2 * exp(-_NEGLIGIBLE / n), 1))

    def gap(self, log_phi: complex, n: int) -> float:
        """How far phi^n stays negligible, since sqrt(1 - |phi|^2) has a slope of at most sd."""
        here, least = min(log_phi.real, 0), _NEGLIGIBLE / n
        return (sqrt(-expm1(2 * here)) - sqrt(-expm1(2 * least))) / self.sd if self.sd else 0

    def log_phi(self, k: int, period: int) -> complex:
        """log phi(2 pi k / period), precise enough near 0 to multiply by ten billion."""
        common = gcd(k, period)  # in lowest terms, a far smaller table may hold it
        phi = self._tabulated(k // common, period // common)
        if phi is not None and abs(phi) < 0.9:
            return cmath.log(phi or 1e-300)
        spend(_TERM_WORK * len(self._faces))
        # Whole turns come off in integers, and phi - 1 is summed to keep its digits.
        half = period // 2
        real = imaginary = 0.0
        for x, p in self._faces:
            angle = tau * ((k * x + half) % period - half) / period
            real -= 2 * p * sin(angle / 2) ** 2
            imaginary += p * sin(angle)
        phi = complex(1 + real, imaginary)
        if abs(phi) < 0.5:
            return cmath.log(phi or 1e-300)
        log_size = log1p(real * (2 + real) + imaginary**2) / 2
        return complex(log_size, cmath.phase(phi))

    def _tabulated(self, k: int, period: int) -> complex | None:
        """phi from a table of every k, made once single values have cost half as much."""
        if period not in self._tables:
            self._terms_summed[period] += len(self._faces)
            table_terms = period * period.bit_length() // 2
            if self._terms_summed[period] < table_terms / 2:
                return None
            spend(_TERM_WORK * table_terms)
            folded = [0j] * period
            for x, p in self._faces:
                folded[x % period] += p
            self._tables[period] = _fft(folded)
        return self._tables[period][k]


class Spectrum:
    """The characteristic function of one roll: the product of those of its dice.

    Totals are counted in steps above the lowest. The mean is the whole number `centre` plus
    `offset`, and measuring from there keeps the floats small.
    """

    def __init__(self, roll: Distribution) -> None:
        if sum(len(die.totals) for die, _ in roll.parts) > _MOST_FACES:
            raise TooLargeError(f"Only fractions can follow more than {_MOST_FACES:,} faces.")
        self._dice = dice = [(_Die(die, roll.step), count) for die, count in roll.parts]
        self.span = roll.span // roll.step
        self.centre = sum(count * die.centre for die, count in dice)
        self.offset = sum(count * die.offset for die, count in dice)
        self.sd = sqrt(sum(count * die.sd**2 for die, count in dice))
        self.third_moment = sum(count * die.third_moment for die, count in dice)
        # Chernoff's bound holds at any rate, so it takes the best of many, in the worse tail.
        fastest = 600 / (max(die.furthest for die, _ in dice) or 1)
        rates = [fastest / 1.5**i for i in range(50)]
        self._cumulants = {rate: max(self._cumulant(rate), self._cumulant(-rate)) for rate in rates}

    def _cumulant(self, rate: float) -> float:
        return sum(count * die.cumulant(rate) for die, count in self._dice)

    def tail_distance(self, n: int) -> float:
        """A distance from the mean that n rolls pass with a negligible chance (Chernoff)."""
        return min((n * value - _NEGLIGIBLE) / rate for rate, value in self._cumulants.items())

    def enough(self, margin: float, risk: float) -> float:
        """From this many rolls on, Chernoff's bound on missing the margin is below `risk`."""
        decay = max(rate * margin - value for rate, value in self._cumulants.items())
        return log(2 / risk) / decay if decay > 0 else inf

    def values_that_matter(self, n: int, period: int) -> Iterator[tuple[int, complex]]:
        """Each k for which phi(2 pi k / period)^n is not negligible, with log phi."""
        last_angle = min(die.last_angle(n * count) for die, count in self._dice)
        # No gap is longer than 1 / sd, so a hopeless search is refused before it starts.
        spend(last_angle * min(die.sd for die, _ in self._dice) * 20 * _TERM_WORK)
        k = 1
        while k <= min(period // 2, last_angle / tau * period + 1):
            spend(6 * _TERM_WORK * len(self._dice))
            log_phi, gap = 0j, 0.0
            for die, count in self._dice:
                own = die.log_phi(k, period)
                log_phi += count * own
                gap = max(gap, die.gap(own, n * count))
            if n * log_phi.real > _NEGLIGIBLE:
                yield k, log_phi
            skip = int(gap / tau * period) + 1
            # Stop short at a multiple of a power of two, whose value a small table holds.
            k += skip
            k -= k % 2 ** max(skip.bit_length() - 2, 0)


class Sums:
    """The sum of n rolls, for any n from `fewest` to `most`, in steps above its lowest total.

    The same period and the same values of phi serve them all. `curvature` bounds that of the
    distribution function: the difference between the chances of neighbouring totals.
    """

    def __init__(self, roll: Spectrum, fewest: int, most: int) -> None:
        self.roll, self.most = roll, most
        self._tail_distance = roll.tail_distance(most)
        width = min(ceil(2 * self._tail_distance) + 2, most * roll.span)
        self._period: int = 2 ** (width + 1).bit_length()
        self._values = list(roll.values_that_matter(fewest, self._period))
        self._factors = lru_cache(maxsize=8)(self._work_out_factors)
        self._first_terms = []
        self.curvature = 1e-14
        for k, log_phi in self._values:
            # The angle -t counts along with t, unless they are the same angle, pi.
            share = 1 / self._period if 2 * k < self._period else 0.5 / self._period
            half_angle = pi * k / self._period
            self._first_terms.append(cmath.rect(share / sin(half_angle), half_angle))
            self.curvature += 4 * share * sin(half_angle) * exp(fewest * log_phi.real)

    def between(self, n: int, low: int, high: int) -> float:
        """The chance that n rolls have a total from `low` to `high`."""
        return min(max(next(self.onwards(n, [(low, high)])), 0), 1)

    def onwards(self, n: int, windows: Sequence[tuple[int, int]]) -> Iterator[float]:
        """The chance of the first window with n rolls, of the next with n + 1, and so on."""
        up_to = self._cumulative(n, [high for _, high in windows])
        below = self._cumulative(n, [low - 1 for low, _ in windows])
        return map(sub, up_to, below)

    def interpolated(self, n: int, total: int, beyond: float) -> float:
        """`_cumulative` at total + beyond, along straight lines from one total to the next."""
        steps = floor(beyond)
        left, right = (next(self._cumulative(n, [total + steps + i])) for i in (0, 1))
        return left + (right - left) * (beyond - steps)

    def _cumulative(self, first: int, totals: Sequence[int]) -> Iterator[float]:
        """The chance of each total or less, plus a constant, for one more roll each time.

        The terms for each come from the last by one multiplication, and the factors soon repeat.
        """
        roll, terms = self.roll, self._first_terms
        last_n = last_place = 0
        for n, total in enumerate(totals, first):
            spend(_TERM_WORK * (15 + len(terms) / 4))
            mean = n * roll.offset
            lowest = max(floor(mean - self._tail_distance), -n * roll.centre)
            highest = min(ceil(mean + self._tail_distance), n * (roll.span - roll.centre))
            place = min(max(total - n * roll.centre, lowest - 1), highest)
            terms = list(map(mul, terms, self._factors(n - last_n, place - last_place)))
            last_n, last_place = n, place
            yield (place - lowest) / self._period + sum(terms).imag

    def _work_out_factors(self, rolls: int, steps: int) -> list[complex]:
        """What so many more rolls, and a total so many steps higher, do to each term."""
        spend(_TERM_WORK * len(self._values))
        period = self._period
        return [
            cmath.exp(rolls * log_phi.conjugate() + 1j * tau * (k * steps % period) / period)
            for k, log_phi in self._values
        ]


# The last of each is kept, because a search or a curve asks about one n after another.
spectrum = lru_cache(maxsize=1)(Spectrum)
_sums = lru_cache(maxsize=1)(Sums)


def sums_around(roll: Spectrum, n: int) -> Sums:
    """The sums for all the numbers of rolls that share their first two binary digits with n."""
    stride = 2 ** max(n.bit_length() - 2, 0)
    fewest = n - n % stride
    return _sums(roll, fewest, fewest + stride - 1)
