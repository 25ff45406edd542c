"""A scene's samples as arrays, and the map between the user's units and the solvers'."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.scene.display import Extent
from vsvm_gui.scene.model import Scene, bounds
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers


@dataclass(frozen=True, eq=False)
class Frame:
    """Maps an extent to [−1, 1]²."""

    centre: Floats
    half: Floats

    @classmethod
    def of(cls, extent: Extent) -> "Frame":
        low, high = np.array([extent.x, extent.y], dtype=float).T
        return cls((low + high) / 2, (high - low) / 2)

    def to_unit(self, points: ArrayLike, axis: int | slice = slice(None)) -> Floats:
        return (np.asarray(points, dtype=float) - self.centre[axis]) / self.half[axis]

    def to_user(self, points: ArrayLike, axis: int | slice = slice(None)) -> Floats:
        return np.asarray(points, dtype=float) * self.half[axis] + self.centre[axis]


@dataclass(frozen=True, eq=False)
class SampleArrays:
    """In the user's units. `lo` and `hi`, of shape (n, 2), are the boxes as scaled by `box_scale`."""

    lo: Floats
    hi: Floats
    drawn_lo: Floats
    drawn_hi: Floats
    groups: Integers  # index into Scene.groups

    @classmethod
    def of(cls, scene: Scene) -> "SampleArrays":
        ends = np.array([bounds(s.x) + bounds(s.y) for s in scene.samples], dtype=float).reshape(-1, 4)
        lo, hi = ends[:, ::2], ends[:, 1::2]
        centres, radii = (lo + hi) / 2, (hi - lo) / 2 * scene.model.box_scale
        scaled = (lo, hi) if scene.model.box_scale == 1 else (centres - radii, centres + radii)
        group_of = {label: index for index, group in enumerate(scene.groups) for label in group.labels}
        groups = np.array([group_of[sample.label] for sample in scene.samples], dtype=np.intp)
        return cls(scaled[0], scaled[1], lo, hi, groups)

    @property
    def centres(self) -> Floats:
        return (self.lo + self.hi) / 2

    @property
    def is_box(self) -> Booleans:
        return np.logical_or(*(self.drawn_hi > self.drawn_lo).T)
