"""Where the data lie among a file's rows: below titles and a header, above totals and footnotes."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from statistics import multimode

from vsvm_gui.data.tables.cells import is_gap, is_number, is_range
from vsvm_gui.data.tables.headings import headings_of, is_unit, joined_names, needs_row_above, orange_header
from vsvm_gui.data.tables.records import Heading, Notes, TableRecord, extent, filled
from vsvm_gui.data.tables.table import LABEL_NAMES
from vsvm_gui.errors import InputError

_SUMMARY = re.compile(r"(grand )?(totals?|sum|mean|average|summe|gesamt|mittelwert):?", re.IGNORECASE)
_COMMENT = re.compile(r"#(\s|#|$)")  # "#1" is a name
_FRACTION = re.compile(r"[-+]?\d*[.,]\d+")
_LONGEST_FOOTER = 20


def _is_word(cell: str) -> bool:
    return not is_gap(cell) and not is_number(cell)


class Layout:
    """Told from the file's first rows. `header` says whether one of them names the columns."""

    def __init__(self, start: list[TableRecord], header: bool | None, separator: str | None, notes: Notes):
        self._separator, self._notes = separator, notes
        rows = [row for row in start if not _COMMENT.match(row.cells[0])] or start
        self._body = body = [r.cells for r in [r for r in rows if any(map(is_number, r.cells))] or rows]
        self._width, self._usual = (max(multimode(map(count, body))) for count in (len, filled))
        numbers = Counter(p for cells in body for p, cell in enumerate(cells) if is_number(cell))
        words = Counter(p for cells in body for p, cell in enumerate(cells) if _is_word(cell))
        self._numeric = frozenset(p for p in numbers if numbers[p] >= words[p] and p < self._width)
        top = next(filter(self._is_data, rows), rows[-1])
        self.header, declared = (header is not False and orange_header(rows)) or ([], None)
        if header is not False and not declared:
            self.header = self._header_among([row for row in start if row.number < top.number])
            self.header = self.header or [top] * (header or self._is_header_too(top.cells))
        if not self.header:
            full = (row for row in rows if filled(row.cells) >= self._usual and row.number < top.number)
            top = next((row for row in full if header is False or self._votes(row.cells)[0]), top)
            if header is None:
                notes.add(f"Found no header: row {top.number} is read as data.")
        self._first_row = self.header[-1].number + 1 if self.header else top.number
        if titles := [row.number for row in start if row.number < [*self.header, top][0].number]:
            notes.add("Skipped {rows} above the table.", *titles)
        self.headings = declared or self._headings([row for row in rows if row.number >= self._first_row])

    def _votes(self, cells: list[str]) -> tuple[int, int]:
        """How many numbers and how many words the row has in the numeric columns."""
        present = [cells[place] for place in self._numeric if place < len(cells)]
        return sum(map(is_number, present)), sum(map(_is_word, present))

    def _is_data(self, row: TableRecord) -> bool:
        numbers, words = self._votes(row.cells)
        is_whole = filled(row.cells) >= self._usual or (len(row.cells) == self._width and not words)
        return is_whole and numbers > words if self._numeric else 2 * filled(row.cells) > self._usual

    def _header_among(self, above: list[TableRecord]) -> list[TableRecord]:
        """The lowest row of words, and the rows above it for as long as its names are not enough."""
        rows = [row for row in above if row.cells[0][:1] != "#"]
        if above and above[-1] not in rows and not (rows and self._separator == " "):
            rows.append(self._uncommented(above[-1]))
        header = self._lowest_of_words(rows)
        near = {row.number: row for row in rows if extent(row.cells) <= self._width}
        while header and (row := near.get(header[0].number - 1)):
            if not needs_row_above(joined_names(header, self._numeric, Notes()), row.cells, self._numeric):
                break
            header.insert(0, row)
        return header if 2 * sum(filled(row.cells) for row in header) >= self._usual else []

    def _lowest_of_words(self, rows: Iterable[TableRecord]) -> list[TableRecord]:
        found: list[TableRecord] = []
        for row in rows:
            (numbers, words), count = self._votes(row.cells), filled(row.cells)
            # "x,y,spam" may head the classes spam and ham, but under a full header it is a row of data.
            may_be_data = numbers or (found and filled(found[0].cells) >= count)
            classes = {(p, c) for p, c in enumerate(row.cells) if p not in self._numeric and _is_word(c)}
            known = (pair for cells in self._body if cells != row.cells for pair in enumerate(cells))
            is_enough = count >= (self._usual if numbers else min(self._usual, 2)) or is_unit(max(row.cells))
            is_data = may_be_data and classes and classes.issubset(known)
            if words >= max(numbers, 1) and is_enough and not is_data and not (numbers and found):
                found = [row]
        return found

    def _uncommented(self, row: TableRecord) -> TableRecord:
        """numpy and gnuplot write the header as the last comment. Elsewhere "#" means "number"."""
        first, *rest = row.cells
        cells = [first.lstrip("# ") or first, *rest]
        if self._separator == " ":
            cells = [word for word in cells if word != "#" and not word.endswith(":")]
        elif first.startswith("# of ") or any(cell.startswith("#") for cell in rest):
            cells = row.cells
        return TableRecord(row.number, cells if len(cells) >= self._width >= extent(cells) else [""])

    def _is_header_too(self, cells: list[str]) -> bool:
        """Whether a row that could be data is a header all the same, such as `0,1,label`."""
        known = {pair for row in self._body if row is not cells for pair in enumerate(row)}
        fresh = [cell for place, cell in enumerate(cells) if cell and (place, cell) not in known]
        is_counted = cells == ["", *map(str, range(len(cells) - 1))]
        are_bins = sum(map(is_range, cells)) > 1 and known and not any(is_range(cell) for _, cell in known)
        are_words = 2 * sum(map(_is_word, fresh)) > filled(cells) and self._votes(cells)[0] == 0
        return bool(is_counted or are_bins or are_words) or any(c.casefold() in LABEL_NAMES for c in fresh)

    def _headings(self, body: list[TableRecord]) -> list[Heading]:
        """R leaves the column of row names out of the header. Any other misfit of the header is refused."""
        names = joined_names(self.header, self._numeric, self._notes) if self.header else [""] * self._width
        misfits = [row for row in body if extent(row.cells) > len(names)]
        misfits += [row for row in body if self._separator == " " and len(row.cells) < len(names)]
        if 2 * len(misfits) <= len(body):
            return headings_of(names)
        firsts = {row.cells[0] for row in misfits if extent(row.cells) == len(names) + 1}
        if len(firsts) < len(misfits) or any(map(_FRACTION.fullmatch, firsts)):
            raise InputError(
                f"Row {misfits[0].number} has {extent(misfits[0].cells)} cells, but the header has "
                f"{len(names)}. Check the separator: a name or a cell that holds it needs quotes."
            )
        self._notes.add("The header is one cell short, so the first column is read as row names.")
        return headings_of(["", *names])

    def data_rows(self, rows: Iterable[TableRecord]) -> Iterator[TableRecord]:
        """The rows of data, each with one cell per column."""
        width, header = len(self.headings), [row.cells for row in self.header]
        waiting: deque[TableRecord] = deque()
        for row in (row for row in rows if row.number >= self._first_row):
            if row.cells in header:
                self._notes.add("Skipped the repeated header in {rows}.", row.number)
            elif row.cells[0][:1] == "#" and (len(row.cells) != width or not self._votes(row.cells)[0]):
                self._notes.add("Skipped the comment in {rows}.", row.number)
            else:
                waiting.append(row)
            if len(waiting) > _LONGEST_FOOTER and self._fit(row := waiting.popleft()):
                yield row
        footer = []
        while len(waiting) > 1 and self._is_footer(*(row.cells for row in reversed(waiting))):
            footer.append(waiting.pop().number)
        yield from filter(self._fit, waiting)
        if footer:
            self._notes.add("Skipped {rows} below the table, as a total or a footnote.", *footer[::-1])

    def _is_footer(self, cells: list[str], *earlier: list[str]) -> bool:
        (numbers, words), first = self._votes(cells), next(filter(None, cells))
        # One of the classes may be called "mean".
        if is_number(cells[0]) or any(first in row for row in earlier):
            return False
        is_sparse = filled(cells) <= max(self._width // 2 * bool(self._numeric), 1)
        is_ragged = len(cells) != len(self.headings) and bool(self._numeric)
        return bool(_SUMMARY.fullmatch(first)) or (numbers <= words and (is_sparse or is_ragged))

    def _fit(self, row: TableRecord) -> bool:
        """Trim or pad the row in place, unless its cells may have slipped into other columns."""
        cells, width = row.cells, len(self.headings)
        if len(cells) >= width and not any(cells[width:]):
            del cells[width:]
        elif self._separator == "\t" and len(cells) > width == filled(cells):
            cells[:] = filter(None, cells)  # aligned with runs of tabs
        elif len(cells) < width and self._separator != " ":
            self._notes.add("Too few cells in {rows}: the last ones count as missing.", row.number)
            cells.extend([""] * (width - len(cells)))
        else:
            amount = "more" if len(cells) > width else "fewer"
            self._notes.add(f"Left out {{rows}}: {amount} cells than the {width} columns.", row.number)
        return len(cells) == width
