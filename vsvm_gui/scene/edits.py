"""Edits: each takes a scene and gives a new one, or raises InputError."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from vsvm_gui.errors import InputError
from vsvm_gui.scene.comparisons import following
from vsvm_gui.scene.model import Sample, Scene, Value, between, bounds
from vsvm_gui.scene.parameters import CONTROL_TITLES, PARAMETERS
from vsvm_gui.scene.settings import Regression

Part = TypeVar("Part", bound=Struct)


def changed(part: Part, **changes: Any) -> Part:
    """A copy of a scene, or of one of its parts, that passed its own checks."""
    try:
        return replace(part, **changes)
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{error}.") from error


def with_model(scene: Scene, **changes: Any) -> Scene:
    model, classes, samples = scene.model.changed(**changes), scene.classes, scene.samples
    # A new method or kernel brings its own defaults, which must not unseat a locked number.
    held = [
        name for name in scene.locked if name in PARAMETERS and name not in changes and hasattr(model, name)
    ]
    model = model.changed(
        **{n: value for n, value in _locked_values(scene, held).items() if value != model.value(n)}
    )
    if scene.is_regression and not isinstance(model, Regression):
        classes = classes or Scene().classes
        samples = tuple(replace(s, label=classes[0]) if s.label is None else s for s in samples)
    after = changed(scene, model=model, classes=classes, samples=samples)
    return with_overlays(after, compare=following(scene, after))


def with_overlays(scene: Scene, **changes: Any) -> Scene:
    return changed(scene, overlays=changed(scene.overlays, **changes))


def added(scene: Scene, samples: Iterable[Sample]) -> Scene:
    return changed(scene, samples=(*scene.samples, *samples))


def removed(scene: Scene, indices: Collection[int]) -> Scene:
    return changed(scene, samples=tuple(s for index, s in enumerate(scene.samples) if index not in indices))


def replaced(scene: Scene, samples: Mapping[int, Sample]) -> Scene:
    return changed(scene, samples=tuple(samples.get(index, s) for index, s in enumerate(scene.samples)))


def shifted(sample: Sample, dx: float, dy: float) -> Sample:
    def shift(value: Value, by: float) -> Value:
        low, high = bounds(value)
        return between(low + by, high + by)

    return changed(sample, x=shift(sample.x, dx), y=shift(sample.y, dy))


def moved(scene: Scene, indices: Iterable[int], dx: float, dy: float) -> Scene:
    return replaced(scene, {index: shifted(scene.samples[index], dx, dy) for index in indices})


def with_class(scene: Scene, name: str) -> Scene:
    return scene if name in scene.classes else changed(scene, classes=(*scene.classes, name))


def relabelled(scene: Scene, indices: Iterable[int], label: str) -> Scene:
    samples = {index: replace(scene.samples[index], label=label) for index in indices}
    return replaced(with_class(scene, label), samples)


def with_next_class(scene: Scene, indices: Iterable[int]) -> Scene:
    after: dict[str | None, str] = dict(
        zip(scene.classes, scene.classes[1:] + scene.classes[:1], strict=True)
    )
    return replaced(
        scene, {i: replace(scene.samples[i], label=after[scene.samples[i].label]) for i in indices}
    )


def with_class_names(scene: Scene, names: Sequence[str]) -> Scene:
    new: dict[str | None, str] = dict(zip(scene.classes, names, strict=True))
    return changed(
        scene,
        classes=tuple(names),
        samples=tuple(replace(sample, label=new.get(sample.label)) for sample in scene.samples),
        model=replace(scene.model, positive=new.get(scene.model.positive)),
    )


def _locked_values(scene: Scene, names: Iterable[str]) -> dict[str, Any]:
    return {name: scene.model.value(name) for name in names if hasattr(scene.model, name)}


def check_locks(before: Scene, after: Scene) -> None:
    """Refuse an edit that changes what the exercise has locked."""
    for name in before.locked:
        if name == "samples":
            differs = (before.samples, before.axes) != (after.samples, after.axes)
        else:
            # A method that lacks the parameter would forget its locked value.
            differs = _locked_values(before, [name]) != _locked_values(after, [name])
        if differs:
            raise InputError(f"This exercise has locked: {CONTROL_TITLES[name]}.")
