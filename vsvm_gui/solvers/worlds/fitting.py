"""Draw the worlds, and train the ordinary SVM on each: one for every pair of classes."""

from dataclasses import dataclass
from numbers import Integral
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.fan import Fan
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.pairwise import Pair, class_pairs, pair_rows
from vsvm_gui.solvers.svm.solve import checked_budgets
from vsvm_gui.solvers.worlds.draws import Draws, placed
from vsvm_gui.solvers.worlds.model import Worlds
from vsvm_gui.solvers.worlds.svms import solve_svms

_DRAWS_AT_ONCE = 1_000_000
_MOST_COORDINATES = 250_000_000  # of all worlds' points: 2 GB


@dataclass(frozen=True, eq=False)
class Trained:
    """The SVMs of some worlds."""

    fans: dict[Pair, Fan]
    objectives: Floats  # (N,): J, summed over the pairs
    gap: float  # the greatest between J and its dual, as a share of J


@dataclass(frozen=True, eq=False)
class WorldsProblem:
    """Boxes of the classes 0 … k − 1, each of which holds one true point."""

    boxes: Boxes
    classes: Integers
    kernel: Kernel
    budgets: Floats  # Cᵢ

    @classmethod
    def of(
        cls, boxes: Boxes, classes: Integers, kernel: Kernel, C: float, weights: ArrayLike | None = None
    ) -> Self:
        """Sample i gets C × weights[i]."""
        return cls(boxes, classes, kernel, checked_budgets(C, weights, len(boxes)))

    @property
    def pairs(self) -> list[Pair]:
        return class_pairs(int(self.classes.max()) + 1)

    def trained(self, points: Floats, monitor: Monitor = unmonitored) -> Trained:
        """`points` is (N, n, m)."""
        fans, objectives, gap = {}, np.zeros(len(points)), 0.0
        for pair in self.pairs:
            rows, y = pair_rows(self.classes, pair)
            svms = solve_svms(self.kernel, points, rows, y, self.budgets[rows], monitor)
            coefficients = np.zeros(points.shape[:2])
            coefficients[:, rows] = svms.alpha * y
            fans[pair] = Fan(self.kernel, points, coefficients, svms.biases)
            objectives, gap = objectives + svms.objectives, max(gap, float(svms.gaps.max()))
        return Trained(fans, objectives, gap)


def draw_points(
    problem: WorldsProblem, count: int, seed: int, monitor: Monitor, scale: float = 1.0
) -> tuple[Draws, Floats]:
    """Uniformly in each box, (count, n, m); or the only world there is. More worlds keep the first ones."""
    boxes = problem.boxes
    if not isinstance(count, Integral) or count < 1:
        raise InputError(f"n_worlds must be a whole number, at least 1; got {count!r}.")
    draws = Draws.of(boxes, seed)
    if not boxes.is_wide.any():
        return draws, boxes.lo[None]
    if count * boxes.lo.size > _MOST_COORDINATES:
        most = _MOST_COORDINATES // boxes.lo.size
        raise InputError(
            f"{count:,} worlds of so many samples and features need too much memory; {most:,} fit."
        )
    keys, points = (
        draws.training_keys(boxes, problem.budgets, problem.classes, scale=scale),
        np.empty((count, *boxes.lo.shape)),
    )
    size = max(1, _DRAWS_AT_ONCE // boxes.lo.size)
    for start in range(0, count, size):
        monitor(Progress())
        points[start : start + size] = placed(
            boxes, draws.fractions(keys, range(count)[start : start + size])
        )
    return draws, points


def fit_worlds(
    problem: WorldsProblem,
    count: int = 99,
    seed: int = 0,
    monitor: Monitor = unmonitored,
    *,
    scale: float = 1.0,
) -> tuple[Worlds, Trained]:
    """Boxes that were all grown by `scale` keep their draws, so its slider changes the picture smoothly."""
    draws, points = draw_points(problem, count, seed, monitor, scale)
    trained = problem.trained(points, monitor)
    return Worlds(trained.fans, draws, int(count)), trained
