"""`vsvm predict`: an answer, or none, for each row of a new table."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from vsvm_gui.commands.progress import terminal_progress
from vsvm_gui.commands.study import add_training_arguments
from vsvm_gui.commands.table_options import read_options
from vsvm_gui.data.examples import Examples, examples_of
from vsvm_gui.data.new_rows import rows_like
from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.column import Column
from vsvm_gui.data.tables.reader import read_table
from vsvm_gui.data.tables.records import name_rows
from vsvm_gui.data.tables.table import Table
from vsvm_gui.data.tables.writer import Cell, csv_bytes
from vsvm_gui.errors import InputError
from vsvm_gui.files import check_outputs, write_file
from vsvm_gui.solution.counting import counted
from vsvm_gui.solvers.arrays import Booleans
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.validation import checked_number
from vsvm_gui.solvers.version_space.model import KERNELS, only_class
from vsvm_gui.study.prediction import HEADROOM, Predictor, fit_predictor
from vsvm_gui.study.start import LADDERS
from vsvm_gui.study.volume_extension import NO_GUARANTEE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "The output is NEW as CSV with two more columns: answer, empty where it abstains, and possible, "
        "the classes not ruled out. Features are scaled to [0, 1], which gamma refers to."
    )
    add_training_arguments(parser)
    add = parser.add_argument
    add("new", type=Path, metavar="NEW", help="the rows to answer, with TABLE's column names in any order")
    add("-o", "--output", type=Path, metavar="OUT", help="the CSV file to write (default: print it)")
    add("--kernel", choices=KERNELS, help="default: rbf, or poly if a degree is given")
    add("--gamma", type=float, help="fix the gamma of rbf (default: chosen by validation)")
    add("--degree", type=int, help="fix the degree of poly (default: chosen by validation)")
    add("-C", "--C", type=float, help="fix C (default: chosen by volume extension)")


def run(arguments: argparse.Namespace) -> None:
    kernels = _kernels(arguments)
    check_outputs([arguments.output], [arguments.table, arguments.new])
    with terminal_progress() as monitor:
        table = read_table(arguments.table, read_options(arguments), monitor)
        new = read_table(arguments.new, read_options(arguments), monitor)
        label = table.label_column(arguments.label)
        examples = examples_of(table, label, monitor)
        rows = rows_like(new, table, label, examples.sources)
        if len(examples.class_names) == 1:
            possible = np.zeros((len(new), 1), bool)
            account = [f"There is only one class, {quoted(examples.class_names[0])}, so nothing is answered."]
        else:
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
            possible = predictor.possible_classes(examples.points(rows.rows), monitor)
            possible[~rows.is_usable] = True
            account = [*_account(predictor, examples, len(kernels), arguments.misfits)]
    content = _answers_csv(new, examples.class_names, possible)
    if arguments.output:
        write_file(arguments.output, content)
    else:
        print("\n".join(content.decode("utf-8-sig").split("\r\n")), end="")
    print(
        f"Trained on {counted(len(examples.X), 'row')} and {counted(examples.X.shape[1], 'feature')} "
        f"of {table.name}, with the label {quoted(label.name)}.",
        *examples.notes,
        *account,
        *(f"{new.name}: {note}" for note in rows.notes),
        f"Answered {np.sum(only_class(possible) >= 0):,} of {counted(len(new), 'row')}.",
        sep="\n",
        file=sys.stdout if arguments.output else sys.stderr,
    )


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
    kernel, spaces, extension = predictor.kernel, predictor.spaces, predictor.extension
    parameter = {"rbf": f", gamma = {kernel.gamma:g}", "poly": f", degree = {kernel.degree}", "linear": ""}
    yield f"Kernel {kernel.name}{parameter[kernel.name]}, C = {predictor.C:g}."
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


def _answers_csv(new: Table, names: tuple[str, ...], possible: Booleans) -> bytes:
    header = [column.name for column in new.columns]
    for title in ("answer", "possible"):
        while title in header:
            title = f"new {title}"
        header.append(title)
    answers = (names[index] if index >= 0 else None for index in only_class(possible))
    left = (" | ".join(names[index] for index in np.flatnonzero(row)) for row in possible)
    return csv_bytes(header, zip(*map(_cells, new.columns), answers, left, strict=True))


def _cells(column: Column) -> Sequence[Cell]:
    """As they were written, except that the commas now part the cells and so cannot mark decimals."""
    is_plain = column.is_numeric and not (column.is_interval or column.is_id or column.faulty.any())
    return column.low.tolist() if is_plain and column.decimal == "," else column.texts()
