"""Asking before a lesson or a hand-out carries columns that its pictures do not show."""

from collections.abc import Collection

from PySide6.QtWidgets import QMessageBox, QWidget

from vsvm_gui.ui.text import message_box

Button = QMessageBox.StandardButton

_MOST_NAMED = 30


def may_share(parent: QWidget, columns: Collection[str]) -> bool:
    if not columns:
        return True
    names = ", ".join(list(columns)[:_MOST_NAMED])
    names += f" and {len(columns) - _MOST_NAMED} more" * (len(columns) > _MOST_NAMED)
    text = (
        f"The model trains on columns that the picture does not show, so the file must hold every row of: "
        f"{names}.\n\nTo keep them to yourself, cancel and choose fewer under “Train on”."
    )
    box = message_box(parent, text, QMessageBox.Icon.Question)
    box.setStandardButtons(Button.Yes | Button.Cancel)
    box.button(Button.Yes).setText("Include Them")
    box.setDefaultButton(Button.Cancel)
    return box.exec() == Button.Yes
