"""The study's curves as CSV."""

import numpy as np

from vsvm_gui.data.tables.writer import Cell, csv_bytes
from vsvm_gui.study.result import Study

COLUMNS = ("protocol", "method", "setting", "PRr", "NRr", "TPr", "TNr")


def study_csv(study: Study) -> bytes:
    """One row for each point of each curve. Rates are fractions; an undefined one is empty."""
    rows: list[list[Cell]] = []
    for outcome in study.outcomes:
        for method, curve in outcome.curves.items():
            rates = [side.rejection for side in curve.sides] + [side.accuracy for side in curve.sides]
            points = np.column_stack([curve.settings, *rates]).tolist()
            rows += [[outcome.protocol, method.key, *point] for point in points]
    return csv_bytes(COLUMNS, rows)
