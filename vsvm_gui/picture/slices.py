"""A model of more than two features is shown as a slice. What lies far from the slice is faint."""

from dataclasses import dataclass

import numpy as np

from vsvm_gui.scene.geometry import new_rows_of
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.counting import counted
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.arrays import Floats

_NAMED_FEATURES = 3


@dataclass(frozen=True, eq=False)
class Slice:
    rest: Floats  # the values of the solvers' columns past the first two
    reach: float  # the squared distance at which a sample has faded by half

    @classmethod
    def of(cls, problem: Problem, scene: Scene) -> "Slice":
        """Through the scene's probed row, or else its chosen sample, or else the medians."""
        if (row := scene.overlays.probed) is None:
            rest = problem.rest(scene.slice_through)
        else:
            rest = np.mean(problem.scaling.boxes(new_rows_of(scene, [row])), axis=0)[0, 2:]
        if not len(rest) or not len(problem.sample_lo):
            return cls(rest, 1.0)
        squares = _squared_distances(rest, problem.sample_lo, problem.sample_hi)
        # The nearest quarter stays clear, however many features there are.
        return cls(rest, float(np.quantile(squares[squares > 0], 0.25)) if squares.any() else 1.0)

    def nearness(self, lo: Floats, hi: Floats | None = None) -> Floats | None:
        """From 1, in the slice, towards 0, for points or boxes in the solvers' units. None if not sliced."""
        if not len(self.rest):
            return None
        return 1 / (1 + (_squared_distances(self.rest, lo, lo if hi is None else hi) / self.reach) ** 2)


def _squared_distances(rest: Floats, lo: Floats, hi: Floats) -> Floats:
    return ((rest.clip(lo[:, 2:], hi[:, 2:]) - rest) ** 2).sum(axis=1)


def slice_words(scene: Scene) -> str:
    """What the picture is a slice of, and through; empty if it shows the whole model."""
    if not scene.is_sliced or scene.is_by_score:
        return ""
    through, others = scene.slice_through, [scene.features[place].name for place in scene.trained_places[2:]]
    held = ", ".join(others) if len(others) <= _NAMED_FEATURES else counted(len(others), "other feature")
    if scene.overlays.probed is not None:
        return f"Slice through the probed row, at its {held}"
    if through is None or through >= len(scene.samples):
        return f"Slice at the medians of {held}"
    return f"Slice through sample {through + 1}, at its {held}"
