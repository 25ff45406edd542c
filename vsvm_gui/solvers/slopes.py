"""The gradient of a decision function."""

from dataclasses import replace

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.kernels import Expansion


def slopes(f: Expansion, X: Floats) -> Floats:
    """∇f at each row of X, of the same shape."""
    kernel, c = f.kernel, f.coefficients
    match kernel.name:
        case "linear":
            return np.tile(f.w, (len(X), 1))
        case "poly":
            lower = replace(kernel, degree=max(0, kernel.degree - 1))
            return kernel.degree * kernel.gamma * (lower(X, f.points) * c) @ f.points
        case "rbf":
            terms = kernel(X, f.points) * c
            return 2 * kernel.gamma * (terms @ f.points - terms.sum(axis=1)[:, None] * X)
    raise InputError(f"The {kernel.name} kernel has kinks, and so no gradient.")
