"""Watching long work: its progress bar, the time that it may take, and Ctrl-C."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import ContextVar
from numbers import Real
from threading import Thread
from time import monotonic
from typing import TypeVar

from dicebook.errors import DicebookError, brief, if_settable
from dicebook.progress import progress

_Result = TypeVar("_Result")

_limit = ContextVar("deadline, and its seconds", default=(math.inf, math.inf))
_advance: ContextVar[Callable[[int], None]] = ContextVar("advance", default=lambda done: None)


class TooManyStates(DicebookError):
    """The game is too big to solve in the states or the time allowed. `simulate` can play it."""


def tick(done: int = 0) -> None:
    """Tell whoever is watching that the work goes on, and how much more of it is `done`."""
    deadline, seconds = _limit.get()
    if monotonic() > deadline:
        raise TooManyStates(
            f"The game was not solved within {seconds:g} s. Keep in the state only what the rule "
            f"needs.{if_settable('max_seconds', ' Or raise max_seconds.')}"
        )
    _advance.get()(done)


def spare_seconds() -> float:
    """The time that a check may take: a second, or a tenth of what is left."""
    deadline, _ = _limit.get()
    return min(1, (deadline - monotonic()) / 10)


def read_seconds(seconds: float | None, name: str = "max_seconds") -> float:
    if seconds is None:
        return math.inf
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not seconds > 0:
        raise DicebookError(f"{name} must be a number above 0, not {brief(seconds)}.")
    return float(seconds)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Stop all the solving inside with `TooManyStates`, once it has taken `seconds` together.

    >>> from dicebook.games import pig, skill, solve
    >>> with time_limit(60):
    ...     solve(pig(goal=2)).win[0], skill(pig(goal=2))
    (Fraction(6, 7), Fraction(0, 1))
    """
    if not isinstance(seconds, Real):
        raise DicebookError(f"seconds must be a number, not {brief(seconds)}.")
    token = _limit.set(min(_limit.get(), (monotonic() + seconds, seconds)))
    try:
        yield
    finally:
        _limit.reset(token)


@contextmanager
def watching(total: int | None = None, unit: str = "states") -> Iterator[None]:
    """Show the progress of the work inside, which it reports with `tick`."""
    with progress(total, unit) as bar:
        token = _advance.set(bar.update)
        try:
            yield
        finally:
            _advance.reset(token)


def in_background(work: Callable[[], _Result]) -> _Result:
    """Wait for compiled `work`, which hears neither Ctrl-C nor the clock, in a thread that does.

    Work that is given up runs on to its end unseen. It does not keep Python from closing.
    """
    future: Future[_Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    while not wait([future], timeout=0.05).done:
        tick()
    return future.result()
