"""Where the data lie among a file's rows: below titles and a header, above totals and footnotes."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator

from vsvm_gui.data.tables.cells import is_gap, is_number, is_range, quoted
from vsvm_gui.data.tables.headings import headings_of, joined_names, needs_row_above, orange_header
from vsvm_gui.data.tables.records import Heading, Notes, TableRecord, extent, filled
from vsvm_gui.data.tables.table import LABEL_NAMES
from vsvm_gui.errors import InputError

_SUMMARY = re.compile(r"(grand )?(totals?|sum|mean|average|summe|gesamt|mittelwert):?", re.IGNORECASE)
_COMMENT = re.compile(r"#(\s|#|$)")  # "#1" is a name
_FRACTION = re.compile(r"[-+]?\d*[.,]\d+")
_LONGEST_FOOTER = 20


def _commonest(counts: Iterable[int]) -> int:
    return max(Counter(counts).items(), key=lambda item: (item[1], item[0]))[0]


def _is_word(cell: str) -> bool:
    return not is_gap(cell) and not is_number(cell)


class Layout:
    """Told from the file's first rows. `header` says whether one of them names the columns."""

    def __init__(self, start: list[TableRecord], header: bool | None, separator: str | None, notes: Notes):
        self._separator, self._notes = separator, notes
        plain = [row for row in start if not _COMMENT.match(row.cells[0])] or start
        body = [row.cells for row in plain if any(map(is_number, row.cells))]
        self._body = body = body if 4 * len(body) > len(plain) or len(plain) < 30 else []
        body = body or [row.cells for row in plain]
        self._width, self._usual = _commonest(map(len, body)), _commonest(map(filled, body))
        numbers = Counter(p for cells in body for p, cell in enumerate(cells) if is_number(cell))
        words = Counter(p for cells in body for p, cell in enumerate(cells) if _is_word(cell))
        self._numeric = frozenset(p for p in numbers if numbers[p] >= words[p] and p < self._width)
        # Titles and the header lie above the first full row of numbers.
        full = (row for row in plain if filled(row.cells) >= self._usual)
        top = next((row for row in full if self._lead(row.cells) > 0 or not self._numeric), plain[-1])
        above = [row for row in start if row.number < top.number + (self._lead(top.cells) < 0)]

        declared = orange_header(plain) if header is not False else None
        self.header = declared[0] if declared else [] if header is False else self._header_in(above)
        if not self.header and (header or (header is None and self._is_header_too(top, plain))):
            self.header = [top]
        if self.header:
            self._first_row = self.header[-1].number + 1
        else:
            data = (row for row in above if self._is_data(row.cells, strictly=header is None))
            self._first_row = next(data, top).number
            if header is None:
                notes.add(f"Found no header: row {self._first_row} is read as data.")
        for row in start:
            if row.number < (self.header[0].number if self.header else self._first_row):
                notes.add("Skipped {rows} above the table.", row.number)
        self.headings = declared[1] if declared else self._headings(start)

    def _votes(self, cells: list[str]) -> tuple[int, int]:
        """How many numbers and how many words the row has in the numeric columns."""
        present = [cells[place] for place in self._numeric if place < len(cells)]
        return sum(map(is_number, present)), sum(map(_is_word, present))

    def _lead(self, cells: list[str]) -> int:
        numbers, words = self._votes(cells)
        return numbers - words

    def _is_data(self, cells: list[str], strictly: bool) -> bool:
        numbers, words = self._votes(cells)
        is_partial = len(cells) == self._width and numbers > 0 and filled(cells) > 2 * words
        return not _COMMENT.match(cells[0]) and (
            is_partial or (filled(cells) >= self._usual and not strictly)
        )

    def _header_in(self, above: list[TableRecord]) -> list[TableRecord]:
        """The lowest row of words, and the rows above it for as long as its names are not enough."""
        rows = [row for row in above if not _COMMENT.match(row.cells[0])]
        found = self._names_among(rows) or self._names_among(list(map(self._uncommented, above[-1:])))
        header = found[-1:]
        near = {row.number: row for row in rows if extent(row.cells) <= self._width}
        # Under the names, a sparse row may hold parts, units, or the name of pandas's index.
        while (
            header
            and (row := near.get(header[-1].number + 1))
            and self._completes(row.cells, header[-1].cells)
        ):
            header.append(row)
        while header and (row := near.get(header[0].number - 1)):
            if not needs_row_above(joined_names(header, self._numeric, Notes()), row.cells, self._numeric):
                break
            header.insert(0, row)
        return header

    def _names_among(self, rows: list[TableRecord]) -> list[TableRecord]:
        found: list[TableRecord] = []
        for row in rows:
            numbers, words = self._votes(row.cells)
            least = self._usual if numbers else max(min(self._usual, 2), (self._usual + 1) // 2)
            # "x,y,spam" may head the classes spam and ham, but under a full header it is a row of data.
            may_be_data = numbers or (found and filled(found[-1].cells) >= filled(row.cells))
            is_data = may_be_data and self._shares_a_class(row.cells)
            if words >= max(numbers, 1) and filled(row.cells) >= least and not is_data:
                found.append(row)
        return [row for row in found if not self._votes(row.cells)[0]] or found

    def _shares_a_class(self, cells: list[str]) -> bool:
        words = {(p, cell) for p, cell in enumerate(cells) if p not in self._numeric and _is_word(cell)}
        return bool(words) and words <= {
            pair for row in self._body if row != cells for pair in enumerate(row)
        }

    def _completes(self, cells: list[str], names: list[str]) -> bool:
        if extent(cells) == 1 and not names[0]:
            return not is_number(cells[0])
        numbers, words = self._votes(cells)
        return (
            words > 0 == numbers
            and filled(cells) < filled(names)
            and (extent(cells) > 1 or cells[0][0] in "([")
        )

    def _uncommented(self, row: TableRecord) -> TableRecord:
        """numpy and gnuplot write the header as the last comment. Elsewhere "#" means "number"."""
        first, *rest = row.cells
        if self._separator == " ":
            words = [*filter(None, [first.lstrip("#")]), *rest]
            words = words[1:] if words and words[0].endswith(":") else words
            return TableRecord(row.number, words if len(words) == self._width else [""])
        is_number_sign = first.startswith("# of ") or any(cell.startswith("#") for cell in rest)
        return row if is_number_sign else TableRecord(row.number, [first.lstrip("# ") or first, *rest])

    def _is_header_too(self, top: TableRecord, rows: list[TableRecord]) -> bool:
        """Whether a row that could be data is a header all the same, such as `0,1,label`."""
        below = [row.cells for row in rows if row.number > top.number]
        known = {pair for cells in below for pair in enumerate(cells)}
        fresh = [cell for place, cell in enumerate(top.cells) if cell and (place, cell) not in known]
        is_counted = top.cells == ["", *map(str, range(len(top.cells) - 1))]
        ranges = {place for place, cell in enumerate(top.cells) if is_range(cell) and cell[0] != "<"}
        are_bins = bool(ranges and below) and not any(p in ranges and is_range(cell) for p, cell in known)
        are_words = not self._numeric and 2 * len(fresh) > filled(top.cells)
        return is_counted or are_bins or are_words or any(cell.casefold() in LABEL_NAMES for cell in fresh)

    def _headings(self, start: list[TableRecord]) -> list[Heading]:
        """R leaves the column of row names out of the header. Any other surplus of cells is refused."""
        names = joined_names(self.header, self._numeric, self._notes) if self.header else [""] * self._width
        if self._separator == " " and len(names) > self._width:
            raise InputError(
                f"The header in row {self.header[0].number} has {len(names)} words, but the rows have "
                f"{self._width} cells. Quote names with spaces, set the separator, or pass --no-header."
            )
        body = [row for row in start if row.number >= self._first_row]
        longer = [row for row in body if extent(row.cells) > len(names)]
        if 2 * len(longer) <= len(body):
            return headings_of(names)
        firsts = {row.cells[0] for row in longer if extent(row.cells) == len(names) + 1}
        if len(firsts) < len(longer) or any(map(_FRACTION.fullmatch, firsts)):
            raise InputError(
                f"Row {longer[0].number} has {extent(longer[0].cells)} cells, but the header has "
                f"{len(names)}. Check the separator; a cell that holds one, as in 1,5, needs quotes."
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
        while len(waiting) > 1 and self._is_footer(waiting[-1].cells, waiting[0].cells):
            footer.append(waiting.pop())
        yield from filter(self._fit, waiting)
        for number, cells in reversed(footer):
            first = next(filter(None, cells))
            why = (
                f"as a summary: it begins with {quoted(first)}"
                if _SUMMARY.fullmatch(first)
                else "below the table"
            )
            self._notes.add(f"Skipped {{rows}} {why}.", number)

    def _is_footer(self, cells: list[str], earlier: list[str]) -> bool:
        (numbers, words), first, width = self._votes(cells), next(filter(None, cells)), len(self.headings)
        # Where the first column holds the classes, one of them may be called "mean".
        is_total = first.casefold().endswith("total") and first == cells[0]
        if (
            _SUMMARY.fullmatch(first)
            and first not in earlier
            and (words or is_total or filled(cells) < filled(earlier))
        ):
            return True
        if numbers > words or is_number(cells[0]):
            return False
        is_sparse = filled(cells) <= (max(width // 2, 1) if self._numeric else width > 2)
        return (len(cells) != width and bool(self._numeric)) or (
            is_sparse and (words > 0 or cells[0] == first)
        )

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
            self._notes.add(
                f"Left out {{rows}}: {amount} cells than the table's {width} columns.", row.number
            )
            return False
        return True
