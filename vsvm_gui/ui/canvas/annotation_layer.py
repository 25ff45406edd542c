"""The annotations, and the presenter's ink, over the plot."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from vsvm_gui.errors import InputError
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
from vsvm_gui.scene.annotations import AnnotationKey, Place
from vsvm_gui.scene.figure import Font
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.ui.canvas.surface import Surface
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.lettering import rings_path

_REACH = 0.45  # font sizes from an arrow
_INK_WIDTH = 0.22

_Wording = tuple[str, bool, Font]


@dataclass(frozen=True, eq=False)
class _Lettered:
    """In font sizes, about its centre."""

    path: QPainterPath
    size: Floats
    is_faulty: bool  # a formula that cannot be read is shown as it was typed


class _Typesetter(QObject):
    """Sets text on a worker, since that loads matplotlib and may wait for an export."""

    ready = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.known: dict[_Wording, _Lettered] = {}
        self._wanted: set[_Wording] = set()
        self._job = Job()
        self._job.finished.connect(self._keep)

    def want(self, wordings: set[_Wording]) -> None:
        if wordings != self._wanted:
            self._wanted = wordings
            self._job.start(partial(_lettered, wordings))

    def _keep(self, lettered: dict[_Wording, _Lettered]) -> None:
        self.known = lettered
        self.ready.emit()


def _lettered(wordings: set[_Wording], monitor: Monitor) -> dict[_Wording, _Lettered]:
    found = {}
    for text, formulas, font in wordings:
        from vsvm_gui.export.text.outline import text_outline

        try:
            outline, is_faulty = text_outline(text, formulas, font), False
        except InputError:
            outline, is_faulty = text_outline(text, False, font), True
        path = rings_path([ring - outline.centre for ring in outline.rings])
        found[text, formulas, font] = _Lettered(path, outline.size, is_faulty)
    return found


class AnnotationLayer(QGraphicsItem):
    """Works in the surface's pixels."""

    def __init__(self, surface: Surface) -> None:
        super().__init__(surface)
        self._surface = surface
        self.shown: dict[AnnotationKey, Callout | Pointing] = {}
        self.selection: frozenset[AnnotationKey] = frozenset()
        self.ink: list[list[Place]] = []  # the pen's strokes, which are no part of the scene
        self._font: Font = "sans"
        self.typesetter = _Typesetter()

    @property
    def em(self) -> float:
        return float(self._plot[1].min()) / EMS_PER_SIDE

    def as_offset(self, pixels: Floats) -> Place:
        side = self._plot[1].min()
        return round(float(pixels[0] / side), 3), round(float(-pixels[1] / side), 3)

    def show_annotations(self, shown: dict[AnnotationKey, Callout | Pointing], font: Font) -> None:
        self.shown, self._font = shown, font
        self.typesetter.want({self._wording(each) for each in shown.values() if isinstance(each, Callout)})

    def at(self, pixel: Floats) -> AnnotationKey | None:
        """The topmost one."""
        for key, shown in reversed(self.shown.items()):
            if isinstance(shown, Pointing):
                tail, head = self._ends(shown)
                share = (pixel - tail) @ (head - tail) / max(float((head - tail) @ (head - tail)), 1e-9)
                if np.hypot(*(tail + np.clip(share, 0, 1) * (head - tail) - pixel)) <= _REACH * self.em:
                    return key
            elif (card := self._card(shown)) and (np.abs(pixel - card[0]) <= card[1]).all():
                return key
        return None

    def end_at(self, pixel: Floats) -> tuple[AnnotationKey, int] | None:
        """The tail (0) or head (1) of an arrow that is selected alone."""
        for key, ends in self._handles().items():
            if (distances := np.hypot(*(ends - pixel).T)).min() <= _REACH * self.em:
                return key, int(distances.argmin())
        return None

    def within(self, a: Floats, b: Floats) -> list[AnnotationKey]:
        def middle(shown: Callout | Pointing) -> Floats:
            if isinstance(shown, Pointing):
                return np.asarray(self._ends(shown).mean(axis=0))
            return card[0] if (card := self._card(shown)) else np.full(2, np.nan)

        low, high = np.minimum(a, b), np.maximum(a, b)
        return [
            key
            for key, shown in self.shown.items()
            if ((low <= middle(shown)) & (middle(shown) <= high)).all()
        ]

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 1e5, 1e5)  # so that it need not follow the surface's size

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        if not (self.shown or self.ink):
            return
        theme = self._surface.theme
        painter.setClipRect(self._surface.boundingRect())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for key, shown in self.shown.items():
            colour = QColor(theme.accent if key in self.selection else theme.ink)
            if isinstance(shown, Callout):
                self._paint_callout(painter, shown, colour, key in self.selection)
            else:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour)
                tail, head = self._ends(shown)
                painter.drawPolygon(_polygon(arrow_outline(tail, head, self.em, self._plot)))
        painter.setPen(QPen(QColor(theme.accent), 1))
        painter.setBrush(QColor(theme.paper))
        for ends in self._handles().values():
            for end in _polygon(ends).toList():
                painter.drawEllipse(end, self.em / 4, self.em / 4)
        pen = QPen(
            QColor(theme.alarm), _INK_WIDTH * self.em, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin
        )
        painter.setPen(pen)
        for stroke in self.ink:
            line = _polygon(self._surface.projection.to_pixels(stroke))
            painter.drawPolyline(line) if len(stroke) > 1 else painter.drawPoints(line)

    def _paint_callout(self, painter: QPainter, callout: Callout, colour: QColor, is_selected: bool) -> None:
        if not (card := self._card(callout)):
            return
        (centre, half), theme = card, self._surface.theme
        lettered, paper = self.typesetter.known[self._wording(callout)], QColor(theme.paper)
        paper.setAlphaF(CARD_OPACITY)
        painter.setPen(QPen(colour, 1) if is_selected else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(paper)
        painter.drawRect(QRectF(*centre - half, *2 * half))
        anchor = self._surface.projection.to_pixels(callout.anchor)
        if any(callout.offset) and (line := leader(anchor, centre, half, self.em)) is not None:
            painter.setPen(QPen(colour, LEADER_WIDTH * self.em))
            painter.drawLine(QLineF(*line.ravel()))
        painter.save()
        painter.translate(*centre)
        painter.scale(self.em, self.em)
        painter.fillPath(lettered.path, QColor(theme.alarm) if lettered.is_faulty else colour)
        painter.restore()

    @property
    def _plot(self) -> Floats:
        return np.array([(0, 0), self._surface.boundingRect().size().toTuple()], dtype=float)

    def _wording(self, callout: Callout) -> _Wording:
        return callout.text, callout.formulas, self._font

    def _ends(self, arrow: Pointing) -> Floats:
        return self._surface.projection.to_pixels([arrow.tail, arrow.head])

    def _handles(self) -> dict[AnnotationKey, Floats]:
        alone = {key: self.shown.get(key) for key in self.selection if len(self.selection) == 1}
        return {key: self._ends(shown) for key, shown in alone.items() if isinstance(shown, Pointing)}

    def _card(self, callout: Callout) -> tuple[Floats, Floats] | None:
        """Its centre and half its size, if it is in view and has been set."""
        if not (lettered := self.typesetter.known.get(self._wording(callout))):
            return None
        anchor, half = (
            self._surface.projection.to_pixels(callout.anchor),
            (lettered.size / 2 + PADDING) * self.em,
        )
        centre = card_centre(anchor, np.array(callout.offset) * (1, -1), half, self.em, self._plot)
        return None if centre is None else (centre, half)


def _polygon(pixels: Floats) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in np.clip(pixels, -3e4, 3e4).tolist()])
