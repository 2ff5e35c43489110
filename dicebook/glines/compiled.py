"""The compiled twin of `engine`, `bots` and `features`. Tests hold them equal, move for move.

Boards are arrays, a stream is an array that holds its state, and a move is the number
`start * CELLS + end`.

This is one file because Numba renews its cache only when the file of the cached function changes.
After changing anything that it takes from another module, save this file too.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicebook.glines import features as plain
from dicebook.glines import rules
from dicebook.glines.bots import DEFEAT, PRIOR, Bot, Search, load_bot
from dicebook.glines.chance import CERTAIN, CHOICES, DROPS, key
from dicebook.glines.features import BALL, KINDS, PROMISING, composition
from dicebook.glines.rules import CELLS, COLOURS, DROP, LINE, RULE_SETS, SIDE, STRAIGHT
from dicebook.jit import jit, subroutine
from dicebook.splitmix import STEP, scramble

Array = NDArray[Any]

# Two functions serve both engines as they stand. The other plain ones use sets and generators.
_scramble: Callable[[Any], Any] = subroutine(scramble)  # takes a numpy.uint64
output = subroutine(plain.output)


# The engine


def _padded(rows: Sequence[Sequence[int]], filler: int) -> Array:
    """Rows of unequal length as one array. Unsigned indices spare Numba a test for negatives."""
    width = max(map(len, rows))
    return np.array([[*row, *[filler] * (width - len(row))] for row in rows], np.uint8)


# The missing neighbours of a cell on the edge are a cell beyond the board, in no region.
_NEIGHBOURS = _padded(rules.NEIGHBOURS, CELLS)
_STRIDES = np.array([SIDE * down + right for down, right in rules.DIRECTIONS])
_ROOM = np.array([[[len(side) for side in sides] for sides in rays] for rays in rules.RAYS])


@subroutine
def below(stream: Array, limit: int) -> int:
    stream[0] += np.uint64(STEP)
    half = np.uint64(32)  # Numba would make a float of a signed and an unsigned number together
    return int(np.int64((_scramble(stream[0]) >> half) * np.uint64(limit) >> half))


@subroutine
def _count(cells: Array, colour: int) -> int:
    count = 0
    for cell in range(len(cells)):
        count += cells[cell] == colour
    return count


@subroutine
def count_empty(board: Array) -> int:
    return _count(board, 0)


@subroutine
def _run_length(board: Array, cell: int, stride: int, room: int) -> int:
    length = 0
    while length < room and board[cell + (length + 1) * stride] == board[cell]:
        length += 1
    return length


@subroutine
def _clear(board: Array, cell: int) -> int:
    cleared = 0
    for direction in range(len(_STRIDES)):
        stride = _STRIDES[direction]
        ahead = _run_length(board, cell, stride, _ROOM[cell, direction, 0])
        behind = _run_length(board, cell, -stride, _ROOM[cell, direction, 1])
        if behind + 1 + ahead >= LINE:
            cleared += behind + ahead
            for step in range(-behind, ahead + 1):
                if step:  # the ball itself stays until every direction has been looked at
                    board[cell + step * stride] = 0
    if cleared:
        board[cell] = 0
        cleared += 1
    return cleared


@subroutine
def _land(board: Array, colour: int, drops: Array) -> int:
    skip = below(drops, count_empty(board))  # so many empty cells come before it
    cell = -1
    while skip >= 0:
        cell += 1
        skip -= board[cell] == 0
    board[cell] = colour
    return cell


@subroutine
def _draw_preview(preview: Array, drops: Array) -> None:
    for ball in range(DROP):
        preview[ball] = 1 + below(drops, COLOURS)


@subroutine
def drop(board: Array, preview: Array, drops: Array, points: Array) -> int:
    """Let the previewed balls fall, and return what their lines are worth."""
    worth = 0
    for ball in range(DROP):
        worth += int(points[_clear(board, _land(board, preview[ball], drops))])
        if count_empty(board) == 0:
            return worth
    _draw_preview(preview, drops)
    return worth


@subroutine
def set_out(board: Array, preview: Array, drops: Array, opening: int, points: Array) -> None:
    board[:] = 0
    for _ in range(opening):
        _land(board, 1 + below(drops, COLOURS), drops)
    _draw_preview(preview, drops)
    if not opening:
        drop(board, preview, drops, points)


@subroutine
def shift(board: Array, move: int) -> int:
    """Make the move `start * CELLS + end`, clear its lines, and count their balls."""
    start, end = divmod(move, CELLS)
    board[end] = board[start]
    board[start] = 0
    return _clear(board, end)


@subroutine
def turn(
    board: Array, preview: Array, move: int, drops: Array, points: Array, drops_score: bool
) -> int:
    """Play a move and all that follows it, and return the points earned."""
    cleared = shift(board, move)
    dropped = 0 if cleared else drop(board, preview, drops, points)
    while count_empty(board) == CELLS:
        dropped += drop(board, preview, drops, points)
    return int(points[cleared]) + (dropped if drops_score else 0)


@subroutine
def _regions(board: Array) -> tuple[Array, Array, Array]:
    """Part the empty cells into regions, within which a ball can go anywhere.

    Returns each cell's region (from 1; 0 for a ball), each region's size, and the empty cells in
    the order in which a breadth-first search found them.
    """
    region = np.zeros(CELLS + 1, np.uint8)
    sizes = np.zeros(CELLS, np.uint8)
    queue = np.empty(CELLS, np.uint8)
    count = done = found = 0
    for first in range(CELLS):
        if board[first] or region[first]:
            continue
        count += 1
        region[first] = count
        queue[found] = first
        found += 1
        while done < found:
            for side in range(4):
                cell = _NEIGHBOURS[queue[done], side]
                if cell < CELLS and not board[cell] and not region[cell]:
                    region[cell] = count
                    queue[found] = cell
                    found += 1
            sizes[count] += 1
            done += 1
    return region, sizes[: count + 1], queue[:found]


@subroutine
def _beside(region: Array, cell: int, number: int) -> bool:
    """Whether a cell is next to the region with that number."""
    for side in range(4):  # noqa: SIM110 (Numba compiles no generator expression)
        if region[_NEIGHBOURS[cell, side]] == number:
            return True
    return False


@subroutine
def _random_move(board: Array, bot_stream: Array) -> int:
    region, _, _ = _regions(board)
    empty = np.flatnonzero(board == 0)
    moves = [
        start * CELLS + end
        for start in range(CELLS)
        for end in empty
        if board[start] and _beside(region, start, region[end])
    ]
    return int(moves[below(bot_stream, len(moves))])


# The shortlist. A window's worth depends only on its mix of colours, so tables by mix hold what
# a ball gains by entering or leaving a window.

_WINDOWS = np.array(rules.WINDOWS, np.uint8)
_THROUGH = _padded(rules.THROUGH, 0)
_CROSSINGS = np.array([len(windows) for windows in rules.THROUGH])
_MIXES = list(combinations_with_replacement(range(COLOURS + 1), LINE))  # the first is empty
_MIX_NUMBERS = {mix: number for number, mix in enumerate(_MIXES)}
COMPOSITIONS = np.array([composition(mix) for mix in _MIXES])
_WORST = -(2**40)  # below any gain or value


def _swap(mix: tuple[int, ...], old: int, new: int) -> int:
    """The number of a mix after one `old` cell turns `new`; its own, if it has no such cell."""
    cells = list(mix)
    if old in cells:
        cells[cells.index(old)] = new
    return _MIX_NUMBERS[tuple(sorted(cells))]


# By mix and colour, the mix with one ball more, and with one fewer.
_CONTENTS = range(COLOURS + 1)
_WITH = np.array([[_swap(mix, 0, colour) for colour in _CONTENTS] for mix in _MIXES], np.uint16)
_WITHOUT = np.array([[_swap(mix, colour, 0) for colour in _CONTENTS] for mix in _MIXES])


class PackedBot(NamedTuple):
    """A `Bot` in the form that Numba takes."""

    entering: Array  # what a ball adds to a window's worth, by [on a diagonal, mix, colour]
    leaving: Array
    network: Array
    shortlist: int
    searches: Array  # a row for each, with the fields of `Search`


def pack(bot: Bot) -> PackedBot:
    _, own, others = COMPOSITIONS.T
    worth = bot.worth[:, own, others]
    entering = np.ascontiguousarray(worth[:, _WITH] - worth[:, :, None])
    leaving = np.ascontiguousarray(worth[:, _WITHOUT] - worth[:, :, None])
    searches = np.array(bot.searches, np.int64).reshape(-1, len(Search._fields))
    return PackedBot(entering, leaving, bot.network, bot.shortlist, searches)


@subroutine
def window_mixes(board: Array) -> Array:
    mixes = np.empty(len(_WINDOWS), np.uint16)
    for window in range(len(_WINDOWS)):
        mix = np.uint16(0)
        for place in range(LINE):
            mix = _WITH[mix, board[_WINDOWS[window, place]]]
        mixes[window] = mix
    return mixes


@subroutine
def _insert(values: Array, moves: Array, place: int, value: int, move: int) -> None:
    """A step of insertion sort: add a move to the first `place`, which are in falling order."""
    while place and value > values[place - 1]:
        values[place], moves[place] = values[place - 1], moves[place - 1]
        place -= 1
    values[place], moves[place] = value, move


@subroutine
def _entering_gains(mixes: Array, entering: Array) -> Array:
    """By cell and colour, what a new ball there would add to the worth of the windows."""
    gains = np.zeros((CELLS, COLOURS + 1), np.int32)
    for window in range(len(_WINDOWS)):
        diagonal, mix = int(window >= STRAIGHT), mixes[window]
        for place in range(LINE):
            cell = _WINDOWS[window, place]
            for colour in range(COLOURS + 1):
                gains[cell, colour] += entering[diagonal, mix, colour]
    return gains


@subroutine
def shortlist(board: Array, bot: PackedBot, length: int) -> Array:
    """A move gains what its ball gains by leaving one cell, and by entering another.

    Windows that hold both cells keep their mix, so what was counted for them is taken back.
    """
    region, _, _ = _regions(board)
    empty = np.flatnonzero(board == 0).astype(np.uint8)
    mixes = window_mixes(board)
    by_entering = _entering_gains(mixes, bot.entering)
    gains, moves = np.full(length, _WORST), np.full(length, -1)
    to_beat = _WORST
    shared = np.zeros(CELLS, np.int32)
    for start in range(CELLS):
        colour = board[start]
        if not colour:
            continue
        by_leaving = 0
        shared[:] = 0  # for each end, the gains counted in the windows that it shares with start
        for crossing in range(_CROSSINGS[start]):
            window = _THROUGH[start, crossing]
            entry = int(window >= STRAIGHT), mixes[window], colour
            by_leaving += bot.leaving[entry]
            both = bot.leaving[entry] + bot.entering[entry]
            for place in range(LINE):
                shared[_WINDOWS[window, place]] += both
        for end in empty:
            gain = by_leaving + by_entering[end, colour] - shared[end]
            if gain > to_beat and _beside(region, start, region[end]):
                _insert(gains, moves, length - 1, gain, start * CELLS + int(end))
                to_beat = gains[-1]
    return moves[moves >= 0]


# The network

_RING, _PLACE = np.array(plain.RING, np.uint8), np.array(plain.PLACE, np.uint8)
# By mix, its place in KINDS, or one beyond the last.
_KIND = np.array([[*KINDS, (own, others)].index((own, others)) for _, own, others in COMPOSITIONS])


@subroutine
def _survey(board: Array, region: Array, regions: int) -> tuple[Array, Array, Array]:
    """Each cell's empty neighbours, the regions beside it, and each region's border by colour."""
    open_sides = np.zeros(CELLS, np.uint8)
    beside = np.zeros((CELLS, regions), np.bool_)
    border = np.zeros((regions, COLOURS + 1), np.int64)
    for cell in range(CELLS):
        for side in range(4):
            near = region[_NEIGHBOURS[cell, side]]
            if near:
                open_sides[cell] += 1
                if not beside[cell, near]:
                    beside[cell, near] = True
                    border[near, board[cell]] += 1
    return open_sides, beside, border


@subroutine
def features(board: Array, preview: Array) -> list[tuple[int, int]]:
    """Each feature, as (colour, row). Training adds floats in this order, so it must stay."""
    region, sizes, empty = _regions(board)
    open_sides, beside, border = _survey(board, region, len(sizes))
    found = [(0, plain.CROWD[(CELLS - len(empty)) // 4])]
    for size in sizes[1:]:
        found.append((0, plain.REGION[min(size, 5 + size // 6, 11)]))
    for cell in empty:
        found.append((0, plain.SPACE[_RING[cell], open_sides[cell]]))

    largest = sizes.argmax()
    for colour in range(1, COLOURS + 1):
        found.append((colour, plain.STOCK[min(_count(board, colour), 15)]))
        found.append((colour, plain.MOBILE[min(border[largest, colour], 9)]))
        found.append((colour, plain.COMING[_count(preview, colour)]))

    for window, mix in enumerate(window_mixes(board)):
        kind, colour, own = _KIND[mix], COMPOSITIONS[mix, 0], COMPOSITIONS[mix, 1]
        if kind < len(KINDS):
            found.append((colour, plain.WINDOW[kind, _PLACE[window]]))
        if kind >= PROMISING:
            continue
        stuck = 0  # cells that cannot be put right
        short = False  # whether too few balls can reach some cell
        tightest = 4  # the fewest empty neighbours of a cell that is wrong
        for cell in _WINDOWS[window]:
            if board[cell] == colour:
                continue
            tightest = min(tightest, open_sides[cell])
            if board[cell]:
                if not beside[cell, largest]:
                    stuck += 1
                continue
            supply = border[region[cell], colour]
            for ball in _WINDOWS[window]:  # those in the window are needed where they are
                if board[ball] == colour and beside[ball, region[cell]]:
                    supply -= 1
            if supply == 0:
                stuck += 1
            if supply < LINE - own:
                short = True
        diagonal = int(window >= STRAIGHT)
        found.append((colour, plain.SUPPLY[kind, min(stuck, 3), int(short), diagonal]))
        found.append((colour, plain.ACCESS[kind, tightest, int(stuck > 0)]))
    return found


@subroutine
def hidden_units(found: list[tuple[int, int]], network: Array) -> Array:
    hidden = np.zeros((COLOURS + 1, network.shape[1]), network.dtype)
    for colour, row in found:
        for unit in range(network.shape[1]):
            hidden[colour, unit] += network[row, unit]
    return hidden


@subroutine
def judge(board: Array, preview: Array, network: Array) -> int:
    return int(output(hidden_units(features(board, preview), network))) + BALL * count_empty(board)


# The bots


@subroutine
def judge_moves(board: Array, preview: Array, bot: PackedBot, length: int) -> tuple[Array, Array]:
    """Values and moves, best first. If the first of the shortlist clears, all must."""
    moves = shortlist(board, bot, length)
    must_clear = shift(board.copy(), moves[0]) > 0
    values = np.empty(len(moves), np.int64)
    kept = 0
    for move in moves:
        cells = board.copy()
        if shift(cells, move) or not must_clear:
            _insert(values, moves, kept, judge(cells, preview, bot.network), move)
            kept += 1
    return values[:kept], moves[:kept]


@subroutine
def _rollout(board: Array, preview: Array, bot: PackedBot, replies: int, samples: Array) -> int:
    coming = preview.copy()
    _draw_preview(coming, samples)
    for ball in range(DROP):
        cell = below(samples, CELLS)
        while board[cell]:
            cell = below(samples, CELLS)
        board[cell] = preview[ball]
        _clear(board, cell)
        if count_empty(board) == 0:
            return DEFEAT
    while count_empty(board) < CELLS:
        values, moves = judge_moves(board, coming, bot, replies)
        if not shift(board, moves[0]):
            return int(values[0])
    return judge(board, coming, bot.network)


@subroutine
def choose(board: Array, preview: Array, bot: PackedBot, lapse: int, bot_stream: Array) -> int:
    if below(bot_stream, CERTAIN) < lapse or not bot.shortlist:
        return _random_move(board, bot_stream)
    if bot.shortlist == 1:
        return int(shortlist(board, bot, bot.shortlist)[0])
    values, moves = judge_moves(board, preview, bot, bot.shortlist)
    if not len(bot.searches) or shift(board.copy(), moves[0]):
        return int(moves[0])
    return _look_ahead(board, preview, bot, values, moves, bot_stream)


@subroutine
def _look_ahead(
    board: Array, preview: Array, bot: PackedBot, values: Array, moves: Array, bot_stream: Array
) -> int:
    row = len(bot.searches) - 1
    while bot.searches[row, 0] > CELLS - count_empty(board):
        row -= 1
    _, finalists, margin, drops, rounds, replies = bot.searches[row]
    count = 1
    while count < min(finalists, len(moves)) and values[count] >= values[0] - margin:
        count += 1
    if count == 1:
        return int(moves[0])
    first = below(bot_stream, CERTAIN) * drops * (2**rounds - 1)
    samples = np.empty(1, np.uint64)
    values *= PRIOR
    for _ in range(rounds):
        if count == 1:
            break
        for index in range(count):
            total = values[index]
            for sample in range(first, first + drops):
                cells = board.copy()
                shift(cells, moves[index])
                samples[0] = _scramble(np.uint64(sample))
                total += _rollout(cells, preview, bot, replies, samples)
            _insert(values, moves, index, total, moves[index])
        count = (count + 1) // 2
        first += drops
        drops *= 2
    return int(moves[0])


# A whole game


@jit
def _advance(
    state: tuple[Array, ...],
    scoring: tuple[int, Array, bool],
    bot: PackedBot,
    lapse: int,
    max_moves: int,
) -> tuple[int, int, int]:
    board, preview, drops, bot_stream = state
    opening, points, drops_score = scoring
    if count_empty(board) == CELLS:
        set_out(board, preview, drops, opening, points)
    earned = made = move = 0
    while made < max_moves and count_empty(board):
        move = choose(board, preview, bot, lapse, bot_stream)
        earned += turn(board, preview, move, drops, points, drops_score)
        made += 1
    return earned, made, move


@cache
def _prepare(bot: str, rule_set: str) -> tuple[tuple[int, Array, bool], PackedBot]:
    chosen = RULE_SETS[rule_set]
    return (chosen.opening, np.array(chosen.points), chosen.drops_score), pack(load_bot(bot))


class BotGame:
    """A bot's game in progress: its `board`, and the `preview` of the next colours."""

    def __init__(self, bot: str, rule_set: str, seed: int, game: int, lapse: int) -> None:
        self.board = np.zeros(CELLS, np.uint8)
        self.preview = np.zeros(DROP, np.uint8)
        drops = np.array([key(seed, game, DROPS)], np.uint64)
        bot_stream = np.array([key(seed, game, CHOICES)], np.uint64)
        self._state = (self.board, self.preview, drops, bot_stream)
        self._scoring, self._bot = _prepare(bot, rule_set)
        self._lapse = lapse
        self.advance(0)  # sets out the first balls

    @property
    def over(self) -> bool:
        """Whether the board is full."""
        return 0 not in self.board.tobytes()

    def advance(self, max_moves: int) -> tuple[int, int, int]:
        """Play on, at most until the board is full: the points, the moves made, and the last."""
        return _advance(self._state, self._scoring, self._bot, self._lapse, max_moves)
