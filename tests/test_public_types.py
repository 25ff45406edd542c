"""What an editor knows of the public names."""

import ast
from pathlib import Path

from mypy import api

import vsvm_gui

PACKAGE = Path(vsvm_gui.__file__).parent


def test_the_stub_imports_every_public_name_from_its_home():
    stub = ast.parse((PACKAGE / "__init__.pyi").read_text(encoding="utf-8"))
    homes = {node.names[0].asname: node.module for node in stub.body if isinstance(node, ast.ImportFrom)}
    assert homes == {name: f"vsvm_gui.{home}" for name, home in vsvm_gui._HOMES.items()}


def test_mypy_sees_their_types_and_catches_a_misspelt_setting(tmp_path, monkeypatch):
    program = """
from vsvm_gui import IntervalSVC, IntervalSVM
reveal_type(IntervalSVC().fit([[0], [1]], [0, 1]).status_)
IntervalSVC(method="minmax")
"""
    # Without third-party packages, which would take mypy most of a minute to read.
    monkeypatch.chdir(PACKAGE.parent)
    options = ["--config-file=", "--no-site-packages", "--ignore-missing-imports", "--follow-imports=silent"]
    lines = api.run([*options, f"--cache-dir={tmp_path}", "-c", program])[0].splitlines()
    assert 'has no attribute "IntervalSVM"' in lines[0]
    assert "Literal['optimal']" in lines[1]
    assert "Literal['minmax']" in lines[2]
