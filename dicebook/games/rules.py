"""What a game is made of: the outcomes that a rule returns, `Game` and `Race`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias, final

from dicebook.errors import DicebookError, brief, unknown, whole_number
from dicebook.rolls import Roll, read_die

_MAX_PLAYERS = 6
_AIMS = ("win", "points", "fewest points", "fewest turns")
# An outcome without its state: its class, its points and its seat.
Move: TypeAlias = tuple[type, Any, Any]


class _Outcome:
    """An outcome other than a choice. A rule makes millions of them, so they are kept light."""

    __slots__ = ("move",)
    state: Any = None

    def __init__(self, *, points: Any = 0) -> None:
        self.move: Move = type(self), points, 0

    @property
    def points(self) -> Any:
        """What the player who rolled scores."""
        return self.move[1]

    @property
    def seat(self) -> Any:
        """How many seats on from the roller sits the player who wins, or who rolls next."""
        return self.move[2]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Outcome) and (other.move, other.state) == (self.move, self.state)

    def __hash__(self) -> int:
        return hash((self.move, self.state))

    def __repr__(self) -> str:
        parts = [brief(self.state)] if isinstance(self, Pass | Again) else []
        if self.points != 0:
            parts.append(f"points={brief(self.points)}")
        if self.seat != (1 if isinstance(self, Pass) else 0):
            parts.append(f"seat={brief(self.seat)}")
        return f"{type(self).__name__}({', '.join(parts)})"


@final
class Win(_Outcome):
    """The player who rolled wins, or the one who sits `seat` seats on from them.

    In every outcome, `points` go to the player who rolled.

    >>> Win(points=2, seat=1)
    Win(points=2, seat=1)
    """

    __slots__ = ()

    def __init__(self, *, points: Any = 0, seat: int = 0) -> None:
        self.move = Win, points, seat


@final
class Lose(_Outcome):
    """The player who rolled loses. For games of one or two players."""

    __slots__ = ()


@final
class Draw(_Outcome):
    """The game ends without a winner."""

    __slots__ = ()


@final
class End(_Outcome):
    """A game for points is over. Nobody wins it, so it is counted under `draw`."""

    __slots__ = ()


@final
class Pass(_Outcome):
    """The turn ends. The player `seat` seats on rolls from `state`, which is seen from their side.

    >>> Pass((4, 0), points=3).points
    3
    """

    __slots__ = ("state",)

    def __init__(self, state: Any, *, points: Any = 0, seat: int = 1) -> None:
        self.state, self.move = state, (Pass, points, seat)


@final
class Again(_Outcome):
    """The same player rolls again from `state`, in the same turn."""

    __slots__ = ("state",)

    def __init__(self, state: Any, *, points: Any = 0) -> None:
        self.state, self.move = state, (Again, points, 0)


ENDINGS = (Win, Lose, Draw, End)
FORMS = (*ENDINGS, Pass, Again)


@final
class Choose(dict[Any, Any]):
    """The player picks one of the named outcomes or, before a roll, one of the named states.

    Like a dictionary it is made from keywords or from a mapping, whose names need not be words.

    >>> choice = Choose(hold=Pass(20), roll=Again(20))
    >>> list(choice), choice["roll"].state
    (['hold', 'roll'], 20)
    >>> Choose({stake: Again(stake) for stake in (1, 2)})[2]
    Again(2)
    """

    __slots__ = ()

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        return f"Choose({', '.join(f'{name}={brief(value)}' for name, value in self.items())})"


Outcome: TypeAlias = Win | Lose | Draw | End | Pass | Again | Choose


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """A game: a `rule` from a state and a roll to an outcome, played from `start`.

    `die` is anything that `dice` accepts, or a function from the state to such a die. `aim` is what
    best play plays for: "win", "points", "fewest points" or "fewest turns". Left out, it is
    "points" if the rule ever gives any, and otherwise "win".

    >>> def first_to_six(state, roll):
    ...     return Win() if roll == 6 else Pass(state)
    >>> Game(first_to_six)
    Game(first_to_six, start=None, die='d6', players=2)
    """

    rule: Callable[[Any, Any], Outcome]
    start: Any = None
    die: Any = "d6"
    players: int = 2
    aim: str | None = None

    def __post_init__(self) -> None:
        if not callable(self.rule):
            raise DicebookError(
                f"The rule must be a function of a state and a roll, not {brief(self.rule)}."
            )
        object.__setattr__(self, "players", whole_number(self.players, "players", 1, _MAX_PLAYERS))
        if self.aim is not None and self.aim not in _AIMS:
            raise unknown("aim", self.aim, _AIMS)
        if self.aim == "fewest turns" and self.players > 1:
            raise DicebookError(
                f"The aim 'fewest turns' is for a lone player, and this game has {self.players}. "
                "Give players=1."
            )
        if not callable(self.die):
            read_die(self.die)

    def roll_at(self, state: Any) -> Roll:
        """The die that is rolled from `state`.

        >>> Game(print, die="2d6").roll_at(None).mean
        Fraction(7, 1)
        """
        if not callable(self.die):
            return read_die(self.die)
        try:
            return read_die(self.die(state))
        except Exception as error:
            raise DicebookError(
                f"The die for the state {brief(state)} failed with {cause(error)}"
            ) from error

    def __repr__(self) -> str:
        die = name_of(self.die) if callable(self.die) else brief(self.die)
        rest = f"players={self.players}" + (f", aim={self.aim!r}" if self.aim else "")
        return f"Game({name_of(self.rule)}, start={brief(self.start)}, die={die}, {rest})"


@dataclass(frozen=True, eq=False)
class Race:
    """Each player plays the one-player `game` on a track of their own. The first to win it wins.

    >>> from dicebook.games import first_to_six, solve
    >>> round(solve(Race(first_to_six(players=1), players=2)).win[0], 6)
    0.545455
    """

    game: Game
    players: int = 2

    def __post_init__(self) -> None:
        if not isinstance(self.game, Game) or self.game.players != 1:
            raise DicebookError(
                f"A Race is made of a Game with players=1, not of {brief(self.game)}."
            )
        object.__setattr__(self, "players", whole_number(self.players, "players", 1, _MAX_PLAYERS))


def name_of(function: object) -> str:
    function = getattr(function, "func", function)  # A partial wraps its function.
    return str(getattr(function, "__name__", type(function).__name__)).lstrip("_")


def cause(error: Exception) -> str:
    """An exception as the end of a sentence."""
    return f"{type(error).__name__}: {str(error)[:300].rstrip('.')}."
