"""Reading notation part by part."""

import re
from itertools import pairwise
from string import ascii_lowercase, ascii_uppercase

from dicebook.errors import DicebookError
from dicebook.rolls.limits import LARGEST_TOTAL

# Each character becomes exactly one, so that positions are those of the text as written.
_PLAIN = str.maketrans(
    ascii_uppercase + "−–×\t\n\r\xa0\u2009\u202f", ascii_lowercase + "--*" + 6 * " "
)
_COMMAND = re.compile(r"\s*[/!](?:roll|r|gmroll|gmr|gr|blindroll|br|selfroll|sr|publicroll|pr)\b")
# A label has a letter in it and follows a term. Anywhere else it may stand for a missing value.
_LABEL = re.compile(r"(?<=[\w)}\]!%])(?<!\b[dx])(?<!\d[dtx]) *(\[(?=[^\[\]]*[^\W\d])[^\[\]]*\])")
_NUMBER = re.compile(r"[0-9]+")

# A whole notation to write instead, and the words that say what it means.
Offer = tuple[str, str]


class TextError(DicebookError):
    """What is wrong at a place in the text, with `offers` that have yet to be tried."""

    def __init__(self, cause: str, position: int, *offers: Offer) -> None:
        super().__init__(cause)
        self.position, self.offers = position, offers


class UnexpectedError(TextError):
    """The grammar has no place for what comes next."""


class Scanner:
    """A place in some notation. The last part that was taken runs from `start` to `end`.

    `plain` is the text in lower case, with spaces in place of what is set `aside`.
    """

    def __init__(self, text: str) -> None:
        self.text, self.plain = text, text.translate(_PLAIN)
        self.start = self.end = 0
        command = _COMMAND.match(self.plain)
        self.aside = [command.span()] if command else []
        self.aside += [label.span(1) for label in _LABEL.finditer(self.plain)]
        for start, end in self.aside:
            self.blank(start, end)

    def blank(self, start: int, end: int) -> None:
        """Pass over this part of the text, as if it were spaces."""
        self.plain = self.plain[:start] + " " * (end - start) + self.plain[end:]

    @property
    def next(self) -> int:
        """Where the next part begins, after any spaces."""
        return len(self.plain) - len(self.plain[self.end :].lstrip())

    def sees(self, *parts: str) -> bool:
        """Whether one of these parts comes next."""
        return self.plain.startswith(parts, self.next)

    def take(self, *parts: str) -> str:
        """Move past the first of these parts that comes next and return it, or return ''."""
        start = self.next
        for part in parts:
            if self.plain.startswith(part, start):
                self.start, self.end = start, start + len(part)
                return part
        return ""

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Move past a match of the pattern, if one comes next."""
        found = pattern.match(self.plain, self.next)
        if found:
            self.start, self.end = found.start(), found.start() + len(found[0].rstrip())
        return found

    def number(self) -> int | None:
        """Move past a whole number, if one comes next."""
        found = self.match(_NUMBER)
        if found and int(found[0]) > LARGEST_TOTAL:
            raise DicebookError("This number is above 10^18. Count in larger units.")
        return int(found[0]) if found else None

    def signed(self, what: str) -> int:
        """Move past a whole number of either sign, which must come next."""
        sign = self.take("-", "+")
        value = self.number()
        if value is None:
            raise self.unexpected(what)
        return -value if sign == "-" else value

    def expect(self, part: str, what: str) -> None:
        """Move past a part that must come next."""
        if not self.take(part):
            raise self.unexpected(what)

    def respelt(self, start: int, end: int, new: str) -> str:
        """The whole notation with `new` from `start` to `end`."""
        return self.text[:start] + new + self.text[end:]

    def unexpected(self, wanted: str, position: int | None = None) -> UnexpectedError:
        """The error for whatever comes next, or stands at `position`."""
        position = self.next if position is None else position
        found = repr(self.text[position]) if position < len(self.text) else "the end"
        return UnexpectedError(f"Expected {wanted}, but found {found}.", position)


def split_rolls(text: str) -> list[str]:
    """The rolls of a list that is parted by semicolons. One inside a label parts nothing.

    >>> split_rolls("2d6[fire; magic] ; d12;")
    ['2d6[fire; magic]', 'd12']
    """
    cuts = [-1, *(found.start() for found in re.finditer(";", Scanner(text).plain)), len(text)]
    rolls = (text[start + 1 : end].strip() for start, end in pairwise(cuts))
    return [roll for roll in rolls if roll]
