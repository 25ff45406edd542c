"""Training in a drag, where each SVM differs from one of the frame before by a sample or a few."""

from contextlib import suppress

import numpy as np

from vsvm_gui.errors import SolverError
from vsvm_gui.solvers.arrays import Integers
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.kernels import Kernel, expansion
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.solvers.version_space.engine.incremental import restore, unlearn
from vsvm_gui.solvers.version_space.engine.workspace import Basis, new_workspace, saved
from vsvm_gui.solvers.version_space.points import Points
from vsvm_gui.solvers.version_space.starts import FEWEST_SAMPLES, Starts
from vsvm_gui.solvers.version_space.training import Optimum, optimum_in, solve
from vsvm_gui.solvers.version_space.worst_case import train_on_boxes

# With more samples moved, a fresh start is as quick.
_MOST_MOVED = 16
_MOST_KEPT = 150  # SVMs: three rounds of setting aside, for each pair of ten classes


def train_in_drag(
    starts: Starts, points: Points, boxes: Boxes | None, kernel: Kernel, C: float, monitor: Monitor
) -> Optimum:
    """`train_on_boxes`, from the last SVM with these labels if the samples are many points."""
    if boxes is not None or len(points.y) < FEWEST_SAMPLES:
        return train_on_boxes(points, boxes, kernel, C, monitor)
    key, found = (kernel, C, points.X.shape, points.y.tobytes(), points.weights.tobytes()), None
    if (last := starts.optima.get(key)) and last.basis:
        moved = np.flatnonzero((last.X != points.X).any(axis=1))
        if len(moved) <= _MOST_MOVED:
            with suppress(SolverError):  # a fresh start may have less rounding
                ws = new_workspace(points, kernel, C, last.basis.frame)
                restore(ws, _with_moved(last, last.basis, moved, points))
                found = optimum_in(ws, points, kernel, C) if solve(ws, monitor) else None
    if len(starts.optima) > _MOST_KEPT:
        starts.optima.clear()
    starts.optima[key] = found = found or train_on_boxes(points, None, kernel, C, monitor)
    return found


def _with_moved(last: Optimum, basis: Basis, moved: Integers, points: Points) -> Basis:
    """The moved samples are unlearnt at their old places, and put at their new ones with α = 0."""
    ws = last.workspace()
    restore(ws, basis)
    for i in moved.tolist():
        unlearn(ws, i)
    fixed = expansion(last.function.kernel, ws.points.T, ws.beta * np.abs(ws.side), 0.0)
    ws.side[moved], ws.fixed_part[moved] = points.y[moved], fixed(points.X[moved] - ws.centre)
    return saved(ws)
