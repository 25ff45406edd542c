"""One heading for each column, out of however many rows the header has."""

import re
from collections import Counter
from itertools import zip_longest

from vsvm_gui.data.tables.cells import is_gap, is_number
from vsvm_gui.data.tables.measures import with_unit, without_unit
from vsvm_gui.data.tables.part_names import is_part_word
from vsvm_gui.data.tables.records import Heading, Notes, Part, TableRecord, extent, filled

# Heads a column that only says what kind the next ones are.
MARKER = Heading("$")

_BRACKETED = re.compile(r"[(\[].*[)\]]")
_ORANGE_TYPE = re.compile(r"c|d|s|t|continuous|discrete|string|text|time|\S+( \S+)+|")
_ORANGE_FLAGS = re.compile(r"((class|meta|ignore|weight|[cmiw]|\S+=\S+)( |$))*")
_ORANGE_PREFIX = re.compile(r"([cmi][CDST]?|[CDST][cmi]?)#(?=[^\s\d])")
_RSDA_MARKER = re.compile(r"\$[CIHMS]")


def header_rows(
    last: TableRecord, above: list[TableRecord], start: list[TableRecord], width: int, numeric: frozenset[int]
) -> list[TableRecord]:
    """The header of which `last` is the lowest full row. `above` are the rows above the numbers."""
    if orange := _orange_rows(start):
        return orange
    near = {row.number: row for row in above if extent(row.cells) <= width}
    rows = [last]
    while (row := near.get(rows[-1].number + 1)) and _completes(row.cells, rows[-1].cells):
        rows.append(row)
    while (row := near.get(rows[0].number - 1)) and (
        (len(rows) == 1 and _holds_units(last.cells, row.cells, numeric))
        or _groups(row.cells, joined_names(rows, numeric, Notes()), numeric)
    ):
        rows.insert(0, row)
    return rows


def _orange_rows(rows: list[TableRecord]) -> list[TableRecord]:
    """Orange's names, types and, unless that row is blank, flags."""
    types = rows[1].cells if len(rows) > 1 else []
    if {"c", "continuous", "discrete"}.isdisjoint(types) or not all(map(_ORANGE_TYPE.fullmatch, types)):
        return []
    if filled(types) < filled(rows[0].cells) and max(map(len, types)) == 1:  # units, such as c and s
        return []
    return rows[: 2 + any(all(map(_ORANGE_FLAGS.fullmatch, row.cells)) for row in rows[2:3])]


def _completes(cells: list[str], names: list[str]) -> bool:
    """Whether a sparse row under the names holds parts, units, or pandas's name for the index."""
    if extent(cells) == 1 and not names[0]:
        return not is_number(cells[0])
    return all(is_part_word(cell) or _BRACKETED.fullmatch(cell) for cell in cells if cell)


def _holds_units(cells: list[str], names: list[str], numeric: frozenset[int]) -> bool:
    units = [cell for place, cell in enumerate(cells) if place in numeric and cell]
    named = sum(not is_gap(cell) for cell in cells)
    if extent(cells) > extent(names) or filled(names) < named:
        return False
    return named < filled(names) or len(set(units)) < len(units) or all(map(_BRACKETED.fullmatch, units))


def _wanting(names: list[str]) -> list[bool]:
    """Which names say too little by themselves: "min", or one that recurs."""
    counts = Counter(names)
    return [bool(name) and (counts[name] > 1 or is_part_word(without_unit(name))) for name in names]


def _groups(cells: list[str], names: list[str], numeric: frozenset[int]) -> bool:
    """Whether a row is a tier of the header over these names, and not a title."""
    if filled(cells) < 2 or any(cell.endswith(":") for cell in cells):
        return False
    return any(_wanting(names)) or any(
        cells[p : p + 1] > [""] and not names[p] for p in numeric if 0 < p < len(names)
    )


def joined_names(rows: list[TableRecord], numeric: frozenset[int], notes: Notes) -> list[str]:
    """From the lowest row up. A merged cell is blank but for its first column, or repeated."""
    if _orange_rows(rows):
        return rows[0].cells
    names = rows[-1].cells
    for row in reversed(rows[:-1]):
        tops, names = map(list, zip(*zip_longest(row.cells, names, fillvalue=""), strict=True))
        tops = ["" if top.startswith("Unnamed: ") else top for top in tops]
        for place, is_wanting in enumerate(_wanting(names)):
            if place and is_wanting and not tops[place] and names[place - 1]:
                tops[place] = tops[place - 1]
        spans = any(tops[p] and tops[p] == tops[p - 1] for p in range(1, len(tops)))
        if row is rows[-2] and not spans and _holds_units(names, tops, numeric):
            notes.add(f"Read row {rows[-1].number} as the columns' units.")
            units = (
                "" if is_gap(name) or name == top else name for top, name in zip(tops, names, strict=True)
            )
            names = [with_unit(top, unit.strip("()[]")) for top, unit in zip(tops, units, strict=True)]
        else:
            names = [
                top if top == name else f"{top} {name}".strip() for top, name in zip(tops, names, strict=True)
            ]
    return names


def headings_of(names: list[str], rows: list[TableRecord]) -> list[Heading]:
    """With what Orange's and RSDA's conventions declare."""
    if _orange_rows(rows):
        types, flags = rows[1].cells, rows[2].cells if len(rows) > 2 else []
        return [
            _declared(name, "d" if " " in kind else kind[:1], [w[0] for w in words.split() if "=" not in w])
            for name, kind, words in zip_longest(
                names, types[: len(names)], flags[: len(names)], fillvalue=""
            )
        ]
    headings: list[Heading] = []
    marker, stem, since = "", "", 0
    for name in names:
        since += 1
        if _RSDA_MARKER.fullmatch(name):
            marker, since = name, 0
            headings.append(MARKER)
        elif marker == "$I" and since <= 2:
            stem = name if since == 1 else stem
            headings.append(Heading(f"{stem} {'min' if since == 1 else 'max'}"))
        elif marker in ("$H", "$M", "$S"):  # a count, and then that many shares
            stem = name if since == 1 else stem
            headings.append(MARKER if since == 1 else Heading(f"{stem} {name}"))
        elif prefix := _ORANGE_PREFIX.match(name):
            headings.append(_declared(name[prefix.end() :], prefix[1].strip("cmi").lower(), list(prefix[1])))
        else:
            headings.append(Heading(name))
    return headings


def _declared(name: str, kind: str, flags: list[str]) -> Heading:
    """Orange's flags by their initials: class, and meta, ignore or weight, none of which is a feature."""
    part: Part | None = "label" if "c" in flags else "id" if {"m", "i", "w"} & set(flags) else None
    return Heading(name, part, kind == "d", kind == "c")
