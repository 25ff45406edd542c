"""Play: an algorithm shown step by step, with a sentence for each step."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QSlider, QToolButton, QVBoxLayout, QWidget

from vsvm_gui.picture.views.bounds import bounds_chart
from vsvm_gui.scene import edits
from vsvm_gui.solution.play.pace import step_ms
from vsvm_gui.ui.appearance import Appearance
from vsvm_gui.ui.chart_view import ChartView
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.icons import tool_icon
from vsvm_gui.ui.live.solver import LiveSolver
from vsvm_gui.ui.text import describe, plain_label, with_words_elided

if TYPE_CHECKING:
    from vsvm_gui.solution.play.steps import Play


class PlayPanel(QWidget):
    """The slider's last place is the result, which is no step."""

    export_asked = Signal()

    def __init__(self, document: Document, live: LiveSolver, appearance: Appearance) -> None:
        super().__init__()
        self._document, self._live, self._appearance = document, live, appearance
        self._play: Play | None = None
        self.is_playing = False
        self._dwell = QTimer(self, singleShot=True)
        self._dwell.timeout.connect(self._advance)
        self.button = self._button("Play", "Play or pause (Space)", self.switch)
        self.button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.back = self._button("Previous step", "Previous step (,)", lambda: self.step(-1))
        self.forward = self._button("Next step", "Next step (.)", lambda: self.step(1))
        self.export = self._button("Export the steps", "As a GIF or a web page", self._export)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMinimum(1)
        self.slider.setPageStep(1)
        describe(self.slider, "Step", "Go to any step. The right end is the result.")
        self.slider.valueChanged.connect(self._go_to)
        self.slider.actionTriggered.connect(self.pause)
        self.title, self.sentence = plain_label(name="heading"), plain_label()
        self.chart = ChartView("The bounds, step by step")
        row = QHBoxLayout()
        row.setSpacing(2)
        for widget in (self.button, self.back, self.slider, self.forward, self.export):
            row.addWidget(widget, widget is self.slider)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 4)
        # The buttons come first, so that they stay under the mouse while the text below them changes.
        column.addLayout(row)
        for part in (self.title, self.sentence, self.chart):
            part.setMinimumWidth(1)
            column.addWidget(part)
        self.hide()
        document.opened.connect(self.pause)
        for signal in (document.controls_changed, live.shown):
            signal.connect(self._follow)
        appearance.changed.connect(self._show_theme)
        self._show_theme()

    @property
    def can_play(self) -> bool:
        return self._play is not None

    @property
    def is_at_a_step(self) -> bool:
        return self.can_play and self.slider.value() < self.slider.maximum()

    def switch(self) -> None:
        if self.is_playing:
            self.pause()
        elif self.can_play:
            self.is_playing = True
            self._show_buttons()
            self._advance()

    def pause(self) -> None:
        self.is_playing = False
        self._dwell.stop()
        self._show_buttons()

    def step(self, by: int) -> None:
        """Past the result comes the first step again."""
        self.pause()
        self._move(by)

    def _move(self, by: int) -> None:
        self.slider.setValue((self.slider.value() - 1 + by) % self.slider.maximum() + 1)

    def _advance(self) -> None:
        if not self._document.in_gesture:
            self._move(1)
        if not self.is_at_a_step:
            self.pause()
        self._dwell_if_shown()

    def _dwell_if_shown(self) -> None:
        """A step gets its time from when it is on the screen, however long it took to draw."""
        outcome = self._live.outcome
        is_shown = outcome and outcome.solutions.step_number == self.slider.value()
        if self.is_playing and is_shown and not self._dwell.isActive():
            self._dwell.start(step_ms(self.slider.maximum() - 1))

    def _go_to(self, place: int) -> None:
        step = None if place == self.slider.maximum() else place
        self._document.look(lambda scene: edits.with_overlays(scene, step=step, round=None))

    def _export(self) -> None:
        self.pause()
        self.export_asked.emit()

    def _follow(self) -> None:
        scene, outcome = self._document.sliced, self._live.outcome
        solutions = outcome.solutions if outcome else None
        self._play = None
        if solutions and solutions.main.has_model:
            from vsvm_gui.solution.play.choosing import play_of

            self._play = play_of(scene, solutions.main)
        steps, number = (solutions.steps, solutions.step_number) if solutions else ((), 0)
        count = len(steps) or (self._play.count if self._play else 0)
        if self.parentWidget():
            self.setVisible(self.can_play and (count > 1 or bool(steps)))
        asked = scene.overlays.step or (scene.overlays.round and number)
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(count + 1)
            self.slider.setValue(min(asked, count) if asked else count + 1)
        step = solutions.step if solutions else None
        room = max(self.width(), self.fontMetrics().horizontalAdvance("x" * 30))
        for label, text in ((self.title, step and step.title), (self.sentence, step and step.sentence)):
            label.setText(with_words_elided(text or "", label.fontMetrics(), room))
            label.setVisible(bool(text))
        chart = bounds_chart(steps, number)
        self.chart.setVisible(chart is not None)
        if chart:
            self.chart.show_chart(chart)
        if self._play:
            self.button.setToolTip(f"Play {self._play.subject}, or pause it (Space)")
            self._dwell_if_shown()
        if self.is_playing and not self.is_at_a_step:
            self.pause()

    def _button(self, name: str, hint: str, run: Callable[[], None]) -> QToolButton:
        button = QToolButton(autoRaise=True)
        describe(button, name, hint)
        button.clicked.connect(run)
        return button

    def _show_theme(self) -> None:
        self.chart.show_theme(self._appearance.theme)
        self.chart.setFixedHeight(round(112 * self._appearance.scale))
        self._show_buttons()

    def _show_buttons(self) -> None:
        name = "Pause" if self.is_playing else "Play"
        self.button.setText(name)
        self.button.setAccessibleName(name)
        icons = {self.button: name, self.back: "Back", self.forward: "Forward", self.export: "Export"}
        for button, icon in icons.items():
            button.setIcon(tool_icon(icon, self._appearance.theme))
            button.setIconSize(QSize(18, 18) * self._appearance.scale)
        # One width for both words, or the other buttons would jump.
        self.button.setMinimumWidth(
            self.button.iconSize().width() + self.fontMetrics().horizontalAdvance("Pause__x")
        )
