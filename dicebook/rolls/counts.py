"""Is `2d10>=10` a count of dice, or a test of their total? Where it could be either, we ask."""

from collections.abc import Iterator
from fractions import Fraction

from dicebook.errors import DicebookError
from dicebook.rolls.modifiers import Count, find_advantage
from dicebook.rolls.parser import Parser
from dicebook.rolls.scanner import Offer, Scanner, TextError

# A count may have been meant for the total, if the total would pass about this often.
_SELDOM, _OFTEN = Fraction(1, 100), Fraction(95, 100)


def ask_about_counts(parser: Parser) -> None:
    """Refuse a count of dice that may well have been meant as a test of their total."""
    scanner = parser.scanner
    for start, end, counts in parser.sums:
        for count in counts:
            own = count.origin, count.end
            # With another count in the sum, only its own dice can be meant as a total.
            span = (start, end) if len(counts) == 1 else own
            test = _as_total(scanner, count, *span)
            total = scanner.respelt(*span, test if span == (start, end) else f"({test})")
            as_total = total, "to compare the total"
            as_counts = _as_counts(scanner, count, alone=own == (start, end))
            if not count.undecided:
                cause = "This counts the dice that succeed, and every die does or none does."
                raise TextError(cause, count.start, as_total)
            doubt = span != own
            if count.several:
                doubt = (doubt or count.in_range) and _could_go_either_way(test)
            if doubt:
                cause = "This could test the total, or count each die that succeeds."
                raise TextError(cause, count.start, as_total, *as_counts)
            if count.sign in ("<", ">"):
                cause = f"Dice rollers disagree about a bare {count.sign}."
                raise TextError(cause, count.start, *as_counts)


def _as_total(scanner: Scanner, count: Count, start: int, end: int) -> str:
    """The text from `start` to `end` as a comparison of what stands on either side of the sign."""
    target = scanner.text[count.start + len(count.sign) : end].strip()
    if count.end < end:
        target = f"({target})"
    return f"({scanner.text[start : count.start].strip()}){count.sign}{target}"


def _as_counts(scanner: Scanner, count: Count, alone: bool) -> Iterator[Offer]:
    """Spellings that count. Where rollers disagree about the sign, there are two."""
    dice = scanner.text[count.origin : count.start].strip()
    sign, face = count.sign, count.face
    tests = {f"{sign}{face}": ""}
    if sign in ("<", ">"):
        beyond = face + 1 if sign == ">" else face - 1
        tests = {f"{sign}={face}": f", with {face}", f"{sign}={beyond}": f", without {face}"}
    meaning = "to count the dice" if count.several else "to test that die alone"
    for test, ends in tests.items():
        if count.several and (count.in_range or not alone):
            new = f"{dice} count{test}"
        else:
            new = dice + test if alone else f"({dice}{test})"
        yield scanner.respelt(count.origin, count.end, new), meaning + ends


def _could_go_either_way(test: str) -> bool:
    scanner = Scanner(test)
    try:
        return _SELDOM <= Parser(scanner, find_advantage(scanner)).expression.die.mean <= _OFTEN
    except DicebookError:  # nobody adds up so many dice to reach one die's face
        return False
