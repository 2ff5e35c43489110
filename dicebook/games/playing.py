"""Playing a game roll by roll, by calling its rule. `batches` plays the very same games faster.

Each game has a stream of random numbers of its own (SplitMix64), started from the seed and the
game's number, and takes one for each roll and each choice. So the result does not depend on how the
games are shared out, nor on which of the two plays them.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

from dicebook.errors import DicebookError, brief, if_settable
from dicebook.games import checks
from dicebook.games.graph import Amount
from dicebook.games.rules import FORMS, Again, Choose, Game, Lose, Pass, Win
from dicebook.games.strategies import Pick
from dicebook.rolls import Roll
from dicebook.splitmix import MASK, STEP, Stream, scramble

# How many games had each ("rolls" or "turns", result, length), and each ("points", seat, total)
# but 0. A result is a place in `graph.results`.
Counts: TypeAlias = Counter[tuple[str, int, Any]]


@dataclass(frozen=True)
class Match:
    """What is played: a game, or a `race` of `players` on it, with a seed's 64 bits as `key`."""

    game: Game
    players: int
    race: bool
    key: int
    max_rolls: int

    @cached_property
    def die(self) -> Roll | None:
        """The game's die, unless that depends on the state."""
        return None if callable(self.game.die) else self.game.roll_at(None)

    def too_long(self, where: str = "") -> DicebookError:
        return DicebookError(
            f"A game was still going after {self.max_rolls:,} rolls{where}. It may never end: "
            f"check the rule and the strategies{if_settable('max_rolls', ', or raise max_rolls')}."
        )


def key_of(seed: int) -> int:
    """A seed of any size, mixed down to 64 bits."""
    key = 0
    for shift in range(0, seed.bit_length() + 1, 64):
        key = scramble((key + STEP + (seed >> shift)) & MASK)
    return key


@lru_cache(maxsize=256)
def alias_table(weights: tuple[int, ...]) -> tuple[list[int], list[int]]:
    """Walker's method: draw a face evenly, and swap it for its alias if 32 bits pass its limit."""
    whole, count = sum(weights), len(weights)
    left = [weight * count for weight in weights]
    limits, aliases = [2**32] * count, list(range(count))
    small = [face for face in range(count) if left[face] < whole]
    large = [face for face in range(count) if left[face] > whole]
    while small:
        face, other = small.pop(), large[-1]
        limits[face], aliases[face] = (left[face] << 32) // whole, other
        left[other] -= whole - left[face]
        if left[other] < whole:
            small.append(other)
        if left[other] <= whole:
            large.pop()
    return limits, aliases


def _draw(limits: list[int], aliases: list[int], bits: int) -> int:
    """The number of the face that 64 random bits roll."""
    face = (bits >> 32) * len(limits) >> 32
    return face if bits % 2**32 < limits[face] else aliases[face]


def play(match: Match, number: int, pick: Callable[[Choose, int], Pick], counts: Counts) -> int:
    """Play the game of that `number` into `counts`, with `pick` for choices. Returns the rolls."""
    game, players = match.game, match.players
    stream = Stream(scramble((match.key + number * STEP) & MASK))
    state = game.start
    tokens = [state] * players  # where each player of a race has stopped
    points: list[Amount] = [0] * players
    seat = rolls = 0
    turns = 1
    die = None
    while True:
        if type(state) is Choose:
            if match.race:
                checks.check_race_move(None)
            outcome = _choose(state, pick(state, seat), stream.bits())
        else:
            if rolls >= match.max_rolls:
                raise match.too_long(f", at the state {brief(state)}")
            if die is None or match.die is None:
                die = game.roll_at(state) if match.die is None else match.die
                table = alias_table(die.weights)
            outcome = checks.ask(game, state, die.faces[_draw(*table, stream.bits())])
            rolls += 1
            # A state that doubles at each roll must be caught early, and a slower one cheaply.
            if rolls in (16, 20, 24, 32, 64) or rolls % 512 == 0:
                _check_size(state)
        if type(outcome) not in FORMS:  # a choice, or a state that was picked in one
            state = outcome
            continue
        if match.race:
            checks.check_race_move(outcome.move)
        state = outcome.state
        form, scored, seats_on = outcome.move
        if scored:
            points[seat] += checks.exact_points(scored)
        named = (seat + int(seats_on)) % players
        if form is Pass:
            if match.race:
                tokens[seat] = state
                state = tokens[named]
            seat = named
            turns += 1
        elif form is not Again:
            result = {Win: named, Lose: 1 - seat}.get(form, players + 1)
            counts.update([("rolls", result, rolls), ("turns", result, turns)])
            counts.update(("points", seat, total) for seat, total in enumerate(points) if total)
            return rolls


def _choose(choice: Choose, pick: Pick, bits: int) -> Any:
    if not isinstance(pick, int):
        options, weights = zip(*pick, strict=True)
        pick = options[_draw(*alias_table(weights), bits)]
    return list(choice.values())[pick]


def _check_size(state: Any) -> None:
    if checks.bytes_of(state) > checks.LARGEST_STATE:
        raise DicebookError(
            f"The state has grown to over {checks.LARGEST_STATE:,} bytes: {brief(state)}. "
            "Keep in it only what the rule needs."
        )
