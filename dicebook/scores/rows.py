"""Any file of a table, as a header and columns of text. Scores, wins, rolls and boards start here.

This module reads form alone.
"""

import os
import re
import unicodedata
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count, dropwhile, islice, zip_longest
from statistics import median_low
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dicebook.errors import DicebookError, brief, if_settable, setting
from dicebook.scores.formats import COMMENT, LOG, Row, read_sheets
from dicebook.scores.questions import Answer, Question
from dicebook.scores.table import Flags, Skipped

SAMPLE = 1000  # rows, from which a column's kind is judged
_LARGEST = 100 * 10**6  # bytes
_MOST_WORDY = 2_000_000  # rows without a digit
_MOST_COLUMNS = 16_384
_BATCH = 150  # rows; many more would outlive the young generation and slow the garbage collector
_MOST_SEEN = 20_000  # texts that a column remembers; to look among more is slow and costs memory
_TOP = 100  # rows, among which the header stands
DIGIT = re.compile(r"\d")
_VALUE = re.compile(r"\W*[\d½]")


def fold(text: str) -> str:
    """A heading or a name as it is compared: without case, spacing or a closing full stop.

    >>> fold(" Final  SCORE")
    'final score'
    """
    if not text.isascii():
        text = re.sub("[\ufeff\u200b-\u200f]", "", unicodedata.normalize("NFKC", text))
    return " ".join(text.casefold().split()).removesuffix(".")


def _ends_in_word(text: str) -> bool:
    """After a time, PM or UTC is none."""
    return text[-4:-1].isalpha() or (":" not in text and text[-2:].isalpha())


@dataclass(frozen=True, eq=False)
class Column:
    """A column's `number`, counted from 1, its `heading`, if any, and its cells.

    The cells are kept in `texts`, without repeats unless there are very many, and `codes` has each
    row's place in that list.
    """

    number: int
    heading: str
    texts: list[str]
    codes: NDArray[np.intc]

    @property
    def name(self) -> str:
        """What a user would call it in a parameter."""
        return self.heading or str(self.number)

    @cached_property
    def sample(self) -> Counter[str]:
        """How often each text occurs among the first cells that are filled."""
        filled = self.codes[~self.says("".__eq__)]
        return Counter(self.texts[code] for code in filled[:SAMPLE].tolist())

    def is_headed(self, pattern: str) -> bool:
        """Whether the whole heading, once folded, matches a regular expression."""
        return bool(re.fullmatch(pattern, fold(self.heading)))

    def map(self, read: Callable[[str], Any], dtype: Any = object) -> NDArray[Any]:
        """What `read` makes of each row's cell. It is called once for each of `texts`."""
        return np.fromiter(map(read, self.texts), dtype, len(self.texts))[self.codes]

    @cached_property
    def _words(self) -> list[int]:
        """The texts that start with no digit, or end in a word."""
        starts_with_digit = np.strings.isdigit(np.array(self.texts, "U1"))
        last_but_one = np.array([text[-2:] for text in self.texts], "U1")
        lettered = np.flatnonzero(starts_with_digit & np.strings.isalpha(last_but_one)).tolist()
        labels = [code for code in lettered if _ends_in_word(self.texts[code])]
        return np.flatnonzero(~starts_with_digit).tolist() + labels

    def says(self, test: Callable[[str], object]) -> Flags:
        """The rows whose cell passes a test. For speed, no number, date or time is tried.

        >>> Column(1, "", ["Ann", "2024", "2024 Total"], np.arange(3)).says(bool).tolist()
        [True, False, True]
        """
        passed = np.zeros(len(self.texts), bool)
        passed[self._words] = [bool(test(self.texts[code])) for code in self._words]
        return passed[self.codes]

    def recode(self, change: Callable[[str], str]) -> "Column":
        """The column with each cell changed."""
        seen: dict[str, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(seen.__getitem__, map(change, self.texts)), np.intc)
        return replace(self, texts=list(seen), codes=codes[self.codes])

    def take(self, rows: Any) -> "Column":
        """Some of the rows, chosen as NumPy would: by a slice, places or booleans."""
        used, codes = np.unique(self.codes[rows], return_inverse=True)
        texts = [self.texts[code] for code in used.tolist()]
        return replace(self, texts=texts, codes=codes.astype(np.intc))

    def __getitem__(self, row: Any) -> str:
        return str(self.texts[self.codes[row]])


@dataclass(frozen=True, eq=False)
class Rows:
    """A table below its header. Looping over it gives each row's line and its cells.

    Blank rows are left out, and so are columns with neither a heading nor a cell. `form` is the
    separator, or the name of the format, and `source` names the file and the sheet.
    """

    columns: tuple[Column, ...]
    lines: NDArray[np.uintc]
    skipped: tuple[Skipped, ...] = ()
    form: str = ""
    source: str = ""

    @property
    def header(self) -> tuple[str, ...]:
        """The heading of each column; all are empty if the file has no header."""
        return tuple(column.heading for column in self.columns)

    def __len__(self) -> int:
        return len(self.lines)

    def __iter__(self) -> Iterator[tuple[int, tuple[str, ...]]]:
        cells = zip(*(column.map(str) for column in self.columns), strict=True)
        return zip(self.lines.tolist(), cells, strict=True)

    def without(self, rows: Flags, reason: Callable[[int], str]) -> "Rows":
        """The table with these rows moved to `skipped`. `reason` is given each one's place."""
        gone = [Skipped(int(self.lines[row]), reason(row)) for row in np.flatnonzero(rows).tolist()]
        if not gone:
            return self
        columns = tuple(column.take(~rows) for column in self.columns)
        return replace(
            self, columns=columns, lines=self.lines[~rows], skipped=(*self.skipped, *gone)
        )

    def headed(self, pattern: str) -> list[Column]:
        """The columns whose whole heading, once folded, matches a regular expression."""
        return [column for column in self.columns if column.is_headed(pattern)]

    def find(self, name: object) -> Column:
        """The column with this heading, in any letter case, or else with this number."""
        found = (
            [column for column in self.columns if column.heading == str(name)]
            or self.headed(re.escape(fold(str(name))))
            or [column for column in self.columns if str(column.number) == str(name)]
        )
        if len(found) != 1:
            problem = "More than one column is called" if found else "There is no column"
            raise self.question(f"{problem} {brief(name)}. Give a heading or a number.", {})
        return found[0]

    def question(self, problem: str, meanings: Mapping[Answer, str]) -> Question:
        """The error that shows the columns, and what to give for each meaning of the file."""
        lines = ["The columns are:"]
        for column in self.columns[:30]:
            cells = ", ".join(brief(column[row]) for row in range(min(len(self), 3)))
            lines.append(f"  {column.number}. {column.heading[:60] or '(no heading)'}: {cells}")
        return Question(problem, meanings, "\n".join(lines))


def read_rows(
    path: str | os.PathLike[str],
    headings: str = "",
    *,
    sheet: object = "",
    decimal: str = "",
    limit: int = _LARGEST,
    could_be_meant: Callable[[Rows], object] = len,
) -> Rows:
    """Read the table in a text file or a workbook of at most `limit` bytes.

    `headings` is a regular expression for the folded headings that the caller knows. They tell
    the header from a title, and the sheet among those that `could_be_meant`, unless `sheet` names
    it. With a `decimal` mark, lines that are all like 12,5 are single numbers.

    >>> from dicebook import data_path
    >>> rows = read_rows(data_path("snakes-and-ladders.csv"), "from|to")
    >>> rows.header, next(iter(rows))
    (('from', 'to'), (2, ('1', '38')))
    """
    form, sheets = read_sheets(path, str(sheet), decimal, limit)
    if sheet and "" in sheets:
        raise DicebookError(f"The file has no sheets. Leave out {setting('sheet', sheet)}.")
    tables = {title: _table(rows, headings, form, limit) for title, rows in sheets.items()}
    filled = [title for title, rows in tables.items() if len(rows)] or list(tables)[:1]
    filled = [title for title in filled if could_be_meant(tables[title])] or filled
    meant = [title for title in filled if headings and tables[title].headed(headings)] or filled
    if len(meant) > 1:
        choices = " or ".join(setting("sheet", title) for title in meant)
        advice = if_settable("sheet", f" Give {choices}.") or " Keep only one."
        raise DicebookError(f"More than one sheet could be meant: {brief(meant)}.{advice}")
    return replace(tables[meant[0]], source=f"{os.path.realpath(path)}:{meant[0]}")


def _reach(cells: list[str]) -> int:
    """The number of cells up to the last that is filled."""
    return max((place for place, cell in enumerate(cells, 1) if cell.strip()), default=0)


def _has_value(cells: Iterable[str]) -> bool:
    return any(map(_VALUE.match, cells))


def _is_comment(row: Row) -> bool:
    return bool(COMMENT.match(row[1][0].strip()))


def _header(top: list[Row], headings: str) -> Row:
    """The row that names the columns, or line -1 and no cells if the first row is data.

    It has a known heading, or is a row of words with no data just above it. Of several, it is one
    that spans the table, then the one with most known headings, then one that opens a block.
    """
    top = [row for row in top if not _is_comment(row)]
    width = median_low([_reach(cells) for _, cells in top[len(top) // 2 :]] or [0])
    # A word that several rows of data share is data too, even if it could be a heading.
    different = {tuple(cells) for _, cells in top if _has_value(cells)}
    shared = Counter(chain.from_iterable(different))
    ranks, data_above = {}, 0
    for place, (line, cells) in enumerate(top):
        words = [fold(cell) for cell in cells if cell.strip() and shared[cell] < 2]
        known = sum(bool(re.fullmatch(headings, word)) for word in words)
        is_words, span = not _has_value(cells), min(_reach(cells), width)
        after_gap = 0 < place < len(top) - 1 and line > top[place - 1][0] + 1
        opens = after_gap and not known and _reach(cells) > 1 and _has_value(top[place + 1][1])
        if known or (is_words and (opens or not data_above) and span >= min(width, 2)):
            ranks[place] = (span, is_words or known > 1, known, opens, -place)
        if span == width and not is_words:
            data_above += 1
        if data_above > 5 and ranks and max(ranks.values())[0] == width:
            break
    return top[max(ranks, key=ranks.__getitem__)] if ranks else (-1, [])


def _table(rows: Iterator[Row], headings: str, form: str, limit: int) -> Rows:
    rows = dropwhile(_is_comment, (row for row in rows if "".join(row[1]).strip()))
    top = list(islice(rows, _TOP))
    if any(len(cells) > _MOST_COLUMNS for _, cells in top):
        raise DicebookError(f"A row has over {_MOST_COLUMNS:,} cells. Put each game on a line.")
    start, header = _header(top, headings)
    lines, columns = _columns(chain((row for row in top if row[0] > start), rows), header, limit)
    columns = [column for column in columns if column.heading or any(column.texts)]
    if header and columns[-1].number > len(header):
        line = lines[columns[-1].map(bool, bool).argmax()]
        raise DicebookError(
            f"Line {line:,} has more cells than the header on line {start}. Put quotation marks "
            f"round a cell that holds {form!r}, or give each column a heading."
        )
    above = [
        Skipped(line, f"above the header on line {start}")
        for line, cells in top
        if line < start and _has_value(cells) and _reach(cells) >= _reach(header)
    ]
    table = Rows(tuple(columns), lines, tuple(above), form)
    if not columns or form == LOG:
        return table
    table = table.without(columns[0].says(COMMENT.match), lambda _: "a comment or a rule")
    # A lone word that recurs may well be a name in a list that has no header.
    return _without_headers(table) if header and (columns[1:] or table.headed(headings)) else table


def _columns(rows: Iterator[Row], header: list[str], limit: int) -> tuple[Any, list[Column]]:
    """Turn rows into columns, a batch at a time, so that a text that recurs is held only once."""
    lines, width, wordy = array("I"), len(header), 0
    seen: dict[int, dict[str, int]] = defaultdict(lambda: defaultdict(count().__next__))
    texts: dict[int, list[str]] = defaultdict(list)
    codes: dict[int, array[int]] = {}
    while batch := list(islice(rows, _BATCH)):
        numbers, cells = zip(*batch, strict=True)
        width = max(width, *map(len, cells))
        if width > _MOST_COLUMNS or width * (len(lines) + len(batch)) > limit:
            raise DicebookError(f"The table is too wide: a row has {width:,} cells.")
        if not any(map(DIGIT.search, chain.from_iterable(cells))):
            wordy += len(batch)
        if wordy > _MOST_WORDY:
            raise DicebookError(f"Over {_MOST_WORDY:,} rows hold no number. Remove them.")
        across = zip_longest(*cells, [""] * width, fillvalue="")  # one more row sets the width
        for place, (*column, _) in enumerate(across):
            if place not in codes:  # It was empty in the rows above.
                codes[place] = array("i", [seen[place][""]] if lines else []) * len(lines)
            codes[place].extend(map(seen[place].__getitem__, map(str.strip, column)))
            if len(seen[place]) > _MOST_SEEN:
                texts[place] += seen[place]
                seen[place].clear()
        lines.extend(numbers)
    return np.asarray(lines), [
        Column(n + 1, heading.strip(), [*texts[n], *seen[n]], np.array(codes.get(n, []), np.intc))
        for n, heading in enumerate(header + [""] * (width - len(header)))
    ]


def _without_headers(rows: Rows) -> Rows:
    """Skip the header where it is repeated, and stop at that of another table."""
    header = [fold(heading) for heading in rows.header]
    first = next(column for column in rows.columns if column.heading)
    repeats = first.says(lambda text: text and fold(text) in header)
    for row in np.flatnonzero(repeats).tolist():
        cells = [fold(column[row]) for column in rows.columns]
        repeats[row] = cells == header
        is_like = sorted(cells) == sorted(header) or fold(first[row]) == fold(first.heading)
        if is_like and cells != header and not _has_value(cells):
            raise DicebookError(
                f"Line {rows.lines[row]:,} looks like the header of another table. Keep one table "
                "in the file, with its columns in one order."
            )
    return rows.without(repeats, lambda _: "repeats the header")
