import threading

import pytest
from openpyxl import Workbook
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QWidget

from tests.tables import noisy_table
from vsvm_gui.picture.theme import DARK, LIGHT
from vsvm_gui.scene.edits import with_model
from vsvm_gui.scene.settings import METHODS
from vsvm_gui.ui.importing import dialog as import_dialog
from vsvm_gui.ui.importing.dialog import ImportDialog
from vsvm_gui.ui.importing.forms.features import KEEP, TRAIN
from vsvm_gui.ui.jobs import any_job_is_busy

TEXT = "id\tspecies\ta\tb\tc\n1\t<b>p</b>\t1\t2\t0.5\n2\tq\t3\t4\t5.5\n3\tq\t5\tNA\t6.5\n4\tq\t6\t7\t8.5\n"


class Driver:
    def __init__(self, qtbot, parent, source):
        self.qtbot, self.scenes = qtbot, []
        self.dialog = ImportDialog(source, parent)
        self.form = self.dialog.picture_form
        self.dialog.imported.connect(self.scenes.append)
        self.dialog.open()

    def settle(self):
        self.qtbot.waitUntil(lambda: not any_job_is_busy(), timeout=30_000)
        return self

    def pick(self, menu, title):
        """Open the list, and take the entry with the keyboard."""
        menu.showPopup()
        menu.view().setCurrentIndex(menu.model().index(menu.findText(title), 0))
        self.qtbot.keyClick(menu.view(), Qt.Key.Key_Return)
        assert menu.currentText() == title
        self.settle()

    def press_enter(self):
        self.qtbot.keyClick(self.form.label, Qt.Key.Key_Return)
        self.settle()
        return self.scenes[0] if self.scenes else None


@pytest.fixture
def start(qtbot):
    parent = QWidget()
    qtbot.addWidget(parent)
    yield lambda source: Driver(qtbot, parent, source)
    qtbot.waitUntil(lambda: not any_job_is_busy(), timeout=30_000)


def places(scene):
    return [(sample.x, sample.y, sample.label) for sample in scene.samples]


def test_pasted_text_is_imported_with_one_key(start):
    user = start(TEXT.replace("\t0.5", "\tNA").replace("\t5.5", "\tNA")).settle()
    assert 'Left out row 4: no value in column "b".' in user.dialog.report.toPlainText()
    cells = user.dialog.view.model()
    assert cells.headerData(2, Qt.Orientation.Horizontal) == "a\nnumbers ▸ x"
    assert cells.index(2, 0).data(Qt.ItemDataRole.FontRole).strikeOut()
    assert places(user.press_enter()) == [(1, 2, "<b>p</b>"), (3, 4, "q"), (6, 7, "q")]


def test_the_proposals_are_shown_and_can_be_changed(start):
    user = start(noisy_table()).settle()
    form = user.form
    shown = [menu.currentText() for menu in (form.label, *form.axes.values(), form.method)]
    assert shown == [f"Proposed: {each}" for each in ("kind", "u", "v", METHODS["tolerant"].title)]
    assert user.dialog.preview.headline.text().startswith("Trained on 80 points")
    user.pick(form.axes["x"], "noise")
    user.pick(form.positive, "q")
    user.pick(form.method, "Midpoints")
    user.pick(form.numbers["C"], "3")
    scene = user.press_enter()
    assert (scene.axes.x.name, scene.classes, scene.model.method) == ("noise", ("q", "p"), "midpoint")
    assert scene.model.C == 3


def test_import_pressed_early_leaves_the_proposal_to_the_lab(start, lab, qtbot, monkeypatch):
    pressed, choose = threading.Event(), import_dialog._choose_model
    monkeypatch.setattr(import_dialog, "_choose_model", lambda *given: pressed.wait(30) and choose(*given))
    user = start(noisy_table())
    qtbot.waitUntil(user.dialog.import_button.isEnabled, timeout=30_000)
    qtbot.mouseClick(user.dialog.import_button, Qt.MouseButton.LeftButton)
    (early,) = user.scenes
    pressed.set()
    lab.window.document.open(early, "early")
    lab.window.document.edit(lambda scene: with_model(scene, C=7))
    qtbot.waitUntil(lambda: lab.lab.result.headline.text().startswith("Held out"), timeout=120_000)
    assert (early.on_axes, lab.scene.on_axes, lab.scene.model.C) == (("noise", "other"), ("u", "v"), 7)


def test_a_repeating_id_is_proposed_as_the_subject_and_can_be_refused(start):
    rows = "".join(f"P{row // 2},{row}.5,{row * 7 % 11}.5,{'pq'[row > 5]}\n" for row in range(12))
    user = start("patient_id,a,b,kind\n" + rows).settle()
    assert user.dialog.row_form.subject.currentText() == "Proposed: patient_id"
    assert "6 subjects in 12 rows" in user.dialog.report.toPlainText()
    assert len({sample.subject for sample in user.dialog.preview.scene.samples}) == 6
    user.pick(user.dialog.row_form.subject, "none")
    assert {sample.subject for sample in user.press_enter().samples} == {None}


def test_another_plausible_label_is_one_click_away(start, qtbot):
    rows = "".join(f"{'ns'[row % 2]},{row}.5,{row * 7 % 11}.5,{'pq'[row > 5]}\n" for row in range(12))
    user = start("site,a,b,kind\n" + rows).settle()
    offer = user.form.other_labels.buttons[0]
    assert (user.form.label.currentText(), offer.text(), offer.isVisible()) == (
        "Proposed: kind",
        "site",
        True,
    )
    qtbot.mouseClick(offer, Qt.MouseButton.LeftButton)
    user.settle()
    assert (user.form.label.currentText(), offer.text()) == ("site", "kind")
    assert set(user.press_enter().classes) == {"n", "s"}


def test_codes_for_gaps_are_typed_and_numbers_made_categories(start, qtbot):
    user = start("a,b,zone,kind\n1,0,1,p\n2,4,2,q\n3,5,1,p\n0,6,3,q\n").settle()
    dialog = user.dialog
    user.pick(dialog.part_row.column, "zone")
    user.pick(dialog.part_row.part, "category")
    dialog.tabs.setCurrentWidget(dialog.read_form)
    qtbot.keyClicks(dialog.read_form.missing, "b=0")
    qtbot.keyClick(dialog.read_form.missing, Qt.Key.Key_Return)
    assert not user.settle().scenes
    assert '"0" is read as missing in "b".' in dialog.report.toPlainText()
    _, b, zone = user.press_enter().features
    assert (b.missing, b.fill, zone.categories) == (("0",), 5, ("1", "2", "3"))


def test_a_columns_part_is_shown_and_changed(start, qtbot):
    user = start(TEXT).settle()
    row, view = user.dialog.part_row, user.dialog.view
    cell = view.visualRect(view.model().index(0, 4)).center()
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=cell)
    assert (row.column.currentText(), row.part.currentText()) == ("c", "Guess: value")
    user.pick(row.part, "± error")
    assert row.partner.currentText() == "Guess: b"
    user.pick(row.partner, "a")
    assert view.model().headerData(4, Qt.Orientation.Horizontal) == "c\n± error ▸ x"
    assert places(user.dialog.preview.scene)[0] == ((0.5, 1.5), 2, "<b>p</b>")
    user.pick(row.part, "upper bound")
    user.pick(user.dialog.row_form.group, "species")
    assert places(user.press_enter()) == [((3, 8.5), (4, 7), "q")]


def tick(user, name, column):
    tree = user.dialog.feature_form.features
    tree.setCurrentItem(tree.findItems(name, Qt.MatchFlag.MatchExactly)[0], column)
    user.qtbot.keyClick(tree, Qt.Key.Key_Space)
    user.settle()


def test_features_to_keep_and_to_train_on_and_a_test_share(start):
    user = start(noisy_table()).settle()
    tick(user, "other", KEEP)
    user.pick(user.dialog.feature_form.train_on, "those ticked below")
    tick(user, "noise", TRAIN)
    user.dialog.row_form.test_share.setValue(25)
    scene = user.settle().press_enter()
    assert [feature.name for feature in scene.features] == ["noise", "u", "v"]
    assert (len(scene.trained_places), sum(s.role == "test" for s in scene.samples)) == (3, 20)


def test_regression_and_the_label_follow_each_other(start):
    user = start(TEXT).settle()
    user.pick(user.form.method, "Interval regression")
    assert user.form.label.currentText() == "Proposed: none (regression)"
    user.pick(user.form.label, "species")
    assert not user.dialog.preview.scene.is_regression
    user.pick(user.form.label, "none (regression)")
    assert user.press_enter().is_regression


def test_a_problem_shows_in_place_until_an_override_mends_it(start):
    user = start("a\tb\tlabel\n1,200\t1\tp\n2,500\t2\tq\n").settle()
    assert "ambiguous" in user.dialog.problem.text()
    assert user.press_enter() is None
    assert user.dialog.isVisible()
    user.pick(user.dialog.read_form.decimal, "comma")
    assert user.dialog.problem.isHidden()
    assert user.press_enter().samples[0].x == 1.2


def test_separator_header_and_encoding_overrides(start, tmp_path):
    (path := tmp_path / "t.csv").write_text("10,20,30\n1,2,мох\n3,4,лес\n", "cp1251")
    user = start(path).settle()
    form = user.dialog.read_form
    assert form.header.currentText() == "Guess: no"
    user.pick(form.separator, "tab")
    assert not user.dialog.import_button.isEnabled()
    user.pick(form.separator, "comma")
    user.pick(form.header, "yes")
    user.pick(form.encoding, "Cyrillic (cp1251)")
    scene = user.press_enter()
    assert (scene.axes.x.name, scene.classes) == ("10", ("мох", "лес"))


def test_another_sheet_can_be_chosen_when_the_first_is_no_table(start, tmp_path):
    book = Workbook()
    for row in (["mass", "length"], ["# to come", "in May"]):
        book.active.append(row)
    sheet = book.create_sheet("Data")
    for row in (["a", "b", "label"], [1, 2, "p"]):
        sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    user = start(tmp_path / "t.xlsx").settle()
    assert "no rows of data" in user.dialog.problem.text()
    user.pick(user.dialog.read_form.sheet, "Data")
    assert places(user.press_enter()) == [(1, 2, "p")]


def test_a_stale_result_is_not_imported(start, qtbot):
    user = start(TEXT).settle()
    qtbot.keyClick(user.form.axes["y"], Qt.Key.Key_End)
    user.dialog.accept()
    assert user.settle().scenes == []
    assert user.press_enter().axes.y.name == "c"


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
def test_the_preview_follows_the_palette(start, base, theme):
    preview = start(TEXT).settle().dialog.preview
    palette = preview.palette()
    palette.setColor(QPalette.ColorRole.Base, QColor(base))
    preview.setPalette(palette)
    image = preview.grab().toImage()
    plot = range(image.width() * 3 // 4)
    colours = {image.pixelColor(x, y).name() for x in plot for y in range(0, image.height(), 2)}
    assert {theme.paper, *theme.classes[:2]} <= colours


def test_it_fits_a_small_screen_and_names_its_controls(start):
    dialog = start(TEXT.replace("species", "s" * 300)).settle().dialog
    assert dialog.minimumSizeHint().width() < 1280
    assert dialog.minimumSizeHint().height() < 650
    controls = [*dialog.findChildren(QComboBox), *dialog.findChildren(QAbstractSpinBox), dialog.view]
    assert all(control.accessibleName() for control in controls)


def test_a_click_makes_an_axis_logarithmic(start):
    user = start(TEXT).settle()
    user.form.logs["x"].click()
    assert user.settle().press_enter().axes.log == (True, False)


def test_a_table_of_categories_is_previewed_by_score(qtbot):
    parent = QWidget()
    qtbot.addWidget(parent)
    user = Driver(
        qtbot, parent, "soil\tleaf\tclass\n" + "clay\tu\tp\nclay\tv\tp\nsand\tu\tq\nsand\tv\tq\n" * 12
    ).settle()
    assert "heading" in {shape.role for shape in user.dialog.preview.plot.surface.shapes}
    assert user.press_enter().is_by_score


def test_advice_names_the_dialogs_controls_and_no_flags(start):
    rows = (
        f"{'pq'[i % 2]},{i},{i + 2},{-999 if i == 3 else i % 5 + 0.5},{'uv'[i // 2 % 2]}" for i in range(30)
    )
    report = start("\n".join(["kind,a_lo,a_hi,b,other", *rows])).settle().dialog.report.toPlainText()
    assert "--" not in report
    assert all(control in report for control in ("under Picture", "Missing values", "in the table"))
