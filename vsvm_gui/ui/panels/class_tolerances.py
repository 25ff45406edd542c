"""A slider for each class's tolerance, once the classes have their own."""

import math
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from vsvm_gui.limits import MAX_CLASSES
from vsvm_gui.scene import edits
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.typed import typed_number
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.panels.slider import ParameterSlider
from vsvm_gui.ui.text import describe, plain_label

_NEVER = ("inf", "∞", "never")
_NAME_WIDTH = 9  # in letters


class ClassTolerances(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, grid = document, QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addWidget(plain_label("Tolerance of each class", wrap=False), 0, 0, 1, 2)
        self.sliders = [ParameterSlider("tolerance") for _ in range(MAX_CLASSES)]
        self._labels = [plain_label(wrap=False) for _ in self.sliders]
        for place, (label, slider) in enumerate(zip(self._labels, self.sliders, strict=True)):
            grid.addWidget(label, place + 1, 0)
            grid.addWidget(slider, place + 1, 1)
            slider.chosen.connect(partial(self._choose, place))
            slider.slider.sliderPressed.connect(document.begin_gesture)
            slider.slider.sliderReleased.connect(document.end_gesture)

    def show_scene(self, scene: Scene) -> None:
        metrics, tolerances = self.fontMetrics(), list(scene.class_tolerances.items())
        for place, (label, slider) in enumerate(zip(self._labels, self.sliders, strict=True)):
            label.setVisible(place < len(tolerances))
            slider.setVisible(place < len(tolerances))
        for label, slider, (name, tolerance) in zip(self._labels, self.sliders, tolerances, strict=False):
            room = metrics.horizontalAdvance("x" * _NAME_WIDTH)
            label.setText(metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, room))
            describe(slider.slider, f"Tolerance of {name}", "Type inf for a class that is never ruled out.")
            slider.show_value(tolerance)
        self.setEnabled("tolerance" not in scene.locked)

    def _choose(self, place: int, _: str, value: float | str) -> None:
        def edit(scene: Scene) -> Scene:
            each = list(scene.class_tolerances.values())
            is_never = isinstance(value, str) and value.strip().casefold() in _NEVER
            each[place] = math.inf if is_never else typed_number(value) if isinstance(value, str) else value
            return edits.with_model(scene, class_tolerances=tuple(None if math.isinf(t) else t for t in each))

        self._document.edit(edit)
