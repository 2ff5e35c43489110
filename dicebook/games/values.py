"""The mean total of each reward from each node, in Fractions while quick and in floats beyond."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from dicebook.errors import DicebookError
from dicebook.games.exact import Allowance, TooSlow, solve_exactly
from dicebook.games.graph import ROLLS, STEPS, TURNS, Aim, Graph, Policy, Reward, chain_of
from dicebook.games.kernels import Ints
from dicebook.games.linear import solve_in_floats

_Answer = TypeVar("_Answer")
_MOST_EXACT_NODES = 10_000
_LARGEST_ERROR = 1e-6
# The aim's weighted sum of rewards, as one more of them.
SCORE = Reward("score")


class _Accuracy(NamedTuple):
    """What bounds a reward's error: the bounds of `solve_in_floats`, and its largest amounts."""

    residual: float
    rounding: float
    on_the_way: float
    at_the_end: float


@dataclass(frozen=True, repr=False)
class Values:
    """The `means` of each reward that some step carries, by the nodes of a policy's chain.

    `stuck` says where play can go on for ever. `regret` is what a better choice could add to the
    score at one step.
    """

    graph: Graph
    policy: Policy
    means: Mapping[Reward, Sequence[Any]]
    stuck: Ints
    exact: bool
    accuracy: Mapping[Reward, _Accuracy] = field(default_factory=dict)
    regret: float = 0.0

    def mean(self, reward: Reward, node: int) -> Any:
        """The mean total of a reward from a node of the chain on."""
        if reward not in self.means:
            return Fraction(0) if self.exact else 0.0
        return self.means[reward][node]

    def worths(self, node: int, aim: Aim, seat: int = 0) -> list[Any]:
        """The score after each option of a node of the graph, with the option's own gain."""
        graph, worths = self.graph, []
        for e in graph.edges(node):
            step = graph.steps[graph.labels[e]]
            after = graph.targets[e] * graph.players + (seat + step.seats_on) % graph.players
            worths.append((-1) ** seat * aim.gain(step) + self.mean(SCORE, after))
        return worths

    def error(self, node: int) -> float:
        """A bound on the error of each chance, each mean of points and the score."""
        return max((self._error(reward, node) for reward in self.accuracy), default=0.0)

    def is_sound(self, node: int) -> bool:
        """Whether each of those errors is negligible beside the size of its reward."""
        for reward, accuracy in self.accuracy.items():
            size = max(accuracy.on_the_way, accuracy.at_the_end, abs(self.mean(reward, node)))
            if self._error(reward, node) > _LARGEST_ERROR * size or not math.isfinite(size):
                return False
        return True

    def _error(self, reward: Reward, node: int) -> float:
        residual, rounding, on_the_way, at_the_end = self.accuracy[reward]
        steps = abs(self.mean(STEPS, node))
        if not math.isfinite(steps):
            return math.inf
        most = on_the_way * steps + at_the_end
        error = min(residual * steps, rounding * most) + self.graph.cut * steps * most
        if reward == SCORE:
            error += (self.regret + residual) * steps
        return float(error)


def evaluate(
    graph: Graph,
    policy: Policy,
    allowance: Allowance | None,
    aim: Aim | None = None,
    discount: Fraction = Fraction(0),
) -> Values:
    """Solve the game for a policy: in Fractions within an `allowance`, or else in floats.

    Rewards stop in a closed class, which play never leaves, or are discounted there by `discount`.
    """
    policy = policy._replace(picks=policy.picks[:])
    chain = chain_of(graph, policy)
    carried = dict.fromkeys(reward for step in chain.steps for reward in step.rewards)
    amounts = {reward: tuple(chain.amounts(reward)) for reward in carried}
    if aim:
        amounts[SCORE] = tuple(map(aim.gain, chain.steps))
    if allowance:
        del amounts[STEPS]  # Only the error needs them.
    columns = list(dict.fromkeys(amounts.values()))  # Rewards that are alike are solved once.
    places = {reward: columns.index(column) for reward, column in amounts.items()}
    if allowance:
        fractions = solve_exactly(chain, columns, discount, allowance)
        exact = {reward: fractions[place] for reward, place in places.items()}
        return Values(graph, policy, exact, chain.components.stuck, exact=True)
    floats, residuals, rounding = solve_in_floats(chain, columns, float(discount))
    accuracy = {}
    for reward in amounts.keys() - {ROLLS, TURNS, STEPS}:
        sizes = list(zip(map(math.fabs, amounts[reward]), chain.steps, strict=True))
        on_the_way = max((size for size, step in sizes if not step.result), default=0.0)
        at_the_end = max((size for size, step in sizes if step.result), default=0.0)
        accuracy[reward] = _Accuracy(residuals[places[reward]], rounding, on_the_way, at_the_end)
    means = {reward: floats[place] for reward, place in places.items()}
    return Values(graph, policy, means, chain.components.stuck, exact=False, accuracy=accuracy)


def exactly_if_quick(
    graph: Graph, exact: bool | None, work: Callable[[Allowance | None], _Answer]
) -> _Answer:
    """Do `work` in Fractions if `exact` asks for that, or leaves it open and they prove quick."""
    if exact and graph.cut:
        raise DicebookError(
            "An exploding die has no last face, so the answer cannot be exact. Leave out "
            "exact=True, or cap the die, as in 'min(d6!, 30)'."
        )
    small = len(graph) * graph.players <= _MOST_EXACT_NODES
    if exact or (exact is None and small and not graph.cut):
        with suppress(TooSlow):
            return work(Allowance(math.inf) if exact else Allowance())
    return work(None)
