"""The Explore menu: the overlays and actions that show why a result is what it is."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMenuBar, QWidget

from vsvm_gui.scene import edits
from vsvm_gui.scene.generators.fresh import with_fresh_tests
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import Tolerant, VersionSpace
from vsvm_gui.ui.canvas.notice import Notice
from vsvm_gui.ui.dialogs.error_rate import AIM_HINT, ErrorRateDialog
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.menus.actions import add_side_views, entry, keys_only, scene_switch, show_where
from vsvm_gui.ui.panels.play_panel import PlayPanel
from vsvm_gui.ui.panels.settings_panel import SettingsPanel
from vsvm_gui.ui.side_views.frame import SideView
from vsvm_gui.ui.switches import FIRST_LECTURE, WHY_AN_ANSWER, Test, uses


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
        self._bar, self._document = bar, document
        self._menu = menu = bar.addMenu("E&xplore")
        for group in (FIRST_LECTURE, WHY_AN_ANSWER):
            for each in group:
                scene_switch(menu, document, each, canvas)
            menu.addSeparator()
        add_side_views(menu, document, side_view, "Explore")
        menu.addSeparator()
        add = self._add
        hint = "Find the least C at which internal validation makes no wrong answer."
        add("&Extend the Volume…", self._extend_volume, uses(VersionSpace), hint)
        add(
            "A&im for an Error Rate…",
            lambda: ErrorRateDialog(bar.window(), document).open(),
            _may_aim,
            AIM_HINT,
        )
        hint = "New test samples from the same source, in place of any others."
        add("Draw a Fresh Test Set", partial(document.edit, with_fresh_tests), lambda s: bool(s.origin), hint)
        add("Remove the Probe", partial(self._overlay, probe=None), lambda s: s.overlays.probe is not None)
        add("Remove the New Rows", partial(self._overlay, new_rows=()), lambda s: bool(s.overlays.new_rows))

        key = partial(entry, keys_only(bar, "Explore"), scope=canvas)
        key("Raise C or ν, or a Lesson's Slider", partial(settings.step_main, True), "]")
        key("Lower C or ν, or a Lesson's Slider", partial(settings.step_main, False), "[")
        key("Grow the Boxes", partial(settings.step, ("box_scale",), True), "}")
        key("Shrink the Boxes", partial(settings.step, ("box_scale",), False), "{")
        # Only on the canvas, since elsewhere Space presses the button that has the focus.
        key("Play or Pause", play.switch, "Space").setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        key("Next Step of Play", partial(play.step, 1), ".")
        key("Previous Step of Play", partial(play.step, -1), ",")
        key("Take the Canvas's First Offer", partial(notice.choose, 0), "Ctrl+Return")

    def _add(self, text: str, run: Callable[[], object], applies: Test, hint: str = "") -> None:
        show_where(entry(self._menu, text, run, hint=hint), self._document, applies)

    def _overlay(self, **changes: object) -> None:
        self._document.edit(lambda scene: edits.with_overlays(scene, **changes))

    def _extend_volume(self) -> None:
        from vsvm_gui.ui.dialogs.extension import ExtensionDialog

        ExtensionDialog(self._bar.window(), self._document).open()


def _may_aim(scene: Scene) -> bool:
    return isinstance(scene.model, Tolerant) and "tolerance" not in scene.locked
