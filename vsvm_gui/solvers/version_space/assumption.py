"""Where the paper's Definition 4, instance consistency, fails.

The definition has it that if a point is answered, no consistent hypothesis gives it the other label. But the
challenger of an unanswered point is a consistent hypothesis, and may do just that.
"""

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.kernels import grid_points
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.pairwise import classes_left, only_class
from vsvm_gui.solvers.version_space.model import VersionSpaces
from vsvm_gui.solvers.version_space.space import VersionSpace
from vsvm_gui.solvers.version_space.voter import Voter

# Challengers and answered points compared at once.
_CHALLENGERS = 256
_POINTS = 2048


def contradicted(
    spaces: VersionSpaces, xs: Floats, ys: Floats, monitor: Monitor = unmonitored, *, rest: ArrayLike = ()
) -> Booleans:
    """The answered grid points that another grid point's consistent challenger contradicts.

    With more classes: those that lose their answer once the contradicted pairs' votes are struck out.
    The result has shape (len(ys), len(xs)), and the time grows with the square of its size.
    """
    votes = {
        pair: space.vote_map(xs, ys, monitor, rest=rest)[0].votes.ravel()
        for pair, space in spaces.pairs.items()
    }
    Q = grid_points(xs, ys, np.asarray(rest, dtype=np.float64))
    upheld = {pair: _upheld(space, Q, votes[pair], monitor) for pair, space in spaces.pairs.items()}
    answers = only_class(classes_left(votes))
    is_lost = (answers >= 0) & (only_class(classes_left(upheld)) != answers)
    return is_lost.reshape(len(ys), len(xs))


def _upheld(space: VersionSpace, Q: Floats, votes: Integers, monitor: Monitor) -> Integers:
    """The votes, with 0 for each that a consistent challenger of Q contradicts."""
    upheld, unanswered = votes.copy(), Q[votes == 0]
    progress = Progress()
    kernel, voter = space.function.kernel, Voter(space.base, lambda _: monitor(progress))
    for start in range(0, len(unanswered), _CHALLENGERS):
        answered = np.flatnonzero(upheld)
        if not len(answered):
            break
        progress = Progress(start, len(unanswered), stage="Checking the assumption")
        queries = unanswered[start : start + _CHALLENGERS]
        found = voter.challengers(queries, with_coefficients=True)
        queries, coefficients = queries[found.least_margins > 0], found.coefficients[found.least_margins > 0]
        support = np.flatnonzero(coefficients[:, :-2].any(axis=0))
        for first in range(0, len(answered), _POINTS):
            monitor(progress)
            some = answered[first : first + _POINTS]
            f = kernel(Q[some], space.base.X[support]) @ coefficients[:, support].T
            f += kernel(Q[some], queries) * coefficients[:, -2] + coefficients[:, -1]
            upheld[some[(votes[some, None] * f < 0).any(axis=1)]] = 0
    return upheld
