"""The doubling cube, solved by writing the game with its cube as a game for points."""

from array import array
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

from dicebook.display import cell
from dicebook.errors import DicebookError, brief, whole_number
from dicebook.games.analysis import Analysis, analyse
from dicebook.games.explore import MAX_STATES
from dicebook.games.graph import END, START, Graph, Step, points, win
from dicebook.games.kernels import indices
from dicebook.games.listing import Listing
from dicebook.games.rules import ENDINGS, End, Game, Lose, Move, Pass, Win
from dicebook.games.watch import TooManyStates, tick, watching

# Who owns the cube, for the player to move. It is 1 if they do, so that minus changes sides.
_CENTRED, _THEIRS = 0, -1
_OFFER, _ANSWER = ("wait", "double"), ("take", "drop")


@dataclass(frozen=True)
class Decision:
    """A chance to double, at the start of a turn in `state`, with the cube at `stake`.

    `win` is the player's chance without the cube. `no_double`, `double_take` and `double_drop` are
    their expected gains, in units of the first stake. `double` and `take` are best play.

    >>> from dicebook.games import first_to_six
    >>> opening = solve_cube(first_to_six(), limit=2).decisions[0]
    >>> opening.win, opening.double_take, opening.double, opening.take
    (Fraction(6, 11), Fraction(2, 11), True, True)
    """

    state: Any
    stake: int
    win: Any
    no_double: Any
    double_take: Any
    double_drop: Any
    double: bool
    take: bool


@dataclass(frozen=True, eq=False, repr=False)
class CubeSolution:
    """The starter's expected gain for a stake of 1, and every decision about the cube.

    >>> from dicebook.games import first_to_six
    >>> solve_cube(first_to_six(), limit=8)
    <CubeSolution: equity 2/11 with the limit 8; exact>
    """

    equity: Any
    limit: int
    exact: bool
    error: float
    _decisions: dict[tuple[Any, int], Decision]

    @property
    def decisions(self) -> tuple[Decision, ...]:
        """Every chance to double that can come up, from the lowest stake to the highest."""
        return tuple(self._decisions.values())

    def decision(self, state: Any, stake: int = 1) -> Decision:
        """The decision in `state`, when the cube is centred (a stake of 1) or is the player's.

        >>> from dicebook.games import first_to_six
        >>> solve_cube(first_to_six(), limit=4).decision(None, stake=2).double
        True
        """
        try:
            return self._decisions[state, stake]
        except (KeyError, TypeError):
            raise DicebookError(
                f"No turn starts in the state {brief(state)} with the right to double a stake of "
                f"{brief(stake)}. Those that do are in `decisions`."
            ) from None

    def __repr__(self) -> str:
        how = "exact" if self.exact else "in floats"
        return f"<CubeSolution: equity {cell(self.equity)} with the limit {self.limit}; {how}>"


def solve_cube(
    game: Game, limit: int = 64, *, exact: bool | None = None, max_states: int = MAX_STATES
) -> CubeSolution:
    """Best play of a two-player game with the doubling cube, up to a stake of `limit`.

    A player who owns the cube (either, while it is centred) may double at the start of their turn,
    the opening one included. The other takes it and owns it, or drops and pays the stake.

    >>> from dicebook.games import first_to_six
    >>> [str(solve_cube(first_to_six(), limit).equity) for limit in (1, 2, 4, 8)]
    ['1/11', '2/11', '1/11', '2/11']
    """
    if not isinstance(game, Game) or game.players != 2:
        raise DicebookError(
            f"The cube needs a Game for two players, not {brief(game)}. Write a race as a Game "
            "whose state is (mine, theirs)."
        )
    limit = whole_number(limit, "limit", 1, 2**20)
    with watching():
        plain = analyse(game, max_states, exact)
    if plain.aim != "win":
        raise DicebookError(
            f"The cube doubles the stake on a win, and this game is played for {plain.aim}. Give "
            "it aim='win' to set its points aside."
        )
    if len(plain.listing.nodes) * (2 * limit.bit_length() - 2) > max_states:
        raise TooManyStates(
            f"With a cube up to {limit:,} the game has more than {max_states:,} states. Lower the "
            "limit, or raise max_states."
        )
    with watching():
        stakes = _Stakes(plain.listing, limit)
        cubed = Analysis(stakes.listing(), "points", exact)
        best, aim = cubed.best, cubed.aim_for(0)
        cubed.check(best, 2 * START)
        chances = (plain if best.exact else replace(plain, exact=False)).best
    decisions = {}
    for (stake, node), (offer, answer) in sorted(stakes.offers.items()):
        cubed.check_accuracy(best, 2 * offer)
        state = plain.listing.item(node)
        take, drop = best.worths(answer, aim)
        decisions[state, stake] = Decision(
            state,
            stake,
            win=chances.mean(win(0), 2 * node),
            no_double=best.worths(offer, aim)[0],
            double_take=-take,
            double_drop=-drop,
            double=_OFFER[best.policy.picks[2 * offer]] == "double",
            take=_ANSWER[best.policy.picks[2 * answer]] == "take",
        )
    equity = best.mean(points(0), 2 * START) - best.mean(points(1), 2 * START)
    return CubeSolution(equity, limit, best.exact, 2 * best.error(2 * START), decisions)


class _Place(NamedTuple):
    """A node of the plain game, the cube, and the options of any `question` about that."""

    node: int
    stake: int
    owner: int
    question: tuple[str, ...] = ()


class _Stakes:
    """A game with its cube. It copies the plain edges: asking the rule again takes thrice as long.

    `offers` gathers the nodes of each offer and its answer, by the stake and the plain node.
    """

    def __init__(self, plain: Listing, limit: int) -> None:
        self.plain, self.limit = plain, limit
        self.places: list[Any] = [None]
        self.nodes: dict[_Place, int] = {}
        self.labels: dict[Move | None, int] = {}
        self.offers: dict[tuple[int, int], tuple[int, int]] = {}

    def listing(self) -> Listing:
        graph = self.plain.graph
        names = [*self.plain.names, _OFFER, _ANSWER]
        states: list[Any] = [None]
        kinds, choosing = indices(1), array("b", [False])
        offsets, targets, labels = indices(2), indices(0), indices(0)
        self.turn(START, 1, _CENTRED)
        for place in islice(self.places, START, None):
            for target, move in self.edges(place):
                targets.append(target)
                labels.append(self.labels.setdefault(move, len(self.labels)))
            offsets.append(len(targets))
            if place.question:
                kinds.append(names.index(place.question, len(graph.dice)))
                choosing.append(True)
            else:
                kinds.append(graph.kinds[place.node])
                choosing.append(graph.choosing[place.node])
            states.append((self.plain.states[place.node], place.stake, place.owner))
            tick(1)
        steps = [Step.of(move, rolled=False, players=2) for move in self.labels]
        dice = [*graph.dice, (1, 1), (1, 1)]
        cubed = Graph(2, steps, dice, graph.cut, kinds, choosing, offsets, targets, labels)
        return Listing(cubed, states, {}, names, self.plain.notes)

    def number(self, place: _Place) -> int:
        if place not in self.nodes:
            self.nodes[place] = len(self.places)
            self.places.append(place)
        return self.nodes[place]

    def turn(self, node: int, stake: int, owner: int) -> int:
        """The start of a turn: the choice to double, if the player has it."""
        if owner == _THEIRS or 2 * stake > self.limit:
            return self.number(_Place(node, stake, _THEIRS))
        return self.number(_Place(node, stake, owner, _OFFER))

    def edges(self, place: _Place) -> list[tuple[int, Move | None]]:
        node, stake, owner, question = place
        if question == _OFFER:
            answer = self.number(_Place(node, stake, owner, _ANSWER))
            self.offers[stake, node] = self.number(place), answer
            return [(self.number(_Place(node, stake, owner)), None), (answer, (Pass, 0, 1))]
        if question == _ANSWER:
            return [(self.turn(node, 2 * stake, _THEIRS), (Pass, 0, 1)), (END, (End, -stake, 0))]
        graph, edges = self.plain.graph, []
        for e in graph.edges(node):
            target, step = graph.targets[e], graph.steps[graph.labels[e]]
            if step.move and step.move[0] is Pass:
                target = self.turn(target, stake, -owner if step.seats_on else owner)
            elif target != END:
                target = self.number(_Place(target, stake, owner))
            edges.append((target, step.move and _for_stake(step.move, stake)))
        return edges


def _for_stake(move: Move, stake: int) -> Move:
    """The same move, in which only the stake counts as points."""
    form, _, seat = move
    if form is Win:
        return End, -stake if seat % 2 else stake, 0
    if form in ENDINGS:
        return End, -stake if form is Lose else 0, 0
    return form, 0, seat
