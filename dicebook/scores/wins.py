"""Which columns of a record of wins say who played and who won, for the report Your wins."""

import re
from collections.abc import Sequence
from itertools import filterfalse

from dicebook.scores import doubts, headings, roles
from dicebook.scores.columns import is_missing, is_number, mostly, outcome
from dicebook.scores.questions import Answer
from dicebook.scores.rows import Column, Rows, fold

_SIDE = r"white|black|weiss|schwarz|home|away|(player|team|p)[ _]?[\dab]"
_SECOND = "black|schwarz|away|(player|team|p)[ _]?[2b]"  # wherever their columns stand
SHARED = " ?[&/,+] ?| and "  # between the names of several winners
KNOWN = f"{headings.KNOWN}|{_SIDE}"
NAMED = f"{_SIDE}|{headings.PLAYER}|{headings.OPPONENT}|{headings.WINNER}"
_ONE_ROW = "Keep one row for each game, with its players under Player 1, Player 2 and so on."
_Seats = Sequence[Column | str]


def win_columns(
    rows: Rows, column: str = "", players: str = ""
) -> tuple[Column | None, list[Column | str]]:
    """The column of winners or results, if any, and the seats at the table.

    A seat is a column of names, a player's own column of results or points, or a name alone.
    """
    marks = [c for c in rows.columns if roles.holds_outcomes(c)]
    marks = [c for c in marks if not mostly(c, re.compile("(?i)yes|no").fullmatch)]
    found = [rows.find(str(column))] if column else roles.results(rows)
    found = found or (marks if len(marks) == 1 else [])
    if any(c.heading and (c.heading in c.texts or outcome(c.heading) >= 0) for c in found):
        raise rows.question("A heading looks like a result. Head the column Winner or Result.", {})
    if len(found) > 1 or not (found or marks):
        words = [c for c in rows.columns if c.heading and roles.holds_words(c)]
        words = found or [c for c in words if not c.is_headed(NAMED)]
        meanings = {Answer(column=c.name): "if it names the winner" for c in words[:12]}
        problem = "We need one column: Winner with names, or Result with Win, Draw, Loss or 1-0."
        raise rows.question(problem, meanings)
    result = found[0] if found else None
    if players:
        named = {fold(key): c for c in rows.columns for key in (str(c.number), c.heading)}
        return result, [named.get(fold(name), name.strip()) for name in str(players).split(",")]
    if not result:
        return None, [*marks]
    seats = _outcome_seats(rows, result) if has_outcomes(result) else _winner_seats(rows, result)
    return result, [*seats]


def has_outcomes(result: Column) -> bool:
    """Whether a column says how each game ended, and not who won. Under Winner, D is a name."""
    return not result.is_headed(headings.WINNER) and roles.holds_outcomes(result)


def _winner_seats(rows: Rows, result: Column) -> _Seats:
    """Who played, where `result` names each game's winner."""
    me, rival, sides = map(rows.headed, (headings.PLAYER, headings.OPPONENT, _SIDE))
    others = [column for column in rows.columns if column is not result]
    winners: dict[str, str] = {}
    for text in filterfalse(is_missing, result.texts):
        winners.setdefault(fold(text), text)
    names = [
        text
        for name, text in winners.items()
        if not re.fullmatch(headings.DRAW, name)
        and not any(part != name and part in winners for part in re.split(SHARED, name))
    ]
    own = [c for c in others if mostly(c, is_number) and roles.could_be_player(c)]
    if won := [column for column in own if fold(roles.owner(column)) in winners]:
        if won == own or (roles.are_players(own) and not doubts.are_measures(own)):
            return own
        either = {Answer(players=roles.listed(each)): "if these all played" for each in (won, own)}
        raise rows.question("A column that never wins may be no player's.", either)
    if rival and not me:
        # The one winner who is nobody's opponent keeps the record, unless the rivals all lost.
        keepers = [name for name in names if name not in rival[0].texts]
        if len(keepers) == 1 and (result.map(str) == rival[0].map(str)).any():
            return [*keepers, *rival]
    if sides or rival:
        return sides or [*(me or [result]), *rival]
    # Winners' names in other columns may show who played, or only who dealt.
    also = [c for c in others if mostly(c, lambda text: fold(text) in winners)]
    if not (me or also or rows.headed("players|participants|present")):
        return names
    meanings = {Answer(players=",".join(names)): "if all play each row"}
    if also and not me:
        both = also if len(also) > 1 else [result, *also]
        meanings[Answer(players=roles.listed(both))] = "if these name each game's players"
    raise rows.question(_ONE_ROW, meanings)


def _outcome_seats(rows: Rows, result: Column) -> _Seats:
    """Who played, where `result` says how each game ended for the first of two."""
    me, rival, sides = map(rows.headed, (headings.PLAYER, headings.OPPONENT, _SIDE))
    if me and not rival and len(set(map(fold, me[0].texts)) - {""}) > 1:
        raise rows.question(_ONE_ROW, {})
    # 1-0 is a win for the side that is named first, and Win for whoever keeps the record.
    is_sided = mostly(result, re.compile(r".+[-–:].").match)
    if not is_sided and not sides:
        return [me[0] if me else "You", rival[0] if rival else "Opponents"]
    sides = sides or [c for c in rows.columns if c is not result and roles.holds_words(c)]
    sides.sort(key=lambda column: column.is_headed(_SECOND))
    if is_sided and len(sides) == 2 and not rival:
        return sides
    named = [column.name for column in (me + rival if rival else sides)] or ["Opponents"]
    pair = ["You", *named][-2:]
    meanings = {Answer(players=f"{a},{b}"): f"if it is for {a}" for a, b in (pair, pair[::-1])}
    problem = f"Whose result is in {result.name}? If it is White's, give columns White and Black."
    raise rows.question(problem, meanings)
