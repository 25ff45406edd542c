import threading
import time

import pytest

from vsvm_gui.errors import SolverError
from vsvm_gui.solvers import parallel
from vsvm_gui.solvers.monitor import Progress, unmonitored
from vsvm_gui.solvers.parallel import in_parallel, side_by_side


@pytest.fixture(autouse=True)
def three_cores(monkeypatch):
    monkeypatch.setattr(parallel, "_spare_cores", threading.Semaphore(2))


def test_no_task_outlives_the_failure_of_another():
    began, ended = threading.Event(), threading.Event()

    def fail(monitor):
        began.wait(1)
        raise SolverError("failed")

    def endless(monitor):
        began.set()
        try:
            while True:
                time.sleep(0.05)
                monitor(Progress())
        finally:
            ended.set()

    with pytest.raises(SolverError):
        in_parallel({1: fail, 2: endless}, "", unmonitored)
    assert ended.is_set() == began.is_set()


def test_work_within_work_keeps_its_order_and_starts_no_more_threads_than_cores():
    counts = []

    def leaf(value):
        time.sleep(0.005)
        counts.append(sum(thread.name == "vsvm-helper" for thread in threading.enumerate()))
        return value

    def branch(first):
        return lambda monitor: side_by_side([lambda _, k=k: leaf(first + k) for k in range(4)], monitor)

    found = side_by_side([branch(first) for first in range(0, 24, 4)], unmonitored)
    assert [value for values in found for value in values] == list(range(24))
    assert max(counts[:6]) == 2
