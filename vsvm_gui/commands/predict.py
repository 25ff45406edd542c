"""`vsvm predict`: an answer, or none, for each row of a new table. Given a table, it first imports that."""

import argparse
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, cast

from vsvm_gui.commands.import_table import SUBJECT_HELP, proposal_for
from vsvm_gui.commands.progress import terminal_progress
from vsvm_gui.commands.rate_options import add_rate_options, asked_rates
from vsvm_gui.commands.table_options import add_training_arguments, read_options
from vsvm_gui.data.new_rows import NewRows, rows_like
from vsvm_gui.data.tables.choices import Choices
from vsvm_gui.data.tables.reader import read_table
from vsvm_gui.data.tables.table import Table
from vsvm_gui.data.tables.writer import csv_bytes, csv_text
from vsvm_gui.errors import InputError
from vsvm_gui.evaluation.choosing.aiming import calibrate_scene
from vsvm_gui.files import check_outputs, write_file
from vsvm_gui.scene.edits import with_model
from vsvm_gui.scene.file import is_scene_file, load_scene
from vsvm_gui.scene.importing.options import ImportOptions
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import SettingChanges
from vsvm_gui.scene.settings import Tolerant
from vsvm_gui.solution.counting import counted
from vsvm_gui.solution.new_rows.applying import applied, read_new_rows
from vsvm_gui.solution.solve import solve
from vsvm_gui.solvers.monitor import Monitor

# The flags that say how to train on a table, and their values when not given.
_FOR_TABLES = {"misfits": "keep"} | dict.fromkeys(("label", "subject", "kernel", "gamma", "degree", "C"))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "The output is NEW as CSV with more columns: answer, empty where it abstains; possible, the "
        "classes not ruled out; best_guess; and the reason for no answer. TABLE is imported as by vsvm "
        "import; or give a scene, to apply its model."
    )
    add_training_arguments(parser)
    add = parser.add_argument
    add("new", type=Path, metavar="NEW", help="the rows to answer, with TABLE's column names in any order")
    add("-o", "--output", type=Path, metavar="OUT", help="the CSV file to write (default: print it)")
    add("--subject", metavar="COL", help=SUBJECT_HELP)
    add("--kernel", choices=Tolerant.kernels, help="default: proposed, or poly if a degree is given")
    add("--gamma", type=float, help="fix the gamma of rbf, in the Lab's units (default: proposed)")
    add("--degree", type=int, help="fix the degree of poly (default: 3)")
    add("-C", "--C", type=float, help="fix C (default: proposed)")
    add_rate_options(parser)
    covers = "for a regression: the share of responses that low to high covers (default: 0.9; 0: the tube)"
    add("--coverage", type=float, metavar="S", help=covers)


def run(arguments: argparse.Namespace) -> None:
    check_outputs([arguments.output], [arguments.table, arguments.new])
    if not 0 <= (arguments.coverage or 0) < 1:
        raise InputError(
            f"--coverage takes a share from 0 to below 1, such as 0.9; not {arguments.coverage:g}."
        )
    is_scene = arguments.table.is_file() and is_scene_file(arguments.table)
    with terminal_progress() as monitor:
        table = read_table(arguments.new, read_options(arguments), monitor)
        scene, new, account = (_from_scene if is_scene else _from_table)(arguments, table, monitor)
        if (rates := asked_rates(arguments, scene)) and len(scene.groups) > 1:
            scene = with_model(scene, method="tolerant")
            aim = calibrate_scene(scene, monitor).aim(rates)
            scene, account = aim.taken(scene), [*account, *aim.lines]
        if arguments.coverage is not None:
            if not scene.is_regression:
                raise InputError(
                    "--coverage needs a regression, and this scene has classes. See --error-rate."
                )
            scene = with_model(scene, coverage=arguments.coverage)
        solution = solve(scene, monitor)
        answered_table = applied(solution, table, new, monitor)
    problem = solution.problem
    features = counted(len(problem.features) - scene.is_regression, "feature")
    trained = f"{counted(len(problem.training), 'sample')} and {features} of {arguments.table.name}"
    account += filter(None, [f"{scene.model.title}, on {trained}.", solution.report.notice])
    account += solution.report.details[:1] * ("coverage" in solution.report.figures)
    rows = zip(*answered_table.columns, strict=True)
    if arguments.output:
        write_file(arguments.output, csv_bytes(answered_table.header, rows))
    else:
        sys.stdout.buffer.write(csv_text(answered_table.header, rows).encode())
    print(*account, *answered_table.lines, sep="\n", file=sys.stdout if arguments.output else sys.stderr)


def _from_scene(arguments: argparse.Namespace, new: Table, _: Monitor) -> tuple[Scene, NewRows, list[str]]:
    for name, unset in _FOR_TABLES.items():
        if getattr(arguments, name) != unset:
            raise InputError(f"--{name} needs a table to train on: a scene brings its own model.")
    scene = load_scene(arguments.table)
    return scene, read_new_rows(scene, new), []


def _from_table(
    arguments: argparse.Namespace, new: Table, monitor: Monitor
) -> tuple[Scene, NewRows, list[str]]:
    settings, table = _settings(arguments), read_table(arguments.table, read_options(arguments), monitor)
    choices = Choices(label=arguments.label, subject=arguments.subject, seed=arguments.seed)
    if arguments.coverage is not None:  # the label is then the response
        choices = replace(choices, label=None, y=arguments.label, method="regression")
    imported = proposal_for(table, choices, ImportOptions(), settings, monitor)
    find = partial(rows_like, table, imported.roles.label, imported.sources)
    return imported.scene, read_new_rows(imported.scene, new, find), list(imported.report)


def _settings(arguments: argparse.Namespace) -> SettingChanges:
    given: dict[str, Any] = {name: getattr(arguments, name) for name in ("kernel", "gamma", "degree", "C")}
    given = {name: value for name, value in given.items() if value is not None}
    for flag, owner in (("degree", "poly"), ("gamma", "rbf")):
        if flag in given and given.setdefault("kernel", owner) != owner:
            raise InputError(f"--{flag} belongs to the kernel {owner}, not to {given['kernel']}.")
    if arguments.misfits != "keep":
        if arguments.error_rate is not None:
            raise InputError("--error-rate tolerates misfits, so --misfits has nothing to set aside.")
        given["misfits"] = arguments.misfits
    return cast(SettingChanges, given)
