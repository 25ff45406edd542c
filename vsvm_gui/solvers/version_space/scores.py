"""The scores on which the two votes are thresholds, with the sign of the base f.

Among thousands of samples exact scores would take minutes. A score that is proved to pass its threshold is
then given as that proved bound, so the votes stay exact.
"""

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.solvers.version_space.space import VersionSpace
from vsvm_gui.solvers.version_space.tolerant.lower_bound import least_flip_costs, repays_bounds
from vsvm_gui.solvers.version_space.tolerant.rivals import exceeds
from vsvm_gui.solvers.version_space.tolerant.space import TolerantSpace
from vsvm_gui.solvers.version_space.voter import Voter

# A challenger whose least margin is exactly 0 is inconsistent too.
CONSISTENT_SLACK = 1 - 1e-12


def flip_costs(space: TolerantSpace, Q: Floats, monitor: Monitor, *, draft: bool = False) -> Floats:
    """`answered_until`. A `draft` may leave every cost at its bound, and so answer too little."""
    if not len(Q):
        return np.zeros(0)
    if not repays_bounds(space.base):
        return _without_ties(space.answered_until(Q, monitor), space)
    signed = least_flip_costs(space.base, Q, monitor)
    is_open = ~exceeds(np.abs(signed), space.delta_against(signed))
    if space.guard:
        is_open |= space.guard.doubts(Q, np.abs(signed), monitor) > 0
    if is_open.any() and not draft:
        signed[is_open] = space.answered_until(Q[is_open], monitor)
    return _without_ties(signed, space)


def _without_ties(signed: Floats, space: TolerantSpace) -> Floats:
    """A cost that passes δ only by rounding gets no answer."""
    delta = space.delta_against(signed)
    below = delta * (1 - 1e-12)
    return np.where(exceeds(np.abs(signed), delta), signed, signed.clip(-below, below))


def challengers_slacks(space: VersionSpace, Q: Floats, monitor: Monitor) -> Floats:
    """The largest slack of each row's challenger: from 1 on, it gets something wrong."""
    signed, base = np.zeros(len(Q)), space.base
    if space.is_empty:
        return signed
    if repays_bounds(base) and not base.boxes:  # no function gives a training point both labels
        labels = {point.tobytes(): label for point, label in zip(base.X, base.y, strict=True)}
        signed[:] = [labels.get(query.tobytes(), 0.0) for query in Q]
    if (is_open := signed == 0).any():
        found = Voter(base, monitor).challengers(Q[is_open])
        signed[is_open] = found.signs * np.maximum(0, 1 - found.least_margins)
    return signed
