"""The one call into libsvm."""

from dataclasses import dataclass

import numpy as np
from sklearn.svm import SVC

from vsvm_gui.errors import SolverError
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.kernels import Expansion, Kernel

# A fit cannot be cancelled, so it must end by itself.
MAX_ITERATIONS = 2_000_000


@dataclass(frozen=True, eq=False)
class LibsvmFit:
    alpha: Floats  # (n,), in [0, Cᵢ]
    function: Expansion  # over the support vectors


class _QuietSVC(SVC):
    # Warning filters are shared between threads, so the warning is dropped at its source.
    def _warn_from_fit_status(self) -> None:
        """`fit_status_` is read instead."""


def fit_svm(
    kernel: Kernel,
    X: Floats,
    y: Floats | Integers,
    C: float,
    tolerance: float = 1e-6,
    max_iterations: int = MAX_ITERATIONS,
    *,
    weights: Floats | None = None,
) -> LibsvmFit:
    """The soft-margin SVM on X of shape (n, m), with labels y of ±1, and Cᵢ = C · weights[i]."""
    is_foreign = not kernel.traits.is_in_libsvm or kernel.is_between_boxes
    svc = _QuietSVC(
        C=C,
        kernel="precomputed" if is_foreign else kernel.name,
        gamma=kernel.gamma,
        degree=kernel.degree,
        coef0=kernel.coef0,
        tol=tolerance,
        max_iter=max_iterations,
    )
    try:
        svc.fit(kernel(X, X) if is_foreign else X, y, sample_weight=weights)
    except ValueError as error:
        raise SolverError(f"libsvm failed: {error}") from error
    if svc.fit_status_ != 0:
        raise SolverError(f"libsvm did not converge in {max_iterations:,} iterations. Try a smaller C.")
    coefficients = svc.dual_coef_[0]
    alpha = np.zeros(len(X))
    alpha[svc.support_] = np.abs(coefficients)
    return LibsvmFit(alpha, Expansion(kernel, X[svc.support_], coefficients, float(svc.intercept_[0])))
