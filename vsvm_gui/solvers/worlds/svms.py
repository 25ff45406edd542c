"""The ordinary SVM of each of many worlds, for two classes."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.kernel_rows import row_parameters
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, Progress
from vsvm_gui.solvers.parallel import side_by_side
from vsvm_gui.solvers.reporter import without_partials
from vsvm_gui.solvers.svm.bounds import GAP
from vsvm_gui.solvers.svm.solve import solve_svm, svm_tolerance
from vsvm_gui.solvers.worlds.batch import smo_in_each

# Up to this many samples SMO goes first. A world that it has not finished in its steps is solved anew.
_FEW = 100
_STEPS_PER_SAMPLE = 40
_ENTRIES_PER_CALL = 4_000_000  # of kernel matrices, times the features, between two calls of the monitor


@dataclass(frozen=True, eq=False)
class Svms:
    alpha: Floats  # (N, n)
    margins: Floats  # (N, n): yᵢ f(xᵢ)
    biases: Floats  # (N,)
    budgets: Floats  # (n,): Cᵢ

    @property
    def objectives(self) -> Floats:
        """J of each world. Since Σαy = 0, ‖f‖² is Σ αᵢ yᵢ f(xᵢ)."""
        return (self.alpha * self.margins).sum(axis=1) / 2 + np.maximum(0, 1 - self.margins) @ self.budgets

    @property
    def gaps(self) -> Floats:
        """Between J and the dual's value, as a share of J."""
        return np.abs(1 - (self.alpha * (1 - self.margins / 2)).sum(axis=1) / self.objectives)


def solve_svms(
    kernel: Kernel, points: Floats, rows: Integers, y: Floats, budgets: Floats, monitor: Monitor
) -> Svms:
    """In each world of `points`, which is (N, samples, m), the SVM of `rows`, whose labels and Cᵢ follow."""
    count, n = len(points), len(rows)
    svms = Svms(np.zeros((count, n)), np.zeros((count, n)), np.zeros(count), budgets)
    unsolved = _by_smo(kernel, points, rows, y, svms, monitor) if n <= _FEW else np.arange(count)

    def solve(w: int, watch: Monitor) -> None:
        with np.errstate(over="ignore", invalid="ignore"):  # per thread; the solver checks its own result
            svm = solve_svm(kernel, points[w, rows], y, 1.0, weights=budgets, monitor=without_partials(watch))
        svms.alpha[w], svms.biases[w] = svm.alpha, svm.function.bias
        # Only a support vector's margin enters J, and its slack tells that.
        svms.margins[w] = 1 - svm.slack

    side_by_side([partial(solve, w) for w in unsolved.tolist()], monitor)
    return svms


def _by_smo(
    kernel: Kernel, points: Floats, rows: Integers, y: Floats, svms: Svms, monitor: Monitor
) -> Integers:
    """Returns the worlds that are not yet proved optimal."""
    count, n, tolerance = len(points), len(rows), svm_tolerance(svms.budgets.max())
    violations, size = np.empty(count), 1 + _ENTRIES_PER_CALL // (n * n * (points.shape[2] + 8))
    for start in range(0, count, size):
        monitor(Progress())
        part = slice(start, start + size)
        worlds = np.ascontiguousarray(points[part, rows])
        # A shift changes no linear SVM, but far from the origin it would drown K in rounding.
        origin = worlds[0].mean(axis=0) * (kernel.name == "linear")
        worlds -= origin
        found = svms.alpha[part], svms.margins[part], svms.biases[part], violations[part]
        smo_in_each(row_parameters(kernel), worlds, y, svms.budgets, tolerance, _STEPS_PER_SAMPLE * n, *found)
        svms.biases[part] -= (svms.alpha[part] * y * (worlds @ origin)).sum(axis=1)
    return np.flatnonzero(~((violations <= tolerance) & (svms.gaps <= GAP)))
