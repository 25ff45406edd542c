"""The views that open beside the canvas. Each is built when it is first shown."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from vsvm_gui.solution.model import Solution
from vsvm_gui.ui.appearance import Appearance
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.live.solver import LiveSolver
from vsvm_gui.ui.text import close_button, plain_label

TITLES = {"table": "Table of Samples", "kernel": "Kernel Profiles", "z": "The Set Z"}


class SideView(QWidget):
    """Shows one view at a time, so that the canvas keeps most of the window."""

    switched = Signal()

    def __init__(self, document: Document, live: LiveSolver, appearance: Appearance) -> None:
        super().__init__()
        self._document, self._live, self._appearance = document, live, appearance
        self.views: dict[str, Any] = {}
        self.name = ""  # empty when closed
        self._tabulated: Solution | None = None
        self._columns = Job()
        self._columns.finished.connect(self._show_columns)
        self._title, close = plain_label(wrap=False), close_button("Close the side view")
        close.clicked.connect(lambda: self.show_view(""))
        head = QHBoxLayout()
        head.addWidget(self._title, 1)
        head.addWidget(close)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(4, 2, 0, 0)
        self._column.addLayout(head)
        self.hide()
        for signal in (document.changed, document.selection_changed, appearance.changed):
            signal.connect(self._refresh)
        live.state_changed.connect(self._tabulate)

    def show_view(self, name: str) -> None:
        if name and name not in self.views:
            self.views[name] = self._build(name)
            self._column.addWidget(self.views[name], 1)
        for each, view in self.views.items():
            view.setVisible(each == name)
        self._title.setText(TITLES.get(name, ""))
        self.setVisible(bool(name))
        if name != self.name:
            self.name = name
            self.switched.emit()
        self._refresh()
        self._tabulate()

    def _build(self, name: str) -> Any:
        if name == "kernel":
            from vsvm_gui.ui.panels.kernel_view import KernelView

            return KernelView()
        if name == "z":
            from vsvm_gui.ui.panels.z_view import ZView

            return ZView()
        from vsvm_gui.ui.panels.sample_table import SampleTable

        table = SampleTable()
        table.edited.connect(lambda scene: self._document.edit(lambda _: scene))
        table.selected.connect(self._document.select)
        return table

    def _refresh(self) -> None:
        if not self.name:
            return
        view = self.views[self.name]
        if self.name != "table":
            view.show_theme(self._appearance.theme)
        view.show_scene(self._document.scene)
        if self.name == "table":
            view.show_selection(self._document.selection)

    def _tabulate(self) -> None:
        solution = self._live.final_solution if self.name == "table" else None
        if solution is not self._tabulated:
            self._tabulated = solution
            self._columns.cancel()
            self._show_columns(None)
            if solution:
                self._columns.start(lambda monitor: solution.columns())

    def _show_columns(self, columns: Any) -> None:
        self.views["table"].show_results(columns or None)
