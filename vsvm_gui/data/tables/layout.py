"""Where the data lie among a file's rows: below titles and a header, above totals and footnotes."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from vsvm_gui.data.tables.cells import is_gap, is_number, is_range, quoted
from vsvm_gui.data.tables.headings import header_rows, headings_of, joined_names
from vsvm_gui.data.tables.records import Heading, Notes, TableRecord, extent, filled
from vsvm_gui.data.tables.table import LABEL_NAMES
from vsvm_gui.errors import InputError

_SUMMARY = re.compile(r"(grand )?(totals?|sum|mean|average|summe|gesamt|mittelwert):?", re.IGNORECASE)
_COMMENT = re.compile(r"#(\s|#|$)")  # "#1" is a name
_FRACTION = re.compile(r"[-+]?\d*[.,]\d+")
_LONGEST_FOOTER = 20


@dataclass(frozen=True)
class Layout:
    header: list[TableRecord]
    headings: list[Heading]  # one per column
    first_row: int  # the number of the first row of data
    numeric: frozenset[int]  # the places of the columns that hold numbers


def _commonest(counts: Iterable[int]) -> int:
    return max(Counter(counts).items(), key=lambda item: (item[1], item[0]))[0]


def _is_word(cell: str) -> bool:
    return not is_gap(cell) and not is_number(cell)


def _votes(cells: list[str], numeric: frozenset[int]) -> tuple[int, int]:
    """How many numbers and how many words the row has in the numeric columns."""
    present = [cells[place] for place in numeric if place < len(cells)]
    return sum(map(is_number, present)), sum(map(_is_word, present))


def find_layout(start: list[TableRecord], header: bool | None, separator: str | None, notes: Notes) -> Layout:
    """`start` holds the file's first rows; `header` says whether one of them names the columns."""
    uncommented = [row for row in start if not _COMMENT.match(row.cells[0])] or start
    with_numbers = [row.cells for row in uncommented if any(map(is_number, row.cells))]
    body = with_numbers or [row.cells for row in uncommented]
    width, usual = _commonest(map(len, body)), _commonest(map(filled, body))
    balance: Counter[int] = Counter()
    for cells in body:
        balance.update({place: is_number(cell) - _is_word(cell) for place, cell in enumerate(cells[:width])})
    numeric = frozenset(
        p for p in balance if balance[p] >= 0 and any(_votes(c, frozenset([p]))[0] for c in body)
    )

    # Titles and the header lie above the first full row of numbers.
    above: list[TableRecord] = []
    for row in start:
        numbers, words = _votes(row.cells, numeric)
        full = filled(row.cells) >= usual and not _COMMENT.match(row.cells[0])
        if full and (numbers > words or not numeric):
            break
        above.append(row)
    top = start[min(len(above), len(start) - 1)]
    candidates = _uncommented(above, body, width, separator)
    headers = [] if header is False else _headers(candidates, body, usual, numeric)
    if not headers and (header or (header is None and _names_like_data(top, start, numeric))):
        headers = [top]

    if headers:
        rows = header_rows(headers[-1], candidates, start, width, numeric)
        names = joined_names(rows, numeric, notes)
        if separator == " " and len(names) > width:
            raise InputError(
                f"The header in row {rows[0].number} has {len(names)} words, "
                f"but the rows have {width} cells. "
                "Put names with spaces in quotes, set the separator, or read it without a header."
            )
        first_row = rows[-1].number + 1
    else:
        titles = [row for row in above if header is None or filled(row.cells) < usual]
        is_data = (row for row in start if row not in titles or _is_partial_data(row, width, numeric))
        rows, names, first_row = [], [""] * width, next(is_data, top).number
        if header is None:
            notes.add(f"Found no header: row {first_row} is read as data.")
    for row in start:
        if row.number < (rows[0].number if rows else first_row):
            notes.add("Skipped {rows} above the table.", row.number)
    names = _with_row_names(names, [row for row in start if row.number >= first_row], notes)
    return Layout(rows, headings_of(names, rows), first_row, numeric)


def _uncommented(
    above: list[TableRecord], body: list[list[str]], width: int, separator: str | None
) -> list[TableRecord]:
    """numpy and gnuplot write the header as a comment. Elsewhere "#" means "number"."""
    rows: list[TableRecord] = []
    for row in above:
        first, *rest = row.cells
        is_number_sign = first.startswith("# of ") or any(cell.startswith("#") for cell in rest)
        if first[:1] != "#" or (is_number_sign and separator != " "):
            rows.append(row)
        elif separator != " ":
            rows.append(TableRecord(row.number, [first.lstrip("# ") or first, *rest]))
        elif (words := [*filter(None, [first.lstrip("#")]), *rest]) and words[0].endswith(":"):
            # "# rows: 8" ends the search, as what lies above it is prose. "# columns: x y" names them.
            rows = [TableRecord(row.number, words[1:])] if len(words) == width + 1 else []
        elif len(words) == width:
            rows.append(TableRecord(row.number, words))
        elif len(row.cells) == width and all(cells[0].isdigit() for cells in body):
            rows.append(row)
    return rows


def _headers(
    above: list[TableRecord], body: list[list[str]], usual: int, numeric: frozenset[int]
) -> list[TableRecord]:
    """The rows that could name the columns. The last one is in the header."""
    found: list[TableRecord] = []
    for row in above:
        # "x,y,spam" may head the classes spam and ham, but under a full header it is a row of data.
        is_under_header = bool(found) and filled(found[-1].cells) >= filled(row.cells)
        may_be_data = is_under_header or _votes(row.cells, numeric)[0] > 0
        if _could_be_header(row, usual, numeric) and not (
            may_be_data and _shares_a_class(row, body, numeric)
        ):
            found.append(row)
    return [row for row in found if not _votes(row.cells, numeric)[0]] or found


def _could_be_header(row: TableRecord, usual: int, numeric: frozenset[int]) -> bool:
    numbers, words = _votes(row.cells, numeric)
    least = usual if numbers else max(min(usual, 2), (usual + 1) // 2)
    return words >= max(numbers, 1) and filled(row.cells) >= least


def _shares_a_class(row: TableRecord, body: list[list[str]], numeric: frozenset[int]) -> bool:
    """A row with words in place of numbers is still data if its other words recur below it."""
    words = [(place, cell) for place, cell in enumerate(row.cells) if place not in numeric and _is_word(cell)]
    others = [cells for cells in body if cells != row.cells]
    return bool(words) and all(any(cells[p : p + 1] == [word] for cells in others) for p, word in words)


def _is_partial_data(row: TableRecord, width: int, numeric: frozenset[int]) -> bool:
    numbers, words = _votes(row.cells, numeric)
    return (
        len(row.cells) == width
        and not _COMMENT.match(row.cells[0])
        and numbers > 0
        and filled(row.cells) > 2 * words
    )


def _names_like_data(top: TableRecord, start: list[TableRecord], numeric: frozenset[int]) -> bool:
    """Whether a row that could be data is a header all the same, such as `0,1,label`."""
    below = [row.cells for row in start if row.number > top.number]
    fresh = [c for p, c in enumerate(top.cells) if c and not any(cells[p : p + 1] == [c] for cells in below)]
    if not numeric:
        return len(fresh) == filled(top.cells)
    counted = top.cells == ["", *map(str, range(len(top.cells) - 1))]
    ranges = [p for p, cell in enumerate(top.cells) if is_range(cell) and cell[0] != "<"]
    are_bins = bool(ranges and below) and not any(is_range(c[p]) for c in below for p in ranges if p < len(c))
    return counted or are_bins or any(cell.casefold() in LABEL_NAMES for cell in fresh)


def _with_row_names(names: list[str], body: list[TableRecord], notes: Notes) -> list[str]:
    """R leaves the column of row names out of the header. Any other surplus of cells is refused."""
    longer = [row for row in body if extent(row.cells) > len(names)]
    if 2 * len(longer) <= len(body):
        return names
    firsts = [row.cells[0] for row in longer]
    are_names = len(set(firsts)) == len(firsts) and not any(map(_FRACTION.fullmatch, firsts))
    if are_names and all(extent(row.cells) == len(names) + 1 for row in longer):
        notes.add("The header is one cell short, so the first column is read as row names.")
        return ["", *names]
    raise InputError(
        f"Row {longer[0].number} has {extent(longer[0].cells)} cells, "
        f"but the header has {len(names)}. "
        "Check the separator; a cell that holds one, such as a decimal comma or a space, needs quotes."
    )


def data_rows(
    rows: Iterable[TableRecord], layout: Layout, separator: str | None, notes: Notes
) -> Iterator[TableRecord]:
    """The rows of data, each with one cell per column."""
    width, header = len(layout.headings), [row.cells for row in layout.header]
    waiting: deque[TableRecord] = deque()
    for row in rows:
        if row.number < layout.first_row:
            continue
        if row.cells in header:
            notes.add("Skipped the repeated header in {rows}.", row.number)
        elif row.cells[0][:1] == "#" and (
            len(row.cells) != width or not _votes(row.cells, layout.numeric)[0]
        ):
            notes.add("Skipped the comment in {rows}.", row.number)
        else:
            waiting.append(row)
        if len(waiting) > _LONGEST_FOOTER:
            row = waiting.popleft()
            if len(row.cells) == width or _fit(row, width, separator, notes):
                yield row
    footer = []
    while len(waiting) > 1 and _is_footer(waiting[-1].cells, waiting[0].cells, width, layout.numeric):
        footer.append(waiting.pop())
    yield from (row for row in waiting if len(row.cells) == width or _fit(row, width, separator, notes))
    for number, cells in reversed(footer):
        if _SUMMARY.fullmatch(first := next(filter(None, cells))):
            notes.add(f"Skipped {{rows}} as a summary: it begins with {quoted(first)}.", number)
        else:
            notes.add("Skipped {rows} below the table.", number)


def _is_footer(cells: list[str], earlier: list[str], width: int, numeric: frozenset[int]) -> bool:
    numbers, words = _votes(cells, numeric)
    first = next(filter(None, cells))
    # Where the first column holds the classes, one of them may be called "mean".
    if _SUMMARY.fullmatch(first) and first not in earlier and (words or filled(cells) < filled(earlier)):
        return True
    if first.casefold() in ("total", "grand total") and first == cells[0] and first not in earlier:
        return True
    if numbers > words or not numeric or is_number(cells[0]):
        return False
    if len(cells) != width:
        return True
    return filled(cells) <= max(width // 2, 1) and (words > 0 or cells[0] == first)


def _fit(row: TableRecord, width: int, separator: str | None, notes: Notes) -> bool:
    """Trim or pad the row in place, unless its cells may have slipped into other columns."""
    cells = row.cells
    if len(cells) > width and not any(cells[width:]):
        del cells[width:]
    elif separator == "\t" and len(cells) > width == filled(cells):
        cells[:] = filter(None, cells)  # Aligned with runs of tabs.
    elif len(cells) < width and separator != " ":
        notes.add("Too few cells in {rows}: the last ones count as missing.", row.number)
        cells.extend([""] * (width - len(cells)))
    else:
        amount = "more" if len(cells) > width else "fewer"
        notes.add(f"Left out {{rows}}: {amount} cells than the table's {width} columns.", row.number)
        return False
    return True
