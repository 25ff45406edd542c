"""Folds: a scene trained on some of its samples, with others held out from the solver and the scaling."""

from dataclasses import dataclass, replace

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.scene.edits.roles import holding_out
from vsvm_gui.scene.geometry import group_indices
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import Model
from vsvm_gui.solution.model import Solution
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.arrays import Integers
from vsvm_gui.solvers.dealer import dealt_folds
from vsvm_gui.solvers.monitor import Monitor, Progress

FOLDS = 5


@dataclass(frozen=True, eq=False)
class Fold:
    problem: Problem
    held_out: (
        Integers  # samples of the scene. In an inner fold, the outer one's are neither these nor training
    )

    @classmethod
    def of(cls, scene: Scene, training: Integers, held_out: Integers) -> "Fold":
        others = np.setdiff1d(np.arange(len(scene.samples)), training)
        return cls(replace(Problem.of(holding_out(scene, others.tolist())), is_fold=True), held_out)

    def fit(self, model: Model, monitor: Monitor, *, draft: bool = False) -> Solution:
        # Here, on the worker, since it loads the solvers.
        from vsvm_gui.solution.solve import solve_problem

        return solve_problem(self.problem.with_model(model), monitor, draft=draft)


def samples_by_role(scene: Scene) -> tuple[Integers, Integers]:
    """The training samples and the test samples."""
    is_test = np.array([sample.role == "test" for sample in scene.samples], dtype=bool)
    return np.flatnonzero(~is_test), np.flatnonzero(is_test)


def validation_folds(scene: Scene, samples: Integers, seed: int, monitor: Monitor) -> list[Fold]:
    """Seeded, stratified cross-validation among these samples."""
    groups = group_indices(scene)[samples]
    # Then every fold trains on two classes at least.
    if (np.bincount(groups) >= 2).sum() < (1 if scene.is_regression else 2):
        what = "" if scene.is_regression else " in each of two classes"
        raise InputError(f"Validation needs two training samples{what}, and tuning within it three.")
    folds = []
    for is_held in dealt_folds(groups, np.arange(len(groups)), FOLDS, seed):
        monitor(Progress())
        folds.append(Fold.of(scene, samples[~is_held], samples[is_held]))
    return folds


def held_out_folds(scene: Scene, seed: int, monitor: Monitor) -> list[Fold]:
    """The one fold of the test samples if there are any, else those of cross-validation."""
    training, tests = samples_by_role(scene)
    return (
        [Fold.of(scene, training, tests)] if len(tests) else validation_folds(scene, training, seed, monitor)
    )
