"""Best play, given strategies and skill, in the awkward cases."""

from fractions import Fraction

import pytest

import dicebook as db
from dicebook import Again, Choose, Draw, Game, Lose, Pass, Win
from dicebook.games import best_play, pig
from dicebook.games.graph import Policy
from dicebook.games.kernels import ints

both_ways = pytest.mark.parametrize("exact", [True, False])


def gamble_or_wait(wins, players=2):
    """Each turn a player may wait, or stake the game on a d6 that has `wins` winning faces."""

    def rule(state, roll):
        if state == "gamble":
            return Win() if roll <= wins else Lose()
        return Choose(wait=Pass("idle"), gamble=Again("gamble"))

    return Game(rule, "idle", players=players)


@both_ways
@pytest.mark.parametrize("players", [1, 2])
def test_waiting_is_no_better_than_a_good_or_a_fair_gamble(players, exact):
    for wins in (3, 5):
        solution = db.solve(gamble_or_wait(wins, players), exact=exact)
        assert solution.win[0] == pytest.approx(wins / 6)
        assert (solution.policy("gamble"), solution.mean_rolls) == ("gamble", pytest.approx(2))


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("run", [db.solve, db.simulate])
def test_best_play_that_waits_for_ever_is_refused(players, run):
    with pytest.raises(db.DicebookError, match=r"stalls for ever at .*'idle'"):
        run(gamble_or_wait(2, players))
    assert db.solve(gamble_or_wait(2, players), "random").draw == 0


@both_ways
def test_the_leader_must_gamble_because_the_other_can_wait(exact):
    def rule(state, roll):
        if state == "ahead":
            return Choose(wait=Pass("behind"), gamble=Again("gamble"))
        if state == "behind":
            return Choose(resign=Lose(), wait=Pass("ahead"))
        return Win() if roll > 2 else Lose()

    solution = db.solve(Game(rule, "behind"), exact=exact)
    assert solution.win[1] == pytest.approx(2 / 3) and solution.mean_turns == pytest.approx(2)


@pytest.mark.parametrize("players", [1, 2])
def test_the_search_finds_a_stall_that_its_first_guess_missed(players, monkeypatch):
    def always_gamble(graph, aim, stalls):
        return Policy(ints(len(graph) * graph.players, 1))

    monkeypatch.setattr(best_play, "_first_guess", always_gamble)
    with pytest.raises(db.DicebookError, match="stalls for ever"):
        db.solve(gamble_or_wait(2, players))


@both_ways
def test_a_tie_goes_to_the_first_option(exact):
    def rule(state, roll):
        if state == "slow":
            return Win() if roll == 6 else Again("slow") if roll > 1 else Again(None)
        return Choose(slow=Again("slow"), quick=Win())

    assert db.solve(Game(rule), exact=exact).policy("slow") == "slow"


def test_a_draw_is_taken_rather_than_a_stall_of_the_same_worth():
    game = Game(lambda state, roll: Choose(wait=Pass(None), lose=Lose(), draw=Draw()))
    assert db.solve(game).draw == 1


def test_best_play_counts_wins_less_losses():
    def rule(state, roll):
        if state == "safe":
            return Win() if roll <= 2 else Draw()
        return Win() if roll <= 3 else Lose()

    game = Game(rule, Choose(bold="bold", safe="safe"))
    solution = db.solve(game)
    assert solution.worth(game.start) == {"bold": 0, "safe": Fraction(1, 3)}
    assert (solution.win, solution.draw) == ((Fraction(1, 3), 0), Fraction(2, 3))
    assert solution.at(game.start, player=1).win == (0, Fraction(1, 3))


def test_a_lone_player_can_lose_and_has_skill():
    game = Game(lambda state, roll: Choose(a=Win() if roll > 2 else Draw(), b=Lose()), players=1)
    random = db.solve(game, "random")
    assert (random.win, random.lose) == ((Fraction(1, 3),), (Fraction(1, 2),))
    assert db.skill(game) == Fraction(2, 3) - Fraction(-1, 6)


def test_choices_inside_choices_and_outcomes_before_a_roll():
    opening = Choose(resign=Lose(), play=Choose(low=2, high=5))
    game = Game(lambda need, roll: Win() if roll >= need else Choose(a=Choose(b=Lose())), opening)
    assert db.solve(game).win[0] == Fraction(5, 6)
    random = db.solve(game, "random")
    assert random.lengths("rolls").pmf == {0: Fraction(1, 2), 1: Fraction(1, 2)}
    assert db.simulate(game, 100_000, 1, "random").mean_rolls == pytest.approx(0.5, abs=0.01)


def test_the_choice_before_a_roll_belongs_to_the_next_player():
    game = Game(lambda s, roll: Pass(Choose(win=1, lose=2)) if not s else [Win(), Lose()][s - 1])
    assert db.solve(game).win == (0, 1)


def test_a_strategy_sees_the_state_that_includes_the_last_roll():
    seen = set()

    def greedy(state, options):
        seen.add(state)
        assert options["roll"] == Again(state)
        return "roll"

    db.solve(pig(goal=4), greedy)
    assert seen == {(0, 0, 2), (0, 0, 3), *((0, theirs, t) for theirs in (2, 3) for t in (2, 3))}


@pytest.mark.parametrize(
    ("strategies", "message"),
    [
        ("randm", "Did you mean 'random'"),
        (["best"], "list of 2"),
        (20, "A strategy is"),
        (lambda state, options: "stop", "returned 'stop'.*'hold', 'roll'"),
        (lambda state, options: options["hold"], "name of an option"),
        (lambda state, options: 1 / 0, r"state \(0, 0, 2\).*ZeroDivisionError"),
    ],
)
@pytest.mark.parametrize("run", [db.solve, db.simulate])
def test_a_bad_strategy_is_named(strategies, message, run):
    with pytest.raises(db.DicebookError, match=message):
        run(pig(5), strategies=strategies)


def test_strategies_that_never_end_the_game():
    with pytest.raises(db.DicebookError, match="stalls for ever"):
        db.solve(gamble_or_wait(5), lambda state, options: "wait")


def test_asking_about_a_choice_that_is_not_there():
    solution = db.solve(pig(10))
    assert solution.worth(pig(10).rule((0, 0, 0), 4)) == solution.worth((0, 0, 4))
    for choice in ((0, 0, 1), [0, 0, 4], Choose(a=Win()), Choose(a=[]), None):
        with pytest.raises(db.DicebookError, match="no choice at"):
            solution.policy(choice)


@pytest.mark.slow
def test_skill_in_floats_is_zero_when_the_options_are_alike():
    def rule(left, roll):
        return Win() if roll >= left else Choose(a=Pass(left - roll), b=Pass(left - roll))

    assert db.skill(Game(rule, 3000)) == 0


@both_ways
def test_a_tie_goes_to_the_first_option_in_a_reply_too(exact):
    def rule(state, roll):
        if state == "slow":
            return Win() if roll == 6 else Again("slow") if roll > 1 else Again(None)
        return Choose(slow=Again("slow"), quick=Win()) if roll > 1 else Win()

    assert db.solve(Game(rule), ["exploit", "random"], exact=exact).policy("slow") == "slow"


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize("faces", [6, 12, 1000])
def test_a_tie_goes_to_the_first_option_however_long_that_takes(faces, exact):
    pace = db.Choose(slow="slow", fast="fast")

    def rule(state, roll):
        return db.Win() if state == "fast" or roll == 1 else db.Again(state)

    solution = db.solve(db.Game(rule, pace, f"d{faces}", players=1), exact=exact)
    assert (solution.policy(pace), solution.mean_rolls) == ("slow", pytest.approx(faces))
