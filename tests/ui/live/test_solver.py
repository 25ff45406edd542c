import threading

from PySide6.QtCore import QObject

from tests.scenes import four_boxes
from vsvm_gui.picture.model import View
from vsvm_gui.scene.settings import VersionSpace
from vsvm_gui.ui.jobs import stop_all_jobs
from vsvm_gui.ui.live.passes import Quality
from vsvm_gui.ui.live.solver import LiveSolver


def test_the_pictures_of_a_first_launch_get_ever_better_and_a_new_request_outdates_them(qtbot, monkeypatch):
    compiled, parent, seen = threading.Event(), QObject(), []
    monkeypatch.setattr("vsvm_gui.ui.live.loader._warm_up", lambda solver: compiled.wait(300))
    live, scene = LiveSolver(parent), four_boxes(VersionSpace(kernel="linear", box_scale=0))
    live.shown.connect(lambda: live.outcome and seen.append(live.outcome.quality))
    live.loader.is_compiling = True
    try:
        live.follow(scene, View(scene.home, 12, 12), False)
        live.loader.start()
        qtbot.waitUntil(lambda: Quality.LITERAL in seen, timeout=300_000)
        assert not live.is_settled and not live.outcome.solutions.main.has_model
        compiled.set()
        qtbot.waitUntil(lambda: live.is_settled and live.loader.is_done, timeout=300_000)
        passes = [quality for quality in seen if quality is not Quality.SO_FAR]
        assert passes == [Quality.PLAIN_SVM, Quality.LITERAL, Quality.SKETCH, Quality.FINAL]
        live.restart()
        assert not live.is_settled
    finally:
        compiled.set()
        live.close()
        stop_all_jobs()
