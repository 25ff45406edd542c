"""Solving a scene as an ordinary SVM. A box counts as its centre, and more classes go pair by pair."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.data.scaling import column_names
from vsvm_gui.solution.counting import counted, out_of
from vsvm_gui.solution.equations import equation, number, vector
from vsvm_gui.solution.functions import Sides
from vsvm_gui.solution.improving import showing_drafts
from vsvm_gui.solution.kernel import kernel_of
from vsvm_gui.solution.model import Answers, Columns, Report, Solution, Status, as_column
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solution.weights import largest_weights
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.ranges import value_range
from vsvm_gui.solvers.kernels import Expansion
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.reporter import without_partials
from vsvm_gui.solvers.svm.solve import SolvedSvm, solve_svm, svm_tolerance

# Up to this many α, or components of w, are written out in the panel.
_MOST_LISTED = 4
_ROUNDING = 1e-9
_ROWS_AT_ONCE = 256


@dataclass(frozen=True, eq=False)
class PairFit:
    rows: Integers  # among the training samples
    svm: SolvedSvm


@dataclass(frozen=True, eq=False, kw_only=True)
class SvmSolution(Solution):
    """Its arrays are over the training samples. With more classes each holds a sample's largest value."""

    pairs: Mapping[Sides, PairFit]

    @property
    def functions(self) -> dict[Sides, Expansion]:
        return {sides: fit.svm.function for sides, fit in self.pairs.items()}

    @property
    def only(self) -> SolvedSvm | None:
        """The one SVM of two classes."""
        return next(iter(self.pairs.values())).svm if len(self.pairs) == 1 else None

    @cached_property
    def points(self) -> Floats:
        return (self.problem.lo + self.problem.hi) / 2

    @cached_property
    def alpha(self) -> Floats:
        """A sample that lies on the margin by chance is left with an α of rounding size, which is none."""
        alpha = self._largest("alpha")
        return np.where(alpha > _ROUNDING * alpha.max(), alpha, 0.0)

    @cached_property
    def slack(self) -> Floats:
        """What the solver's tolerance leaves on a sample that lies on the margin is no slack."""
        return np.where(self.is_bounded, self._largest("slack"), 0.0)

    @cached_property
    def is_bounded(self) -> Booleans:
        return self.alpha >= (1 - _ROUNDING) * self.problem.scene.model.value("C") * self.problem.weights

    @cached_property
    def is_error(self) -> Booleans:
        """A sample on the boundary is not right, whichever its class."""
        return (self.training_choices != self.problem.arrays.groups) | self.on_boundary

    @property
    def on_boundary(self) -> Booleans:
        return self._is_tie(self._training_values)

    @cached_property
    def training_choices(self) -> Integers:
        """From the slacks that the solver has left. Whoever wins all its own pairs needs no other f."""
        if self.only:
            return np.where(self._training_values > 0, *next(iter(self.pairs)))
        choices, rows = self.problem.arrays.groups.copy(), np.flatnonzero(self._largest("slack") >= 1)
        choices[rows] = self._chosen(self._values(self.points[rows]))
        return choices

    @cached_property
    def _training_values(self) -> Floats:
        """Of two classes: f, as far as each sample's own margin."""
        y = np.where(self.problem.arrays.groups == next(iter(self.pairs))[0], 1, -1)
        return y * (1 - self._largest("slack"))

    @property
    def _precision(self) -> float:
        """Of a value of f."""
        return 10 * svm_tolerance(self.problem.scene.model.value("C"))

    def _is_tie(self, values: Floats) -> Booleans:
        """Where only rounding would decide between two classes."""
        return (np.abs(values) <= self._precision) & (self.only is not None and not self.is_constant)

    @cached_property
    def is_constant(self) -> bool:
        values, y = self._training_values, self.problem.arrays.groups == next(iter(self.pairs))[0]
        if self.only is None or values[y].max() - values[~y].min() > self._precision:
            return False
        return bool(np.ptp(self.only.function(self.points)) <= self._precision)

    def _largest(self, name: str) -> Floats:
        values = np.zeros(len(self.points))
        for fit in self.pairs.values():
            values[fit.rows] = np.maximum(values[fit.rows], getattr(fit.svm, name))
        return values

    def _values(self, Q: Floats, monitor: Monitor = unmonitored) -> dict[Sides, Floats]:
        """Every pair's f. The pairs share their support vectors, and so one kernel matrix."""
        kernel = kernel_of(self.problem.scene.model)
        if self.only or kernel.name == "linear":
            return {sides: f(Q, monitor=monitor) for sides, f in self.functions.items()}
        groups, beta = self.problem.arrays.groups, np.zeros((len(self.points), len(self.pairs)))
        for column, ((positive, _), fit) in enumerate(self.pairs.items()):
            beta[fit.rows, column] = np.where(groups[fit.rows] == positive, 1, -1) * fit.svm.alpha
        used, values = beta.any(axis=1), np.empty((len(Q), len(self.pairs)))
        points, beta = self.points[used], beta[used]
        for first in range(0, len(Q), _ROWS_AT_ONCE):
            monitor(Progress())
            values[first : first + _ROWS_AT_ONCE] = kernel(Q[first : first + _ROWS_AT_ONCE], points) @ beta
        return {sides: own + f.bias for (sides, f), own in zip(self.functions.items(), values.T, strict=True)}

    def _chosen(self, values: Mapping[Sides, Floats]) -> Integers:
        """The class that wins most pairs."""
        wins = np.zeros((len(next(iter(values.values()))), len(self.problem.scene.groups)))
        for (positive, negative), own in values.items():
            wins[np.arange(len(own)), np.where(own > 0, positive, negative)] += 1
        return wins.argmax(axis=1)

    def choices(self, lo: Floats, hi: Floats) -> Integers:
        return self._chosen(self._values((lo + hi) / 2))

    def answers(self, lo: Floats, hi: Floats, monitor: Monitor = unmonitored) -> Answers:
        """A point gets the class that wins most pairs. A box keeps each that it does not wholly lose."""
        values, is_box = self._values((lo + hi) / 2, monitor), np.asarray((hi > lo).any(axis=1))
        choice = self._chosen(values)
        least, most = np.full((2, len(lo), len(self.problem.scene.groups)), np.nan)
        for (positive, negative), f in self.functions.items():
            at_centres = values[positive, negative]
            ends = (
                value_range(f, Boxes(lo, hi), monitor)
                if is_box.any()
                else np.repeat(at_centres[:, None], 2, 1)
            )
            for group, (low, high) in ((positive, ends.T), (negative, -ends.T[::-1])):
                least[:, group], most[:, group] = np.fmin(least[:, group], low), np.fmin(most[:, group], high)
        possible = (most >= 0) & is_box[:, None]
        possible[np.arange(len(lo)), choice] = True
        possible[np.ix_(self._is_tie(at_centres), np.array(next(iter(self.pairs))))] = True
        return Answers(possible, choice, np.nan_to_num(least), ends if self.only else None)

    def readout(self, x: float, y: float, rest: ArrayLike = ()) -> str:
        query = self.query(x, y, rest)
        if self.only and self._is_tie(self.only.function(query))[0]:
            return "f = 0: on the boundary"
        name = self.problem.scene.groups[self.choices(query, query)[0]].name
        return f"f = {number(self.only.function(query)[0], 3)}: {name}" if self.only else f"Answers {name}"

    def columns(self, monitor: Monitor = unmonitored) -> Columns:
        problem = self.problem
        centres, margins = (
            (problem.sample_lo + problem.sample_hi) / 2,
            np.full(len(problem.sample_lo), np.nan),
        )
        values, groups = self._values(centres, monitor), problem.samples.groups
        for (positive, negative), own in values.items():
            signs = (groups == positive).astype(float) - (groups == negative)
            margins = np.where(signs != 0, np.fmin(margins, signs * own), margins)
        return {
            "vote": [
                None if is_tie else problem.scene.groups[group].name
                for group, is_tie in zip(self._chosen(values), self._is_tie(own), strict=True)
            ],
            "margin": as_column(margins),
            "alpha": as_column(problem.by_sample(self.alpha)),
            "slack": as_column(problem.by_sample(self.slack)),
        }


def solve(problem: Problem, draft: bool, monitor: Monitor) -> Solution:
    model, groups, points = problem.scene.model, problem.arrays.groups, (problem.lo + problem.hi) / 2
    pairs = {}
    for positive, negative in combinations(np.unique(groups).tolist(), 2):
        rows = np.flatnonzero((groups == positive) | (groups == negative))
        y = np.where(groups[rows] == positive, 1.0, -1.0)
        describe = partial(_described, problem, (positive, negative), rows)
        is_only = len(rows) == len(points)  # one pair of many is no picture of the scene
        watch = showing_drafts(monitor, describe) if is_only else without_partials(monitor)
        svm = solve_svm(
            kernel_of(model), points[rows], y, model.value("C"), weights=problem.weights[rows], monitor=watch
        )
        pairs[positive, negative] = PairFit(rows, svm)
    solution = SvmSolution(problem, Report("optimal", ""), pairs=pairs)
    return replace(solution, report=_report(solution))


def _described(problem: Problem, sides: Sides, rows: Integers, svm: SolvedSvm) -> Solution:
    solution = SvmSolution(problem, Report("best found", ""), pairs={sides: PairFit(rows, svm)})
    return replace(solution, report=_report(solution))


def _report(solution: SvmSolution) -> Report:
    is_proved = all(fit.svm.status == "optimal" for fit in solution.pairs.values())
    status: Status = "optimal" if is_proved else "best found"
    if solution.problem.is_brief and not solution.is_constant:
        return Report(status, "")
    errors, count = int(solution.is_error.sum()), len(solution.points)
    headline = f"Gets {out_of(count - errors, count, 'training sample')} right"
    report = Report(
        status,
        headline,
        tuple(_details(solution)),
        _figures(solution),
        unrevealed=Report("optimal", "The SVM is hidden"),
    )
    if not solution.is_constant:
        return report
    notice = "No boundary does better than giving one class everywhere. Try another kernel, or a larger C."
    return replace(report, status="constant", headline="No boundary", notice=notice)


def _figures(solution: SvmSolution) -> dict[str, Any]:
    problem, fits = solution.problem, solution.pairs.values()

    def per_sample(values: Floats) -> list[float]:
        return np.nan_to_num(problem.by_sample(values)).tolist()

    figures: dict[str, Any] = {
        "objective": sum(fit.svm.objective for fit in fits),
        "gap": max(fit.svm.gap or 0.0 for fit in fits),
        "is_constant": solution.is_constant,
        "training_errors": int(solution.is_error.sum()),
        "support_vectors": int((solution.alpha > 0).sum()),
        "bounded_support_vectors": int(solution.is_bounded.sum()),
        "alpha": per_sample(solution.alpha),
        "slack": per_sample(solution.slack),
    }
    if problem.scene.model.kernel == "linear":
        figures["w_names"] = column_names(problem.features)
    if solution.only:
        return figures | _line_figures(solution.only.function, solution.is_constant)
    pairs = []
    for sides, fit in solution.pairs.items():
        alpha, names = np.zeros(len(solution.points)), [problem.scene.groups[side].name for side in sides]
        alpha[fit.rows] = fit.svm.alpha
        pairs.append({"classes": names, "alpha": per_sample(alpha), **_line_figures(fit.svm.function, False)})
    return figures | {"b": None, "pairs": pairs}


def _line_figures(f: Expansion, is_constant: bool) -> dict[str, Any]:
    if f.kernel.name != "linear":
        return {"b": f.bias}
    width = None if is_constant or not f.w.any() else 2 / float(np.linalg.norm(f.w))
    return {"b": f.bias, "w": f.w.tolist(), "margin_width": width}


def _details(solution: SvmSolution) -> Iterator[str]:
    problem, svm, is_support = solution.problem, solution.only, solution.alpha > 0
    supports, bounded = int(is_support.sum()), int(solution.is_bounded.sum())
    if ties := int(solution.on_boundary.sum()):
        yield f"{counted(ties, 'sample')} exactly on the boundary, and so not right"
    if svm and svm.function.kernel.name == "linear" and not solution.is_constant:
        yield from _line_details(svm.function, problem)
    elif svm:
        yield f"b = {number(svm.function.bias)}"
    else:
        yield f"{len(solution.pairs)} SVMs, one for each pair of classes"
    yield counted(supports, "support vector") + ("" if bounded else ", all on the margin")
    if bounded:
        yield f"    {supports - bounded:,} on the margin, {bounded:,} with α = C"
    if svm and supports <= _MOST_LISTED and not problem.scene.is_sliced:
        for alpha, place in zip(solution.alpha[is_support], problem.arrays.centres[is_support], strict=True):
            yield f"    α = {number(alpha)} at {vector(place)}"
    yield f"Total slack Σξ = {number(solution.slack.sum())}"
    if svm:
        yield f"Objective ½‖w‖² + CΣξ = {number(svm.objective, 3)}"
    if problem.is_box.any():
        yield "A box counts as its centre."


def _line_details(f: Expansion, problem: Problem) -> Iterator[str]:
    frame, axes = problem.frame, problem.scene.axes
    is_rescaled = bool(frame.centre.any() or (frame.half != 1).any())
    yield f"Margin width {number(2 / np.linalg.norm(f.w))}{', with each axis as −1 to 1' * is_rescaled}"
    w = f"w = {vector(f.w)}" if len(f.w) <= _MOST_LISTED else f"‖w‖ = {number(float(np.linalg.norm(f.w)))}"
    yield f"{w}, b = {number(f.bias, scale=1)}"
    if problem.scene.is_sliced:
        yield largest_weights(dict(zip(column_names(problem.features), f.w.tolist(), strict=True)))
    else:
        names = [f"log {axis.name}" if axis.log else axis.name for axis in (axes.x, axes.y)]
        slopes = np.where(np.abs(f.w) > 1e-6 * np.abs(f.w).max(), f.w, 0) / frame.half
        # Far from the origin the terms nearly cancel, and need more digits to place the line.
        farthest = float(np.abs(slopes * (frame.centre + frame.half * f.points[0])).max())
        digits = 4 + int(np.log10(max(1.0, farthest)))
        yield f"Boundary: {equation(slopes, names, f.bias - float(slopes @ frame.centre), digits)}"
