"""The list from which a lesson is chosen."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QVBoxLayout, QWidget

from vsvm_gui.scene.lessons import bundled_lessons
from vsvm_gui.ui.text import named, plain_label

_SUMMARY_LINES = 3


class LessonList(QDialog):
    chosen = Signal(object)  # a Lesson
    file_wanted = Signal()

    def __init__(self, parent: QWidget, present_title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Lessons")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._lessons = bundled_lessons()
        self.list, self.summary = named(QListWidget(), "Lessons"), plain_label()
        self.list.setSpacing(1)
        titles = [lesson.title for lesson in self._lessons]
        self.list.addItems([f"{number}. {title}" for number, title in enumerate(titles, 1)])
        line = self.fontMetrics().lineSpacing()
        self.summary.setFixedHeight(_SUMMARY_LINES * line)
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.start_button = buttons.addButton("Start", QDialogButtonBox.ButtonRole.AcceptRole)
        self.file_button = buttons.addButton("Open a Lesson File…", QDialogButtonBox.ButtonRole.ResetRole)
        column = QVBoxLayout(self)
        for widget in (self.list, self.summary, buttons):
            column.addWidget(widget)
        self.file_button.setAutoDefault(False)
        self.start_button.setDefault(True)
        height = (self.list.sizeHintForRow(0) + 2) * len(titles) + (_SUMMARY_LINES + 5) * line
        self.resize(32 * line, min(height, self.screen().availableSize().height() - 50))

        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.file_button.clicked.connect(self._ask_for_a_file)
        self.list.itemDoubleClicked.connect(self.accept)
        self.list.currentRowChanged.connect(lambda row: self.summary.setText(self._lessons[row].summary))
        self.list.setCurrentRow(titles.index(present_title) if present_title in titles else 0)
        self.list.setFocus()

    def accept(self) -> None:
        super().accept()
        self.chosen.emit(self._lessons[self.list.currentRow()])

    def _ask_for_a_file(self) -> None:
        self.reject()
        self.file_wanted.emit()
