"""The headlines and tables of the report on a game. Each is true for any game, seed and size."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from dicebook.display import both_ways, number, percent, plural, text
from dicebook.errors import brief
from dicebook.games import Lengths, Simulation, Solution, Strategy, Totals
from dicebook.games.rules import name_of
from dicebook.games.rules_file import RulesFile
from dicebook.games.solve import accuracy

_Answer: TypeAlias = Solution | Simulation
_Rows: TypeAlias = list[dict[str, str]]


def share(chance: float | Fraction) -> str:
    """A chance in per cent. A float within rounding error of 1 is a certainty.

    >>> share(1 - 1e-15), share(0.5)
    ('100%', '50.0%')
    """
    return percent(1 if isinstance(chance, float) and chance > 1 - 1e-12 else chance)


def _counted(mean: float | Fraction, noun: str, digits: int = 3) -> str:
    written = number(mean, digits)
    return f"{written} {noun}{'' if written in ('1', '-1') else 's'}"


def _means(answer: _Answer) -> list[Any]:
    """Each player's mean points, with rounding error around 0 taken for the 0 that it is."""
    return [0 if abs(mean) <= getattr(answer, "error", 0) else mean for mean in answer.points]


def _lead(answer: _Answer, measure: str, level: str) -> str:
    """Who has the edge in "win" or "points": those who cannot be told from the best."""
    if isinstance(answer, Simulation):
        spans, level = answer.intervals[measure], "No seat is clearly ahead"
    else:
        error = answer.error or 0  # Not 0.0, which would round Fractions.
        spans = [(value - error, value + error) for value in getattr(answer, measure)]
    if answer.aim == f"fewest {measure}":
        spans = [(-high, -low) for low, high in spans]
    best = max(low for low, _ in spans)
    leaders = [seat for seat, (_, high) in zip(answer.seats, spans, strict=True) if high >= best]
    if len(leaders) == len(spans):
        return level
    return f"{' and '.join(leaders).capitalize()} {'have' if leaders[1:] else 'has'} the edge"


def _by_seat(answer: _Answer, figures: list[str]) -> str:
    return ", ".join(map("{} {}".format, answer.seats, figures)).lower()


def _on_wins(answer: _Answer) -> tuple[str, str]:
    draws = f" Draws make up {share(answer.draw)} of games." if answer.draw else ""
    losses = f"The player loses {share(answer.lose[0])}." if answer.lose[0] else ""
    if not any(answer.win):
        return "Nobody wins", losses + draws
    if len(answer.win) == 1:
        return f"The player wins {share(answer.win[0])} of games", losses + draws
    level = "The wins are shared evenly" if answer.has_points else "The game is fair"
    shares = _by_seat(answer, [share(chance) for chance in answer.win])
    return _lead(answer, "win", level), f"The shares of wins are: {shares}.{draws}"


def _on_points(answer: _Answer) -> tuple[str, str]:
    means = _means(answer)
    if len(means) == 1:
        return f"The player scores {_counted(means[0], 'point', 4)} on average", ""
    lead = _lead(answer, "points", "The seats are level")
    each = _by_seat(answer, [number(mean, 4) for mean in means])
    return f"{lead} on points", f"The mean points are: {each}."


def verdicts(answer: _Answer) -> dict[str, tuple[str, str]]:
    """A headline and the figures behind it, for "win" and for "points". The aim's comes first.

    >>> from dicebook.games import six_or_match, solve
    >>> verdicts(solve(six_or_match()))["win"]
    ('The game is fair', 'The shares of wins are: the starter 50.0%, the second player 50.0%.')
    """
    wins = {"win": _on_wins(answer)} if answer.has_winners else {}
    points = {"points": _on_points(answer)} if answer.has_points else {}
    return points | wins if "points" in answer.aim else wins | points


def summary(answer: _Answer, strategies: Sequence[Strategy], skill: Any) -> str:
    """The answers to the report's questions. `strategies` is empty if no choice was ever made."""
    how = " in the simulation" if isinstance(answer, Simulation) else ""
    if strategies:
        plays = {"best": " with best play", "random": " if every choice is made at random"}
        how += plays.get(", ".join(set(names(strategies))), " with the strategies below")
    lines = [f"**{headline}{how}.** {detail}" for headline, detail in verdicts(answer).values()]
    length = f"**A game lasts {_counted(answer.mean_turns, 'turn')}** on average"
    length += ", for all players together." if len(answer.win) > 1 else "."
    if number(answer.mean_turns) != number(answer.mean_rolls):
        length += f" That takes {_counted(answer.mean_rolls, 'roll')}."
    lines += [length, on_skill(answer, skill)]
    lines += [f"**Note on the dice.** {text(note)}" for note in answer.notes]
    return "".join(f"- {line}\n" for line in lines)


def names(strategies: Sequence[Strategy]) -> list[str]:
    """What each strategy is called.

    >>> from dicebook.games import hold_at
    >>> names(["best", hold_at(20)])
    ['best', 'hold_at(20)']
    """
    return [each if isinstance(each, str) else _call(each) for each in strategies]


def _call(function: Any) -> str:
    given = ", ".join(map(brief, getattr(function, "args", ())))
    return f"{name_of(function)}({given})" if given else name_of(function)


def on_skill(answer: _Answer, skill: Any) -> str:
    """How much the choices matter, in the units of the aim."""
    if isinstance(answer, Solution) and not answer.has_choices:
        return "**It is pure chance.** Nobody ever has a choice to make."
    if skill is None:
        return "Skill is not measured: it needs best play, worked out within the limits."
    if skill <= 0:
        return "**It holds no skill.** There are choices, but best play gains nothing over random."
    gain = {
        "win": f"gains {number(skill, 3)} in wins less losses",
        "points": f"gains {_counted(skill, 'point')}",
        "fewest points": f"saves {_counted(skill, 'point')}",
        "fewest turns": f"saves {_counted(skill, 'turn')}",
    }[answer.aim]
    return f"**It holds skill:** best play {gain} a game, compared with choosing at random."


def what_was_read(file: RulesFile, strategies: Sequence[Strategy], answer: _Answer) -> _Rows:
    """What the report took from the rules file, and how it found its figures."""
    settings = ", ".join(f"{name}={brief(value)}" for name, value in file.settings.items())
    read = {
        "Players": str(len(answer.win)),
        "Settings": settings or "none",
        "Choices": ", ".join(names(strategies)) or "none",
    }
    if "best" in strategies or "exploit" in strategies:
        less = ", less the opponent's" if len(answer.win) == 2 and "points" in answer.aim else ""
        read["Best play's aim"] = answer.aim + less
    if isinstance(answer, Solution):
        how = accuracy(answer.exact, answer.error)
        read["Method"] = f"{plural(answer.states, 'state')}, solved {how}"
    else:
        read["Method"] = f"{plural(answer.games, 'game')}, simulated"
    return [{"": name, "Read as": value} for name, value in read.items()]


def comparison(solved: Solution | None, played: Simulation) -> _Rows:
    """The solved figures beside the simulated ones, and whether each interval holds its figure.

    >>> from dicebook.games import first_to_six, simulate, solve
    >>> [*comparison(solve(game := first_to_six(die=[6])), simulate(game, 1))[0].values()]
    ['The starter wins', '1', '1', '0.2065 to 1', 'yes']
    """
    rows = []
    for title, (value, name, seat) in (solved or played).figures().items():
        estimate, (low, high) = played.estimate(name, seat)
        span = f"{number(low, 4)} to {number(high, 4)}" if math.isfinite(high) else "–"
        row = {"Simulated": number(estimate, 4), "95% interval": span}
        if solved:
            exact = _means(solved)[seat] if name == "points" else value
            held = "yes" if low - 1e-9 <= exact <= high + 1e-9 else "no"
            row = {"Exact": both_ways(exact), **row, "Held": held}
        rows.append({"": title, **row})
    return rows


def deviation(law: Totals) -> float:
    """The standard deviation of a total of points.

    >>> deviation(Totals({-1: 0.5, 1: 0.5}, 0.0))
    1.0
    """
    pairs = [(float(total), float(chance)) for total, chance in law.pmf.items()]
    mean = math.fsum(total * chance for total, chance in pairs)
    return math.sqrt(math.fsum(chance * (total - mean) ** 2 for total, chance in pairs))


def spread(answer: _Answer, laws: Sequence[Totals]) -> _Rows:
    """A column for each player: the mean of their points, and how far those stray from it."""
    rows: dict[str, dict[str, str]] = {}
    for seat, mean, law in zip(answer.seats, _means(answer), laws, strict=True):
        low, median, high = (number(law.quantile(part)) for part in (0.05, 0.5, 0.95))
        likeliest = max(law.pmf, key=lambda total: round(law.pmf[total], 9))
        column = {
            "Mean": number(mean, 4),
            "Standard deviation": number(deviation(law), 4),
            "Median": median,
            "At least 9 games in 10": f"{low} to {high}",
            "Likeliest total": f"{number(likeliest)}, in {share(law.pmf[likeliest])}",
        }
        for title, words in column.items():
            rows.setdefault(title, {"": title})[seat] = words
    return list(rows.values())


def how_long(lengths: Lengths) -> tuple[str, str]:
    """A headline on the length of a game, and its extremes."""
    unit = lengths.unit.removesuffix("s")
    possible = [length for length, chance in lengths.pmf.items() if chance > 0]
    if len(possible) == 1 and lengths.beyond == 0:
        return f"Every game lasts {plural(possible[0], unit)}", ""
    detail = f"The shortest takes {plural(possible[0], unit)}. " if possible else ""
    if lengths.beyond > 0.01:
        detail += f"The figure leaves out the longest {share(lengths.beyond)} of games."
    else:
        detail += f"At least 99 in 100 end within {plural(lengths.quantile(0.99), unit)}."
    if lengths.beyond > 0.5:
        return f"Most games last more than {plural(max(lengths.pmf), unit)}", detail
    return f"At least half of the games end within {plural(lengths.quantile(0.5), unit)}", detail
