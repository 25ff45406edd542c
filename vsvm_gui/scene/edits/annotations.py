"""Edits of annotations and of samples' notes."""

from collections.abc import Collection

from vsvm_gui.data.values import bounds
from vsvm_gui.scene.annotations import FARTHEST_NOTE, Annotation, AnnotationKey, Note, Place
from vsvm_gui.scene.edits import changed, replaced, shifted
from vsvm_gui.scene.model import Sample, Scene


def annotated(scene: Scene, *annotations: Annotation) -> Scene:
    return changed(scene, annotations=(*scene.annotations, *annotations))


def found_at(scene: Scene, key: AnnotationKey) -> Annotation | Note | None:
    kind, index = key
    return scene.samples[index].note if kind == "note" else scene.annotations[index]


def put_at(scene: Scene, key: AnnotationKey, new: Annotation | Note) -> Scene:
    kind, index = key
    if kind == "note":
        return replaced(scene, {index: changed(scene.samples[index], note=new)})
    return changed(scene, annotations=(*scene.annotations[:index], new, *scene.annotations[index + 1 :]))


def without_annotations(scene: Scene, keys: Collection[AnnotationKey]) -> Scene:
    if not keys:
        return scene
    kept = (each for index, each in enumerate(scene.annotations) if ("annotation", index) not in keys)
    bare = {index: changed(scene.samples[index], note=None) for kind, index in keys if kind == "note"}
    return changed(replaced(scene, bare), annotations=tuple(kept))


def moved_annotations(scene: Scene, keys: Collection[AnnotationKey], shift: Place, way: Place) -> Scene:
    """Annotations go by `shift`, as samples would. For notes, `way` is the same in their own measure."""
    for key in keys:
        found = found_at(scene, key)
        if isinstance(found, Note):
            ends = (round(now + by, 3) for now, by in zip(found.offset, way, strict=True))
            offset = tuple(min(max(end, -FARTHEST_NOTE), FARTHEST_NOTE) for end in ends)
            scene = put_at(scene, key, changed(found, offset=offset))
        elif found:
            points = (shifted(Sample(*place), *shift, scene.axes.log) for place in found.places)
            scene = put_at(scene, key, found.placed(tuple((bounds(p.x)[0], bounds(p.y)[0]) for p in points)))
    return scene


def copied_annotations(
    scene: Scene, keys: Collection[AnnotationKey]
) -> tuple[Scene, frozenset[AnnotationKey]]:
    """With the keys of the copies. A note is copied with its sample, and not here."""
    after = annotated(
        scene, *(scene.annotations[index] for kind, index in sorted(keys) if kind == "annotation")
    )
    return after, frozenset(
        ("annotation", index) for index in range(len(scene.annotations), len(after.annotations))
    )
