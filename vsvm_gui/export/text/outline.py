"""Text, with or without formulas, as outlines that any painter can fill."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from matplotlib.path import Path

from vsvm_gui.export.house_style import house_style
from vsvm_gui.export.text.style import TextStyle, typesetter
from vsvm_gui.scene.figure import Font
from vsvm_gui.solvers.arrays import Floats

# In font sizes: every line has at least the room of ordinary letters.
_ASCENT, _DEPTH, _LEADING = 0.78, 0.22, 0.2


@dataclass(frozen=True, eq=False)
class Outline:
    """In font sizes, y upwards, from the left end of the first baseline. Lines are centred."""

    rings: list[Floats]  # closed, each (k, 2); fill them by the winding rule
    width: float
    ascent: float
    depth: float  # of the whole text below the first baseline
    lines: tuple[tuple[str, float, float], ...]  # each with the left end of its baseline

    @property
    def size(self) -> Floats:
        return np.array([self.width, self.ascent + self.depth])

    @property
    def centre(self) -> Floats:
        return np.array([self.width, self.ascent - self.depth]) / 2


@lru_cache(maxsize=512)
def text_outline(text: str, formulas: bool = True, font: Font = "sans") -> Outline:
    """With `formulas` it is read as typed text, and a bad formula raises InputError."""
    unit = typesetter.FONT_SCALE
    style = TextStyle(unit, font, formulas)
    lines = style.prepared(text).split("\n")
    rings: list[Floats] = []
    placed = []
    with house_style(font=font):
        widths, ascents, depths = np.array([style.measure(line) for line in lines]).T / unit
        ascents, depths = np.maximum(ascents, _ASCENT), np.maximum(depths, _DEPTH)
        baselines = -np.cumsum([0, *(depths[:-1] + _LEADING + ascents[1:])])
        for line, left, baseline in zip(lines, (widths.max() - widths) / 2, baselines, strict=True):
            placed.append((line, float(left), float(baseline)))
            if line.strip():
                vertices, codes = typesetter.get_text_path(style.font_for(line), *style.as_typeset(line))
                polygons = Path(vertices, codes).to_polygons() if len(codes) else []
                rings += [np.asarray(ring) / unit + (left, baseline) for ring in polygons]
    return Outline(rings, widths.max(), ascents[0], depths[-1] - baselines[-1], tuple(placed))
