"""Prove the poster's least Q for the triangular kernel, with one MILP over the points and Z's vertices."""

from dataclasses import replace
from math import floor

import highspy
import numpy as np
import pulp

from vsvm_gui.errors import SolverError
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.box_minimum.minima import box_minima
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.linf.beaumont import KernelModel, Ranged, count_switches
from vsvm_gui.solvers.interval.linf.polytope import cheapest_vertex, quota
from vsvm_gui.solvers.interval.linf.published import Incumbent
from vsvm_gui.solvers.interval.result import IntervalResult
from vsvm_gui.solvers.interval.starts import starting_points
from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.reporter import Reporter

# Nodes × binary variables. A count and not a clock, so that results repeat.
NODE_BUDGET = 400_000
_GAP = 1e-5
# HiGHS does not call back from inside these steps, so with them a cancellation could wait for seconds.
_RESPONSIVE = {
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_root_reduced_cost": False,
    "mip_allow_restart": False,
    "mip_allow_cut_separation_at_nodes": False,
    "mip_pscost_minreliable": 0,
}


def count_binaries(boxes: Boxes, y: Floats, sigma2: float, C: float) -> int:
    return count_switches(boxes.lo, boxes.hi, y, sigma2) + len(y) * (1 if quota(C).is_integer() else 2)


def solve_linf_milp(
    boxes: Boxes,
    y: Floats,
    kernel: Kernel,
    C: float,
    random_state: int = 0,
    monitor: Monitor = unmonitored,
    max_nodes: int | None = None,
) -> IntervalResult:
    binaries = count_binaries(boxes, y, kernel.sigma2, C)
    max_nodes = NODE_BUDGET // binaries if max_nodes is None else max_nodes
    incumbent, bound = Incumbent(boxes, y, kernel, C), None
    reporter = Reporter(monitor, max_nodes)

    def so_far() -> IntervalResult:
        return incumbent.result(reporter.tick, bound, quick=True)

    for start in starting_points(boxes, y, False, random_state):
        reporter.advance(
            0, so_far if incumbent.offer(_descend(boxes, y, kernel, C, start, reporter.tick)) else None
        )

    model = build_milp(boxes, y, kernel.sigma2, C, reporter.tick)
    highs = model.load(mip_max_nodes=max_nodes, mip_rel_gap=_GAP, mip_abs_gap=_GAP / 10, **_RESPONSIVE)
    raised: list[BaseException] = []

    def on_event(event: highspy.HighsCallbackEvent, has_solution: bool) -> None:
        """An exception must not pass through HiGHS, so it waits in `raised`."""
        nonlocal bound
        try:
            if not raised:
                state = event.data_out
                bound = state.mip_dual_bound if np.isfinite(state.mip_dual_bound) else bound
                is_better = has_solution and incumbent.offer(model.points(state.mip_solution), bound)
                reporter.advance(min(state.mip_node_count, max_nodes), so_far if is_better else None)
        except BaseException as error:
            raised.append(error)
        if raised and not has_solution:
            event.interrupt()

    highs.cbMipInterrupt.subscribe(lambda event: on_event(event, False))
    highs.cbMipImprovingSolution.subscribe(lambda event: on_event(event, True))
    highs.run()
    if raised:
        raise raised[0]
    status, info = highs.getModelStatus(), highs.getInfo()
    if status not in (highspy.HighsModelStatus.kOptimal, highspy.HighsModelStatus.kSolutionLimit):
        raise SolverError(f"HiGHS did not solve the MILP: {highs.modelStatusToString(status)}.")
    if highs.getSolution().value_valid:
        incumbent.offer(model.points(highs.getSolution().col_value))
    bound = info.mip_dual_bound if np.isfinite(info.mip_dual_bound) else None
    result = incumbent.result(reporter.tick, bound)
    if bound is None:
        return result
    # Q is taken afresh at the points, so the claim does not rest on HiGHS's tolerances.
    gap = 0.0 if incumbent.q - bound <= _GAP else (incumbent.q - bound) / max(abs(incumbent.q), abs(bound))
    return replace(result, gap=gap, status="optimal" if gap <= 100 * _GAP else "best found")


def build_milp(
    boxes: Boxes, y: Floats, sigma2: float, C: float, monitor: Monitor = unmonitored
) -> KernelModel:
    """Q = Σⱼ zⱼcⱼ with cⱼ = 1 + Σ_{i≠j} yᵢyⱼtᵢⱼ, and z = Cu + (½ − kC)v for binary u, v and k = ⌊q⌋."""
    model = KernelModel(boxes, y, sigma2, exact=True, monitor=monitor)
    n, q, problem = len(y), quota(C), model.problem
    parts = [[Ranged(pulp.LpAffineExpression(constant=1), 1, 1)] for _ in range(n)]
    for (i, j), t in model.t.items():
        for end in (i, j):
            parts[end].append(t if y[i] == y[j] else Ranged(-t.expression, -t.high, -t.low))

    weights = [C] if q.is_integer() else [C, 0.5 - floor(q) * C]
    layers = [[model.variable(0, 1, pulp.LpBinary) for _ in range(n)] for _ in weights]  # u, and perhaps v
    for layer in layers:
        problem += pulp.lpDot(y.tolist(), layer) == 0
    positives = np.flatnonzero(y > 0)
    problem += pulp.lpSum(layer[j] for layer in layers for j in positives) >= np.ceil(q)
    if len(layers) == 2:
        problem += pulp.lpSum(layers[1][j] for j in positives) <= 1
        for u, v in zip(*layers, strict=True):
            problem += u + v <= 1

    products = []
    for j in range(n):
        c = pulp.lpSum(part.expression for part in parts[j])
        low, high = sum(part.low for part in parts[j]), sum(part.high for part in parts[j])
        for weight, layer in zip(weights, layers, strict=True):
            product = model.variable(min(0, low), max(0, high))  # pushed down onto layer[j] · c
            problem += product >= low * layer[j]
            problem += product >= c - high * (1 - layer[j])
            products.append(weight * product)
    problem.setObjective(pulp.lpSum(products))
    return model


def _descend(boxes: Boxes, y: Floats, kernel: Kernel, C: float, start: Floats, monitor: Monitor) -> Floats:
    """A local minimum of Q, by turns in z and in each point. It stands if the MILP finds none lower."""
    X, q = start.copy(), np.inf
    for _ in range(20):
        costs = y * (kernel(X, X) @ y)
        z = cheapest_vertex(costs, y, C)
        if costs @ z >= q - 1e-9:
            break
        q = float(costs @ z)
        for i in np.flatnonzero(boxes.is_wide):
            others = Expansion(kernel, X, y * (z + z[i]) * (np.arange(len(y)) != i), 0.0)
            one = slice(i, i + 1)
            X[one] = box_minima(
                others, boxes[one], y[one], starts=X[one], max_cells=200, monitor=monitor
            ).points
    return X
