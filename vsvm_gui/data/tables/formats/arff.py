"""Weka's ARFF."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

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


def is_arff(start: list[str]) -> bool:
    return any(_DECLARATION.match(line) for line in start)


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

    def refusal(error: Exception) -> InputError:
        if isinstance(error, InputError):
            return error
        causes = {
            arff.BadNominalValue: "has a value that its @attribute line does not list",
            arff.BadDataFormat: f"does not have one value for each of the {len(headings)} attributes",
        }
        cause = causes.get(type(error), "breaks the ARFF layout of @relation, @attribute lines and @data")
        return InputError(f"Row {number} ({quoted(current.strip())}) {cause}.")

    def rows(data: Iterable[list[Any]]) -> Iterator[TableRecord]:
        try:
            for values in data:
                yield TableRecord(number, ["?" if v is None else guard(str(v).strip()) for v in values])
        except (arff.ArffException, ValueError, IndexError) as error:
            raise refusal(error) from error

    try:
        parsed = arff.load(prepared(), return_type=arff.DENSE_GEN)
    except (arff.ArffException, ValueError, IndexError) as error:
        raise refusal(error) from error
    # To Weka, the last attribute is the class.
    if headings and headings[-1].is_nominal and all(h.name.casefold() not in LABEL_NAMES for h in headings):
        headings[-1] = headings[-1]._replace(part="label")
    return Records(rows(parsed["data"]), headings)
