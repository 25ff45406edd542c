"""New test samples from the generator that made a scene."""

from zlib import crc32

import msgspec
from msgspec.structs import replace

from vsvm_gui.errors import InputError
from vsvm_gui.scene import edits
from vsvm_gui.scene.generators import generate
from vsvm_gui.scene.model import Scene

# Enough for a share to mean something, and few enough to see the picture through.
_POINTS, _BOXES = 100, 40


def with_fresh_tests(scene: Scene) -> Scene:
    """In place of any test samples, with the same noise. The draw follows from those that it replaces."""
    if scene.origin is None:
        raise InputError("Only a generated scene can draw new samples. Split off a test share instead.")
    old = {index: sample for index, sample in enumerate(scene.samples) if sample.role == "test"}
    seed = crc32(msgspec.json.encode([scene.origin, *old.values()]))
    drawn = generate(replace(scene.origin, seed=seed, size=_BOXES if scene.origin.box_width else _POINTS))
    if len(scene.classes) < len(drawn.classes) or not (drawn.classes or scene.is_regression):
        raise InputError("The scene no longer has the classes of its generator.")
    # As for the true concept, classes are matched by their position.
    labels: dict[str | None, str] = dict(zip(drawn.classes, scene.classes, strict=False))
    fresh = (replace(sample, label=labels.get(sample.label), role="test") for sample in drawn.samples)
    return edits.added(edits.removed(scene, old.keys()), fresh)
