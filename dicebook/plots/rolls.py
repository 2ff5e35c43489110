"""Figures of dice: the chance of each total, of reaching it, and of a mean within a margin."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import ceil, gcd

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from dicebook.display import number
from dicebook.plots import style
from dicebook.plots.style import BLUE, EXACT, GREY, ORANGE, PALETTE, TYPE, figure, label, literal
from dicebook.rolls import Dice, Distribution, Needed, numeric

_MOST_BARS = 60
_MOST_LINES = 400
_MOST_POINTS = 4000
_UNSEEN = 1e-5


def distribution(roll: Dice, title: str = "") -> Figure:
    """The chance of each total, with the mean marked. Tails too thin to see are left off.

    >>> distribution("3d6").get_suptitle()
    '3d6 has a mean of 10.5'
    """
    die = numeric(roll)
    fig, ax = figure(title or f"{short_name(die)} has a mean of {number(die.mean)}", y="Chance")
    chances, origin = _visible(die, ax)
    _draw_chances(ax, chances)
    ax.axvline(float(die.mean - origin), color=ORANGE, linestyle="--", linewidth=1.2)
    top = 1.08 * ax.get_ylim()[1]
    ax.set_ylim(0, top)
    label(ax, float(die.mean - origin), top, "mean", ORANGE, offset=(5, -10))
    return fig


def _draw_chances(ax: Axes, chances: dict[int, float]) -> None:
    """Draw bars for few totals, and an outline for more, in groups if there are very many."""
    totals = list(chances)
    step = gcd(*(total - totals[0] for total in totals)) or 1
    length = (totals[-1] - totals[0]) // step + 1
    if length <= _MOST_BARS:
        ax.bar([*map(float, totals)], list(chances.values()), width=0.7 * step, color=EXACT)
    else:
        width = step * ceil(length / _MOST_LINES)
        groups: dict[int, float] = defaultdict(float)
        for total, chance in chances.items():
            groups[(total - totals[0]) // width] += chance
        edges = [totals[0] - step / 2 + i * width for i in range(max(groups) + 2)]
        ax.stairs([groups[i] for i in range(len(edges) - 1)], edges, fill=True, color=EXACT)
        if width > step:
            ax.set_ylabel(f"Chance, for totals in groups of {number(width)}")


def tails(roll: Dice, title: str) -> Figure:
    """The chance of at least, and of at most, each total.

    >>> tails("3d6", "Half of all rolls reach 11").axes[0].get_xlabel()
    'Total'
    """
    die = numeric(roll)
    fig, ax = figure(title, y="Chance")
    chances, origin = _visible(die, ax)
    totals = list(chances)
    under = float(die.probability(at_most=totals[0] + origin - 1))
    below = list(accumulate(chances.values(), initial=under))
    stride = len(totals) // _MOST_POINTS + 1
    places = [float(total) for total in totals[::stride]]
    at_least = [1 - chance for chance in below[:-1:stride]]
    at_most = below[1::stride]
    marker = "o" if len(totals) <= _MOST_BARS else ""
    ax.step(places, at_least, where="pre", marker=marker, markersize=4, color=BLUE)
    ax.step(places, at_most, where="post", marker=marker, markersize=4, color=ORANGE)
    label(ax, places[0], at_least[0], "at least this total", BLUE, offset=(1, 7))
    label(ax, places[-1], at_most[-1], "at most this total", ORANGE, offset=(-1, 7))
    ax.set_ylim(0, 1.12)
    ax.set_yticks([0, 0.25, 0.5, 0.75, 1])
    return fig


def compared(
    rolls: Sequence[Dice] | Mapping[str, Dice], title: str, colors: Sequence[str] = PALETTE
) -> Figure:
    """The chance of at least each total, for several rolls, or for rolls by their names.

    >>> len(compared(["2d6", "d12"], "Two weapons").axes[0].lines)
    2
    """
    if isinstance(rolls, Mapping):
        each, names = list(map(numeric, rolls.values())), list(map(literal, rolls))
    else:
        each = list(map(numeric, rolls))
        names = [short_name(die, f"Roll {place}") for place, die in enumerate(each, 1)]
    fig, ax = figure(title, y="Chance of at least this total")
    ends = [_ends(die) for die in each]
    low, high = min(low for low, _ in ends), max(high for _, high in ends) + 1
    origin = _total_axis(ax, low, high)
    targets = [*range(low, high, (high - low) // _MOST_POINTS + 1), high]
    for place, die in enumerate(each):
        below = [0, *accumulate(die.chances().values())]
        ax.plot(
            [float(target - origin) for target in targets],
            [1 - below[bisect_left(die.totals, target)] for target in targets],
            color=colors[place % len(colors)],
            marker="o" if len(targets) <= _MOST_BARS else "",
            markersize=4,
            linestyle=("-", "--", "-.")[place % 3],  # so that equal rolls do not hide each other
            label=names[place],
        )
    ax.set_ylim(0, 1.03)
    fig.legend(loc="outside lower center", ncols=2, frameon=False, fontsize=TYPE)
    return fig


def sawtooth(
    rolls: Sequence[int], chances: Sequence[float], confidence: float, title: str, x: str = "Dice"
) -> Figure:
    """The coverage for each number of rolls, against the confidence that is wanted.

    >>> sawtooth([1, 2], [0.3, 0.4], 0.95, "Two dice are too few").axes[0].get_xlabel()
    'Dice'
    """
    fig, ax = figure(title, x=x, y="Coverage")
    ax.axhline(confidence, color=GREY, linewidth=1)
    ax.plot(rolls, chances, color=EXACT, linewidth=0.8)
    size = 5 if len(rolls) <= 80 else 2.5
    for enough, name, fill in ((True, "enough", EXACT), (False, "too few", "white")):
        pairs = zip(rolls, chances, strict=True)
        points = [(n, chance) for n, chance in pairs if (chance >= confidence) == enough]
        if points:
            ax.plot(*zip(*points, strict=True), "o", color=EXACT, mfc=fill, ms=size, label=name)
    ax.legend(loc="lower right", frameon=False, fontsize=TYPE)
    _whole_ticks(ax, 6 if rolls[-1] < 10**6 else 3)
    ax.yaxis.set_major_formatter(lambda tick, _: f"{round(100 * tick, 9):.11g}%")
    return fig


def around(need: Needed) -> range:
    """The numbers of rolls to show on a sawtooth: its last teeth, and some to each side.

    >>> from dicebook import dice_needed
    >>> around(dice_needed("d6", 0.175))
    range(340, 389)
    """
    start = max(need.first, need.always - _MOST_LINES)
    spare = max(20, (need.always - start) // 3)
    return range(max(start - spare, 1), need.always + spare + 1)


def short_name(die: Distribution, otherwise: str = "This roll") -> str:
    """The notation of a roll for a title, as text, or other words if it has none or is long.

    >>> short_name(numeric("3d6")), short_name(numeric({1: 2}))
    ('3d6', 'This roll')
    """
    return literal(die.name) if 0 < len(die.name) <= 24 else otherwise


def _visible(die: Distribution, ax: Axes) -> tuple[dict[int, float], int]:
    """The chances worth drawing, by distance from an origin, which the axes are set up for."""
    low, high = _ends(die)
    origin = _total_axis(ax, low, high)
    return {t - origin: p for t, p in die.chances().items() if low <= t <= high}, origin


def _ends(die: Distribution) -> tuple[int, int]:
    if len(die.totals) > _MOST_BARS or die.cut_off:
        return die.quantile(_UNSEEN), die.quantile(1 - _UNSEEN)
    return die.totals[0], die.totals[-1]


def _whole_ticks(ax: Axes, most: int) -> None:
    ax.xaxis.set_major_locator(MaxNLocator(most, integer=True, steps=[1, 2, 5, 10]))
    style.plain_axis(ax.xaxis)


def _total_axis(ax: Axes, low: int, high: int) -> int:
    """Set up axes of totals and chances, and return the total that is drawn at 0."""
    origin = low if abs(low) > 10**6 * (high - low + 1) else 0
    ax.set_xlabel(f"Total above {origin:,}" if origin else "Total")
    crowded = max(abs(low - origin), abs(high - origin)) >= 10**4
    _whole_ticks(ax, 4 if crowded else 9)
    if low == high:
        ax.set_xlim(low - origin - 3, low - origin + 3)
    style.percent_axis(ax.yaxis)
    return origin
