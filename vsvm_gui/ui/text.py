"""Showing text as text. Qt guesses at markup in labels and tooltips, and at shortcuts in buttons."""

import re
from html import escape
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QLabel, QMessageBox, QToolButton, QWidget

Widget = TypeVar("Widget", bound=QWidget)


def plain_label(text: str = "", *, wrap: bool = True, name: str = "") -> QLabel:
    """`name` picks a style: "heading", "hint", "problem" or "met"."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setWordWrap(wrap)
    label.setObjectName(name)
    return label


def show_styled(label: QLabel, text: str, name: str = "") -> None:
    """Gives a label new text and one of `plain_label`'s styles. Without text it takes no room."""
    label.setText(text)
    label.setVisible(bool(text))
    if name != label.objectName():
        font, has_own_font = label.font(), label.testAttribute(Qt.WidgetAttribute.WA_SetFont)
        label.setObjectName(name)
        label.style().unpolish(label)
        label.style().polish(label)
        if has_own_font:  # which polishing forgets
            label.setFont(font)


def with_words_elided(text: str, metrics: QFontMetrics, width: int) -> str:
    """A label wraps only between words, so one that is wider than `width` would widen its panel."""
    return re.sub(
        r"\S{12,}", lambda word: metrics.elidedText(word[0], Qt.TextElideMode.ElideMiddle, width), text
    )


def tooltip(text: str) -> str:
    """Escaped inside markup, which also makes Qt wrap a long tooltip."""
    return f"<p>{escape(text)}</p>"


def button_text(text: str) -> str:
    return text.replace("&", "&&")


def describe(widget: QWidget, name: str, explanation: str = "") -> None:
    widget.setAccessibleName(name)
    if explanation:
        widget.setAccessibleDescription(explanation)
        widget.setToolTip(tooltip(explanation))


def named(widget: Widget, name: str) -> Widget:
    widget.setAccessibleName(name)
    return widget


def close_button(name: str) -> QToolButton:
    button = QToolButton(autoRaise=True)
    button.setText("×")
    describe(button, name, name)
    return button


def fold_button(title: str, explanation: str) -> QToolButton:
    """Checked while what it folds away is showing."""
    button = QToolButton(autoRaise=True, arrowType=Qt.ArrowType.RightArrow)
    button.setCheckable(True)
    button.setText(title)
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    button.toggled.connect(
        lambda is_open: button.setArrowType(Qt.ArrowType.DownArrow if is_open else Qt.ArrowType.RightArrow)
    )
    describe(button, title, explanation)
    return button


def message_box(parent: QWidget | None, text: str, icon: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(icon, "VSVM Lab", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def show_problem(parent: QWidget | None, problem: object) -> None:
    """Returns at once; the message stays until it is dismissed."""
    message_box(parent, str(problem), QMessageBox.Icon.Warning).open()
