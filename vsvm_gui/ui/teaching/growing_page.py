"""A page whose type can grow until its words fill it."""

from bisect import bisect

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication, QFrame, QLayout, QScrollArea, QVBoxLayout, QWidget

# Factors on the application's type. The last still leaves a few words on a line.
_GROWTHS = tuple(1 + step / 20 for step in range(27))
_HEADING = 1.15
_SPACING = 8


class GrowingPage(QScrollArea):
    """What does not fit even in the usual type scrolls."""

    def __init__(self, heading: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self._heading, self._body = heading, QWidget()
        self.grows = False
        self.column = QVBoxLayout(self._body)
        self.column.setContentsMargins(0, 0, 2, 0)
        self.column.addWidget(heading)
        self.setWidget(self._body)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._refitting = QTimer(self, singleShot=True, interval=0)
        self._refitting.timeout.connect(self.fit)

    @property
    def filled_share(self) -> float:
        """Of its height. Above 1 it scrolls."""
        # They would keep their old heights until the next event.
        for layout in self._body.findChildren(QLayout):
            layout.invalidate()
            layout.parentWidget().updateGeometry()  # type: ignore[union-attr]
        return self.column.totalHeightForWidth(self.width()) / max(1, self.height())

    def fit(self) -> None:
        def share_at(growth: float) -> float:
            self._set_type(growth)
            return self.filled_share

        fitting = bisect(_GROWTHS, 1.0, key=share_at) if self.grows else 0
        self._set_type(_GROWTHS[max(0, fitting - 1)])
        # A bar that came for a moment would narrow the lines, and so keep itself needed.
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(policy.ScrollBarAlwaysOff if fitting else policy.ScrollBarAsNeeded)

    def shrink_to_fit(self) -> None:
        """For words that change under the mouse: growing too would make the type flicker."""
        if self.grows and self.filled_share > 1:
            self.fit()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange) and self.widget():
            self._refitting.start()
        return super().event(event)

    def _set_type(self, growth: float) -> None:
        """Widget by widget, since under a style sheet a font does not reach the children."""
        self.column.setSpacing(round(_SPACING * growth))
        for widget in self._body.findChildren(QWidget):
            font = QFont(QApplication.font())
            font.setPointSizeF(font.pointSizeF() * growth * (_HEADING if widget is self._heading else 1))
            widget.setFont(font)
