"""Between the user's units and the canvas's pixels."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.scene.display import Extent
from vsvm_gui.scene.geometry import Frame
from vsvm_gui.solvers.arrays import Floats


@dataclass(frozen=True)
class Projection:
    """Shows `extent` on width × height pixels, with the origin at the top left."""

    extent: Extent
    width: float
    height: float

    @classmethod
    def fitting(cls, wanted: Extent, home: Extent, width: float, height: float) -> "Projection":
        """Widens `wanted` until the solvers' units are square on screen, so that a circle looks round."""
        frame, unit, size = Frame.of(wanted), Frame.of(home).half, np.array([width, height])
        half = (frame.half / unit / size).max() * size * unit
        try:
            return cls(extent_about(frame.centre, half), width, height)
        except ValueError:
            return cls(wanted, width, height)

    @property
    def _origin(self) -> Floats:
        return np.array([self.extent.x[0], self.extent.y[1]])

    @property
    def step(self) -> Floats:
        """One pixel right and one down, in the user's units."""
        (left, right), (bottom, top) = self.extent.x, self.extent.y
        return np.array([(right - left) / self.width, (bottom - top) / self.height])

    def to_pixels(self, points: ArrayLike) -> Floats:
        return (np.asarray(points, dtype=float) - self._origin) / self.step

    def to_user(self, pixels: ArrayLike) -> Floats:
        return np.asarray(pixels, dtype=float) * self.step + self._origin

    def rounded(self, values: ArrayLike) -> tuple[float, float]:
        """To a fraction of a pixel, so that drawn coordinates read well."""
        digits = 1 - np.ceil(np.log10(np.abs(self.step))).astype(int)
        x, y = np.asarray(values, dtype=float).tolist()
        return round(x, int(digits[0])), round(y, int(digits[1]))


def extent_about(centre: Floats, half: Floats) -> Extent:
    (left, bottom), (right, top) = (centre - half).tolist(), (centre + half).tolist()
    return Extent((left, right), (bottom, top))
