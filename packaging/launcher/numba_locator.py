"""Tells numba where a bundle's machine code is kept.

numba's own choice depends on the bundle's path and on the executable. Neither would do: the code is
compiled before the bundle is installed, and Windows has two executables.
"""

from collections.abc import Callable
from pathlib import Path

from numba.core import config
from numba.core.caching import UserProvidedCacheLocator


class BundleLocator(UserProvidedCacheLocator):
    @classmethod
    def from_function(cls, py_func: Callable[..., object], py_file: str) -> "BundleLocator":
        """numba would look for `py_file`, which in a bundle is only a relative name."""
        return cls(py_func, py_file)

    def get_cache_path(self) -> str:
        return config.CACHE_DIR

    def get_source_stamp(self) -> str:
        """Each build has a folder of its own, so nothing in it goes stale."""
        return ""

    def get_disambiguator(self) -> str:
        return f"{Path(self._py_file).parent.name}-{super().get_disambiguator()}"
