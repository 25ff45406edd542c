"""A scene's samples as CSV that imports again to the same samples."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import product

from vsvm_gui.data.features import Feature
from vsvm_gui.data.tables.cells import is_gap, is_number
from vsvm_gui.data.tables.dates import date_text
from vsvm_gui.data.tables.identifiers import ID_NAME
from vsvm_gui.data.tables.part_names import readings, shared_stem, value_keys
from vsvm_gui.data.tables.records import ERRORS
from vsvm_gui.data.tables.table import LABEL_NAMES, REGRESSION_LABEL, ROLE
from vsvm_gui.data.tables.writer import Cell, csv_bytes
from vsvm_gui.scene.geometry import scene_rows
from vsvm_gui.scene.model import Scene


def samples_csv(scene: Scene, columns: Mapping[str, Sequence[Cell]]) -> bytes:
    """x, y, any further features that train, the label, the role if any is "test", and then `columns`."""
    features, rows = [scene.all_features[place] for place in scene.trained_places], scene_rows(scene)
    endings = [("_lo", "_hi") if is_wide.any() else ("",) for is_wide in (rows.lo < rows.hi).T]

    def titles(names: Sequence[str]) -> list[list[str]]:
        return [[name + ending for ending in own] for name, own in zip(names, endings, strict=True)]

    names = [scene.axes.x.name, scene.axes.y.name, *(feature.name for feature in features[2:])]
    # Axes called "id" or "label", or "min" and "max", would come back as something else.
    if not scene.has_plane:
        names = [feature.name for feature in features]
    elif not all(names[:2]) or any(
        _is_misread(a, b) or _is_misread(b, a) for a, b in product(*titles(names)[:2])
    ):
        names[:2] = "xy"
    header = [title for own in titles(names) for title in own]
    cells: list[Sequence[Cell]] = [
        [_cell(feature, value) for value in ends.tolist()]
        for feature, own, low, high in zip(features, endings, rows.lo.T, rows.hi.T, strict=True)
        for ends in (low, high)[: len(own)]
    ]
    roles = [sample.role for sample in scene.samples]
    others = {
        REGRESSION_LABEL if scene.is_regression else "label": [sample.label for sample in scene.samples],
        **({ROLE: roles} if "test" in roles else {}),
        **columns,
    }
    return csv_bytes([*header, *others], zip(*cells, *others.values(), strict=True))


def _is_misread(name: str, beside: str) -> bool:
    """Whether some numbers would make the importer take this heading for more than a value."""
    errors, keys = readings(name, *ERRORS), value_keys(beside)
    is_error = any(key.startswith(r.key) and (r.is_sure or r.key == key) for r in errors for key in keys)
    is_special = (
        bool(ID_NAME.fullmatch(name)) or name.casefold() in LABEL_NAMES or is_number(name) or is_gap(name)
    )
    return is_error or is_special or name == beside or shared_stem(name, beside) is not None


def _cell(feature: Feature, value: float) -> Cell:
    if math.isnan(value):
        return None
    if feature.dates:
        with suppress(OverflowError):  # past the year 9999
            return date_text(value)
    return feature.categories[int(value)] if feature.categories else value
