"""The frame that holds the side views. Each is loaded and built when it is first shown.

A view is a widget, made from the `Document`, with a method `refresh(theme, solution)`. The solution is that
of the present scene, or None while there is none yet. Its method `chart()` gives what it shows, for a figure.
"""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Literal

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from vsvm_gui.scene.settings import Linf
from vsvm_gui.ui.appearance import Appearance
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.live.solver import LiveSolver
from vsvm_gui.ui.switches import Test, always, uses
from vsvm_gui.ui.text import close_button, describe, plain_label

MenuName = Literal["View", "Explore"]


@dataclass(frozen=True)
class Kind:
    title: str
    widget: str  # module:class, under vsvm_gui.ui
    menu: MenuName
    key: str = ""
    width: float = 0.3  # as a share of the room beside the side panel
    applies: Test = always  # elsewhere the menu leaves it out


SIDE_VIEWS = {
    "table": Kind("Table of Samples", "side_views.samples.view:TableView", "View", "Ctrl+T", width=0.4),
    "lifting": Kind("Lift to x₁² + x₂²", "side_views.lifting:BowlView", "Explore", "Ctrl+L", width=0.45),
    "surface": Kind("Surface of f", "side_views.lifting:SurfaceView", "Explore", "Ctrl+F", width=0.45),
    "curves": Kind("Error Curves", "evaluation.errors_view:CurvesView", "Explore", width=0.38),
    "errors": Kind("Errors and Tuning", "evaluation.errors_view:ErrorsView", "Explore", width=0.38),
    "importance": Kind(
        "Which Features Matter", "evaluation.importance_view:ImportanceView", "Explore", width=0.38
    ),
    "kernel": Kind("Kernel Profiles", "side_views.kernel_profiles:KernelView", "Explore", "Ctrl+K"),
    "z": Kind("The Set Z", "side_views.set_z:ZView", "Explore", applies=uses(Linf)),
}


class SideView(QWidget):
    """Shows one view at a time, so that the canvas keeps most of the window."""

    switched = Signal()
    export_asked = Signal(object, str)  # the view's `chart`, and its name

    def __init__(self, document: Document, live: LiveSolver, appearance: Appearance) -> None:
        super().__init__()
        self._document, self._live, self._appearance = document, live, appearance
        self.views: dict[str, Any] = {}
        self.name = ""  # empty when closed
        self._title, close = plain_label(wrap=False), close_button("Close the side view")
        close.clicked.connect(lambda: self.show_view(""))
        self.export_button = QToolButton(autoRaise=True)
        self.export_button.setText("Export…")
        describe(self.export_button, "Export the side view", "As a PNG, SVG or PDF figure.")
        self.export_button.clicked.connect(
            lambda: self.export_asked.emit(self.views[self.name].chart, self.name)
        )
        head = QHBoxLayout()
        head.addWidget(self._title, 1)
        head.addWidget(self.export_button)
        head.addWidget(close)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(4, 2, 0, 0)
        self._column.addLayout(head)
        self.hide()
        for signal in (document.changed, document.selection_changed, appearance.changed, live.state_changed):
            signal.connect(self._refresh)

    @property
    def wanted_share(self) -> float:
        return SIDE_VIEWS[self.name].width if self.name else 0.0

    def show_view(self, name: str) -> None:
        if name and name not in self.views:
            self.views[name] = resolve_name(f"vsvm_gui.ui.{SIDE_VIEWS[name].widget}")(self._document)
            self._column.addWidget(self.views[name], 1)
        for each, view in self.views.items():
            view.setVisible(each == name)
        self._title.setText(SIDE_VIEWS[name].title if name else "")
        self.setVisible(bool(name))
        if name != self.name:
            self.name = name
            self.switched.emit()
        self._refresh()

    def _refresh(self) -> None:
        if self.name:
            self.views[self.name].refresh(self._appearance.theme, self._live.final_solution)
