"""`solve`, the solution that it returns, and `skill`."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

from dicebook.display import both_ways, cell, html_table, number
from dicebook.errors import DicebookError, brief, whole_number
from dicebook.games.analysis import Analysis, analyse
from dicebook.games.checks import checked
from dicebook.games.exact import Allowance
from dicebook.games.explore import MAX_STATES
from dicebook.games.flow import Tally, in_units, law_of_total, levels_of
from dicebook.games.graph import ROLLS, START, TURNS, Reward, chain_of, points, results
from dicebook.games.laws import Lengths, Result, Totals, check_request, collect, plain
from dicebook.games.race import Tracks
from dicebook.games.rules import Choose, Game, Race
from dicebook.games.strategies import Strategies, Strategy, read_strategies
from dicebook.games.values import Values, exactly_if_quick
from dicebook.games.watch import read_seconds, time_limit, watching
from dicebook.rolls.showing import with_notes, with_notes_html


@dataclass(frozen=True)
class _Play:
    """A game as it is played: by the `values`' policy, or by each token of a race on its `tracks`.

    If one seat exploits the others, `reply` has the values of its choices.
    """

    analysis: Analysis
    values: Values
    reply: Values | None = None
    exploiter: int = 0
    tracks: Tracks | None = None

    def solution(self, nodes: tuple[int, ...], player: int) -> "Solution":
        """The rest of the game from a node, or from one for each token, with `player` to move."""
        values = self.values
        players = self.tracks.players if self.tracks else values.graph.players
        if self.tracks:
            chances, rolls, turns, error = self.tracks.summary(nodes, player)
            chances += [0.0, 0.0]  # A race has no loss and no draw.
            totals = [0.0] * players
        else:
            root = nodes[0] * players + player
            self.analysis.check(values, root)
            chances = [values.mean(result, root) for result in results(players)]
            totals = [values.mean(points(seat), root) for seat in range(players)]
            rolls, turns = values.mean(ROLLS, root), values.mean(TURNS, root)
            error = values.error(root)
        if not values.exact:
            chances = [min(max(chance, 0.0), 1.0) for chance in chances]
        *sides, draw = chances
        return Solution(
            win=tuple(sides[:players]),
            lose=tuple(sum(sides[:i] + sides[i + 1 :]) for i in range(players)),
            draw=draw,
            points=tuple(totals),
            mean_rolls=rolls,
            mean_turns=turns,
            aim="win" if self.tracks else self.analysis.aim,
            notes=self.analysis.listing.notes,
            has_points=values.graph.has_points,
            has_choices=values.graph.has_choices,
            exact=values.exact,
            error=error,
            states=len(self.analysis.listing.nodes),
            _play=self,
            _nodes=nodes,
            _player=player,
        )

    @property
    def best(self) -> Values:
        """The values from which advice is given."""
        return self.reply or self.analysis.best

    def checked_choice(self, choice: Any) -> int:
        node = self.analysis.listing.choice_node(choice)
        self.analysis.check_accuracy(self.best, self._seated(node))
        return node

    def pick(self, node: int) -> Any:
        return self.analysis.listing.options(node)[self.best.policy.picks[self._seated(node)]]

    def worth(self, node: int) -> dict[Any, Any]:
        aim = self.analysis.aim_for(self.exploiter)
        worths = self.best.worths(self._seated(node) if self.reply else node, aim)
        if self.analysis.aim.startswith("fewest"):
            worths = [0 - worth for worth in worths]  # A bare minus would make -0.0.
        return dict(zip(self.analysis.listing.options(node), worths, strict=True))

    def _seated(self, node: int) -> int:
        """The node of the chain at which the advised seat has this choice."""
        return node * self.values.graph.players + self.exploiter


@dataclass(frozen=True, eq=False, repr=False)
class Solution(Result):
    """A solved game. `win`, `lose` and mean `points` have one for each player, the starter first.

    There are also `draw`, `mean_rolls` and `mean_turns`. The numbers are Fractions if `exact`.
    Otherwise they are floats, and no chance and no mean of points is further than `error` from the
    truth. `aim` is what best play plays for, `states` counts those that can be reached (in a race,
    on one track), and `has_choices` and `has_points` say whether the rule ever gives any.

    >>> from dicebook.games import first_to_six
    >>> solve(first_to_six())
    <Solution: win 6/11, 5/11; 6 rolls; 6 turns; exact>
    """

    exact: bool
    error: float
    states: int
    has_choices: bool
    _play: _Play
    _nodes: tuple[int, ...]
    _player: int

    @property
    def reachable(self) -> list[Any]:
        """The states that can be reached, in the order in which they were found."""
        return list(self._play.analysis.listing.nodes)

    @property
    def choices(self) -> list[Choose]:
        """Each `Choose` that can come up, once."""
        listing = self._play.analysis.listing
        return list(dict.fromkeys(map(listing.item, listing.choices())))

    def at(self, state: Any, player: int = 0) -> "Solution":
        """The solution of the rest of the game, when `player` is about to roll from `state`.

        Points that were scored before then are not counted. In a race, `state` is a tuple with a
        state for each player.

        >>> from dicebook.games import six_or_match
        >>> solve(six_or_match()).at(4).win
        (Fraction(3, 5), Fraction(2, 5))
        """
        listing, players = self._play.analysis.listing, len(self.win)
        player = whole_number(player, "player", 0, players - 1)
        if not self._play.tracks:
            return self._play.solution((listing.node(state),), player)
        if not isinstance(state, tuple | list) or len(state) != players:
            raise DicebookError(
                f"A state of this race is a tuple of {players} states of its track, one for each "
                f"player, not {brief(state)}."
            )
        return self._play.solution(tuple(map(listing.node, state)), player)

    def lengths(self, unit: str = "rolls", up_to: int | None = None) -> Lengths:
        """The chance of each length in "rolls" or "turns", in Fractions while that is quick.

        Without `up_to` they stop once all but a millionth of the games have ended, or at 10,000.

        >>> from dicebook.games import first_to_six
        >>> solve(first_to_six()).lengths("turns", up_to=2).pmf
        {1: Fraction(1, 6), 2: Fraction(5, 36)}
        """
        up_to, players = check_request(unit, up_to), len(self.win)
        if tracks := self._play.tracks:
            return collect(tracks.levels(self._nodes, self._player, unit), unit, up_to, players)
        _, tally = self._tally(Reward(unit))

        def follow(allowance: Allowance | None) -> Lengths:
            return collect(levels_of(tally, allowance), unit, up_to, players)

        with watching():
            return exactly_if_quick(self._play.values.graph, None if self.exact else False, follow)

    def scores(self, player: int = 0) -> Totals:
        """The chance of each total of a player's points, in Fractions while that is quick.

        >>> from dicebook.games import Again, End
        >>> def until_one(state, roll):
        ...     return End() if roll == 1 else Again(state, points=10)
        >>> solve(Game(until_one, players=1)).scores().pmf[20]
        Fraction(25, 216)
        """
        player = whole_number(player, "player", 0, len(self.win) - 1)
        if self._play.tracks:
            return Totals({0: 1.0}, 0.0)
        graph = self._play.values.graph
        unit, tally = self._tally(points(player))
        with watching():
            follow = partial(law_of_total, tally)
            levels, beyond, error = exactly_if_quick(graph, None if self.exact else False, follow)
        if graph.cut:
            error += graph.cut * self.mean_rolls
        step = plain(unit)
        pmf = dict(sorted((plain(level * step), chance) for level, chance in levels.items()))
        return Totals(pmf, beyond, error, unit < 0)

    def _tally(self, reward: Reward) -> tuple[Fraction, Tally]:
        """A reward's unit, and its count in that unit from here on."""
        values, players = self._play.values, len(self.win)
        chain = chain_of(values.graph, values.policy)
        unit, amounts = in_units(chain.amounts(reward))
        return unit, Tally(chain, self._nodes[0] * players + self._player, amounts, players)

    def worth(self, choice: Any) -> dict[Any, Any]:
        """What each option brings the chooser, by the game's aim, with best play from then on.

        That is wins less losses; or the points still to come, less the opponent's if there is just
        one; or the turns still to come, this one included. For the "fewest" aims less is better.
        `choice` is a `Choose`, or the state from which its chooser would roll on. If a seat
        exploits the others, the choice is that seat's.

        >>> from dicebook.games import red_or_blue
        >>> game = red_or_blue(blue="d8")
        >>> solve(game).worth(game.start)
        {'red': Fraction(1, 11), 'blue': Fraction(1, 22)}
        """
        return self._play.worth(self._play.checked_choice(choice))

    def policy(self, choice: Any) -> Any:
        """The name of the option that best play takes. `choice` is as for `worth`.

        >>> from dicebook.games import pig
        >>> solve(pig(goal=10)).policy((0, 0, 6))
        'roll'
        """
        return self._play.pick(self._play.checked_choice(choice))

    def best_moves(self) -> Iterator[tuple[Choose, Any]]:
        """Each `Choose` whose options are not all equally good, with the name of the best.

        >>> from dicebook.games import red_or_blue
        >>> [*solve(red_or_blue(blue="d8")).best_moves()]
        [(Choose(red='red', blue='blue'), 'red')]
        """
        listing = self._play.analysis.listing
        slack = 0 if self._play.best.exact else 4 * self.error + 1e-9
        for node in listing.choices():
            worths = self._play.worth(node).values()
            if max(worths) - min(worths) > slack:
                yield listing.item(node), self._play.pick(node)

    def __repr__(self) -> str:
        how = "exact" if self.exact else "in floats"
        return with_notes(f"<Solution: {self._in_a_line(cell)}; {how}>", self.notes)

    def _repr_html_(self) -> str:
        rows = [(title, both_ways(value)) for title, (value, _, _) in self.figures().items()]
        caption = f"Solved {accuracy(self.exact, self.error)}. States: {self.states:,}"
        return with_notes_html(html_table(["", "Value"], rows, caption), self.notes)


def accuracy(exact: bool, error: float) -> str:
    """In round figures, so that the words are the same on every processor."""
    if exact:
        return "exactly"
    return "to within 1e-9" if error <= 1e-9 else f"to within {number(error * 1.5, 1)}"


def solve(
    game: Game | Race,
    strategies: Strategies = None,
    *,
    exact: bool | None = None,
    max_states: int = MAX_STATES,
    max_seconds: float | None = None,
) -> Solution:
    """Each player's chance and mean points, and the mean length, from every state of a game.

    Choices follow `strategies`: one for all or a list with one for each player. Each is "best" (the
    default), "random", "exploit" (the best reply to the others), or a function from a state and the
    options to a name, or to the chance of each name. Among three or more, best play is such that no
    seat gains by departing from it; if none is found it raises `NoBestPlay`. The answer is in
    Fractions while that is quick, unless `exact` insists one way or the other. Past `max_states` or
    `max_seconds` it raises `TooManyStates`.

    >>> from dicebook.games import hold_at, pig
    >>> solve(pig(goal=10), [hold_at(4), "best"]).win[0] < solve(pig(goal=10)).win[0]
    True
    """
    checked(game)
    if exact and isinstance(game, Race):
        raise DicebookError(
            "A Race is solved in floats. For Fractions, write it as a Game whose state holds "
            "every player's position."
        )
    seated = read_strategies(strategies, game.players)
    with time_limit(read_seconds(max_seconds)), watching():
        if isinstance(game, Race):
            track = analyse(game, max_states, exact=False)
            track.check(track.best, START)
            play = _Play(track, track.best, tracks=Tracks(track.best, game.players))
            return play.solution((START,) * game.players, 0)
        analysis = analyse(game, max_states, exact)
        values, reply = analysis.play(seated)
        exploiter = seated.index("exploit") if reply else 0
        return _Play(analysis, values, reply, exploiter).solution((START,), 0)


def skill(
    game: Game | Race, *, max_states: int = MAX_STATES, max_seconds: float | None = None
) -> Any:
    """What best play gains over choosing at random, by the game's aim.

    That is in wins less losses, in points, or in turns saved. Any others choose at random, and
    each seat is taken equally often. So for two who play to win it runs from 0, where choices make
    no difference, to 1, where best play always wins.

    >>> from dicebook.games import red_or_blue
    >>> skill(red_or_blue()), skill(red_or_blue(blue="d12"))
    (Fraction(0, 1), Fraction(2, 13))
    """
    with time_limit(read_seconds(max_seconds)), watching():
        analysis = analyse(game, max_states)
        if not analysis.graph.has_choices:
            return Fraction(0)
        others: list[Strategy] = ["random"] * (game.players - 1)
        terms = [(1, analysis.play(["best", *others])[0])]
        if game.players != 2:  # Two random choosers are level over both seats.
            terms.append((-1, analysis.play(["random", *others])[0]))
    gain, error = 0, 0.0
    for (sign, values), starter in product(terms, range(game.players)):
        root = START * game.players + starter
        analysis.check(values, root)
        for reward, weight in analysis.aim_for(0).weights.items():
            gain += sign * weight * values.mean(reward, root)
            error += values.error(root)
    return 0.0 if error and abs(gain) <= error else gain / game.players
