"""Koziol's five figures, for any scores.

Unfinished games enter through Kaplan and Meier's estimate. Whatever a figure cannot show, such as
a zero on a logarithmic axis, it says in a note.
"""

import textwrap
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter, NullLocator
from scipy.special import expit

from dicebook.display import number, plural
from dicebook.errors import DicebookError
from dicebook.plots import style
from dicebook.scores.fit import Fit, fit_scores
from dicebook.scores.laws import law_name
from dicebook.scores.table import Floats

FIGURES = (2, 3, 4, 5, 6)
_KOZIOL = "log-logistic"
_MOST_POINTS = 1500

_Curves = dict[str, dict[str, Any]]  # for each law to draw, the look of its line
_Drawn = tuple[str, str]  # a title, and a note on what was left out


def koziol(
    fit: Any, figure: int, *, simulated: str = "", title: str = "", rival: str | None = None
) -> Figure:
    """Koziol's figure 2, 3, 4, 5 or 6, for the result of `fit_scores` or for plain scores.

    `simulated` says on the figure what simulation made the scores. `title` replaces the computed
    one. `rival` names a second law to draw in figures 3, 4 and 6.

    >>> fig = koziol([120, 250, 310, 380, 400, 470, 660, 1100], 3)
    >>> fig.get_suptitle()
    'The share of games reaches one half at a score of 380'
    """
    fit = _fitted(fit, figure)
    words = f"Log-logistic fit: k = {number(fit.k, 3)}, a = {number(fit.a, 3)}"
    curves: _Curves = {_KOZIOL: {"color": style.MODEL, "label": words}}
    if rival not in (None, _KOZIOL):
        name = law_name(str(rival)).capitalize()
        curves[str(rival)] = {"color": style.INK, "label": name, "linestyle": "--", "lw": 1.2}
    fig, ax = style.figure("", x="Score", height=4.2)
    finding, note = _DRAW[figure](ax, fit, curves)
    fig.texts[0].set_text(textwrap.fill(title or finding, 56))
    ax.legend(
        loc="lower left",
        bbox_to_anchor=(-0.02, 1),
        ncols=2,
        frameon=False,
        fontsize=style.TYPE,
        handlelength=1.4,
        columnspacing=1.2,
    )
    _note(ax, fit, note)
    if simulated:
        style.mark_simulated(fig, simulated)
    return fig


def describe(fit: Any, figure: int) -> str:
    """Words for a reader who cannot see `koziol(fit, figure)`.

    >>> describe([120, 250, 310, 380, 400, 470, 660, 1100], 5)[:48]
    'The observed share of games up to each score aga'
    """
    fit = _fitted(fit, figure)
    scores, _ = fit.observed()
    span = f"from {number(scores[0])} to {number(scores[-1])}"
    if fit.unfinished_games:
        span += " in finished games"
    return {
        2: f"Bars on logarithmic axes count the games in ranges of scores {span}.",
        3: f"The share of games up to each score, {span}, beside the fitted curve.",
        4: f"Both tails of the scores, {span}, on logarithmic axes beside the fitted curves.",
        5: "The observed share of games up to each score against the fitted share, with the "
        f"diagonal of a perfect fit. The largest gap is {_largest_gap(fit)}.",
        6: f"A histogram of scores that run {span}, under the fitted curve's density.",
    }[figure] + f" There are {fit.games:,} games, and the curve's median is {number(fit.k, 3)}."


def _fitted(scores: Any, figure: int) -> Fit:
    if figure not in FIGURES:
        raise DicebookError(f"Koziol's figures of scores are 2, 3, 4, 5 and 6, not {figure!r}.")
    return scores if isinstance(scores, Fit) else fit_scores(scores, samples=0)


def _note(ax: Axes, fit: Fit, note: str) -> None:
    if fit.unfinished_games:
        note += f" Unfinished games ({fit.unfinished_games:,}) are allowed for by Kaplan–Meier."
    if note:
        ax.annotate(
            textwrap.fill(note.strip(), 62),
            (0.5, 0),
            xycoords=ax.xaxis.label,
            xytext=(0, -4),
            textcoords="offset points",
            ha="center",
            va="top",
            fontsize=style.TYPE,
            color="#555555",
        )


def _left_out(games: int, where: str) -> str:
    return f"Not shown: {plural(games, 'game')} {where}." if games else ""


def _score_axis(ax: Axes, low: float, high: float, log: bool = False) -> None:
    """Label scores in full, whether they span a tenth of a decade or a hundred decades."""
    if log:
        ax.set_xscale("log")
        ax.xaxis.set_minor_locator(NullLocator())
    if not log or high < 5 * low:
        ticks = max(2, min(7, 46 // (len(number(high, 3)) + 3)))
        ax.xaxis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 5, 10]))
    else:
        subs = (1, 2, 5) if high < 500 * low else (1,)
        ax.xaxis.set_major_locator(LogLocator(subs=subs, numticks=7))
    if log and high > 1e6 * low:
        ax.xaxis.set_major_formatter("{x:g}")
    else:
        ax.xaxis.set_major_formatter(FuncFormatter(lambda tick, _: number(tick, 12)))
    ax.set_xlim(low, high)


def _window(fit: Fit) -> tuple[float, float]:
    """The scores that a linear axis shows: a few far outliers must not squeeze the rest."""
    scores, shares = fit.observed()
    tenth, ninetieth = scores[np.searchsorted(shares, np.array([0.1, 0.9]) * shares[-1])]
    reach = 3 * max(ninetieth - tenth, 10 * fit.step) or scores[-1]
    inside = scores[(scores >= tenth - reach) & (scores <= ninetieth + reach)]
    low, high = float(inside[0]), float(inside[-1])
    return (0 if low < high / 4 else low), high


def _outside(fit: Fit, low: float, high: float) -> int:
    """The number of finished games under `low` or over `high`."""
    tally = fit.tally
    return int(tally.finished[(tally.scores < low) | (tally.scores > high)].sum())


def _points(ax: Axes, fit: Fit, x: Floats, y: Floats, label: bool = True) -> None:
    """Draw the data. Of very many points, neighbours in the middle would only hide each other."""
    if len(x) > _MOST_POINTS:
        kept = np.unique((len(x) * expit(np.linspace(-18, 18, 2 * _MOST_POINTS))).astype(int))
        x, y = x[kept], y[kept]
    look: dict[str, Any] = {"color": style.SAMPLE, "markersize": 6 if len(x) < 100 else 4}
    ax.plot(x, y, "o", label=f"{fit.games:,} games" if label else None, **look)


def _under(fit: Fit, bounds: Floats) -> tuple[Floats, Floats]:
    """For each bound, the observed share of games under it, and its place on the smooth scale."""
    scores, shares = fit.observed()
    smooth = fit.tally.edge_below(bounds + fit.step * (0.5 - 1e-4))
    if shares[-1] < 1:  # nothing is known beyond the last finished game
        smooth = np.minimum(smooth, np.nextafter(scores[-1] + fit.step / 2, np.inf))
    return np.append(0, shares)[np.searchsorted(scores, smooth)], smooth


def _bounds(fit: Fit) -> tuple[Floats, float]:
    """The ends of figure 2's ranges, and the doublings from each to the next."""
    scores = fit.observed()[0]
    low, high = scores[scores > 0][[0, -1]]
    doublings = np.log2(high / low)
    if doublings > 2.5:  # Koziol's ranges double from 10; we allow thirty of them
        power = np.ceil(doublings / 30)
        start = min(low, 10) if fit.step else 10
    else:  # close scores get six to twelve ranges
        power = 2 ** np.floor(np.log2(doublings / 6))
        start = low
    first, last = np.floor(np.log2(np.array([low, high]) / start) / power + 1e-9)
    bounds = start * 2 ** (power * np.arange(first, last + 2))
    if power < 1 and fit.step:  # a narrow range must hold a possible score
        bounds = np.unique(low + np.ceil((bounds - low) / fit.step - 1e-4) * fit.step)
    return bounds, power


def _ranges(ax: Axes, fit: Fit, curves: _Curves) -> _Drawn:
    bounds, power = _bounds(fit)
    shares, smooth = _under(fit, bounds)
    games = fit.games * np.diff(shares)
    look: dict[str, Any] = {"color": style.SAMPLE, "edgecolor": "white", "align": "edge"}
    ax.bar(bounds[:-1], games, np.diff(bounds), label=f"{fit.games:,} games", **look)
    expected = fit.games * np.diff(fit.estimates[_KOZIOL].below(smooth))
    ax.plot(np.sqrt(bounds[:-1] * bounds[1:]), expected, "D", markersize=5, **curves[_KOZIOL])
    ax.set(yscale="log", ylabel="Games in the range", ylim=(0.5, 2 * max(*games, *expected)))
    style.plain_axis(ax.yaxis)
    _score_axis(ax, bounds[0], bounds[-1], log=True)
    if power == 1 and len(bounds) * len(number(bounds[-1])) <= 50:
        ax.set_xticks(bounds)
    top = int(np.round(games, 6).argmax())
    digits = 3 + max(0, int(-np.log10(power)))
    fullest = f"from {number(bounds[top], digits)} to {number(bounds[top + 1], digits)}"
    title = f"The tallest bar, {fullest}, holds {number(round(games[top]))} of the games"
    return title, _left_out(fit.zeros, "with a score of 0")


def _cumulative(ax: Axes, fit: Fit, curves: _Curves) -> _Drawn:
    scores, shares = fit.observed()
    low, high = _window(fit)
    where = f"above {number(high)}" if low <= scores[0] else "outside this range"
    note = _left_out(_outside(fit, low, high), where)
    _points(ax, fit, scores, shares)
    x = np.linspace(low, high, 300)
    for law, look in curves.items():
        ax.plot(x, fit.estimates[law].below(x + fit.step / 2), **look)
    ax.set(ylabel="Games with this score or less", ylim=(-0.03, 1.03))
    style.percent_axis(ax.yaxis)
    _score_axis(ax, low - (high - low) / 50, high + (high - low) / 50)
    if shares[-1] < 0.5 - 1e-9:
        return f"Most games would have gone past {number(scores[-1])}", note
    median = scores[np.searchsorted(shares, 0.5 - 1e-9)]
    return f"The share of games reaches one half at a score of {number(median)}", note


def _tails(ax: Axes, fit: Fit, curves: _Curves) -> _Drawn:
    scores, at_most = fit.observed()
    at_least = 1 - np.append(0, at_most[:-1])
    scores, at_most, at_least = (column[scores > 0] for column in (scores, at_most, at_least))
    _points(ax, fit, scores, at_most)
    _points(ax, fit, scores, at_least, label=False)
    x = np.geomspace(scores[0], scores[-1], 300)
    for law, look in curves.items():
        ax.plot(x, fit.estimates[law].below(x + fit.step / 2), **look)
        ax.plot(x, fit.estimates[law].above(x - fit.step / 2), **look)[0].set_label("")
    floor = min(at_most[0], at_least[-1]) / 3
    ax.set(yscale="log", ylabel="Share of games", ylim=(floor, floor**-0.12))
    ax.set_yticks([10.0**-n for n in range(int(-np.log10(floor)) + 1)])
    style.percent_axis(ax.yaxis)
    ax.yaxis.set_minor_formatter(NullFormatter())
    style.label(ax, scores[0], at_least[0], "this score or more", style.SAMPLE, (1, 7))
    style.label(ax, scores[-1], at_most[-1], "this score or less", style.SAMPLE, (-1, 7))
    margin = (scores[-1] / scores[0]) ** 0.03
    _score_axis(ax, scores[0] / margin, scores[-1] * margin, log=True)
    title = "On logarithmic axes the curve's two tails become straight lines"
    return title, _left_out(fit.zeros, "with a score of 0")


def _shares(fit: Fit) -> tuple[Floats, Floats]:
    """The fitted and the observed share of games up to each finished score."""
    highs = fit.tally.high[fit.tally.finished > 0]
    return fit.estimates[_KOZIOL].below(highs), fit.observed()[1]


def _largest_gap(fit: Fit) -> str:
    fitted, observed = _shares(fit)
    return f"{number(round(100 * np.abs(fitted - observed).max(), 4), 2)} percentage points"


def _diagonal(ax: Axes, fit: Fit, curves: _Curves) -> _Drawn:
    _points(ax, fit, *_shares(fit))
    ax.plot([0, 1], [0, 1], **curves[_KOZIOL])
    ax.set(xlabel="Share of games up to each score, by the curve", ylabel="Share observed")
    style.percent_axis(ax.xaxis)
    style.percent_axis(ax.yaxis)
    return f"The points stray from the curve by at most {_largest_gap(fit)}", ""


def _width(fit: Fit, span: float) -> float:
    """A round width that is a whole number of steps: Koziol's 10 where that is not too ragged."""
    wanted = span / min(max(2 * np.sqrt(fit.games), 6), 150)
    if fit.games >= 1000 and 3 <= wanted <= 30 and (not fit.step or 10 % fit.step == 0):
        return 10.0
    for width in 10 ** np.floor(np.log10(wanted)) * np.array([1, 2, 5, 10]):
        steps = width / fit.step if fit.step else 1
        if width >= wanted and steps > 0.5 and abs(steps - round(steps)) < 1e-6:
            return float(width)
    return float(np.ceil(wanted / fit.step) * fit.step)


def _histogram(ax: Axes, fit: Fit, curves: _Curves) -> _Drawn:
    low, high = _window(fit)
    width = _width(fit, high - low)
    bounds = width * np.arange(low // width, np.floor(high / width + 1e-6) + 2)
    shares, smooth = _under(fit, bounds)
    games = fit.games * np.diff(shares)
    edges = smooth[1] + width * np.arange(-1, len(games))
    ax.stairs(games, edges, fill=True, color=style.SAMPLE, label=f"{fit.games:,} games")
    # The games that the law expects in a range centred on x: its density, averaged over the range.
    x = np.linspace(edges[0] + width / 2, edges[-1], 400)
    for law, look in curves.items():
        below = fit.estimates[law].below
        ax.plot(x, fit.games * (below(x + width / 2) - below(x - width / 2)), **look)
    ax.set(ylabel=f"Games in each range of {number(width)}", ylim=(0, None))
    ax.yaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10]))
    style.plain_axis(ax.yaxis)
    _score_axis(ax, edges[0], edges[-1])
    note = _left_out(_outside(fit, smooth[0], smooth[-1]), "outside this range")
    peak = fit.k * max((fit.a - 1) / (fit.a + 1), 0) ** (1 / fit.a)
    if not peak:
        return "By the fitted curve, the lowest scores are the commonest", note
    return f"By the fitted curve, the commonest scores lie near {number(peak, 3)}", note


_DRAW = {2: _ranges, 3: _cumulative, 4: _tails, 5: _diagonal, 6: _histogram}
