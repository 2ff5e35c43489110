"""`solve`, the solution that it returns, and `skill`."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

from dicebook.display import both_ways, cell, html_table, number
from dicebook.errors import DicebookError, brief, whole_number
from dicebook.games.analysis import Analysis, Reply, analyse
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
    _analysis: Analysis
    _values: Values  # of the game as it is played
    _reply: Reply | None
    _tracks: Tracks | None  # of a race
    _nodes: tuple[int, ...]  # where play starts: one, or in a race one for each token
    _player: int  # who moves first

    @property
    def reachable(self) -> list[Any]:
        """The states that can be reached, in the order in which they were found."""
        return list(self._analysis.listing.nodes)

    @property
    def choices(self) -> list[Choose]:
        """Each `Choose` that can come up, once."""
        listing = self._analysis.listing
        return list(dict.fromkeys(map(listing.item, listing.choices())))

    def at(self, state: Any, player: int = 0) -> "Solution":
        """The solution of the rest of the game, when `player` is about to roll from `state`.

        Points that were scored before then are not counted. In a race, `state` is a tuple with a
        state for each player.

        >>> from dicebook.games import six_or_match
        >>> solve(six_or_match()).at(4).win
        (Fraction(3, 5), Fraction(2, 5))
        """
        players = len(self.win)
        player = whole_number(player, "player", 0, players - 1)
        states = state if self._tracks else [state]
        if self._tracks and not (isinstance(state, tuple | list) and len(state) == players):
            raise DicebookError(
                f"A state of this race is a tuple of {players} states of its track, one for each "
                f"player, not {brief(state)}."
            )
        nodes = tuple(map(self._analysis.listing.node, states))
        return _solution(self._analysis, self._values, self._reply, self._tracks, nodes, player)

    def lengths(self, unit: str = "rolls", up_to: int | None = None) -> Lengths:
        """The chance of each length in "rolls" or "turns", in Fractions while that is quick.

        Without `up_to` they stop once all but a millionth of the games have ended, or at 10,000.

        >>> from dicebook.games import first_to_six
        >>> solve(first_to_six()).lengths("turns", up_to=2).pmf
        {1: Fraction(1, 6), 2: Fraction(5, 36)}
        """
        up_to, players = check_request(unit, up_to), len(self.win)
        if self._tracks:
            levels = self._tracks.levels(self._nodes, self._player, unit)
            return collect(levels, unit, up_to, players)
        _, tally = self._tally(Reward(unit))

        def follow(allowance: Allowance | None) -> Lengths:
            return collect(levels_of(tally, allowance), unit, up_to, players)

        with watching():
            return exactly_if_quick(self._values.graph, None if self.exact else False, follow)

    def scores(self, player: int = 0) -> Totals:
        """The chance of each total of a player's points, in Fractions while that is quick.

        >>> from dicebook.games import Again, End
        >>> def until_one(state, roll):
        ...     return End() if roll == 1 else Again(state, points=10)
        >>> solve(Game(until_one, players=1)).scores().pmf[20]
        Fraction(25, 216)
        """
        player = whole_number(player, "player", 0, len(self.win) - 1)
        if self._tracks:
            return Totals({0: 1.0}, 0.0)
        graph = self._values.graph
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
        values, players = self._values, len(self.win)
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
        return self._worth(self._advised_choice(choice))

    def policy(self, choice: Any) -> Any:
        """The name of the option that best play takes. `choice` is as for `worth`.

        >>> from dicebook.games import pig
        >>> solve(pig(goal=10)).policy((0, 0, 6))
        'roll'
        """
        return self._pick(self._advised_choice(choice))

    def best_moves(self) -> Iterator[tuple[Choose, Any]]:
        """Each `Choose` whose options are not all equally good, with the name of the best.

        >>> from dicebook.games import red_or_blue
        >>> [*solve(red_or_blue(blue="d8")).best_moves()]
        [(Choose(red='red', blue='blue'), 'red')]
        """
        listing = self._analysis.listing
        slack = 0 if self._advice.values.exact else 4 * self.error + 1e-9
        for node in listing.choices():
            worths = self._worth(node).values()
            if max(worths) - min(worths) > slack:
                yield listing.item(node), self._pick(node)

    @property
    def _advice(self) -> Reply:
        """Advice is for the seat that exploits or, since the seats are alike, for the first."""
        return self._reply or Reply(0, self._analysis.best)

    def _seated(self, node: int) -> int:
        """The node of the chain at which the advised seat has the graph's choice `node`."""
        return node * len(self.win) + self._advice.seat

    def _advised_choice(self, choice: Any) -> int:
        node = self._analysis.listing.choice_node(choice)
        self._analysis.check_accuracy(self._advice.values, self._seated(node))
        return node

    def _pick(self, node: int) -> Any:
        option = self._advice.values.policy.picks[self._seated(node)]
        return self._analysis.listing.options(node)[option]

    def _worth(self, node: int) -> dict[Any, Any]:
        seat, values = self._advice
        # A reply is found on the chain, and best play on the graph.
        place = self._seated(node) if self._reply else node
        worths = values.worths(place, self._analysis.aim_for(seat))
        if self.aim.startswith("fewest"):
            worths = [0 - worth for worth in worths]  # A bare minus would make -0.0.
        return dict(zip(self._analysis.listing.options(node), worths, strict=True))

    def __repr__(self) -> str:
        how = "exact" if self.exact else "in floats"
        return with_notes(f"<Solution: {self._in_a_line(cell)}; {how}>", self.notes)

    def _repr_html_(self) -> str:
        rows = [(title, both_ways(value)) for title, (value, _, _) in self.figures().items()]
        caption = f"Solved {accuracy(self.exact, self.error)}. States: {self.states:,}"
        return with_notes_html(html_table(["", "Value"], rows, caption), self.notes)


def _solution(
    analysis: Analysis,
    values: Values,
    reply: Reply | None,
    tracks: Tracks | None,
    nodes: tuple[int, ...],
    player: int,
) -> Solution:
    players = tracks.players if tracks else values.graph.players
    if tracks:
        chances, rolls, turns, error = tracks.summary(nodes, player)
        chances += [0.0, 0.0]  # A race has no loss and no draw.
        totals = [0.0] * players
    else:
        root = nodes[0] * players + player
        analysis.check(values, root)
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
        aim="win" if tracks else analysis.aim,
        notes=analysis.listing.notes,
        has_points=values.graph.has_points,
        has_choices=values.graph.has_choices,
        exact=values.exact,
        error=error,
        states=len(analysis.listing.nodes),
        _analysis=analysis,
        _values=values,
        _reply=reply,
        _tracks=tracks,
        _nodes=nodes,
        _player=player,
    )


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
            tracks = Tracks(track.best, game.players)
            return _solution(track, track.best, None, tracks, (START,) * game.players, player=0)
        analysis = analyse(game, max_states, exact)
        values, reply = analysis.play(seated)
        return _solution(analysis, values, reply, None, (START,), player=0)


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
