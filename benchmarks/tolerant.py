"""TolerantSVC against MAPIE's cross-conformal classifier, held out: python -m benchmarks.tolerant FOLDER.

FOLDER holds ARFF files whose last column is the class. Both methods get the same SVM, the same five outer
folds and ten inner ones, and answer a row when their set holds exactly one class. A far-off row is a held-out
one with every feature, scaled to [0, 1], drawn anew from [−1, 2].
"""

import argparse
import time
from pathlib import Path

import numpy as np
from mapie.classification import CrossConformalClassifier
from sklearn.calibration import CalibratedClassifierCV
from sklearn.model_selection import StratifiedKFold
from sklearn.svm import SVC

from benchmarks.version_space import print_table
from vsvm_gui import TolerantSVC
from vsvm_gui.data.scaling import Scaling
from vsvm_gui.data.tables.reader import read_table
from vsvm_gui.evaluation.study_data import table_dataset
from vsvm_gui.solvers.pairwise import only_class
from vsvm_gui.solvers.version_space.warm_up import warm_up

C = 3
ERROR_RATE = 0.05


def tolerant(X, y, Q, seed):
    return TolerantSVC(C=C, error_rate=ERROR_RATE, random_state=seed).fit(X, y).predict_set(Q)


def mapie(X, y, Q, seed):
    # MAPIE needs probabilities, which Platt's sigmoid makes of f.
    svm = CalibratedClassifierCV(SVC(C=C), ensemble=False)
    folds = StratifiedKFold(10, shuffle=True, random_state=seed)
    model = CrossConformalClassifier(svm, confidence_level=1 - ERROR_RATE, cv=folds, random_state=seed)
    return model.fit_conformalize(X, y).predict_set(Q)[1][:, :, 0]


METHODS = {"Tolerant": tolerant, "MAPIE": mapie}


def measure(path, seed):
    """For each method: the shares answered and wrong, that of far-off rows answered, and CPU seconds."""
    data = table_dataset(read_table(path))
    y, rng = (data.y > 0).astype(int), np.random.default_rng(seed)
    totals = np.zeros((len(METHODS), 4))
    for kept, held in StratifiedKFold(5, shuffle=True, random_state=seed).split(data.X, y):
        scaled = Scaling.fit(data.X[kept], data.is_nominal)
        X, Q = scaled(data.X[kept]), scaled(data.X[held])
        Q = np.vstack([Q, rng.uniform(-1, 2, Q.shape)])
        for total, method in zip(totals, METHODS.values(), strict=True):
            start = time.process_time()
            near, far = np.split(only_class(method(X, y[kept], Q, seed)), 2)
            total[:3] += np.sum([near >= 0, near == 1 - y[held], far >= 0], axis=1) / len(y)
            total[3] += time.process_time() - start
    return totals


def cells(totals):
    shares = [" / ".join(f"{share:.1%}" for share in column) for column in totals.T[:3]]
    return [*shares, " / ".join(f"{seconds:.2f} s" for seconds in totals[:, 3])]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, default=2, help="how many times to split each set")
    arguments = parser.parse_args()
    if not (paths := sorted(arguments.folder.glob("*.arff"))):
        parser.error(f"{arguments.folder} holds no ARFF file.")
    warm_up()
    found = np.array([[measure(path, seed) for seed in range(arguments.seeds)] for path in paths])
    print(
        f"{' / '.join(METHODS)}, aiming at {ERROR_RATE:.0%} wrong; RBF, C = {C}, {arguments.seeds} splits.\n"
    )
    rows = [[path.stem, *cells(totals)] for path, totals in zip(paths, found.mean(axis=1), strict=True)]
    rows += [[f"mean, split {seed}", *cells(totals)] for seed, totals in enumerate(found.mean(axis=0))]
    rows.append(["**mean**", *cells(found.mean(axis=(0, 1)))])
    print_table(["Set", "Answered", "Wrong, of all rows", "Far-off rows answered", "CPU time"], rows)


if __name__ == "__main__":
    main()
