"""The Solution: a fitted model in the user's units, with its status and figures."""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.errors import InputError
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import SettingChanges
from vsvm_gui.solution.functions import Function, Sides, by_class
from vsvm_gui.solution.leanings import Leanings, leanings_of_f
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.pairwise import only_class

if TYPE_CHECKING:
    from vsvm_gui.solvers.interval.box_function import BoxFunction

Columns = Mapping[str, Sequence[float | str | None]]
Found = TypeVar("Found")

Status = Literal[
    # Results
    "consistent",
    "tolerant",
    "empty",
    "optimal",
    "best found",
    "best corner",
    "constant",
    "round",  # a step of Play
    # Nothing to solve
    "no samples",
    "one class",
    # No result, or not yet
    "loading",
    "waiting",
    "unfinished",
    "refused",
    "failed",
]


@dataclass(frozen=True)
class Offer:
    """A way out: a change of settings."""

    text: str
    changes: SettingChanges


@dataclass(frozen=True)
class Report:
    """The result in plain words, and the same in numbers."""

    status: Status
    headline: str
    details: tuple[str, ...] = ()
    figures: Mapping[str, Any] = field(default_factory=dict)
    notice: str = ""  # for the canvas: what is wrong, and what to do
    offers: tuple[Offer, ...] = ()
    caption: str = ""  # for a figure, if it must say more or less than the headline
    unrevealed: "Report | None" = None  # what stands in for it while the boundary is hidden


@dataclass(frozen=True, eq=False)
class Answers:
    """What a classifier says of some points or boxes. Classes are indices into `Scene.groups`."""

    possible: Booleans  # (n, groups): the classes not ruled out anywhere in the box
    choice: Integers  # the forced choice, at the centre
    least_margins: Floats | None = None  # (n, groups): the least y·f over the box, were it of that class
    f_range: Floats | None = None  # (n, 2): proved bounds of f over the box, where there is one f

    @property
    def answer(self) -> Integers:
        """The one class left, or −1."""
        return only_class(self.possible)

    @property
    def guess(self) -> Integers:
        """The answer, or else the forced choice."""
        return np.where(self.answer >= 0, self.answer, self.choice)


@dataclass(frozen=True, eq=False)
class Estimates:
    """What a regression says of some points or boxes, in the user's units."""

    fitted: Floats  # at the centre
    low: Floats  # the range of f over the box, widened by the band
    high: Floats


def as_column(values: np.ndarray) -> list[float | str | None]:
    return [None if math.isnan(value) else float(value) for value in values]


@dataclass(frozen=True, eq=False)
class Solution:
    """Used as it is when there is no model; each family of methods adds its own.

    Queries are in the solvers' units: `problem.scaling.boxes(rows)` makes them from rows in the user's.
    """

    problem: Problem
    report: Report
    is_draft: bool = False  # solved in haste during a drag; `finished` completes it
    doubt: ClassVar[str] = "between the classes"  # why a point among the samples gets no answer

    @cached_property
    def _memory(self) -> dict[Hashable, Any]:
        return {}

    def remembered(self, key: Hashable, find: Callable[[], Found]) -> Found:
        """For what is costly and not always needed. Two threads may both find it, and get the same."""
        if key not in self._memory:
            self._memory[key] = find()
        found: Found = self._memory[key]
        return found

    def remembers(self, key: Hashable) -> bool:
        return key in self._memory

    @property
    def has_model(self) -> bool:
        return type(self) is not Solution

    @property
    def family(self) -> str:
        """The module of picture/methods that draws it."""
        return self.problem.scene.model.family

    @property
    def functions(self) -> Mapping[Sides, Function]:
        """The decision functions, if the model has any."""
        return {}

    @property
    def only_function(self) -> Function | None:
        """f, where there is just one."""
        return next(iter(self.functions.values())) if len(self.functions) == 1 else None

    def finished(self, monitor: Monitor) -> "Solution":
        return self

    @property
    def lacks_offers(self) -> bool:
        """Whether there may be a way out that takes a search. No picture waits for `with_offers`."""
        return False

    def with_offers(self, monitor: Monitor) -> "Solution":
        return self

    def answers(self, lo: Floats, hi: Floats, monitor: Monitor = unmonitored) -> Answers:
        raise self._cannot("tell classes")

    @cached_property
    def training_choices(self) -> Integers:
        return self.choices(self.problem.lo, self.problem.hi)

    def choices(self, lo: Floats, hi: Floats) -> Integers:
        """The `choice` of `answers` alone, which costs much less."""
        return self.answers((lo + hi) / 2, (lo + hi) / 2).choice

    def class_scores(self, lo: Floats, hi: Floats) -> dict[int, Floats]:
        """`by_class` of the values of f that make the `choices`."""
        centres, radii = (lo + hi) / 2, (hi - lo) / 2
        if self.problem.scene.model.sees_sizes:
            return by_class(self.functions, lambda f: cast("BoxFunction", f)(centres, radii))
        return by_class(self.functions, lambda f: f(centres))

    def leanings(
        self, lo: Floats, hi: Floats, monitor: Monitor = unmonitored, *, draft: bool = False
    ) -> Leanings:
        """The score on which `answers` is a threshold. A method without `least_margins` has its own."""
        found = self.answers(lo, hi, monitor)
        assert found.least_margins is not None
        f_range = found.f_range if len(self.problem.scene.groups) == 2 else None
        margins = found.least_margins
        if self.problem.scene.model.sees_sizes:  # those are of the points in a box, which do not decide
            margins = np.zeros_like(margins)
            for group, least in self.class_scores(lo, hi).items():
                margins[:, group] = least
        return leanings_of_f(found.guess, found.answer >= 0, margins, f_range)

    def fitted(self, lo: Floats, hi: Floats) -> Floats:
        """The `fitted` of `estimates` alone, which costs much less."""
        raise self._cannot("estimate a response")

    def estimates(self, lo: Floats, hi: Floats, monitor: Monitor = unmonitored) -> Estimates:
        """The response's column is passed over."""
        raise self._cannot("estimate a response")

    def _cannot(self, task: str) -> InputError:
        why = (
            f"{self.report.headline}. {self.report.notice}"
            if not self.has_model
            else "Choose another method."
        )
        return InputError(f"The scene has no model that can {task}. {why}".strip())

    def query(self, x: float, y: float, rest: ArrayLike = ()) -> Floats:
        """One point of the picture as the solvers take it, of shape (1, columns)."""
        return np.concatenate([self.problem.frame.to_unit([x, y]), np.asarray(rest, float)])[None]

    def readout(self, x: float, y: float, rest: ArrayLike = ()) -> str:
        """What the model says at one point of the picture. `rest` is as `Problem.rest` gives it."""
        return ""

    def columns(self, monitor: Monitor = unmonitored) -> Columns:
        """The result, sample by sample, test samples included."""
        return {}


def without_model(problem: Problem, status: Status, headline: str, notice: str) -> Solution:
    return Solution(problem, Report(status, headline, notice=notice))


def failed(scene: Scene, error: Exception) -> Solution:
    notice = str(error) if isinstance(error, InputError) else f"The solver failed. {error}"
    return without_model(Problem.of(scene), "failed", "No result", notice)
