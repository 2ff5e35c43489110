"""Rules files: those of the first version, settings, strategies, and faults."""

import sys
import textwrap
from fractions import Fraction
from pathlib import Path

import pytest

import dicebook as db
from dicebook.games.rules_file import open_rules, read_rules

STORED = Path(__file__).with_name("files")
SIX = "lambda state, roll: db.Win() if roll == 6 else db.Pass(state)"
SETTINGS = f"""
    def game(goal=10, die="d6", fee=0.5, again=False, prizes=(1, 2), other=None):
        return db.Game({SIX})
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


def write(code, name="rules.py"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(f"import dicebook as db\n{textwrap.dedent(code)}\n", encoding="utf-8-sig")
    return name


def test_stored_files_of_the_first_version():
    assert db.solve(read_rules(STORED / "brim.py")).win[0] == Fraction(87139, 177147)
    assert db.solve(read_rules(STORED / "with_neighbour.py")).win[0] == pytest.approx(0.62117571627)
    file = open_rules(STORED / "brim.py")
    assert (file.strategies, file.settings, file.unused) == (("best", "best"), {}, "")


def test_the_example_agrees_with_a_plain_recursion():
    for cup, settings in ((15, ""), (9, "cup=9")):
        starter = {}
        for level in reversed(range(cup)):
            levels = range(level + 1, level + 7)
            after = [1 - starter[n] if n < cup else Fraction(n == cup) for n in levels]
            starter[level] = sum(max(after[roll], after[5 - roll]) for roll in range(6)) / 6
        game = read_rules(db.data_path("example_game.py"), settings)
        assert db.solve(game).win[0] == starter[0]


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("", {}),
        ("goal=20", {"goal": 20}),
        (" goal = 20, die=2d6+1; again=true ", {"goal": 20, "die": "2d6+1", "again": True}),
        ("goal=020 die='d8' fee=1/3", {"goal": 20, "die": "d8", "fee": Fraction(1, 3)}),
        ("die=3d6>=4,prizes=(5, 10),fee=-2", {"die": "3d6>=4", "prizes": (5, 10), "fee": -2}),
        ("die=6 other=bounce", {"die": "6", "other": "bounce"}),
    ],
)
def test_settings_replace_the_defaults(text, changed):
    defaults, found = (open_rules(write(SETTINGS), each).settings for each in ("", text))
    assert repr(found) == repr(defaults | changed)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gaol=20", "Did you mean 'goal'"),
        ("20", "as in 'goal=20"),
        ("goal=1 goal=2", "once"),
        ("goal=twenty", "goal takes a value like 10"),
        ("goal=1,000", "goal takes"),
        ("goal=", "goal takes"),
        ("again=no", "again takes a value like False"),
        ("goal=__import__('os').getpid()", "goal takes"),
    ],
)
def test_bad_settings_are_refused(text, message):
    with pytest.raises(db.DicebookError, match=message):
        open_rules(write(SETTINGS), text)


def test_a_game_without_settings_takes_none():
    with pytest.raises(db.DicebookError, match="has no settings"):
        open_rules(STORED / "brim.py", "goal=20")


def test_strategies_are_one_for_all_or_one_for_each():
    for given, seated in [("'random'", ("random",) * 2), ("['exploit', min]", ("exploit", min))]:
        assert open_rules(write(f"game = db.games.pig\nstrategies = {given}")).strategies == seated


@pytest.mark.parametrize(
    "code",
    [
        "game = db.games.pig(5)\nstrategies = 'randm'",
        "game = db.games.pig(5)\nstrategies = ['best', 20]",
        "game = db.games.pig\nstrategies = ['best'] * 3",
    ],
)
def test_bad_strategies_are_refused(code):
    with pytest.raises(db.DicebookError, match="unusable strategies"):
        open_rules(write(code))
    assert read_rules(write(code)).players == 2


@pytest.mark.parametrize("own", ["{'bold': min}", "[min, max, sum]", "lambda: [min, max]"])
def test_a_first_version_file_keeps_its_own_use_of_the_name(own):
    file = open_rules(write(f"game = db.games.pig(5)\nstrategies = {own}"))
    assert file.strategies == ("best", "best") and file.unused


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def rule(:", "'rules.py' is not valid Python on line 2"),
        ("\0", "'rules.py' is not valid Python"),
        ("x = 1\nx / 0", "'rules.py' failed on line 3: ZeroDivisionError"),
        ("def game():\n    1 / 0", "failed on line 3: ZeroDivisionError"),
        ("def game(goal): ...", "missing 1 required.*goal"),
        ("def game(): ...", "gives None as its game"),
        ("game = 5", "gives 5 as its game"),
        ("import not_installed", "line 2: ModuleNotFoundError"),
        ("raise SystemExit", "line 2: SystemExit"),
        ("Game = 1", "does not define game"),
        (f"game = db.Game({SIX}, players=7)", "line 2: players must be a whole number"),
    ],
)
def test_a_bad_file_gets_one_clear_message(code, message):
    with pytest.raises(db.DicebookError, match=message):
        open_rules(write(code))


def test_a_rules_file_is_not_run_as_a_script():
    assert read_rules(write(f"game = db.Game({SIX}, start=__name__)")).start != "__main__"


def test_each_rules_file_imports_its_own_neighbours():
    for name, start in [("a", 1), ("b", 2)]:
        write(f"START = {start}", f"{name}/neighbour.py")
        write(f"from neighbour import START\ngame = db.Game({SIX}, START)", f"{name}/rules.py")
    assert [read_rules(f"{name}/rules.py").start for name in "aba"] == [1, 2, 1]


def test_a_rule_may_import_a_neighbour_when_it_is_called():
    write("ENDING = db.Draw()", "a/late_neighbour.py")
    rule = "def rule(state, roll):\n    from late_neighbour import ENDING\n    return ENDING"
    assert db.solve(read_rules(write(f"{rule}\ngame = db.Game(rule)", "a/rules.py"))).draw == 1
