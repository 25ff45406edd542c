"""Solving a scene as an interval SVM."""

from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.errors import LimitError
from vsvm_gui.scene.settings import IntervalSettings, Linf
from vsvm_gui.solution.counting import counted, out_of
from vsvm_gui.solution.functions import Function, Sides
from vsvm_gui.solution.improving import showing_drafts
from vsvm_gui.solution.kernel import kernel_of
from vsvm_gui.solution.model import Answers, Columns, Offer, Report, Solution, as_column
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solution.wording import at_scale, kept_words, own_size_lines, status_words
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.classifier import value_at
from vsvm_gui.solvers.interval.limits import ends_at_once, search_size
from vsvm_gui.solvers.interval.linf.polytope import least_c
from vsvm_gui.solvers.interval.ranges import value_range
from vsvm_gui.solvers.interval.result import IntervalResult, Round
from vsvm_gui.solvers.interval.solve import check_interval, largest_separating_scale, solve_interval
from vsvm_gui.solvers.kernels import Expansion
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.reporter import converting, without_partials

Solved = TypeVar("Solved", bound=Solution)

_ADVICE = "Move the classes apart, or change the kernel or its parameters."


@dataclass(frozen=True, eq=False)
class IntervalTraining:
    """A scene as the interval solvers take it."""

    boxes: Boxes
    y: Floats
    C: float
    capped_nu: float | None  # the ν in use, when the scene's would leave Z empty
    weights: Floats | None

    @classmethod
    def of(cls, problem: Problem) -> "IntervalTraining":
        boxes, model = Boxes(problem.lo, problem.hi), problem.scene.model
        y = np.where(problem.arrays.groups == 0, 1.0, -1.0)
        weights = None if problem.class_weights is None else problem.weights
        if not isinstance(model, Linf):
            return cls(boxes, y, model.value("C"), None, weights)
        nu = model.usable_nu(int((y < 0).sum()), int((y > 0).sum()))
        return cls(
            boxes, y, max(1 / (nu * len(y)), least_c(y, weights)), nu if nu < model.nu else None, weights
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class IntervalSolution(Solution):
    training: IntervalTraining
    result: IntervalResult
    round: Round | None = None  # set when one round is shown instead of the result
    has_tried_shrinking: bool = False

    @property
    def model(self) -> IntervalSettings:
        return cast(IntervalSettings, self.problem.scene.model)

    def finished(self, monitor: Monitor) -> Solution:
        return solve(self.problem, False, monitor) if self.is_draft else self

    @property
    def lacks_offers(self) -> bool:
        can_shrink = self.training.boxes.is_wide.any() and not self.problem.scene.model.is_long_search
        return bool(self.result.is_constant and can_shrink and not self.has_tried_shrinking)

    def with_offers(self, monitor: Monitor) -> Solution:
        if not self.lacks_offers:
            return self
        training, model = self.training, self.problem.scene.model
        shrink = largest_separating_scale(
            training.boxes, training.y, model.method, kernel_of(model), training.C, monitor, training.weights
        )
        if shrink is None:
            report = replace(self.report, notice=f"{self.report.notice} {_ADVICE}")
        else:
            scale = float(f"{shrink * model.box_scale:.6g}")
            offer = Offer(f"Shrink the boxes to {100 * scale:.3g}%", {"box_scale": scale})
            report = replace(self.report, offers=(offer,))
        return replace(self, report=report, has_tried_shrinking=True)

    @property
    def functions(self) -> dict[Sides, Function]:
        return {} if self.result.is_constant else {(0, 1): (self.round or self.result).function}

    def answers(self, lo: Floats, hi: Floats, monitor: Monitor = unmonitored) -> Answers:
        result, boxes = self.result, Boxes(lo, hi)
        f_range = over_points = value_range(result.function, boxes, monitor)
        if self.model.sees_sizes and boxes.is_wide.any():
            f_range = np.repeat(value_at(result.function, boxes)[:, None], 2, axis=1)
        possible = np.column_stack([f_range[:, 1] >= 0, f_range[:, 0] <= 0]) | result.is_constant
        margins = over_points * [1, -1] / (result.margin or 1.0)
        return Answers(possible, self.choices(lo, hi), margins, f_range)

    def choices(self, lo: Floats, hi: Floats) -> Integers:
        return np.where(value_at(self.result.function, Boxes(lo, hi)) > 0, 0, 1)

    def readout(self, x: float, y: float, rest: ArrayLike = ()) -> str:
        if self.result.is_constant:
            return "f is constant"
        value = float((self.round or self.result).function(self.query(x, y, rest))[0])
        return f"f = {value:.3g}: {self.problem.scene.groups[0 if value > 0 else 1].name}"

    def columns(self, monitor: Monitor = unmonitored) -> Columns:
        result, problem, groups = self.result, self.problem, self.problem.scene.groups
        values = value_at(result.function, Boxes(problem.sample_lo, problem.sample_hi))
        worst = np.clip(problem.frame.to_user(result.least_points), problem.arrays.lo, problem.arrays.hi)
        margins, tests = problem.by_sample(result.least_margins), np.flatnonzero(problem.samples.is_test)
        if len(tests):
            tested = self.answers(problem.sample_lo[tests], problem.sample_hi[tests], monitor).least_margins
            assert tested is not None
            margins[tests] = tested[np.arange(len(tests)), problem.samples.groups[tests]]
        weights = np.bincount(result.worst_boxes, result.worst_weights, len(worst))
        return {
            "vote": [None if result.is_constant else groups[0 if value > 0 else 1].name for value in values],
            "margin": as_column(margins),
            "worst_x": as_column(problem.by_sample(worst[:, 0])),
            "worst_y": as_column(problem.by_sample(worst[:, 1])),
            "weight": as_column(problem.by_sample(weights)),
        }


def solve(problem: Problem, draft: bool, monitor: Monitor) -> Solution:
    training, model = IntervalTraining.of(problem), problem.scene.model

    def describe(result: IntervalResult) -> Solution:
        return _described(problem, training, result, draft)

    def if_stopped(result: IntervalResult) -> Solution:
        best, notice = describe(result), "The search was stopped. This is the best that it had found."
        report = replace(best.report, status="unfinished", headline="Best so far", notice=notice)
        return replace(best, report=report, is_draft=False)

    result = solve_interval(
        training.boxes,
        training.y,
        model.method,
        kernel_of(model),
        training.C,
        search=model.value("search"),
        weights=training.weights,
        quick=draft,
        random_state=model.random_state,
        monitor=converting(monitor, if_stopped)
        if model.is_long_search
        else showing_drafts(monitor, describe),
    )
    return describe(result)


def announce_search(problem: Problem, monitor: Monitor) -> Solution:
    """The size of a long search, before it starts; or its result, if it ends at once."""
    training, model = IntervalTraining.of(problem), problem.scene.model
    ascent = (Offer("Use the ascent", {"search": "ascent"}),)
    try:
        check_interval(
            training.boxes,
            training.y,
            model.method,
            kernel_of(model),
            training.C,
            model.value("search"),
            training.weights,
        )
    except LimitError as error:
        return Solution(problem, Report("refused", "Too long a search", notice=str(error), offers=ascent))
    size = search_size(
        training.boxes, training.y, model.method, model.value("search"), training.C, kernel_of(model).sigma2
    )
    if ends_at_once(len(training.y), model.method, model.value("search"), size):
        return solve(problem, False, without_partials(monitor))
    if model.value("search") == "milp":
        notice = f"This MILP has {counted(size, 'binary variable')}."
    else:
        notice = f"This enumeration solves {counted(size, 'program')}."
    return Solution(problem, Report("waiting", "Not yet searched", notice=notice, offers=ascent))


def _described(
    problem: Problem, training: IntervalTraining, result: IntervalResult, draft: bool
) -> IntervalSolution:
    model = problem.scene.model
    figures: dict[str, Any] = {
        "objective": float(result.objective),
        "gap": result.gap,
        "is_constant": bool(result.is_constant),
        "is_indefinite": bool(result.is_indefinite),
        "worst_case_hinge": float(result.worst_case_hinge),
        "wrong_boxes": problem.in_scene(result.wrong_boxes),
        "worst_points": problem.scaling.frame.to_user(result.worst_points).tolist(),
        "worst_boxes": problem.in_scene(result.worst_boxes),
        "worst_weights": result.worst_weights.tolist(),
    }
    details = [f"Objective {round(result.objective, 10) + 0:.4g}"]
    if problem.is_box.any() and not result.is_constant:
        details.insert(0, f"Worst-case hinge {round(result.worst_case_hinge, 6):.3g}")
    if not problem.is_box.any() and not result.is_constant and model.has_unit_margin:
        details.append(counted(int((result.worst_weights > 0).sum()), "support vector"))
        if model.kernel == "linear" and isinstance(f := result.function, Expansion):
            details.append(f"Margin width {2 / np.linalg.norm(f.w):.2f}")
    if result.published_objective is not None:
        figures |= {"published_objective": float(result.published_objective), "bound": result.bound}
        bound = (
            f", and the least Q is proved to be at least {result.bound:.4g}"
            if result.bound is not None
            else ""
        )
        details.append(f"The poster's objective Q is {result.published_objective:.4g}{bound}")
    if training.capped_nu is not None:
        figures["capped_nu"] = training.capped_nu
        details.append(
            f"ν is capped at {training.capped_nu:.3g}, or Z would be empty. "
            f"The least C that works is {training.C:.3g}."
        )
    if result.is_indefinite:
        details.append(
            "Warning: the kernel is indefinite here (βᵀKβ < 0), so this is only a stationary point."
        )
    proof = status_words(result.status, result.gap)
    if result.status == "optimal" and isinstance(model, IntervalSettings) and model.optimum:
        proof = model.optimum if problem.is_box.any() or not model.has_unit_margin else "Optimal"
    found = kept_words(problem, len(result.wrong_boxes), "on their side")
    caption = found if result.status == "optimal" else f"{found} (best found)"
    if at_scale(problem) and not (draft or problem.is_brief or result.is_constant):
        figures["wrong_at_own_size"] = problem.in_scene(_wrong_at_own_size(problem, training, result))
    details = [proof, *own_size_lines(problem, figures), *details]
    report = Report(result.status, found, tuple(details), figures, caption=caption)
    if any(line.startswith("Margin width") for line in details):
        report = replace(report, unrevealed=Report(result.status, "The boundary is hidden"))
    if result.is_constant:
        report = _constant(report, problem, training)
    return as_it_answers(IntervalSolution(problem, report, draft, training=training, result=result))


def as_it_answers(solution: Solved) -> Solved:
    """Where a box is one query, the headline counts the boxes' answers, and not those of their points."""
    problem, report = solution.problem, solution.report
    if not (problem.scene.model.sees_sizes and problem.is_box.any() and solution.functions):
        return solution
    right = int(np.sum(solution.training_choices == problem.arrays.groups))
    headline = f"Gets {out_of(right, len(problem.training), problem.noun)} right{at_scale(problem)}"
    proof, *details = report.details
    caption = headline if report.status == "optimal" else f"{headline} (best found)"
    report = replace(report, headline=headline, caption=caption, details=(proof, report.headline, *details))
    return replace(solution, report=report)


def _wrong_at_own_size(problem: Problem, training: IntervalTraining, result: IntervalResult) -> Integers:
    least, most = value_range(
        result.function, Boxes(problem.sample_lo, problem.sample_hi)[problem.training]
    ).T
    return np.flatnonzero(np.where(training.y > 0, least, -most) <= 0)


def _constant(report: Report, problem: Problem, training: IntervalTraining) -> Report:
    has_boxes = bool(training.boxes.is_wide.any())
    which = "The solution" if report.status == "optimal" else "The best solution found"
    notice = f"{which} is constant, so there is no boundary: it gives one class everywhere."
    if has_boxes:
        notice += " That happens when boxes of opposite classes overlap, or come too close."
    if not has_boxes or problem.scene.model.is_long_search:
        notice += f" {_ADVICE}"
    return replace(
        report,
        status="constant",
        headline="Constant solution",
        caption=f"{which} is constant: no boundary",
        notice=notice,
    )
