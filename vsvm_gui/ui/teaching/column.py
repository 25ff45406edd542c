"""The column at the window's right, for a lesson, its editor, or a presenter's controls.

Samples fill a square, and screens are wide. Beside the canvas the words therefore cost the data nothing.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QFrame, QSizePolicy, QVBoxLayout, QWidget

from vsvm_gui.ui.concealment import PANEL_PARTS, Concealment
from vsvm_gui.ui.lab import Lab
from vsvm_gui.ui.tabs import Tabs
from vsvm_gui.ui.teaching.step_controls import EVERY_CONTROL, StepControls
from vsvm_gui.ui.text import plain_label

if TYPE_CHECKING:
    from vsvm_gui.ui.teaching.focus import Focus

_KEYS = "F9 all controls · F10 menus · Esc leaves"
# Its width, in letters and at most as a share of the window: with words in it, with controls alone, and
# with words for an audience and no side view.
_WIDE, _NARROW, _WIDEST = (45, 0.32), (38, 0.3), (60, 0.38)
# Of its height under a lesson: for the result, for Play's words, and for those with their chart.
_RESULT_SHARE, _VOTE_SHARE, _SEARCH_SHARE = 0.36, 0.3, 0.5
_SAID_ALOUD = 1.25  # a factor on the type of Play's sentence and the probe's, for an audience
_LINES_OF_NOTES = 4


class TeachingColumn(QWidget):
    """While it is brief it borrows the Lab's result panel, and shows its own few controls above that."""

    presenting_changed = Signal(bool)
    tools_offered = Signal(object)  # their names, or None for all
    tool_wanted = Signal(str)

    def __init__(self, frame: QWidget, lab: Lab, tabs: Tabs) -> None:
        super().__init__()
        self._frame, self._lab, self._tabs = frame, lab, tabs
        self.page: QWidget | None = None
        self.controls: StepControls | None = None
        self.is_presenting, self.has_side_panel = False, True
        self._focus: Focus | None = None
        self._headroom = 0
        self._foot, self.readout = QWidget(), plain_label(_KEYS, wrap=False, name="hint")
        self.readout.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.readout.setContentsMargins(9, 0, 4, 3)
        self.notes, self._results = plain_label(), QWidget()
        self.notes.setContentsMargins(9, 4, 4, 0)
        self.notes.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.notes.setMinimumWidth(1)
        self._line = QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Sunken)
        self._stack, self._column = QVBoxLayout(self._foot), QVBoxLayout(self)
        self._lent = QVBoxLayout(self._results)
        for layout in (self._stack, self._column, self._lent):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(0)
        for widget in (self._line, self.notes, self._results):
            self._stack.addWidget(widget, widget is self._results)
        self._column.addWidget(self._foot)
        self._column.addWidget(self.readout)
        self.hide()
        tabs.currentChanged.connect(self._arrange)
        lab.prober.read_out.connect(self._show_readout)
        lab.noted.connect(self._show_notes)
        lab.side_view.switched.connect(self._fit)
        lab.document.opened.connect(self._fit)
        # Queued, since making room changes the view, which asks for a new picture and so for a new card.
        for signal in (lab.notice.placed, lab.document.controls_changed):
            signal.connect(self._clear_the_card, Qt.ConnectionType.QueuedConnection)
        tabs.installEventFilter(self)

    def show_page(self, page: QWidget | None, focus: "Focus | None" = None) -> None:
        """A page with a focus takes the side panel's place; any other stands beside it."""
        if page is not self.page:
            if self.page:
                self._column.removeWidget(self.page)
                self.page.hide()
            if page:
                self._column.insertWidget(0, page, 1)
                page.show()
            self.has_side_panel = focus is None and not self.is_presenting
        self.page, self._focus = page, focus
        self._arrange()

    def present(self, on: bool) -> None:
        self.is_presenting, self.has_side_panel = on, not on and self._focus is None
        self._arrange()
        self.presenting_changed.emit(on)

    def show_side_panel(self, shown: bool) -> None:
        self.has_side_panel = shown
        self._arrange()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange):
            self._fit()
        return False

    def _arrange(self) -> None:
        lab, focus = self._lab, self._focus
        is_brief = not self.has_side_panel and (focus is not None or (self.is_presenting and not self.page))
        concealed = Concealment() if focus is None else focus.untaught if is_brief else focus.secret
        lab.settings.spoken_of = focus.controls if focus else ()
        lab.conceal(concealed)
        self.tools_offered.emit(focus.tools if focus and is_brief else None)
        if is_brief:
            controls = self.controls or self._add_controls()
            controls.snaps = self.is_presenting
            controls.keep_to(focus.controls if focus else EVERY_CONTROL)
            self._lent.addWidget(lab.lend_panel())
        else:
            lab.show_panel(self.has_side_panel)
        has_results, has_notes = not concealed.parts >= PANEL_PARTS, bool(focus and focus.has_notes)
        has_content = has_results or has_notes or bool(focus and set(focus.controls) - PANEL_PARTS)
        has_foot = is_brief and has_content and self._tabs.currentWidget() is lab
        self._results.setVisible(has_results)
        self.notes.setVisible(has_notes)
        self._foot.setVisible(has_foot)
        self._column.setStretchFactor(self._foot, 0 if self.page else 1)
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
        self._stack.insertWidget(1, self.controls)
        return self.controls

    def _fit(self) -> None:
        """What stands under the controls has one height for a whole step, so that no slider moves."""
        letters, share = _WIDE if self.page else _NARROW
        if self._focus and self.is_presenting and not (self._focus.has_side_view or self.has_side_panel):
            letters, share = _WIDE if self._lab.side_view.name else _WIDEST
        metrics = self._frame.fontMetrics()
        wanted = metrics.horizontalAdvance("x" * letters)
        self.setFixedWidth(min(wanted, max(280, round(share * self._frame.width()))))
        font = QApplication.font()
        font.setPointSizeF(font.pointSizeF() * (_SAID_ALOUD if self.is_presenting and self._focus else 1))
        for label in (self.notes, self._lab.play.sentence):
            label.setFont(font)
        self.notes.setMinimumHeight(_LINES_OF_NOTES * self.notes.fontMetrics().lineSpacing() + 6)
        self._results.setMinimumHeight(0)
        self._results.setMaximumHeight(self._frame.maximumHeight())
        if self.page:
            share = _RESULT_SHARE
            if self._focus and {"play"} == PANEL_PARTS - self._focus.untaught.parts:
                share = _VOTE_SHARE if self._lab.document.scene.model.abstains else _SEARCH_SHARE
            self._results.setFixedHeight(round(share * self._tabs.height()))

    def _clear_the_card(self) -> None:
        """Before an audience the card must cover no sample. In a drag the view must not move."""
        notice, has_audience = self._lab.notice, self.is_presenting or self._focus is not None
        headroom = notice.geometry().bottom() if has_audience and not notice.isHidden() else 0
        if headroom != self._headroom and not self._lab.document.in_gesture:
            self._headroom = headroom
            self._lab.canvas.keep_clear(headroom)

    def _show_notes(self, notes: Sequence[str]) -> None:
        self.notes.setText(" ".join(notes))

    def _show_readout(self, text: str) -> None:
        """Outside presenter mode the status bar has it."""
        self.readout.setText((text or _KEYS) if self.is_presenting else "F9 shows all the controls")
