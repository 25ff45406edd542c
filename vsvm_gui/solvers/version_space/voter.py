"""Votes on many queries: on all cores, with the literal form for those that the fast one gives up."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event

import numpy as np
from joblib import cpu_count

from vsvm_gui.errors import SolverError
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.monitor import Monitor, Progress
from vsvm_gui.solvers.version_space.challengers import challenge_queries
from vsvm_gui.solvers.version_space.training import Optimum, train_by_libsvm
from vsvm_gui.solvers.version_space.workspace import (
    CACHED_VALUES,
    IMPRECISE,
    OPTIMAL,
    STALLED,
    TOO_LARGE,
    Basis,
    Workspace,
)

CORES = cpu_count()

# Multiplications that repay starting a thread.
_WORK_PER_THREAD = 1_000_000
# Kernel values that all threads together may hold: 256 MB.
_VALUES_IN_ALL = 1 << 25
_RUNS_PER_THREAD = 4


@dataclass(frozen=True, eq=False)
class Challengers:
    signs: Floats  # (q,): of the base f; the challenger's label is −1 where this is +1, otherwise +1
    least_margins: Floats  # (q,): above 0 where the challenger is consistent
    # If asked for, (q, n + 2): β of the samples, β of the query, and b.
    coefficients: Floats

    @property
    def votes(self) -> Integers:
        return (self.signs * (self.least_margins <= 0)).astype(np.int8)


class Voter:
    """Trains challengers for one base SVM. Each starts from the last, so neighbours should come in turn."""

    def __init__(self, base: Optimum, monitor: Monitor) -> None:
        self.fallbacks = 0
        self._base, self._monitor = base, monitor
        self._workspaces = [base.workspace()]
        n, size = len(base.X), len(base.basis.members) if base.basis else 0
        self._work_per_query = 3 * (n * (size + 16) + 2 * size * size + 1000)
        values = max(min(n * n, CACHED_VALUES), 2 * size * n) + size * size
        self._most_threads = min(CORES, max(1, _VALUES_IN_ALL // values))

    def __call__(self, Q: Floats) -> tuple[Integers, Floats]:
        """The votes on Q, and the challengers' least margins."""
        found = self.challengers(Q)
        return found.votes, found.least_margins

    def challengers(self, Q: Floats, *, with_coefficients: bool = False) -> Challengers:
        Q = np.require(Q, np.float64, ["C", "W"])
        results = np.full((len(Q), 3), float(STALLED))
        coefficients = np.zeros((len(Q) if with_coefficients else 0, len(self._base.X) + 2))
        if self._base.basis:
            self._share_out(self._base.basis, Q, results, coefficients)
        for i in np.flatnonzero(results[:, 2] != OPTIMAL):
            self._monitor(Progress(int(i), len(Q), stage="Voting"))
            twins = self._base.y[np.all(Q[i] == self._base.X, axis=1)]
            if len(twins) and not with_coefficients:  # no function gives one point two labels
                results[i, :2] = twins[0], -1
            elif results[i, 2] == IMPRECISE:
                raise SolverError(TOO_LARGE)
            else:
                self._fall_back(Q[i], results[i], coefficients[i : i + 1])
        return Challengers(results[:, 0], results[:, 1], coefficients)

    def _share_out(self, basis: Basis, Q: Floats, results: Floats, coefficients: Floats) -> None:
        """Deal runs of queries to the threads in a fixed order, so that results repeat exactly."""
        threads = max(1, min(self._most_threads, len(Q), len(Q) * self._work_per_query // _WORK_PER_THREAD))
        while len(self._workspaces) < threads:
            self._workspaces.append(self._base.workspace())
        runs = 1 if threads == 1 else threads * _RUNS_PER_THREAD
        done, has_failed = [0] * threads, Event()

        def work(thread: int, ws: Workspace) -> None:
            try:
                for run in range(thread, runs, threads):
                    first, end = len(Q) * run // runs, len(Q) * (run + 1) // runs
                    while first < end and not has_failed.is_set():
                        self._monitor(Progress(sum(done), len(Q), stage="Voting"))
                        reached = challenge_queries(ws, basis, Q[:end], first, results, coefficients)
                        done[thread] += reached - first
                        first = reached
            except BaseException:
                has_failed.set()
                raise

        if threads == 1:
            work(0, self._workspaces[0])
            return
        with ThreadPoolExecutor(threads - 1, thread_name_prefix="vote") as pool:
            others = [pool.submit(work, thread, self._workspaces[thread]) for thread in range(1, threads)]
            work(0, self._workspaces[0])
            for other in others:
                other.result()

    def _fall_back(self, q: Floats, result: Floats, coefficients: Floats) -> None:
        """Train one challenger by libsvm, which raises SolverError if it fails too."""
        base = self._base
        sign = np.sign(base.function(q[None])[0])
        X, y = np.vstack([base.X, q]), np.append(base.y, -1.0 if sign > 0 else 1.0)
        svm, margins = train_by_libsvm(X, y, base.function.kernel, base.C)
        result[:2] = sign, margins.min()
        coefficients[:, :-1] = svm.alpha * y
        coefficients[:, -1] = svm.function.bias
        self.fallbacks += 1
