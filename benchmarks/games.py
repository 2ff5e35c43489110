"""Games against their peers: importing NumPy, a plain loop, icepool and Storm.

Run `python benchmarks/games.py` with the `benchmarks` extra installed, or name some parts, as in
`python benchmarks/games.py first_answer storm`. Each run has a fresh process, and each pair must
agree on its answer.
"""

import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from timing import fresh, in_turn, print_table, whole_process

os.environ["DICEBOOK_NO_PROGRESS"] = "1"

LOOP = """
import random
def play(games):
    starter = 0
    for _ in range(games):
        last, rolls = None, 1
        while (roll := random.randint(1, 6)) != 6 and roll != last:
            last, rolls = roll, rolls + 1
        starter += rolls % 2
    return starter / games
"""
SIMULATE = """
import dicebook as db
def play(games, threads=None):
    return db.simulate(db.games.six_or_match(), games, seed=1, threads=threads).win[0]
"""
ICEPOOL = """
import icepool, dicebook as db
jumps = db.games.read_board().jumps
def step(square, roll):
    return square if square + roll > 100 else jumps.get(square + roll, square + roll)
"""
BOARD = "import dicebook as db; game = db.games.snakes_and_ladders()"
RACE = """
import dicebook as db
def rule(state, roll):
    mine, theirs = state
    return db.Win() if mine + roll >= 600 else db.Pass((theirs, mine + roll))
def answer():
    return db.solve(db.Game(rule, (0, 0))).win[0]
"""
PIG_ALONE = """
import dicebook as db
def rule(state, roll):
    banked, turn = state[0], state[1] + roll
    if roll == 1:
        return db.Pass((banked, 0))
    if banked + turn >= 100:
        return db.Win()
    return db.Choose(hold=db.Pass((banked + turn, 0)), roll=db.Again((banked, turn)))
def answer():
    return db.solve(db.Game(rule, (0, 0), players=1, aim="fewest turns"), exact=False).mean_turns
"""
STORM = """
import stormpy
def answer():
    program = stormpy.parse_prism_program({file!r})
    asked = stormpy.parse_properties({asked!r}, program)
    model = stormpy.build_model(program, asked)
    return stormpy.model_checking(model, asked[0]).get_value(model.initial_states[0])
"""


def roll(update: str, faces: range = range(1, 7)) -> str:
    """A d6 in Storm's language, with `#` for the face."""
    return " + ".join(f"1/6: {update.replace('#', str(face))}" for face in faces)


RACE_MODEL = f"""dtmc
module race
  a: [0..600]; b: [0..600]; turn: [0..1];
  [] turn=0 & a<600 & b<600 -> {roll("(a'=min(a+#,600)) & (turn'=1)")};
  [] turn=1 & a<600 & b<600 -> {roll("(b'=min(b+#,600)) & (turn'=0)")};
  [] a=600 | b=600 -> true;
endmodule
"""
# A turn is counted at its first roll, the only one with nothing at stake.
PIG_ALONE_MODEL = f"""mdp
module pig
  banked: [0..100]; turn: [0..100];
  [roll] banked+turn<100 -> 1/6: (turn'=0) + {roll("(turn'=min(turn+#,100-banked))", range(2, 7))};
  [hold] turn>0 & banked+turn<100 -> (banked'=banked+turn) & (turn'=0);
  [] banked+turn=100 -> true;
endmodule
rewards [roll] turn=0: 1; endrewards
"""


def best_of_five(program: str) -> float:
    """The least time from starting Python to its end, so that no run has to compile."""
    return fresh(*whole_process("-c", program), repeats=5)["seconds"]


def first_answer() -> Iterator[list[str]]:
    bare = best_of_five("import numpy")
    for task, check, goal in (
        (
            "A million games of Six or match",
            "abs(db.simulate(db.games.six_or_match(), 10**6, seed=1).win[0] - 1 / 2) < 0.003",
            "at most 3.5×",
        ),
        ("Six or match, solved", "db.solve(db.games.six_or_match()).win[0] == 1 / 2", "none"),
        ("Pig to 40, best play", "round(db.solve(db.games.pig(40)).win[0], 4) == 0.5447", "none"),
    ):
        ours = best_of_five(f"import dicebook as db; assert {check}")
        times = f"{ours:.2f} s", f"`import numpy`: {bare:.2f} s"
        yield [f"{task}, whole process", *times, f"{ours / bare:.1f}× as long", goal]


def simulation() -> Iterator[list[str]]:
    sides = (SIMULATE, 3 * 10**7, ""), (SIMULATE, 2 * 10**7, ", threads=1"), (LOOP, 10**6, "")
    jobs = [
        (f"{setup}play(10**5)", f"won = play({n}{more})", "float(won)") for setup, n, more in sides
    ]
    rates = []
    for (_, games, _), run in zip(sides, in_turn(7, *jobs), strict=True):
        assert abs(run["result"] - 0.5) < 3 / games**0.5
        rates.append(games / run["seconds"] / 1e6)
    ours, alone, peer = rates
    yield [
        "Six or match, warm",
        f"{ours:.0f} million games/s ({alone:.0f} on one thread)",
        f"Python loop: {peer:.3g} million games/s",
        f"{ours / peer:.0f}× as fast",
        "at least 100×",
    ]


def board() -> Iterator[list[str]]:
    ours, peer = in_turn(
        5,
        (BOARD, "turns = db.solve(game).mean_turns", "str(turns)"),
        (ICEPOOL, "turns = icepool.mean_time_to_absorb(step, 0, icepool.d6)", "str(turns)"),
    )
    assert ours["result"] == peer["result"]
    yield [
        "Snakes and Ladders, exact fraction",
        f"{1000 * ours['seconds']:.0f} ms",
        f"icepool: {1000 * peer['seconds']:.0f} ms",
        f"{peer['seconds'] / ours['seconds']:.1f}× as fast",
        "at least 1×",
    ]


def storm() -> Iterator[list[str]]:
    """Both sides build the game and solve it. A first call includes loading the library."""
    race = "A d6 race to 600", RACE, RACE_MODEL, "P=? [F a=600]"
    alone = "Pig alone, fewest turns", PIG_ALONE, PIG_ALONE_MODEL, "Rmin=? [F banked+turn=100]"
    for (task, ours, model, asked), goals in (
        (race, ("at least 0.8×", "none")),
        (alone, ("none", "none")),
    ):
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "game.prism")).write_text(model)
            sides = ours, STORM.format(file=str(file), asked=asked)
            later = in_turn(
                5, *((side + "answer(), answer()", "x = answer()", "x") for side in sides)
            )
            first = in_turn(3, *(("", side + "x = answer()", "x") for side in sides))
        for when, (us, them), goal in zip(("", ", first call"), (later, first), goals, strict=True):
            assert abs(us["result"] / them["result"] - 1) < 1e-5
            times = f"{us['seconds']:.2f} s", f"Storm: {them['seconds']:.2f} s"
            yield [task + when, *times, f"{them['seconds'] / us['seconds']:.2f}× as fast", goal]


if __name__ == "__main__":
    parts = {part.__name__: part for part in (first_answer, simulation, board, storm)}
    rows = (row for name in sys.argv[1:] or parts for row in parts[name]())
    print_table(["Task", "Dicebook", "Peer", "Ratio", "Goal"], rows)
