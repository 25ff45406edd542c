"""p₀ and C₀, as the paper picks them."""

from dataclasses import dataclass

import numpy as np

from vsvm_gui.solvers.arrays import Booleans, Floats
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.solvers.validation import checked_kernel
from vsvm_gui.solvers.version_space.leave_one_out import least_c_for_all_folds
from vsvm_gui.solvers.version_space.model import fit_version_spaces

# Each from the stiffest kernel to the most flexible.
LADDERS: dict[str, tuple[Kernel, ...]] = {
    "poly": tuple(Kernel("poly", degree=degree) for degree in range(1, 6)),
    "rbf": tuple(Kernel("rbf", gamma=2.0**power) for power in range(-7, 4)),
}
# Misfits are taken at a C well below 10⁴, which leaves room to extend the volume of the rest.
MISFIT_C = 100.0
# The C of the SVMs that need not be consistent. Like their kernels, it is not tuned.
SOFT_C = 3.0


@dataclass(frozen=True, eq=False)
class Start:
    kernel: Kernel  # holds p₀
    C: float
    kept: Booleans  # the training rows that were not set aside


def soft_kernel(X: Floats, family: str) -> Kernel:
    """For an SVM that need not be consistent: degree 3, or γ = "scale"."""
    return checked_kernel({"kernel": family, "gamma": "scale" if family == "rbf" else 1}, X, LADDERS)


def find_start(X: Floats, y: Floats, family: str, set_aside: bool, monitor: Monitor) -> Start | None:
    """The least p, and then the least C, at which every leave-one-out version space is non-empty.

    If there is none, `set_aside` tries again without the misfits of the most flexible kernel.
    """

    def search(kept: Booleans) -> Start | None:
        for kernel in LADDERS[family]:
            if C := least_c_for_all_folds(X[kept], y[kept], kernel, monitor):
                return Start(kernel, C, kept)
        return None

    kept = np.ones(len(X), bool)
    if (start := search(kept)) or not set_aside:
        return start
    classes = (y > 0).astype(int)
    spaces = fit_version_spaces(
        X, classes, LADDERS[family][-1], MISFIT_C, misfits="set-aside", monitor=monitor
    )
    kept[spaces.set_aside] = False
    can_leave_one_out = np.bincount(classes[kept], minlength=2).min() >= 2
    return search(kept) if can_leave_one_out and not kept.all() else None
