"""What `dicebook sweep` does: run a notebook on many values, and tabulate its results."""

import csv
import io
import json
import re
import sys
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import chain, count, product
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from dicebook.command import chapters
from dicebook.command.class_list import NAME, Entry, read_class_list
from dicebook.command.execute import execute
from dicebook.command.outputs import check_output, save
from dicebook.command.run import Run
from dicebook.command.workers import on_cores
from dicebook.cores import cores
from dicebook.display import plural
from dicebook.errors import DicebookError

_ERROR = "error"
_FORMULA = re.compile(r"\s*[-+=@]|['\t\r]")
# A spreadsheet turns 007 into 7, and 1/2 into a date. A plain whole number comes to no harm.
_NUMBER_OR_DATE = re.compile(r"(?![1-9]\d{0,10}$|0$)\.?\d[-\d.,:/%eE]*$")
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt).", re.IGNORECASE)  # no file's name on Windows


class Copies(NamedTuple):
    """Where a sweep writes a page or a notebook for each run, by suffix, and with what in it."""

    folders: Mapping[str, Path]
    solutions: bool = True


class _Outcome(NamedTuple):
    results: dict[str, Any]
    copies: dict[str, str]  # their texts, by suffix
    error: str = ""


def sweep(
    name: str,
    grid: Mapping[str, Sequence[chapters.Value]],
    table: Path | None,
    output: Path,
    copies: Copies,
) -> None:
    """Run each row of `table` with each combination of `grid`. If any run failed, then raise."""
    if not (copies.solutions or copies.folders):
        raise DicebookError("--no-solutions is for the copies that --pages or --notebooks writes.")
    entries = _entries(name, grid, table)
    inputs = {table, *chain.from_iterable(entry.values.values() for entry in entries)}
    check_output(output, [".csv"], inputs)
    stems = _stems(entry.name or str(number) for number, entry in enumerate(entries, start=1))
    for suffix, folder in copies.folders.items():
        folder.mkdir(parents=True, exist_ok=True)
        for stem in stems:
            check_output(folder / f"{stem}{suffix}", [suffix], inputs)

    outcomes = []
    runs = on_cores(partial(_attempt, chapters.source(name), copies), entries, cores())
    for entry, outcome in zip(entries, runs, strict=True):
        outcomes.append(outcome)
        given = ", ".join(f"{key} {value}" for key, value in _given(entry).items())
        failure = f" failed: {outcome.error}" if outcome.error else ""
        tqdm.write(f"{len(outcomes)}/{len(entries)} {given}{failure}", file=sys.stderr)

    rows = list(map(partial(_finish, copies), entries, outcomes, stems))
    save(output, as_csv(rows))
    if failed := sum(bool(row[_ERROR]) for row in rows):
        raise DicebookError(
            f"{failed:,} of {plural(len(rows), 'run')} failed. "
            f"{output} has every row, with the messages in its column {_ERROR!r}."
        )


def _entries(
    name: str, grid: Mapping[str, Sequence[chapters.Value]], table: Path | None
) -> list[Entry]:
    if not (grid or table):
        raise DicebookError("A sweep needs values to try: -p NAME VALUE VALUE..., or --rows FILE.")
    listed = read_class_list(table, chapters.parameters(name)) if table else [Entry(None, {})]
    if twice := grid.keys() & listed[0].values.keys():
        raise DicebookError(f"The parameter {min(twice)} is set twice: in {table} and after -p.")
    return [
        entry._replace(values=entry.values | dict(zip(grid, values, strict=True)))
        for entry, values in product(listed, product(*grid.values()))
    ]


def _stems(labels: Iterable[str]) -> list[str]:
    """A different file name for each label, that is safe on any system and holds no folder.

    >>> _stems(["Zoë O'Neil", "../../ann", "ANN", "nul", "?", "अनिल कुमार"])
    ['Zoë-O-Neil', 'ann', 'ANN-2', 'nul-2', 'run', 'अनिल-कुमार']
    """
    stems: dict[str, str] = {}
    for label in labels:
        # Letters, digits and marks: in many scripts a vowel is a mark, which `\w` would drop.
        signs = unicodedata.normalize("NFC", label)
        words = "".join(sign if unicodedata.category(sign)[0] in "LNM" else " " for sign in signs)
        plain = "-".join(words.split())[:50] or "run"
        offers = chain([plain], (f"{plain}-{number}" for number in count(2)))
        stem = next(s for s in offers if s.casefold() not in stems and not _DEVICE.fullmatch(s))
        stems[stem.casefold()] = stem
    return list(stems.values())


def _given(entry: Entry) -> dict[str, chapters.Value]:
    return entry.values if entry.name is None else {NAME: entry.name, **entry.values}


def _attempt(source: Path, copies: Copies, entry: Entry) -> _Outcome:
    label, values, error = entry
    if error:
        return _Outcome({}, {}, error)
    try:
        run = Run(source, values, execute(source, values), label or "")
        texts = {suffix: run.written(suffix, copies.solutions) for suffix in copies.folders}
        return _Outcome(run.results, texts)
    except DicebookError as error:
        return _Outcome({}, {}, str(error))
    except Exception as error:  # Even a kernel that does not start must not lose the other runs.
        return _Outcome({}, {}, f"{type(error).__name__}: {error}")


def _finish(copies: Copies, entry: Entry, outcome: _Outcome, stem: str) -> dict[str, Any]:
    """Write a run's copies, and give its row of the results."""
    row: dict[str, Any] = {**_given(entry), _ERROR: outcome.error}
    if copies.folders:
        row["file"] = stem if outcome.copies else None
    for suffix, text in outcome.copies.items():
        try:
            save(copies.folders[suffix] / f"{stem}{suffix}", text)
        except (DicebookError, OSError) as error:
            row[_ERROR] = str(error)
    named = {f"results.{key}" if key in row else key: it for key, it in outcome.results.items()}
    return row | named


def as_csv(rows: Sequence[Mapping[str, Any]]) -> str:
    """Rows as CSV, with a column for every name that any of them has, and the errors last."""
    names = sorted(dict.fromkeys(chain.from_iterable(rows)), key=lambda name: name == _ERROR)
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(map(_field, names))
    writer.writerows([_field(row.get(name)) for name in names] for row in rows)
    # Excel reads a file as UTF-8 only if it begins with this mark.
    return ("" if table.getvalue().isascii() else "\ufeff") + table.getvalue()


def _field(value: object) -> str:
    """A value as JSON writes it; but text is bare, or follows an apostrophe that keeps it text.

    >>> [_field(value) for value in (-4, "-d4", "007", "3d6", [0.5, 0.5], None)]
    ['-4', "'-d4", "'007", '3d6', '[0.5, 0.5]', '']
    """
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) or _NUMBER_OR_DATE.match(value) else value
    return "" if value is None else json.dumps(value, ensure_ascii=False)
