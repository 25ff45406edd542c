"""The samples as shapes. They need no solver, so they follow the mouse at once."""

from dataclasses import replace

import numpy as np

from vsvm_gui.picture.crosses import as_drawn
from vsvm_gui.picture.model import Marks, Rectangles, Shape
from vsvm_gui.scene.geometry import SampleArrays
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.arrays import Booleans, Floats


def crowd_weight(sample_count: int) -> float:
    """Marks shrink and boxes fade in a crowded scene, so that they do not hide the result."""
    return min(max(round((60 / max(1, sample_count)) ** 0.35, 1), 0.4), 1.0)


def crowd_scales(sample_count: int, marks: int) -> Floats:
    return np.full(marks, crowd_weight(sample_count))


def boxes_among(
    arrays: SampleArrays,
    chosen: np.ndarray,
    role: str,
    legend: str = "",
    group: int = 0,
    nearness: Floats | None = None,
) -> Rectangles:
    """`nearness` is that of all `arrays` to the slice."""
    lo, hi, weight = arrays.lo[chosen], arrays.hi[chosen], crowd_weight(len(arrays.lo))
    near = None if nearness is None else nearness[chosen]
    return Rectangles(role=role, group=group, legend=legend, weight=weight, lo=lo, hi=hi, nearness=near)


def marks_among(
    arrays: SampleArrays,
    chosen: np.ndarray,
    role: str,
    legend: str = "",
    group: int = 0,
    nearness: Floats | None = None,
    mark: int | None = None,
) -> Marks:
    points, near = arrays.centres[chosen], None if nearness is None else nearness[chosen]
    scales = crowd_scales(len(arrays.lo), len(points))
    return Marks(
        role=role, group=group, mark=mark, legend=legend, points=points, scales=scales, nearness=near
    )


def _fill_opacity(arrays: SampleArrays) -> float:
    """Fills add up where boxes pile up. A deep pile has none, and leaves the result visible."""
    if not arrays.is_box.any():
        return 1.0
    spread = arrays.hi.max(axis=0) - arrays.lo.min(axis=0)
    depth = ((arrays.hi - arrays.lo) / np.where(spread > 0, spread, 1)).prod(axis=1).sum()
    return 0.0 if depth > 4 else min(1.0, round(0.7 / max(float(depth), 0.1), 1))


def class_looks(scene: Scene) -> dict[str, tuple[int, int]]:
    """Each class's group, which gives its colour, and its mark, which is its own even among "the rest"."""
    members = [
        (label, index)
        for index, group in enumerate(scene.groups)
        for label in group.labels
        if label is not None
    ]
    return {label: (group, mark) for mark, (label, group) in enumerate(members)}


def _classes_in(scene: Scene, index: int, members: Booleans) -> list[tuple[str, int | None, Booleans]]:
    """The name, mark and samples of each class of one group."""
    group = scene.groups[index]
    if scene.is_regression or len(group.labels) == 1:
        return [("" if scene.is_regression else group.name, None, members)]
    labels, looks = np.array([sample.label for sample in scene.samples], dtype=object), class_looks(scene)
    return [(label, looks[label][1], labels == label) for label in group.labels if label is not None]


def sample_shapes(scene: Scene, arrays: SampleArrays, nearness: Floats | None = None) -> list[Shape]:
    shapes: list[Shape] = []
    is_box, is_test, opacity = arrays.is_box, arrays.is_test, _fill_opacity(arrays)
    for index in range(len(scene.groups)):
        members = arrays.groups == index
        for name, mark, own in _classes_in(scene, index, members):
            for role, legend, chosen in (
                ("sample", name, own & ~is_test & ~is_box),
                ("box-label", name, own & ~is_test & is_box & (not scene.is_regression)),
                ("test-sample", "Test sample", own & is_test),
            ):
                if chosen.any():
                    shapes.append(marks_among(arrays, chosen, role, legend, index, nearness, mark))
        if not is_box.any():
            continue
        boxes = members & ~is_test & is_box
        shapes.append(replace(boxes_among(arrays, boxes, "box", "", index, nearness), opacity=opacity))
        shapes.append(boxes_among(arrays, members & is_test & is_box, "test-box", "", index, nearness))
        if scene.model.box_scale != 1:
            drawn = boxes_among(arrays, boxes, "drawn-box", "", index, nearness)
            shapes.append(replace(drawn, lo=arrays.drawn_lo[boxes], hi=arrays.drawn_hi[boxes]))
    return as_drawn(shapes, scene, arrays)
