"""The label, the axes and the model: proposed, until the user chooses."""

from functools import partial
from typing import cast

from PySide6.QtWidgets import QCheckBox, QHBoxLayout

from vsvm_gui.data.tables.choices import Choices
from vsvm_gui.data.tables.measures import Measure
from vsvm_gui.data.tables.table import Table
from vsvm_gui.scene.edits.features import Side
from vsvm_gui.scene.importing.report import Imported
from vsvm_gui.scene.parameters import PARAMETERS, ParameterName, SettingChanges
from vsvm_gui.scene.round_values import round_values
from vsvm_gui.scene.settings import METHODS, Model
from vsvm_gui.solvers.kernel_traits import KERNEL_TITLES
from vsvm_gui.ui.importing.forms.menu import Form, Menu, Offers
from vsvm_gui.ui.text import describe

_PROPOSED = "Proposed"
_NO_LABEL = "none (regression)"


class PictureForm(Form):
    def __init__(self) -> None:
        super().__init__()
        self._measures: dict[tuple[str, ...], Measure] = {}
        self.label = Menu("Label", "The column that holds the classes.", (), _PROPOSED)
        self.label.activated.connect(self._follow_label)
        self.added("&Label", self.label)
        self.other_labels = Offers("Use {} as the label")
        self.other_labels.chosen.connect(self._choose_label)
        self.rows.addRow("or", self.other_labels)
        self.rows.setRowVisible(self.other_labels, False)
        self.positive = self.added(
            "&Positive class",
            Menu("Positive class", "Methods for two classes set it against the rest.", (), _PROPOSED),
        )
        self.axes: dict[Side, Menu] = {}
        self._shown: dict[Side, tuple[str, ...]] = {}
        self.logs: dict[Side, QCheckBox] = {}
        for side in ("x", "y"):
            menu = self.axes[side] = Menu(
                f"{side} axis", f"The numbers along the {side} axis.", (), _PROPOSED
            )
            log = self.logs[side] = QCheckBox("log")
            describe(log, f"Logarithmic {side} axis", "For the picture and for the model.")
            row = QHBoxLayout()
            row.addWidget(menu, 1)
            row.addWidget(log)
            self.rows.addRow(side, row)
            menu.activated.connect(partial(self._choose_axis, side))
            log.clicked.connect(partial(self._choose_scale, side))
        methods = [(kind.title, name) for name, kind in METHODS.items()]
        self.method = Menu("Method", "How the model is made.", methods, _PROPOSED)
        self.method.activated.connect(self._follow_method)
        self.added("&Method", self.method)
        self.kernel = self.added("&Kernel", Menu("Kernel", "What shapes the model can take.", (), _PROPOSED))
        self.numbers: dict[ParameterName, Menu] = {}
        for name, parameter in PARAMETERS.items():
            values = [(f"{value:g}", value) for value in round_values(parameter)]
            menu = Menu(parameter.symbol, parameter.explanation, values, _PROPOSED)
            self.numbers[name] = self.added(parameter.symbol, menu)
            self.rows.setRowVisible(menu, False)

    @property
    def choices(self) -> Choices:
        x, y = (self._measures.get(menu.value) for menu in self.axes.values())
        method = "regression" if self.label.value == "" else self.method.value
        return Choices(x=x, y=y, label=self.label.value or None, positive=self.positive.value, method=method)

    @property
    def log(self) -> tuple[Side, ...]:
        return tuple(side for side, box in self.logs.items() if box.isChecked() and self.axes[side].value)

    @property
    def settings(self) -> SettingChanges:
        menus = [("method", self.method), ("kernel", self.kernel), *self.numbers.items()]
        given = {name: menu.value for name, menu in menus if menu.value is not None}
        if kind := METHODS.get(self.choices.method or ""):  # what was set for another method is let go
            given = {
                name: value for name, value in given.items() if name in ("method", *kind.__struct_fields__)
            }
            if given.get("kernel") not in kind.kernels:
                given.pop("kernel", None)
        return cast(SettingChanges, given)

    def show_table(self, table: Table) -> None:
        """What the user chose stays, if the table still has those columns."""
        alone = (Measure(column.name, column) for column in table.columns if column.is_numeric)
        self._measures = {}
        for measure in (*table.measures, *alone):
            self._measures.setdefault(tuple(column.name for column in measure.columns), measure)
        for menu in self.axes.values():
            menu.offer((measure.description, key) for key, measure in self._measures.items())
        self.label.offer([(_NO_LABEL, ""), *((column.name, column.name) for column in table.columns)])
        self.positive.offer([])

    def show_samples(self, imported: Imported) -> None:
        roles, scene = imported.roles, imported.scene
        self.label.show_default(roles.label.name if roles.label and not scene.is_regression else _NO_LABEL)
        self.other_labels.offer([column.name for column in roles.label_choice.others])
        self.rows.setRowVisible(self.other_labels, bool(roles.label_choice.others))
        for side, measure, log in zip(self.axes, (roles.x, roles.y), scene.axes.log, strict=True):
            self._shown[side] = tuple(column.name for column in measure.columns) if measure else ()
            self.axes[side].show_default(measure.description if measure else "none")
            self.logs[side].setEnabled(measure is not None)
            self.logs[side].setChecked(log)
        self.positive.offer((name, name) for name in sorted(scene.classes))
        self.positive.show_default(next(iter(scene.classes), ""))
        self.rows.setRowVisible(self.positive, not scene.is_regression)
        for menu in (self.method, self.kernel, *self.numbers.values()):
            menu.show_default("…")

    def show_model(self, model: Model, has_boxes: bool) -> None:
        self.method.show_default(model.title)
        if model.value("positive"):
            self.positive.show_default(model.value("positive"))
        self.kernel.offer((KERNEL_TITLES[name], name) for name in model.kernels)
        self.kernel.show_default(KERNEL_TITLES[model.kernel])
        for name, menu in self.numbers.items():
            applies = name in model.parameters and (has_boxes or name != "box_scale")
            self.rows.setRowVisible(menu, applies)
            if applies:
                menu.show_default(f"{model.value(name):g}")
            else:
                menu.choose(None)

    def _choose_axis(self, side: Side, _: int) -> None:
        self.logs[side].setChecked(False)
        self.changed.emit()

    def _choose_scale(self, side: Side, *_: object) -> None:
        """That settles the axis too, which is then no longer a proposal."""
        if self.axes[side].value is None:
            self.axes[side].choose(self._shown.get(side))
        self.changed.emit()

    def _choose_label(self, name: str) -> None:
        self.label.choose(name)
        self._follow_label()
        self.changed.emit()

    def _follow_label(self) -> None:
        self.positive.offer([])
        if self.method.value and (self.method.value == "regression") != (self.label.value == ""):
            self.method.choose(None)

    def _follow_method(self) -> None:
        if self.method.value and (self.method.value == "regression") != (self.label.value == ""):
            self.label.choose(None)
