"""The student's own world: the ordinary SVM on the true points, as they have been placed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from vsvm_gui.scene.edits.adversary import fractions, fractions_of, has_adversary, with_fractions
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.counting import counted
from vsvm_gui.solution.equations import number
from vsvm_gui.solution.functions import Sides
from vsvm_gui.solution.methods.worlds import worlds_problem
from vsvm_gui.solution.model import Solution
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.kernels import Expansion
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.pairwise import pairs_won
from vsvm_gui.solvers.worlds.draws import placed
from vsvm_gui.solvers.worlds.extremes import best_world, worst_world
from vsvm_gui.solvers.worlds.fitting import Trained, WorldsProblem

Placing = Callable[[WorldsProblem, Floats, Monitor], Floats]


@dataclass(frozen=True, eq=False)
class OwnWorld:
    training: WorldsProblem
    groups: Integers  # each solver class's index into Scene.groups
    points: Floats  # of the training samples, in the solvers' units
    trained: Trained

    @classmethod
    def of(cls, scene: Scene, problem: Problem, monitor: Monitor = unmonitored) -> Self | None:
        """None unless the scene has an adversary, and two classes to part."""
        if not has_adversary(scene) or len(np.unique(problem.arrays.groups)) < 2:
            return None
        training, groups = worlds_problem(problem)
        points = placed(training.boxes, fractions(scene, training.boxes.dimension)[problem.training])
        return cls(training, groups, points, training.trained(points[None], monitor))

    @property
    def objective(self) -> float:
        return float(self.trained.objectives[0])

    @property
    def functions(self) -> dict[Sides, Expansion]:
        groups = self.groups.tolist()
        return {(groups[j], groups[i]): fan[0] for (i, j), fan in self.trained.fans.items()}

    @property
    def errors(self) -> int:
        return int((self.choices(self.points) != self.groups[self.training.classes]).sum())

    def choices(self, Q: Floats) -> Integers:
        return self.groups[
            pairs_won({pair: fan[0](Q) for pair, fan in self.trained.fans.items()}).argmax(axis=1)
        ]

    def sentence(self, worst_case: Solution | None) -> str:
        """`worst_case` is minimax, whose J is at least that of every world."""
        words = f"Your world: objective {number(self.objective, 3)}"
        if worst_case and (bound := worst_case.report.figures.get("objective")) is not None:
            about = "about " if worst_case.is_draft or worst_case.report.status == "best found" else ""
            words += f", against {about}{number(bound, 3)} in the worst case (minimax)"
        return (
            f"{words}. Its SVM gets {counted(self.errors, 'true point')} wrong."
            if self.errors
            else f"{words}."
        )


def _shaken(problem: WorldsProblem, points: Floats, monitor: Monitor) -> Floats:
    return placed(problem.boxes, np.random.default_rng().random(points.shape))


PLACINGS: dict[str, Placing] = {"Shake": _shaken, "Worst": worst_world, "Best": best_world}


def with_all_placed(scene: Scene, placing: str, monitor: Monitor = unmonitored) -> Scene:
    problem = Problem.of(scene)
    if (world := OwnWorld.of(scene, problem, monitor)) is None:
        return scene
    boxes = world.training.boxes
    shares = fractions_of(PLACINGS[placing](world.training, world.points, monitor), boxes.lo, boxes.hi)
    indices = problem.training[boxes.is_wide].tolist()
    return with_fractions(scene, dict(zip(indices, shares[boxes.is_wide].tolist(), strict=True)))
