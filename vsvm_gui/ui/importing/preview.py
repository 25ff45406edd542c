"""The scene as the lab will show it, on the canvas's own plot."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker
from PySide6.QtWidgets import QVBoxLayout, QWidget

from vsvm_gui.picture.model import Picture, Region, Shape, View
from vsvm_gui.picture.outlines import whole
from vsvm_gui.picture.samples import sample_shapes
from vsvm_gui.picture.score_plane import ScorePlane
from vsvm_gui.picture.theme import DARK, LIGHT, Theme, arranged
from vsvm_gui.scene.geometry import SampleArrays
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.ui.canvas.legend import Legend
from vsvm_gui.ui.canvas.plot import Plot
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.text import plain_label

_MOST_CELLS = 40_000
_MARK_SCALE = 0.8
_IN_THE_LEGEND = ("sample", "box-label", "volume")


def theme_of(widget: QWidget) -> Theme:
    return DARK if widget.palette().base().color().lightness() < 128 else LIGHT


def _picture(scene: Scene, cache: SolutionCache, view: View, monitor: Monitor) -> Picture:
    from vsvm_gui.picture.compose import compose
    from vsvm_gui.solvers.compiled import monitored_compilation

    with monitored_compilation(monitor):
        return compose(scene, cache.solutions(scene, monitor), view.limited(_MOST_CELLS), monitor)


class ScenePreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(280, 200)
        self.setAccessibleName("Preview of the scene")
        self.scene: Scene | None = None
        self._has_model, self._cache = False, SolutionCache(1)
        self.plot, self._legend, self.headline = Plot(), Legend(), plain_label(name="hint")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for widget in (self.plot, self._legend, self.headline):
            column.addWidget(widget, widget is self.plot)
        self._job = Job()
        self._job.finished.connect(self._show_picture)
        self._job.failed.connect(self._show_failure)
        self.plot.view_changed.connect(self._draw_model)
        self._show_theme()

    def show_scene(self, scene: Scene | None, *, has_model: bool = False) -> None:
        """The samples at once; and with `has_model`, the model when it is solved."""
        self._job.cancel()
        self.scene, self._has_model = scene, False
        self.headline.clear()
        is_placed = scene is not None and not (scene.is_by_score and (has_model or not scene.has_plane))
        if scene and not is_placed:
            self.plot.show_plane(ScorePlane())
        elif scene:
            self.plot.show_axes(Scene(axes=scene.axes, own_units=scene.own_units))
            self.plot.look_at(scene.view)
        self._show_shapes(
            arranged(sample_shapes(scene, SampleArrays.of(scene))) if scene and is_placed else ()
        )
        self._has_model = has_model
        self._draw_model()

    def _draw_model(self) -> None:
        if self.scene and self._has_model:
            self._job.start(partial(_picture, self.scene, self._cache, self.plot.device_view))

    def _show_picture(self, picture: Picture) -> None:
        self.headline.setText(picture.notice or picture.caption)
        if picture.plane:
            with QSignalBlocker(self.plot):  # or it would ask for the same picture again
                self.plot.show_plane(picture.plane)
        self._show_shapes([Region(role="ground", rings=whole(picture.extent)), *picture.shapes])

    def _show_failure(self, error: Exception) -> None:
        self.headline.setText(str(error))

    def _show_shapes(self, shapes: Sequence[Shape]) -> None:
        self.plot.surface.shapes = shapes
        self.plot.surface.update()
        self._legend.show_shapes([s for s in shapes if s.role in _IN_THE_LEGEND], None, may_grow=True)

    def _show_theme(self) -> None:
        for widget in (self.plot, self._legend):
            widget.show_theme(theme_of(self), _MARK_SCALE)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._show_theme()
