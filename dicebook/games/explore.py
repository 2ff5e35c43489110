"""Exploring a game: a breadth-first search for its states, and where each roll and option leads."""

from array import array
from collections.abc import Iterable
from itertools import islice
from typing import Any

from dicebook.errors import DicebookError, brief, if_settable
from dicebook.games import checks
from dicebook.games.graph import END, FIRST_DICE, START, Graph, Step
from dicebook.games.kernels import indices
from dicebook.games.listing import Listing, no_collection
from dicebook.games.rules import ENDINGS, Again, Choose, Game, Move, Pass, cause
from dicebook.games.watch import TooManyStates, spare_seconds, tick
from dicebook.purity import Purity
from dicebook.rolls import Roll

MAX_STATES = 2_000_000
# For each state that `max_states` allows: so many edges, nodes, and bytes of states.
_EDGES_PER_STATE, _NODES_PER_STATE, _BYTES_PER_STATE = 30, 5, 1000


def explore(game: Game, max_states: int) -> Listing:
    """List a game that can always end, by calling its rule on every state and roll."""
    search = _Search(game, max_states)
    try:
        with no_collection():
            listing = search.run()
    except TooManyStates:
        search.check_purity()  # Chance or memory may be why there are so many.
        raise
    search.check_purity()
    outcomes = (outcome for *_, outcome in search.answers)
    checks.check_twins(game, outcomes, lambda state: listing.states[listing.node(state)])
    trap = listing.graph.components.stuck[START]
    if trap >= 0:
        raise DicebookError(
            f"The game may never end: from {listing.describe(trap)}, no rolls or choices lead to "
            "Win(), Lose(), Draw() or End(). Give the rule a way out of that loop."
        )
    return listing


class _Labels(dict[Move | None, int]):
    """The label of each move after a roll, or of each in a choice. A new one joins the `steps`."""

    def __init__(self, steps: list[Step], rolled: bool, players: int) -> None:
        self.steps, self.rolled, self.players = steps, rolled, players

    def __missing__(self, move: Move | None) -> int:
        if move and (fault := checks.move_fault(move, self.players)):
            raise DicebookError(fault)
        self[move] = len(self.steps)
        self.steps.append(Step.of(move, self.rolled, self.players))
        return self[move]


class _Search:
    """`found` is the queue. It has a state for each roll, and a die and edges for each choice.

    Until the search ends, edges are one flat list in which targets and labels alternate.
    """

    def __init__(self, game: Game, max_states: int) -> None:
        self.game, self.max_states = game, max_states
        self.found: list[Any] = [None]
        self.choosing = bytearray([False])
        self.nodes: dict[Any, int] = {}
        self.choices: dict[tuple[int, ...], int] = {}
        self.dice: dict[Any, int] = {((), die): i for i, die in enumerate(FIRST_DICE)}
        self.steps: list[Step] = []
        self.roll_labels = _Labels(self.steps, True, game.players)
        self.option_labels = _Labels(self.steps, False, game.players)
        self.notes: dict[str, None] = {}
        self.cut = 0.0
        self.states_weighed = self.bytes = 0
        # A spread of the states and rolls, each with its die's faces and weights and its outcome.
        self.cases: list[tuple[Any, Any]] = []
        self.answers: list[tuple[Any, Any, Any]] = []
        self.purity = Purity(
            "The rule",
            "Put chance in the die, and memory in a state that compares by value, as tuples do.",
            spare_seconds(),
        )

    def run(self) -> Listing:
        game, rule = self.game, self.game.rule
        kinds, offsets, edges = [0], [0, 0], indices(0)
        if type(game.start) is Choose:  # It must come before its options.
            self.found.append(None)
            self.choosing.append(True)
            self.found[START] = self.key(game.start, before_roll=True)
            self.choices[self.found[START]] = START
        else:
            self.node(game.start)
        die, next_look = None, 0
        for node, state in enumerate(islice(self.found, START, None), START):
            if self.choosing[node]:
                kinds.append(state[0])
                edges.extend(state[1:])
                self.found[node] = None
            else:
                if die is None or callable(game.die):
                    die = game.roll_at(state)
                    faces, kind = die.faces, self.kind_of(die)
                try:
                    outcomes = [rule(state, roll) for roll in faces]
                    edges.fromlist(self.edges(outcomes, self.roll_labels))
                except Exception as error:
                    for roll in faces:  # The same calls, with every check, name the fault.
                        checks.ask(game, state, roll)
                    raise DicebookError(
                        f"In the state {brief(state)}, the rule or its state raised {cause(error)}"
                    ) from error
                kinds.append(kind)
                if offsets[-1] >= next_look:
                    self.keep_sample(state, die, outcomes)
                    self.check_size(len(edges) // 2)
                    next_look = offsets[-1] + min(offsets[-1] // 100, 5000)
            offsets.append(len(edges) // 2)
        self.check_size(offsets[-1])
        self.choices.clear()
        names, dice = map(list, zip(*self.dice, strict=True))
        arrays = (
            array("I", kinds),
            array("b", self.choosing),
            array("I", offsets),
            edges[::2],
            edges[1::2],
        )
        graph = Graph(game.players, self.steps, dice, self.cut, *arrays)
        return Listing(graph, self.found, self.nodes, names, tuple(self.notes))

    def edges(
        self, outcomes: Iterable[Any], labels: _Labels, before_roll: bool = False
    ) -> list[int]:
        """The target and the label of each outcome. `before_roll`, a state may stand for one."""
        known, edges = self.nodes.get, []
        for outcome in outcomes:
            form = type(outcome)
            if form is Pass or form is Again:
                target, move = known(outcome.state) or self.node(outcome.state), outcome.move
            elif form is Choose:
                target, move = self.choice(outcome, before_roll), None
            elif form in ENDINGS:
                target, move = END, outcome.move
            elif before_roll:
                target, move = known(outcome) or self.node(outcome), None
            else:
                raise DicebookError("not an outcome")
            edges.append(target)
            edges.append(labels[move])
        return edges

    def node(self, state: Any) -> int:
        """The node of a new state, or of a choice before a roll."""
        if type(state) is Choose:
            return self.choice(state, before_roll=True)
        if type(state) is not tuple and (fault := checks.state_fault(state, self.game.players)):
            raise DicebookError(fault)
        self.nodes[state] = node = len(self.found)
        self.found.append(state)
        self.choosing.append(False)
        return node

    def choice(self, choice: Choose, before_roll: bool) -> int:
        key = self.key(choice, before_roll)
        node = self.choices.setdefault(key, len(self.found))
        if node == len(self.found):
            self.found.append(key)
            self.choosing.append(True)
        return node

    def key(self, choice: Choose, before_roll: bool) -> tuple[int, ...]:
        """The number of the die that picks an option at random, and then the options' edges."""
        if not choice:
            raise DicebookError("no options")
        kind = self.dice.setdefault((tuple(choice), (1,) * len(choice)), len(self.dice))
        return kind, *self.edges(choice.values(), self.option_labels, before_roll)

    def kind_of(self, die: Roll) -> int:
        self.cut = max(self.cut, float(die.cut_off))
        self.notes.update(dict.fromkeys(die.notes))
        return self.dice.setdefault((die.faces, die.weights), len(self.dice))

    def keep_sample(self, state: Any, die: Roll, outcomes: list[Any]) -> None:
        for face in range(0, len(outcomes), 1 + len(outcomes) // 50):
            self.cases.append((state, die.faces[face]))
            self.answers.append((die.faces, die.weights, outcomes[face]))

    def check_purity(self) -> None:
        def ask(case: tuple[Any, Any]) -> tuple[Any, Any, Any]:
            die = self.game.roll_at(case[0])
            return die.faces, die.weights, checks.ask(self.game, *case)

        self.purity.check(ask, self.cases, self.answers, lambda case: checks.case(*case))

    def check_size(self, edges: int) -> None:
        """Stop before the memory is taken, or when the time is up."""
        count, newest = len(self.nodes), next(reversed(self.nodes), None)
        size = checks.bytes_of(newest)
        tick(count - self.states_weighed)
        self.bytes += size * (count - self.states_weighed)
        self.states_weighed = count
        room = max(self.max_states, MAX_STATES // 10)
        if count > self.max_states:
            excess = f"more than {self.max_states:,} states"
        elif (
            max(edges / _EDGES_PER_STATE, len(self.found) / _NODES_PER_STATE, len(self.steps))
            > room
        ):
            excess = f"too many rolls and choices from its first {count:,} states"
        elif self.bytes > _BYTES_PER_STATE * room or size > checks.LARGEST_STATE:
            excess = f"states that take too much memory ({size:,} bytes for the latest)"
        else:
            return
        others = " Or raise max_states, or use simulate, which needs no list."
        raise TooManyStates(
            f"The game has {excess}; the listing stopped at {brief(newest)}. Keep in the state "
            f"only what the rule needs.{if_settable('max_states', others)}"
        )
