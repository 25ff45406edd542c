"""Votes on a grid, evaluated only along the edges between regions.

A coarse lattice is evaluated whole. Each finer lattice starts as a guess from the one before; then every
cell whose corners disagree has its corners evaluated, until no such cell rests on a guess. That follows an
edge wherever it leads. An island that the coarse lattice missed is entered at its sample.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.compiled import compiled
from vsvm_gui.solvers.version_space.jit import inner

# The first lattice has at least this many cells a side.
_COARSE_CELLS = 20
# Close calls are searched for hidden islands down to this step, in grid points.
_FINEST_SEARCH = 4

Fields = NDArray[np.float32]
# Points (q, 2) → their votes, and the challengers' least margins.
Evaluate = Callable[[Floats], tuple[Integers, Floats]]


@dataclass(frozen=True, eq=False)
class VoteMap:
    votes: Integers  # int8 (len(ys), len(xs)): +1, −1 or 0
    clearance: Fields  # |least margin| of the challenger, above 0; 1 where it was not evaluated
    evaluated: int

    def write_field(self, vote: int, out: Fields) -> Fields:
        """A field above 0 exactly where the vote is `vote`, which crosses 0 where the least margin does."""
        np.negative(self.clearance, out=out)
        np.copyto(out, self.clearance, where=self.votes == vote)
        return out


class _Lattice(NamedTuple):
    rows: Integers  # of the whole grid
    columns: Integers
    votes: Integers
    clearance: Fields
    is_known: Booleans  # evaluated, or about to be


def trace_votes(evaluate: Evaluate, xs: Floats, ys: Floats, samples: Floats, labels: Floats) -> VoteMap:
    """The votes on increasing xs and ys. Each of `samples` (n, 2) is known to vote its own label."""
    row_step, column_step = (1 << max(0, (len(axis) // _COARSE_CELLS).bit_length() - 1) for axis in (ys, xs))
    lattice = _blank_lattice(len(ys), len(xs), row_step, column_step)
    # To and fro, so that each query is a neighbour of the last.
    nodes = np.arange(lattice.votes.size).reshape(lattice.votes.shape)
    nodes[1::2] = nodes[1::2, ::-1]
    lattice.is_known[:] = True
    _evaluate_nodes(evaluate, lattice, xs, ys, nodes.ravel())
    evaluated = nodes.size
    in_view = np.all((samples >= (xs[0], ys[0])) & (samples <= (xs[-1], ys[-1])), axis=1)
    samples, labels = samples[in_view], labels[in_view]

    while row_step > 1 or column_step > 1:
        row_step, column_step = max(1, row_step // 2), max(1, column_step // 2)
        coarse, lattice = lattice, _blank_lattice(len(ys), len(xs), row_step, column_step)
        _guess(coarse, lattice)
        seed_rows = np.searchsorted(ys[lattice.rows], samples[:, 1], side="right") - 1
        seed_columns = np.searchsorted(xs[lattice.columns], samples[:, 0], side="right") - 1
        pending = _first_doubts(lattice, seed_rows, seed_columns, labels)
        if max(row_step, column_step) >= _FINEST_SEARCH:
            pending = np.concatenate([pending, _close_calls(coarse, lattice)])
        while len(pending):
            # One side of the edges, then the other: a challenger changes less along an edge than across it.
            pending = pending[np.argsort(lattice.votes.ravel()[pending], kind="stable")]
            _evaluate_nodes(evaluate, lattice, xs, ys, pending)
            evaluated += len(pending)
            pending = _further_doubts(lattice, pending)
    return VoteMap(lattice.votes, lattice.clearance, evaluated)


def _blank_lattice(height: int, width: int, row_step: int, column_step: int) -> _Lattice:
    rows = np.minimum(np.arange(0, height - 1 + row_step, row_step), height - 1)
    columns = np.minimum(np.arange(0, width - 1 + column_step, column_step), width - 1)
    shape = (len(rows), len(columns))
    return _Lattice(
        rows, columns, np.zeros(shape, np.int8), np.ones(shape, np.float32), np.zeros(shape, np.bool_)
    )


def _evaluate_nodes(evaluate: Evaluate, lattice: _Lattice, xs: Floats, ys: Floats, nodes: Integers) -> None:
    r, c = np.divmod(nodes, len(lattice.columns))
    points = np.empty((len(nodes), 2))
    points[:, 0], points[:, 1] = xs[lattice.columns[c]], ys[lattice.rows[r]]
    lattice.votes[r, c], least_margins = evaluate(points)
    lattice.clearance[r, c] = np.minimum(np.abs(least_margins), 1e6) + 1e-30


def _close_calls(coarse: _Lattice, fine: _Lattice) -> Integers:
    """The guessed nodes of coarse cells where the least margin is small, or falls fast enough to reach 0."""
    clearance = np.where(coarse.is_known, coarse.clearance, np.nan)
    rows, columns = _either_side(coarse.rows, fine.rows), _either_side(coarse.columns, fine.columns)
    corners = np.array([clearance[r][:, c] for r in rows for c in columns])
    is_close = corners.min(axis=0) < np.maximum(0.5 * corners.max(axis=0), 0.15)
    is_close &= ~fine.is_known
    fine.is_known[is_close] = True
    return np.flatnonzero(is_close)


@compiled()
def _guess(coarse: _Lattice, fine: _Lattice) -> None:
    """Give each node of `fine` the vote that weighs most among the coarse nodes on either side of it."""
    left, right = _either_side(coarse.columns, fine.columns)
    below, above = _either_side(coarse.rows, fine.rows)
    votes, clearance, is_known = coarse.votes, coarse.clearance, coarse.is_known
    weights = np.zeros(3)
    for r in range(len(fine.rows)):
        r0, r1 = below[r], above[r]
        for c in range(len(fine.columns)):
            c0, c1 = left[c], right[c]
            vote = votes[r0, c0]
            if vote != votes[r0, c1] or vote != votes[r1, c0] or vote != votes[r1, c1]:
                weights[0] = weights[1] = weights[2] = 0
                for corner in ((r0, c0), (r0, c1), (r1, c0), (r1, c1)):
                    weights[votes[corner] + 1] += clearance[corner]
                for other in range(-1, 2):
                    if weights[other + 1] > weights[vote + 1]:
                        vote = other
            elif is_known[r0, c0] and r0 == r1 and c0 == c1:
                fine.is_known[r, c] = True
                fine.clearance[r, c] = clearance[r0, c0]
            fine.votes[r, c] = vote


@compiled()
def _either_side(coarse: Integers, fine: Integers) -> tuple[Integers, Integers]:
    """For each fine tick, the places of the coarse ticks at or before it, and at or after it."""
    before, after = np.empty(len(fine), np.uint32), np.empty(len(fine), np.uint32)
    j = 0
    for i in range(len(fine)):
        if coarse[j] < fine[i]:
            j += 1
        before[i], after[i] = j - (coarse[j] > fine[i]), j
    return before, after


@compiled()
def _first_doubts(lattice: _Lattice, seed_rows: Integers, seed_columns: Integers, labels: Floats) -> Integers:
    """The guessed corners of cells that disagree, among themselves or with a sample inside."""
    votes = lattice.votes
    height, width = votes.shape
    doubts = np.empty(height * width, np.int64)
    count = np.int64(0)
    for r in range(max(1, height - 1)):
        top = min(r + 1, height - 1)
        for c in range(max(1, width - 1)):
            if _is_mixed(votes, r, top, c, min(c + 1, width - 1)):
                count = _follow_edge(votes, lattice.is_known, r, c, doubts, count)
    for i in range(len(labels)):
        if votes[seed_rows[i], seed_columns[i]] != labels[i]:
            count = _doubt_cell(lattice.is_known, seed_rows[i], seed_columns[i], doubts, count)
    return doubts[:count].copy()


@compiled()
def _further_doubts(lattice: _Lattice, evaluated: Integers) -> Integers:
    """The guessed corners of the cells that disagree round nodes just evaluated."""
    votes = lattice.votes
    height, width = votes.shape
    doubts = np.empty(8 * len(evaluated), np.int64)
    count = np.int64(0)
    for node in evaluated:
        row, column = divmod(node, width)
        for r in range(max(0, row - 1), row + 1):
            for c in range(max(0, column - 1), column + 1):
                if _is_mixed(votes, r, min(r + 1, height - 1), c, min(c + 1, width - 1)):
                    count = _doubt_cell(lattice.is_known, r, c, doubts, count)
    return doubts[:count]


@inner
def _follow_edge(votes: Integers, is_known: Booleans, r: int, c: int, doubts: Integers, count: int) -> int:
    """Walk from cell (r, c) through cells that disagree, so that each query is a neighbour of the last."""
    height, width = votes.shape
    count = _doubt_cell(is_known, r, c, doubts, count)
    while True:
        before = count
        for row, column in ((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)):
            is_inside = 0 <= row < height - 1 and 0 <= column < width - 1
            if is_inside and _is_mixed(votes, row, row + 1, column, column + 1):
                count = _doubt_cell(is_known, row, column, doubts, count)
                if count > before:
                    r, c = row, column
                    break
        if count == before:
            return count


@inner
def _is_mixed(votes: Integers, r0: int, r1: int, c0: int, c1: int) -> bool:
    vote = votes[r0, c0]
    return (vote != votes[r0, c1]) | (vote != votes[r1, c0]) | (vote != votes[r1, c1])


@inner
def _doubt_cell(is_known: Booleans, r: int, c: int, doubts: Integers, count: int) -> int:
    """Append the cell's guessed corners to `doubts[:count]`, and return the new count."""
    height, width = is_known.shape
    for row in range(r, min(r + 2, height)):
        for column in range(c, min(c + 2, width)):
            if not is_known[row, column]:
                is_known[row, column] = True
                doubts[count] = row * width + column
                count += 1
    return count
