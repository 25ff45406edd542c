"""What each panel shows of its plane, and in what shape."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vsvm_gui.export.text.outline import text_outline
from vsvm_gui.picture.overlays.annotations import (
    EMS_PER_SIDE,
    PADDING,
    Callout,
    annotations_shown,
    card_centre,
)
from vsvm_gui.scene.display import Extent
from vsvm_gui.scene.figure import FigureSettings, Font
from vsvm_gui.scene.geometry import SampleArrays, frame_of, probe_corners, solver_unit, widened
from vsvm_gui.scene.model import Axis, Scene
from vsvm_gui.solvers.arrays import Floats

_TALLEST, _FLATTEST = 0.2, 10.0
_BANDS = 1.6  # the aspect of up to three bands by score
_CLEARANCE = 0.05  # of half the view's longer side, round what a trimmed view keeps


@dataclass(frozen=True)
class Framing:
    extent: Extent
    aspect: float  # width over height
    view_side: tuple[float, float]  # as a Plot's


def plot_aspect(scene: Scene, extent: Extent, settings: FigureSettings) -> float:
    """Width over height. Unless it is set, that of the view as the solvers see it."""
    if scene.is_by_score:
        bands = len({(sample.label, sample.role) for sample in scene.samples}) + bool(scene.overlays.new_rows)
        return settings.aspect or (1.0 if scene.is_regression else _BANDS / max(1, bands / 3) ** 0.6)
    # A range that was widened to be shared keeps its shape, unless lengths along both axes must be equal.
    width, height = _half(scene, extent if scene.own_units else scene.view or scene.home).tolist()
    return settings.aspect or min(max(width / height, _TALLEST), _FLATTEST)


def shared_extents(scenes: Sequence[Scene]) -> list[Extent]:
    """Each scene's view. Axes of one name and of much the same range are widened to match, and so shared."""

    def span(axis: Axis, all_axes: list[Axis]) -> tuple[float, float]:
        ranges = [other.range for other in all_axes if (other.name, other.log) == (axis.name, axis.log)]
        low, high = min(low for low, _ in ranges), max(high for _, high in ranges)
        return (low, high) if all(end - start >= (high - low) / 2 for start, end in ranges) else axis.range

    xs, ys = [scene.axes.x for scene in scenes], [scene.axes.y for scene in scenes]
    return [scene.view or Extent(span(scene.axes.x, xs), span(scene.axes.y, ys)) for scene in scenes]


def framings(scenes: Sequence[Scene], settings: FigureSettings, room: float | None = None) -> list[Framing]:
    """On a page that they fill, `room` is the aspect of a plot's place, once that is known."""
    found, extents = [], shared_extents(scenes)
    for scene, extent in zip(scenes, extents, strict=True):
        aspect = plot_aspect(scene, extent, settings)
        if scene.is_by_score:  # its extent comes with the solution, and can take any shape
            aspect = (settings.fills_page and room) or aspect
            found.append(Framing(extent, aspect, (min(1, 1 / aspect), min(1, aspect))))
            continue
        if settings.fills_page:
            # Panels with one view get one answer, so that they still share their axes.
            alike = [other for other, own in zip(scenes, extents, strict=True) if own == extent]
            extent, aspect = _filling(alike, extent, room, settings.font)
        across, upwards = (_half(scene, scene.view or scene.home).min() / _half(scene, extent)).tolist()
        found.append(Framing(extent, aspect, (across, upwards)))
    return found


def _half(scene: Scene, extent: Extent) -> Floats:
    """Half its sides, in the solvers' units."""
    return frame_of(extent, scene.axes.log).half / solver_unit(scene)


def _filling(scenes: Sequence[Scene], view: Extent, room: float | None, font: Font) -> tuple[Extent, float]:
    """The view without its empty ends, widened as the window widens it. No sample comes into view by that."""
    first = scenes[0]
    frame, half = frame_of(view, first.axes.log), _half(first, view)
    kept = np.vstack([_kept(scene, view, font) for scene in scenes])
    square = half.min() / half
    ends = [np.minimum(kept.min(axis=0), -square), np.maximum(kept.max(axis=0), square)]
    trimmed = Extent(*map(tuple, frame.to_user(np.clip(ends, -1, 1)).T.tolist()))
    trimmed = view if np.isclose(np.abs(ends).clip(max=1), 1).all() else trimmed
    if room is None:
        return trimmed, float(np.divide(*_half(first, trimmed)))
    wide = widened(trimmed, solver_unit(first), room, first.axes.log)
    uncovers = any((_in_view(scene, wide) > _in_view(scene, view)).any() for scene in scenes)
    return trimmed if uncovers else wide, room


def _in_view(scene: Scene, extent: Extent) -> np.ndarray:
    samples, (low, high) = SampleArrays.of(scene), np.array([extent.x, extent.y]).T
    return np.asarray(((samples.hi >= low) & (samples.lo <= high)).all(axis=1))


def _kept(scene: Scene, view: Extent, font: Font) -> Floats:
    """Points that must stay in view, which is [−1, 1]² here."""
    frame, half, samples = frame_of(view, scene.axes.log), _half(scene, view), SampleArrays.of(scene)
    if scene.overlays.new_rows or scene.overlays.line:
        return np.array([(-1.0, -1.0), (1.0, 1.0)])
    probe = [probe_corners(scene)] if scene.overlays.probe else []
    places = [frame.to_unit(each) for each in (samples.lo, samples.hi, *probe)]
    em = 2 * half.min() / EMS_PER_SIDE
    for shown in annotations_shown(scene, samples).values():
        if not isinstance(shown, Callout):
            places.append(frame.to_unit([shown.tail, shown.head]))
            continue
        card = (text_outline(shown.text, shown.formulas, font).size / 2 + PADDING) * em
        anchor = frame.to_unit(shown.anchor) * half
        centre = card_centre(anchor, np.array(shown.offset), card, em, np.array([-half, half]))
        if centre is not None:
            places.append(np.array([centre - card, centre + card]) / half)
    home = frame.to_unit(np.array([scene.home.x, scene.home.y]).T)
    return np.vstack([home, np.vstack(places) - _CLEARANCE, np.vstack(places) + _CLEARANCE])
