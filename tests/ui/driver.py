"""Drives a MainWindow as a user would."""

from time import monotonic, sleep

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QAction, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from vsvm_gui.scene.presets import PRESETS
from vsvm_gui.ui.gallery.dialog import GalleryDialog
from vsvm_gui.ui.jobs import any_job_is_busy
from vsvm_gui.ui.teaching.lesson_list import LessonList

NO_KEYS = Qt.KeyboardModifier.NoModifier
LEFT = Qt.MouseButton.LeftButton


def wait_until(condition, seconds=300):
    deadline = monotonic() + seconds
    while not condition():
        assert monotonic() < deadline, "timed out"
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        sleep(0.002)


class Driver:
    def __init__(self, window):
        self.window, self.document, self.lab = window, window.document, window.lab
        self.canvas, self.live = window.lab.canvas, window.lab.live

    @property
    def scene(self):
        return self.document.scene

    @property
    def report(self):
        self.settle()
        return self.live.outcome.solutions.main.report

    def roles(self):
        self.settle()
        return {shape.role for shape in self.canvas.surface.shapes}

    def shape(self, role):
        self.settle()
        return next(shape for shape in self.canvas.surface.shapes if shape.role == role)

    def settle(self):
        QApplication.processEvents()
        wait_until(lambda: self.live.is_settled and not any_job_is_busy())

    def open(self, scene):
        self.document.open(scene, "Test")
        self.settle()

    def mouse(self, kind, place, keys=NO_KEYS):
        position = place if isinstance(place, QPointF) else self.canvas.position(*place)
        event_type, button, held = {
            "press": (QEvent.Type.MouseButtonPress, LEFT, LEFT),
            "double": (QEvent.Type.MouseButtonDblClick, LEFT, LEFT),
            "move": (QEvent.Type.MouseMove, Qt.MouseButton.NoButton, LEFT),
            "hover": (QEvent.Type.MouseMove, Qt.MouseButton.NoButton, Qt.MouseButton.NoButton),
            "release": (QEvent.Type.MouseButtonRelease, LEFT, Qt.MouseButton.NoButton),
        }[kind]
        viewport = self.canvas.viewport()
        QApplication.sendEvent(
            viewport, QMouseEvent(event_type, position, viewport.mapToGlobal(position), button, held, keys)
        )

    def click(self, place, keys=NO_KEYS):
        self.mouse("press", place, keys)
        self.mouse("release", place, keys)

    def drag(self, start, end, keys=NO_KEYS, steps=5):
        self.mouse("press", start, keys)
        for place in np.linspace(start, end, steps + 1)[1:]:
            self.mouse("move", place, keys)
        self.mouse("release", end, keys)

    def keys(self, *sequences):
        for sequence in sequences:
            self.window.activateWindow()
            wait_until(self.window.isActiveWindow, 10)
            self.canvas.setFocus()
            QTest.keySequence(self.canvas, QKeySequence(sequence))

    def action(self, text):
        for menu in self.window.findChildren(QMenu):
            menu.aboutToShow.emit()
        return next(
            a for a in self.window.findChildren(QAction) if a.text().replace("&", "").startswith(text)
        )

    def menu(self, text):
        action = self.action(text)
        assert action.isEnabled()
        action.trigger()

    def example(self, title):
        self.menu("Examples")
        gallery = self.dialog(GalleryDialog)
        gallery.list.setCurrentRow([preset.title for preset in PRESETS].index(title))
        QTest.mouseClick(gallery.open_button, LEFT)

    def lesson(self, number):
        self.menu("Choose a Lesson")
        lessons = self.dialog(LessonList)
        lessons.list.setCurrentRow(number - 1)
        QTest.mouseClick(lessons.start_button, LEFT)

    def choose(self, name, value):
        combo = self.lab.settings.choices[name]
        row = combo.findData(value)
        assert row >= 0
        combo.setCurrentIndex(row)
        combo.activated.emit(row)

    def type_value(self, name, text):
        field = self.lab.settings.sliders[name].field
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)

    def offer(self, text):
        self.settle()
        button = next(b for b in self.lab.notice.buttons if b.isVisible() and b.text().startswith(text))
        QTest.mouseClick(button, LEFT)

    def dialog(self, kind):
        def shown():
            return [dialog for dialog in self.window.findChildren(kind) if dialog.isVisible()]

        wait_until(shown, 60)
        return shown()[0]
