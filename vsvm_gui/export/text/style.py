"""Text measured and wrapped before it is drawn."""

import re
from bisect import bisect
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextToPath

from vsvm_gui.errors import InputError
from vsvm_gui.export.house_style import FAMILIES, MATH_FONTS
from vsvm_gui.export.text.fonts import families_for, printable
from vsvm_gui.export.text.latex import as_mathtext
from vsvm_gui.scene.figure import Font

_LONGEST = 600  # characters; no label has room for more
_BREAK = re.compile(r"(?<!=) (?!=)")  # C = 10 stays on one line
_DOLLAR = re.compile(r"(?<!\\)\$")

# Not matplotlib's shared one, whose cache of formulas holds whatever the user's settings made of them.
typesetter = TextToPath()


@dataclass(frozen=True)
class TextStyle:
    """Lengths are in the units of `size`."""

    size: float
    font: Font = "sans"
    formulas: bool = False  # the text was typed. `prepared` and `wrapped` give what the other methods take

    def font_for(self, text: str) -> FontProperties:
        families = families_for(text, FAMILIES[self.font])
        return FontProperties(family=families, size=self.size, math_fontfamily=MATH_FONTS[self.font])

    def properties(self, text: str) -> dict[str, Any]:
        """For a matplotlib Text."""
        return {"fontproperties": self.font_for(text), "parse_math": self.formulas, "usetex": False}

    def prepared(self, text: str) -> str:
        return printable(as_mathtext(text) if self.formulas else text)

    def as_typeset(self, line: str) -> tuple[str, bool]:
        """The line as matplotlib sets it, and whether it holds a formula."""
        if not self.formulas:
            return line, False
        return (line, True) if _DOLLAR.search(line) else (line.replace(r"\$", "$"), False)

    @lru_cache(maxsize=4096)  # noqa: B019 (a style is a small value)
    def measure(self, line: str) -> tuple[float, float, float]:
        """The width of one printable line, and how far it reaches above and below its baseline."""
        text, has_formula = self.as_typeset(line)
        try:
            width, height, depth = typesetter.get_text_width_height_descent(
                text or " ", self.font_for(text), has_formula
            )
        except (ValueError, RecursionError) as error:
            cause = str(error).strip().rpartition("\n")[2].partition("Exception: ")[2].partition("  (at ")[0]
            cause = cause.partition(", found")[0] or "It is nested too deeply"
            # matplotlib lists its whole grammar when it has nothing better to say.
            cause = (
                "Something is missing or out of place" if "|" in cause or "end of text" in cause else cause
            )
            raise InputError(f"The formula in “{line[:60]}” cannot be read. {cause[:120]}.") from error
        return width, height - depth, depth

    def width(self, text: str) -> float:
        return max(self.measure(line)[0] for line in text.split("\n"))

    def wrapped(self, text: str, width: float, most_lines: int = 3) -> str:
        """Printable text in lines of at most `width`. What finds no room ends in an ellipsis.

        A formula is never cut.
        """
        rest = self.prepared(text.strip()[:_LONGEST])
        lines: list[str] = []
        while rest and len(lines) < most_lines:
            line = rest.partition("\n")[0]
            end = self._fitting(line, width, at_space=True)
            lines.append(line[:end].rstrip())
            rest = rest[end:].lstrip()
        if rest:
            lines[-1] = lines[-1][: self._fitting(lines[-1], width - self.size)] + "…"
        return "\n".join(lines)

    def _fitting(self, line: str, width: float, at_space: bool = False) -> int:
        """How many characters fit, and at least one."""
        if self.width(line) <= width:
            return len(line)
        ends = [
            end
            for end in range(1, len(line) + 1)
            if not (
                self.formulas and (len(_DOLLAR.findall(line, 0, end)) % 2 or line[end - 1 : end + 1] == r"\$")
            )
        ]
        fitting = ends[: max(1, bisect(ends, width, key=lambda end: self.width(line[:end])))]
        spaces = {found.start() for found in _BREAK.finditer(line)} if at_space else set()
        return max(spaces.intersection(fitting), default=fitting[-1])
