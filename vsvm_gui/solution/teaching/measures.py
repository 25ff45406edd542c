"""Measuring a solved scene, for goals, for marking, and for checking what a lesson claims."""

from functools import cached_property
from typing import Any, cast

import numpy as np

from vsvm_gui.scene.generators import true_concept
from vsvm_gui.scene.goals import Measured
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import PARAMETERS, SettingName
from vsvm_gui.solution.model import Answers, Columns, Solution
from vsvm_gui.solution.teaching.adversary import OwnWorld
from vsvm_gui.solution.teaching.own_line import LineFit
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.kernels import Expansion, grid_points
from vsvm_gui.solvers.monitor import Monitor, unmonitored

# Shares of the plane are counted at the centres of this many cells a side, over the axes' ranges.
_CELLS = 100
# Less slack than this is the solver's rounding.
_LEAST_SLACK = 1e-3


class Inapplicable(ValueError):
    """The scene has nothing for this measure to measure."""


class Measures:
    """Each name of `scene.goals.MEASURES` is a setting, a property here, or a figure of the report."""

    def __init__(self, scene: Scene, solution: Solution, monitor: Monitor = unmonitored) -> None:
        self._scene, self._given, self._monitor = scene, solution, monitor

    def value(self, name: str) -> Measured:
        """None where the measure does not apply."""
        try:
            found = self._lookup(name)
        except Inapplicable:
            return None
        return found if found is None or isinstance(found, str) else float(found)

    def _lookup(self, name: str) -> Any:
        model = self._scene.model
        if name in ("method", "kernel", "search", *model.parameters):
            return model.value(cast(SettingName, name))
        if name in PARAMETERS:
            raise Inapplicable(f"this method and kernel have no `{name}`")
        return getattr(self, name) if hasattr(type(self), name) else self._figure(name)

    @property
    def _solution(self) -> Solution:
        if not self._given.has_model or self._given.report.status == "unfinished":
            raise Inapplicable(f"there is no model to measure: {self._given.report.status}")
        return self._given

    def _figure(self, name: str) -> Any:
        """A list counts its items."""
        figures = self._solution.report.figures
        if name not in figures:
            raise Inapplicable(f"there is no measure `{name}` here")
        return len(figures[name]) if isinstance(figures[name], list) else figures[name]

    @cached_property
    def _columns(self) -> Columns:
        return self._solution.columns(self._monitor)

    def _column(self, name: str) -> Floats:
        """Over the training samples."""
        if name not in self._columns:
            raise Inapplicable(f"this method gives its samples no {name}")
        return np.array(self._columns[name], dtype=float)[self._solution.problem.training]

    def _answers(self, points: Floats) -> Answers:
        """In the solvers' units."""
        if self._scene.is_regression:
            raise Inapplicable("a regression has no classes")
        return self._solution.answers(points, points, self._monitor)

    def _answered(self, among: Booleans) -> tuple[Answers, Integers]:
        """What the model says at these samples' centres, and their classes."""
        problem = self._solution.problem
        if not among.any():
            raise Inapplicable("there are no such samples")
        centres = (problem.sample_lo[among] + problem.sample_hi[among]) / 2
        return self._answers(centres), problem.samples.groups[among]

    @cached_property
    def _tested(self) -> tuple[Answers, Integers]:
        return self._answered(self._solution.problem.samples.is_test)

    @cached_property
    def _line(self) -> LineFit:
        if (fit := LineFit.of(self._scene)) is None or not len(fit.problem.training):
            raise Inapplicable("the student has drawn no line, or there are no samples")
        return fit

    @property
    def samples(self) -> int:
        return len(self._given.problem.training)

    @property
    def training_errors(self) -> int:
        answers, groups = self._answered(~self._solution.problem.samples.is_test)
        return int((answers.choice != groups).sum())

    @property
    def test_errors(self) -> int:
        answers, groups = self._tested
        return int((answers.choice != groups).sum())

    @property
    def test_answered(self) -> float:
        return float((self._tested[0].answer >= 0).mean())

    @property
    def test_wrong(self) -> float:
        answers, groups = self._tested
        return float(((answers.answer >= 0) & (answers.answer != groups)).mean())

    @property
    def class_wrong(self) -> float:
        """The greatest share of one class's test samples."""
        answers, groups = self._tested
        is_wrong = (answers.answer >= 0) & (answers.answer != groups)
        return max(float(is_wrong[groups == group].mean()) for group in np.unique(groups))

    @property
    def line_errors(self) -> int:
        return self._line.errors

    @property
    def line_inside_margin(self) -> int:
        return self._line.inside + self._line.errors

    @property
    def line_margin_width(self) -> float:
        return self._line.width

    @property
    def line_objective(self) -> float | None:
        return self._line.objective

    @cached_property
    def _world(self) -> OwnWorld:
        if (world := OwnWorld.of(self._scene, self._solution.problem, self._monitor)) is None:
            raise Inapplicable("the student is not the adversary")
        return world

    @property
    def world_objective(self) -> float:
        return self._world.objective

    @property
    def world_errors(self) -> int:
        return self._world.errors

    @property
    def world_probe(self) -> str:
        """Whether its SVM chooses another class there than the scene's method does."""
        query = self._probe
        return (
            "kept" if self._world.choices(query)[0] == self._solution.choices(query, query)[0] else "flipped"
        )

    @property
    def support(self) -> int:
        if "support_vectors" in self._solution.report.figures:
            return int(self._figure("support_vectors"))
        weights = np.abs(self._column("weight"))
        return int((weights > 1e-9 * weights.max()).sum())

    @property
    def margin_width(self) -> float:
        """In the solvers' units."""
        solution, model = self._solution, self._scene.model
        is_plain = model.kernel == "linear" and model.has_unit_margin and solution.report.status != "constant"
        functions = list(solution.functions.values()) if is_plain else []
        if len(functions) != 1 or not isinstance(f := functions[0], Expansion) or not f.w.any():
            raise Inapplicable("only a line between two classes has a margin of one width")
        return 2 / float(np.linalg.norm(f.w))

    @property
    def w1(self) -> float:
        return self._weight(0)

    @property
    def w2(self) -> float:
        return self._weight(1)

    def _weight(self, column: int) -> float:
        weights = self._solution.report.figures.get("w") or ()
        if column >= len(weights):
            raise Inapplicable("only a line between two classes has weights")
        return float(weights[column])

    @property
    def _slack(self) -> Floats:
        slack = self._column("slack") if "slack" in self._columns else 1 - self._column("margin")
        return np.where(slack > _LEAST_SLACK, slack, 0.0)

    @property
    def inside_margin(self) -> int:
        return int(np.count_nonzero(self._slack))

    @property
    def total_slack(self) -> float:
        return float(self._slack.sum())

    @property
    def _probe(self) -> Floats:
        solution, probe = self._solution, self._scene.overlays.probe
        if probe is None:
            raise Inapplicable("there is no probe")
        return solution.query(*probe, solution.problem.rest(self._scene.slice_through))

    @property
    def probe_verdict(self) -> str:
        return "answered" if self._answers(self._probe).answer[0] >= 0 else "unanswered"

    @property
    def wrong_share(self) -> float:
        """Against a generated scene's true concept."""
        scene, cells = self._scene, (np.arange(_CELLS) + 0.5) / _CELLS
        xs, ys = (low + (high - low) * cells for low, high in (scene.home.x, scene.home.y))
        concept = {} if scene.is_sliced or scene.is_regression else true_concept(scene, xs, ys)
        if not concept:
            raise Inapplicable("only a generated scene knows its true concept")
        answer = self._answers(self._solution.problem.frame.to_unit(grid_points(xs, ys))).answer
        is_wrong = answer >= 0
        for index, group in enumerate(scene.groups):
            for label in set(group.labels) & set(concept):
                is_wrong &= (answer != index) | (concept[str(label)].ravel() < 0)
        return float(is_wrong.mean())
