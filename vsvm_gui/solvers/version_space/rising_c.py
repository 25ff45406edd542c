"""The paper's votes at many values of C, for much less than a vote at each.

A query's challenger is trained once and then followed from each C to the next, which takes a step or two.
Most need not be followed far: see `stays_consistent`.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from vsvm_gui.errors import SolverError
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.version_space.engine.following import follow
from vsvm_gui.solvers.version_space.engine.workspace import PAUSED, Workspace, new_workspace
from vsvm_gui.solvers.version_space.leave_one_out import Folds
from vsvm_gui.solvers.version_space.points import Points
from vsvm_gui.solvers.version_space.space import VersionSpace
from vsvm_gui.solvers.version_space.training import Optimum, WarmTrainer, solve_query


@dataclass(frozen=True, eq=False)
class RisingVotes:
    votes: Integers  # (values of C, rows): ±1 or 0
    decisions: Floats  # (rows,): f of the base SVM at the first C


def votes_as_c_rises(
    X: Floats, y: Floats, kernel: Kernel, Cs: Sequence[float], Q: Floats, monitor: Monitor = unmonitored
) -> RisingVotes:
    """The votes on Q at each of the rising values `Cs`. The labels y are ±1."""
    points = Points.of(X, y)
    trainer, ws = WarmTrainer(points, kernel), new_workspace(points, kernel, Cs[0])
    votes = np.zeros((len(Cs), len(Q)), np.int8)
    challengers: dict[tuple[int, int], dict[float, bool]] = {}  # by row and sign of the base f
    for step, C in enumerate(Cs):
        base = trainer.at(C, monitor)
        f = base.function(Q)
        if step == 0:
            decisions = f
        if base.is_wrong.any():
            continue
        signs = np.sign(f).astype(int) * _is_clear(base, f)
        for row, sign in enumerate(signs.tolist()):
            if sign and C not in challengers.get((row, sign), ()):
                is_posed = solve_query(ws, base, Q[row], monitor)[0] * sign > 0
                challengers[row, sign] = _followed(ws, Cs[step:], monitor) if is_posed else {}
            is_consistent = challengers.get((row, sign), {}).get(C)
            if is_consistent is None:  # a near tie, or the engine gave up
                votes[step, row] = VersionSpace(base).vote(Q[[row]], monitor)[0]
            elif not is_consistent:
                votes[step, row] = sign
    return RisingVotes(votes, decisions)


def leave_one_out_as_c_rises(
    X: Floats, y: Floats, kernel: Kernel, Cs: Sequence[float], rows: Integers, monitor: Monitor = unmonitored
) -> RisingVotes:
    """Each of these rows' votes from all the others, at each of the rising values `Cs`."""
    folds = Folds(X, y, kernel, monitor)
    votes, decisions = np.zeros((len(Cs), len(rows)), np.int8), np.zeros(len(rows))
    # Where a fold's SVM is right about the row, its challenger is the whole set's with that label flipped.
    flipped: list[dict[float, bool]] = [{} for _ in rows]
    for step, C in enumerate(Cs):
        is_whole_consistent = not folds.train(C).is_wrong.any()
        for place, row in enumerate(rows.tolist()):
            if C not in flipped[place]:
                with suppress(SolverError):
                    if ws := folds.flip(row):
                        flipped[place] = _followed(ws, Cs[step:], monitor)
            is_consistent = flipped[place].get(C)
            if step and is_consistent and is_whole_consistent:
                continue  # whichever label the fold gives it, the challenger is consistent
            fold = folds.without(row, with_vote=is_consistent is None)
            if step == 0:
                decisions[place] = fold.decision
            if is_consistent is None:
                votes[step, place] = fold.vote
            elif fold.is_consistent and not (is_consistent if fold.sign == y[row] else is_whole_consistent):
                votes[step, place] = fold.sign
    return RisingVotes(votes, decisions)


def _is_clear(base: Optimum, f: Floats) -> Booleans:
    """Where the sign of f is far beyond rounding."""
    return np.abs(f) > (100 * base.basis.tie if base.basis else np.inf)


def _followed(ws: Workspace, Cs: Sequence[float], monitor: Monitor) -> dict[float, bool]:
    """Whether the SVM in `ws`, solved at Cs[0], is consistent at each C, as far as the engine gets."""
    values, is_consistent = np.array(Cs, np.float64), np.zeros(len(Cs), bool)
    reached = follow(ws, values, 0, is_consistent)
    while ws.state["status"] == PAUSED:
        monitor(Progress(stage="Voting"))
        reached = follow(ws, values, reached, is_consistent)
    return dict(zip(Cs[:reached], is_consistent[:reached].tolist(), strict=True))
