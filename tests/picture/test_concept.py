from msgspec.structs import replace

from vsvm_gui.picture.compose import overlay_notes
from vsvm_gui.scene.display import Extent, Overlays
from vsvm_gui.scene.model import Origin, Sample, Scene
from vsvm_gui.scene.settings import Svm
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solvers.monitor import unmonitored


def test_the_share_of_wrong_answers_is_that_of_the_axes_ranges_in_any_view():
    # The truth is y = 0.45 x and the model y = 0, so the two wedges between them cover 11% of the square.
    scene = Scene(
        samples=(Sample(0.0, 0.5, "+1"), Sample(0.0, -0.5, "-1")),
        model=Svm(kernel="linear"),
        origin=Origin(generator="linear"),
        overlays=Overlays(concept=True),
    )
    notes = [
        overlay_notes(each, SolutionCache().solutions(each, unmonitored), unmonitored)
        for each in (scene, replace(scene, view=Extent((0.5, 1.0), (0.0, 0.2))))
    ]
    assert notes[0] == notes[1] == ("Wrong answers: 11% of those within the axes' ranges.",)
