from fractions import Fraction

import numpy as np
import pytest
from matplotlib.patches import FancyBboxPatch, Polygon

from dicebook import DicebookError
from dicebook.games import Board
from dicebook.plots.digest import digest
from dicebook.plots.games import board


def cells(fig, bold=False):
    """Each text on the board, with the column and row of the square that it is on."""
    return {
        text.get_text(): tuple(round(place) for place in text.get_position())
        for text in fig.axes[0].texts
        if (text.get_weight() == "bold") == bold
    }


def test_the_track_winds_from_the_bottom_left():
    where = cells(board({}))
    assert len(set(where.values())) == 100
    corners = [where[square] for square in ("1", "10", "11", "20", "91", "100")]
    assert corners == [(0, 0), (9, 0), (9, 1), (0, 1), (9, 9), (0, 9)]


@pytest.mark.parametrize("squares", [2, 7, 30, 101])
def test_any_board_has_each_square_next_to_the_last(squares):
    where = cells(board({}, squares=squares))
    track = np.array([where[str(square)] for square in range(1, squares + 1)])
    assert len(where) == squares
    assert (np.abs(np.diff(track, axis=0)).sum(axis=1) == 1).all()


def test_a_value_is_written_on_its_square_and_more_is_darker():
    fig = board({}, {0: 99, 1: Fraction(7, 2), 5: 1.26}, squares=9)
    assert cells(fig, bold=True) == {"3.5": (0, 0), "1.3": (1, 1)}
    tiles = [patch for patch in fig.axes[0].patches if isinstance(patch, FancyBboxPatch)]
    assert sum(tiles[0].get_facecolor()) < sum(tiles[4].get_facecolor())


@pytest.mark.parametrize("jumps", [{1: 9}, {9: 1}])
def test_a_jump_reaches_both_of_its_squares(jumps):
    patches = board(jumps, squares=9).axes[0].patches
    points = np.concatenate([patch.get_xy() for patch in patches if isinstance(patch, Polygon)])
    assert set(map(tuple, points.round().astype(int).tolist())) >= {(0, 0), (2, 2)}


def test_the_digest_tells_a_snake_from_a_ladder_and_one_value_from_another():
    boards = [({2: 8}, {1: 1}), ({8: 2}, {1: 1}), ({2: 7}, {1: 1}), ({2: 8}, {1: 2})]
    digests = [digest(board(*each, squares=9)) for each in [*boards, boards[0]]]
    assert len(set(digests)) == len(boards)
    assert digests[0] == digests[-1]


def test_a_board_brings_its_size_and_a_snake_may_lead_to_the_start():
    jumps = {3: 22, 27: 0}
    ways = board(Board(jumps, size=30)), board(jumps | {30: 30}), board(jumps, squares=30)
    assert len({digest(fig) for fig in ways}) == 1
    assert [text.get_text() for text in ways[0].axes[0].texts][-2:] == ["30", "Start"]


@pytest.mark.parametrize("jumps", [{3: -1}, {0: 5}, {5: 101}])
def test_a_jump_off_the_board_is_refused(jumps):
    with pytest.raises(DicebookError, match="two squares from 1 to 100"):
        board(jumps)


@pytest.mark.parametrize("squares", [1, 401, 2.5, "100"])
def test_a_board_that_cannot_be_drawn_is_refused(squares):
    with pytest.raises(DicebookError, match="squares must be a whole number"):
        board({}, squares=squares)
