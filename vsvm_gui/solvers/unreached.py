"""Which compiled functions a run has not needed. A bundle is precompiled by a run that must need them all."""

import sys
from collections.abc import Iterator
from typing import Any

from numba.core.dispatcher import Dispatcher


def unreached_functions() -> list[str]:
    """Of the modules that are loaded."""
    modules = [module for name, module in list(sys.modules.items()) if name.startswith("vsvm_gui.")]
    functions = {each for module in modules for each in vars(module).values() if isinstance(each, Dispatcher)}
    # Machine code from the cache holds its callees, which are then never loaded on their own.
    waiting, reached = [function for function in functions if function.signatures], set()
    while waiting:
        if (function := waiting.pop()) not in reached:
            reached.add(function)
            waiting += _callees(function.py_func)
    return sorted(f"{each.py_func.__module__}.{each.py_func.__name__}" for each in functions - reached)


def _callees(function: Any) -> Iterator[Dispatcher]:
    for name in function.__code__.co_names:
        if isinstance(callee := function.__globals__.get(name), Dispatcher):
            yield callee
