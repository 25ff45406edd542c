from vsvm_gui.scene.edits import with_model
from vsvm_gui.scene.model import Sample, Scene
from vsvm_gui.solution.one_class import has_one_class_warning
from vsvm_gui.solution.solve import solve
from vsvm_gui.solution.summary import shown_report


def test_a_table_keeps_the_one_class_warning_and_gives_no_share_of_the_plane():
    samples = tuple(Sample(i / 20 - 0.5, i % 3 / 4, "-1" if i % 7 == 3 else "+1") for i in range(20))
    scene = with_model(Scene(samples=samples, imported=True), method="tolerant", kernel="linear", C=0.1)
    solution = solve(scene)
    assert has_one_class_warning(solution.report)
    details = shown_report(scene, solution, "Held out: 85% right").details
    assert details[1] == "Gives every sample the class +1"
    assert not any("%" in line for line in details)
