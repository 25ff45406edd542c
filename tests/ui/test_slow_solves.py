import threading

import pytest

from tests.scenes import four_boxes, overlapping_boxes
from tests.ui.driver import wait_until
from vsvm_gui.scene.settings import Minimax
from vsvm_gui.solution.methods import interval
from vsvm_gui.solvers.monitor import Progress


@pytest.fixture
def gate():
    """Holds a worker, which goes on calling its monitor, until it is set."""
    event = threading.Event()

    def hold(monitor):
        while not event.wait(0.02):
            monitor(Progress())

    event.hold = hold
    yield event
    event.set()


def test_a_slow_solve_is_drawn_while_it_improves_but_is_no_result(lab, gate, monkeypatch):
    def slowly(*arguments, monitor, **options):
        result = solve(*arguments, **options)
        monitor(Progress(partial=result))
        gate.hold(monitor)
        return result

    solve, live = interval.solve_interval, lab.lab.live
    monkeypatch.setattr(interval, "solve_interval", slowly)
    lab.document.open(four_boxes(Minimax()), "Test")
    wait_until(lambda: live.outcome and "Still improving" in live.outcome.solutions.main.report.headline)
    assert {"boundary", "worst"} <= {shape.role for shape in live.outcome.layer.shapes}
    assert live.final_solution is None
    gate.set()
    wait_until(lambda: live.is_settled)
    assert live.final_solution.report.status == "optimal"


def test_the_picture_does_not_wait_for_the_offer_to_shrink(lab, gate, monkeypatch):
    def slowly(*arguments):
        gate.hold(next(filter(callable, reversed(arguments))))
        return 0.25

    live = lab.lab.live
    monkeypatch.setattr(interval, "largest_separating_scale", slowly)
    lab.document.open(overlapping_boxes(Minimax()), "Test")
    wait_until(lambda: live.final_solution is not None and live.final_solution.report.status == "constant")
    assert not live.final_solution.report.offers
    gate.set()
    wait_until(lambda: live.is_settled)
    assert [offer.text for offer in live.final_solution.report.offers] == ["Shrink the boxes to 25%"]
