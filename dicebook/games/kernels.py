"""Kernels: loops over arrays that run as plain Python on a small game, compiled on a large one.

One text serves both, so a small game needs the standard library alone and never waits for Numba.
"""

from array import array
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

from dicebook.games.watch import in_background, tick
from dicebook.jit import can_compile, jit, skip_when_compiled

Ints: TypeAlias = "array[int]"
Floats: TypeAlias = "array[float]"
_Kernel = TypeVar("_Kernel", bound=Callable[..., Any])
# With this many edges, plain Python takes about as long to solve a game as Numba takes to load.
_LARGE = 20_000
_compiled: dict[Any, Any] = {}


def ints(size: int, value: int = 0) -> Ints:
    return array("i", [value]) * size


def indices(size: int) -> Ints:
    """Whole numbers that are never negative, which spares compiled code a test at each use."""
    return array("I", [0]) * size


def floats(size: int) -> Floats:
    return array("d", [0]) * size


def fastest(kernel: _Kernel, edges: int) -> _Kernel:
    """The form of a kernel to run on so many edges. Once compiled, it serves small graphs too."""
    if not can_compile():
        return kernel
    if edges <= _LARGE:
        return cast(_Kernel, _compiled.get(kernel, kernel))
    if kernel not in _compiled:
        skip_when_compiled(tick)  # The thread that waits for the kernel minds the clock instead.
        _compiled[kernel] = jit(kernel)
    return cast(_Kernel, lambda *arguments: in_background(lambda: _compiled[kernel](*arguments)))
