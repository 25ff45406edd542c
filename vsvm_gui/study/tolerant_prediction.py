"""Answering new rows at a stated error rate, with a tolerant version space."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from vsvm_gui.data.scaling import Scaling
from vsvm_gui.errors import SolverError
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.parallel import in_parallel
from vsvm_gui.solvers.version_space.model import fit_version_spaces
from vsvm_gui.solvers.version_space.tolerant.calibration import (
    Calibration,
    check_rows,
    cross_calibrate,
    fold_numbers,
    rounded_up,
)
from vsvm_gui.solvers.version_space.tolerant.model import fit_tolerant_spaces
from vsvm_gui.study.prediction import Predictor

PRICES = (1.0, 10.0)
_TUNING_FOLDS = 5


def fit_tolerant_predictor(
    X: Floats,
    is_nominal: Booleans,
    classes: Integers,
    kernels: Sequence[Kernel],
    error_rate: float,
    *,
    C: float | None = None,
    seed: int = 0,
    monitor: Monitor = unmonitored,
) -> tuple[Predictor, float, Calibration]:
    """The predictor, its tolerance, and the held-out rows that chose that.

    The kernel and C are those whose plain SVM validates best. Choosing them by the share answered instead
    would favour whichever was lucky with the errors, and so understate the rate.
    """
    check_rows(len(X), error_rate)
    scaling = Scaling.fit(X, is_nominal)
    features = scaling(X)
    candidates = [(kernel, price) for price in (PRICES if C is None else (C,)) for kernel in kernels]
    if len(candidates) > 1:
        folds = fold_numbers(features, classes, _TUNING_FOLDS, seed)
        tasks = {each: partial(_errors, features, classes, folds, *each) for each in candidates}
        candidates.sort(key=in_parallel(tasks, "Choosing the kernel", monitor).__getitem__)
    kernel, C = candidates[0]
    spaces = fit_tolerant_spaces(features, classes, kernel, C, guard_far=True, monitor=monitor)
    validate = partial(cross_calibrate, spaces, features, classes, seed=seed, monitor=monitor)
    tolerance = rounded_up(validate(scores_only=True).tolerance_for(error_rate))
    predictor = Predictor(scaling, kernel, C, spaces.with_tolerance(tolerance), None)
    return predictor, tolerance, validate(limit=tolerance)


def _errors(X: Floats, classes: Integers, folds: Integers, kernel: Kernel, C: float, monitor: Monitor) -> int:
    errors = 0
    for fold in np.unique(folds[folds >= 0]):
        held = folds == fold
        try:
            spaces = fit_version_spaces(X[~held], classes[~held], kernel, C, monitor=monitor)
        except SolverError:  # a degree too high for these rows
            return len(X) + 1
        errors += int(np.count_nonzero(spaces.predict(X[held]) != classes[held]))
    return errors
