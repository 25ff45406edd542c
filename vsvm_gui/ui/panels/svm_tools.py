"""The first lecture's switches. They show in the side panel while the method is the ordinary SVM."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from vsvm_gui.scene import blackboard, edits
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import Svm
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.panels.side_views import SideView
from vsvm_gui.ui.text import describe


@dataclass(frozen=True)
class SceneSwitch:
    """Also an entry of the Explore menu, where it serves every method."""

    title: str
    key: str
    hint: str
    is_on: Callable[[Scene], bool]
    turned: Callable[[Scene, bool], Scene]

    def turn(self, document: Document, on: bool) -> None:
        document.edit(lambda scene: self.turned(scene, on))


SWITCHES = (
    SceneSwitch(
        "Shade f",
        "D",
        "Shade the plane by the value of f, with contours.",
        lambda scene: scene.overlays.shading,
        lambda scene, on: edits.with_overlays(scene, shading=on),
    ),
    SceneSwitch(
        "Your Own Line",
        "Y",
        "Drag a line and its margin, see its errors and objective, and then reveal the SVM's.",
        lambda scene: scene.overlays.line is not None,
        blackboard.with_own_line,
    ),
    SceneSwitch(
        "Own Units",
        "U",
        "Solve with the numbers as they are, on equal axes, so that w and b match a calculation by hand.",
        lambda scene: scene.own_units,
        blackboard.with_own_units,
    ),
    SceneSwitch(
        "Snap to Grid",
        "G",
        "Draw a grid, and put the samples that you draw or move on it.",
        lambda scene: scene.overlays.grid is not None,
        blackboard.with_grid,
    ),
)
_VIEWS = {
    "lifting": (
        "Lift to 3D",
        "Lift the samples to x₁² + x₂², where a plane can part a ring from its inside.",
    ),
    "surface": ("Surface of f", "The samples on the surface of f, and the plane f = 0."),
}


class SvmTools(QWidget):
    def __init__(self, document: Document, side_view: SideView) -> None:
        super().__init__()
        self._document, self._side_view = document, side_view
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self.switches = {
            each: self._add(each.title, each.hint, partial(each.turn, document)) for each in SWITCHES
        }
        self.views = {
            name: self._add(*words, partial(self._show_view, name)) for name, words in _VIEWS.items()
        }
        document.changed.connect(self._refresh)
        side_view.switched.connect(self._refresh)
        self.hide()
        QTimer.singleShot(0, self, self._refresh)  # once it has a parent, or it would show as a window

    def _add(self, title: str, hint: str, turn: Callable[[bool], None]) -> QCheckBox:
        box = QCheckBox(title)
        describe(box, title, hint)
        box.clicked.connect(lambda: turn(box.isChecked()))
        self._grid.addWidget(box, *divmod(self._grid.count(), 2))
        return box

    def _show_view(self, name: str, on: bool) -> None:
        self._side_view.show_view(name if on else "")

    def _refresh(self) -> None:
        scene = self._document.scene
        self.setVisible(isinstance(scene.model, Svm))
        for each, box in self.switches.items():
            box.setChecked(each.is_on(scene))
        for name, box in self.views.items():
            box.setChecked(self._side_view.name == name)
