"""Leave-one-out votes, by unlearning each sample from the SVM of the whole set."""

from dataclasses import dataclass

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.libsvm import fit_svm
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.validation import checked_number
from vsvm_gui.solvers.version_space.engine.incremental import restore, unlearn
from vsvm_gui.solvers.version_space.literal import is_consistent, literal_vote_against
from vsvm_gui.solvers.version_space.model import checked_points
from vsvm_gui.solvers.version_space.space import VersionSpace
from vsvm_gui.solvers.version_space.training import solve, train


@dataclass(frozen=True, eq=False)
class LeaveOneOut:
    """Fold i is the data without sample i. A fold with one class has no SVM, and counts as inconsistent."""

    votes: Integers  # (n,): ±1 or 0, from the fold's version space
    decisions: Floats  # (n,): f of the fold's SVM at the sample left out
    is_consistent: Booleans  # (n,): whether the fold's SVM is consistent with the fold


@dataclass(frozen=True)
class _Fold:
    vote: int
    decision: float
    is_consistent: bool


def leave_one_out(
    X: Floats, y: Floats, kernel: Kernel, C: float, monitor: Monitor = unmonitored
) -> LeaveOneOut:
    """Each sample's vote from the others. X has shape (n, m), and y is ±1."""
    folds = _Folds(X, y, kernel, C, monitor)
    return _gathered([folds.without(i, with_vote=True) for i in range(len(X))])


def all_folds_consistent(
    X: Floats, y: Floats, kernel: Kernel, C: float, monitor: Monitor = unmonitored
) -> bool:
    """`leave_one_out(...).is_consistent.all()`, with no challengers and stopping at the first failure."""
    folds = _Folds(X, y, kernel, C, monitor)
    return all(folds.without(int(i), with_vote=False).is_consistent for i in folds.likely_failures_first())


def literal_leave_one_out(
    X: Floats, y: Floats, kernel: Kernel, C: float, monitor: Monitor = unmonitored
) -> LeaveOneOut:
    """The same by two libsvm fits per sample: the reference."""
    folds = []
    for i in range(len(X)):
        monitor(Progress(i, len(X)))
        others, labels = np.delete(X, i, axis=0), np.delete(y, i)
        if y[i] not in labels:
            folds.append(_Fold(0, -y[i], False))
            continue
        f = fit_svm(kernel, others, labels, C).function
        consistent = is_consistent(f, others, labels)
        vote = literal_vote_against(f, others, labels, C, X[i]) if consistent else 0
        folds.append(_Fold(vote, f(X[[i]])[0], consistent))
    return _gathered(folds)


def _gathered(folds: list[_Fold]) -> LeaveOneOut:
    return LeaveOneOut(
        np.array([fold.vote for fold in folds], dtype=np.int8),
        np.array([fold.decision for fold in folds], dtype=np.float64),
        np.array([fold.is_consistent for fold in folds], dtype=bool),
    )


class _Folds:
    def __init__(self, X: Floats, y: Floats, kernel: Kernel, C: float, monitor: Monitor) -> None:
        y = np.asarray(y, dtype=np.float64)
        if not np.all(np.abs(y) == 1):
            raise InputError("Labels must be +1 or -1.")
        X = checked_points(X, (y > 0).astype(np.int64), kernel, None).X
        self._whole = train(X, y, kernel, checked_number("C", C), monitor)
        self._ws = self._whole.workspace()
        self._class_sizes = {label: np.count_nonzero(y == label) for label in (-1, 1)}
        self._monitor, self._done = monitor, 0

    def likely_failures_first(self) -> Integers:
        """A misfit stays one when a sample with α = 0 goes; otherwise the largest α changes most."""
        whole = self._whole
        alpha = np.abs(whole.basis.beta[:-1]) if whole.basis else np.zeros(len(whole.y))
        return np.argsort(alpha if whole.is_wrong.any() else -alpha, kind="stable")

    def without(self, i: int, *, with_vote: bool) -> _Fold:
        label = self._whole.y[i]
        self._done += 1
        if self._class_sizes[label] == 1:
            return _Fold(0, -label, False)
        return self._unlearned(i, with_vote) or self._retrained(i, with_vote)

    def _unlearned(self, i: int, with_vote: bool) -> _Fold | None:
        """None if the incremental solver stalls."""
        whole, ws, state = self._whole, self._ws, self._ws.state
        if whole.basis is None:
            return None
        ws.y[:-1] = whole.y
        restore(ws, whole.basis)
        unlearn(ws, i)
        if not solve(ws, self._report):
            return None
        decision, consistent = ws.f[i] + state["offset"], bool(state["least_margin"] > 0)
        if not with_vote or not consistent or abs(decision) <= state["tie"]:
            return _Fold(0, decision, consistent)
        sign = 1 if decision > 0 else -1
        if sign != whole.y[i]:  # the challenger is the SVM of the whole set
            return _Fold(sign if whole.is_wrong.any() else 0, decision, True)
        ws.y[i] = ws.side[i] = -sign  # learn it again, under the other label
        if not solve(ws, self._report):
            return None
        return _Fold(sign if state["least_margin"] <= 0 else 0, decision, True)

    def _retrained(self, i: int, with_vote: bool) -> _Fold:
        whole, x = self._whole, self._whole.X[[i]]
        others, labels = np.delete(whole.X, i, axis=0), np.delete(whole.y, i)
        space = VersionSpace(train(others, labels, whole.function.kernel, whole.C, self._report))
        vote = space.vote(x, self._report)[0] if with_vote else 0
        return _Fold(vote, space.function(x)[0], not space.is_empty)

    def _report(self, _: Progress) -> None:
        self._monitor(Progress(self._done - 1, len(self._whole.y), stage="Leaving one out"))
