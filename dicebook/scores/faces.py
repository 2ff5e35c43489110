"""How often each face of a real die fell, from a list of rolls or a table of counts."""

import re
from collections.abc import Sequence
from math import nan
from textwrap import shorten

from dicebook.errors import DicebookError, brief, setting
from dicebook.scores.asides import without_totals
from dicebook.scores.columns import is_number, numbers
from dicebook.scores.headings import ROLL
from dicebook.scores.questions import Answer
from dicebook.scores.rows import Column, Rows, fold, read_rows

_FACES = f"{ROLL}|results?|values?|sides?"
_COUNTS = "counts?( of .*)?|frequency|times( rolled)?|tally|observed"
_Entries = list[tuple[int, str, float, float]]  # a line, its text, the face and its count


def read_faces(
    path: str,
    faces: Sequence[int],
    column: str = "",
    counts: str = "",
    sheet: str = "",
    decimal: str = "",
) -> tuple[list[int], dict[str, str]]:
    """The count of each face in a file, and what was read. The rest are as in "Your rolls".

    >>> from dicebook import data_path
    >>> read_faces(str(data_path("snakes-and-ladders.csv")), range(1, 101), "to", "none")[1]
    {'Column from': 'not used', 'Column to': 'rolls', 'Lines skipped': 'none'}
    """
    rows = read_rows(path, f"{_FACES}|{_COUNTS}", sheet=sheet, decimal=decimal)
    if not len(rows):  # In a table on its side, the row of counts may pass for a header.
        rows = read_rows(path, sheet=sheet, decimal=decimal)
    if not len(rows):
        raise DicebookError("The file has no rolls. Put one on each line.")
    across = [] if column else _across(rows, faces, decimal)
    rows = rows if across else without_totals(rows)
    for dice in rows.headed("die|dice"):
        if len({fold(text) for text in dice.texts if text and not is_number(text)}) > 1:
            raise rows.question("The file names several dice. Give each a file of its own.", {})
    if across:
        entries, read_as = across, {"Each column": "a face, above its count"}
    else:
        entries, read_as = _entries(rows, faces, column, counts, decimal)
    is_bare = not (column or counts or rows.headed(_FACES)) and 1 in (len(rows), len(rows.columns))
    if is_bare and not across and len(entries) == len(faces):
        problem = "There is a number for each face. If they are counts, make a table Face,Count."
        raise rows.question(problem, {Answer(column="all"): "if each is one roll"})
    tally = dict.fromkeys(map(float, faces), 0)
    for line, text, face, count in entries:
        if not text:
            raise DicebookError(f"Line {line:,} has no face. Fill it in, or remove the line.")
        if face not in tally:
            advice = f"Correct it, or give the right die with {setting('die')}."
            if re.fullmatch(r"\d+([ ,]+\d+)+", text):
                advice = f"If every number is a roll, give {setting('column', 'all')}."
            raise DicebookError(f"Line {line:,}: this die has no face {brief(text)}. {advice}")
        if not (0 <= count <= 1e9 and count == int(count)):
            raise DicebookError(f"Line {line:,}: a count must be whole, from 0 to a billion.")
        tally[face] += int(count)
    if not any(tally.values()):
        raise DicebookError("The file has no rolls: every count is 0.")
    skipped = shorten("; ".join(f"{s.line} ({s.reason})" for s in rows.skipped), 200) or "none"
    return list(tally.values()), {**read_as, "Lines skipped": skipped}


def _across(rows: Rows, faces: Sequence[int], decimal: str) -> _Entries:
    """A table on its side, with every face above its count. Labels and a total may stand beside."""
    has_header = any(rows.header)
    tops = [(column.heading if has_header else column[0], column) for column in rows.columns]
    tops = [(top, column) for top, column in tops if is_number(top)]
    if len(rows) + has_header != 2 or [top for top, _ in tops] != list(map(str, faces)):
        return []
    line = int(rows.lines[-1])
    below = {top: numbers(column, decimal, rows.form).values[-1] for top, column in tops}
    if {*below.values()} <= {*faces} and not re.fullmatch(_COUNTS, fold(rows.columns[0][-1])):
        raise DicebookError(
            f"Line {line:,} could hold counts or rolls. If counts, put the labels Face and Count "
            "in a column to the left. If rolls, put each on a line of its own."
        )
    return [(line, top, int(top), count) for top, count in below.items()]


def _entries(
    rows: Rows, faces: Sequence[int], column: str, counts: str, decimal: str
) -> tuple[_Entries, dict[str, str]]:
    if column == "all" or (not column and len(rows) == 1 and not any(rows.header)):
        words = [(n, word) for n, cells in rows for word in re.findall(r"[^\s,]+", " ".join(cells))]
        known = {str(face): face for face in faces}
        entries = [(line, word, known.get(word, nan), 1.0) for line, word in words]
        return entries, {"Every number": "a roll"}
    rolled, weights = _choose(rows, column, counts)
    values = numbers(rolled, decimal, rows.form).values.tolist()
    times = numbers(weights, decimal, rows.form).values.tolist() if weights else [1] * len(rows)
    entries = list(zip(rows.lines.tolist(), rolled.map(str), values, times, strict=True))
    parts = {rolled: "faces", weights: "counts"} if weights else {rolled: "rolls"}
    return entries, {f"Column {c.name}": parts.get(c, "not used") for c in rows.columns}


def _choose(rows: Rows, column: str, counts: str) -> tuple[Column, Column | None]:
    """The columns of the faces and of their counts: by a parameter, a heading or being alone."""
    weights = [] if counts else rows.headed(_COUNTS)
    if counts not in ("", "none"):
        weights = [rows.find(counts)]
    free = [c for c in rows.columns if c not in weights and any(map(is_number, c.texts))]
    found = [rows.find(column)] if column else [c for c in rows.headed(_FACES) if c in free] or free
    if len(found) != 1:
        meanings = {Answer(column="all"): "if every number in the file is a roll"}
        meanings |= {Answer(column=c.name): "if it has the faces" for c in found[:9]}
        advice = "" if found else " If these are counts, make a table Face,Count."
        raise rows.question(f"Which column has the faces that fell?{advice}", meanings)
    # A table lists each face once and a list repeats them. If the headings say otherwise, ask.
    weights = [c for c in weights if c not in found]
    others = weights or [c for c in rows.columns if c not in found]
    is_table = len(set(found[0].map(str))) == len(rows)
    if others and not counts and len(weights) != (1 if is_table else 0):
        meanings = {Answer(counts=c.name): "if it has each face's count" for c in others[:9]}
        meanings[Answer(counts="none")] = "if each line is one roll"
        raise rows.question(f"Column {found[0].name} has the faces. Are there counts?", meanings)
    return found[0], weights[0] if weights else None
