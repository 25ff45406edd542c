"""The reliability study (the paper's sections 7 and 8), under its protocol and under a held-out one."""

from functools import partial

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.limits import MAX_SAMPLES, check_limit
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.parallel import in_parallel
from vsvm_gui.study.curves import Curve, threshold_curve, typicalness_curve
from vsvm_gui.study.dataset import Dataset
from vsvm_gui.study.folds import stratified_folds
from vsvm_gui.study.result import (
    BAYES,
    HELD_OUT,
    LEAVE_ONE_OUT,
    METHODS,
    THRESHOLDS,
    TYPICALNESS,
    VSSVMS,
    Choice,
    Method,
    Outcome,
    Study,
)
from vsvm_gui.study.start import LADDERS, Start
from vsvm_gui.study.trials import Series, Trial

FOLDS = 10
# One to hold out, one to leave out of the rest while choosing C₀, and one to train on.
SMALLEST_CLASS = 3


def run_study(
    dataset: Dataset, *, set_aside: bool = False, seed: int = 0, monitor: Monitor = unmonitored
) -> Study:
    """Both protocols. With `set_aside`, a training set with no consistent SVM drops its misfits."""
    _check(dataset)
    folds = stratified_folds((dataset.y > 0).astype(int), FOLDS, seed)
    trials = []
    for held_out in (np.zeros(len(dataset.y), bool), *folds):
        monitor(Progress(stage="Preparing the features"))
        trials.append(Trial.of(dataset, held_out))
    protocols = {LEAVE_ONE_OUT: trials[:1], HELD_OUT: trials[1:]}
    starts = in_parallel(
        {(trial, family): partial(trial.start, family, set_aside) for trial in trials for family in LADDERS},
        "Step 1 of 3: choosing p₀ and C₀",
        monitor,
    )
    series = {
        (protocol, family): Series(own, [starts[trial, family] for trial in own])
        for protocol, own in protocols.items()
        for family in LADDERS
    }
    tasks = {key: task for each in series.values() for key, task in each.tasks().items()}
    votes = in_parallel(tasks, "Step 2 of 3: raising C", monitor)
    bayes = in_parallel({trial: trial.bayes for trial in trials}, "Step 3 of 3: naive Bayes", monitor)

    outcomes = []
    for protocol, own in protocols.items():
        y = np.concatenate([dataset.y[trial.tested] for trial in own])
        curves: dict[Method, Curve] = {
            BAYES: threshold_curve(y, np.concatenate([bayes[trial].log_odds for trial in own])),
            TYPICALNESS: typicalness_curve(y, np.vstack([bayes[trial].p_values for trial in own])),
        }
        for family in LADDERS:
            if any(series[protocol, family].starts):
                curves[VSSVMS[family]], curves[THRESHOLDS[family]] = series[protocol, family].curves(y, votes)
        choices = {family: tuple(_choice(starts[trial, family]) for trial in own) for family in LADDERS}
        outcomes.append(Outcome(protocol, choices, {m: curves[m] for m in METHODS if m in curves}))
    return Study(dataset, seed, set_aside, tuple(outcomes))


def _check(dataset: Dataset) -> None:
    check_limit(len(dataset.y), MAX_SAMPLES, "rows")
    for name, label in ((dataset.positive, 1), (dataset.negative, -1)):
        if (count := int(np.sum(dataset.y == label))) < SMALLEST_CLASS:
            raise InputError(
                f"The study needs at least {SMALLEST_CLASS} samples of each class, and {name} has {count}."
            )


def _choice(start: Start | None) -> Choice | None:
    if start is None:
        return None
    p = start.kernel.degree if start.kernel.name == "poly" else start.kernel.gamma
    return Choice(p, start.C, int(np.sum(~start.kept)))
