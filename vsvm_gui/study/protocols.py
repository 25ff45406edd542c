"""The reliability study (the paper's sections 7 and 8), under its protocol and under a held-out one."""

from functools import partial

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.limits import MAX_SAMPLES, check_limit
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.dealer import dealt_folds
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.parallel import in_parallel
from vsvm_gui.solvers.time_left import portion
from vsvm_gui.study.curves import Curve, p_value_curve, threshold_curve, typicalness_curve
from vsvm_gui.study.dataset import Dataset
from vsvm_gui.study.result import (
    BAYES,
    CONFORMAL,
    HELD_OUT,
    LEAVE_ONE_OUT,
    METHODS,
    THRESHOLDS,
    TOLERANT,
    TYPICALNESS,
    VSSVMS,
    Choice,
    Method,
    ProtocolResult,
    Study,
)
from vsvm_gui.study.soft_margin import SoftScores, leave_one_out_p_values, soft_scores
from vsvm_gui.study.start import LADDERS, SOFT_C, Start, soft_kernel
from vsvm_gui.study.trials import Series, Trial

FOLDS = 10
# One to hold out, one to leave out of the rest while choosing C₀, and one to train on.
SMALLEST_CLASS = 3
# Typical shares of the time, by which the time left is estimated.
_STEP_ENDS, _BEFORE_BAYES = (0.4, 0.8), 0.98
# Fewer rows than this would not repay the training that each task begins with.
_LEAST_PART = 100


def run_study(
    dataset: Dataset, *, set_aside: bool = False, seed: int = 0, monitor: Monitor = unmonitored
) -> Study:
    """Both protocols. With `set_aside`, a training set with no consistent SVM drops its misfits."""
    _check(dataset)
    folds = dealt_folds((dataset.y > 0).astype(int), dataset.parcels, FOLDS, seed)
    trials = []
    for held_out in (np.zeros(len(dataset.y), bool), *folds):
        monitor(Progress(stage="Preparing the features"))
        trials.append(Trial.of(dataset, held_out))
    protocols = {LEAVE_ONE_OUT: trials[:1], HELD_OUT: trials[1:]}
    starts = in_parallel(
        {(trial, family): partial(trial.start, family, set_aside) for trial in trials for family in LADDERS},
        "Step 1 of 3: choosing p₀ and C₀",
        portion(monitor, 0, _STEP_ENDS[0]),
    )
    size = max(_LEAST_PART, *(int(fold.sum()) for fold in folds))
    series = {
        (protocol, family): Series(family, {trial: starts[trial, family] for trial in own}, size)
        for protocol, own in protocols.items()
        for family in LADDERS
    }
    tasks = {key: task for each in series.values() for key, task in each.tasks.items()}
    votes = in_parallel(tasks, "Step 2 of 3: raising C", portion(monitor, *_STEP_ENDS))
    stage, parts = "Step 3 of 3: the other methods", [(t, part) for t in trials for part in t.parts(size)]
    soft = in_parallel(
        {(trial, part): partial(soft_scores, trial, seed, part) for trial, part in parts},
        stage,
        portion(monitor, _STEP_ENDS[1], _BEFORE_BAYES),
    )
    bayes = in_parallel({trial: trial.bayes for trial in trials}, stage, portion(monitor, _BEFORE_BAYES, 1))

    outcomes = []
    for protocol, own in protocols.items():
        y = np.concatenate([dataset.y[trial.tested] for trial in own])
        curves = {
            BAYES: threshold_curve(y, np.concatenate([bayes[trial].log_odds for trial in own])),
            TYPICALNESS: typicalness_curve(y, np.vstack([bayes[trial].p_values for trial in own])),
            **_soft_curves(y, [scores for (trial, _), scores in soft.items() if trial in own]),
        }
        for family in LADDERS:
            vote_curve, curves[THRESHOLDS[family]] = series[protocol, family].curves(y, votes)
            if any(starts[trial, family] for trial in own):
                curves[VSSVMS[family]] = vote_curve
        choices = {family: tuple(_choice(starts[trial, family]) for trial in own) for family in LADDERS}
        soft_choices = {family: tuple(_soft_choice(trial, family) for trial in own) for family in LADDERS}
        outcomes.append(
            ProtocolResult(protocol, choices, soft_choices, {m: curves[m] for m in METHODS if m in curves})
        )
    return Study(dataset, seed, set_aside, tuple(outcomes))


def _soft_curves(y: Floats, parts: list[SoftScores]) -> dict[Method, Curve]:
    decisions = np.concatenate([part.decisions for part in parts])
    calibrated = [part.p_values for part in parts if part.p_values is not None]
    p_values = np.concatenate(calibrated) if calibrated else leave_one_out_p_values(y, decisions)
    return {
        TOLERANT: threshold_curve(y, np.concatenate([part.tolerances for part in parts])),
        CONFORMAL: p_value_curve(y, np.sign(decisions), p_values),
    }


def _check(dataset: Dataset) -> None:
    check_limit(len(dataset.y), MAX_SAMPLES, "rows")
    for name, label in ((dataset.positive, 1), (dataset.negative, -1)):
        if (count := len(np.unique(dataset.parcels[dataset.y == label]))) < SMALLEST_CLASS:
            raise InputError(
                f"The study needs at least {SMALLEST_CLASS} samples of each class, and {name} has {count}. "
                "Equal samples count as one."
            )


def _choice(start: Start | None) -> Choice | None:
    return None if start is None else Choice(_p(start.kernel), start.C, int(np.sum(~start.kept)))


def _soft_choice(trial: Trial, family: str) -> Choice:
    return Choice(_p(soft_kernel(trial.X, family)), SOFT_C, 0)


def _p(kernel: Kernel) -> float:
    return kernel.degree if kernel.name == "poly" else kernel.gamma
