"""The law of a reward's total, by pushing chance forward along a chain.

The chance of being at each node is kept apart for each total so far, which is its level. Chance
moves within a level along steps without the reward, and to another level along steps with it.
"""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count
from typing import Any, NamedTuple, TypeAlias

from dicebook.errors import DicebookError
from dicebook.games.components import Components, components
from dicebook.games.exact import Allowance, Equation, TooSlow, eliminate, total
from dicebook.games.graph import END, Amount, Arrays, Graph, results
from dicebook.games.kernels import Floats, Ints, fastest, floats
from dicebook.games.linear import ROUNDING
from dicebook.games.watch import tick

_MOST_CELLS = 100_000_000
# Totals without a bound are followed until so little is left, or until so much work is done.
_TAIL, _MOST_LEVELS, _MOST_WORK = 1e-9, 2_000_000, 2e9
# A total, the chance of ending on it with each result, and the chance that is still to end.
Level: TypeAlias = tuple[int, Sequence[Any], Any]
# The chance of each level, the chance that is left over, and a bound on the error of the first.
_Law: TypeAlias = tuple[dict[int, Any], Any, float]


def result_numbers(chain: Graph, players: int) -> Ints:
    """For each label, the place of its result in `results`, or -1 if the game goes on."""
    number: dict[Any, int] = {result: i for i, result in enumerate(results(players))}
    return array("i", [number.get(step.result, -1) for step in chain.steps])


def in_units(amounts: Sequence[Amount]) -> tuple[Fraction, list[int]]:
    """The largest unit of which all are multiples, and those. It is negative if none is positive.

    >>> in_units([0, -1, Fraction(-3, 2)])
    (Fraction(-1, 2), [0, 2, 3])
    """
    common = math.gcd(*(amount.numerator for amount in amounts)) or 1
    unit = Fraction(common, math.lcm(*(amount.denominator for amount in amounts)))
    if min(amounts) < 0 and max(amounts) <= 0:
        unit = -unit
    return unit, [int(amount / unit) for amount in amounts]


class Tally(NamedTuple):
    """A count over a game of `players` that starts at a chain's `root`: `amounts` by label."""

    chain: Graph
    root: int
    amounts: Sequence[int]
    players: int

    def reached(self) -> Components:
        return components(self.chain.offsets, self.chain.targets, array("I", [self.root]))

    def within_level(self) -> Components:
        """The components of what play can reach, joined only by steps that add nothing."""
        chain, amounts = self.chain, self.amounts
        edges = zip(chain.targets, chain.labels, strict=True)
        targets = array("I", (END if amounts[label] else target for target, label in edges))
        return components(chain.offsets, targets, self.reached().order)

    def is_bounded(self) -> bool:
        """Whether only so many totals are possible, because no loop adds anything."""
        chain = self.chain
        return not any(
            self.amounts[chain.labels[e]] and chain.targets[e] in members
            for members in map(set, self.reached().members())
            for node in members
            for e in chain.edges(node)
        )

    def stride(self) -> int:
        """The largest amount after which the game goes on."""
        steps = zip(self.amounts, self.chain.steps, strict=True)
        return max((abs(amount) for amount, step in steps if not step.result), default=0)


def _exact_levels(tally: Tally, allowance: Allowance) -> Iterator[Level]:
    """The levels in Fractions. Unless amounts are negative they rise, and none comes twice.

    Chances are held as weights out of one `whole`, by level and by a node. A game that has ended is
    held under `~result`, which is negative and so cannot be taken for a node.
    """
    chain, root, amounts, players = tally
    numbers = result_numbers(chain, players)
    exits: dict[tuple[int, int], int] = {}

    def equation_of(node: int) -> Equation:
        """Each way out of the level has a key of its own, beyond those of the nodes."""
        row = Equation()
        for e, weight in zip(chain.edges(node), chain.dice[chain.kinds[node]], strict=True):
            key, label = chain.targets[e], chain.labels[e]
            if amounts[label] or key == END:
                target = ~numbers[label] if key == END else key
                key = exits.setdefault((amounts[label], target), len(chain) + len(exits))
            row[key] = row.get(key, 0) + weight
        return row

    rows = eliminate(tally.within_level(), equation_of, allowance)
    totals = {node: total(row) for node, row in rows.items()}
    ways_out = {key: way for way, key in exits.items()}
    levels: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    levels[0][root] = whole = 1
    next_level = min if min(amounts) >= 0 else lambda levels: next(iter(levels))
    while levels:
        level = next_level(levels)
        nodes = [node for node in levels[level] if node >= 0]
        scale = math.lcm(*(totals[node] for node in nodes))  # So that every share is whole.
        whole *= scale
        products = sum(len(rows[node]) for node in nodes) + sum(map(len, levels.values()))
        allowance.spend(products // 4, whole.bit_length() // 4)
        allowance.spend(10 * max(players, 2) + 2 * len(levels), whole.bit_length())
        for held in levels.values():
            for key in held:
                held[key] *= scale
        for node, share in [(node, levels[level].pop(node) // totals[node]) for node in nodes]:
            for key, weight in rows[node].items():
                amount, target = ways_out[key]
                levels[level + amount][target] += share * weight
        ended = levels.pop(level)
        left = Fraction(sum(sum(held.values()) for held in levels.values()), whole)
        yield level, [Fraction(ended[~result], whole) for result in range(players + 2)], left


class _Tables(NamedTuple):
    """What `_push` works on. Level `n` is kept in row `n % len(held)`.

    Only the levels near the one in hand hold any chance, so an emptied row serves a later level.
    `mass` has each row's chance of each node, and `held` each row's sum. `ended` has `width`
    results for each level. `amounts` and `results` are by label, and `order` is that of a sweep.
    """

    mass: Floats
    held: Floats
    ended: Floats
    width: int
    amounts: Ints
    results: Ints
    order: Ints


class Flow:
    """The levels in floats, of which so many `rows` can hold chance at once."""

    def __init__(self, tally: Tally, rows: int = 2, start: int = 0) -> None:
        chain, root, amounts, players = tally
        self.chain = chain
        self.width = players + 2
        if max(rows * len(chain), (start + max(amounts)) * self.width) > _MOST_CELLS:
            raise DicebookError(
                "This game has too many states and totals to follow them all. Count the points in "
                "larger units, write thirds and the like as Fractions, or use simulate."
            )
        mass, self.held, self.ended = floats(rows * len(chain)), floats(rows), floats(0)
        mass[start % rows * len(chain) + root] = self.held[start % rows] = 1
        by_label = array("i", amounts), result_numbers(chain, players)
        order = tally.within_level().order[::-1]
        self.tables = _Tables(mass, self.held, self.ended, self.width, *by_label, order)
        self.highest_amount = max(*amounts, 0)
        self.edges_visited = self.levels_pushed = 0

    def push(self, first: int, last: int) -> float:
        """Empty the levels from `first` up to `last` in turn. Returns the mean steps taken."""
        self.ended += floats((last + self.highest_amount) * self.width - len(self.ended))
        self.levels_pushed += last - first
        # Solving a graph passes over it some fifty times, so a long flow counts as a large graph.
        push = fastest(_push, len(self.chain.targets) * (1 + self.levels_pushed // 50))
        steps, visited = push(self.chain.arrays, self.tables, first, last)
        if visited < 0:
            raise DicebookError(
                "This game can go on too long within one turn, or without scoring, to follow it in "
                "floats. Ask for lengths('rolls'), or use simulate."
            )
        self.edges_visited += visited
        tick()
        return steps

    def levels(self) -> Iterator[tuple[int, Sequence[float], float, float]]:
        """Each `Level` in turn for ever, with the mean steps that are taken on it."""
        for level in count():
            steps = self.push(level, level + 1)
            end = (level + 1) * self.width
            left = sum(self.held) + sum(self.ended[end:])
            yield level, self.ended[end - self.width : end], left, steps

    def pmf(self, start: int = 0) -> dict[int, float]:
        """The chance of having ended on each level, counted from `start`."""
        by_result = (self.ended[result :: self.width] for result in range(self.width))
        chances = map(sum, zip(*by_result, strict=True))
        return {level: chance for level, chance in enumerate(chances, -start) if chance}

    def rounding(self) -> float:
        return 2 * ROUNDING * self.edges_visited


def _push(chain: Arrays, tables: _Tables, first: int, last: int) -> tuple[float, int]:
    """Returns the mean steps, and the edges visited or -1 for too many."""
    mass, held, ended, width, amounts, results, order = tables
    size, rows = len(chain.kinds), len(held)
    steps, visited = 0.0, 0
    for level in range(first, last):
        here = level % rows
        most, sweeps = 0.0, 0
        while held[here]:
            held[here] = 0.0
            sweeps += 1
            if (sweeps - 3000) * len(order) > 10_000_000:
                return steps, -1
            for node in order:
                chance = mass[here * size + node]
                if chance == 0:
                    continue
                mass[here * size + node] = 0.0
                most = max(most, chance)
                if chance < 1e-290 or (sweeps > 1 and chance < 1e-22 * most):
                    continue  # What still circles within the level is too little to matter.
                edge, slot = chain.offsets[node], chain.slots[chain.kinds[node]]
                faces = chain.offsets[node + 1] - edge
                steps += chance
                visited += faces
                for face in range(faces):
                    share = chance * chain.chances[slot + face]
                    label = chain.labels[edge + face]
                    if results[label] >= 0:
                        ended[(level + amounts[label]) * width + results[label]] += share
                        continue
                    row = here + amounts[label]
                    if row >= rows:
                        row -= rows
                    mass[row * size + chain.targets[edge + face]] += share
                    held[row] += share
    return steps, visited


def levels_of(tally: Tally, allowance: Allowance | None) -> Iterator[Level]:
    """The levels of a count that goes up by ones: in Fractions within an `allowance`, or floats."""
    if allowance:
        return _exact_levels(tally, allowance)
    return (level[:3] for level in Flow(tally).levels())


def law_of_total(tally: Tally, allowance: Allowance | None) -> _Law:
    """The law in Fractions within an `allowance`, or else in floats."""
    can_fall = min(tally.amounts) < 0
    if allowance is None:
        return _law_both_ways(tally) if can_fall else _law_rising(tally)
    tail = 0 if tally.is_bounded() else _TAIL
    if tail and can_fall:
        raise TooSlow  # Any total can then be reached after any number of steps.
    pmf: dict[int, Any] = defaultdict(Fraction)
    for level, ended, left in _exact_levels(tally, allowance):
        if any(ended):
            pmf[level] += sum(ended)
        if left <= tail:
            break
    return pmf, left, 0.0


def _law_rising(tally: Tally) -> _Law:
    """Each level is emptied once, so only those within one step of it need a row."""
    flow, level = Flow(tally, rows=tally.stride() + 1), 0
    while sum(flow.held) > _TAIL / 2 and level < _MOST_LEVELS and flow.edges_visited < _MOST_WORK:
        first, level = level, level + 16 + level // 8
        flow.push(first, level)
    pmf, left = flow.pmf(), sum(flow.held)
    # Drop the totals whose chances are still incomplete, and those that fit into the tail.
    for top in reversed(list(pmf)):
        if not left or (top < level and left + pmf[top] > _TAIL):
            break
        left += pmf.pop(top)
    return pmf, left, flow.rounding()


def _law_both_ways(tally: Tally) -> _Law:
    """Sweep a window of levels until it is empty, and widen it if too much has spilled over."""
    stride = tally.stride()
    reach = 8 * stride  # of the window, each way. Beyond it, `stride` rows catch what spills.
    while True:
        rows = 2 * (stride + reach) + 1
        # A total of 0 gets the middle row, so many laps up that no step ends on a negative level.
        largest_fall = -min(tally.amounts)
        laps = largest_fall // rows + 2
        start = laps * rows + rows // 2
        flow = Flow(tally, rows, start)
        inside, spilled = 1.0, 0.0
        while spilled <= _TAIL / 4 < inside and flow.edges_visited < _MOST_WORK:
            flow.push(start - reach, start + reach + 1)
            inside = sum(flow.held[stride : rows - stride])
            spilled = sum(flow.held) - inside
        left = inside + spilled
        if left <= _TAIL or flow.edges_visited >= _MOST_WORK:
            return flow.pmf(start), left, left + flow.rounding()
        reach *= 2
