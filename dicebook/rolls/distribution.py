"""A roll is any outcomes with exact weights. A distribution is a roll of whole numbers."""

import operator
import random
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, partialmethod, reduce
from itertools import accumulate, product
from math import ceil, floor, gcd, lcm, log2, prod, sqrt
from numbers import Integral
from numbers import Number as AnyNumber
from typing import TYPE_CHECKING, Any, NoReturn, Self

from dicebook.errors import DicebookError, brief, whole_number
from dicebook.lazy import draw
from dicebook.purity import Purity
from dicebook.rolls import showing
from dicebook.rolls.inputs import Number, as_total, exact, whole_total, whole_weights
from dicebook.rolls.limits import (
    LARGEST_TOTAL,
    TooLargeError,
    check_size,
    check_work,
    count_hands,
    limited,
    spend,
    step_work,
)
from dicebook.rolls.polynomials import Sparse, collect, expand, multiply, products_to_expand

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import Series

_Parts = tuple[tuple["Distribution", int], ...]

_MOST_SAMPLES = 10_000_000
_MOST_PARTS = 12  # kinds of dice that a sum remembers
_FEW_TOTALS = 8


class _NotNumbersError(DicebookError, AttributeError):
    """Something was asked what only a roll of whole numbers can answer."""


def _by_numbers(operation: str) -> Callable[..., Any]:
    return lambda self, *others: getattr(self.numbers(), operation)(*others)


class _MayBeNumbers:
    """Leaves all that only a `Distribution` can do to `numbers()`, which gives one or refuses."""

    if not TYPE_CHECKING:  # mypy should still catch these mistakes

        def __getattr__(self, name: str) -> Any:
            asked = name == "totals" or (name[0] != "_" and hasattr(Distribution, name))
            if asked and not isinstance(self, Distribution):
                return getattr(self.numbers(), name)
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

        # Python looks for operators on the class alone.
        for _name in "add radd sub rsub mul rmul floordiv matmul rmatmul neg lt le gt ge".split():  # noqa: SIM905
            vars()[f"__{_name}__"] = _by_numbers(f"__{_name}__")


class Roll(_MayBeNumbers):
    """Every outcome of a roll, with its exact chance. `dice`, `map` and `combine` make one.

    `faces` lists the outcomes, `weights` holds a whole number for each, and a chance is a weight
    over `denominator`. `cut_off` is 0 unless a die explodes; then it bounds the chance that the
    true outcome differs from the one here. `reading` says how notation was understood, and
    `notes` holds a sentence for each place where it may well have meant something else.

    >>> Roll({"hit": 1, "miss": 3}).pmf["hit"]
    Fraction(1, 4)
    """

    faces: tuple[Any, ...]
    weights: tuple[int, ...]
    denominator: int
    cut_off = Fraction(0)
    name = ""
    reading = ""
    notes: tuple[str, ...] = ()
    __array_ufunc__ = None  # so that a NumPy integer on the left leaves the arithmetic to us

    def __init__(self, weights: Mapping[Any, Number]) -> None:
        if not callable(getattr(weights, "items", None)):
            raise DicebookError(f"Give faces with their weights, not {brief(weights)}.")
        self._fill(whole_weights(weights))

    def _fill(self, weights: Mapping[Any, int]) -> None:
        if not weights:
            raise DicebookError("A die needs at least one face with a weight above 0.")
        listed = tuple(weights.values())
        common = gcd(listed[0], listed[-1], *listed)  # the ends often make it 1 at once
        if common > 1:
            listed = tuple(weight // common for weight in listed)
        vars(self).update(faces=tuple(weights), weights=listed, denominator=sum(listed))

    @classmethod
    def from_weights(cls, weights: Mapping[Any, int], *sources: "Roll", **known: Any) -> Self:
        """A roll from positive whole weights, unchecked, with the attributes already `known`.

        It inherits the notes and the cut-off tails of the rolls that it was made from.
        """
        made = cls.__new__(cls)
        made._fill(weights)
        if any(source.cut_off or source.notes for source in sources):
            vars(made).update(notes=notes_of(*sources), cut_off=_cut_off_of(*sources))
        vars(made).update(known)
        return made

    def having(self, **known: Any) -> Self:
        """A copy with these attributes."""
        made = type(self).__new__(type(self))
        vars(made).update(vars(self), **known)
        return made

    def weighted(self) -> Iterator[tuple[Any, int]]:
        """Each face with its weight.

        >>> list(Roll({"hit": 0.25, "miss": 0.75}).weighted())
        [('hit', 1), ('miss', 3)]
        """
        return zip(self.faces, self.weights, strict=True)

    @cached_property
    def pmf(self) -> Mapping[Any, Fraction]:
        """The exact chance of each outcome, as a mapping. An impossible one has chance 0."""
        return showing.Chances(self)

    @property
    def bits(self) -> float:
        """The length of the denominator, on which the work of every operation depends."""
        return log2(self.denominator)

    def chances(self) -> dict[Any, float]:
        """The chance of each outcome as a float: far quicker than `pmf` for many dice.

        >>> Distribution({0: 3, 1: 1}).chances()
        {0: 0.75, 1: 0.25}
        """
        return {face: weight / self.denominator for face, weight in self.weighted()}

    def map(self, function: Callable[[Any], Any]) -> Any:
        """The roll that a function makes of this one.

        The function returns a whole number, a truth value (counted as 1 or 0), another roll to
        make, or a name such as "hit" or a tuple. Without names the result is a `Distribution`.
        A function that draws random numbers, or remembers earlier calls, is refused.

        >>> d2, d4 = Distribution({1: 1, 2: 1}), Distribution({1: 1, 2: 1, 3: 1, 4: 1})
        >>> d4.map(lambda total: d2 if total == 4 else 0).pmf
        {0: 3/4, 1: 1/8, 2: 1/8}
        >>> d4.map(lambda total: "hit" if total == 4 else "miss")
        <Roll {'miss': 3/4, 'hit': 1/4}>
        """
        if not callable(function):
            raise DicebookError(f"map needs a function of the outcome, not {brief(function)}.")
        return applied(function, [self])

    def sample(self, rolls: int = 1, seed: int | None = None) -> list[Any]:
        """Simulated outcomes. The same seed gives the same ones.

        >>> Distribution({1: 1, 2: 1, 3: 2}).sample(5, seed=1)
        [2, 1, 3, 1, 3]
        """
        rolls = whole_number(rolls, "rolls", most=_MOST_SAMPLES)
        below = random.Random(None if seed is None else whole_number(seed, "seed")).randrange
        edges = list(accumulate(self.weights))
        return [self.faces[bisect_right(edges, below(self.denominator))] for _ in range(rolls)]

    def numbers(self) -> "Distribution":
        """This roll as a `Distribution`, or a refusal that names an outcome that is no total."""
        made = simplest(self)
        if isinstance(made, Distribution):
            return made
        odd = next(face for face in self.faces if as_total(face) is None)
        raise _NotNumbersError(
            f"This needs whole numbers within 10^18 of 0, and the roll can show {brief(odd)}. "
            "Turn names into numbers with map first, and pass notation through dice()."
        )

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A roll cannot be changed. Make a new one.")

    def __bool__(self) -> NoReturn:
        raise DicebookError(
            "A roll is neither true nor false, and a comparison of rolls is itself a roll, whose "
            "mean is its chance. To act on what was rolled, use map or combine."
        )

    def __eq__(self, other: object) -> Any:
        if isinstance(other, Roll):
            return _Agreement(dict(self.weighted()) == dict(other.weighted()))
        if not isinstance(other, AnyNumber | str | tuple):
            return NotImplemented
        if isinstance(self, Distribution) and not isinstance(other, AnyNumber):
            _operand(other)  # refuses it
        if isinstance(other, AnyNumber) and all(isinstance(f, str | tuple) for f in self.faces):
            self.numbers()  # refuses it: `pool("2d6") == 7` would never hold
        ways = sum(weight for face, weight in self.weighted() if face == other)
        return _indicator(ways, self.denominator, self)

    def __ne__(self, other: object) -> Any:
        equal = self == other
        return 1 - equal if isinstance(equal, Distribution) else _Agreement(not equal)

    def __hash__(self) -> int:
        return hash((frozenset(self.faces), self.denominator))

    def __repr__(self) -> str:
        return showing.with_notes(self._title(), self.notes, self.reading)

    def _title(self) -> str:
        return f"<Roll {self.pmf!r}>"


class Distribution(Roll):
    """A roll of whole numbers, whose `totals` are its faces in rising order.

    Distributions add, subtract, multiply, divide (`//`) and compare as separate rolls do.
    `2 * d` doubles one roll, while `2 @ d` adds two, and `d @ e` adds as many of `e` as `d` shows.
    `d == 6` is a roll of 1 or 0, while `d == e` asks whether all their chances agree.

    >>> d6 = Distribution({face: 1 for face in range(1, 7)})
    >>> (2 @ d6).pmf[7], (2 * d6).pmf[7], (d6 - d6).variance, (d6 > d6).mean
    (Fraction(1, 6), Fraction(0, 1), Fraction(35, 6), Fraction(5, 12))
    """

    totals: tuple[int, ...]
    _sum_of: _Parts = ()  # remembered, so that the recurrence can add two large sums of dice

    def __init__(self, weights: Mapping[int, Number]) -> None:
        self._fill(collect((whole_total(f, "A face"), w) for f, w in Roll(weights).weighted()))

    def _fill(self, weights: Mapping[int, int]) -> None:
        totals = sorted(weights)
        if totals and max(-totals[0], totals[-1]) > LARGEST_TOTAL:
            raise TooLargeError("The totals would pass 10^18. Count in larger units.")
        super()._fill(weights if totals == list(weights) else {t: weights[t] for t in totals})
        vars(self)["totals"] = self.faces
        spend(len(totals) * (600 + self.bits / 15))

    @cached_property
    def mean(self) -> Fraction:
        """The exact mean."""
        return Fraction(sum(map(operator.mul, self.totals, self.weights)), self.denominator)

    @cached_property
    def variance(self) -> Fraction:
        """The exact variance."""
        return Fraction(sum(t * t * w for t, w in self.weighted()), self.denominator) - self.mean**2

    @property
    def sd(self) -> float:
        """The standard deviation."""
        return sqrt(self.variance)

    def probability(
        self, at_least: Number | None = None, at_most: Number | None = None
    ) -> Fraction:
        """The exact chance of a total between the two bounds, ends included.

        >>> Distribution({1: 1, 2: 1, 3: 2}).probability(at_least=2)
        Fraction(3, 4)
        """
        low = self.totals[0] if at_least is None else ceil(exact(at_least, "at_least"))
        high = self.totals[-1] if at_most is None else floor(exact(at_most, "at_most"))
        inside = self.weights[bisect_left(self.totals, low) : bisect_right(self.totals, high)]
        return Fraction(sum(inside), self.denominator)

    def quantile(self, chance: Number) -> int:
        """The smallest total such that it or less comes up with at least this chance.

        >>> Distribution({1: 1, 2: 1, 3: 2}).quantile(0.5)
        2
        """
        share = exact(chance, "The chance")
        if not 0 <= share <= 1:
            raise DicebookError(f"The chance must be from 0 to 1, as in 0.95, not {brief(chance)}.")
        wanted = ceil(share * self.denominator)
        running = zip(self.totals, accumulate(self.weights), strict=True)
        return next(total for total, reached in running if reached >= wanted)

    def to_series(self) -> "Series[float]":
        """The chances as a pandas Series of floats, indexed by total.

        >>> Distribution({0: 3, 1: 1}).to_series().to_dict()
        {0: 0.75, 1: 0.25}
        """
        from pandas import Series

        return Series(self.chances(), name="chance").rename_axis("total")

    def plot(self, title: str = "") -> "Figure":
        """A Matplotlib figure of the chances.

        >>> Distribution({0: 3, 1: 1}).plot("Mostly nothing").get_suptitle()
        'Mostly nothing'
        """
        figure: Figure = draw("rolls.distribution", self, title)
        return figure

    def __add__(self, other: "Distribution | int") -> "Distribution":
        other = _operand(other)
        length = (self.span + other.span) // (gcd(self.step, other.step) or 1) + 1
        pairs = len(self.totals) * len(other.totals)
        check_size(min(length, pairs), self.bits + other.bits)
        parts = tuple(collect([*self.parts, *other.parts]).items())
        if len(parts) > _MOST_PARTS:
            parts = ()
        both_large = min(len(self.totals), len(other.totals)) > _FEW_TOTALS
        if parts and both_large and products_to_expand(_powers(parts)) < pairs:
            weights = _by_recurrence(parts, self.totals[0] + other.totals[0])
        else:
            weights = multiply(dict(self.weighted()), dict(other.weighted()))
        made = Distribution.from_weights(weights, self, other, _sum_of=parts)
        if made.cut_off:
            return made.having(mean=self.mean + other.mean, variance=self.variance + other.variance)
        return made

    def __mul__(self, other: "Distribution | int") -> "Distribution":
        other = _operand(other)
        made = self._paired(other, operator.mul, self._largest * other._largest)
        die, factor = (self, other) if len(other.totals) == 1 else (other, self)
        if len(factor.totals) == 1 and factor.totals[0]:
            made = made.having(_sum_of=tuple((part * factor, n) for part, n in die._sum_of))
        if made.cut_off:
            mean = self.mean * other.mean
            return made.having(mean=mean, variance=self._square * other._square - mean**2)
        return made

    def __floordiv__(self, other: "Distribution | int") -> "Distribution":
        other = _operand(other)
        if 0 in other.pmf:
            raise DicebookError("This can divide by zero. Divide by something that is never 0.")
        return self._paired(other, operator.floordiv, self._largest)

    def __rmatmul__(self, n: int) -> "Distribution":
        if type(n) is not int or not 0 <= n <= LARGEST_TOTAL:  # the full check is slow at first
            n = whole_number(n, "The n in n @ dice", most=LARGEST_TOTAL)
        if n == 0:
            return _operand(0)
        return self if n == 1 else self._repeated(n)

    def __neg__(self) -> "Distribution":
        return self * -1

    def __sub__(self, other: "Distribution | int") -> "Distribution":
        return self + -_operand(other)

    def __rsub__(self, other: int) -> "Distribution":
        return -self + other

    def __rfloordiv__(self, other: int) -> "Distribution":
        return _operand(other) // self

    def __truediv__(self, other: object) -> "Distribution":
        raise DicebookError("Totals are whole numbers. Use // to divide and round down.")

    def __matmul__(self, other: "Distribution") -> "Distribution":
        if isinstance(other, AnyNumber):
            raise DicebookError("The number of rolls goes on the left of @, as in 3 @ dice('d6').")
        other = _operand(other)
        if self.totals[0] < 0:
            raise DicebookError(
                "The number of rolls can be below 0. Put a floor under it, as in max(d4-2, 0)."
            )
        if len(self.totals) == 1:
            total = self.totals[0] @ other
            return total.having(notes=notes_of(self, other)) if self.notes else total
        if other.step:  # every sum is held at once, and n rolls have over n totals and n bits
            check_size(sum(self.totals), self.totals[-1])
        largest_first = sorted(self.weighted(), reverse=True)  # so that a refusal comes soon
        with limited():
            return mixture(((n @ other, weight) for n, weight in largest_first), self).numbers()

    def compared(self, holds: Callable[[Any, Any], bool], other: Any) -> "Distribution":
        """Whether `holds` for this total and another roll's, or a number."""
        if isinstance(other, AnyNumber):
            other = Roll.from_weights({exact(other, "What a roll is compared with"): 1})
        else:
            other = _operand(other)
        spend(len(other.faces) * (2000 + step_work(self.bits, other.bits)))
        running = [0, *accumulate(self.weights)]
        ways = 0
        for bound, weight in other.weighted():
            below = running[bisect_left(self.totals, bound)]
            up_to = running[bisect_right(self.totals, bound)]
            sides = {-1: below, 0: up_to - below, 1: self.denominator - up_to}
            ways += weight * sum(share for side, share in sides.items() if holds(side, 0))
        return _indicator(ways, self.denominator * other.denominator, self, other)

    __gt__ = partialmethod(compared, operator.gt)
    __ge__ = partialmethod(compared, operator.ge)
    __lt__ = partialmethod(compared, operator.lt)
    __le__ = partialmethod(compared, operator.le)
    __radd__ = __add__
    __rmul__ = __mul__

    def _title(self) -> str:
        return f"<Distribution {showing.summary(self)}>"

    def _repr_html_(self) -> str:
        return showing.with_notes_html(showing.totals_table(self), self.notes, self.reading)

    def polynomial(self, step: int) -> Sparse:
        """The weights by the number of steps above the lowest total."""
        low = self.totals[0]
        return {(total - low) // step: weight for total, weight in self.weighted()}

    @property
    def parts(self) -> _Parts:
        """Dice, each with its number, whose sum this is apart from a constant."""
        if len(self.totals) == 1:
            return ()
        return self._sum_of or ((self, 1),)

    @cached_property
    def step(self) -> int:
        """The spacing of the lattice on which the totals lie, or 0 for a constant."""
        return gcd(*(total - self.totals[0] for total in self.totals))

    @property
    def span(self) -> int:
        """The highest total less the lowest."""
        return self.totals[-1] - self.totals[0]

    @property
    def dense(self) -> bool:
        """Whether the totals fill at least half of their lattice."""
        return self.span < 2 * len(self.totals) * self.step

    @property
    def _largest(self) -> int:
        return max(-self.totals[0], self.totals[-1])

    @property
    def _square(self) -> Fraction:
        """The mean of the square, which like `mean` is that of the uncut dice where it can be."""
        return self.variance + self.mean**2

    def _paired(
        self, other: "Distribution", join: Callable[[int, int], int], largest: int
    ) -> "Distribution":
        pairs = len(self.totals) * len(other.totals)
        check_size(min(pairs, 2 * largest + 1), self.bits + other.bits)
        weights = multiply(dict(self.weighted()), dict(other.weighted()), join)
        return Distribution.from_weights(weights, self, other)

    def _repeated(self, n: int) -> "Distribution":
        parts = tuple((part, n * count) for part, count in self.parts)
        length = n * self.span // (self.step or 1) + 1
        check_size(min(length, count_hands(n, len(self.totals))), n * self.bits)
        # Adding one roll at a time pairs each total with every hand of fewer rolls.
        pairs = len(self.totals) * count_hands(n - 1, len(self.totals) + 1)
        if not parts:
            weights = {n * self.totals[0]: 1}
        elif self.dense or products_to_expand(_powers(parts)) < pairs:
            weights = _by_recurrence(parts, n * self.totals[0])
        else:
            check_work(pairs * step_work(n * self.bits, self.bits))
            weights = reduce(multiply, [dict(self.weighted())] * n)
        made = Distribution.from_weights(weights, self, _sum_of=parts)
        if self.cut_off:
            mean, variance = n * self.mean, n * self.variance
            return made.having(cut_off=n * self.cut_off, mean=mean, variance=variance)
        return made


class _Agreement(_MayBeNumbers):
    """Whether two rolls have the same chances. As a number it would pass for their tying."""

    def __init__(self, same: bool) -> None:
        self._same = same

    def __bool__(self) -> bool:
        return self._same

    def __eq__(self, other: object) -> bool:
        return other == self._same

    def __repr__(self) -> str:
        return repr(self._same)

    def numbers(self) -> NoReturn:
        raise _NotNumbersError(
            "Between two rolls, == asks whether all their chances agree. For a roll that is 1 when "
            "they tie, write a - b == 0. For the plain truth value, write bool(a == b)."
        )


def notes_of(*rolls: Roll) -> tuple[str, ...]:
    """The notes of all these rolls, each once."""
    return tuple(dict.fromkeys(note for roll in rolls for note in roll.notes))


def _cut_off_of(*rolls: Roll) -> Fraction:
    return sum((roll.cut_off for roll in rolls), Fraction(0))


def simplest(roll: Roll) -> Roll:
    """The roll as a `Distribution` if its faces are all whole numbers, and otherwise as it is."""
    if isinstance(roll, Distribution) or any(as_total(face) is None for face in roll.faces):
        return roll
    return Distribution.from_weights({int(face): w for face, w in roll.weighted()}, roll)


def check_names(names: Iterable[Any]) -> None:
    """Refuse a name that holds a roll."""
    for name in names:
        if any(isinstance(part, Roll) for part in (name if isinstance(name, tuple) else (name,))):
            raise DicebookError(
                f"The outcome {brief(name)} holds a roll, which would never be rolled. Give "
                "several dice one by one, as in pool(*rolls), and use map to roll on from a result."
            )


def applied(function: Callable[..., Any], rolls: Sequence[Roll]) -> Roll:
    """The roll that a user's function makes of separate rolls, if that function is pure."""
    advice = "To roll again, return a roll, or give combine one more."
    watch = Purity("The function", advice, seconds=0.02)  # a table may make hundreds of rolls
    falls = list(product(*(roll.faces for roll in rolls)))
    answers = []

    def ask(fall: tuple[Any, ...]) -> tuple[bool, Any]:
        # The flag keeps a roll from being compared with a total, which would give another roll.
        outcome = _outcome(function(*fall), fall)
        return isinstance(outcome, Roll), outcome

    def outcomes() -> Iterator[Any]:
        for fall in falls:  # one at a time, so that `mixture` can stop rolls that grow too large
            answers.append(ask(fall))
            yield answers[-1][1]

    weights = map(prod, product(*(roll.weights for roll in rolls)))
    made = mixture(zip(outcomes(), weights, strict=True), *rolls)
    watch.check(ask, falls, answers, _described)
    return made


def _described(fall: tuple[Any, ...]) -> str:
    return ", ".join(map(brief, fall))


def _outcome(value: Any, fall: tuple[Any, ...]) -> Any:
    """What a user's function returned for some faces: a total, a roll or a name."""
    if type(value) is int and abs(value) <= LARGEST_TOTAL:  # by far the commonest
        return value
    if isinstance(value, Roll):
        return simplest(value)
    total = as_total(bool(value) if isinstance(value, _Agreement) else value)
    if total is not None:
        return total
    if isinstance(value, AnyNumber):
        whole_total(value, f"The result for {_described(fall)}")
    if value is not None and not isinstance(value, Iterator):
        with suppress(TypeError):
            hash(value)
            return value
    raise DicebookError(
        f"The result for {_described(fall)} must be a whole number, a truth value, a roll, or a "
        f"name such as 'hit' or a tuple, not {brief(value)}."
    )


def mixture(cases: Iterable[tuple[Any, int]], *sources: Roll) -> Roll:
    """With each weight, the outcome or the further roll beside it. The `sources` chose the case."""
    plain: dict[Any, int] = {}
    rolls: dict[int, Roll] = {}  # by identity, which is far quicker than by their chances
    shares: Counter[int] = Counter()
    scale, faces = 1, 0
    for case, weight in cases:
        if not isinstance(case, Roll):
            plain[case] = plain.get(case, 0) + weight
            continue
        if id(case) not in rolls:
            rolls[id(case)] = case
            scale = lcm(scale, case.denominator)
            faces += len(case.faces)
            check_size(faces, (scale * weight).bit_length() / 2)
        shares[id(case)] += weight
    check_names(plain)
    spend(faces * step_work(scale.bit_length() / 2, scale.bit_length() / 2))
    further = [(rolls[key], weight) for key, weight in shares.items()]
    found = {face: weight * scale for face, weight in plain.items()}
    for roll, weight in further:
        factor = weight * (scale // roll.denominator)
        for face, ways in roll.weighted():
            found[face] = found.get(face, 0) + factor * ways
    made = simplest(Roll.from_weights(found, *sources, *rolls.values()))
    if not any(roll.cut_off for roll in rolls.values()):
        return made

    # Only one of the further rolls is made, so their tails and uncut moments are averaged.
    whole = sum(plain.values()) + shares.total()
    tails = sum(weight * roll.cut_off for roll, weight in further)
    made = made.having(cut_off=_cut_off_of(*sources) + tails / whole)
    if not isinstance(made, Distribution):
        return made
    each = [(_operand(case), weight) for case, weight in [*plain.items(), *further]]
    mean = Fraction(sum(weight * roll.mean for roll, weight in each), whole)
    square = Fraction(sum(weight * roll._square for roll, weight in each), whole)
    return made.having(mean=mean, variance=square - mean**2)


def _operand(value: object) -> Distribution:
    if isinstance(value, Roll):
        return value.numbers()
    if isinstance(value, Integral) and not isinstance(value, bool):
        return Distribution.from_weights({whole_total(value, "A number"): 1})
    raise DicebookError(
        f"A distribution combines with another or with a whole number, not {brief(value)}. "
        "Pass notation through dice() first, and use map for other arithmetic."
    )


def _indicator(ways: int, all_ways: int, *sources: Roll) -> Distribution:
    return Distribution.from_weights(collect([(0, all_ways - ways), (1, ways)]), *sources)


def _powers(parts: _Parts) -> list[tuple[Sparse, int]]:
    """The dice as polynomials on the lattice that they share, each with its power."""
    step = gcd(*(part.step for part, _ in parts))
    return [(part.polynomial(step), n) for part, n in parts]


def _by_recurrence(parts: _Parts, lowest: int) -> Sparse:
    step = gcd(*(part.step for part, _ in parts))
    return {lowest + i * step: weight for i, weight in enumerate(expand(_powers(parts))) if weight}
