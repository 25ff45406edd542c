import os
import stat

import pytest

from vsvm_gui.errors import InputError
from vsvm_gui.files import check_outputs, write_file

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and permissions")


def test_an_input_is_known_under_any_of_its_names(tmp_path):
    (table := tmp_path / "New.csv").write_text("x")
    (alias := tmp_path / "other.csv").hardlink_to(table)
    with pytest.raises(InputError, match="would overwrite"):
        check_outputs([alias], [table])


def test_two_new_outputs_must_differ_in_more_than_case(tmp_path):
    with pytest.raises(InputError, match="would overwrite"):
        check_outputs([tmp_path / "a.csv", None, tmp_path / "A.csv"], [])


@pytest.mark.parametrize(("name", "cause"), [("", "is a folder"), ("no/a", "no folder"), ("a" * 300, "")])
def test_an_output_that_would_fail_is_refused_first(tmp_path, name, cause):
    with pytest.raises(InputError, match=f"Cannot write .*{cause}"):
        check_outputs([tmp_path / name], [])


def test_checking_writes_nothing(tmp_path):
    (folder := tmp_path / "out").mkdir()
    (old := folder / "old.csv").write_text("x")
    check_outputs([old, folder / "new.csv"], [])
    assert [(path, path.read_text()) for path in folder.iterdir()] == [(old, "x")]


@posix
def test_a_private_file_is_never_readable_by_others(tmp_path, monkeypatch):
    modes, path = [], tmp_path / "mine"
    monkeypatch.setattr(os, "fsync", lambda file: modes.append(stat.S_IMODE(os.fstat(file).st_mode)))
    write_file(path, b"first", private=True)
    write_file(path, b"second")
    assert [*modes, stat.S_IMODE(path.stat().st_mode)] == [0o600] * 3
    path.chmod(0o664)
    write_file(path, b"third")
    assert stat.S_IMODE(path.stat().st_mode) == 0o664
