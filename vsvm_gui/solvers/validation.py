"""The checks that the estimators and solvers make at the door."""

from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.kernels import Kernel

# Solvers take up to the sixth power of a length, and the third of γ.
_WIDEST, _NARROWEST, _LARGEST_GAMMA = 1e40, 1e-40, 1e100


def checked_choice(name: str, value: Any, choices: Collection[str]) -> Any:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}; got {value!r}.")
    return value


def checked_number(name: str, value: Any, *, zero_allowed: bool = False) -> float:
    number = float(value) if isinstance(value, Real) else np.nan
    if not np.isfinite(number) or number < 0 or (number == 0 and not zero_allowed):
        bound = "at least 0" if zero_allowed else "above 0"
        raise InputError(f"{name} must be a finite number {bound}; got {value!r}.")
    return number


def check_scale(name: str, lo: Floats, hi: Floats) -> None:
    """Of the training boxes, whose bounds have shape (n, m) or (n,)."""
    advice = "Scale it to about 1, as BoxScaler does."
    if not (largest := max(-lo.min(), hi.max())) <= _WIDEST:
        raise InputError(f"{name} reaches {largest:.3g}, too large to compute with. {advice}")
    if 0 < (spread := np.max(hi.max(axis=0) - lo.min(axis=0))) < _NARROWEST:
        raise InputError(f"{name} varies by only {spread:.3g}, too little to compute with. {advice}")


def _variance(X: Floats, weights: Floats | None) -> float:
    if weights is None:
        return float(X.var())
    mean = np.average(X.mean(axis=1), weights=weights)
    return float(np.average(np.square(X - mean).mean(axis=1), weights=weights))


def checked_kernel(
    parameters: dict[str, Any], X: Floats, names: Collection[str], weights: Floats | None = None
) -> Kernel:
    """The kernel that an estimator's `get_params()` describes, with gamma resolved on X as `SVC` does.

    A row of weight 2 counts in that as two rows would.
    """
    gamma, degree, coef0 = parameters["gamma"], parameters.get("degree", 3), parameters.get("coef0", 1)
    if isinstance(gamma, str):
        spread = _variance(X, weights) if checked_choice("gamma", gamma, ("scale", "auto")) == "scale" else 1
        gamma = 1 / (X.shape[1] * spread) if spread > 0 else 1.0
    if checked_number("gamma", gamma, zero_allowed=True) > _LARGEST_GAMMA:
        raise InputError(
            f"gamma is {gamma:.3g}, too large to compute with. Scale X, or give a smaller gamma."
        )
    if not isinstance(degree, Integral) or int(degree) < 0:
        raise InputError(f"degree must be a whole number, at least 0; got {degree!r}.")
    if not isinstance(coef0, Real) or not np.isfinite(float(coef0)):
        raise InputError(f"coef0 must be a finite number; got {coef0!r}.")
    return Kernel(
        checked_choice("kernel", parameters["kernel"], names),
        float(gamma),
        int(degree),
        float(coef0),
        checked_number("sigma2", parameters.get("sigma2", 1)),
    )


def checked_radius(name: str, radius: ArrayLike | None, centres: Floats) -> Floats:
    """Half-widths of the same shape as `centres`. None means points; one number or one row serves for all."""
    try:
        values = np.asarray(0 if radius is None else radius, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must hold real numbers: {error}") from error
    if values.shape not in ((), centres.shape, centres.shape[1:]):
        shapes = " or ".join(str(shape) for shape in (centres.shape, centres.shape[1:]) if shape)
        raise InputError(f"{name} must be one number or have shape {shapes}; got {values.shape}.")
    bad = values[~(np.isfinite(values) & (values >= 0))]
    if bad.size:
        raise InputError(f"{name} must be finite and at least 0; got {bad[0]}.")
    return np.broadcast_to(values, centres.shape).copy()
