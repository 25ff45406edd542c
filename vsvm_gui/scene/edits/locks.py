"""Holding an edit, or a handed-in file, against an exercise's locks."""

from collections.abc import Collection
from typing import Any, cast

from msgspec.structs import replace

from vsvm_gui.errors import InputError
from vsvm_gui.scene.locks import LOCK_TITLES, SERVES, SETTINGS
from vsvm_gui.scene.model import Sample, Scene
from vsvm_gui.scene.parameters import PARAMETERS, SettingName
from vsvm_gui.scene.settings import METHODS, Model, Regression

# Every other field of a scene counts as its data, and is held by the lock on the samples.
_NOT_DATA = (
    *("model", "automatic", "imported", "origin", "task", "locked", "homework"),
    *("view", "slice_through", "overlays", "annotations", "figure", "panels"),
)
_ROWS = ("samples", "unplaced", "classes")
_AXES = tuple(name for name in Scene.__struct_fields__ if name not in (*_NOT_DATA, *_ROWS))


def check_locks(before: Scene, after: Scene) -> None:
    """Refuse an edit that changes what the exercise has locked."""
    if before.locked and after.overlays.concept and not before.overlays.concept:
        raise InputError("An exercise with locks keeps its true concept hidden.")
    for name in before.locked:
        if breaks(name, before, after):
            raise InputError(f"This exercise has locked: {LOCK_TITLES[name]}.")


def breaks(lock: str, before: Scene, after: Scene) -> bool:
    match lock:
        case "samples":
            return breaks("axes", before, after) or _rows(before) != _rows(after)
        case "axes":
            return any(getattr(before, name) != getattr(after, name) for name in _AXES)
        case "layers":
            return not set(before.overlays.hidden) <= set(after.overlays.hidden)
        case "probe":
            return before.overlays.probe is not None and _probe(before) != _probe(after)
        case "method":
            return before.model.method != after.model.method
        case "positive":
            return _positive_place(before) != _positive_place(after)
        case "multiclass":
            ways = {scene.model.value("multiclass") for scene in (before, after)}
            return len(after.classes) > 2 and len(ways) > 1
    names = [lock, *(name for name, served in SERVES.items() if served == lock)]
    return any(_setting_differs(cast(SettingName, name), before.model, after.model) for name in names)


def locks_that_apply(scene: Scene, left_open: Collection[str]) -> list[str]:
    """Those with a control that a student would meet. An open method or kernel brings others within reach."""
    model = scene.model
    kinds = [kind for kind in METHODS.values() if (kind is Regression) == scene.is_regression]
    models = [
        kind(kernel=kernel)
        for kind in (kinds if "method" in left_open else [type(model)])
        for kernel in kind.kernels
        if kernel == model.kernel or "kernel" in left_open
    ]
    settings = {name for each in models for name in each.__struct_fields__ if name not in PARAMETERS}
    settings |= {name for each in models for name in each.parameters}
    only_if = {
        "axes": "samples" in left_open,
        "layers": bool(scene.overlays.hidden),
        "probe": scene.overlays.probe is not None,
        "multiclass": len(scene.classes) > 2,
        "box_scale": "samples" in left_open or scene.box_count > 0,
        "random_state": False,
    }
    return [
        name for name in LOCK_TITLES if (name in settings or name not in SETTINGS) and only_if.get(name, True)
    ]


def locks_in_words(scene: Scene) -> str:
    """The shorter of the two lists."""
    if not scene.locked:
        return ""
    names = locks_that_apply(scene, set(LOCK_TITLES) - set(scene.locked))
    locked, free = (
        [LOCK_TITLES[name] for name in names if (name in scene.locked) == is_locked]
        for is_locked in (True, False)
    )
    if len(locked) <= len(free):
        return f"Locked: {', '.join(locked)}" if locked else ""
    return f"You may change: {', '.join(free)}" if free else "The samples and the settings are locked."


def _rows(scene: Scene) -> tuple[object, ...]:
    """A label on a sample is an annotation, which no lock holds."""
    samples: list[Sample] = [replace(each, note=None) if each.note else each for each in scene.samples]
    return samples, scene.unplaced, scene.classes


def _probe(scene: Scene) -> tuple[object, ...]:
    return scene.overlays.probe, scene.overlays.probe_size


def _positive_place(scene: Scene) -> int:
    chosen = scene.model.value("positive")
    return 0 if chosen is None else scene.classes.index(chosen)


def _setting_differs(name: SettingName, before: Model, after: Model) -> bool:
    """A new method may bring a setting at its default, and may lose one that would come back as it was."""
    if before.has(name) == after.has(name):
        return before.has(name) and before.value(name) != after.value(name)
    defaults: list[Any] = [kind().value(name) for kind in METHODS.values() if kind.has(name)]
    if after.has(name):
        return after.value(name) not in defaults
    return any(default != before.value(name) for default in defaults)
