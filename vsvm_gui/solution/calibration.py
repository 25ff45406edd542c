"""Choosing a scene's tolerance for a stated error rate."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.counting import counted, percent
from vsvm_gui.solution.methods.tolerant import fit
from vsvm_gui.solution.methods.version_space import Training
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
        count, rate = len(found.classes), f"{100 * error_rate:g}%"
        if found.is_proved:
            rows = counted(count, "test sample")
            promise = (
                f"Proved: on average at most {rate} of new samples get a wrong answer, if they and the test "
                "samples come from one source, and the other settings were not tuned on the test samples."
            )
        else:
            rows = f"{counted(count, 'sample')}, each held out by {FOLDS}-fold validation"
            promise = (
                f"Estimated, not proved: about {rate} of new samples, or fewer, get a wrong answer. "
                f"A proof takes at least {counted(needed, 'test sample')}."
            )
        return Aim(tolerance, found.is_proved, (*account(found, tolerance, self.names[::-1], rows), promise))


def account(found: Calibration, tolerance: float, names: tuple[str, ...], rows: str) -> list[str]:
    """What the tolerance costs on the held-out rows. `names` run from the last class to the first."""
    answers, classes = found.answers(tolerance), found.classes
    is_answered = answers >= 0
    is_wrong = is_answered & (answers != classes)
    lines = [
        f"A tolerance of {tolerance:g} answers {percent(is_answered.mean())} of {rows}, "
        f"and {is_wrong.mean():.1%} wrongly."
    ]
    for own, name in zip(reversed(range(len(names))), names, strict=True):
        if count := np.count_nonzero(classes == own):
            answered, wrong = (np.count_nonzero(each[classes == own]) for each in (is_answered, is_wrong))
            lines.append(
                f"  {name}: {answered:,} of {count:,} answered ({percent(answered / count)}), {wrong:,} wrong"
            )
    if is_answered.any():
        lines.append(
            "The rate is a share of all samples, answered or not. Of the answers alone, "
            f"{is_wrong.sum() / is_answered.sum():.1%} are wrong."
        )
    if tolerance == rounded_up(found.least_tolerance) > 0:
        lines.append("A lower tolerance would keep the rate too, but would answer far from every sample.")
    return lines


def calibrate_scene(scene: Scene, monitor: Monitor = unmonitored) -> SceneCalibration:
    problem = Problem.of(scene)
    if len(np.unique(problem.arrays.groups)) < 2:
        raise InputError("An error rate needs training samples of at least two classes.")
    training = Training.of(problem)
    spaces = fit(problem, training, monitor)
    centres, radii = (problem.sample_lo + problem.sample_hi) / 2, (problem.sample_hi - problem.sample_lo) / 2
    validate = partial(
        cross_calibrate,
        spaces,
        training.X,
        training.classes,
        radius=training.radius,
        held_out_radius=radii[problem.training],
        seed=scene.model.random_state,
        monitor=monitor,
    )
    # A test sample of a class that the model has never seen says nothing about the tolerance.
    tests, classes = np.nonzero(
        problem.samples.is_test[:, None] & (problem.samples.groups[:, None] == training.groups)
    )
    test = partial(calibrate, spaces, centres[tests], classes, radius=radii[tests], monitor=monitor)
    names = tuple(training.names(problem))
    return SceneCalibration(names, with_answers(validate), with_answers(test) if len(tests) else None)
