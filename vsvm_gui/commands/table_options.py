"""The flags that say how to read a table, shared by every command that reads one."""

import argparse
import re
from pathlib import Path
from typing import cast, get_args

from vsvm_gui.data.tables.formats.delimited import SEPARATORS
from vsvm_gui.data.tables.records import Part
from vsvm_gui.data.tables.table import MissingCode, ReadOptions, StatedPart


def _separator(word: str) -> str:
    separator = {**SEPARATORS, "\\t": "\t", "whitespace": " "}.get(word.casefold(), word)
    if len(separator) != 1 or separator in '"\r\n':
        raise argparse.ArgumentTypeError(f"give one character, or one of {', '.join(SEPARATORS)}")
    return separator


def _decimal(word: str) -> str:
    mark = {"point": ".", "dot": ".", "comma": ","}.get(word.casefold(), word)
    if mark not in (".", ","):
        raise argparse.ArgumentTypeError("give point or comma")
    return mark


def _part(word: str) -> StatedPart:
    match = re.fullmatch(rf"(.+)=({'|'.join(get_args(Part))})(?::(.+))?", word, re.IGNORECASE)
    if not match:
        raise argparse.ArgumentTypeError(f"give COL=PART, where PART is one of {', '.join(get_args(Part))}")
    return StatedPart(match[1], cast(Part, match[2].lower()), match[3])


def add_read_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading the table (each is guessed if not given)")
    group.add_argument("--separator", type=_separator, help=f"{', '.join(SEPARATORS)}, or any one character")
    group.add_argument("--decimal", type=_decimal, metavar="MARK", help="the decimal mark: point or comma")
    group.add_argument(
        "--header", action=argparse.BooleanOptionalAction, help="whether a row names the columns"
    )
    group.add_argument("--sheet", help="a workbook's sheet, by name or number")
    group.add_argument(
        "--encoding", metavar="NAME", help="of a text file, such as utf-8, cp1251 or shift_jis"
    )
    group.add_argument(
        "--part",
        type=_part,
        action="append",
        default=[],
        metavar="COL=PART[:OF]",
        help="what columns are: value, category, lower or upper (bounds), error, above or below (errors), "
        "label or id. OF is the other bound or the error's value, if not the nearest; may be repeated",
    )
    group.add_argument(
        "--missing",
        type=MissingCode.of,
        action="append",
        default=[],
        metavar="[COL=]CODE",
        help="a number or word that marks a missing value, such as 999 or glucose=0; may be repeated",
    )


def add_training_arguments(parser: argparse.ArgumentParser) -> None:
    """What `vsvm study` and `vsvm predict` share."""
    add = parser.add_argument
    add("table", type=Path, metavar="TABLE", help="CSV, TSV, a whitespace table, xlsx, ARFF or LIBSVM text")
    add(
        "--label",
        metavar="COL",
        help="by name or number (default: the likeliest column)",
    )
    add(
        "--misfits",
        choices=("keep", "set-aside"),
        default="keep",
        help="what to do with rows that no SVM fits (default: keep, which empties the version space)",
    )
    add("--seed", type=int, default=0, help="the seed of the folds (default: 0)")
    add_read_options(parser)


def read_options(arguments: argparse.Namespace) -> ReadOptions:
    return ReadOptions(
        arguments.separator,
        arguments.decimal,
        arguments.header,
        arguments.sheet,
        arguments.encoding,
        tuple(arguments.part),
        tuple(arguments.missing),
    )
