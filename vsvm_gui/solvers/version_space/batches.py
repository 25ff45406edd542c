"""Running the engine on many queries: on all cores, with pauses for the monitor."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.monitor import Monitor, Progress
from vsvm_gui.solvers.parallel import CORES, side_by_side
from vsvm_gui.solvers.version_space.engine.queries import solve_queries
from vsvm_gui.solvers.version_space.engine.workspace import CACHED_VALUES, STALLED, Basis, Workspace
from vsvm_gui.solvers.version_space.starts import NO_STARTS, Starts
from vsvm_gui.solvers.version_space.training import Optimum

# Multiplications that repay starting a thread.
_WORK_PER_THREAD = 4_000_000
# Kernel values that all threads together may hold: 256 MB.
_VALUES_IN_ALL = 1 << 25
_RUNS_PER_THREAD = 4


@dataclass(frozen=True, eq=False)
class Batch:
    signs: Floats  # (q,): of the base f; the query's label is −1 where this is +1, otherwise +1
    values: Floats  # (q,): the challengers' least margins, or the rivals' flip costs
    statuses: Floats  # (q,): how each solve ended
    slopes: Floats  # (q, 2): of the flip costs, along the first two features
    coefficients: Floats  # if asked for, (q, n + 2): β of the points, β of the query, and b


class BatchSolver:
    """Adds queries to one base SVM. Each solve starts from the last, so neighbours should come in turn.

    It finds challengers; or, given `cost_limit`, rivals, each given up once it costs more than that.
    With `slack`, a solve ends once no margin violates the KKT conditions by more than that.
    """

    def __init__(
        self,
        base: Optimum,
        monitor: Monitor,
        cost_limit: float | None = None,
        starts: Starts | None = None,
        *,
        slack: float = 0.0,
    ) -> None:
        self._base, self._monitor, self._cost_limit = base, monitor, cost_limit
        self._starts, self._slack = starts, slack
        self._workspaces: list[Workspace] = []
        n, size = len(base.X), len(base.basis.members) if base.basis else 0
        self.work_per_query = 3 * (n * (size + 16) + 2 * size * size + 1000)
        values = max(min(n * n, CACHED_VALUES), 2 * size * n) + size * size
        self._most_threads = min(CORES, max(1, _VALUES_IN_ALL // values))

    def __call__(self, Q: Floats, with_coefficients: bool) -> Batch:
        Q = np.require(Q, np.float64, ["C", "W"])
        results = np.full((len(Q), 5), float(STALLED))
        coefficients = np.zeros((len(Q) if with_coefficients else 0, len(self._base.X) + 2))
        if self._base.basis:
            self._share_out(self._base.basis, Q, results, coefficients)
        return Batch(np.sign(results[:, 0]), results[:, 1], results[:, 2], results[:, 3:], coefficients)

    def _new_workspace(self) -> Workspace:
        ws = self._base.workspace()
        ws.state["slack"] = self._slack
        if self._cost_limit is not None:
            ws.state["is_rival"], ws.state["dual_limit"] = True, self._base.objective + self._cost_limit
        return ws

    def _share_out(self, basis: Basis, Q: Floats, results: Floats, coefficients: Floats) -> None:
        """Deal runs of queries to the threads in a fixed order, so that results repeat exactly."""
        threads = max(1, min(self._most_threads, len(Q), len(Q) * self.work_per_query // _WORK_PER_THREAD))
        while len(self._workspaces) < threads:
            self._workspaces.append(self._new_workspace())
        runs = 1 if threads == 1 else threads * _RUNS_PER_THREAD
        done = [0] * threads
        settings = self._base.function.kernel, self._base.C, self._cost_limit is None
        starts = NO_STARTS
        if self._starts and not self._base.points.is_shared:  # a box's points change from frame to frame
            starts = self._starts.of(self._base.y, settings, Q)

        def work(thread: int, monitor: Monitor) -> None:
            ws = self._workspaces[thread]
            for run in range(thread, runs, threads):
                first, end = len(Q) * run // runs, len(Q) * (run + 1) // runs
                while first < end:
                    monitor(Progress(sum(done), len(Q), stage="Voting"))
                    reached = solve_queries(ws, basis, Q[:end], first, results, coefficients, starts)
                    done[thread] += reached - first
                    first = reached

        side_by_side([partial(work, thread) for thread in range(threads)], self._monitor)
