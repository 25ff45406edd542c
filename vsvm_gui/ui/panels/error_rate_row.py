"""What stands under the Tolerance slider: how it does on held-out samples, and the way to aim for a rate."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from vsvm_gui.evaluation.scores import figure_text
from vsvm_gui.ui.dialogs.error_rate import AIM_HINT, ErrorRateDialog
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.text import describe, plain_label, tooltip

if TYPE_CHECKING:
    from vsvm_gui.evaluation.held_out import Assessment


class ErrorRateRow(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        # Always one line, or the sliders below would jump under the mouse.
        self.shares = plain_label(wrap=False)
        self.shares.setMinimumWidth(1)
        self.show_assessment(None)
        self.button = QPushButton("Aim for at most … % wrong")
        describe(self.button, "Aim for an error rate", AIM_HINT)
        self.button.clicked.connect(self.ask)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetMinimumSize)  # or a full panel squeezes it
        column.addWidget(self.shares)
        column.addWidget(self.button)

    def show_assessment(self, assessment: "Assessment | None") -> None:
        """None while the figures of the present scene are not known."""
        text = "…" if assessment is None else "no figures"
        if assessment and assessment.held_out and "answered" in (figures := assessment.held_out.figures):
            text = ", ".join(f"{figure_text(name, figures[name])} {name}" for name in ("answered", "wrong"))
        self.shares.setText(f"Held out: {text}")
        self.shares.setToolTip(
            tooltip(f"{assessment.basis} Both are shares of all these.") if assessment else ""
        )

    def ask(self) -> None:
        ErrorRateDialog(self.window(), self._document).open()
