"""The manual's examples run, its links lead somewhere, and it names what the product has."""

import re
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

import vsvm_gui
from tests.released.surface import flags
from vsvm_gui.cli import COMMANDS
from vsvm_gui.scene.display import Overlays
from vsvm_gui.scene.file import parse_scene
from vsvm_gui.scene.goals import MEASURES
from vsvm_gui.scene.model import Axis, Sample, Scene
from vsvm_gui.scene.parameters import PARAMETERS
from vsvm_gui.scene.presets import PRESETS
from vsvm_gui.scene.settings import METHODS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", text_of(page), re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def missing(names, *pages):
    text = "\n".join(map(text_of, pages))
    return [name for name in names if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text)]


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plt.switch_backend("agg")
    names = {}
    exec("\n".join(blocks("python.md", "python")), names)
    plt.close("all")
    assert names["model"].status_ == "optimal"
    assert names["ax"].has_data()


@pytest.mark.parametrize(
    "page",
    [
        page.name
        for page in PAGES[1:]
        if page.stem not in ("python", "first-table") and blocks(page, "python")
    ],
)
def test_each_example_of_another_page_runs_by_itself(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    plt.switch_backend("agg")
    assert blocks(page, "python")
    for block in blocks(page, "python"):
        exec(block, {})
    plt.close("all")


def test_the_example_scene_opens():
    assert parse_scene(blocks("scene-file.md", "json")[0].encode()).classes == ("ripe", "green")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_and_flag_is_in_the_manual(command):
    assert missing([f"vsvm {command}"], "command-line.md") == []
    own = set(flags(COMMANDS[command][0])) - {"--output", "--C"}  # the manual has their short forms
    assert missing(own - {"-h"}, *PAGES) == []


def test_every_field_of_a_scene_is_in_the_manual():
    kinds = (Scene, Sample, Axis, Overlays, *METHODS.values())
    assert missing({name for kind in kinds for name in kind.__struct_fields__}, "scene-file.md") == []


@pytest.mark.parametrize("method", METHODS)
def test_the_manual_gives_each_methods_kernels(method):
    rows = dict(re.findall(r"^\| `([\w-]+)` \| (.*?) \|", text_of("scene-file.md"), re.MULTILINE))
    assert set(re.findall(r"`(\w+)`", rows[method])) == set(METHODS[method].kernels)


def test_every_public_name_example_and_measure_is_in_the_manual():
    assert missing(vsvm_gui.__all__, "python.md") == []
    assert missing([preset.key for preset in PRESETS], "lessons.md") == []
    assert missing(MEASURES.keys() - PARAMETERS.keys(), "lessons.md") == []
