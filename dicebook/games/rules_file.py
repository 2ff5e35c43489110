"""Read a game from a Python file of rules, with its settings and its strategies."""

import ast
import importlib
import inspect
import os
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from numbers import Number
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from dicebook.errors import DicebookError, brief, unknown
from dicebook.games.rules import Game, Race
from dicebook.games.strategies import Strategy, read_strategies

_MODULE = "dicebook_rules"
# The folder of the last rules file, and the modules that it imported from there.
_folders: list[str] = []
_siblings: list[str] = []


class RulesFile(NamedTuple):
    """A file's game, a strategy for each seat, the value of each setting, and its docstring.

    `unused` says why the file's `strategies` were not taken to be those of the seats, if so.
    """

    game: Game | Race
    strategies: tuple[Strategy, ...]
    settings: dict[str, Any]
    doc: str
    unused: str


def read_rules(path: str | os.PathLike[str], settings: str = "") -> Game | Race:
    """The `Game` or `Race` of a rules file, as `open_rules` finds it.

    >>> from dicebook import data_path
    >>> read_rules(data_path("example_game.py")).players
    2
    """
    return _run(path, settings)[1]


def open_rules(path: str | os.PathLike[str], settings: str = "") -> RulesFile:
    """Run a Python file that defines `game`, and perhaps `strategies`.

    `game` is a `Game`, a `Race`, or a function that returns one and has a default for each of its
    arguments, which `settings` such as "goal=20, die=d8" replace. The file is a program and can do
    whatever a program can, so read only one that you trust. It may import the files beside it.

    >>> from dicebook import data_path
    >>> file = open_rules(data_path("example_game.py"), "cup=20")
    >>> file.settings, file.strategies
    ({'cup': 20}, ('best', 'best'))
    """
    names, game, values = _run(path, settings)
    given = names.get("strategies")
    unused = ""
    try:
        strategies = read_strategies(given, game.players)
    except DicebookError as error:
        # A file of the first version, whose game is no function, may have its own use for the name.
        fits = isinstance(given, list | tuple) and len(given) == game.players
        if fits or isinstance(given, str) or callable(names["game"]):
            raise DicebookError(
                f"The rules file '{path}' has unusable strategies. {error}"
            ) from None
        strategies, unused = read_strategies(None, game.players), str(error)
    return RulesFile(game, strategies, values, inspect.cleandoc(names["__doc__"] or ""), unused)


def _run(path: str | os.PathLike[str], settings: str) -> tuple[Any, Game | Race, dict[str, Any]]:
    """The names that a file defines, its game, and the settings with which that was made."""
    if not isinstance(path, str | os.PathLike) or not os.fspath(path):
        raise DicebookError(f"Give the path of a Python file that defines game, not {path!r}.")
    name = f"The rules file '{path}'"
    try:
        file = Path(path).expanduser().resolve()
        source = file.read_bytes()
    except (OSError, RuntimeError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise DicebookError(f"{name} cannot be read: {reason}.") from None
    module = ModuleType(_MODULE)
    module.__file__ = str(file)
    sys.modules[_MODULE] = module  # A dataclass looks its own module up while it is being defined.
    with _blaming(name, file), _beside(file):
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    example = "game = db.Game(rule, start=0)"
    if (game := vars(module).get("game")) is None:
        raise DicebookError(f"{name} does not define game. End it with a line such as: {example}")
    values = _read_settings(game, settings)
    with _blaming(name, file):
        game = game(**values) if callable(game) else game
    if not isinstance(game, Game | Race):
        raise DicebookError(
            f"{name} gives {brief(game)} as its game. That must be a db.Game or a db.Race, as in "
            f"{example}, or a function that returns one."
        )
    return vars(module), game, values


def _read_settings(game: Any, text: str) -> dict[str, Any]:
    """The arguments of `game`: their defaults, but for those in a text such as "goal=20"."""
    parameters = inspect.signature(game).parameters.values() if callable(game) else ()
    values = {each.name: each.default for each in parameters if each.default is not each.empty}
    before, *parts = re.split(r"(?:^|[\s,;]+)(\w+)\s*=\s*", str(text).strip(" ,;"))
    if before or len(set(parts[::2])) < len(parts[::2]):
        raise DicebookError(f"Give each setting once, as in 'goal=20, die=d8', not {brief(text)}.")
    if parts and not values:
        raise DicebookError("This game has no settings. Give it some, as in: def game(goal=100):")
    for name, written in zip(parts[::2], parts[1::2], strict=True):
        if name not in values:
            raise unknown("setting", name, values)
        values[name] = _read_value(name, written, values[name])
    return values


def _read_value(name: str, written: str, default: Any) -> Any:
    value: Any = {"true": True, "false": False}.get(written.lower(), written)
    for read in (Fraction, int, ast.literal_eval):  # The last that can read it decides.
        with suppress(ValueError, SyntaxError, TypeError, ZeroDivisionError):
            value = read(written)
    if isinstance(default, str) and not isinstance(value, str):
        return written
    if default is not None and _kind(value) != _kind(default):
        raise DicebookError(f"{name} takes a value like {brief(default)}, not {brief(written)}.")
    return value


def _kind(value: object) -> type:
    return Number if isinstance(value, Number) and not isinstance(value, bool) else type(value)


@contextmanager
def _beside(file: Path) -> Iterator[None]:
    """Let `file` import its neighbours, and not their namesakes beside an earlier rules file."""
    while _siblings:
        sys.modules.pop(_siblings.pop(), None)
    sys.path[:] = [entry for entry in sys.path if entry not in _folders]
    folder, known = str(file.parent), set(sys.modules)
    _folders[:] = [] if folder in sys.path else [folder]
    sys.path.insert(0, folder)
    importlib.invalidate_caches()
    try:
        yield
    finally:
        if folder in sys.path:
            sys.path.remove(folder)
        # A rule may import when it is called. At the end of the path, the folder hides no library.
        sys.path.extend(_folders)
        for name in set(sys.modules) - known:
            top = name.partition(".")[0]
            origin = Path(getattr(sys.modules[name], "__file__", None) or "")
            here = origin == file.with_name(f"{top}.py") or file.with_name(top) in origin.parents
            if here and top not in known:
                _siblings.append(name)


@contextmanager
def _blaming(name: str, file: Path) -> Iterator[None]:
    """Say what goes wrong inside, and on which line of the rules file."""
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        line = next((f.lineno for f in reversed(frames) if f.filename == str(file)), None)
        what, why = "failed", f"{type(error).__name__}: {error}".rstrip(".: ") + "."
        if isinstance(error, SyntaxError) and error.filename in (None, str(file)):
            what, line, why = "is not valid Python", error.lineno, f"{error.msg}."
        elif isinstance(error, DicebookError):
            why = str(error)
        where = f" on line {line}" if line else ""
        raise DicebookError(f"{name} {what}{where}: {why}") from error
