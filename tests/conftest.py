import os
import tempfile
import threading

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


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
