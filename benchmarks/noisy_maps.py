"""Tolerant maps of very noisy points, in SVC fits of the same rows: python -m benchmarks.noisy_maps.

The points are uniform, their classes are sectors, and 40% of them get another class. Times are CPU times over
all threads, and ours includes the fit. `vote` checks pixels drawn from beside the map's edges, and from the
rest; each share is weighted by its area.
"""

import argparse
from itertools import product
from time import process_time

import numpy as np
from scipy import ndimage
from sklearn.svm import SVC

from benchmarks.version_space import AXIS, print_table
from vsvm_gui.solvers.kernels import Kernel, grid_points
from vsvm_gui.solvers.version_space.tolerant.model import fit_tolerant_spaces
from vsvm_gui.solvers.version_space.warm_up import warm_up

NOISE = 0.4
CHECKED = 1000  # pixels of each kind
SVC_FITS = 3  # before the map, and as many after it


def sectors(points, class_count, rng):
    X = rng.uniform(-0.9, 0.9, (points, 2))
    classes = ((np.arctan2(X[:, 1], X[:, 0]) / (2 * np.pi) + 0.5) * class_count).astype(int)
    others = rng.integers(1, class_count, points) * (rng.random(points) < NOISE)
    return X, (classes + others) % class_count


def cpu_timed(work, *arguments):
    start = process_time()
    result = work(*arguments)
    return process_time() - start, result


def share_equal(spaces, answers, rng):
    is_by_edge = (ndimage.maximum_filter(answers, 3) != ndimage.minimum_filter(answers, 3)).ravel()
    pixels, share = grid_points(AXIS, AXIS), 0.0
    for part in (np.flatnonzero(is_by_edge), np.flatnonzero(~is_by_edge)):
        if len(part):
            drawn = rng.choice(part, min(CHECKED, len(part)), replace=False)
            share += np.mean(spaces.answer(pixels[drawn]) == answers.ravel()[drawn]) * len(part) / len(pixels)
    return share


def measure(points, class_count, gamma, C, seed):
    rng = np.random.default_rng(seed)
    X, classes = sectors(points, class_count, rng)

    def svc_times():
        return [cpu_timed(SVC(C=C, gamma=gamma).fit, X, classes)[0] for _ in range(SVC_FITS)]

    before = svc_times()
    fitting, spaces = cpu_timed(fit_tolerant_spaces, X, classes, Kernel("rbf", gamma), C)
    mapping, found = cpu_timed(spaces.answer_map, AXIS, AXIS)
    seconds = fitting + mapping
    fits, equal = seconds / np.median(before + svc_times()), share_equal(spaces, found.answers, rng)
    cells = f"{points:,}", str(class_count), f"{gamma:g}", f"{C:g}", f"{seconds:.2f} s"
    return *cells, f"{fits:.0f}", f"{equal:.2%}", f"{found.evaluated:,}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", type=int, nargs="+", default=[1000, 3000])
    parser.add_argument("--classes", type=int, nargs="+", default=[2, 3, 4])
    parser.add_argument("--gamma", type=float, nargs="+", default=[5, 30])
    parser.add_argument("--C", type=float, nargs="+", default=[1, 10, 100])
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    warm_up()
    header = ["Points", "Classes", "γ", "C", "Fit + map", "In SVC fits", "Pixels equal to `vote`", "Rivals"]
    print_table(header, ())
    for case in product(given.points, given.classes, given.gamma, given.C):
        print(f"| {' | '.join(measure(*case, given.seed))} |", flush=True)


if __name__ == "__main__":
    main()
