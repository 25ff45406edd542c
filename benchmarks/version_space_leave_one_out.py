"""Unlearning against two libsvm fits per sample: python -m benchmarks.version_space_leave_one_out FOLDER.

FOLDER holds sonar.arff, from the UCI Machine Learning Repository (Sejnowski and Gorman).
"""

import argparse
from pathlib import Path

import numpy as np
from scipy.io import arff
from sklearn.preprocessing import minmax_scale

from benchmarks.version_space import print_table, timed
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import unmonitored
from vsvm_gui.solvers.version_space.least_c import LARGEST_C
from vsvm_gui.solvers.version_space.leave_one_out import (
    least_c_for_all_folds,
    leave_one_out,
    literal_leave_one_out,
)
from vsvm_gui.solvers.version_space.warm_up import warm_up

KERNELS = {
    "RBF, γ = 2⁻⁵": Kernel("rbf", 2**-5),
    "RBF, γ = 2⁻²": Kernel("rbf", 2**-2),
    "RBF, γ = 1": Kernel("rbf", 1),
    "degree 2": Kernel("poly", 1, 2),
}


def measure(X, y, name, C):
    problem = X, y, KERNELS[name], C
    fast, found = timed(lambda: leave_one_out(*problem), 5)
    slow, literal = timed(lambda: literal_leave_one_out(*problem), 1)
    return [
        name,
        f"{C:g}",
        f"{fast * 1e3:.0f} ms",
        f"{slow * 1e3:,.0f} ms",
        f"{slow / fast:.0f}×",
        f"{np.sum(found.votes == literal.votes)} of {len(X)}",
        str(np.count_nonzero(found.votes)),
    ]


def rows(X, y):
    for name, kernel in KERNELS.items():
        least = least_c_for_all_folds(X, y, kernel, unmonitored)
        yield from (measure(X, y, name, C) for C in (least, LARGEST_C))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    records, _ = arff.loadarff(parser.parse_args().folder / "sonar.arff")
    *features, label = records.dtype.names
    X = minmax_scale(np.column_stack([records[name] for name in features]))
    y = np.where(records[label] == records[label][0], 1.0, -1.0)
    warm_up()
    print("Sonar, at the least C that makes every fold consistent and at 10⁴. The target is 20×.\n")
    print_table(["Kernel", "C", "Unlearning", "Literal", "Speed-up", "Votes equal", "Answered"], rows(X, y))


if __name__ == "__main__":
    main()
