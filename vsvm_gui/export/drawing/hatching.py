"""Hatching as plain lines. matplotlib's own patterns differ between formats and ignore the font size."""

from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.legend import Legend
from matplotlib.legend_handler import HandlerPatch
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Bbox, IdentityTransform, TransformedPath

from vsvm_gui.picture.theme import HATCH_SPACING, HATCH_WIDTH, Look
from vsvm_gui.solvers.arrays import Floats

THINNEST = 0.3  # points; journals refuse lines under a quarter of a point

_LINES_AT_ONCE = 100  # Agg gives up on a path that crosses too many pixels


def hatch_lines(box: Bbox, degrees: float, spacing: float) -> Floats:
    """Parallel segments that fill a box and end on its sides; shape (k, 2, 2)."""
    angle = np.radians(degrees)
    along, across = np.array([np.cos(angle), np.sin(angle)]), np.array([-np.sin(angle), np.cos(angle)])
    centre, half = box.get_points().mean(axis=0), np.abs(box.size) / 2
    reach = np.ceil(half @ np.abs(across) / spacing)
    through = np.outer((np.arange(-reach, reach) + 0.5) * spacing, across)
    with np.errstate(divide="ignore", invalid="ignore"):
        crossings = np.sort([(-half - through) / along, (half - through) / along], axis=0)
    ends = np.column_stack([crossings[0].max(axis=1), crossings[1].min(axis=1)])
    inside = ends[:, 0] < ends[:, 1]
    return centre + through[inside, None] + ends[inside, :, None] * along


class HatchedPatch(PathPatch):
    def __init__(self, path: Path, look: Look, scale: float, **properties: Any) -> None:
        super().__init__(path, **properties)
        self._look, self._scale = look, scale

    def specimen(self, box: Bbox) -> "HatchedPatch":
        return HatchedPatch(Path(box.corners()[[0, 1, 3, 2, 0]], closed=True), self._look, self._scale)

    def draw(self, renderer: RendererBase) -> None:
        super().draw(renderer)
        outline, transform = self.get_path(), self.get_transform()
        box = self.get_clip_box() or outline.get_extents(transform)
        if not self.get_visible() or self._look.hatch_colour is None:
            return
        pen = renderer.new_gc()
        pen.set_foreground(self._look.hatch_colour)
        pen.set_linewidth(max(THINNEST, HATCH_WIDTH * self._scale))
        pen.set_snap(False)
        pen.set_clip_path(TransformedPath(outline, transform))
        spacing = np.asarray(renderer.points_to_pixels(HATCH_SPACING * self._scale)).item()
        for degrees in self._look.hatch:
            lines = hatch_lines(box, degrees, spacing)
            for start in range(0, len(lines), _LINES_AT_ONCE):
                ends = lines[start : start + _LINES_AT_ONCE].reshape(-1, 2)
                path = Path(ends, np.resize([Path.MOVETO, Path.LINETO], len(ends)))
                renderer.draw_path(pen, path, IdentityTransform())
        pen.restore()


def _legend_patch(
    orig_handle: HatchedPatch, xdescent: float, ydescent: float, width: float, height: float, **_: Any
) -> HatchedPatch:
    return orig_handle.specimen(Bbox.from_bounds(-xdescent, -ydescent, width, height))


# So that a user's own `ax.legend()` shows the hatching too.
Legend.update_default_handler_map({HatchedPatch: HandlerPatch(_legend_patch)})
