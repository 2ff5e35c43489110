"""Numbers and weights as a user gives them, read exactly or refused."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import lcm
from numbers import Number as AnyNumber
from numbers import Rational, Real
from typing import Any

from dicebook.errors import DicebookError, brief
from dicebook.rolls.limits import LARGEST_TOTAL, MOST_BITS

Number = int | float | Fraction | Decimal


def exact(value: object, name: str) -> Fraction:
    """A finite number as a Fraction. A float means the decimal that was typed.

    >>> exact(0.175, "margin")
    Fraction(7, 40)
    """
    if isinstance(value, Rational) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        typed = Decimal(str(value))
        if typed.is_finite() and abs(typed.adjusted()) < 1000:
            return Fraction(typed)
    raise DicebookError(f"{name} must be a finite number, not {brief(value)}.")


def flag(value: object, name: str) -> bool:
    """True or False, and nothing that only looks like one of them."""
    if not isinstance(value, bool):
        raise DicebookError(f"{name} must be True or False, not {brief(value)}.")
    return value


def whole_total(value: object, name: str) -> int:
    """A face or a total, which is a whole number of either sign."""
    total: int | Fraction = value if type(value) is int else exact(value, name)
    if total.denominator != 1:
        raise DicebookError(
            f"{name} must be a whole number, not {brief(value)}. "
            "Round it, or count in smaller units such as halves."
        )
    if abs(total.numerator) > LARGEST_TOTAL:
        raise DicebookError(f"{name} must lie between -10^18 and 10^18. Count in larger units.")
    return int(total)


def whole_weights(weights: Any) -> dict[Any, int]:
    """Faces with integer weights in the same proportions, without those that never come up."""
    found: dict[Any, int | Fraction] = {}
    scale = 1
    for face, value in weights.items():
        try:
            weight: int | Fraction = value if type(value) is int else _share(value)
        except (DicebookError, TypeError):
            weight = -1
        if weight.numerator < 0:
            raise DicebookError(
                f"The weight of the face {brief(face)} must be a number, 0 or more, "
                f"not {brief(value)}."
            )
        scale = lcm(scale, weight.denominator)
        if max(scale, weight.numerator).bit_length() > MOST_BITS:
            raise DicebookError("These weights have too many digits. Round them.")
        if weight:
            found[face] = found[face] + weight if face in found else weight
    return {
        face: weight.numerator * (scale // weight.denominator) for face, weight in found.items()
    }


@lru_cache(maxsize=256, typed=True)  # a die that depends on the state is read for each state
def _share(weight: object) -> Fraction:
    return exact(weight, "A weight")


def as_total(face: Any) -> int | None:
    """The whole number that a face stands for, if any. Truth values count as 1 and 0."""
    if isinstance(face, int):
        return int(face) if abs(face) <= LARGEST_TOTAL else None
    if isinstance(face, str | tuple):
        return None
    if getattr(face, "dtype", None) == "bool" and not face.ndim:
        return int(face)
    try:
        return whole_total(face, "A face") if isinstance(face, AnyNumber) else None
    except DicebookError:
        return None
