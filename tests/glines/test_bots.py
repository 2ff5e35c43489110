"""The compiled bots against their plain twins, move for move."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dicebook as db
from dicebook.glines import bots, compiled, features
from dicebook.glines.chance import CERTAIN, CHOICES, DROPS, Stream, key
from dicebook.glines.engine import Position
from dicebook.glines.rules import RULE_SETS

pytestmark = pytest.mark.slow


@st.composite
def boards(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    colours, crowd = draw(st.integers(2, 7)), draw(st.integers(0, 10)) / 10
    board = rng.integers(1, colours + 1, 81) * (rng.random(81) < crowd)
    board[rng.choice(81, 2, replace=False)] = 0, 1
    return board.astype(np.uint8)


def plain_game(name, rules, seed, lapse, most=None):
    position = Position(RULE_SETS[rules], Stream(key(seed, 0, DROPS)))
    bot, stream, moves = bots.load_bot(name), Stream(key(seed, 0, CHOICES)), []
    while not position.over and len(moves) != most:
        start, end = bots.choose(position.board, position.preview, bot, lapse, stream)
        position.move(start, end)
        moves.append(81 * start + end)
    return position.score, moves, position.board


@pytest.mark.parametrize(
    ("name", "rules", "lapse", "most"),
    [
        ("random", "glines-2000", 0, None),
        ("random", "five-or-more", 0, None),
        ("novice", "five-or-more", 0, None),
        ("greedy", "glines-2000", 0, None),
        ("learner", "five-or-more", 0.2, None),
        ("expert", "glines-2000", 0.3, None),
        ("planner", "glines-2000", 0.9, None),
    ],
)
def test_twins_play_the_same_game(name, rules, lapse, most):
    parts = round(lapse * CERTAIN)
    game, score, moves = compiled.BotGame(name, rules, 7, 0, parts), 0, []
    while not game.over and len(moves) != most:
        points, _, move = game.advance(1)
        score += points
        moves.append(move)
    played = score, moves, game.board.tolist()
    assert played == plain_game(name, rules, 7, parts, most)


@pytest.mark.release
@pytest.mark.parametrize("turn", [5, 40, 70, 100, 110])
def test_twins_halve_their_finalists_alike(turn):
    """The master's search in small, since the plain twin would take minutes over the real one."""
    searches = tuple(
        search._replace(finalists=search.finalists // 4 + 2, drops=1, rounds=min(search.rounds, 3))
        for search in bots.load_bot("master").searches
    )
    bot, game = replace(bots.load_bot("master"), searches=searches), db.glines.record("greedy")
    board, preview = game.boards[turn].ravel(), game.previews[turn]
    stream, state = Stream(turn), np.array([turn], np.uint64)
    plain = bots.choose(board.tolist(), preview.tolist(), bot, 0, stream)
    move = compiled.choose(board.astype("u1"), preview.astype("u1"), compiled.pack(bot), 0, state)
    assert (divmod(move, 81), state[0]) == (plain, stream.state)


@settings(max_examples=40)
@given(boards(), st.integers(0, 2**32), st.sampled_from([1, 3, 64]))
def test_shortlists_agree_for_any_table_of_worth(board, seed, length):
    worth = np.random.default_rng(seed).integers(-10_000, 10_000, (2, 6, 5), np.int32)
    moves = compiled.shortlist(
        board, compiled.pack(replace(bots.load_bot("greedy"), worth=worth)), length
    )
    assert [divmod(move, 81) for move in moves] == bots.shortlist(board.tolist(), worth, length)


@given(boards(), st.lists(st.integers(1, 7), min_size=3, max_size=3))
def test_features_and_judgements_agree(board, preview):
    coming, network = np.array(preview, np.uint8), bots.load_bot("expert").network
    plain = features.features(board.tolist(), preview)
    assert sorted(compiled.features(board, coming)) == sorted(plain)
    judged = features.judge(board.tolist(), preview, network)
    assert compiled.judge(board, coming, network) == judged


@pytest.mark.parametrize("name", db.glines.BOTS[1:])
def test_every_thinking_bot_finishes_a_line(name):
    board = [3, 3, 0, 3, 3] + [0] * 74 + [5, 3]
    assert bots.choose(board, [1, 2, 4], bots.load_bot(name), 0, Stream(1)) == (80, 2)


def test_a_bots_own_chance_leaves_the_drops_alone():
    """However a bot uses its stream, each drop takes the same six numbers from the other."""
    games = [db.glines.record(bot, lapse=0.5) for bot in ("random", "greedy", "planner")]

    def previews(game):
        dropped = np.diff(np.count_nonzero(game.boards, axis=(1, 2))) > 0
        return game.previews[:-1][dropped][:15].tolist()

    assert previews(games[0]) == previews(games[1]) == previews(games[2])
