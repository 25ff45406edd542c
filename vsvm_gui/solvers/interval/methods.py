"""Which kernels and searches each method takes, the default first. Scenes read this too."""

METHODS = ("minimax", "l2", "linf", "midpoint", "endpoints", "hausdorff")
KERNELS = {
    "minimax": ("rbf", "linear", "poly"),
    "l2": ("triangular", "epanechnikov", "rbf", "linear"),
    "linf": ("triangular", "epanechnikov", "rbf", "linear"),
    "midpoint": ("rbf", "poly", "linear", "triangular", "epanechnikov"),
    "endpoints": ("rbf",),
    "hausdorff": ("rbf",),
    "worlds": ("rbf", "poly", "linear"),
    "regression": ("rbf", "linear", "poly"),
}
# The other methods have nothing to search, and ignore the choice.
SEARCHES = {"l2": ("ascent", "published"), "linf": ("ascent", "published", "milp")}
LINF_KERNELS = {
    "ascent": KERNELS["linf"],
    "published": ("triangular", "epanechnikov"),
    "milp": ("triangular",),
}
USUAL_NU = 0.5


def capped_nu(nu: float, n_minus: int, n_plus: int) -> float:
    """A larger ν would leave the set Z of `linf` empty."""
    return min(nu, 2 * min(n_minus, n_plus) / (n_minus + n_plus))
