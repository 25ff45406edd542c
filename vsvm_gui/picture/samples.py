"""The samples as shapes. They need no solver, so they follow the mouse at once."""

from dataclasses import replace

import numpy as np

from vsvm_gui.picture.model import Marks, Rectangles, Shape
from vsvm_gui.scene.geometry import SampleArrays
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.arrays import Floats


def crowd_weight(sample_count: int) -> float:
    """Marks shrink and boxes fade in a crowded scene, so that they do not hide the result."""
    return float(np.clip(round((60 / max(1, sample_count)) ** 0.35, 1), 0.4, 1.0))


def crowd_scales(sample_count: int, marks: int) -> Floats:
    return np.full(marks, crowd_weight(sample_count))


def boxes_among(
    arrays: SampleArrays, chosen: np.ndarray, role: str, legend: str = "", group: int = 0
) -> Rectangles:
    weight = crowd_weight(len(arrays.lo))
    return Rectangles(
        role=role, group=group, legend=legend, weight=weight, lo=arrays.lo[chosen], hi=arrays.hi[chosen]
    )


def _fill_opacity(arrays: SampleArrays) -> float:
    """Fills add up where boxes pile up. A deep pile has none, and leaves the result visible."""
    if not arrays.is_box.any():
        return 1.0
    spread = arrays.hi.max(axis=0) - arrays.lo.min(axis=0)
    depth = ((arrays.hi - arrays.lo) / np.where(spread > 0, spread, 1)).prod(axis=1).sum()
    return 0.0 if depth > 4 else min(1.0, round(0.7 / max(float(depth), 0.1), 1))


def sample_shapes(scene: Scene, arrays: SampleArrays) -> list[Shape]:
    shapes: list[Shape] = []
    for index, group in enumerate(scene.groups):
        members = arrays.groups == index
        boxes, points = members & arrays.is_box, members & ~arrays.is_box
        name = "" if scene.is_regression else group.name
        for role, chosen in (("sample", points), ("box-label", boxes & (not scene.is_regression))):
            scales = crowd_scales(len(members), int(chosen.sum()))
            shapes.append(
                Marks(role=role, group=index, legend=name, points=arrays.centres[chosen], scales=scales)
            )
        shapes.append(replace(boxes_among(arrays, boxes, "box", group=index), opacity=_fill_opacity(arrays)))
        if scene.model.box_scale != 1:
            lo, hi = arrays.drawn_lo[boxes], arrays.drawn_hi[boxes]
            shapes.append(
                Rectangles(role="drawn-box", group=index, weight=crowd_weight(len(boxes)), lo=lo, hi=hi)
            )
    return shapes
