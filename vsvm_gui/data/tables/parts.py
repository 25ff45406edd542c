"""Giving each column its part, from what the user or the file declares, its name and its numbers."""

from dataclasses import replace
from itertools import pairwise

from vsvm_gui.data.tables.cells import is_gap, is_number
from vsvm_gui.data.tables.column import Column
from vsvm_gui.data.tables.identifiers import is_id_name, looks_like_id
from vsvm_gui.data.tables.joining import Joining
from vsvm_gui.data.tables.measures import without_unit
from vsvm_gui.data.tables.part_names import (
    error_readings,
    shared_stem,
    value_keys,
)
from vsvm_gui.data.tables.table import LABEL_NAMES, REGRESSION_LABEL, ROLE, Table


def with_parts(table: Table) -> Table:
    """The table with its `parts` and `measures`. `read_as.parts` overrides the file and every guess."""
    stated = {column.name: column.heading.part for column in table.columns if column.heading.part}
    stated |= dict.fromkeys(_exported_results(table.columns), "id")
    partners = {}
    for key, part, partner in table.read_as.parts:
        for column in table.columns_named(key):
            if part == "label":
                stated = {name: other for name, other in stated.items() if other != "label"}
            stated[column.name] = part
            if part not in ("value", "label", "id"):
                table.numeric(column)
            if partner:
                partners[column.name] = table.numeric(table.column(partner)).name
    names = [column.heading.name for column in table.columns]
    columns = {
        c.name: replace(
            c, is_id=stated[c.name] == "id" if c.name in stated else looks_like_id(c, place, names)
        )
        for place, c in enumerate(table.columns)
    }
    joining = Joining(
        list(columns.values()),
        {columns[name]: part for name, part in stated.items()},
        {columns[name]: columns[partner] for name, partner in partners.items()},
    )
    measures = joining.measures()
    notes = [*joining.notes, *(remark for measure in measures for remark in measure.remarks())]
    return replace(
        table,
        columns=tuple(columns.values()),
        parts={column: joining.parts.get(column, "value") for column in columns.values()},
        measures=measures,
        notes=(*table.notes, *notes, *joining.suggestion()),
    )


def _exported_results(columns: tuple[Column, ...]) -> list[str]:
    """In the lab's own exports, all that follows the label is a role or a result, and so no feature."""
    for place, (label, after) in enumerate(pairwise(columns), 1):
        is_role = after.name == ROLE and set(after.categories(2)) <= {"training", "test"}
        is_result = after.name in ("vote", "fitted") and place < len(columns) - 1
        if label.name in ("label", REGRESSION_LABEL) and place >= 3 and (is_role or is_result):
            return [column.name for column in columns[place:]]
    return []


def keep_their_parts(first: list[str], second: list[str]) -> bool:
    """Whether two measures with these headings are read as just that, whatever their numbers."""
    for own, other in ((first, second), (second, first)):
        keys = [key for name in other for key in value_keys(without_unit(name))]
        for name in own:
            if is_id_name(name) or name.casefold() in LABEL_NAMES or is_number(name) or is_gap(name):
                return False
            if any(
                key.startswith(r.stem)
                for r in error_readings(without_unit(name))
                for key in keys
                if r.is_sure or r.stem == key
            ):
                return False
            if any(name == rival or shared_stem(name, rival) is not None for rival in other):
                return False
    return True
