"""Numbers, vectors and lines as on a blackboard."""

from collections.abc import Sequence

import numpy as np

from vsvm_gui.solvers.arrays import Floats

# Beside a number of the given scale, one this much smaller is the solver's rounding.
_NOISE = 1e-6


def number(value: float, digits: int = 4, *, scale: float = 0.0) -> str:
    rounded = 0.0 if abs(value) <= _NOISE * scale else float(f"{value:.{digits}g}")
    return f"{rounded:.{max(6, digits)}g}".replace("-", "−")


def vector(values: Floats) -> str:
    return f"({', '.join(number(value, scale=np.abs(values).max()) for value in values)})"


def equation(slopes: Floats, names: Sequence[str], constant: float, digits: int) -> str:
    """0.4 x + 0.8 y − 2.2 = 0"""
    terms = [(slope, f" {name}") for slope, name in zip(slopes, names, strict=True) if slope]
    terms += [(constant, "")] if abs(constant) > _NOISE else []
    signed = " ".join(
        f"{'−' if value < 0 else '+'} {number(abs(value), digits)}{name}" for value, name in terms
    )
    return f"{'−' * signed.startswith('−')}{signed[2:]} = 0"
