"""Presenter mode: full screen, with large type and marks and only the controls that matter."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMainWindow, QTabBar

from vsvm_gui.ui.appearance import Appearance
from vsvm_gui.ui.side_views.frame import SideView
from vsvm_gui.ui.teaching.column import TeachingColumn

# Type and marks grow with the screen, from their usual size on one of this size, between these factors.
_USUAL_SCREEN = 960, 560
_SCALES = 1.15, 1.9
_STUDY_SHARE = 0.78


class Presenter(QObject):
    switched = Signal(bool)

    def __init__(
        self,
        frame: QMainWindow,
        tab_bar: QTabBar,
        appearance: Appearance,
        side_view: SideView,
        column: TeachingColumn,
    ) -> None:
        super().__init__(frame)
        self._frame, self._tab_bar, self._appearance = frame, tab_bar, appearance
        self._side_view, self.column = side_view, column
        self.is_on = False
        self._state_before = Qt.WindowState.WindowNoState
        tab_bar.currentChanged.connect(self._scale)

    def present(self, on: bool) -> None:
        frame = self._frame
        if on == self.is_on:
            return
        self.is_on = on
        if on:
            self._state_before = frame.windowState()
            # A lesson's side view is part of what it shows.
            if not self.column.page:
                self._side_view.show_view("")
        for widget in (frame.menuBar(), frame.statusBar(), self._tab_bar):
            widget.setVisible(not on)
        self.column.present(on)
        self.switched.emit(on)
        self._scale()
        frame.setWindowState(Qt.WindowState.WindowFullScreen if on else self._state_before)

    def _scale(self) -> None:
        """The Study has four plots and two tables to show, so its type grows less."""
        (least, most), screen = _SCALES, self._frame.screen().size()
        scale = min(
            most, max(least, min(screen.width() / _USUAL_SCREEN[0], screen.height() / _USUAL_SCREEN[1]))
        )
        scale = max(1.0, _STUDY_SHARE * scale) if self._tab_bar.currentIndex() else scale
        if (wanted := scale if self.is_on else 1.0) != self._appearance.scale:
            self._appearance.set_scale(wanted)

    def leave(self) -> None:
        self.present(False)

    def switch_menus(self) -> None:
        bar = self._frame.menuBar()
        bar.setVisible(bar.isHidden() or not self.is_on)
