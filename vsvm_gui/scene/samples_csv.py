"""A scene's samples as CSV that imports again to the same samples."""

from collections.abc import Mapping, Sequence

from vsvm_gui.data.tables.choices import REGRESSION_LABEL, Choices, assign_roles
from vsvm_gui.data.tables.reader import parse_table
from vsvm_gui.data.tables.writer import Cell, csv_bytes
from vsvm_gui.errors import InputError
from vsvm_gui.scene.model import Scene, bounds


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
