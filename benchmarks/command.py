"""The time from typing `dicebook run` to having a report, against plain papermill."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import print_table

from dicebook.command.chapters import NOTEBOOKS

GOALS = {"your_dice": "2 s", "your_game": "", "your_scores": "3.5 s"}


def seconds(*arguments: object) -> float:
    """One run of `python -m` with these arguments."""
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", *map(str, arguments)], check=True, capture_output=True)
    return time.perf_counter() - start


def rows(folder: Path) -> Iterator[list[str]]:
    for name, goal in GOALS.items():
        sides = [
            ("dicebook", "run", name, "-o", folder / "report.html"),
            ("papermill", NOTEBOOKS / f"{name}.ipynb", folder / "out.ipynb"),
        ]
        rounds = [[seconds(*side) for side in sides] for _ in range(5)]
        ours, plain = map(min, zip(*rounds, strict=True))
        yield [f"`{name}`", f"{ours:.1f} s", f"{plain:.1f} s", f"{plain / ours:.1f}×", goal]


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        print_table(["Report", "`dicebook run`", "papermill", "Ratio", "Goal"], rows(Path(scratch)))
