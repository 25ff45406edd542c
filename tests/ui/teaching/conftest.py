import pytest


@pytest.fixture
def play(lab, tmp_path):
    """Opens a lesson of the given steps by File ▸ Open, and gives its panel."""

    def start(*steps, head="markdown = true"):
        path = tmp_path / "mine.vsvmlesson"
        text = "".join(f'\n[[step]]\ntitle = "S"\n{step}' for step in steps)
        path.write_text(f'title = "T"\n{head}\n{text}', encoding="utf-8")
        lab.window.files.open(path)
        lab.settle()
        return lab.window.lessons.panel

    return start
