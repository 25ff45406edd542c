"""How boxes enter a version space: as their corners and centre."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from vsvm_gui.errors import LimitError
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.kernels import Expansion
from vsvm_gui.solvers.monitor import Monitor, Progress

MAX_CORNERS = 100_000

# Places tried in each box for a cut: 9 × 9 in two dimensions.
_PROBES = 81
_BOXES_AT_ONCE = 20


@dataclass(frozen=True, eq=False)
class Points:
    """What the SVMs are trained on."""

    X: Floats  # (p, m)
    owners: Integers  # (p,): the sample that each point stands for
    classes: Integers  # (p,)

    def where(self, chosen: Booleans) -> "Points":
        return Points(self.X[chosen], self.owners[chosen], self.classes[chosen])


def box_points(X: Floats, classes: Integers, radius: Floats | None) -> Points:
    """The distinct ones of each box's centre and corners, so a point stays one point."""
    X, classes = np.asarray(X, dtype=np.float64), np.asarray(classes)
    if radius is None or not np.any(radius):
        return Points(X, np.arange(len(X)), classes)
    wide = X - radius < X + radius
    corners = sum(2 ** int(sides) for sides in wide.sum(axis=1) if sides)
    if corners > MAX_CORNERS:
        raise LimitError(
            f"These boxes have {corners:,} corners, and a version space takes at most {MAX_CORNERS:,}. "
            "Give a width to fewer features."
        )
    points, owners = [X], [np.arange(len(X))]
    for axes in np.unique(wide[wide.any(axis=1)], axis=0):
        boxes = np.flatnonzero((wide == axes).all(axis=1))
        for signs in product(*[(-1, 1) if is_wide else (0,) for is_wide in axes]):
            points.append(X[boxes] + radius[boxes] * signs)
            owners.append(boxes)
    owner = np.concatenate(owners)
    return Points(np.vstack(points), owner, classes[owner])


def are_cut(f: Expansion, X: Floats, y: Floats, radius: Floats, monitor: Monitor) -> Booleans:
    """For each box X ± radius, whether y f ≤ 0 was found in it: on a lattice, or at seeded random places."""
    features = X.shape[1]
    if features <= 2:
        ticks = np.linspace(-1, 1, round(_PROBES ** (1 / features)))
        offsets = np.array(list(product(ticks, repeat=features)))
    else:
        # Clipping puts many of the places on faces and edges, where a cut begins.
        offsets = np.random.default_rng(0).uniform(-2, 2, (_PROBES, features)).clip(-1, 1)
    cut = np.zeros(len(X), dtype=bool)
    for start in range(0, len(X), _BOXES_AT_ONCE):
        monitor(Progress(start, len(X), stage="Checking the boxes"))
        some = slice(start, start + _BOXES_AT_ONCE)
        places = X[some, None] + radius[some, None] * offsets
        values = f(places.reshape(-1, features)).reshape(-1, len(offsets))
        cut[some] = (y[some, None] * values <= 0).any(axis=1)
    return cut
