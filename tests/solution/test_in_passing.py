from msgspec.structs import replace

from tests.scenes import two_points
from vsvm_gui.scene.model import Sample
from vsvm_gui.solution.bundle import SolutionCache, in_passing
from vsvm_gui.solvers.monitor import unmonitored


def test_a_passing_frame_has_its_own_model_and_borrows_words_only_of_the_same_status():
    scene = two_points()
    earlier = SolutionCache().solution(scene)
    first, second = scene.samples
    swapped = replace(scene, samples=(replace(first, label=second.label), replace(second, label=first.label)))
    passing = in_passing(swapped, earlier.report, unmonitored).main
    assert passing.report is earlier.report
    assert passing.is_draft
    assert passing.readout(first.x, first.y) == earlier.readout(second.x, second.y)
    assert passing.finished(unmonitored).report.figures["answered"] > 0
    contradictory = replace(scene, samples=(first, second, Sample(first.x, first.y, second.label)))
    assert in_passing(contradictory, earlier.report, unmonitored) is None
