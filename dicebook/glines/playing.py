"""Bots at play: many games, on every core or on any executor, or one game move by move."""

from collections.abc import Iterable, Mapping, Set
from concurrent.futures import Executor, ThreadPoolExecutor, as_completed
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import islice
from numbers import Real
from threading import Event
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dicebook.cores import cores
from dicebook.errors import DicebookError, unknown, whole_number
from dicebook.glines.bots import BOTS, load_bot
from dicebook.glines.chance import CERTAIN
from dicebook.glines.rules import CELLS, RULE_SETS, SIDE, Cell
from dicebook.lazy import draw
from dicebook.progress import progress
from dicebook.splitmix import MASK

RULES = tuple(RULE_SETS)
_MOST_GAMES = 10_000_000
_LAST_GAME = 10**18
_NO_LIMIT = 10**18
_STRETCH = 100  # moves between looks at whether to stop: a game of `master` takes many seconds

_Result = tuple[int, int, bool]  # score, moves, unfinished


def play(
    bot: str = "greedy",
    games: int = 1000,
    seed: int = 1,
    rules: str = "glines-2000",
    *,
    lapse: float | Iterable[float] = 0.0,
    first: int = 0,
    max_moves: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> pd.DataFrame:
    """Let a bot play, and return the `score` and `moves` of each game.

    Games are numbered from `first`, and game i of a seed is the same however it is run. `lapse` is
    the chance that a move is careless, and so picked at random: one rate, or one for each game.
    Games are played to the end unless `max_moves` is given, which adds a column `unfinished`.
    They run on `workers` threads (one for each core by default), or on a `concurrent.futures`
    `executor`.

    >>> play("greedy", games=3, seed=1).score.tolist()
    [322, 548, 318]
    """
    seed = _check_game(bot, rules, seed)
    games = whole_number(games, "games", least=1, most=_MOST_GAMES)
    first = whole_number(first, "first", most=_LAST_GAME)
    limit = _NO_LIMIT if max_moves is None else whole_number(max_moves, "max_moves", 1, _NO_LIMIT)
    lapses = _lapses(lapse, games)
    size = _batch_size(bot, games)
    stop = Event() if executor is None else None  # it could not be sent to another process
    play_batch = partial(_play_batch, bot, rules, seed, limit, stop)
    with _pool(workers, executor) as pool, progress(games, "games") as bar, ExitStack() as at_end:
        # After an interrupt or an error, no more batches start, and our own threads break off.
        if stop:
            at_end.callback(stop.set)
        futures = []
        for done in range(0, games, size):
            futures.append(pool.submit(play_batch, first + done, lapses[done : done + size]))
            at_end.callback(futures[-1].cancel)
        for future in as_completed(futures):
            bar.update(len(future.result()))
        results = [result for future in futures for result in future.result()]
    index = pd.RangeIndex(first, first + games, name="game")
    frame = pd.DataFrame(results, index, ["score", "moves", "unfinished"])
    return frame.drop(columns="unfinished") if max_moves is None else frame


@dataclass(frozen=True, eq=False, repr=False)
class Record:
    """A whole game. In a notebook it shows itself as a replay.

    `boards[i]`, `previews[i]` and `scores[i]` describe the position before `moves[i]`, and end
    with the final position. A board is 9 by 9, with 0 for an empty cell and 1 to 7 for colours.
    """

    bot: str
    rules: str
    boards: NDArray[np.int64]
    previews: NDArray[np.int64]
    scores: tuple[int, ...]
    moves: tuple[tuple[Cell, Cell], ...]

    @property
    def score(self) -> int:
        """The final score."""
        return self.scores[-1]

    def __repr__(self) -> str:
        return f"<Glines game by {self.bot}: {self.score:,} points in {len(self.moves):,} moves>"

    def _repr_html_(self) -> str:
        return str(draw("replay.replay", self))


def record(
    bot: str = "greedy",
    seed: int = 1,
    rules: str = "glines-2000",
    *,
    game: int = 0,
    lapse: float = 0.0,
) -> Record:
    """Every position and move of the game that `play` numbers `game`.

    >>> record("greedy", seed=1)
    <Glines game by greedy: 322 points in 113 moves>
    """
    from dicebook.glines.compiled import BotGame

    seed = _check_game(bot, rules, seed)
    game = whole_number(game, "game", most=_LAST_GAME)
    playing = BotGame(bot, rules, seed, game, _check_lapse(lapse))
    boards, previews = [playing.board.copy()], [playing.preview.copy()]
    scores, moves = [0], []
    while not playing.over:
        points, _, move = playing.advance(1)
        start, end = divmod(move, CELLS)
        moves.append((divmod(start, SIDE), divmod(end, SIDE)))
        scores.append(scores[-1] + points)
        boards.append(playing.board.copy())
        previews.append(playing.preview.copy())
    grids = np.array(boards, np.int64).reshape(-1, SIDE, SIDE)
    return Record(bot, rules, grids, np.array(previews, np.int64), tuple(scores), tuple(moves))


def _check_game(bot: object, rules: object, seed: object) -> int:
    """Refuse a bot, rules or a seed that do not exist. Returns the seed."""
    for kind, name, known in (("bot", bot, BOTS), ("set of rules", rules, RULES)):
        if not isinstance(name, str) or name not in known:
            raise unknown(kind, name, known)
    return whole_number(seed, "seed", most=MASK)


def _check_lapse(rate: Any) -> int:
    """A lapse rate as a whole number of parts in CERTAIN."""
    is_number = isinstance(rate, Real) and not isinstance(rate, bool)
    if not (is_number and 0 <= rate <= 1):
        raise DicebookError(f"lapse must be a chance from 0 to 1, such as 0.05, not {rate!r}.")
    return round(float(rate) * CERTAIN)


def _lapses(lapse: object, games: int) -> list[int]:
    """A rate for each game. Text, sets, mappings and tables are no lists of rates."""
    no_list = isinstance(lapse, str | bytes | Mapping | Set) or getattr(lapse, "ndim", 1) != 1
    if no_list or not isinstance(lapse, Iterable):
        return [_check_lapse(lapse)] * games
    rates = [_check_lapse(rate) for rate in islice(lapse, games + 1)]
    if len(rates) != games:
        raise DicebookError(
            f"lapse has too {'few' if len(rates) < games else 'many'} rates for games={games}. "
            "Give one rate, or one for each game."
        )
    return rates


def _pool(workers: object, executor: Executor | None) -> AbstractContextManager[Executor]:
    if executor is None:
        threads = cores() if workers is None else whole_number(workers, "workers", 1, 1024)
        return ThreadPoolExecutor(threads)
    if workers is not None:
        raise DicebookError("Give workers or an executor, not both: an executor has its own.")
    if not isinstance(executor, Executor):
        raise DicebookError(
            f"executor must be a concurrent.futures.Executor, not a {type(executor).__name__}. "
            "For Dask, pass client.get_executor()."
        )
    return nullcontext(executor)  # it is the caller's to shut down


def _batch_size(name: str, games: int) -> int:
    """Games for a fraction of a second, so that the bar moves."""
    bot = load_bot(name)
    if bot.searches:
        return 1
    most = 4 if bot.shortlist > 1 else 256
    return min(most, 1 + games // 32)


def _play_batch(
    bot: str, rules: str, seed: int, limit: int, stop: Event | None, first: int, lapses: list[int]
) -> list[_Result]:
    from dicebook.glines.compiled import BotGame

    results = []
    for game, lapse in enumerate(lapses, first):
        playing = BotGame(bot, rules, seed, game, lapse)
        score = moves = 0
        while moves < limit and not playing.over:
            if stop and stop.is_set():
                return []
            points, made, _ = playing.advance(min(_STRETCH, limit - moves))
            score += points
            moves += made
        results.append((score, moves, not playing.over))
    return results
