"""Fonts that have the letters of users' text."""

import unicodedata
from contextlib import suppress
from functools import cache

from matplotlib.font_manager import FontProperties, findfont, fontManager
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from vsvm_gui.export.house_style import FAMILIES

_UNKNOWN = "\N{REPLACEMENT CHARACTER}"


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
    return tuple(dict.fromkeys([*FAMILIES.values(), *(name for _, name in fonts)]))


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


def families_for(text: str, first: str) -> list[str]:
    """`first`, then whichever families have the letters that it lacks."""
    lacking = (letter for letter in set(text) - {"\n"} if ord(letter) not in _letters(first))
    return [first, *sorted({_family_with(letter) or first for letter in lacking} - {first})]


def make_literal(label: Text) -> None:
    """Have matplotlib show a label as it is written."""
    text = printable(label.get_text())
    label.set(text=text, parse_math=False, usetex=False)
    if len(families := families_for(text, label.get_fontfamily()[0])) > 1:
        label.set_fontfamily(families)


def escaped(text: str) -> str:
    """Literal text for a label whose owner may later give it a formula."""
    return printable(text).replace("$", r"\$")
