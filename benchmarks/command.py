"""The time from typing `dicebook run` to having a report, against plain papermill."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import in_turn, print_table, whole_process

from dicebook.command.chapters import NOTEBOOKS

GOALS = {"your_dice": "2 s", "your_game": "", "your_scores": "3.5 s"}


def rows(folder: Path) -> Iterator[list[str]]:
    for name, goal in GOALS.items():
        runs = in_turn(
            5,
            whole_process("-m", "dicebook", "run", name, "-o", folder / "report.html"),
            whole_process("-m", "papermill", NOTEBOOKS / f"{name}.ipynb", folder / "out.ipynb"),
        )
        ours, plain = (run["seconds"] for run in runs)
        yield [f"`{name}`", f"{ours:.1f} s", f"{plain:.1f} s", f"{plain / ours:.1f}×", goal]


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        print_table(["Report", "`dicebook run`", "papermill", "Ratio", "Goal"], rows(Path(scratch)))
