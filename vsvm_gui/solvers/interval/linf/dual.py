"""The L∞ SVM's true dual, R = −min over Z of Σ|gᵢ| with gᵢ = Σⱼ zⱼyⱼK(xᵢ, xⱼ), for the searches' inner loops.

Its multipliers are the primal's solution. At the optimum most zⱼ are 0 or C and most |αᵢ| are 1, so a large
problem is solved over the few that are in doubt, adding those that prove to be fixed wrongly.
"""

import highspy
import numpy as np
from scipy.sparse import csr_array

from vsvm_gui.errors import SolverError
from vsvm_gui.limits import check_limit
from vsvm_gui.solvers.arrays import Booleans, Floats
from vsvm_gui.solvers.interval.linf.highs import run_simplex
from vsvm_gui.solvers.interval.linf.polytope import cheapest_vertex, least_c
from vsvm_gui.solvers.interval.linf.primal import LinfFit
from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.svm.kernel_sums import values_at

WHOLE = 200  # points up to which nothing is fixed
_BATCH = 80  # variables freed at a time, at least
MAX_COEFFICIENTS = 3_000_000  # of one LP, which HiGHS holds several times over
MAX_PASSES = 200


def solve_linf_dual(
    kernel: Kernel,
    X: Floats,
    y: Floats,
    C: Floats | float,
    guess: LinfFit | None = None,
    monitor: Monitor = unmonitored,
) -> LinfFit:
    """`guess` is the solution at points close to X, with the same labels."""
    n = len(y)
    C = np.broadcast_to(C, n)
    if n <= WHOLE:
        everything = np.ones(n, dtype=bool)
        return _solve_part(
            kernel, X, y, C, np.zeros(n), np.zeros(n), everything, everything, monitor
        ).checked()

    guess_y = y
    if guess is None:
        rows = np.concatenate([np.flatnonzero(y < 0)[::3], np.flatnonzero(y > 0)[::3]])
        guess_y = y[rows]
        guess = solve_linf_dual(
            kernel, X[rows], guess_y, C[rows] * max(3, least_c(guess_y, C[rows])), None, monitor
        )
    g = _sum_of_kernels(kernel, guess.points, guess.z * guess_y, X, monitor)
    surplus = y * values_at(guess.function, X, monitor) - guess.r
    z, beta = cheapest_vertex(surplus - surplus.min(), y, C), np.where(g > 0, 1.0, -1.0)
    free_z, free_beta = _largest(-np.abs(surplus), 2 * _BATCH) | (z % C > 0), _largest(-np.abs(g), 2 * _BATCH)
    for side in (y < 0, y > 0):  # b and r are fixed by a free z on either side of each class's cut
        free_z |= _largest(np.where(side & (z > 0), surplus, -np.inf), _BATCH // 4)
        free_z |= _largest(np.where(side & (z < C), -surplus, -np.inf), _BATCH // 4)

    for _ in range(MAX_PASSES):
        fit = _solve_part(kernel, X, y, C, z, beta, free_z, free_beta, monitor)
        z, beta = fit.z, fit.function.coefficients
        g = _sum_of_kernels(kernel, X, z * y, X, monitor)
        surplus = y * values_at(fit.function, X, monitor) - fit.r
        # Together, these regrets are the gap between the primal and the dual.
        beta_regret = np.where(free_beta, 0, np.abs(g) - beta * g)
        z_regret = np.where(free_z, 0, z * surplus + C * np.maximum(0, -surplus))
        if beta_regret.sum() + z_regret.sum() <= 1e-7 * (1 + abs(fit.value)):
            return fit.checked()
        free_beta |= _largest(
            np.where(beta_regret > 0, -np.abs(g), -np.inf), max(_BATCH, free_beta.sum() // 2)
        )
        free_z |= _largest(np.where(z_regret > 0, z_regret, -np.inf), max(_BATCH, free_z.sum() // 2))
    raise SolverError(f"The L∞ SVM's linear program was not solved in {MAX_PASSES} passes.")


def _largest(scores: Floats, count: int) -> Booleans:
    chosen = np.zeros(len(scores), dtype=bool)
    chosen[np.argsort(-scores, kind="stable")[:count]] = True
    return chosen & (scores > -np.inf)


def _sum_of_kernels(kernel: Kernel, points: Floats, weights: Floats, at: Floats, monitor: Monitor) -> Floats:
    return values_at(Expansion(kernel, points[weights != 0], weights[weights != 0], 0.0), at, monitor)


def _solve_part(
    kernel: Kernel,
    X: Floats,
    y: Floats,
    C: Floats,
    z: Floats,
    beta: Floats,
    free_z: Booleans,
    free_beta: Booleans,
    monitor: Monitor,
) -> LinfFit:
    """The dual with z fixed outside `free_z`, and |gᵢ| taken as βᵢgᵢ outside `free_beta`; β = αy.

    The columns are n·z, then the positive and the negative parts of n·g / scale.
    """
    n, columns, rows = len(y), int(free_z.sum()), int(free_beta.sum())
    check_limit(rows * columns, MAX_COEFFICIENTS, "coefficients in the L∞ SVM's linear program")
    z, beta = np.where(free_z, 0, z), np.where(free_beta, 0, beta)
    G = kernel(X[free_beta], X[free_z]) * y[free_z]
    scale = float(np.abs(G).max()) or 1.0  # HiGHS's tolerances are absolute
    costs = y[free_z] * _sum_of_kernels(kernel, X, beta, X[free_z], monitor) / scale
    sides = n * np.append(
        -_sum_of_kernels(kernel, X, z * y, X[free_beta], monitor) / scale, [-y @ z, 1 - z.sum()]
    )

    highs = highspy.Highs()
    for option, setting in (("output_flag", False), ("threads", 1), ("presolve", "off")):
        highs.setOptionValue(option, setting)
    block = csr_array(np.vstack([G / scale, y[free_z], np.ones(columns)]).T)
    highs.addRows(rows + 2, sides, np.append(sides[:-1], np.inf), 0, [], [], [])
    tops = n * C[free_z]
    highs.addCols(
        columns, costs, np.zeros(columns), tops, block.nnz, block.indptr[:-1], block.indices, block.data
    )
    each, ones = np.arange(rows, dtype=np.int32), np.ones(rows)
    for sign in (-1, 1):
        highs.addCols(rows, ones, 0 * ones, np.inf * ones, rows, each, each, sign * ones)
    run_simplex(highs, max(20, 10_000_000 // (block.nnz + 1)), 5 * (rows + columns) + 200, monitor)

    solution = highs.getSolution()
    multipliers = np.array(solution.row_dual)
    z[free_z] = np.clip(np.array(solution.col_value[:columns]) / n, 0, C[free_z])
    beta[free_beta] = np.clip(-multipliers[:rows], -1, 1)
    value = -np.abs(_sum_of_kernels(kernel, X, z * y, X, monitor)).sum()
    return LinfFit(
        Expansion(kernel, X, beta, -scale * multipliers[-2]), scale * multipliers[-1], z, float(value)
    )
