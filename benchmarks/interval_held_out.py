"""Every interval method on real interval data: python -m benchmarks.interval_held_out FOLDER [--fits]

FOLDER holds CSV files with the columns NAME_lo, NAME_hi, …, label. Prints held-out worst-case hinge and
accuracy on three sets or, with --fits, how each method ends on all columns of every set.
"""

import argparse
import csv
import warnings
from itertools import product
from pathlib import Path

import numpy as np
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import MinMaxScaler
from threadpoolctl import threadpool_limits

from benchmarks.interval import default_c, heading, row
from vsvm_gui import IntervalSVC, IntervalSVR
from vsvm_gui.errors import DegenerateFitWarning

POSITIVE = {
    "mushroom_species": "edible",
    "weather_monthly": "Seattle",
    "penguin_groups": "Adelie",
    "cars27": "Utilitarian",
    "agaricus": "Y",
}
SCALES = (1, 0.25)
MODELS = [
    ("minimax", "rbf"),
    ("minimax", "linear"),
    ("midpoint", "rbf"),
    ("hausdorff", "rbf"),
    *product(("l2", "linf"), ("triangular", "epanechnikov", "rbf")),
]


def read(folder, name):
    """lo, hi and the last column. A row with a lower bound above its upper bound is left out, with a note."""
    with (folder / f"{name}.csv").open(newline="", encoding="utf-8") as file:
        table = np.array(list(csv.reader(file))[1:])
    bounds = table[:, : table.shape[1] // 2 * 2].astype(float)
    lo, hi = bounds[:, ::2], bounds[:, 1::2]
    is_sound = (lo <= hi).all(axis=1)
    if not is_sound.all():
        print(f"{name}: left out rows {np.flatnonzero(~is_sound) + 1}, where lo > hi.")
    return lo[is_sound], hi[is_sound], table[is_sound, -1]


def in_unit_cube(lo, hi, train, scale):
    """Centres and radii, with the training boxes' range mapped to [−1, 1]."""
    scaler = MinMaxScaler((-1, 1)).fit(np.vstack([lo[train], hi[train]]))
    return scaler.transform((lo + hi) / 2), scale * scaler.scale_ * (hi - lo) / 2


def fitted(method, kernel, X, y, radius):
    """The lab's defaults, untuned."""
    C = default_c(method, len(y))
    C = max(C, 1 / (2 * min(y.sum(), (~y).sum()))) if method == "linf" else C
    sigma2 = 0.4 if kernel == "epanechnikov" else 1
    return IntervalSVC(method, kernel, C, gamma=2.5, sigma2=sigma2).fit(X, y, radius=radius)


def held_out(method, kernel, lo, hi, y, scale):
    margins, is_right, constants = np.empty(len(y)), np.empty(len(y)), 0
    for train, test in StratifiedKFold(5, shuffle=True, random_state=0).split(lo, y):
        X, radius = in_unit_cube(lo, hi, train, scale)
        model = fitted(method, kernel, X[train], y[train], radius[train])
        margins[test] = model.least_margins(X[test], y[test], radius[test])
        is_right[test] = model.predict(X[test], radius[test]) == y[test]
        constants += model.is_constant_
    note = f" ({constants}c)" if constants else ""
    return f"{np.maximum(0, 1 - margins).mean():.2f} / {is_right.mean():.0%}{note}"


def ending(model):
    gap = "" if model.gap_ is None else f" {model.gap_:.2%}"
    return model.status_ + gap + (", constant" if model.is_constant_ else "")


def fit_whole(method, kernel, lo, hi, y, scale):
    X, radius = in_unit_cube(lo, hi, slice(None), scale)
    return ending(fitted(method, kernel, X, y, radius))


def table(folder, names, cell):
    sets = {name: read(folder, name) for name in names}
    heading("Method", *(f"{name.split('_')[0]} × {scale}" for name, scale in product(names, SCALES)))
    for method, kernel in MODELS:
        cells = (
            cell(method, kernel, lo, hi, labels == POSITIVE[name], scale)
            for (name, (lo, hi, labels)), scale in product(sets.items(), SCALES)
        )
        row(f"`{method}` {kernel}", *cells)


def regression(folder):
    lo, hi, _ = read(folder, "regression_cardiological")
    heading("Pulse from both pressures", "Objective", "Ending")
    for kernel, scale in product(("linear", "rbf"), SCALES):
        X, radius = in_unit_cube(lo, hi, slice(None), scale)
        model = IntervalSVR(kernel, gamma=2.5).fit(X[:, :2], X[:, 2], radius[:, :2], radius[:, 2])
        row(f"{kernel} × {scale}", f"{model.objective_:.2f}", ending(model))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--fits", action="store_true")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", DegenerateFitWarning)  # the tables mark the constants
    with threadpool_limits(1):
        if arguments.fits:
            table(arguments.folder, list(POSITIVE), fit_whole)
            regression(arguments.folder)
        else:
            table(arguments.folder, list(POSITIVE)[:3], held_out)
