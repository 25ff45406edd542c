"""The one way in which numba is used."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(**options: Any) -> Callable[[Function], Function]:
    """Compile on first call, release the GIL, and keep the machine code for the next launch.

    numba's cache watches only a function's own file: after editing a compiled function that
    another file calls, delete that file's `__pycache__/*.nbi`.
    """
    options = {"nogil": True, "error_model": "numpy", **options}

    def decorate(function: Function) -> Function:
        try:
            return cast(Function, numba.njit(cache=True, **options)(function))
        except RuntimeError:  # no writable cache folder
            return cast(Function, numba.njit(**options)(function))

    return decorate
