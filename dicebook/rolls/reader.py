"""The one reader of a die: whatever it accepts is a die everywhere in the package."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from functools import lru_cache
from numbers import Integral
from typing import Any, overload

from dicebook.errors import DicebookError, brief
from dicebook.rolls.distribution import Distribution, Roll, check_names, simplest
from dicebook.rolls.inputs import Number, whole_weights
from dicebook.rolls.limits import check_faces
from dicebook.rolls.notation import evaluate

Dice = str | Roll | Mapping[Any, Number] | Sequence[Any]

_SMALL = 1000  # faces of a roll that is cheap to remember


@overload
def dice(roll: str | Distribution | Mapping[int, Number] | Sequence[int]) -> Distribution: ...
@overload
def dice(roll: Dice) -> Roll: ...
def dice(roll: Dice) -> Roll:
    """The exact chances of some notation, of faces with their weights, or of a list of faces.

    Whole numbers give a `Distribution`, and any other faces a `Roll`.

    >>> dice("4d6kh3").mean
    Fraction(15869, 1296)
    >>> dice({1: 1, 6: 3})
    <Distribution 1 to 6, mean 19/4, sd 2.16506>
    >>> dice(["hit", "miss", "miss"])
    <Roll {'hit': 1/3, 'miss': 2/3}>
    """
    made = simplest(_read(roll))
    if not isinstance(roll, str | Roll):
        check_names(made.faces)
    return made


def numeric(roll: Dice) -> Distribution:
    """As `dice`, for a question that only whole numbers can answer.

    >>> numeric([1, 1, 2]).mean
    Fraction(4, 3)
    """
    return dice(roll).numbers()


def read_die(die: Any) -> Roll:
    """As `dice`, but the faces stay as they were given, and in that order.

    A rule receives these faces, and a seeded simulation depends on their order. It is called on
    each, so there is a limit on their number, where arithmetic has only its limit on work.

    >>> read_die({6: 0.3, 1: 0.7, 2: 0})
    <Roll {6: 3/10, 1: 7/10}>
    """
    roll = _read(die)
    check_faces(len(roll.faces))
    return roll


def _read(die: Any) -> Roll:
    if isinstance(die, str):
        small = _small_notation(die)
        return _last_notation(die) if small is None else small
    if isinstance(die, Roll):
        return die
    if getattr(die, "ndim", None) == 1 and not hasattr(die, "items"):  # a NumPy array
        check_faces(len(die))
        die = die.tolist()
    listed = isinstance(die, list | tuple | range)
    if not listed and not callable(getattr(die, "items", None)):
        raise DicebookError(
            "A die is notation such as '3d6', a list of faces such as [1, 1, 2, 5], faces with "
            f"weights such as {{1: 2, 6: 1}}, or another roll, not {brief(die)}."
        )
    if listed:
        check_faces(len(die[: 10**7]))  # a range may be too long for len
    try:
        if not isinstance(die, Mapping):
            _refuse_twins(die if listed else die.keys())
        return Roll.from_weights(Counter(die) if listed else whole_weights(die))
    except TypeError as error:
        raise DicebookError(f"A die needs hashable faces, such as tuples: {error}.") from None


# A die that depends on the state is read for each state, and a curve names one for every n.
_last_notation = lru_cache(maxsize=1)(evaluate)


@lru_cache(maxsize=256)
def _small_notation(text: str) -> Distribution | None:
    roll = _last_notation(text)
    return roll if len(roll.faces) <= _SMALL else None


def _refuse_twins(faces: Collection[Hashable]) -> None:
    """A dict would merge 1 with True, though a rule can tell them apart."""
    first: dict[Hashable, Hashable] = {}
    for face in faces:
        twin = first.setdefault(face, face)
        if twin is not face and _kind(twin) != _kind(face):
            raise DicebookError(
                f"Python holds the faces {brief(twin)} and {brief(face)} equal, so they would be "
                "one face. Write both the same way, or give them different values."
            )


def _kind(face: object) -> object:
    if isinstance(face, tuple):
        return tuple(map(_kind, face))
    return isinstance(face, bool), isinstance(face, Integral)
