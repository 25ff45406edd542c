"""The L∞ SVM of Zhou, Zhang and Jiao (2002) on fixed points, as the poster states it.

R = min −r + C Σξⱼ    with yⱼ(Σ αᵢyᵢK(xᵢ, xⱼ) + b) ≥ r − ξⱼ, |αᵢ| ≤ 1, r ≥ 0, ξ ≥ 0.
"""

from dataclasses import dataclass

import numpy as np
import pulp

from vsvm_gui.errors import SolverError
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.linf.highs import WITHOUT_BASES
from vsvm_gui.solvers.interval.result import Round
from vsvm_gui.solvers.kernels import Expansion, Kernel


@dataclass(frozen=True, eq=False)
class LinfFit:
    function: Expansion  # over every point, with coefficients αᵢyᵢ
    r: float
    z: Floats  # (n,): the multipliers of the margin constraints
    value: float  # R, which is at most 0

    @property
    def points(self) -> Floats:
        return self.function.points

    @property
    def is_constant(self) -> bool:
        """At R = 0 nothing beats f = 0, so whatever f the LP stopped at means nothing."""
        sample = self.points[:50]
        scale = min(1, np.abs(self.function.kernel(sample, sample)).max())
        return bool(min(-self.value, self.r) < 1e-6 * scale + 1e-12)

    def checked(self) -> "LinfFit":
        """R = −r + C Σξ is never below −r. A solve in which it is has drowned in rounding."""
        if self.value < -1e-3 and self.r < -self.value / 2:
            raise SolverError(
                "The L∞ SVM's linear program is too badly scaled. Centre and scale the features."
            )
        return self

    def as_round(self, lower: float | None, upper: float | None) -> Round:
        f, margin = self.function, self.r
        if self.is_constant:
            f, margin = Expansion(f.kernel, f.points[:0], np.zeros(0), 0.0), 1.0
        return Round(f, margin, self.points, np.arange(len(self.z)), self.z, lower, upper)


def solve_primal(kernel: Kernel, X: Floats, y: Floats, C: Floats | float) -> LinfFit:
    n, K = len(y), kernel(X, X)
    scale = float(np.abs(K).max()) or 1.0  # HiGHS's tolerances are absolute
    problem = pulp.LpProblem("linf", pulp.LpMinimize)
    alpha = [problem.add_variable(f"alpha_{i}", -1, 1) for i in range(n)]
    xi = [problem.add_variable(f"xi_{j}", 0) for j in range(n)]
    r, b = problem.add_variable("r", 0), problem.add_variable("b")
    problem += -r + pulp.lpDot(np.broadcast_to(C, n).tolist(), xi)
    margins = []
    for j, row in enumerate((K * np.outer(y, y) / scale).tolist()):
        margins.append(
            pulp.LpAffineExpression([*zip(alpha, row, strict=True), (b, y[j]), (r, -1), (xi[j], 1)]) >= 0
        )
        problem += margins[-1]
    for options in ({"simplex_iteration_limit": 10 * n + 200}, WITHOUT_BASES):
        problem.solve(pulp.HiGHS(msg=False, threads=1, presolve="off", **options))
        if problem.sol_status == pulp.LpSolutionOptimal:
            break
    else:
        raise SolverError("HiGHS did not solve the L∞ SVM's linear program.")
    function = Expansion(kernel, X, np.array([a.varValue for a in alpha]) * y, scale * b.varValue)
    z = np.clip([margin.pi for margin in margins], 0, C)
    return LinfFit(function, scale * r.varValue, z, min(0.0, scale * pulp.value(problem.objective))).checked()
