"""The checks of a method, its kernel and its search against each other."""

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.interval.methods import KERNELS, LINF_KERNELS, METHODS, SEARCHES
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.validation import checked_choice


def check_search(method: str, search: str) -> None:
    checked_choice("method", method, METHODS)
    checked_choice(f"The search of {method}", search, SEARCHES.get(method, SEARCHES["linf"]))


def check_kernel(method: str, kernel: Kernel, search: str = "ascent") -> None:
    checked_choice(f"The kernel of {method}", kernel.name, KERNELS[method])
    if method == "linf":
        checked_choice(f"The kernel of linf's {search} search", kernel.name, LINF_KERNELS[search])
    if method in ("minimax", "regression") and kernel.name == "poly" and kernel.coef0 < 0:
        raise InputError(
            f"{method} needs a semidefinite kernel, so coef0 must be at least 0; got {kernel.coef0:g}."
        )
