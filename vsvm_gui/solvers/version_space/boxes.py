"""How boxes enter a version space: as their corners and centre."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from vsvm_gui.errors import LimitError
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers

MAX_CORNERS = 100_000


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
