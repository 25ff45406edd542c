"""The Explore menu: the overlays and actions that show why a result is what it is."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenuBar, QWidget

from vsvm_gui.scene import edits
from vsvm_gui.scene.generators.fresh import with_fresh_tests
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import Tolerant, VersionSpace
from vsvm_gui.ui.canvas.notice import Notice
from vsvm_gui.ui.dialogs.error_rate import AIM_HINT
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.menus.actions import add_side_views, entry, switch
from vsvm_gui.ui.panels.play_panel import PlayPanel
from vsvm_gui.ui.panels.settings_panel import SettingsPanel
from vsvm_gui.ui.side_views.frame import SideView
from vsvm_gui.ui.switches import FIRST_LECTURE, WHY_AN_ANSWER, SceneSwitch, Test, uses


class ExploreMenu(QObject):
    def __init__(
        self,
        bar: QMenuBar,
        document: Document,
        canvas: QWidget,
        side_view: SideView,
        settings: SettingsPanel,
        play: PlayPanel,
        notice: Notice,
    ) -> None:
        super().__init__(bar)
        self._bar, self._document, self._canvas = bar, document, canvas
        self._menu = menu = bar.addMenu("E&xplore")
        self._applies: dict[QAction, Test] = {}
        self._switches: dict[QAction, SceneSwitch] = {}
        for group in (FIRST_LECTURE, WHY_AN_ANSWER):
            for each in group:
                self._add_switch(each)
            menu.addSeparator()
        add_side_views(menu, side_view, "Explore")
        menu.addSeparator()
        add = self._add
        hint = "Find the least C at which internal validation makes no wrong answer."
        add("&Extend the Volume…", self._extend_volume, uses(VersionSpace), hint)
        add("A&im for at Most … % Wrong", settings.error_rate.ask, _may_aim, AIM_HINT)
        hint = "In a generated scene: new test samples from the same source, in place of any others."
        add("Draw a Fresh Test Set", partial(document.edit, with_fresh_tests), lambda s: bool(s.origin), hint)
        add("Remove the Probe", partial(self._overlay, probe=None), lambda s: s.overlays.probe is not None)
        add("Remove the New Rows", partial(self._overlay, new_rows=()), lambda s: bool(s.overlays.new_rows))
        menu.addSeparator()
        step = partial(entry, menu.addMenu("&Step"), scope=canvas)
        hint = "To the next round value. In a lesson, of the slider that the step speaks of."
        step("Raise C or ν", partial(settings.step_main, True), "]", hint=hint)
        step("Lower C or ν", partial(settings.step_main, False), "[", hint=hint)
        step("Grow the Boxes", partial(settings.step, ("box_scale",), True), "}")
        step("Shrink the Boxes", partial(settings.step, ("box_scale",), False), "{")
        step("Play or Pause", play.switch, "Space").setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        step("Next Step of Play", partial(play.step, 1), ".")
        step("Previous Step of Play", partial(play.step, -1), ",")
        step("Take the Canvas's First Offer", partial(notice.choose, 0), "Ctrl+Return")
        document.controls_changed.connect(self._refresh)
        self._refresh()

    def _add(self, text: str, run: Callable[[], object], applies: Test, hint: str = "") -> None:
        self._applies[entry(self._menu, text, run, hint=hint)] = applies

    def _add_switch(self, each: SceneSwitch) -> None:
        document = self._document
        is_on, turn = lambda: each.is_on(document.scene), partial(each.turn, document)
        action = switch(self._menu, each.title, is_on, turn, each.key, hint=each.hint, scope=self._canvas)
        self._applies[action], self._switches[action] = each.applies, each

    def _refresh(self) -> None:
        scene = self._document.scene
        for action, applies in self._applies.items():
            action.setEnabled(applies(scene))
        for action, each in self._switches.items():
            action.setText(each.title_in(scene))

    def _overlay(self, **changes: object) -> None:
        self._document.edit(lambda scene: edits.with_overlays(scene, **changes))

    def _extend_volume(self) -> None:
        from vsvm_gui.ui.dialogs.extension import ExtensionDialog

        ExtensionDialog(self._bar.window(), self._document).open()


def _may_aim(scene: Scene) -> bool:
    return isinstance(scene.model, Tolerant) and "tolerance" not in scene.locked
