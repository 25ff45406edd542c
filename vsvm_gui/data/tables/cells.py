"""What one cell says: nothing, a number, an interval or text."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from vsvm_gui.errors import InputError
from vsvm_gui.limits import FARTHEST

# Letter case counts, as "Na" and "none" are ordinary class names.
MISSING = frozenset({"", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "\\N"})
# Among numbers these are gaps too, though "-" may name a class.
_NO_NUMBER = frozenset({m.casefold() for m in MISSING} | {"-", "--", "–", "—", ".", "none", "n.a."})

_FULL_WIDTH = {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
_SIGNS = str.maketrans(
    {**_FULL_WIDTH, "–": "-", "−": "-", "\xa0": " ", "\u202f": " ", "\u2009": " ", "’": "'"}
)
_PLUS_MINUS = re.compile(r"±|\+/-|\+-")
_SIGNED_NUMBER = re.compile(r"[+-]([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")
# A single letter must stand apart: "1a" and "2a" are names.
_WITH_UNIT = re.compile(
    r"[-−]?([$€£¥]) ?[-−]?\d[\d.,]*"
    r"|[-+−]?\d[\d.,]*(?:\s|(?![A-Za-z]$))([%‰$€£¥]|°[CF]?|(?![eE]$)[A-Za-zµμΩ][A-Za-zµμΩ/²³]{0,5})"
)
_LONGEST_CELL = 200
# A mark that cannot be a thousands separator: it lacks exactly three digits after it or one to three
# before it, or it follows the other mark. NUL parts the cells.
_CERTAIN = (
    r"(?:^|[\0\[ ;±$€£¥])[+\-−]?(?:\d*M(?:\d{1,2}|\d{4,})|(?:0|\d{4,}|\d+(?:O\d{3})+)?M\d{3})(?![\d.]|,\d)"
)
_POINT = re.compile(_CERTAIN.replace("M", r"\.").replace("O", ","))
_COMMA = re.compile(_CERTAIN.replace("M", ",").replace("O", r"\."))
_TIGHT_PAIR = re.compile(r"\[[^,; \0]*,[^,; \0]*\]")


class NotANumber(InputError):
    """The cell is a word, as opposed to a number or interval with a fault."""


def quoted(text: str) -> str:
    """A user's text for a message: on one line, and short."""
    line = "".join(c if c.isprintable() else " " for c in text[:41])
    return f'"{line[:39]}…"' if len(line) > 40 else f'"{line}"'


def is_gap(cell: str) -> bool:
    """Whether the cell stands for a missing value in a column of numbers."""
    return cell.casefold() in _NO_NUMBER


def parse_cell(cell: str, decimal: str | None = ".", unit: str = "") -> tuple[float, float]:
    """The bounds of `1.5`, `[10, 20]`, `[5]` or `24 ± 1`; two NaNs for a missing value.

    With `decimal` None the mark is unknown: a point is taken as one, and 1,234 is refused as ambiguous.
    A `unit`, such as "%" or "kg", must stand in the cell.
    """
    text = cell.strip()
    if is_gap(text):
        return math.nan, math.nan
    try:
        if len(text) > _LONGEST_CELL:
            raise NotANumber("is not a number")
        bare = text.replace(unit, "").strip() or text
        low, high = _bounds(bare if bare.isascii() else bare.translate(_SIGNS), decimal)
        if unit not in text:
            raise InputError(f"lacks the {quoted(unit)} of the other cells")
        if not (abs(low) <= FARTHEST and abs(high) <= FARTHEST):
            raise InputError("is too large")
        if low > high:
            raise InputError("has its lower bound above its upper bound")
    except InputError as error:
        raise type(error)(f"{quoted(text)} {error}") from None
    return low, high


def _bounds(text: str, decimal: str | None) -> tuple[float, float]:
    if text[0] == "[" and text[-1] == "]":
        inner = text[1:-1]
        if decimal == "," and _TIGHT_PAIR.fullmatch(text) and _pattern(",").fullmatch(inner):
            raise InputError("is ambiguous beside decimal commas: put a semicolon between two bounds")
        parts = inner.split(";" if ";" in inner else ", " if ", " in inner else ",")
        if len(parts) > 2:
            raise NotANumber("is not an interval such as [10, 20]")
        return _number(parts[0], decimal), _number(parts[-1], decimal)
    centre, *spread = _PLUS_MINUS.split(text, maxsplit=1)
    value = _number(centre, decimal)
    error = _number(spread[0], decimal) if spread else 0.0
    if error < 0:
        raise InputError("has a negative error")
    return value - error, value + error if spread else value


@cache
def _pattern(decimal: str) -> re.Pattern[str]:
    mark, groups = (r"\.", "[, ']") if decimal == "." else (",", "[. ']")
    whole = rf"([0-9]+|[1-9][0-9]{{0,2}}({groups}[0-9]{{3}})+)"
    return re.compile(rf"[+-]?({whole}({mark}[0-9]*)?|{mark}[0-9]+)([eE][+-]?[0-9]+)?")


def _number(text: str, decimal: str | None) -> float:
    text = text.strip()
    mark, other = (",", ".") if decimal == "," else (".", ",")
    if not _pattern(mark).fullmatch(text):
        if _pattern(other).fullmatch(text):
            raise InputError(f'does not have the decimal mark "{mark}"')
        raise NotANumber("is not a number")
    if decimal is None and text.count(",") == 1 and "." not in text:
        raise InputError("is ambiguous, as its comma may mark decimals or thousands: set the decimal mark")
    return float(text.replace(other, "").replace(" ", "").replace("'", "").replace(mark, "."))


def is_number(cell: str) -> bool:
    """Whether the cell is a number or interval, sound or not, with either decimal mark and any unit."""
    try:
        return not math.isnan(parse_cell(cell)[0])
    except InputError as error:
        return not isinstance(error, NotANumber) or bool(_WITH_UNIT.fullmatch(cell))


def decimal_shown(blocks: Iterable[str]) -> str | None:
    """The decimal mark that the cells, joined by NUL, prove; None if they are all like 12 or 1,234."""
    for block in blocks:
        points = len(_POINT.findall(block)) if "." in block else 0
        commas = len(_COMMA.findall(_TIGHT_PAIR.sub("", block))) if "," in block else 0
        if points or commas:
            return "." if points >= commas else ","
    return None


def unit_shown(cells: Sequence[str]) -> str:
    """The unit or currency sign that most of the cells have beside their number, as in "5 kg"; else ""."""
    present = [cell for cell in cells if not is_gap(cell)]
    units = Counter(match[1] or match[2] for cell in present if (match := _WITH_UNIT.fullmatch(cell)))
    return next((unit for unit, count in units.items() if 2 * count > len(present)), "")


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'")
    if bare in MISSING or bare[0].isspace():
        return bool(text)
    return bare[0] in "=+-@" and bare not in ("+", "-") and not _SIGNED_NUMBER.fullmatch(bare)


def guard(text: str) -> str:
    """A leading apostrophe for text that would be read as a formula or a missing value."""
    return f"'{text}" if _needs_guard(text) else text


def unguard(cell: str) -> str:
    """The inverse of `guard`."""
    return cell[1:] if cell.startswith("'") and _needs_guard(cell[1:]) else cell
