"""The headings of the bands of a view by score, which shrink and shorten to fit."""

from matplotlib.artist import Artist, allow_rasterization
from matplotlib.backend_bases import RendererBase
from matplotlib.text import Text

from vsvm_gui.export.text.style import TextStyle
from vsvm_gui.picture.model import Headings
from vsvm_gui.picture.theme import Look
from vsvm_gui.scene.figure import Font

_PADDING, _LEAST_EMS = 0.4, 30  # in font sizes: at each side, and across a whole heading


class HeadingsArtist(Artist):
    def __init__(self, shape: Headings, look: Look) -> None:
        super().__init__()
        self._shape, self._colour = shape, look.fill

    @allow_rasterization
    def draw(self, renderer: RendererBase) -> None:
        assert self.axes
        label, per_point = self.axes.xaxis.label, self.axes.figure.dpi / 72
        font: Font = "serif" if "STIXGeneral" in label.get_fontfamily() else "sans"
        for low, high, (name, remark) in zip(self._shape.lo, self._shape.hi, self._shape.texts, strict=True):
            (left, bottom), (right, top) = self.axes.transData.transform([low, high])
            width, height = (right - left) / per_point, (top - bottom) / per_point
            style = TextStyle(
                min(0.9 * label.get_fontproperties().get_size_in_points(), 0.8 * height, width / _LEAST_EMS),
                font,
            )
            name = style.wrapped(name, width - style.width(remark) - 2 * style.size, 1)
            padding = _PADDING * style.size * per_point
            for words, x, side in ((name, left + padding, "left"), (remark, right - padding, "right")):
                text = Text(x, (bottom + top) / 2, words, color=self._colour, **style.properties(words))
                text.set(horizontalalignment=side, verticalalignment="center_baseline", figure=self.figure)
                text.draw(renderer)
