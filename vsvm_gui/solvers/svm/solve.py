"""The ordinary soft-margin SVM: minimise J(f) = ½‖f‖² + Σᵢ Cᵢ hinge(yᵢ f(xᵢ))."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.errors import InputError, SolverError
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.reporter import Reporter
from vsvm_gui.solvers.svm.block import SPENT
from vsvm_gui.solvers.svm.bounds import GAP, Status, proved_gap, status_of
from vsvm_gui.solvers.svm.dual import MANY_FREE, Dual, DualProblem, dual_passes
from vsvm_gui.solvers.svm.kernel_sums import values_at
from vsvm_gui.solvers.validation import checked_number

# Rounding builds up in the solver's own gradient, so a result that fails its check is solved on from there.
_ATTEMPTS = 3


@dataclass(frozen=True, eq=False)
class SolvedSvm:
    alpha: Floats  # (n,), in [0, Cᵢ]
    function: Expansion  # over the support vectors; its bias is b
    slack: Floats  # (n,): the hinge loss ξ
    objective: float  # J(f)
    dual_value: float
    gap: float | None  # proved, as a share of J; an indefinite kernel gives only a stationary point, and None

    @property
    def status(self) -> Status:
        return status_of(self.gap)


def solve_svm(
    kernel: Kernel,
    X: Floats,
    y: Floats | Integers,
    C: float,
    *,
    weights: ArrayLike | None = None,
    start: Floats | None = None,
    monitor: Monitor = unmonitored,
) -> SolvedSvm:
    """Fit X of shape (n, m) to labels y of ±1, with Cᵢ = C · weights[i], from the feasible α `start`.

    During a long solve the monitor is shown the SVM so far.
    """
    labels, budgets = checked_labels(y, len(X)), checked_budgets(C, weights, len(X))
    problem = DualProblem.ordinary(kernel, np.asarray(X, dtype=np.float64), labels, budgets)
    alpha = np.zeros(len(X)) if start is None else start
    reporter = Reporter(monitor)
    tolerance = svm_tolerance(budgets.max())
    for _ in range(_ATTEMPTS):
        for dual in dual_passes(problem, alpha, tolerance, reporter.tick):
            if proved := _near_enough(problem, dual):
                dual = proved
                break
            reporter.advance(better=partial(_so_far, problem, dual))
        svm = _measured(problem, dual, 1 - labels * values_at(dual.function, problem.points, reporter.tick))
        if abs(svm.objective - svm.dual_value) <= GAP * abs(svm.dual_value):
            return svm
        # Where weights differ widely, J is small beside the largest Cᵢ, and needs finer margins.
        alpha, tolerance = dual.alpha, tolerance / 30
    raise SolverError("The SVM is lost in rounding errors. Scale the features, or try a smaller C.")


def svm_tolerance(C: float) -> float:
    """On each value of f. A small C makes f small, and a large one multiplies the errors in the margins."""
    return float(max(1e-9, 1e-6 * min(C, 1, 100 / C)))


def checked_labels(y: Floats | Integers, count: int) -> Floats:
    if np.shape(y) != (count,):
        raise InputError(f"There must be one label for each of the {count} samples; got shape {np.shape(y)}.")
    if set(np.asarray(y).tolist()) != {-1, 1}:
        raise InputError("The labels must be −1 and +1, with at least one sample of each class.")
    return np.array(y, dtype=np.float64)


def checked_budgets(C: float, weights: ArrayLike | None, count: int) -> Floats:
    """Cᵢ for each sample."""
    C, factors = (
        checked_number("C", C),
        np.ones(count) if weights is None else np.asarray(weights, np.float64),
    )
    if factors.shape != (count,):
        raise InputError(
            f"There must be one weight for each of the {count} samples; got shape {factors.shape}."
        )
    if (bad := factors[~(np.isfinite(factors) & (factors > 0))]).size:
        raise InputError(f"Every weight must be a finite number above 0; got {bad[0]:g}.")
    return C * factors


def _near_enough(problem: DualProblem, dual: Dual) -> Dual | None:
    """With so many free multipliers each further digit costs as much as the last, so a proof is enough."""
    if np.count_nonzero((dual.alpha > 0) & (dual.alpha < problem.budgets * (1 - SPENT))) <= MANY_FREE:
        return None
    # A margin just short of 1 costs C, which may be far above α. Stretching f past those costs only α.
    worst = dual.shortfalls.max()
    if 0 < worst < GAP and np.all(dual.alpha <= problem.budgets * (1 - worst)):
        dual = _stretched(dual, 1 / (1 - worst))
    gap = _measured(problem, dual, dual.shortfalls).gap
    return dual if gap is not None and gap <= GAP / 2 else None


def _stretched(dual: Dual, factor: float) -> Dual:
    f, alpha, norm_squared = dual.function, factor * dual.alpha, factor**2 * dual.norm_squared
    return replace(
        dual,
        alpha=alpha,
        function=replace(f, coefficients=factor * f.coefficients, bias=factor * f.bias),
        shortfalls=1 - factor * (1 - dual.shortfalls),
        value=float(alpha.sum()) - norm_squared / 2,
        norm_squared=norm_squared,
    )


def _so_far(problem: DualProblem, dual: Dual) -> SolvedSvm:
    return replace(_measured(problem, dual, dual.shortfalls), gap=None)


def _measured(problem: DualProblem, dual: Dual, shortfalls: Floats) -> SolvedSvm:
    """Both bounds from the shortfalls 1 − yᵢ f(xᵢ). Since Σαy = 0, ‖f‖² is Σ αᵢ yᵢ f(xᵢ)."""
    half_norm, slack = float(dual.alpha @ (1 - shortfalls)) / 2, np.maximum(0, shortfalls)
    upper, lower = half_norm + float(problem.budgets @ slack), float(dual.alpha.sum()) - half_norm
    gap = proved_gap(lower, upper) if problem.kernel.is_semidefinite else None
    return SolvedSvm(dual.alpha, dual.function, slack, upper, lower, gap)
