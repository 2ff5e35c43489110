"""Which player is ahead now, how likely is each to win, and how many more games would tell?"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from dicebook.errors import DicebookError, unknown
from dicebook.intervals import wilson_interval
from dicebook.scores.sittings import FEWEST_SITTINGS, batches, rank, sittings, t_test
from dicebook.scores.table import Floats, Scores
from dicebook.scores.trends import Trend, moved, trend

# Stricter than for a trend, since the choice of the recent games gives luck a second chance.
_SIGNIFICANCE = 1 / 40
# The standard errors by which the share must still lead once the games are moved to the present.
# Both come from simulation. After a change, the games that were kept tend to look too flat.
_STILL_AHEAD = 1.75
_STILL_AHEAD_AFTER_CHANGE = 6
_Z = float(special.ndtri(0.975))
_POWER = 0.8  # the chance that `more_games` would show a lead of the size seen so far
_PAIRED_SHARE = 2 / 3  # of the recent games of the player with fewer, for the rest to be set aside


@dataclass(frozen=True)
class Comparison:
    """Two players' recent games, as `trend` finds them, set against each other.

    `chance` is the first player's share of the wins, a tie counting half, with its 95% `interval`.
    `favourite` is 0 or 1 for the player who is ahead by that share, by rank and by level. It is
    None if those disagree, or if it `is_early`: one player has fewer than six sittings. `better` is
    the favourite if the `p_value` bears that out and the lead is still there at the latest games.
    Otherwise `more_games` each would show a lead of this size about four times in five. `games`
    counts those used, and `paired` says how they were paired.
    """

    chance: float
    games: tuple[int, int]
    paired: str
    is_early: bool = True
    interval: tuple[float, float] = (0.0, 1.0)
    p_value: float = 1.0
    favourite: int | None = None
    better: int | None = None
    more_games: int | None = None


def compare(
    first: Any,
    second: Any,
    *,
    paired: bool | None = None,
    lower_is_better: bool | None = None,
    significance: float = _SIGNIFICANCE,
) -> Comparison:
    """Compare two players, each given by the result of `read_scores` or `trend`, or by numbers.

    Games are paired where the file shows that they were played together; `paired` pairs them in
    order, or never. Otherwise each game is set against all of the other player's.

    >>> found = compare([381, 420, 350, 398, 405, 377] * 2, [324, 360, 301, 352, 340, 318] * 2)
    >>> found.better, round(found.chance, 2)
    (0, 0.94)
    """
    one, other = _followed(first, lower_is_better), _followed(second, lower_is_better)
    if lower_is_better is None:
        lower_is_better = one.lower_is_better
    # Sorting parts the games that were played together. With too few sittings no test can follow,
    # and a large field is full of such players.
    if paired is None and not (one.is_tested and other.is_tested):
        paired = False
    evidence = _in_pairs(one, other, paired) or _apart(one, other)
    share = float(evidence.wins[0].mean())
    found = Comparison(
        chance=1 - share if lower_is_better else share,
        games=(len(evidence.wins[0]), len(evidence.wins[-1])),
        paired=evidence.paired,
    )
    fewest = min(int(sitting[-1]) + 1 for sitting in evidence.sittings)
    if fewest < FEWEST_SITTINGS:
        return found

    p_value = t_test(evidence.lead, *_variance(evidence.ranks, evidence.sittings))
    interval = wilson_interval(found.chance, _tosses(evidence, most=fewest * len(evidence.wins)))
    found = replace(found, interval=interval, p_value=p_value, is_early=False)

    edge = round(share - 0.5, 12)
    if edge * round(evidence.lead, 12) <= 0 or edge * (one.level - other.level) < 0:
        return found
    favourite = 0 if found.chance > 0.5 else 1
    # The lead and the bar that it must clear, in standard errors: over all these games, then now.
    seen, bar = -special.ndtri([p_value / 2, significance / 2])
    if seen >= bar:
        error = math.sqrt(_variance(evidence.wins_now, evidence.sittings)[0])
        seen = np.sign(edge) * (evidence.wins_now[0].mean() - 0.5) / error
        bar = _STILL_AHEAD_AFTER_CHANGE if evidence.has_changed else _STILL_AHEAD
    if seen >= bar:
        return replace(found, favourite=favourite, better=favourite, more_games=0)
    if seen <= 0:
        return found
    return replace(found, favourite=favourite, more_games=_more_games(min(found.games), seen, bar))


def _followed(scores: Any, lower_is_better: bool | None) -> Trend:
    return scores if isinstance(scores, Trend) else trend(scores, lower_is_better=lower_is_better)


class _Evidence(NamedTuple):
    """The recent games: each list has an array for each player or, if `paired`, one for both."""

    paired: str
    sittings: list[Any]
    wins: list[Floats]  # the first player's share of higher scores, in each game's match-ups
    wins_now: list[Floats]  # the same, once the games are moved along their line to the present
    ranks: list[Floats]  # as normal scores; for a pair, the first player's margin in plain ranks
    lead: float  # the first player's, in the mean of those
    has_changed: bool


def _apart(one: Trend, other: Trend) -> _Evidence:
    """Each recent game against each of the other player's."""
    games = [each.recent.take(~each.recent.unfinished) for each in (one, other)]
    ours, theirs = (each.values for each in games)
    ranks = _normal_scores(ours, theirs)
    return _Evidence(
        paired="",
        sittings=[sittings(each) for each in games],
        wins=_wins(ours, theirs),
        wins_now=_wins(*(moved(each).values for each in games)),
        ranks=ranks,
        lead=float(ranks[0].mean() - ranks[1].mean()),
        has_changed=one.has_changed or other.has_changed,
    )


def _normal_scores(ours: Floats, theirs: Floats) -> list[Floats]:
    """Each player's ranks among the games of both, spread out as on the normal curve.

    Plain ranks would squeeze a few games that lie beyond the rival's, and make them look steady.
    """
    ranks = rank(np.append(ours, theirs))
    return np.split(special.ndtri(ranks / (len(ranks) + 1)), [len(ours)])


def _wins(ours: Floats, theirs: Floats) -> list[Floats]:
    return [_beaten(ours, theirs), 1 - _beaten(theirs, ours)]


def _beaten(ours: Floats, theirs: Floats) -> Floats:
    """For each of our scores, the share of theirs that it beats, a tie counting half."""
    theirs = np.sort(theirs)
    below, up_to = np.searchsorted(theirs, ours, "left"), np.searchsorted(theirs, ours, "right")
    return np.asarray((below + up_to) / 2 / len(theirs))


def _in_pairs(one: Trend, other: Trend, paired: bool | None) -> _Evidence | None:
    """Each recent game against the one that it was played with, if most of them have one."""
    ours, theirs = one.games, other.games
    if paired and len(ours) != len(theirs):
        raise DicebookError(
            f"Pairs need as many games each, not {len(ours):,} and {len(theirs):,}."
        )
    for how, labels in _ways_to_pair(ours, theirs, paired):
        i, j = _matches(*labels)
        is_recent = (i >= len(ours) - len(one.recent)) & (j >= len(theirs) - len(other.recent))
        finished = ~ours.unfinished[i] & ~theirs.unfinished[j]
        count = int(np.sum(is_recent & finished))
        if not count or is_recent.sum() < _PAIRED_SHARE * min(len(one.recent), len(other.recent)):
            continue
        games = ours.take(i[finished])
        ranks = rank(np.append(games.values, theirs.values[j[finished]]))
        margins = ranks[: len(games)] - ranks[len(games) :]
        # What the two shared, such as a hard course, may hide a change or look like one, so we
        # follow the margins. Without lines, they are never taken for a file sorted by score.
        gap = trend(replace(games, values=margins, lines=None))
        pairs = gap.recent.take(slice(-count, None))
        # A win by over half of the ranks counts no more, or the size of sure wins would look like
        # luck. But among under ten pairs, margins that were cut would often agree by chance.
        widest = max(len(games), 10)
        capped = np.clip(pairs.values, -widest, widest)
        return _Evidence(
            paired=how,
            sittings=[sittings(pairs)],
            wins=[(np.sign(pairs.values) + 1) / 2],
            wins_now=[(np.sign(moved(pairs).values) + 1) / 2],
            ranks=[capped],
            lead=float(capped.mean()),
            has_changed=gap.has_changed or one.change != other.change,
        )
    return None


def _ways_to_pair(one: Scores, other: Scores, paired: bool | None) -> Iterator[tuple[str, Any]]:
    """Both players' labels, which games played together would share; the surest way first."""
    in_order = [np.arange(len(one)), np.arange(len(other))]
    if paired:
        yield "in order", in_order
    if paired is not None or one.lines is None or other.lines is None:
        return
    share_rows = one.source == other.source
    if share_rows and one.column != other.column:
        yield "by row", [one.lines, other.lines]
    if one.game_numbers is not None and other.game_numbers is not None:
        # Games may be numbered afresh each day. A complex number holds both, and sorts by both.
        yield (
            "by game",
            [_days(one) + 1j * one.game_numbers, _days(other) + 1j * other.game_numbers],
        )
    if one.dates is not None and other.dates is not None:
        yield "by date", [_days(one), _days(other)]
    elif share_rows and _are_neighbours(one.lines, other.lines):
        yield "by neighbouring rows", in_order


def _are_neighbours(ours: Any, theirs: Any) -> bool:
    return len(ours) == len(theirs) and bool(np.all(np.abs(ours.astype(int) - theirs) == 1))


def _days(games: Scores) -> Any:
    return 0 if games.dates is None else games.dates.astype("datetime64[D]").view(np.int64)


def _matches(ours: Any, theirs: Any) -> tuple[Any, Any]:
    """The places of the games that share a label. Several under one label pair up in order."""
    our_order, their_order = np.argsort(ours, kind="stable"), np.argsort(theirs, kind="stable")
    ours, theirs = ours[our_order], theirs[their_order]
    nth = np.arange(len(ours)) - np.searchsorted(ours, ours)  # among our games with that label
    partner = np.searchsorted(theirs, ours) + nth
    has_partner = partner < np.searchsorted(theirs, ours, "right")
    i, j = our_order[has_partner], their_order[partner[has_partner]]
    return np.sort(i), j[np.argsort(i)]


def _variance(series: list[Floats], sitting_numbers: list[Any]) -> tuple[float, float]:
    """That of a mean or of a gap between two, by batch means; and its degrees of freedom."""
    batched = list(map(batches, series, sitting_numbers))
    counts = np.array([len(each.means) for each in batched])
    parts = np.array([each.means.var(ddof=1) * each.streak_factor for each in batched]) / counts
    parts += 1e-20  # batches may all agree
    freedom = parts.sum() ** 2 / np.sum(parts**2 / (counts - 1))  # Welch and Satterthwaite's
    return float(parts.sum()), float(freedom)


def _tosses(evidence: _Evidence, most: int) -> float:
    """The tosses of a coin that would tell as much about the share, after Korn and Graubard."""
    share = float(evidence.wins[0].mean())
    variance, freedom = _variance(evidence.wins, evidence.sittings)
    variance *= float(special.stdtrit(freedom, 0.975) / _Z) ** 2  # it rests on few batches
    if evidence.has_changed:
        variance *= 4  # as at the end of a line, against its middle
    # Where the players hardly overlap, the batches agree by luck, and the variance is too small.
    return min((share * (1 - share) or 0.25) / variance, most)


def _more_games(games: int, seen: float, bar: float) -> int:
    """The further games that would settle a lead: a test's z grows as the root of the games."""
    wanted = bar + 2 * special.ndtri(_POWER)  # at the end of a line, luck moves z twice as far
    return math.ceil(games * ((wanted / seen) ** 2 - 1))


@dataclass(frozen=True)
class Standings:
    """The `leader` by level against each other player (`leads`), and `player` against each of the
    `rivals`, both in order of level; and who is `better` than all the others, if anyone is."""

    leader: str
    leads: dict[str, Comparison]
    player: str
    rivals: dict[str, Comparison]
    better: str | None


def standings(
    players: Mapping[str, Any], player: str = "", *, lower_is_better: bool | None = None
) -> Standings:
    """Compare `player` with each other player. By default it is the first of two, or the leader.

    The best player has the best level, and is clearly better than each rival who has sittings
    enough for a test. Having to beat them all, a leader gains nothing from a larger field.

    >>> standings({"Ann": [6, 7, 6, 8, 7, 9], "Bob": [3, 4, 2, 4, 5, 3]}).better
    'Ann'
    """
    found = {name: _followed(scores, lower_is_better) for name, scores in players.items()}
    if player and player not in found:
        raise unknown("player", player, found)
    if lower_is_better is None:
        lower_is_better = any(each.lower_is_better for each in found.values())
    sign = 1 if lower_is_better else -1

    def standing(name: str) -> tuple[float, float]:
        # Where scores have few values, medians often tie, and the mean parts them.
        return sign * found[name].level, sign * found[name].present.values.mean()

    order = sorted(found, key=standing)

    def against_all(name: str) -> dict[str, Comparison]:
        return {
            other: compare(found[name], found[other], lower_is_better=lower_is_better)
            for other in order
            if other != name
        }

    leader = order[0]
    leads = against_all(leader)
    tested = [result for result in leads.values() if not result.is_early]
    is_clear = tested and all(result.better == 0 for result in tested)
    player = player or (leader if len(found) > 2 else next(iter(found)))
    rivals = leads if player == leader else against_all(player)
    return Standings(leader, leads, player, rivals, leader if is_clear else None)
