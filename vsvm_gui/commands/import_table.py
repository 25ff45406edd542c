"""`vsvm import`: a table becomes a scene."""

import argparse
from dataclasses import fields
from pathlib import Path

from vsvm_gui.commands.progress import terminal_progress
from vsvm_gui.commands.table_options import add_read_options, read_options
from vsvm_gui.data.tables.choices import Choices
from vsvm_gui.data.tables.reader import read_table
from vsvm_gui.data.tables.table import ReadOptions
from vsvm_gui.errors import InputError, LimitError
from vsvm_gui.files import check_outputs
from vsvm_gui.limits import MAX_SAMPLES
from vsvm_gui.scene.file import save_scene
from vsvm_gui.scene.importing import Imported, TooManySamples, table_to_scene
from vsvm_gui.scene.settings import METHODS
from vsvm_gui.solvers.monitor import Monitor

# Enough to refuse a huge table without reading it to the end.
_FIRST_ROWS = 4 * MAX_SAMPLES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "COL is a column's name or its number from 1. For --x and --y it may also be an interval's stem "
        "(temp for temp_min and temp_max), or LO:HI to pair any two columns."
    )
    add = parser.add_argument
    add("table", type=Path, metavar="TABLE", help="CSV, TSV, a whitespace table, xlsx, ARFF or LIBSVM text")
    add("-o", "--output", type=Path, required=True, metavar="SCENE", help="the scene file to write")
    for axis in "xy":
        add(f"--{axis}", metavar="COL", help=f"the {axis} axis (default: a guess, never an ID)")
        add(f"--{axis}-error", metavar="COL", help=f"make intervals of {axis} ± this column")
    add(
        "--label", metavar="COL", help="the classes (default: the column named label or class, else the last)"
    )
    add("--positive", metavar="CLASS", help="the positive class")
    add("--method", choices=METHODS, help="default: version-space for points, minimax for boxes")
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
    add("--seed", type=int, default=0, help="the random sample's seed (default: 0)")
    add_read_options(parser)


def run(arguments: argparse.Namespace) -> None:
    check_outputs([arguments.output], [arguments.table])
    given = {field.name: getattr(arguments, field.name) for field in fields(Choices)}
    choices = Choices(**{**given, "group_by": tuple(arguments.group_by)})
    with terminal_progress() as monitor:
        imported = _import(arguments.table, read_options(arguments), choices, monitor)
    save_scene(imported.scene, arguments.output)
    print("\n".join(imported.report))


def _import(path: Path, options: ReadOptions, choices: Choices, monitor: Monitor) -> Imported:
    advice = "Pass --sample for a random sample, or --group-by COL."
    may_be_refused = choices.sample is None and not choices.group_by and path.is_file()
    table = read_table(path, options, monitor, _FIRST_ROWS if may_be_refused else None)
    if may_be_refused and len(table) == _FIRST_ROWS:
        try:
            table_to_scene(table, choices, monitor)
        except TooManySamples as error:
            raise LimitError(f"In the first {_FIRST_ROWS:,} rows alone, {error} {advice}") from error
        except InputError:
            pass  # The rows further down may mend it.
        table = read_table(path, options, monitor)
    try:
        return table_to_scene(table, choices, monitor)
    except TooManySamples as error:
        raise LimitError(f"{error} {advice}") from error
