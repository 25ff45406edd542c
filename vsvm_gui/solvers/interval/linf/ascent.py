"""Raise the L∞ SVM's true R = −min over Z of Σ|gᵢ|: an LP for z, then move each point with z fixed."""

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.compiled import compiled
from vsvm_gui.solvers.interval.assessment import assess
from vsvm_gui.solvers.interval.box_minimum.minima import WORK_PER_CALL, box_minima
from vsvm_gui.solvers.interval.box_minimum.terms import Terms, fill_row, terms_of
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.linf.dual import WHOLE, solve_linf_dual
from vsvm_gui.solvers.interval.linf.primal import LinfFit, solve_primal
from vsvm_gui.solvers.interval.result import IntervalResult
from vsvm_gui.solvers.interval.starts import starting_points
from vsvm_gui.solvers.kernel_rows import LINEAR
from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.svm.kernel_sums import values_at

MAX_ROUNDS, QUICK_ROUNDS = 25, 2
MAX_LEAPS = 3
_TICKS = 5  # tried across a whole interval
_HALVINGS = 7  # of the step round the best of those


def solve_linf_ascent(
    boxes: Boxes,
    y: Floats,
    kernel: Kernel,
    C: Floats,
    quick: bool = False,
    random_state: int = 0,
    monitor: Monitor = unmonitored,
) -> IntervalResult:
    def height(path: list[LinfFit]) -> float:
        return path[-1].value

    def climb_from_worst(fit: LinfFit) -> list[LinfFit]:
        """Moves with z fixed are timid, so leap to where each box is worst for the last f."""
        cells = 24 if len(y) <= WHOLE else 0
        worst = box_minima(
            fit.function,
            boxes,
            y,
            starts=fit.points,
            tolerance=1e-2 * fit.r,
            max_cells=cells,
            monitor=monitor,
        )
        return _climb(boxes, y, kernel, C, worst.points, fit, quick, monitor)

    path = [solve_linf_dual(kernel, boxes.centres, y, C, None, monitor)]
    if boxes.is_wide.any():  # R is at most 0, so each search ends at a constant
        for _ in range(1 if quick else MAX_LEAPS):
            if path[-1].is_constant:
                break
            onward = climb_from_worst(path[-1])
            if height(onward) <= height(path) * (1 - 1e-4):
                break
            path += [fit for fit in onward if fit.value >= height(path)]
        for start in [] if quick or len(y) > WHOLE else starting_points(boxes, y, False, random_state):
            if not path[-1].is_constant:
                path = max(path, _climb(boxes, y, kernel, C, start, None, quick, monitor), key=height)
    # PuLP is slow to state an LP, so while dragging and at size the dual's multipliers serve.
    if not quick and len(y) <= WHOLE and not path[-1].is_constant:
        monitor(Progress())
        path[-1] = solve_primal(kernel, path[-1].points, y, C)
    rounds = [fit.as_round(fit.value, None) for fit in path]
    return assess(rounds, boxes, y, C, path[-1].value, "best found", quick, monitor)


def _climb(
    boxes: Boxes,
    y: Floats,
    kernel: Kernel,
    C: Floats,
    start: Floats,
    guess: LinfFit | None,
    quick: bool,
    monitor: Monitor,
) -> list[LinfFit]:
    n = len(y)
    cap = min(QUICK_ROUNDS, 1 + 100 // n) if quick else min(MAX_ROUNDS, 2 + 1000 // n)
    path = [solve_linf_dual(kernel, start, y, C, guess, monitor)]
    while len(path) < cap and not path[-1].is_constant:
        last = path[-1]
        points = last.points.copy()
        weighted = Expansion(kernel, points, last.z * y, 0.0)
        terms, g = terms_of(weighted, np.inf), values_at(weighted, points, monitor)
        for _ in range(2 if n <= WHOLE else 1):  # there a sweep costs far less than an LP
            i = 0
            while i < n:
                monitor(Progress())
                i = _move_points(terms, boxes.lo, boxes.hi, points, g, i)
        path.append(solve_linf_dual(kernel, points, y, C, last, monitor))
        if path[-1].value <= last.value * (1 - 1e-4):
            break
    return path


@compiled()
def _move_points(terms: Terms, lo: Floats, hi: Floats, X: Floats, g: Floats, i: int) -> int:
    """Lower Σ|g| by a search along each axis of each box, keeping `g` up to date. terms.c is zy.

    Works from box i for a few milliseconds, and returns the next box.
    """
    (n, m), row, work = X.shape, terms.scratch[0], 0
    while i < n and work < WORK_PER_CALL:
        x, own, terms.c[i] = X[i], terms.c[i], 0.0
        fill_row(terms, x, row)
        for j in range(n):
            g[j] -= own * row[j]
        g[i] = 0.0
        least = _cost(terms, g, i, own, x, row)
        for k in range(m):
            if lo[i, k] == hi[i, k]:
                continue
            best, step = x[k], (hi[i, k] - lo[i, k]) / (_TICKS - 1)
            for trial in range(_TICKS + 2 * _HALVINGS):
                if trial >= _TICKS and (trial - _TICKS) % 2 == 0:
                    step /= 2
                wanted = lo[i, k] + trial * step if trial < _TICKS else best + step * (1 - 2 * (trial % 2))
                x[k] = min(max(wanted, lo[i, k]), hi[i, k])
                if x[k] != best:
                    cost = _cost(terms, g, i, own, x, row)
                    work += n * m
                    if cost < least - 1e-12 * abs(least):
                        least, best = cost, x[k]
            x[k] = best
        for k in range(m):
            terms.points[k, i] = x[k]
        terms.c[i] = own
        fill_row(terms, x, row)
        total = 0.0
        for j in range(n):
            g[j] += own * row[j]
            total += terms.c[j] * row[j]
        g[i] = total
        work += 3 * n * m
        i += 1
    return i


@compiled(fastmath={"reassoc", "contract"})
def _cost(terms: Terms, g: Floats, i: int, own: float, x: Floats, row: Floats) -> float:
    """Σ|g| with point i at x, given g without that point."""
    fill_row(terms, x, row)
    row[i] = 0.0
    at_x, others = own, 0.0
    if terms.kind == LINEAR:
        at_x = 0.0
        for k in range(len(x)):
            at_x += own * x[k] ** 2
    c = terms.c
    for j in range(len(g)):
        at_x += c[j] * row[j]
        others += abs(g[j] + own * row[j])
    return abs(at_x) + others
