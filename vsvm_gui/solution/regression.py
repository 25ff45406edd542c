"""Solving a scene as an interval regression of y on x."""

from dataclasses import dataclass, replace

import numpy as np

from vsvm_gui.solution.kernel import kernel_of
from vsvm_gui.solution.model import Bounds, Columns, Problem, Report, Solution, as_column
from vsvm_gui.solution.wording import round_report, status_words
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.regression import RegressionResult, RegressionRound, solve_regression
from vsvm_gui.solvers.monitor import Monitor

# A box counts as inside the tube up to this slack, which is less than a pixel.
SLACK_TOLERANCE = 2e-3


@dataclass(frozen=True, eq=False, kw_only=True)
class RegressionSolution(Solution):
    result: RegressionResult
    round: RegressionRound | None = None

    def curve(self, xs: Floats) -> Floats:
        frame = self.problem.frame
        return frame.to_user((self.round or self.result).function(frame.to_unit(xs, 0)[:, None]), 1)

    @property
    def tube(self) -> float:
        """ε in the user's units."""
        return self.problem.scene.model.epsilon * float(self.problem.frame.half[1])

    @property
    def least_points(self) -> Floats:
        return self.problem.frame.to_user(
            np.column_stack([self.result.least_points, self.result.least_responses])
        )

    @property
    def worst_points(self) -> Floats:
        shown = self.round or self.result
        return self.problem.frame.to_user(np.column_stack([shown.worst_points, shown.worst_responses]))

    def finished(self, monitor: Monitor) -> Solution:
        return solve_curve(self.problem, False, monitor) if self.is_draft else self

    def readout(self, x: float, y: float) -> str:
        return f"f = {self.curve(np.array([x]))[0]:.4g}"

    def columns(self) -> Columns:
        result, worst = self.result, self.least_points
        return {
            "fitted": as_column(self.curve(self.problem.arrays.centres[:, 0])),
            "slack": as_column(result.slacks * self.problem.frame.half[1]),
            "worst_x": as_column(worst[:, 0]),
            "worst_y": as_column(worst[:, 1]),
            "weight": as_column(np.bincount(result.worst_boxes, np.abs(result.worst_weights), len(worst))),
        }

    @property
    def bounds(self) -> tuple[Bounds, ...]:
        return tuple((each.lower, each.upper) for each in self.result.rounds)

    def at_round(self, number: int) -> Solution:
        shown = self.result.rounds[number - 1]
        return replace(self, round=shown, report=round_report(number, self.bounds))


def solve_curve(problem: Problem, draft: bool, monitor: Monitor) -> Solution:
    lo, hi, model = problem.lo, problem.hi, problem.scene.model
    boxes = Boxes(lo[:, :1].copy(), hi[:, :1].copy())
    result = solve_regression(
        boxes,
        lo[:, 1].copy(),
        hi[:, 1].copy(),
        kernel_of(model),
        model.value("C"),
        model.epsilon,
        quick=draft,
        monitor=monitor,
    )
    outside = np.flatnonzero(result.slacks > SLACK_TOLERANCE)
    excess = float(result.slacks.mean().round(6) * problem.frame.half[1])
    details = (
        f"Mean worst-case distance from the tube {excess:.3g}",
        f"{len(outside):,} of {problem.counted(len(lo))} not wholly in the tube",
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
        "outside_boxes": outside.tolist(),
    }
    report = Report(result.status, status_words(result.status, result.gap), details, figures)
    return RegressionSolution(problem, report, draft, result=result)
