"""The progress bar appears late, with the work done so far, and never when it is to be quiet."""

import pytest

from dicebook import progress
from dicebook.errors import SETTINGS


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
