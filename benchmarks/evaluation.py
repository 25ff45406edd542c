"""Nested tuning against GridSearchCV and SVC: python -m benchmarks.evaluation [DATA].

Both get the same rows, folds and grid. SVC gets its rows ready scaled; ours are scaled within each fold.
The times are CPU seconds, so that our threads gain nothing. DATA is a folder with uci/ and interval/.
A box counts as its centre, as it does for SVC, unless `--whole-boxes` is given.
"""

import sys
import tempfile
from pathlib import Path
from time import process_time

import numpy as np
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.svm import SVC

from vsvm_gui.cli import main as vsvm
from vsvm_gui.evaluation.comparison import compare
from vsvm_gui.evaluation.folds import FOLDS
from vsvm_gui.evaluation.tuning.ladders import ladder
from vsvm_gui.scene.edits import changed
from vsvm_gui.scene.file import load_scene
from vsvm_gui.scene.generators import generate
from vsvm_gui.scene.model import Origin, Scene
from vsvm_gui.scene.settings import Svm
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.dealer import dealt_folds, parcels_of

TABLES = ("interval/penguin_groups.csv", "interval/weather_monthly.csv", "uci/heart-c.arff")


class SameFolds:
    def split(self, X: np.ndarray, y: np.ndarray, groups: None = None) -> list[tuple[np.ndarray, np.ndarray]]:
        return [
            (np.flatnonzero(~held), np.flatnonzero(held)) for held in dealt_folds(y, parcels_of(X), FOLDS, 0)
        ]

    def get_n_splits(self, *_: object, **__: object) -> int:
        return FOLDS


def with_scikit_learn(scene: Scene) -> float:
    """The nested accuracy. The last search is for the settings to report, as in `compare`."""
    problem = Problem.of(scene)
    X, y = (problem.lo + problem.hi) / 2, problem.arrays.groups
    grid = {name: ladder(name, problem) for name in ("C", "gamma")}
    search = GridSearchCV(SVC(), grid, cv=SameFolds())
    accuracy = (cross_val_predict(search, X, y, cv=SameFolds()) == y).mean()
    search.fit(X, y)
    return float(accuracy)


def imported(path: Path) -> Scene:
    with tempfile.TemporaryDirectory() as folder:
        vsvm(
            [
                "import",
                str(path),
                "--no-auto",
                "--features",
                "all",
                "--method",
                "midpoint",
                "-o",
                f"{folder}/scene.vsvm",
            ]
        )
        return load_scene(f"{folder}/scene.vsvm")


def main() -> None:
    size = 1.0 if "--whole-boxes" in sys.argv else 0.0
    folders = [word for word in sys.argv[1:] if word != "--whole-boxes"]
    moons = generate(Origin(generator="moons", size=300, noise=0.15, label_noise=0.1))
    scenes = {"300 noisy moons": moons}
    scenes |= {name: imported(Path(folder, name)) for folder in folders for name in TABLES}
    print(f"{'':40}{'ours':>8}{'SVC':>8}{'ratio':>7}{'accuracy':>10}{'SVC':>7}")
    for name, scene in scenes.items():
        scene, began = changed(scene, model=Svm(box_scale=size)), process_time()
        theirs, other = with_scikit_learn(scene), process_time() - began
        for method in ("svm", "tolerant"):
            compare(scene, [method])  # loads the compiled code
            began = process_time()
            ours = compare(scene, [method], tuned=True).results[0].figures["accuracy"]
            own, title = process_time() - began, f"{name}, {method}"
            print(
                f"{title:40}{own:7.1f}s{other:7.1f}s{own / other:7.2f}{ours:10.1%}{theirs:7.1%}", flush=True
            )


if __name__ == "__main__":
    main()
