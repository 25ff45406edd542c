"""Between the user's units and the canvas's pixels."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.data.scaling import flattened, unflattened
from vsvm_gui.scene.display import Extent
from vsvm_gui.scene.geometry import LogAxes, solver_unit, widened
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.arrays import Floats


@dataclass(frozen=True)
class Projection:
    """Shows `extent` on width × height pixels, with the origin at the top left."""

    extent: Extent
    width: float
    height: float
    log: LogAxes = (False, False)

    @classmethod
    def fitting(cls, wanted: Extent, unit: Floats, width: float, height: float, log: LogAxes) -> "Projection":
        """Widens `wanted` until `unit` is square on screen, so that the solvers' circles look round."""
        return cls(widened(wanted, unit, width / height, log), width, height, log)

    @classmethod
    def of(cls, scene: Scene, width: float, height: float) -> "Projection":
        return cls.fitting(scene.view or scene.home, solver_unit(scene), width, height, scene.axes.log)

    def with_headroom(self, pixels: float) -> "Projection":
        """Higher by so many pixels, at the same scale."""
        top = float(self.to_user((0, -pixels))[1])
        return Projection(
            Extent(self.extent.x, (self.extent.y[0], top)), self.width, self.height + pixels, self.log
        )

    @cached_property
    def corners(self) -> Floats:
        """Top left and bottom right, in decades along a logarithmic axis."""
        (left, right), (bottom, top) = self.extent.x, self.extent.y
        return flattened([(left, top), (right, bottom)], self.log)

    @cached_property
    def step(self) -> Floats:
        """One pixel right and one down, in the user's units or in decades."""
        return (self.corners[1] - self.corners[0]) / (self.width, self.height)

    def to_pixels(self, points: ArrayLike) -> Floats:
        return (flattened(points, self.log) - self.corners[0]) / self.step

    def to_user(self, pixels: ArrayLike) -> Floats:
        return unflattened(np.asarray(pixels, dtype=float) * self.step + self.corners[0], self.log)

    def place(self, pixel: ArrayLike) -> tuple[float, float]:
        """To a fraction of a pixel, so that drawn coordinates read well."""
        point = self.to_user(pixel)
        return _rounded(point, np.where(self.log, point * self.step, self.step))

    def shift(self, pixels: ArrayLike) -> tuple[float, float]:
        """A move by this many pixels, as `edits.shifted` takes it."""
        return _rounded(np.asarray(pixels, dtype=float) * self.step, self.step)


def _rounded(values: Floats, steps: Floats) -> tuple[float, float]:
    digits = 1 - np.ceil(np.log10(np.abs(steps))).astype(int)
    x, y = values.tolist()
    return round(x, int(digits[0])), round(y, int(digits[1]))
