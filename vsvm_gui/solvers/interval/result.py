"""What the interval solvers return."""

from dataclasses import dataclass

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.box_function import Function
from vsvm_gui.solvers.kernels import Expansion
from vsvm_gui.solvers.svm.bounds import Status

MAX_ROUNDS_KEPT = 60


@dataclass(frozen=True, eq=False)
class Round:
    """One step of a search. `lower` and `upper` are the bounds proved so far on the optimum that it seeks.

    That is the least J for minimax and regression, the greatest dual value for l2, the greatest R for the
    ascent of linf, and the least Q for its other searches.
    """

    function: Function
    margin: float  # the value of f on the margins
    worst_points: Floats  # (k, m)
    worst_boxes: Integers  # (k,): the box of each point
    worst_weights: Floats  # (k,): α, or z for linf
    lower: float | None
    upper: float | None


@dataclass(frozen=True, eq=False)
class IntervalResult:
    function: Function
    margin: float  # the value of f on the margins: 1, or r for linf
    worst_points: Floats  # (k, m)
    worst_boxes: Integers  # (k,): the box of each point
    worst_weights: Floats  # (k,): α, or z for linf
    least_margins: Floats  # (n,): the minimum over box i of yᵢ f / margin
    least_points: Floats  # (n, m): where each is reached
    objective: float  # minimax: J(f). linf: R at the worst points. Otherwise the SVM's dual value
    status: Status
    gap: float | None  # proved distance from the optimum, as a share of the objective
    is_constant: bool
    is_indefinite: bool  # βᵀKβ < 0 for the coefficients β of f
    published_objective: float | None = None  # the poster's Q at the worst points
    bound: float | None = None  # the MILP's lower bound on Q
    rounds: tuple[Round, ...] = ()

    @property
    def worst_case_hinge(self) -> float:
        """The mean over boxes of the greatest hinge loss of f / margin in the box."""
        return float(np.maximum(0, 1 - self.least_margins).mean())

    @property
    def wrong_boxes(self) -> Integers:
        """Indices of the boxes that are not wholly on their side."""
        return np.flatnonzero(self.least_margins <= 0)


@dataclass(frozen=True, eq=False)
class RegressionRound(Round):
    """Its weights are signed, like the result's."""

    worst_responses: Floats


@dataclass(frozen=True, eq=False)
class RegressionResult:
    function: Expansion
    objective: float
    status: Status
    gap: float | None
    is_constant: bool
    worst_points: Floats  # (k, m)
    worst_boxes: Integers  # (k,)
    # (k,): above 0 where the response's upper end pulls f up, below 0 for the lower end.
    worst_weights: Floats
    worst_responses: Floats  # (k,): that end
    slacks: Floats  # (n,): ξ, how far box i sticks out of the tube
    least_points: Floats  # (n, m): where in box i f is furthest from an end of the response
    least_responses: Floats  # (n,): that end
    rounds: tuple[RegressionRound, ...]


def thinned(rounds: list[Round]) -> tuple[Round, ...]:
    """At most MAX_ROUNDS_KEPT rounds, evenly spread, with the first and the last."""
    kept = np.linspace(0, len(rounds) - 1, min(len(rounds), MAX_ROUNDS_KEPT))
    return tuple(rounds[round(index)] for index in kept)
