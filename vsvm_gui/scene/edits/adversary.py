"""Being the adversary: where in its box each sample's true point is put.

A place is kept as fractions of the box's sides, so that it stays in a box that is moved or resized.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from vsvm_gui.data.scaling import flattened, unflattened
from vsvm_gui.scene.edits import with_overlays
from vsvm_gui.scene.geometry import SampleArrays
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import Svm
from vsvm_gui.solvers.arrays import Floats, Integers

_DIGITS = 6


def allows_adversary(scene: Scene) -> bool:
    is_ordinary = scene.model.has_adversary and scene.model.kernel in Svm.kernels
    return is_ordinary and scene.box_count > 0 and not scene.is_by_score


def has_adversary(scene: Scene) -> bool:
    return scene.overlays.adversary and allows_adversary(scene)


def fractions(scene: Scene, columns: int) -> Floats:
    """Of every sample, along x, y and the solvers' further columns. A point not yet placed is central."""
    shares = np.full((len(scene.samples), columns), 0.5)
    for own, placed in zip(shares, scene.overlays.true_points, strict=False):
        own[: len(placed)] = placed[:columns]
    return shares


def true_places(scene: Scene, arrays: SampleArrays) -> tuple[Integers, Floats]:
    """The samples that have a true point to drag, and where those lie on the two axes."""
    if not has_adversary(scene):
        return np.empty(0, np.intp), np.empty((0, 2))
    log, indices = scene.axes.log, np.flatnonzero((arrays.hi > arrays.lo).any(axis=1) & ~arrays.is_test)
    lo, hi = flattened(arrays.lo[indices], log), flattened(arrays.hi[indices], log)
    return indices, unflattened(lo + fractions(scene, 2)[indices] * (hi - lo), log)


def with_true_place(scene: Scene, arrays: SampleArrays, index: int, place: tuple[float, float]) -> Scene:
    """At the nearest place in its box. Further features stay as they are."""
    log, placed = scene.axes.log, scene.overlays.true_points
    lo, hi, at = flattened([arrays.lo[index], arrays.hi[index], place], log)
    further = placed[index][2:] if index < len(placed) else ()
    return with_fractions(scene, {index: (*fractions_of(at, lo, hi).tolist(), *further)})


def fractions_of(points: Floats, lo: Floats, hi: Floats) -> Floats:
    return (
        np.divide(points - lo, hi - lo, out=np.full(lo.shape, 0.5), where=hi > lo).clip(0, 1).round(_DIGITS)
    )


def with_fractions(scene: Scene, placed: Mapping[int, Sequence[float]]) -> Scene:
    rows = {**dict(enumerate(scene.overlays.true_points)), **placed}
    count = min(len(scene.samples), max(rows, default=-1) + 1)
    return with_overlays(scene, true_points=tuple(tuple(rows.get(index, ())) for index in range(count)))
