"""What a rule may return, and the messages for when it does something else."""

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields, is_dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from numbers import Integral, Rational, Real
from typing import Any

from dicebook.errors import DicebookError, brief
from dicebook.games.rules import FORMS, Again, Choose, Game, Lose, Move, Pass, Race, Win, cause

LARGEST_STATE = 100_000  # bytes
_DEEPEST_CHOICE, _MOST_POINTS, _MOST_TWINS = 50, 10**100, 2000


def ask(game: Game, state: Any, roll: Any) -> Any:
    """Call the rule, and return its outcome once it is known to be sound."""
    try:
        outcome = game.rule(state, roll)
    except Exception as error:
        hint = " In an outcome, points are a keyword, and only Win and Pass take seat=."
        said = cause(error) + (hint if isinstance(error, TypeError) else "")
        raise DicebookError(f"In {case(state, roll)}, the rule raised {said}") from error
    if fault := _outcome_fault(outcome, game.players):
        raise DicebookError(f"In {case(state, roll)}, the rule returned {brief(outcome)}. {fault}")
    return outcome


def case(state: Any, roll: Any) -> str:
    return f"the state {brief(state)}, with the roll {brief(roll)}"


def checked(game: Game | Race) -> Game:
    """The game itself, or the track of a race, once it is known to have a sound start."""
    if not isinstance(game, Game | Race):
        hint = " Wrap a rule as Game(rule); call a ready-made game, as in pig()."
        raise DicebookError(
            f"A Game or a Race is needed, not {brief(game)}.{hint if callable(game) else ''}"
        )
    game = game.game if isinstance(game, Race) else game
    if fault := state_fault(game.start, game.players):
        raise DicebookError(f"The game starts from {brief(game.start)}. {fault}")
    return game


def check_race_move(move: Move | None) -> None:
    if move not in ((Pass, 0, 1), (Again, 0, 0), (Win, 0, 0)):
        raise DicebookError(
            "The track of a Race has no choices, points or seats, and ends only in Win(). Write "
            "such a game as a Game whose state holds every player's position."
        )


def _outcome_fault(outcome: Any, players: int, depth: int = 0, before_roll: bool = False) -> str:
    """What is wrong with `outcome`, or an empty string."""
    kind = type(outcome)
    if kind in FORMS:
        return move_fault(outcome.move, players) or state_fault(outcome.state, players, depth)
    if kind is Choose:
        if not outcome or depth > _DEEPEST_CHOICE:
            return f"A Choose needs an option, and lies {_DEEPEST_CHOICE} deep in others at most."
        faults = (_outcome_fault(o, players, depth + 1, before_roll) for o in outcome.values())
        return next(filter(None, faults), "")
    if kind is type and outcome in FORMS:
        return f"Add the brackets: {outcome.__name__}(...)."
    if before_roll:
        return state_fault(outcome, players, depth)
    hint = " Does every path through the rule end in a return?" if outcome is None else ""
    return (
        f"An outcome is Win(), Lose(), Draw(), End(), Pass(state), Again(state) or a Choose.{hint}"
    )


def move_fault(move: Move, players: int) -> str:
    """What is wrong with an outcome apart from its state, or an empty string."""
    form, points, seat = move
    if form is Lose and players > 2:
        return (
            f"Lose() does not say which of {players} players wins: it is for one or two. Name the "
            "winner with Win(seat=...), or skip a player who is out with Pass(state, seat=...)."
        )
    if not isinstance(seat, (int, Integral)):
        return "A seat is a whole number: how many seats on from the player who rolled."
    if form is Win and seat and players == 1:
        return "A lone player is the only seat. If the house wins, return Lose()."
    is_number = isinstance(points, (int, Real, Decimal)) and points == points  # A nan is not.
    if not is_number or not abs(points) <= _MOST_POINTS:
        return "Points are a number, such as 3, -0.5 or Fraction(1, 3), of size 1e100 at most."
    return ""


def exact_points(points: Any) -> int | Fraction:
    """Sound points as a whole number or a Fraction. A float means its decimal of 15 digits.

    >>> exact_points(3 * 0.1)
    Fraction(3, 10)
    """
    if isinstance(points, int | Integral):
        return int(points)
    if isinstance(points, float) and not points.is_integer():
        return Fraction(f"{points:.15g}")
    return Fraction(points if isinstance(points, Rational) else str(points))


def state_fault(state: Any, players: int, depth: int = 0) -> str:
    """What is wrong with `state`, or an empty string."""
    if type(state) is Choose:
        return _outcome_fault(state, players, depth, before_roll=True)
    if type(state) in FORMS:
        return f"{brief(state)} is an outcome, and stands where a state should."
    try:
        hash(state)
    except Exception:
        return (
            "A state must be hashable: use tuples for lists, frozensets for sets and frozen "
            "dataclasses for dictionaries."
        )
    return "A state must be equal to itself, and nan is not." if state != state else ""


def _parts(value: Any) -> Iterator[Any]:
    """`value` and whatever lies inside it, to any depth."""
    pending = [value]
    while pending:
        part = pending.pop()
        yield part
        if isinstance(part, tuple | frozenset):
            pending.extend(part)
        elif is_dataclass(part) and not isinstance(part, type):
            pending.extend(getattr(part, field.name, None) for field in fields(part))


def bytes_of(state: Any) -> int:
    """Roughly the memory that a state takes. Python shares its small whole numbers."""
    parts = islice(_parts(state), LARGEST_STATE)
    return sum(sys.getsizeof(p) for p in parts if not (isinstance(p, int) and -5 <= p <= 256))


def check_twins(game: Game, outcomes: Iterable[Any], kept: Callable[[Any], Any]) -> None:
    """Refuse a rule that tells apart states which Python holds equal, such as 1 and True.

    Only one of them has been `kept`. The search starts from the states in some `outcomes`.
    """
    pending = list(outcomes)
    compared: set[Any] = set()
    while pending and len(compared) < _MOST_TWINS:
        item = pending.pop()
        if type(item) is Choose:
            pending += item.values()
        elif type(item) in (Pass, Again):
            pending.append(item.state)
        elif (
            type(item) not in FORMS and item not in compared and _types(item) != _types(kept(item))
        ):
            compared.add(item)
            die, onward = _answers(game, item)
            if (die, onward) != _answers(game, kept(item)):
                raise DicebookError(
                    f"The states {brief(kept(item))} and {brief(item)} are equal in Python, yet "
                    "the game differs between them. Make them unequal, for example with a word in "
                    "each: ('attack', 3) and ('defend', 3)."
                )
            pending += onward


def _types(state: Any) -> list[type]:
    return [type(part) for part in islice(_parts(state), 100)]


def _answers(game: Game, state: Any) -> tuple[Any, list[Any]]:
    """A state's die, and its outcomes for a spread of the faces."""
    die = game.roll_at(state)
    spread = die.faces[:: 1 + len(die.faces) // 50]
    return (die.faces, die.weights), [ask(game, state, roll) for roll in spread]
