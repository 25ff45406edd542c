"""What lies under the pointer."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from vsvm_gui.scene.edits.adversary import true_places
from vsvm_gui.scene.geometry import SampleArrays, probe_corners
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.ui.canvas.projection import Projection

# A handle moves the low (−1) or high (+1) side on each axis, or leaves the axis alone (0).
HANDLES = [(-1, -1), (1, -1), (1, 1), (-1, 1), (0, -1), (1, 0), (0, 1), (-1, 0)]

LinePart = Literal["start", "end", "margin", "body"]
_GRIPS: tuple[LinePart, ...] = "start", "end", "margin", "margin"


@dataclass(frozen=True, eq=False)
class Hits:
    arrays: SampleArrays
    projection: Projection
    reach: float  # in pixels
    grips: Floats  # of the student's line, if there is one, in the order of _GRIPS

    def line_part_at(self, pixel: Floats) -> LinePart | None:
        """A grip goes before a sample's mark, and that before the rest of the line and of its margins."""
        if not len(self.grips):
            return None
        grips = self.projection.to_pixels(self.grips)
        if (distances := np.hypot(*(grips - pixel).T)).min() <= self.reach:
            return _GRIPS[int(distances.argmin())]
        (dx, dy), offsets = grips[1] - grips[0], grips[1:] - pixel
        across = np.abs(offsets @ (dy, -dx)) / max(float(np.hypot(dx, dy)), 1e-9)
        if across.min() > 0.7 * self.reach or self.mark_at(pixel) is not None:
            return None
        return "body" if across.argmin() == 0 else "margin"

    def true_point_at(self, pixel: Floats, scene: Scene) -> int | None:
        """The sample whose true point is nearest, within reach."""
        indices, places = true_places(scene, self.arrays)
        distances = np.hypot(*(self.projection.to_pixels(places) - pixel).T)
        return int(indices[distances.argmin()]) if (distances <= self.reach).any() else None

    def _corners(self) -> tuple[Floats, Floats]:
        arrays = self.arrays
        ends = self.projection.to_pixels(
            [np.minimum(arrays.lo, arrays.drawn_lo), np.maximum(arrays.hi, arrays.drawn_hi)]
        )
        return ends.min(axis=0), ends.max(axis=0)

    def mark_at(self, pixel: Floats) -> int | None:
        """The nearest point or box centre within reach."""
        return self.nearest(self.arrays.centres, pixel)

    def nearest(self, points: Floats, pixel: Floats) -> int | None:
        distances = np.hypot(*(self.projection.to_pixels(points) - pixel).T)
        return int(distances.argmin()) if (distances <= self.reach).any() else None

    def sample_at(self, pixel: Floats) -> int | None:
        """A mark, or else the smallest box that holds the pixel."""
        if (index := self.mark_at(pixel)) is not None:
            return index
        low, high = self._corners()
        inside = ((low - self.reach / 2 <= pixel) & (pixel <= high + self.reach / 2)).all(axis=1)
        return int(np.where(inside, (high - low).sum(axis=1), np.inf).argmin()) if inside.any() else None

    def samples_within(self, a: Floats, b: Floats) -> list[int]:
        centres = self.projection.to_pixels(self.arrays.centres)
        return np.flatnonzero(
            ((np.minimum(a, b) <= centres) & (centres <= np.maximum(a, b))).all(axis=1)
        ).tolist()

    def handles(self, selection: frozenset[int]) -> Floats:
        """Pixels, in the order of HANDLES. Only a box selected alone has any."""
        if len(selection) != 1 or not self.arrays.is_box[index := next(iter(selection))]:
            return np.empty((0, 2))
        lo, hi = self.projection.to_pixels([self.arrays.drawn_lo[index], self.arrays.drawn_hi[index]])
        return (lo + hi) / 2 + np.array(HANDLES) * (hi - lo) / 2

    def probe_handle(self, scene: Scene) -> Floats:
        """Its pixel, if there is a probe: the box's upper right corner, or just beside a point."""
        if scene.overlays.probe is None:
            return np.empty((0, 2))
        aside = 0 if any(scene.overlays.probe_size) else 2 * self.reach
        return self.projection.to_pixels(probe_corners(scene)[1:]) + aside * np.array([1, -1])

    def is_probe_handle(self, pixel: Floats, scene: Scene) -> bool:
        return bool((np.abs(self.probe_handle(scene) - pixel).max(axis=1) <= 0.7 * self.reach).any())

    def handle_at(self, pixel: Floats, selection: frozenset[int]) -> tuple[int, int] | None:
        distances = np.abs(self.handles(selection) - pixel).max(axis=1, initial=0)
        return HANDLES[int(distances.argmin())] if (distances <= 0.7 * self.reach).any() else None
