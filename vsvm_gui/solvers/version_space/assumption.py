"""Where the paper's Definition 4, instance consistency, fails."""

import numpy as np

from vsvm_gui.solvers.arrays import Booleans, Floats
from vsvm_gui.solvers.kernels import grid_points
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.version_space.model import VersionSpaces, only_class


def contradicted(spaces: VersionSpaces, xs: Floats, ys: Floats, monitor: Monitor = unmonitored) -> Booleans:
    """The answered grid points that another grid point's consistent challenger contradicts."""
    Q = grid_points(xs, ys)
    votes = {pair: space.vote(Q, monitor) for pair, space in spaces.pairs.items()}
    upheld = {pair: vote.copy() for pair, vote in votes.items()}
    for pair, space in spaces.pairs.items():
        for q in Q[(votes[pair] == 0) & (not space.is_empty)]:
            upheld[pair][space.challenge(q, monitor).function(Q) * votes[pair] < 0] = 0
    answers = only_class(spaces.classes_left(votes))
    lost = (answers >= 0) & (only_class(spaces.classes_left(upheld)) != answers)
    return np.reshape(lost, (len(ys), len(xs)))
