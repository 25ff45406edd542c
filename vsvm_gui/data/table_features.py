"""The one path from a table's columns to features and their rows."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np

from vsvm_gui.data.features import UNSEEN, Feature, Rows
from vsvm_gui.data.tables.cells import is_number, is_range, parse_cell
from vsvm_gui.data.tables.column import Column
from vsvm_gui.data.tables.measures import Measure
from vsvm_gui.data.tables.part_names import with_unit
from vsvm_gui.data.tables.records import name_rows
from vsvm_gui.data.tables.table import Table, listing
from vsvm_gui.errors import InputError
from vsvm_gui.limits import FARTHEST, MAX_CLASSES
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

# Text with more different values than this is names, dates or remarks.
MAX_CATEGORIES = 100
_REMARKS = re.compile(r"(comment|note|remark|description)s?", re.IGNORECASE)
_WORDS_IN_A_SENTENCE = 4


@dataclass(frozen=True, eq=False)
class Source:
    """A feature, and where a table holds it."""

    feature: Feature
    measure: Measure

    def bounds(self) -> tuple[Floats, Floats]:
        """Per row; NaN in a gap or a faulty cell."""
        if not self.feature.categories:
            low, high = self.measure.bounds()
            return low.clip(-FARTHEST, FARTHEST), high.clip(-FARTHEST, FARTHEST)
        codes = {spelling_key(name): float(code) for code, name in enumerate(self.feature.categories)}
        texts = self.measure.first.texts()
        known = {text: codes.get(spelling_key(text), UNSEEN) if text else np.nan for text in set(texts)}
        values = np.array([known[text] for text in texts])
        return values, values


def rows_of(sources: Sequence[Source], chosen: Integers | Booleans | slice = slice(None)) -> Rows:
    ends = [[end[chosen] for end in source.bounds()] for source in sources]
    return Rows(*(np.column_stack(side) for side in zip(*ends, strict=True)))


def number_source(measure: Measure) -> Source:
    name, dates = with_unit(measure.name, measure.first.unit), measure.is_date
    source = measure.name if measure.name != name else ""
    return Source(Feature(name, dates=dates, source=source, missing=measure.first.missing), measure)


def find_sources(
    table: Table, measures: Sequence[Measure], taken: Collection[Column], monitor: Monitor = unmonitored
) -> tuple[list[Source], list[str]]:
    """Every usable feature in the table's order, and notes that name the rest.

    Columns that one of `measures` joins are one feature. Those `taken` have another use, and are passed over.
    """
    joined = {
        column: measure for measure in measures if len(measure.columns) > 1 for column in measure.columns
    }
    sources: list[Source] = []
    notes: list[str] = []
    graded: list[str] = []
    unused: dict[str, list[str]] = {}
    for column in table.columns:
        monitor(Progress(stage="Reading the features"))
        measure = joined.get(column) or Measure(column.name, column)
        if column is not measure.first or any(each in taken for each in measure.columns):
            continue
        texts = [] if column in joined else column.categories(MAX_CATEGORIES)
        is_graded = column.is_numeric and table.parts[column] == "category"
        is_nominal = is_graded or not column.is_numeric
        if reason := _why_unusable(column, texts if is_nominal else []):
            unused.setdefault(reason, []).append(column.name)
        elif is_nominal:
            spellings = {spelling_key(text): normalize("NFC", text) for text in reversed(texts)}
            categories = tuple(spellings[key] for key in sorted(spellings))
            sources.append(
                Source(Feature(column.name, categories=categories, missing=column.missing), measure)
            )
            if is_graded or (column.has_numbers and any(map(is_range, texts))):
                graded.append(column.name)
            elif column.has_numbers and not column.is_date:
                notes.append(f"{table.why_not_numeric(column)} It is used as categories.")
        else:
            sources.append(number_source(measure))
    if graded:
        notes.append(f"Read as categories, being bands, codes, or numbers beside words: {listing(graded)}.")
    return sources, notes + [
        f"Not a feature, being {why}: {listing(names)}." for why, names in unused.items()
    ]


def spelling_key(text: str) -> str:
    """One spelling for "Yes" and "yes", and for "1" and "1.0"."""
    with suppress(InputError):
        if is_number(text) and not (text.isdecimal() and len(text) > 15):
            return repr(parse_cell(text))
    return normalize("NFKC", text).casefold()


def loose_key(text: str) -> str:
    """As `spelling_key`, and blind to stray stops and spaces, as in "alder." and "red  oak"."""
    return spelling_key(text if is_number(text) else re.sub(r"[\s_]+|[.,;:!'\"]+$|^['\"]", "", text) or text)


def named_rows(table: Table, rows: Booleans | Integers) -> str:
    numbers = table.row_numbers[rows].tolist()
    return name_rows(numbers, len(numbers))


def _why_unusable(column: Column, texts: Sequence[str]) -> str | None:
    if column.is_id:
        return "an ID"
    if column.is_empty:
        return "empty"
    if len(texts) > MAX_CATEGORIES:
        return f"text with over {MAX_CATEGORIES} different values"
    return "free text" if texts and _is_free_text(column, texts) else None


def _is_free_text(column: Column, texts: Sequence[str]) -> bool:
    """Categories recur, in most rows. Remarks are sentences, or are headed as remarks, and do not."""
    counts = Counter(filter(None, column.texts()))
    once = sum(count == 1 for count in counts.values())
    is_sporadic = 2 * column.missing_count > len(column.cells) or 2 * once >= len(counts)
    is_wordy = np.mean([len(text.split()) for text in texts]) >= _WORDS_IN_A_SENTENCE
    is_all_different = once == len(counts) > 2 * MAX_CLASSES
    return is_all_different or (is_sporadic and bool(is_wordy or _REMARKS.fullmatch(column.name)))
