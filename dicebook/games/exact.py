"""The linear equations of a chain in whole numbers, solved by eliminating one node at a time.

An equation says where a node leads: weights on other nodes, whose chances are the weights over
their total. Under negative keys it has rewards, which are no part of that total.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import TypeAlias

from dicebook.games.components import Components
from dicebook.games.graph import END, Amount, Graph
from dicebook.games.watch import tick

Equation: TypeAlias = dict[int, int]


class TooSlow(Exception):
    """Fractions would no longer be quick."""


class Allowance:
    """Work that may be spent, counted in products of small numbers so that no clock decides."""

    def __init__(self, work: float = 3e6) -> None:
        self.left = work

    def spend(self, products: int, bits: int) -> None:
        self.left -= products * (1 + bits / 300 + (bits / 700) ** 2)
        if self.left < 0:
            raise TooSlow


def total(equation: Equation) -> int:
    return sum(weight for key, weight in equation.items() if key >= 0)


def eliminate(
    parts: Components, equation_of: Callable[[int], Equation], allowance: Allowance
) -> dict[int, Equation]:
    """Rewrite each node's equation until it names no node that has one. An end has none."""
    solved: dict[int, Equation] = {}
    totals: dict[int, int] = {}
    place = {node: i for i, node in enumerate(parts.order)}

    def settle(node: int, row: Equation) -> None:
        """Replace the nodes that have an equation by that equation, earliest first."""
        while known := [key for key in row if key in solved and key != node]:
            key = min(known, key=place.__getitem__)
            weight = row.pop(key)
            common = gcd(weight, totals[key])
            weight, scale = weight // common, totals[key] // common
            allowance.spend(len(row) + len(solved[key]) + 8, max(weight, totals[key]).bit_length())
            if scale != 1:
                row = {key: value * scale for key, value in row.items()}
            for target, value in solved[key].items():
                row[target] = row.get(target, 0) + weight * value
        row.pop(node, None)  # A loop only delays the rest, and its rewards have been counted.
        common = gcd(*row.values())
        solved[node] = {key: value // common for key, value in row.items()}
        totals[node] = total(solved[node])
        tick()

    for members in parts.members():
        for node in members:
            if row := equation_of(node):
                settle(node, row)
        for node in reversed(members[:-1]):
            settle(node, solved[node])
    return solved


def solve_exactly(
    chain: Graph, columns: Sequence[Sequence[Amount]], discount: Fraction, allowance: Allowance
) -> list[list[Fraction]]:
    """For each column of amounts by label, their mean total from each node."""
    parts = chain.components
    units = [lcm(*(amount.denominator for amount in column)) for column in columns]
    rewards = [
        [(~c, int(amount * units[c])) for c, amount in enumerate(amounts) if amount]
        for amounts in zip(*columns, strict=True)
    ]
    closed = {node for nodes in parts.members() if parts.stuck[nodes[0]] in nodes for node in nodes}

    def equation_of(node: int) -> Equation:
        row, die, scale = Equation(), chain.dice[chain.kinds[node]], 1
        if node in closed:
            if not discount:
                return {END: 1}
            row[END] = sum(die) * discount.numerator
            scale = discount.denominator
        for e, weight in zip(chain.edges(node), die, strict=True):
            for key, amount in ((chain.targets[e], 1), *rewards[chain.labels[e]]):
                row[key] = row.get(key, 0) + weight * scale * amount
        return row

    solved = eliminate(parts, equation_of, allowance)
    rows = [solved.get(node, {END: 1}) for node in range(len(chain))]
    for row in rows:
        allowance.spend(3 * len(row), row[END].bit_length())
    return [
        [Fraction(row.get(~c, 0), row[END] * unit) for row in rows] for c, unit in enumerate(units)
    ]
