"""Weka's ARFF."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from vsvm_gui.data.tables.cells import guard, quoted
from vsvm_gui.data.tables.records import Heading, Notes, Records, TableRecord
from vsvm_gui.data.tables.table import LABEL_NAMES
from vsvm_gui.errors import InputError
from vsvm_gui.limits import MAX_COLUMNS, check_limit

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_DECLARATION = re.compile(r"\s*@(relation|attribute)\s", re.IGNORECASE)
_COMMENT = re.compile(rf"({_QUOTED})|(?<!\d)%.*")
_SEPARATOR = re.compile(rf"({_QUOTED})|\s*,\s*|\s+")
_WEIGHT = re.compile(r"[,\s]\{\s*[\d.eE+-]+\s*\}$")


def is_arff(first_line: str) -> bool:
    return bool(_DECLARATION.match(first_line))


def _with_commas(values: str) -> str:
    return _SEPARATOR.sub(lambda match: match[1] or ",", values.strip())


def read_arff(lines: Iterable[str], notes: Notes) -> Records:
    import arff

    number, current = 0, ""
    headings: list[Heading] = []

    def prepared() -> Iterator[str]:
        """The library takes less than Weka does: no tabs, trailing comments, weights, dates or ranges."""
        nonlocal number, current
        for number, current in enumerate(lines, 1):
            line = (_COMMENT.sub(r"\1", current) if "%" in current else current).strip()
            if attribute := _ATTRIBUTE.match(line):
                name, kind = attribute.groups()
                name = re.sub(r"\\(['\"%\\])", r"\1", name[1:-1]) if name[0] in "'\"" else name
                headings.append(Heading(name, is_nominal=kind.startswith("{")))
                check_limit(len(headings), MAX_COLUMNS, "columns")
                # As strings, numbers reach our own cell parser; the library truncates 1.5 in an integer.
                kind = f"{{{_with_commas(kind[1 : kind.rfind('}')])}}}" if kind[:1] == "{" else "string"
                yield f"@attribute a{len(headings)} {kind}"
            elif line.startswith("@"):
                yield "@relation r" if _DECLARATION.match(line) else line
            else:
                if line.endswith("}") and (weight := _WEIGHT.search(line)):
                    notes.add("The weights of {rows} are not used: every row counts once.", number)
                    line = line[: weight.start()].rstrip(", \t")
                yield _with_commas(line) if line[:1] != "{" and (" " in line or "\t" in line) else line

    @contextmanager
    def naming_the_row() -> Iterator[None]:
        causes: dict[type, str] = {
            arff.BadNominalValue: "has a value that its @attribute line does not list",
            arff.BadDataFormat: f"does not have one value for each of the {len(headings)} attributes",
        }
        try:
            yield
        except InputError:
            raise
        except (arff.ArffException, ValueError, IndexError) as error:
            cause = causes.get(type(error), "breaks the ARFF layout of @relation, @attribute lines and @data")
            raise InputError(f"Row {number} ({quoted(current.strip())}) {cause}.") from error

    def rows() -> Iterator[TableRecord]:
        with naming_the_row():
            for values in parsed["data"]:
                yield TableRecord(number, ["?" if v is None else guard(str(v).strip()) for v in values])

    with naming_the_row():
        parsed = arff.load(prepared(), return_type=arff.DENSE_GEN)
    # To Weka, the last attribute is the class.
    if headings and headings[-1].is_nominal and all(h.name.casefold() not in LABEL_NAMES for h in headings):
        headings[-1] = headings[-1]._replace(part="label")
    return Records(rows(), headings)
