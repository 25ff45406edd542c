"""What the export dialog does on worker threads, where matplotlib and the solvers are first loaded."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtGui import QImage

from vsvm_gui.errors import LimitError
from vsvm_gui.files import write_file
from vsvm_gui.picture.views.chart import Chart
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solvers.monitor import Monitor

if TYPE_CHECKING:
    from vsvm_gui.export.preview import Preview


@dataclass(frozen=True)
class Previewed:
    preview: "Preview"
    images: list[QImage]


@dataclass(frozen=True)
class Made:
    scene: Scene
    product: Path | QImage


@dataclass(frozen=True)
class Exporter:
    """Of a scene's figure or else, in that figure's style, of `chart`."""

    cache: SolutionCache
    chart: Chart | None = None

    def preview(self, scene: Scene, format: str, room: tuple[int, int], monitor: Monitor) -> Previewed:
        from vsvm_gui.export.preview import preview_chart, preview_figure

        if self.chart:
            preview = preview_chart(self.chart, scene.figure, format, room, monitor)
        else:
            preview = preview_figure(scene, format, room, self.cache, monitor)
        return Previewed(preview, [QImage.fromData(frame) for frame in preview.frames])

    def file(self, scene: Scene, path: Path, monitor: Monitor) -> Made:
        from vsvm_gui.export.figure import export_figure
        from vsvm_gui.export.saving import format_of

        if self.chart:
            write_file(path, self._bytes(scene, format_of(path), monitor))
        else:
            export_figure(scene, path, self.cache, monitor)
        return Made(scene, path)

    def image(self, scene: Scene, monitor: Monitor) -> Made:
        bare = replace(scene, figure=replace(scene.figure, embed_scene=False))  # no data hides in a paste
        image = QImage.fromData(self._bytes(bare, "png", monitor))
        if image.isNull():  # Qt decodes no image over 256 MB
            raise LimitError(
                "The image is too large for the clipboard. Lower the dpi, or export it as a file."
            )
        return Made(scene, image)

    def _bytes(self, scene: Scene, format: str, monitor: Monitor) -> bytes:
        from vsvm_gui.export.figure import render_chart, render_figure

        if self.chart:
            return render_chart(self.chart, scene.figure, format, monitor)
        return render_figure(scene, format, self.cache, monitor)
