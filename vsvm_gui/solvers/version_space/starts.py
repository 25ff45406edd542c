"""What one map of a drag hands to the next: its SVMs, its votes, and each query's multipliers.

When one sample moves a little, a query's last solution is a few events from its next, and its neighbour's
may be dozens away. A start changes only how long a solve takes.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.pairwise import Pair

# Among fewer samples a neighbour's solution is as quick a start.
FEWEST_SAMPLES = 128
# Past so many values, 64 MB, all is forgotten.
_MOST_VALUES = 1 << 24


class QueryStarts(NamedTuple):
    shares: NDArray[np.float32]  # (places, n + 1): β as a share of its budget, or 0 if there is no start
    rows: Integers  # each query's row of `shares`; empty if no starts are kept


NO_STARTS = QueryStarts(np.zeros((0, 0), np.float32), np.zeros(0, np.int64))


class _Table:
    def __init__(self, samples: int) -> None:
        self.shares = np.zeros((0, samples + 1), np.float32)
        self._row_of: dict[bytes, int] = {}

    def of(self, Q: Floats) -> QueryStarts:
        places, row_of = Q.view(f"V{Q.itemsize * Q.shape[1]}").ravel().tolist(), self._row_of
        rows = np.array([row_of.setdefault(place, len(row_of)) for place in places], np.int64)
        if len(row_of) > len(self.shares):
            self.shares = np.pad(self.shares, ((0, len(row_of) * 3 // 2 - len(self.shares)), (0, 0)))
        return QueryStarts(self.shares, rows)


@dataclass(frozen=True, eq=False)
class Starts:
    """For one map at a time."""

    pair: Pair = (0, 1)
    _tables: dict[Hashable, _Table] = field(default_factory=dict)

    # The last map of each pair, model and grid. Its edges are where the next one's are sought.
    votes: dict[Hashable, Integers] = field(default_factory=dict)
    # The last SVMs, by their settings and labels; see dragging.py.
    optima: dict[Hashable, Any] = field(default_factory=dict)

    def for_pair(self, pair: Pair) -> Self:
        return replace(self, pair=pair)

    def of(self, y: Floats, settings: Hashable, Q: Floats) -> QueryStarts:
        """For the queries Q, in C order. Another model's multipliers would be feasible, but a slow start."""
        if len(y) < FEWEST_SAMPLES or len(Q) * len(y) > _MOST_VALUES // 2:
            return NO_STARTS
        if sum(table.shares.size for table in self._tables.values()) > _MOST_VALUES:
            self._tables.clear()
        return self._tables.setdefault((self.pair, y.tobytes(), settings), _Table(len(y))).of(Q)
