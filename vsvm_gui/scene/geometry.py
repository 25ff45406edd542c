"""A scene's samples as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vsvm_gui.data.features import Cell, Feature, Rows
from vsvm_gui.data.scaling import Frame, flattened, unflattened
from vsvm_gui.scene.display import Extent
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers

LogAxes = tuple[bool, bool]


def frame_of(extent: Extent, log: LogAxes = (False, False)) -> Frame:
    """Maps the extent to [−1, 1]²."""
    return Frame.of([extent.x, extent.y], log)


def solver_unit(scene: Scene) -> Floats:
    """The lengths along the two axes that the solvers see as equal."""
    return np.ones(2) if scene.own_units else frame_of(scene.home, scene.axes.log).half


def extent_about(centre: Floats, half: Floats, log: LogAxes) -> Extent:
    (left, bottom), (right, top) = unflattened([centre - half, centre + half], log).tolist()
    return Extent((left, right), (bottom, top))


def widened(extent: Extent, unit: Floats, aspect: float, log: LogAxes) -> Extent:
    """The least extent round this one in which `unit` is square, on a plot of this width over height."""
    frame, size = frame_of(extent, log), np.array([aspect, 1.0])
    half = (frame.half / unit / size).max() * size * unit
    # A quantity that is never negative gets the spare room above it, and no negative ticks.
    is_positive = (np.array([extent.x[0], extent.y[0]]) >= 0) & ~np.array(log)
    try:
        return extent_about(np.where(is_positive, np.maximum(frame.centre, half), frame.centre), half, log)
    except ValueError:  # floating point ends there
        return extent


def columns_of(scene: Scene, places: Sequence[int]) -> list[list[Cell]]:
    """The samples' cells of these features. On an axis, a gap that still lies where it was put is a gap."""
    samples, sides, columns = scene.samples, scene.sides, []
    for place in places:
        cells: list[Cell] = [s.values[place] if s.values else None for s in samples]
        if place in sides:
            shown = [s.x for s in samples] if sides[place] == "x" else [s.y for s in samples]
            fill = scene.features[place].fill if scene.features else None
            gaps = (s.values and cell is None for s, cell in zip(samples, cells, strict=True))
            cells = [None if gap and at == fill else at for gap, at in zip(gaps, shown, strict=True)]
        columns.append(cells)
    return columns


def scene_rows(scene: Scene, places: Sequence[int] | None = None) -> Rows:
    """Every sample's values of these features, by default those that the model trains on."""
    places, features = scene.trained_places if places is None else places, scene.all_features
    return Rows.of([features[place] for place in places], columns_of(scene, places))


def new_rows_of(scene: Scene, chosen: Sequence[int] | None = None) -> Rows:
    """The new rows, or some of them, in the features that the model trains on."""
    rows, places, features = scene.overlays.new_rows, scene.trained_places, scene.all_features
    cells = rows if chosen is None else [rows[index] for index in chosen]
    return Rows.of([features[place] for place in places], [[row[place] for row in cells] for place in places])


def group_indices(scene: Scene) -> Integers:
    """Each sample's index into `Scene.groups`."""
    group_of = {label: index for index, group in enumerate(scene.groups) for label in group.labels}
    return np.array([group_of[sample.label] for sample in scene.samples], dtype=np.intp)


def resized(lo: Floats, hi: Floats, scale: float | Floats) -> tuple[Floats, Floats]:
    """Boxes grown or shrunk about their centres."""
    centres, radii = (lo + hi) / 2, (hi - lo) / 2 * scale
    return centres - radii, centres + radii


@dataclass(frozen=True, eq=False)
class SampleArrays:
    """On the two axes, in the user's units. `lo` and `hi`, of shape (n, 2), are scaled by `box_scale`."""

    lo: Floats
    hi: Floats
    drawn_lo: Floats
    drawn_hi: Floats
    centres: Floats  # as the eye sees them, on a logarithmic axis too
    groups: Integers  # index into Scene.groups
    is_test: Booleans

    @classmethod
    def of(cls, scene: Scene) -> "SampleArrays":
        samples, log = scene.samples, scene.axes.log
        drawn = Rows.of([Feature("x"), Feature("y")], [[s.x for s in samples], [s.y for s in samples]])
        is_test = np.array([sample.role == "test" for sample in samples], dtype=bool)
        lo, hi, flat = drawn.lo, drawn.hi, (flattened(drawn.lo, log), flattened(drawn.hi, log))
        centres = np.where(lo == hi, lo, unflattened((flat[0] + flat[1]) / 2, log))
        if scene.model.box_scale != 1:
            scales = np.where(is_test, 1.0, scene.model.box_scale)[:, None]
            lo, hi = (unflattened(ends, log) for ends in resized(*flat, scales))
        return cls(lo, hi, drawn.lo, drawn.hi, centres, group_indices(scene), is_test)

    def __getitem__(self, chosen: Integers | Booleans) -> "SampleArrays":
        return SampleArrays(**{name: array[chosen] for name, array in vars(self).items()})

    @property
    def is_box(self) -> Booleans:
        return np.logical_or(*(self.drawn_hi > self.drawn_lo).T)


def probe_corners(scene: Scene) -> Floats:
    """The lower left and upper right corner of the probe, in the user's units."""
    centre, size = (
        flattened(scene.overlays.probe or (0, 0), scene.axes.log),
        np.array(scene.overlays.probe_size),
    )
    return unflattened([centre - size, centre + size], scene.axes.log)
