"""The comparison's choices: which methods, and how."""

from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QDoubleSpinBox,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from vsvm_gui.evaluation.results import methods_for
from vsvm_gui.scene.automatic import Rates
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import METHODS
from vsvm_gui.ui.text import describe

_METHODS_PER_ROW = 4


@dataclass(frozen=True)
class ComparisonChoices:
    methods: tuple[str, ...]
    tuned: bool
    rates: Rates | None
    seed: int


class ComparisonForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._usable: list[str] = []
        self._is_chosen = False  # by the user; until then the scene's method is ticked
        self.methods = {name: QCheckBox(kind.title) for name, kind in METHODS.items()}
        self.tuned, self.aim = QCheckBox("Tune each method"), QCheckBox("Tolerant: aim for at most")
        describe(
            self.tuned, "Tune", "Choose C and the kernel's width within each fold, from its training rows."
        )
        describe(
            self.aim,
            "Aim for an error rate",
            "Choose the tolerance within each fold. The share is of each class's rows.",
        )
        self.percent = QDoubleSpinBox(
            decimals=1, minimum=0.1, maximum=50, value=5, suffix="% of each class wrong"
        )
        describe(self.percent, "Error rate in percent")
        self.seed = QSpinBox(maximum=999_999)
        describe(self.seed, "Seed", "Decides which rows are held out together")

        ticks, options, layout = QGridLayout(), QHBoxLayout(), QVBoxLayout(self)
        for place, (name, tick) in enumerate(self.methods.items()):
            describe(tick, METHODS[name].title, METHODS[name].summary)
            ticks.addWidget(tick, *divmod(place, _METHODS_PER_ROW))
            tick.clicked.connect(self._note_choice)
            tick.toggled.connect(self._follow)
        ticks.setColumnStretch(_METHODS_PER_ROW, 1)
        ticks.setHorizontalSpacing(18)
        for widget in (self.tuned, self.aim, self.percent, QLabel("Seed"), self.seed):
            options.addSpacing(12 * (widget is self.aim or isinstance(widget, QLabel)))
            options.addWidget(widget)
        options.addStretch()
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(ticks)
        layout.addLayout(options)
        for signal in (
            self.tuned.toggled,
            self.aim.toggled,
            self.percent.valueChanged,
            self.seed.valueChanged,
        ):
            signal.connect(self._follow)

    def show_scene(self, scene: Scene) -> None:
        # Midpoints are the ordinary SVM under another name, so only one of the two is offered.
        has_boxes = scene.trains_on_boxes
        is_svm = scene.model.method == "svm" or not (has_boxes or scene.model.method == "midpoint")
        self._usable = [
            name for name in methods_for(scene.model) if name != ("midpoint" if is_svm else "svm")
        ]
        if not self._is_chosen or not self.choices.methods:
            self._is_chosen = False
            rivals = (
                ("minimax", "worlds", "midpoint", "endpoints")
                if has_boxes
                else ("svm", "tolerant", "version-space")
            )
            for name, tick in self.methods.items():
                tick.setChecked(name in (scene.model.method, *rivals))
        for name, tick in self.methods.items():
            tick.setVisible(name in self._usable)
        self._follow()

    @property
    def choices(self) -> ComparisonChoices:
        methods = tuple(name for name in self._usable if self.methods[name].isChecked())
        is_aiming = self.aim.isChecked() and "tolerant" in methods
        rate = Rates(general=round(self.percent.value() / 100, 6)) if is_aiming else None
        return ComparisonChoices(methods, self.tuned.isChecked(), rate, self.seed.value())

    def _note_choice(self) -> None:
        self._is_chosen = True

    def _follow(self) -> None:
        for widget in (self.aim, self.percent):
            widget.setEnabled("tolerant" in self.choices.methods)
        self.changed.emit()
