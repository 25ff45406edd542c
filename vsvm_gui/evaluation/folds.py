"""Folds: a scene without some of its samples, and those samples, to try its model on."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.evaluation.cases import Cases
from vsvm_gui.scene.edits import changed, removed
from vsvm_gui.scene.edits.roles import holding_out, scene_parcels, strata
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import Model
from vsvm_gui.solution.model import Solution
from vsvm_gui.solution.problem import Problem, solver_input
from vsvm_gui.solvers.arrays import Booleans, Integers
from vsvm_gui.solvers.dealer import dealt_folds, dealt_share
from vsvm_gui.solvers.monitor import Monitor, Progress

FOLDS = 5


class TooFewSamples(InputError):
    """None can be held out."""


@dataclass(frozen=True, eq=False)
class Fold:
    scene: Scene  # neither its samples nor its scaling hold anything of `held_out`
    held_out: Cases

    @cached_property
    def problem(self) -> Problem:
        return replace(Problem.of(self.scene), is_brief=True)

    @cached_property
    def training(self) -> Cases:
        return Cases.of(self.scene)[self.problem.training]

    def fit(self, model: Model, monitor: Monitor, *, draft: bool = False) -> Solution:
        # Here, on the worker, since it loads the solvers.
        from vsvm_gui.solution.solve import solve_problem

        return solve_problem(self.problem.with_model(model), monitor, draft=draft)


def validation_input(scene: Scene) -> Scene:
    """Only the fields that held-out figures depend on, so that scenes with the same figures are equal."""
    return changed(solver_input(scene), unplaced=scene.unplaced, automatic=scene.automatic)


def is_test(scene: Scene) -> Booleans:
    return np.array([sample.role == "test" for sample in scene.samples], dtype=bool)


def unseen_tests(scene: Scene, parcels: Integers) -> Booleans:
    """The test samples that neither equal a training sample nor share its subject."""
    return ~np.isin(parcels, parcels[~is_test(scene)])


def without(scene: Scene, gone: Booleans) -> Scene:
    """Without these samples or their subjects' other rows, and with a scaling learnt from the rest."""
    if not gone.any():
        return scene
    subjects = {scene.samples[index].subject for index in np.flatnonzero(gone)} - {None}
    unplaced = tuple(row for row in scene.unplaced if row.sample.subject not in subjects)
    blind = holding_out(scene, np.flatnonzero(gone | is_test(scene)).tolist())
    return changed(removed(blind, set(np.flatnonzero(gone).tolist())), unplaced=unplaced)


def training_only(scene: Scene) -> Scene:
    scene = without(scene, is_test(scene))
    return changed(scene, unplaced=tuple(row for row in scene.unplaced if row.sample.role == "training"))


def at_most(scene: Scene, count: int, seed: int) -> Scene:
    """A seeded share, few enough for many fits. If the classes weigh the same, as many of each as can be."""
    if len(scene.samples) <= count:
        return scene
    classes = strata(scene)
    sizes = np.bincount(classes)
    quotas = sizes * count / len(classes)
    if scene.model.value("class_weight"):
        quotas = np.minimum(
            sizes, max(most for most in range(count + 1) if np.minimum(sizes, most).sum() <= count)
        )
    gone = np.zeros(len(classes), bool)
    for own, (size, quota) in enumerate(zip(sizes, quotas, strict=True)):
        # Singly, so that few large subjects do not crowd out the others.
        gone[classes == own] = dealt_share(np.zeros(size, int), np.arange(size), 1 - quota / size, seed)
    return without(scene, gone)


def validation_folds(scene: Scene, seed: int, monitor: Monitor, count: int = FOLDS) -> list[Fold]:
    """Cross-validation among the training samples. Any test samples stay in each fold's scene."""
    training, cases = np.flatnonzero(~is_test(scene)), Cases.of(scene, all_features=True)
    parcels, groups = scene_parcels(scene)[training], cases.groups[training]
    dealt = dealt_folds(groups, parcels, count, seed) if len(training) else []
    needed = 1 if scene.is_regression else 2
    if not dealt or any(len(np.unique(groups[~is_held])) < needed for is_held in dealt):
        what = "" if scene.is_regression else " in each of two classes"
        raise TooFewSamples(
            f"Validation needs two training samples{what}, and tuning within it three. "
            "Equal samples, or one subject's, count as one."
        )
    folds = []
    for is_held in dealt:
        monitor(Progress())
        gone = np.isin(np.arange(len(cases)), training[is_held])
        folds.append(Fold(without(scene, gone), cases[gone]))
    return folds
