import os
import runpy
import stat
import tempfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="these are POSIX permissions")


@pytest.fixture
def caches(pytestconfig, monkeypatch, tmp_path):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return runpy.run_path(str(pytestconfig.rootpath / "packaging" / "launcher" / "caches.py"))


@pytest.fixture
def without_home(caches, tmp_path):
    """Where the cache should then go. Not even root can make a folder inside a file."""
    (tmp_path / "file").touch()
    os.environ["VSVM_HOME"] = str(tmp_path / "file")
    return tmp_path / f"vsvm-lab-{os.getuid()}"


def test_without_a_home_each_launch_finds_the_same_private_folder(caches, without_home):
    assert caches["cache_root"]() == caches["cache_root"]() == without_home
    assert stat.S_IMODE(without_home.stat().st_mode) == 0o700


@pytest.mark.parametrize("fault", ["shared", "link", "another's"])
def test_a_folder_that_others_could_have_filled_is_passed_over(caches, without_home, monkeypatch, fault):
    if fault == "link":
        without_home.symlink_to(tempfile.mkdtemp())
    elif fault == "shared":
        without_home.mkdir()
        without_home.chmod(0o777)
    else:
        other = os.getuid() + 1
        monkeypatch.setattr(os, "getuid", lambda: other)
        without_home = without_home.with_name(f"vsvm-lab-{other}")
        without_home.mkdir(mode=0o700)
    root = caches["cache_root"]()
    assert root.resolve() != without_home.resolve()
    assert stat.S_IMODE(root.stat().st_mode) == 0o700


@pytest.mark.parametrize(("found", "is_used"), [({"found": ["X86_V3"]}, True), ({}, False)])
def test_the_bundled_machine_code_is_asked_for_only_where_it_can_run(caches, monkeypatch, found, is_used):
    os.environ.pop("NUMBA_CACHE_DIR", None)
    monkeypatch.setattr("numpy.show_config", lambda mode: {"SIMD Extensions": found})
    caches["prepare_caches"]()
    assert Path(os.environ["NUMBA_CACHE_DIR"]).is_relative_to(os.environ["VSVM_HOME"])
    assert ("NUMBA_CPU_NAME" in os.environ) == is_used


def test_a_cache_folder_of_the_users_choice_is_kept(caches):
    os.environ["NUMBA_CACHE_DIR"] = "chosen"
    caches["prepare_caches"]()
    assert os.environ["NUMBA_CACHE_DIR"] == "chosen"
