"""The settings of a generator."""

from dataclasses import dataclass

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QGridLayout, QPushButton, QSlider, QWidget

from vsvm_gui.limits import MAX_SAMPLES
from vsvm_gui.scene.edits import changed
from vsvm_gui.scene.model import Origin
from vsvm_gui.ui.text import describe, plain_label


@dataclass(frozen=True)
class _Setting:
    title: str
    explanation: str
    decimals: int
    low: float
    high: float
    slider_end: float | None  # a typed value may lie beyond it; None for no slider


_SETTINGS = {
    "size": _Setting("&Size", "The number of samples.", 0, 3, MAX_SAMPLES, 300),
    "noise": _Setting("&Noise", "How far samples stray from the shape. Each axis is 2 long.", 3, 0, 1, 0.3),
    "box_width": _Setting("&Box width", "The mean side of a box. 0 gives points.", 2, 0, 2, 0.8),
    "label_noise": _Setting(
        "&Label noise",
        "The share of samples given a wrong class, or in regression a stray y.",
        2,
        0,
        0.5,
        0.5,
    ),
    "seed": _Setting("S&eed", "The same seed always gives the same samples.", 0, 0, 999_999, None),
}


class GeneratorControls(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.numbers: dict[str, QDoubleSpinBox] = {}
        self.sliders: dict[str, QSlider] = {}
        self.another = QPushButton("&Another Seed", autoDefault=False)
        describe(self.another, "Another seed", "Draw new samples with the same settings.")
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(1, 1)
        for row, (name, setting) in enumerate(_SETTINGS.items()):
            number = self.numbers[name] = _number(setting)
            number.valueChanged.connect(self.edited)
            label = plain_label(setting.title, wrap=False)
            label.setBuddy(number)
            if setting.slider_end is not None:
                self.sliders[name] = _slider(setting, setting.slider_end, number)
            for column, widget in enumerate((label, self.sliders.get(name, self.another), number)):
                grid.addWidget(widget, row, column)
        self.another.clicked.connect(self.numbers["seed"].stepUp)
        self.numbers["seed"].setWrapping(True)

    def show_origin(self, origin: Origin) -> None:
        with QSignalBlocker(self):
            for name, number in self.numbers.items():
                number.setValue(getattr(origin, name))

    def applied_to(self, origin: Origin) -> Origin:
        values = {
            name: round(number.value(), number.decimals() or None) for name, number in self.numbers.items()
        }
        return changed(origin, **values)


def _number(setting: _Setting) -> QDoubleSpinBox:
    number = QDoubleSpinBox(decimals=setting.decimals, minimum=setting.low, maximum=setting.high)
    number.setSingleStep(0.01 if setting.decimals else 1)
    describe(number, setting.title.replace("&", ""), setting.explanation)
    return number


def _slider(setting: _Setting, end: float, number: QDoubleSpinBox) -> QSlider:
    ticks = 10**setting.decimals
    slider = QSlider(Qt.Orientation.Horizontal)
    slider.setRange(round(setting.low * ticks), round(end * ticks))
    describe(slider, f"{number.accessibleName()} slider", setting.explanation)

    def follow(value: float) -> None:
        with QSignalBlocker(slider):
            slider.setValue(round(value * ticks))

    slider.valueChanged.connect(lambda tick: number.setValue(tick / ticks))
    number.valueChanged.connect(follow)
    return slider
