"""Figures of games: a Snakes and Ladders board, with a number on every square."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, sqrt
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyBboxPatch, Polygon
from matplotlib.patheffects import withStroke
from numpy.typing import NDArray

from dicebook.errors import DicebookError, whole_number
from dicebook.games import Board
from dicebook.plots.style import GREEN, INK, PURPLE, RED, WIDTH, YELLOW, figure

# Points on the board are complex numbers, so that multiplying by 1j turns a quarter circle.
_Path = NDArray[np.complex128]

_MOST_SQUARES = 400
_SHADES = LinearSegmentedColormap.from_list("squares", ["#fff6d6", "#dcefe6", "#b4dcf0", "#86bfe6"])
_BLANK, _WOOD, _DARK_WOOD = "#f1f0ec", "#e3ab54", "#7a4e12"
_SKINS = (GREEN, RED, PURPLE)


def board(
    jumps: Board | Mapping[int, int],
    values: Mapping[int, float | Fraction] | None = None,
    *,
    squares: int | None = None,
    title: str = "Snakes and Ladders",
    key: str = "",
    decimals: int = 1,
) -> Figure:
    """Draw a Snakes and Ladders board. `jumps` leads from a ladder's foot or a snake's head.

    A `Board`, or a mapping that marks its last square as for one, brings its own `squares`.
    Square 0 is just off the board. A square that has an entry in `values` shows it and is shaded
    by it, darker for more. `key` says under the board what the values are.

    >>> fig = board({2: 8, 7: 3}, {1: 2.5}, squares=9, key="Turns left")
    >>> [text.get_text() for text in fig.axes[0].texts][:3]
    ['1', '2.5', '2']
    """
    if not isinstance(jumps, Board) and any(start == end for start, end in jumps.items()):
        jumps = Board(jumps, squares)
    if isinstance(jumps, Board):
        squares, jumps = jumps.size, jumps.jumps
    squares = whole_number(100 if squares is None else squares, "squares", 2, _MOST_SQUARES)
    for start, end in jumps.items():
        if start == end or not (1 <= start <= squares and 0 <= end <= squares):
            raise DicebookError(
                f"A snake or a ladder joins two squares from 1 to {squares}, or leads back to 0, "
                f"not {start} and {end}."
            )
    columns = ceil(sqrt(squares))
    rows = ceil(squares / columns)
    fig, ax = figure(title, x=key, height=(WIDTH - 0.2) * rows / columns + 0.75)
    left = -1.52 if 0 in jumps.values() else -0.52
    ax.set(xlim=(left, columns - 0.48), ylim=(-0.52, rows - 0.48), xticks=[], yticks=[], aspect=1)
    ax.spines[:].set_visible(False)

    shown = {n: float(value) for n, value in (values or {}).items() if 1 <= n <= squares}
    _squares(ax, shown, squares, columns, decimals)
    if 0 in jumps.values():
        ax.text(-1, -0.15, "Start", ha="center", va="top", c=INK)
    for count, (start, end) in enumerate(sorted(jumps.items())):
        ends = _centre(start, columns), _centre(end, columns)
        if end > start:
            _ladder(ax, *ends)
        else:
            _snake(ax, *ends, skin=_SKINS[count % len(_SKINS)])
    return fig


def _centre(square: int, columns: int) -> complex:
    """The track starts at the bottom left and turns round at the end of each row."""
    row, along = divmod(square - 1, columns) if square else (0, -1)
    return complex(columns - 1 - along if row % 2 else along, row)


def _squares(
    ax: Axes, values: Mapping[int, float], squares: int, columns: int, decimals: int
) -> None:
    scale = Normalize(min(values.values(), default=0), max(values.values(), default=1))
    size = min(10 / columns, 1.6)
    for square in range(1, squares + 1):
        centre = _centre(square, columns)
        x, y = centre.real, centre.imag
        plain = _BLANK if values else _SHADES(0.5 * (square % 2))
        shade = _SHADES(float(scale(values[square]))) if square in values else plain
        corner = (x - 0.4, y - 0.4)
        ax.add_patch(FancyBboxPatch(corner, 0.8, 0.8, "round,pad=0.08", fc=shade, ec="none"))
        # An outline in the square's own shade keeps a number legible over a snake or a ladder.
        outline = withStroke(linewidth=2.6, foreground=shade)
        halo: dict[str, Any] = {"path_effects": [outline], "zorder": 9}
        ax.text(x - 0.42, y + 0.42, str(square), va="top", size=7.5 * size, c="#3d3d3d", **halo)
        if square in values:
            value = f"{values[square]:.{decimals}f}"
            ax.text(x + 0.43, y - 0.4, value, ha="right", size=10 * size, weight="bold", **halo)


def _ladder(ax: Axes, foot: complex, top: complex) -> None:
    side = 0.11j * (top - foot) / abs(top - foot)
    steps = np.linspace(foot, top, 2 * ceil(abs(top - foot) / 0.27) + 1)[1::2]
    rungs = [(step - side, step + side) for step in steps]
    rails = [(foot + offset, top + offset) for offset in (side, -side)]
    for pieces, width in ((rungs, 0.04), (rails, 0.055)):
        for start, end in pieces:
            _band(ax, np.array([start, end]), np.full(2, width / 2), _WOOD, _DARK_WOOD, zorder=3)


def _snake(ax: Axes, head: complex, tail: complex, skin: str) -> None:
    length = abs(tail - head)
    along = np.linspace(0, 1, 161)
    bends = max(3, round(1.3 * length))
    sway = 0.2j * np.sin(bends * np.pi * along) * np.sin(np.pi * along) ** 0.5
    spine = head + (tail - head) * (along + sway / length)
    girth = np.interp(along, [0, 0.25, 0.7, 1], [0.06, 0.09, 0.07, 0.008])
    _band(ax, spine, girth, skin, INK, zorder=4)
    for spot in np.linspace(0, 150, round(5 * length))[2:].astype(int).tolist():
        _dot(ax, spine[spot], 0.42 * girth[spot], YELLOW, zorder=5)

    facing = spine[0] - spine[3]
    facing /= abs(facing)
    for fork in (0.04j, -0.04j):
        tongue = head + facing * np.array([0.1, 0.25, 0.33 + fork])
        _band(ax, tongue, np.full(3, 0.01), "#b00020", "none", zorder=5)
    arc = np.linspace(0, np.pi, 25)
    skull = head - facing * 0.17 * np.cos(arc)
    _band(ax, skull, 0.125 * np.sin(arc) * (1 + 0.2 * np.cos(arc)), skin, INK, zorder=6)
    for eye in (0.01 + 0.062j, 0.01 - 0.062j):
        _dot(ax, head + facing * eye, 0.04, "white", zorder=7)
        _dot(ax, head + facing * (eye + 0.01), 0.021, INK, zorder=7)


def _band(
    ax: Axes, spine: _Path, girth: NDArray[np.float64], fill: str, edge: str, zorder: int
) -> None:
    """Fill a strip that reaches `girth` to either side of a curve."""
    heading = np.gradient(spine)
    side = 1j * girth * heading / np.abs(heading)
    outline = np.concatenate([spine + side, (spine - side)[::-1]])
    points = np.column_stack([outline.real, outline.imag])
    ax.add_patch(Polygon(points, fc=fill, ec=edge, lw=0.5, joinstyle="round", zorder=zorder))


def _dot(ax: Axes, centre: complex, radius: float, fill: str, zorder: int) -> None:
    ax.add_patch(Circle((centre.real, centre.imag), radius, fc=fill, ec="none", zorder=zorder))
