"""A program written against a release keeps working. The JSON files were recorded from version 1.0.0."""

import json
from pathlib import Path

import pytest

from tests.released.surface import flags
from vsvm_gui.cli import COMMANDS

FLAGS = json.loads(Path(__file__).with_name("flags.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("command", FLAGS)
def test_a_released_command_keeps_its_flags_and_their_choices(command):
    now = flags(COMMANDS[command][0])
    for flag, choices in FLAGS[command].items():
        assert set(choices) <= set(now[flag])
