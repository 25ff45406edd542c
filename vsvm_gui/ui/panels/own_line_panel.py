"""How the student's own line does, and the button that reveals the SVM's."""

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from vsvm_gui.scene.edits.blackboard import revealed
from vsvm_gui.solution.teaching.own_line import LineFit
from vsvm_gui.ui.dialogs.own_line import OwnLineDialog
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.live.solver import LiveSolver
from vsvm_gui.ui.text import plain_label

_HOW = "Drag a square to turn the line, the line to move it, and a dashed edge to widen its margin."


class OwnLinePanel(QWidget):
    def __init__(self, document: Document, live: LiveSolver) -> None:
        super().__init__()
        self._document, self._live = document, live
        self.headline, self.details = plain_label(name="heading"), plain_label()
        self._how, self.reveal = plain_label(_HOW, name="hint"), QPushButton("Reveal the SVM")
        self.reveal.clicked.connect(self._switch)
        self.typing = QPushButton("Type w and b…")
        self.typing.clicked.connect(self._type)
        buttons = QHBoxLayout()
        buttons.addWidget(self.reveal)
        buttons.addWidget(self.typing)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 8)
        for widget in (self.headline, self.details, self._how):
            column.addWidget(widget)
        column.addLayout(buttons)
        self.hide()
        document.changed.connect(self.refresh)
        live.state_changed.connect(self.refresh)

    def refresh(self) -> None:
        scene = self._document.scene
        fit = LineFit.of(scene)
        self.setVisible(fit is not None)
        if fit is None:
            return
        is_hidden, solution = scene.overlays.hides_boundary, self._live.final_solution
        is_known = solution is not None and not is_hidden and solution.problem.scene == fit.problem.scene
        headline, *details = fit.lines(
            solution.report.figures.get("objective") if solution and is_known else None
        )
        self.headline.setText(headline)
        self.details.setText("\n".join(details))
        self._how.setVisible(is_hidden)
        self.reveal.setText("Reveal the SVM" if is_hidden else "Hide the SVM")
        self.reveal.setVisible("layers" not in scene.locked)

    def _type(self) -> None:
        if fit := LineFit.of(self._document.scene):
            OwnLineDialog(self.window(), self._document, fit).open()

    def _switch(self) -> None:
        self._document.edit(lambda scene: revealed(scene, scene.overlays.hides_boundary))
