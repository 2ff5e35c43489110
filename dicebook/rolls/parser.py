"""The grammar of dice notation, by recursive descent. Each part is worked out as it is read."""

import operator
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from math import inf
from typing import NamedTuple

from dicebook.errors import DicebookError
from dicebook.rolls.distribution import Distribution, mixture
from dicebook.rolls.keep import kept
from dicebook.rolls.limits import check_faces, check_size, limited, spend
from dicebook.rolls.modifiers import NUMBERS, SIGNS, Count, Modifiers
from dicebook.rolls.scanner import Scanner, TextError
from dicebook.rolls.throw import Throw

_MOST_BRACKETS = 50


class Expression(NamedTuple):
    """A part of the notation: `n` separate rolls of `die`, which a pool leaves unadded."""

    die: Distribution
    words: str
    level: str = ""  # of its last operation; "" if its words need no brackets
    n: int = 1
    closed: bool = False  # a number or a total in brackets, which may be compared
    quotient: "tuple[Expression, Expression] | None" = None  # if it ends by dividing

    def total(self) -> Distribution:
        return self.n @ self.die

    def within(self, level: str = "") -> str:
        """Its words as part of an operation of that level."""
        chained = self.level == level and level in ("sum", "product", "max", "min")
        return self.words if chained or not self.level else f"({self.words})"


class _Operation(NamedTuple):
    words: str
    level: str  # operations of one level are read from left to right
    apply: Callable[[Distribution, Distribution], Distribution]


_OPERATIONS = {
    "+": _Operation("{} plus {}", "sum", operator.add),
    "-": _Operation("{} minus {}", "sum", operator.sub),
    "*": _Operation("{} times {}", "product", operator.mul),
    "x": _Operation("{} times {}", "product", operator.mul),
    "/": _Operation("{} divided by {}, rounded down", "quotient", operator.floordiv),
    "floor": _Operation("{} divided by {}, rounded down", "quotient", operator.floordiv),
    "ceil": _Operation("{} divided by {}, rounded up", "quotient", lambda a, b: -(-a // b)),
    "max": _Operation("{}; {}", "max", lambda a, b: kept([(a, 1), (b, 1)], range(1, 2))),
    "min": _Operation("{}; {}", "min", lambda a, b: kept([(a, 1), (b, 1)], range(1))),
}


class Parser:
    """`expression` is the whole text, and `dice` the number of dice that it names.

    For the questions and notes that follow, `sums` holds the span of each sum that has bare counts,
    with those, and `multiples` the number, the span and the roll's text of each product that may
    have meant several rolls. `advantage` is what `find_advantage` found. Unless `added`, like dice
    stay apart for a pool.
    """

    def __init__(self, scanner: Scanner, advantage: dict[int, bool], added: bool = True) -> None:
        self.scanner, self._advantage = scanner, dict(advantage)
        self.dice = self._depth = self._divisions = 0
        self.sums: list[tuple[int, int, list[Count]]] = []
        self.multiples: list[tuple[int, int, int, str]] = []
        self._counts: list[Count] = []
        if not scanner.plain.strip():
            raise TextError("There are no dice here. Write some, such as 3d6.", 0)
        with limited():
            self.expression = self._comparison()
            if scanner.next < len(scanner.text):
                raise scanner.unexpected("+, -, x, / or the end")
            if self._advantage:
                raise TextError(
                    "Which die is rolled twice? Put adv or dis straight after it, as in d20adv+5.",
                    min(self._advantage),
                )
            if added and self.expression.n != 1:
                self.expression = self.expression._replace(die=self.expression.total(), n=1)

    def _comparison(self) -> Expression:
        scanner, start = self.scanner, self.scanner.next
        left = self._sum()
        sign = scanner.take(*SIGNS)
        if not sign:
            return left
        position, after = scanner.start, scanner.end
        right = self._sum()
        if not (left.closed and right.closed):
            a, b = scanner.text[start:position].strip(), scanner.text[after : scanner.end].strip()
            both = f"{a if left.closed else f'({a})'}{sign}{b if right.closed else f'({b})'}"
            raise TextError(
                "To compare totals, put each in brackets. A comparison that is part of a sum or a "
                "product goes in brackets as a whole.",
                position,
                (scanner.respelt(start, scanner.end, both), "to compare the total"),
            )
        holds, words = SIGNS[sign]
        words = f"1 if {{}} is {words} {{}}, and otherwise 0"
        compare = _Operation(words, "comparison", lambda a, b: a.compared(holds, b))
        return self._join(left, compare, right, position)

    def _sum(self) -> Expression:
        scanner, start = self.scanner, self.scanner.next
        outer, self._counts = self._counts, []
        total = self._product()
        while sign := scanner.take("+", "-"):
            position = scanner.start
            total = self._join(total, _OPERATIONS[sign], self._product(), position)
        if self._counts:
            self.sums.append((start, scanner.end, self._counts))
        self._counts = outer
        return total

    def _product(self) -> Expression:
        scanner, start = self.scanner, self.scanner.next
        product = self._signed()
        while sign := scanner.take("*", "x", "/"):
            position = scanner.start
            other = self._signed()
            left, right = scanner.text[start:position], scanner.text[position + 1 : scanner.end]
            # People write 6x3d6 and table(...)x3 for separate rolls, but 3d6x5 for one.
            if sign != "/" and left.strip().isdecimal() and other.die.step:
                self.multiples.append((int(left), start, scanner.end, right.strip()))
            if sign != "/" and right.strip().isdecimal() and product.level in ("table", "keep"):
                self.multiples.append((int(right), start, scanner.end, left.strip()))
            operands = product, other
            product = self._join(product, _OPERATIONS[sign], other, position)
            if sign == "/":
                self._divisions += 1
                product = product._replace(quotient=operands)
        return product

    def _signed(self) -> Expression:
        negative = False
        while sign := self.scanner.take("+", "-"):
            negative ^= sign == "-"
        roll = self._atom()
        while self.scanner.take("@"):
            position = self.scanner.start
            roll = self._repeated(roll, self._atom(), position)
        if not negative:
            return roll
        level = "negative" if roll.die.step else ""
        return Expression(-roll.total(), f"minus {roll.within()}", level, closed=roll.closed)

    def _atom(self) -> Expression:
        scanner, position = self.scanner, self.scanner.next
        if word := scanner.take("(", "[[", "{", "max", "min", "table", "floor", "ceil"):
            if word.isalpha():
                scanner.expect("(", f"a bracket after {word}")
            self._depth += 1
            if self._depth > _MOST_BRACKETS:
                raise DicebookError(f"Brackets go at most {_MOST_BRACKETS} deep. Take some out.")
            inner = self._group(position) if word == "{" else self._bracketed(word, position)
            self._depth -= 1
            if word != "{" and scanner.take("d"):
                return self._rolled_number_of_dice(inner, position)
            return inner
        n = scanner.number()
        if scanner.take("d"):
            return self._dice(1 if n is None else n, position)[0]
        if n is None:
            raise scanner.unexpected("dice such as 3d6, or a whole number")
        return Expression(Distribution.from_weights({n: 1}), f"{n:,}", closed=True)

    def _bracketed(self, word: str, position: int) -> Expression:
        if word == "table":
            inner = self._table()
        elif word in ("max", "min"):
            inner = self._extreme(word, position)
        elif word in ("floor", "ceil"):
            inner = self._rounded(word, position)
        else:
            inner = self._comparison()
        self.scanner.expect("]]" if word == "[[" else ")", "a closing bracket")
        return inner._replace(die=inner.total(), n=1, closed=True)

    def _extreme(self, word: str, position: int) -> Expression:
        inner = self._comparison()
        if not self.scanner.sees(","):
            raise self.scanner.unexpected(f"a comma and a second roll, as in {word}(d20, d12)")
        while self.scanner.take(","):
            inner = self._join(inner, _OPERATIONS[word], self._comparison(), position)
        end = "largest" if word == "max" else "smallest"
        return Expression(inner.die, f"the {end} of ({inner.words})")

    def _rounded(self, word: str, position: int) -> Expression:
        before = self._divisions
        inner = self._comparison()
        if self._divisions == before:
            return inner
        if self._divisions > before + 1 or not inner.quotient:
            raise TextError(
                f"Every division is rounded at once, so {word} holds just one, done last, as "
                f"in {word}((d6+1)/2). Move the rest outside it.",
                position,
            )
        self._divisions = before
        dividend, divisor = inner.quotient
        return self._join(dividend, _OPERATIONS[word], divisor, position)

    def _dice(self, n: int, position: int, sure: bool = True) -> tuple[Expression, Throw]:
        """What follows the d of n dice."""
        advantage = self._advantage.pop(self.scanner.start, None)
        sides = self._sides()
        check_size(len(sides), 0)
        fair = isinstance(sides, range)
        die = Distribution.from_weights(dict.fromkeys(sides, 1) if fair else Counter(sides))
        modifiers = Modifiers(self.scanner, Throw([(die, n)]), position, advantage, sure)
        throw = modifiers.throw
        words = ", ".join([_dice_words(n, sides), *modifiers.words])
        self.dice += n
        if modifiers.count and sure:
            self._counts.append(modifiers.count)
        level = "dice" if modifiers.words else ""
        if not throw.independent():
            level = "keep"
        if throw.steps or throw.score or throw.exploding:
            return Expression(throw.total(), words, level), throw
        return Expression(throw.die, words, level, n), throw

    def _sides(self) -> Sequence[int]:
        """The faces that follow a d. A bare d is a d6, as in GURPS."""
        scanner, what = self.scanner, "a face, as in d{1,1,2,5} or d{0..9}"
        if scanner.take("%"):
            return range(1, 101)
        if scanner.take("f"):
            return range(-1, 2)
        if scanner.take("{"):
            faces: list[int] = []
            while not faces or scanner.take(","):
                low = scanner.signed(what)
                high = scanner.signed(what) if scanner.take("..") else low
                if high < low:
                    raise DicebookError("A range of faces runs upwards, as in d{0..9}.")
                check_faces(len(faces) + high - low + 1)
                faces += range(low, high + 1)
            scanner.expect("}", "a comma or }, since faces are whole numbers")
            return faces
        sides = scanner.number()
        if sides == 0:
            raise scanner.unexpected("at least one face", scanner.start)
        if sides and sides > 10**7:  # far past the memory, and perhaps too many for `len`
            check_faces(sides)
        return range(1, (sides or 6) + 1)

    def _rolled_number_of_dice(self, number: Expression, position: int) -> Expression:
        """What follows the d of `(d4)d6`, which is read again for each number of dice."""
        scanner, counts, mark = self.scanner, number.die, self.scanner.start
        if counts.totals[0] < 0:
            raise TextError("This can be below 0. Put a floor under it: max(d4-2, 0).", position)

        def read(n: int) -> Expression:
            spend(1e6)
            scanner.start, scanner.end = mark, mark + 1
            return self._dice(n, position, sure=False)[0]

        known = len(self._counts)
        most, throw = self._dice(counts.totals[-1], position)
        if not counts.step:
            return most
        self._counts[known:] = [count._replace(in_range=True) for count in self._counts[known:]]
        if throw.independent():
            return self._repeated(number, read(1), position)
        rolls = chain(map(read, counts.totals[:-1]), [most])  # advantage is read only once
        cases = zip(map(Expression.total, rolls), counts.weights, strict=True)
        words = f"as many dice as {number.within()} shows; at most {most.words}"
        return Expression(mixture(cases, counts).numbers(), words, "dice")

    def _repeated(self, number: Expression, roll: Expression, position: int) -> Expression:
        self.scanner.start = position
        self.dice += 1
        counts, one = number.total(), roll.total()
        if counts.step or counts.totals[0] < 0:
            words = f"as many separate rolls of {roll.within()} as {number.within()} shows, added"
            return Expression(counts @ one, words, "repeat")
        words = f"{number.within()} separate rolls of {roll.within()}, added"
        return Expression(one, words, "repeat", counts.totals[0])

    def _group(self, position: int) -> Expression:
        scanner, dice = self.scanner, self.dice
        members: list[Expression] = []
        kinds: Counter[Distribution] = Counter()
        while not members or scanner.take(","):
            members.append(self._comparison())
            kinds[members[-1].total()] += 1
            check_size(sum(len(die.totals) for die in kinds), max(die.bits for die in kinds))
        scanner.expect("}", "a comma or }")
        if len(members) == 1 and self.dice > dice + 1 and scanner.sees("k", "d", "c", *SIGNS):
            total = f"({scanner.text[position + 1 : scanner.start].strip()})"
            offer = scanner.respelt(position, scanner.end, total), "for its total"
            cause = "Dice rollers disagree whether one roll in braces is its dice or its total."
            raise TextError(cause, position, offer)
        modifiers = Modifiers(scanner, Throw(list(kinds.items())), position, None)
        if modifiers.count:
            self._counts.append(modifiers.count)
        listed = f"the rolls ({'; '.join(member.words for member in members)})"
        return Expression(modifiers.throw.total(), ", ".join([listed, *modifiers.words]), "dice")

    def _table(self) -> Expression:
        scanner = self.scanner
        chooser = self._comparison()
        picks = chooser.total()
        rolls: dict[int, Distribution] = {}  # by the total that picks each
        rows: list[str] = []
        while not rows or scanner.sees(","):
            scanner.expect(",", "a comma and a row, as in table(d20, 20: 2d6, else: 0)")
            last = scanner.sees("else")
            words, covered = self._row(picks.totals, rolls)
            scanner.expect(":", "a colon, as in 10..19: 2d6")
            roll = self._comparison()
            rolls |= dict.fromkeys(covered, roll.total())
            rows.append(f"on {words}, {roll.within('sum')}")
            if last and scanner.sees(","):
                raise TextError("The row with else comes last.", scanner.next)
        missing = [total for total in picks.totals if total not in rolls]
        if missing:
            scanner.expect(")", "a closing bracket")
            offer = scanner.respelt(scanner.start, scanner.start, ", else: 0"), "if the rest give 0"
            raise TextError(f"No row covers a total of {missing[0]}.", scanner.start, offer)
        picked = mixture(((rolls[total], weight) for total, weight in picks.weighted()), picks)
        return Expression(picked.numbers(), f"roll {chooser.words}: {'; '.join(rows)}", "table")

    def _row(self, totals: Sequence[int], taken: dict[int, Distribution]) -> tuple[str, list[int]]:
        """The words for the totals that a row of a table names, and those totals."""
        scanner, place = self.scanner, self.scanner.next
        what = "a total, a range such as 10..19, or else"
        spend(300 * len(totals))
        if scanner.take("else"):
            return "anything else", [total for total in totals if total not in taken]
        high = low = -inf if scanner.sees("..") else scanner.signed(what)
        if scanner.take(".."):
            high = inf if scanner.sees(":") else scanner.signed(what)
        elif not scanner.sees(":"):
            raise scanner.unexpected("a colon, as in 10..19: 2d6")
        covered = [total for total in totals if low <= total <= high]
        if not covered:
            raise TextError("The first roll of the table never gives such a total.", place)
        twice = [total for total in covered if total in taken]
        if twice:
            raise TextError(f"An earlier row covers {twice[0]}. Give each total one row.", place)
        return " to ".join(map(str, sorted({covered[0], covered[-1]}))), covered

    def _join(self, left: Expression, how: _Operation, right: Expression, at: int) -> Expression:
        self.scanner.start = at  # where a refusal will point
        words = how.words.format(left.within(how.level), right.within())
        return Expression(how.apply(left.total(), right.total()), words, how.level)


def _dice_words(n: int, sides: Sequence[int]) -> str:
    """Some like dice, in words.

    >>> _dice_words(3, range(1, 7)), _dice_words(40, range(1, 7)), _dice_words(1, [1, 1, 2])
    ('three 6-sided dice', '40 dice of 6 sides', 'one die with the faces 1/1/2')
    """
    many, dice = NUMBERS[n] if n < len(NUMBERS) else f"{n:,}", "die" if n == 1 else "dice"
    if isinstance(sides, range) and sides[0] == 1:
        if n < len(NUMBERS):
            return f"{many} {len(sides):,}-sided {dice}"
        return f"{many} dice of {len(sides):,} sides"
    if len(sides) > 40:
        return f"{many} {dice} with {len(sides):,} faces from {min(sides):,} to {max(sides):,}"
    return f"{many} {dice} with the faces {'/'.join(map(str, sides))}"
