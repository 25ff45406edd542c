"""Choosing a scene's tolerance for a stated error rate."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.evaluation.cases import Cases
from vsvm_gui.evaluation.choosing.axes import search_folds
from vsvm_gui.evaluation.folds import Fold, unseen_tests
from vsvm_gui.scene.automatic import Aimed
from vsvm_gui.scene.edits import changed, with_model
from vsvm_gui.scene.edits.automatic import (
    has_lost_candidates,
    is_blind_to_tests,
    remembered,
    standing_choices,
)
from vsvm_gui.scene.edits.roles import scene_parcels
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.counting import counted, percent
from vsvm_gui.solution.methods.tolerant import TolerantSolution
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.version_space.tolerant.calibration import (
    FOLDS,
    Calibration,
    calibrate,
    rounded_up,
    rows_needed,
    with_answers,
)

# They bear out any rate down to 0.1%, and more would keep the user waiting.
_ENOUGH_ROWS = 1000


@dataclass(frozen=True)
class Aim:
    error_rate: float
    tolerance: float
    is_proved: bool
    lines: tuple[str, ...]  # what it costs, and what it promises

    def taken(self, scene: Scene) -> Scene:
        scene = with_model(scene, tolerance=self.tolerance, guard_far=True)
        details = {
            "error_rate": self.error_rate,
            "on_tests": self.is_proved,
            "seed": scene.model.random_state,
        }
        return remembered(scene, Aimed, ["tolerance"], **details)


@dataclass(frozen=True, eq=False)
class SceneCalibration:
    """Everything that is slow, so that any rate can then be tried at once."""

    names: tuple[str, ...]  # of Scene.groups
    by_validation: Calibration
    by_test_samples: Calibration | None

    def aim(self, error_rate: float) -> Aim:
        """On the test samples if they are enough for this rate, else by validation."""
        needed, tests = rows_needed(error_rate), self.by_test_samples
        found = tests if tests and len(tests.classes) >= needed else self.by_validation
        tolerance = rounded_up(found.tolerance_for(error_rate))
        return Aim(
            error_rate,
            tolerance,
            found.is_proved,
            account(found, error_rate, tolerance, self.names, "sample"),
        )


def account(
    found: Calibration, error_rate: float, tolerance: float, names: Sequence[str], noun: str
) -> tuple[str, ...]:
    """What the tolerance costs on the held-out rows, class by class, and what it promises."""
    answers, classes, rate = found.answers(tolerance), found.classes, f"{100 * error_rate:g}%"
    is_answered = answers >= 0
    is_wrong = is_answered & (answers != classes)
    if found.is_proved:
        rows = counted(len(classes), f"test {noun}")
        promise = (
            f"Proved: on average at most {rate} of new {noun}s get a wrong answer, if they and the test "
            f"{noun}s come from one source. The test {noun}s are then used, and no longer held out."
        )
    else:
        rows = f"{counted(len(classes), noun)} in {FOLDS}-fold validation"
        promise = (
            f"Estimated, not proved: about {rate} of new {noun}s, or fewer, get a wrong answer. "
            f"A proof takes at least {counted(rows_needed(error_rate), f'separate test {noun}')}."
        )
    lines = [
        f"A tolerance of {tolerance:g} answers {percent(is_answered.mean())} of {rows}, "
        f"and {is_wrong.mean():.1%} wrongly."
    ]
    for own in sorted(np.unique(classes), key=names.__getitem__):
        count, answered, wrong = (np.sum(each & (classes == own)) for each in (True, is_answered, is_wrong))
        share = percent(answered / count)
        lines.append(f"  {names[own]}: {answered:,} of {count:,} answered ({share}), {wrong:,} wrong")
    if is_answered.any():
        lines.append(
            f"The rate is a share of all {noun}s, answered or not. Of the answers alone, "
            f"{is_wrong.sum() / is_answered.sum():.1%} are wrong."
        )
    if tolerance < found.far_tolerance:
        lines.append(f"That tolerance alone would answer far from every {noun}, so a guard raises it there.")
    return (*lines, promise)


def calibrate_scene(scene: Scene, monitor: Monitor = unmonitored) -> SceneCalibration:
    # An earlier aim is about to be replaced.
    scene = changed(scene, automatic=tuple(c for c in standing_choices(scene) if not isinstance(c, Aimed)))
    if len({sample.label for sample in scene.samples if sample.role == "training"}) < 2:
        raise InputError("An error rate needs training samples of at least two classes.")
    if has_lost_candidates(scene):
        raise InputError(
            "The axes were chosen among columns that this scene no longer has. Import the table again."
        )
    by_validation = with_answers(_by_validation(scene, scene.model.random_state, monitor))
    by_tests = _by_tests(scene, monitor) if is_blind_to_tests(scene) else None
    names = tuple(group.name for group in scene.groups)
    return SceneCalibration(names, by_validation, by_tests and with_answers(by_tests))


def aimed(scene: Scene, choice: Aimed, monitor: Monitor) -> tuple[Scene, list[str]]:
    run = _by_tests(scene, monitor) if choice.on_tests else None
    if run is None or len((found := run(scores_only=True)).classes) < rows_needed(choice.error_rate):
        found = _by_validation(scene, choice.seed, monitor)(scores_only=True)
    return with_model(scene, tolerance=rounded_up(found.tolerance_for(choice.error_rate))), []


def _by_tests(scene: Scene, monitor: Monitor) -> Callable[..., Calibration] | None:
    """A proof needs rows that are independent, so it takes one of each subject and no copies."""
    parcels = scene_parcels(scene)
    tests = np.flatnonzero(unseen_tests(scene, parcels))
    cases = Cases.of(scene)[tests[np.unique(parcels[tests], return_index=True)[1]]]
    fold = Fold(scene, cases)
    # Every answer to a class that the model has never seen is wrong, so such test samples leave no proof.
    if not len(cases) or not np.isin(cases.groups, fold.problem.arrays.groups).all():
        return None
    return partial(_calibrated, [_fitted(fold, monitor)], monitor, is_proved=True)


def _by_validation(scene: Scene, seed: int, monitor: Monitor) -> Callable[..., Calibration]:
    folds = search_folds(scene, seed, monitor, FOLDS)
    used = int(np.searchsorted(np.cumsum([len(fold.held_out) for fold in folds]), _ENOUGH_ROWS)) + 1
    return partial(_calibrated, [_fitted(fold, monitor) for fold in folds[:used]], monitor, is_proved=False)


def _fitted(fold: Fold, monitor: Monitor) -> tuple[TolerantSolution, Cases]:
    solution = fold.fit(fold.scene.model, lambda _: monitor(Progress(stage="Validating")), draft=True)
    assert isinstance(solution, TolerantSolution)
    return solution, fold.held_out[np.isin(fold.held_out.groups, solution.training.groups)]


def _calibrated(
    fitted: Sequence[tuple[TolerantSolution, Cases]], monitor: Monitor, is_proved: bool, **options: Any
) -> Calibration:
    """Each model on its cases, with the classes numbered as the scene's groups."""
    parts = []
    for done, (solution, cases) in enumerate(fitted):
        problem, groups = solution.problem, solution.training.groups
        lo, hi = problem.scaling.boxes(cases.seen_by(problem.scene))
        own = (cases.groups[:, None] == groups).argmax(axis=1)
        watch = partial(_report, monitor, Progress(done, len(fitted), stage="Validating"))
        found = calibrate(solution.spaces, (lo + hi) / 2, own, radius=(hi - lo) / 2, monitor=watch, **options)
        costs = np.full((len(cases), len(problem.scene.groups)), np.inf)
        costs[:, groups] = found.costs
        parts.append(replace(found, costs=costs, classes=cases.groups))
    costs, classes = np.vstack([p.costs for p in parts]), np.concatenate([p.classes for p in parts])
    return Calibration(costs, classes, max(part.far_tolerance for part in parts), is_proved)


def _report(monitor: Monitor, progress: Progress, _: Progress) -> None:
    monitor(progress)
