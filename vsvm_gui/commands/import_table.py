"""`vsvm import`: a table becomes a scene."""

import argparse
import csv
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Literal, cast

from vsvm_gui.commands.progress import terminal_progress
from vsvm_gui.commands.table_options import add_read_options, read_options
from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.choices import Choices, positive_first
from vsvm_gui.data.tables.reader import read_table
from vsvm_gui.data.tables.table import ReadOptions, Table, listing
from vsvm_gui.errors import InputError, LimitError
from vsvm_gui.files import check_outputs
from vsvm_gui.limits import MAX_SAMPLES
from vsvm_gui.scene.edits import with_model
from vsvm_gui.scene.edits.automatic import SIDES
from vsvm_gui.scene.edits.features import feature_named, with_axes, with_axis, with_log
from vsvm_gui.scene.file import is_scene_file, load_scene, save_scene
from vsvm_gui.scene.importing import TooManySamples, table_to_scene
from vsvm_gui.scene.importing.options import ImportOptions, with_options, without_features
from vsvm_gui.scene.importing.proposal import proposed_import, with_proposal
from vsvm_gui.scene.importing.report import Imported, model_line, scene_notes
from vsvm_gui.scene.importing.sources import columns_named
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import PARAMETERS, ParameterName, SettingChanges
from vsvm_gui.scene.settings import METHODS
from vsvm_gui.solvers.monitor import Monitor

# Enough to refuse a huge table without reading it to the end.
_FIRST_ROWS = 4 * MAX_SAMPLES
SUBJECT_HELP = "rows that agree in COL stay together in every split (default: an ID that repeats; or none)"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "COL is a column's name or its number from 1. For --x and --y it may also be an interval's stem "
        "(temp for temp_min and temp_max), or LO:HI to pair any two columns."
    )
    add = parser.add_argument
    forms = "CSV, TSV, a whitespace table, xlsx, ARFF or LIBSVM text; or a scene, to choose anew"
    add("table", type=Path, metavar="TABLE|SCENE", help=forms)
    add("-o", "--output", type=Path, required=True, metavar="SCENE", help="the scene file to write")
    for axis in "xy":
        add(f"--{axis}", metavar="COL", help=f"the {axis} axis (default: a guess, never an ID)")
        add(f"--{axis}-error", metavar="COL", help=f"make intervals of {axis} ± this column")
    add("--label", metavar="COL", help="the classes (default: the likeliest column)")
    add("--positive", metavar="CLASS", help="the positive class")
    add(
        "--method",
        choices=METHODS,
        help="default: proposed; with --no-auto, version-space for points and minimax for boxes",
    )
    add(
        "--group-by",
        action="append",
        default=[],
        metavar="COL",
        help="join the rows that agree in COL and the label into one min-max box; may be repeated",
    )
    add(
        "--sample",
        nargs="?",
        type=int,
        const=MAX_SAMPLES,
        metavar="N",
        help="take a random sample of N, or of as many as the limits allow",
    )
    add("--features", metavar="all|COL,…", help="train on these features (default: proposed)")
    add("--exclude", action="append", default=[], metavar="COL", help="do not keep COL; may be repeated")
    add("--subject", metavar="COL", help=SUBJECT_HELP)
    add(
        "--auto",
        action=argparse.BooleanOptionalAction,
        help="propose all that is not given: label, axes, features, model and sample (default: for a table)",
    )
    add(
        "--set",
        action="append",
        type=_setting,
        default=[],
        metavar="NAME=VALUE",
        help=f"a setting of the model: kernel, class_weight, {', '.join(PARAMETERS)}; may be repeated",
    )
    add("--log", action="append", default=[], choices=("x", "y"), help="make this axis logarithmic")
    add("--test-share", type=float, metavar="S", help="make this share of the samples test samples")
    add("--own-units", action="store_true", help="give the solvers the numbers as they are, not rescaled")
    add(
        "--seed",
        type=int,
        default=0,
        help="the seed of the sample, the test share and the folds (default: 0)",
    )
    add_read_options(parser)


def run(arguments: argparse.Namespace) -> None:
    check_outputs([arguments.output], [arguments.table])
    given = {field.name: getattr(arguments, field.name) for field in fields(Choices)}
    choices = Choices(**{**given, "group_by": tuple(arguments.group_by)})
    options = ImportOptions(
        _features(arguments.features),
        tuple(arguments.exclude),
        tuple(arguments.log),
        arguments.test_share,
        arguments.own_units,
    )
    settings = cast(SettingChanges, dict(arguments.set))
    with terminal_progress() as monitor:
        if arguments.table.is_file() and is_scene_file(arguments.table):
            if read_options(arguments) != ReadOptions():
                raise InputError("The flags that say how to read a table need one, and this is a scene.")
            scene, report = _choose_anew(
                load_scene(arguments.table), choices, options, settings, arguments.auto, monitor
            )
        else:
            if arguments.auto is False:
                imported = _import(arguments.table, read_options(arguments), choices, options, monitor)
                imported = replace(imported, scene=with_model(imported.scene, **settings))
            else:
                table = read_table(arguments.table, read_options(arguments), monitor)
                imported = proposal_for(table, choices, options, settings, monitor)
            scene, report = imported.scene, list(imported.report)
    save_scene(scene, arguments.output)
    print("\n".join(report))


def proposal_for(
    table: Table, choices: Choices, options: ImportOptions, settings: SettingChanges, monitor: Monitor
) -> Imported:
    """The default road from a table to a model, which `vsvm predict` takes too."""
    later = [side for side in options.log if getattr(choices, side) is None]  # once the axis is known
    options = replace(options, log=tuple(side for side in options.log if side not in later))
    imported = _checked(proposed_import(table, choices, options, settings, monitor), table, options)
    scene, reasons = _completed(imported.scene, monitor)
    for side in later:
        scene = with_log(scene, side, True)
    return replace(imported, scene=scene, reasons=(*imported.reasons, *reasons))


def _completed(scene: Scene, monitor: Monitor) -> tuple[Scene, list[str]]:
    if not any(choice.pending for choice in scene.automatic):
        return scene, []
    from vsvm_gui.evaluation.choosing import completed

    chosen = completed(scene, monitor)
    return chosen.scene, [*chosen.reasons, model_line(chosen.scene)]


def _setting(word: str) -> tuple[str, str | float | None]:
    name, _, value = word.partition("=")
    if name == "kernel":
        return name, value
    if name == "class_weight" and value in ("balanced", "none"):
        return name, None if value == "none" else value
    with suppress(KeyError, ValueError):
        return name, int(value) if PARAMETERS[cast(ParameterName, name)].scale == "integer" else float(value)
    raise argparse.ArgumentTypeError(
        f"give kernel=NAME, class_weight=balanced or none, or a number for one of {', '.join(PARAMETERS)}"
    )


def _features(listed: str | None) -> Literal["all"] | tuple[str, ...] | None:
    """A name that holds a comma is put in double quotes, as in CSV."""
    if listed is None or listed.strip().casefold() == "all":
        return listed and "all"  # type: ignore[return-value]
    return tuple(name.strip() for name in next(csv.reader([listed], skipinitialspace=True)) if name.strip())


def _choose_anew(
    scene: Scene,
    choices: Choices,
    options: ImportOptions,
    settings: SettingChanges,
    proposes: bool,
    monitor: Monitor,
) -> tuple[Scene, list[str]]:
    for flag in ("label", "x_error", "y_error", "group_by", "subject", "sample"):
        if getattr(choices, flag):
            raise InputError(f"--{flag.replace('_', '-')} needs a table, and this is a scene.")
    names = [
        feature_named(scene.all_features, str(key)).name if key else None for key in (choices.x, choices.y)
    ]
    if names[0] and names[1]:
        scene = with_axes(scene, names[0], names[1])
    elif name := names[0] or names[1]:
        scene = with_axis(scene, "x" if names[0] else "y", name)
    if choices.method:
        scene = with_model(scene, method=choices.method)
    if choices.positive:
        scene = with_model(scene, positive=positive_first(list(scene.classes), choices.positive)[0])
    scene, notes = with_options(without_features(scene, options.exclude), options, choices.seed)
    if proposes:
        sides = [
            side for side, name in zip(SIDES[: 2 - scene.is_regression], names, strict=False) if not name
        ]
        given = cast(SettingChanges, {**settings, **({"method": choices.method} if choices.method else {})})
        may_widen = options.features is None and not isinstance(scene.train_on, tuple)
        scene = with_proposal(scene, sides, may_widen, given, choices.seed)
    elif settings:
        scene = with_model(scene, **settings)
    scene, reasons = _completed(scene, monitor)
    notes += scene_notes(scene)
    if scene.unplaced:
        notes.append(f"Rows with a gap on an axis, kept for other axes: {len(scene.unplaced):,}.")
    return scene, [
        f"{len(scene.samples):,} samples.",
        *notes,
        f"x: {scene.axes.x.name}",
        f"y: {scene.axes.y.name}",
        *reasons,
    ]


def _checked(imported: Imported, table: Table, options: ImportOptions) -> Imported:
    """An excluded column is never kept in silence."""
    roles, excluded = imported.given_roles, columns_named(table, options.exclude)
    if roles.label and roles.label in excluded:
        raise InputError(
            f"{quoted(roles.label.name)} is the label. Name another with --label, to exclude it."
        )
    if shown := listing(column.name for axis in roles.axes for column in axis.columns if column in excluded):
        raise InputError(f"{shown} lies on an axis. Choose other axes with --x and --y, to exclude it.")
    return imported


def _import(
    path: Path, reading: ReadOptions, choices: Choices, options: ImportOptions, monitor: Monitor
) -> Imported:
    advice = "Pass --sample for a random sample, or --group-by COL."
    may_be_refused = choices.sample is None and not choices.group_by and path.is_file()
    table = read_table(path, reading, monitor, _FIRST_ROWS if may_be_refused else None)
    if may_be_refused and len(table) == _FIRST_ROWS:
        try:
            if not any(column.is_empty for column in table.columns):  # further down it may become an axis
                table_to_scene(table, choices, monitor, options)
        except TooManySamples as error:
            raise LimitError(f"In the first {_FIRST_ROWS:,} rows alone, {error} {advice}") from error
        except InputError:
            pass  # The rows further down may mend it.
        table = read_table(path, reading, monitor)
    try:
        return _checked(table_to_scene(table, choices, monitor, options), table, options)
    except TooManySamples as error:
        raise LimitError(f"{error} {advice}") from error
