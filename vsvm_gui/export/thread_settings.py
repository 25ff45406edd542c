"""matplotlib settings that one thread alone sees.

`rc_context` changes them for every thread, and on leaving undoes what other threads have set meanwhile. Nor
can the settings be passed by hand: the PDF and SVG writers read theirs from `rcParams` only.
"""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import matplotlib

_thread = threading.local()


class _RcParams(matplotlib.RcParams):
    """As matplotlib's own, except on a thread that is inside `thread_settings`."""

    def _private(self) -> dict[str, Any] | None:
        return getattr(_thread, "settings", None) if self is matplotlib.rcParams else None

    def _get(self, key: Any) -> Any:
        private = self._private()
        return private[key] if private and key in private else super()._get(key)

    def _set(self, key: Any, val: Any) -> None:
        if (private := self._private()) is None:
            super()._set(key, val)
        else:
            private[key] = val

    def _update_raw(self, other_params: Any) -> None:
        for key, value in dict.items(other_params):
            self._set(key, value)


@contextmanager
def thread_settings(changes: Mapping[str, Any]) -> Iterator[None]:
    """matplotlib's defaults with these changes, whatever a matplotlibrc or another thread says."""
    matplotlib.rcParams.__class__ = _RcParams
    outer = getattr(_thread, "settings", None)
    _thread.settings = {
        key: value for key, value in dict.items(matplotlib.rcParamsDefault) if key != "backend"
    }
    try:
        for key, value in changes.items():
            matplotlib.rcParams[key] = value  # type: ignore[index]
        yield
    finally:
        _thread.settings = outer
