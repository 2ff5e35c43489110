"""A Glines board as a figure."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle
from numpy.typing import ArrayLike

from dicebook.errors import DicebookError, whole_number
from dicebook.glines.engine import routes
from dicebook.glines.rules import COLOURS, DROP, SIDE, Cell
from dicebook.plots.style import BLUE, GREEN, INK, ORANGE, PURPLE, RED, SKY, YELLOW, figure


class _Ball(NamedTuple):
    """How a ball of one colour looks."""

    fill: str
    mark: str  # in words,
    glyph: str  # in text,
    marker: str  # and in Matplotlib
    ink: str = "#000000"


# Each colour has a mark of its own, so that the board can be read without telling colours apart.
BALLS = (
    _Ball(BLUE, "dot", "●", "o", "#ffffff"),
    _Ball(ORANGE, "triangle", "▲", "^"),
    _Ball(GREEN, "square", "■", "s"),
    _Ball(PURPLE, "diamond", "◆", "d"),
    _Ball(YELLOW, "star", "★", "*"),
    _Ball(RED, "plus", "+", "P"),
    _Ball(SKY, "cross", "×", "x"),
)
CELL_FILL, GRID = "#f4f4f4", "#c4c4c4"


def board(
    cells: ArrayLike,
    preview: ArrayLike,
    title: str = "A game of Glines",
    score: int | None = None,
    move: tuple[Cell, Cell] | None = None,
) -> Figure:
    """A 9 by 9 board beside the next three balls, and the path of a `move` if one is given.

    The figure numbers rows and columns from 1, as a reader would; `move` counts them from 0.

    >>> fig = board(np.eye(9, dtype=int), [1, 2, 3], score=10, move=((0, 0), (0, 8)))
    >>> len(fig.axes)
    1
    """
    if not _within(cells, (SIDE, SIDE), 0, COLOURS):
        raise DicebookError("A board is 9 rows of 9 cells, each 0 (empty) or a colour from 1 to 7.")
    if not _within(preview, (DROP,), 1, COLOURS):
        raise DicebookError("A preview is three colours, each from 1 to 7.")
    if move is not None and not _within(move, (2, 2), 0, SIDE - 1):
        raise DicebookError(f"A move is ((row, column), (row, column)), from 0 to 8, not {move!r}.")
    grid = np.array(cells, int)
    fig, ax = figure(title, height=5)
    ax.set(xlim=(-1.2, SIDE + 2.8), ylim=(SIDE - 0.4, -1.2), aspect="equal")
    ax.set_axis_off()
    for line in range(SIDE):
        for x, y in ((line, -0.85), (-0.85, line)):
            ax.text(x, y, str(line + 1), fontsize=11, color=INK, ha="center", va="center")
    for (row, column), colour in np.ndenumerate(grid):
        _cell(ax, row, column, int(colour))
    ax.text(SIDE - 0.3, -0.05, "Next to fall", fontsize=12, color=INK)
    for place, colour in enumerate(np.array(preview, int)):
        _cell(ax, 0.7, SIDE + 0.2 + place, int(colour))
    if score is not None:
        ax.text(SIDE - 0.3, 2.2, f"Score: {whole_number(score, 'score'):,}", fontsize=12, color=INK)
    if move is not None:
        rows, columns = zip(*path(grid.ravel().tolist(), move), strict=True)
        ax.plot(columns, rows, color=INK, linewidth=2, zorder=1.5)
        ax.add_patch(Circle((columns[-1], rows[-1]), 0.3, fc="white", ec=INK, ls="--", zorder=2))
    return fig


def path(cells: Sequence[int], move: tuple[Cell, Cell]) -> list[Cell]:
    """A shortest way for a move, as rows and columns from its start to its end.

    >>> path([1, 0, 0] + [2] * 78, ((0, 0), (0, 2)))
    [(0, 0), (0, 1), (0, 2)]
    """
    start, end = (int(SIDE * row + column) for row, column in move)
    came_from = routes(cells, start)
    if not cells[start] or end not in came_from:
        raise DicebookError(
            f"{move!r} is no move on this board. Counting rows and columns from 0, it must lead "
            "from a ball to an empty cell that the ball can reach."
        )
    way = [end]
    while way[-1] != start:
        way.append(came_from[way[-1]])
    return [divmod(cell, SIDE) for cell in reversed(way)]


def _within(values: object, shape: tuple[int, ...], low: int, high: int) -> bool:
    """Whether `values` have that shape, and are whole numbers in that range."""
    array = np.array(values, dtype=object)
    allowed = range(low, high + 1)
    return array.shape == shape and all(np.ndim(v) == 0 and v in allowed for v in array.flat)


def _cell(ax: Axes, row: float, column: float, colour: int) -> None:
    ax.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, facecolor=CELL_FILL, edgecolor=GRID))
    if colour:
        ball = BALLS[colour - 1]
        ax.add_patch(Circle((column, row), 0.41, fc=ball.fill, ec=INK, linewidth=0.6, zorder=2))
        ax.plot(column, row, marker=ball.marker, color=ball.ink, ms=10, mew=1.5, zorder=3)
