"""Going on from an optimum after points were added, and idle ones dropped."""

import numpy as np

from vsvm_gui.solvers.arrays import Booleans, Floats
from vsvm_gui.solvers.kernels import Kernel, expansion
from vsvm_gui.solvers.version_space.engine.incremental import restore
from vsvm_gui.solvers.version_space.engine.workspace import Workspace, new_workspace, saved
from vsvm_gui.solvers.version_space.points import Points


def grown(ws: Workspace, is_kept: Booleans, points: Points, kernel: Kernel) -> Workspace:
    """For `points`, which are the kept ones and then the new. A sample that lost its key has a new point."""
    old, kept = saved(ws), is_kept.sum()
    new = new_workspace(points, kernel, ws.state["C"], old.frame)
    places = np.append(is_kept.cumsum() - 1, len(points.y))

    def padded(values: Floats, of_new: Floats) -> Floats:
        return np.concatenate([values[:-1][is_kept], of_new, values[-1:]])

    fixed = expansion(kernel, ws.points.T, ws.beta * np.abs(ws.side), 0.0)(points.X[kept:] - ws.centre)
    zeros = np.zeros(len(fixed))
    basis = old._replace(
        keys=np.where(np.append(is_kept, True)[old.keys], places[old.keys], new.keys),
        beta=padded(old.beta, zeros),
        side=padded(old.side, points.y[kept:]),
        fixed_part=padded(old.fixed_part, fixed),
        f=padded(old.f, zeros),
        members=places[old.members],
    )
    restore(new, basis)
    return new
