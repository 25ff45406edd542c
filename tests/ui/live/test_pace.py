from vsvm_gui.picture.model import View
from vsvm_gui.scene.model import Scene
from vsvm_gui.ui.live.pace import Pace


def test_a_drag_is_sketched_more_coarsely_while_passes_are_slow_and_only_then():
    pace, view = Pace(), View(Scene().home, 900, 500)

    def cells(samples=40, dragging=True):
        sketch = pace.sketch(view, samples, dragging)
        return sketch.columns * sketch.rows

    finest = cells()
    pace.note(1)
    assert cells() == finest
    for _ in range(20):
        pace.note(1)
    assert cells(1000) < cells() < finest / 3
    assert cells(dragging=False) == finest
    for _ in range(50):
        pace.note(0.001)
    assert cells() == finest
