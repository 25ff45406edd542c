"""One heading for each column, out of however many rows the header has, with what the file declares."""

import re
from collections import Counter
from itertools import pairwise, zip_longest

from vsvm_gui.data.tables.cells import is_gap
from vsvm_gui.data.tables.part_names import is_part_word, with_unit, without_unit
from vsvm_gui.data.tables.records import Heading, Notes, Part, TableRecord, filled

# Heads a column that only says what kind the next ones are.
MARKER = Heading("$")

_SIMPLE_UNIT = "[µμunmckMG]?([mgslLVWNJ]|Hz|Pa|mol)[²³23]?|[%‰$€£hK]|°[CF]?|min|yrs?|years|days"
_UNIT = re.compile(rf"[(\[].*[)\]]|({_SIMPLE_UNIT})(/({_SIMPLE_UNIT}))?")
_ORANGE_TYPE = re.compile(r"c|d|s|t|continuous|discrete|string|text|time|\S+( \S+)+|")
_ORANGE_FLAGS = re.compile(r"((class|meta|ignore|weight|[cmiw]|\S+=\S+)( |$))*")
_ORANGE_PREFIX = re.compile(r"([cmi][CDST]?|[CDST][cmi]?)#(?=[^\s\d])")
_RSDA_MARKER = re.compile(r"\$[CIHMS]")
_ENDS: dict[int, tuple[str, Part]] = {1: ("min", "lower"), 2: ("max", "upper")}


def is_unit(cell: str) -> bool:
    return bool(_UNIT.fullmatch(cell))


def needs_row_above(names: list[str], above: list[str], numeric: frozenset[int]) -> bool:
    """Whether names are not enough by themselves: some are parts, recur or are lacking, or all are units."""
    pairs = list(zip_longest(names, above, fillvalue=""))
    own = [pairs[place][0] for place in numeric if place < len(names) and not is_gap(names[place])]
    is_lacking = any(top and is_gap(name) for name, top in pairs[1:]) or filled(names) < 2
    are_units = all(map(is_unit, own)) and filled(above) >= filled(names)
    is_title = filled(above) < 2 or any(cell.endswith(":") for cell in above)
    return not is_title and (is_lacking or are_units or any(_wanting(names)))


def _wanting(names: list[str]) -> list[bool]:
    counts = Counter(names)
    return [bool(name) and (counts[name] > 1 or is_part_word(without_unit(name))) for name in names]


def joined_names(rows: list[TableRecord], numeric: frozenset[int], notes: Notes) -> list[str]:
    """From the lowest row up. A merged cell is blank but for its first column, or repeated."""
    names = rows[-1].cells
    for row in reversed(rows[:-1]):
        tops, names = map(list, zip(*zip_longest(row.cells, names, fillvalue=""), strict=True))
        tops = ["" if top.startswith("Unnamed: ") else top for top in tops]
        for place, is_wanting in enumerate(_wanting(names)):
            if place and is_wanting and not tops[place] and names[place - 1]:
                tops[place] = tops[place - 1]
        pairs = list(zip(tops, names, strict=True))
        own = [top for place, (top, name) in enumerate(pairs) if name and place in numeric]
        if row is rows[-2] and own and all(own) and not any(a == b for a, b in pairwise(own)):
            notes.add(f"Read row {rows[-1].number} as the columns' units.")
            units = [n.strip("()[]") * (n != top and not is_gap(n)) for top, n in pairs]
            names = [with_unit(top, unit) if top else unit for top, unit in zip(tops, units, strict=True)]
        else:
            names = [top if top == n else f"{top} {n}".strip() for top, n in pairs]
    return names


def orange_header(rows: list[TableRecord]) -> tuple[list[TableRecord], list[Heading]] | None:
    """Orange's rows of names, types and, unless that row is blank, flags; and their headings."""
    names, types, flags = [*(row.cells for row in rows[:3]), [], []][:3]
    has_flags = bool(flags) and all(map(_ORANGE_FLAGS.fullmatch, flags))
    below = {pair for row in rows[2 + has_flags :] for pair in enumerate(row.cells) if pair[1]}
    is_typed = not {"c", "d", "continuous", "discrete", "string"}.isdisjoint(types)
    # A row of data recurs, and one of units such as d and s has none for the label.
    may_be_other = not below.isdisjoint(enumerate(types)) or len("".join(types)) < filled(names)
    if (may_be_other and not has_flags) or not is_typed or not all(map(_ORANGE_TYPE.fullmatch, types)):
        return None
    columns = zip_longest(names, types[: len(names)], flags[: len(names) * has_flags], fillvalue="")
    return rows[: 2 + has_flags], [
        _declared(name, "d" if " " in kind else kind[:1], {w[0] for w in words.split() if "=" not in w})
        for name, kind, words in columns
    ]


def headings_of(names: list[str]) -> list[Heading]:
    """With what RSDA's markers and Orange's prefixes declare."""
    headings: list[Heading] = []
    marker, stem, since = "", "", 0
    for name in names:
        since += 1
        stem = name if since == 1 else stem
        if _RSDA_MARKER.fullmatch(name):
            marker, since = name, 0
            headings.append(MARKER)
        elif marker == "$I" and since <= 2:
            headings.append(Heading(f"{stem} {_ENDS[since][0]}", _ENDS[since][1]))
        elif marker in ("$H", "$M", "$S"):  # a count, and then that many shares
            headings.append(MARKER if since == 1 else Heading(f"{stem} {name}"))
        elif prefix := _ORANGE_PREFIX.match(name):
            headings.append(_declared(name[prefix.end() :], prefix[1].strip("cmi").lower(), set(prefix[1])))
        else:
            headings.append(Heading(name))
    return headings


def _declared(name: str, kind: str, flags: set[str]) -> Heading:
    """Orange's type and flags by their initials. A string, a meta, an ignore or a weight is no feature."""
    part: Part | None = "label" if "c" in flags else "id" if kind == "s" or flags & {"m", "i", "w"} else None
    return Heading(name, part, kind == "d", kind == "c")
