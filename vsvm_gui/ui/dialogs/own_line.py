"""Typing the student's own line, as it was worked out on paper."""

import numpy as np
from PySide6.QtWidgets import QWidget

from vsvm_gui.scene import edits
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.typed import typed_number
from vsvm_gui.solution.teaching.own_line import LineFit, line_of
from vsvm_gui.ui.dialogs.forms import EditDialog
from vsvm_gui.ui.document import Document


class OwnLineDialog(EditDialog):
    def __init__(self, parent: QWidget, document: Document, fit: LineFit) -> None:
        hint = "The line is w₁x₁ + w₂x₂ + b = 0, and the edges of its margin lie at +1 and −1."
        units = "" if document.scene.own_units else " Each axis counts as −1 to 1, unless Own Units is on."
        super().__init__(parent, document, "Your Own Line", hint + units)
        values = zip(("w₁", "w₂", "b"), (*fit.w, fit.b), strict=True)
        self.fields = [self.field(name, f"{value + 0:.4g}") for name, value in values]

    def edited(self, scene: Scene) -> Scene:
        *w, b = (typed_number(field.text()) for field in self.fields)
        return edits.with_overlays(scene, line=line_of(scene, np.array(w), b))
