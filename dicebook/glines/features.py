"""What the network notices about a position, and what it makes of it.

A feature is a row of weights, counted for one colour or (as colour 0) for all. The rows of a
colour add up to its hidden units, and each unit above zero adds to the value or, by turns, takes
from it. So a colour's second promising line can count for less than its first.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dicebook.glines.engine import Grid, routes
from dicebook.glines.rules import CELLS, COLOURS, LINE, NEIGHBOURS, SIDE, STRAIGHT, WINDOWS

BALL = 4096  # the value of one ball fewer on the board
HIDDEN = 32  # units in the expert's network

# Windows by their balls of the commonest colour and their other balls, the promising ones first.
KINDS = ((4, 0), (4, 1), (3, 0), (3, 1), (3, 2), (2, 0), (2, 1), (1, 0))
PROMISING = 6
RING = tuple(min(r, c, SIDE - 1 - r, SIDE - 1 - c) for r in range(SIDE) for c in range(SIDE))
PLACE = tuple(
    min(RING[window[2]], 2) if index < STRAIGHT else 3 + (RING[window[2]] > 2)
    for index, window in enumerate(WINDOWS)
)


def _rows(*shapes: tuple[int, ...]) -> Iterator[NDArray[np.uint16]]:
    """Consecutive row numbers, in an array of each shape."""
    first = 0
    for shape in shapes:
        size = math.prod(shape)
        yield np.arange(first, first + size, dtype=np.uint16).reshape(shape)
        first += size


CROWD, REGION, SPACE, STOCK, MOBILE, COMING, WINDOW, SUPPLY, ACCESS = _rows(
    (21,),  # balls on the board, in fours
    (12,),  # a region of empty cells, by its size
    (5, 5),  # an empty cell: its distance from the edge, its empty neighbours
    (16,),  # balls of a colour
    (10,),  # those of them next to the largest region
    (4,),  # those in the preview
    (len(KINDS), 5),  # a window: its kind, its place
    (PROMISING, 4, 2, 2),  # its kind, cells that cannot be put right, too few balls, diagonal
    (PROMISING, 5, 2),  # its kind, empty neighbours of its tightest cell, any such cell at all
)
FEATURES = int(ACCESS.max()) + 1


@cache
def composition(contents: tuple[int, ...]) -> tuple[int, int, int]:
    """A window's commonest colour, its balls of that colour, and its other balls.

    >>> composition((3, 0, 3, 5, 3))
    (3, 3, 1)
    """
    balls = [ball for ball in contents if ball]
    colour = max(balls, key=balls.count, default=0)
    return colour, balls.count(colour), len(balls) - balls.count(colour)


def _regions(board: Grid) -> list[set[int]]:
    """The empty cells, in sets within which a ball can go anywhere."""
    found: list[set[int]] = []
    for cell in range(CELLS):
        if not board[cell] and not any(cell in region for region in found):
            found.append({cell, *routes(board, cell)})
    return found


def features(board: Grid, preview: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each feature of a position, as (colour, row)."""
    spaces = _regions(board)
    open_sides = [sum(not board[other] for other in others) for others in NEIGHBOURS]
    border: dict[int, set[int]] = {}  # for each empty cell, the balls that can reach it
    for space in spaces:
        balls = {other for cell in space for other in NEIGHBOURS[cell] if board[other]}
        border |= dict.fromkeys(space, balls)
        yield 0, REGION[min(len(space), 5 + len(space) // 6, 11)]
        yield from ((0, SPACE[RING[cell], open_sides[cell]]) for cell in space)
    yield 0, CROWD[(CELLS - len(border)) // 4]

    largest = max(spaces, key=len)
    mobile = border[min(largest)]
    mobile_colours = Counter(board[ball] for ball in mobile)
    for colour in range(1, COLOURS + 1):
        yield colour, STOCK[min(board.count(colour), 15)]
        yield colour, MOBILE[min(mobile_colours[colour], 9)]
        yield colour, COMING[preview.count(colour)]

    for index, window in enumerate(WINDOWS):
        colour, own, others = composition(tuple(board[cell] for cell in window))
        if (own, others) not in KINDS:
            continue
        kind = KINDS.index((own, others))
        yield colour, WINDOW[kind, PLACE[index]]
        if kind < PROMISING:
            wrong = [cell for cell in window if board[cell] != colour]
            supplies = [
                sum(board[ball] == colour and ball not in window for ball in border[cell])
                for cell in wrong
                if not board[cell]
            ]
            stuck = supplies.count(0) + sum(cell not in mobile for cell in wrong if board[cell])
            short = any(supply < LINE - own for supply in supplies)
            yield colour, SUPPLY[kind, min(stuck, 3), int(short), int(index >= STRAIGHT)]
            yield colour, ACCESS[kind, min(open_sides[cell] for cell in wrong), int(stuck > 0)]


def output(hidden: NDArray[Any]) -> float:
    """The value of the hidden units, by colour. The odd units add, and the even ones take away."""
    value = 0
    for colour in range(1, COLOURS + 1):
        for unit in range(hidden.shape[1]):
            activation = max(hidden[0, unit] + hidden[colour, unit], 0)
            value += activation if unit % 2 else -activation
    return value


def judge(board: Grid, preview: Sequence[int], network: NDArray[np.int32]) -> int:
    """The empty cells that a position can expect in the turns to come, times BALL."""
    hidden = np.zeros((COLOURS + 1, network.shape[1]), np.int64)
    for colour, row in features(board, preview):
        hidden[colour] += network[row]
    return int(output(hidden)) + BALL * board.count(0)
