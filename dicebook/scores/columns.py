"""The cells of a column as numbers, names or dates, however people spell them."""

import re
from collections.abc import Callable
from math import isnan, nan
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicebook.errors import DicebookError, brief, unknown
from dicebook.scores.headings import FRACTIONAL, OUTCOMES, TIMED, WEEKDAY
from dicebook.scores.questions import Answer, Question
from dicebook.scores.rows import Column, fold
from dicebook.scores.table import Flags, Floats

_MISSING = re.compile(
    r"[-–—?.*]*|n/?a|nan|null|none|unknown|t?dnb|dn[ps]|abs(ent)?|cancell?ed|postponed|#\D.*"
)
_NUMBER = re.compile(
    r"""['="]*(?P<sign>[-+−–]?)[$€£]?(?P<clock>(?:\d+:(?=[0-5]\d\b)){0,2})
    (?P<digits>[\d.,]*\d(?:[ '’_]\d{3})*(?:[.,]\d+)?)(?P<power>e[-+]?\d{1,2}|)
    \ ?(?P<unit>%|[$€£]|pts?\.?|points?|s|secs?|)\ ?(?P<mark>[*+]?)"?""",
    re.VERBOSE,
)
# Digits whose decimal mark is a point, and a comma. 1,250 and 1.250 fit both; India has 12,50,000.
_POINT = re.compile(r"(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d+)?")
_COMMA = re.compile(r"(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?")
# A spreadsheet takes 24:10 for hours and minutes, and from 24 up saves it as 24:10:00.
_HOURS = re.compile(r"(2[4-9]|[3-9]\d):\d\d:00")

# A spreadsheet's number of the day, or Unix time in seconds or milliseconds.
_COUNT = re.compile(r"([2-6]\d{4}|\d{10}|\d{13})(\.\d+)?")
_CLOCK = re.compile(r"\D?(\d\d?):(\d\d)(?::(\d\d))?(?:[.,]\d+)?(?:\s?([ap])\.?m)?", re.IGNORECASE)
_NUMERALS = re.compile(r"(\d\d?)([-/. ]) ?\d\d?\2 ?(\d\d|\d{4})\.?")
MONTH = (
    r"(?<![a-z])(jan|feb|ma[ry]|apr|ju[nl]|aug|sept?|oct|nov|dec)(r?uary|ch|il|[ey]|ust|[eo]m?ber)?"
)
# pandas finds a date in almost anything, so it is shown only what has a day, a month and a year.
_DAY = re.compile(
    rf"\d{{4}}[-/.] ?\d\d?[-/.] ?\d\d?\.?|(?:19|20)\d{{6}}|{_NUMERALS.pattern}"
    rf"|(?=.*{MONTH}(?![a-z]))\D*\d+\D+\d+\D*",
    re.IGNORECASE,
)
_ORDERS = {"dmy": "day", "mdy": "month", "ymd": "year"}


class Numbers(NamedTuple):
    """Each row's value, or NaN; whether it marks an unfinished game; whether they are times."""

    values: Floats
    unfinished: Flags
    in_seconds: bool = False
    note: str = ""


def is_missing(text: str) -> bool:
    """Whether a cell says that there is nothing to put in it.

    >>> is_missing("N/A"), is_missing("DNF")
    (True, False)
    """
    return bool(_MISSING.fullmatch(text.lower()))


def mostly(column: Column, test: Callable[[str], object], share: float = 0.5) -> bool:
    """Whether over a `share` of a column's first cells pass a test, missing ones aside."""
    cells = {text: count for text, count in column.sample.items() if not is_missing(text)}
    return sum(count for text, count in cells.items() if test(text)) > share * sum(cells.values())


def is_number(text: str) -> bool:
    """Whether a cell holds a number or a time.

    >>> is_number("1 250,5"), is_number("1:03.52"), is_number("1-0"), is_number("5.3.2024")
    (True, True, False, False)
    """
    point, comma, _ = _read(text)
    return not (isnan(point) and isnan(comma))


def _read(text: str) -> tuple[float, float, str]:
    """A cell's value if the decimal mark is a point, if it is a comma, and its other signs."""
    if len(text) > 100:
        return nan, nan, ""
    plain = text.replace(",", ".", 1)
    if plain.replace(".", "", 1).isdecimal() and plain[-4:-3] != ".":  # the usual case, for speed
        return nan if "," in text else float(plain), nan if "." in text else float(plain), ""
    found = _NUMBER.fullmatch(fold(re.sub(r"(\d*)½$", r"0\1.5", text)))
    if not found or re.search("[¹²³]", text):  # folding would make 5² 52
        return nan, nan, ""
    signs = re.sub(r"\d", "", found["clock"]) + found["unit"] + found["mark"]
    return _value(found, _POINT, ","), _value(found, _COMMA, "."), signs


def _value(found: re.Match[str], style: re.Pattern[str], thousands: str) -> float:
    digits = re.sub("[ '’_]", "", found["digits"])
    if not style.fullmatch(digits) or (thousands in digits and (found["clock"] or found["power"])):
        return nan
    value = float(digits.replace(thousands, "").replace(",", ".") + found["power"])
    for power, part in enumerate(reversed(found["clock"].split(":")[:-1]), 1):
        value += int(part) * 60**power
    if found["unit"] == "%":
        value /= 100
    return value if found["sign"] in "+" else -value


def numbers(column: Column, decimal: str = "", separator: str = "") -> Numbers:
    """Read a column of numbers, or of times such as 1:03.52 in seconds.

    `decimal` says what the mark in 1,250 means. Without it the other cells do, or else the
    file's `separator`; where nothing does, this stops and asks.

    >>> numbers(Column(1, "Score", ["12,5", "1.250*", "rain"], np.arange(3))).values.tolist()
    [12.5, 1250.0, nan]
    """
    if decimal not in ("", ".", ","):
        raise DicebookError(f"decimal must be '.' or ',', not {brief(decimal)}.")
    read = np.fromiter(map(_read, column.texts), "f8, f8, O", len(column.texts))
    point, comma, signs = read["f0"], read["f1"], read["f2"].astype("U10")
    values = np.fmax(point, comma)
    colons, percent = np.strings.count(signs, ":"), np.strings.count(signs, "%") > 0
    clock = colons > 0
    # A time or a percentage that has strayed among plain numbers is not one of them.
    is_timed = re.search(TIMED, fold(column.heading)) or (point != comma)[clock].any()
    counts = np.bincount(column.codes, minlength=len(values)) * np.isfinite(values)
    if counts[percent].sum() < counts.sum() / 2:
        values[percent] = nan
    # Among times, only those under a minute would be written without a colon.
    most_strays = counts.sum() / 2 if (values[~clock] >= 60).any() else min(counts.sum() / 2, 2)
    if counts[clock].sum() < most_strays and not is_timed:
        values[clock] = nan
    in_seconds = bool(np.isfinite(values[clock]).any())
    if (colons == 1).any() and (long := next(filter(_HOURS.fullmatch, column.texts), "")):
        raise DicebookError(
            f"In column {brief(column.name)}, {long} stands among times that have only one colon. "
            f"If it means minutes and seconds, write {long[:-3]}. If it means hours, write every "
            "time with hours, minutes and seconds, as in 0:23:45."
        )
    note = ""
    doubtful = np.isfinite(point + comma + values) & (point != comma)
    if doubtful.any():
        first = doubtful.argmax()
        text = column.texts[first]
        if "," in text and re.search(FRACTIONAL, fold(column.heading)):
            separator = ""  # It shows nothing: "11,524" may be a time from a German spreadsheet.
        mark = decimal or _decimal_mark(point, comma, doubtful, separator)
        if not mark:
            meanings = {
                Answer(decimal="."): f"for {point[first]:.15g}",
                Answer(decimal=","): f"for {comma[first]:.15g}",
            }
            problem = f"In column {brief(column.name)}, {brief(text)} could be two numbers."
            raise Question(problem, meanings)
        values[doubtful] = (point if mark == "." else comma)[doubtful]
        if not decimal and mark not in text:
            note = f"Numbers such as {text} mean {values[first]:.15g}."
    unfinished = np.strings.endswith(signs, "*")
    if not (in_seconds or is_timed):  # After a time, + is a penalty that has been added in.
        unfinished |= np.strings.endswith(signs, "+")
    return Numbers(values[column.codes], unfinished[column.codes], in_seconds, note)


def _decimal_mark(point: Any, comma: Any, doubtful: Flags, separator: str) -> str:
    """The mark that the other cells show, given the value of each with either mark, or ""."""
    needs_point = (np.isnan(comma) & ~np.isnan(point)).any()
    needs_comma = (np.isnan(point) & ~np.isnan(comma)).any()
    if needs_point and needs_comma:
        return ""
    if needs_point or needs_comma:
        return "." if needs_point else ","
    whole = np.abs(point[point == comma])
    if not whole.size:
        return "." if separator == "," else ""
    # Whole numbers beside it suggest thousands, but not if they are nearer the small reading.
    point, comma = np.abs(point[doubtful]), np.abs(comma[doubtful])
    if whole.max() ** 2 <= point[0] * comma[0] or len(set(point > comma)) > 1:
        return ""
    return "." if point[0] > comma[0] else ","


def names(column: Column) -> NDArray[np.object_]:
    """Each row's name, spelt as it first is in any letter case. 007 stays 007.

    >>> names(Column(1, "Who", ["Ann", "007", "ANN"], np.arange(3))).tolist()
    ['Ann', '007', 'Ann']
    """
    spellings: dict[str, str] = {}
    return column.map(lambda name: spellings.setdefault(fold(name), " ".join(name.split())))


def outcome(text: str) -> float:
    """What a result is worth to the player who is named first: 1, 0.5 or 0, or else NaN.

    >>> outcome("Won"), outcome("1/2 – 1/2"), outcome("0-1"), outcome("0,5"), outcome("Ann")
    (1.0, 0.5, 0.0, 0.5, nan)
    """
    word = re.sub(r"(?<=[a-z]) (by |[\d(]).*| ", "", fold(text))  # as in W 3-1, or Won by 5 runs
    word = re.sub(r"1[/⁄]2|0?[.,]50?(?!\d)", "½", word)
    return OUTCOMES.get(re.sub(r"[.,]0+$", "", word).replace("–", "-"), nan)


def time_of_day(text: str) -> float:
    """The seconds since midnight of the clock time with which a text starts, or NaN.

    >>> time_of_day("2:30 PM"), time_of_day("24:10")
    (52200, nan)
    """
    if not (found := _CLOCK.match(text)) or int(found[1]) > 23:
        return nan
    hours = int(found[1]) % 12 + 12 * (found[4] in "pP") if found[4] else int(found[1])
    return 3600 * hours + 60 * int(found[2]) + int(found[3] or 0)


def _day(text: str) -> str:
    """What stands before the hour of a date, and the year if it comes after, as `date` prints."""
    if (colon := text.find(":")) < 0:
        return text
    has_year = text[-5:-4] == " " and text[-4:].isdecimal()
    return text[: colon - 2] + text[-5:] if has_year else text[: colon - 2]


def _clock(text: str) -> str:
    colon = text.find(":")
    return text[colon - 2 :] if colon > 2 else ""


def _tidy(day: str) -> str:
    day = re.sub(rf"(?i)^({WEEKDAY})\W+|\D+$", "", day[:60])
    return day if _DAY.fullmatch(day) else ""


def is_date(text: str, headed: bool = False) -> bool:
    """Whether a cell has the shape of a date with its year. A bare number must be `headed` so.

    >>> is_date("March 5th, 2024 14:30"), is_date("Marathon 2023"), is_date("5 Mar")
    (True, False, False)
    """
    if text.replace(".", "", 1).isdecimal():
        return headed and bool(_COUNT.fullmatch(text) or _tidy(text))
    return bool(_tidy(_day(text)))


def dates(column: Column, order: str = "") -> NDArray[np.datetime64]:
    """Each row's date and time as written, or NaT. `order` is "dmy", "mdy" or "ymd", for 3/4/24.

    Ten or thirteen digits are Unix time, and five a spreadsheet's number of the day.

    >>> dates(Column(1, "Date", ["3/4/24 2:30 pm", "13/4/24"], np.arange(2))).astype(str).tolist()
    ['2024-04-03T14:30:00', '2024-04-13T00:00:00']
    """
    if order and order not in _ORDERS:
        raise unknown("date_order", order, _ORDERS)
    if mostly(column, _COUNT.fullmatch):
        count = column.map(lambda text: float(text) if _COUNT.fullmatch(text) else nan, float)
        days_as_seconds = (count - 25569) * 86400  # 1 January 1970 is a spreadsheet's day 25569
        seconds = np.select([count < 1e5, count < 1e10], [days_as_seconds, count], count / 1e3)
        return np.asarray(np.datetime64(0, "s") + seconds.round().astype("m8[s]"))
    # Days and clock times recur where moments do not, so each is read apart, and only once.
    days = column.recode(_day)
    clocks = column.recode(_clock)
    seconds = np.nan_to_num(clocks.map(time_of_day, float)).astype("m8[s]")
    return np.asarray(_midnights(list(map(_tidy, days.texts)), order)[days.codes] + seconds)


def _parsed(days: list[str], order: str) -> Any:
    import pandas as pd  # late, since a board or a plain list has no dates

    first: Any = {"dayfirst": order == "dmy", "yearfirst": order == "ymd"}
    parsed = pd.to_datetime(days, format="mixed", errors="coerce", utc=True, **first)
    # To pandas, 72 is the nearest such year. To us, as to POSIX, 69 and above are 1969 and on.
    is_short = np.array([not re.search(r"\d{4}", day) for day in days], bool)
    parsed = parsed.where(~is_short | (parsed.year < 2069), parsed - pd.DateOffset(years=100))
    return parsed.tz_localize(None)


def _midnights(days: list[str], order: str) -> NDArray[np.datetime64]:
    result: NDArray[np.datetime64] = _parsed(days, "mdy").to_numpy("M8[s]", True)
    found = {at: match for at, day in enumerate(days) if (match := _NUMERALS.fullmatch(day))}
    if not found:
        return result
    readings = {}
    for way, first in _ORDERS.items():
        parsed = _parsed([match[0] for match in found.values()], way)
        # Where a date does not exist in the order asked for, pandas quietly takes another.
        obeys = getattr(parsed, first) % 100 == [int(match[1]) for match in found.values()]
        readings[way] = parsed.where(obeys).to_numpy("M8[s]")
    # As a rule, points come with the day first, and a year of two digits first only with dashes.
    # Another order is in the running if the dates run more smoothly in it.
    example = next(iter(found.values()))
    usual = ["dmy"] if example[2] == "." else ["dmy", "mdy"]
    usual += ["ymd"] if example[2] == "-" and len(example[3]) == 2 else []
    jumps = min(_jumps(readings[way]) for way in usual)
    ways = [way for way in _ORDERS if way in (*usual, order) or _jumps(readings[way]) < jumps]
    fewest = min(np.isnat(readings[way]).sum() for way in ways)
    ways = [way for way in ways if np.isnat(readings[way]).sum() == fewest]
    if order not in ways and (order or len({readings[way].tobytes() for way in ways}) > 1):
        problem = f"do not all exist with the {_ORDERS[order]} first" if order else "are in doubt"
        meanings = {Answer(date_order=way): f"if the {_ORDERS[way]} is first" for way in ways}
        raise Question(f"Dates such as {example[0]} {problem}.", meanings)
    result[list(found)] = readings[order or ways[0]]
    return result


def _jumps(days: NDArray[np.datetime64]) -> int:
    """How often a date does not exist, runs against the others, or lies about a year on or more."""
    steps = np.diff(days[~np.isnat(days)]) / np.timedelta64(1, "D")
    against = min(np.sum(steps < 0), np.sum(steps > 0))
    return int(np.isnat(days).sum() + against + np.sum(np.abs(steps) > 360))
