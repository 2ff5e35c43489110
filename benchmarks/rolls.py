"""Exact dice against icepool and dyce: `python benchmarks/rolls.py`.

Each timing is of a fresh process, without its imports, from the dice as written to every weight.
The results are compared, and the script stops if they differ.
"""

import subprocess
import sys
from collections.abc import Iterator
from fractions import Fraction
from importlib.metadata import version
from math import inf

from timing import HARNESS, fresh, in_turn, print_table

# icepool's explosions are cut at the least depth that leaves ten dice a tail below 1e-12.
DEPTH = 16
# Our notation, icepool's and dyce's ways to say it, and the goal.
CASES = [
    ("367d6", "367 @ d(6)", "367 @ H(6)", 100),
    ("1000d6", "1000 @ d(6)", "1000 @ H(6)", 500),
    ("100d20kh50", "d(20).highest(100, 50)", "(100 @ P(20)).at(slice(-50, None))", 30),
    ("4d6kh3", "d(6).highest(4, 3)", "(4 @ P(6)).at(slice(-3, None))", 1),
    ("20d10kh5", "d(10).highest(20, 5)", "(20 @ P(10)).at(slice(-5, None))", 1),
    ("10d6!", f"10 @ d(6).explode(depth={DEPTH})", f"10 @ explode_n(H(6), n={DEPTH})", 1),
    ("50d10>=8", "50 @ (d(10) >= 8)", "50 @ H(10).ge(8)", 1),
]
ATTACK = "d(20).map(lambda r: 4 @ d(6) + 3 if r == 20 else 2 @ d(6) + 3 if r >= 10 else 0)"
RULE = "lambda faces: len(set(faces)) + faces.count(6)"
# What it is, our way and icepool's to say it, and the goal.
DEPENDENT = [
    (
        "100 attacks, added",
        "dice('100@table(d20, 20: 4d6+3, 10..19: 2d6+3, else: 0)')",
        f"100 @ {ATTACK}",
        100,
    ),
    ("`(d100)d6`", "dice('(d100)d6')", "d(100) @ d(6)", 3),
    (
        "A function of all the faces of 12d6",
        f"pool('12d6').map({RULE})",
        f"d(6).pool(12).expand().map({RULE}, star=False)",
        3,
    ),
    (
        "The highest ten of 20d6, 20d8 and 20d10",
        "pool('20d6', '20d8', '20d10').highest(10)",
        "Pool(20 * [d(6), d(8), d(10)]).highest(10).sum()",
        1,
    ),
]
OURS = "from dicebook.rolls import dice, pool"
# icepool adds dice by recursion, one call for each.
ICEPOOL = "import sys; from icepool import Pool, d; sys.setrecursionlimit(10_000)"
DYCE = "import warnings; from dyce import H, P, explode_n; warnings.simplefilter('ignore')"
WEIGHTS = "[(int(total), hex(weight)) for total, weight in weights]"
TAIL = Fraction(1, 10**12)


def measure(name: str, rounds: int, *sides: tuple[str, str]) -> list[float]:
    """The seconds of each side's work, after its setup. The others must agree with the first."""
    runs = in_turn(rounds, *((setup, work, WEIGHTS) for setup, work in sides))
    ours, *others = ({total: int(weight, 16) for total, weight in run["result"]} for run in runs)
    for theirs in others:
        check(name, ours, theirs)
    return [run["seconds"] for run in runs]


def finishes(setup: str, work: str, seconds: float) -> bool:
    """dyce would take years over some pools, so it is first tried against the clock."""
    script = HARNESS.format(setup=setup, work=work, result="None")
    try:
        subprocess.run(
            [sys.executable, "-c", script], timeout=seconds, capture_output=True, check=True
        )
    except subprocess.TimeoutExpired:
        return False
    return True


def check(text: str, ours: dict[int, int], theirs: dict[int, int]) -> None:
    """Equal chances. Each library cuts an explosion's tail in its own place, so allow for that."""
    a, b = sum(ours.values()), sum(theirs.values())
    gap = sum(abs(ours.get(t, 0) * b - theirs.get(t, 0) * a) for t in ours.keys() | theirs.keys())
    if gap > (2 * TAIL * a * b if "!" in text else 0):
        raise SystemExit(f"The results for {text} differ.")


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.2f}" if seconds < 0.1 else f"{1000 * seconds:,.0f}"


def comparisons() -> Iterator[list[str]]:
    for text, by_icepool, by_dyce, goal in CASES:
        ours = OURS, f"die = dice({text!r}); weights = list(zip(die.totals, die.weights))"
        first_peer = ICEPOOL, f"weights = list(({by_icepool}).items())"
        second_peer = DYCE, f"weights = list(({by_dyce}).items())"
        rounds, dyce = 15 if goal == 1 else 3, inf
        if finishes(*second_peer, 1.5 * fresh(*first_peer)["seconds"] + 5):
            seconds, icepool, dyce = measure(text, rounds, ours, first_peer, second_peer)
        else:
            seconds, icepool = measure(text, rounds, ours, first_peer)
        ratio = min(icepool, dyce) / seconds
        yield [
            f"`{text}`",
            milliseconds(seconds),
            milliseconds(icepool),
            milliseconds(dyce) if dyce < inf else "slower; stopped",
            f"{ratio:,.1f}×",
            f"{goal}×",
            "yes" if ratio >= goal else "no",
        ]


def dependent() -> Iterator[list[str]]:
    for name, by_us, by_icepool, goal in DEPENDENT:
        ours = OURS, f"weights = list({by_us}.weighted())"
        theirs = ICEPOOL, f"weights = list(({by_icepool}).items())"
        seconds, icepool = measure(name, 9, ours, theirs)
        ratio = icepool / seconds
        times = milliseconds(seconds), milliseconds(icepool)
        yield [name, *times, f"{ratio:,.1f}×", f"{goal}×", "yes" if ratio >= goal else "no"]


def alone() -> Iterator[list[str]]:
    for work, goal in (
        ("dice('5000d6')", "500 MB"),
        ("dice('1000d6').chances()", ""),
        ("coverage('d6', 10_000_000, 0.001)", ""),
        ("dice_needed('d6', 0.01)", ""),
        ("dice_needed('d6', 0.001)", ""),
    ):
        run = fresh("from dicebook import coverage, dice, dice_needed", work, repeats=3)
        yield [f"`{work}`", milliseconds(run["seconds"]), f"{run['megabytes']:.0f}", goal]


if __name__ == "__main__":
    # Before the comparisons, because a new process starts with its parent's peak of memory.
    print_table(["Call", "Time (ms)", "Peak memory (MB)", "Goal"], alone())
    print()
    peers = [f"{name} {version(name)} (ms)" for name in ("icepool", "dyce")]
    print_table(["Dice", "dicebook (ms)", *peers, "Ratio", "Goal", "Met"], comparisons())
    print()
    print_table(["Roll", "dicebook (ms)", peers[0], "Ratio", "Goal", "Met"], dependent())
