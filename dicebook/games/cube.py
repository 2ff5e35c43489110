"""The doubling cube, solved by writing the game with its cube as a game for points."""

from dataclasses import dataclass, replace
from typing import Any

from dicebook.display import cell, html_table
from dicebook.errors import DicebookError, brief, whole_number
from dicebook.games.analysis import analyse
from dicebook.games.explore import MAX_STATES
from dicebook.games.graph import win
from dicebook.games.rules import Again, Choose, Draw, End, Game, Lose, Pass, Win
from dicebook.games.solve import accuracy, solve
from dicebook.games.watch import TooManyStates, watching

# Who owns the cube, for the player to move. It is 1 if they do, so that minus changes sides.
_CENTRED, _THEIRS = 0, -1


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

    def _repr_html_(self) -> str:
        rows = [
            (brief(d.state), d.stake, d.win, d.no_double, d.double_take, _verdict(d))
            for d in self.decisions[:12]
        ]
        caption = (
            f"The starter's equity is {cell(self.equity)}, solved "
            f"{accuracy(self.exact, self.error)}. Decisions: {len(self._decisions):,}"
        )
        header = ["State", "Stake", "Win chance", "No double", "Double, take", "Best play"]
        return html_table(header, rows, caption + (", 12 shown" if self.decisions[12:] else ""))


def _verdict(decision: Decision) -> str:
    return f"double, {'take' if decision.take else 'drop'}" if decision.double else "no double"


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
    stakes = _Stakes(game, limit)
    for_points = Game(stakes.rule, stakes.turn(game.start, 1, _CENTRED), stakes.die, aim="points")
    solution = solve(for_points, exact=exact, max_states=max_states)
    with watching():
        chances = (plain if solution.exact else replace(plain, exact=False)).best
    offers = {(stake, plain.listing.node(state)): state for state, stake in stakes.offers}
    decisions = {}
    for (stake, node), state in sorted(offers.items()):
        offer = stakes.offers[state, stake]
        answer = offer["double"].state
        to_taker = solution.worth(answer)
        decisions[state, stake] = Decision(
            state,
            stake,
            win=chances.mean(win(0), 2 * node),
            no_double=solution.worth(offer)["wait"],
            double_take=-to_taker["take"],
            double_drop=-to_taker["drop"],
            double=solution.policy(offer) == "double",
            take=solution.policy(answer) == "take",
        )
    equity = solution.points[0] - solution.points[1]
    return CubeSolution(equity, limit, solution.exact, 2 * solution.error, decisions)


class _Stakes:
    """A game with its cube, whose state is the game's own, the stake and the cube's owner.

    Only the stake counts as points. `offers` gathers each chance to double, by state and stake.
    """

    def __init__(self, game: Game, limit: int) -> None:
        self.game, self.limit = game, limit
        self.offers: dict[tuple[Any, int], Choose] = {}

    def die(self, position: tuple[Any, int, int]) -> Any:
        return self.game.roll_at(position[0])

    def rule(self, position: tuple[Any, int, int], roll: Any) -> Any:
        state, stake, owner = position
        return self.with_cube(self.game.rule(state, roll), stake, owner)

    def turn(self, state: Any, stake: int, owner: int) -> Any:
        """The start of a turn: the choice to double, if the player has it."""
        if owner == _THEIRS or 2 * stake > self.limit:
            return self.with_cube(state, stake, _THEIRS)
        if (state, stake) not in self.offers:
            take = Pass(self.with_cube(state, 2 * stake, _THEIRS))
            double = Pass(Choose(take=take, drop=End(points=-stake)))
            wait = self.with_cube(state, stake, owner)
            self.offers[state, stake] = Choose(wait=wait, double=double)
        return self.offers[state, stake]

    def with_cube(self, item: Any, stake: int, owner: int) -> Any:
        """An outcome, a choice or a state of the game, as it is with the cube."""
        match item:
            case Choose():
                return Choose({name: self.with_cube(item[name], stake, owner) for name in item})
            case Pass():
                owner = -owner if item.seat % 2 else owner
                return Pass(self.turn(item.state, stake, owner), seat=item.seat)
            case Again():
                return Again(self.with_cube(item.state, stake, owner))
            case Win():
                return End(points=-stake if item.seat % 2 else stake)
            case Lose():
                return End(points=-stake)
            case Draw() | End():
                return End()
        return item, stake, owner
