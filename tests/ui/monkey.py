"""A seeded monkey at the window. A long run: python -m tests.ui.monkey 20000"""

import faulthandler
import os
import random
import shutil
import sys
import tempfile
import threading
from collections import Counter
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from time import monotonic

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QMenu

from tests.scene.test_without_a_plane import HEIGHT, LEAF, SOIL, scene_of
from tests.scenes import many_features, orchard
from tests.ui.driver import NO_KEYS, Driver, wait_until
from tests.ui.poking import answer_questions, controls_in, poke
from tests.ui.witness import Witness, contents
from vsvm_gui.errors import InputError, SolverError
from vsvm_gui.export.figure import export_figure
from vsvm_gui.scene import edits
from vsvm_gui.scene.edits.locks import breaks
from vsvm_gui.scene.figure import FigureSettings
from vsvm_gui.scene.file import load_scene, save_scene, scene_to_json
from vsvm_gui.scene.lessons import bundled_lessons, load_lesson
from vsvm_gui.scene.presets import PRESETS, opening_scene
from vsvm_gui.scene.samples_csv import samples_csv
from vsvm_gui.scene.settings import Svm
from vsvm_gui.scene.sharing import shared
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solvers.monitor import unmonitored
from vsvm_gui.ui.canvas.text_dialog import TextDialog
from vsvm_gui.ui.dialogs.forms import EditDialog
from vsvm_gui.ui.features.apply_dialog import ApplyDialog
from vsvm_gui.ui.jobs import Job, any_job_is_busy
from vsvm_gui.ui.live.passes import draw
from vsvm_gui.ui.saving.recovery import Recovery
from vsvm_gui.ui.teaching.homework.dialog import ExerciseDialog
from vsvm_gui.ui.window import MainWindow

KEYS = [
    *"PPBBRSSEQQHWI123LNFVKMTDYUGJ[]{}.,",
    *(
        "Space",
        "Del",
        "Esc",
        "Up",
        "Shift+T",
        "Right",
        "Left",
        "Ctrl+A",
        "Ctrl+C",
        "Ctrl+X",
        "Ctrl+D",
        "Ctrl+=",
        "Ctrl+-",
        "Ctrl+0",
        "Ctrl+0",
    ),
    *("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+T", "Ctrl+K", "Ctrl+L", "Ctrl+F", "F9", "Ctrl+Return"),
]
MENUS = ["New Class", "Clear All", "The Set Z", "Volume", "Dark Theme", "Presenter Mode", "Duplicate"]
# Every other menu entry is found in the menus. These would end the run, or do what it does by itself.
SPARED = ("Quit", "Save", "Open", "Paste", "Guide", "Keyboard Shortcuts", "About")
MODIFIERS = [NO_KEYS] * 4 + [Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier]
WEIGHTS = {
    "click": 22, "drag": 22, "key": 24, "choose": 10, "slide": 10, "interrupted_drag": 2, "menu": 2,
    "pause": 5, "check": 1, "open": 0.8, "dialog": 0.4, "export": 0.3, "close": 0.3,
    "any_entry": 3, "any_control": 8, "table": 0.3, "annotate": 0.5,
    "author": 10, "exercise": 0.5, "homework": 2, "lesson": 0.5, "save": 0.5, "reopen": 0.4, "kill": 0.3,
}  # fmt: skip
# Copying doubles the samples; past this the run would measure only the solvers' patience.
MOST_SAMPLES = 150


class Monkey:
    def __init__(self, seed, folder):
        self.rng, self.folder, self.done = random.Random(seed), folder, Counter()
        self.exports = Job()
        self.answerer = QTimer(interval=20)
        self.goes_ahead = False
        self.answer_rng = random.Random(seed)  # its own, as the timer's moments differ from run to run
        self.answerer.timeout.connect(self.answer)
        self.answerer.start()
        self.launch()

    def launch(self):
        self.start = opening_scene()
        window = MainWindow(self.start)
        window.resize(900, 560)
        window.show()
        window.lab.live.loader.start()
        self.lab, self.witness = Driver(window), Witness(window)
        window.document.opened.connect(self.start_afresh)
        wait_until(lambda: window.lab.live.loader.is_done)

    def run(self, count, after_each=lambda: None):
        for _ in range(count):
            (name,) = self.rng.choices(list(WEIGHTS), list(WEIGHTS.values()))
            getattr(self, "open" if len(self.lab.scene.samples) > MOST_SAMPLES else name)()
            QApplication.processEvents()
            self.work_the_dialogs()
            self.witness.check()
            self.start = None if self.witness.steps else self.start  # Swap In changes the past
            self.done[name] += 1
            after_each()
        self.check()
        self.undo_everything()
        self.shut()
        self.answerer.stop()

    def answer(self):
        if answer_questions(self.answer_rng, self.folder, goes_ahead=self.goes_ahead):
            self.witness.was_asked = True

    @contextmanager
    def going_ahead(self):
        self.goes_ahead = True
        yield
        self.goes_ahead = False

    def start_afresh(self):
        """A lesson's step comes with a past of its own, and a pending choice is no undo step."""
        is_pending = any(choice.pending for choice in self.lab.scene.automatic)
        self.start = None if self.lab.document.can_undo or is_pending else self.lab.scene

    def place(self):
        canvas, samples = self.lab.canvas, self.lab.scene.samples
        if len(grips := canvas.hits.grips) and self.rng.random() < 0.3:
            position = canvas.position(*self.rng.choice([*grips, grips[:2].mean(axis=0)]))
            if canvas.rect().toRectF().contains(position):
                return position
        if samples and self.rng.random() < 0.35:
            sample = self.rng.choice(samples)
            position = canvas.position(np.mean(sample.x), np.mean(sample.y))
            if canvas.rect().toRectF().contains(position):
                return position
        return QPointF(self.rng.uniform(0, canvas.width()), self.rng.uniform(0, canvas.height()))

    def click(self):
        place, keys = self.place(), self.rng.choice(MODIFIERS)
        self.lab.click(place, keys)
        self.lab.mouse("hover", place)

    def drag(self, midway=QApplication.processEvents):
        place, keys = self.place(), self.rng.choice(MODIFIERS)
        self.lab.mouse("press", place, keys)
        for _ in range(3):
            place = place + QPointF(self.rng.gauss(0, 30), self.rng.gauss(0, 30))
            self.lab.mouse("move", place, keys)
            midway()
        self.lab.mouse("release", place, keys)

    def interrupted_drag(self):
        self.drag(self.key)

    def key(self):
        self.lab.keys(self.rng.choice(KEYS))

    def menu(self):
        self.lab.action(self.rng.choice(MENUS)).trigger()

    def choose(self):
        name, combo = self.rng.choice(list(self.lab.lab.settings.choices.items()))
        if combo.count():
            self.lab.choose(name, combo.itemData(self.rng.randrange(combo.count())))
        if self.rng.random() < 0.2 and not self.lab.lab.settings.set_aside.isHidden():
            self.lab.lab.settings.set_aside.click()

    def slide(self):
        slider = self.rng.choice(
            [s.slider for s in self.lab.lab.settings.sliders.values() if not s.isHidden()]
        )
        slider.setSliderDown(True)
        for _ in range(2):
            slider.setSliderPosition(
                self.rng.choice([0, slider.maximum(), *self.rng.sample(range(slider.maximum()), 3)])
            )
            QApplication.processEvents()
        slider.setSliderDown(False)

    def pause(self):
        until = monotonic() + self.rng.uniform(0, 0.15)
        wait_until(lambda: monotonic() > until)

    def _by_score(self):
        features = self.rng.choice([None, None, (HEIGHT,), (SOIL, LEAF), (HEIGHT, SOIL)])
        return (
            scene_of(features, Svm()) if features else many_features(Svm(), self.rng.choice([2, 3]), rows=30)
        )

    def open(self):
        self.undo_everything()
        scene = self.rng.choice([*(preset.scene for preset in PRESETS), *[orchard, self._by_score] * 4])()
        self.start = edits.changed(scene, samples=scene.samples[:: 1 + len(scene.samples) // 80])
        path = self.folder / "opened.vsvm"
        save_scene(self.start, path)
        self.lab.document.path = None
        with self.going_ahead():
            self.lab.window.files.open(path)
            wait_until(lambda: self.lab.document.path == path)

    def author(self):
        lessons = self.lab.window.lessons
        if not (lessons.editor and lessons.editor.isVisible()):
            lessons.edit() if lessons.lesson else lessons.write()
            return
        editor, luck = lessons.editor, self.rng.random()
        if luck < 0.15 or not editor.forms:
            editor.buttons["Add Step"].click()
            self.witness.check()
            if editor.form and self.rng.random() < 0.8:
                editor.form.title.setText("A step")
                editor.form.text.setPlainText("Its words.")
        elif luck < 0.35:
            editor.steps.setCurrentRow(self.rng.randrange(editor.steps.count()))
        elif luck < 0.45:
            editor.form.setCurrentIndex(self.rng.randrange(editor.form.count()))
        else:
            poke(self.rng.choice(controls_in(editor)), self.rng)

    def lesson(self):
        self.lab.window.lessons.start(self.rng.choice(bundled_lessons()))

    def exercise(self):
        self.lab.action("Exercise").trigger()
        dialog = self.lab.dialog(ExerciseDialog)
        dialog.question.setText("Why?")
        for box in dialog.open_boxes.values():
            box.setChecked(self.rng.random() < 0.8)

    def homework(self):
        """Whatever the window lets a student do, the marker finds within the locks."""
        window, document = self.lab.window, self.lab.document
        if controls := controls_in(window.task):
            poke(self.rng.choice(controls), self.rng)
        same = takewhile(lambda scene: scene.locked == document.scene.locked, reversed(document.past))
        if not document.is_staged and (earlier := list(same)):
            exercise, handed_in = shared(earlier[-1]), shared(document.scene)
            assert not [name for name in exercise.locked if breaks(name, exercise, handed_in)]
            self.done["held against its locks"] += bool(exercise.locked)

    def save(self):
        self.lab.window.files.save()

    def reopen(self):
        """Whatever was saved opens again."""
        if paths := sorted(self.folder.glob("saved-*")):
            path = self.rng.choice(paths)
            (load_scene if path.suffix == ".vsvm" else load_lesson)(path)
            self.lab.window.files.open(path)
            until = monotonic() + 1
            wait_until(lambda: monotonic() > until or not any_job_is_busy())

    def kill(self):
        """The autosaves are left as a killed lab leaves them, and the next one must bring everything back."""
        window, until = self.lab.window, monotonic() + 2.5
        wait_until(lambda: monotonic() > until)
        wait_until(lambda: not window.autosave._job.is_busy)
        self.witness.check()
        scene, steps = self.witness.own_scene, self.witness.steps
        is_lesson_safe = self.witness.is_lesson_safe
        for path in window.autosave.folder.glob(f"{window.autosave.path('.x').stem}.vsvm*"):
            shutil.copy(path, path.with_stem("killed"))
        self.shut()
        self.launch()
        self.answerer.stop()
        Recovery(self.lab.window, self.lab.window.autosave, None).offer_unsaved_work()
        if box := QApplication.activeModalWidget():
            box.defaultButton().click()
        self.answerer.start()
        assert scene is None or self.lab.scene == scene, "a kill lost the scene"
        assert is_lesson_safe or contents(self.witness.steps) == contents(steps), "a kill lost the lesson"
        self.done["recovered"] += bool(box)

    def any_entry(self):
        menus = self.lab.window.menuBar().findChildren(QMenu)
        for menu in menus:
            menu.aboutToShow.emit()
        entries = [
            a for menu in menus for a in menu.actions() if a.text() and a.isEnabled() and a.isVisible()
        ]
        action = self.rng.choice([a for a in entries if not a.isSeparator() and not a.menu()])
        if not action.text().replace("&", "").startswith(SPARED) and not action.text().endswith(
            (".vsvm", ".vsvmlesson")
        ):
            action.trigger()

    def any_control(self):
        """Of the side panel, a side view, a lesson, the editor, an exercise or the Study tab."""
        if controls := controls_in(self.lab.window.centralWidget()):
            poke(self.rng.choice(controls), self.rng)
        if self.rng.random() < 0.5:
            self.lab.window.tabs.show_lab()

    def annotate(self):
        self.lab.keys("X")
        self.click()
        self.work_the_dialogs()
        self.lab.keys("S")

    def table(self):
        """Imported, or answered by the model."""
        path, window = self.folder / "table.csv", self.lab.window
        path.write_bytes(samples_csv(self.rng.choice([orchard(), self.lab.scene]), {}))
        if self.rng.random() < 0.5:
            window.files.open(path)
        else:
            ApplyDialog(window, window.document, window.lab.live.cache, path).open()
        until = monotonic() + 1
        wait_until(lambda: monotonic() > until or not any_job_is_busy())

    def work_the_dialogs(self):
        """Whatever has opened is poked at, and then accepted or dismissed."""
        for _ in range(self.rng.randint(1, 8)):
            if (dialog := self.open_dialog()) and (controls := controls_in(dialog)):
                poke(self.rng.choice(controls), self.rng)
                self.done["in a dialog"] += 1
                QApplication.processEvents()
        if (dialog := self.open_dialog()) and isinstance(dialog, EditDialog | TextDialog):
            dialog.accept()
        while dialog := self.open_dialog():
            dialog.reject()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def open_dialog(self):
        self.answer()
        return next((d for d in reversed(self.lab.window.findChildren(QDialog)) if d.isVisible()), None)

    def dialog(self):
        """Opened, and shut again while its work is under way."""
        action = self.lab.action(
            self.rng.choice(["Export Figure", "Examples", "Extend the Volume", "Add Sample"])
        )
        if action.isEnabled():
            action.trigger()
            dialog = self.lab.dialog(QDialog)
            self.pause()
            dialog.reject()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def export(self):
        scene = edits.changed(self.lab.canvas.framed_scene(), figure=FigureSettings(dpi=50))
        if not scene.model.is_long_search and not scene.overlays.compare:
            path, cache = (
                self.folder / f"figure.{self.rng.choice(['png', 'svg', 'pdf'])}",
                self.lab.live.cache,
            )
            self.exports.start(lambda monitor: export_figure(scene, path, cache, monitor), interrupt=False)

    def close(self):
        self.undo_everything()
        self.shut()
        self.launch()

    def shut(self):
        window = self.lab.window
        self.click()
        self.work_the_dialogs()
        self.witness.check()
        has_work = self.witness.own_scene or not self.witness.is_lesson_safe
        with self.going_ahead():
            assert window.close()
        assert self.witness.was_asked or not has_work, "the window closed over unsaved work"
        assert not [thread for thread in threading.enumerate() if thread.name == "vsvm-job"]
        QApplication.processEvents()
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def undo_everything(self):
        while self.lab.document.can_undo:
            self.lab.document.undo()
        assert self.start in (None, self.lab.scene), (self.start, self.lab.scene)
        self.witness.check()

    def check(self):
        """The settled picture equals a fresh solve of the scene."""
        lab = self.lab
        lab.window.tabs.show_lab()
        if lab.lab.search.progress:
            lab.lab.search.cancel()
        lab.settle()
        shown = lab.live.outcome
        assert shown.request == type(shown.request).of(lab.document.sliced, lab.canvas.device_view)
        if any(
            each and each.problem.scene.model.is_long_search
            for each in (shown.solutions.main, shown.solutions.second)
        ):
            return
        try:
            fresh = draw(shown.request, SolutionCache(), None, unmonitored)
        except (InputError, SolverError) as error:
            self.done[f"refused: {str(error)[:60]}"] += 1
            assert shown.solutions.main.report.status == "failed"
            return
        reports = shown.solutions.main.report, fresh.solutions.main.report
        assert reports[0] == reports[1], (*reports, scene_to_json(lab.scene))
        np.testing.assert_equal(
            [vars(shape) for shape in shown.layer.shapes], [vars(s) for s in fresh.layer.shapes]
        )


def main(count, seed=0):
    from vsvm_gui.ui.application import Application

    errors = []
    sys.excepthook = lambda *error: (errors.append(error), sys.__excepthook__(*error))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["VSVM_HOME"] = folder
        application = Application()
        application.window.close()
        monkey = Monkey(seed, Path(folder))
        monkey.run(count, lambda: faulthandler.dump_traceback_later(300, exit=True))
    print(f"{count:,} actions, {len(errors)} exceptions:", dict(monkey.done))
    return bool(errors)


if __name__ == "__main__":
    raise SystemExit(main(*map(int, sys.argv[1:])))
