"""A program written against a release keeps working. The JSON files were recorded from version 1.0.0."""

import json
from ast import literal_eval
from importlib import import_module
from pathlib import Path

import pytest

from tests.released.surface import flags, parameters
from vsvm_gui.cli import COMMANDS, main
from vsvm_gui.scene.file import load_scene
from vsvm_gui.scene.model import Sample
from vsvm_gui.scene.settings import Settings

NAMES = json.loads(Path(__file__).with_name("names.json").read_text(encoding="utf-8"))
FLAGS = json.loads(Path(__file__).with_name("flags.json").read_text(encoding="utf-8"))


def assert_takes(function, released):
    now = parameters(function)
    by_name = {name: (kind, default) for name, kind, default in now}
    takes_any = any(kind == "VAR_KEYWORD" for _, kind, _ in now)
    for place, (name, kind, default) in enumerate(released):
        if kind == "POSITIONAL_OR_KEYWORD":
            assert now[place][:2] == [name, kind]
        if name in by_name:
            assert default in ("required", by_name[name][1]), name
        else:
            assert takes_any, name
    known = {name for name, _, _ in released}
    added = [each for each in now if each[0] not in known and not each[1].startswith("VAR_")]
    assert [name for name, _, default in added if default == "required"] == []


@pytest.mark.parametrize("path", NAMES)
def test_a_released_name_takes_what_it_took(path):
    module, name = path.split(":")
    found = getattr(import_module(module), name)
    released = NAMES[path].get("parameters")
    if isinstance(found, type) and issubclass(found, Settings) and found is not Settings:
        # These take more than their signature lists: the settings of the other methods.
        defaults = {name: literal_eval(default) for name, _, default in released}
        assert found(**defaults) == found()
        assert {name: getattr(found(), name) for name in defaults} == defaults
    elif released and found is not Settings:
        assert_takes(found, released)
    for member, released in NAMES[path].get("members", {}).items():
        assert hasattr(found, member), member
        if released:
            assert_takes(getattr(found, member), released)


@pytest.mark.parametrize("command", FLAGS)
def test_a_released_command_keeps_its_flags_and_their_choices(command):
    now = flags(COMMANDS[command][0])
    for flag, choices in FLAGS[command].items():
        assert set(choices) <= set(now[flag])


def test_an_imported_sample_still_equals_its_place_and_label(tmp_path):
    (tmp_path / "table.csv").write_text("a,b,c,class\n1.5,2,3,p\n4,5.5,6,q\n")
    assert main(["import", str(tmp_path / "table.csv"), "-o", str(tmp_path / "scene.vsvm")]) == 0
    first, second = load_scene(tmp_path / "scene.vsvm").samples
    assert {first, second} == {Sample(1.5, 2, "p"), Sample(4, 5.5, "q")}
    assert first != Sample(1.5, 2, "p", values=(1.5, 2.0, 7.0))
