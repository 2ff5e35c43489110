"""The one way in which Dicebook compiles with Numba, which is imported only when it is needed."""

from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])


@cache
def can_compile() -> bool:
    """Whether Numba is installed. In a browser it is not.

    >>> can_compile()
    True
    """
    return find_spec("numba") is not None


def jit(function: _Function) -> _Function:
    """Compile `function` on its first call, and keep the result on disk if there is a place.

    It runs without the global interpreter lock, so threads can share its work.
    """
    from numba import njit

    try:
        return cast(_Function, njit(cache=True, nogil=True)(function))
    except RuntimeError:  # Neither the install nor the home folder is writable.
        return cast(_Function, njit(nogil=True)(function))


def subroutine(function: _Function) -> _Function:
    """Compile a part of a `jit` function, which is kept on disk only within its caller.

    Division is not checked for a zero divisor.

    >>> subroutine(lambda a, b: a // b)(7, 2)
    3
    """
    from numba import njit

    return cast(_Function, njit(error_model="numpy")(function))


@cache
def skip_when_compiled(function: Callable[[], None]) -> None:
    """Let compiled code call `function`, without arguments, and make that call do nothing."""
    from numba.extending import overload

    overload(function)(lambda: lambda: None)
