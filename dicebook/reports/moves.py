"""Best play as a card that a player can use: it shows where the best option changes."""

import dataclasses
import inspect
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

from dicebook.display import cell, plural
from dicebook.errors import brief
from dicebook.games import Again, Choose, Game, Pass, Solution
from dicebook.games.listing import standing
from dicebook.games.rules import FORMS
from dicebook.games.watch import tick

_Facts: TypeAlias = tuple[tuple[str, Any], ...]  # what a player sees, by name
_Case: TypeAlias = tuple[str, _Facts]  # when a choice is made, and what is seen then
_Advice: TypeAlias = dict[_Facts, Any]  # the name of the best option
_Rows: TypeAlias = list[dict[str, str]]
_MOST_COLUMNS = 4  # of options


class Card(NamedTuple):
    """For one kind of choice: its table, which leaves out cases that want only the `usual`."""

    rows: _Rows
    caption: str
    usual: str


def cards(game: Game, solution: Solution) -> list[Card]:
    """A card for each kind of choice in which the options are not all equally good.

    >>> from dicebook.games import red_or_blue, solve
    >>> cards(game := red_or_blue(blue="d8"), solve(game))
    [Card(rows=[], caption='Before a roll. Best is red in 1 case', usual='red')]
    """
    title = next(iter(inspect.signature(game.rule).parameters), "state")
    options = defaultdict(set)
    for choice, best in solution.best_moves():
        options[_at_a_glance(choice, title)].add(best)
    told = {case: best for case, (best, *others) in options.items() if case and not others}
    if len(told) < len(options):  # The other choices are told by the state and roll before them.
        rest = {c: best for c, best in solution.best_moves() if _at_a_glance(c, title) not in told}
        told |= {case: rest[c] for case, c in _all_choices(game, solution, title) if c in rest}
    kinds: dict[tuple[str, ...], _Advice] = defaultdict(dict)
    for (when, facts), best in told.items():
        kinds[when, *dict(facts)][facts] = best
    return [_card(when, names, advice) for (when, *names), advice in kinds.items()]


def _parts(state: Any, title: str) -> _Facts:
    """A state's parts by their own names or, failing those, by the rule's `title` for it."""
    if dataclasses.is_dataclass(state):
        return tuple((f.name, getattr(state, f.name)) for f in dataclasses.fields(state))
    if names := getattr(state, "_fields", ()):
        return tuple(zip(names, state, strict=True))
    if isinstance(state, tuple) and 1 < len(state) <= 4:
        return tuple((f"{title}[{n}]", part) for n, part in enumerate(state))
    return () if state is None else ((title, state),)


def _at_a_glance(choice: Choose, title: str) -> _Case | None:
    """Stopping or rolling on is told by the state with the last roll in it, as in Pig.

    A choice of states is told by what they share.
    """
    state = standing(choice)
    if len(choice) == 2 and state is not None and type(state) is not Choose:
        return "Before rolling again", _parts(state, title)
    if all(type(option) in (*FORMS, Choose) for option in choice.values()):
        return None
    first, *others = (_parts(option, title) for option in choice.values())
    return "Before a roll", tuple(fact for fact in first if all(fact in each for each in others))


def _all_choices(game: Game, solution: Solution, title: str) -> Iterator[tuple[_Case, Choose]]:
    yield from _choices_in(game.start, ())
    for state in solution.reachable:
        tick()
        for roll in game.roll_at(state).faces:
            facts = (*_parts(state, title), ("the roll", roll))
            yield from _choices_in(game.rule(state, roll), facts)


def _choices_in(outcome: Any, facts: _Facts, depth: int = 1) -> Iterator[tuple[_Case, Choose]]:
    """The choices in an outcome to which `facts` led or, without any, in a state."""
    if isinstance(outcome, Pass | Again):
        yield from _choices_in(outcome.state, ())
    elif isinstance(outcome, Choose):
        case = ("After a roll", facts) if facts else ("Before a roll", (("on offer", outcome),))
        yield case, outcome
        for name, option in outcome.items():
            since = (*facts, (f"choice {depth}", name)) if facts else ()
            yield from _choices_in(option, since, depth + 1)


def _card(when: str, names: list[str], advice: _Advice) -> Card:
    """The fewest rows that give the advice. They leave out facts that never matter."""
    counts = Counter(advice.values()).most_common()
    usual, _ = counts[0]
    tally = ", ".join(f"{_written(name)} in {plural(count, 'case')}" for name, count in counts[:4])
    caption = f"{when}. Best is {tally}{', and so on' if counts[4:] else ''}"
    for name in reversed(names):
        fewer = {_without(facts, name): best for facts, best in advice.items()}
        if all(fewer[_without(facts, name)] == best for facts, best in advice.items()):
            advice = fewer
    numbers = [name for name in reversed(names) if _is_number(advice, name)]
    if numbers:
        rows = min((_in_ranges(advice, name, usual) for name in numbers), key=len)
    else:
        unusual = sorted((facts for facts in advice if advice[facts] != usual), key=_order)
        rows = [_row(*facts, ("Best option", advice[facts])) for facts in unusual]
    return Card(rows, caption, _written(usual))


def _row(*cells: tuple[str, Any]) -> dict[str, str]:
    return {heading: _written(value) for heading, value in cells}


def _without(facts: _Facts, name: str) -> _Facts:
    return tuple(fact for fact in facts if fact[0] != name)


def _is_number(advice: _Advice, name: str) -> bool:
    return all(isinstance(dict(facts).get(name), Real) for facts in advice)


def _in_ranges(advice: _Advice, name: str, usual: Any) -> _Rows:
    """Each option's ranges of one fact, wherever the others do not settle it for the `usual`."""
    options = list(dict.fromkeys(advice.values()))
    lines: dict[_Facts, dict[Any, Any]] = defaultdict(dict)
    for facts, best in advice.items():
        lines[_without(facts, name)][dict(facts)[name]] = best
    unusual = [others for others, line in lines.items() if set(line.values()) != {usual}]
    rows = []
    for others in sorted(unusual, key=_order):
        tick()
        runs = list(_runs(lines[others]))
        if others and len(options) <= _MOST_COLUMNS:
            row = _row(*others)
            for option in options:
                spans = ", ".join(span for span, best in runs if best == option)
                row[f"{_written(option)}, if {name} is"] = spans or "–"
            rows.append(row)
        else:
            rows += [_row(*others, (name, span), ("Best option", best)) for span, best in runs]
    return rows


def _runs(line: dict[Any, Any]) -> Iterator[tuple[str, Any]]:
    """Each range of values, such as "0 to 2", over which one option is best, with that option."""
    for best, run in groupby(sorted(line), key=line.get):
        first, *later = map(_written, run)
        yield f"{first} to {later[-1]}" if later else first, best


def _order(value: Any) -> tuple[int, Any]:
    """A key that sorts values of any types together, with numbers by size."""
    if isinstance(value, tuple):
        return 1, [_order(part) for part in value]
    return (0, value) if isinstance(value, Real) else (2, _written(value))


def _written(value: Any) -> str:
    return " ".join((cell(value) if isinstance(value, str | Real) else brief(value)).split())
