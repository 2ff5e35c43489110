"""A listed game with its aim: its values under best play or under given strategies."""

import math
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from dicebook.errors import DicebookError, brief, whole_number
from dicebook.games.best_play import best_play
from dicebook.games.checks import check_race_move, checked
from dicebook.games.components import components
from dicebook.games.exact import Allowance
from dicebook.games.explore import explore
from dicebook.games.graph import START, Aim, Graph, Policy, chain_of
from dicebook.games.listing import Listing
from dicebook.games.rules import Game, Race
from dicebook.games.strategies import Strategy, policy_of
from dicebook.games.values import Values, evaluate, exactly_if_quick


def analyse(game: Game | Race, max_states: int, exact: bool | None = None) -> "Analysis":
    """List a game, or the track of a race. `exact` is as for `solve`."""
    single = checked(game)
    if exact is not None and not isinstance(exact, bool):
        raise DicebookError(f"exact must be True, False or None, not {brief(exact)}.")
    listing = explore(single, whole_number(max_states, "max_states", 1))
    if isinstance(game, Race):
        for step in listing.graph.steps:
            check_race_move(step.move)
    return Analysis(listing, aim_of(single, listing.graph.has_points), exact)


def aim_of(game: Game, has_points: bool) -> str:
    return game.aim or ("points" if has_points else "win")


class Reply(NamedTuple):
    """The values of a `seat` that makes the most of the way in which the others play."""

    seat: int
    values: Values


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    """A game's listing, the name of its aim, and whether answers are to be `exact`.

    In its checks a node is one of the chain: `players` times that of the graph, plus a seat.
    """

    listing: Listing
    aim: str
    exact: bool | None

    @property
    def graph(self) -> Graph:
        return self.listing.graph

    def aim_for(self, seat: int) -> Aim:
        return Aim.named(self.aim, self.graph.players, seat)

    @cached_property
    def best(self) -> Values:
        """The values with best play in every seat."""
        if not self.graph.has_choices:
            return self._evaluate(Policy.at_random(self.graph), self.exact)
        found = self._optimise(self.graph, seat=0)
        if self.graph.players == 1 and self.aim != "win":
            self._check_bounded(found, set(found.stuck))  # However faint the chance of it.
        return found

    def policy(self, strategies: Sequence[Strategy]) -> tuple[Policy, Reply | None]:
        """What the strategies pick and, if one is "exploit", that seat's reply."""
        graph, players = self.graph, self.graph.players
        if not graph.has_choices:
            return Policy.at_random(graph), None
        policy = policy_of(self.listing, strategies)
        for seat, strategy in enumerate(strategies):
            if strategy == "best" or (strategy == "exploit" and players == 1):
                self.check_accuracy(self.best, START * players)
                policy.picks[seat::players] = self.best.policy.picks[::players]
        if "exploit" not in strategies or players == 1:
            return policy, None
        # With the others' picks fixed, the game is one seat's alone.
        seat = strategies.index("exploit")
        reply = self._optimise(chain_of(graph, policy, seat), seat)
        self.check_accuracy(reply, START * players)
        policy.picks[seat::players] = reply.policy.picks[seat::players]
        return policy, Reply(seat, reply)

    def play(self, strategies: Sequence[Strategy]) -> tuple[Values, Reply | None]:
        """The values under the strategies, and the reply as in `policy`."""
        if not self.graph.has_choices or all(strategy == "best" for strategy in strategies):
            return self.best, None
        policy, reply = self.policy(strategies)
        # Picks that were found in floats are not proved, so no Fraction may rest on them.
        unproved = "best" in strategies and not self.best.exact
        if unproved or (reply and not reply.values.exact):
            return self._evaluate(policy, exact=False), reply
        return self._evaluate(policy, self.exact), reply

    def _evaluate(self, policy: Policy, exact: bool | None) -> Values:
        return exactly_if_quick(self.graph, exact, partial(evaluate, self.graph, policy))

    def _optimise(self, graph: Graph, seat: int) -> Values:
        """Best play. Floats find the policy, and Fractions then rarely have anything to mend."""
        aim = self.aim_for(seat)
        rough = best_play(graph, aim)

        def prove(allowance: Allowance | None) -> Values:
            return best_play(graph, aim, allowance, rough.policy) if allowance else rough

        return exactly_if_quick(graph, self.exact, prove)

    def check(self, values: Values, node: int) -> None:
        """Refuse the values at a node, unless they are sound and play ends from there."""
        self.check_accuracy(values, node)
        if values.stuck[node] >= 0:
            raise DicebookError(
                "The game may never end: with these strategies, or with best play, it stalls for "
                f"ever at {self._describe(values.stuck[node])}. Change the strategies, or let the "
                "rule end a stalemate with Draw()."
            )

    def check_accuracy(self, values: Values, node: int) -> None:
        self._check_bounded(values, {values.stuck[node]})
        if values.regret == math.inf:
            raise DicebookError(
                "The points can grow without bound: the game may never end, because the players "
                "can go on scoring in a loop. Give the game a last turn, or a goal."
            )
        if not values.is_sound(node):
            raise DicebookError(
                "The end of this game is so unlikely that floats cannot give a trustworthy answer "
                f"from {self._describe(node)}. Solve it with exact=True, which may take long."
            )

    def _check_bounded(self, values: Values, loops: set[int]) -> None:
        """Refuse play that scores in a closed class, of which `loops` has nodes, or only -1."""
        if not self.graph.has_points or loops == {-1}:
            return
        chain = chain_of(values.graph, values.policy)
        roots = array("I", sorted(loops - {-1}))
        for loop in components(chain.offsets, chain.targets, roots).members():
            labels = (chain.labels[e] for node in loop for e in chain.edges(node))
            if any(chain.steps[label].has_points for label in labels):
                places = list(dict.fromkeys(map(self._describe, reversed(loop[-60:]))))
                raise DicebookError(
                    "The points can grow without bound: with best play, or with these strategies, "
                    f"the game may never end, and goes round a loop of {', '.join(places[:4])}"
                    f"{', ...' if places[4:] else ''}. Give that loop a risk, or the game a last "
                    "turn."
                )

    def _describe(self, node: int) -> str:
        return self.listing.describe(node // self.graph.players)
