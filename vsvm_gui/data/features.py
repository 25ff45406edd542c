"""Features, and rows of their values: numbers, intervals and categories, with gaps."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from vsvm_gui.data.values import Record, Span, Value, between, bounds, check_span, check_value, fitted_range
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers

Cell = Value | str | None  # None is a gap
UNSEEN = -1.0  # the code of a category that a feature does not list


class Feature(Record, frozen=True, omit_defaults=True):
    """Solvers see a number's `range` as [−1, 1], each category as a 0-or-1 column, and `fill` in a gap."""

    name: str
    range: Span = (-1.0, 1.0)
    log: bool = False
    dates: bool = False  # the numbers are days since 1970-01-01
    categories: tuple[str, ...] = ()
    fill: Cell = None
    source: str = ""  # what names it in a table, if not `name`: a column, an interval's stem, or LO:HI
    error: str = ""  # the column of its ± errors, if the user chose one
    above: str = ""  # likewise, of unequal errors
    below: str = ""
    missing: tuple[str, ...] = ()  # codes such as -999 that are gaps in its table, and so in new rows

    def __post_init__(self) -> None:
        check_span("range", self.range, self.log)
        if len(set(self.categories)) < len(self.categories):
            raise ValueError(f"`categories` of {self.name!r} names a category twice")
        self.check(self.fill)

    @property
    def says_how_to_read(self) -> bool:
        """Whether another table needs more than its name: columns joined by hand, or codes for gaps."""
        return ":" in self.source or any((self.error, self.above, self.below, self.missing))

    def check(self, cell: Cell) -> None:
        if cell is None or cell in self.categories:
            return
        if self.categories or isinstance(cell, str):
            takes = f"one of {list(self.categories[:10])}" if self.categories else "a number or an interval"
            raise ValueError(f"`{self.name}` takes {takes}, not {cell!r}")
        check_value(self.name, cell)
        if self.log and bounds(cell)[0] <= 0:
            raise ValueError(f"`{self.name}` is logarithmic, and so cannot hold {bounds(cell)[0]:g}")


@dataclass(frozen=True, eq=False)
class Rows:
    """Bounds of shape (n, features) in the user's units. A gap is NaN, a category its place in the list."""

    lo: Floats
    hi: Floats

    @classmethod
    def of(cls, features: Sequence[Feature], columns: Sequence[Sequence[Cell]]) -> "Rows":
        ends = [_ends(feature, cells) for feature, cells in zip(features, columns, strict=True)]
        return cls(*(np.column_stack(side) for side in zip(*ends, strict=True)))

    def __len__(self) -> int:
        return len(self.lo)

    def __getitem__(self, rows: Integers | Booleans | slice) -> "Rows":
        return Rows(self.lo[rows], self.hi[rows])

    def columns(self, places: Sequence[int]) -> "Rows":
        return Rows(self.lo[:, places], self.hi[:, places])

    @property
    def gaps(self) -> Booleans:
        return np.isnan(self.lo)

    def cells(self, features: Sequence[Feature]) -> list[tuple[Cell, ...]]:
        """Row by row, as a scene holds them."""
        columns = (_cells(*parts) for parts in zip(features, self.lo.T, self.hi.T, strict=True))
        return list(zip(*columns, strict=True))


def learnt(feature: Feature, lo: Floats, hi: Floats) -> Feature:
    """With the range that holds these rows, and for gaps their mean or their commonest category."""
    known = ~np.isnan(lo)
    if feature.categories:
        counts = np.bincount(lo[known & (lo != UNSEEN)].astype(int), minlength=1)
        return replace(feature, fill=feature.categories[int(counts.argmax())])
    span = fitted_range(np.concatenate([lo, hi]), feature.log)
    fill = between(lo[known].mean(), hi[known].mean()) if known.any() else sum(span) / 2
    return replace(feature, range=span, fill=fill)


def _ends(feature: Feature, cells: Sequence[Cell]) -> tuple[Floats, Floats]:
    if feature.categories:
        codes: dict[Cell, float] = {None: np.nan, **{name: i for i, name in enumerate(feature.categories)}}
        cells = [codes.get(cell, UNSEEN) for cell in cells]
    elif tuple in set(map(type, cells)):
        ends = np.array([cell if isinstance(cell, tuple) else (cell, cell) for cell in cells], float)
        return ends[:, 0], ends[:, 1]
    values = np.array(cells, float)
    return values, values


def _cells(feature: Feature, lo: Floats, hi: Floats) -> list[Cell]:
    if feature.categories:
        return [feature.categories[int(code)] if code >= 0 else None for code in lo.tolist()]
    pairs = zip(lo.tolist(), hi.tolist(), strict=True)
    return [low if low == high else (low, high) if low < high else None for low, high in pairs]
