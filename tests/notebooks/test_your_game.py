"""The report on a reader's game tells the truth about any game, and refuses a bad file clearly."""

import html
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import dicebook as db
from dicebook import page, results
from dicebook.errors import SETTINGS
from dicebook.files import BOOK

SOURCE = (BOOK / "notebooks" / "your_game.py").read_text(encoding="utf-8")
SIX = "lambda state, roll: db.Win() if roll == 6 else db.Pass(state)"
# The state is the player's pick of a number to roll, or a second number as well.
PICK = """
    pick = db.Choose(one=(6,), two=(5, 6))
    rule = lambda wanted, roll: db.Win() if roll in wanted else db.Pass(pick)
"""
CRAPS = """
    def rule(point, roll):
        if roll in ([point] if point else [7, 11]):
            return db.End(points=1)
        lost = roll in ([7] if point else [2, 3, 12])
        return db.End(points=-1) if lost else db.Again(point or roll)
    game = db.Game(rule, die="2d6", players=1)
"""
ENDLESS = "game = db.Game(lambda n, roll: db.Win() if roll == 6 else db.Pass(n + roll), 0)"

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(page, "show", lambda fig, alt: page.say(f"<Figure: {alt}>"))


def write(code, name="rules.py"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(f"import dicebook as db\n{textwrap.dedent(code)}\n", encoding="utf-8")
    return name


@pytest.fixture
def shown(monkeypatch):
    outputs = []
    monkeypatch.setattr(page, "display", lambda data, **_: outputs.append(data))
    return outputs


@pytest.fixture
def report(shown):
    """Run the notebook's cells here, which is quicker than a kernel, and return its words."""

    def run(code=None, **values):
        shown.clear()
        before, _, after = SOURCE.partition('# %% tags=["hide-input"]')
        names = {}
        exec(before, names)
        names |= {"games": 300, "rules": write(code) if code else "", **values}
        cells = f"#{after}".split("\n# %%")
        exec("\n#".join(cell for cell in cells if '"book-only"' not in cell), names)
        words = " ".join(data.get("text/markdown") or data["text/plain"] for data in shown)
        assert not re.search(r"\b(nan|inf)\b", words)
        return html.unescape(re.sub(r"\*\*|</?span[^>]*>", "", " ".join(words.split())))

    return run


def test_the_default_opens_with_the_answer_and_shows_no_path(report):
    words = report()
    assert words.startswith("- The second player has the edge with best play.")
    assert words.index("Settings | cup=15") < words.index("<Figure")
    assert str(BOOK) not in words


@pytest.mark.parametrize(
    ("code", "figures", "findings"),
    [
        (f"game = db.Game({SIX})", 2, {"win": [6 / 11, 5 / 11], "mean_turns": 6, "points": None}),
        (f"game = db.Race(db.Game({SIX}, players=1), 3)", 2, {"skill": 0, "states": 1}),
        (
            "game = db.Game(lambda state, roll: db.End(points=roll - 4), players=1)",
            2,
            {"subject": "rules.py", "win": [0], "points": [-0.5], "aim": "points"},
        ),
        (
            "game = db.Game(lambda n, r: db.Win(points=r) if r > 4 else db.Pass(n, points=-1))",
            3,
            {"win": [0.6, 0.4]},
        ),
        (
            "game = db.Game(lambda n, r: db.Pass(n + 1, points=r) if r > 1 else db.Lose(), 0, "
            "players=1)",
            3,
            {"states": None, "skill": None, "simulated_games": 300},
        ),
    ],
)
def test_each_kind_of_game_is_drawn_and_recorded(report, shown, code, figures, findings):
    assert report(code, max_states=100).count("<Figure") == figures
    [recorded] = [data[results.KIND] for data in shown if results.KIND in data]
    assert {name: recorded[name] for name in findings} == findings


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def rule(:", "is not valid Python"),
        ("game = db.Game(lambda state, roll: 1 / 0)", "ZeroDivisionError"),
        ("game = db.Game(lambda state, roll: 'win')", "returned 'win'"),
        ("game = db.Game(lambda state, roll: db.Pass(state))", "never end"),
        (
            "game = db.Game(lambda s, roll: db.Win() if roll == 60 else db.Pass(s), die='10d6')",
            "too long to play out",
        ),
    ],
)
def test_a_bad_file_gets_one_clear_message(report, code, message):
    with pytest.raises(db.DicebookError, match=message):
        report(code)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"rules": "missing.py"}, "'missing.py' cannot be read"),
        ({"rules": "."}, "cannot be read"),
        ({"rules": 7}, "Give the path"),
        ({"settings": "cups=3"}, "no setting 'cups'"),
        ({"games": 0}, "games must be"),
        ({"seed": -1}, "seed must be"),
        ({"max_states": 0}, "max_states must be"),
        ({"seconds": 0}, "seconds must be"),
    ],
)
def test_a_senseless_parameter_is_refused(report, values, message):
    with pytest.raises(db.DicebookError, match=message):
        report(**values)


@pytest.mark.parametrize(
    ("code", "phrases"),
    [
        (
            f"game = db.Game({SIX})",
            ["The starter has the edge", "6/11", "lasts 6 turns", "pure chance", "within 4 rolls"],
        ),
        ("game = db.games.six_or_match()", ["The game is fair.", "the starter 50.0%"]),
        (f"game = db.Game({SIX}, players=6)", ["the starter 25.1%", "the sixth player 10.1%"]),
        (f"game = db.Game({SIX}, players=1)", ["The player wins 100% of games"]),
        (
            f"game = db.Race(db.Game({SIX}, players=1), players=3)",
            ["the starter 39.6%", "1 state", "within 4 turns"],
        ),
        (
            "game = db.Game(lambda state, roll: db.Draw())",
            ["Nobody wins", "Draws make up 100%", "lasts 1 turn on", "Every game lasts 1 roll"],
        ),
        (
            "game = db.Game(lambda s, roll: [db.Win(), db.Lose(), db.Lose()][roll % 3], players=1)",
            ["The player wins 33.3% of games", "The player loses 66.7%"],
        ),
        (
            "game = db.Game(lambda n, roll: db.Pass(1) if n == 0 and roll > 3 else db.Win(), 0, "
            "players=3)",
            ["The starter and the second player have the edge", "the third player 0%"],
        ),
        (
            "game = db.games.red_or_blue()",
            ["It holds no skill", "every option is as good as every other"],
        ),
        (
            PICK + "    game = db.Game(rule, pick)",
            ["the starter 60.0%", "gains 0.167 in wins less", "always | two", "58.3%"],
        ),
        (
            PICK + "    game = db.Game(rule, (6,))",
            ["always | two"],
        ),
        (
            "game = db.Game(lambda s, roll: db.Choose(a=db.Win(), b=db.Lose()), players=1)",
            ["gains 1 in wins less losses", "Random choices | 50.0% | 0% | 50.0%"],
        ),
        (
            "game = db.Game(lambda s, roll: db.Win() if roll else db.Pass(s), 0, {0: 19999, 1: 1})",
            ["Most games last more than 10,000 rolls", "leaves out the longest 60.7%"],
        ),
        (
            CRAPS,
            ["scores -0.01414 points on average", "-7/495", "Standard deviation | 0.9999"],
        ),
        (
            "game = db.Game(lambda s, roll: db.Choose(a=db.End(points=roll), b=db.End(points=3)), "
            "players=1, aim='fewest points')",
            ["scores 2.5 points", "saves 0.75 points", "aim | fewest points", "1 to 2 | a"],
        ),
        (
            "game = db.Game(lambda n, r: db.End(points=2) if n else db.Pass(1, points=r), 0)",
            ["The starter has the edge on points", "the starter 3.5, the second player 2"],
        ),
        (
            "game = db.Game(lambda n, r: db.End(points=2) if n else db.Pass(1, points=r), 0, "
            "aim='fewest points')",
            ["The second player has the edge on points"],
        ),
        (
            "game = db.Game(lambda n, r: db.End(points=r) if n else db.Pass(1, points=r), 0)",
            ["The seats are level on points"],
        ),
        (
            PICK + "    game = db.Game(rule, pick, players=1)",
            ["lasts 3 turns", "aim | fewest turns", "saves 1 turn a game"],
        ),
        (
            PICK + "    game = db.Game(rule, pick, players=1, aim='win')",
            ["aim | win", "It holds no skill"],
        ),
    ],
)
def test_the_prose_is_true_for_the_game(report, code, phrases):
    words = report(code)
    assert [phrase for phrase in phrases if phrase not in words] == []


def test_a_game_too_big_to_solve_is_simulated_and_says_how(report):
    words = report("game = db.games.pig(30)", max_states=100)
    assert words.startswith("How the game goes with best play is not known.")
    assert "too big to solve within 100 states" in words
    assert "in the simulation if every choice is made at random." in words
    assert "Give the rules file `strategies`" in words
    assert "Exact" not in words
    assert "holds skill" not in words


def test_three_players_each_do_their_best_and_settings_reach_the_game(report):
    words = report("game = db.games.red_or_blue", settings="players=3, red=d12")
    assert (
        "The starter has the edge with best play. The shares of wins are: the starter 39.6%"
        in words
    )
    assert "Nash equilibrium" in words and "always | blue" in words


def test_the_files_strategies_are_played_and_named(report, shown):
    words = report("game = db.games.pig(12)\nstrategies = [db.games.hold_at(5), 'best']")
    assert "with the strategies below. The shares of wins are: the starter 27.7%" in words
    [recorded] = [data[results.KIND] for data in shown if results.KIND in data]
    assert recorded["strategies"] == ["hold_at(5)", "best"]


def test_strategies_that_were_not_used_are_the_first_thing_said(report):
    words = report("game = db.games.pig(6)\nstrategies = [db.games.hold_at(5)]")
    assert words.startswith("The file's `strategies` were not used.")


def test_one_simulated_game_shows_no_edge(report):
    assert "No seat is clearly ahead" in report("game = db.games.pig(30)", max_states=100, games=1)


def test_a_game_for_points_alone_has_no_word_of_wins_or_draws(report):
    assert not re.search("wins|[Dd]raw|fair", report(CRAPS).partition("<Results")[0])


def test_seconds_bound_the_solving_and_the_playing(report, monkeypatch):
    monkeypatch.setenv(SETTINGS, "games max_states seconds")
    first = report(ENDLESS, games=10**9, max_states=10**9, seconds=0.05)
    played = int(re.search(r"ask for `-p games (\d+)`", first)[1])
    again = report(ENDLESS, games=played, max_states=10)
    assert "too big to solve" in first and "taken too long" not in again
    assert again.partition("The game is too big")[0] == first.partition("The game is too big")[0]


@pytest.mark.parametrize(
    ("top", "inner", "told"),
    [
        ('__doc__ = """Six\nwins.\n\n- a *b*\n- c"""', '"No."', "> Six wins. > > - a *b*<br>- c"),
        ("", '"The rule says so."', "> The rule says so."),
    ],
)
def test_the_docstring_of_the_file_or_its_rule_is_quoted(report, top, inner, told):
    code = f"{top}\ndef rule(s, r): {inner}; return db.Win()\ngame = db.Game(rule)"
    assert told in report(code)


def test_the_command_reads_the_readers_folder_and_keeps_their_words_as_text():
    name = "$x$ `a` _b_ [c](d) &lt;.py"
    options = "{'<b>$win$</b>': db.Win(), 'lose': db.Lose()}"
    rule = f"lambda state, roll: db.Choose({options})"
    write(f"__doc__ = '<i>*rules*</i>'\ngame = db.Game({rule})", name)
    command = ["run", "your_game", "-p", "rules", name, "-p", "games", "10", "-o", "report.html"]
    main = "import sys; from dicebook.command import main; sys.exit(main())"
    subprocess.run([sys.executable, "-c", main, *command], check=True)
    written = Path("report.html").read_text(encoding="utf-8")
    words = html.unescape(re.sub(r"<[^>]*>", "", written))
    for typed in (f"The game in {name}", "<b>$win$</b>", "<i>*rules*</i>"):
        assert typed in words
    assert "<b>$win$" not in written
