"""Edits: each takes a scene and gives a new one, or raises InputError.

Those of samples, classes and settings are here, and each further topic has a module.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, TypeVar, Unpack, cast

from msgspec import Struct
from msgspec.structs import replace

from vsvm_gui.data.values import Value, between, bounds
from vsvm_gui.errors import InputError
from vsvm_gui.scene.comparisons import following
from vsvm_gui.scene.model import Sample, Scene
from vsvm_gui.scene.parameters import PARAMETERS, SettingChanges, SettingName
from vsvm_gui.scene.settings import Model, Regression

Part = TypeVar("Part", bound=Struct)


def changed(part: Part, **changes: Any) -> Part:
    """A copy of a scene, or of one of its parts, that passed its own checks."""
    try:
        return replace(part, **changes)
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{error}.") from error


def with_model(scene: Scene, **changes: Unpack[SettingChanges]) -> Scene:
    # A table's classes are never merged unasked, whatever the new method's default.
    kept = {"multiclass": scene.model.value("multiclass")} if scene.imported else {}
    model = scene.model.changed(**cast(SettingChanges, kept | changes))
    # A new method or kernel brings its own defaults, which must not unseat a locked number.
    before = scene.model
    held: dict[str, Any] = {
        name: before.value(name)
        for name in PARAMETERS
        if name in scene.locked and name not in changes and before.has(name) and model.has(name)
    }
    model = model.changed(**{n: v for n, v in held.items() if v != model.value(cast(SettingName, n))})
    if scene.is_regression and not isinstance(model, Regression):
        classes = scene.classes or Scene().classes
        scene = relabelled_rows(scene, {None: classes[0]}, classes=classes)
    after = changed(scene, model=model)
    if model.method != scene.model.method:  # another method has other steps
        after = with_overlays(after, step=None, round=None)
    return with_overlays(after, compare=following(scene, after))


def with_setting(scene: Scene, name: SettingName, value: Any) -> Scene:
    return with_model(scene, **{name: value})


def with_overlays(scene: Scene, **changes: Any) -> Scene:
    return changed(scene, overlays=changed(scene.overlays, **changes))


def added(scene: Scene, samples: Iterable[Sample]) -> Scene:
    return changed(scene, samples=(*scene.samples, *samples))


def removed(scene: Scene, indices: Collection[int]) -> Scene:
    samples, through = (
        (s for index, s in enumerate(scene.samples) if index not in indices),
        scene.slice_through,
    )
    if through is not None:
        through = None if through in indices else through - sum(index < through for index in set(indices))
    placed = tuple(each for index, each in enumerate(scene.overlays.true_points) if index not in indices)
    overlays = replace(scene.overlays, true_points=placed)
    return changed(scene, samples=tuple(samples), slice_through=through, overlays=overlays)


def replaced(scene: Scene, samples: Mapping[int, Sample]) -> Scene:
    return changed(scene, samples=tuple(map(samples.get, range(len(scene.samples)), scene.samples)))


def shifted(sample: Sample, dx: float, dy: float, log: tuple[bool, bool] = (False, False)) -> Sample:
    """Along a logarithmic axis the shift is in decades."""

    def shift(value: Value, by: float, is_log: bool) -> Value:
        if is_log and by:
            return between(*(float(f"{end * 10 ** min(by, 200):.6g}") for end in bounds(value)))
        low, high = bounds(value)
        return between(low + by, high + by)

    return changed(sample, x=shift(sample.x, dx, log[0]), y=shift(sample.y, dy, log[1]))


def moved(scene: Scene, indices: Iterable[int], dx: float, dy: float) -> Scene:
    return replaced(
        scene, {index: shifted(scene.samples[index], dx, dy, scene.axes.log) for index in indices}
    )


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

    def renamed(model: Model) -> Model:
        return model.changed(positive=new.get(model.value("positive")))

    compare = scene.overlays.compare
    overlays = replace(scene.overlays, compare=compare and renamed(compare))
    return relabelled_rows(scene, new, classes=tuple(names), model=renamed(scene.model), overlays=overlays)


def relabelled_rows(scene: Scene, labels: Mapping[str | None, str], **changes: Any) -> Scene:
    def relabel(sample: Sample) -> Sample:
        return replace(sample, label=labels[sample.label]) if sample.label in labels else sample

    unplaced = tuple(replace(row, sample=relabel(row.sample)) for row in scene.unplaced)
    return changed(scene, samples=tuple(map(relabel, scene.samples)), unplaced=unplaced, **changes)
