"""The card on the canvas that says what is wrong, and offers the way out."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import (
    QButtonGroup,
    QFrame,
    QHBoxLayout,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from vsvm_gui.solvers.monitor import Progress
from vsvm_gui.ui.progress_bar import ProgressBar
from vsvm_gui.ui.text import button_text, close_button, plain_label, with_words_elided

Choice = tuple[str, Callable[[], object]]
_MOST_CHOICES = 3


class Notice(QFrame):
    placed = Signal()  # it may have come, gone or changed its size

    def __init__(self, canvas: QWidget) -> None:
        super().__init__(canvas)
        self.setObjectName("notice")
        self.setAccessibleName("Notice")
        self.label = plain_label()
        self.buttons = [QPushButton() for _ in range(_MOST_CHOICES)]
        self._choices: Sequence[Choice] = ()
        self._bar = ProgressBar()
        row = QHBoxLayout()
        row.addWidget(self._bar, 1)
        row.addStretch()
        group = QButtonGroup(self)
        group.idClicked.connect(self.choose)
        for index, button in enumerate(self.buttons):
            group.addButton(button, index)
            row.addWidget(button)
            button.hide()
        column = QVBoxLayout(self)
        self.close_button = close_button("Hide this notice")
        self.close_button.clicked.connect(self._dismiss)
        self._dismissed = ""
        head = QHBoxLayout()
        head.addWidget(self.label, 1)
        head.addWidget(self.close_button, 0, Qt.AlignmentFlag.AlignTop)
        column.addLayout(head)
        column.addLayout(row)
        self._canvas = canvas
        canvas.installEventFilter(self)
        self.hide()

    def say(self, text: str, choices: Sequence[Choice] = (), progress: Progress | None = None) -> None:
        """Nothing to say hides the card."""
        if not (text or self.label.text()):  # as in every frame of a drag
            return
        text = with_words_elided(text, self.fontMetrics(), 30 * self.fontMetrics().averageCharWidth())
        self.label.setText(text)
        self._choices = choices
        for index, button in enumerate(self.buttons):
            button.setVisible(index < len(choices))
            button.setText(button_text(choices[index][0]) if index < len(choices) else "")
        self._bar.setVisible(progress is not None)
        if progress:
            self._bar.show_progress(progress)
        self._dismissed = text if text == self._dismissed else ""
        self.setVisible(text != self._dismissed)
        self._place()

    def choose(self, index: int) -> None:
        if self.isEnabled() and index < len(self._choices):
            self._choices[index][1]()
            self._canvas.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def event(self, event: QEvent) -> bool:
        # A click on the card must not fall through and draw on the canvas.
        if event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
            event.accept()
            return True
        return super().event(event)

    def _dismiss(self) -> None:
        """Until there is something else to say."""
        self._dismissed = self.label.text()
        self.hide()
        self._place()

    def _place(self) -> None:
        metrics = self.fontMetrics()
        wanted = min(metrics.horizontalAdvance(self.label.text()) + 70, 90 * metrics.averageCharWidth())
        width = min(max(wanted, self.minimumSizeHint().width()), self._canvas.width() - 20)
        self.setGeometry((self._canvas.width() - width) // 2 + 10, 14, width, self.heightForWidth(width))
        self.placed.emit()
