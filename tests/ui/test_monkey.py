from PySide6.QtWidgets import QApplication

from tests.ui.monkey import Monkey


def test_a_short_monkey_run_breaks_nothing(qtbot, tmp_path):
    font = QApplication.font()
    monkey = Monkey(1, tmp_path)
    monkey.open()
    for action in (monkey.author, monkey.author, monkey.click, monkey.kill):
        action()
        monkey.witness.check()
    monkey.run(120)
    QApplication.setFont(font)
    assert monkey.done["any_control"]
    assert monkey.done["drag"]
    assert monkey.done["recovered"]
