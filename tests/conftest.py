import os
import signal
import tempfile
import threading

import pytest

from vsvm_gui.solvers.version_space.starts import Starts

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def private_state(tmp_path_factory, monkeypatch):
    """Preferences, autosaves and logs go to a folder of the test's own."""
    # `mktemp` would list thousands of earlier folders to number each new one.
    monkeypatch.setenv("VSVM_HOME", tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))


@pytest.fixture(autouse=True)
def no_leaked_job():
    yield
    jobs = [thread for thread in threading.enumerate() if thread.name == "vsvm-job"]
    for thread in jobs:
        thread.join(30)
    assert not any(thread.is_alive() for thread in jobs)


@pytest.fixture
def is_remembered(monkeypatch):
    """For each query that asks for a start from an earlier map, whether it gets one."""
    found, of = [], Starts.of

    def watched(*arguments):
        memory = of(*arguments)
        found.extend(memory.shares[memory.rows, -1] != 0)
        return memory

    monkeypatch.setattr(Starts, "of", watched)
    return found
