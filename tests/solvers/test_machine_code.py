import importlib
import logging
import os
import shutil
import sys

import numba
import pytest

from vsvm_gui.solvers import machine_code

HEADER = "from vsvm_gui.solvers.compiled import entry, inner\n"
MODULES = {
    "__init__": "",
    "constants": "STEP = 1\n",
    "callee": HEADER + "from . import constants\n@inner\ndef step(x):\n    return x + constants.STEP\n",
    "caller": HEADER + "from toy.callee import step\n@entry\ndef twice(x):\n    return step(step(x))\n",
    "unrelated": "",
}


def forget_toy():
    for name in [name for name in sys.modules if name.partition(".")[0] == "toy"]:
        del sys.modules[name]
    importlib.invalidate_caches()


@pytest.fixture
def toy(tmp_path, monkeypatch):
    package = tmp_path / "checkout" / "toy"
    package.mkdir(parents=True)
    for name, text in MODULES.items():
        (package / f"{name}.py").write_text(text)
    monkeypatch.syspath_prepend(package.parent)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    with monkeypatch.context() as patch:
        patch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
        numba.config.reload_config()
        yield package
    numba.config.reload_config()
    forget_toy()


@pytest.fixture
def launch(toy, caplog):
    """Imports the toy afresh. Gives its answer, and whether that had to be compiled."""
    caplog.set_level(logging.INFO, machine_code.__name__)

    def launch():
        forget_toy()
        caplog.clear()
        return importlib.import_module("toy.caller").twice(0), bool(caplog.records)

    return launch


def test_only_an_edit_that_the_code_depends_on_compiles_it_again(toy, launch, tmp_path, monkeypatch):
    assert launch() == (2, True)
    assert len(list((tmp_path / "cache").rglob("*.nbc"))) == 2
    (toy / "unrelated.py").write_text("x = 1")
    other = shutil.copytree(toy, tmp_path / "other" / "toy", copy_function=shutil.copyfile)
    monkeypatch.syspath_prepend(other.parent)
    assert launch() == (2, False)
    (other / "constants.py").write_text("STEP = 5\n")
    assert launch() == (10, True)
    monkeypatch.syspath_prepend(toy.parent)
    assert launch() == (2, False)


def test_an_edit_after_the_import_does_not_mislabel_the_code(toy, launch):
    old = importlib.import_module("toy.caller")
    (toy / "constants.py").write_text("STEP = 5\n")
    assert old.twice(0) == 2
    assert launch() == (10, True)


def test_damaged_files_are_replaced(launch):
    launch()
    emptied, altered = machine_code.cache_folder().iterdir()
    emptied.write_bytes(b"")
    altered.write_bytes(altered.read_bytes()[:-9] + b"x" * 9)
    assert launch() == (2, True)
    assert launch() == (2, False)


def test_an_unusable_folder_only_costs_time(launch, tmp_path):
    (tmp_path / "cache").touch()
    assert launch() == (2, True)


def test_a_bundle_uses_the_code_that_it_brings(launch, tmp_path, monkeypatch):
    launch()
    monkeypatch.setattr(machine_code, "PRECOMPILED", machine_code.cache_folder().rename(tmp_path / "brought"))
    assert launch() == (2, False)


def test_the_files_used_longest_ago_make_room(launch, monkeypatch):
    folder = machine_code.cache_folder()
    folder.mkdir(parents=True)
    for age in range(3):
        (folder / f"old{age}.nbc").write_bytes(bytes(100))
        os.utime(folder / f"old{age}.nbc", (0, 1000 - age))
    monkeypatch.setattr(machine_code, "MAX_BYTES", 250)
    launch()
    assert sorted(path.stem for path in folder.glob("old*")) == ["old0", "old1"]


def test_python_cannot_call_what_has_no_wrapper(launch):
    launch()
    with pytest.raises(TypeError, match="step can be called only from compiled code"):
        sys.modules["toy.callee"].step(0)
