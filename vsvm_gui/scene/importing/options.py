"""What an import does to a scene once it has its rows, whether they came from a table or a scene."""

from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from vsvm_gui.data.tables.table import listing
from vsvm_gui.errors import InputError
from vsvm_gui.scene import edits
from vsvm_gui.scene.crowds import with_crowd_in_view
from vsvm_gui.scene.edits.automatic import split_anew
from vsvm_gui.scene.edits.features import feature_named, retrained_on, with_log, with_only
from vsvm_gui.scene.edits.roles import blind_to_tests
from vsvm_gui.scene.model import Scene


@dataclass(frozen=True)
class ImportOptions:
    features: Literal["all"] | tuple[str, ...] | None = (
        None  # to train on; None leaves that open, and () is the axes
    )
    exclude: tuple[str, ...] = ()  # columns that the scene does not keep
    log: tuple[Literal["x", "y"], ...] = ()
    test_share: float | None = None
    own_units: bool = False


def with_options(scene: Scene, options: ImportOptions, seed: int) -> tuple[Scene, list[str]]:
    """The scene, and notes on what was done. `exclude` is left to the caller."""
    notes = []
    for side in options.log:
        scene = with_log(scene, side, True)
    if options.features == "all":
        scene = retrained_on(scene, "all")
    elif options.features:
        names = tuple(feature_named(scene.all_features, key).name for key in options.features)
        on_axes = (scene.on_axes or ())[: 1 if scene.is_regression else 2]
        if added := listing(name for name in on_axes if name not in names):
            notes.append(f"A feature on an axis always trains, so that does too: {added}.")
        scene = retrained_on(scene, names if scene.features else "axes")
    if options.features is not None:
        scene = edits.with_model(scene, multiclass="pairs")
    if options.own_units:
        scene = edits.changed(scene, own_units=True)
    scene = with_crowd_in_view(scene)
    if options.test_share is None:
        scene = blind_to_tests(scene)
    else:
        scene = split_anew(scene, options.test_share, seed)
        tests = sum(sample.role == "test" for sample in scene.samples)
        notes.append(f"{tests:,} of the {len(scene.samples):,} are test samples, drawn with seed {seed}.")
    return scene, notes


def without_features(scene: Scene, keys: tuple[str, ...]) -> Scene:
    names = {feature_named(scene.all_features, key).name for key in keys}
    if shown := listing(
        scene.all_features[p].name for p in scene.axis_places if scene.all_features[p].name in names
    ):
        raise InputError(f"{shown} lies on an axis. Choose other axes with --x and --y, to exclude it.")
    scene = with_only(scene, (feature.name for feature in scene.features if feature.name not in names))
    if len(names) > len(scene.features):  # among so few, each fold would find the lucky axes again
        return scene
    # The same axes would have been chosen without them, so folds can still choose again.
    choices = (replace(each, features=max(0, each.features - len(names))) for each in scene.automatic)
    return edits.changed(scene, automatic=tuple(choices))
