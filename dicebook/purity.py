"""The one check that a user's function is pure: that its answer depends on its arguments alone.

An exact answer asks a rule, a strategy or a function of dice once about each case. One that draws
random numbers, or remembers an earlier call, would get an exact answer to another question.
"""

import random
import sys
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from itertools import cycle, islice
from time import process_time
from typing import Any

from dicebook.errors import DicebookError, brief

# Enough to catch, 99 times in 100, a private generator that changes one answer in 200.
_CALLS = 1000
_FEWEST_CASES = 16  # however slow the function

_asking_again = ContextVar("asking_again", default=False)


class ImpureError(DicebookError):
    """A user's function draws random numbers or remembers its earlier calls."""


class Purity:
    """A watch on a user's function. Make it before the first call, and `check` after the last.

    `what` names the function at the start of a sentence, and `advice` ends each refusal. A slow
    function is asked again for only so many `seconds`.

    >>> watch = Purity("The rule", "Put chance in the die.")
    >>> watch.check(abs, [-1, 2], [1, 2])
    >>> watch.check(lambda roll: random.random() < 2, [6], [True])  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    dicebook.purity.ImpureError: The rule draws random numbers from random, ...
    """

    def __init__(self, what: str, advice: str, seconds: float = 1) -> None:
        self._what, self._advice, self._seconds = what, advice, seconds
        self._generators = _generators()

    def check(
        self,
        ask: Callable[[Any], object],
        cases: Sequence[Any],
        answers: Sequence[object],
        describe: Callable[[Any], str] = brief,
    ) -> None:
        """Refuse unless `ask` repeats the `answers` to the `cases`, and no global generator moved.

        `describe` puts a case into words, to follow "given".
        """
        if _asking_again.get():
            # This call was checked the first time, and checks within checks would multiply.
            return
        before = _generators() | self._generators  # the function may have loaded NumPy itself
        asking = _asking_again.set(True)
        try:
            changed = self._changed(ask, cases, answers)
        finally:
            _asking_again.reset(asking)
        for module, state in _generators().items():
            if state != before.get(module, state):
                raise ImpureError(
                    f"{self._what} draws random numbers from {module}, so no answer could be "
                    f"exact. {self._advice}"
                )
        if changed is not None:
            raise ImpureError(
                f"{self._what} changes its answer from call to call, given "
                f"{describe(cases[changed])}. It must neither draw random numbers nor remember "
                f"earlier calls. {self._advice}"
            )

    def _changed(
        self, ask: Callable[[Any], object], cases: Sequence[Any], answers: Sequence[object]
    ) -> int | None:
        """The place of a case that now gets another answer."""
        deadline = process_time() + self._seconds
        order = random.Random(0).sample(range(len(cases)), min(len(cases), _CALLS // 2))
        for asked, place in enumerate(islice(cycle(order), _CALLS // 2), 1):
            # Twice running, which shows up a function that remembers its last call.
            if ask(cases[place]) != answers[place] or ask(cases[place]) != answers[place]:
                return place
            if asked >= min(len(order), _FEWEST_CASES) and process_time() > deadline:
                break
        return None


def _generators() -> dict[str, object]:
    """The state of each global generator that is loaded."""
    states: dict[str, object] = {"random": random.getstate()}
    if numpy_random := sys.modules.get("numpy.random"):
        _, key, *position = numpy_random.get_state()
        states["numpy.random"] = key.tobytes(), position
    return states
