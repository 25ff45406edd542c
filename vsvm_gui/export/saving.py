"""Any matplotlib figure as the same bytes every time, from any thread.

with house_style(font_size=8, monitor=monitor):
    figure = Figure(figsize=(85 * INCHES_PER_MM, 3))
    ...
    content = figure_bytes(figure, format_of(path), dpi=300, monitor=monitor)
write_file(path, content)
"""

from collections.abc import Sequence
from io import BytesIO, StringIO
from os import PathLike
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_pdf import FigureCanvasPdf
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.text import Text

from vsvm_gui.errors import InputError
from vsvm_gui.export.formats.png import png_bytes
from vsvm_gui.export.text.fonts import make_literal
from vsvm_gui.scene.embedded import PNG_KEY
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

FORMATS = ("png", "svg", "pdf")
INCHES_PER_MM = 1 / 25.4

_CREATOR = "VSVM Lab"


def format_of(path: str | PathLike[str], formats: Sequence[str] = FORMATS) -> str:
    format = Path(path).suffix.lower().removeprefix(".")
    if format not in formats:
        endings = ", ".join(f".{name}" for name in formats)
        raise InputError(f"Cannot tell the format of {Path(path).name!r}: end its name in one of {endings}.")
    return format


def figure_bytes(
    figure: Figure, format: str, *, dpi: float = 300.0, scene_json: str = "", monitor: Monitor = unmonitored
) -> bytes:
    """Call inside `house_style`. The page is exactly the figure's size; a PNG or SVG carries `scene_json`."""
    for label in figure.findobj(Text):
        if not label.get_parse_math():
            make_literal(label)
    if engine := figure.get_layout_engine():
        # Once, and on a small canvas, so that every format gets the same layout.
        FigureCanvasAgg(figure)
        figure.dpi = 72
        engine.execute(figure)
        figure.set_layout_engine("none")
    if format == "png":
        texts = {"Software": _CREATOR, **({PNG_KEY: scene_json} if scene_json else {})}
        return png_bytes(figure, dpi, texts, monitor)
    monitor(Progress(stage="Drawing"))
    return _svg_bytes(figure, scene_json) if format == "svg" else _pdf_bytes(figure)


class _SearchableSVG(RendererSVG):
    """Letters are outlines, which need no font. Unseen text lies over them, to be found and copied."""

    def draw_text(self, gc: GraphicsContextBase, *place: Any, **options: Any) -> None:
        super().draw_text(gc, *place, **options)
        unseen = self.new_gc()
        unseen.set_alpha(0)
        with matplotlib.rc_context({"svg.fonttype": "none"}):
            super().draw_text(unseen, *place, **options)


def _svg_bytes(figure: Figure, scene_json: str) -> bytes:
    # JSON allows these two characters as they are, and XML does not.
    scene_json = scene_json.replace("\ufffe", r"\ufffe").replace("\uffff", r"\uffff")
    metadata = {"Creator": _CREATOR, "Date": None, **({"Description": scene_json} if scene_json else {})}
    file = StringIO()
    figure.dpi = 72
    renderer = _SearchableSVG(figure.bbox.width, figure.bbox.height, file, metadata=metadata)
    figure.draw(renderer)
    renderer.finalize()
    return file.getvalue().encode()


def _pdf_bytes(figure: Figure) -> bytes:
    file = BytesIO()
    FigureCanvasPdf(figure).print_pdf(file, metadata={"Creator": _CREATOR, "CreationDate": None})
    return file.getvalue()
