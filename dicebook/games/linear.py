"""The linear equations of a chain in floats, solved one strongly connected component at a time.

The elimination divides by sums and never subtracts (Grassmann, Taksar and Heyman), so even the
rarest end keeps its digits. A component whose rows would fill up goes to SciPy instead.
"""

import math
import pickle
import sys
from array import array
from collections.abc import Sequence
from heapq import heappop, heappush
from importlib.util import find_spec
from subprocess import DEVNULL, PIPE, Popen
from typing import Any, NamedTuple

from dicebook.games.components import Components
from dicebook.games.graph import Amount, Arrays, Graph
from dicebook.games.kernels import Floats, Ints, fastest, floats
from dicebook.games.watch import TooManyStates, in_background, tick

ROUNDING = 2.0**-53
_MOST_ITERATIONS = 3000


class _System(NamedTuple):
    """Two tables of `width` columns, row after row: each label's rewards and each node's means."""

    width: int
    rewards: Floats
    means: Floats
    discount: float


def solve_in_floats(
    chain: Graph, columns: Sequence[Sequence[Amount]], discount: float
) -> tuple[list[Floats], Floats, float]:
    """For each column of amounts by label, their mean total from each node; and two error bounds.

    The first is each column's residual, which a game can gather at every step. The second is
    relative, from the number of roundings; it is the better one for a very long game.
    """
    width, parts = len(columns), chain.components
    rewards = array("d", [amount for amounts in zip(*columns, strict=True) for amount in amounts])
    system = _System(width, rewards, floats(width * len(chain)), discount)
    eliminate = fastest(_eliminate, len(chain.targets))
    part, roundings = eliminate(chain.arrays, parts, system, 0)
    while part < len(parts.bounds) - 1:
        _solve_with_scipy(chain, parts.order[parts.bounds[part] : parts.bounds[part + 1]], system)
        part, _ = eliminate(chain.arrays, parts, system, part + 1)
        roundings = math.inf
    residuals = floats(width)
    fastest(_residuals, len(chain.targets))(chain.arrays, parts.stuck, system, residuals)
    return [system.means[c::width] for c in range(width)], residuals, 8 * ROUNDING * roundings


def _eliminate(chain: Arrays, parts: Components, system: _System, start: int) -> tuple[int, float]:
    """Solve from component `start` on. Returns the first that is too dense, and the work done.

    The members of a component are numbered by their `place`. What one gains outside the component
    goes straight into `means`, and `leaving` has its chance of getting there. Its chances of later
    members are the `entries` from `starts[i]` up to `starts[i + 1]`.
    """
    order, bounds, stuck = parts
    width, rewards, means, discount = system
    place = [-1] * len(order)
    starts = [0] * (len(order) + 1)
    leaving = [0.0] * len(order)
    entries = [(0, 0.0)]
    row = [0.0] * len(order)  # The chances of the member in hand,
    heap = [0] * 0  # and the places at which it has any. Numba needs a type for an empty list.
    work = 0

    def add_means(node: int, chance: float, table: Floats, source: int) -> None:
        for c in range(width):
            means[node * width + c] += chance * table[source * width + c]

    def add_chance(i: int, chance: float, j: int) -> None:
        if j != i and chance > 0:  # A loop only delays the rest.
            if row[j] == 0:
                heappush(heap, j)
            row[j] += chance

    for part in range(start, len(bounds) - 1):
        first, last = bounds[part], bounds[part + 1]
        for i in range(first, last):
            place[order[i]] = i
        root = order[last - 1]
        is_closed = stuck[root] == root
        if (is_closed and not discount) or chain.offsets[root] == chain.offsets[root + 1]:
            continue
        entries.clear()
        starts[first] = 0
        allowed = work + 3_000_000
        for i in range(first, last):
            node = order[i]
            leaving[i] = discount if is_closed else 0.0
            slot = chain.slots[chain.kinds[node]]
            for face, edge in enumerate(range(chain.offsets[node], chain.offsets[node + 1])):
                chance, target = chain.chances[slot + face], chain.targets[edge]
                add_means(node, chance, rewards, chain.labels[edge])
                if place[target] < first:
                    add_means(node, chance, means, target)
                    leaving[i] += chance
                else:
                    add_chance(i, chance, place[target])
                work += 1
                allowed += 100
            while heap and heap[0] < i:  # Replace each earlier member by where that one leads.
                j = heappop(heap)
                chance, row[j] = row[j], 0.0
                add_means(node, chance, means, order[j])
                leaving[i] += chance * leaving[j]
                for k in range(starts[j], starts[j + 1]):
                    add_chance(i, chance * entries[k][1], entries[k][0])
                work += 1 + starts[j + 1] - starts[j]
            if work > allowed or len(entries) > 6 * (last - first) + 200_000:
                return part, work
            whole = leaving[i]
            for j in heap:
                whole += row[j]
            scale = 1 / whole if whole > 1e-300 else math.nan
            leaving[i] *= scale
            for c in range(width):
                means[node * width + c] *= scale
            for j in heap:
                entries.append((j, row[j] * scale))
                row[j] = 0.0
            heap.clear()
            starts[i + 1] = len(entries)
        for i in range(last - 2, first - 1, -1):
            for k in range(starts[i], starts[i + 1]):
                add_means(order[i], entries[k][1], means, order[entries[k][0]])
    return len(bounds) - 1, work


def _residuals(chain: Arrays, stuck: Ints, system: _System, worst: Floats) -> None:
    """The most by which each column misses its equations, with the rounding of these very sums."""
    width, rewards, means, _ = system
    for node in range(len(stuck)):
        if stuck[node] >= 0:
            continue
        first, slot = chain.offsets[node], chain.slots[chain.kinds[node]]
        faces = chain.offsets[node + 1] - first
        for c in range(width):
            mean = size = 0.0
            for face in range(faces):
                reward = rewards[chain.labels[first + face] * width + c]
                onward = means[chain.targets[first + face] * width + c]
                mean += chain.chances[slot + face] * (reward + onward)
                size += chain.chances[slot + face] * (abs(reward) + abs(onward))
            miss = abs(mean - means[node * width + c]) + (faces + 4) * ROUNDING * size
            worst[c] = max(worst[c], miss)


def _solve_with_scipy(chain: Graph, members: Ints, system: _System) -> None:
    """Fill in the means of a component's `members`, given those of the nodes to which they lead."""
    if not find_spec("scipy"):
        raise TooManyStates(
            f"This game has {len(members):,} positions that all lead to each other. Solving it "
            "needs SciPy: install dicebook on your own computer, or make the game smaller."
        )
    import numpy as np
    from scipy import sparse

    nodes, offsets = np.asarray(members), np.asarray(chain.offsets, np.int64)
    counts = offsets[nodes + 1] - offsets[nodes]
    rows = np.arange(len(nodes)).repeat(counts)
    faces = np.arange(len(rows)) - (counts.cumsum() - counts)[rows]
    edges = offsets[nodes][rows] + faces
    chances = np.take(chain.arrays.chances, np.take(chain.slots, chain.kinds)[nodes][rows] + faces)

    def chances_by(keys: Ints, size: int) -> Any:
        return sparse.csr_array((chances, (rows, np.take(keys, edges))), (len(nodes), size))

    moves = chances_by(chain.targets, len(chain))
    steps = chances_by(chain.labels, len(chain.steps))
    means = np.asarray(system.means).reshape(-1, system.width)
    means[nodes] = 0  # The elimination gave up part of the way through.
    known = steps @ np.reshape(system.rewards, (-1, system.width)) + moves @ means
    discount = system.discount if chain.components.stuck[members[0]] in members else 0.0
    matrix = sparse.diags_array(moves.sum(axis=1) + discount) - moves[:, nodes]
    with np.errstate(all="ignore"):
        means[nodes] = _iterate(matrix.tocsr(), known)


def _iterate(matrix: Any, known: Any) -> Any:
    """BiCGSTAB, refined until only rounding is left; sparse LU if that does not come about.

    The first is for games that mix their states well, and the second for long laps and corridors.
    """
    import numpy as np
    from scipy.sparse.linalg import bicgstab

    found = np.zeros_like(known)
    for b, x in zip(known.T, found.T, strict=True):
        # A start with no pattern keeps the method from breaking down on a regular board.
        x += np.random.default_rng(0).random(len(b)) * abs(b).max()
        for _ in range(5):
            miss = b - matrix @ x
            scale = abs(miss).max()
            if scale <= 4e-15 * abs(x).max():
                break
            step, _ = bicgstab(
                matrix, miss / scale, rtol=1e-9, maxiter=_MOST_ITERATIONS, callback=lambda _: tick()
            )
            x += scale * step
        else:
            return _factorise(matrix.tocsc(), known).reshape(known.shape)
    return found


def _factorise(matrix: Any, known: Any) -> Any:
    """Sparse LU can take minutes and cannot be interrupted, so it gets a process that can be ended.

    A matrix that is singular to a float's eye gives nan, which the error bound will refuse.
    """
    program = (
        "import pickle, sys; from scipy.sparse.linalg import spsolve; "
        "pickle.dump(spsolve(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)"
    )
    child = Popen([sys.executable, "-P", "-c", program], stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
    try:
        answer, _ = in_background(lambda: child.communicate(pickle.dumps((matrix, known))))
    finally:
        child.kill()
    if child.returncode:
        raise TooManyStates(f"{len(known):,} positions all lead to each other: too many to solve.")
    return pickle.loads(answer)
