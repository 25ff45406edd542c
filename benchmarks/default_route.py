"""The default route beside a tuned SVC, on rows that neither saw: python -m benchmarks.default_route FOLDER.

Each table is split five ways, a small one several times, with equal rows together.
The lab takes the other four parts as an import does.
The rival gets the same rows, standardised, with an interval as its bounds, and is tuned by `GridSearchCV`.
Where the proposal weighs a rare class, so does the rival, and both are judged by the classes equally.
"""

import argparse
import math
import time
from itertools import chain
from pathlib import Path

import numpy as np
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from vsvm_gui.data.tables.choices import Choices
from vsvm_gui.data.tables.reader import read_table
from vsvm_gui.evaluation.choosing import completed
from vsvm_gui.evaluation.folds import validation_folds
from vsvm_gui.evaluation.held_out import assess
from vsvm_gui.evaluation.scores import Scores, score
from vsvm_gui.scene.edits.automatic import setup_of
from vsvm_gui.scene.edits.features import with_training
from vsvm_gui.scene.edits.roles import scene_parcels
from vsvm_gui.scene.importing.options import ImportOptions
from vsvm_gui.scene.importing.proposal import proposed_import
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solution.solve import solve
from vsvm_gui.solvers.dealer import dealt_folds
from vsvm_gui.solvers.monitor import unmonitored

SEED = 7  # not the one that the lab validates by


def tables(folder, only=()):
    paths = (path for path in sorted(folder.glob("*/*")) if path.suffix != ".names")
    return [path for path in paths if not only or any(word in path.name for word in only)]


def pending_scene(path):
    return proposed_import(read_table(path), Choices(), ImportOptions()).scene


def outer_folds(scene, seed=SEED):
    """With every row placed, whichever axes stand in, and the proposal still to be made."""
    folds = validation_folds(with_training(scene, "all"), seed, unmonitored)
    return [(with_training(fold.scene, setup_of(scene).train_on), fold) for fold in folds]


def is_weighted(scene):
    return scene.model.has("class_weight") and scene.model.value("class_weight") == "balanced"


def rival_choices(fold, weighted):
    problem = Problem.of(fold.scene)
    is_wide = (problem.hi > problem.lo).any(axis=0)

    def columns(lo, hi):
        return np.hstack([lo, hi[:, is_wide]])

    X, y = columns(problem.lo, problem.hi), problem.arrays.groups
    grid = {"svc__C": [0.1, 1, 10, 100], "svc__gamma": np.array([0.01, 0.1, 0.3, 1, 3, 10]) / X.shape[1]}
    held = dealt_folds(y, scene_parcels(fold.scene), 5, 0)
    search = GridSearchCV(
        make_pipeline(StandardScaler(), SVC(class_weight="balanced" if weighted else None)),
        grid,
        scoring=lambda model, X, y: mean(model.predict(X) == y, y, weighted)[0],
        cv=[(np.flatnonzero(~each), np.flatnonzero(each)) for each in held],
    )
    return search.fit(X, y).predict(columns(*problem.scaling.boxes(fold.held_out.seen_by(fold.scene))))


def mean(is_right, groups, by_class):
    """With its standard error."""
    parts = [is_right[groups == own] for own in np.unique(groups)] if by_class else [is_right]
    return np.mean([p.mean() for p in parts]), np.sqrt(sum(p.var() / len(p) for p in parts)) / len(parts)


def measure(scene, with_claim, seeds=None):
    start = time.process_time()
    whole = completed(scene).scene
    seconds, weighted, ours, theirs = time.process_time() - start, is_weighted(whole), [], []
    claim = None
    seeds = seeds or range(SEED, SEED + min(4, math.ceil(300 / len(scene.samples))))
    for training, fold in chain(*(outer_folds(scene, seed) for seed in seeds)):
        chosen = completed(training).scene
        solution = solve(chosen)
        ours.append(score(solution, fold.held_out, unmonitored, forced_only=True))
        theirs.append(rival_choices(fold, weighted) == fold.held_out.groups)
        if with_claim and claim is None:
            claim = assess(chosen, solution).held_out
    groups = (pooled := Scores.pooled(ours)).groups
    trained = f"{len(whole.trained_places)} of {len(whole.all_features)}"
    row = f"{len(groups) // len(seeds):,} | {whole.model.method}, {trained}"
    lab, rival = (
        mean(pooled.values["accuracy"], groups, weighted)[0],
        mean(np.hstack(theirs), groups, weighted)[0],
    )
    row += f" | {lab:.1%}{'*' * weighted} | {rival:.1%}"
    errors = 0.0
    if claim:
        (said, a), (seen, b) = (
            mean(each.values["accuracy"], each.groups, weighted) for each in (claim, ours[0])
        )
        # Of the unseen rows, were the claim true: a few rows that are all right have no spread of their own.
        b = max(b, np.sqrt(said * (1 - said) / len(ours[0])))
        errors = (said - seen) / (np.hypot(a, b) or 1)
        row += f" | {said:.1%} | {seen:.1%} | {errors:+.1f}"
    return f"{row} | {seconds:.1f}", lab - rival, errors


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("only", nargs="*", help="words in the names of the tables to take")
    parser.add_argument("--no-claims", action="store_true")
    parser.add_argument("--seeds", type=int, nargs=2, metavar=("FIRST", "END"), help="of other splits")
    arguments = parser.parse_args()
    print("| Table | Rows | Proposal | Lab | SVC | Claimed | Unseen | Standard errors | Proposal, CPU s |")
    leads, errors = [], []
    for path in tables(arguments.folder, arguments.only):
        if not (scene := pending_scene(path)).is_regression:
            row, lead, error = measure(
                scene, not arguments.no_claims, arguments.seeds and range(*arguments.seeds)
            )
            print(f"| {path.name} | {row} |", flush=True)
            leads.append(100 * lead)
            errors.append(error)
    print(f"Lead in points: mean {np.mean(leads):+.1f}, worst {min(leads):+.1f}.")
    print(
        f"Claim's excess in standard errors: mean {np.mean(errors):+.1f}, worst {max(errors, key=abs):+.1f}."
    )


if __name__ == "__main__":
    main()
