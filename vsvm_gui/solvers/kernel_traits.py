"""The table of kernels: all that is known of one without computing it. Scenes read this too."""

from dataclasses import dataclass
from typing import Literal

KernelName = Literal["linear", "poly", "rbf", "triangular", "epanechnikov"]
KernelParameter = Literal["gamma", "sigma2", "degree", "coef0"]


@dataclass(frozen=True, kw_only=True)
class KernelTraits:
    title: str
    formula: str
    parameters: tuple[KernelParameter, ...]
    # K is a function of Σₖ |xₖ − x′ₖ|^power; None where it is one of x·x′.
    power: Literal[1, 2] | None
    is_semidefinite: bool  # with a coef0 of at least 0, if it has one
    is_compact: bool = False  # zero once that sum passes σ²
    is_in_libsvm: bool = False
    has_quick_grid: bool = False  # `Expansion.grid` costs far less than cells × support vectors
    usual_gamma: float = 2.5  # in a scene, whose axes run from −1 to 1


KERNEL_TRAITS: dict[str, KernelTraits] = {
    "rbf": KernelTraits(
        title="Gaussian (RBF)",
        formula="K = exp(−γ‖x − x′‖²)",
        parameters=("gamma",),
        power=2,
        is_semidefinite=True,
        is_in_libsvm=True,
        has_quick_grid=True,
    ),
    "poly": KernelTraits(
        title="Polynomial",
        formula="K = (γ x·x′ + c₀)^degree",
        parameters=("gamma", "degree", "coef0"),
        power=None,
        is_semidefinite=True,
        is_in_libsvm=True,
        has_quick_grid=True,
        usual_gamma=1.0,
    ),
    "linear": KernelTraits(
        title="Linear",
        formula="K = x·x′",
        parameters=(),
        power=None,
        is_semidefinite=True,
        is_in_libsvm=True,
        has_quick_grid=True,
    ),
    "triangular": KernelTraits(
        title="Triangular",
        formula="K = max(0, 1 − ‖x − x′‖₁ / σ²)",
        parameters=("sigma2",),
        power=1,
        is_semidefinite=False,
        is_compact=True,
    ),
    "epanechnikov": KernelTraits(
        title="Epanechnikov",
        formula="K = max(0, 1 − ‖x − x′‖² / σ²)",
        parameters=("sigma2",),
        power=2,
        is_semidefinite=False,
        is_compact=True,
    ),
}
KERNEL_TITLES = {name: traits.title for name, traits in KERNEL_TRAITS.items()}
