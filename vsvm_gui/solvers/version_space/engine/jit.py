"""How the incremental solver's functions are compiled. None of them allocates."""

from collections.abc import Callable
from typing import cast

import numpy as np

from vsvm_gui.solvers.compiled import compiled_in_place

# Sums may be reordered, so that they can be vectorised. Infinities and NaN keep their meaning.
_OPTIONS = {"no_cfunc_wrapper": True, "fastmath": {"contract", "reassoc", "nsz"}}

# For calls from Python.
entry = compiled_in_place(**_OPTIONS)
# For calls from compiled code ONLY: leaving out the Python wrapper saves much of the time to compile.
inner = compiled_in_place(**_OPTIONS, no_cpython_wrapper=True)
inlined = compiled_in_place(**_OPTIONS, no_cpython_wrapper=True, forceinline=True)
# For the parts of a long function: compiled as its text, and not again on their own.
inlined_as_source = compiled_in_place(**_OPTIONS, inline="always")
# The same as `inner`, for arithmetic whose order matters.
in_order = compiled_in_place(**{**_OPTIONS, "fastmath": {"contract"}}, no_cpython_wrapper=True)

# An unsigned index spares numba's test for a negative one, which would keep a loop from being vectorised.
index = np.uint64
# numba compiles a function anew for each constant that it is called with, unless that is made a plain value.
integer = cast(Callable[[int], int], np.int64)
boolean = cast(Callable[[bool], bool], np.bool_)
