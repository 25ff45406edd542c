"""The Explore menu: the overlays and actions that show why a result is what it is."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenuBar, QSlider

from vsvm_gui.scene import edits
from vsvm_gui.scene.settings import VersionSpace
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.lab import Lab
from vsvm_gui.ui.menus.actions import add_side_views, entry

_SWITCHES = {
    "reliability_map": (
        "&Reliability Map",
        "M",
        "Shade each point by the C at which it stops being answered.",
    ),
    "check_assumption": (
        "Check the &Assumption",
        "K",
        "Mark the answers that another point's challenger contradicts.",
    ),
    "concept": ("&True Concept", "T", "In a generated scene: draw the truth, and mark the wrong answers."),
}


class ExploreMenu(QObject):
    def __init__(self, bar: QMenuBar, document: Document, lab: Lab) -> None:
        super().__init__(bar)
        self._bar, self._document, self._sliders = bar, document, lab.settings.sliders
        menu = bar.addMenu("E&xplore")
        add = partial(entry, menu, scope=lab.canvas)
        hint = "Keep this volume's edge as a dashed line while you change C."
        self._pin = add("&Pin the Volume at This C", self._switch_pin, "V", hint=hint, checkable=True)
        self._switches = {
            name: add(text, partial(self._switch, name), key, hint=hint, checkable=True)
            for name, (text, key, hint) in _SWITCHES.items()
        }
        hint = "Find the least C at which internal validation makes no wrong answer."
        self._extend = add("&Extend the Volume…", self._extend_volume, hint=hint)
        self._unprobe = add("Remove the Probe", partial(self._overlay, probe=None))
        menu.addSeparator()
        for text, key, names, step in (
            ("Raise C or ν", "]", ("C", "nu"), QSlider.SliderAction.SliderPageStepAdd),
            ("Lower C or ν", "[", ("C", "nu"), QSlider.SliderAction.SliderPageStepSub),
            ("Grow the Boxes", "}", ("box_scale",), QSlider.SliderAction.SliderPageStepAdd),
            ("Shrink the Boxes", "{", ("box_scale",), QSlider.SliderAction.SliderPageStepSub),
        ):
            add(text, partial(self._slide, names, step), key)
        add("Next Round of the Search", partial(lab.result.step, 1), ".")
        add("Previous Round of the Search", partial(lab.result.step, -1), ",")
        add("Take the Canvas's First Offer", partial(lab.notice.choose, 0), "Ctrl+Return")
        menu.addSeparator()
        add_side_views(menu, lab.side_view, "Explore")
        self._document.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        scene = self._document.scene
        for action in (self._pin, self._extend, *self._switches.values()):
            action.setEnabled(isinstance(scene.model, VersionSpace))
        self._switches["concept"].setEnabled(scene.origin is not None and not scene.is_regression)
        self._unprobe.setEnabled(scene.overlays.probe is not None)
        self._pin.setChecked(scene.overlays.pinned_C is not None)
        for name, action in self._switches.items():
            action.setChecked(getattr(scene.overlays, name))

    def _overlay(self, **changes: object) -> None:
        self._document.edit(lambda scene: edits.with_overlays(scene, **changes))

    def _switch(self, name: str) -> None:
        self._overlay(**{name: not getattr(self._document.scene.overlays, name)})

    def _switch_pin(self) -> None:
        scene = self._document.scene
        self._overlay(pinned_C=None if scene.overlays.pinned_C else scene.model.value("C"), compare=None)

    def _slide(self, names: tuple[str, ...], step: QSlider.SliderAction) -> None:
        for name in set(names) & set(self._document.scene.model.parameters):
            if not (slider := self._sliders[name]).isHidden():
                slider.slider.triggerAction(step)

    def _extend_volume(self) -> None:
        from vsvm_gui.ui.dialogs.extension import ExtensionDialog

        ExtensionDialog(self._bar.window(), self._document).open()
