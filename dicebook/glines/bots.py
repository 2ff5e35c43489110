"""The ladder of bots, and how each chooses its move, in plain Python.

A bot is given the board, the preview and a stream of its own. It never sees the stream of drops.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicebook.errors import unknown
from dicebook.files import data_path
from dicebook.glines.chance import CERTAIN, Stream
from dicebook.glines.engine import Grid, Move, clear, legal_moves
from dicebook.glines.features import BALL, FEATURES, HIDDEN, composition, judge
from dicebook.glines.rules import CELLS, COLOURS, DROP, LINE, STRAIGHT, THROUGH, WINDOWS
from dicebook.splitmix import scramble

BOTS = ("random", "novice", "greedy", "learner", "expert", "planner", "master")

FIVE = 1500  # the worth of a finished line
PRIOR = 10  # imagined drops that a move's first judgement counts for
DEFEAT = -3 * BALL  # the value of a full board

_CONTENTS = [itemgetter(*window) for window in WINDOWS]


class Search(NamedTuple):
    """How hard a bot looks ahead, on a board with at least so many `balls`."""

    balls: int
    finalists: int  # the best moves by the network,
    margin: int  # if they are judged this close to the first
    drops: int  # imagined after each of them in the first round
    rounds: int
    replies: int  # the shortlist in an imagined position


_PLANNER = (Search(0, finalists=5, margin=4 * BALL // 5, drops=24, rounds=1, replies=3),)
# Crowded boards are rare and decide the game, so the master spends its time on them.
_MASTER = (
    Search(0, finalists=6, margin=BALL, drops=8, rounds=2, replies=2),
    Search(30, finalists=12, margin=3 * BALL // 2, drops=8, rounds=3, replies=2),
    Search(40, finalists=16, margin=3 * BALL, drops=8, rounds=4, replies=3),
    Search(48, finalists=28, margin=4 * BALL, drops=12, rounds=4, replies=3),
)


@dataclass(frozen=True, eq=False)
class Bot:
    """A way to play."""

    # A window's worth, by [on a diagonal, balls of its commonest colour, other balls].
    worth: NDArray[np.int32]
    network: NDArray[np.int32]
    shortlist: int = 1  # best moves by that worth; the network picks among several; 0 for chance
    searches: tuple[Search, ...] = ()  # it uses the last whose number of balls has been reached


def unblocked(*worths: int) -> NDArray[np.int32]:
    """A table of worth for windows with one to four balls of a single colour, and no others.

    >>> unblocked(1, 2, 3, 4)[0, :, 0].tolist()
    [0, 1, 2, 3, 4, 1500]
    """
    worth = np.zeros((2, LINE + 1, LINE), np.int32)
    worth[:, 1:, 0] = *worths, FIVE
    return worth


@cache
def load_bot(name: str) -> Bot:
    """The bot of that name.

    >>> load_bot("greedy").worth[0, :, 0].tolist()
    [0, 1, 5, 25, 125, 1500]
    """
    if name not in BOTS:
        raise unknown("bot", name, BOTS)
    blank = np.zeros((FEATURES, HIDDEN), np.int32)
    if name == "random":
        return Bot(unblocked(0, 0, 0, 0), blank, shortlist=0)
    if name == "novice":
        return Bot(unblocked(1, 4, 9, 16), blank)
    if name == "greedy":
        return Bot(unblocked(1, 5, 25, 125), blank)
    worth = unblocked(0, 0, 0, 0)
    for own, others, *worths in _read("glines-worth.csv"):
        worth[:, own, others] = worths
    if name == "learner":
        return Bot(worth, blank)
    network = _read("glines-network.csv")
    if name == "expert":
        return Bot(worth, network, 24)
    return Bot(worth, network, 64, _PLANNER if name == "planner" else _MASTER)


def _read(name: str) -> NDArray[np.int32]:
    return np.loadtxt(data_path(name), np.int32, delimiter=",", skiprows=1)


def choose(board: Grid, preview: Sequence[int], bot: Bot, lapse: int, bot_stream: Stream) -> Move:
    """The bot's move, which is careless `lapse` times in CERTAIN.

    >>> board = [1, 1, 1, 1, 0, 0, 0, 0, 1] + [0] * 72
    >>> choose(board, [2, 3, 4], load_bot("greedy"), lapse=0, bot_stream=Stream(1))
    (8, 4)
    """
    if bot_stream.below(CERTAIN) < lapse or not bot.shortlist:
        moves = legal_moves(board)
        return moves[bot_stream.below(len(moves))]
    if bot.shortlist == 1:
        return shortlist(board, bot.worth, 1)[0]
    judged = _judge_moves(board, preview, bot, bot.shortlist)
    _, move = judged[0]
    if not bot.searches or _after(board, move)[1]:
        return move
    return _look_ahead(board, preview, bot, judged, bot_stream)


def _look_ahead(
    board: Grid,
    preview: Sequence[int],
    bot: Bot,
    judged: list[tuple[int, Move]],
    bot_stream: Stream,
) -> Move:
    """Successive halving: each round keeps the better half of the moves, and doubles the drops.

    All the moves meet the same imagined drops (common random numbers), so that their luck cancels.
    """
    search = [search for search in bot.searches if search.balls <= CELLS - board.count(0)][-1]
    least = judged[0][0] - search.margin
    totals = {move: PRIOR * value for value, move in judged[: search.finalists] if value >= least}
    moves = list(totals)
    if len(moves) == 1:
        return moves[0]
    drops = search.drops
    first = bot_stream.below(CERTAIN) * drops * (2**search.rounds - 1)
    for _ in range(search.rounds):
        if len(moves) == 1:
            break
        for move, sample in product(moves, range(first, first + drops)):
            cells, _ = _after(board, move)
            totals[move] += _rollout(cells, preview, bot, search.replies, Stream(scramble(sample)))
        moves = sorted(moves, key=totals.__getitem__, reverse=True)[: (len(moves) + 1) // 2]
        first += drops
        drops *= 2
    return moves[0]


def shortlist(board: Grid, worth: NDArray[np.int32], length: int) -> list[Move]:
    """The moves that add most to the worth of the windows, best first; the first of equals wins."""
    table = worth.tolist()

    def window_worth(cells: Grid, window: int) -> int:
        _, own, others = composition(_CONTENTS[window](cells))
        return int(table[window >= STRAIGHT][own][others])

    before = [window_worth(board, window) for window in range(len(WINDOWS))]

    def gain(move: Move) -> int:
        start, end = move
        cells = list(board)
        cells[start], cells[end] = 0, cells[start]
        return sum(window_worth(cells, w) - before[w] for w in {*THROUGH[start], *THROUGH[end]})

    return sorted(legal_moves(board), key=gain, reverse=True)[:length]


def _after(board: Grid, move: Move) -> tuple[list[int], int]:
    """The board after a move, before any drop, and the number of balls that it cleared."""
    start, end = move
    cells = list(board)
    cells[start], cells[end] = 0, cells[start]
    return cells, clear(cells, end)


def _judge_moves(
    board: Grid, preview: Sequence[int], bot: Bot, length: int
) -> list[tuple[int, Move]]:
    """The shortlist with the network's values, best first. If the first clears, all must."""
    moves = shortlist(board, bot.worth, length)
    if _after(board, moves[0])[1]:
        moves = [move for move in moves if _after(board, move)[1]]
    judged = [(judge(_after(board, move)[0], preview, bot.network), move) for move in moves]
    return sorted(judged, key=itemgetter(0), reverse=True)


def _rollout(
    board: list[int], preview: Sequence[int], bot: Bot, replies: int, samples: Stream
) -> int:
    """Let the preview fall on `board` at random, reply, and value what that leads to."""
    coming = [1 + samples.below(COLOURS) for _ in range(DROP)]
    for colour in preview:
        # Drawing until a cell is empty lands the balls alike on boards that are nearly alike.
        cell = samples.below(CELLS)
        while board[cell]:
            cell = samples.below(CELLS)
        board[cell] = colour
        clear(board, cell)
        if all(board):
            return DEFEAT
    while any(board):
        value, move = _judge_moves(board, coming, bot, replies)[0]
        board, cleared = _after(board, move)
        if not cleared:
            return value
    return judge(board, coming, bot.network)
