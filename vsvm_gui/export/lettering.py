"""Users' text in a figure: literal, in fonts that have its letters, and measured before it is drawn."""

import unicodedata
from bisect import bisect
from contextlib import suppress
from functools import cache, lru_cache

from matplotlib.font_manager import FontProperties, findfont, fontManager
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

FAMILY = "DejaVu Sans"  # comes with matplotlib, so it is the same everywhere
LINE_HEIGHT = 1.25  # in font sizes

_UNKNOWN = "\N{REPLACEMENT CHARACTER}"
_LONGEST = 600  # characters; no label has room for more


@cache
def _letters(family: str) -> frozenset[int]:
    with suppress(OSError, RuntimeError, ValueError):
        path = findfont(FontProperties(family=[family]), fallback_to_default=False, rebuild_if_missing=False)
        return frozenset(FT2Font(str(path)).get_charmap())
    return frozenset()


@cache
def _families() -> tuple[str, ...]:
    """Upright families in a fixed order. OpenType outlines come last, as PDF readers like them least."""
    fonts = sorted(
        (font.fname.lower().endswith(".otf"), font.name)
        for font in fontManager.ttflist
        if font.style == "normal" and font.weight == 400
        # These put boxes, or mathematical signs, in the places of other letters.
        if "lastresort" not in font.name.lower().replace(" ", "") and not font.name.startswith("cm")
    )
    return tuple(dict.fromkeys([FAMILY, *(name for _, name in fonts)]))


@cache
def _family_with(letter: str) -> str | None:
    return next((family for family in _families() if ord(letter) in _letters(family)), None)


def printable(text: str) -> str:
    """Control characters become spaces, and a letter that no installed font has becomes �."""

    def shown(letter: str) -> str:
        kind = unicodedata.category(letter)
        if kind in ("Cc", "Zl", "Zp"):
            return letter if letter == "\n" else " "
        if kind != "Cs" and _family_with(letter):
            return letter
        return "" if kind == "Cf" else _UNKNOWN

    return "".join(map(shown, text))


def _fonts_for(text: str) -> list[str]:
    return [FAMILY, *sorted({_family_with(letter) or FAMILY for letter in set(text) - {"\n"}} - {FAMILY})]


def make_literal(label: Text) -> None:
    """Have matplotlib show a label as it is written."""
    text = printable(label.get_text())
    label.set(text=text, parse_math=False, usetex=False)
    if len(fonts := _fonts_for(text)) > 1:
        label.set_fontfamily(fonts)


@lru_cache(maxsize=4096)
def text_width(text: str, size: float) -> float:
    """In points, for printable text."""
    font = FontProperties(family=_fonts_for(text), size=size)
    lines = filter(None, text.split("\n"))
    return max(
        (text_to_path.get_text_width_height_descent(line, font, False)[0] for line in lines), default=0
    )


def text_height(text: str, size: float) -> float:
    return (text.count("\n") + 1) * LINE_HEIGHT * size if text else 0.0


def wrapped(text: str, size: float, width: float, most_lines: int = 3) -> str:
    """Printable text in lines of at most `width` points. What finds no room ends in an ellipsis."""
    rest = printable(text.strip()[:_LONGEST])
    lines: list[str] = []
    while rest and len(lines) < most_lines:
        line = rest.partition("\n")[0]
        end = _fitting(line, size, width)
        if end < len(line) and " " in line[1 : end + 1]:
            end = line.rindex(" ", 1, end + 1)
        lines.append(line[:end].rstrip())
        rest = rest[end:].lstrip()
    if rest:
        lines[-1] = lines[-1][: _fitting(lines[-1], size, width - size)] + "…"
    return "\n".join(lines)


def _fitting(line: str, size: float, width: float) -> int:
    """How many letters fit, and at least one."""
    if text_width(line, size) <= width:
        return len(line)
    return max(1, bisect(range(1, len(line)), width, key=lambda end: text_width(line[:end], size)))
