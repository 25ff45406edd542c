"""A scene's samples as CSV that imports again to the same samples."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress

from vsvm_gui.data.features import Feature
from vsvm_gui.data.tables.dates import date_text
from vsvm_gui.data.tables.parts import keep_their_parts
from vsvm_gui.data.tables.table import REGRESSION_LABEL, ROLE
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
    if not (all(names[:2]) and keep_their_parts(*titles(names)[:2])):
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


def _cell(feature: Feature, value: float) -> Cell:
    if math.isnan(value):
        return None
    if feature.dates:
        with suppress(OverflowError):  # past the year 9999
            return date_text(value)
    return feature.categories[int(value)] if feature.categories else value
