"""Walks over a graph in compressed sparse rows: strongly connected components, and attractors.

Node `n` leads to `targets[offsets[n]:offsets[n + 1]]`. A node without edges ends the game. Nothing
here recurses.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from dicebook.games.kernels import Ints, fastest, indices, ints

_NO_WAY_OUT = -2  # In `stuck`, until an edge is found that leaves the component.


class Components(NamedTuple):
    """The sets of nodes that can all reach each other, each after those that it leads to.

    Component `c` is `order[bounds[c]:bounds[c + 1]]`. `stuck[n]` is a node that `n` can reach and
    from which no end can be reached, or -1 if there is none. In a closed class, which is a
    component that play never leaves, that is the last of its members.
    """

    order: Ints
    bounds: Ints
    stuck: Ints

    def members(self) -> Iterator[Ints]:
        return (self.order[first:last] for first, last in pairwise(self.bounds))


def components(offsets: Ints, targets: Ints, roots: "Ints | None" = None) -> Components:
    """The components of the whole graph, or of the part that `roots` can reach."""
    size = len(offsets) - 1
    found = Components(indices(size), indices(size + 1), ints(size, _NO_WAY_OUT))
    count = fastest(_tarjan, len(targets))(offsets, targets, roots or indices(0), found)
    del found.order[found.bounds[count] :], found.bounds[count + 1 :]
    return found


def _tarjan(offsets: Ints, targets: Ints, roots: Ints, found: Components) -> int:
    """Tarjan's algorithm. Each component is left in post-order, so most edges point backwards."""
    order, bounds, stuck = found
    low = [0] * len(order)  # It is 0 until the node is seen,
    placed = len(offsets)  # and this once its component is complete.
    seen = count = 0
    path = []  # Each node on it has its number, its next edge and its place in `finished`.
    finished = [0] * len(order)  # A stack, with so many `waiting` for their component.
    waiting = 0
    for i in range(len(roots) or len(order)):
        root = roots[i] if len(roots) else i
        if not low[root]:
            low[root] = seen = seen + 1
            path.append((root, seen, offsets[root], 0))
        while path:
            node, number, edge, first = path.pop()
            while edge < offsets[node + 1] and low[targets[edge]]:
                low[node] = min(low[node], low[targets[edge]])
                stuck[node] = max(stuck[node], stuck[targets[edge]])
                edge += 1
            if edge < offsets[node + 1]:
                child = targets[edge]
                low[child] = seen = seen + 1
                path.append((node, number, edge, first))
                path.append((child, seen, offsets[child], waiting))
                continue
            finished[waiting] = node
            waiting += 1
            if low[node] < number:
                continue
            if stuck[node] == _NO_WAY_OUT:
                stuck[node] = node if offsets[node] < offsets[node + 1] else -1
            count += 1
            bounds[count] = bounds[count - 1]
            for place in range(first, waiting):
                order[bounds[count]] = member = finished[place]
                bounds[count] += 1
                low[member] = placed
                stuck[member] = stuck[node]
            waiting = first
    return count


def attractor(offsets: Ints, targets: Ints, need: Ints) -> Ints:
    """Grow the set of nodes whose `need` is 0: a node joins once that many edges lead into it.

    `need` is counted down in place, and negative targets are ignored. Returns, for each node that
    joined, the edge that brought it in.
    """
    via = ints(len(need), -1)
    fastest(_attract, len(targets))(offsets, targets, need, via)
    return via


def _attract(offsets: Ints, targets: Ints, need: Ints, via: Ints) -> None:
    # The edges that enter each node are a linked list: its `latest`, and each one's `earlier`.
    latest = [-1] * len(need)
    earlier = [-1] * len(targets)
    source = [0] * len(targets)
    for node in range(len(need)):
        for edge in range(offsets[node], offsets[node + 1]):
            if targets[edge] >= 0:
                source[edge] = node
                earlier[edge] = latest[targets[edge]]
                latest[targets[edge]] = edge
    joined = [node for node in range(len(need)) if need[node] == 0]
    for node in joined:
        edge = latest[node]
        while edge >= 0:
            if need[source[edge]]:
                need[source[edge]] -= 1
                if need[source[edge]] == 0:
                    via[source[edge]] = edge
                    joined.append(source[edge])
            edge = earlier[edge]
