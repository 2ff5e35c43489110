"""Games for points, the aims and seats: known values, and what is refused."""

import math
import pickle
import random
from dataclasses import replace
from fractions import Fraction

import pytest

import dicebook as db
from dicebook import Again, Choose, End, Game, Lose, Pass, Win
from dicebook.games import first_to_six, hold_at, pig, red_or_blue, six_or_match, snakes_and_ladders

both_ways = pytest.mark.parametrize("exact", [True, False])


def pig_turn(total, roll):
    if roll == 1:
        return End()
    hold = End(points=total + roll)
    return Choose(hold=hold, roll=Again(total + roll)) if total < 60 else hold


def pig_alone(state, roll):
    banked, turn = state[0], state[1] + roll
    if roll == 1:
        return Pass((banked, 0))
    if banked + turn >= 100:
        return Win()
    return Choose(hold=Pass((banked + turn, 0)), roll=Again((banked, turn)))


def test_one_turn_of_pig():
    solution = db.solve(Game(pig_turn, 0, players=1))
    assert (solution.aim, solution.draw) == ("points", 1)
    assert solution.points == (Fraction(492303203, 60466176),)
    assert solution.worth(19) == {"hold": 19, "roll": Fraction(115, 6)}
    law = solution.scores()
    assert ([*law.pmf], law.beyond, law.error) == ([0, *range(20, 26)], 0, 0)
    assert sum(total * chance for total, chance in law.pmf.items()) == solution.points[0]
    assert (law.quantile(0.5), law.quantile(1)) == (0, 25)
    assert repr(solution) == "<Solution: points 8.14179; 3.74725 rolls; 1 turns; exact>"
    played = db.simulate(Game(pig_turn, 0, players=1), 100, seed=1)
    assert all("<table>" in result._repr_html_() for result in (solution, played))


@pytest.mark.slow
def test_pig_alone_in_the_fewest_turns():
    game = Game(pig_alone, (0, 0), players=1, aim="fewest turns")
    best, at_20 = db.solve(game, exact=False), db.solve(game, hold_at_20, exact=False)
    assert (round(best.mean_turns, 7), round(at_20.mean_turns, 7)) == (12.5452324, 12.6367695)
    assert best.worth((0, 30))["hold"] == pytest.approx(1 + best.at((30, 0)).mean_turns)


def hold_at_20(state, options):
    return "hold" if state[1] >= 20 else "roll"


@both_ways
def test_stalling_within_a_turn_saves_no_turns(exact):
    def rule(left, roll):
        return Choose(dither=Again(left), go=Pass(left - 1) if left else Win())

    solution = db.solve(Game(rule, 3, players=1, aim="fewest turns"), exact=exact)
    assert solution.mean_turns == pytest.approx(4)


def test_left_center_right_skips_a_player_without_chips():
    def rule(chips, faces):
        mine, left, right = chips
        chips = (
            mine - len(faces) + faces.count("."),
            left + faces.count("L"),
            right + faces.count("R"),
        )
        holders = [seat for seat in range(3) if chips[seat]]
        if len(holders) == 1:
            return Win(seat=holders[0])
        seat = next(seat for seat in holders if seat)
        return Pass(chips[seat:] + chips[:seat], seat=seat)

    dice = {n: db.pool(*[list("LCR...")] * n) for n in (1, 2, 3)}
    solution = db.solve(Game(rule, (3, 3, 3), lambda chips: dice[min(chips[0], 3)], 3), exact=False)
    assert [round(chance, 6) for chance in solution.win] == [0.306843, 0.328019, 0.365138]
    assert round(solution.mean_turns, 6) == 17.515886


@pytest.mark.slow
def test_a_reply_to_a_weak_player_beats_best_play_and_has_its_own_policy():
    game = pig(15)
    reply, best = (db.solve(game, [hold_at(5), how]) for how in ("exploit", "best"))
    assert reply.win[1] > best.win[1]
    assert any(reply.policy(choice) != best.policy(choice) for choice in reply.choices)
    with pytest.raises(db.DicebookError, match="Only one seat"):
        db.solve(game, "exploit")


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("run", [db.solve, db.simulate, db.skill])
def test_points_without_bound_are_refused_with_their_loop(run, players):
    def rule(state, roll):
        if state == "pump":
            return Again("tap", points=2)
        return Choose(stop=End(points=50), go=Again("pump", points=-1))

    with pytest.raises(db.DicebookError, match=r"without bound.*loop of.*'pump'"):
        run(Game(rule, "tap", players=players))
    assert db.solve(Game(rule, "tap", players=players, aim="fewest points"), "random").draw == 1


def test_the_faintest_chance_of_endless_points_is_refused():
    def rule(run, roll):
        if run == 30:
            return Choose(stop=End(), go=Again(30, points=1))
        return Again(run + 1) if roll == 6 else End()

    with pytest.raises(db.DicebookError, match="without bound"):
        db.solve(Game(rule, Choose(safe=End(points=1), long_shot=0), players=1))


@both_ways
def test_loops_that_best_play_avoids_are_no_fault(exact):
    def offer(state, roll):
        if state == "pump":
            return Choose(stop=End(), go=Again("pump", points=1))
        return Choose(hand_over=Pass("pump"), keep=End(points=-4))

    def fair_bets(state, roll):
        return (
            Again(None, points=5 if roll == 6 else -1) if state else Choose(bet=Again(1), go=End())
        )

    assert db.solve(Game(offer), exact=exact).points == (-4, 0)
    assert db.solve(Game(fair_bets, players=1), exact=exact).points == (0,)


def test_totals_that_rise_and_fall():
    def bet(purse, step):
        return Again(purse + step, points=step) if 0 < purse + step < 12 else End(points=step)

    law = db.solve(Game(bet, 3, [-1, 1], players=1)).scores()
    assert law.pmf == pytest.approx({-3: 0.75, 9: 0.25}, abs=law.error) and law.error < 2e-9


def test_the_tail_of_a_loss_lies_below():
    game = Game(lambda state, roll: End() if roll else Again(None, points=-0.1), None, [0, 1], 1)
    law = db.solve(game).scores()
    assert law.pmf[Fraction(-3, 10)] == Fraction(1, 16)
    assert (law.quantile(Fraction(1, 8)), law.quantile(1)) == (Fraction(-3, 10), 0)
    with pytest.raises(db.DicebookError, match="unknown"):
        law.quantile(1e-12)


def test_an_aim_that_is_given_overrules_the_points():
    game = Game(lambda state, roll: Choose(glory=Win(), money=Lose(points=5)))
    assert (db.solve(game).win, db.solve(replace(game, aim="win")).win) == ((0, 1), (1, 0))
    with pytest.raises(db.DicebookError, match="played for points"):
        db.solve_cube(game)


@pytest.mark.parametrize("run", [db.solve, db.simulate])
@pytest.mark.parametrize(
    ("outcome", "message"),
    [
        (lambda: Win(2), "points are a keyword"),
        (lambda: Lose(seat=1), "seat.*only Win and Pass"),
        (lambda: End(points="3"), "Points are a number"),
        (lambda: Pass(0, points=None), "Points are a number"),
        (lambda: Again(0, points=math.nan), "Points are a number"),
        (lambda: Choose(a=Win(), b=End(points=math.inf)), "Points are a number"),
        (lambda: Choose(a=Win(), b=End(points=[1])), "Points are a number"),
        (lambda: Pass(0, seat=1.5), "A seat is a whole number"),
    ],
)
def test_bad_points_and_seats_are_named(outcome, message, run):
    with pytest.raises(db.DicebookError, match=message):
        run(Game(lambda state, roll: outcome() if roll == 3 else Win(), 0))


def test_bad_aims_and_tracks():
    track = Game(lambda state, roll: Win(points=1), players=1)
    for mistake, message in [
        (lambda: Game(pig_turn, aim="point"), "Did you mean 'points'"),
        (lambda: Game(pig_turn, aim="fewest turns"), "lone player"),
        (lambda: db.solve(db.Race(track)), "track of a Race"),
        (lambda: db.solve(replace(track, rule=lambda s, roll: Win(seat=1))), "only seat"),
        (lambda: db.solve(track).scores(1), "player must be"),
    ]:
        with pytest.raises(db.DicebookError, match=message):
            mistake()


@pytest.mark.parametrize("run", [db.solve, db.simulate])
def test_a_strategy_that_uses_chance_is_pointed_to_mixed_strategies(run):
    game, rng = Game(lambda s, roll: Choose(win=Win(), lose=Lose()), players=1), random.Random(1)
    for chance in (0.5, 0.01):
        with pytest.raises(db.DicebookError, match="mixed strategy"):
            run(game, strategies=lambda s, o, p=chance: "win" if rng.random() < p else "lose")
    half = run(game, strategies=lambda s, o: {"win": 0.5, "lose": 0.5})
    assert half.win[0] == pytest.approx(0.5, abs=0.01)
    for chances in ({"win": 0.5}, {"win": 2, "lose": -1}, {"draw": 1}, {}, {"win": "1"}):
        with pytest.raises(db.DicebookError, match="add up to 1"):
            run(game, strategies=lambda s, o, chances=chances: chances)


@pytest.mark.parametrize(
    ("place", "rng"), [(0, random.Random(1)), (2501, random)], ids=["own", "shared"]
)
def test_chance_at_one_choice_among_thousands_is_caught(place, rng):
    def strategy(state, options):
        return rng.choice("ab") if options["a"].state == place + 1 else "a"

    game = Game(lambda n, roll: Choose(a=Pass(n + 1), b=Lose()) if n < 3000 else Win(), 0, [1])
    with pytest.raises(db.DicebookError, match="mixed strategy"):
        db.solve(game, strategy)


def test_no_answer_is_stale():
    need, die = 4, list(range(1, 101))
    game = Game(lambda state, roll: Win() if roll <= need else Pass(state), die=die)
    assert db.solve(game).win[0] == Fraction(25, 49)
    need = 5
    assert db.solve(game).win[0] == Fraction(20, 39)
    del die[10:]
    assert db.solve(game).win[0] == Fraction(2, 3)


def test_faces_that_python_holds_equal_are_refused():
    with pytest.raises(db.DicebookError, match="equal"):
        Game(pig_turn, die=[1, True])


@pytest.mark.parametrize(
    "game",
    [first_to_six(), six_or_match(), red_or_blue(), pig(8), snakes_and_ladders({5: 2, 9: 9}, 2)],
    ids=repr,
)
def test_games_solutions_and_strategies_can_be_pickled(game):
    solution, played = db.solve(game), db.simulate(game, 10, seed=1)
    copies = pickle.loads(pickle.dumps((game, solution, played, hold_at(4))))
    assert db.solve(copies[0]).win == copies[1].win == solution.win and copies[2] == played
    assert copies[1].lengths("turns", 5) == solution.lengths("turns", 5)
    assert copies[3]((0, 0, 4), None) == "hold"


def test_large_prizes_of_either_sign_need_no_room_of_their_own():
    def rule(square, roll):
        return Pass(square + 1) if square < 999 else End(points=(-1) ** roll * 40_000 + roll // 6)

    law = db.solve(Game(rule, 0, players=1), exact=False).scores()
    assert law.pmf == pytest.approx({-40_000: 1 / 2, 40_000: 1 / 3, 40_001: 1 / 6})
