"""The reader of rolls, which stands in a folded cell of "Your rolls"."""

from functools import cache

from dicebook.files import BOOK


@cache
def _names():
    source = (BOOK / "notebooks" / "your_rolls.py").read_text(encoding="utf-8")
    end = source.index("\n# %%", source.index("def read_faces("))
    names = {}
    exec(source[:end], names)
    return names


def read_faces(*arguments, **hints):
    return _names()["read_faces"](*arguments, **hints)
