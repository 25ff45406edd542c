from tests.scenes import scene_of
from vsvm_gui.scene.settings import Linf
from vsvm_gui.solution.solve import solve


def crowd(count):
    boxes = [((k / 100, k / 100 + 0.5), (-k / 90, 0.5 - k / 90)) for k in range(count)]
    return scene_of(boxes[::2], boxes[1::2], Linf(kernel="triangular", search="milp"))


def test_a_milp_that_is_too_large_is_refused_before_it_is_offered():
    assert solve(crowd(6), run_search=False).report.status == "waiting"
    report = solve(crowd(60), run_search=False).report
    assert (report.status, [offer.text for offer in report.offers]) == ("refused", ["Use the ascent"])
    assert "binary variables" in report.notice
