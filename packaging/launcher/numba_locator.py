"""Tells numba where a bundle's machine code is kept.

numba's own choice depends on the bundle's path and on the executable. Neither would do: the code is
compiled before the bundle is installed, and Windows has two executables.
"""

from pathlib import Path

from numba.core import config
from numba.core.caching import UserProvidedCacheLocator


class BundleLocator(UserProvidedCacheLocator):
    def get_cache_path(self) -> str:
        return config.CACHE_DIR

    def get_source_stamp(self) -> str:
        """Each build has a folder of its own, so nothing in it goes stale."""
        return ""

    def get_disambiguator(self) -> str:
        return f"{Path(self._py_file).parent.name}-{super().get_disambiguator()}"
