import threading

import pytest
import shiboken6
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QListWidget, QSlider

from vsvm_gui.picture.theme import LIGHT
from vsvm_gui.scene.edits import changed
from vsvm_gui.scene.generators import generate
from vsvm_gui.scene.presets import PRESETS, preset
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.ui.gallery import previews as gallery_previews
from vsvm_gui.ui.gallery.dialog import GalleryDialog
from vsvm_gui.ui.jobs import any_job_is_busy

PATIENCE = 300_000  # the first run compiles the solvers
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def picked():
    return []


@pytest.fixture
def gallery(qtbot, picked):
    dialog = GalleryDialog(None, LIGHT)
    dialog.chosen.connect(picked.append)
    dialog.resize(1170, 640)
    dialog.open()
    yield dialog
    if shiboken6.isValid(dialog):
        dialog.reject()
    qtbot.waitUntil(lambda: not any_job_is_busy(), timeout=PATIENCE)


def click(qtbot, gallery, key):
    place = gallery.list.visualItemRect(gallery.list.item(PRESETS.index(preset(key)))).center()
    qtbot.mouseClick(gallery.list.viewport(), LEFT, pos=place)
    return place


def type_in(qtbot, gallery, name, text):
    number = gallery.controls.numbers[name]
    number.selectAll()
    qtbot.keyClicks(number, text.replace(".", number.locale().decimalPoint()))


def settle(qtbot, gallery):
    qtbot.waitUntil(lambda: gallery.is_settled, timeout=PATIENCE)


def tinted_share(image):
    colours = [
        image.pixelColor(x, y) for x in range(0, image.width(), 4) for y in range(0, image.height(), 4)
    ]
    return sum(colour.hsvSaturation() > 12 for colour in colours) / len(colours)


def test_every_thumbnail_shows_its_solution_and_is_painted_on_a_worker(gallery, qtbot, monkeypatch):
    threads, paint = [], gallery_previews.picture_image

    def spy(*arguments):
        threads.append(threading.current_thread())
        return paint(*arguments)

    monkeypatch.setattr(gallery_previews, "picture_image", spy)
    settle(qtbot, gallery)
    assert len(threads) >= len(PRESETS) and threading.main_thread() not in threads
    thumbnail = gallery_previews.Thumbnail(LIGHT, gallery.list.iconSize(), 1.0)
    for row, each in enumerate(PRESETS):
        image = gallery.list.item(row).icon().pixmap(gallery.list.iconSize()).toImage()
        samples_alone = gallery_previews.sketch(each.scene(), thumbnail)
        assert tinted_share(image) > tinted_share(samples_alone) + 0.05, each.key


def test_the_keyboard_alone_opens_a_scene(gallery, qtbot, picked):
    qtbot.keyClick(gallery.list, Qt.Key.Key_Right)
    qtbot.keyClick(gallery.list, Qt.Key.Key_Return)
    assert picked == [PRESETS[1].scene()]


def test_a_real_example_shows_its_credit_and_opens_on_a_double_click(gallery, qtbot, picked):
    place = click(qtbot, gallery, "iris")
    assert "Fisher" in gallery.credit.text() and gallery.controls.isHidden()
    qtbot.mouseDClick(gallery.list.viewport(), LEFT, pos=place)
    assert picked == [preset("iris").scene()]


def test_escape_chooses_nothing(gallery, qtbot, picked):
    qtbot.keyClick(gallery, Qt.Key.Key_Escape)
    assert picked == [] and not gallery.isVisible()


def test_settings_change_the_preview_and_are_kept_while_browsing(gallery, qtbot, picked):
    click(qtbot, gallery, "moons")
    settle(qtbot, gallery)
    before = gallery.preview.pixmap().toImage()
    type_in(qtbot, gallery, "size", "50")
    type_in(qtbot, gallery, "box_width", "0.1")
    qtbot.keyClick(gallery.controls.sliders["noise"], Qt.Key.Key_Left)
    qtbot.mouseClick(gallery.controls.another, LEFT)
    settle(qtbot, gallery)
    assert gallery.preview.pixmap().toImage() != before and gallery.outcome.text().startswith("Minimax")
    click(qtbot, gallery, "xor")
    assert gallery.controls.numbers["size"].value() == gallery.controls.sliders["size"].value() == 32
    click(qtbot, gallery, "moons")
    qtbot.mouseClick(gallery.open_button, LEFT)
    assert picked == [generate(changed(preset("moons").origin, size=50, box_width=0.1, noise=0.059, seed=9))]


@pytest.mark.parametrize(
    ("name", "text", "remedy"), [("label_noise", "0.2", "set aside"), ("box_width", "1.5", "shrink")]
)
def test_a_setting_that_leaves_nothing_to_see_is_remedied_openly(gallery, qtbot, picked, name, text, remedy):
    type_in(qtbot, gallery, name, text)
    settle(qtbot, gallery)
    assert remedy in gallery.outcome.text()
    qtbot.keyClick(gallery.controls.numbers[name], Qt.Key.Key_Return)
    assert not SolutionCache().solution(picked[0]).report.notice


def test_too_many_boxes_are_refused_until_mended(gallery, qtbot, picked):
    click(qtbot, gallery, "boxes")
    gallery.controls.numbers["size"].setValue(3000)
    qtbot.keyClick(gallery.list, Qt.Key.Key_Return)
    assert "the limit is 2,000" in gallery.outcome.text() and not gallery.open_button.isEnabled()
    assert picked == []
    type_in(qtbot, gallery, "size", "30")
    assert gallery.open_button.isEnabled()


def test_it_fits_a_small_screen_and_every_control_has_a_name(gallery, qtbot):
    for each in PRESETS:
        click(qtbot, gallery, each.key)
        assert gallery.minimumSizeHint().boundedTo(QSize(1260, 670)) == gallery.minimumSizeHint()
    for kind in (QAbstractButton, QAbstractSpinBox, QSlider, QListWidget):
        assert all(widget.accessibleName() for widget in gallery.findChildren(kind))
