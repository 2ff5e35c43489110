"""Snakes and Ladders: a board, read from a small table, and the game with its house rules."""

import csv
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from dicebook.errors import DicebookError, brief, unknown, whole_number
from dicebook.files import data_path
from dicebook.games.library import check_steps
from dicebook.games.rules import Again, Game, Outcome, Pass, Race, Win
from dicebook.rolls import read_die

_LARGEST_FILE = 1_000_000
_OVERSHOOTS = ("stay", "bounce", "win")


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """Squares 1 to `size`, with `jumps` from the foot of each ladder and the head of each snake.

    If no `size` is given it is 100, unless a jump from a square to itself marks that as the last.

    >>> Board({3: 22, 27: 1}, size=30).snakes, Board({3: 22, 30: 30}).size
    ({27: 1}, 30)
    """

    jumps: Mapping[int, int]
    size: int

    def __init__(self, jumps: Mapping[int, int], size: int | None = None) -> None:
        if not isinstance(jumps, Mapping):
            raise DicebookError(f"The jumps must be a mapping {{from: to}}, not {brief(jumps)}.")
        if size is None:
            size, *others = [start for start, end in jumps.items() if start == end] or [100]
            if others:
                raise DicebookError(f"Squares {size} and {others[0]} both lead to themselves.")
        size = whole_number(size, "The size of a board", 2)
        checked = {}
        for start, end in jumps.items():
            if (start, end) != (size, size):
                start = whole_number(start, "The start of a snake or ladder", 1, size - 1)
                checked[start] = whole_number(end, f"The end of the jump from {start}", 0, size)
        object.__setattr__(self, "size", size)
        object.__setattr__(self, "jumps", dict(sorted(checked.items())))

    @property
    def ladders(self) -> dict[int, int]:
        """The jumps that go up."""
        return {start: end for start, end in self.jumps.items() if end > start}

    @property
    def snakes(self) -> dict[int, int]:
        """The jumps that go down."""
        return {start: end for start, end in self.jumps.items() if end < start}

    def __repr__(self) -> str:
        return (
            f"<Board: squares {self.size}, ladders {len(self.ladders)}, snakes {len(self.snakes)}>"
        )


def read_board(path: str | os.PathLike[str] | None = None) -> Board:
    """Read a board from a table with the columns `from` and `to`; by default, the book's.

    A board has 100 squares, unless a row from a square to itself marks that square as the last.

    >>> read_board()
    <Board: squares 100, ladders 9, snakes 10>
    """
    if path is None:  # A browser can read this one, since it needs no library.
        _, *lines = csv.reader(data_path("snakes-and-ladders.csv").read_text("utf-8").splitlines())
        return Board({int(start): int(end) for start, end in lines})
    if not isinstance(path, str | os.PathLike):
        raise DicebookError(f"A board is a path, a Board or a mapping, not {brief(path)}.")
    from dicebook.scores.columns import numbers
    from dicebook.scores.rows import read_rows

    name = Path(path).name
    rows = read_rows(path, "from|to", limit=_LARGEST_FILE)
    starts, ends = rows.headed("from"), rows.headed("to")
    if len(starts) != 1 or len(ends) != 1:
        raise DicebookError(f"{name} must have a header that has `from` and `to`, once each.")
    # 3.000 may be three or three thousand, so a square must read the same with either mark.
    by_point = [numbers(column, ".").values.tolist() for column in starts + ends]
    by_comma = [numbers(column, ",").values.tolist() for column in starts + ends]
    jumps = {}
    for line, start, end, *again in zip(rows.lines, *by_point, *by_comma, strict=True):
        if [start, end] != again or start % 1 or end % 1:
            raise DicebookError(f"{name}, line {line}: `from` and `to` must be whole numbers.")
        if start in jumps:
            raise DicebookError(f"{name}, line {line}: square {start:.0f} already has a jump.")
        jumps[int(start)] = int(end)
    try:
        return Board(jumps)
    except DicebookError as error:
        raise DicebookError(
            f"{name}: {error} A row such as 120,120 marks the last square."
        ) from None


def snakes_and_ladders(
    board: Board | Mapping[int, int] | str | os.PathLike[str] | None = None,
    players: int = 1,
    *,
    overshoot: str = "stay",
    six_again: bool = False,
    three_sixes: bool = False,
    jump_after_bounce: bool = True,
    die: Any = "d6",
) -> Game | Race:
    """Snakes and Ladders from square 0: a `Game` for one player, and a `Race` for more.

    A roll past the last square is lost if `overshoot` is "stay", is counted back if it is "bounce",
    and ends the game if it is "win". Without `jump_after_bounce`, a token that bounces onto a snake
    stays there. With `six_again` the die's top face rolls again; with `three_sixes` too, a third in
    one turn ends the turn on square 1, without its ladder. The state is the square, or
    `(square, sixes)` while sixes are being counted.

    >>> from dicebook.games import solve
    >>> round(float(solve(snakes_and_ladders()).mean_turns), 4)
    39.2251
    """
    if not isinstance(board, Board):
        board = Board(board) if isinstance(board, Mapping) else read_board(board)
    if overshoot not in _OVERSHOOTS:
        raise unknown("rule for an overshoot", overshoot, _OVERSHOOTS)
    if not all(flag in (True, False) for flag in (six_again, three_sixes, jump_after_bounce)):
        raise DicebookError("six_again, three_sixes and jump_after_bounce must be True or False.")
    if three_sixes and not six_again:
        raise DicebookError("three_sixes needs six_again=True: without it a turn has one roll.")
    check_steps(die, least=0)
    move = partial(_move, board, overshoot, jump_after_bounce)
    six = max(read_die(die).faces)
    rule = partial(_snakes_and_ladders, move, board.size, six, six_again, three_sixes)
    race = Race(Game(rule, 0, die, players=1), players)
    return race.game if race.players == 1 else race


def _move(board: Board, overshoot: str, jump_after_bounce: bool, square: int, roll: int) -> int:
    target = square + roll
    if roll == 0 or (target > board.size and overshoot == "stay"):
        return square
    if target <= board.size:
        return board.jumps.get(target, target)
    if overshoot == "win":
        return board.size
    target = max(2 * board.size - target, 0)
    return board.jumps.get(target, target) if jump_after_bounce else target


def _snakes_and_ladders(
    move: Callable[[int, int], int], size: int, six: int, six_again: bool, three_sixes: bool,
    state: int | tuple[int, int], roll: int,
) -> Outcome:  # fmt: skip
    square, sixes = state if isinstance(state, tuple) else (state, 0)
    if roll == six and sixes == 2:
        return Pass(1)
    square = move(square, roll)
    if square == size:
        return Win()
    if roll == six and six_again:
        return Again((square, sixes + 1) if three_sixes else square)
    return Pass(square)
