"""Several rolls at once: a pool of dice read as one hand, and functions of separate rolls."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from math import log2, prod
from typing import Any

from dicebook.errors import DicebookError, brief, whole_number
from dicebook.rolls.distribution import Distribution, Roll, applied, notes_of
from dicebook.rolls.hands import Hands, Keep, hands, with_more
from dicebook.rolls.keep import kept
from dicebook.rolls.limits import (
    MOST_FACES,
    MOST_WORK,
    TooLargeError,
    check_size,
    count_hands,
    limited,
    spend,
    step_work,
)
from dicebook.rolls.notation import pooled
from dicebook.rolls.polynomials import Sparse
from dicebook.rolls.reader import Dice, dice, numeric


class Pool(Roll):
    """Dice thrown together. Each outcome is a tuple of their faces, lowest first.

    >>> pool("2d2")
    <Roll {(1, 1): 1/4, (1, 2): 1/2, (2, 2): 1/4}>
    """

    _kinds: Sequence[tuple[Roll, int]]

    def __init__(self, kinds: Sequence[tuple[Roll, int]], notes: tuple[str, ...] = ()) -> None:
        cut_off = sum((n * die.cut_off for die, n in kinds), Fraction(0))
        vars(self).update(_kinds=kinds, notes=notes, cut_off=cut_off)

    def highest(self, n: int = 1) -> Distribution:
        """The sum of the n highest faces, without going through every hand.

        >>> pool("d8", "d6", "d10").highest(2).mean
        Fraction(355, 32)
        """
        return self._kept(n, high=True)

    def lowest(self, n: int = 1) -> Distribution:
        """The sum of the n lowest faces, without going through every hand.

        >>> pool("2d20").lowest().mean
        Fraction(287, 40)
        """
        return self._kept(n, high=False)

    @limited()
    def _kept(self, k: int, high: bool) -> Distribution:
        ranks = range(sum(n for _, n in self._kinds))
        k = whole_number(k, "The number of dice to keep", most=len(ranks))
        kinds = [(die.numbers(), n) for die, n in self._kinds]
        return kept(kinds, Keep(True, high, k)(ranks)).having(notes=self.notes)

    def _title(self) -> str:
        try:
            return super()._title()
        except TooLargeError:
            return f"<Pool of {sum(n for _, n in self._kinds):,} dice, too many hands to list>"

    # The hands are listed when first asked for, since `highest` can do without them.
    faces = property(lambda self: self._listed.faces)
    weights = property(lambda self: self._listed.weights)
    denominator = property(lambda self: self._listed.denominator)

    @cached_property
    def _listed(self) -> Roll:
        faces = list(dict.fromkeys(face for die, _ in self._kinds for face in die.faces))
        with suppress(TypeError):  # names of several kinds have no order but the one given
            faces = sorted(faces)
        rank = {face: place for place, face in enumerate(faces)}
        kinds = [({rank[f]: w for f, w in die.weighted()}, n) for die, n in self._kinds]
        kinds.sort(key=lambda kind: len(kind[0]))
        _check_hands(kinds)
        with limited():
            found: Hands = hands(*kinds[0]) if kinds else {(): 1}
            for die, n in kinds[1:]:
                found = with_more(found, die, n)
        named = faces.__getitem__
        return Roll.from_weights({tuple(map(named, hand)): found[hand] for hand in sorted(found)})


def pool(*rolls: Dice) -> Pool:
    """Dice thrown together, whose outcome is the tuple of their faces, lowest first.

    Notation such as "6d6" is six dice. Any other roll is one die, which shows its total.

    >>> pool("6d6").map(lambda faces: faces.count(1) > 3).mean
    Fraction(203, 23328)
    """
    if not rolls:
        raise DicebookError("A pool needs some dice, as in pool('5d6') or pool('d8', 'd6').")
    members = [pooled(roll) if isinstance(roll, str) else (dice(roll), 1) for roll in rolls]
    kinds: Counter[Roll] = Counter()
    for die, n in members:
        kinds[die] += n
    return Pool(list((+kinds).items()), notes_of(*(die for die, _ in members)))


def combine(function: Callable[..., Any], *rolls: Dice) -> Any:
    """The roll that a function makes of separate rolls, which it takes in this order.

    The function returns what a function given to `map` does.

    >>> combine(lambda a, b, c: (a + 2 > b) + (a + 2 > c), "d6", "d10", "d10").pmf
    {0: 199/600, 1: 131/300, 2: 139/600}
    """
    if not callable(function) or not rolls:
        raise DicebookError(
            "combine takes a function and then its rolls, as in combine(max, 'd6', 'd8'), "
            f"not {brief((function, *rolls))}."
        )
    each = [dice(roll) for roll in rolls]
    ways, bits = prod(len(roll.faces) for roll in each), sum(roll.bits for roll in each)
    if ways > MOST_WORK / (1000 + len(each) * step_work(bits / 2, bits / 2)):
        raise TooLargeError(
            "These rolls can fall in too many ways. Combine fewer at once, or use a pool."
        )
    return applied(function, each)


def chances_of_beating(rolls: Sequence[Dice]) -> list[Fraction]:
    """For each roll, its chance of a higher total than all the others. Ties take the rest.

    >>> chances_of_beating(["2d6+1", "d12"])
    [Fraction(7, 12), Fraction(145, 432)]
    """
    is_list = isinstance(rolls, Iterable) and not isinstance(rolls, str)
    each = [numeric(roll) for roll in rolls] if is_list else []
    if not each:
        raise DicebookError(f"Give a list of rolls, such as ['2d6', 'd12'], not {brief(rolls)}.")
    bits, totals = sum(roll.bits for roll in each), sum(len(roll.totals) for roll in each)
    spend(totals * len(each) * step_work(bits, bits / len(each)))
    weights = [dict(roll.weighted()) for roll in each]
    below, wins = [0] * len(each), [0] * len(each)
    for total in sorted(set().union(*weights)):
        here = [roll.get(total, 0) for roll in weights]
        for i, weight in enumerate(here):
            if weight:
                wins[i] += weight * prod(below[:i] + below[i + 1 :])
        below = [lower + weight for lower, weight in zip(below, here, strict=True)]
    return [Fraction(won, prod(below)) for won in wins]


def _check_hands(kinds: Sequence[tuple[Sparse, int]]) -> None:
    most, n = 1, 0
    faces: set[int] = set()
    for die, more in kinds:
        n += more
        faces.update(die)
        most = min(most * count_hands(more, len(die)), count_hands(n, len(faces)))
    if most > MOST_FACES or most * n > 20 * MOST_FACES:
        raise TooLargeError(
            f"This pool has too many hands to list: at most {MOST_FACES:,}. Use fewer dice, or "
            "give each fewer faces with map first. Its highest and lowest need no list."
        )
    check_size(most, sum(more * log2(sum(die.values())) for die, more in kinds))
