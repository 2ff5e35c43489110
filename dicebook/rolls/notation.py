"""From text to a roll with its reading and notes, or to a question with spellings that work."""

import re
from collections.abc import Iterator, Sequence

from dicebook.errors import DicebookError, brief
from dicebook.rolls.counts import ask_about_counts
from dicebook.rolls.distribution import Distribution
from dicebook.rolls.hints import refuse_ambiguous, with_hint
from dicebook.rolls.limits import MOST_WORK, TooLargeError, limited
from dicebook.rolls.modifiers import find_advantage
from dicebook.rolls.parser import Parser
from dicebook.rolls.scanner import Offer, Scanner, TextError

_MOST_CHARACTERS = 1000
_MOST_DOUBTS = 3  # in one text, that its offers settle together
_TRIAL_WORK = MOST_WORK / 4  # for trying other spellings, all together
_SHOWN = 30  # characters on each side of a mistake
_TESTED_TWICE = re.compile(r"\((1?d\d+) *([<>=]+ *\d+)\).*\(\1 *(?!\2\))[<>=]+ *\d+\)")


class NotationError(DicebookError):
    """Text that is not dice notation, or could mean two things. `position` counts from 0.

    `spellings` holds what the message offers to write instead. Each is accepted.
    """

    position = 0
    spellings: tuple[str, ...] = ()


def evaluate(text: str) -> Distribution:
    """The distribution that some notation stands for.

    >>> evaluate("/r 4d6kh3 [STR]").reading
    'four 6-sided dice, keeping the highest 3 (set aside: /r, [STR])'
    """
    parser = _understood(text, added=True)
    reading = parser.expression.words
    aside = [" ".join(text[start:end].split()) for start, end in parser.scanner.aside]
    if aside:
        reading += f" (set aside: {', '.join(aside)})"
    name = " ".join(text.split())
    return parser.expression.die.having(name=name, reading=reading, notes=_notes(parser))


def pooled(text: str) -> tuple[Distribution, int]:
    """The die that some notation puts in a pool, and how many of it.

    >>> pooled("3@(d6+1)")
    (<Distribution 2 to 7, mean 9/2, sd 1.70783>, 3)
    """
    parser = _understood(text, added=False)
    roll = parser.expression
    if roll.n == 1 and not roll.closed and parser.dice > 1:
        raise DicebookError(
            f"In a pool, {brief(text)} could be its separate dice or its total. For the total, "
            f"write ({text}). For separate dice give plain ones, as in pool('2d6', 'd8'), or "
            "3d6!! for three dice that explode."
        )
    return roll.die.having(notes=_notes(parser)), roll.n


def _understood(text: str, added: bool) -> Parser:
    """The text, worked out. A refusal offers only spellings that have been tried."""
    if len(text) > _MOST_CHARACTERS:
        raise DicebookError(
            f"Notation is at most {_MOST_CHARACTERS:,} characters, and this has {len(text):,}. "
            "Give weights instead, or add up shorter pieces with +."
        )
    scanner = Scanner(text)
    try:
        return _parsed(scanner, added)
    except TooLargeError as error:
        too_large = TooLargeError(_pointed(str(error), text, scanner.start))
        too_large.position = scanner.start
        raise too_large from None
    except TextError as error:
        with limited(_TRIAL_WORK):
            offers = dict(_tried(error.offers, _MOST_DOUBTS))
        advice = "; or ".join(" ".join(offer).strip() for offer in offers.items())
        cause = f"{error} Write {advice}." if offers else str(error)
        refusal = NotationError(_pointed(cause, text, error.position))
        refusal.position, refusal.spellings = error.position, tuple(offers)
        raise refusal from None


def _parsed(scanner: Scanner, added: bool = True) -> Parser:
    """The text, worked out, unless it is wrong or in doubt."""
    advantage = find_advantage(scanner)
    refuse_ambiguous(scanner)
    try:
        parser = Parser(scanner, advantage, added)
    except TooLargeError:
        raise
    except TextError as error:
        raise with_hint(scanner, error) from None
    except DicebookError as error:  # from the dice themselves, which know nothing of the text
        raise with_hint(scanner, TextError(str(error), scanner.start)) from None
    if parser.sums:
        with limited(_TRIAL_WORK):
            ask_about_counts(parser)
    return parser


def _tried(offers: Sequence[Offer], doubts: int) -> Iterator[Offer]:
    """The offers that work. One that raises another doubt gives way to the offers for that."""
    for written, meaning in offers:
        spelling = " ".join(written.split())
        try:
            _parsed(Scanner(spelling))
        except TextError as further:
            if doubts > 1:
                for respelt, also in _tried(further.offers, doubts - 1):
                    yield respelt, " and ".join(filter(None, (meaning, also)))
        except TooLargeError:
            continue
        else:
            yield spelling, meaning


def _pointed(cause: str, text: str, position: int) -> str:
    """The cause, then the text with a caret under the place."""
    before, after = text[:position], text[position:]
    if len(before) > _SHOWN:
        before = "..." + before[-_SHOWN:]
    if len(after) > _SHOWN:
        after = after[:_SHOWN] + "..."
    line = "".join(mark if mark.isprintable() else " " for mark in before + after)
    return f"{cause}\n\n    {line}\n    {' ' * len(before)}^ character {position + 1}"


def _notes(parser: Parser) -> tuple[str, ...]:
    """A sentence for each place where text with a standard meaning is often meant otherwise."""
    scanner, notes = parser.scanner, []
    for n, start, end, roll in parser.multiples:
        tens_digit = re.fullmatch(r"10+\W+1?d\d+", scanner.plain[start:end])
        if n > 1 and not tens_digit:
            one = roll if re.fullmatch(r"(table)?\([^()]*\)|d\d+", roll) else f"({roll})"
            notes.append(
                f"Here one roll is multiplied by {n:,}. For {n:,} separate rolls, added, write "
                f"{scanner.respelt(start, end, f'{n}@{one}').strip()}."
            )
    tested = _TESTED_TWICE.search(scanner.plain)
    if tested and "*" in scanner.plain.replace("x", "*"):
        notes.append(
            f"Here each {tested[1]} is a separate roll. If one roll decides what is rolled next, "
            "use a table, as in table(d20, 20: 4d6+3, 10..19: 2d6+3, else: 0)."
        )
    return tuple(notes)
