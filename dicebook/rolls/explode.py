"""Exploding dice: on some faces the die is rolled again, and the new roll is added."""

from fractions import Fraction
from math import ceil, exp, gcd, inf, log, log2
from typing import NamedTuple

from dicebook.rolls.distribution import Distribution
from dicebook.rolls.limits import check_size, spend, step_work
from dicebook.rolls.polynomials import Sparse, series

# Small enough that the tails of a billion dice together stay below 1e-12.
TAIL = Fraction(1, 10**21)


class ExplodingDie(NamedTuple):
    """The weights of the faces that end a die's run, and of the positive ones that explode."""

    stop: Sparse
    again: Sparse

    def moments(self) -> tuple[Fraction, Fraction]:
        """The uncut mean and variance: a die is its face plus, if it explodes, a fresh die."""
        faces = [*self.stop.items(), *self.again.items()]
        stops = sum(self.stop.values())
        mean = Fraction(sum(face * weight for face, weight in faces), stops)
        cross = 2 * mean * sum(face * weight for face, weight in self.again.items())
        return mean, (sum(face**2 * weight for face, weight in faces) + cross) / stops - mean**2

    def most_explosions(self, n: int) -> int:
        """The number of explosions that n dice pass with a chance below the tail.

        That number has a negative binomial distribution.
        """
        stops, explodes = sum(self.stop.values()), sum(self.again.values())
        whole = stops + explodes
        check_size(1, n * log2(whole))
        explosions = 0
        ways, all_ways = stops**n, whole**n
        ways_to_pass = all_ways - ways
        while ways_to_pass * TAIL.denominator >= all_ways:
            check_size(1, all_ways.bit_length())
            spend(5 * step_work(all_ways.bit_length()))
            explosions += 1
            ways = ways * explodes * (n + explosions - 1) // explosions
            ways_to_pass = ways_to_pass * whole - ways
            all_ways *= whole
        return explosions


class _Exploded(Distribution):
    """A sum of exploding dice. It remembers them, so that `n @ d` cuts its tail only once."""

    _die: ExplodingDie
    _count: int

    def _repeated(self, n: int) -> Distribution:
        return exploded(self._die, n * self._count).having(notes=self.notes)


def exploded(die: ExplodingDie, n: int) -> Distribution:
    """The sum of n exploding dice, from the power series (stop(x) / (whole - again(x)))^n.

    Every chance is that of the uncut dice, except that the last total also takes the tail.
    """
    whole = sum(die.stop.values()) + sum(die.again.values())
    # Totals are counted in steps above the lowest.
    lowest = min(die.stop)
    step = gcd(*(face - lowest for face in die.stop), *die.again)
    stop = {(face - lowest) // step: weight for face, weight in die.stop.items()}
    again = {face // step: weight for face, weight in die.again.items()}
    divisor = {0: whole} | {face: -weight for face, weight in again.items()}

    reach = _chernoff_bound(stop, again, n)
    check_size(reach, 0)
    furthest = ceil(reach)
    depth = furthest // min(again)  # no total that far takes more explosions
    bits = (n + depth) * log2(whole)
    check_size(furthest, bits)
    denominator = whole ** (n + depth)
    negligible = denominator // TAIL.denominator
    first = stop[0] ** n * whole**depth

    weights: Sparse = {}
    tail = denominator
    for place, weight in enumerate(series([(stop, n), (divisor, -n)], first, furthest + 1, bits)):
        if weight:
            weights[n * lowest + place * step] = weight
        tail -= weight
        if tail <= negligible:
            break
    weights[max(weights)] += tail
    mean, variance = die.moments()
    return _Exploded.from_weights(
        weights,
        mean=n * mean,
        variance=n * variance,
        cut_off=Fraction(tail, denominator),
        _die=die,
        _count=n,
    )


def _chernoff_bound(stop: Sparse, again: Sparse, n: int) -> float:
    """A total that n dice pass with a chance below the tail: Chernoff's bound at its best rate."""
    whole = sum(stop.values()) + sum(again.values())
    rate = 30 / max(*stop, *again)
    best = inf
    for _ in range(40):
        ends = sum(weight / whole * exp(rate * face) for face, weight in stop.items())
        goes_on = sum(weight / whole * exp(rate * face) for face, weight in again.items())
        if goes_on < 0.999_999:  # or E exp(rate X), which is ends / (1 - goes_on), is infinite
            reach = (n * log(ends / (1 - goes_on)) - log(TAIL)) / rate
            if reach > best:
                break
            best = reach
        rate /= 1.4
    return best
