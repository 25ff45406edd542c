"""`vsvm mark`: one row for each handed-in file."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from vsvm_gui.commands.progress import terminal_progress
from vsvm_gui.data.tables.writer import csv_bytes, csv_text
from vsvm_gui.files import check_outputs, write_file
from vsvm_gui.solution.teaching.marking import handed_in, load_exercise, mark_files


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("exercise", type=Path, metavar="EXERCISE", help="your own copy of the exercise")
    parser.add_argument(
        "files", type=Path, nargs="+", metavar="FILE", help="a handed-in file, or a folder of them"
    )
    parser.add_argument("--csv", type=Path, metavar="OUT", help="write the table here instead of printing it")


def run(arguments: Namespace) -> None:
    exercise, out = load_exercise(arguments.exercise), arguments.csv
    # An earlier table in the folder is replaced, but a scene of that name is a student's work.
    earlier = out if out and out.suffix.lower() == ".csv" else None
    paths = handed_in(arguments.files, leaving_out=[arguments.exercise, earlier])
    check_outputs([out], [arguments.exercise, *paths])
    base = arguments.files[0] if len(arguments.files) == 1 and arguments.files[0].is_dir() else Path()
    with terminal_progress() as monitor:
        marks = mark_files(exercise, paths, base, monitor)
    if out:
        write_file(out, csv_bytes(marks.header, marks.rows))
    else:
        sys.stdout.buffer.write(csv_text(marks.header, marks.rows).encode())
    print(marks.summary, file=sys.stdout if out else sys.stderr)
