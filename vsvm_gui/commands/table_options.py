"""The flags that say how to read a table, shared by every command that reads one."""

import argparse

from vsvm_gui.data.tables.delimited import SEPARATORS
from vsvm_gui.data.tables.table import ReadOptions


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


def add_read_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading the table (each is guessed if not given)")
    group.add_argument("--separator", type=_separator, help=f"{', '.join(SEPARATORS)}, or any one character")
    group.add_argument("--decimal", type=_decimal, metavar="MARK", help="the decimal mark: point or comma")
    group.add_argument(
        "--header", action=argparse.BooleanOptionalAction, help="whether a row names the columns"
    )
    group.add_argument("--sheet", help="a workbook's sheet, by name or number")


def read_options(arguments: argparse.Namespace) -> ReadOptions:
    return ReadOptions(arguments.separator, arguments.decimal, arguments.header, arguments.sheet)
