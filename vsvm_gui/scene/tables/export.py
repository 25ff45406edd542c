"""CSV that is safe to open in a spreadsheet, and that imports again to the same samples."""

import csv
import io
import math
from collections.abc import Iterable, Mapping, Sequence

from vsvm_gui.errors import InputError
from vsvm_gui.scene.model import Scene, bounds
from vsvm_gui.scene.tables.cells import guard
from vsvm_gui.scene.tables.choices import REGRESSION_LABEL, Choices, assign_roles
from vsvm_gui.scene.tables.reader import parse_table

Cell = float | str | None


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """Numbers keep all their digits, None and NaN are empty, and no text is a formula."""
    text = io.StringIO()
    plain, quoting = csv.writer(text), csv.writer(text, quoting=csv.QUOTE_ALL)
    for row in (header, *rows):
        cells = [_cell(value) for value in row]
        # Out of quotes, a reader that guesses the dialect may take these for its quote or separator.
        (plain if set("';|\t").isdisjoint("".join(cells)) else quoting).writerow(cells)
    content = text.getvalue()
    # Excel reads UTF-8 only after a byte-order mark, which plain ASCII can do without.
    return content.encode("ascii" if content.isascii() else "utf-8-sig")


def _cell(value: Cell) -> str:
    if isinstance(value, str):
        return guard(value)
    return "" if value is None or math.isnan(value) else str(value)


def samples_csv(scene: Scene, columns: Mapping[str, Sequence[Cell]]) -> bytes:
    """x, y and the label of each sample, then `columns`. An axis with intervals takes two columns."""
    axes = [[bounds(s.x) for s in scene.samples], [bounds(s.y) for s in scene.samples]]
    is_wide = [any(low < high for low, high in spans) for spans in axes]
    coordinates = [
        [float(span[end]) for span in spans]
        for spans, wide in zip(axes, is_wide, strict=True)
        for end in range(1 + wide)
    ]
    rows = list(zip(*coordinates, [s.label for s in scene.samples], *columns.values(), strict=True))

    def header(names: Sequence[str]) -> list[str]:
        ends = [("_lo", "_hi") if wide else ("",) for wide in is_wide]
        titles = [name + end for name, own in zip(names, ends, strict=True) for end in own]
        return [*titles, REGRESSION_LABEL if scene.is_regression else "label", *columns]

    names = [scene.axes.x.name, scene.axes.y.name]
    content = csv_bytes(header(names), rows)
    return content if not rows or _keeps_axes(content, names, is_wide) else csv_bytes(header("xy"), rows)


def _keeps_axes(content: bytes, names: list[str], is_wide: list[bool]) -> bool:
    """Axes called "id" or "label", or "min" and "max", would come back as something else."""
    try:
        table = parse_table(content, "")
        roles = assign_roles(table, Choices())
    except InputError:
        return False
    count = 2 + sum(is_wide)
    in_place = (*roles.x.columns, *roles.y.columns, roles.label) == table.columns[: count + 1]
    return in_place and bool(table.read_as.header) and [roles.x.name, roles.y.name] == names
