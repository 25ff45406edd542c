"""However a command ends, it says so in one line."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from vsvm_gui import cli


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
def test_output_that_cannot_be_written():
    with Path("/dev/full").open("w") as full:
        code = "from vsvm_gui import cli; import vsvm_gui.commands.window as w;"
        code += "w.run = lambda arguments: print('figures'); raise SystemExit(cli.main([]))"
        done = subprocess.run([sys.executable, "-c", code], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "vsvm: Cannot write the output: No space left on device.\n")


def test_an_interrupt_while_a_command_loads(monkeypatch, capsys):
    monkeypatch.setattr(cli, "import_module", lambda name: signal.default_int_handler(signal.SIGINT, None))
    assert cli.main(["solve", "scene.vsvm"]) == 130
    assert capsys.readouterr().err == "vsvm: interrupted\n"


def test_an_interrupt_while_the_window_is_built():
    code = (
        "import signal; from vsvm_gui import cli; from vsvm_gui.ui.window import MainWindow;"
        "MainWindow.showEvent = lambda *_: signal.raise_signal(signal.SIGINT); cli.main()"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr.splitlines()[-1:]) == (130, ["vsvm: interrupted"])
    assert "Traceback" not in done.stderr


_SWALLOWING = """
import os, signal, sys
from pathlib import Path
from vsvm_gui import cli, files

def interrupt(*_):
    try:
        signal.raise_signal(signal.SIGINT)
    except BaseException:
        pass

os.fsync = interrupt
cli.import_module = lambda name: files.write_file(Path(sys.argv[1]), b"new")
cli.main()
"""


def test_an_interrupt_cannot_be_swallowed_and_leaves_the_old_file_alone(tmp_path):
    (old := tmp_path / "out.csv").write_text("old")
    done = subprocess.run([sys.executable, "-c", _SWALLOWING, old], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "vsvm: interrupted\n")
    assert [path.read_text() for path in tmp_path.glob("*") if path.is_file()] == ["old"]
