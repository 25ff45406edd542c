import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from vsvm_gui.scene import edits
from vsvm_gui.scene.model import Sample, Scene
from vsvm_gui.ui.side_views.samples.table import SampleTable

SAMPLES = (Sample(0.1234567891, 2.0, "+1"), Sample((1.0, 2.5), 3.0, "-1"), Sample(5.0, 6.0, "-1"))
SCENE = Scene(samples=SAMPLES)


@pytest.fixture
def table(qtbot):
    table = SampleTable()
    qtbot.addWidget(table)
    table.edits, table.selections = [], []
    table.edited.connect(table.edits.append)
    table.selected.connect(table.selections.append)
    table.show_scene(SCENE)
    table.resize(700, 300)
    with qtbot.waitActive(table):
        table.show()
    return table


def click(qtbot, table, row, column, modifier=Qt.KeyboardModifier.NoModifier):
    place = table.view.visualRect(table.view.model().index(row, column)).center()
    qtbot.mouseClick(table.view.viewport(), Qt.MouseButton.LeftButton, modifier, place)


def edit(qtbot, table, row, column):
    click(qtbot, table, row, column)
    qtbot.keyClick(table.view, Qt.Key.Key_F2)
    return QApplication.focusWidget()


def enter(qtbot, editor, text):
    qtbot.keyClicks(editor, text) if text else qtbot.keyClick(editor, Qt.Key.Key_Delete)
    qtbot.keyClick(editor, Qt.Key.Key_Return)
    QApplication.processEvents()


def row_text(table, row):
    model = table.view.model()
    return [model.index(row, column).data() for column in range(model.columnCount())]


def selected_rows(table):
    return {index.row() for index in table.view.selectionModel().selectedRows()}


@pytest.mark.parametrize(
    ("column", "text", "sample"),
    [
        (0, "[10, 20]", Sample((10, 20), 6, "-1")),
        (1, "24 +- 1", Sample(5, (23, 25), "-1")),
        (1, "1,5", Sample(5, 1.5, "-1")),
        (2, "+1", Sample(5, 6, "+1")),
        (2, "+", Sample(5, 6, "+")),
        (2, "<b>x</b>", Sample(5, 6, "<b>x</b>")),
    ],
)
def test_typing_edits_a_sample(qtbot, table, column, text, sample):
    enter(qtbot, edit(qtbot, table, 2, column), text)
    assert [scene.samples for scene in table.edits] == [(*SAMPLES[:2], sample)]


@pytest.mark.parametrize(
    ("column", "text", "cause"),
    [
        (0, "[3, 1]", "lower bound"),
        (0, "abc", "not a number"),
        (1, "", "value is missing"),
        (2, "", "needs a class"),
    ],
)
def test_a_bad_entry_is_explained_and_changes_nothing(qtbot, table, column, text, cause):
    enter(qtbot, edit(qtbot, table, 2, column), text)
    assert table.edits == []
    assert table.problem.isVisible()
    assert cause in table.problem.text()


def test_an_untouched_editor_keeps_every_digit(qtbot, table):
    editor = edit(qtbot, table, 0, 0)
    assert editor.text() == "0.1234567891"
    qtbot.keyClick(editor, Qt.Key.Key_Return)
    QApplication.processEvents()
    assert table.edits == []


def test_results_that_arrive_do_not_disturb_typing(qtbot, table):
    editor = edit(qtbot, table, 2, 0)
    qtbot.keyClicks(editor, "12")
    table.show_results({"margin": [1, 2, 3]})
    table.show_results({"margin": [3, 2, 1]})
    enter(qtbot, editor, "3")
    assert table.edits[0].samples[2].x == 123


def test_locked_samples_and_results_open_no_editor(qtbot, table):
    table.show_results({"margin": [1, 2, 3]})
    assert edit(qtbot, table, 0, 3) is table.view
    table.show_scene(edits.changed(SCENE, locked=("samples",)))
    assert edit(qtbot, table, 0, 0) is table.view
    assert table.lock_hint.isVisible()


def test_results_are_blanked_when_the_samples_move(table):
    table.show_results({"vote": ["+1", None, "-1"], "margin": [0.5, 1 / 3, float("nan")]})
    assert row_text(table, 1) == ["[1, 2.5]", "3", "-1", "", "0.3333"]
    table.show_scene(edits.changed(SCENE, task="Read on"))
    assert row_text(table, 0)[3:] == ["+1", "0.5"]
    table.show_scene(edits.moved(SCENE, [1], 1, 0))
    assert row_text(table, 1) == ["[2, 3.5]", "3", "-1", "", ""]
    table.show_results({"weight": [1, 2, 3]})
    assert row_text(table, 1)[3:] == ["2"]
    table.show_results(None)
    assert row_text(table, 1)[3:] == [""]


def test_selection_goes_both_ways_without_an_echo(qtbot, table):
    table.show_selection(frozenset({0, 2}))
    table.show_scene(edits.added(SCENE, [Sample(0, 0, "+1")]))
    table.show_results({"margin": [1, 2, 3, 4]})
    assert (selected_rows(table), table.selections) == ({0, 2}, [])
    table.show_results({})
    assert (selected_rows(table), table.selections) == ({0, 2}, [])
    click(qtbot, table, 1, 0)
    click(qtbot, table, 3, 0, Qt.KeyboardModifier.ControlModifier)
    assert table.selections == [{1}, {1, 3}]
