"""Annotations as the canvas and the export both draw them.

They are anchored in the user's units and sized in font sizes (`em`), so the painter places them on its own
surface: the functions here take that surface's coordinates. The font size is a share of the view's shorter
side, so that a note covers the same data in the window and in a figure of any size.
"""

from dataclasses import dataclass

import numpy as np

from vsvm_gui.scene.annotations import AnnotationKey, Text
from vsvm_gui.scene.geometry import SampleArrays
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.arrays import Floats

EMS_PER_SIDE = 28
# In font sizes.
PADDING = 0.25  # of the card behind a text
LEADER_WIDTH = 0.06
_LEADER_GAP = 0.5
_SHAFT, _HEAD_WIDTH, _HEAD_LENGTH = 0.13, 0.62, 0.9

CARD_OPACITY = 0.85


@dataclass(frozen=True)
class Callout:
    """Text centred `offset` from its anchor. If that is anywhere else, a line joins them."""

    text: str
    anchor: tuple[float, float]
    offset: tuple[float, float] = (0.0, 0.0)  # as a Note's
    formulas: bool = False  # the text was typed
    is_bare: bool = False  # with no card behind it
    size: float = 1.0  # a factor on the font size


@dataclass(frozen=True)
class Pointing:
    """An arrow."""

    tail: tuple[float, float]
    head: tuple[float, float]


def annotations_shown(
    scene: Scene, arrays: SampleArrays | None = None
) -> dict[AnnotationKey, Callout | Pointing]:
    """Back to front: the arrows lie under all text. The view by score has only the notes, at its `arrays`."""
    shown: dict[AnnotationKey, Callout | Pointing] = {}
    for index, each in enumerate(scene.annotations):
        # A logarithmic axis has no place for 0 or less.
        if not (each.parked_on or scene.is_by_score) and (np.array(each.places)[:, scene.axes.log] > 0).all():
            shown["annotation", index] = (
                Callout(each.text, each.at, formulas=True)
                if isinstance(each, Text)
                else Pointing(*each.places)
            )
    notes = {index: sample.note for index, sample in enumerate(scene.samples) if sample.note}
    is_placed = not scene.is_by_score or (arrays is not None and len(arrays.centres) == len(scene.samples))
    if notes and is_placed and "samples" not in scene.overlays.hidden:
        centres = (arrays or SampleArrays.of(scene)).centres
        for index, note in notes.items():
            shown["note", index] = Callout(
                note.text, tuple(centres[index].tolist()), note.offset, formulas=True
            )
    return dict(sorted(shown.items(), key=lambda entry: isinstance(entry[1], Callout)))


def card_centre(anchor: Floats, offset: Floats, half: Floats, em: float, plot: Floats) -> Floats | None:
    """Clear of the anchor's mark, and moved into the plot, whose corners are the rows of `plot`.

    None if the anchor is out of view.
    """
    low, high = plot
    if not ((low <= anchor) & (anchor <= high)).all():
        return None
    offset = offset * EMS_PER_SIDE * em
    if offset.any():
        offset = offset / min(1.0, float((np.abs(offset) / (half + _LEADER_GAP * em)).max()))
    spare = np.maximum(0, (high - low) / 2 - half)
    return np.clip(anchor + offset, (low + high) / 2 - spare, (low + high) / 2 + spare)


def leader(anchor: Floats, centre: Floats, half: Floats, em: float) -> Floats | None:
    """From the card's nearest point to just short of the anchor's mark, if that is any way at all."""
    start = np.clip(anchor, centre - half, centre + half)
    length = float(np.hypot(*(anchor - start)))
    if length <= 1.2 * _LEADER_GAP * em:
        return None
    return np.array([start, anchor + (start - anchor) * _LEADER_GAP * em / length])


def arrow_outline(tail: Floats, head: Floats, em: float, plot: Floats) -> Floats:
    """Its seven corners. What lies far outside the plot is cut off, since renderers overflow on it."""
    length = max(float(np.hypot(*(head - tail))), 1e-9)
    along = (head - tail) / length
    middle, reach = float((plot.mean(axis=0) - tail) @ along), 2 * float(np.hypot(*np.ptp(plot, axis=0)))
    start, end = np.clip([0, length], middle - reach, middle + reach)
    em = min(em, length / _HEAD_LENGTH)
    neck = end - _HEAD_LENGTH * em
    side = np.array([(start, _SHAFT), (neck + 0.15 * em, _SHAFT), (neck, _HEAD_WIDTH)]) * (1, em / 2)
    corners = np.vstack([side, (end, 0), side[::-1] * (1, -1)]) @ np.array([along, (-along[1], along[0])])
    return np.clip(tail + corners, plot[0] - 2 * reach, plot[1] + 2 * reach)
