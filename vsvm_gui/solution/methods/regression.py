"""Solving a scene as an interval regression of y on x, and on any further features."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.solution.improving import showing_drafts
from vsvm_gui.solution.kernel import kernel_of
from vsvm_gui.solution.model import Columns, Estimates, Report, Solution, as_column
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solution.wording import status_words
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.ranges import value_range
from vsvm_gui.solvers.interval.regression import solve_regression
from vsvm_gui.solvers.interval.result import RegressionResult, RegressionRound
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, unmonitored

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
        f, epsilon, boxes = (
            self.result.function,
            self.problem.scene.model.value("epsilon"),
            Boxes(*map(_predictors, (lo, hi))),
        )
        least, most = value_range(f, boxes, monitor).T
        values = (f((boxes.lo + boxes.hi) / 2), least - epsilon, most + epsilon)
        return Estimates(*(self.problem.frame.to_user(each, 1) for each in values))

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
    return _described(problem, draft, result)


def _described(problem: Problem, draft: bool, result: RegressionResult) -> Solution:
    outside = np.flatnonzero(result.slacks > SLACK_TOLERANCE)
    excess = float(result.slacks.mean().round(6) * problem.frame.half[1])
    details = (
        f"Mean worst-case distance from the tube {excess:.3g}{' decades' * problem.scene.axes.y.log}",
        f"{len(outside):,} of {problem.counted(len(problem.lo))} not wholly in the tube",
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
    caption = details[1] if result.status == "optimal" else f"{details[1]} (best found)"
    report = Report(result.status, status_words(result.status, result.gap), details, figures, caption=caption)
    return RegressionSolution(problem, report, draft, result=result)
