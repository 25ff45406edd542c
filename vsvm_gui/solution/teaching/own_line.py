"""A student's own line, measured as an SVM's would be. It needs no solver."""

from dataclasses import dataclass

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.scene import edits
from vsvm_gui.scene.display import OwnLine
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.counting import counted
from vsvm_gui.solution.equations import number, vector
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.arrays import Booleans, Floats

# A sample to which the margin was snapped lies on it, whatever the rounding.
_ON_THE_MARGIN = 1e-9


@dataclass(frozen=True, eq=False)
class LineFit:
    """f(x) = w·x + b over the two axes, in the solvers' units, with the positive class against the rest."""

    problem: Problem
    w: Floats
    b: float

    @classmethod
    def of(cls, scene: Scene) -> "LineFit | None":
        """The positive class gets the side that suits the samples better."""
        if (line := scene.overlays.line) is None or scene.is_regression:
            return None
        problem = Problem.of(scene)
        start, end = problem.frame.to_unit([line.start, line.end])
        across = np.array([start[1] - end[1], end[0] - start[0]])
        w = across / max(float(np.hypot(*across)), 1e-300) * 2 / line.width
        fits = [cls(problem, sign * w, float(-sign * w @ start)) for sign in (1, -1)]
        return min(fits, key=lambda fit: (fit.errors, fit.slack.sum()))

    @property
    def points(self) -> Floats:
        return (self.problem.lo + self.problem.hi)[:, :2] / 2

    @property
    def y(self) -> Floats:
        return np.where(self.problem.arrays.groups == 0, 1.0, -1.0)

    @property
    def slack(self) -> Floats:
        shortfalls = 1 - self.y * (self.points @ self.w + self.b)
        return np.where(shortfalls > _ON_THE_MARGIN, shortfalls, 0.0)

    @property
    def is_error(self) -> Booleans:
        """A sample on the line itself is on neither side, and counts."""
        return self.slack >= 1 - _ON_THE_MARGIN

    @property
    def errors(self) -> int:
        return int(self.is_error.sum())

    @property
    def inside(self) -> int:
        """Samples on their own side, but inside the margin."""
        return int((self.slack > 0).sum()) - self.errors

    @property
    def width(self) -> float:
        return 2 / max(float(np.hypot(*self.w)), 1e-300)

    @property
    def objective(self) -> float | None:
        """½‖w‖² + CΣξ at the scene's C, if its method has one."""
        model = self.problem.scene.model
        return (
            float(self.w @ self.w / 2 + model.value("C") * self.slack @ self.problem.weights)
            if model.has("C")
            else None
        )

    @property
    def is_comparable(self) -> bool:
        """Whether the scene's SVM chooses among the same lines, for the same two classes."""
        scene, groups = self.problem.scene, set(self.problem.arrays.groups.tolist())
        is_linear = scene.model.method == "svm" and scene.model.kernel == "linear"
        return is_linear and not scene.is_sliced and len(groups) == 2 and 0 in groups

    def lines(self, best: float | None = None) -> tuple[str, ...]:
        """`best` is the SVM's objective, once that is revealed."""
        lines = [
            f"Your line: {counted(self.errors, 'error') if self.errors else 'no errors'}",
            f"Margin width {number(self.width)}, with {self.problem.counted(self.inside)} inside",
            f"w = {vector(self.w)}, b = {number(self.b, scale=1)}",
        ]
        if (objective := self.objective) is not None:
            lines.append(f"Objective ½‖w‖² + CΣξ = {number(objective, 3)}")
            if best and self.is_comparable:
                lines.append(_verdict(objective / best, best))
        return tuple(lines)


def line_of(scene: Scene, w: Floats, b: float) -> OwnLine:
    """The line w·x + b = 0 in the solvers' units, with its grips near the middle of the axes."""
    if not 1e-11 < (norm := float(np.hypot(*w))) < 1e11:
        raise InputError(f"A line needs a w whose length lies between 1e-11 and 1e11, not {norm:g}.")
    frame, home = Problem.of(scene).frame, scene.home
    low, high = frame.to_unit(np.array([home.x, home.y]).T)
    middle = (low + high) / 2 - (w @ (low + high) / 2 + b) * w / norm**2
    along = np.array([w[1], -w[0]]) / norm * 0.3 * (high - low).min()
    start, end = map(tuple, frame.to_user([middle - along, middle + along]).tolist())
    return edits.changed(OwnLine((0, 0), (1, 0), 2 / norm), start=start, end=end)


def _verdict(ratio: float, best: float) -> str:
    if ratio < 1.005:
        return "That is as low as the SVM's."
    above = f"{ratio - 1:.0%} above" if ratio < 2 else f"{number(ratio, 2)} times"
    return f"That is {above} the SVM's {number(best, 3)}."
