"""The one way in which numba is used."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from vsvm_gui.solvers.monitor import Monitor, Progress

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


def compiled_in_place(**options: Any) -> Callable[[Function], Function]:
    """For a function that allocates nothing: numba's reference counts would cost more than its arithmetic."""
    return compiled(_nrt=False, **options)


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
