"""Proposing between the paper's vote and the tolerant one, and a tolerance."""

from itertools import product

import numpy as np

from vsvm_gui.scene.settings import Model
from vsvm_gui.solution.proposal.trials import Trials, tells_apart

_LEAST_PLANE_ANSWERED, _LEAST_SAMPLES_ANSWERED = 0.25, 0.6
_TOLERANCES = (1.0, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01)


def useful_vote(models: list[Model], trials: Trials) -> Model | None:
    """One of the two smoothest, at a C that is consistent and still leaves it much to answer."""
    for model in dict.fromkeys(trials.changed(m, C=C) for m, C in product(models[:2], (10.0, 100.0, 1000.0))):
        report = trials.solved(model, trials.whole).report
        shares = list(report.figures["answered_by_class"].values())
        if (
            report.status == "consistent"
            and sum(shares) >= _LEAST_PLANE_ANSWERED
            and np.count_nonzero(shares) > 1
        ):
            return model
    return None


def with_tolerance(model: Model, trials: Trials) -> Model:
    """The largest at which most samples, and some of more than one class, get their answer."""
    for trial in dict.fromkeys(trials.changed(model, tolerance=tolerance) for tolerance in _TOLERANCES):
        answers, groups = trials.answers(trials.solved(trial, trials.whole))
        if np.mean(answers >= 0) >= _LEAST_SAMPLES_ANSWERED and tells_apart(answers, groups):
            return trial
    return trials.changed(model, tolerance=_TOLERANCES[0])
