"""Playing a batch of games side by side on a chain, with NumPy. `playing` is its plain twin.

The time goes into passes over arrays with an entry for each game, about twenty at every step. So
they work in place where they can, and what is the same on every edge is not looked up.
"""

from collections.abc import Iterable
from itertools import count
from typing import Any, TypeAlias

import numpy as np

from dicebook.games.flow import in_units, result_numbers
from dicebook.games.graph import END, ROLLS, START, STEPS, TURNS, Graph, points
from dicebook.games.playing import Counts, Match, alias_table
from dicebook.splitmix import STEP

# Arrays with an entry for each game that is still going: its "stream", its "place", its total of
# each reward that has a table and, in a race, a row for each token that is "waiting".
_Games: TypeAlias = dict[Any, Any]
# Smaller parts keep the threads waiting for each other, and larger ones leave a core's cache.
GAMES_A_PART = 2**17
# NumPy converts a plain number at each use, which doubles the time of a batch's last steps.
_27, _30, _31, _32, _STEP = (np.array(number, np.uint64) for number in (27, 30, 31, 32, STEP))
_FIRST_FACTOR = np.array(0xBF58476D1CE4E5B9, np.uint64)
_SECOND_FACTOR = np.array(0x94D049BB133111EB, np.uint64)


class BatchPlayer:
    """A chain as tables by edge. A game's place is the first edge of its node, or `~result`."""

    def __init__(self, match: Match, chain: Graph, length: int) -> None:
        # Once it has freed a large block, glibc stops handing a batch's arrays back to the system
        # at every step, which took two fifths of the time.
        np.empty(2**21)
        self.match = match
        self.stopped = False
        self.early_steps = 2 * length  # Most games are over within twice their usual length.
        offsets, targets, labels = map(np.asarray, (chain.offsets, chain.targets, chain.labels))

        results = np.array(result_numbers(chain, match.players))
        self.results = {*results[results >= 0].tolist(), *range(match.players)}
        narrowest = np.min_scalar_type(-len(targets))
        following = np.where(targets == END, ~results[labels], offsets[targets])
        self.following = following.astype(narrowest)
        self.start = offsets[START * match.game.players].astype(narrowest)

        faces = np.diff(offsets).astype(np.uint64)
        self.faces = np.array(faces.max())
        if faces[faces > 0].min() < self.faces:
            self.faces = faces.repeat(np.diff(offsets))
        is_loaded = any(len(set(die)) > 1 for die in chain.dice)
        self.loading = _alias_tables(chain) if is_loaded else None

        # Rolls and turns that go up by 1 at every step need no table, nor do points that stay 0.
        kept = [each for each in (ROLLS, TURNS) if chain.amounts(each) != chain.amounts(STEPS)]
        kept += [each for each in map(points, range(match.players)) if any(chain.amounts(each))]
        self.units, self.amounts = {}, {}
        for reward in kept:
            self.units[reward], amounts = in_units(chain.amounts(reward))
            fits = max(map(abs, amounts)) * match.max_rolls < 2**55
            self.amounts[reward] = np.array(amounts, np.int64 if fits else object)[labels]

    def play(self, numbers: range) -> Counts:
        """Play the games of these `numbers`, or give up once `stopped` is set.

        A step for a few games costs as much as one for thousands, and keeps other threads waiting.
        So the parts are played one by one at first, and the games that last are finished together.
        """
        counts = Counts()
        parts = []
        for first in range(0, len(numbers), GAMES_A_PART):
            parts.append(self._begin(numbers[first : first + GAMES_A_PART]))
            self._advance(parts[-1], range(1, self.early_steps + 1), counts)
        rest = {name: np.hstack([part[name] for part in parts]) for name in parts[0]}
        self._advance(rest, count(self.early_steps + 1), counts)
        return counts

    def _begin(self, numbers: range) -> _Games:
        seeds = np.arange(numbers.start, numbers.stop, dtype=np.uint64)
        seeds *= _STEP
        seeds += self.match.key
        games: _Games = {"stream": _scramble(seeds), "place": np.full(len(seeds), self.start)}
        for reward, amounts in self.amounts.items():
            games[reward] = np.zeros(len(seeds), amounts.dtype)
        if self.match.race:
            games["waiting"] = np.full((self.match.players - 1, len(seeds)), self.start)
        return games

    def _advance(self, games: _Games, steps: Iterable[int], counts: Counts) -> None:
        """Take these `steps`. A game that ends is counted, and leaves `games`."""
        match = self.match
        for step in steps:
            if self.stopped or not len(games["place"]):
                return
            games["stream"] += _STEP
            self._move(games, self._draw(games["place"], _scramble(games["stream"])), step)
            if step > match.max_rolls and np.max(games.get(ROLLS, step)) > match.max_rolls:
                raise match.too_long()
            going = (games["place"] >= 0).nonzero()[0]
            if len(going) < len(games["place"]):
                self._count(games, step, counts)
                for name in games:
                    games[name] = games[name].take(going, axis=-1)

    def _draw(self, places: Any, bits: Any) -> Any:
        """The edge that each game takes. Its 64 random `bits` are used up."""
        low_bits = bits.astype(np.uint32) if self.loading else None
        bits >>= _32
        bits *= self.faces.take(places) if self.faces.ndim else self.faces
        bits >>= _32
        edges = bits.view(np.int64)
        edges += places
        if self.loading:
            limits, aliases = self.loading
            return np.where(low_bits < limits.take(edges), edges, aliases.take(edges))
        return edges

    def _move(self, games: _Games, edges: Any, step: int) -> None:
        games["place"] = self.following.take(edges)
        for reward, amounts in self.amounts.items():
            games[reward] += amounts.take(edges)
        if self.match.race:  # As its turn ends, a token goes to the back of the queue, or has won.
            queue = np.vstack([games["place"], games["waiting"]])
            turn_ends = self.amounts[TURNS].take(edges) if TURNS in games else True
            queue = np.where(turn_ends, np.roll(queue, -1, axis=0), queue)
            mover = (games.get(TURNS, step) - 1) % self.match.players
            games["place"] = np.where(games["place"] < 0, ~mover, queue[0])
            games["waiting"] = queue[1:]

    def _count(self, games: _Games, step: int, counts: Counts) -> None:
        """Count the games that have just ended."""
        for result in self.results:
            ended = games["place"] == ~result
            if not (all_ended := int(np.count_nonzero(ended))):
                continue
            for reward in {ROLLS, TURNS}.difference(self.amounts):
                counts[reward.name, result, step] += all_ended
            for reward, unit in self.units.items():
                totals, times = np.unique(games[reward].compress(ended), return_counts=True)
                for total, number in zip(totals.tolist(), times.tolist(), strict=True):
                    if reward.seat is None:
                        counts[reward.name, result, total] += number
                    elif total:
                        counts["points", reward.seat, total * unit] += number


def _scramble(bits: Any) -> Any:
    """`splitmix.scramble` for an array of `uint64`, whose products wrap round by themselves."""
    mixed = bits >> _30
    mixed ^= bits
    mixed *= _FIRST_FACTOR
    mixed ^= mixed >> _27
    mixed *= _SECOND_FACTOR
    mixed ^= mixed >> _31
    return mixed


def _alias_tables(chain: Graph) -> tuple[Any, Any]:
    """Walker's method for each edge: its limit, and the edge that is its alias."""
    limits, aliases = zip(*map(alias_table, chain.dice), strict=True)
    faces = np.diff(chain.offsets)
    first_edges = np.array(chain.offsets[:-1], np.int64).repeat(faces)
    first_slots = np.asarray(chain.slots)[chain.kinds].repeat(faces)
    slots = first_slots + np.arange(len(first_edges)) - first_edges
    return np.concatenate(limits[1:])[slots], first_edges + np.concatenate(aliases[1:])[slots]
