"""The model of a game: a graph whose steps carry named rewards, and an aim over them.

With its seats and choices fixed it is a Markov chain, which is a graph of one seat.
"""

from array import array
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from dicebook.games.checks import exact_points
from dicebook.games.components import Components, components
from dicebook.games.kernels import Floats, Ints, fastest, indices, ints
from dicebook.games.rules import ENDINGS, Again, Lose, Move, Pass, Win

END, START = 0, 1
# Every graph's first two dice: that of the end, with no faces, and one with a single face.
FIRST_DICE: tuple[tuple[int, ...], ...] = ((), (1,))
_CERTAIN, _AT_RANDOM = 1, -1
Amount: TypeAlias = int | Fraction


class Reward(NamedTuple):
    """Something that is counted over a game. A win and points belong to a `seat`."""

    name: str
    seat: int | None = None


# A turn is counted as it ends. A step is a roll or a choice. Only a lone player has a loss.
ROLLS, TURNS, STEPS, _DRAW, _LOSS = map(Reward, ("rolls", "turns", "steps", "draw", "loss"))


def win(seat: int) -> Reward:
    return Reward("win", seat)


def points(seat: int) -> Reward:
    return Reward("points", seat)


def results(players: int) -> list[Reward]:
    """The ways in which a game can end."""
    return [*map(win, range(players)), _LOSS, _DRAW]


class Step(NamedTuple):
    """What happens along an edge: its rewards, and how many seats on the next player sits.

    Seats are counted from the player who takes the step. `move` is what the rule returned.
    """

    rewards: Mapping[Reward, Amount]
    seats_on: int = 0
    move: Move | None = None

    @classmethod
    def of(cls, move: Move | None, rolled: bool, players: int) -> "Step":
        """The step of a move. `None` leads straight on to a choice, or to a state picked in one."""
        rewards: dict[Reward, Amount] = {STEPS: 1, ROLLS: int(rolled)}
        if move is None:
            return cls(rewards)
        form, scored, seat = move[0], exact_points(move[1]), int(move[2]) % players
        rewards[TURNS] = int(form is not Again)
        if scored:
            rewards[points(0)] = scored
        if form is Lose:
            rewards[win(1) if players == 2 else _LOSS] = 1
        elif form in ENDINGS:
            rewards[win(seat) if form is Win else _DRAW] = 1
        return cls(rewards, seat if form is Pass else 0, move)

    def taken_by(self, seat: int, players: int) -> "Step":
        """The same rewards, with seats counted from the starter."""
        if seat == 0:  # The graph may be a chain, whose rewards name more seats than its one.
            return Step(self.rewards)
        rewards = {}
        for (name, whose), amount in self.rewards.items():
            rewards[Reward(name, None if whose is None else (whose + seat) % players)] = amount
        return Step(rewards)

    @property
    def has_points(self) -> bool:
        return any(reward.name == "points" for reward in self.rewards)

    @property
    def result(self) -> Reward | None:
        """How the step ends the game, if it does."""
        return next((r for r in self.rewards if r.name in ("win", "loss", "draw")), None)


class Aim(NamedTuple):
    """What a player makes the most of: a weighted sum of rewards. An opponent makes the least.

    Play that goes on for ever without a reward is worth 0, unless the game `must_end`.
    """

    weights: Mapping[Reward, int]
    must_end: bool = False

    @classmethod
    def named(cls, name: str, players: int, seat: int = 0) -> "Aim":
        if name == "win":
            return cls(dict.fromkeys(results(players)[:-1], -1) | {win(seat): 1})
        if name == "fewest turns":
            return cls({TURNS: -1}, must_end=True)
        sign = 1 if name == "points" else -1
        if players == 2:
            return cls({points(seat): sign, points(1 - seat): -sign})
        return cls({points(seat): sign})

    def gain(self, step: Step) -> Amount:
        return sum(weight * step.rewards.get(name, 0) for name, weight in self.weights.items())


class Arrays(NamedTuple):
    """A `Graph` as a kernel takes it.

    The chances of node `n`'s edges begin at `chances[slots[kinds[n]]]`. `seats_on` is by label.
    """

    players: int
    kinds: Ints
    choosing: Ints
    offsets: Ints
    targets: Ints
    labels: Ints
    slots: Ints
    chances: Floats
    seats_on: Ints


@dataclass(frozen=True, repr=False)
class Graph:
    """Numbered nodes, each seen from the side of the player to move, in compressed sparse rows.

    Node `n` has the edges from `offsets[n]` up to `offsets[n + 1]`, and edge `e` leads to
    `targets[e]` by `steps[labels[e]]`. The die `dice[kinds[n]]` has a weight for each edge. Where
    `choosing[n]`, the player picks the edge, and the die is for picking at random. `cut` is the
    largest chance that was cut from the tail of an exploding die.
    """

    players: int
    steps: list[Step]
    dice: list[tuple[int, ...]]
    cut: float
    kinds: Ints
    choosing: Ints
    offsets: Ints
    targets: Ints
    labels: Ints

    def __len__(self) -> int:
        return len(self.kinds)

    def edges(self, node: int) -> range:
        return range(self.offsets[node], self.offsets[node + 1])

    def amounts(self, reward: Reward) -> list[Amount]:
        """How much of a reward each label's step carries."""
        return [step.rewards.get(reward, 0) for step in self.steps]

    @cached_property
    def has_choices(self) -> bool:
        return 1 in self.choosing.tobytes()

    @cached_property
    def has_points(self) -> bool:
        return any(step.has_points for step in self.steps)

    @cached_property
    def components(self) -> Components:
        return components(self.offsets, self.targets)

    @cached_property
    def slots(self) -> Ints:
        """Where each die begins, when their faces are laid end to end."""
        return array("I", accumulate(map(len, self.dice), initial=0))

    @cached_property
    def arrays(self) -> Arrays:
        totals = zip(self.dice, map(sum, self.dice), strict=True)
        chances = array("d", [weight / total for die, total in totals for weight in die])
        seats_on = array("I", [step.seats_on for step in self.steps])
        edges = self.offsets, self.targets, self.labels
        return Arrays(
            self.players, self.kinds, self.choosing, *edges, self.slots, chances, seats_on
        )


class Policy(NamedTuple):
    """What each seat does at each choice: `picks[node * players + seat]`.

    A pick is the number of an option, `_AT_RANDOM`, or minus the number of a die to roll for it.
    Those dice are the `mixtures`, numbered on from the graph's: pairs of an option and its weight.
    """

    picks: Ints
    mixtures: tuple[tuple[tuple[int, int], ...], ...] = ()

    @classmethod
    def at_random(cls, graph: Graph) -> "Policy":
        return cls(ints(len(graph) * graph.players, _AT_RANDOM))


def chain_of(graph: Graph, policy: Policy, free_seat: int = -1) -> Graph:
    """The graph whose node `n * players + seat` is node `n` with `seat` to move.

    Its rewards name seats from the starter on. The choices of `free_seat` remain choices.
    """
    players, size = graph.players, len(policy.picks)
    most_edges = len(graph.targets) * players
    chain = Graph(
        players=1,
        steps=[step.taken_by(seat, players) for step in graph.steps for seat in range(players)],
        dice=graph.dice + [tuple(weight for _, weight in mixture) for mixture in policy.mixtures],
        cut=graph.cut,
        kinds=indices(size),
        choosing=array("b", bytes(size)),
        offsets=indices(size + 1),
        targets=indices(most_edges),
        labels=indices(most_edges),
    )
    options = array("I", [face for die in graph.dice for face in range(len(die))])
    options.extend(option for mixture in policy.mixtures for option, _ in mixture)
    fastest(_unfold, most_edges)(graph.arrays, policy.picks, free_seat, options, chain.arrays)
    del chain.targets[chain.offsets[-1] :], chain.labels[chain.offsets[-1] :]
    return chain


def _unfold(graph: Arrays, picks: Ints, free_seat: int, options: Ints, chain: Arrays) -> None:
    """Fill in the `chain`. `options` has, for each face of its dice, which edge that takes."""
    players, count = graph.players, 0
    for node in range(len(graph.kinds)):
        for seat in range(players):
            here = node * players + seat
            first, die = graph.offsets[node], graph.kinds[node]
            if graph.choosing[node]:
                if seat == free_seat:
                    chain.choosing[here] = True
                elif picks[here] >= 0:
                    first += picks[here]
                    die = _CERTAIN
                elif picks[here] != _AT_RANDOM:
                    die = -picks[here]
            for slot in range(chain.slots[die], chain.slots[die + 1]):
                edge = first + options[slot]
                label = graph.labels[edge]
                if graph.targets[edge] != END:
                    next_seat = (seat + graph.seats_on[label]) % players
                    chain.targets[count] = graph.targets[edge] * players + next_seat
                chain.labels[count] = label * players + seat
                count += 1
            chain.kinds[here] = die
            chain.offsets[here + 1] = count
