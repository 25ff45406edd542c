from PySide6.QtTest import QTest

from tests.evaluation.scenes import noisy_moons, scene_of
from tests.ui.driver import LEFT
from vsvm_gui.scene.settings import VersionSpace
from vsvm_gui.ui.study import page


def test_methods_are_compared_exported_and_taken_to_the_lab(lab, tmp_path, monkeypatch):
    def press(button):
        QTest.mouseClick(button, LEFT)
        lab.settle()

    lab.open(scene_of(*noisy_moons(30), VersionSpace(C=1, gamma=1)))
    panel = lab.window.tabs.show_comparison()
    assert not panel.csv_button.isEnabled()
    assert panel.form.methods["regression"].isHidden()
    for name, tick in panel.form.methods.items():
        if tick.isChecked() != (name in ("version-space", "svm")):
            tick.click()
    press(panel.start_button)
    titles = [panel.table.item(row, 0).text() for row in range(panel.table.rowCount())]
    assert titles == ["Ordinary SVM", "Version space SVM", "Best constant"]
    assert "answers none" in panel.notes.text()

    monkeypatch.setattr(page, "ask_save_path", lambda parent, title, name, filters: tmp_path / name)
    for button in (panel.csv_button, panel.latex_button, panel.figure_button):
        press(button)
    assert "svm" in (tmp_path / "comparison.csv").read_text("utf-8")
    assert r"\begin{tabular}" in (tmp_path / "comparison.tex").read_text("utf-8")
    assert (tmp_path / "comparison.pdf").read_bytes().startswith(b"%PDF")

    press(panel.use_button)
    assert lab.scene.model.method == "svm"
    assert lab.canvas.isVisible()
    assert lab.window.tabs.show_comparison().csv_button.isEnabled()
    lab.window.tabs.show_lab()
    lab.click((500, 0.3))
    assert "earlier scene" in lab.window.tabs.show_comparison().status.text()
    assert not panel.csv_button.isEnabled()


def test_cancelling_leaves_no_result(lab):
    lab.open(scene_of(*noisy_moons(30)))
    panel = lab.window.tabs.show_comparison()
    panel.form.tuned.click()
    QTest.mouseClick(panel.start_button, LEFT)
    QTest.mouseClick(panel.cancel_button, LEFT)
    lab.settle()
    assert (panel.status.text(), panel.comparison) == ("Cancelled.", None)
