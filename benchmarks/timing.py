"""What the benchmarks share: a fresh process for each timing, and a Markdown table."""

import json
import subprocess
import sys
from collections.abc import Iterable, Sequence
from typing import Any

HARNESS = """
import json, resource, time
{setup}
_start = time.perf_counter()
{work}
_seconds = time.perf_counter() - _start
_megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
print(json.dumps(dict(seconds=_seconds, megabytes=_megabytes, result={result})))
"""


def fresh(setup: str, work: str, result: str = "None", repeats: int = 1) -> dict[str, Any]:
    """Time `work` after `setup` in a new interpreter, and keep the fastest of `repeats` runs.

    Returns `seconds`, peak `megabytes` and the value of the expression `result`.
    """
    command = [sys.executable, "-c", HARNESS.format(setup=setup, work=work, result=result)]
    runs = [json.loads(subprocess.check_output(command).splitlines()[-1]) for _ in range(repeats)]
    return min(runs, key=lambda run: run["seconds"])


def in_turn(rounds: int, *sides: tuple[str, str, str]) -> list[dict[str, Any]]:
    """The fastest `fresh` run of each side. They take turns, since a machine's speed drifts."""
    runs = zip(*([fresh(*side) for side in sides] for _ in range(rounds)), strict=True)
    return [min(own, key=lambda run: run["seconds"]) for own in runs]


def whole_process(*arguments: object) -> tuple[str, str, str]:
    """The setup, work and result that time Python with these arguments, start-up included."""
    command = [sys.executable, *map(str, arguments)]
    work = f"subprocess.run({command}, check=True, capture_output=True)"
    return "import subprocess", work, "None"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print each row as it arrives, in the form that the manual's performance page uses."""
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
