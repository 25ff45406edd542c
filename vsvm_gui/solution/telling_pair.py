"""Of the pairs of classes that vote on a point, the one that best explains its answer."""

import numpy as np

from vsvm_gui.solution.methods.tolerant import TolerantSolution
from vsvm_gui.solution.methods.version_space import VersionSpaceSolution
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.pairwise import Pair


def telling_pair(solution: VersionSpaceSolution, query: Floats) -> Pair:
    """`query` is of shape (1, columns)."""
    if len(solution.spaces.pairs) == 1:
        return next(iter(solution.spaces.pairs))
    if isinstance(solution, TolerantSolution):
        return _runner_ups_dearest(solution, query)
    # The plain SVM's choice against its strongest rival.
    spaces = solution.spaces
    choice, possible = int(spaces.predict(query)[0]), spaces.predict_set(query)[0]
    return min(
        (pair for pair in spaces.pairs if choice in pair),
        key=lambda pair: (not possible[sum(pair) - choice], abs(spaces.pairs[pair].function(query)[0])),
    )


def _runner_ups_dearest(solution: TolerantSolution, query: Floats) -> Pair:
    """The pair that the second-best class loses at the greatest cost."""
    spaces = solution.spaces.with_far_guard(False)
    runner_up = int(np.argsort(spaces.class_costs(query)[0], kind="stable")[1])
    losses = {
        pair: space.signed_flip_cost(query)[0] * (1 if runner_up == pair[0] else -1)
        for pair, space in spaces.pairs.items()
        if runner_up in pair
    }
    return max(losses, key=losses.__getitem__)
