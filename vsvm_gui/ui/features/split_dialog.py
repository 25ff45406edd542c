"""Splitting off a seeded share of the samples as test samples."""

from PySide6.QtWidgets import QSpinBox, QWidget

from vsvm_gui.scene.edits.automatic import split_anew
from vsvm_gui.scene.model import Scene
from vsvm_gui.ui.dialogs.forms import EditDialog
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.text import named


class SplitDialog(EditDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        hint = "Test samples never reach a solver. They are drawn evenly from the classes; the rest train."
        super().__init__(parent, document, "Split Off Test Samples", hint)
        self.share = named(QSpinBox(maximum=90, value=25, suffix="%", singleStep=5), "Test share")
        self.seed = named(QSpinBox(maximum=2**31 - 1), "Seed")
        self.form.addRow("Test share", self.share)
        self.form.addRow("Seed", self.seed)

    def edited(self, scene: Scene) -> Scene:
        return split_anew(scene, self.share.value() / 100, self.seed.value())
