from itertools import product

import numpy as np
import pytest
from msgspec.structs import replace
from sklearn.svm import SVC

from tests.scenes import four_boxes, orchard, scene_of
from vsvm_gui.picture.compose import overlay_notes
from vsvm_gui.scene import edits
from vsvm_gui.scene.display import Overlays
from vsvm_gui.scene.edits.adversary import true_places, with_true_place
from vsvm_gui.scene.edits.locks import check_locks
from vsvm_gui.scene.file import load_scene, save_scene
from vsvm_gui.scene.geometry import SampleArrays
from vsvm_gui.scene.model import Axes, Axis, Sample
from vsvm_gui.scene.settings import L2, Minimax, Svm, Tolerant, Worlds
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solution.solve import solve
from vsvm_gui.solution.teaching.adversary import OwnWorld, with_all_placed
from vsvm_gui.solution.teaching.measures import Measures
from vsvm_gui.solvers.monitor import unmonitored

ON = Overlays(adversary=True)


def two_intervals(model=Worlds, **fields):
    """With the true points d apart, J = 2 / d²: from 0.78125 to 3.125."""
    model = model(kernel="linear", C=100)
    return scene_of([((0.4, 0.8), 0.0)], [((-0.8, -0.4), 0.0)], model, overlays=ON, **fields)


def world(scene):
    return OwnWorld.of(scene, Problem.of(scene))


def put(scene, index, place):
    return with_true_place(scene, SampleArrays.of(scene), index, place)


def places(scene):
    return true_places(scene, SampleArrays.of(scene))[1]


@pytest.mark.parametrize("model", [Worlds, Minimax, Svm, L2])
def test_worst_and_best_reach_the_known_ends_beside_the_worst_case(model):
    scene = two_intervals(model)
    worst, best = (with_all_placed(scene, placing) for placing in ("Worst", "Best"))
    assert [world(each).objective for each in (best, scene, worst)] == pytest.approx(
        [0.78125, 2 / 1.44, 3.125]
    )
    assert overlay_notes(best, SolutionCache().solutions(best), unmonitored) == (
        "Your world: objective 0.781, against 3.13 in the worst case (minimax).",
    )


@pytest.mark.parametrize("kernel", ["rbf", "poly", "linear"])
@pytest.mark.parametrize("classes", [2, 3])
def test_shaken_worlds_lie_between_best_and_worst_and_none_passes_minimax(kernel, classes):
    scene = four_boxes(Worlds(kernel=kernel), overlays=ON)
    if classes == 3:
        scene = edits.added(edits.with_class(scene, "c"), [Sample((-0.2, 0.3), (0.5, 0.9), "c")])
    worst, best = (world(with_all_placed(scene, placing)).objective for placing in ("Worst", "Best"))
    least, most = solve(scene).report.figures["objective_range"]
    assert best <= least < most <= worst
    assert worst <= SolutionCache().solutions(scene).worst_case.report.figures["objective"] * 1.001
    assert not np.allclose(places(with_all_placed(scene, "Shake")), places(with_all_placed(scene, "Shake")))


def test_worst_is_at_least_as_bad_as_every_choice_of_corners():
    scene = four_boxes(Worlds(kernel="poly"), overlays=ON)
    training = world(scene).training
    corners = np.array(list(product((0, 1), repeat=8))).reshape(-1, 4, 2)
    objectives = training.trained(np.where(corners, training.boxes.hi, training.boxes.lo)).objectives
    assert world(with_all_placed(scene, "Worst")).objective >= objectives.max() * 0.999


def test_its_svm_is_that_of_the_dots_on_a_logarithmic_axis_too():
    axes = Axes(Axis("x", (1.0, 100.0), log=True), Axis("y"))
    scene = scene_of(
        [((20.0, 80.0), (0.0, 0.5))], [((1.0, 5.0), (-0.5, 0.2)), (8.0, 0.9)], Svm(), axes=axes, overlays=ON
    )
    scene = put(put(scene, 0, (30.0, 0.1)), 1, (400.0, -0.2))
    assert places(scene) == pytest.approx(np.array([[30, 0.1], [5, -0.2]]), rel=1e-4)
    X = np.array([[np.log10(30) - 1, 0.1], [np.log10(5) - 1, -0.2], [np.log10(8) - 1, 0.9]])
    expected = SVC(C=10, gamma=2.5, tol=1e-8).fit(X, [1, 0, 0]).decision_function(X / 2)
    assert world(scene).functions[0, 1](X / 2) == pytest.approx(expected, abs=1e-4)


def test_a_true_point_stays_with_its_box_through_edits_and_a_file(tmp_path):
    scene = put(four_boxes(Worlds(), overlays=ON), 2, (-0.6, 0.1))
    scene = edits.removed(edits.moved(scene, [2], 0.1, 0.2), {0})
    save_scene(scene, tmp_path / "own.vsvm")
    assert places(load_scene(tmp_path / "own.vsvm"))[1] == pytest.approx([-0.5, 0.3], abs=1e-5)
    assert places(edits.added(edits.removed(scene, {1, 2}), [scene.samples[1]]))[1] == pytest.approx(
        [-0.4, 0.35]
    )


def test_worst_moves_the_features_that_are_not_shown():
    scene = replace(orchard(), train_on="all", model=Svm(gamma=0.3), overlays=replace(ON, slice=True))
    scene = edits.replaced(scene, {0: replace(scene.samples[0], x=(9.0, 12.0))})
    worst = with_all_placed(scene, "Worst")
    assert np.abs(world(worst).points - world(scene).points)[:, 2:].max() > 0.05
    assert world(worst).objective > world(scene).objective


def test_goals_measure_it_and_locked_samples_allow_it():
    scene = edits.with_overlays(two_intervals(locked=("samples",)), probe=(0.15, 0.0))
    flipped = put(put(scene, 0, (0.8, 0)), 1, (-0.4, 0))
    check_locks(scene, flipped)
    names = ("world_objective", "world_errors", "world_probe")
    assert [Measures(scene, solve(scene)).value(name) for name in names] == [
        pytest.approx(2 / 1.44),
        0,
        "kept",
    ]
    assert Measures(flipped, solve(flipped)).value("world_probe") == "flipped"
    other = replace(scene, model=Tolerant())
    assert [Measures(other, solve(other)).value(name) for name in names] == [None] * 3


def test_a_fraction_outside_its_box_is_refused_by_name():
    with pytest.raises(ValueError, match="true_points"):
        Overlays(true_points=((0.5, 1.5),))
