"""Boxes as error-bar crosses, for a crowd in which outlines would hide everything."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from vsvm_gui.data.scaling import flattened, unflattened
from vsvm_gui.picture.model import Marks, Rectangles, Region, Shape
from vsvm_gui.scene.crowds import has_crosses
from vsvm_gui.scene.geometry import LogAxes, SampleArrays
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.arrays import Floats


def as_drawn(shapes: Iterable[Shape], scene: Scene, arrays: SampleArrays) -> list[Shape]:
    """The shapes, in the scene's manner of drawing boxes."""
    if not has_crosses(scene, arrays):
        return list(shapes)
    # Marks now carry the picture, so they shrink less in a crowd than they do among outlines.
    size = float(np.clip(round((80 / len(arrays.lo)) ** 0.25, 1), 0.5, 1.0))
    return [crossed for shape in shapes for crossed in _among_crosses(shape, scene.axes.log, size)]


def _among_crosses(shape: Shape, log: LogAxes, size: float) -> Iterator[Shape]:
    match shape:
        case Rectangles(role="box" | "test-box"):
            yield _bars(shape, _centres(shape, log))
        case Rectangles(role="wrong-box"):
            points, scales = _centres(shape, log), np.full(len(shape.lo), size)
            yield Marks(
                role="wrong-cross", legend=shape.legend, points=points, scales=scales, nearness=shape.nearness
            )
        case Marks(role="box-label"):
            yield replace(shape, role="sample", scales=np.full(len(shape.points), size))
        case Marks(role="worst"):
            yield replace(shape, role="crowded-worst", scales=np.full(len(shape.points), size))
        case Region(role="overlap"):
            yield replace(shape, role="crowded-overlap")
        case Shape(role="least" | "drawn-box"):
            return
        case _:
            yield shape


def _centres(boxes: Rectangles, log: LogAxes) -> Floats:
    return unflattened((flattened(boxes.lo, log) + flattened(boxes.hi, log)) / 2, log)


def _bars(boxes: Rectangles, centres: Floats) -> Rectangles:
    """Each bar is a rectangle with no thickness."""
    lo, hi = (
        np.vstack([np.where(along, ends, centres) for along in np.eye(2)]) for ends in (boxes.lo, boxes.hi)
    )
    nearness = None if boxes.nearness is None else np.tile(boxes.nearness, 2)
    return replace(boxes, role="cross", weight=1.0, lo=lo, hi=hi, nearness=nearness)
