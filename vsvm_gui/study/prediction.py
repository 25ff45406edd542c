"""Answering new rows with a version space whose kernel and C come from the training rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from vsvm_gui.data.scaling import Scaling
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.parallel import in_parallel
from vsvm_gui.solvers.version_space.least_c import LARGEST_C
from vsvm_gui.solvers.version_space.model import VersionSpaces, fit_version_spaces
from vsvm_gui.study.volume_extension import VolumeExtension, extend_volume

# A barely consistent SVM has hardly any consistent challenger, and so answers too boldly.
HEADROOM = 1.5
_ROWS_AT_ONCE = 500


@dataclass(frozen=True, eq=False)
class Predictor:
    scaling: Scaling
    kernel: Kernel
    C: float
    spaces: VersionSpaces
    extension: VolumeExtension | None  # how C was found, unless it was given

    def possible_classes(self, X: Floats, monitor: Monitor = unmonitored) -> Booleans:
        """For rows of unscaled values, the classes not ruled out, of shape (len(X), k)."""

        def judge(rows: Floats, watch: Monitor) -> Booleans:
            is_blank = np.isnan(rows).all(axis=1, keepdims=True)  # nothing but imputed values
            return self.spaces.predict_set(self.scaling(rows), watch) | is_blank

        firsts = range(0, len(X), _ROWS_AT_ONCE)
        tasks = {first: partial(judge, X[first : first + _ROWS_AT_ONCE]) for first in firsts}
        return np.vstack(list(in_parallel(tasks, "Answering", monitor).values()))


def fit_predictor(
    X: Floats,
    is_nominal: Booleans,
    classes: Integers,
    kernels: Sequence[Kernel],
    *,
    C: float | None = None,
    misfits: str = "keep",
    seed: int = 0,
    monitor: Monitor = unmonitored,
) -> Predictor:
    """Of `kernels`, the one whose extended volume validates best: fewest wrong, then fewest rejected.

    With C given nothing is validated, and it is the first kernel with the fewest misfits.
    """
    scaling = Scaling.fit(X, is_nominal)
    features = scaling(X)

    def fit(kernel: Kernel, C: float, watch: Monitor) -> VersionSpaces:
        return fit_version_spaces(features, classes, kernel, C, misfits=misfits, monitor=watch)

    def extend(kernel: Kernel, watch: Monitor) -> VolumeExtension:
        return extend_volume(
            features,
            classes,
            kernel=kernel.name,
            gamma=kernel.gamma,
            degree=kernel.degree,
            misfits=misfits,
            headroom=HEADROOM,
            random_state=seed,
            monitor=watch,
        )

    stage = "Choosing the kernel"
    if C is not None:
        fitted = in_parallel({kernel: partial(fit, kernel, C) for kernel in kernels}, stage, monitor)
        kernel = min(kernels, key=lambda kernel: (fitted[kernel].is_empty, len(fitted[kernel].misfits)))
        return Predictor(scaling, kernel, C, fitted[kernel], None)
    extensions = in_parallel({kernel: partial(extend, kernel) for kernel in kernels}, stage, monitor)
    ends = {kernel: found.end for kernel, found in extensions.items() if found.end}

    def demerit(kernel: Kernel) -> tuple[bool, int, int]:
        end = ends[kernel]
        return end.rejected == end.samples, end.wrong, end.rejected

    # With no consistent kernel, the most flexible shows which rows stand in the way.
    kernel = min(ends, key=demerit, default=kernels[-1])
    C = ends[kernel].C if ends else LARGEST_C
    spaces = fit(kernel, C, lambda _: monitor(Progress(stage="Fitting")))
    return Predictor(scaling, kernel, C, spaces, extensions[kernel])
