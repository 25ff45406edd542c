"""A version space answers a box when its centre and corners all get the same answer."""

from collections.abc import Callable

import numpy as np

from vsvm_gui.solvers.arrays import Booleans, Floats
from vsvm_gui.solvers.version_space.boxes import MAX_CORNERS, box_points


def classes_left_in_boxes(predict_set: Callable[[Floats], Booleans], Q: Floats, radius: Floats) -> Booleans:
    """The classes that `predict_set` leaves at the centre or at some corner of Q ± radius, of shape (n, k).

    Nothing is proved of the rest of a box.
    """
    if not radius.any():
        return predict_set(Q)
    boxes_at_once = max(1, MAX_CORNERS >> int((radius > 0).sum(axis=1).max()))
    blocks = [slice(start, start + boxes_at_once) for start in range(0, len(Q), boxes_at_once)]
    return np.vstack([_in_block(predict_set, Q[block], radius[block]) for block in blocks])


def _in_block(predict_set: Callable[[Floats], Booleans], Q: Floats, radius: Floats) -> Booleans:
    points = box_points(Q, np.zeros(len(Q), dtype=np.int64), radius)
    at_points = predict_set(points.X)
    # Where the pairs go round in a circle no class is left. That is no answer, so the box must get none.
    at_points[~at_points.any(axis=1) & radius[points.owners].any(axis=1)] = True
    left = np.zeros((len(Q), at_points.shape[1]), dtype=bool)
    np.logical_or.at(left, points.owners, at_points)
    return left
