"""An import that leaves to a proposal whatever was not given. `evaluation.choosing` then makes it."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, cast

from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.choices import Choices, guessed_label
from vsvm_gui.data.tables.labels import response_column
from vsvm_gui.data.tables.table import Table
from vsvm_gui.scene.automatic import ChoiceName, Proposed
from vsvm_gui.scene.edits import changed, with_model
from vsvm_gui.scene.edits.automatic import remembered
from vsvm_gui.scene.edits.features import Side, with_training
from vsvm_gui.scene.importing import TooManySamples, table_to_scene
from vsvm_gui.scene.importing.options import ImportOptions
from vsvm_gui.scene.importing.report import Imported
from vsvm_gui.scene.importing.sources import excluded_and_wanted
from vsvm_gui.scene.importing.subjects import chosen_subjects
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import SettingChanges
from vsvm_gui.solvers.monitor import Monitor, unmonitored

# Of a table past the limits: as many as can still be told apart, and solved as fast as a slider moves.
SAMPLE_OF_POINTS, SAMPLE_OF_BOXES = 1000, 500
_SETTINGS: tuple[ChoiceName, ...] = (
    "method",
    "kernel",
    "C",
    "gamma",
    "tolerance",
    "box_scale",
    "class_weight",
    "epsilon",
)
# A setting that only one method has asks for that method.
_METHOD_OF = {"tolerance": "tolerant", "misfits": "version-space"}


def proposed_import(
    table: Table,
    choices: Choices,
    options: ImportOptions,
    settings: SettingChanges | None = None,
    monitor: Monitor = unmonitored,
) -> Imported:
    """With the label and the sample chosen, and the rest pending."""
    given: dict[str, Any] = {**(settings or {}), **({"method": choices.method} if choices.method else {})}
    choices, reasons = _with_label(table, choices, options)
    is_regression = choices.method == "regression"
    named = {"x": choices.x or choices.x_error, "y": choices.y or choices.y_error or is_regression}
    sides = [cast(Side, side) for side, is_named in named.items() if not is_named]
    # Which rows the scene takes must not depend on axes that only stand in.
    is_open = bool(sides) and not options.features
    reading = replace(options, features="all") if is_open else options
    try:
        imported = table_to_scene(table, choices, monitor, reading)
    except TooManySamples as error:
        size = SAMPLE_OF_BOXES if "boxes" in str(error) else SAMPLE_OF_POINTS
        imported = table_to_scene(table, replace(choices, sample=size), monitor, reading)
        reasons.append(f"Proposed that sample, as {error}")
    scene = imported.scene
    if is_regression and choices.y is None:
        reasons.append(f"Proposed to predict {quoted(imported.roles.axes[-1].name)}.")
    if is_open and scene.has_plane:
        scene = with_training(scene, "axes")
    if choices.positive and not is_regression:
        given.setdefault("positive", scene.classes[0])
    # The width that followed the features was never the user's.
    scene = with_model(scene, gamma=None) if is_open else scene
    scene = with_proposal(scene, sides, options.features is None, cast(SettingChanges, given), choices.seed)
    return replace(imported, scene=scene, reasons=tuple(reasons))


def with_proposal(
    scene: Scene, sides: Collection[Side], may_widen: bool, given: SettingChanges, seed: int
) -> Scene:
    """With the `given` settings, and pending: the others, these axes, and perhaps which features train."""
    fixed: dict[str, Any] = dict(given)
    for name in given.keys() & _METHOD_OF.keys():
        fixed.setdefault("method", _METHOD_OF[name])
    if scene.is_regression:
        fixed.setdefault("method", "regression")
    # Until the proposal is made. The vote on a table's boxes would take the time that the proposal needs.
    stand_in = "midpoint" if scene.trains_on_boxes else "tolerant"
    scene = with_model(changed(scene, automatic=()), method=fixed.get("method", stand_in))
    scene = with_model(scene, **cast(SettingChanges, {"multiclass": "pairs", **fixed}))
    names: list[ChoiceName] = [*sides, *(name for name in _SETTINGS if name not in fixed)]
    if may_widen and scene.has_plane and len(sides) == 2 - scene.is_regression:
        names.append("train_on")
    return remembered(scene, Proposed, names, seed=seed, pending=True)


def _with_label(table: Table, choices: Choices, options: ImportOptions) -> tuple[Choices, list[str]]:
    if choices.label is not None or choices.method == "regression":
        return choices, []
    excluded, wanted = excluded_and_wanted(table, options)
    subject = chosen_subjects(table, choices.subject).columns
    choice = guessed_label(table, choices, {*excluded, *wanted, *subject})
    if choice.column or choices.method is not None:
        return choices, []
    cause = "the target holds measurements" if response_column(table) else "no column can be the label"
    return replace(choices, method="regression"), [f"Proposed a regression, as {cause}."]
