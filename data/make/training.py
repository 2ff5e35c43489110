"""How the bots that learn got their weights.

The network learns by temporal differences: its value of each position is pulled towards what the
next few turns brought. From time to time a table of window worths is fitted to the network's
values. That table is the learner, and it draws up the shortlist from which the network picks.

Every draw is seeded, and floats are combined in a fixed order, so each run writes the same files.
"""

from collections import deque
from pathlib import Path

import numpy as np

from dicebook.files import write_whole
from dicebook.glines.bots import DEFEAT, FIVE, Bot, unblocked
from dicebook.glines.chance import DROPS, Stream, key
from dicebook.glines.compiled import (
    COMPOSITIONS,
    Array,
    PackedBot,
    below,
    count_empty,
    drop,
    features,
    hidden_units,
    judge_moves,
    output,
    pack,
    set_out,
    shift,
    window_mixes,
)
from dicebook.glines.features import BALL, FEATURES, HIDDEN
from dicebook.glines.rules import CELLS, COLOURS, DROP, LINE, RULE_SETS, STRAIGHT
from dicebook.jit import subroutine
from dicebook.progress import progress

SEED = 20_000_000  # far from the seeds of the stored campaigns
ROUNDS, TURNS = 160, 20_000
SHORTLIST = 16
DISCOUNT, TRACE = 0.95, 0.5  # the gamma and the lambda of TD(lambda)
BATCH = 128
REFIT = 32  # rounds between fits of the table
RULES = RULE_SETS["glines-2000"]
OPENING, POINTS = RULES.opening, np.array(RULES.points)

# The layers of the array that holds all that is being learned.
WEIGHTS, GRADIENT, MOMENTUM, VARIANCE, AVERAGE = range(5)


@subroutine
def self_play(bot: PackedBot, turns: int, drops: Array) -> tuple[Array, Array, Array, Array]:
    """Boards before and after the last move ahead of each drop, previews, and games' ends."""
    before, after = np.zeros((turns, CELLS), np.uint8), np.zeros((turns, CELLS), np.uint8)
    previews, ended = np.zeros((turns, DROP), np.uint8), np.zeros(turns, np.uint8)
    board, preview, turn = np.zeros(CELLS, np.uint8), np.zeros(DROP, np.uint8), 0
    while turn < turns:
        if count_empty(board) in (0, CELLS):
            set_out(board, preview, drops, OPENING, POINTS)
        for cell in range(CELLS):
            before[turn, cell] = board[cell]
        if not shift(board, judge_moves(board, preview, bot, bot.shortlist)[1][0]):
            for cell in range(CELLS):
                after[turn, cell] = board[cell]
            for ball in range(DROP):
                previews[turn, ball] = preview[ball]
            drop(board, preview, drops, POINTS)
            ended[turn] = count_empty(board) == 0
            turn += 1
    return before, after, previews, ended


@subroutine
def lambda_returns(boards: Array, previews: Array, ended: Array, weights: Array) -> Array:
    """What each value is pulled towards: the cells that the board then gained, discounted."""
    targets = np.zeros(len(boards))
    ahead = 0.0
    for turn in range(len(boards) - 1, -1, -1):
        value = output(hidden_units(features(boards[turn], previews[turn]), weights))
        if ended[turn]:
            targets[turn] = DEFEAT / BALL - count_empty(boards[turn])
        elif turn == len(boards) - 1:
            targets[turn] = value
        else:
            gained = count_empty(boards[turn + 1]) - count_empty(boards[turn])
            targets[turn] = gained + DISCOUNT * ahead
        ahead = TRACE * targets[turn] + (1 - TRACE) * value
    return targets


@subroutine
def add_gradient(board: Array, preview: Array, target: float, state: Array) -> None:
    found = features(board, preview)
    slopes = hidden_units(found, state[WEIGHTS])
    error = output(slopes) - target
    for unit in range(slopes.shape[1]):
        shared, slopes[0, unit] = slopes[0, unit], 0
        for colour in range(1, COLOURS + 1):
            active = shared + slopes[colour, unit] > 0
            slopes[colour, unit] = active * (2 * (unit & 1) - 1) * error
            slopes[0, unit] += slopes[colour, unit]
    for colour, row in found:
        for unit in range(slopes.shape[1]):
            state[GRADIENT, row, unit] += slopes[colour, unit]


@subroutine
def descend(
    boards: Array, previews: Array, targets: Array, state: Array, rate: float, draws: Array
) -> None:
    """Steps of Adam on random positions. A running average of the weights smooths their noise."""
    for _ in range(len(boards) // BATCH):
        for _ in range(BATCH):
            turn = below(draws, len(boards))
            add_gradient(boards[turn], previews[turn], targets[turn], state)
        for row in range(FEATURES):
            for unit in range(state.shape[2]):
                slope = state[GRADIENT, row, unit]
                state[GRADIENT, row, unit] = 1e-12  # never zero: tiny floats are slow
                state[MOMENTUM, row, unit] += 0.1 * (slope - state[MOMENTUM, row, unit])
                spread = 0.995 * state[VARIANCE, row, unit] + 0.005 * slope * slope + 1e-7
                state[VARIANCE, row, unit] = spread
                state[WEIGHTS, row, unit] -= rate * state[MOMENTUM, row, unit] / np.sqrt(spread)
                lag = state[WEIGHTS, row, unit] - state[AVERAGE, row, unit]
                state[AVERAGE, row, unit] += 0.003 * lag


@subroutine
def count_entries(board: Array, moves: Array) -> Array:
    """After each move, the number of windows with each entry in a flattened table of worth."""
    counts = np.zeros((len(moves), 2, LINE + 1, LINE))
    for index in range(len(moves)):
        cells = board.copy()
        shift(cells, moves[index])
        for window, mix in enumerate(window_mixes(cells)):
            _, own, others = COMPOSITIONS[mix]
            counts[index, int(window >= STRAIGHT), own, others] += 1
    return counts.reshape(len(moves), -1)


def fit_worth(boards: Array, previews: Array, bot: PackedBot) -> Array:
    """The table, in hundredths of a ball, that best explains the network's leading moves."""
    size = 2 * (LINE + 1) * LINE
    squares, products = np.eye(size), np.zeros(size)
    for board, preview in zip(boards, previews, strict=True):
        values, moves = judge_moves(board, preview, bot, 150)
        behind = (values - values[0]) / BALL
        weight = np.exp(behind / 1.5)
        counts = count_entries(board, moves)
        counts -= np.average(counts, axis=0, weights=weight)
        squares += counts.T * weight @ counts
        products += counts.T * weight @ behind
    fitted = np.linalg.solve(squares, products).reshape(2, LINE + 1, LINE)
    worth: Array = np.rint(100 * (fitted - fitted[:, :1, :1])).astype(np.int32)
    worth[:, LINE, 0] = FIVE
    return worth


def train(rounds: int = ROUNDS, turns: int = TURNS) -> tuple[Array, Array]:
    """The table of worth and the network, after `rounds` of self-play and gradient descent."""
    stream = Stream(key(SEED, 0, DROPS))
    state = np.zeros((5, FEATURES, HIDDEN), np.float32)
    state[WEIGHTS].flat = [(stream.below(2001) - 1000) / 15_000 for _ in range(FEATURES * HIDDEN)]
    state[VARIANCE] = 400
    draws = np.array([stream.state], np.uint64)
    worth, network = unblocked(1, 5, 25, 125), np.zeros((FEATURES, HIDDEN), np.int32)
    recent: deque[list[Array]] = deque(maxlen=10)
    with progress(rounds, "rounds") as bar:
        for done in range(1, rounds + 1):
            bot = pack(Bot(worth, network, SHORTLIST if done > 2 else 1))
            before, *practice = self_play(bot, turns, draws)
            recent.appendleft(practice)
            rate = 0.004 * (1.05 - done / rounds)
            for boards, previews, ended in list(recent)[::3]:
                targets = lambda_returns(boards, previews, ended, state[WEIGHTS])
                descend(boards, previews, targets, state, rate, draws)
            network = np.rint(BALL * state[AVERAGE]).astype(np.int32)
            if done % REFIT == 0 or done in (REFIT // 2, rounds):
                worth = fit_worth(before[::4], practice[1][::4], pack(Bot(worth, network)))
            bar.update()
    return worth, network


def write(folder: Path, worth: Array, network: Array) -> None:
    """Write the two files that `bots.load_bot` reads."""
    kinds = sorted({(own, others) for _, own, others in COMPOSITIONS.tolist()})
    tables = {
        "glines-worth.csv": [
            ("own", "others", "straight", "diagonal"),
            *((own, others, *worth[:, own, others]) for own, others in kinds),
        ],
        "glines-network.csv": [[f"unit{unit}" for unit in range(network.shape[1])], *network],
    }
    for name, rows in tables.items():
        write_whole(folder / name, "".join(",".join(map(str, row)) + "\n" for row in rows))
