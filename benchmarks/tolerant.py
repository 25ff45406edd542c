"""TolerantSVC beside a class-wise conformal classifier, held out: python -m benchmarks.tolerant FOLDER.

FOLDER holds uci/ and tables/stroke.csv. Each seed holds out a quarter of a set. Both methods get the same
SVM, weights and ten inner folds, and answer a row when their set holds exactly one class. A far-off row is a
held-out one with every feature, scaled to [0, 1], drawn anew from [−1, 2].
"""

import argparse
import math
import warnings
from pathlib import Path

import numpy as np
from sklearn.svm import SVC

from benchmarks.version_space import print_table
from vsvm_gui import TolerantSVC
from vsvm_gui.data.scaling import Scaling
from vsvm_gui.data.tables.reader import read_table
from vsvm_gui.data.tables.table import ReadOptions
from vsvm_gui.errors import DegenerateFitWarning
from vsvm_gui.evaluation.study_data import table_dataset
from vsvm_gui.limits import MAX_SAMPLES
from vsvm_gui.solvers.dealer import dealt_folds, dealt_share, parcels_of
from vsvm_gui.solvers.monitor import unmonitored
from vsvm_gui.solvers.pairwise import only_class

C, RATE, MOST_ROWS = 3, 0.05, 2000


def conformal(X, y, Q, seed, weights):
    """Mondrian, on f: a class stays where it is no stranger than all but RATE of that class's own rows."""
    gamma, validated = 1 / (X.shape[1] * X.var()), np.empty(len(y))
    svm = SVC(C=C, gamma=gamma, class_weight=weights)
    for held in dealt_folds(y, parcels_of(X), 10, seed):
        validated[held] = svm.fit(X[~held], y[~held]).decision_function(X[held])
    f, left = svm.fit(X, y).decision_function(Q), []
    for own, sign in enumerate((-1, 1)):
        scores = np.append(np.sort(-sign * validated[y == own]), np.inf)
        left.append(-sign * f <= scores[math.ceil(len(scores) * (1 - RATE) - 1e-9) - 1])
    return np.column_stack(left)


def measure(data, seed):
    """For each method: answered, wrong in each class, far-off rows answered, and the weighted recall."""
    rng, rare = np.random.default_rng(seed), np.sign(-data.y.sum())
    rows = rng.permutation(len(data.y))[:MOST_ROWS]
    y = (data.y[rows] == rare).astype(int)
    held = dealt_share(y, data.parcels[rows], 0.25, seed)
    scaled = Scaling.fit(data.X[rows[~held]], data.is_nominal)
    X, Q, truth, y = scaled(data.X[rows[~held]]), scaled(data.X[rows[held]]), y[held], y[~held]
    weights = "balanced" if 3 * y.sum() < (1 - y).sum() else None  # as the lab's proposal has it
    both = np.vstack([Q, rng.uniform(-1, 2, Q.shape)])
    ours = TolerantSVC(C=C, error_rate=RATE, class_weight=weights, random_state=seed).fit(X, y)
    sets, found = (ours.predict_set(both), conformal(X, y, both, seed, weights)), []
    for left, kind in zip(sets, (TolerantSVC, SVC), strict=True):
        near, far = np.split(only_class(left), 2)
        recall = kind(C=C, class_weight="balanced").fit(X, y).predict(Q[truth == 1]).mean()
        wrong = (np.mean(near[truth == own] == 1 - own) for own in (1, 0))
        found.append([np.mean(near >= 0), *wrong, np.mean(far >= 0), recall])
    return 100 * np.array(found)


def cells(found):
    """Of shape (seeds, methods, figures). Our wrong shares come with their standard error over the seeds."""
    means, errors = found.mean(axis=0), found[:, 0].std(axis=0, ddof=1) / np.sqrt(len(found))
    return [
        f"{ours:.1f}{f' ± {error:.1f}' * (place in (1, 2))} / {theirs:.1f}"
        for place, (ours, theirs, error) in enumerate(zip(*means, errors, strict=True))
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, default=20)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", DegenerateFitWarning)
    rows, found = [], []
    for path in (*sorted(arguments.folder.glob("uci/*.arff")), arguments.folder / "tables/stroke.csv"):
        data = table_dataset(read_table(path, ReadOptions(), unmonitored, MAX_SAMPLES))
        found.append(np.array([measure(data, seed) for seed in range(arguments.seeds)]))
        rows.append([path.stem, *cells(found[-1])])
        print(*rows[-1], sep=" | ", flush=True)
    rows.append(["**Mean**", *cells(np.mean(found, axis=0))])
    titles = ["Set", "Answered", "Wrong, rarer class", "Wrong, other", "Far-off answered", "Weighted recall"]
    print_table(titles, rows)


if __name__ == "__main__":
    main()
