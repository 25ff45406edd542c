import logging
import sys

import pytest

from vsvm_gui.cli import main
from vsvm_gui.commands import solve
from vsvm_gui.solvers import machine_code


@pytest.mark.parametrize(("is_terminal", "functions", "notices"), [(True, 3, 1), (True, 0, 0), (False, 3, 0)])
def test_a_command_that_compiles_says_so_once_on_a_terminal(
    monkeypatch, capsys, is_terminal, functions, notices
):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    monkeypatch.setattr(solve, "run", lambda _: [machine_code.logger.info("") for _ in range(functions)])
    assert main(["solve", "any.vsvm"]) == 0
    assert capsys.readouterr().err.count("compiling the solvers") == notices
    assert machine_code.logger.level == logging.NOTSET
