"""The column at the window's right, for a lesson, its editor, or a presenter's controls.

Samples fill a square, and screens are wide. Beside the canvas the words therefore cost the data nothing.
"""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QSizePolicy, QVBoxLayout, QWidget

from vsvm_gui.ui.lab import Lab
from vsvm_gui.ui.tabs import Tabs
from vsvm_gui.ui.teaching.step_controls import EVERY_CONTROL, StepControls
from vsvm_gui.ui.text import plain_label

_KEYS = "F9 all controls · F10 menus · Esc leaves"
# Its width, in letters and at most as a share of the window: with words in it, and with controls alone.
_WIDE, _NARROW = (45, 0.32), (38, 0.3)
# The least and the most of its height that the controls and the result take under a lesson.
_FOOT_SHARES = 0.27, 0.62


class TeachingColumn(QWidget):
    """While it is brief it borrows the Lab's result panel, and shows its own few controls above that."""

    def __init__(self, frame: QWidget, lab: Lab, tabs: Tabs) -> None:
        super().__init__()
        self._frame, self._lab, self._tabs = frame, lab, tabs
        self.page: QWidget | None = None
        self.controls: StepControls | None = None
        self.is_presenting, self.has_side_panel = False, True
        self._spoken: Sequence[str] | None = None
        self._page_height: Callable[[int], int] = lambda width: 0
        self._headroom = 0
        self._foot, self.readout = QWidget(), plain_label(_KEYS, wrap=False, name="hint")
        self.readout.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.readout.setContentsMargins(9, 0, 4, 3)
        self._line = QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Sunken)
        self._stack, self._column = QVBoxLayout(self._foot), QVBoxLayout(self)
        for layout in (self._stack, self._column):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(0)
        self._stack.addWidget(self._line)
        self._column.addWidget(self._foot, 1)
        self._column.addWidget(self.readout)
        self.hide()
        tabs.currentChanged.connect(self._arrange)
        lab.prober.read_out.connect(self._show_readout)
        # Queued, since making room changes the view, which asks for a new picture and so for a new card.
        for signal in (lab.notice.placed, lab.document.controls_changed):
            signal.connect(self._clear_the_card, Qt.ConnectionType.QueuedConnection)
        tabs.installEventFilter(self)

    def show_page(
        self,
        page: QWidget | None,
        controls: Sequence[str] | None = None,
        greatest_height: Callable[[int], int] = lambda width: 0,
    ) -> None:
        """A page that names its controls takes the side panel's place; any other stands beside it."""
        self._page_height = greatest_height
        if page is not self.page:
            if self.page:
                self._column.removeWidget(self.page)
                self.page.hide()
            if page:
                self._column.insertWidget(0, page, 1)
                page.show()
            self.has_side_panel = controls is None and not self.is_presenting
        self.page, self._spoken = page, controls
        self._arrange()

    def present(self, on: bool) -> None:
        self.is_presenting, self.has_side_panel = on, not on and self._spoken is None
        self._arrange()

    def show_side_panel(self, shown: bool) -> None:
        self.has_side_panel = shown
        self._arrange()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange):
            self._fit()
        return False

    def _arrange(self) -> None:
        lab = self._lab
        is_brief = not self.has_side_panel and (
            self._spoken is not None or (self.is_presenting and not self.page)
        )
        lab.settings.spoken_of = tuple(self._spoken or ())
        if is_brief:
            controls = self.controls or self._add_controls()
            controls.snaps = self.is_presenting
            controls.keep_to(EVERY_CONTROL if self._spoken is None else self._spoken)
            self._stack.addWidget(lab.lend_panel(), 1)
        else:
            lab.show_panel(self.has_side_panel)
        has_foot = is_brief and self._tabs.currentWidget() is lab
        self._foot.setVisible(has_foot)
        self._line.setVisible(self.page is not None)
        self.readout.setVisible(self.is_presenting or is_brief)
        self._show_readout("")
        self.setVisible(has_foot or self.page is not None)
        self._clear_the_card()
        self._fit()

    def _add_controls(self) -> StepControls:
        self.controls = StepControls(self._lab.document)
        self.controls.setContentsMargins(9, 6, 9, 0)
        for slider in self.controls.sliders.values():
            # Or the field would keep the arrow keys to itself.
            slider.field.returnPressed.connect(self._lab.canvas.setFocus)
        self._stack.addWidget(self.controls)
        return self.controls

    def _fit(self) -> None:
        """The foot has one height for a whole step, so that no slider moves when the text grows."""
        letters, share = _WIDE if self.page else _NARROW
        wanted = self._frame.fontMetrics().horizontalAdvance("x" * letters)
        self.setFixedWidth(min(wanted, max(280, round(share * self._frame.width()))))
        self._foot.setMinimumHeight(0)
        self._foot.setMaximumHeight(self._frame.maximumHeight())
        if self.page:
            height, (least, most) = self._tabs.height(), _FOOT_SHARES
            spare = height - self._page_height(self.width()) - self.readout.sizeHint().height()
            self._foot.setFixedHeight(round(min(max(spare, least * height), most * height)))

    def _clear_the_card(self) -> None:
        """Before an audience the card must cover no sample. In a drag the view must not move."""
        notice, has_audience = self._lab.notice, self.is_presenting or self._spoken is not None
        headroom = notice.geometry().bottom() if has_audience and not notice.isHidden() else 0
        if headroom != self._headroom and not self._lab.document.in_gesture:
            self._headroom = headroom
            self._lab.canvas.keep_clear(headroom)

    def _show_readout(self, text: str) -> None:
        """Outside presenter mode the status bar has it."""
        self.readout.setText((text or _KEYS) if self.is_presenting else "F9 shows all the controls")
