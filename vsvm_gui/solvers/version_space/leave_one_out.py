"""Leave-one-out votes, by unlearning each sample from the SVM of the whole set."""

from dataclasses import dataclass, replace

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.libsvm import fit_svm
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.validation import checked_choice, checked_number
from vsvm_gui.solvers.version_space.engine.following import stays_consistent
from vsvm_gui.solvers.version_space.engine.incremental import restore, unlearn
from vsvm_gui.solvers.version_space.engine.workspace import OPTIMAL, Workspace, new_workspace, saved
from vsvm_gui.solvers.version_space.least_c import least_c_where
from vsvm_gui.solvers.version_space.literal import is_consistent, literal_vote_against
from vsvm_gui.solvers.version_space.model import KERNELS
from vsvm_gui.solvers.version_space.points import Points
from vsvm_gui.solvers.version_space.samples import Samples
from vsvm_gui.solvers.version_space.space import VersionSpace
from vsvm_gui.solvers.version_space.tolerant.space import TolerantSpace
from vsvm_gui.solvers.version_space.training import (
    Optimum,
    WarmTrainer,
    solve,
    solve_query,
    train,
)

# An α this far, as a share of the largest, from both 0 and C is on the margin beyond doubt.
_CLEARLY_FREE = 1e-6


@dataclass(frozen=True, eq=False)
class LeaveOneOut:
    """Fold i is the data without sample i. A fold with one class has no SVM, and counts as inconsistent."""

    votes: Integers  # (n,): ±1 or 0, from the fold's version space
    decisions: Floats  # (n,): f of the fold's SVM at the sample left out
    is_consistent: Booleans  # (n,): whether the fold's SVM is consistent with the fold


@dataclass(frozen=True)
class Fold:
    decision: float
    sign: int  # that of the decision; 0 if it is within rounding of 0
    is_consistent: bool
    vote: int = 0


def leave_one_out(
    X: Floats, y: Floats, kernel: Kernel, C: float, monitor: Monitor = unmonitored
) -> LeaveOneOut:
    """Each sample's vote from the others. X has shape (n, m), and y is ±1."""
    found: list[Fold] = []
    folds = Folds(X, y, kernel, lambda _: monitor(Progress(len(found), len(X), stage="Leaving one out")))
    folds.train(C)
    for i in range(len(X)):
        found.append(folds.without(i, with_vote=True))
    return _gathered(found)


def least_c_for_all_folds(X: Floats, y: Floats, kernel: Kernel, monitor: Monitor) -> float | None:
    """The least C, as `least_c_where` finds it, at which every fold's SVM is consistent.

    Few folds ever fail, so the search tries only those that were seen to. Each C that it passed is then
    tried on all folds, and it starts again if one fails. The least goes first, as it proves most of the rest.
    """
    folds, suspects = Folds(X, y, kernel, monitor), list[int]()
    verdicts: dict[float, bool] = {}
    unproved: list[float] = []

    def may_work(C: float) -> bool:
        if C not in verdicts:
            # Where the whole set's SVM has a misfit, a fold that keeps it is all but sure to fail.
            first = folds.likely_failures_first()[:2].tolist() if folds.train(C).is_wrong.any() else []
            if all(folds.is_consistent(i) for i in (*first, *reversed(suspects))):
                unproved.append(C)
                return True
            verdicts[C] = False
        return verdicts[C]

    def works(C: float) -> bool:
        folds.train(C)
        failures = (i for i in folds.likely_failures_first().tolist() if not folds.is_consistent(i))
        failure = next(failures, None)
        verdicts[C] = failure is None
        if failure is not None:
            suspects.append(failure)
        return verdicts[C]

    while True:
        unproved.clear()
        least = least_c_where(may_work)
        if all(works(C) for C in sorted(unproved)):
            return least


def leave_one_out_flip_costs(
    X: Floats, y: Floats, kernel: Kernel, C: float, rows: Integers, monitor: Monitor = unmonitored
) -> tuple[Floats, Floats]:
    """At each of these rows, by the SVM of all the others: f, and the flip cost with the sign of f."""
    folds = Folds(X, y, kernel, monitor)
    folds.train(C)
    decisions, costs = np.transpose([folds.flip_cost(row) for row in rows.tolist()])
    return decisions, costs


def literal_leave_one_out(
    X: Floats, y: Floats, kernel: Kernel, C: float, monitor: Monitor = unmonitored
) -> LeaveOneOut:
    """`leave_one_out` by two libsvm fits per sample: the reference."""
    folds = []
    for i in range(len(X)):
        monitor(Progress(i, len(X)))
        others, labels = np.delete(X, i, axis=0), np.delete(y, i)
        if y[i] not in labels:
            folds.append(Fold(-y[i], 0, False))
            continue
        f = fit_svm(kernel, others, labels, C).function
        consistent, decision = is_consistent(f, others, labels), f(X[[i]])[0]
        vote = literal_vote_against(f, Points.of(others, labels), C, X[i]) if consistent else 0
        folds.append(Fold(decision, int(np.sign(decision)), consistent, vote))
    return _gathered(folds)


def _gathered(folds: list[Fold]) -> LeaveOneOut:
    return LeaveOneOut(
        np.array([fold.vote for fold in folds], dtype=np.int8),
        np.array([fold.decision for fold in folds], dtype=np.float64),
        np.array([fold.is_consistent for fold in folds], dtype=bool),
    )


class Folds:
    """The folds of one data set, at the C that `train` was last given."""

    def __init__(self, X: Floats, y: Floats, kernel: Kernel, monitor: Monitor) -> None:
        y = np.asarray(y, dtype=np.float64)
        if not np.all(np.abs(y) == 1):
            raise InputError("Labels must be +1 or -1.")
        checked_choice("kernel", kernel.name, KERNELS)
        points = Points.of(Samples.checked(X, (y > 0).astype(np.int64)).X, y)
        self._trainer, self._ws = WarmTrainer(points, kernel), new_workspace(points, kernel, 1.0)
        self._class_sizes = {label: np.count_nonzero(y == label) for label in (-1, 1)}
        self._monitor = monitor
        self._consistent_from = np.full(len(y), np.inf)  # for each fold, a C

    def train(self, C: float) -> Optimum:
        """The SVM of the whole set."""
        whole = self._whole = self._trainer.at(checked_number("C", C), self._monitor)
        self._alpha = alpha = np.abs(whole.basis.beta[:-1]) if whole.basis else np.zeros(len(whole.y))
        # Otherwise b is the midpoint of a range, which even a sample with α = 0 may bound.
        self._is_bias_unique = bool(np.any(np.minimum(alpha, C - alpha) > _CLEARLY_FREE * alpha.max()))
        self._is_consistent = not whole.is_wrong.any()
        return whole

    def likely_failures_first(self) -> Integers:
        """A misfit stays one when a sample with α = 0 goes; otherwise the largest α changes most."""
        return np.argsort(-self._alpha if self._is_consistent else self._alpha, kind="stable")

    def is_consistent(self, i: int) -> bool:
        if self._alpha[i] == 0 and self._is_bias_unique:
            return self._is_consistent
        return self._consistent_from[i] <= self._whole.C or self.without(i).is_consistent

    def without(self, i: int, *, with_vote: bool = False) -> Fold:
        whole, ws, label = self._whole, self._ws, int(self._whole.y[i])
        if self._class_sizes[label] == 1:
            return Fold(-label, 0, False)
        if self._alpha[i] == 0 and self._is_bias_unique:
            fold = Fold(label * whole.margins[i], label, self._is_consistent)
        elif self._unlearn(i) and solve(ws, self._monitor):
            decision = ws.f[i] + ws.state["offset"]
            sign = int(np.sign(decision)) if abs(decision) > ws.state["tie"] else 0
            fold = Fold(decision, sign, bool(ws.state["least_margin"] > 0))
            if stays_consistent(ws):
                self._consistent_from[i] = min(self._consistent_from[i], whole.C)
        else:
            return self._retrained(i)
        if not (with_vote and fold.is_consistent and fold.sign):
            return fold
        if fold.sign != label:  # the challenger is the SVM of the whole set
            return replace(fold, vote=0 if self._is_consistent else fold.sign)
        if not self.flip(i):
            return self._retrained(i)
        return replace(fold, vote=0 if ws.state["least_margin"] > 0 else label)

    def flip(self, i: int) -> Workspace | None:
        """The SVM of the whole set with sample i under the other label. None if the engine gives up."""
        ws = self._ws
        if self._class_sizes[int(self._whole.y[i])] == 1 or not self._unlearn(i):
            return None
        ws.y[i] = ws.side[i] = -ws.y[i]
        return ws if solve(ws, self._monitor) else None

    def flip_cost(self, i: int) -> tuple[float, float]:
        """f of the fold's SVM at sample i, and its flip cost there with the same sign."""
        whole, ws = self._whole, self._ws
        if self._unlearn(i) and solve(ws, self._monitor):
            ws.state["is_rival"] = True
            decision, cost = solve_query(ws, replace(whole, basis=saved(ws)), whole.X[i], self._monitor)
            if ws.state["status"] == OPTIMAL:
                return decision, np.sign(decision) * cost
        space, x = TolerantSpace(self._trained_without(i)), whole.X[[i]]
        return space.function(x)[0], space.signed_flip_cost(x, self._monitor)[0]

    def _unlearn(self, i: int) -> bool:
        whole, ws = self._whole, self._ws
        if whole.basis is None:
            return False
        ws.y[:-1], ws.state["C"], ws.state["is_rival"] = whole.y, whole.C, False
        restore(ws, whole.basis)
        unlearn(ws, i)
        return True

    def _retrained(self, i: int) -> Fold:
        space, x = VersionSpace(self._trained_without(i)), self._whole.X[[i]]
        decision = space.function(x)[0]
        return Fold(decision, int(np.sign(decision)), not space.is_empty, space.vote(x, self._monitor)[0])

    def _trained_without(self, i: int) -> Optimum:
        whole = self._whole
        others, labels = np.delete(whole.X, i, axis=0), np.delete(whole.y, i)
        return train(others, labels, whole.function.kernel, whole.C, self._monitor)
