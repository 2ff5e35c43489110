"""The two guards against too large a roll: a check of its size, and a meter of its work.

An operation checks the size of its result before it starts, and pays for its work before it does
it: all at once where it can, so that a refusal is prompt. Work is counted in steps of very roughly
a nanosecond. It is never timed, so the same input is admitted or refused on every machine.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import comb, inf

from dicebook.errors import DicebookError

MOST_WORK = 4e9
MOST_FACES = 1_000_000
LARGEST_TOTAL = 10**18
MOST_BITS = 100_000
_MOST_BYTES = 250e6
_TOO_LONG = "The exact chances would take too long to work out. Use fewer dice or fewer faces."

_work_left = ContextVar("work_left", default=inf)


class TooLargeError(DicebookError):
    """The answer would take too much time or memory."""

    position = 0  # where it arose, if in notation


@contextmanager
def limited(work: float = MOST_WORK) -> Iterator[None]:
    """Let all that happens inside spend this much together. It counts towards any outer limit."""
    before = _work_left.get()
    allowed = min(work, before)
    _work_left.set(allowed)
    try:
        yield
    finally:
        spent = allowed - _work_left.get()
        _work_left.set(before - spent)


def spend(work: float) -> None:
    """Pay for work that is about to be done, or refuse it. A loop that spends must be `limited`."""
    check_work(work)
    _work_left.set(_work_left.get() - work)


def check_work(work: float) -> None:
    """Refuse now what could not be paid for later."""
    if work > _work_left.get() or work > MOST_WORK:
        raise TooLargeError(_TOO_LONG)


def step_work(bits: float, other_bits: float = 0) -> float:
    """The work of multiplying two integers of these lengths and adding the product to a third."""
    return 120 + (bits + other_bits) / 12 + bits * other_bits / 700


def check_size(weights: float, bits: float) -> None:
    """Refuse to hold so many weights of so many bits."""
    if weights > _MOST_BYTES / (160 + bits / 7.5):
        raise TooLargeError("The exact chances would take too much memory. Use smaller rolls.")
    if bits > MOST_BITS:
        raise TooLargeError(_TOO_LONG)


def check_faces(faces: int) -> None:
    """The one limit on the faces of a die, however it is given."""
    if faces > MOST_FACES:
        raise TooLargeError(f"A die has at most {MOST_FACES:,} faces. Use fewer.")


def count_hands(n: int, faces: int) -> int:
    """The ways that n dice can fall if order is ignored, or a number past every limit."""
    return comb(n + faces - 1, n) if min(n, faces - 1) < 40 else 2**64
