"""Small pictures of scenes, solved and painted on a worker."""

from dataclasses import dataclass

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from vsvm_gui.picture.model import Picture, View
from vsvm_gui.picture.samples import sample_shapes
from vsvm_gui.picture.theme import Theme, arranged
from vsvm_gui.scene.edits import with_model
from vsvm_gui.scene.geometry import SampleArrays
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.ui.canvas.painter import picture_image
from vsvm_gui.ui.canvas.projection import Projection

_MOST_CELLS = 60_000


@dataclass(frozen=True, eq=False)
class Preview:
    scene: Scene
    image: QImage
    result: str  # in plain words


@dataclass(frozen=True)
class Thumbnail:
    """The theme and size in which a preview is painted."""

    theme: Theme
    size: QSize
    pixel_ratio: float

    def view(self, scene: Scene) -> View:
        width, height = self.size.width(), self.size.height()
        return View(Projection.of(scene, width, height).extent, width, height)

    def painted(self, picture: Picture) -> QImage:
        pixels = self.size * self.pixel_ratio
        image = picture_image(picture, self.theme, pixels.width(), pixels.height())
        image.setDevicePixelRatio(self.pixel_ratio)
        return image


def sketch(scene: Scene, thumbnail: Thumbnail) -> QImage:
    """The samples alone, which need no solver."""
    shapes = arranged(sample_shapes(scene, SampleArrays.of(scene)))
    return thumbnail.painted(Picture(thumbnail.view(scene).extent, shapes, ("", "")))


def solved_preview(scene: Scene, thumbnail: Thumbnail, monitor: Monitor) -> Preview:
    """Where noise or wide boxes leave nothing to see, the scene takes its solution's way out."""
    from vsvm_gui.picture.compose import compose
    from vsvm_gui.solvers.compiled import monitored_compilation

    cache, remedy = SolutionCache(), ""
    with monitored_compilation(monitor):
        solutions = cache.solutions(scene, monitor, draft=True)
        # Raising C instead would leave hardly any answers.
        if solutions.main.report.status == "empty":
            scene, remedy = with_model(scene, misfits="set-aside"), " Misfits are set aside."
        solutions = cache.with_offers(cache.solutions(scene, monitor), monitor)
        if solutions.main.report.status == "constant" and solutions.main.report.offers:
            scene = with_model(scene, **solutions.main.report.offers[0].changes)
            remedy = f" The boxes overlap too much, so they shrink to {100 * scene.model.box_scale:.3g}%."
            solutions = cache.solutions(scene, monitor)
        picture = compose(scene, solutions, thumbnail.view(scene).limited(_MOST_CELLS), monitor)
    result = picture.notice or f"{picture.caption}.{remedy}"
    return Preview(scene, thumbnail.painted(picture), f"{scene.model.title}: {result}")
