"""What a file that is meant for other people carries: an image, a lesson or a hand-out.

A field goes along only if `FIELDS` lets it, so a new one stays at home until it is ruled on there.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import fields, replace

from vsvm_gui.data.features import Cell
from vsvm_gui.data.values import bounds
from vsvm_gui.scene.display import Extent, Overlays
from vsvm_gui.scene.edits.adversary import has_adversary
from vsvm_gui.scene.edits.automatic import with_present_choices
from vsvm_gui.scene.edits.features import all_rows, as_pictured, with_only, with_rows
from vsvm_gui.scene.figure import FigureSettings
from vsvm_gui.scene.goals import Homework
from vsvm_gui.scene.model import Sample, Scene
from vsvm_gui.scene.settings import METHODS

Part = TypeVar("Part", bound=Struct)


@dataclass(frozen=True)
class Ruling:
    """The fields of one record, as names between spaces."""

    shown: str = ""  # a picture shows it, or it only says how the picture is made
    needed: str = ""  # no picture shows it, but whoever works with the scene needs it
    private: str = ""  # never leaves


FIELDS: dict[type[Struct], Ruling] = {
    Scene: Ruling(
        shown="axes features on_axes train_on own_units classes samples model view slice_through overlays "
        "annotations origin imported automatic",
        needed="task locked homework",
        private="unplaced figure panels",  # an image gets its own figure and panels back
    ),
    Sample: Ruling(shown="x y label role values note", needed="subject"),
    Overlays: Ruling(
        shown="hidden probe probe_size new_rows reliability_map check_assumption concept compare "
        "round boxes step w shading bump line grid fan adversary true_points probed_row slice"
    ),
    Homework: Ruling(needed="goals question", private="own_copy name answer"),
}


def shared(scene: Scene, also: Iterable[str] = ()) -> Scene:
    """With the same picture and model, but no column or row that they do not need, and nothing private.

    `also` names further columns that its reader is to choose.
    """
    scene = _with_columns(with_present_choices(scene), {*used_columns(scene), *also})
    scene = _without_unused_classes(scene)
    homework, overlays = _allowed(scene.homework or Homework()), _allowed(scene.overlays)
    return replace(
        _allowed(scene),
        samples=tuple(map(_allowed, scene.samples)),
        overlays=overlays if has_adversary(scene) else replace(overlays, true_points=()),
        annotations=tuple(each for each in scene.annotations if not each.parked_on),
        homework=None if homework == Homework() else homework,
    )


def used_columns(scene: Scene) -> list[str]:
    return [scene.features[place].name for place in scene.trained_places] if scene.features else []


def unseen_columns(scenes: Iterable[Scene]) -> list[str]:
    """Those that a shared file must hold for a model's sake, though none of these pictures shows them."""
    held, shown = list[str](), set[str]()
    for scene in scenes:
        names = [scene.all_features[place].name for place in scene.trained_places]
        held += names
        shown.update(() if scene.is_by_score else names[:2])
    return [name for name in dict.fromkeys(held) if name not in shown]


def carried_by_image(scene: Scene) -> Scene | None:
    """The scene that keeps a figure's panels is not in the figure, so the first panel stands in for it."""
    wish = scene.figure.embed_scene
    if wish is False or (wish is None and unseen_in_image(scene)):
        return None
    if not scene.panels:
        return replace(shared(scene), figure=scene.figure)
    panels = tuple(
        replace(shared(panel), figure=FigureSettings(title=panel.figure.title)) for panel in scene.panels
    )
    return replace(panels[0], panels=panels, figure=replace(scene.figure, sweep=None))


def unseen_in_image(scene: Scene) -> list[str]:
    """In words, what the scene holds and its figure does not show."""
    return list(dict.fromkeys(what for each in scene.panels or (scene,) for what in _unseen(each)))


def _unseen(scene: Scene) -> Iterator[str]:
    view, (ix, iy) = scene.view or scene.home, scene.axis_places
    if scene.is_sliced or any(each.is_by_score for each in _swept(scene)) or len(scene.features) > 2:
        yield "other columns"
    if any(sample.subject is not None for sample in scene.samples):
        yield "which rows share a subject"
    if scene.unplaced:
        yield "rows with gaps"
    if scene.samples and "samples" in scene.overlays.hidden:
        yield "hidden samples"
    elif not _are_in(view, ((sample.x, sample.y) for sample in scene.samples)):
        yield "samples out of view"
    # A regression draws a new row at its prediction, whatever response the row came with.
    new_rows = [(row[ix], row[iy]) for row in scene.overlays.new_rows]
    if new_rows and (scene.is_regression or not _are_in(view, new_rows)):
        yield "the rows of an applied table"
    if any(each.parked_on or not _are_in(view, each.places) for each in scene.annotations):
        yield "annotations out of view"
    if scene.task or scene.locked or scene.homework:
        yield "an exercise"


def _swept(scene: Scene) -> list[Scene]:
    """With each method of its figure, since one may be shown in the plane and another by score."""
    sweep = scene.figure.sweep
    methods = sweep.values if sweep and sweep.parameter == "method" else ()
    return [replace(scene, model=METHODS[name]()) for name in map(str, methods) if name in METHODS] or [scene]


def _are_in(view: Extent, places: Iterable[tuple[Cell, Cell]]) -> bool:
    def is_within(cell: Cell, low: float, high: float) -> bool:
        if cell is None or isinstance(cell, str):
            return False
        return low <= bounds(cell)[0] and bounds(cell)[1] <= high

    return all(is_within(x, *view.x) and is_within(y, *view.y) for x, y in places)


def _allowed(record: Part) -> Part:
    """Every other field takes its default."""
    kind = type(record)
    return replace(record, **_defaults_of_the_rest(kind, FIELDS[kind]))


@cache
def _defaults_of_the_rest(kind: type[Struct], ruling: Ruling) -> dict[str, object]:
    allowed = f"{ruling.shown} {ruling.needed}".split()
    return {field.name: field.default for field in fields(kind) if field.name not in allowed}


def _without_unused_classes(scene: Scene) -> Scene:
    """A regression neither shows nor trains on the labels that its samples came with."""
    if not scene.is_regression or len(scene.classes) < (1 if scene.imported else 2):
        return scene
    if all(sample.label is None for sample in scene.samples):
        return scene
    samples = tuple(replace(sample, label=None) for sample in scene.samples)
    return replace(scene, classes=(), samples=samples, unplaced=())


def _with_columns(scene: Scene, names: set[str]) -> Scene:
    if scene.is_sliced or sum(feature.name in names for feature in scene.features) > 2:
        scene = with_only(scene, names)
        # A sample that was moved still has its old place among its values.
        placed = with_rows(scene, all_rows(replace(scene, unplaced=())))
        return replace(placed, slice_through=scene.slice_through)
    return as_pictured(scene)
