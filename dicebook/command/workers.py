"""Run many notebooks at once, one to a core."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from tqdm import tqdm

from dicebook.command import chapters
from dicebook.command.execute import Notebook, execute
from dicebook.cores import cores
from dicebook.lazy import skip_unused_import
from dicebook.progress import QUIET

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")

_MOST_CHAPTERS = 4  # at once: each kernel may hold a gigabyte


def on_cores(
    work: Callable[[_Job], _Result], jobs: Sequence[_Job], workers: int
) -> Iterator[_Result]:
    """The result of `work` on each of the jobs, in their order."""
    if not jobs:
        return
    # On a new machine Matplotlib announces its font cache; better here than in a chapter.
    import matplotlib.font_manager  # noqa: F401

    # Leaving a Pool ends its workers at once, where an executor would finish the work handed out.
    with multiprocessing.get_context("spawn").Pool(min(workers, len(jobs)), _prepare) as pool:
        yield from tqdm(pool.imap(work, jobs), "Notebooks", len(jobs), leave=False, disable=None)
        pool.close()
        pool.join()


def _prepare() -> None:
    """Leave Ctrl-C to the parent. When it ends us, unwind, so that our kernel is shut down."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    skip_unused_import()
    os.environ[QUIET] = "1"
    # Every core has a notebook, so NumPy's own threads would only wait on each other.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def execute_all(names: Sequence[str]) -> Iterator[tuple[str, Notebook]]:
    """Run chapters with their defaults, and yield each with its name."""
    sources = [chapters.source(name) for name in names]
    runs = on_cores(partial(execute, for_author=True), sources, min(cores(), _MOST_CHAPTERS))
    for name, notebook in zip(names, runs, strict=True):
        yield name, notebook
        tqdm.write(f"Ran {name}")
