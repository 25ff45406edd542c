"""Annotations as matplotlib artists."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon, Rectangle
from matplotlib.text import Text
from matplotlib.transforms import Bbox, IdentityTransform

from vsvm_gui.export.drawing.hatching import THINNEST
from vsvm_gui.export.drawing.plot import Plot
from vsvm_gui.export.text.outline import text_outline
from vsvm_gui.export.text.style import TextStyle
from vsvm_gui.picture.overlays.annotations import (
    CARD_OPACITY,
    EMS_PER_SIDE,
    LEADER_WIDTH,
    PADDING,
    Callout,
    Pointing,
    arrow_outline,
    card_centre,
    leader,
)
from vsvm_gui.picture.theme import Theme
from vsvm_gui.scene.figure import Font


class Annotation(Artist):
    """Placed anew whenever it is drawn, so it survives a change of limits or of size."""

    zorder = 2.2  # over lines, under the axes' frame

    def __init__(
        self, ax: Axes, plot: Plot, shown: Callout | Pointing, type_size: float, font: Font, theme: Theme
    ) -> None:
        super().__init__()
        self._ax, self._shown, self._font, self._theme = ax, shown, font, theme
        self._view_side, self._type_size = plot.view_side, type_size
        if isinstance(shown, Callout):
            self._outline = text_outline(shown.text, shown.formulas, font)
            self._type_size *= shown.size
        self.set_in_layout(False)

    @property
    def _size(self) -> float:
        """Of the type, in points."""
        if self._view_side is None:
            return self._type_size
        side = float(np.multiply(self._ax.bbox.size, self._view_side).min())
        return side * 72 / self._ax.figure.dpi / EMS_PER_SIDE

    def draw(self, renderer: RendererBase) -> None:
        if self.get_visible():
            for part in self._parts():
                part.draw(renderer)

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        """That of a text's card or of an arrow."""
        parts = self._parts()
        return parts[0].get_window_extent(renderer) if parts else Bbox.null()

    def _parts(self) -> list[Artist]:
        shown, em = self._shown, self._size * self._ax.figure.dpi / 72
        parts = self._callout(shown, em) if isinstance(shown, Callout) else [self._arrow(shown, em)]
        for part in parts:
            part.set(
                figure=self._ax.figure, transform=IdentityTransform(), clip_box=self._ax.bbox, snap=False
            )
        return parts

    def _arrow(self, arrow: Pointing, em: float) -> Artist:
        tail, head = self._ax.transData.transform([arrow.tail, arrow.head])
        corners = arrow_outline(tail, head, em, self._ax.bbox.get_points())
        return Polygon(corners, facecolor=self._theme.ink, linewidth=0)

    def _callout(self, callout: Callout, em: float) -> list[Artist]:
        outline, theme = self._outline, self._theme
        anchor, half = self._ax.transData.transform(callout.anchor), (outline.size / 2 + PADDING) * em
        centre = card_centre(anchor, np.array(callout.offset), half, em, self._ax.bbox.get_points())
        if centre is None:
            return []
        card = Rectangle(
            tuple(centre - half), *2 * half, facecolor=theme.paper, alpha=CARD_OPACITY, linewidth=0
        )
        parts: list[Artist] = [] if callout.is_bare else [card]
        if any(callout.offset) and (line := leader(anchor, centre, half, em)) is not None:
            parts.append(Line2D(*line.T, color=theme.ink, linewidth=max(THINNEST, LEADER_WIDTH * self._size)))
        style = TextStyle(self._size, self._font, callout.formulas)
        for text, *start in outline.lines:
            x, y = centre + (start - outline.centre) * em
            parts.append(Text(x, y, text, color=theme.ink, **style.properties(text)))
        return parts
