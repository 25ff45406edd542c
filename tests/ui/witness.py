"""Watches a window for work that vanishes unasked. It keeps its own books, and trusts no flag."""

import traceback

from msgspec.structs import replace

from vsvm_gui.scene.file import load_scene


def bare(scene):
    """Without what looking and selecting change."""
    return replace(scene, view=None, slice_through=None, overlays=replace(scene.overlays, bump=None))


def scenes_of(step):
    return [bare(step.scene), *(bare(each.scene) for each in (step.reveal, *step.outcomes) if each)]


def contents(steps):
    return [(step.draft, scenes_of(step)) for step in steps]


class Witness:
    def __init__(self, window):
        self._window, self._document = window, window.document
        self._safe = self._last = self._document.scene  # `_safe` is on disk, or can be had again
        self._was_played = False
        self._replaced, self._steps, self._safe_lessons, self._editor = [], (), [], None
        self._forms = set()
        self.was_asked = False  # and answered so that something may go
        self._document.opened.connect(self._note_opening)
        self._document.changed.connect(self._note_change)
        window.files.written.connect(self._note_writing)
        window.lessons.changed.connect(self._note_lesson)

    @property
    def steps(self):
        editor = self._window.lessons.editor
        return editor.draft().steps if editor and editor.is_open else ()

    @property
    def own_scene(self):
        """The scene on the canvas, if it is the user's work and nothing else holds it."""
        scene = self._document.scene
        return None if scene == self._safe or self._was_played or self._is_in_a_step(scene) else scene

    @property
    def is_lesson_safe(self):
        return not self.steps or contents(self.steps) in self._safe_lessons

    def check(self):
        """After each action. One action changes one step at most, and removes none."""
        before, self._steps = self._steps, self.steps
        if (editor := self._window.lessons.editor) and not self._editor:
            self._editor = editor
            editor.saved.connect(self.note_lesson_is_safe)
        is_another = self._steps and not set(editor.forms) & self._forms
        if is_another and any(typed for step in self._steps for typed in step.draft.step.values()):
            self.note_lesson_is_safe()  # it was opened, as a step that is added has no words yet
        self._forms = set(editor.forms if editor else ())
        replaced, self._replaced = self._replaced, []
        was_asked, self.was_asked = self.was_asked, False
        if self._is_in(self._document.scene, before) and len(self._steps) < len(before):
            self._safe = self._document.scene  # what a step has left behind
        if was_asked:
            return
        for scene, where in replaced:
            assert self._is_in_a_step(scene) or scene in self._document.past, f"edits vanished:\n{where}"
        then, now = contents(before), contents(self._steps)
        is_kept = sum(step not in now for step in then) <= 1 and len(now) >= len(then)
        assert is_kept or then in self._safe_lessons, "a lesson's steps vanished"

    def note_lesson_is_safe(self, *_):
        """It has just been saved, or opened."""
        self._safe_lessons.append(contents(self.steps))

    def _is_in_a_step(self, scene):
        return self._is_in(scene, self.steps)

    def _is_in(self, scene, steps):
        return any(bare(scene) in scenes_of(step) for step in steps)

    def _note_opening(self):
        if self._last != self._safe and not self._was_played and not self._is_in(self._last, self._steps):
            self._replaced.append((self._last, "".join(traceback.format_stack(limit=12))))
        self._last, self._was_played = self._document.scene, self._window.lessons.lesson is not None
        self._safe = self._last

    def _note_change(self):
        self._last = self._document.scene

    def _note_writing(self, path):
        if path == self._document.path and bare(load_scene(path)) == bare(self._document.scene):
            self._safe = self._document.scene

    def _note_lesson(self):
        """A lesson invites changes, and replaces them. What follows its end is the user's own again."""
        if self._was_played:
            self._safe = self._last
        self._was_played = self._window.lessons.lesson is not None
