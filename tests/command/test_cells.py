import ast

import pytest

from dicebook.command import chapters
from dicebook.command.cells import arrange, code, markdown, tags, without_presenters
from dicebook.command.execute import load

ANSWER = {"output_type": "display_data", "data": {"text/markdown": "The answer."}, "metadata": {}}


@pytest.mark.parametrize(
    ("source", "left"),
    [
        ('x = 1\n# Word it.\nsay(f"""\n    It is {x}.\n    """)', "x = 1"),
        ("table(rows)\nx = 1\nshow(fig, alt='a')\nrecord(x=x)", "x = 1"),
        ("say(1)\n\n# Why.\nx = 1  # so\n\n\nsay(x)", "# Why.\nx = 1  # so"),
        ("for n in ns:\n    x = n\n    say(x)", "for n in ns:\n    x = n\n    say(x)"),
        ("rows = d.table(3)\nessay(rows)", "rows = d.table(3)\nessay(rows)"),
        ("%time f()", "%time f()"),
    ],
)
def test_what_is_left_of_a_solution(source, left):
    assert without_presenters(source) == left


@pytest.mark.parametrize("name", chapters.names())
def test_each_solution_of_the_book_is_still_python_and_has_no_template(name):
    for cell in load(chapters.source(name)).cells:
        if "hide-cell" in tags(cell):
            tree = ast.parse(without_presenters(cell.source))
            assert "say" not in [node.id for node in ast.walk(tree) if isinstance(node, ast.Name)]


def test_a_solution_shows_its_answer_before_its_code():
    solution = {**code("x = 1\nsay(x)", [ANSWER]), "metadata": {"tags": ["hide-cell"]}}
    _, opening, answer, working, _ = arrange([markdown("## Exercises"), solution])
    assert "Show the solution" in opening["source"]
    assert (tags(answer), answer["outputs"]) == ({"remove-input"}, [ANSWER])
    assert (working["source"], working["outputs"]) == ("x = 1", [])


def test_neighbouring_code_shares_one_fold():
    cells = [markdown("# Title"), code("a = 1"), code("b = 2", [ANSWER]), code("c = 3")]
    shown = [cell["source"].partition(" class")[0] for cell in arrange(cells, fold_all=True)]
    first, second = (
        ["<details", "a = 1", "b = 2", "</details>"],
        ["<details", "c = 3", "</details>"],
    )
    assert shown == ["# Title", *first, "The answer.", *second]
