import numpy as np
import pytest

import dicebook as db
from dicebook.files import BOOK


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "scores.csv"
    path.write_text("Who,Glines\nAnn,398\nBob,rain\nCy,-77*\n")
    return path


def test_the_result(path):
    scores = db.read_scores(str(path))
    assert (scores.values.dtype, scores.unfinished.dtype) == (float, bool)
    assert np.asarray(scores).tolist() == [398, -77]
    assert repr(scores) == "<Scores: 2 read, 1 unfinished, 1 skipped, 2 players>"


def test_the_home_folder(path, monkeypatch):
    monkeypatch.setenv("HOME", str(path.parent))
    monkeypatch.setenv("USERPROFILE", str(path.parent))
    assert len(db.read_scores("~/scores.csv")) == 2


def test_paths_that_are_no_file(path):
    for wrong, message in [
        (path.with_name("score.csv"), "no file .*Did you mean 'scores.csv'"),
        (path.parent / "nowhere" / "x", "no file .*Check its name"),
        ("~nobody-at-all/x", "no file"),
        (path.parent, "is a folder"),
        (path / "x", "cannot be read|no file"),
        ("a\0b", "cannot be read"),
        ("", "must be the name of a file"),
        (3, "must be the name of a file"),
        ([398, 412], "must be the name of a file"),
    ]:
        with pytest.raises(db.DicebookError, match=message):
            db.read_scores(wrong)


def test_the_size_limit(path):
    with path.open("r+b") as file:
        file.truncate(100 * 10**6 + 1)
    with pytest.raises(db.DicebookError, match="over the limit of 100 MB"):
        db.read_scores(path)


def test_the_limit_on_rows_without_a_number(path, monkeypatch):
    monkeypatch.setattr("dicebook.scores.rows._MOST_WORDY", 3)
    path.write_text("398\n" + "-\n" * 1000)
    with pytest.raises(db.DicebookError, match="Over 3 rows hold no number"):
        db.read_scores(path)


def test_the_example_in_the_manual(path):
    manual = (BOOK / "book" / "manual" / "score-files.md").read_text(encoding="utf-8")
    path.write_text(manual.split("```text\n")[1].split("```")[0])
    scores = db.read_scores(path)
    assert f"`{scores.values.tolist()}`" in manual
    assert f"`{scores.unfinished.tolist()}`" in manual
    assert "lines {} and {}".format(*(row.line for row in scores.skipped)) in manual
    assert "1.250" in scores.notes[0]
