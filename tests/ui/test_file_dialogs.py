from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from vsvm_gui.ui.file_dialogs import ask_save_path

Button = QMessageBox.StandardButton


@pytest.mark.parametrize(
    ("typed", "answers", "chosen"),
    [
        (["new"], [], "new.vsvm"),
        (["C=0.1"], [], "C=0.1.vsvm"),
        (["thesis.vsvm"], [], "thesis.vsvm"),  # the platform's dialog has asked
        (["thesis"], [Button.Yes], "thesis.vsvm"),
        (["thesis", "other"], [Button.No], "other.vsvm"),
    ],
)
def test_the_extension_is_added_and_then_replacing_is_asked(
    qtbot, tmp_path, monkeypatch, typed, answers, chosen
):
    (tmp_path / "thesis.vsvm").touch()
    monkeypatch.setattr(QFileDialog, "exec", lambda _: True)
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [str(tmp_path / typed.pop(0))])
    monkeypatch.setattr(QMessageBox, "exec", lambda _: answers.pop(0))
    assert ask_save_path(None, "Save", Path("a.vsvm"), "Scenes (*.vsvm)") == tmp_path / chosen
    assert not typed and not answers
