"""The Solution: a fitted model in the user's units, with its status and figures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.scene.geometry import Frame, SampleArrays
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.monitor import Monitor

Columns = Mapping[str, Sequence[float | str | None]]
Bounds = tuple[float | None, float | None]  # lower and upper


@dataclass(frozen=True)
class Offer:
    """A way out: a change of settings."""

    text: str
    changes: Mapping[str, Any]


@dataclass(frozen=True)
class Report:
    """The result in plain words, and the same in numbers."""

    status: str
    headline: str
    details: tuple[str, ...] = ()
    figures: Mapping[str, Any] = field(default_factory=dict)
    notice: str = ""  # for the canvas: what is wrong, and what to do
    offers: tuple[Offer, ...] = ()


@dataclass(frozen=True, eq=False)
class Problem:
    """What a solution depends on: samples and settings, with the solvers' view of them."""

    scene: Scene  # stripped by `essence`
    frame: Frame
    arrays: SampleArrays

    @classmethod
    def of(cls, scene: Scene) -> "Problem":
        return cls(essence(scene), Frame.of(scene.home), SampleArrays.of(scene))

    @property
    def lo(self) -> Floats:
        return self.frame.to_unit(self.arrays.lo)

    @property
    def hi(self) -> Floats:
        return self.frame.to_unit(self.arrays.hi)

    @property
    def noun(self) -> str:
        is_box = self.arrays.is_box
        return "box" if is_box.all() else "sample" if is_box.any() else "point"

    def counted(self, count: int) -> str:
        return counted(count, self.noun)


def essence(scene: Scene) -> Scene:
    """Scenes of equal essence have the same solution."""
    return Scene(axes=scene.axes, classes=scene.classes, samples=scene.samples, model=scene.model)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith('x') else 's'}"


def percent(share: float) -> str:
    """Never rounds some to none, or nearly all to all."""
    return "under 1%" if 0 < share < 0.005 else "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


def as_column(values: np.ndarray) -> list[float | str | None]:
    return [float(value) for value in values]


@dataclass(frozen=True, eq=False)
class Solution:
    """Used as it is when there is no model; each family of methods adds its own."""

    problem: Problem
    report: Report
    is_draft: bool = False  # solved in haste during a drag; `finished` completes it

    def finished(self, monitor: Monitor) -> "Solution":
        return self

    def readout(self, x: float, y: float) -> str:
        """What the model says at one point of the plane."""
        return ""

    def columns(self) -> Columns:
        """The result, sample by sample."""
        return {}

    @property
    def bounds(self) -> tuple[Bounds, ...]:
        """One entry for each round of the search that can be stepped through."""
        return ()

    def at_round(self, number: int) -> "Solution":
        return self


def without_model(problem: Problem, status: str, headline: str, notice: str) -> Solution:
    return Solution(problem, Report(status, headline, notice=notice))


def failed(scene: Scene, error: Exception) -> Solution:
    notice = str(error) if isinstance(error, InputError) else f"The solver failed. {error}"
    return without_model(Problem.of(scene), "failed", "No result", notice)
