"""Votes on a grid, evaluated only along the edges between regions.

A coarse lattice is evaluated whole. Each finer lattice starts as a guess from the one before; then every
node that differs from a neighbour is evaluated, until no such difference rests on a guess. That follows an
edge wherever it leads. An island that the coarse lattice missed is entered at a seed.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.compiled import compiled, inlined, inner, integer
from vsvm_gui.solvers.version_space.wedges import hairline_rays, transects

# The first lattice has at least this many cells a side.
_COARSE_CELLS = 20
# Close calls are searched for hidden islands down to this step, in grid points.
_FINEST_SEARCH = 4
# In a drag, nodes so far apart watch for new regions that touch no old edge.
_SENTRY_STEP = 10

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
        _write_signed(self.votes, self.clearance, vote, out)
        return out


class _Lattice(NamedTuple):
    rows: Integers  # of the whole grid
    columns: Integers
    votes: Integers
    clearance: Fields
    is_known: Booleans  # evaluated, or about to be


def trace_votes(
    evaluate: Evaluate, xs: Floats, ys: Floats, seeds: Floats, seed_votes: Floats, *, has_wedges: bool = False
) -> VoteMap:
    """The votes on increasing xs and ys, given those at `seeds`, of shape (n, 2)."""
    row_step, column_step = (1 << max(0, (len(axis) // _COARSE_CELLS).bit_length() - 1) for axis in (ys, xs))
    if min(len(xs), len(ys)) < _COARSE_CELLS:  # a thin strip cuts the edges, so they cannot be followed
        row_step = column_step = 1
    lattice = _blank_lattice(len(ys), len(xs), row_step, column_step)
    # To and fro, so that each query is a neighbour of the last.
    nodes = np.arange(lattice.votes.size).reshape(lattice.votes.shape)
    nodes[1::2] = nodes[1::2, ::-1]
    lattice.is_known[:] = True
    _evaluate_nodes(evaluate, lattice, xs, ys, nodes.ravel())
    evaluated = nodes.size
    # The island of a seed outside the grid can reach in, most likely at the nearest place.
    seeds = np.clip(seeds, (xs[0], ys[0]), (xs[-1], ys[-1]))

    while row_step > 1 or column_step > 1:
        row_step, column_step = max(1, row_step // 2), max(1, column_step // 2)
        coarse, lattice = lattice, _blank_lattice(len(ys), len(xs), row_step, column_step)
        _guess(coarse, lattice)
        seed_rows = np.searchsorted(ys[lattice.rows], seeds[:, 1], side="right") - 1
        seed_columns = np.searchsorted(xs[lattice.columns], seeds[:, 0], side="right") - 1
        pending = _first_doubts(lattice, seed_rows, seed_columns, seed_votes)
        if max(row_step, column_step) >= _FINEST_SEARCH:
            pending = np.concatenate([pending, _close_calls(coarse, lattice)])
        evaluated += _follow(evaluate, lattice, xs, ys, pending)
    if has_wedges and evaluated < lattice.votes.size:
        evaluated += _follow(evaluate, lattice, xs, ys, _guessed_among(lattice, transects(len(ys), len(xs))))
        evaluated += _follow(
            evaluate, lattice, xs, ys, _guessed_among(lattice, hairline_rays(lattice.votes, xs, ys))
        )
    return VoteMap(lattice.votes, lattice.clearance, evaluated)


def retrace_votes(
    evaluate: Evaluate, xs: Floats, ys: Floats, seeds: Floats, seed_votes: Floats, last: Integers
) -> VoteMap:
    """`trace_votes` from the `last` votes of a nearly equal problem, whose edges are near the new ones."""
    lattice = _blank_lattice(len(ys), len(xs), 1, 1)
    lattice.votes[:] = last
    seed_rows = ys.searchsorted(seeds[:, 1].clip(ys[0], ys[-1]), "right") - 1
    seed_columns = xs.searchsorted(seeds[:, 0].clip(xs[0], xs[-1]), "right") - 1
    pending = _first_doubts(lattice, seed_rows, seed_columns, seed_votes)
    sentries = np.arange(last.size).reshape(last.shape)[::_SENTRY_STEP, ::_SENTRY_STEP].ravel()
    evaluated = _follow(evaluate, lattice, xs, ys, np.append(pending, _guessed_among(lattice, sentries)))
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


def _follow(evaluate: Evaluate, lattice: _Lattice, xs: Floats, ys: Floats, pending: Integers) -> int:
    """Evaluate `pending`, and the neighbours of each node that belies its guess. Returns how many in all."""
    evaluated = 0
    while len(pending):
        # One side of the edges, then the other: a solution changes less along an edge than across it.
        pending = pending[np.argsort(lattice.votes.ravel()[pending], kind="stable")]
        guesses = lattice.votes.ravel()[pending]
        _evaluate_nodes(evaluate, lattice, xs, ys, pending)
        evaluated += len(pending)
        pending = _further_doubts(lattice, pending[lattice.votes.ravel()[pending] != guesses])
    return evaluated


def _guessed_among(lattice: _Lattice, nodes: Integers) -> Integers:
    """Those that are guesses, once each and in their order. From here on they count as known."""
    nodes = nodes[~lattice.is_known.ravel()[nodes]]
    lattice.is_known.ravel()[nodes] = True
    return nodes[np.sort(np.unique(nodes, return_index=True)[1])]


@compiled()
def _guess(coarse: _Lattice, fine: _Lattice) -> None:
    """Give each node of `fine` the vote that weighs most among the coarse nodes on either side of it."""
    left, right = _either_side(coarse.columns, fine.columns)
    below, above = _either_side(coarse.rows, fine.rows)
    votes, clearance, is_known = coarse.votes, coarse.clearance, coarse.is_known
    is_mixed, weights = _mixed_cells(votes), np.zeros(3)
    for r in range(len(fine.rows)):
        r0, r1 = below[r], above[r]
        for c in range(len(fine.columns)):
            c0 = left[c]
            vote = votes[r0, c0]
            if is_mixed[r0, c0]:
                c1 = right[c]
                weights[0] = weights[1] = weights[2] = 0
                for corner in ((r0, c0), (r0, c1), (r1, c0), (r1, c1)):
                    weights[votes[corner] + 1] += clearance[corner]
                for other in range(-1, 2):
                    if weights[other + 1] > weights[vote + 1]:
                        vote = other
            if is_known[r0, c0] and r0 == r1 and c0 == right[c]:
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
    """The guessed nodes that differ from a neighbour, or from a seed in their cell."""
    votes, is_known = lattice.votes, lattice.is_known
    height, width = votes.shape
    doubts, is_open = np.empty(height * width, np.int64), _mixed_cells(votes)
    count = integer(0)
    for r in range(height):
        for c in range(width):
            if is_open[r, c]:
                count = _follow_edge(votes, is_known, is_open, r, c, doubts, count)
    for i in range(len(labels)):
        for r in range(seed_rows[i], min(seed_rows[i] + 2, height)):
            for c in range(seed_columns[i], min(seed_columns[i] + 2, width)):
                if votes[r, c] != labels[i]:
                    count = _doubt(is_known, r, c, doubts, count)
    return doubts[:count].copy()


@compiled()
def _further_doubts(lattice: _Lattice, surprises: Integers) -> Integers:
    """The guessed nodes that differ from one of `surprises`, diagonal neighbours included."""
    votes = lattice.votes
    height, width = votes.shape
    doubts = np.empty(8 * len(surprises), np.int64)
    count = integer(0)
    for node in surprises:
        row, column = divmod(node, width)
        for r in range(max(0, row - 1), min(row + 2, height)):
            for c in range(max(0, column - 1), min(column + 2, width)):
                if votes[r, c] != votes[row, column]:
                    count = _doubt(lattice.is_known, r, c, doubts, count)
    return doubts[:count]


@inner
def _follow_edge(
    votes: Integers, is_known: Booleans, is_open: Booleans, r: int, c: int, doubts: Integers, count: int
) -> int:
    """Walk from (r, c) through mixed cells and close them, so that each query lies next to the last."""
    height, width = votes.shape
    while is_open[r, c]:
        is_open[r, c] = False
        r1, c1 = min(r + 1, height - 1), min(c + 1, width - 1)
        for row, column, far_row, far_column in (
            (r, c, r1, c1),
            (r, c1, r1, c),
            (r1, c, r, c1),
            (r1, c1, r, c),
        ):
            if votes[row, column] != votes[row, far_column] or votes[row, column] != votes[far_row, column]:
                count = _doubt(is_known, row, column, doubts, count)
        for row, column in ((r, c1), (r1, c), (r, max(c - 1, 0)), (max(r - 1, 0), c)):
            if is_open[row, column]:
                r, c = row, column
                break
    return count


@compiled()
def _mixed_cells(votes: Integers) -> Booleans:
    """Whether the corners disagree in the cell that starts at each node. The last cells have no width."""
    height, width = votes.shape
    is_mixed = np.empty((height, width), np.bool_)
    for r in range(height):
        row, above, out = votes[r], votes[min(r + 1, height - 1)], is_mixed[r]
        for c in range(width - 1):
            out[c] = (row[c] != row[c + 1]) | (row[c] != above[c]) | (row[c] != above[c + 1])
        out[-1] = row[-1] != above[-1]
    return is_mixed


@compiled()
def _write_signed(votes: Integers, clearance: Fields, vote: int, out: Fields) -> None:
    for r in range(votes.shape[0]):
        for c in range(votes.shape[1]):
            out[r, c] = clearance[r, c] if votes[r, c] == vote else -clearance[r, c]


@inlined
def _doubt(is_known: Booleans, r: int, c: int, doubts: Integers, count: int) -> int:
    """Append the node to `doubts[:count]` if it is a guess, and return the new count."""
    if is_known[r, c]:
        return count
    is_known[r, c] = True
    doubts[count] = r * is_known.shape[1] + c
    return count + 1
