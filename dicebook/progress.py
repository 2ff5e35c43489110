"""The one progress bar of long computations."""

import math
import os
import sys
from contextlib import closing
from functools import cache
from importlib.util import find_spec
from time import monotonic
from typing import Any

from dicebook.errors import SETTINGS

QUIET = "DICEBOOK_NO_PROGRESS"
_DELAY = 2  # seconds


@cache
def _has_tqdm() -> bool:
    return find_spec("tqdm") is not None  # A browser has the standard library alone.


class _Bar:
    """It loads tqdm only as it appears, so quick work never waits for that."""

    def __init__(self, total: int | None, unit: str) -> None:
        self.total, self.unit = total, unit
        hidden = os.environ.get(QUIET) or not _has_tqdm()
        self.appears = math.inf if hidden else monotonic() + _DELAY
        self.done = 0
        self.shown: Any = None

    def update(self, more: int = 1) -> None:
        self.done += more
        if self.shown is not None:
            self.shown.update(more)
        elif monotonic() > self.appears:
            from tqdm import tqdm

            self.shown = tqdm(
                total=self.total,
                initial=self.done,
                unit=f" {self.unit}",
                unit_scale=True,
                miniters=0,  # Its clock runs on even when the count stands still.
                leave=False,
                # Under the command, `sys.stderr` leads into the report, and this to the terminal.
                file=sys.__stderr__ if SETTINGS in os.environ else None,
            )

    def close(self) -> None:
        if self.shown is not None:
            self.shown.close()


def progress(total: int | None, unit: str) -> closing[_Bar]:
    """A bar on standard error that appears once the work has taken two seconds.

    Without a `total` it only counts. Setting the environment variable `DICEBOOK_NO_PROGRESS`
    hides it, as the book does: a stored output must not depend on how fast the machine was.

    >>> with progress(None, "states") as bar:
    ...     bar.update(10)
    """
    return closing(_Bar(total, unit))
