"""The report on files in the shape of real exports. Most run in this process, without a kernel."""

import re
from html import unescape
from pathlib import Path

import jupytext
import numpy as np
import papermill
import pytest

from dicebook import DicebookError, page, plots
from dicebook.command.report import as_html
from dicebook.files import BOOK
from dicebook.results import KIND

pytestmark = pytest.mark.slow

CASES = Path(__file__).parents[1] / "scores" / "reading" / "cases"
JUDGEMENTS = r"\b(improv\w+|wors\w+|better|best|record)\b"


def plain(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


@pytest.fixture(scope="module")
def cells():
    notebook = jupytext.read(BOOK / "notebooks" / "your_scores.py")
    return [cell for cell in notebook.cells if "book-only" not in cell.metadata.get("tags", [])]


@pytest.fixture
def run(cells, monkeypatch):
    """The results of a run, with the `words` of its page and those of its `top`."""
    shown = []
    monkeypatch.setattr(page, "display", lambda data, **_: shown.append(data))
    monkeypatch.setattr(page, "show", lambda fig, alt: page.say(alt))
    monkeypatch.setattr(plots.scores, "FIGURES", ())

    def run(file, **parameters):
        names, words, top = {}, [], []
        for cell in cells:
            tags, start = cell.metadata.get("tags", []), len(shown)
            if cell.cell_type == "markdown":
                words.append(cell.source)
                continue
            exec(cell.source, names)
            if "parameters" in tags:
                names |= {"path": str(CASES / file), **parameters}
            new = [data.get("text/markdown") or data["text/plain"] for data in shown[start:]]
            words += [text for text in new if not text.startswith("<Results")]
            top += new if "answer" in tags else []
        return shown[-1][KIND] | {"words": plain(" ".join(words)), "top": plain(" ".join(top))}

    return run


def saved(tmp_path, header, rows):
    lines = [header, *(",".join(map(str, row)) for row in rows)]
    (path := tmp_path / "games.csv").write_text("\n".join(lines))
    return path


@pytest.mark.parametrize(
    ("file", "parameters", "right"),
    [
        ("old-pairs.csv", {}, {"better": "Ann", "higher": "Bob", "record_chance": None}),
        ("thirteen-players.csv", {}, {"higher": "Zoe", "better": None}),
        ("rise-and-fall.csv", {}, {"level": pytest.approx(200, abs=15), "record_chance": None}),
        ("rounds.csv", {}, {"change": "falling", "trend": None, "record": None}),
        ("rounds.csv", {"lower_is_better": "true"}, {"change": "falling", "trend": "improving"}),
        ("survival-time.csv", {}, {"change": "rising", "trend": None}),
        ("guesses.csv", {"failure": 7}, {"games": 365, "record": 1, "record_chance": None}),
        ("guesses-with-failures.csv", {"failure": 7}, {"games": 24, "record_chance": None}),
        ("par-rows.csv", {}, {"player": "Ann", "change": "falling", "lowest": 31}),
        ("timer.csv", {}, {"games": 8}),
        ("number-headings.csv", {}, {"highest": 124, "better": None}),
        ("comment-above.csv", {}, {"games": 20, "player": None}),
        ("subtotals.csv", {}, {"games": 20}),
        ("target-row.csv", {}, {"games": 30}),
        ("three-decimals.csv", {"decimal": ","}, {"lowest": 5.125, "highest": 6}),
        ("german-mean-row.csv", {"skip": 10}, {"games": 8}),
        ("running-total.csv", {"column": "Result"}, {"change": "unclear"}),
        (
            "rank-and-time.tsv",
            {"column": 3, "names": 2},
            {"lowest": 48, "compared": ["ann", "bob"]},
        ),
        ("team-and-player.csv", {}, {"higher": "11"}),
        ("many-people.csv", {"names": "SID"}, {"games": 5, "change": "unclear", "higher": None}),
        ("family-winning-score.csv", {"players": "Mum,Dad,Tom"}, {"compared": ["Dad", "Tom"]}),
        ("newest-first.csv", {"first_row": "newest"}, {"trend": "improving"}),
        ("no-year.csv", {"first_row": "newest"}, {"change": "rising"}),
        ("sorted-plus-one.csv", {}, {"change": "unclear", "record_chance": None}),
        ("empty-card.csv", {"skip": "6,11"}, {"record": 33}),
    ],
)
def test_cases(run, file, parameters, right):
    found = run(file, **parameters)
    assert {name: found[name] for name in right} == right
    assert not re.search(r"\b(you|your|nan)\b", found["top"], re.IGNORECASE)
    if found["lower_is_better"] is None:
        assert not re.search(JUDGEMENTS, found["words"], re.IGNORECASE)


@pytest.mark.parametrize(
    ("file", "message"),
    [("winners.csv", "your_wins"), ("guesses.csv", "'X'")],
)
def test_files_that_stop_the_report(run, file, message):
    with pytest.raises(DicebookError, match=message):
        run(file)


def test_a_father_who_has_been_overtaken(run):
    found = run("family.csv")
    assert found["players"]["Tom"]["change"] == "rising"
    assert found["compared"] == ["Tom", "Dad"] and found["win_chance"] > 0.5
    assert all(name in found["top"] for name in ("Mum", "Dad", "Tom"))
    assert "skipped" not in found["words"]


def test_a_long_rise_does_not_hide_a_late_collapse(run, tmp_path):
    form = np.append(np.linspace(100, 400, 185), np.full(15, 120))
    scores = np.random.default_rng(1).normal(form, 15).round()
    found = run(saved(tmp_path, "Score", zip(scores, strict=True)))
    assert found["level"] == pytest.approx(120, abs=20)
    assert "rising overall, but now below the earlier scores" in found["top"]


def test_few_values_get_counts_and_a_mean_and_no_law(run):
    found = run("guesses.csv", failure=7)
    assert "7 (with failures) | 16" in found["top"] and f"{found['mean']:.3f}" in found["top"]
    assert "k" not in found


def test_counts_of_scores_that_never_repeat_stay_out_of_the_answer(run):
    found = run("timer.csv")
    assert "Mean | 25.37" in found["words"] and "Mean" not in found["top"]


def test_an_unused_winner_is_owned_up_to_first(run):
    top = run("winner-and-points.csv", players="Ann,Bob,Cat,Dan")["top"]
    assert top.index("Winner") < top.index("your_wins") < top.index("Ann")


def test_every_player_counts_though_the_table_is_cut(run, tmp_path):
    rng = np.random.default_rng(1)
    rows = [(f"P{n}", rng.integers(100, 150)) for n in range(40) for _ in range(9)]
    rows += [("Zoe", score) for score in (310, 290, 305, 315, 295, 300, 302)]
    found = run(saved(tmp_path, "Player,Score", rows), player="P7")
    assert (found["higher"], found["player"], len(found["players"])) == ("Zoe", "P7", 41)
    assert "P7 |" in found["top"]


def test_no_score_is_quoted_that_was_never_reached(run, tmp_path):
    scores = [3, 90, 11, 82, 25, 71, 38, 64, 47, 55, 95, 18, 77, 31]
    words = run(saved(tmp_path, "Score", zip(scores, strict=True)))["words"]
    assert "90% | 90 | beyond all these games" in words


def test_a_page_from_plain_papermill_keeps_names_as_text(tmp_path):
    hostile = "<img src=x> **b** $x^$ `c` [d](e) _f_"
    scores = np.random.default_rng(1).integers(100, 400, 30)
    rows = [((hostile, "_Bob")[n % 2], score) for n, score in enumerate(scores)]
    path = saved(tmp_path, "Player,2024", rows).rename(tmp_path / "$a$ `b` [c].csv")
    notebook = papermill.execute_notebook(
        BOOK / "notebooks" / "your_scores.ipynb",
        None,
        parameters={"path": str(path), "column": 2024},
        progress_bar=False,
    )
    html = as_html(BOOK / "notebooks" / "your_scores.py", "Report", {}, notebook.cells)
    assert "<img src=x" not in html
    assert f"{hostile}: The highest" in plain(html) and "from $a$ `b` [c].csv" in plain(html)
