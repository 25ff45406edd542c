"""The default route on a few boxes, beside a tuned SVC: python -m benchmarks.few_boxes FOLDER.

Real tables of intervals are scarce and small, so these are made from the numeric columns of point tables:
as the ranges of a few rows of one class, and as readings of uncertain accuracy, whose widths say nothing.
A few boxes train, and all the others test. The rival is that of `default_route`.
"""

import argparse
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.default_route import is_weighted, mean, pending_scene, rival_choices, tables
from vsvm_gui.evaluation.cases import Cases
from vsvm_gui.evaluation.choosing import completed
from vsvm_gui.evaluation.folds import Fold, without
from vsvm_gui.evaluation.scores import score
from vsvm_gui.scene.edits.features import with_training
from vsvm_gui.scene.edits.roles import scene_parcels, strata
from vsvm_gui.scene.geometry import scene_rows
from vsvm_gui.solution.solve import solve
from vsvm_gui.solvers.dealer import dealt_share
from vsvm_gui.solvers.monitor import unmonitored

SOURCES = ("Raisin", "crabs", "credit", "penguins_raw", "breast-w.arff", "heart-c", "ionosphere", "sonar")
MOST_FEATURES, MOST_BOXES = 6, 200


def points_of(path):
    scene = with_training(pending_scene(path), "all")
    places = [place for place, each in enumerate(scene.all_features) if not (each.categories or each.dates)]
    X = scene_rows(scene, places[:MOST_FEATURES]).lo
    is_whole = ~np.isnan(X).any(axis=1)
    return X[is_whole], strata(scene)[is_whole]


def ranges(X, y, random):
    groups = [
        rows[: random.randint(2, 7)]
        for own in np.unique(y)
        for rows in np.array_split(random.permutation(np.flatnonzero(y == own)), min(60, sum(y == own) // 3))
    ]
    return [(X[rows].min(axis=0), X[rows].max(axis=0), y[rows[0]]) for rows in groups]


def readings(X, y, random):
    radii = random.rand(*X.shape) * X.std(axis=0)
    centres = X + radii * random.uniform(-1, 1, X.shape)
    return [
        (centres[i] - radii[i], centres[i] + radii[i], y[i]) for i in random.permutation(len(X))[:MOST_BOXES]
    ]


def scene_of(boxes):
    header = [f"f{k}_{end}" for k in range(len(boxes[0][0])) for end in ("lo", "hi")]
    rows = [[*np.column_stack([lo, hi]).ravel().round(6), f"class {own}"] for lo, hi, own in boxes]
    with TemporaryDirectory() as folder:
        path = Path(folder, "boxes.csv")
        path.write_text("\n".join(",".join(map(str, row)) for row in [[*header, "label"], *rows]))
        return pending_scene(path)


def measure(scene, size, seed):
    whole = with_training(scene, "all")
    held = dealt_share(strata(whole), scene_parcels(whole), 1 - size / len(whole.samples), seed)
    fold = Fold(without(whole, held), Cases.of(whole, all_features=True)[held])
    chosen = completed(with_training(fold.scene, scene.train_on)).scene
    ours = score(solve(chosen), fold.held_out, unmonitored, forced_only=True).values["accuracy"]
    weighted, groups = is_weighted(chosen), fold.held_out.groups
    theirs = rival_choices(fold, weighted) == groups
    return [mean(each, groups, weighted)[0] for each in (ours, theirs)], chosen.model.method


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rows", type=int, default=22)
    parser.add_argument("--draws", type=int, default=10)
    arguments = parser.parse_args()
    sources = {path.name: points_of(path) for path in tables(arguments.folder, SOURCES)}
    print("| Boxes | Lab | SVC | Lead on the worst table | Methods proposed |")
    for make in (ranges, readings):
        means, methods = {}, Counter()
        for name, points in sources.items():
            scene = scene_of(make(*points, np.random.RandomState(0)))
            draws = [measure(scene, arguments.rows, seed) for seed in range(arguments.draws)]
            means[name] = np.mean([accuracies for accuracies, _ in draws], axis=0)
            methods.update(method for _, method in draws)
        lab, rival = np.mean(list(means.values()), axis=0)
        lead, worst = min((100 * (ours - theirs), name) for name, (ours, theirs) in means.items())
        counts = ", ".join(f"{method} {count}" for method, count in methods.most_common())
        print(f"| {make.__name__} | {lab:.1%} | {rival:.1%} | {lead:+.1f}, {worst} | {counts} |", flush=True)


if __name__ == "__main__":
    main()
