"""`simulate`, and the result that it returns."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.util import find_spec
from itertools import islice
from numbers import Real
from statistics import NormalDist
from time import monotonic
from typing import Any, NamedTuple

from dicebook.cores import cores
from dicebook.display import html_table, number
from dicebook.errors import DicebookError, brief, whole_number
from dicebook.games.analysis import aim_of, analyse
from dicebook.games.checks import checked
from dicebook.games.explore import MAX_STATES
from dicebook.games.flow import Level
from dicebook.games.graph import START, Graph, Policy, chain_of
from dicebook.games.laws import LONGEST, Lengths, Result, Totals, check_request, collect, plain
from dicebook.games.listing import Listing
from dicebook.games.playing import Counts, Match, key_of, play
from dicebook.games.rules import Choose, Game, Race
from dicebook.games.strategies import Pick, Strategies, Strategy, consult, read_strategies
from dicebook.games.watch import (
    TooManyStates,
    read_seconds,
    spare_seconds,
    tick,
    time_limit,
    watching,
)
from dicebook.intervals import wilson_interval
from dicebook.purity import Purity
from dicebook.rolls.showing import with_notes, with_notes_html

# So few states are always listed, which finds a fault of the rule before any game is played.
_FEW_STATES = 5_000
# So many rolls are always played by the rule, which shows how long a game is.
_FEW_ROLLS = 300
# A listing, which is lost if it proves too long, may call the rule once for so many rolls to play.
_ROLLS_A_CALL = 3
# A batch is large, for speed, unless the games are so long that it would take seconds.
_GAMES_A_BATCH, _ROLLS_A_BATCH = 2**21, 50_000_000
_MOST_PICKS_CHECKED = 500


@dataclass(frozen=True, repr=False)
class Simulation(Result):
    """What happened in `games` games: each player's share and mean points, and the mean length.

    `intervals` holds a confidence interval for "draw", "mean_rolls" and "mean_turns", and under
    "win" and "lose" one for each player; so too under "points" if the game `has_points`. Those of
    shares are Wilson's, and those of means are normal.

    >>> from dicebook.games import first_to_six
    >>> low, high = simulate(first_to_six(), games=1000, seed=1).intervals["win"][0]
    >>> low < 6 / 11 < high
    True
    """

    intervals: dict[str, Any]
    games: int
    seed: int
    confidence: float
    _counts: Counts

    def lengths(self, unit: str = "rolls", up_to: int | None = None) -> Lengths:
        """The share of the games that had each length in "rolls" or "turns".

        Without `up_to` they stop at the longest game, or at 10,000.

        >>> from dicebook.games import first_to_six
        >>> simulate(first_to_six(die=[6]), games=10).lengths("turns").pmf
        {1: 1.0}
        """
        players = len(self.win)
        longest = max([1, *_tally(self._counts, unit)])
        up_to = check_request(unit, up_to) or min(longest, LONGEST)

        def levels() -> Iterator[Level]:
            left = self.games
            for length in range(up_to + 1):
                ended = [self._counts[unit, result, length] for result in range(players + 2)]
                left -= sum(ended)
                yield length, [games / self.games for games in ended], left / self.games

        return collect(levels(), unit, up_to, players)

    def scores(self, player: int = 0) -> Totals:
        """The share of the games in which a player had each total of points.

        >>> from dicebook.games import End
        >>> simulate(Game(lambda state, roll: End(points=5)), games=10).scores().pmf
        {5: 1.0}
        """
        player = whole_number(player, "player", 0, len(self.win) - 1)
        counts = _tally(self._counts, "points", player)
        counts += Counter({0: self.games - counts.total()})
        return Totals({plain(total): counts[total] / self.games for total in sorted(counts)}, 0.0)

    def estimate(self, name: str, seat: int = 0) -> tuple[float, tuple[float, float]]:
        """One of the figures, with its interval.

        >>> from dicebook.games import first_to_six
        >>> simulate(first_to_six(die=[6]), games=10).estimate("mean_rolls")
        (1.0, (1.0, 1.0))
        """
        value, span = getattr(self, name), self.intervals[name]
        return (value[seat], span[seat]) if isinstance(value, tuple) else (value, span)

    def __repr__(self) -> str:
        return with_notes(f"<Simulation of {self.games:,}: {self._in_a_line(number)}>", self.notes)

    def _repr_html_(self) -> str:
        rows = []
        for title, figure in self.figures().items():
            value, (low, high) = self.estimate(figure.name, figure.seat)
            rows.append((title, value, low, high))
        caption = f"Games simulated: {self.games:,}. Intervals: {number(100 * self.confidence)}%"
        return with_notes_html(html_table(["", "Value", "From", "To"], rows, caption), self.notes)


def simulate(
    game: Game | Race,
    games: int = 100_000,
    seed: int | None = None,
    strategies: Strategies = None,
    *,
    confidence: float = 0.95,
    max_rolls: int = 1_000_000,
    max_states: int = MAX_STATES,
    max_seconds: float | None = None,
    threads: int | None = None,
) -> Simulation:
    """Play a game many times, roll by roll. `strategies` are as for `solve`.

    The games run side by side in NumPy if listing the states is cheaper than playing, and otherwise
    by calling the rule. A seed gives the same result either way, for any number of `threads`. A
    game that outlasts `max_rolls` is an error. After `max_seconds` it stops, and the result is that
    of asking for the `games` that it has.

    >>> from dicebook.games import six_or_match
    >>> round(simulate(six_or_match(), games=10_000, seed=1).mean_rolls, 1)
    3.5
    """
    single = checked(game)
    deadline = monotonic() + read_seconds(max_seconds)
    games = whole_number(games, "games", 1, 10**15)
    seed = random.SystemRandom().getrandbits(63) if seed is None else whole_number(seed, "seed")
    if not isinstance(confidence, Real) or not 1e-9 < confidence < 1 - 1e-15:
        raise DicebookError(f"confidence must lie between 0 and 1, not {brief(confidence)}.")
    max_rolls = whole_number(max_rolls, "max_rolls", 1, 10**9)
    max_states = whole_number(max_states, "max_states", 1)
    threads = cores() if threads is None else whole_number(threads, "threads", 1, 1024)
    match = Match(single, game.players, isinstance(game, Race), key_of(seed), max_rolls)
    run = _Run(game, match, read_strategies(strategies, game.players), max_states, deadline)
    advice = "Put chance in the die or in a mixed strategy, and memory in the state."
    with time_limit(deadline - monotonic()):
        purity = Purity("The rule or a strategy", advice, spare_seconds())
    with watching(games, "games"):
        run.play(games, threads)
    purity.check(lambda case: consult(*case), run.cases, run.picks, lambda case: brief(case[1]))
    return _result(run, seed, float(confidence))


class _Listed(NamedTuple):
    """A game's states, what the strategies pick at its choices, and the chain that results."""

    listing: Listing
    policy: Policy
    chain: Graph


@dataclass
class _Run:
    """One call of `simulate`. It lists the game when that pays, or when best play is needed."""

    game: Game | Race
    match: Match
    strategies: Sequence[Strategy]
    max_states: int
    deadline: float
    listed: _Listed | None = None
    played: int = 0
    counts: Counts = field(default_factory=Counter)
    # The first questions to strategies and their answers, since the game may never be listed.
    cases: list[tuple[Any, Choose]] = field(default_factory=list)
    picks: list[Pick] = field(default_factory=list)

    def play(self, games: int, threads: int) -> None:
        """Play a few games by the rule to learn their length, and the rest in the quickest way."""
        self.try_listing(_FEW_STATES)
        rolls = self.play_one()
        while self.played < games and rolls + self.played < _FEW_ROLLS:
            rolls += self.play_one()
        length = rolls // self.played + 1
        faces = 6 if self.match.die is None else len(self.match.die.faces)
        self.try_listing((games - self.played) * length // (_ROLLS_A_CALL * faces))
        if self.listed and self.played < games and find_spec("numpy"):
            self.play_batches(self.listed.chain, games, length, threads)
        while self.played < games and monotonic() < self.deadline:
            self.play_one()

    def play_one(self) -> int:
        rolls = play(self.match, self.played, self.pick, self.counts)
        self.played += 1
        tick(1)
        return rolls

    def play_batches(self, chain: Graph, games: int, length: int, threads: int) -> None:
        """Batches are counted in order, so the games played are always the first so many."""
        from dicebook.games.batches import GAMES_A_PART, BatchPlayer

        batches = BatchPlayer(self.match, chain, length)
        size = min(_GAMES_A_BATCH, _ROLLS_A_BATCH // length + 1)
        if self.deadline < math.inf:  # A batch that is unfinished by then is lost.
            size = min(size, GAMES_A_PART)
        firsts = iter(range(self.played, games, size))
        jobs: list[Future[Counts]] = []
        with ThreadPoolExecutor(threads) as pool:
            try:
                while self.played < games and monotonic() < self.deadline:
                    for first in islice(firsts, 2 * threads - len(jobs)):
                        jobs.append(pool.submit(batches.play, range(first, games)[:size]))
                    if wait(jobs[:1], timeout=0.05).done:
                        self.counts.update(jobs.pop(0).result())
                        done = min(size, games - self.played)
                        self.played += done
                        tick(done)
            finally:
                batches.stopped = True

    def try_listing(self, most_states: int) -> None:
        """List the game if it has few enough states, and that takes half the time left at most."""
        if not self.listed and most_states >= _FEW_STATES:
            with suppress(TooManyStates), time_limit((self.deadline - monotonic()) / 2):
                self.listed = self.list_states(min(most_states, self.max_states))

    def list_states(self, most_states: int) -> _Listed:
        with time_limit(self.deadline - monotonic()), watching():
            analysis = analyse(self.game, most_states)
            policy, _ = analysis.policy(self.strategies)
            chain = chain_of(analysis.graph, policy)
            root = START * analysis.graph.players
            if analysis.graph.has_choices and chain.components.stuck[root] >= 0:
                values, _ = analysis.play(self.strategies)
                analysis.check(values, root)  # This says where the play stalls.
        return _Listed(analysis.listing, policy, chain)

    def pick(self, choice: Choose, seat: int) -> Pick:
        """What the player in that `seat` makes of a choice."""
        strategy = self.strategies[seat]
        if callable(strategy):
            pick = consult(strategy, Choose(choice))
            if len(self.cases) < _MOST_PICKS_CHECKED:
                self.cases.append((strategy, Choose(choice)))
                self.picks.append(pick)
            return pick
        if strategy == "random":
            return tuple((option, 1) for option in range(len(choice)))
        try:
            self.listed = self.listed or self.list_states(self.max_states)
        except TooManyStates as error:
            raise TooManyStates(
                "This game is too big to solve within max_states and max_seconds, so its best play "
                "is unknown. Simulate it with strategies='random', or with functions of your own."
            ) from error
        listing, policy, _ = self.listed
        node = listing.choice_node(choice)
        best = policy.picks[node * self.match.players + seat]
        return list(choice).index(listing.options(node)[best])


def _result(run: _Run, seed: int, confidence: float) -> Simulation:
    games, counts, match = run.played, run.counts, run.match
    seats = range(match.players)
    wins = [_tally(counts, "rolls", seat).total() for seat in seats]
    draws = _tally(counts, "rolls", match.players + 1).total()
    losses = [games - draws - count for count in wins]
    rolls, turns = _tally(counts, "rolls"), _tally(counts, "turns")
    points = [_tally(counts, "points", seat) for seat in seats]
    has_points = run.listed.chain.has_points if run.listed else any(points)
    notes = () if match.die is None else match.die.notes

    z = NormalDist().inv_cdf((1 + confidence) / 2)
    intervals = {
        "win": tuple(wilson_interval(count / games, games, confidence) for count in wins),
        "lose": tuple(wilson_interval(count / games, games, confidence) for count in losses),
        "draw": wilson_interval(draws / games, games, confidence),
        "mean_rolls": _normal_interval(rolls, games, z, least=0.0),
        "mean_turns": _normal_interval(turns, games, z, least=0.0),
    }
    if has_points:
        intervals["points"] = tuple(_normal_interval(tally, games, z) for tally in points)
    return Simulation(
        win=tuple(count / games for count in wins),
        lose=tuple(count / games for count in losses),
        draw=draws / games,
        points=tuple(float(_sum(tally) / games) for tally in points),
        mean_rolls=_sum(rolls) / games,
        mean_turns=_sum(turns) / games,
        intervals=intervals,
        games=games,
        seed=seed,
        confidence=confidence,
        aim="win" if match.race else aim_of(match.game, has_points),
        has_points=has_points,
        notes=run.listed.listing.notes if run.listed else notes,
        _counts=counts,
    )


def _normal_interval(
    tally: Counter[Any], games: int, z: float, least: float = -math.inf
) -> tuple[float, float]:
    if games == 1:
        return least, math.inf
    total = _sum(tally)
    half = z * math.sqrt((games * _sum(tally, power=2) - total**2) / (games - 1)) / games
    return max(total / games - half, least), total / games + half


def _sum(tally: Counter[Any], power: int = 1) -> Any:
    return sum(count * value**power for value, count in tally.items())


def _tally(counts: Counts, what: str, whose: int | None = None) -> Counter[Any]:
    """How many games had each length or total: for one result or seat, or for all together."""
    tally = Counter[Any]()
    for (name, owner, value), count in counts.items():
        if name == what and whose in (None, owner):
            tally[value] += count
    return tally
