"""Refusing a `radius` that scikit-learn would part from its rows.

A pipeline hands it on unscaled, and a cross-validation gives it to `fit` but not to the scorer. Neither
tells the estimator that it is there, so the estimator looks at who called it.
"""

import sys
from collections.abc import Iterator
from types import FrameType

from sklearn.pipeline import Pipeline

from vsvm_gui.errors import InputError

_WAY_OUT = 'Put the boxes in X as lo₁, hi₁, lo₂, hi₂, … and give the estimator input="bounds"'


def check_radius_travels(estimator: object, predicts_by_centres: bool) -> None:
    for frame in _scikit_learn_callers(estimator):
        caller = frame.f_locals.get("self")
        if isinstance(caller, Pipeline):
            if steps := [name for name, step in caller.steps[:-1] if step not in (None, "passthrough")]:
                raise InputError(
                    f"The pipeline's step {steps[0]!r} transforms X but not `radius`, so the boxes would "
                    f"have the wrong size. {_WAY_OUT}; BoxScaler scales them."
                )
        elif frame.f_globals["__name__"] == "sklearn.model_selection._validation":
            is_routed = "radius" in (frame.f_locals.get("score_params") or ())
            if is_routed or (predicts_by_centres and _asks_only_for_predictions(frame)):
                continue
            raise InputError(
                "Cross-validation gives `radius` to `fit` alone, so the held-out boxes would be judged as "
                f"points. {_WAY_OUT}."
            )


def _asks_only_for_predictions(validation: FrameType) -> bool:
    """As scikit-learn's own scorers do. Of any other, and of anything unforeseen, that is not known."""
    if (scorer := validation.f_locals.get("scorer")) is None:
        return validation.f_locals.get("method") in ("predict", "decision_function")
    scorers = getattr(scorer, "_scorers", {"": scorer}).values()
    return all(type(each).__module__.startswith("sklearn.metrics.") for each in scorers)


def _scikit_learn_callers(estimator: object) -> Iterator[FrameType]:
    """From the nearest, and only up to the user's own code, which knows what it passes."""
    frame: FrameType | None = sys._getframe()
    while frame:
        module = frame.f_globals.get("__name__", "")
        if module.startswith("sklearn."):
            yield frame
        elif not module.startswith("vsvm_gui.estimators.") and frame.f_locals.get("self") is not estimator:
            return
        frame = frame.f_back
