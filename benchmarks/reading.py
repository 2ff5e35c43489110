"""Is a million rows read within 6 s and 500 MB, and does the cost grow in step with the file?

Run with `python benchmarks/reading.py`. The scores are drawn from Koziol's curve.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from timing import fresh, print_table, whole_process

READER = "import pandas\nfrom dicebook import read_scores"
# The peak from getrusage starts at the parent's size, which would flatter the small files.
PEAK = "int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) / 1024"
ROWS = {
    "One score a line": 10**6,
    "Game, day, player and score": 10**6,
    "Date with its time, player and score": 10**6,
    "Game, date with its time, player and score": 10**6,
    "Five or More's log": 10**6,
    "xlsx": 200_000,
}


def draws(count: int) -> np.ndarray:
    logs = np.random.default_rng(1).logistic(np.log(398), 1 / 3.6, count)
    return (2 * np.rint(np.exp(logs) / 2)).astype(int)


def write(path: Path, form: str, count: int) -> None:
    seconds = 1_400_000_000 + 301 * np.arange(count)
    games = pd.DataFrame({"Game": np.arange(count) + 1, "Date": pd.to_datetime(seconds, unit="s")})
    games = games.assign(Player=np.resize(["Lee, Ann", "Bob"], count), Score=draws(count))
    match form:
        case "One score a line":
            games.Score.to_csv(path, index=False, header=False)
        case "Game, day, player and score":
            games.assign(Date=games.Date.dt.floor("D")).to_csv(path, index=False)
        case "Date with its time, player and score":
            games.drop(columns="Game").to_csv(path, index=False)
        case "Game, date with its time, player and score":
            games.to_csv(path, index=False)
        case "Five or More's log":
            path.write_text("".join(map("{} {} Ann Lee\n".format, games.Score, seconds)))
        case "xlsx":
            with path.open("wb") as file:
                games.Score.to_excel(file, index=False, engine="openpyxl")


def measure(path: Path, form: str, count: int) -> tuple[float, float]:
    """The seconds that reading takes, and the whole process's megabytes."""
    write(path, form, count)
    run = fresh(READER, f"scores = read_scores({str(path)!r})", f"[len(scores), {PEAK}]")
    assert run["result"][0] == count
    return run["seconds"], run["result"][1]


def growth(folder: Path) -> Iterator[list[str]]:
    for form, count in ROWS.items():
        short = measure(folder / "scores", form, count // 10)[0]
        seconds, megabytes = measure(folder / "scores", form, count)
        figures = [f"{seconds:.1f} s", f"{megabytes:,.0f} MB", f"{seconds / short / 10:.2f}"]
        yield [form, f"{count:,}", *figures, "6 s, 500 MB, 1.3"]


def reports(folder: Path) -> Iterator[list[str]]:
    path, base = folder / "scores.txt", 0.0
    for games in (2172, 1_000_000):
        path.write_text("\n".join(map(str, draws(games))))
        arguments = ["run", "your_scores", "-p", "path", str(path), "-o", str(folder / "r.html")]
        seconds = fresh(*whole_process("-m", "dicebook", *arguments))["seconds"]
        base = base or seconds
        yield [f"{games:,}", f"{seconds:.1f} s", f"{seconds / base:.1f}", "at most 3"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        ratio = "Time a row, against a tenth of the file"
        print_table(["File", "Rows", "Time", "Memory", ratio, "Goal"], growth(Path(name)))
        print()
        header = ["Scores in the report", "Time", "Against Koziol's 2,172", "Goal"]
        print_table(header, reports(Path(name)))
