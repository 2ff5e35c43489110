"""The progress bar appears late, with the work done so far, and never when it is to be quiet."""

import subprocess
import sys

import pytest

from dicebook import progress
from dicebook.errors import SETTINGS
from dicebook.files import PACKAGE


@pytest.mark.parametrize("quiet", ["", "1"])
def test_the_bar_appears_after_two_seconds(quiet, monkeypatch, capsys):
    monkeypatch.setenv(progress.QUIET, quiet)
    monkeypatch.delenv(SETTINGS, raising=False)
    monkeypatch.setattr(progress, "monotonic", iter([0, 1, 3]).__next__)
    with progress.progress(800, "games") as bar:
        bar.update(100)
        assert capsys.readouterr().err == ""
        bar.update(200)
        assert ("300/800" in capsys.readouterr().err) == (not quiet)


def test_long_work_needs_no_bar_on_the_standard_library_alone(monkeypatch):
    monkeypatch.delenv(progress.QUIET)
    program = "import dicebook as db; db.progress._DELAY = -1; print(db.solve(db.games.pig(2)).win)"
    done = subprocess.run(
        [sys.executable, "-S", "-c", program], cwd=PACKAGE.parent, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("(Fraction(6, 7), Fraction(1, 7))\n", "")
