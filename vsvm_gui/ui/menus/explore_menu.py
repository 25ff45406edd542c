"""The Explore menu: the overlays and actions that show why a result is what it is."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenuBar

from vsvm_gui.scene import edits
from vsvm_gui.scene.generators.fresh import with_fresh_tests
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import PARAMETERS
from vsvm_gui.scene.round_values import next_round
from vsvm_gui.scene.settings import Tolerant, VersionSpace
from vsvm_gui.ui.dialogs.error_rate import AIM_HINT
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.lab import Lab
from vsvm_gui.ui.menus.actions import add_side_views, entry, switch
from vsvm_gui.ui.panels.svm_tools import SWITCHES, SceneSwitch

_SWITCHES = {
    "reliability_map": (
        "&Reliability Map",
        "M",
        "Shade each point by the C, or the tolerance, at which it stops being answered.",
    ),
    "check_assumption": (
        "Check the &Assumption",
        "K",
        "Mark the answers that another point's challenger contradicts.",
    ),
    "concept": ("&True Concept", "T", "In a generated scene: draw the truth, and mark the wrong answers."),
}


def _is_pinned(scene: Scene) -> bool:
    if isinstance(scene.model, Tolerant):
        return isinstance(scene.overlays.compare, Tolerant)
    return scene.overlays.pinned_C is not None


class ExploreMenu(QObject):
    def __init__(self, bar: QMenuBar, document: Document, lab: Lab) -> None:
        super().__init__(bar)
        self._bar, self._document, self._lab = bar, document, lab
        menu = bar.addMenu("E&xplore")
        add = partial(entry, menu, scope=lab.canvas)
        for each in SWITCHES:
            is_on, turn = partial(self._is_on, each), partial(each.turn, document)
            switch(menu, each.title, is_on, turn, each.key, hint=each.hint, scope=lab.canvas)
        menu.addSeparator()
        hint = "Keep this volume's edge as a dashed line while you change C or the tolerance."
        self._pin = add("&Pin the Volume at This C", self._switch_pin, "V", hint=hint, checkable=True)
        self._switches = {
            name: add(text, partial(self._switch, name), key, hint=hint, checkable=True)
            for name, (text, key, hint) in _SWITCHES.items()
        }
        hint = "Find the least C at which internal validation makes no wrong answer."
        self._extend = add("&Extend the Volume…", self._extend_volume, hint=hint)
        self._aim = add("A&im for at Most … % Wrong", lab.settings.error_rate.ask, hint=AIM_HINT)
        hint = "In a generated scene: new test samples from the same source, in place of any others."
        self._fresh = add("Draw a Fresh Test Set", partial(document.edit, with_fresh_tests), hint=hint)
        self._unprobe = add("Remove the Probe", partial(self._overlay, probe=None))
        self._unapply = add("Remove the New Rows", partial(self._overlay, new_rows=()))
        menu.addSeparator()
        hint = "To the next round value. In a lesson, of the slider that the step speaks of."
        add("Raise C or ν", partial(self._step_main, True), "]", hint=hint)
        add("Lower C or ν", partial(self._step_main, False), "[", hint=hint)
        add("Grow the Boxes", partial(self._step, ("box_scale",), True), "}")
        add("Shrink the Boxes", partial(self._step, ("box_scale",), False), "{")
        add("Next Round of the Search", partial(lab.result.step, 1), ".")
        add("Previous Round of the Search", partial(lab.result.step, -1), ",")
        add("Take the Canvas's First Offer", partial(lab.notice.choose, 0), "Ctrl+Return")
        menu.addSeparator()
        add_side_views(menu, lab.side_view, "Explore")
        self._document.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        scene = self._document.scene
        is_tolerant, shading = isinstance(scene.model, Tolerant), self._switches["reliability_map"]
        for action in (self._extend, self._switches["check_assumption"]):
            action.setEnabled(isinstance(scene.model, VersionSpace))
        for action in (self._pin, shading):
            action.setEnabled(isinstance(scene.model, VersionSpace | Tolerant))
        self._aim.setEnabled(is_tolerant and "tolerance" not in scene.locked)
        self._pin.setText(f"&Pin the Volume at This {'Tolerance' if is_tolerant else 'C'}")
        shading.setText("&Flip Cost Map" if is_tolerant else _SWITCHES["reliability_map"][0])
        self._switches["concept"].setEnabled(scene.origin is not None and not scene.is_regression)
        self._unapply.setEnabled(bool(scene.overlays.new_rows))
        self._fresh.setEnabled(scene.origin is not None)
        self._unprobe.setEnabled(scene.overlays.probe is not None)
        self._pin.setChecked(_is_pinned(scene))
        for name, action in self._switches.items():
            action.setChecked(getattr(scene.overlays, name))

    def _is_on(self, each: SceneSwitch) -> bool:
        return each.is_on(self._document.scene)

    def _overlay(self, **changes: object) -> None:
        self._document.edit(lambda scene: edits.with_overlays(scene, **changes))

    def _switch(self, name: str) -> None:
        self._overlay(**{name: not getattr(self._document.scene.overlays, name)})

    def _switch_pin(self) -> None:
        scene = self._document.scene
        if _is_pinned(scene):
            self._overlay(pinned_C=None, compare=None)
        elif isinstance(scene.model, Tolerant):
            self._overlay(pinned_C=None, compare=scene.model)
        else:
            self._overlay(pinned_C=scene.model.value("C"), compare=None)

    def _step_main(self, upwards: bool) -> None:
        self._step((*self._lab.stepped, "C", "nu"), upwards)

    def _step(self, names: tuple[str, ...], upwards: bool) -> None:
        """Moves the first of these sliders that the scene has."""
        sliders = self._lab.settings.sliders
        for name in [name for name in names if name in sliders and not sliders[name].isHidden()][:1]:
            value = next_round(PARAMETERS[name], self._document.scene.model.value(name), upwards)
            sliders[name].chosen.emit(name, value)

    def _extend_volume(self) -> None:
        from vsvm_gui.ui.dialogs.extension import ExtensionDialog

        ExtensionDialog(self._bar.window(), self._document).open()
