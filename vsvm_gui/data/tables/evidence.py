"""What the numbers say of columns whose names leave their part in doubt."""

import numpy as np

from vsvm_gui.data.tables.cells import is_range
from vsvm_gui.data.tables.column import Column
from vsvm_gui.data.tables.measures import Measure

_ROWS_SEEN = 2000
_MOST_BINS = 20


def share_of(rows: np.ndarray) -> float:
    return float(np.mean(rows))


def are_ordered(lower: Column, upper: Column, share: float = 0.95) -> bool:
    """Whether the first is at most the second in this share of the rows, and often less."""
    less, more = np.count_nonzero(lower.low < upper.low), np.count_nonzero(lower.low > upper.low)
    return lower.is_date == upper.is_date and bool(less >= max(3, float(share * (less + more))))


def is_small(error: Column, value: Column) -> bool:
    errors, values = (c.low[:_ROWS_SEEN][~np.isnan(c.low[:_ROWS_SEEN])] for c in (error, value))
    if not (len(errors) and len(values)):
        return False
    scale = 100 if "%" in error.unit + error.name else max(np.median(np.abs(values)), np.std(values))
    return bool(np.median(np.abs(errors)) <= scale / 2)


def is_dashed(column: Column) -> bool:
    """Whether most cells are ranges with no brackets."""
    texts = column.categories(0)[:_MOST_BINS] if column.is_interval else []
    return 2 * sum(is_range(text) and "-" in text for text in texts) > len(texts)


def are_bins(measure: Measure) -> bool:
    """Whether the cells are a few recurring ranges that do not overlap, such as age groups."""
    column = measure.first
    if not column.is_interval or len(measure.columns) > 1:
        return False
    texts = column.categories(_MOST_BINS)
    if len(texts) > min(_MOST_BINS, len(column.cells) / 2) or not any(map(is_range, texts)):
        return False
    bins = np.unique(np.column_stack([column.low, column.high])[~np.isnan(column.low)], axis=0)
    return bool(np.all(bins[:-1, 1] <= bins[1:, 0]))
