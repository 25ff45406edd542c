"""The Lab tab: the canvas and its panels, kept in step with the document and the solvers."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication, QFrame, QHBoxLayout, QScrollArea, QSplitter, QVBoxLayout, QWidget

from vsvm_gui.picture.layer import Layer
from vsvm_gui.scene import edits
from vsvm_gui.solution.model import Offer
from vsvm_gui.ui.appearance import Appearance
from vsvm_gui.ui.canvas.canvas import Canvas
from vsvm_gui.ui.canvas.legend import Legend
from vsvm_gui.ui.canvas.notice import Choice, Notice
from vsvm_gui.ui.concealment import Concealment
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.evaluation.figures_panel import FiguresPanel
from vsvm_gui.ui.evaluation.pending import PendingChoices
from vsvm_gui.ui.features.axis_menu import axis_menu
from vsvm_gui.ui.features.panel import FeaturePanel
from vsvm_gui.ui.live.probing import Prober
from vsvm_gui.ui.live.search import STARTABLE, LongSearch
from vsvm_gui.ui.live.solver import LiveSolver
from vsvm_gui.ui.panels.adversary_panel import AdversaryPanel
from vsvm_gui.ui.panels.caption import Caption
from vsvm_gui.ui.panels.own_line_panel import OwnLinePanel
from vsvm_gui.ui.panels.play_panel import PlayPanel
from vsvm_gui.ui.panels.result_panel import ResultPanel
from vsvm_gui.ui.panels.settings_panel import SettingsPanel
from vsvm_gui.ui.side_views.frame import SideView

# A result that lags by less than this is not greyed, or the panel would flicker in every drag.
_OUTDATED_AFTER_MS = 250
# In a drag the words change no more often than this, since laying them out costs as much as a picture.
_TIME_TO_READ_MS = 150
# A picture that is still being refined after this long says so.
_UNFINISHED_AFTER_MS = 600


class Lab(QWidget):
    noted = Signal(object)  # the probe's sentences

    def __init__(self, document: Document, appearance: Appearance) -> None:
        super().__init__()
        self.document, self._appearance = document, appearance
        self.live = LiveSolver(self)
        self.search = LongSearch(self.live)
        self.prober = Prober(document, self.live)
        self.canvas, self.legend = Canvas(document), Legend()
        self.notice = Notice(self.canvas)
        self.settings, self.result = SettingsPanel(document), ResultPanel(document)
        self.play, self.caption = PlayPanel(document, self.live, appearance), Caption()
        self._concealed = Concealment()
        self.side_view = SideView(document, self.live, appearance)
        self.figures = FiguresPanel(document, self.live)
        self.figures.assessed.connect(self._show_result)
        self.pending = PendingChoices(document, self)
        self.own_line, self.adversary = OwnLinePanel(document, self.live), AdversaryPanel(document)
        self._hides_boundary = document.scene.overlays.hides_boundary
        self._lagging = QTimer(self, singleShot=True, interval=_OUTDATED_AFTER_MS)
        self._reading = QTimer(self, singleShot=True, interval=_TIME_TO_READ_MS)
        self._working = QTimer(self, singleShot=True, interval=_UNFINISHED_AFTER_MS)
        self._lay_out()

        document.opened.connect(self.live.forget)
        document.opened.connect(self.legend.shrink)
        document.changed.connect(self._follow)
        document.selection_changed.connect(self._follow)
        self.canvas.axis_clicked.connect(lambda side, at: axis_menu(self.canvas, document, side).popup(at))
        self.side_view.switched.connect(self._share_width)
        self.prober.read_out.connect(self.caption.show_readout)
        self.canvas.left.connect(self.prober.forget_hover)
        for slider in self.settings.sliders.values():
            # Or the field would keep the arrow keys and Undo to itself.
            slider.field.returnPressed.connect(self.canvas.setFocus)
        self.canvas.view_changed.connect(self._follow)
        self.canvas.shapes_changed.connect(self._show_legend)
        self.canvas.hovered.connect(self.prober.hover)
        self.canvas.pointed_out.connect(self.prober.tell)
        self.live.shown.connect(self._show_result)
        self.live.shown.connect(self._end_lag)
        self.prober.probed.connect(self._show_result)
        self.live.state_changed.connect(self._show_state)
        self.search.state_changed.connect(self._show_state)
        self._lagging.timeout.connect(self._show_lag)
        self._working.timeout.connect(lambda: self.canvas.show_working(True))
        appearance.changed.connect(self._show_theme)
        self._show_theme()
        self._follow()

    def _lay_out(self) -> None:
        middle = QWidget()
        column = QVBoxLayout(middle)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for widget in (self.canvas, self.legend, self.caption):
            column.addWidget(widget, widget is self.canvas)
        self._splitter = QSplitter(childrenCollapsible=False)
        self._splitter.addWidget(self.side_view)
        self._splitter.addWidget(middle)
        self._splitter.setStretchFactor(1, 1)
        side = QWidget()
        self._controls, self._results = QWidget(), QWidget()
        halves, stack = QVBoxLayout(side), QVBoxLayout(self._results)
        halves.addWidget(self._controls)
        halves.addWidget(self._results)
        halves.addStretch()
        stack.setContentsMargins(0, 0, 0, 0)
        controls = QVBoxLayout(self._controls)
        controls.setContentsMargins(0, 0, 0, 0)
        self.features = FeaturePanel(self.document)
        controls.addWidget(self.features)
        controls.addWidget(self.settings)
        controls.addWidget(QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Sunken))
        # Each sets its own visibility, so a lesson hides it by its holder.
        parts = {
            "own_line": self.own_line,
            "adversary": self.adversary,
            "play": self.play,
            "result": self.result,
            "held_out": self.figures,
        }
        self._holders = {name: QWidget() for name in parts}
        for name, part in parts.items():
            held = QVBoxLayout(self._holders[name])
            held.setContentsMargins(0, 0, 0, 0)
            held.addWidget(part)
            stack.addWidget(self._holders[name])
        self.panel = QScrollArea(widgetResizable=True)
        self.panel.setFrameShape(QFrame.Shape.NoFrame)
        self.panel.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.panel.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.panel.setWidget(side)
        row = self._row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self._splitter, 1)
        row.addWidget(self.panel)

    def show_panel(self, shown: bool) -> None:
        """Without the side panel, a caption under the canvas gives the result."""
        self._row.addWidget(self.panel)
        self._fit_panel()
        self._controls.show()
        self.panel.setVisible(shown)
        self.caption.setVisible(not shown)

    def lend_panel(self) -> QWidget:
        """The side panel without its controls, to be shown elsewhere until the next `show_panel`."""
        self._row.removeWidget(self.panel)
        self.panel.setMinimumWidth(0)
        self.panel.setMaximumWidth(self.maximumWidth())
        self._controls.hide()
        self.caption.hide()
        self.panel.show()
        return self.panel

    def conceal(self, concealed: Concealment) -> None:
        if concealed == self._concealed:
            return
        self._concealed = self.canvas.concealed = concealed
        for name, holder in self._holders.items():
            holder.setVisible(name not in concealed.parts)
        self.prober.forget_hover()
        self.prober.is_silent = "readout" in concealed.parts
        self._show_result()
        self._show_state()

    def _fit_panel(self) -> None:
        if self._row.indexOf(self.panel) >= 0:
            self.panel.setFixedWidth(max(310, QFontMetrics(QApplication.font()).horizontalAdvance("x" * 42)))

    def _share_width(self) -> None:
        room = self._splitter.width()
        width = round(room * self.side_view.wanted_share)
        self._splitter.setSizes([width, room - width])
        self.canvas.setFocus()

    def _follow(self) -> None:
        self.live.follow(self.document.sliced, self.canvas.device_view, self.document.in_gesture)
        if self._hides_boundary != self.document.scene.overlays.hides_boundary:
            self._hides_boundary = not self._hides_boundary
            self._show_result()

    @property
    def _layer(self) -> Layer:
        layer = self.live.outcome.layer + self.prober.layer if self.live.outcome else Layer()
        return self._concealed.applied_to(layer)

    def _show_result(self) -> None:
        outcome, layer = None if self._concealed.is_secret else self.live.outcome, self._layer
        self.canvas.show_result(layer.shapes, layer.nearness, layer.plane)
        is_passing = self.document.in_gesture and outcome and not (outcome.is_final or outcome.is_stand_in)
        if is_passing and self._reading.isActive():
            return
        self._reading.start()
        held_out = self.figures.assessment.headline if self.figures.assessment else None
        self.result.show_result(outcome.solutions if outcome else None, layer.notes, held_out)
        self.noted.emit(self.prober.layer.notes if outcome else ())
        self.caption.show_result(
            self.document.scene, outcome.solutions.main if outcome else None, layer.notes, held_out
        )

    def _show_legend(self) -> None:
        self.legend.show_shapes(
            self.canvas.surface.shapes, self._layer.colour_bar, not self.document.in_gesture
        )

    def _show_state(self) -> None:
        if self.live.is_settled or self.document.in_gesture:
            self._working.stop()
            self.canvas.show_working(False)
        elif not self._working.isActive():
            self._working.start()
        if not self.live.is_current and not self._lagging.isActive():
            self._lagging.start()
        if progress := self.search.progress:
            count = f": step {progress.done:,} of at most {progress.total:,}" if progress.total else "…"
            self.notice.say(
                f"{progress.stage or 'Searching'}{count}", [("Cancel", self.search.cancel)], progress
            )
        elif self.live.outcome and "card" not in self._concealed.parts:
            solutions = self.live.outcome.solutions
            report = solutions.main.report
            choices: list[Choice] = [(offer.text, partial(self._accept, offer)) for offer in report.offers]
            text, second = report.notice, solutions.second and solutions.second.report
            if second and second.status in STARTABLE and not text:
                text = f"For the comparison: {second.notice}"
            if report.status in STARTABLE or (second and second.status in STARTABLE):
                choices.insert(0, ("Start", self.search.start))
            self.notice.say(text, choices)
        else:
            self.notice.say("")

    def _end_lag(self) -> None:
        self._lagging.stop()
        self._show_outdated(False)

    def _show_lag(self) -> None:
        self._show_outdated(not self.live.is_current)

    def _show_outdated(self, outdated: bool) -> None:
        """Whatever belongs to an earlier scene is greyed."""
        for widget in (*self.result.labels, self.caption, self.notice):
            widget.setEnabled(not outdated)

    def _accept(self, offer: Offer) -> None:
        self.document.edit(lambda scene: edits.with_model(scene, **offer.changes))

    def _show_theme(self) -> None:
        self._fit_panel()
        self.canvas.show_theme(self._appearance.theme, self._appearance.scale)
        self.legend.show_theme(self._appearance.theme, self._appearance.scale)
