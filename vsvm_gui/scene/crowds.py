"""Telling when boxes are too crowded for outlines, and which view shows most of them."""

import numpy as np
from msgspec.structs import replace

from vsvm_gui.data.scaling import flattened, unflattened
from vsvm_gui.scene.display import BoxStyle, Extent
from vsvm_gui.scene.geometry import SampleArrays
from vsvm_gui.scene.model import Scene

BOX_STYLES: dict[BoxStyle, str] = {
    "auto": "Crosses when crowded",
    "outlines": "Outlines",
    "crosses": "Error-bar crosses",
}

# Outlines are a thicket when there are this many, and each runs into this many others on average.
_THICKET_BOXES, _THICKET_NEIGHBOURS = 40, 8
_BOXES_ASKED = 64  # enough for that average, and quick enough for a drag
_OUTLYING_SHARE = 0.03  # of the samples, at each end of an axis
_ROOM = 0.1
_SQUEEZED = 0.65  # of an axis's range


def is_thicket(arrays: SampleArrays) -> bool:
    """By the boxes' own size, so that the answer holds while the box size slides."""
    lo, hi = arrays.drawn_lo[arrays.is_box], arrays.drawn_hi[arrays.is_box]
    if len(lo) < _THICKET_BOXES:
        return False
    asked = np.linspace(0, len(lo) - 1, _BOXES_ASKED).astype(int)
    across, upwards = (
        (lo[asked, side, None] <= hi[:, side]) & (lo[:, side] <= hi[asked, side, None]) for side in (0, 1)
    )
    return bool((across & upwards).sum() / _BOXES_ASKED - 1 > _THICKET_NEIGHBOURS)


def has_crosses(scene: Scene, arrays: SampleArrays) -> bool:
    style = scene.overlays.boxes
    return is_thicket(arrays) if style == "auto" else style == "crosses" and bool(arrays.is_box.any())


def crowd_view(scene: Scene) -> Extent | None:
    """The bulk of a thicket that a few outliers squeeze into a corner. None for any other scene."""
    arrays, log = SampleArrays.of(scene), scene.axes.log
    if not is_thicket(arrays):
        return None
    low = np.quantile(flattened(arrays.drawn_lo, log), _OUTLYING_SHARE, axis=0)
    high = np.quantile(flattened(arrays.drawn_hi, log), 1 - _OUTLYING_SHARE, axis=0)
    home = flattened(np.transpose([scene.home.x, scene.home.y]), log)
    bulk = np.clip([low - _ROOM * (high - low), high + _ROOM * (high - low)], *home)
    share = np.ptp(bulk, axis=0) / np.ptp(home, axis=0)
    if not 1e-6 < share.min() < _SQUEEZED or share.prod() > _SQUEEZED**2:
        return None
    (left, bottom), (right, top) = unflattened(bulk, log).tolist()
    return Extent((left, right), (bottom, top))


def outliers_left_out(scene: Scene) -> int:
    """How many samples' marks lie outside the scene's view, if that is the crowd's."""
    if scene.view is None or scene.view != crowd_view(scene):
        return 0
    centres, (low, high) = SampleArrays.of(scene).centres, np.transpose([scene.view.x, scene.view.y])
    return int(((centres < low) | (centres > high)).any(axis=1).sum())


def with_crowd_in_view(scene: Scene) -> Scene:
    return replace(scene, view=scene.view or crowd_view(scene))
