"""What the export dialog does on worker threads, where matplotlib and the solvers are first loaded."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtGui import QImage

from vsvm_gui.errors import LimitError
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


def make_preview(
    scene: Scene, format: str, room: tuple[int, int], cache: SolutionCache, monitor: Monitor
) -> Previewed:
    from vsvm_gui.export.preview import preview_figure

    preview = preview_figure(scene, format, room, cache, monitor)
    return Previewed(preview, [QImage.fromData(frame) for frame in preview.frames])


def make_file(scene: Scene, path: Path, cache: SolutionCache, monitor: Monitor) -> Made:
    from vsvm_gui.export.figure import export_figure

    export_figure(scene, path, cache, monitor)
    return Made(scene, path)


def make_image(scene: Scene, cache: SolutionCache, monitor: Monitor) -> Made:
    from vsvm_gui.export.figure import render_figure

    bare = replace(scene, figure=replace(scene.figure, embed_scene=False))  # no data hides in a paste
    image = QImage.fromData(render_figure(bare, "png", cache, monitor))
    if image.isNull():  # Qt decodes no image over 256 MB
        raise LimitError("The image is too large for the clipboard. Lower the dpi, or export it as a file.")
    return Made(scene, image)
