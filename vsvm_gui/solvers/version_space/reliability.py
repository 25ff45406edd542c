"""The reliability map: for each point, the C at which it stops being answered."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.version_space.grid import Fields
from vsvm_gui.solvers.version_space.least_c import LARGEST_C, least_consistent_c
from vsvm_gui.solvers.version_space.model import fit_version_spaces

STEPS = 8
# The ladder ends at this multiple of its first C, by when the volume has all but stopped growing.
SPAN = 1000


@dataclass(frozen=True, eq=False)
class ReliabilityMap:
    ladder: Floats  # the values of C, rising; every version space on it is non-empty
    fields: Fields  # (len(ladder), len(ys), len(xs)): above 0 where answered at all steps up to this one
    set_aside: Integers  # samples left out at every step


def reliability_map(
    X: Floats,
    classes: Integers,
    kernel: Kernel,
    xs: Floats,
    ys: Floats,
    *,
    rest: ArrayLike = (),
    radius: Floats | None = None,
    weights: Floats | None = None,
    class_weights: Floats | None = None,
    misfits: str = "keep",
    C: float = 10.0,
    monitor: Monitor = unmonitored,
) -> ReliabilityMap | None:
    """Climb a log-spaced ladder from the least consistent C. None if there is no such C.

    With `misfits="set-aside"` the samples that are set aside at `C` stay out at every step, so that all
    steps speak of the same data. Otherwise `C` plays no part.
    """
    set_aside: Integers = np.empty(0, dtype=np.int64)
    given: dict[str, Any] = {"radius": radius, "weights": weights}
    if misfits != "keep":
        set_aside = fit_version_spaces(
            X, classes, kernel, C, class_weights=class_weights, misfits=misfits, monitor=monitor, **given
        ).set_aside
        X, classes = np.delete(X, set_aside, axis=0), np.delete(classes, set_aside)
        given = {name: np.delete(rows, set_aside, axis=0) for name, rows in given.items() if rows is not None}
    given["class_weights"] = class_weights
    least = least_consistent_c(X, classes, kernel, monitor=monitor, **given)
    if least is None:
        return None
    # Below C = 1 little changes, so a very small least C does not pull the top down with it.
    top = min(LARGEST_C, SPAN * max(least, 1.0))
    steps = sorted({float(f"{value:.3g}") for value in np.geomspace(least, top, STEPS)})

    ladder: list[float] = []
    fields = np.empty((len(steps), len(ys), len(xs)), dtype=np.float32)
    for done, step in enumerate(steps):

        def report(_: Progress, done: int = done) -> None:
            monitor(Progress(done, len(steps), stage="Raising C"))

        spaces = fit_version_spaces(X, classes, kernel, step, monitor=report, **given)
        if spaces.is_empty:  # consistency need not be monotone in C
            continue
        answered = spaces.answer_map(xs, ys, report, rest=rest).fields.max(axis=0)
        fields[len(ladder)] = np.minimum(answered, fields[len(ladder) - 1]) if ladder else answered
        ladder.append(step)
    fields = fields[: len(ladder)]
    return ReliabilityMap(np.array(ladder), fields, set_aside)
