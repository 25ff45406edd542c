import re
from collections import Counter
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QMenu, QToolBar

from tests.scenes import four_boxes, two_points
from tests.ui.driver import LEFT
from vsvm_gui.scene.display import Overlays
from vsvm_gui.scene.presets import opening_scene
from vsvm_gui.scene.settings import METHODS, Midpoint, Minimax, Svm, Tolerant
from vsvm_gui.ui.dialogs.forms import SampleDialog
from vsvm_gui.ui.teaching.lesson_list import LessonList

ROOT = Path(__file__).parents[2]
MOST_ENTRIES = 80


def plain(text):
    return text.replace("&", "").removesuffix("…")


def entries(menu, path=()):
    """Every entry under a menu or the menu bar, hidden or not, with the titles that lead to it."""
    for action in menu.actions():
        if not action.isSeparator():
            yield (own := (*path, plain(action.text()))), action
            if isinstance(submenu := action.menu(), QMenu):
                submenu.aboutToShow.emit()
                yield from entries(submenu, own)


def shown_in(lab, menu):
    return {path[1] for path, a in entries(lab.window.menuBar()) if path[:-1] == (menu,) and a.isVisible()}


def test_the_menus_stay_short_and_repeat_neither_themselves_nor_a_button(lab):
    lab.document.open(opening_scene(), "Test")
    names = [path[-1] for path, _ in entries(lab.window.menuBar()) if len(path) > 1]
    assert 50 < len(names) <= MOST_ENTRIES
    buttons = [
        plain(button.text())
        for part in (lab.lab.panel, lab.window.findChild(QToolBar))
        for button in part.findChildren(QAbstractButton)
    ]
    counts = Counter(name.lower() for name in (*names, *set(buttons)))
    assert [name for name, count in counts.items() if count > 1] == []


def test_every_entry_that_the_manual_or_a_lesson_names_exists(lab):
    bar, paths = lab.window.menuBar(), set()
    for model in (Tolerant(), Svm()):  # some entries are named after the method
        lab.document.open(two_points(model), "Test")
        paths |= {" ▸ ".join(path) for path, _ in entries(bar) if len(path) > 1}
    pages = [ROOT / "README.md"]
    for pattern in ("docs/*.md", "resources/help/*.md", "resources/lessons/*.toml", "vsvm_gui/**/*.py"):
        pages += ROOT.glob(pattern)
    # The rest belong to the side panel's lists, or to other programs.
    menus = "|".join({path.split(" ▸ ")[0] for path in paths} | {"Examples"})
    named = [
        (page.name, found)
        for page in pages
        for found in re.findall(
            rf"\b(?=((?:{menus}) ▸ .{{1,60}}))", " ".join(page.read_text("utf-8").split())
        )
    ]
    assert len(named) > 20
    assert [each for each in named if not each[1].startswith(tuple(paths))] == []


def test_every_released_key_still_does_one_thing(lab):
    released = (
        "P B R S E Q H X W I 1 2 0 A N Shift+N F2 L Shift+T Del Esc F D Y U G V M K T [ ] { } . , Right Left "
        "PgUp PgDown F1 F5 F9 F10 Ctrl+Return Ctrl+D Ctrl+E Ctrl+F Ctrl+G Ctrl+K Ctrl+L Ctrl+T Ctrl+0 Ctrl+1 "
        "Ctrl+2 Ctrl+3 Ctrl+/ Ctrl+Shift+D Ctrl+Shift+E Ctrl+Shift+S"
    )
    live = {*lab.window.actions(), *lab.canvas.actions()}
    keys = Counter(key.toString() for action in live for key in action.shortcuts())
    assert [key for key in released.split() if keys[key] != 1] == []
    assert live >= {action for action in lab.window.findChildren(QAction) if action.shortcuts()}


def test_explore_holds_only_what_applies(lab):
    shown = {}
    for name in ("svm", "version-space", "tolerant", "linf"):
        lab.document.open(two_points(METHODS[name]()), "Test")
        shown[name] = shown_in(lab, "Explore")
    assert {"Check the Assumption", "Reliability Map"} <= shown["version-space"] - shown["svm"]
    assert {"Aim for an Error Rate", "Flip Cost Map"} <= shown["tolerant"] - shown["version-space"]
    assert {"The Set Z"} == shown["linf"] - shown["svm"] - {"Be the Adversary"}


def test_a_lesson_is_chosen_from_a_list_with_its_summary(lab):
    lab.menu("Choose a Lesson")
    dialog = lab.dialog(LessonList)
    dialog.list.setCurrentRow(2)
    summary = dialog.summary.text()
    QTest.keySequence(dialog.list, "Return")
    assert lab.window.lessons.lesson.summary == summary != ""


def test_boxes_turn_into_crosses_and_back(lab):
    lab.open(scene := four_boxes(Minimax()))
    lab.menu("Boxes as Crosses")
    assert "cross" in lab.roles()
    lab.menu("Boxes as Crosses")
    assert lab.scene == scene


def test_the_rarer_settings_are_folded_away_unless_a_scene_uses_them(lab):
    settings = lab.lab.settings
    lab.open(four_boxes(Minimax()))
    assert not settings.choices["compare"].isVisible()
    QTest.mouseClick(settings.more, LEFT)
    assert settings.choices["compare"].isVisible()
    QTest.mouseClick(settings.more, LEFT)
    lab.open(four_boxes(Minimax(), overlays=Overlays(compare=Midpoint())))
    assert settings.choices["compare"].isVisible()


def test_a_sample_typed_outside_the_view_is_brought_into_it(lab):
    lab.keys("A")
    dialog = lab.dialog(SampleDialog)
    dialog.x_field.setText("[7, 9]")
    dialog.y_field.setText("-4")
    dialog.accept()
    extent = lab.canvas.projection.extent
    assert extent.x[0] < -0.5 < 9 < extent.x[1]
    assert extent.y[0] < -4
    assert lab.document.selection == {2}
