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
def test_the_bundled_machine_code_is_used_only_where_it_can_run(
    caches, monkeypatch, tmp_path, found, is_used
):
    (tmp_path / "build-id").write_text("1.0-abc")
    (tmp_path / "precompiled").mkdir()
    (tmp_path / "precompiled" / "vote.nbi").touch(mode=0o444)
    monkeypatch.setattr("numpy.show_config", lambda mode: {"SIMD Extensions": found})
    caches["prepare_caches"](tmp_path)
    copy = Path(os.environ["NUMBA_CACHE_DIR"], "vote.nbi")
    assert copy.is_relative_to(Path(os.environ["VSVM_HOME"], "cache", "1.0-abc"))
    assert copy.exists() == ("NUMBA_CPU_NAME" in os.environ) == is_used
    assert not is_used or copy.stat().st_mode & stat.S_IWUSR
