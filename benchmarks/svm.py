"""The ordinary SVM against scikit-learn's SVC: python -m benchmarks.svm [--all]

Times are CPU time on one thread. SVC has its default tolerance, 10⁻³, and is stopped after a fixed amount of
work, if it has by then taken longer than ours; a ratio with "<" is against such an unfinished fit.
`--all` runs the whole grid, which can take an hour.
"""

import argparse
import warnings
from itertools import count, product

import numpy as np
from sklearn.datasets import load_breast_cancer, load_digits, make_classification, make_moons
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from benchmarks.interval import heading, row, timed
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.svm.solve import solve_svm
from vsvm_gui.solvers.svm.warm_up import warm_up

SVC_WORK = 2_000_000_000  # iterations × rows
CASES = [
    ("moons", 1_000, 0.1, "rbf", 1e4),
    ("moons", 2_000, 0.3, "rbf", 1),
    ("moons", 4_000, 0.1, "linear", 10),
    ("moons", 5_000, 0.3, "linear", 1e4),
    ("moons", 5_000, 0.3, "rbf", 1e4),
    ("moons", 10_000, 0.1, "rbf", 10),
    ("moons", 20_000, 0, "rbf", 10),
    ("moons", 20_000, 0, "linear", 1),
    ("moons", 20_000, 0.3, "rbf", 1),
    ("20 features", 3_000, 0.2, "rbf", 1),
    ("20 features", 3_000, 0.2, "rbf", 1e4),
    ("20 features", 7_000, 0.2, "rbf", 1e4),
    ("20 features", 3_000, 0.2, "linear", 10),
    ("200 features", 5_000, 0.05, "rbf", 10),
    ("digits", 1_797, 0.05, "rbf", 1e4),
    ("digits", 1_797, 0.1, "rbf", 100),
    ("raw tumours", 569, 0, "linear", 1e4),
]
GRID = product(("moons", "20 features"), (1_000, 5_000, 20_000), (0, 0.3), ("rbf", "linear"), (1, 1e4))


def samples(name, n, noise):
    """X, y with the share `noise` flipped, and γ."""
    if name == "moons":
        X, y = make_moons(n, noise=0.15, random_state=0)
        X = (X - [0.5, 0.25]) / [1.8, 1.2]
    elif name == "digits":
        X, y = load_digits(return_X_y=True)
    elif name == "raw tumours":
        X, y = load_breast_cancer(return_X_y=True)
    else:
        X, y = make_classification(n, int(name.split()[0]), n_informative=10, n_redundant=0, random_state=0)
    flips = np.where(np.random.default_rng(0).random(n) < noise, -1, 1)
    return X, flips * (2.0 * (y % 2) - 1), 2.5 if name == "moons" else 1 / (X.shape[1] * X.var())


def compare(cases):
    heading("Data", "Rows", "Label noise", "Kernel", "C", "Ours", "Proved gap", "SVC", "Ratio")
    ratios = []
    for name, n, noise, kernel, C in cases:
        X, y, gamma = samples(name, n, noise)
        ours, svm = timed(solve_svm, Kernel(kernel, gamma), X, y, C)
        for iterations in (SVC_WORK // n * 3**attempt for attempt in count()):
            theirs, svc = timed(SVC(C=C, kernel=kernel, gamma=gamma, max_iter=iterations).fit, X, y)
            if not svc.fit_status_ or theirs > ours:
                break
        ratio = f"{'< ' * svc.fit_status_}{ours / theirs:.2f}"
        ratios += [(ours / theirs, ratio)] if theirs > 0.1 else []
        times = f"{ours:.2f} s", f"{svm.gap:.0e}", f"{theirs:.2f} s"
        row(name, f"{n:,}", f"{noise:.0%}", kernel, f"{C:g}", *times, ratio)
    ratios.sort()
    print(f"\nWhere SVC takes over 0.1 s: typically {ratios[len(ratios) // 2][1]}, at worst {ratios[-1][1]}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true")
    warnings.simplefilter("ignore", ConvergenceWarning)
    with threadpool_limits(1):
        warm_up()
        compare(GRID if parser.parse_args().all else CASES)
