"""The scene on the canvas is one of a step's own, so whatever is done to it is done to the step."""

from dataclasses import dataclass
from typing import cast, get_args

from PySide6.QtCore import QObject, Signal

from vsvm_gui.scene.lessons import Outcome
from vsvm_gui.scene.lessons.file import SideView
from vsvm_gui.ui.teaching.authoring.fields import SceneField
from vsvm_gui.ui.teaching.authoring.step_form import StepForm
from vsvm_gui.ui.teaching.stage import Stage


@dataclass(frozen=True)
class _Shown:
    """A step that is only looked at stays exactly as it was."""

    state: object
    held: Outcome | None
    side_view: SideView | None


class CanvasLink(QObject):
    changed = Signal()  # another field is on the canvas, or none

    def __init__(self, stage: Stage, parent: QObject) -> None:
        super().__init__(parent)
        self._stage, self._document = stage, stage.lab.document
        self.form: StepForm | None = None
        self.field: SceneField | None = None
        self._shown: _Shown | None = None
        self._document.leaving.connect(self.let_go)

    def show(self, form: StepForm, field: SceneField) -> bool:
        """A field that is empty starts from the scene that comes before it."""
        if field is self.field:
            return True
        self.keep()
        start = field.held or form.reveal.held or form.scene.held
        assert start
        if not self._stage.set(start.scene, _name(form, field), form.side_view, field.past):
            return False
        field.hold(start.scene)
        self._link(form, field, _Shown(self._state, field.held, form.side_view))
        return True

    def adopt(self, form: StepForm, field: SceneField) -> bool:
        """The scene that is on the canvas becomes this field's. Undo brings back the one that it had."""
        scene = self._document.scene
        # A lesson file has no place for these.
        has_more = scene.panels or (scene.homework and (scene.homework.name or scene.homework.answer))
        if has_more and not self._stage.files.may_discard():
            return False
        self.let_go()
        is_new = field.held is None or field.held.scene == self._stage.present()[0]
        past = (*field.past, field.held.scene) if field.held and not is_new else self._document.past
        self._document.stage(_name(form, field), past)
        self._link(form, field, None)
        self.keep()
        return True

    def keep(self) -> None:
        """Bring the step up to date with the canvas."""
        form, field, shown = self.form, self.field, self._shown
        if form is None or field is None:
            return
        field.past = self._document.past
        if shown and shown.state == self._state:
            field.held, form.side_view = shown.held, shown.side_view
            return
        scene, beside = self._stage.present()
        field.hold(scene)
        form.side_view = cast(SideView, beside) if beside in get_args(SideView) else None

    def let_go(self) -> None:
        if field := self.field:
            self.keep()
            self.form = self.field = None
            field.show_state(False)
            self.changed.emit()

    @property
    def _state(self) -> object:
        return self._document.sliced, self._stage.lab.canvas.wanted, self._stage.beside

    def _link(self, form: StepForm, field: SceneField, shown: _Shown | None) -> None:
        self.form, self.field, self._shown = form, field, shown
        field.show_state(True)
        self.changed.emit()


def _name(form: StepForm, field: SceneField) -> str:
    return "Lesson step" if field is form.scene else f"Lesson step: {field.name}"
