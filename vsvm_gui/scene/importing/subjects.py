"""Which rows of a table belong to one subject, such as a patient, and so stay together in every split."""

from dataclasses import dataclass

import numpy as np

from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.column import Column
from vsvm_gui.data.tables.table import ROLE, Table
from vsvm_gui.solvers.arrays import Integers

# An ID with fewer values names batches or sites, and would leave too few to hold out.
_LEAST_SUBJECTS = 5
NO_SUBJECT = "none"


@dataclass(frozen=True, eq=False)
class Subjects:
    column: Column | None = None
    notes: tuple[str, ...] = ()

    @property
    def columns(self) -> set[Column]:
        """Which no guess may take for an axis or the label."""
        return {self.column} if self.column else set()

    def of(self, rows: Integers) -> list[int | None]:
        """A number for each row's subject. The scene does not keep the IDs themselves."""
        codes = self.column.codes()[rows].tolist() if self.column else [-1] * len(rows)
        numbers = {code: number for number, code in enumerate(dict.fromkeys(codes))}
        return [None if code < 0 else numbers[code] for code in codes]


def chosen_subjects(table: Table, key: str | None) -> Subjects:
    """The named column; or else, of the IDs that repeat, the one that keeps most rows together."""
    if key == NO_SUBJECT and all(column.name != key for column in table.columns):
        return Subjects()
    if key is None:
        counts = {column: _counts(column) for column in table.columns if column.is_id and column.name != ROLE}
        repeating = [
            column for column, (subjects, rows) in counts.items() if _LEAST_SUBJECTS <= subjects < rows
        ]
        if not repeating:
            return Subjects()
        column = min(repeating, key=lambda each: counts[each][0] - counts[each][1])
    else:
        column = table.column(key)
    subjects, rows = _counts(column)
    name = quoted(column.name) if key else f"Proposed {quoted(column.name)} as the subject, as it repeats. It"
    return Subjects(
        column, (f"{name} names {subjects:,} subjects in {rows:,} rows; each one's rows stay together.",)
    )


def _counts(column: Column) -> tuple[int, int]:
    """Of the different values, and of the rows that have one."""
    codes = column.codes()
    return len(np.unique(codes[codes >= 0])), int((codes >= 0).sum())
