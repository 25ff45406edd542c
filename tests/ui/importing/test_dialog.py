import threading

import pytest
from openpyxl import Workbook
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QWidget

from vsvm_gui.picture.theme import DARK, LIGHT
from vsvm_gui.scene.model import Sample
from vsvm_gui.ui.importing import dialog as import_dialog
from vsvm_gui.ui.importing.dialog import ImportDialog
from vsvm_gui.ui.jobs import any_job_is_busy

TEXT = "id\tspecies\ta\tb\tc\n1\t<b>p</b>\t1\t2\t0.5\n2\tq\t3\t4\t5.5\n3\tq\t5\tNA\t6.5\n4\tq\t6\t7\t8.5\n"


class Driver:
    def __init__(self, qtbot, parent, source):
        self.qtbot, self.scenes = qtbot, []
        self.dialog = ImportDialog(source, parent)
        self.form = self.dialog.choice_form
        self.dialog.imported.connect(self.scenes.append)
        self.dialog.open()

    def settle(self):
        self.qtbot.waitUntil(lambda: not any_job_is_busy(), timeout=30_000)
        return self

    def pick(self, menu, title):
        """Walk to the entry with the arrow keys."""
        steps = menu.findText(title) - menu.currentIndex()
        for _ in range(abs(steps)):
            self.qtbot.keyClick(menu, Qt.Key.Key_Down if steps > 0 else Qt.Key.Key_Up)
        assert menu.currentText() == title
        self.settle()

    def press_enter(self):
        self.qtbot.keyClick(self.form.label, Qt.Key.Key_Return)
        return self.scenes[0] if self.scenes else None


@pytest.fixture
def start(qtbot):
    parent = QWidget()
    qtbot.addWidget(parent)
    yield lambda source: Driver(qtbot, parent, source)
    qtbot.waitUntil(lambda: not any_job_is_busy(), timeout=30_000)


def test_pasted_text_is_imported_with_one_key(start):
    user = start(TEXT).settle()
    assert 'Left out row 4: no value in column "b".' in user.dialog.report.toPlainText()
    cells = user.dialog.view.model()
    assert cells.headerData(2, Qt.Orientation.Horizontal) == "a\n▸ x"
    assert cells.index(2, 0).data(Qt.ItemDataRole.FontRole).strikeOut()
    assert user.press_enter().samples == (Sample(1, 2, "<b>p</b>"), Sample(3, 4, "q"), Sample(6, 7, "q"))


def test_choices_reach_the_preview_and_the_scene(start):
    user = start(TEXT).settle()
    user.pick(user.form.x_axis.partner, "± c")
    assert user.dialog.scatter.scene.samples[0].x == (0.5, 1.5)
    user.pick(user.form.x_axis.partner, "up to c")
    user.pick(user.form.group, "species")
    assert user.dialog.scatter.scene.samples == (Sample((3, 8.5), (4, 7), "q"),)
    user.pick(user.form.x_axis.measure, "c")
    user.pick(user.form.positive, "<b>p</b>")
    user.pick(user.form.method, "Midpoints")
    scene = user.press_enter()
    assert (scene.classes, scene.model.method) == (("<b>p</b>", "q"), "midpoint")
    assert scene.samples[1] == Sample((5.5, 8.5), (4, 7), "q")


def test_regression_and_the_label_follow_each_other(start):
    user = start(TEXT).settle()
    user.pick(user.form.method, "Interval regression")
    assert user.dialog.scatter.scene.samples[0] == Sample(1, 2)
    user.pick(user.form.method, "Automatic")
    assert user.form.label.currentText() == "species"
    user.pick(user.form.label, "None (regression)")
    assert user.press_enter().is_regression


def test_a_problem_shows_in_place_until_an_override_mends_it(start):
    user = start("a\tb\tlabel\n1,200\t1\tp\n2,500\t2\tq\n").settle()
    assert "ambiguous" in user.dialog.problem.text()
    assert user.press_enter() is None
    assert user.dialog.isVisible()
    user.pick(user.dialog.read_form.decimal, "Comma")
    assert user.dialog.problem.isHidden()
    assert user.press_enter().samples[0].x == 1.2


def test_separator_and_header_overrides(start):
    user = start("10,20,30\n1,2,0\n3,4,1\n").settle()
    assert user.dialog.read_form.header.currentText() == "Guess: no"
    user.pick(user.dialog.read_form.separator, "Tab")
    assert not user.dialog.import_button.isEnabled()
    user.pick(user.dialog.read_form.separator, "Comma")
    user.pick(user.dialog.read_form.header, "Yes")
    assert user.press_enter().axes.x.name == "10"


def test_another_sheet_can_be_chosen_when_the_first_is_no_table(start, tmp_path):
    book = Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Data")
    for row in (["a", "b", "label"], [1, 2, "p"]):
        sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    user = start(tmp_path / "t.xlsx").settle()
    assert "no rows of data" in user.dialog.problem.text()
    user.pick(user.dialog.read_form.sheet, "Data")
    assert user.press_enter().samples == (Sample(1, 2, "p"),)


def test_past_the_limit_a_sample_is_offered(start, qtbot):
    user = start("a,b,label\n" + "".join(f"{row},1,{row % 2}\n" for row in range(5001))).settle()
    assert "the limit is 5,000" in user.dialog.problem.text()
    qtbot.mouseClick(user.dialog.take_sample, Qt.MouseButton.LeftButton)
    assert len(user.settle().press_enter().samples) == 5000


def test_a_stale_result_is_not_imported(start, qtbot):
    user = start(TEXT).settle()
    qtbot.keyClick(user.form.y_axis.measure, Qt.Key.Key_Down)
    user.dialog.accept()
    assert user.scenes == []
    assert user.settle().press_enter().axes.y.name == "c"


def test_reading_is_off_the_gui_thread_and_escape_cancels_it(start, qtbot, monkeypatch):
    threads = []

    def endless(text, options, monitor):
        threads.append(threading.current_thread())
        while True:
            monitor(import_dialog.Progress())

    monkeypatch.setattr(import_dialog, "parse_text", endless)
    user = start(TEXT)
    qtbot.waitUntil(lambda: bool(threads))
    qtbot.keyClick(user.dialog, Qt.Key.Key_Escape)
    assert user.settle().scenes == []
    assert threads != [threading.main_thread()]


@pytest.mark.parametrize(("base", "theme"), [("white", LIGHT), ("#202020", DARK)])
def test_the_scatter_follows_the_palette(start, base, theme):
    scatter = start(TEXT).settle().dialog.scatter
    palette = scatter.palette()
    palette.setColor(QPalette.ColorRole.Base, QColor(base))
    scatter.setPalette(palette)
    image = scatter.grab().toImage()
    plot = range(image.width() * 3 // 4)
    colours = {image.pixelColor(x, y).name() for x in plot for y in range(0, image.height(), 2)}
    assert {theme.paper, *theme.classes[:2]} <= colours


def test_it_fits_a_small_screen_and_names_its_controls(start):
    dialog = start(TEXT.replace("species", "s" * 300)).settle().dialog
    assert dialog.minimumSizeHint().width() < 1280
    assert dialog.minimumSizeHint().height() < 650
    controls = [*dialog.findChildren(QComboBox), *dialog.findChildren(QAbstractSpinBox), dialog.view]
    assert all(control.accessibleName() for control in controls)
