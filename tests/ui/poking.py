"""Working any control at random, so that the monkey reaches new panels and dialogs by itself."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)

TEXTS = ["", "0", "1", "2", "0.3", "-4", "8,5", "[1, 2]", "1e9", "abc", "$x^2$", "$\\bad{$", "<b>&x", "=1+1"]
SAVED = ("Save As", "Save the Lesson", "Hand Out")
CONTROLS = (QAbstractButton, QComboBox, QAbstractSlider, QAbstractSpinBox, QLineEdit, QPlainTextEdit, QTabBar)


def controls_in(root):
    def is_control(widget):
        takes_clicks = "mousePressEvent" in vars(type(widget)) and type(widget).__module__.startswith(
            "vsvm_gui"
        )
        return takes_clicks or isinstance(widget, (*CONTROLS, QAbstractItemView))

    widgets = root.findChildren(QWidget)
    return [
        w
        for w in widgets
        if w.isVisible() and w.isEnabled() and w.window() is root.window() and is_control(w)
    ]


def poke(widget, rng):
    if isinstance(widget, QAbstractButton):
        widget.click()
    elif isinstance(widget, QComboBox):
        if widget.count():
            widget.setCurrentIndex(row := rng.randrange(widget.count()))
            widget.activated.emit(row)
    elif isinstance(widget, QAbstractSlider):
        widget.setValue(rng.randint(widget.minimum(), widget.maximum()))
    elif isinstance(widget, QAbstractSpinBox):
        widget.stepBy(rng.randint(-3, 3))
    elif isinstance(widget, QLineEdit | QPlainTextEdit):
        widget.selectAll()
        QTest.keyClick(widget, Qt.Key.Key_Backspace)
        QTest.keyClicks(widget, rng.choice(TEXTS))
        if isinstance(widget, QLineEdit):
            widget.editingFinished.emit()
    else:
        target = widget.viewport() if hasattr(widget, "viewport") else widget
        start, end = (
            QPoint(rng.randint(0, target.width()), rng.randint(0, target.height())) for _ in range(2)
        )
        QTest.mousePress(target, Qt.MouseButton.LeftButton, pos=start)
        QTest.mouseMove(target, end if rng.random() < 0.3 else start)
        QTest.mouseRelease(target, Qt.MouseButton.LeftButton, pos=start)


def answer_questions(rng, folder, *, goes_ahead=False):
    """Shuts whatever would wait for an answer: a file chooser, a message, a menu.

    Says whether it agreed to a question. With `goes_ahead`, it discards whatever stands in the way.
    """
    if popup := QApplication.activePopupWidget():
        popup.close()
    modal, Button = QApplication.activeModalWidget(), QMessageBox.StandardButton
    if isinstance(modal, QFileDialog):
        if modal.windowTitle() in SAVED and rng.random() < 0.8:
            modal.setDirectory(str(folder))
            modal.findChild(QLineEdit, "fileNameEdit").setText(f"saved-{rng.getrandbits(40)}")
            QTimer.singleShot(0, modal, modal.accept)  # it may ask a question, which the caller must answer
        else:
            modal.reject()
    elif isinstance(modal, QMessageBox):
        agreeing = modal.button(Button.Discard) or modal.button(Button.Yes)
        others = [button for button in modal.buttons() if button is not agreeing]
        chosen = agreeing if agreeing and (goes_ahead or rng.random() < 0.6) else rng.choice(others or [None])
        chosen.click() if chosen else modal.reject()
        return chosen is not None and chosen is agreeing
    return False
