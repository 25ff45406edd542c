"""Solving a scene as an interval regression of y on x, and on any further features."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.scene.edits.roles import scene_parcels
from vsvm_gui.solution.counting import counted
from vsvm_gui.solution.improving import showing_drafts
from vsvm_gui.solution.kernel import kernel_of
from vsvm_gui.solution.model import Columns, Estimates, Report, Solution, as_column
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solution.wording import kept_words, status_words
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.coverage import Band, calibrated_band, rows_needed
from vsvm_gui.solvers.interval.ranges import value_range
from vsvm_gui.solvers.interval.regression import solve_regression
from vsvm_gui.solvers.interval.result import RegressionResult, RegressionRound
from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.reporter import without_partials

# A box counts as inside the tube up to this slack, which is less than a pixel.
SLACK_TOLERANCE = 2e-3


@dataclass(frozen=True, eq=False, kw_only=True)
class RegressionSolution(Solution):
    result: RegressionResult
    round: RegressionRound | None = None

    def curve(self, xs: Floats, rest: ArrayLike = (), offset: float = 0.0) -> Floats:
        """f along the x axis, in the user's units; `offset` is in the solvers', as ε is."""
        frame, others = self.problem.frame, np.tile(np.asarray(rest, float), (len(xs), 1))
        values = (self.round or self.result).function(np.column_stack([frame.to_unit(xs, 0), others]))
        return frame.to_user(values + offset, 1)

    @property
    def only_function(self) -> Expansion:
        return self.result.function

    @property
    def least_points(self) -> Floats:
        """With the response as the second column, in the solvers' units."""
        return np.insert(self.result.least_points, 1, self.result.least_responses, axis=1)

    @property
    def worst_points(self) -> Floats:
        shown = self.round or self.result
        return np.insert(shown.worst_points, 1, shown.worst_responses, axis=1)

    def finished(self, monitor: Monitor) -> Solution:
        return solve(self.problem, False, monitor) if self.is_draft else self

    def estimates(self, lo: Floats, hi: Floats, monitor: Monitor = unmonitored) -> Estimates:
        least, most = value_range(self.result.function, Boxes(*map(_predictors, (lo, hi))), monitor).T
        half = self.band(monitor).half_width
        return Estimates(
            self.fitted(lo, hi), *(self.problem.frame.to_user(end, 1) for end in (least - half, most + half))
        )

    def fitted(self, lo: Floats, hi: Floats) -> Floats:
        return self.problem.frame.to_user(self.result.function(_predictors((lo + hi) / 2)), 1)

    def band(self, monitor: Monitor = unmonitored) -> Band:
        """In the solvers' units. It takes a cross-validation, which a search among settings never needs."""
        return self.remembered("band", lambda: _band(self.problem, self.is_draft, monitor))

    def readout(self, x: float, y: float, rest: ArrayLike = ()) -> str:
        return f"f = {self.curve(np.array([x]), rest)[0]:.4g}"

    def columns(self, monitor: Monitor = unmonitored) -> Columns:
        result, problem, frame = self.result, self.problem, self.problem.frame
        worst, centres = (
            frame.to_user(self.least_points),
            _predictors((problem.sample_lo + problem.sample_hi) / 2),
        )
        weights = np.bincount(result.worst_boxes, np.abs(result.worst_weights), len(worst))
        return {
            "fitted": as_column(frame.to_user((self.round or result).function(centres), 1)),
            "slack": as_column(problem.by_sample(result.slacks * frame.half[1])),
            "worst_x": as_column(problem.by_sample(worst[:, 0])),
            "worst_y": as_column(problem.by_sample(worst[:, 1])),
            "weight": as_column(problem.by_sample(weights)),
        }


def _predictors(columns: Floats) -> Floats:
    return np.delete(columns, 1, axis=1)


def arguments_of(problem: Problem) -> tuple[Boxes, Floats, Floats, Kernel, float, float]:
    """The predictors, the responses' ends, the kernel, C and ε."""
    lo, hi, model = problem.lo, problem.hi, problem.scene.model
    boxes = Boxes(_predictors(lo), _predictors(hi))
    return boxes, lo[:, 1].copy(), hi[:, 1].copy(), kernel_of(model), model.value("C"), model.value("epsilon")


def solve(problem: Problem, draft: bool, monitor: Monitor) -> Solution:
    watch = showing_drafts(monitor, partial(_described, problem, draft))
    result = solve_regression(*arguments_of(problem), quick=draft, monitor=watch)
    solution = _described(problem, draft, result)
    if problem.is_brief or draft or not problem.scene.model.value("coverage"):
        return solution
    band = solution.band(monitor)
    described = replace(solution, report=_with_band(solution.report, problem, band))
    described.remembered("band", lambda: band)
    return described


def _band(problem: Problem, draft: bool, monitor: Monitor) -> Band:
    """Test samples have no say in it. Rows are held out at their own size, as new ones come."""
    boxes, y_lo, y_hi, kernel, C, epsilon = arguments_of(problem)
    model, lo, hi = (
        problem.scene.model,
        problem.sample_lo[problem.training],
        problem.sample_hi[problem.training],
    )
    if not (coverage := model.value("coverage")) or draft:  # ten more fits would stall a drag
        return Band(epsilon, 0.0)

    def fit(rows: Integers) -> Expansion:
        given = boxes[rows], y_lo[rows], y_hi[rows], kernel, C, epsilon
        return solve_regression(*given, monitor=without_partials(monitor)).function

    own, parcels = Boxes(_predictors(lo), _predictors(hi)), scene_parcels(problem.scene)[problem.training]
    band = calibrated_band(fit, own, lo[:, 1], hi[:, 1], parcels, coverage, model.random_state, monitor)
    return band or Band(epsilon, 0.0, 1)


def _with_band(report: Report, problem: Problem, band: Band) -> Report:
    asked, axis = problem.scene.model.value("coverage"), problem.scene.axes.y
    half = band.half_width * float(problem.frame.half[1])
    reach = f"f ×÷ {10**half:.3g}" if axis.log else f"f ± {half:.3g}{' days' * axis.dates}"
    words = f"The band, {reach}, is made to cover {share_words(band.share)} of new responses"
    if band.share < asked:
        rows = counted(band.rows, "row" if band.rows == len(problem.training) else "independent row")
        words = f"{words}: {rows} allow no more" if band.share else "One row calibrates no band"
        words += f", and {share_words(asked)} needs {rows_needed(asked)}"
    figures = {**report.figures, "coverage": band.share, "half_width": half}
    return replace(report, details=(words, *report.details), figures=figures)


def share_words(share: float) -> str:
    """Rounded down, so that it claims no more than holds."""
    return f"{np.floor(round(1000 * share, 6)) / 10:g}%"


def _described(problem: Problem, draft: bool, result: RegressionResult) -> RegressionSolution:
    outside = np.flatnonzero(result.slacks > SLACK_TOLERANCE)
    excess = float(result.slacks.mean().round(6) * problem.frame.half[1])
    details = (
        status_words(result.status, result.gap),
        f"Mean worst-case distance from the tube {excess:.3g}{' decades' * problem.scene.axes.y.log}",
        f"Objective {result.objective:.4g}",
        *(
            ["The best curve is flat. A smaller ε or smaller boxes may bend it."]
            if result.is_constant
            else []
        ),
    )
    figures = {
        "objective": float(result.objective),
        "gap": result.gap,
        "is_constant": bool(result.is_constant),
        "mean_slack": excess,
        "outside_boxes": problem.in_scene(outside),
    }
    kept = kept_words(problem, len(outside), "in the tube")
    caption = kept if result.status == "optimal" else f"{kept} (best found)"
    report = Report(result.status, kept, details, figures, caption=caption)
    return RegressionSolution(problem, report, draft, result=result)
