"""Choosing a scene's tolerance for a stated error rate."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.counting import counted, percent
from vsvm_gui.solution.methods.tolerant import fit
from vsvm_gui.solution.methods.version_space import VersionSpaceTraining
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.version_space.tolerant.calibration import (
    FOLDS,
    Calibration,
    calibrate,
    cross_calibrate,
    rounded_up,
    rows_needed,
    with_answers,
)
from vsvm_gui.solvers.version_space.tolerant.model import TolerantSpaces

# They bear out any rate down to 0.1%, and more would keep the user waiting.
_ENOUGH_ROWS = 1000


@dataclass(frozen=True)
class Aim:
    tolerance: float
    is_proved: bool
    lines: tuple[str, ...]  # what it costs, and what it promises


@dataclass(frozen=True, eq=False)
class SceneCalibration:
    """Everything that is slow, so that any rate can then be tried at once."""

    names: tuple[str, ...]  # of the solvers' classes
    by_validation: Calibration
    by_test_samples: Calibration | None

    def aim(self, error_rate: float) -> Aim:
        """On the test samples if they are enough for this rate, else by validation."""
        needed, tests = rows_needed(error_rate), self.by_test_samples
        found = tests if tests and len(tests.classes) >= needed else self.by_validation
        tolerance = rounded_up(found.tolerance_for(error_rate))
        return Aim(tolerance, found.is_proved, account(found, error_rate, tolerance, self.names, "sample"))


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
            f"{noun}s come from one source, and the other settings were not tuned on the test {noun}s."
        )
    else:
        rows = f"{counted(len(classes), noun)}, each held out by {FOLDS}-fold validation"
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
    problem = Problem.of(scene)
    if len(np.unique(problem.arrays.groups)) < 2:
        raise InputError("An error rate needs training samples of at least two classes.")
    training = VersionSpaceTraining.of(problem)
    spaces = fit(problem, training, monitor)
    centres, radii = (problem.sample_lo + problem.sample_hi) / 2, (problem.sample_hi - problem.sample_lo) / 2
    validate = partial(_validation(problem, training, spaces, monitor), enough_rows=_ENOUGH_ROWS)
    tests, classes = np.nonzero(
        problem.samples.is_test[:, None] & (problem.samples.groups[:, None] == training.groups)
    )
    test = partial(calibrate, spaces, centres[tests], classes, radius=radii[tests], monitor=monitor)
    names = tuple(training.names(problem))
    # Every answer to a class that the model has never seen is wrong, so such test samples leave no proof.
    can_prove = 0 < len(tests) == problem.samples.is_test.sum()
    return SceneCalibration(names, with_answers(validate), with_answers(test) if can_prove else None)


def validated_tolerance(problem: Problem, error_rate: float, monitor: Monitor) -> float:
    """The tolerance that keeps this rate in cross-validation among the training samples."""
    training = VersionSpaceTraining.of(problem)
    validate = _validation(problem, training, fit(problem, training, monitor), monitor)
    return rounded_up(validate(scores_only=True).tolerance_for(error_rate))


def _validation(
    problem: Problem, training: VersionSpaceTraining, spaces: TolerantSpaces, monitor: Monitor
) -> Callable[..., Calibration]:
    return partial(
        cross_calibrate,
        spaces,
        training.X,
        training.classes,
        radius=training.radius,
        held_out_radius=(problem.sample_hi - problem.sample_lo)[problem.training] / 2,
        seed=problem.scene.model.random_state,
        monitor=monitor,
    )
