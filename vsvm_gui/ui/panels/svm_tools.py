"""The first lecture's switches. They show in the side panel while the method is the ordinary SVM."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from vsvm_gui.scene.settings import Svm
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.side_views.frame import SideView
from vsvm_gui.ui.switches import FIRST_LECTURE
from vsvm_gui.ui.text import describe

_VIEWS = {
    "lifting": (
        "Lift to 3D",
        "Lift the samples to x₁² + x₂², where a plane can part a ring from its inside.",
    ),
    "surface": ("Surface of f", "The samples on the surface of f, and the plane f = 0."),
}


class SvmTools(QWidget):
    def __init__(self, document: Document, side_view: SideView) -> None:
        super().__init__()
        self._document, self._side_view = document, side_view
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self.switches = {
            each: self._add(each.title, each.hint, partial(each.turn, document)) for each in FIRST_LECTURE
        }
        self.views = {
            name: self._add(*words, partial(self._show_view, name)) for name, words in _VIEWS.items()
        }
        document.controls_changed.connect(self._refresh)
        side_view.switched.connect(self._refresh)
        self.hide()
        QTimer.singleShot(0, self, self._refresh)  # once it has a parent, or it would show as a window

    def _add(self, title: str, hint: str, turn: Callable[[bool], None]) -> QCheckBox:
        box = QCheckBox(title)
        describe(box, title, hint)
        box.clicked.connect(lambda: turn(box.isChecked()))
        self._grid.addWidget(box, *divmod(self._grid.count(), 2))
        return box

    def _show_view(self, name: str, on: bool) -> None:
        self._side_view.show_view(name if on else "")

    def _refresh(self) -> None:
        scene = self._document.scene
        self.setVisible(isinstance(scene.model, Svm))
        for each, box in self.switches.items():
            box.setChecked(each.is_on(scene))
            box.setEnabled(each.applies(scene))
        for name, box in self.views.items():
            box.setChecked(self._side_view.name == name)
