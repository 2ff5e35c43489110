"""A file as sheets of text cells: a workbook, Five or More's log, or text with separators.

To add a kind of file, write a function like `_workbook`, and try it in `read_sheets`.
"""

import csv
import io
import os
import re
import zipfile
from collections.abc import Iterable, Iterator
from datetime import timedelta
from difflib import get_close_matches
from functools import cache
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import chardet
import duckdb
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from dicebook.errors import DicebookError, brief, unknown

LOG = "Five or More's log"
# '#' alone is a heading, '#1' a rank and '#N/A' a spreadsheet's error. Markdown has the rules.
COMMENT = re.compile(r"#(?!\d|\s*([,;|\t]|$)|N/A|[A-Z/0]+[!?])|//|([-=]{3,}|:-+:?|-+:)$|```")
_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1252"
_LOG_LINE = re.compile(r"(\d+)(?:#.*?)? (\d{9,10}|0)(?: (.*))?$")
# A number such as 1,250 or 12,5 that fills a line, or a cell between other separators than commas.
_NUMBER = re.compile(
    r"(?<![^;\t|])([^,;\t|]* )?[^\w,;\t| ]*\d[\d.:]*(,\d+)*(\.\d+)?[^\w,;\t|]*(?![^;\t|])"
)

Row = tuple[int, list[str]]  # a line, counted from 1, and its cells
_Sheets = tuple[str, dict[str, Iterator[Row]]]


def read_sheets(path: str | os.PathLike[str], sheet: str, decimal: str, limit: int) -> _Sheets:
    """The file's separator or the name of its format, and the rows of each sheet by its title."""
    data = _contents(path, limit)
    return _workbook(data, sheet, limit) or _five_or_more(data) or _text(data, decimal)


def _contents(path: str | os.PathLike[str], limit: int) -> bytes:
    if not isinstance(path, str | os.PathLike) or not str(path):
        raise DicebookError(f"path must be the name of a file, not {brief(path)}.")
    file = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own refuses "~$draft.xlsx")
    shown = repr(os.fsdecode(path))
    if file.is_dir():
        raise DicebookError(f"{shown} is a folder. Give the path of a file in it.")
    try:
        with file.open("rb") as stream:
            data = stream.read(limit + 1)
    except FileNotFoundError:
        near = get_close_matches(file.name, [other.name for other in file.parent.glob("*")], n=1)
        advice = f"Did you mean {near[0]!r}?" if near else "Check its name and its folder."
        raise DicebookError(f"There is no file {shown}. {advice}") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise DicebookError(f"{shown} cannot be read: {reason}.") from None
    if len(data) > limit:
        raise DicebookError(f"{shown} is over the limit of {limit / 1e6:,.0f} MB.")
    return data


def _workbook(data: bytes, sheet: str, limit: int) -> _Sheets | None:
    if not data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return None
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist() if data.startswith(b"PK") else []
        if sum(part.file_size for part in parts) > limit:
            raise DicebookError(f"Unpacked, the workbook is over the limit of {limit / 1e6:g} MB.")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        titles = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if sheet:
            titles = [t for t in book.sheet_names if t.strip().lower() == sheet.strip().lower()]
        if not titles:
            raise unknown("sheet", sheet, book.sheet_names)
        cells = {t: book.get_sheet_by_name(t).to_python(skip_empty_area=False) for t in titles}
    except (CalamineError, zipfile.BadZipFile) as error:
        raise DicebookError(
            f"The file is damaged, locked, too large or no workbook ({error}). Save it as CSV."
        ) from None
    return "workbook", {title: enumerate(map(_typed, rows), 1) for title, rows in cells.items()}


def _typed(row: Iterable[object]) -> list[str]:
    """A workbook's cells as they would be typed."""
    texts = []
    for cell in row:
        if isinstance(cell, timedelta):
            minutes, seconds = divmod(cell.total_seconds(), 60)
            cell = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:07.4f}"
        elif isinstance(cell, float):
            # A fourth decimal shows that the point in 14.233 parts no thousands.
            cell = re.sub(r"(\.\d{3})$", r"\g<1>0", f"{cell:.15g}")
        texts.append(str(cell))
    return texts


def _lines(data: bytes) -> Iterator[str]:
    found = chardet.detect(data, include_encodings=_ENCODINGS.split(), max_bytes=len(data) + 1)
    if not found["encoding"]:
        raise DicebookError("The file is neither text nor a workbook. Save it as CSV or xlsx.")
    return io.TextIOWrapper(io.BytesIO(data), found["encoding"], errors="replace")


def _five_or_more(data: bytes) -> _Sheets | None:
    first_line = re.split("[\r\n]", data[:200].decode("utf-8-sig", "replace").lstrip())[0]
    if not _LOG_LINE.match(first_line):
        return None
    found = ((line, _LOG_LINE.match(line)) for line in _lines(data))
    rows = (list(match.groups("")) if match else ["", "", line] for line, match in found)
    return LOG, {"": enumerate(chain([["score", "date", "player"]], rows))}


def _text(data: bytes, decimal: str) -> _Sheets:
    lines = _lines(data)
    top = list(islice(lines, 200))
    sample = [line[:500].strip() for line in top if line.strip() and not COMMENT.match(line)][:100]
    # The commas inside numbers are hidden, and a list of numbers is seen from its heading down.
    masked = [_NUMBER.sub("0", line) for line in sample]
    start = max(masked.index("0") - 1, 0) if "0" in masked else 0
    separator = _separator("\n".join(masked[start:]))
    # A title's comma has a space after it. Above what may be a date, even that proves nothing.
    comma = "," if start and re.search(r"\d", sample[start]) else r",\S"
    titles = [line for line in sample[:start] if re.search(comma, line)]
    if titles and not separator and "," in "".join(sample[start:]):
        raise DicebookError(
            f"{brief(titles[-1])} could be a title or a header. If it is a title, remove its "
            f"comma. If it is a header, remove lines like {brief(sample[start])}, or give dates a "
            "column."
        )
    if all("," in line for line in sample[start:]) and set(masked[start + 1 :]) == {"0"}:
        if ", " in masked[start]:
            raise DicebookError(
                f"{brief(sample[start])} could be a title or a header. If it is a title, remove "
                "its comma. If it is a header, remove the space after the comma."
            )
        if not decimal:  # Lines that are all like 12,5 may well be two columns.
            separator = ","
    return separator, {"": _split(chain(top, lines), separator)}


@cache
def _database() -> duckdb.DuckDBPyConnection:
    return duckdb.connect(config={"threads": 1, "autoload_known_extensions": False})


def _separator(text: str) -> str:
    with TemporaryDirectory() as folder, _database().cursor() as database:
        sample = Path(folder, "sample.csv")
        sample.write_text(text, encoding="utf-8")
        query = "select Delimiter from sniff_csv(?, null_padding = true)"
        try:
            separator = str(database.execute(query, [str(sample)]).fetchall()[0][0])
        except duckdb.Error:
            return ""
    return separator if separator in text else ""  # DuckDB names one even for a plain list


def _split(lines: Iterable[str], separator: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator or "\x1f", skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise DicebookError(
            f"Line {line:,} has a quotation mark that does not enclose a whole cell, or a cell "
            "that is too long. Close the mark or remove it."
        ) from None
