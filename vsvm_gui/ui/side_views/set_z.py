"""The side view of the set Z, with the work that each of the poster's algorithms faces."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QFrame, QPushButton, QScrollArea, QVBoxLayout, QWidget

from vsvm_gui.errors import InputError
from vsvm_gui.picture.theme import Theme
from vsvm_gui.picture.views.chart import Chart
from vsvm_gui.picture.views.set_z import facing_camera, set_z_parts
from vsvm_gui.scene import edits
from vsvm_gui.scene.geometry import SampleArrays
from vsvm_gui.scene.settings import Linf
from vsvm_gui.solution.model import Solution
from vsvm_gui.solution.wording import big_number
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.linf.polytope import vertex_counts, vertices
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.side_views.turntable import Turntable
from vsvm_gui.ui.text import plain_label

_DEFINITION = "Z = {z : Σz ≥ 1, 0 ≤ z ≤ C, Σ zᵢyᵢ = 0}"
_NEEDS_THREE = "Z has one dimension per sample: keep exactly three to see it drawn."


class ZView(QScrollArea):
    def __init__(self, document: Document) -> None:
        super().__init__(widgetResizable=True)
        self._document = document
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("The set Z")
        self.drawing, self.counts = Turntable("Drawing of Z"), plain_label()
        self.switch = QPushButton(f"Use {Linf.title}")
        self.switch.clicked.connect(lambda: document.edit(partial(edits.with_model, method="linf")))
        self._labels: Floats = np.empty(0)
        page = QWidget()
        column = QVBoxLayout(page)
        column.addWidget(self.drawing, 10)
        for widget in (self.counts, self.switch, plain_label(_DEFINITION, name="hint")):
            column.addWidget(widget)
        column.addStretch(1)
        self.setWidget(page)

    def chart(self) -> Chart:
        if self.drawing.isHidden():
            raise InputError(f"{_NEEDS_THREE} The method must be {Linf.title}.")
        return Chart(self.drawing.chart.parts, caption=_DEFINITION)

    def refresh(self, theme: Theme, solution: Solution | None) -> None:
        scene = self._document.scene
        model, y = scene.model, np.where(SampleArrays.of(scene).groups == 0, 1.0, -1.0)
        has_set = isinstance(model, Linf) and len(set(y)) == 2
        self.drawing.show_theme(theme)
        self.drawing.setVisible(has_set and len(y) == 3)
        self.switch.setVisible(not isinstance(model, Linf))
        if not isinstance(model, Linf):
            self.counts.setText(f"Z belongs to {Linf.title}, whose ν sets its C. The method here is another.")
        elif not has_set:
            self.counts.setText("Z is empty until there are samples of two classes.")
        else:
            self._show_set(model, y)

    def _show_set(self, model: Linf, y: Floats) -> None:
        n, n_plus = len(y), int((y > 0).sum())
        C = 1 / (model.usable_nu(n - n_plus, n_plus) * n)
        counts, listed = vertex_counts(n - n_plus, n_plus, C), _NEEDS_THREE
        if n == 3:
            if not np.array_equal(y, self._labels):
                self._labels, self.drawing.camera = y, facing_camera(y)
            corners = np.array(list(vertices(y, C)))
            self.drawing.show_drawing(partial(set_z_parts, corners, y, C))
            listed = "\n".join(f"({', '.join(f'{part:.3g}' for part in z)})" for z in corners)
        self.counts.setText(
            f"Algorithm 2, vertices of Z:\nN₁ = {big_number(counts.n1)}, N₂ = {big_number(counts.n2)}\n"
            f"Algorithm 1, corner choices:\n2ⁿᵐ = {big_number(4**n)}, with m = 2\n\n"
            f"n₋ = {n - n_plus}, n₊ = {n_plus}, C = 1/(νn) = {C:.3g}\n{listed}"
        )
