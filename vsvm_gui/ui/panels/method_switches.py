"""The switches that belong to some methods. Each shows under the settings while it applies."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QVBoxLayout, QWidget

from vsvm_gui.ui.document import Document
from vsvm_gui.ui.switches import OF_A_METHOD
from vsvm_gui.ui.text import describe


class MethodSwitches(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.boxes = {each.title: QCheckBox(each.title) for each in OF_A_METHOD}
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for each, box in zip(OF_A_METHOD, self.boxes.values(), strict=True):
            describe(box, each.title, each.hint)
            box.toggled.connect(partial(each.turn, document))
            column.addWidget(box)
        document.controls_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        scene = self._document.scene
        for each, box in zip(OF_A_METHOD, self.boxes.values(), strict=True):
            box.setVisible(each.applies(scene))
            with QSignalBlocker(box):
                box.setChecked(each.is_on(scene))
