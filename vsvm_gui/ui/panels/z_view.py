"""The set Z of Algorithm 2's multipliers (the poster's Figure 3), and the work that each algorithm faces."""

from itertools import product

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from vsvm_gui.picture.theme import LIGHT, Theme
from vsvm_gui.scene.geometry import SampleArrays
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import Linf
from vsvm_gui.solution.model import Solution
from vsvm_gui.solution.wording import big_number
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.linf.polytope import vertex_counts, vertices
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.text import plain_label


class ZDrawing(QWidget):
    """Z inside the cube [0, C]³. Dragging turns it."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Drawing of Z")
        self.setMinimumSize(200, 230)
        self.theme = LIGHT
        self.corners = np.empty((0, 3))
        self._y, self._C = np.ones(3), 1.0
        self._turn, self._grip = 0.0, 0.0

    def show_set(self, y: Floats, C: float) -> None:
        if not np.array_equal(y, self._y):
            # Z lies in the plane Σzᵢyᵢ = 0, so start from the side that shows most of it.
            self._turn = max((0.45, 1.12, 2.0, 2.7), key=lambda t: abs(y @ [np.cos(t), np.sin(t), 0.37]))
        self._y, self._C, self.corners = y, C, np.array(list(vertices(y, C)))
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = self._turn + event.position().x() / 120

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._turn = self._grip - event.position().x() / 120
        self.update()

    def _flat(self, z: Floats) -> QPointF:
        a, b, c = z / self._C - 0.5
        across, away = (
            b * np.cos(self._turn) - a * np.sin(self._turn),
            a * np.cos(self._turn) + b * np.sin(self._turn),
        )
        size = 0.46 * min(self.width(), self.height())
        return QPointF(self.width() / 2 + size * across, self.height() / 2 + size * (0.35 * away - 0.94 * c))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self.theme.paper))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(self.theme.muted), 1, Qt.PenStyle.DotLine))
            for corner, axis in product(product((0, self._C), repeat=3), np.eye(3) * self._C):
                painter.drawLine(self._flat(np.array(corner)), self._flat(np.maximum(corner, axis)))
            painter.setPen(QPen(QColor(self.theme.ink), 1.3))
            for axis, name, label in zip(np.eye(3) * self._C, ("z₁", "z₂", "z₃"), self._y, strict=True):
                painter.drawLine(QLineF(self._flat(axis * 0), self._flat(axis * 1.15)))
                self._write(painter, self._flat(axis * 1.32), f"{name} {'△' if label > 0 else '▽'}")
            self._paint_set(painter)

    def _paint_set(self, painter: QPainter) -> None:
        points = [self._flat(z) for z in self.corners]
        middle = self._flat(self.corners.mean(axis=0))
        colour = QColor(self.theme.classes[0])
        painter.setPen(QPen(colour, 2))
        painter.setBrush(QColor(colour.red(), colour.green(), colour.blue(), 80))
        painter.drawPolygon(sorted(points, key=lambda point: QLineF(middle, point).angle()))
        painter.setBrush(colour)
        painter.setPen(QColor(self.theme.ink))
        for point in points:
            painter.drawEllipse(point, 4, 4)

    def _write(self, painter: QPainter, centre: QPointF, text: str) -> None:
        painter.drawText(centre + QPointF(-self.fontMetrics().horizontalAdvance(text) / 2, 5), text)


class ZView(QScrollArea):
    def __init__(self, document: Document) -> None:
        super().__init__(widgetResizable=True)
        self._document = document
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("The set Z")
        self.drawing, self.counts = ZDrawing(), plain_label()
        self._shown: object = None
        page = QWidget()
        column = QVBoxLayout(page)
        column.addWidget(self.drawing, 10)
        column.addWidget(self.counts)
        column.addWidget(plain_label("Z = {z : Σz ≥ 1, 0 ≤ z ≤ C, Σ zᵢyᵢ = 0}", name="hint"))
        column.addStretch(1)
        self.setWidget(page)

    def refresh(self, theme: Theme, solution: Solution | None) -> None:
        self._show_theme(theme)
        self._show_scene(self._document.scene)

    def _show_theme(self, theme: Theme) -> None:
        self.drawing.theme = theme
        self.drawing.update()

    def _show_scene(self, scene: Scene) -> None:
        y = np.where(SampleArrays.of(scene).groups == 0, 1.0, -1.0)
        model = scene.model if isinstance(scene.model, Linf) else Linf()
        if (y.tobytes(), model.nu) == self._shown:
            return
        self._shown = y.tobytes(), model.nu
        n, n_plus = len(y), int((y > 0).sum())
        self.drawing.setVisible(n == 3 and 0 < n_plus < n)
        if not 0 < n_plus < n:
            self.counts.setText("Z is empty until there are samples of two classes.")
            return
        C = 1 / (model.usable_nu(n - n_plus, n_plus) * n)
        counts = vertex_counts(n - n_plus, n_plus, C)
        listed = "Z has one dimension per sample: keep exactly three to see it drawn."
        if n == 3:
            self.drawing.show_set(y, C)
            listed = "\n".join(f"({', '.join(f'{part:.3g}' for part in z)})" for z in self.drawing.corners)
        self.counts.setText(
            f"Algorithm 2, vertices of Z:\nN₁ = {big_number(counts.n1)}, N₂ = {big_number(counts.n2)}\n"
            f"Algorithm 1, corner choices:\n2ⁿᵐ = {big_number(4**n)}, with m = 2\n\n"
            f"n₋ = {n - n_plus}, n₊ = {n_plus}, C = 1/(νn) = {C:.3g}\n{listed}"
        )
