"""Run many notebooks at once, one to a core."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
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
) -> Iterator[tuple[_Job, _Result]]:
    """Start `work` on the jobs in their order, and yield each with its result as it finishes."""
    if not jobs:
        return
    # On a new machine Matplotlib announces its font cache; better here than in a chapter.
    import matplotlib.font_manager  # noqa: F401

    # Leaving a Pool ends its workers at once, where an executor would finish the work handed out.
    with multiprocessing.get_context("spawn").Pool(min(workers, len(jobs)), _prepare) as pool:
        done = pool.imap_unordered(_do, [(work, job) for job in jobs])
        yield from tqdm(done, "Notebooks", len(jobs), leave=False, disable=None)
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


def _do(task: tuple[Callable[[_Job], _Result], _Job]) -> tuple[_Job, _Result]:
    work, job = task
    return job, work(job)


def execute_all(names: Sequence[str]) -> Iterator[tuple[str, Notebook]]:
    """Run chapters with their defaults, and yield each as it finishes."""
    sources = [chapters.source(name) for name in names]
    for path, notebook in on_cores(_run_chapter, sources, min(cores(), _MOST_CHAPTERS)):
        yield path.stem, notebook
        tqdm.write(f"Ran {path.stem}")


def _run_chapter(path: Path) -> Notebook:
    return execute(path, for_author=True)
