import html
import re
from fractions import Fraction

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from matplotlib.figure import Figure
from mdit_py_plugins.dollarmath import dollarmath_plugin

from dicebook import page
from dicebook.display import number
from dicebook.files import write_whole


@given(st.text("ab1 *_`$<>&[]()\\#{}|!~:/\"'\n", min_size=1))
def test_a_users_words_come_through_markdown_as_the_same_text(words):
    rendered = MarkdownIt().use(dollarmath_plugin).render(f"Column {page.text(words)} is *here*.")
    inside = re.fullmatch(r"<p>Column <span [^>]*>([^<]*)</span> is <em>here</em>.</p>\n", rendered)
    assert html.unescape(inside[1]) == words.replace("\n", " ")


def test_a_figure_that_was_shown_keeps_its_canvas_and_its_size(monkeypatch):
    monkeypatch.setattr(page, "display", lambda *bundle, **options: None)
    fig = Figure(figsize=(2, 1), dpi=50)
    canvas = fig.canvas  # through which pyplot's window and widgets reach it
    page.show(fig, "Nothing")
    assert fig.canvas is canvas and fig.dpi == 50


def test_table_cells_are_text(monkeypatch):
    shown = []
    monkeypatch.setattr(page, "display", lambda bundle, raw: shown.append(bundle))
    page.table(pd.DataFrame({"<b>": ["<script>", "$x$"]}), caption="<i>")
    assert not re.search("<(b|script|i)>", shown[0]["text/html"])
    assert shown[0]["text/plain"] == "<b>\n<script>\n$x$"


def test_a_tables_values_go_under_their_own_headings(monkeypatch):
    shown = []
    monkeypatch.setattr(page, "display", lambda bundle, raw: shown.append(bundle))
    page.table([{"a": 1, "b": 2}, {"b": 3, "a": 4}, {"c": 5}])
    assert shown[0]["text/plain"] == "a | b | c\n1 | 2 | \n4 | 3 | \n |  | 5"


@given(st.floats(-1e5, 1e5).filter(lambda value: abs(value) > 1e-300))
def test_number_keeps_six_digits(value):
    assert float(number(value).replace(",", "")) == pytest.approx(value, rel=5.1e-6)


def test_number_takes_a_fraction_too_long_to_print():
    assert number(Fraction(10**5000 + 1, 3 * 10**5000)) == "0.333333"


def test_a_failed_write_leaves_the_earlier_file_whole(tmp_path):
    report = tmp_path / "report.html"
    write_whole(report, "earlier")
    with pytest.raises(UnicodeEncodeError):
        write_whole(report, "half \ud800")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [
        ("report.html", "earlier")
    ]
