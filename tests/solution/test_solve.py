import numpy as np
import pytest
from msgspec.structs import replace

from tests.scenes import four_boxes, one_misfit, overlapping_boxes, scene_of, two_points
from vsvm_gui import VersionSpaceSVC
from vsvm_gui.errors import SolverError
from vsvm_gui.picture.compose import compose
from vsvm_gui.picture.model import Curves, Marks, Region, View
from vsvm_gui.scene import edits
from vsvm_gui.scene.display import Extent, Overlays
from vsvm_gui.scene.model import Axes, Axis, Sample, Scene
from vsvm_gui.scene.presets import preset
from vsvm_gui.scene.settings import L2, METHODS, Hausdorff, Linf, Midpoint, Minimax, Regression, VersionSpace
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solution.counting import percent
from vsvm_gui.solution.solve import solve
from vsvm_gui.solution.wording import status_words
from vsvm_gui.solvers.monitor import unmonitored


def test_the_worked_votes_hold_for_the_first_class_as_the_positive_one():
    solution = solve(scene_of([(1.0, 0.0)], [(-1.0, 0.0)], VersionSpace(kernel="linear", C=1)))
    assert [solution.readout(x, 0) for x in (0.5, 0.2, -3)] == ["Answers +1", "No answer", "Answers -1"]
    assert solution.columns() == {"vote": ["+1", "-1"], "margin": pytest.approx([1, 1])}


def test_the_share_is_counted_over_the_axes_not_the_view():
    scene = preset("moons").scene()
    X, y = [(s.x, s.y) for s in scene.samples], [s.label for s in scene.samples]
    model = VersionSpaceSVC(C=scene.model.C, gamma=scene.model.value("gamma")).fit(X, y)
    centres = np.linspace(-0.99, 0.99, 100)
    share = np.mean(model.vote([(a, b) for a in centres for b in centres]) != 0)
    zoomed = replace(scene, view=Extent((0.0, 0.1), (0.0, 0.1)))
    assert solve(zoomed).report.figures["answered"] == pytest.approx(share, abs=1e-3)


def test_worst_points_come_back_in_the_users_units():
    axes = Axes(Axis("x", (100.0, 120.0)), Axis("y", (-20.0, 20.0)))
    scene = scene_of([((110.0, 130.0), 20.0)], [(120.0, 0.0)], Minimax(kernel="linear"), axes=axes)
    solution = solve(scene)
    assert solution.report.figures["objective"] == pytest.approx(2, rel=2e-3)
    assert solution.columns()["worst_y"] == pytest.approx([20, 0])
    assert solution.readout(115, 20).endswith("+1")


def test_regression_is_in_the_users_units():
    samples = (Sample((0.0, 10.0), (0.0, 100.0)), Sample((20.0, 30.0), (200.0, 300.0)))
    axes = Axes(Axis("x", (-10.0, 10.0)), Axis("y", (-100.0, 100.0)))
    solution = solve(Scene(axes=axes, samples=samples, model=Regression(kernel="linear", epsilon=1)))
    assert solution.curve(np.array([0.0, 15.0])) == pytest.approx([0, 150], abs=0.5)
    assert solution.curve(np.zeros(1), offset=1.0) - solution.curve(np.zeros(1)) == pytest.approx(100)


def test_a_nu_that_would_empty_z_is_capped_and_said_so():
    report = solve(scene_of([(0.5, 0.5), (0.5, -0.5)], [(-0.5, 0.0)], Linf(nu=1))).report
    assert report.figures["capped_nu"] == pytest.approx(2 / 3)
    assert "The least C that works is 0.5." in report.details[-1]


def test_identical_opposite_points_offer_no_c():
    report = solve(scene_of([(0.0, 0.0), (0.5, 0.5)], [(0.0, 0.0), (-0.5, 0.5)])).report
    assert [offer.text[:3] for offer in report.offers] == ["Tol", "Set"]
    assert "No C up to 10,000" in report.notice


def test_a_finished_draft_equals_a_fresh_solve_and_is_kept():
    for scene in (one_misfit(), two_points(), four_boxes(Minimax()), four_boxes(Linf(kernel="triangular"))):
        cache = SolutionCache()
        assert cache.solution(scene, draft=True).is_draft
        finished = cache.solution(scene)
        assert finished.report == solve(scene).report
        assert cache.solution(replace(scene, task="Another text"), draft=True) is finished


@pytest.mark.parametrize(
    "model", [Midpoint(gamma=100), Minimax(C=1e4, box_scale=3), Hausdorff(gamma=100), L2()]
)
def test_a_hasty_draft_is_never_passed_off_as_final(model):
    scene = replace(preset("large-intervals").scene(), model=model)
    assert solve(scene, draft=True).finished(unmonitored).report == solve(scene).report


def test_a_constant_that_was_not_proved_says_so():
    report = solve(scene_of(*AWKWARD["identical boxes"], Linf(kernel="triangular"))).report
    assert report.notice.startswith("The best solution found is constant")


def test_words_claim_no_more_than_the_numbers():
    assert [percent(share) for share in (0, 0.001, 0.38, 0.999, 1)] == [
        "0%",
        "under 1%",
        "38%",
        "over 99%",
        "100%",
    ]
    assert status_words("optimal", 0.0004) == "Optimal within 0.1%"
    assert status_words("best found", 0.01201) == "Best found, within 1.3%"


AWKWARD = {
    "opposite duplicates": ([(0.1, 0.1)], [(0.1, 0.1)]),
    "identical boxes": ([((0.0, 0.5), (0.0, 0.5))], [((0.0, 0.5), (0.0, 0.5))]),
    "nested and flat": (
        [((-0.9, 0.9), (-0.9, 0.9)), (0.7, (0.0, 0.3))],
        [((0.0, 0.1), (0.0, 0.1)), ((0.2, 0.2), 0.4)],
    ),
    "far": ([(1e6, 0.0), (0.5, (0.0, 0.1))], [(-0.5, 0.0), ((-3e7, -1e7), 5e5)]),
    "very far": ([(1e99, 0.0), (0.5, (0.0, 0.1))], [(-0.5, 0.0), ((-1e99, -1e98), 1e50)]),
}


@pytest.mark.parametrize("case", AWKWARD)
@pytest.mark.parametrize(("method", "kernel"), [(m, k) for m, kind in METHODS.items() for k in kind.kernels])
def test_awkward_scenes_give_a_finite_picture_or_a_solver_error(case, method, kernel):
    scene = edits.with_model(
        scene_of(*AWKWARD[case], overlays=Overlays(probe=(0.2, 0.3))), method=method, kernel=kernel
    )
    try:
        picture = compose(scene, SolutionCache().solutions(scene), View(scene.home, 40, 40))
    except SolverError:
        assert "far" in case
        return
    assert picture.caption
    for shape in picture.shapes:
        match shape:
            case Region(rings=parts) | Curves(lines=parts):
                assert np.isfinite(np.concatenate(parts)).all()
            case Marks(points=points):
                assert np.isfinite(points).all()


def test_shrunk_boxes_are_counted_at_their_own_size_too():
    report = solve(overlapping_boxes(Minimax(box_scale=0.25))).report
    assert report.headline.endswith("wholly on their side at 25% of their size")
    assert (report.figures["wrong_boxes"], report.figures["wrong_at_own_size"]) == ([], [0, 1])
    assert any(line.startswith("At their own size") for line in report.details)
