"""The theme and type size of the whole application."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from vsvm_gui.picture.theme import DARK, LIGHT, Colour, Theme
from vsvm_gui.ui.state import preferences


def qt_colour(colour: Colour) -> QColor:
    return QColor.fromRgbF(*colour)


def success_colour(theme: Theme) -> QColor:
    return QColor("#5fd38d" if theme is DARK else "#0b7a3b")


class Appearance(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.theme = DARK if preferences().value("theme") == DARK.name else LIGHT
        self.scale = 1.0
        self._usual_font = QApplication.font()
        self._apply()

    def set_dark(self, dark: bool) -> None:
        self.theme = DARK if dark else LIGHT
        preferences().setValue("theme", self.theme.name)
        self._apply()

    def set_scale(self, scale: float) -> None:
        self.scale = scale
        self._apply()

    def _apply(self) -> None:
        font = QFont(self._usual_font)
        font.setPointSizeF(font.pointSizeF() * self.scale)
        QApplication.setFont(font)
        QApplication.setPalette(_palette(self.theme))
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.setStyleSheet(_style_sheet(self.theme, font.pointSizeF()))
        self.changed.emit()


def _mix(base: str, other: str, share: float) -> QColor:
    a, b = QColor(base), QColor(other)
    parts = zip((a.red(), a.green(), a.blue()), (b.red(), b.green(), b.blue()), strict=True)
    return QColor(*(round(first + (second - first) * share) for first, second in parts))


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(
        _mix(theme.paper, theme.ink, 0.1 if theme is DARK else 0.03), _mix(theme.paper, theme.ink, 0.05)
    )
    for roles, colour in (
        ((role.Base, role.ToolTipBase, role.HighlightedText), QColor(theme.paper)),
        ((role.AlternateBase,), _mix(theme.paper, theme.ink, 0.04)),
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), QColor(theme.ink)),
        ((role.Highlight, role.Link, role.Accent), QColor(theme.classes[0])),
        ((role.PlaceholderText,), QColor(theme.muted)),
    ):
        for each in roles:
            palette.setColor(each, colour)
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.muted))
    return palette


def _style_sheet(theme: Theme, points: float) -> str:
    return f"""
        QLabel#heading {{ font-size: {points * 1.3:.1f}pt; font-weight: bold; }}
        QLabel#hint {{ color: {_mix(theme.muted, theme.ink, 0.35).name()}; }}
        QLabel#problem {{ color: {theme.alarm}; }}
        QLabel#met {{ color: {success_colour(theme).name()}; }}
        QFrame#task {{ background: {_mix(theme.paper, theme.classes[0], 0.12).name()}; }}
        QCheckBox::indicator:unchecked {{ background: {theme.paper}; border: 1px solid {theme.muted}; }}
        QFrame#notice {{ background: {theme.paper}; border: 2px solid {theme.ink}; border-radius: 6px; }}
    """
