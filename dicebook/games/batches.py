"""Playing a batch of games side by side on a chain, with NumPy. `playing` is its plain twin.

The time goes into passes over arrays with an entry for each game, about twenty at every step. So
they work in place where they can, and what is the same on every edge is not looked up.
"""

from typing import Any

import numpy as np

from dicebook.games.flow import in_units, result_numbers
from dicebook.games.graph import END, ROLLS, START, STEPS, TURNS, Graph, Reward, points
from dicebook.games.playing import Counts, Match, alias_table
from dicebook.splitmix import STEP

# NumPy converts a plain number at each use, which doubles the time of a batch's last steps.
_27, _30, _31, _32, _STEP = (np.array(number, np.uint64) for number in (27, 30, 31, 32, STEP))
_FIRST_FACTOR = np.array(0xBF58476D1CE4E5B9, np.uint64)
_SECOND_FACTOR = np.array(0x94D049BB133111EB, np.uint64)


class Batches:
    """A chain as tables by edge. A game's place is the first edge of its node, or `~result`."""

    def __init__(self, match: Match, chain: Graph) -> None:
        # Once it has freed a large block, glibc stops handing a batch's arrays back to the system
        # at every step, which took two fifths of the time.
        np.empty(2**21)
        self.match = match
        self.stopped = False
        offsets, targets, labels = map(np.asarray, (chain.offsets, chain.targets, chain.labels))

        results = np.array(result_numbers(chain, match.players))
        self.results = {*results[results >= 0].tolist(), *range(match.players)}
        narrowest = np.min_scalar_type(-len(targets))
        following = np.where(targets == END, ~results[labels], offsets[targets])
        self.following = following.astype(narrowest)
        self.start = offsets[START * match.game.players].astype(narrowest)

        faces = np.diff(offsets).astype(np.uint64)
        self.faces = faces.max()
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
        """Play the games of these `numbers`, or only a part of each once it is `stopped`."""
        match = self.match
        streams = _streams(match.key, numbers)
        places = np.full(len(numbers), self.start)
        waiting = np.tile(places, (match.players - 1, 1)) if match.race else places
        totals = {reward: np.zeros_like(places, a.dtype) for reward, a in self.amounts.items()}
        counts = Counts()
        step = 0
        while len(places) and not self.stopped:
            step += 1
            streams += _STEP
            edges = self._draw(places, _scramble(streams))
            places = self.following.take(edges)
            for reward, amounts in self.amounts.items():
                totals[reward] += amounts.take(edges)
            if step > match.max_rolls and np.max(totals.get(ROLLS, step)) > match.max_rolls:
                raise match.too_long()
            if match.race:
                places, waiting = self._take_turns(places, waiting, edges, totals.get(TURNS, step))
            del edges  # The next array takes its memory, which is still in the cache.
            going = (places >= 0).nonzero()[0]
            if len(going) < len(places):
                self._count(places, totals, step, counts)
                streams = streams.take(going)
                places = places.take(going)
                totals = {reward: total.take(going) for reward, total in totals.items()}
        return counts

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

    def _take_turns(self, places: Any, waiting: Any, edges: Any, turns: Any) -> tuple[Any, Any]:
        """In a race, a token goes to the back of the queue as its turn ends, unless it has won."""
        queue = np.vstack([places, waiting])
        turn_ends = self.amounts[TURNS].take(edges) if TURNS in self.amounts else True
        queue = np.where(turn_ends, np.roll(queue, -1, axis=0), queue)
        going = places >= 0
        mover = (turns - 1) % self.match.players
        return np.where(going, queue[0], ~mover), queue[1:].compress(going, axis=1)

    def _count(self, places: Any, totals: dict[Reward, Any], step: int, counts: Counts) -> None:
        """Count the games that have just ended."""
        for result in self.results:
            ended = places == ~result
            games = int(np.count_nonzero(ended))
            if not games:
                continue
            for reward in (ROLLS, TURNS):
                if reward not in totals:
                    counts[reward.name, result, step] += games
            for reward, total in totals.items():
                values, times = np.unique(total.compress(ended), return_counts=True)
                for value, count in zip(values.tolist(), times.tolist(), strict=True):
                    if reward.seat is None:
                        counts[reward.name, result, value] += count
                    elif value:
                        counts["points", reward.seat, value * self.units[reward]] += count


def _scramble(bits: Any) -> Any:
    """`splitmix.scramble` for an array of `uint64`, whose products wrap round by themselves."""
    mixed = bits >> _30
    mixed ^= bits
    mixed *= _FIRST_FACTOR
    mixed ^= mixed >> _27
    mixed *= _SECOND_FACTOR
    mixed ^= mixed >> _31
    return mixed


def _streams(key: int, numbers: range) -> Any:
    """Where each game's stream of random numbers starts."""
    seeds = np.arange(numbers.start, numbers.stop, dtype=np.uint64)
    seeds *= _STEP
    seeds += key
    return _scramble(seeds)


def _alias_tables(chain: Graph) -> tuple[Any, Any]:
    """Walker's method for each edge: its limit, and the edge that is its alias."""
    limits, aliases = zip(*map(alias_table, chain.dice), strict=True)
    faces = np.diff(chain.offsets)
    first_edges = np.array(chain.offsets[:-1], np.int64).repeat(faces)
    first_slots = np.asarray(chain.slots)[chain.kinds].repeat(faces)
    slots = first_slots + np.arange(len(first_edges)) - first_edges
    return np.concatenate(limits[1:])[slots], first_edges + np.concatenate(aliases[1:])[slots]
