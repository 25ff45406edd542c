"""What a lesson file may hold, field by field, and how its steps make scenes."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from vsvm_gui.data.values import Record, Value
from vsvm_gui.errors import InputError
from vsvm_gui.scene import edits
from vsvm_gui.scene.display import Extent, Overlays
from vsvm_gui.scene.file import load_scene, parse_scene
from vsvm_gui.scene.generators import GENERATORS, generate
from vsvm_gui.scene.generators.fresh import with_fresh_tests
from vsvm_gui.scene.goals import Goals
from vsvm_gui.scene.lessons.draft import Draft
from vsvm_gui.scene.lessons.question import Question, Words
from vsvm_gui.scene.lessons.shown import CONTROLS, FIGURES, MARKS, TOOLS, check_names
from vsvm_gui.scene.migrations import UNNUMBERED_LESSON, migrate_lesson_model, migrate_lesson_overlays
from vsvm_gui.scene.model import Axes, Origin, Sample, Scene
from vsvm_gui.scene.presets import preset
from vsvm_gui.scene.settings import METHODS, explain

SideView = Literal["table", "lifting", "surface", "kernel", "z", "curves", "errors", "importance", "study"]
SamplesByClass = dict[str, list[tuple[Value, Value]]]

MOST_STEPS = 100

_LASTING = ("degree", "coef0", "sigma2", "epsilon", "misfits", "positive")
_SOURCES = ("preset", "generator", "samples", "file", "scene")
_SETTINGS = {"method", *(name for kind in METHODS.values() for name in kind.__struct_fields__)}


class SceneChanges(Record, frozen=True, kw_only=True):
    """Changes to a scene, and the claims that then hold. Without a source they apply to the scene before."""

    preset: str | None = None
    generator: dict[str, Any] | None = None
    samples: SamplesByClass | None = None
    file: str | None = None
    scene: str | None = None  # the text of a scene file

    remove: list[int] = msgspec.field(default_factory=list)  # numbered from 1
    add: SamplesByClass = msgspec.field(default_factory=dict)
    fresh_tests: bool = False
    model: dict[str, Any] = msgspec.field(default_factory=dict)
    overlays: dict[str, Any] = msgspec.field(default_factory=dict)
    axes: Axes | None = None
    view: Extent | None = None
    own_units: bool | None = None

    claims: dict[str, str] = msgspec.field(default_factory=dict)  # words of the step, and their check


class StepEntry(SceneChanges, frozen=True, kw_only=True):
    title: Words
    text: Words
    action: Words = ""
    side_view: SideView | None = None
    outcome: list[SceneChanges] = msgspec.field(default_factory=list)
    question: Question | None = None
    reveal: SceneChanges | None = None
    goals: Goals = ()
    success: Words = ""
    controls: tuple[str, ...] | None = None
    figures: tuple[str, ...] | None = None
    marks: tuple[str, ...] | None = None
    tools: tuple[str, ...] | None = None
    hide_figures: bool = False
    locked: tuple[str, ...] = ()
    draft: Draft | None = None

    def __post_init__(self) -> None:
        for name in ("title", "text"):
            if not (self.draft or getattr(self, name).strip()):
                raise ValueError(f"`{name}` is blank")
        if self.reveal and not (self.question or self.draft):
            raise ValueError("`reveal` needs a `question` to come before it")
        for name, known in (("controls", CONTROLS), ("figures", FIGURES), ("marks", MARKS), ("tools", TOOLS)):
            check_names(name, getattr(self, name), known)


class LessonFile(Record, frozen=True):
    title: Words
    step: Annotated[list[dict[str, Any]], Meta(max_length=MOST_STEPS)]  # each a StepEntry
    summary: str = ""
    markdown: bool | None = None  # None: as is usual in its version
    version: int = UNNUMBERED_LESSON


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Put the place in the file before the message of whatever is wrong there."""
    try:
        yield
    except msgspec.ValidationError as error:
        raise InputError(f"{place}: {explain(error)[:400]}.") from error
    except ValueError as error:
        raise InputError(f"{place}: {str(error).rstrip('.')}.") from error


def changed_scene(
    before: Scene | None, changes: SceneChanges, folder: Path, carried: dict[str, Any], version: int
) -> Scene:
    """`folder` is where the lesson's own scene files lie. `carried` is kept up to date from step to step."""
    scene = source = _source(before, changes, folder)
    with blaming("`remove`"):
        for number in changes.remove:
            if not 1 <= number <= len(scene.samples):
                raise InputError(f"the samples are numbered 1 to {len(scene.samples)}, so none is {number}")
        scene = edits.removed(scene, {number - 1 for number in changes.remove})
    with blaming("`add`"):
        scene = edits.added(scene, _samples(changes.add))
    with blaming("`fresh_tests`"):
        scene = with_fresh_tests(scene) if changes.fresh_tests else scene
    with blaming("`model`"):
        if any(getattr(changes, name) is not None for name in _SOURCES):
            carried.clear()
        scene = _with_settings(scene, _settings(changes.model), carried, version)
    with blaming("`overlays`"):
        written = dict(changes.overlays)
        migrate_lesson_overlays(written, source, scene.model, version)
        overlays = msgspec.convert(msgspec.to_builtins(scene.overlays) | written, Overlays)
    given = {name: getattr(changes, name) for name in ("axes", "view", "own_units")}
    return edits.changed(scene, overlays=overlays, **{n: v for n, v in given.items() if v is not None})


def _with_settings(scene: Scene, given: Mapping[str, Any], carried: dict[str, Any], version: int) -> Scene:
    """In a lesson a setting outlasts methods that have no use for it, and a new method brings its own C."""
    model, kind = scene.model, METHODS.get(given.get("method", ""))
    carried |= {name: getattr(model, name) for name in _LASTING if name in model.__struct_fields__}
    carried |= {name: given[name] for name in _LASTING if name in given}
    usual: dict[str, Any] = {}
    if kind and kind is not type(model):
        usual = {name: value for name, value in carried.items() if name in kind.__struct_fields__}
        if kind.has("C") and model.has("C") and model.value("C") == type(model)().value("C"):
            usual["C"] = kind().value("C")
    settings = {name: value for name, value in usual.items() if name not in scene.locked} | dict(given)
    migrate_lesson_model(settings, model, version)
    return edits.with_model(scene, **settings)


def _source(before: Scene | None, changes: SceneChanges, folder: Path) -> Scene:
    given = [f"`{name}`" for name in _SOURCES if getattr(changes, name) is not None]
    if len(given) > 1:
        raise InputError(f"{' and '.join(given)} each give a whole scene; keep one of them")
    if changes.preset is not None:
        return preset(changes.preset).scene()
    if changes.generator is not None:
        with blaming("`generator`"):
            return generate(_origin(changes.generator))
    if changes.samples is not None:
        with blaming("`samples`"):
            return Scene(classes=tuple(changes.samples) or Scene().classes, samples=_samples(changes.samples))
    if changes.file is not None:
        with blaming("`file`"):
            return load_scene(folder / changes.file)
    if changes.scene is not None:
        return parse_scene(changes.scene.encode(), "`scene`")
    if before is None:
        raise InputError("the first step needs a `preset`, a `generator`, `samples` or a `file`")
    return before


def _settings(fields: Mapping[str, Any]) -> Mapping[str, Any]:
    for name, value in fields.items():
        if name not in _SETTINGS:
            raise InputError(f"there is no setting `{name}`; there are {', '.join(sorted(_SETTINGS))}")
        if not isinstance(value, str | int | float) and name != "class_tolerances":
            raise InputError(f"`{name}` takes one word or number")
    return fields


def _origin(fields: Mapping[str, Any]) -> Origin:
    """Whatever the lesson leaves out is as in the gallery."""
    name = fields.get("name")
    if not isinstance(name, str) or name not in GENERATORS:
        found = "missing" if name is None else repr(name)
        raise InputError(f"`name` is {found}; it must be one of {', '.join(GENERATORS)}")
    settings = {key: value for key, value in fields.items() if key != "name"}
    return msgspec.convert({**msgspec.to_builtins(GENERATORS[name].origin), **settings}, Origin)


def _samples(by_class: SamplesByClass) -> tuple[Sample, ...]:
    return tuple(Sample(x, y, label) for label, places in by_class.items() for x, y in places)
