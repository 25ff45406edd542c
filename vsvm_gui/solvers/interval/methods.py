"""Which kernels and searches each method takes."""

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.validation import checked_choice

METHODS = ("minimax", "l2", "linf", "midpoint", "hausdorff")
KERNELS = {
    "minimax": ("rbf", "linear", "poly"),
    "l2": ("triangular", "epanechnikov", "rbf", "linear"),
    "linf": ("triangular", "epanechnikov", "rbf", "linear"),
    "midpoint": ("rbf", "linear", "poly", "triangular", "epanechnikov"),
    "hausdorff": ("rbf",),
    "regression": ("rbf", "linear", "poly"),
}
# The other methods have nothing to search, and ignore the choice.
SEARCHES = {"l2": ("ascent", "published"), "linf": ("ascent", "published", "milp")}
LINF_KERNELS = {
    "ascent": KERNELS["linf"],
    "published": ("triangular", "epanechnikov"),
    "milp": ("triangular",),
}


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
