"""A recorded game of Glines as one piece of HTML that needs nothing from outside.

The page holds one still position, made of plain boxes with inline styles, because an untrusted
notebook strips scripts, style sheets and SVG. `replay.js` adds the controls where scripts run.
"""

import json
from html import escape
from pathlib import Path

from dicebook.display import NOT_MATHS, plural
from dicebook.errors import whole_number
from dicebook.glines.playing import Record
from dicebook.glines.rules import CELLS, SIDE
from dicebook.plots.glines import BALLS, CELL_FILL, GRID, path

_PATH_FILL = "#b9b9b9"
# Ten boxes fill a row. Type is sized by the board's width (cqw), or in pixels where that is lost.
_BOX = (
    "display:inline-block;vertical-align:middle;box-sizing:border-box;width:10%;text-align:center"
)
_CELL = f"{_BOX};padding:0.6%;border:1px solid {GRID}"
_BALL = (
    "display:block;border-radius:50%;font-weight:bold;font-size:16px;font-size:5cqw;"
    "height:26px;height:8.3cqw;line-height:26px;line-height:8.3cqw"
)


def replay(game: Record, start: int | None = None) -> str:
    """HTML for stepping through `game`, opening after `start` moves (by default, none).

    >>> from dicebook.glines import record
    >>> ">Before move 1 of 113" in replay(record("greedy", seed=1))
    True
    """
    last = len(game.moves)
    start = 0 if start is None else whole_number(start, "start", most=last)
    frames = [_frame(game, index) for index in range(last + 1)]
    balls = [[ball.fill, ball.glyph, ball.ink] for ball in BALLS]
    data = {"start": start, "balls": balls, "fills": [CELL_FILL, _PATH_FILL], "frames": frames}
    cells, way, words = frames[start]
    boxes = [_box(int(colour), index in way) for index, colour in enumerate(cells)]
    board = _row("", [_label(column + 1) for column in range(SIDE)])
    for row in range(SIDE):
        board += _row(row + 1, boxes[SIDE * row : SIDE * (row + 1)])
    script = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    return (
        f'<div class="dicebook-replay {NOT_MATHS}" role="group" '
        'style="width:460px;max-width:100%;container-type:inline-size" '
        f'aria-label="A simulated game of Glines, played by the {escape(game.bot)} bot" '
        f"data-game='{json.dumps(data, separators=(',', ':'), ensure_ascii=False)}'>"
        f'<div role="img" aria-label="The board, with the path of the next move shaded">{board}'
        f'<div style="margin:6px 0;text-align:right">Next to fall {"".join(boxes[CELLS:])}</div>'
        f'</div><div role="status" style="min-height:4.5em;line-height:1.5">{words}</div>'
        f"</div><script>\n{script}</script>"
    )


def _row(number: int | str, boxes: list[str]) -> str:
    return f'<div style="white-space:nowrap;line-height:0">{_label(number)}{"".join(boxes)}</div>'


def _label(number: int | str) -> str:
    return f'<span class="replay-number" style="{_BOX};line-height:24px">{number}</span>'


def _frame(game: Record, index: int) -> tuple[str, list[int], str]:
    """A position's cells and then its preview, the path of its move, and both in words."""
    board = game.boards[index].ravel().tolist()
    score = game.scores[index]
    last = len(game.moves)
    cells = "".join(map(str, [*board, *game.previews[index]]))
    if index == last:
        return cells, [], f"The board is full after {plural(last, 'move')}. Score {score:,}."
    move = game.moves[index]
    (row, column), (to_row, to_column) = move
    ball = BALLS[board[SIDE * row + column] - 1]
    gain = game.scores[index + 1] - score
    reward = f", for {gain:,} points" if gain else ""
    words = (
        f"Before move {index + 1:,} of {last:,}. Score {score:,}. The {ball.mark} ball in row "
        f"{row + 1}, column {column + 1} goes to row {to_row + 1}, column {to_column + 1}{reward}."
    )
    return cells, [SIDE * r + c for r, c in path(board, move)], words


def _box(colour: int, on_path: bool) -> str:
    fill = _PATH_FILL if on_path else CELL_FILL
    if colour:
        ball = BALLS[colour - 1]
        look = f"{_BALL};background-color:{ball.fill};color:{ball.ink}"
        inside = f'<span style="{look}">{ball.glyph}</span>'
    else:
        inside = f'<span style="{_BALL}"></span>'
    return f'<span class="replay-cell" style="{_CELL};background-color:{fill}">{inside}</span>'
