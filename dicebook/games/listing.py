"""A game's graph in the game's own words: the state or the choice for which each node stands."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, count
from typing import Any

from dicebook.errors import DicebookError, brief
from dicebook.games.checks import state_fault
from dicebook.games.graph import END, Graph
from dicebook.games.rules import Again, Choose
from dicebook.games.watch import tick


@dataclass(frozen=True, repr=False)
class Listing:
    """`states[n]` is the state from which node `n` rolls, and `nodes` is the way back.

    `names` has the faces of each die of the graph or, for a choice, the names of its options.
    """

    graph: Graph
    states: list[Any]
    nodes: dict[Any, int]
    names: list[tuple[Any, ...]]
    notes: tuple[str, ...]  # of the dice

    def item(self, node: int) -> Any:
        """The state or the `Choose` for which a node stands."""
        if not self.graph.choosing[node]:
            return self.states[node]
        outcomes = map(self._outcome, self.graph.edges(node))
        return Choose(zip(self.options(node), outcomes, strict=True))

    def _outcome(self, edge: int) -> Any:
        target = self.graph.targets[edge]
        move = self.graph.steps[self.graph.labels[edge]].move
        if move is None:
            return self.item(target)
        outcome = move[0]() if target == END else move[0](self.item(target))
        outcome.move = move
        return outcome

    def options(self, node: int) -> tuple[Any, ...]:
        return self.names[self.graph.kinds[node]]

    def choices(self) -> Iterator[int]:
        for node in compress(count(), self.graph.choosing):
            tick()
            yield node

    def describe(self, node: int) -> str:
        return f"the {'choice' if self.graph.choosing[node] else 'state'} {brief(self.item(node))}"

    def node(self, state: Any) -> int:
        """The node of a reachable state or `Choose`."""
        if type(state) is Choose:
            return self.choice_node(state)
        if state_fault(state, self.graph.players) or state not in self.nodes:
            raise DicebookError(
                f"The game never reaches the state {brief(state)}. Those that it does reach, such "
                f"as {brief(next(reversed(self.nodes), None))}, are in the solution's `reachable`."
            )
        return self.nodes[state]

    def choice_node(self, choice: Any) -> int:
        """The node of a choice, given as itself or by the state from which one would roll on."""
        if state_fault(choice, self.graph.players):
            nodes = []
        elif type(choice) is Choose:
            nodes = [
                node for node in self._index.get(_key(choice), []) if self.item(node) == choice
            ]
        else:
            nodes = self._index.get(choice, [])
        if nodes and all(self.item(node) == self.item(nodes[0]) for node in nodes[1:]):
            return nodes[0]
        raise DicebookError(
            f"The game has {'more than one' if nodes else 'no'} choice at {brief(choice)}. Give a "
            "Choose that it reaches, such as one that game.rule(state, roll) returns."
        )

    @cached_property
    def _index(self) -> dict[Any, list[int]]:
        """The choices by `_key`. Where it can, it finds that without building the `Choose`."""
        graph = self.graph
        index: dict[Any, list[int]] = {}
        again = [step.move is not None and step.move[0] is Again for step in graph.steps]
        with no_collection():
            for node in self.choices():
                onward = [graph.targets[e] for e in graph.edges(node) if again[graph.labels[e]]]
                key = self.item(onward[0]) if len(onward) == 1 else None
                index.setdefault(self.item(node) if key is None else key, []).append(node)
        return index


def standing(choice: Choose) -> Any:
    """The state from which the chooser would roll on, if there is just one. Otherwise None."""
    states = [option.state for option in choice.values() if type(option) is Again]
    return states[0] if len(states) == 1 else None


def _key(choice: Choose) -> Any:
    state = standing(choice)
    return choice if state is None else state


@contextmanager
def no_collection() -> Iterator[None]:
    """Pause the garbage collector, which millions of new objects would set off again and again."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()
