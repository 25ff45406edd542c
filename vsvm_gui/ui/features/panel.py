"""The side panel's rows for a scene of more than two features: what trains, and how it is shown."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QRadioButton,
    QWidget,
)

from vsvm_gui.scene.edits import with_overlays
from vsvm_gui.scene.edits.features import Side, retrained_on, with_axis, with_log
from vsvm_gui.scene.model import Scene, TrainOn
from vsvm_gui.solution.counting import counted
from vsvm_gui.ui.dialogs.forms import EditDialog
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.features.pair_chooser import PairChooser
from vsvm_gui.ui.text import describe, named, plain_label

_SIDES: tuple[Side, Side] = ("x", "y")


class FeaturePanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._shown: object = None
        self._training: list[TrainOn | None] = []  # by row of `train_on`; None asks which
        form = self._form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 6)
        self.train_on = _combo(
            "Train on", "A model of more than two features is shown by score, or as a slice."
        )
        self.train_on.activated.connect(self._choose_training)
        form.addRow("Train on", self.train_on)
        self.by_score, self.slice = QRadioButton("By score"), QRadioButton("Slice")
        describe(self.by_score, "Show by score", "Each sample lies where the whole model puts it.")
        describe(self.slice, "Show a slice", "The model along two features, with the others held still.")
        self._views = QHBoxLayout()
        for button in (self.by_score, self.slice):
            button.clicked.connect(partial(self._choose_view, button is self.slice))
            self._views.addWidget(button)
        self._views.addStretch()
        form.addRow("Show", self._views)
        self._axis_rows = {side: QHBoxLayout() for side in _SIDES}
        self.axes = {side: _combo(f"{side} axis", f"The feature along the {side} axis.") for side in _SIDES}
        self.logs = {side: QCheckBox("log") for side in _SIDES}
        for side in _SIDES:
            describe(self.logs[side], f"Logarithmic {side} axis", "The model sees the logarithm too.")
            self.axes[side].activated.connect(partial(self._choose_axis, side))
            self.logs[side].clicked.connect(partial(self._choose_log, side))
            row = self._axis_rows[side]
            row.addWidget(self.axes[side], 1)
            row.addWidget(self.logs[side])
            form.addRow(side, row)
        self.best = QPushButton("Best pairs…")
        describe(self.best, "Best pairs", "See the pairs of features as small plots, the clearest first.")
        self.best.clicked.connect(lambda: PairChooser(self.window(), document).open())
        form.addRow("", self.best)
        self.gaps = plain_label(name="hint")
        form.addRow(self.gaps)
        document.controls_changed.connect(self._show_scene)
        document.refused.connect(self._forget)
        self._show_scene()

    def _forget(self) -> None:
        self._shown = None

    def _show_scene(self) -> None:
        scene = self._document.scene
        shown = (scene.features, scene.on_axes, scene.axes, scene.train_on, scene.locked, len(scene.unplaced))
        if (state := (shown, scene.has_score_view, scene.is_by_score, scene.is_regression)) == self._shown:
            return
        self._shown = state
        self.setVisible(len(scene.features) > 2 or scene.has_score_view)
        self._form.setRowVisible(self.train_on, len(scene.features) > 2)
        is_open = {"samples", "axes"}.isdisjoint(scene.locked)
        for control in (self.train_on, self.best, *self.axes.values(), *self.logs.values()):
            control.setEnabled(is_open)
        (self.by_score if scene.is_by_score else self.slice).setChecked(True)
        self._form.setRowVisible(self._views, scene.has_score_view and scene.has_plane)
        axes_matter = len(scene.features) > 2 and not (scene.is_by_score and scene.is_sliced)
        self._form.setRowVisible(self._axis_rows["x"], axes_matter)
        # A regression's y is what it predicts.
        self._form.setRowVisible(
            self._axis_rows["y"], axes_matter or (scene.is_regression and scene.has_plane)
        )
        self._form.setRowVisible(self.best, axes_matter)
        numbers = [feature.name for feature in scene.features if not feature.categories]
        for side, name in zip(_SIDES, (scene.has_plane and scene.on_axes) or (), strict=False):
            _offer(self.axes[side], numbers, numbers.index(name))
            self.logs[side].setChecked(getattr(scene.axes, side).log)
        self.best.setEnabled(len(numbers) > 2 and is_open)
        self._offer_training(scene)
        self.gaps.setText(f"{counted(len(scene.unplaced), 'row')} with a gap on an axis: not shown or used.")
        self.gaps.setVisible(bool(scene.unplaced))

    def _offer_training(self, scene: Scene) -> None:
        measured = tuple(f.name for f in scene.features if not (f.categories or f.dates))
        options: dict[TrainOn | None, str] = {"axes": "The two axes"} if scene.has_plane else {}
        if 2 < len(measured) < len(scene.features):
            options[measured] = f"All {len(measured)} measurements"
        options["all"] = f"All {len(scene.features)} features"
        options.setdefault(scene.train_on, f"{len(scene.trained_places)} chosen features")
        options[None] = "Choose…"
        self._training = list(options)
        _offer(self.train_on, list(options.values()), self._training.index(scene.train_on))

    def _choose_view(self, is_slice: bool, *_: object) -> None:
        self._document.edit(lambda scene: with_overlays(scene, slice=is_slice))

    def _choose_axis(self, side: Side, row: int) -> None:
        self._document.edit(lambda scene: with_axis(scene, side, self.axes[side].itemText(row)))

    def _choose_log(self, side: Side, *_: object) -> None:
        self._document.edit(lambda scene: with_log(scene, side, self.logs[side].isChecked()))

    def _choose_training(self, row: int) -> None:
        if (chosen := self._training[row]) is None:
            self._offer_training(self._document.scene)
            TrainingDialog(self.window(), self._document).open()
        else:
            self._document.edit(lambda scene: retrained_on(scene, chosen))


class TrainingDialog(EditDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        hint = "The features on the axes always train. A gap counts as the mean, or the commonest category."
        super().__init__(parent, document, "Train On", hint)
        scene, self.features = document.scene, named(QListWidget(), "Features")
        trained, on_axes = scene.trained_places, scene.axis_places
        for place, feature in enumerate(scene.features):
            kind = f"  ({len(feature.categories)} categories)" if feature.categories else ""
            item = QListWidgetItem(feature.name + kind, self.features)
            item.setCheckState(Qt.CheckState.Checked if place in trained else Qt.CheckState.Unchecked)
            if place in on_axes:
                item.setFlags(Qt.ItemFlag.NoItemFlags)
        self.form.addRow(self.features)

    def edited(self, scene: Scene) -> Scene:
        states = (self.features.item(row).checkState() for row in range(self.features.count()))
        names = tuple(
            f.name for f, on in zip(scene.features, states, strict=True) if on == Qt.CheckState.Checked
        )
        return retrained_on(
            scene, "axes" if len(names) == 2 else "all" if len(names) == len(scene.features) else names
        )


def _combo(name: str, explanation: str) -> QComboBox:
    combo = QComboBox(minimumContentsLength=10)
    combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    describe(combo, name, explanation)
    return combo


def _offer(combo: QComboBox, titles: list[str], row: int) -> None:
    if [combo.itemText(index) for index in range(combo.count())] != titles:
        combo.clear()
        combo.addItems(titles)
    combo.setCurrentIndex(row)
