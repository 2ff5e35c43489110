"""Reading a real die's rolls, as a list or as a table of counts."""

import re

import pytest

from dicebook.errors import SETTINGS, DicebookError
from tests.notebooks.faces import read_faces

COUNTS = [1, 0, 2, 0, 0, 3, 0, 0]


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.setenv(SETTINGS, "path die column counts sheet decimal")

    def read(text, faces=range(1, 9), **hints):
        (tmp_path / "rolls.csv").write_text(text, encoding="utf-8")
        return read_faces(str(tmp_path / "rolls.csv"), faces, **hints)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "6\n3\n1\n6\n3\n6\n",
        "My red die\n\nROLL\n6\n3\n\n1\n6.0\n3\n6\nMean\n",
        "6 3 1 6 3 6",
        "6,3,1,6,3,6",
        "6; 3; 1; 6; 3; 6\n",
        "Try,Result,Who\n1,6,Al\n2,3,Al\n3,1,Al\n4,6,Al\n5,3,Al\n6,6,Al\n",
        "Face,Count\n1,1\n2,0\n3,2\n4,0\n5,0\n6,3\nTotal,6\n",
        "Frequency;Pips\n3;6\n2;3\n1;1\n",
        "1,2,3,4,5,6,7,8\n1,0,2,0,0,3,0,0\n",
        "Face,1,2,3,4,5,6,7,8\nCount,1,0,2,0,0,3,0,0\n",
        "Score;1;2;3;4;5;6;7;8;Total\nFrequency;1;0;2;0;0;3;0;0;6\n",
        "Pips,1,2,3,4,5,6,7,8\nHow often,1,0,2,0,0,3,0,0\n",
        "Row Labels,Count of Roll\n1,1\n3,2\n6,3\nGrand Total,6\n",
    ],
)
def test_every_usual_shape_gives_the_same_counts(read, text):
    assert read(text)[0] == COUNTS


@pytest.mark.parametrize(
    ("text", "hints"),
    [
        ("6,3,1\n6,3,6\n", {"column": "all"}),
        ("6 3 1\n6 3 6\n", {"column": "all"}),
        ("Roll,Result\n1,6\n2,3\n3,1\n4,6\n5,3\n6,6\n", {"column": "Result"}),
        ("Count,Roll\n1,6\n2,3\n3,1\n4,6\n5,3\n6,6\n", {"counts": "none"}),
        ("Face,Red,White\n1,1,5\n3,2,5\n6,3,5\n", {"counts": "Red"}),
        ("Face,Count\n1,1\n3,2\n6,1\n6,2\n", {"counts": "Count"}),
        ("Face,Rolls\n1,1\n3,2\n6,3\n", {"column": "Face", "counts": "Rolls"}),
        ("Face;Count\n1;1.000\n3;2.000\n6;3.000\n", {"decimal": "."}),
        ("1,1\n3,2\n6,3\n", {"column": "1", "counts": "2"}),
    ],
)
def test_two_meanings_get_a_question_whose_answer_works(read, text, hints):
    given = {}
    for name, value in hints.items():
        with pytest.raises(DicebookError, match=f"-p {name} {value}"):
            read(text, **given)
        given[name] = value
    assert read(text, **given)[0] == COUNTS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Roll\n1\n\n9\n", "Line 4: this die has no face '9'"),
        ("Roll\n1\n2.5\n", "Line 3"),
        ("Roll\n1\ncocked\n2\n", "Line 3"),
        ("1 2 0", "Line 1: this die has no face '0'"),
        ("Face,Count\n1,4\n9,2\n", "Line 3: this die has no face '9'"),
        *[(f"Face,Count\n1,4\n2,{n}\n", "Line 3: a count") for n in ("-1", "0.5", "", "1e30")],
        *[(text, "no rolls") for text in ("", "Roll\n", "Face,Count\n1,0\n")],
        *[(mark.join("53546355"), "a number for each face") for mark in "\n, "],
        *[(text, "make a table") for text in ("Count\n1\n2\n3\n", "1: 4\n2: 3\n3: 5\n")],
        ("Try,1,2,3,4,5,6,7,8\nFell,5,3,5,4,6,3,5,5\n", "Line 2 could hold counts or rolls"),
        ("Face,Marks\n1,III\n2,II\n3,IIII\n", "Are there counts?"),
        ("Face,Count\n1,4\n2,5\n,9\n", "Line 4 has no face"),
        ("Die,Roll\nred,1\nblue,1\n", "several dice"),
    ],
)
def test_a_mistake_is_named(read, text, words):
    with pytest.raises(DicebookError, match=re.escape(words)):
        read(text)


def test_what_was_read_and_skipped_is_told(read):
    assert read("Face,Count,Note\n1,4,\n2,5,\nTotal,9,\n")[1] == {
        "Column Face": "faces",
        "Column Count": "counts",
        "Column Note": "not used",
        "Lines skipped": "4 (labelled 'Total')",
    }


def test_a_label_settles_that_a_line_holds_counts(read):
    assert read("Face,1,2,3,4\nCount,4,2,2,1\n", range(1, 5))[0] == [4, 2, 2, 1]


def test_faces_may_be_negative(read):
    assert read("-1 0 1 1", [-1, 0, 1])[0] == read("-1\n0\n+1\n1", [-1, 0, 1])[0] == [1, 1, 2]
