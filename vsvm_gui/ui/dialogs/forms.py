"""Small dialogs that make one edit: exact coordinates, or axes and classes."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from vsvm_gui.data.values import bounds
from vsvm_gui.errors import InputError
from vsvm_gui.scene import edits
from vsvm_gui.scene.model import Axes, Sample, Scene
from vsvm_gui.scene.typed import typed_value, value_text
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.text import named, plain_label


class EditDialog(QDialog):
    """Stays open, with the reason, until its edit is accepted."""

    def __init__(self, parent: QWidget, document: Document, title: str, hint: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(420)
        self.document, self.form = document, QFormLayout()
        self.problem = plain_label(name="problem")
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.addWidget(plain_label(hint, name="hint"))
        column.addLayout(self.form)
        column.addWidget(self.problem)
        column.addWidget(buttons)
        document.refused.connect(self.problem.setText)

    def field(self, name: str, text: str) -> QLineEdit:
        field = named(QLineEdit(text), name)
        self.form.addRow(plain_label(name[:40], wrap=False), field)
        if self.form.rowCount() == 1:
            field.setFocus()
            field.selectAll()
        return field

    def edited(self, scene: Scene) -> Scene:
        raise NotImplementedError

    def accept(self) -> None:
        if self.document.edit(self.edited):
            super().accept()


class SampleDialog(EditDialog):
    def __init__(self, parent: QWidget, document: Document, index: int | None, blank: Sample) -> None:
        """Edits the sample at `index`, or adds one that is `blank` but for what is typed."""
        title = "Add Sample" if index is None else "Edit Sample"
        super().__init__(
            parent, document, title, "Type a number, or an interval such as [0.2, 0.5] or 24 ± 1."
        )
        scene, self._index, self._blank = document.scene, index, blank
        sample = None if index is None else scene.samples[index]
        self.x_field = self.field(scene.axes.x.name or "x", value_text(sample.x) if sample else "")
        self.y_field = self.field(scene.axes.y.name or "y", value_text(sample.y) if sample else "")
        self.classes = named(QComboBox(), "Class")
        self.classes.addItems(scene.classes)
        self.classes.setCurrentText((sample or blank).label or "")
        if scene.classes:
            self.form.addRow("Class", self.classes)

    def edited(self, scene: Scene) -> Scene:
        label = self.classes.currentText() if scene.classes else None
        before = self._blank if self._index is None else scene.samples[self._index]
        x, y = typed_value(self.x_field.text()), typed_value(self.y_field.text())
        sample = edits.changed(before, x=x, y=y, label=label)
        return (
            edits.added(scene, [sample])
            if self._index is None
            else edits.replaced(scene, {self._index: sample})
        )


class AxesDialog(EditDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        hint = "The solvers see each range as [−1, 1], so a new range changes the model. Zooming never does."
        super().__init__(parent, document, "Axes and Classes", hint)
        scene = document.scene
        self.axis_fields = [
            (self.field(f"{side} name", axis.name), self.field(f"{side} range", value_text(axis.range)))
            for side, axis in (("Horizontal", scene.axes.x), ("Vertical", scene.axes.y))
        ]
        self.class_fields = [
            self.field(f"Class {number}", name) for number, name in enumerate(scene.classes, 1)
        ]

    def edited(self, scene: Scene) -> Scene:
        x, y = (
            edits.changed(axis, name=name.text(), range=bounds(typed_value(span.text())))
            for axis, (name, span) in zip((scene.axes.x, scene.axes.y), self.axis_fields, strict=True)
        )
        names = [field.text() for field in self.class_fields]
        if "" in names:
            raise InputError("Every class needs a name.")
        return edits.changed(edits.with_class_names(scene, names), axes=Axes(x, y))
