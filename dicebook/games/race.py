"""A race, solved from the lengths of its one track: the players never meet, so chances multiply."""

import math
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from dicebook.errors import DicebookError
from dicebook.games.flow import Flow, Level, Tally
from dicebook.games.graph import ROLLS, TURNS, chain_of
from dicebook.games.linear import ROUNDING
from dicebook.games.values import Values

_MOST_TURNS = 100_000
_NEGLIGIBLE = 1e-15


class _Turn(NamedTuple):
    """One turn of a race: its chance to win, its mean rolls, and the chance of a later turn."""

    player: int
    wins: float
    rolls: float
    going_on: float
    rounding: float


class Tracks:
    """The solved one-player game, with a token on it for each player."""

    def __init__(self, values: Values, players: int) -> None:
        self.players = players
        self.chain = chain_of(values.graph, values.policy)
        self.most_rolls = max(values.means[ROLLS])

    def _turns(self, nodes: Sequence[int], first: int) -> Iterator[_Turn]:
        """A turn's rolls are made on one level of its track, and it ends on the next."""
        amounts = [int(amount) for amount in self.chain.amounts(TURNS)]
        flows = {node: Flow(Tally(self.chain, node, amounts, players=1)) for node in set(nodes)}
        tracks = {node: pairwise(flow.levels()) for node, flow in flows.items()}
        running = [1.0] * self.players  # The chance that each has not yet reached the goal.
        for turn in count():
            if turn % self.players == 0:
                levels = {node: next(track) for node, track in tracks.items()}
                rounding = sum(flows[node].rounding() for node in nodes)
            player = (first + turn) % self.players
            (*_, rolls), (_, ended, running[player], _) = levels[nodes[player]]
            others = math.prod(running[:player] + running[player + 1 :])
            going_on = running[player] * others
            yield _Turn(player, ended[0] * others, rolls * others, going_on, rounding)

    def summary(self, nodes: Sequence[int], first: int) -> tuple[list[float], float, float, float]:
        """Each player's chance, the mean rolls, the mean turns, and a bound on the error."""
        win = [0.0] * self.players
        rolls, turns = 0.0, 1.0
        for number, turn in enumerate(self._turns(nodes, first)):
            win[turn.player] += turn.wins
            rolls += turn.rolls
            turns += turn.going_on
            if turn.going_on * self.most_rolls * self.players < _NEGLIGIBLE:
                break
            if number > _MOST_TURNS:
                raise DicebookError(
                    f"This race is still running after {_MOST_TURNS:,} turns too often to ignore. "
                    "Write it as a Game whose state holds every player's position."
                )
        rounding = turn.rounding + 2 * ROUNDING * (number + self.players)
        return win, rolls, turns, _NEGLIGIBLE + rounding + self.chain.cut * rolls

    def levels(self, nodes: Sequence[int], first: int, unit: str) -> Iterator[Level]:
        if unit == "rolls" and 0 in self.chain.amounts(TURNS):
            raise DicebookError(
                "A race in which a turn can take several rolls has its lengths in turns only. "
                "Ask for lengths('turns'), or use simulate for the rolls."
            )
        for length, turn in enumerate(self._turns(nodes, first), 1):
            wins = [turn.wins if player == turn.player else 0.0 for player in range(self.players)]
            yield length, wins, turn.going_on
