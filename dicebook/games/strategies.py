"""Strategies: who picks which option."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeAlias

from dicebook.errors import DicebookError, brief, unknown
from dicebook.games.graph import Policy
from dicebook.games.listing import Listing, standing
from dicebook.games.rules import Choose, cause, name_of
from dicebook.games.watch import spare_seconds, tick
from dicebook.purity import Purity
from dicebook.rolls import read_die

_NAMED = ("best", "random", "exploit")
Strategy: TypeAlias = Literal["best", "random", "exploit"] | Callable[[Any, Choose], Any]
Strategies: TypeAlias = Strategy | Sequence[Strategy] | None
# The number of an option, or pairs of such a number and its weight.
Pick: TypeAlias = int | tuple[tuple[int, int], ...]


def read_strategies(strategies: Strategies, players: int) -> tuple[Strategy, ...]:
    """One strategy for each player."""
    if strategies is None:
        strategies = "best"
    seated: Any = strategies if isinstance(strategies, list | tuple) else [strategies] * players
    if len(seated) != players:
        raise DicebookError(
            f"Give one strategy for all or a list of {players}, one for each player, not a list "
            f"of {len(seated)}."
        )
    for strategy in seated:
        if isinstance(strategy, str) and strategy not in _NAMED:
            raise unknown("strategy", strategy, _NAMED)
        if not isinstance(strategy, str) and not _takes_two(strategy):
            raise DicebookError(
                "A strategy is 'best', 'random', 'exploit' or a function from a state and the "
                f"options to the name of one, not {brief(strategy)}."
            )
    if seated.count("exploit") > 1:
        raise DicebookError(
            "Only one seat can 'exploit': it is the best reply to the strategies of all the "
            "others. Give a list, such as ['exploit', 'random']."
        )
    return tuple(seated)


def _takes_two(function: Any) -> bool:
    try:
        inspect.signature(function).bind("state", "options")
    except (TypeError, ValueError) as error:
        return isinstance(error, ValueError)  # Some built-in functions show no signature.
    return True


def consult(strategy: Callable[[Any, Choose], Any], choice: Choose) -> Pick:
    """What `strategy` picks."""
    state, names = standing(choice), [*choice]
    try:
        answer = strategy(state, choice)
    except Exception as error:
        hint = "" if state is not None else " The state is None unless just one option is Again."
        raise DicebookError(
            f"Given the state {brief(state)} and {brief(choice)}, the strategy "
            f"{name_of(strategy)} raised {cause(error)}{hint}"
        ) from error
    try:
        return _mixture(answer, names) if isinstance(answer, Mapping) else names.index(answer)
    except ValueError:
        raise DicebookError(
            f"Given {brief(choice)}, the strategy {name_of(strategy)} returned {brief(answer)}. It "
            f"must return the name of an option: {', '.join(map(brief, names))}. Or it may return "
            "a mapping from such names to chances that add up to 1."
        ) from None


def _mixture(chances: Mapping[Any, Any], names: list[Any]) -> Pick:
    die = read_die({names.index(name): chance for name, chance in chances.items()})
    if abs(sum(map(float, chances.values())) - 1) > 1e-9:
        raise ValueError
    pairs = tuple(sorted(zip(die.faces, die.weights, strict=True)))
    return pairs if len(pairs) > 1 else pairs[0][0]


def policy_of(listing: Listing, strategies: Sequence[Strategy]) -> Policy:
    """The picks of each seat that has a function for its strategy. The others pick at random."""
    picks, players = Policy.at_random(listing.graph).picks, len(strategies)
    mixtures: dict[Any, int] = {}
    for seat, strategy in enumerate(strategies):
        if strategy in strategies[:seat]:
            picks[seat::players] = picks[strategies.index(strategy) :: players]
        elif callable(strategy):
            for node, pick in _answers(listing, strategy).items():
                if not isinstance(pick, int):
                    pick = mixtures.setdefault(pick, -len(listing.graph.dice) - len(mixtures))
                picks[node * players + seat] = pick
    return Policy(picks, tuple(mixtures))


def _answers(listing: Listing, strategy: Callable[[Any, Choose], Any]) -> dict[int, Pick]:
    """A strategy's pick at every choice, once it is known to be pure."""

    def ask(node: int) -> Pick:
        tick()
        return consult(strategy, listing.item(node))

    advice = "For a mixed strategy, return each option's chance, as in {'hold': 0.5, 'roll': 0.5}."
    purity = Purity(f"The strategy {name_of(strategy)}", advice, spare_seconds())
    answers = {node: ask(node) for node in listing.choices()}
    # The opening choices come up in every game, so they are asked about most.
    nodes = [*answers][:10] * 10 + [*answers][:: 1 + len(answers) // 400]
    purity.check(ask, nodes, [answers[node] for node in nodes], listing.describe)
    return answers
