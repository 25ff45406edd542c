"""A pair of axes round the surface, with zoom and pan."""

from contextlib import suppress
from dataclasses import dataclass
from html import escape
from typing import cast

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QNativeGestureEvent, QWheelEvent

from vsvm_gui.data.scaling import flattened
from vsvm_gui.data.values import fitted_range
from vsvm_gui.picture.model import View
from vsvm_gui.picture.score_plane import ScorePlane, Ticks
from vsvm_gui.picture.theme import Theme
from vsvm_gui.scene.display import Extent
from vsvm_gui.scene.edits.features import Side
from vsvm_gui.scene.geometry import extent_about, frame_of, solver_unit
from vsvm_gui.scene.model import Axes, Scene
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.ui.canvas.projection import Projection
from vsvm_gui.ui.canvas.ruler import SECONDS_A_DAY, Ruler
from vsvm_gui.ui.canvas.surface import Surface

# How far the view may zoom in or out, against the axes' ranges.
_MOST_ZOOM = 1e6
_FRAME_MS = 10


@dataclass(frozen=True)
class _Plan:
    axes: Axes
    subject: object = None  # a view of one subject says nothing of another
    unit: tuple[float, ...] | None = (1.0, 1.0)  # lengths that are equal on screen; None fills the plot
    has_choice: bool = False
    ticks: tuple[Ticks | None, Ticks | None] = (None, None)


class Plot(pg.PlotWidget):
    view_changed = Signal()

    def __init__(self) -> None:
        super().__init__(enableMenu=False, axisItems={side: Ruler(side) for side in ("left", "bottom")})
        self._headroom = 0
        self.wanted: Extent | None = None  # None: the axes' ranges
        self._widened_home: Extent | None = None
        self._plan = _Plan(Axes())
        self._box = self.getPlotItem().getViewBox()
        self._box.disableAutoRange()
        self.getPlotItem().hideButtons()
        self.getPlotItem().layout.setContentsMargins(4, 8, 10, 2)
        self.surface = Surface(self._box, Projection(self._home, 1, 1))
        self._frame = QTimer(self, singleShot=True, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._frame.timeout.connect(self.refresh_now)
        self._box.sigResized.connect(self._follow_size)
        for side in ("left", "bottom"):
            self.getAxis(side).enableAutoSIPrefix(False)

    @property
    def projection(self) -> Projection:
        return self.surface.projection

    @property
    def device_view(self) -> View:
        ratio, projection = self.devicePixelRatioF(), self.projection
        return View(
            projection.extent,
            round(projection.width * ratio),
            round(projection.height * ratio),
            projection.log,
        )

    @property
    def _axes(self) -> Axes:
        return self._plan.axes

    @property
    def _home(self) -> Extent:
        return Extent(self._axes.x.range, self._axes.y.range)

    def pixel(self, position: QPointF) -> Floats:
        return np.array((position - self._box.scenePos()).toTuple())

    def position(self, x: float, y: float) -> QPointF:
        """Where a place in the user's units lies in this widget."""
        return QPointF(*self.projection.to_pixels([x, y])) + self._box.scenePos()

    def axis_at(self, position: QPointF) -> Side | None:
        """The axis whose name lies here."""
        for side, name in (("x", "bottom"), ("y", "left")):
            if self.getAxis(name).label.sceneBoundingRect().contains(position):
                return cast(Side, side)
        return None

    def show_axes(self, scene: Scene) -> None:
        subject, unit = (scene.axes.log, scene.on_axes), tuple(solver_unit(scene).tolist())
        self._follow_plan(_Plan(scene.axes, subject, unit, len(scene.features) > 2))

    def show_plane(self, plane: ScorePlane) -> None:
        self._follow_plan(_Plan(plane.axes, (plane.axes.log, plane.axes.x.name), None, ticks=plane.ticks))

    def _follow_plan(self, plan: _Plan) -> None:
        if plan == self._plan:
            return
        if plan.subject != self._plan.subject:
            self.wanted = None
        self._plan, self._widened_home = plan, None
        self._label_axes()
        self._project()

    def show_theme(self, theme: Theme, scale: float) -> None:
        self.surface.theme, self.surface.mark_scale = theme, scale
        self.setBackground(theme.paper)
        self._label_axes()
        self.surface.update()

    def refresh(self) -> None:
        """Repaint, at most once a frame: a mouse reports more often, and painting holds up the solvers."""
        if not self._frame.isActive():
            self._frame.start()

    def refresh_now(self) -> None:
        """The surface alone: the axes repaint themselves when they change."""
        self._frame.stop()
        self.viewport().update(self.surface.sceneBoundingRect().toAlignedRect())

    def look_at(self, extent: Extent | None) -> None:
        self.wanted, self._widened_home = extent, None
        self._project()

    def keep_clear(self, pixels: int) -> None:
        """Fit the view under so many pixels at the top, until the user moves it."""
        self._headroom = pixels
        self._project()

    def zoom(self, factor: float, pixel: Floats | None = None) -> None:
        frame = frame_of(self.projection.extent, self._axes.log)
        fixed = frame.centre if pixel is None else flattened(self.projection.to_user(pixel), self._axes.log)
        magnification = frame_of(self._home, self._axes.log).half[1] / frame.half[1] * factor
        if (magnification < _MOST_ZOOM or factor < 1) and (magnification > 1 / _MOST_ZOOM or factor > 1):
            self._move_to(fixed + (frame.centre - fixed) / factor, frame.half / factor)

    def pan(self, pixels: Floats) -> None:
        frame = frame_of(self.projection.extent, self._axes.log)
        self._move_to(frame.centre + pixels * self.projection.step, frame.half)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), self.pixel(event.position()))

    def viewportEvent(self, event: QEvent) -> bool:
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom(1 + event.value(), self.pixel(event.position()))
            return True
        return bool(super().viewportEvent(event))

    def _move_to(self, centre: Floats, half: Floats) -> None:
        self._headroom = 0
        with suppress(ValueError):  # the view stops where floating point does
            self.look_at(extent_about(centre, half, self._axes.log))

    def _kept_in_view(self) -> Floats:
        """Points that a change of size must not push out of view."""
        return np.empty((0, 2))

    def _follow_size(self) -> None:
        """A wide plot shows more than the axes' ranges, and samples may have been drawn out there."""
        points, shown, home = self._kept_in_view(), self.projection.extent, self._home
        (low, high), ends = np.array([shown.x, shown.y]).T, np.array([home.x, home.y]).T
        seen = points[((low <= points) & (points <= high)).all(axis=1)]
        if ((seen < ends[0]) | (seen > ends[1])).any():
            self._widened_home = Extent(*map(fitted_range, np.vstack([ends, seen]).T, self._axes.log))
        self._project()

    def _project(self) -> None:
        width, height = max(1, self._box.width()), max(1, self._box.height())
        wanted, headroom = self.wanted or self._widened_home or self._home, min(self._headroom, height // 3)
        if (unit := self._plan.unit) is None:
            projection = Projection(wanted, width, height - headroom, self._axes.log)
        else:
            projection = Projection.fitting(wanted, np.array(unit), width, height - headroom, self._axes.log)
        if headroom:
            with suppress(ValueError):
                projection = projection.with_headroom(headroom)
        if projection != self.projection:
            self.surface.project(projection)
            scales = [SECONDS_A_DAY if axis.dates else 1 for axis in (self._axes.x, self._axes.y)]
            across, down = np.sort(projection.corners * scales, axis=0).T.tolist()
            self._box.setRange(xRange=across, yRange=down, padding=0)
            self.view_changed.emit()

    def _label_axes(self) -> None:
        theme, metrics = self.surface.theme, self.fontMetrics()
        for side, axis, ticks in zip(
            ("bottom", "left"), (self._axes.x, self._axes.y), self._plan.ticks, strict=True
        ):
            item = self.getAxis(side)
            item.setTicks(None if ticks is None else [list(ticks)])
            item.shows_dates, item.logMode = axis.dates, axis.log
            item.setPen(theme.muted)
            item.setTextPen(theme.ink)
            item.setStyle(tickFont=self.font(), maxTickLevel=1, tickLength=4, maxTextLevel=0)
            item.label.setFont(self.font())
            item.setLabel((escape(axis.name[:120]) + " ▾" * self._plan.has_choice) or " ", color=theme.ink)
        # Fixed sizes, or the plot would jump, and solve again, whenever a tick label grew.
        digits = max(len(f"{end:.3g}") for end in self._axes.y.range)
        labels = "" if self._plan.ticks[1] == () else "0" * max(4, digits + 1)
        self.getAxis("left").setWidth(round(1.4 * metrics.height() + metrics.horizontalAdvance(labels) + 10))
        self.getAxis("bottom").setHeight(round(2.5 * metrics.height() + 6))
        for side in ("left", "bottom"):
            self.getAxis(side).resizeEvent()  # centres the new name
