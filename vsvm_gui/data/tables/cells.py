"""What one cell says: nothing, a number, an interval or text."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, partial

from vsvm_gui.data.values import Span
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
INTERVAL_FORMS = "[10, 20], 10-20, 10 to 20, 15 ± 5, 15 ± 5%, 15 +5 -3, 1.23(4) or <0.05"
_N = r"(?:\d++(?:[,']\d*+|\.(?!\.)\d*+| \d{3}(?!\d))*|[.,]\d++)(?:[eE][+-]?\d+)?"
_SIGNED = rf"[+-]?{_N}"
# The grammar of interval cells: the first form that fits is taken.
_FORMS = [
    (form, re.compile(pattern))
    for form, pattern in (
        ("bounds", rf"\[ *({_SIGNED}) *\]"),
        ("bounds", rf"[\[(\]] *({_SIGNED}) *(?:[;:~]|, |\.\.\.?|…|to|-) *({_SIGNED}) *[\])\[]"),
        ("bounds", rf"[\[(] *({_SIGNED}) *[, ] *({_SIGNED}) *[\])]"),
        ("bounds", rf"({_SIGNED}) *(?:\.\.\.?|…|to|~) *({_SIGNED})"),
        ("dash", rf"({_SIGNED})( *- *)({_SIGNED})"),
        ("error", rf"\(?({_SIGNED}) *\(?(?:±|\+/?-) *({_SIGNED}) *(%?)\)?"),
        ("errors", rf"({_SIGNED}) *\(?\+({_N}) *[/;]? *-({_N})\)?"),
        ("concise", r"([+-]?\d+(?:[.,](\d+))?)(?:\((\d+)\)| ?\((\d+[.,]\d+)\))([eE][+-]?\d+)?"),
        ("negative", rf"\(({_N})\)|({_N})-"),
        ("limit", rf"(?:<=?|≤) *({_N})"),
    )
]
_RANGE_DASH = re.compile(r"(?<=\d) ?[–—] ?(?=[-−]?\d)")
_PLAIN_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")
# A single letter must stand apart: "1a" and "2a" are names.
_UNIT = r"(?:\s|(?![A-Za-z]$))([%‰$€£¥]|°[CF]?|(?![eE]$)[A-Za-zµμΩ][A-Za-zµμΩ/²³]{0,5})"
_WITH_UNIT = re.compile(rf"[-−]?([$€£¥]) ?[-−]?\d[\d.,]*|[-+−]?\d[\d.,]*{_UNIT}")
_ENDS_IN_UNIT = re.compile(rf".*[\d\])]{_UNIT}")
_OPEN_BAND = re.compile(r"[<>≤≥]=? *-?[\d.,]|\d+ ?\+$")
_LONGEST_CELL = 200
# A mark that cannot be a thousands separator: it lacks exactly three digits after it or one to three
# before it, or it follows the other mark. NUL parts the cells.
_CERTAIN = (
    r"(?:^|[\0\[ ;±$€£¥<≤]|\d[-–~]|\.\.)[+\-−]?"
    r"(?:\d*M(?:\d{1,2}|\d{4,})|(?:0|\d{4,}|\d+(?:O\d{3})+)?M\d{3})(?!\d|\.(?!\.)|,\d)"
)
_POINT = re.compile(_CERTAIN.replace("M", r"\.").replace("O", ","))
_COMMA = re.compile(_CERTAIN.replace("M", ",").replace("O", r"\."))
# Where a spreadsheet that splits at other separators would begin a formula.
_INNER_FORMULA = r"""(?<=[;\t\r\n]){}(?=['" ]*(?:[=@]|[+-](?![\d.,]+ *(?:[;\t\r\n\])]|\Z))))"""
_TIGHT_PAIR = re.compile(r"(?:\[|(?<![^\0])\()[^,; \0]*,[^,; \0]*[\])]")


class NotANumber(InputError):
    """The cell is a word, as opposed to a number or interval with a fault."""


class MayBeDate(NotANumber):
    """The cell has a dash between two numbers, but is an unlikely range."""


def quoted(text: str) -> str:
    """A user's text for a message: on one line, and short."""
    line = "".join(c if c.isprintable() else " " for c in text[:41])
    return f'"{line[:39]}…"' if len(line) > 40 else f'"{line}"'


def is_gap(cell: str) -> bool:
    """Whether the cell stands for a missing value in a column of numbers."""
    return cell.casefold() in _NO_NUMBER


def parse_cell(cell: str, decimal: str | None = ".", unit: str = "", floor: bool = False) -> Span:
    """The bounds of a number or of one of the `INTERVAL_FORMS`; two NaNs for a missing value.

    With `decimal` None the mark is unknown: a point is taken as one, and 1,234 is refused as ambiguous.
    A `unit`, such as "%" or "kg", must stand in the cell. `<0.05` needs the `floor` of zero.
    """
    text = unguard(cell.strip())
    if is_gap(text):
        return math.nan, math.nan
    try:
        low, high = _bounds(_bare(text, unit), decimal, floor)
        if unit not in text:
            raise InputError(f"lacks the {quoted(unit)} of the other cells")
        if not (abs(low) <= FARTHEST and abs(high) <= FARTHEST):
            raise InputError("is too large")
        if low > high:
            raise InputError("has its lower bound above its upper bound")
    except InputError as error:
        cause = str(error)
        if (own := _unit(text)) not in ("", unit):
            cause = f"is in {quoted(own)}, where {f'{quoted(unit)} is' if unit else 'no unit is'} expected"
        raise type(error)(f"{quoted(text)} {cause}") from None
    return low, high


def _bare(text: str, unit: str) -> str:
    """Without the unit, and with plain signs."""
    if unit:
        text = re.sub(rf"(?<![A-Za-z]){re.escape(unit)}(?![A-Za-z])", "", text).strip() or text
    return text if text.isascii() else _RANGE_DASH.sub(" to ", text).translate(_SIGNS)


def _form(text: str) -> tuple[str, tuple[str, ...]]:
    for form, pattern in _FORMS:
        if match := pattern.fullmatch(text):
            return form, match.groups("")
    return "number", (text,)


def _bounds(text: str, decimal: str | None, floor: bool) -> Span:
    number = partial(_number, decimal=decimal)
    if text[0].isalpha() or len(text) > _LONGEST_CELL or not any(map(str.isdigit, text)):
        raise NotANumber("is not a number")
    if _pattern(decimal or ".").fullmatch(text):
        return (value := number(text)), value
    if text[0] in "[(" and text.count(",") == 1 and ";" not in text:
        if decimal == "," and _TIGHT_PAIR.fullmatch(text) and _pattern(",").fullmatch(text[1:-1]):
            raise InputError("is ambiguous beside decimal commas: put a semicolon between two bounds")
        if decimal != "," or ", " in text:
            text = text.replace(",", ";")
    match _form(text):
        case "dash", (low, dash, high):
            if dash == "-" and "-" in (low[0], high[0]):
                raise NotANumber(f"has a dash that may be a minus sign: write a range as [{low}; {high}]")
            if any(re.match(r"0\d", bound) for bound in (low, high)) or number(low) > number(high):
                raise MayBeDate("has a dash, but may be a date or a code: write a range as [10, 20]")
            return number(low), number(high)
        case "error", (centre, error, percent):
            value = number(centre)
            spread = number(error) * (abs(value) / 100 if percent else 1)
            if spread < 0:
                raise InputError("has a negative error")
            return value - spread, value + spread
        case "errors", (centre, above, below):
            return number(centre) - number(below), number(centre) + number(above)
        case "concise", (centre, decimals, digits, error, power):
            if error and not decimals:  # "45 (12.5)" is a count and its share
                raise NotANumber("is not a number")
            spread = number(error) if error else int(digits) / 10 ** len(decimals)
            spread = float(f"{spread:.30f}{power}")
            return number(centre + power) - spread, number(centre + power) + spread
        case "limit", (limit,):
            if not floor:
                raise InputError("has no lower bound, and 0 serves only in a column with no negative number")
            return 0.0, number(limit)
        case "negative", digits:
            raise NotANumber(f"may be a negative number: write it as -{''.join(digits)}")
        case _, bounds:
            return number(bounds[0]), number(bounds[-1])


@cache
def _pattern(decimal: str) -> re.Pattern[str]:
    mark, groups = (r"\.", "[, ']") if decimal == "." else (",", "[. ']")
    whole = rf"([0-9]+|[1-9][0-9]{{0,2}}({groups}[0-9]{{3}})+)"
    return re.compile(rf"[+-]?({whole}({mark}[0-9]*)?|{mark}[0-9]+)([eE][+-]?[0-9]+)?")


def _number(text: str, decimal: str | None) -> float:
    if decimal != "," and _PLAIN_NUMBER.fullmatch(text):
        return float(text)
    text = text.strip()
    mark, other = (",", ".") if decimal == "," else (".", ",")
    if not _pattern(mark).fullmatch(text):
        if _pattern(other).fullmatch(text):
            raise InputError(f'does not have the decimal mark "{mark}"')
        raise NotANumber("is not a number, and not an interval")
    if decimal is None and text.count(",") == 1 and "." not in text:
        raise InputError("is ambiguous, as its comma may mark decimals or thousands: set the decimal mark")
    return float(text.replace(other, "").replace(" ", "").replace("'", "").replace(mark, "."))


def is_number(cell: str) -> bool:
    """Whether the cell is a number or interval, sound or not, with either decimal mark and any unit."""
    try:
        return not math.isnan(parse_cell(cell)[0])
    except InputError as error:
        return not isinstance(error, NotANumber) or bool(_unit(cell))


def is_range(cell: str) -> bool:
    """Whether the cell is written like "20-29", "(20, 30]" or "> 7 yrs", which may also name a band."""
    text = _bare(cell[:_LONGEST_CELL], _unit(cell))
    if text[:1] in "[(":
        return text[:1] + text[-1:] in ("(]", "[)")
    return bool(_OPEN_BAND.match(text)) or _form(text)[0] in ("dash", "bounds")


def _unit(cell: str) -> str:
    if match := _WITH_UNIT.fullmatch(cell):
        return match[1] or match[2]
    if len(cell) > _LONGEST_CELL or not (match := _ENDS_IN_UNIT.fullmatch(cell)):
        return ""
    form = _form(_bare(cell, match[1]))[0]
    is_relative = form == "error" and match[1] == "%" and cell.count("%") == 1 and ")" not in cell
    return "" if form == "number" or is_relative else match[1]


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
    units = Counter(filter(None, map(_unit, cells)))
    return next((unit for unit, count in units.items() if 2 * count > len(cells)), "")


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'")
    if bare in MISSING or bare[0].isspace():
        return bool(text)
    return bare[0] in "=+-@" and bare not in ("+", "-") and not _PLAIN_NUMBER.fullmatch(bare)


def guard(text: str) -> str:
    """An apostrophe before what would be read as a formula or a missing value, also after a semicolon."""
    return "'" * _needs_guard(text) + re.sub(_INNER_FORMULA.format(""), "'", text)


def unguard(cell: str) -> str:
    """The inverse of `guard`."""
    text = re.sub(_INNER_FORMULA.format("'"), "", cell) if "'" in cell else cell
    return text[1:] if text.startswith("'") and _needs_guard(text[1:]) else text
