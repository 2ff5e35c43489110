"""Every hand that some dice can show: the way to answer what has no short cut."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import comb

from dicebook.rolls.distribution import Distribution
from dicebook.rolls.limits import check_size, check_work, count_hands, spend, step_work
from dicebook.rolls.polynomials import Sparse, collect, longest

Faces = Callable[[int], bool]
_Hand = tuple[int, ...]  # lowest first
Hands = dict[_Hand, int]


def hands(die: Sparse, n: int) -> Hands:
    """Each hand of n like dice with its weight, going up the faces to say how many show each.

    >>> hands({1: 1, 2: 3}, 2)
    {(1, 1): 1, (2, 2): 9, (1, 2): 6}
    """
    made = count_hands(n, len(die))
    check_size(made * n // 20, 0)  # twenty dice in a hand take the memory of one weight
    spend(_work(made, n, n * longest(die)))
    found: Hands = {}
    begun: list[tuple[_Hand, int, int]] = [((), 1, n)]  # a hand, its weight and the dice left
    for place, (face, weight) in enumerate(sorted(die.items()), 1):
        for hand, ways, left in begun[:]:
            found[hand + (face,) * left] = ways * weight**left
            if left > 1 and place < len(die):
                begun += [
                    (hand + (face,) * alike, ways * comb(left, alike) * weight**alike, left - alike)
                    for alike in range(1, left)
                ]
    return found


def with_more(before: Hands, die: Sparse, n: int) -> Hands:
    """The hands after n more dice, of any one kind, have joined them."""
    for left in range(n, 0, -1):
        work = _work(len(before) * len(die), len(next(iter(before))), longest(before))
        check_work(left * work)  # no later die costs less
        spend(work)
        before = collect(
            (tuple(sorted((*hand, face))), ways * weight)
            for hand, ways in before.items()
            for face, weight in die.items()
        )
    return before


@dataclass(frozen=True)
class Keep:
    """Keep or drop so many of the highest or the lowest dice."""

    keep: bool
    high: bool
    dice: int

    def __call__(self, ranks: range) -> range:
        left = self.dice if self.keep else len(ranks) - self.dice
        return ranks[len(ranks) - left :] if self.keep == self.high else ranks[:left]

    def after(self, before: Hands) -> Iterator[tuple[_Hand, int]]:
        """The hands that come of these."""
        spend(2000 * len(before))
        for hand, weight in before.items():
            ranks = self(range(len(hand)))
            yield hand[ranks.start : ranks.stop], weight


@dataclass(frozen=True)
class Redraw:
    """For each die that shows one of these faces, roll `fresh`: in its place, or as well.

    With a `limit`, no more than so many are rolled as well.
    """

    faces: Faces
    fresh: Distribution
    replaces: bool
    limit: int | None = None

    def after(self, before: Hands) -> Iterator[tuple[_Hand, int]]:
        most = max(map(len, before))
        spend(len(before) * most * 1000)
        counts = [min(sum(map(self.faces, hand)), self.limit or most) for hand in before]
        made = sum(count_hands(n, len(self.fresh.totals)) for n in counts)
        bits = longest(before) + most * self.fresh.bits
        check_size(made, bits)
        spend(_work(made, 2 * most, bits))
        drawn = cache(lambda n: hands(dict(self.fresh.weighted()), n))
        for (hand, weight), n in zip(before.items(), counts, strict=True):
            stay = tuple(face for face in hand if not (self.replaces and self.faces(face)))
            share = weight * self.fresh.denominator ** (most - n)
            for new, ways in drawn(n).items():
                yield tuple(sorted(stay + new)), share * ways


Step = Keep | Redraw


def hand_by_hand(
    die: Distribution, n: int, steps: Sequence[Step], score: Callable[[int], int] | None
) -> Distribution:
    """The total, or the score, of n dice after these steps."""
    check_size(count_hands(n, len(die.totals)), n * die.bits)
    found = hands(dict(die.weighted()), n)
    for step in steps:
        found = collect(step.after(found))
    totals = ((sum(map(score or int, hand)), weight) for hand, weight in found.items())
    return Distribution.from_weights(collect(totals), cut_off=n * len(steps) * die.cut_off)


def _work(made: int, dice: int, bits: float) -> float:
    """The work of making so many hands of so many dice."""
    return made * (600 + 40 * dice + step_work(bits))
