"""`vsvm predict`: an answer, or none, for each row of a new table."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from vsvm_gui.commands.progress import terminal_progress
from vsvm_gui.commands.study import add_training_arguments
from vsvm_gui.commands.table_options import read_options
from vsvm_gui.data.examples import Examples, examples_of
from vsvm_gui.data.new_rows import rows_like
from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.labels import label_column
from vsvm_gui.data.tables.part_names import name_key
from vsvm_gui.data.tables.reader import read_table
from vsvm_gui.data.tables.records import name_rows
from vsvm_gui.data.tables.writer import csv_bytes, csv_text
from vsvm_gui.errors import InputError
from vsvm_gui.files import check_outputs, write_file
from vsvm_gui.scene.file import is_scene_file, load_scene
from vsvm_gui.solution.counting import counted
from vsvm_gui.solution.new_rows.answer_sheet import AnswerSheet, class_sheet
from vsvm_gui.solution.new_rows.applying import applied, read_new_rows
from vsvm_gui.solution.reliability import calibration
from vsvm_gui.solution.solve import solve
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.solvers.validation import checked_number
from vsvm_gui.solvers.version_space.model import KERNELS
from vsvm_gui.study.prediction import HEADROOM, Predictor, fit_predictor
from vsvm_gui.study.start import LADDERS
from vsvm_gui.study.tolerant_prediction import fit_tolerant_predictor
from vsvm_gui.study.volume_extension import NO_GUARANTEE

# The flags that say how to train on a table, and their values when not given.
_FOR_TABLES = {"misfits": "keep"} | dict.fromkeys(("label", "kernel", "gamma", "degree", "C", "error_rate"))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "The output is NEW as CSV with two more columns: answer, empty where it abstains, and possible, "
        "the classes not ruled out. In place of TABLE give a scene, to apply its model. A table's features "
        "are scaled to [0, 1], which gamma refers to."
    )
    add_training_arguments(parser)
    add = parser.add_argument
    add("new", type=Path, metavar="NEW", help="the rows to answer, with TABLE's column names in any order")
    add("-o", "--output", type=Path, metavar="OUT", help="the CSV file to write (default: print it)")
    add("--kernel", choices=KERNELS, help="default: rbf, or poly if a degree is given")
    add("--gamma", type=float, help="fix the gamma of rbf (default: chosen by validation)")
    add("--degree", type=int, help="fix the degree of poly (default: chosen by validation)")
    add("-C", "--C", type=float, help="fix C (default: chosen by volume extension)")
    add(
        "--error-rate",
        type=float,
        metavar="E",
        help="use the tolerant version space, and aim to answer at most this share of all rows wrongly: 0.05",
    )


def run(arguments: argparse.Namespace) -> None:
    check_outputs([arguments.output], [arguments.table, arguments.new])
    is_scene = arguments.table.is_file() and is_scene_file(arguments.table)
    with terminal_progress() as monitor:
        account, sheet = (_by_scene if is_scene else _by_table)(arguments, monitor)
    rows = zip(*sheet.columns, strict=True)
    if arguments.output:
        write_file(arguments.output, csv_bytes(sheet.header, rows))
    else:
        sys.stdout.buffer.write(csv_text(sheet.header, rows).encode())
    print(*account, *sheet.lines, sep="\n", file=sys.stdout if arguments.output else sys.stderr)


def _by_scene(arguments: argparse.Namespace, monitor: Monitor) -> tuple[list[str], AnswerSheet]:
    for name, unset in _FOR_TABLES.items():
        if getattr(arguments, name) != unset:
            raise InputError(
                f"--{name.replace('_', '-')} needs a table to train on: a scene brings its own model."
            )
    scene, table = load_scene(arguments.table), read_table(arguments.new, read_options(arguments), monitor)
    new = read_new_rows(scene, table)
    solution = solve(scene, monitor)
    report, problem = solution.report, solution.problem
    count = len(problem.features) - scene.is_regression
    trained = f"{counted(len(problem.training), 'sample')} and {counted(count, 'feature')}"
    account = [
        f"{scene.model.title}, on {trained} of {arguments.table.name}: {report.headline}.",
        report.notice,
    ]
    return list(filter(None, account)), applied(solution, table, new, monitor)


def _by_table(arguments: argparse.Namespace, monitor: Monitor) -> tuple[list[str], AnswerSheet]:
    kernels = _kernels(arguments)
    table = read_table(arguments.table, read_options(arguments), monitor)
    new = read_table(arguments.new, read_options(arguments), monitor)
    label = label_column(table, arguments.label)
    examples = examples_of(table, label, monitor)
    rows = rows_like(new, table, label, examples.sources)
    account = [
        f"Trained on {counted(len(examples.rows), 'row')} and {counted(len(examples.is_nominal), 'feature')} "
        f"of {table.name}, with the label {quoted(label.name)}.",
        *examples.notes,
    ]
    if len(examples.class_names) == 1:
        possible = np.zeros((len(new), 1), bool)
        account.append(f"There is only one class, {quoted(examples.class_names[0])}, so nothing is answered.")
    else:
        fit = _fit_consistent if arguments.error_rate is None else _fit_tolerant
        predictor, choices = fit(arguments, examples, kernels, monitor)
        possible = predictor.possible_classes(examples.points(rows.rows), monitor)
        possible[~rows.is_usable] = True
        account += choices
    is_alike = len(new.columns) == len(table.columns) and False in (new.read_as.header, table.read_as.header)
    labels = [
        c
        for place, c in enumerate(new.columns)
        if name_key(c.name) == name_key(label.name) or (is_alike and table.columns[place] is label)
    ]
    classes = {name: (name,) for name in examples.class_names}
    return account, class_sheet(new, rows.notes, classes, possible, labels)


def _fit_consistent(
    arguments: argparse.Namespace, examples: Examples, kernels: tuple[Kernel, ...], monitor: Monitor
) -> tuple[Predictor, list[str]]:
    _check_validation(examples, arguments.C)
    predictor = fit_predictor(
        examples.X,
        examples.is_nominal,
        examples.classes,
        kernels,
        C=arguments.C,
        misfits=arguments.misfits,
        seed=arguments.seed,
        monitor=monitor,
    )
    return predictor, list(_account(predictor, examples, len(kernels), arguments.misfits))


def _fit_tolerant(
    arguments: argparse.Namespace, examples: Examples, kernels: tuple[Kernel, ...], monitor: Monitor
) -> tuple[Predictor, list[str]]:
    rate, C = arguments.error_rate, arguments.C
    if arguments.misfits != "keep":
        raise InputError("--error-rate tolerates misfits, so --misfits has nothing to set aside.")
    predictor, tolerance, held_out = fit_tolerant_predictor(
        examples.X,
        examples.is_nominal,
        examples.classes,
        kernels,
        rate,
        C=C,
        seed=arguments.seed,
        monitor=monitor,
    )
    lines = [f"Tolerant version space. {_settings(predictor)}"]
    if len(kernels) > 1 or C is None:
        lines.append("Of the settings tried, these give the plain SVM the fewest errors in validation.")
    return predictor, [*lines, *calibration.account(held_out, rate, tolerance, examples.class_names, "row")]


def _settings(predictor: Predictor) -> str:
    kernel = predictor.kernel
    parameter = {"rbf": f", gamma = {kernel.gamma:g}", "poly": f", degree = {kernel.degree}", "linear": ""}
    return f"Kernel {kernel.name}{parameter[kernel.name]}, C = {predictor.C:g}."


def _kernels(arguments: argparse.Namespace) -> tuple[Kernel, ...]:
    name = arguments.kernel or ("rbf" if arguments.degree is None else "poly")
    for flag, owner in (("gamma", "rbf"), ("degree", "poly")):
        if getattr(arguments, flag) is not None and name != owner:
            raise InputError(f"--{flag} belongs to the kernel {owner}, not to {name}.")
    if arguments.gamma is not None:
        return (Kernel("rbf", gamma=checked_number("gamma", arguments.gamma)),)
    if arguments.degree is not None:
        return (Kernel("poly", degree=int(checked_number("degree", arguments.degree))),)
    return LADDERS.get(name, (Kernel("linear"),))


def _check_validation(examples: Examples, C: float | None) -> None:
    counts = np.bincount(examples.classes)
    if C is None and counts.min() < 2:
        raise InputError(
            f"Class {quoted(examples.class_names[counts.argmin()])} has only one row, too few to choose C "
            "by validation. Add rows, or fix C with -C."
        )


def _account(predictor: Predictor, examples: Examples, candidates: int, misfits: str) -> Iterator[str]:
    """What was chosen and why, and what stands in the way of answers."""
    spaces, extension = predictor.spaces, predictor.extension
    yield _settings(predictor)
    if candidates > 1 and (extension is None or extension.end):
        merit = "validates best" if extension else "is the first with the fewest misfits"
        yield f"Of {candidates} kernels tried on the training rows, this one {merit}."
    if extension and extension.end:
        yield f"To be safer, the search for C began at {HEADROOM:g} times the least consistent C."
    yield extension.summary if extension else NO_GUARANTEE
    numbers = examples.row_numbers[spaces.misfits].tolist()
    if spaces.is_empty:
        way_out = " Pass --misfits set-aside to train without them." * (misfits == "keep")
        between = " for some pair of classes" * (len(spaces.pairs) > 1)
        yield f"The version space is empty{between}. Misfit: {name_rows(numbers, len(numbers))}.{way_out}"
    elif numbers:
        yield f"Set aside as misfit: {name_rows(numbers, len(numbers))}."
