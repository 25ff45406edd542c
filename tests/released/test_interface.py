"""A program written against a release keeps working. The JSON files were recorded from version 1.0.0."""

import json
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import pytest

from tests.released.surface import flags, parameters
from vsvm_gui.cli import COMMANDS

DOCUMENTED = json.loads(Path(__file__).with_name("documented.json").read_text(encoding="utf-8"))
FLAGS = json.loads(Path(__file__).with_name("flags.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("path", DOCUMENTED)
def test_a_name_that_the_manual_showed_takes_what_it_took(path):
    module, names = path.split(":")
    now = parameters(attrgetter(names)(import_module(module)))
    by_place = [name for name, kind, _ in now if kind == "POSITIONAL_OR_KEYWORD"]
    released, keywords = DOCUMENTED[path]
    assert by_place[: len(released)] == released
    assert set(keywords) <= {name for name, _, _ in now}
    assert {name for name, kind, default in now if default == "required" and "VAR" not in kind} <= {
        *released,
        *keywords,
    }


@pytest.mark.parametrize("command", FLAGS)
def test_a_released_command_keeps_its_flags_and_their_choices(command):
    now = flags(COMMANDS[command][0])
    for flag, choices in FLAGS[command].items():
        assert set(choices) <= set(now[flag])
