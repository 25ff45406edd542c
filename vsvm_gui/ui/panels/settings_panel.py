"""The controls for the method and its parameters, built from the settings."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLabel, QWidget

from vsvm_gui.scene import edits
from vsvm_gui.scene.comparisons import comparisons
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import PARAMETERS, SEARCH_TITLES, ParameterName
from vsvm_gui.scene.round_values import next_round
from vsvm_gui.scene.settings import VersionSpace
from vsvm_gui.scene.typed import typed_number
from vsvm_gui.solvers.kernel_traits import KERNEL_TITLES, KERNEL_TRAITS
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.panels.class_tolerances import ClassTolerances
from vsvm_gui.ui.panels.method_list import list_methods
from vsvm_gui.ui.panels.slider import ParameterSlider
from vsvm_gui.ui.text import describe, fold_button, plain_label

_CHOICES = {
    "method": ("Method", "How the samples are turned into a model."),
    "kernel": (
        "Kernel",
        "The measure of similarity between two points. It sets which boundaries are possible.",
    ),
    "search": ("Search", "How the worst points are sought. A long search waits for you to start it."),
    "positive": ("Positive", "The class drawn as △."),
    "multiclass": ("Classes", "How a method for two classes deals with more."),
    "class_weight": ("Weigh", "A rare class is easily given up, unless the classes weigh the same."),
    "coverage": ("Band", "The share of new responses that the predicted intervals are made to cover."),
    "compare": ("Compare with", "A second method, drawn as a dashed boundary with its own figures."),
}
_GUARD_HINT = "A low tolerance answers all of far space with one class. This withholds those answers."
_SEARCH_HINT = "Enumeration needs the triangular or Epanechnikov kernel, and MILP the triangular."


class SettingsPanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._shown: object = None
        self.spoken_of: tuple[str, ...] = ()  # by a lesson's step: the keys for C move these in its place
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self.choices = {name: self._combo(name) for name in _CHOICES}
        list_methods(self.choices["method"])
        self.sliders = {name: ParameterSlider(name) for name in PARAMETERS}
        self.set_aside = QCheckBox("Set misfits aside")
        describe(self.set_aside, "Set misfits aside", "Leave out the samples that the plain SVM gets wrong.")
        self.set_aside.clicked.connect(self._choose_misfits)
        self.guard_far = QCheckBox("No answer far from the samples")
        describe(self.guard_far, self.guard_far.text(), _GUARD_HINT)
        self.guard_far.clicked.connect(self._choose_guard)
        self.by_class, self.class_tolerances = (
            QCheckBox("A tolerance for each class"),
            ClassTolerances(document),
        )
        describe(self.by_class, self.by_class.text(), "Explore ▸ Aim for an Error Rate sets them for you.")
        self.by_class.clicked.connect(self._choose_by_class)
        self._summary, self._formula = plain_label(name="hint"), plain_label(name="hint")
        self._add("method", self._summary)
        self._add("kernel", self._formula)
        self._search_hint = plain_label(_SEARCH_HINT, name="hint")
        self._add("search", self._search_hint)
        for name, slider in self.sliders.items():
            label = QLabel(PARAMETERS[name].symbol)
            label.setToolTip(slider.slider.toolTip())
            self._form.addRow(label, slider)
            if name == "tolerance":
                self._form.addRow(self.class_tolerances)
            slider.chosen.connect(self._choose_number)
            slider.slider.sliderPressed.connect(document.begin_gesture)
            slider.slider.sliderReleased.connect(document.end_gesture)
        self._form.addRow(self.set_aside)
        self._add("class_weight")
        self.more = fold_button("More settings", "Those that few scenes need, and a method to compare with.")
        self.more.toggled.connect(self._show_afresh)
        self._form.addRow(self.more)
        self._first_folded = self._form.rowCount()
        self._form.addRow(self.by_class)
        self._form.addRow(self.guard_far)
        self._add("coverage")
        self._add("multiclass")
        self._add("positive")
        self._add("compare")
        document.controls_changed.connect(self._show_scene)
        document.refused.connect(self._forget)
        document.opened.connect(self._unfold_if_used)
        self._unfold_if_used()
        self._show_scene()

    def step_main(self, upwards: bool) -> None:
        self.step((*self.spoken_of, "C", "nu"), upwards)

    def step(self, names: tuple[str, ...], upwards: bool) -> None:
        """Moves the first of these sliders that the scene has, to the next round value."""
        shown = [name for name, slider in self.sliders.items() if name in names and not slider.isHidden()]
        if shown:
            name = min(shown, key=names.index)
            value = self._document.scene.model.value(name)
            self._choose_number(name, next_round(PARAMETERS[name], value, upwards))

    def _combo(self, name: str) -> QComboBox:
        combo = QComboBox(minimumContentsLength=14)
        combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        describe(combo, *_CHOICES[name])
        combo.activated.connect(partial(self._choose, name))
        return combo

    def _add(self, name: str, hint: QLabel | None = None) -> None:
        self._form.addRow(_CHOICES[name][0].split()[0], self.choices[name])
        if hint:
            self._form.addRow(hint)

    def _forget(self) -> None:
        self._shown = None

    def _show_afresh(self) -> None:
        self._forget()
        self._show_scene()

    def _unfold_if_used(self) -> None:
        scene = self._document.scene
        self.more.setChecked(bool(scene.overlays.compare or scene.model.value("class_weight")))

    def _show_scene(self) -> None:
        scene = self._document.scene
        model, has_boxes, is_uneven = scene.model, scene.trains_on_boxes, scene.has_rare_class
        shown = (model, scene.classes, scene.locked, scene.overlays.compare, has_boxes, is_uneven)
        if shown == self._shown:
            return
        self._shown = shown
        self._summary.setText(f"{model.summary} {model.box_meaning}." if has_boxes else model.summary)
        self._formula.setText(KERNEL_TRAITS[model.kernel].formula)
        method = self.choices["method"]
        method.setCurrentIndex(method.findData(model.method))
        method.setEnabled("method" not in scene.locked)
        self._offer("kernel", {kernel: KERNEL_TITLES[kernel] for kernel in model.kernels}, model.kernel)
        self._offer(
            "search",
            {search: SEARCH_TITLES[search] for search in model.usable_searches},
            model.value("search"),
        )
        self._form.setRowVisible(self._search_hint, model.usable_searches != model.searches)
        classes = () if scene.is_regression else scene.classes
        self._offer("positive", {name: name for name in classes}, scene.groups[0].name)
        ways = {"pairs": "One model for each pair", "rest": "The positive against the rest"}
        self._offer(
            "multiclass",
            ways if len(classes) > 2 and model.has("multiclass") else {},
            model.value("multiclass"),
        )
        is_weighing_shown = model.has("class_weight") and (
            self.more.isChecked() or is_uneven or model.value("class_weight")
        )
        weighings = {None: "Each sample equally", "balanced": "Each class equally"}
        self._offer("class_weight", weighings if is_weighing_shown else {}, model.value("class_weight"))
        self._offer_coverages(scene)
        self._offer_comparisons(scene)
        for name, slider in self.sliders.items():
            applies = name in model.parameters and (has_boxes or name not in ("n_worlds", "box_scale"))
            self._form.setRowVisible(slider, applies)
            slider.setEnabled(name not in scene.locked)
            if applies:
                slider.show_value(model.value(name))
        is_by_class = model.has("tolerance") and bool(model.value("class_tolerances"))
        self._form.setRowVisible(self.class_tolerances, is_by_class)
        if is_by_class:
            self._form.setRowVisible(self.sliders["tolerance"], False)
            self.class_tolerances.show_scene(scene)
        self._form.setRowVisible(self.by_class, model.has("tolerance"))
        self.by_class.setChecked(is_by_class)
        self.by_class.setEnabled("tolerance" not in scene.locked)
        self._form.setRowVisible(self.set_aside, isinstance(model, VersionSpace))
        self.set_aside.setChecked(model.value("misfits") == "set-aside")
        self.set_aside.setEnabled("misfits" not in scene.locked)
        self._form.setRowVisible(self.guard_far, model.has("guard_far") and model.kernel == "rbf")
        self.guard_far.setChecked(model.has("guard_far") and model.value("guard_far"))
        self.guard_far.setEnabled("tolerance" not in scene.locked)
        if not self.more.isChecked():
            for row in range(self._first_folded, self._form.rowCount()):
                self._form.setRowVisible(row, False)

    def _offer(self, name: str, titles: Mapping[Any, str], current: Any) -> None:
        combo = self.choices[name]
        if [combo.itemText(row) for row in range(combo.count())] != list(titles.values()):
            combo.clear()
            for value, title in titles.items():
                combo.addItem(title, value)
        combo.setCurrentIndex(list(titles).index(current) if current in titles else -1)
        combo.setEnabled(name not in self._document.scene.locked)
        self._form.setRowVisible(combo, bool(titles))

    def _offer_coverages(self, scene: Scene) -> None:
        chosen = scene.model.value("coverage") if scene.is_regression else None
        shares = () if chosen is None else sorted({0.0, 0.5, 0.8, 0.9, 0.95, 0.99, chosen})
        titles = {share: f"Covers {100 * share:g}%" if share else "Only the ε-tube" for share in shares}
        self._offer("coverage", titles, chosen)

    def _offer_comparisons(self, scene: Scene) -> None:
        options, chosen = comparisons(scene), scene.overlays.compare
        titles = {title: title for title in ("Nothing", *options)} if options else {}
        self._offer(
            "compare", titles, next((title for title in options if options[title] == chosen), "Nothing")
        )

    def _choose(self, name: str, row: int) -> None:
        value = self.choices[name].itemData(row)
        if name == "compare":
            self._document.edit(
                lambda scene: edits.with_overlays(scene, compare=comparisons(scene).get(value))
            )
        elif name == "method" and len(self._document.scene.classes) > 2:  # the classes stay as they are drawn
            self._document.edit(
                lambda scene: edits.with_model(
                    scene, method=value, multiclass=scene.model.value("multiclass")
                )
            )
        else:
            self._document.edit(lambda scene: edits.with_model(scene, **{name: value}))

    def _choose_number(self, name: ParameterName, value: float | str) -> None:
        def edit(scene: Scene) -> Scene:
            number = typed_number(value) if isinstance(value, str) else value
            return edits.with_setting(scene, name, int(number) if float(number).is_integer() else number)

        self._document.edit(edit)

    def _choose_by_class(self, is_by_class: bool) -> None:
        def edit(scene: Scene) -> Scene:
            each = (scene.model.value("tolerance"),) * len(scene.classes)
            return edits.with_model(scene, class_tolerances=each if is_by_class else ())

        self._document.edit(edit)

    def _choose_guard(self, guard_far: bool) -> None:
        self._document.edit(lambda scene: edits.with_model(scene, guard_far=guard_far))

    def _choose_misfits(self, set_aside: bool) -> None:
        self._document.edit(
            lambda scene: edits.with_model(scene, misfits="set-aside" if set_aside else "keep")
        )
