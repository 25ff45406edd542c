"""The one way in which numba is used. pyproject.toml caps numba, because this reaches past its public API."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.registry import CPUDispatcher

from vsvm_gui.solvers.machine_code import MachineCodeCache
from vsvm_gui.solvers.monitor import Monitor, Progress

Function = TypeVar("Function", bound=Callable[..., Any])


class _WithoutWrapper(CPUDispatcher):
    """numba itself would jump to the missing wrapper, and crash."""

    def __call__(self, *arguments: Any, **keywords: Any) -> NoReturn:
        raise TypeError(f"{self.py_func.__name__} can be called only from compiled code.")


def compiled(**options: Any) -> Callable[[Function], Function]:
    """Compile on first call, release the GIL, and keep the machine code for the next launch."""
    options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, **options}

    def decorate(function: Function) -> Function:
        dispatcher: Any = numba.njit(**options)(function)
        if dispatcher is not function:  # as it is under NUMBA_DISABLE_JIT
            if function.__module__ != "__main__":
                dispatcher._cache = MachineCodeCache(function, options)
            if options.get("no_cpython_wrapper"):
                dispatcher.__class__ = _WithoutWrapper
        return cast(Function, dispatcher)

    return decorate


def compiled_in_place(**options: Any) -> Callable[[Function], Function]:
    """For a function that allocates nothing: numba's reference counts would cost more than its arithmetic."""
    return compiled(_nrt=False, **options)


# The five below allocate nothing. Their sums may be reordered, so that they can be vectorised, while
# infinities and NaN keep their meaning.
_REORDERED = {"contract", "reassoc", "nsz"}
# For calls from Python.
entry = compiled_in_place(fastmath=_REORDERED)
# For calls from compiled code only: leaving out the Python wrapper saves much of the time to compile.
inner = compiled_in_place(fastmath=_REORDERED, no_cpython_wrapper=True)
inlined = compiled_in_place(fastmath=_REORDERED, no_cpython_wrapper=True, forceinline=True)
# For the parts of a long function: compiled as its text, and not again on their own.
inlined_as_source = compiled_in_place(fastmath=_REORDERED, inline="always")
# The same as `inner`, for arithmetic whose order matters.
in_order = compiled_in_place(fastmath={"contract"}, no_cpython_wrapper=True)

# An unsigned index spares numba's test for a negative one, which would keep a loop from being vectorised.
index = np.uint64
# numba compiles a function anew for each constant that it is called with, unless that is made a plain value.
integer = cast(Callable[[int], int], np.int64)
boolean = cast(Callable[[bool], bool], np.bool_)


@contextmanager
def monitored_compilation(monitor: Monitor) -> Iterator[None]:
    """Call the monitor between the compiler's passes, so that compiling can be cancelled."""

    class Passes(event.Listener):
        def on_start(self, started: event.Event) -> None:
            monitor(Progress())

        def on_end(self, ended: event.Event) -> None:
            """The next pass starts at once."""

    with event.install_listener("numba:run_pass", Passes()):
        yield
