"""The Draw menu and the toolbar: the tool, and the class to draw."""

from collections.abc import Collection
from functools import partial
from itertools import count

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenuBar, QToolBar, QToolButton

from vsvm_gui.limits import MAX_CLASSES
from vsvm_gui.picture.samples import class_looks
from vsvm_gui.scene import edits
from vsvm_gui.scene.model import Scene
from vsvm_gui.ui.appearance import Appearance
from vsvm_gui.ui.canvas.canvas import Canvas
from vsvm_gui.ui.canvas.tools import PEN, SELECT, TOOLS, Tool
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.icons import class_icon, tool_icon
from vsvm_gui.ui.menus.actions import Say, entry, keys_only, scene_switch
from vsvm_gui.ui.switches import SNAP_TO_GRID
from vsvm_gui.ui.text import button_text


class DrawMenu(QObject):
    def __init__(
        self, bar: QMenuBar, document: Document, canvas: Canvas, appearance: Appearance, say: Say
    ) -> None:
        super().__init__(bar)
        self._document, self._canvas, self._appearance, self._say = document, canvas, appearance, say
        self._shown: object = None
        self._has_score_view = False
        menu, on_toolbar = bar.addMenu("&Draw"), keys_only(bar, "Draw")
        add = partial(entry, checkable=True, scope=canvas)
        self.tools = [
            add(
                menu if tool.is_extra else on_toolbar,
                tool.name,
                partial(self._use, index),
                tool.key,
                hint=tool.hint,
            )
            for index, tool in enumerate(TOOLS)
        ]
        self.classes = [
            add(on_toolbar, "", partial(self._pick, index), str((index + 1) % 10), hint="Draw this class.")
            for index in range(MAX_CLASSES)
        ]
        self._new_class = entry(on_toolbar, "New Class", self._add_class, hint="Add another class to draw.")
        self._new_class.setIconText("+")
        menu.addSeparator()
        self._test = add(menu, "Draw Test Samples", self._switch_role, hint="No solver sees a test sample.")
        self._test.setIconText("Test")
        scene_switch(menu, document, SNAP_TO_GRID, canvas)
        self.toolbar = QToolBar("Tools", bar.window())
        self.toolbar.setObjectName("tools")
        self.toolbar.setMovable(False)
        self.toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        for actions in (self.tools, self.classes):
            group = QActionGroup(self)
            for action in actions:
                group.addAction(action)
            actions[0].setChecked(True)
        self._extras: set[QAction] = set()  # they join the toolbar once they are used
        self._offered: Collection[str] | None = None
        self._buttons: list[QAction] = []
        self._divide = QAction(self)
        self._divide.setSeparator(True)
        self.toolbar.installEventFilter(self)
        self._use(0)
        # An empty canvas asks for a click, which must then draw.
        document.opened.connect(self._draw_if_empty)
        document.controls_changed.connect(self._refresh)
        document.controls_changed.connect(self._select_in_a_slice)
        appearance.changed.connect(self._refresh)
        self._refresh()

    def offer_pen(self, is_presenting: bool) -> None:
        pen = self.tools[TOOLS.index(PEN)]
        if is_presenting:
            self._extras.add(pen)
        else:
            self._extras.discard(pen)
            self._canvas.wipe_ink()
            if self._canvas.tool is PEN:
                self._use(0)
        self._fill_toolbar()

    def offer_only(self, names: Collection[str] | None) -> None:
        """For a lesson's step. The menu and the keys still give every tool."""
        self._offered = names
        self._fill_toolbar()

    def use_named(self, name: str) -> None:
        self._use([tool.name.lower() for tool in TOOLS].index(name))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit_toolbar()
        return False

    def _fill_toolbar(self) -> None:
        def is_shown(tool: Tool, action: QAction) -> bool:
            if tool.is_extra:
                return action in self._extras
            return self._offered is None or tool.name.lower() in self._offered or tool is self._canvas.tool

        shown = {
            action: tool for tool, action in zip(TOOLS, self.tools, strict=True) if is_shown(tool, action)
        }
        buttons = list(shown)
        if any(tool.draws for tool in shown.values()):
            buttons += [self._divide, *self.classes, *[self._new_class] * (self._offered is None)]
        buttons += [self._test] * (self._test in self._extras)
        if buttons != self._buttons:
            self._buttons = buttons
            for action in self.toolbar.actions():
                self.toolbar.removeAction(action)
            self.toolbar.addActions(buttons)
            self._fit_toolbar()

    def _fit_toolbar(self) -> None:
        """In a narrow window the tools give up their names, so that the classes stay in sight."""
        buttons = [button for button in self.toolbar.findChildren(QToolButton) if button.defaultAction()]
        for button in buttons:
            button.setAccessibleName(button.defaultAction().text())
        for style in (Qt.ToolButtonStyle.ToolButtonTextBesideIcon, Qt.ToolButtonStyle.ToolButtonIconOnly):
            for button in buttons:
                if button.defaultAction() in self.tools:
                    button.setToolButtonStyle(style)
            if self.toolbar.sizeHint().width() <= self.toolbar.window().width():
                break

    def _use(self, index: int) -> None:
        self._extras.add(self.tools[index])
        self._canvas.use(TOOLS[index])
        self._fill_toolbar()
        self.tools[index].setChecked(True)
        self._say(self.tools[index].statusTip())

    def _draw_if_empty(self) -> None:
        if not self._document.scene.samples and not self._canvas.tool.draws:
            self._use(0)

    def _select_in_a_slice(self) -> None:
        """There a click chooses the slice, and one that just missed a sample would add another."""
        had_one, self._has_score_view = self._has_score_view, self._document.scene.has_score_view
        if self._has_score_view and not had_one and self._canvas.tool.draws:
            self._use(TOOLS.index(SELECT))

    def _switch_role(self) -> None:
        self._canvas.role = "test" if self._test.isChecked() else "training"
        # Once used, it stays in sight, so that nobody draws test samples unawares.
        self._extras.add(self._test)
        self._fill_toolbar()

    def _pick(self, index: int) -> None:
        self._canvas.class_index = index
        self.classes[index].setChecked(True)

    def _add_class(self) -> None:
        classes = self._document.scene.classes
        name = next(name for number in count(len(classes) + 1) if (name := f"class {number}") not in classes)

        def add(scene: Scene) -> Scene:
            # A third class is to be told from the second, not lumped with it.
            scene = edits.with_model(scene, multiclass="pairs") if len(classes) == 2 else scene
            return edits.with_class(scene, name)

        if self._document.edit(add):
            self._pick(len(classes))

    def _refresh(self) -> None:
        scene, appearance = self._document.scene, self._appearance
        self._pick(self._canvas.class_index % max(1, len(scene.classes)))
        shown = (scene.classes, scene.groups, appearance.theme, appearance.scale)
        if shown == self._shown:
            return
        self._shown = shown
        self.toolbar.setIconSize(QSize(20, 20) * appearance.scale)
        for tool, action in zip(TOOLS, self.tools, strict=True):
            action.setIcon(tool_icon(tool.name, appearance.theme))
        classes = () if scene.is_regression else scene.classes
        for index, action in enumerate(self.classes):
            action.setVisible(index < len(classes))
        for name, action in zip(classes, self.classes, strict=False):
            short = self.toolbar.fontMetrics().elidedText(
                name, Qt.TextElideMode.ElideRight, 480 // max(3, len(classes))
            )
            action.setText(button_text(name[:60]))
            action.setIconText(button_text(short))
            action.setIcon(class_icon(*class_looks(scene)[name], appearance.theme))
        self._new_class.setVisible(0 < len(classes) < MAX_CLASSES)
        for button in self.toolbar.findChildren(QToolButton):
            if not button.defaultAction():
                button.setAccessibleName("More tools")
        self._fit_toolbar()
