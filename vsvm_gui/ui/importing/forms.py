"""The import dialog's controls: how to read the table, and what to make of its columns."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QGroupBox, QHBoxLayout, QSpinBox, QWidget

from vsvm_gui.data.tables.choices import Choices, Roles
from vsvm_gui.data.tables.formats.delimited import SEPARATORS
from vsvm_gui.data.tables.measures import Measure
from vsvm_gui.data.tables.table import ReadOptions, Table
from vsvm_gui.limits import MAX_SAMPLES
from vsvm_gui.scene.settings import METHODS
from vsvm_gui.ui.text import describe, plain_label


class Menu(QComboBox):
    """A list of titled values. Only the user's own choice emits `activated`."""

    def __init__(self, name: str, explanation: str, entries: Iterable[tuple[str, Any]] = ()) -> None:
        super().__init__()
        describe(self, name, explanation)
        # A long column name must not widen the dialog.
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self.setMaxVisibleItems(20)
        self.offer(entries)

    def offer(self, entries: Iterable[tuple[str, Any]]) -> None:
        entries = list(entries)
        self._values = [value for _, value in entries]
        self.clear()
        self.addItems([title for title, _ in entries])

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self._values and self.currentIndex() >= 0 else None

    def choose(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def offers(self, values: Iterable[Any]) -> bool:
        return set(values) == set(self._values)


class ReadForm(QGroupBox):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__("Reading")
        guess = ("Guess", None)
        separators = [(name.capitalize(), mark) for name, mark in SEPARATORS.items()]
        self.sheet = Menu("Sheet", "The workbook's sheet.")
        self.separator = Menu("Separator", "What stands between two cells.", [guess, *separators])
        self.decimal = Menu("Decimal mark", "As in 1.5 or 1,5.", [guess, ("Point", "."), ("Comma", ",")])
        self.header = Menu(
            "Header", "Whether a row names the columns.", [guess, ("Yes", True), ("No", False)]
        )
        self._form = QFormLayout(self)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        titles = ("Shee&t", "&Separator", "&Decimal mark", "&Header")
        for title, menu in zip(titles, (self.sheet, self.separator, self.decimal, self.header), strict=True):
            self._form.addRow(title, menu)
            menu.activated.connect(self.changed)
        self._form.setRowVisible(self.sheet, False)

    @property
    def options(self) -> ReadOptions:
        return ReadOptions(self.separator.value, self.decimal.value, self.header.value, self.sheet.value)

    def show_sheets(self, sheets: tuple[str, ...], sheet: str | None) -> None:
        if not self.sheet.offers(sheets):
            self.sheet.offer((name, name) for name in sheets)
        self.sheet.choose(sheet)
        self._form.setRowVisible(self.sheet, bool(sheets))

    def show_table(self, table: Table) -> None:
        """Show what was guessed, and hide what the format has no use for."""
        found = table.read_as
        self.show_sheets(table.sheets, found.sheet)
        self._form.setRowVisible(self.separator, found.separator is not None)
        self._form.setRowVisible(self.header, found.header is not None)
        guessed = {
            self.separator: found.separator,
            self.decimal: found.decimal or ".",
            self.header: found.header,
        }
        for menu, value in guessed.items():
            if menu.value is None:
                menu.choose(value)
                menu.setItemText(0, f"Guess: {menu.currentText().lower()}")
                menu.choose(None)


def _axis_value(measure: Measure) -> tuple[str, str | None]:
    """An axis as the column key and the error column that `Choices` takes."""
    key = f"{measure.first.name}:{measure.upper.name}" if measure.upper else measure.first.name
    return key, measure.error.name if measure.error else None


class AxisMenus(QWidget):
    """A measure from the table, and for a single column, another that makes it an interval."""

    changed = Signal()

    def __init__(self, axis: str) -> None:
        super().__init__()
        self.measure = Menu(f"{axis} axis", f"The numbers along the {axis} axis.")
        self.partner = Menu(f"{axis} interval", "A second column, as the upper bound or as the error.")
        self._singles: set[tuple[str, str | None]] = set()
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for menu, stretch in ((self.measure, 2), (self.partner, 1)):
            row.addWidget(menu, stretch)
        self.setFocusProxy(self.measure)
        self.measure.activated.connect(self._reset_partner)
        self.measure.activated.connect(self.changed)
        self.partner.activated.connect(self.changed)

    def show_table(self, table: Table, chosen: Measure | None) -> None:
        names = [column.name for column in table.columns if column.is_numeric]
        self._singles = {(name, None) for name in names}
        entries = {_axis_value(measure): measure.description for measure in table.measures}
        entries |= {(name, None): name for name in names}
        self.measure.offer((title, value) for value, title in entries.items())
        self.measure.choose(_axis_value(chosen) if chosen else None)
        uppers = [(f"up to {name}", (name, None)) for name in names]
        self.partner.offer([("alone", None), *uppers, *((f"± {name}", (None, name)) for name in names)])
        self._reset_partner()

    def _reset_partner(self) -> None:
        self.partner.choose(None)
        self.partner.setVisible(self.measure.value in self._singles)

    @property
    def value(self) -> tuple[str | None, str | None]:
        key, error = self.measure.value or (None, None)
        upper, own_error = self.partner.value or (None, None)
        return f"{key}:{upper}" if upper else key, own_error or error


class ChoiceForm(QGroupBox):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__("Samples")
        self._names: list[tuple[str, bool]] = []
        self._last_label: str | None = None
        self.x_axis, self.y_axis = AxisMenus("x"), AxisMenus("y")
        self.label = Menu("Label", "The column that holds the classes.")
        self.positive = Menu("Positive class", "Methods for two classes set it against the rest.")
        self.group = Menu("Group by", "Rows that agree in this column and the label become one min–max box.")
        methods = [("Automatic", None), *((kind.title, name) for name, kind in METHODS.items())]
        self.method = Menu("Method", "Automatic is the version space for points, minimax for boxes.", methods)
        self.sample = QCheckBox("&Random sample")
        describe(self.sample, "Random sample", "Keeps every class, and stays within the limits.")
        self.sample_size = QSpinBox(minimum=1, maximum=MAX_SAMPLES, value=MAX_SAMPLES)
        describe(self.sample_size, "Sample size", "At most this many samples.")
        self.seed = QSpinBox(maximum=999_999)
        describe(self.seed, "Seed", "The same seed gives the same sample.")

        sampling = QHBoxLayout()
        sampling.addWidget(self.sample_size, 1)
        sampling.addWidget(plain_label("seed"), 0, Qt.AlignmentFlag.AlignRight)
        sampling.addWidget(self.seed, 1)
        form = QFormLayout(self)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow("&x", self.x_axis)
        form.addRow("&y", self.y_axis)
        form.addRow("&Label", self.label)
        form.addRow("&Positive class", self.positive)
        form.addRow("&Group by", self.group)
        form.addRow("&Method", self.method)
        form.addRow(self.sample, sampling)

        self.label.activated.connect(self._follow_label)
        self.method.activated.connect(self._follow_method)
        for box in (self.sample_size, self.seed):
            box.setEnabled(False)
            self.sample.toggled.connect(box.setEnabled)
            box.valueChanged.connect(self.changed)
        for signal in (self.x_axis.changed, self.y_axis.changed, self.sample.toggled):
            signal.connect(self.changed)
        for menu in (self.label, self.positive, self.group, self.method):
            menu.activated.connect(self.changed)

    @property
    def choices(self) -> Choices:
        (x, x_error), (y, y_error) = self.x_axis.value, self.y_axis.value
        return Choices(
            x=x,
            y=y,
            x_error=x_error,
            y_error=y_error,
            label=self.label.value,
            positive=self.positive.value,
            method=self.method.value,
            group_by=() if self.group.value is None else (self.group.value,),
            sample=self.sample_size.value() if self.sample.isChecked() else None,
            seed=self.seed.value(),
        )

    def show_table(self, table: Table, label: str | None, roles: Roles | None) -> None:
        """Start from the guesses, unless the table has the columns that the user has already chosen from."""
        self.positive.offer([])
        names = [(column.name, column.is_numeric) for column in table.columns]
        if names == self._names:
            return
        self._names, self._last_label = names, label or names[-1][0]
        self.x_axis.show_table(table, roles.x if roles else None)
        self.y_axis.show_table(table, roles.y if roles else None)
        columns = [(name, name) for name, _ in names]
        self.label.offer([("None (regression)", None), *columns])
        self.group.offer([("Nothing: one sample a row", None), *columns])
        self.label.choose(label)
        self._follow_label()

    def show_classes(self, classes: tuple[str, ...]) -> None:
        if not self.positive.offers(classes):
            self.positive.offer((name, name) for name in classes)
        self.positive.choose(classes[0] if classes else None)
        self.positive.setEnabled(bool(classes))

    def _follow_label(self) -> None:
        self.positive.offer([])
        self._last_label = self.label.value or self._last_label
        if self.label.value is None:
            self.method.choose("regression")
        elif self.method.value == "regression":
            self.method.choose(None)

    def _follow_method(self) -> None:
        is_regression = self.method.value == "regression"
        if is_regression != (self.label.value is None):
            self.label.choose(None if is_regression else self._last_label)
            self.positive.offer([])
