"""`vsvm study`: the reliability study on all features of a table."""

import argparse
from pathlib import Path

from vsvm_gui.commands.progress import terminal_progress
from vsvm_gui.commands.table_options import add_training_arguments, read_options
from vsvm_gui.data.tables.reader import read_table
from vsvm_gui.evaluation.study_data import OneClass, table_dataset
from vsvm_gui.export.saving import format_of
from vsvm_gui.export.study.csv import study_csv
from vsvm_gui.export.study.figure import study_figure
from vsvm_gui.files import check_outputs, write_file
from vsvm_gui.study.protocols import run_study
from vsvm_gui.study.result import METHODS, SUMMARY_COLUMNS, WHY_THEY_DIFFER, ProtocolResult


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_training_arguments(parser)
    parser.add_argument("--positive", metavar="CLASS", help="the class that is set against the rest")
    parser.add_argument("--csv", type=Path, metavar="OUT", help="write every point of the curves")
    parser.add_argument("-o", "--output", type=Path, metavar="FIG", help="draw the curves: PNG, SVG or PDF")


def run(arguments: argparse.Namespace) -> None:
    format = arguments.output and format_of(arguments.output)
    check_outputs([arguments.csv, arguments.output], [arguments.table])
    try:
        with terminal_progress() as monitor:
            table = read_table(arguments.table, read_options(arguments), monitor)
            dataset = table_dataset(table, arguments.label, arguments.positive, monitor)
    except OneClass as result:
        print(f"{result}{' No file was written.' * bool(arguments.csv or format)}")
        return
    print(dataset.description, *dataset.notes, sep="\n", flush=True)
    with terminal_progress() as monitor:
        set_aside = arguments.misfits == "set-aside"
        study = run_study(dataset, set_aside=set_aside, seed=arguments.seed, monitor=monitor)
    if study.notes:
        print(*study.notes, sep="\n")
        if not set_aside:
            print("Pass --misfits set-aside to train without the rows that no SVM fits.")
    print("", *map(_summary, study.outcomes), sep="\n")
    print("PRr_m, NRr_m: the least share of positives, negatives rejected for no wrong answer on them.")
    print(WHY_THEY_DIFFER)
    if arguments.csv:
        write_file(arguments.csv, study_csv(study))
    if format:
        write_file(arguments.output, study_figure([study], format))


def _summary(outcome: ProtocolResult) -> str:
    rows: list[tuple[str, ...]] = [(outcome.protocol.capitalize(), *SUMMARY_COLUMNS)]
    rows += [(method.title, *outcome.summary(method)) for method in METHODS]
    return "".join("{:<16}{:<18}{:<16}{:>7}{:>8}\n".format(*row) for row in rows)
