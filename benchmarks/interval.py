"""Speed and quality of the interval solvers: python -m benchmarks.interval [PART ...]

The parts are overlap, features, dragging, ascent and limits, and on request grid.
Times are CPU time, with BLAS on one thread.
"""

import argparse
import time
from itertools import product

import clarabel
import numpy as np
import psutil
from scipy import sparse
from sklearn.datasets import load_breast_cancer, make_moons
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.l2.ascent import ascend
from vsvm_gui.solvers.interval.l2.problem import L2Problem
from vsvm_gui.solvers.interval.l2.published import best_corners
from vsvm_gui.solvers.interval.solve import solve_interval
from vsvm_gui.solvers.interval.warm_up import warm_up
from vsvm_gui.solvers.kernels import Kernel, grid_points
from vsvm_gui.solvers.libsvm import fit_svm
from vsvm_gui.solvers.monitor import unmonitored
from vsvm_gui.solvers.reporter import Reporter
from vsvm_gui.solvers.svm.dual import DualProblem, solve_dual

RBF, LINEAR = Kernel("rbf", gamma=2.5), Kernel("linear")
TRIANGULAR, EPANECHNIKOV = Kernel("triangular", sigma2=1), Kernel("epanechnikov", sigma2=0.4)
SETTINGS = [
    ("minimax", RBF),
    ("minimax", LINEAR),
    ("midpoint", RBF),
    ("hausdorff", RBF),
    *product(("l2", "linf"), (TRIANGULAR, EPANECHNIKOV)),
]


def moons(n, seed=0, width=0.1, noise=0.15):
    """Two moons in [−1, 1]², with half-widths of 0.3 to 1.3 times `width`."""
    X, labels = make_moons(n, noise=noise, random_state=seed)
    X = (X - [0.5, 0.25]) / [1.8, 1.2]
    radii = width * np.random.default_rng(seed).uniform(0.3, 1.3, X.shape)
    return Boxes(X - radii, X + radii), 2.0 * labels - 1


def default_c(method, n):
    return {"l2": 1.0, "linf": 1 / (0.5 * n)}.get(method, 10.0)


def timed(work, *arguments, repeats=1, **options):
    """The median time in seconds, and the result."""
    times = []
    for _ in range(repeats):
        started = time.process_time()
        result = work(*arguments, **options)
        times.append(time.process_time() - started)
    return float(np.median(times)), result


def heading(*names):
    print()
    row(*names)
    row(*["---"] * len(names))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def tumours(n, features):
    """Real boxes: the cells' mean measurements ± their standard errors, scaled to [−1, 1]."""
    data, labels = load_breast_cancer(return_X_y=True)
    means, errors = data[-n:, :features], data[-n:, 10 : 10 + features]
    low, span = (means - errors).min(axis=0), (means + errors).max(axis=0) - (means - errors).min(axis=0)
    return Boxes(*(2 * (means + side * errors - low) / span - 1 for side in (-1, 1))), 2.0 * labels[-n:] - 1


def outcome(result):
    gap = "no gap" if result.gap is None else f"gap {result.gap:.2%}"
    return f"{'constant, ' * result.is_constant}{gap}"


def overlap():
    """Minimax on 300 boxes, from apart to a constant, in `SVC` fits of their centres."""
    heading("Scene", "Kernel", "Box size", "Typical", "Slowest", "At size", "Its time", "Its result")
    scenes = [
        ("Clean moons", moons(300), np.arange(1, 41) * 0.18),
        ("Noisy moons", moons(300, noise=0.3), np.arange(1, 41) * 0.15),
        ("Tumours", tumours(300, 2), np.arange(1, 41) * 0.225),
    ]
    for (name, (boxes, y), sizes), kernel in product(scenes, (RBF, LINEAR)):
        svc, runs, fits = SVC(kernel=kernel.name, gamma=kernel.gamma, C=10), [], np.empty(len(sizes))
        for place, size in enumerate(sizes):  # each beside its own baseline, as the machine's speed drifts
            runs.append(timed(solve_interval, boxes.scaled(size), y, "minimax", kernel, 10))
            fits[place] = runs[-1][0] / timed(svc.fit, boxes.centres, y, repeats=7)[0]
        seconds, result = runs[fits.argmax()]
        ratios = f"{np.median(fits):.0f} fits", f"{fits.max():.0f} fits", f"{sizes[fits.argmax()]:g}"
        row(name, kernel.name, f"{sizes[0]:g} to {sizes[-1]:g}", *ratios, f"{seconds:.2f} s", outcome(result))


def features():
    """Minimax with `rbf` on 100 tumours at half size, with and without 20 more features that are points."""
    heading("Features", "Of them intervals", "Time", "Result")
    others = load_breast_cancer().data[-100:, 10:]
    others = 2 * (others - others.min(axis=0)) / np.ptp(others, axis=0) - 1
    for wide, points in [(4, 0), (10, 0), (2, 20), (4, 20), (10, 20)]:
        boxes, y = tumours(100, wide)
        boxes = boxes.scaled(0.5)
        boxes = Boxes(*(np.hstack([ends, others[:, :points]]) for ends in (boxes.lo, boxes.hi)))
        kernel = Kernel("rbf", gamma=1 / (boxes.dimension * boxes.centres.var()))
        seconds, result = timed(solve_interval, boxes, y, "minimax", kernel, 10)
        row(wide + points, wide, f"{seconds:.2f} s", outcome(result))


def five_by_five(boxes, y):
    ticks = np.linspace(boxes.lo, boxes.hi, 5, axis=-1)
    return np.vstack([grid_points(xs, ys) for xs, ys in ticks]), y.repeat(25)


def grid_by_clarabel(boxes, y, C):
    points, signs = five_by_five(boxes, y)
    N, n = len(points), len(y)
    Q = sparse.csc_matrix(np.triu(RBF(points, points) * np.outer(signs, signs)))
    A = sparse.vstack(
        [signs[None], -sparse.eye(N), sparse.kron(sparse.eye(n), np.ones((1, 25)))], format="csc"
    )
    settings = clarabel.DefaultSettings()
    settings.verbose, settings.max_threads, settings.tol_gap_rel = False, 1, 1e-3
    cones = [clarabel.ZeroConeT(1), clarabel.NonnegativeConeT(N + n)]
    sides = np.concatenate([np.zeros(N + 1), np.full(n, C)])
    return -clarabel.DefaultSolver(Q, -np.ones(N), A, sides, cones, settings).solve().obj_val


def grid_by_smo(boxes, y, C):
    points, signs = five_by_five(boxes, y)
    N = len(points)
    problem = DualProblem(RBF, points, signs, np.ones(N), np.arange(0, N + 1, 25), np.full(len(y), C))
    return solve_dual(problem, np.zeros(N), 1e-3).value


def grid():
    """Minimax against the same QP solved once on a 5 × 5 grid per box. Clarabel's dense QP grows as n³."""
    heading("Boxes", "Minimax", "Gap", "J", "5 × 5 grid by", "Time", "Its value", "Ratio")
    for n, name, baseline in [
        (30, "Clarabel", grid_by_clarabel),
        (100, "Clarabel", grid_by_clarabel),
        (200, "this package's SMO", grid_by_smo),
    ]:
        boxes, y = moons(n)
        ours, result = timed(solve_interval, boxes, y, "minimax", RBF, 10, repeats=7)
        theirs, value = timed(baseline, boxes, y, 10.0)
        found = f"{1e3 * ours:.1f} ms", f"{result.gap:.3%}", f"{result.objective:.2f}"
        row(n, *found, name, f"{1e3 * theirs:,.0f} ms", f"{value:.2f}", f"{theirs / ours:,.0f}×")


def ascent(scenes=20):
    """The l2 ascent's own search against all 16,384 corner choices of 7 boxes: the searches alone."""
    heading(
        "Kernel",
        "Ascent",
        "Against our enumeration",
        "Against one SVC fit each",
        "Wins",
        "Ties",
        "Loses",
        "Loses with the corner start",
    )
    for kernel in (TRIANGULAR, EPANECHNIKOV, RBF):
        times, gains, lost = [], [], 0
        for seed in range(scenes):
            boxes, y = moons(7, seed)
            problem = L2Problem(boxes, y, kernel, np.ones(7))
            own, path = timed(ascend, problem, False, 0, Reporter(unmonitored), repeats=5)
            every, steps = timed(list, best_corners(problem))
            one_fit, _ = timed(fit_svm, kernel, boxes.lo, y, 1.0, repeats=9)
            times.append((own, every, one_fit * 2**14))
            gains.append(path[-1].value / steps[-1][1].value - 1)
            corners = solve_interval(boxes, y, "l2", kernel, 1, search="published").objective
            lost += solve_interval(boxes, y, "l2", kernel, 1).objective < corners * (1 - 1e-6)
        own, every, literal = np.sum(times, axis=0) / scenes
        wins, losses = (np.sum(sign * np.array(gains) > 1e-4) for sign in (1, -1))
        ratios = f"{every / own:,.0f}×", f"{literal / own:,.0f}×"
        row(kernel.name, f"{1e3 * own:.2f} ms", *ratios, wins, scenes - wins - losses, losses, lost)


def dragging():
    """The median over five scenes."""
    heading("Method", "Kernel", "30 boxes, dragging", "On release", "200 boxes, dragging", "On release")
    for method, kernel in SETTINGS:
        cells = []
        for n, quick in product((30, 200), (True, False)):
            C = default_c(method, n)
            times = [timed(solve_interval, *moons(n, s), method, kernel, C, quick=quick)[0] for s in range(5)]
            cells.append(f"{1e3 * np.median(times):,.1f} ms")
        row(method, kernel.name, *cells)


class Watch:
    """A monitor that notes the longest wait between its calls, and the most memory seen."""

    def __init__(self):
        self.last, self.wait, self.memory, self.process = time.process_time(), 0.0, 0, psutil.Process()

    def __call__(self, progress):
        now = time.process_time()
        self.last, self.wait = now, max(self.wait, now - self.last)
        self.memory = max(self.memory, self.process.memory_info().rss)


def limits():
    heading("Method", "Kernel", "Samples", "Time", "Status", "Longest wait to cancel", "Process memory")
    for (method, kernel), (n, width) in product(SETTINGS[:5] + SETTINGS[6:7], [(2000, 0.05), (5000, 0)]):
        boxes, y = moons(n, width=width)
        watch = Watch()
        seconds, result = timed(solve_interval, boxes, y, method, kernel, default_c(method, n), monitor=watch)
        costs = f"{1e3 * watch.wait:.0f} ms", f"{watch.memory / 1e6:.0f} MB"
        row(
            method,
            kernel.name,
            f"{n:,} {'boxes' if width else 'points'}",
            f"{seconds:.2f} s",
            result.status,
            *costs,
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (overlap, features, dragging, ascent, limits, grid)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", default=list(parts)[:-1])
    chosen = [parts[name] for name in parser.parse_args().parts]
    with threadpool_limits(1):
        warm_up()
        for part in chosen:
            part()
