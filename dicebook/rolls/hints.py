"""Tables of hints: what to say about text that is refused, and what to offer in its place.

Each spelling replaces the matches of its pattern. In it, {x} is the pattern's group x, and the
groups `sign` and `face` also give {strict}, as Foundry and Avrae read them, and {loose}, as Roll20
does. A spelling may be a function of the groups instead. `notation` tries each before offering it.
The comment at each hint gives text that it catches.
"""

import re
from collections.abc import Callable, Sequence

from dicebook.rolls.modifiers import ADVANTAGE, FACE, KEEP_IN_WORDS
from dicebook.rolls.scanner import Offer, Scanner, TextError, UnexpectedError

_Groups = dict[str, str]
_Spellings = dict[str | Callable[[_Groups], str], str]  # each with its meaning
_Hint = tuple[str, str, _Spellings]  # a pattern, a cause and the spellings

_AFTER = r"(?<=[\d%!}hl])"  # straight after dice
_TEST = r"(?P<sign>[<>=]*)(?P<face>\d+)"
_DIE = r"(?P<die>d(?P<top>\d+)(?:(?:r[or]?|min?|max?)[<>=]*\d+)*)"  # with any rerolls
_KEEP = r"(?:[kd][hl]?\d*)"
_ADDED = r"(?<![-*/@\w])(?P<x>(?:\d*d\d+ *\+ *)+"  # plain dice that are added to more
_BY_HAND = "This is another roller's rule. If no modifier here will do, use a pool in Python."
_BARE_R = "Dice rollers disagree whether a bare r, or reroll, rerolls once or keeps rerolling."
_SECOND_ROLL = "This looks like a second roll. In a list of rolls, a semicolon parts them."
_EXTRA, _LARGER = "if each explosion is an extra die", "for one larger die"
_TIMES: _Spellings = {"{n}*": "to multiply one roll", "{n}@": "to add {n} separate rolls"}
# Words that say what a roll is for, and can be no rule.
_LABEL = "(?:damage|dmg|attack|to|hit|save|healing|fire|cold|bludgeoning|piercing|slashing)"
_ONE_RULE = rf"{KEEP_IN_WORDS}|{ADVANTAGE}|re-?roll .*|explod\w+|[kd][hl]\d*+|r[or]\d++"
_RULE = rf"(?i) *(?:(?>{_ONE_RULE})[,; ]*+(?:and +|then +)?)+"
_MODIFIED_DICE = r"d\d+.*(k|drop|d[hl]|r[or]|!)|d\d+[de]\d"
_AT_RANK = r"(?<![\w.<>=])(?P<rank>\d+) *@ *(?P<n>\d+)(?P<die>d\d++)(?![a-z!])"
_ANYDICE = {
    r"^ *output *| named .*": "",
    r"\[ *(?:(h)ighest|(l)owest) +(\d+) +of +(\d+d\d+) *\]": r"\4k\1\2\3",
    r"\[ *explode +(1?d\d+) *\]": r"\1!",
    r"^([^<>=]+?) *([<>!]?=|[<>]) *([^<>=]+)$": r"(\1)\2(\3)",  # it compares totals
}


def _as_digits(groups: _Groups) -> str:
    die, powers = f"d{groups['digit']}", range(len(groups["sides"]) - 1, 0, -1)
    total = "".join(f"{10**power}*{die}+" for power in powers) + die
    return f"({total})" if groups["n"] in ("", "1") else f"{groups['n']}@({total})"


def _rerolls(form: str, between: str) -> Callable[[_Groups], str]:
    return lambda groups: form.format(re.sub("(?i) *ro", between, groups["x"]))


def _at_rank(groups: _Groups | re.Match[str]) -> str:
    rank, n = int(groups["rank"]), int(groups["n"])
    keep = {n: "kl1", 1: "kh1"}.get(rank, f"kh{rank}kl1")
    return f"{n}{groups['die']}{keep}"


def _from_anydice(groups: _Groups) -> str:
    text = re.sub(_AT_RANK, _at_rank, groups["x"].lower())
    for pattern, ours in _ANYDICE.items():
        text = re.sub(pattern, ours, text)
    return text


def _one_by_one(groups: _Groups) -> str:
    terms = re.findall(r"(?i)(\d{0,2})(d\d+)", groups["x"])
    return "{" + ",".join(die for n, die in terms for _ in range(int(n or 1))) + "}"


# Text with two likely meanings. It is refused wherever it stands, though the grammar would take it.
_AMBIGUOUS: list[_Hint] = [
    (  # output 3d6
        r"^(?P<x> *output\b.*|.*\[ *(?:(?:highest|lowest|middle|count) .*d|explode +\d*d\d).*)",
        "This is AnyDice's language.",
        {_from_anydice: ""},
    ),
    # d6*1,000
    (r"(?<=\d),0\d\d(?!\d)", "A comma parts two numbers here. Write a thousand as 1000.", {}),
    (  # 5d10x10
        rf"{_DIE}(?P<x>{_KEEP}*)x(?:(?P<n>(?P=top))(?!\d|d\d)|(?P<plus> *\+)|(?= *-))",
        "Here x means times, and in Foundry it explodes.",
        {"{die}{x}*{n}": "to multiply", "{die}{x}e{top}{plus}": "to explode"},
    ),
    (  # 3d6xo2>=5
        rf"xo(?P<x>\d+)(?=[<>=]){_TEST}",
        "Foundry reads the first number as a limit, where it could be the face that explodes.",
        {
            "eo{strict} limit {x}": "for at most {x} extra dice",
            "eo{x} count{counted}": "to explode on {x} and then count",
        },
    ),
    # Foundry's cap in 5d10x2>=8, Avrae's faces in 4d6k>3, and AnyDice's places in {1,2}@4d6
    (r"d\d+x\d[<>=]+(\d|10)\b|(?<=[\d)])k[<>]|(?<!d)\{[\d,. ]+\} *@", _BY_HAND, {}),
    (  # d66
        r"(?<![\d)\]])(?P<n>\d*)d(?P<sides>(?P<digit>[468])(?P=digit){1,3})(?!\d)",
        "This could be several dice read as digits, or one die with that many sides.",
        {_as_digits: "for digits", "{n}d{{1..{sides}}}": "for 1 to {sides}"},
    ),
    (  # 2d6ro1ro2
        rf"ro(?P<x>{FACE}(?: *ro{FACE})+)",
        "Avrae makes one reroll of these, and Foundry makes one after the other.",
        {
            _rerolls("ro{{{}}}", ","): "to reroll a die once at most",
            _rerolls("ro{}", " then ro"): "for one after the other",
        },
    ),
    (  # 4d6ro<2
        r"(?:(?<=r[or]|[ex]o|\df)|(?<=[!e])|(?<=[\d}])(?=[<> \d]+f(?![a-z])))"
        r" *(?P<sign>[<>]) *(?P<face>\d+)",
        "Dice rollers disagree about a bare {sign}.",
        {"{loose}": "to include {face}", "{strict}": "to leave {face} out"},
    ),
    (  # d6!=3
        r"(?P<dice>\d*d\d+)!=(?P<x>\d+)",
        "Some rollers read != as an explosion, and some as not equal.",
        {"{dice}!{x}": "to explode on {x}", "({dice})!={x}": "for any total but {x}"},
    ),
    (  # (4d6)kh3
        r"\((?P<x>\d+d\d+)\)(?=k|d[hl]|d1\b| *(?:keep|drop))",
        "A modifier follows its dice with no bracket.",
        {"{x}": ""},
    ),
    (  # 1d8+2d6 drop lowest
        rf"{_ADDED}(?P<last>(?:[2-9]|\d\d)d\d+))(?P<words> *{KEEP_IN_WORDS})",
        "These words could be meant for all the dice, or for the last.",
        {
            lambda g: _one_by_one(g) + g["words"]: "for all",
            lambda g: f"{g['x'].removesuffix(g['last'])}({g['last']}{g['words']})": "for the last",
        },
    ),
    (  # 1@4d6
        _AT_RANK,
        "AnyDice reads this as one of the dice, counted from the highest.",
        {_at_rank: "for that die", "{rank}@({n}{die})": "to add separate rolls"},
    ),
    (  # 2d+1x5
        r"(?<![\w)])(?P<sum>\d*d *(?:[-+] *[\dd]+ *)*[-+] *)(?P<n>\d+ *)(?P<by>[x*] *\d++)(?!d)",
        "GURPS tools multiply last, and others first.",
        {"({sum}{n}){by}": "to multiply last", "{sum}({n}{by})": "to multiply first"},
    ),
    (  # d20+5 d20+5
        r"(?P<first>^.*?[-+*x/] *\d+)(?P<gap> +)(?P<second>d[\d%f{].*)",
        _SECOND_ROLL,
        {
            "{first}": "for the first roll alone",
            "{first}{gap}+ {second}": "to add them",
            "{first}{second}": "if the number counts the dice after it",
        },
    ),
    (  # 4d6 d6
        r"(?P<first>d[\d%f][\da-z!]*+ +)d(?P<x>[2-9]|\d\d+)",
        _SECOND_ROLL,
        {"{first}+ d{x}": "to add them", "{first}dl{x}": "to drop the lowest {x}"},
    ),
]
# Every text is searched for these, so they are compiled once and for all.
_COMPILED = [(re.compile(pattern, re.ASCII), cause, ours) for pattern, cause, ours in _AMBIGUOUS]

# Text that the grammar does not know. The first hint that matches where it failed is used.
_FOREIGN: list[_Hint] = [
    (  # 4d6r1
        rf"(?<![a-ceg-z ])r{_TEST}",
        _BARE_R,
        {"ro{strict}": "to reroll once", "rr{loose}": "to keep rerolling"},
    ),
    (  # 4d6r or 2d6 reroll ones
        r"(?<=\d)r(?![a-jl-z])|,? ?re-?roll(?:ing)? (?:all )?(?:1'?s?|ones)(?=,? *(?:$|[+dk]))",
        _BARE_R,
        {"ro1": "to reroll each 1 once", "rr1": "to keep rerolling"},
    ),
    (  # 3d6x or 3d6 exploding
        rf"{_DIE}(?:[ex](?= *$|[-+k)\],}}]|cs|d[hl])| explod(?:es?|ing)\b(?! on))",
        "An explosion is written with !, or with e and the face that explodes.",
        {"{die}e{top}": ""},
    ),
    (_AFTER + f"x(?=[<>=]){_TEST}", "This is Foundry's explosion.", {"e{strict}": ""}),  # 3d6x>4
    (  # 5d10cs>=8
        _AFTER + rf"c[sf]{_TEST}(?:d(?P<f>f=?\d+))?",
        "This counts dice in Foundry, and only marks criticals in Roll20.",
        {" count{counted}{f}": "to count them", "": "for the plain roll"},
    ),
    # 4d6sd
    (_AFTER + r"s[ad]?(?![a-z])", "This sorts the dice, which changes no total.", {"": ""}),
    (r"p(?P<x>[hl]\d+)", "This is Avrae's way to drop dice.", {"d{x}": ""}),  # 4d6pl1
    (  # 3d6!p or 6d6even
        r"!p|" + _AFTER + r"([ds]f|even|odd|m[st]?(?![a-z])|p[<>\d]|ra\d|(r[or]|e)[hl])",
        _BY_HAND,
        {},
    ),
    (  # 4d6-L
        r"(?<=[\d%]) ?- ?(?P<n>\d*)(?P<x>[hl])(?P<m>\d*)\b",
        "This drops the highest or the lowest dice.",
        {lambda groups: f"d{groups['x'].lower()}{groups['n'] or groups['m'] or 1}": ""},
    ),
    # d6//2
    (r"//(?= *[-(\d]| *d\d)", "This is Avrae's division, and ours rounds down too.", {"/": ""}),
    # d6%2 or d6^2
    (r"(?<!d)%|\*\*|\^|(round|abs)\(", "Remainders, powers, round and abs have no spelling.", {}),
    # d20+@{str}
    (r"[@?&%]\{|@[a-z_.]{3,}\b(?!\()", "This is a character sheet's value. Give the number.", {}),
    (r"d(\(|\[\[)", "Give the sides as a number, or let a table pick the die.", {}),  # d(d6)
    # d6*1.5
    (r"\.\d", "Numbers are whole: for one and a half times, multiply by 3 and divide by 2.", {}),
    (r"(?<=d)00(?!\d)", "This is the percentile die.", {"%": ""}),  # d00
    (  # 7 (2d6)
        r"^ *(?P<n>\d+) +(?=\(\d+d)",
        "A stat block puts the mean before the dice.",
        {"": "if {n} is only the mean"} | _TIMES,
    ),
    (  # 3(d6+2)
        r"(?<![\w)])(?P<n>\d+) *(?=\(|table)",
        "This could multiply one roll, or add separate rolls.",
        _TIMES,
    ),
    (r"[;,](?= *\d*d[\d%f])| \d+d[\d%f]", _SECOND_ROLL, {}),  # d20, 2d6
    (  # 8d6 fire or 3d6 // cold
        rf"( ?(#|//|\\) *| )(?P<x>{_LABEL}( {_LABEL})*)(?= *($|[-+),]))",
        "A comment or a label goes in square brackets.",
        {"[{x}]": ""},
    ),
    (  # 4d6 without ones
        r"(?<![a-z])(?!(max|min|table|floor|ceil|else)\b)[a-z]{3,}[a-z ]*",
        "These words are no notation, unlike drop lowest, keep highest 3 and with advantage.",
        {},
    ),
]

# What a modifier may have meant, where it was refused with a cause of its own.
_MEANINGS: dict[str, _Spellings] = {
    rf"{_DIE}(?P<x>{_KEEP}+| (keep|drop) [a-z\d ]+)!!?(?P<on>{FACE})?": {  # 6d4kh3!
        "{die}{x} then e{on}": "to keep first and explode the kept dice",
        "{die}e{on}{x}": f"to explode first, {_EXTRA}",
        "{die}!!{on}{x}": f"to explode first, {_LARGER}",
    },
    rf"{_DIE}(?P<x>( count)?[<>]?=\d+(f\d+)?)(!!?|e)(?P<on>{FACE})?": {  # 5d10>=8!
        "{die}e{on}{x}": _EXTRA,
        "{die}!!{on}{x}": _LARGER,
    },
    rf"{_DIE}!(?P<on>{FACE})?+(?P<x> *)(?=[,(kdc<>=≤≥])": {  # 4d6!kh3
        "{die}e{on}{x}": _EXTRA,
        "{die}!!{on}{x}": _LARGER,
    },
    r"(?P<x>\d*d\d+!!?)(?=>=\d+(?![\d<>=]))": {"({x})": "to compare the total"},  # 3d6!>=12
    _ADDED + r"\d*d\d+)(?=[kd]| ) ?": {_one_by_one: "to choose among all the dice"},  # 1d4+1d10k1
    r"(?P<x>\{(?=.*?(\dd|\+))( *\d*d\d+ *[,+]?)+\}) *": {  # {2d6+d8}kh2
        _one_by_one: "to choose among the single dice"
    },
    r"^ *1?(?P<x>d\d+ *)(?=k)": {"2{x}": "to roll two"},  # d20kh1
}


def refuse_ambiguous(scanner: Scanner) -> None:
    """Ask about text that has two likely meanings."""
    for pattern, cause, spellings in _COMPILED:
        matches = list(filter(_applies, pattern.finditer(scanner.plain)))
        if matches:
            cause = cause.format(**_groups(matches[0], scanner.text))
            raise TextError(cause, matches[0].start(), *_offers(scanner, matches, spellings))
    for start, end in scanner.aside:
        _check_label(scanner, start, end)


def _check_label(scanner: Scanner, start: int, end: int) -> None:
    """Refuse dice that would be set aside, and a rule that the notation does not follow."""
    words = scanner.text[start + 1 : end - 1]
    if "d" not in scanner.plain and re.search(r"\b\d*[dD]\d", words):
        raise TextError("Dice in square brackets are only a label. Use round ones.", start)
    if re.fullmatch(_RULE, words) and not re.search(_MODIFIED_DICE, scanner.plain):
        raise TextError(
            "This is a rule, but in square brackets it would only be a label.",
            start,
            (scanner.respelt(start, end, f" {words} "), "to follow it"),
            (scanner.respelt(start, end, ""), "for the plain roll"),
        )


def with_hint(scanner: Scanner, error: TextError) -> TextError:
    """The parser's refusal, with the first hint that matches at its place."""
    hints = _FOREIGN
    if not isinstance(error, UnexpectedError):
        hints = [(pattern, str(error), spellings) for pattern, spellings in _MEANINGS.items()]
    for pattern, cause, spellings in hints:
        everywhere = re.finditer(pattern, scanner.plain, re.ASCII)
        matches = [found for found in everywhere if found.end() >= error.position]
        if matches and matches[0].start() <= error.position:
            offers = _offers(scanner, matches, spellings)
            return TextError(cause, error.position, *offers, *error.offers)
    return error


def _applies(found: re.Match[str]) -> bool:
    """AnyDice has no fifth die among four, so `5@4d6` has one meaning, and so has `1@1d6`."""
    if "rank" not in found.re.groupindex:
        return True
    return int(found["n"]) > 1 and 1 <= int(found["rank"]) <= int(found["n"])


def _offers(scanner: Scanner, matches: Sequence[re.Match[str]], ours: _Spellings) -> list[Offer]:
    """The whole text with every match respelt, once for each spelling."""
    offers = []
    for spelling, meaning in ours.items():
        text = scanner.text
        for found in reversed(matches):
            groups = _groups(found, scanner.text)
            new = spelling(groups) if callable(spelling) else spelling.format(**groups)
            text = text[: found.start()] + new + text[found.end() :]
        offers.append((text, meaning.format(**groups)))
    return offers


def _groups(found: re.Match[str], text: str) -> _Groups:
    """Each group as it was written. `on`, the face that explodes, is the `top` unless given."""
    groups = {name: text[slice(*found.span(name))] for name in found.groupdict()}
    groups["on"] = groups.get("on") or groups.get("top", "")
    if "face" in groups:
        sign, face = groups["sign"], int(groups["face"])
        groups["strict"] = groups["loose"] = f"{sign}{face}".lstrip("=")
        if sign in ("<", ">"):
            groups["strict"] = f"{sign}={face + 1 if sign == '>' else face - 1}"
            groups["loose"] = f"{sign}={face}"
        groups["counted"] = groups["strict"] if sign.strip("=") else f"={face}"
    return groups
