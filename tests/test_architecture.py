"""Imports run one way, as the manual's page on the architecture draws them."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

from dicebook.files import BOOK, PACKAGE

MAY_IMPORT = {"rolls": set(), "glines": set(), "scores": set(), "games": {"rolls", "scores"}}
SUBJECTS = set(MAY_IMPORT)
ABOVE = {"plots", "reports", "command", "page"}
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path
    for path in PACKAGE.rglob("*.py")
}


def imports(path):
    """What a module imports from the package, at any depth but for the type checker's imports."""
    waiting = [ast.parse(path.read_text(encoding="utf-8"))]
    while waiting:
        match node := waiting.pop():
            case ast.If(test=ast.Name("TYPE_CHECKING")):
                continue
            case ast.ImportFrom(module=module, names=names) if module.startswith("dicebook"):
                for each in names:
                    inner = f"{module}.{each.name}"
                    yield inner if {inner, f"{inner}.__init__"} & MODULES.keys() else module
            case ast.Import(names=names):
                yield from (each.name for each in names if each.name.startswith("dicebook"))
        waiting.extend(ast.iter_child_nodes(node))


@pytest.mark.parametrize("subject", sorted(SUBJECTS))
def test_a_subject_imports_only_what_lies_below_it(subject):
    barred = (SUBJECTS | ABOVE) - MAY_IMPORT[subject] - {subject}
    found = [
        (path.name, name)
        for path in (PACKAGE / subject).rglob("*.py")
        for name in imports(path)
        if f"{name}.".split(".")[1] in barred
    ]
    assert found == []


def test_there_is_no_circle_of_imports():
    graph = {name.removesuffix(".__init__"): set(imports(path)) for name, path in MODULES.items()}
    assert "dicebook.rolls" in TopologicalSorter(graph).static_order()


def test_no_folders_import_each_other():
    graph = {}
    for name, path in MODULES.items():
        home = name.split(".")[1]
        others = {f"{each}.__init__".split(".")[1] for each in imports(path)} - {home}
        graph.setdefault(home, set()).update(others)
    assert "plots" in TopologicalSorter(graph).static_order()


def test_there_is_one_level_of_folders():
    assert [name for name in MODULES if name.count(".") > 2] == []


def test_a_class_name_has_one_meaning():
    homes = {}
    for name, path in MODULES.items():
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes.setdefault(node.name, []).append(name)
    assert {name: found for name, found in homes.items() if len(found) > 1} == {}


@pytest.mark.slow
def test_the_manuals_submodules_are_there_after_a_fresh_import():
    program = "import dicebook as db; db.games.rules_file, db.scores.read, db.page, db.plots.games"
    subprocess.run([sys.executable, "-c", program], check=True)


def test_each_file_that_the_page_on_the_architecture_names_is_there():
    page = (BOOK / "book" / "manual" / "architecture.md").read_text(encoding="utf-8")
    files = [path.as_posix() for path in (*MODULES.values(), *(BOOK / "book").glob("*.py"))]
    named = set(re.findall(r"`([\w/]+\.py)`", page))
    assert named
    assert {name for name in named if not any(f.endswith(f"/{name}") for f in files)} == set()
