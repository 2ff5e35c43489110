"""The modifiers that follow some dice, as in `4d6ro1kh3`.

To add one, give it a row in `_MODIFIERS` and a method of `Modifiers`, which changes the `Throw`
and says in words what it did. A new kind of effect also needs a method of `Throw` and a place in
its `total` and `independent`, and a `Step` in `hands` if it cannot be done to one die alone.
`hints` sees the text first and may refuse it as ambiguous; it also offers other spellings.
"""

import operator
import re
from collections.abc import Callable
from typing import NamedTuple

from dicebook.errors import DicebookError
from dicebook.rolls.hands import Keep
from dicebook.rolls.scanner import Scanner, TextError
from dicebook.rolls.throw import Throw

SIGNS = {
    ">=": (operator.ge, "at least"),
    "≥": (operator.ge, "at least"),
    "<=": (operator.le, "at most"),
    "≤": (operator.le, "at most"),
    ">": (operator.gt, "more than"),
    "<": (operator.lt, "less than"),
    "==": (operator.eq, "exactly"),
    "=": (operator.eq, "exactly"),
    "!=": (operator.ne, "other than"),
}
NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905

FACE = r"(?:(?:[<>=]=|[=≤≥]) *[-+]? *)?\d+"  # as in 6, >=5 or =-1
_FACES = rf" *(?P<faces>{FACE}|\{{ *{FACE}(?: *, *{FACE})* *\}})"
ADVANTAGE = r"(?:(?:with|at) +)?(?:(?:dis)?adv(?:antage)?|dis)(?![a-z])"
_HOW_MANY = rf"\d+|{'|'.join(NUMBERS[1:])}"
KEEP_IN_WORDS = (
    r"(?:(?P<bracket>\()|,)? *(?:and +)?(?P<verb>keep|drop|discard|tak(?=\w+ +(?:the +)?[hlbw]))"
    rf"(?:e|p?ing)? *(?:the +)?(?P<n>{_HOW_MANY})? *"
    r"(?:(?P<high>high(?:est|er)?|best|top)|(?P<low>low(?:est|er)?|worst|bottom)|(?(n)|(?!)))"
    rf"(?(n)|(?: *(?P<m>{_HOW_MANY}))?)(?: +(?:dice|die|rolls?))?\b(?(bracket) *\))"
)
_ADVANTAGE = re.compile(rf"\( *{ADVANTAGE} *\)|(?:, *)?(?<![a-z]){ADVANTAGE}")


class Count(NamedTuple):
    """A bare comparison that follows dice, which may have been meant for their total."""

    origin: int  # where the dice begin
    start: int
    end: int
    sign: str
    face: int
    several: bool  # dice are counted
    in_range: bool  # their total can be as low as the face
    undecided: bool  # some faces succeed and some do not


class _Faces:
    """The faces that a modifier names, such as `6`, `>=5` or `{1,2}`."""

    def __init__(self, text: str) -> None:
        self.tests = []
        for test in text.strip("{}").replace(" ", "").split(","):
            sign = test.rstrip("-+0123456789")
            self.tests.append((*SIGNS[sign or "="], int(test[len(sign) :])))

    def __call__(self, shown: int) -> bool:
        return any(holds(shown, face) for holds, _, face in self.tests)

    def __str__(self) -> str:
        return " or ".join(f"{words} {n}".removeprefix("exactly ") for _, words, n in self.tests)


def find_advantage(scanner: Scanner) -> dict[int, bool]:
    """Take out the words for advantage (True) and disadvantage, by the place of their die's d.

    They belong to the only dice before them, to the die that they touch, to a d20 that they
    follow or, at the very end, to the only d20.
    """
    found, since = {}, 0
    for words in _ADVANTAGE.finditer(scanner.plain):
        before = scanner.plain[: words.start()]
        dice = [*re.compile(r"(?<![a-wyz])d *(\d+|%|f|\{.*?\})").finditer(before, since)]
        last = dice[-1] if dice and not before[dice[-1].end() :].strip() else None
        touching = before[-1:].strip() and words[0].startswith(("adv", "dis"))
        if last and (touching or last[1] == "20"):
            dice = dice[-1:]
        elif len(dice) > 1 and not scanner.plain[words.end() :].strip():
            dice = [die for die in dice if die[1] == "20"]
        # Words that belong to no one die keep their own place, where the parser will refuse them.
        place = dice[0].start() if len(dice) == 1 else words.start()
        found[place] = "dis" not in words[0]
        since = words.end()
        scanner.blank(*words.span())
    return found


class Modifiers:
    """Reads the modifiers of the dice that began at `origin`, left to right, and applies each.

    `sure` is False for the smaller of a rolled number of dice, among which a keep may do nothing.
    """

    def __init__(
        self, scanner: Scanner, throw: Throw, origin: int, advantage: bool | None, sure: bool = True
    ) -> None:
        self.scanner, self.throw, self.origin = scanner, throw, origin
        self.words: list[str] = []
        self.count: Count | None = None
        self._advantage, self._sure = advantage, sure
        self._listed = scanner.plain[origin] == "{"
        self._explosion = ""  # its mark
        while self._read():
            pass
        self._roll_twice()

    def _read(self) -> bool:
        for pattern, apply in _MODIFIERS.items():
            found = self.scanner.match(pattern)
            if found:
                if self._listed and apply not in (Modifiers._keep, Modifiers._count):
                    raise DicebookError("Rolls in braces can only be kept, dropped or counted.")
                if self.throw.score:
                    raise DicebookError("Counting successes comes last. Move this before it.")
                apply(self, found)
                return True
        return False

    def _keep(self, found: re.Match[str]) -> None:
        if self._explosion == "!":
            raise DicebookError("Dice rollers disagree about ! together with keeping or dropping.")
        n = found["n"] or found.groupdict().get("m") or "1"
        keep = not found["verb"].startswith("d")
        high = bool(found["high"]) or (keep and not found["low"])
        step = Keep(keep, high, int(n) if n.isdigit() else NUMBERS.index(n))
        if keep and step.dice == len(self.throw.ranks) and self._sure and not self._extra_dice():
            offer = self.scanner.respelt(*found.span(), ""), "to do without it"
            raise TextError("This keeps all its dice, so it does nothing.", found.start(), offer)
        self.throw.keep(step)
        verb = "keeping" if keep else "dropping"
        end = "highest" if high else "lowest"
        self.words.append(f"{verb} the {end} {step.dice:,}".removesuffix(" 1"))

    def _reroll(self, found: re.Match[str]) -> None:
        self._check_before_explosion()
        faces = _Faces(found["faces"])
        self.throw.reroll(faces, repeat=found["mark"] == "rr")
        often = "once" if found["mark"] == "ro" else "until it no longer does"
        self.words.append(f"rerolling a die that shows {faces} {often}")

    def _clamp(self, found: re.Match[str]) -> None:
        self._check_before_explosion()
        bound, up = int(found["bound"]), "mi" in found[0]
        self.throw.clamp(_Faces(f"{'<' if up else '>'}{bound}"), bound)
        self.words.append(f"counting a die {'below' if up else 'above'} {bound} as {bound}")

    def _explode(self, found: re.Match[str]) -> None:
        throw, mark = self.throw, found["mark"].replace("x", "e")
        if self._explosion:
            raise DicebookError("These dice explode already. Name the faces once, as in d10!>=9.")
        if throw.steps and "!" in mark:
            raise DicebookError("Dice rollers disagree about ! after keeping or dropping.")
        self._explosion = mark
        faces = _Faces(found["faces"] or f"={throw.die.totals[-1]}")
        throw.explode(faces, once=mark == "eo", same_die=mark == "!!")
        self.words.append(_EXPLOSIONS[mark].format(faces))

    def _limit(self, found: re.Match[str]) -> None:
        self.throw.limit(int(found["n"]))
        self.words.append(f"but at most {int(found['n']):,} such dice")

    def _count(self, found: re.Match[str]) -> None:
        self._roll_twice()
        if self._explosion == "!":
            raise DicebookError("Dice rollers disagree about ! together with counting.")
        throw = self.throw
        succeeds = _Faces(found["sign"] + found["face"])
        faces = throw.faces()
        self.words.append(f"scoring 1 for each that shows {succeeds}")
        undecided = len(set(map(succeeds, faces))) > 1
        if (found["word"] or found["faces"]) and not undecided:
            raise DicebookError("Every die succeeds, or none does. Name faces of these dice.")
        throw.score = lambda shown: int(succeeds(shown))
        if found["faces"]:
            fails = _Faces(found["faces"])
            if not any(map(fails, faces)) or any(map(succeeds, filter(fails, faces))):
                cause = "After f, name faces of these dice that do not succeed."
                raise TextError(cause, found.start("f"))
            throw.score = lambda shown: succeeds(shown) - fails(shown)
            self.words[-1] += f" and -1 for each that shows {fails}"
        elif not found["word"]:
            face = int(found["face"].replace(" ", ""))
            kept = any(isinstance(step, Keep) for step in throw.steps)
            several = len(throw.ranks) > 1 or (self._extra_dice() and not kept)
            in_range = not self._listed and len(throw.ranks) * faces[0] <= face
            self.count = Count(
                self.origin, *found.span(), found["sign"], face, several, in_range, undecided
            )

    def _roll_twice(self) -> None:
        """Advantage is the better of two whole dice, so it follows all but the count."""
        high, self._advantage = self._advantage, None
        if high is None:
            return
        if self.throw.n != 1:
            cause = "Advantage is for one die, as in d20adv. For more, write as in max(2d6, 2d6)."
            raise TextError(cause, self.origin)
        self.throw = Throw([(self.throw.total(), 2)])
        self._explosion = ""
        self.throw.keep(Keep(True, high, 1))
        self.words.append(f"rolled twice, keeping the {'higher' if high else 'lower'}")

    def _extra_dice(self) -> bool:
        return self._explosion not in ("", "!!")

    def _check_before_explosion(self) -> None:
        if self._explosion in ("!", "e"):
            raise DicebookError("This goes before the explosion, unless that makes one larger die.")


_EXPLOSIONS = {
    "!!": "rolling again and adding to the same die on {}",
    "!": "rolling again and adding on {}",
    "eo": "rolling one extra die on {}, which does not explode",
    "e": "rolling an extra die on {}, again and again",
}
_EXPLOSION = rf"(?P<mark>!!|!(?!=)|[ex]o|e(?= *[\d<>=≤≥{{]))(?:{_FACES})?"
_COUNT = r"(?P<word>count *)?(?P<sign>[<>=]=|[<>=≤≥]) *(?P<face>[-+]? *\d++)(?!d[\d%{])"
# Each pattern, with the method that applies it. `then` before any says that it is a separate step.
_MODIFIERS: dict[re.Pattern[str], Callable[[Modifiers, re.Match[str]], None]] = {
    re.compile(f"(?:then *)?(?:{pattern})", re.ASCII): apply
    for pattern, apply in {
        KEEP_IN_WORDS: Modifiers._keep,
        r"(?P<verb>[kd])(?:(?P<high>h)|(?P<low>l)|(?![a-wyz])) *(?P<n>\d*)": Modifiers._keep,
        rf"(?P<mark>ro|rr){_FACES}": Modifiers._reroll,
        r"(?:min?|max?) *(?P<bound>-?\d+)": Modifiers._clamp,
        _EXPLOSION: Modifiers._explode,
        r"limit *(?P<n>\d+)": Modifiers._limit,
        rf"{_COUNT}(?: *(?P<f>f){_FACES})?": Modifiers._count,
    }.items()
}
