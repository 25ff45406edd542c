import gc

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tests.scenes import two_points
from tests.ui.driver import Driver
from vsvm_gui.ui.jobs import stop_all_jobs
from vsvm_gui.ui.window import MainWindow


@pytest.fixture(autouse=True)
def collect_on_the_gui_thread_only():
    """As in the application: a collection on a worker could destroy Qt objects there."""
    gc.disable()
    yield
    stop_all_jobs()
    gc.collect()
    gc.freeze()  # or each collection would go through all the libraries again
    gc.enable()


@pytest.fixture
def lab(qtbot):
    """A settled window on two points."""
    font = QApplication.font()
    window = MainWindow(two_points())
    window.resize(1280, 720)
    window.show()
    window.lab.live.loader.start()
    driver = Driver(window)
    driver.settle()
    yield driver
    window.document.open(two_points(), "Nothing to save")
    window.close()
    QApplication.processEvents()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.setFont(font)
