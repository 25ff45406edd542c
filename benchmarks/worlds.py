"""Possible worlds against the other methods: python -m benchmarks.worlds [--parts PART …] [--folder FOLDER]

`generated` has boxes whose true points are known. FOLDER is that of benchmarks.interval_held_out.
`speed` is CPU time on one thread, against one `SVC` for each world.
"""

import argparse
import warnings
from pathlib import Path
from time import process_time

import numpy as np
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from benchmarks.interval import heading, row
from benchmarks.interval_held_out import POSITIVE, in_unit_cube, read
from vsvm_gui import IntervalSVC
from vsvm_gui.errors import DegenerateFitWarning
from vsvm_gui.solvers.kernels import grid_points

SEEDS, BOXES, NEW_ROWS, REPEATS = 20, 80, 2000, 3
C, GAMMA = 10, 2.5
METHODS = ("worlds", "midpoint", "minimax", "l2", "linf", "hausdorff", "endpoints")
# Half-widths, where each axis runs from −1 to 1.
ERRORS = {
    "0.08": lambda rng, n: np.full((n, 2), 0.08),
    "0.25": lambda rng, n: np.full((n, 2), 0.25),
    "0.03 or 0.7, by row": lambda rng, n: rng.choice([0.03, 0.7], (n, 1)).repeat(2, axis=1),
    "0.02 or 0.9, by cell": lambda rng, n: rng.choice([0.02, 0.9], (n, 2)),
}


def model(method, gamma):
    """Untuned: all have the RBF kernel and one γ, and the Lab's default C or ν."""
    return IntervalSVC(method, C=1 if method == "l2" else C, gamma=gamma, nu=0.5)


def measured(rng, n, half_widths):
    """True points on either side of a sine, their labels, and a box in which each lies anywhere."""
    truth, radius = rng.uniform(-1, 1, (n, 2)), half_widths(rng, n)
    return truth, truth[:, 1] > 0.5 * np.sin(3 * truth[:, 0]), truth + rng.uniform(-radius, radius), radius


def trial(seed, half_widths):
    """Each method's accuracy on new points and on new boxes, and what the worlds' answers are worth."""
    rng = np.random.default_rng(seed)
    truth, y, X, radius = measured(rng, BOXES, half_widths)
    new_truth, new_y, new_X, new_radius = measured(rng, NEW_ROWS, half_widths)
    exact = SVC(C=C, gamma=GAMMA).fit(truth, y).predict(new_truth)
    fitted = {method: model(method, GAMMA).fit(X, y, radius) for method in METHODS}
    accuracies, answers = {"exact": [np.mean(exact == new_y)] * 2}, []
    for rows in ((new_truth, 0 * new_radius), (new_X, new_radius)):
        for method, each in fitted.items():
            accuracies.setdefault(method, []).append(np.mean(each.predict(*rows) == new_y))
        votes = fitted["worlds"].vote(*rows)
        answers.append([np.mean(votes != 0), np.mean(((votes > 0) != exact)[votes != 0])])
    return accuracies, answers


def generated():
    trials = {name: [trial(seed, errors) for seed in range(SEEDS)] for name, errors in ERRORS.items()}
    for side, rows in enumerate(("new points", "new boxes")):
        heading(f"Accuracy on {rows}: mean (worst seed)", *ERRORS)
        for method in ("exact", *METHODS):
            columns = (100 * np.array([found[method][side] for found, _ in own]) for own in trials.values())
            name = "The SVM of the true points" if method == "exact" else f"`{method}`"
            row(name, *(f"{each.mean():.1f} ({each.min():.0f})" for each in columns))
        leads = (
            100 * np.array([f["worlds"][side] - f["midpoint"][side] for f, _ in own])
            for own in trials.values()
        )
        row(
            "`worlds` − `midpoint` ± standard error",
            *(f"{d.mean():+.1f} ± {d.std(ddof=1) / SEEDS**0.5:.1f}" for d in leads),
        )
        shares = [100 * np.array([found[side] for _, found in own]).T for own in trials.values()]
        row("`worlds` answers", *(f"{each.mean():.0f} ({each.min():.0f})" for each, _ in shares))
        row("Of those, contradicted", *(f"{each.mean():.2f} ({each.max():.2f})" for _, each in shares))


def real(folder):
    """All classes, by pairs. γ is `SVC`'s "scale" of each fold's training centres."""
    sets = {name: read(folder, name) for name in POSITIVE}
    heading(
        "Held-out accuracy: mean (worst repeat)",
        *(f"{name.split('_')[0]}, {len(y)}" for name, (*_, y) in sets.items()),
    )
    splitter = RepeatedStratifiedKFold(n_splits=5, n_repeats=REPEATS, random_state=0)
    answers = []
    for method in METHODS:
        cells = []
        for lo, hi, y in sets.values():
            right, left = [], []
            for train, test in splitter.split(lo, y):
                X, radius = in_unit_cube(lo, hi, train, 1)
                fitted = model(method, 1 / (X.shape[1] * X[train].var())).fit(
                    X[train], y[train], radius[train]
                )
                right.extend(fitted.predict(X[test], radius[test]) == y[test])
                if method == "worlds":
                    left.extend(fitted.predict_set(X[test], radius[test]).sum(axis=1) == 1)
            repeats = 100 * np.reshape(right, (REPEATS, -1)).mean(axis=1)
            cells.append(f"{repeats.mean():.0f} ({repeats.min():.0f})")
            if left:
                answers.append(
                    f"{100 * np.mean(left):.0f} / {100 * np.mean(np.array(left) & ~np.array(right)):.0f}"
                )
        row(f"`{method}`", *cells)
    row(
        "The commonest class",
        *(f"{100 * np.unique(y, return_counts=True)[1].max() / len(y):.0f}" for *_, y in sets.values()),
    )
    row("`worlds` answers / answers wrongly", *answers)


def speed():
    heading("99 worlds of 30 boxes, and a 512 × 512 map", "The lab", "`SVC`", "Speed-up", "Equal pixels")
    xs = np.linspace(-1, 1, 512)
    _, y, X, radius = measured(np.random.default_rng(0), 30, lambda rng, n: rng.uniform(0.05, 0.25, (n, 2)))
    for kernel, gamma, price in (
        ("rbf", 2.5, 10),
        ("rbf", 30, 1),
        ("rbf", 2.5, 1e4),
        ("poly", 1, 10),
        ("linear", 1, 10),
    ):
        settings, times = {"kernel": kernel, "gamma": gamma, "C": price, "coef0": 1}, []
        for _ in range(3):
            start = process_time()
            worlds = IntervalSVC("worlds", **settings).fit(X, y, radius)
            votes = worlds.vote_grid(xs, xs).ravel()
            times.append(process_time() - start)
        start, Q = process_time(), grid_points(xs, xs)
        positive = sum(SVC(**settings).fit(world, y).predict(Q).astype(int) for world in worlds.worlds_)
        theirs, ours = process_time() - start, np.median(times)
        equal = np.mean(votes == (positive == 99).astype(int) - (positive == 0))
        name = f"{kernel}, {f'γ = {gamma:g}, ' * (kernel == 'rbf')}C = {price:g}"
        row(name, f"{1000 * ours:.0f} ms", f"{theirs:.1f} s", f"{theirs / ours:.0f}×", f"{equal:.2%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=("generated", "speed"), default=["generated", "speed"])
    parser.add_argument("--folder", type=Path, help="measure the real data sets in it, and nothing else")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", DegenerateFitWarning)
    warnings.filterwarnings("ignore", "The least populated class")  # some have fewer boxes than folds
    with threadpool_limits(1):
        if arguments.folder:
            real(arguments.folder)
        else:
            for part in arguments.parts:
                {"generated": generated, "speed": speed}[part]()
