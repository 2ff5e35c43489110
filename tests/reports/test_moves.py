"""A player who follows the card of best moves plays as well as the solver."""

from dataclasses import dataclass
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dicebook as db
from dicebook.games.rules_file import read_rules
from dicebook.reports import moves


def within(value, spans):
    ends = [span.split(" to ") for span in spans.split(", ") if span != "–"]
    return any(int(span[0]) <= value <= int(span[-1]) for span in ends)


def look_up(table, **facts):
    """The options that a card gives, read as a player would."""
    rows, _, usual = table
    found = []
    for row in rows:
        if all(within(value, row[name]) for name, value in facts.items() if name in row):
            found += [row["Best option"]] if "Best option" in row else []
            for title, spans in row.items():
                option, _, name = title.removesuffix(" is").partition(", if ")
                found += [option] if name and within(facts[name], spans) else []
    return found or [usual]


def advice_for(game):
    return moves.cards(game, db.solve(game))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.dictionaries(
        st.tuples(*[st.integers(0, 4)] * 3), st.sampled_from("vwxyz"), min_size=1, max_size=30
    )
)
def test_a_card_gives_just_the_advice_that_it_was_made_from(advice):
    named = {tuple(zip("abc", values, strict=True)): best for values, best in advice.items()}
    table = moves._card("Now", ["a", "b", "c"], named)
    for (a, b, c), best in advice.items():
        assert look_up(table, a=a, b=b, c=c) == [best]


def test_the_card_of_the_worked_example_is_best_play():
    game = read_rules(db.data_path("example_game.py"))
    [card], solution = advice_for(game), db.solve(game)
    for level in solution.reachable:
        for roll in range(1, 7):
            worth = solution.worth(game.rule(level, roll))
            if len(set(worth.values())) > 1:
                told = look_up(card, **{"level": level, "the roll": roll})
                assert told == [max(worth, key=worth.get)]


def test_a_turn_of_pig_comes_to_one_threshold():
    def rule(turn, roll):
        if roll == 1 or turn > 30:
            return db.End()
        return db.Choose(hold=db.End(points=turn + roll), roll=db.Again(turn + roll))

    [card] = advice_for(db.Game(rule, 0, players=1))
    # At 20 the two options tie, so the card is silent.
    assert [list(row.values()) for row in card[0]] == [["2 to 19", "roll"], ["21 to 36", "hold"]]


def test_a_state_that_does_not_tell_the_choice_is_not_used_for_it():
    def rule(left, roll):
        return (
            db.Choose(keep=db.End(points=roll), again=db.Again(0)) if left else db.End(points=3.5)
        )

    [card] = advice_for(db.Game(rule, 1, players=1))
    assert card[0] == [
        {"the roll": "1 to 3", "Best option": "again"},
        {"the roll": "4 to 6", "Best option": "keep"},
    ]


def test_a_choice_within_a_choice_is_on_the_card():
    def rule(state, roll):
        inner = db.Choose(face=db.End(points=roll), three=db.End(points=3))
        return db.Choose(look=inner, leave=db.End(points=4))

    outer, inner = advice_for(db.Game(rule, players=1))
    assert look_up(outer, **{"the roll": 6}) == ["look"]
    assert look_up(inner, **{"the roll": 1}) == ["three"]


@pytest.mark.slow
def test_the_card_of_pig_shows_every_state_in_which_to_hold():
    solution = db.solve(game := db.games.pig(40))
    [card] = moves.cards(game, solution)
    holds = {each["roll"].state for each, best in solution.best_moves() if best == "hold"}
    assert len(holds) == 29 and len(card[0]) == 4  # Another 27 need a score of 1, which none has.
    for state in solution.reachable:
        told = look_up(card, **{f"state[{n}]": part for n, part in enumerate(state)})
        assert told == ["hold" if state in holds else "roll"]


def test_choices_before_a_roll_that_look_alike_are_told_by_what_is_on_offer():
    picks = [db.Choose(a=1, b=2), db.Choose(a=4, b=3)]
    game = db.Game(lambda n, r: db.End(points=n) if n else db.Pass(picks[r % 2]), 0, players=1)
    [(rows, _, usual)] = advice_for(game)
    assert [[*row.values()] for row in rows] == [[repr(picks[usual == "b"]), "ba"[usual == "b"]]]


class Named(NamedTuple):
    coins: int
    debt: int


@dataclass(frozen=True)
class Purse:
    coins: int


@pytest.mark.parametrize(
    ("state", "facts"),
    [
        (None, {}),
        (3, {"pos": 3}),
        ((1, 2), {"pos[0]": 1, "pos[1]": 2}),
        (Named(1, 2), {"coins": 1, "debt": 2}),
        (Purse(4), {"coins": 4}),
    ],
)
def test_the_parts_of_a_state_have_the_rules_own_names(state, facts):
    assert dict(moves._parts(state, "pos")) == facts
