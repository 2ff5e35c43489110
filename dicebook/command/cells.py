"""How a notebook's tags arrange its cells on a page: the same for the site and for a report."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

Cell = Mapping[str, Any]

# A statement that calls one of these only words or lays out a result.
_PRESENTERS = ("record", "say", "show", "table")


def tags(cell: Cell) -> set[str]:
    return set(cell["metadata"].get("tags", []))


def prose(output: Cell) -> str:
    """The Markdown of an output, if it has any."""
    return "".join(output.get("data", {}).get("text/markdown", ""))


def markdown(source: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def code(source: str = "", outputs: Sequence[Cell] = ()) -> Cell:
    """A code cell. Without a source it shows its outputs alone."""
    metadata = {"tags": [] if source else ["remove-input"]}
    cell = {"cell_type": "code", "execution_count": None, "metadata": metadata}
    # myst-nb skips a cell whose source is empty, outputs and all.
    return {**cell, "source": source or "...", "outputs": list(outputs)}


def fold(kind: str, label: str, *cells: Cell) -> list[Cell]:
    """Cells that stay out of sight until `label` is pressed."""
    opening = f'<details class="fold {kind}"><summary>{label}</summary>'
    return [markdown(opening), *cells, markdown("</details>")]


def solutions(cells: Sequence[Cell]) -> list[int]:
    """The places of the cells that solve exercises: those tagged `hide-cell`, after the heading."""
    places, among_exercises = [], False
    for place, cell in enumerate(cells):
        if cell["cell_type"] != "code":
            among_exercises |= "# Exercises" in "".join(cell["source"])
        elif among_exercises and "hide-cell" in tags(cell):
            places.append(place)
    return places


def arrange(cells: Sequence[Cell], fold_all: bool = False) -> Iterator[Cell]:
    """Plain cells that show what the tags of `cells` ask for, or with `fold_all` no open code.

    Cells tagged `answer` come straight after the first, which holds the title.
    """
    cells = [*cells[:1], *sorted(cells[1:], key=lambda cell: "answer" not in tags(cell))]
    for is_folded, run in groupby(_parts(cells, fold_all), lambda part: "hide-input" in tags(part)):
        if is_folded:
            yield from fold("code", "Show the code", *(code(part["source"]) for part in run))
        else:
            yield from run


def _parts(cells: Sequence[Cell], fold_all: bool) -> Iterator[Cell]:
    """The cells of `arrange`, with code still tagged `hide-input`: neighbours share one fold."""
    solved = solutions(cells)
    for place, cell in enumerate(cells):
        source, tagged = "".join(cell["source"]), tags(cell)
        if "remove-cell" in tagged or not source:
            continue
        if cell["cell_type"] != "code":
            yield cell
            continue
        outputs = [] if "remove-output" in tagged else cell["outputs"]
        if place in solved:
            working = [code(lines)] if (lines := without_presenters(source)) else []
            yield from fold("solution", "Show the solution", code("", outputs), *working)
        elif "hide-cell" in tagged:
            yield from fold("more", "Show more", code(source, outputs))
        elif tagged & {"remove-input", "answer"}:
            yield from _split("", outputs)
        elif "hide-input" in tagged or fold_all:
            yield {**code(source), "metadata": {"tags": ["hide-input"]}}
            yield from _split("", outputs)
        else:
            yield from _split(source, outputs)


def _split(source: str, outputs: Sequence[Cell]) -> Iterator[Cell]:
    """A cell, with its computed prose as Markdown cells, where a heading can open a section."""
    runs = [list(run) for _, run in groupby(outputs, lambda output: bool(prose(output)))]
    first = runs.pop(0) if runs and not prose(runs[0][0]) else []
    if source or first:
        yield code(source, first)
    for run in runs:
        yield markdown("\n\n".join(map(prose, run))) if prose(run[0]) else code("", run)


def without_presenters(source: str) -> str:
    """The code that works out an answer, without the unindented calls that present it.

    >>> without_presenters('p = 6 / 11\\nsay(f"It is {p}.")')
    'p = 6 / 11'
    """
    try:
        statements = ast.parse(source).body
    except SyntaxError:  # IPython's own syntax
        return source
    lines, kept, start = source.split("\n"), [], 0
    for statement in statements:
        match statement:
            case ast.Expr(ast.Call(ast.Name(name))) if name in _PRESENTERS:
                pass
            case _:  # with the comments and blank lines above it
                kept += lines[start : statement.end_lineno]
        start = statement.end_lineno or start
    return "\n".join(kept).strip()
