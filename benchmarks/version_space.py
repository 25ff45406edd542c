"""Fit plus map against one SVC refit per pixel: python -m benchmarks.version_space."""

import statistics
import time
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy import ndimage
from sklearn.datasets import load_breast_cancer, load_iris, make_moons
from sklearn.svm import SVC

from vsvm_gui.solvers.kernels import Kernel, grid_points
from vsvm_gui.solvers.parallel import CORES
from vsvm_gui.solvers.version_space.model import fit_version_spaces
from vsvm_gui.solvers.version_space.tolerant.model import fit_tolerant_spaces
from vsvm_gui.solvers.version_space.warm_up import warm_up

SIDE = 512
AXIS = np.linspace(-1, 1, SIDE)
BASELINE_QUERIES = 30
# Above this many points, `vote` checks only every third row and column of the map.
FULLY_CHECKED = 200


def moons(points, noise):
    return f"{points:,} moons, noise {noise}", *make_moons(points, noise=noise, random_state=0)


def real(name, bunch, columns, positive):
    return f"{name}, {len(bunch.data)} rows", bunch.data[:, columns], (bunch.target == positive).astype(int)


PAPER = "paper", fit_version_spaces
SET_ASIDE = "set aside", partial(fit_version_spaces, misfits="set-aside")
TOLERANT = "tolerant", fit_tolerant_spaces
IRIS, CANCER = real("iris", load_iris(), [2, 3], 1), real("breast cancer", load_breast_cancer(), [0, 1], 1)


@dataclass(frozen=True)
class Case:
    method: tuple
    data: tuple
    kernel: Kernel
    C: float
    target: str = ""


CASES = [
    Case(PAPER, moons(40, 0.1), Kernel("rbf", 5), 12, "10,000×"),
    Case(PAPER, moons(200, 0.1), Kernel("rbf", 5), 100, "5,000×"),
    Case(PAPER, moons(1000, 0.08), Kernel("rbf", 10), 1000, "1,500×"),
    Case(PAPER, moons(200, 0.08), Kernel("poly", 1, 3), 1000),
    Case(SET_ASIDE, moons(200, 0.3), Kernel("poly", 4, 5, 0), 100),
    Case(SET_ASIDE, moons(200, 0.3), Kernel("rbf", 5), 10),
    Case(SET_ASIDE, CANCER, Kernel("rbf", 5), 10),
    Case(TOLERANT, moons(40, 0.3), Kernel("rbf", 5), 10),
    Case(TOLERANT, moons(200, 0.3), Kernel("rbf", 5), 10, "3,000×"),
    Case(TOLERANT, moons(200, 0.3), Kernel("rbf", 30), 1),
    Case(TOLERANT, moons(200, 0.3), Kernel("poly", 1, 3), 10),
    Case(TOLERANT, moons(1000, 0.5), Kernel("rbf", 5), 10),
    Case(TOLERANT, IRIS, Kernel("rbf", 5), 10),
    Case(TOLERANT, CANCER, Kernel("rbf", 5), 10),
]


def timed(work, repeats):
    """The median time in seconds, and the last result."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return statistics.median(times), result


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(row)} |", flush=True)


def lost_islands(axis, truth, answers, X):
    """The connected answered regions next to a sample of which the map shows no pixel."""
    corners = np.searchsorted(axis, X[:, ::-1])
    rows, columns = np.vstack([corners - step for step in np.ndindex(2, 2)]).T
    lost = 0
    for label in (0, 1):
        islands, _ = ndimage.label(truth == label)
        lost += len(set(islands[rows, columns]) - set(islands[answers == label]) - {0})
    return lost


def measure(case):
    (method, fit_spaces), (name, X, classes) = case.method, case.data
    X, kernel = (X - X.min(axis=0)) / np.ptp(X, axis=0) * 1.6 - 0.8, case.kernel
    fit = partial(fit_spaces, X, classes, kernel, case.C)
    spaces, pixels = fit(), grid_points(AXIS, AXIS)
    if spaces.is_empty:
        raise SystemExit(f"The version space of {name} is empty, so there is nothing to time.")
    found = spaces.answer_map(AXIS, AXIS)
    draft, _ = timed(lambda: fit().answer_map(np.linspace(-1, 1, 130), np.linspace(-1, 1, 100)), 5)
    stride = 1 if len(X) <= FULLY_CHECKED else 3
    checked, answers = AXIS[::stride], found.answers[::stride, ::stride]
    truth = spaces.answer(grid_points(checked, checked)).reshape(answers.shape)

    # The baseline is the fit alone, with scikit-learn's default tolerance and no test of consistency.
    svc = partial(
        SVC, C=case.C, kernel=kernel.name, gamma=kernel.gamma, degree=kernel.degree, coef0=kernel.coef0
    )
    plain = svc().fit(X, classes)
    Q = pixels[np.random.default_rng(0).choice(len(pixels), BASELINE_QUERIES)]
    problems = [
        (np.vstack([X, q]), np.append(classes, 1 - c)) for q, c in zip(Q, plain.predict(Q), strict=True)
    ]
    # In turns, so that both meet the same load on the machine.
    ours, theirs = lambda: fit().answer_map(AXIS, AXIS), lambda: [svc().fit(*each) for each in problems]
    seconds, refits = np.median([(timed(ours, 1)[0], timed(theirs, 1)[0]) for _ in range(5)], axis=0)
    refit = refits / len(Q)
    shape = (
        f"RBF, γ = {kernel.gamma:g}"
        if kernel.name == "rbf"
        else f"degree {kernel.degree}, coef0 = {kernel.coef0:g}"
    )
    return [
        method,
        name,
        f"{shape}, C = {case.C:g}",
        f"{seconds * 1e3:.1f} ms",
        f"{refit * 1e3:.2f} ms",
        f"{refit * len(pixels) / seconds:,.0f}×",
        case.target,
        f"{np.mean(answers == truth):.3%}",
        str(lost_islands(checked, truth, answers, X)),
        f"{found.evaluated / len(pixels):.1%}",
        f"{found.fallbacks / found.evaluated:.2%}",
        f"{draft * 1e3:.1f} ms",
    ]


def main():
    warm_up()
    print(f"A {SIDE} × {SIDE} map, {CORES} cores. Refits are timed on {BASELINE_QUERIES} pixels.\n")
    header = [
        "Vote",
        "Data",
        "Kernel",
        "Fit + map",
        "One refit",
        "Speed-up",
        "Target",
        "Pixels equal",
        "Islands lost",
    ]
    header += ["Evaluated", "Fallbacks", "Fit + 130 × 100"]
    print_table(header, map(measure, CASES))


if __name__ == "__main__":
    main()
