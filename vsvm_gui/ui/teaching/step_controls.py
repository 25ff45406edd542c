"""The few controls that a step speaks of, or that a presenter needs."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFormLayout

from vsvm_gui.scene.parameters import PARAMETERS, ParameterName
from vsvm_gui.scene.round_values import nearest_round, next_round
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.panels.settings_panel import SettingsPanel

EVERY_CONTROL = ("method", "kernel", "search", *PARAMETERS)


class StepControls(SettingsPanel):
    """The side panel's settings, with every other row left out."""

    def __init__(self, document: Document) -> None:
        self.names: Sequence[str] = ()
        self.snaps = False  # whether sliders stop at round values only
        super().__init__(document)
        for slider in self.sliders.values():
            slider.slider.sliderReleased.connect(self._show_afresh)

    def keep_to(self, names: Sequence[str]) -> None:
        self.names = names
        self._show_afresh()

    def _unfold_if_used(self) -> None:
        self.more.setChecked(True)  # a step may speak of a folded setting

    def _show_scene(self) -> None:
        self._form.setRowVisible(self.choices["method"], True)  # the side panel never hides that row
        super()._show_scene()
        others = ("misfits", self.set_aside), ("tolerance", self.class_tolerances)
        named = (*self.choices.items(), *self.sliders.items(), *others)
        kept = {widget for name, widget in named if name in self.names}
        for row in range(self._form.rowCount()):
            field = self._form.itemAt(row, QFormLayout.ItemRole.FieldRole)
            if field is None or field.widget() not in kept:
                self._form.setRowVisible(row, False)

    def _choose_number(self, name: ParameterName, value: float | str) -> None:
        if self.snaps and name in PARAMETERS and not isinstance(value, str):
            parameter, present = PARAMETERS[name], self._document.scene.model.value(name)
            is_dragged = self.sliders[name].slider.isSliderDown()
            value = (
                nearest_round(parameter, value)
                if is_dragged
                else next_round(parameter, present, value > present)
            )
        super()._choose_number(name, value)
