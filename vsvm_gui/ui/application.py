"""Starting the application."""

import gc
import signal
import sys
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from vsvm_gui.scene.presets import opening_scene
from vsvm_gui.ui.saving.recovery import Recovery, start_log
from vsvm_gui.ui.window import MainWindow

_COLLECT_EVERY_MS = 500
_FULL_COLLECTION_EVERY = 20


class Application(QApplication):
    def __init__(self) -> None:
        # macOS takes any argument that Qt was not given for a file to open.
        super().__init__(sys.argv)
        self.setApplicationName("VSVM Lab")
        self.setDesktopFileName("vsvm-lab")
        self.setStyle("Fusion")
        self.setWindowIcon(QIcon(str(files("vsvm_gui.resources") / "icons" / "vsvm.png")))
        # A worker then hands the GIL back within a fraction of a frame.
        sys.setswitchinterval(0.0005)
        # The collector could destroy Qt objects on a worker, so it runs only from this timer.
        gc.disable()
        self._collections = 0
        self.is_interrupted = False
        self._collector = QTimer(self, interval=_COLLECT_EVERY_MS)
        self._collector.timeout.connect(self._collect)
        self._collector.start()
        self.window = MainWindow(opening_scene())
        self.recovery = Recovery(self.window, self.window.autosave, start_log())

    def open_window(self, path: Path | None) -> None:
        self.window.show()
        self.processEvents()
        self.window.lab.live.loader.start()
        if path:
            self.window.files.open(path)

    def interrupt(self) -> None:
        self.is_interrupted = self.window.close()
        if self.is_interrupted:
            self.exit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):  # how macOS hands over a double-clicked file
            self.window.files.open(Path(event.file()))
            return True
        return super().event(event)

    def _collect(self) -> None:
        self._collections += 1
        gc.collect(1 if self._collections % _FULL_COLLECTION_EVERY else 2)


def run(path: Path | None) -> None:
    application = Application()
    sys.excepthook = application.recovery.report
    application.open_window(path)
    application.window.autosave.check()
    application.recovery.offer_unsaved_work()
    # From here on there may be something to lose, so Ctrl-C asks as Quit does.
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, application.interrupt))
    application.exec()
    if application.is_interrupted:
        raise KeyboardInterrupt
