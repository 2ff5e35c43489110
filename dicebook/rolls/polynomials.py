"""Polynomials with integer coefficients. Adding dice is multiplying these.

A die is the polynomial in which the coefficient of x^t is the weight of the total t.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from math import log2, prod
from operator import add, sub
from typing import Any, TypeVar

from dicebook.rolls.limits import spend, step_work

Sparse = dict[int, int]  # power -> coefficient, with no zeros
_Powers = Sequence[tuple[Sparse, int]]  # a product of polynomials, each to a whole power
_Key = TypeVar("_Key")

_ONE_MINUS_X = {0: 1, 1: -1}


def collect(terms: Iterable[tuple[_Key, int]]) -> dict[_Key, int]:
    """Add up the coefficients of equal powers, or the weights of equal outcomes."""
    found: dict[_Key, int] = {}
    for power, coefficient in terms:
        found[power] = found.get(power, 0) + coefficient
    return {power: coefficient for power, coefficient in found.items() if coefficient}


def longest(a: Mapping[Any, int]) -> int:
    """The bits of the longest coefficient."""
    return max(map(int.bit_length, a.values()), default=0)


def multiply(a: Sparse, b: Sparse, join: Callable[[int, int], int] = add) -> Sparse:
    """The plain product: every term with every term. Their powers are added, or else joined.

    >>> multiply({1: 1, 2: 1}, {1: 1, 2: 1})
    {2: 1, 3: 2, 4: 1}
    """
    spend(len(a) * len(b) * (80 + step_work(longest(a), longest(b))))
    return collect((join(i, j), u * v) for j, v in b.items() for i, u in a.items())


def jumps(a: Sparse) -> Sparse:
    """The product of `a` and 1 - x. For a fair die it has two terms, however many the faces."""
    found = {i: u - a.get(i - 1, 0) for i, u in a.items() if u != a.get(i - 1)}
    return found | {i + 1: -u for i, u in a.items() if i + 1 not in a}


def times_jumps(dense: list[int], steps: Sparse) -> list[int]:
    """Multiply a list of coefficients by the polynomial whose `jumps` are `steps`.

    Dividing by 1 - x is taking running sums.

    >>> times_jumps([1, 1], jumps({0: 1, 1: 1, 2: 1}))
    [1, 2, 2, 1]
    """
    product = [0] * (len(dense) + max(steps))
    for power, factor in steps.items():
        end = power + len(dense)
        scaled = dense if factor in (1, -1) else [abs(factor) * c for c in dense]
        product[power:end] = map(add if factor > 0 else sub, product[power:end], scaled)
    product.pop()
    return list(accumulate(product))


def series(powers: _Powers, first: int, length: int, bits: float) -> Iterator[int]:
    """So many coefficients of a product of powers, each of up to `bits`, starting at `first`.

    This is J. C. P. Miller's recurrence, widened to several factors and to negative powers. If
    F is the product, then F'/F is a ratio D/C of small polynomials, and the terms in x^k of
    C xF' = xD F give coefficient k from a few earlier ones. Every factor needs a constant term.

    >>> list(series([({0: 1, 1: 1}, 4)], first=1, length=5, bits=4))
    [1, 4, 6, 4, 1]
    """
    c: Sparse = {0: 1}
    xd: Sparse = {}
    for factor, n in _shortened(powers):
        slope = {i: n * i * u for i, u in factor.items() if i}
        xd = collect([*multiply(xd, factor).items(), *multiply(c, slope).items()])
        c = multiply(c, factor)
    lags = sorted((c.keys() | xd.keys()) - {0})
    terms = [(-j, xd.get(j, 0) + j * c.get(j, 0), c.get(j, 0)) for j in lags]
    spend(length * (len(terms) + 1) * step_work(bits, longest(c) + 20))
    found = [0] * max(lags, default=0) + [first]
    yield first
    for k in range(1, length):
        total = 0
        for back, fixed, growing in terms:
            total += (fixed - k * growing) * found[back]
        found.append(total // (k * c[0]))
        yield found[-1]


def expand(powers: _Powers) -> list[int]:
    """Every coefficient of a product of positive powers."""
    length = _length(powers)
    first = prod(factor[0] ** n for factor, n in powers)
    bits = sum(n * log2(sum(factor.values())) for factor, n in powers)
    if not all(_symmetric(factor) for factor, _ in powers):
        return list(series(powers, first, length, bits))
    half = list(series(powers, first, (length + 1) // 2, bits))
    return half + half[: length // 2][::-1]


def products_to_expand(powers: _Powers) -> int:
    """The most multiplications that `expand` makes: for each coefficient, one for each lag."""
    factors = [factor for factor, _ in _shortened(powers)]
    return _length(powers) * min(prod(map(len, factors)), sum(map(max, factors)) + 1)


def _length(powers: _Powers) -> int:
    return sum(n * max(factor) for factor, n in powers) + 1


def _shortened(powers: _Powers) -> _Powers:
    """The same product, with each factor that has few jumps written as its jumps over 1 - x."""
    factors, divisions = [], 0
    for factor, n in powers:
        steps = jumps(factor)
        if 2 * len(steps) < len(factor):
            factors.append((steps, n))
            divisions += n
        else:
            factors.append((factor, n))
    return [*factors, (_ONE_MINUS_X, -divisions)] if divisions else factors


def _symmetric(factor: Sparse) -> bool:
    top = max(factor)
    return all(factor.get(top - i) == u for i, u in factor.items())
