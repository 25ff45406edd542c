import numpy as np
import pytest
from msgspec.structs import replace
from sklearn.svm import SVC

from tests.scenes import four_boxes, one_misfit, overlapping_boxes, scene_of, two_points
from vsvm_gui.scene.display import Overlays
from vsvm_gui.scene.edits import with_model, with_overlays
from vsvm_gui.scene.model import Sample
from vsvm_gui.scene.settings import L2, Linf, Midpoint, Minimax, Regression, Svm, Tolerant, VersionSpace
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solution.play.choosing import play_of


def steps_of(scene, **overlays):
    scene, cache = with_overlays(scene, step=1, **overlays), SolutionCache()
    steps, solution = cache.solutions(scene).steps, cache.solution(scene)
    assert play_of(scene, solution).count == len(steps)
    return steps, solution


def lattice(solution):
    """(boxes, points, 2): a fine grid in each box."""
    shares = np.stack(np.meshgrid(*[np.linspace(0, 1, 41)] * 2), -1).reshape(-1, 2)
    lo, hi = solution.problem.lo[:, None], solution.problem.hi[:, None]
    return lo + shares * (hi - lo)


@pytest.mark.parametrize(
    ("x", "check", "vote"),
    [(0.2, "consistent too", "there is no answer"), (0.9, "not consistent", "the answer is +1")],
)
def test_the_papers_figure_1_at_the_probe(x, check, vote):
    steps, _ = steps_of(two_points(VersionSpace(kernel="linear", C=1000)), probe=(x, 0.0))
    assert [step.title.split()[0] for step in steps] == ["Train", "Add", "Retrain", "Check", "Vote"]
    assert [step.added_as for step in steps[:2]] == [None, 1]
    assert [step.challenger is not None for step in steps] == [False, False, True, True, True]
    assert check in steps[3].sentence
    assert vote in steps[4].sentence
    X = np.array([(0.5, 0), (-0.5, 0), (x, 0)])
    retrained = SVC(kernel="linear", C=1000, tol=1e-9).fit(X, [1, -1, -1])
    assert steps[2].challenger.function(X) == pytest.approx(retrained.decision_function(X), abs=1e-3)


@pytest.mark.parametrize(("tolerance", "word", "answer"), [(1.0, "within", -1), (0.5, "more than", 0)])
def test_the_tolerant_vote_weighs_the_rivals_cost(tolerance, word, answer):
    scene = scene_of([(1, 0)], [(-1, 0)], Tolerant(kernel="linear", C=1, tolerance=tolerance))
    steps, _ = steps_of(scene, probe=(1.0, 0.0))
    assert f"greater by 0.625, which is {word}" in steps[3].sentence
    assert steps[4].answer == answer


def test_an_empty_version_space_stops_after_training():
    (train, vote), _ = steps_of(one_misfit(), probe=(0.0, 0.0))
    assert train.wrong_points.tolist() == [[-0.5, 0.0]]
    assert "empty" in vote.sentence


def test_a_misfit_box_is_marked_where_it_is_worst():
    scene = scene_of(
        [((-0.6, 0.9), (0.0, 0.0)), (0.8, 0.3)],
        [(-0.5, 0.1), (-0.5, -0.1)],
        VersionSpace(kernel="linear", C=1),
    )
    (train, _), _ = steps_of(scene, probe=(0.0, 0.5))
    assert [-0.6, 0.0] in train.wrong_points.round(6).tolist()


@pytest.mark.parametrize("model", [VersionSpace(), Tolerant()])
def test_a_constant_among_overlapping_boxes_is_not_drawn_as_a_boundary(model):
    (train, vote), _ = steps_of(overlapping_boxes(model), probe=(0.0, 0.5))
    assert (len(train.base.points), vote.answer) == (0, -1)


@pytest.mark.parametrize("model", [VersionSpace(C=30), Tolerant(C=10, tolerance=0.2)])
def test_with_three_classes_the_last_step_is_the_models_answer(model):
    places = {"a": (-0.6, -0.4), "b": (0.6, -0.4), "c": (0.0, 0.6)}
    samples = tuple(Sample(x + d, y - d, name) for name, (x, y) in places.items() for d in (0, 0.1))
    scene = replace(two_points(model), samples=samples, classes=("a", "b", "c"))
    answers = []
    for probe in (*places.values(), (0.0, 0.0)):
        steps, solution = steps_of(scene, probe=probe)
        query = solution.query(*probe)
        assert steps[-1].answer == solution.answers(query, query).answer[0]
        answers.append(steps[-1].answer)
    assert answers == [0, 1, 2, -1]


def test_minimax_takes_turns_and_its_bounds_close_on_the_objective():
    steps, solution = steps_of(four_boxes(Minimax()))
    fits, moves, objective = steps[::2], steps[1::2], solution.result.objective
    assert fits[0].upper is None
    for fit, move in zip(fits, moves, strict=True):
        assert move.round.function is fit.round.function
        assert move.lower == fit.lower <= objective * (1 + 1e-9)
        assert move.upper >= objective * (1 - 1e-9)
    assert moves[-1].upper - moves[-1].lower < 1e-3 * objective < moves[0].upper - moves[0].lower
    f, y = moves[0].round.function, solution.training.y
    least = np.array([(sign * f(points)).min() for sign, points in zip(y, lattice(solution), strict=True)])
    assert (y[least < 0.99] * f(moves[0].points)) == pytest.approx(least[least < 0.99], abs=2e-3)


def test_in_a_regression_the_adversary_picks_ends_outside_the_tube():
    boxes = [
        ((x - 0.15, x + 0.15), (np.sin(3 * x) / 2 - 0.05, np.sin(3 * x) / 2 + 0.05)) for x in (-0.6, 0, 0.6)
    ]
    scene = with_model(
        scene_of([tuple(tuple(map(float, side)) for side in box) for box in boxes], []), method="regression"
    )
    assert isinstance(scene.model, Regression)
    (_, move, *_), _ = steps_of(scene)
    assert len(move.points)
    assert (abs(move.round.function(move.points[:, :1]) - move.points[:, 1]) > scene.model.epsilon).all()


@pytest.mark.parametrize("model", [L2(kernel="triangular"), L2(kernel="rbf"), Linf(kernel="triangular")])
def test_an_ascent_moves_the_points_and_then_refits(model):
    steps, solution = steps_of(four_boxes(model))
    assert len(steps) >= 3
    for before, move, after in zip(steps[::2], steps[1::2], steps[2::2], strict=False):
        assert move.round is before.round
        assert np.array_equal(move.came_from, before.points)
        assert np.array_equal(move.points, after.points)
    assert steps[-1].lower == pytest.approx(solution.result.objective)
    assert all((step.upper or -1) >= steps[-1].lower for step in steps) or model.kernel != "rbf"
    assert (steps[-1].upper is None) == (model.kernel != "rbf")


def test_every_choice_of_corners_is_shown_with_its_objective():
    scene = scene_of(
        [((0.1, 0.6), (0.1, 0.5))], [((-0.7, -0.3), (-0.2, 0.3))], L2(kernel="rbf", search="published")
    )
    steps, solution = steps_of(scene)
    assert len({step.points.tobytes() for step in steps}) == len(steps) == 16
    for step in steps:  # two points have a closed form
        K, C = (
            np.exp(-scene.model.value("gamma") * (np.diff(step.points, axis=0) ** 2).sum()),
            scene.model.value("C"),
        )
        alpha = min(C, 1 / (1 - K))
        assert step.value == pytest.approx(2 * alpha - alpha**2 * (1 - K), rel=1e-4)
    assert steps[-1].lower == max(step.value for step in steps) == pytest.approx(solution.result.objective)


@pytest.mark.parametrize("kernel", ["triangular", "epanechnikov"])
def test_every_vertex_is_shown_with_its_objective(kernel):
    steps, solution = steps_of(four_boxes(Linf(kernel=kernel, search="published", nu=0.5)))
    assert len({step.weights.tobytes() for step in steps}) == len(steps) == 5
    assert min(step.value for step in steps) == pytest.approx(solution.result.published_objective)


@pytest.mark.parametrize(
    "model",
    [Minimax(), Midpoint(), L2(kernel="triangular"), Linf(kernel="triangular", search="milp")],
)
def test_a_saved_round_still_gives_that_rounds_function_and_bounds(model):
    scene, cache = four_boxes(model), SolutionCache()
    rounds = cache.solution(scene).result.rounds
    for number in (1, len(rounds), 99):
        shown = cache.solutions(with_overlays(scene, round=number)).main
        round = rounds[min(number, len(rounds)) - 1]
        assert shown.round is round
        assert (shown.report.status, shown.report.figures) == (
            "round",
            {"lower": round.lower, "upper": round.upper},
        )


@pytest.mark.parametrize("model", [Svm(), VersionSpace()])
def test_with_nothing_to_play_a_step_shows_the_result(model):
    solutions = SolutionCache().solutions(two_points(model, overlays=Overlays(step=2)))
    assert (solutions.step, solutions.main.report.status != "round") == (None, True)


@pytest.mark.parametrize(
    "model", [L2(search="published"), *(Linf(kernel="triangular", search=s) for s in ("published", "milp"))]
)
def test_a_search_that_ends_at_once_needs_no_start(model):
    scene, cache = four_boxes(model.changed(kernel="triangular")), SolutionCache()
    solution = cache.solution(scene, run_search=False)
    assert solution.has_model
    assert cache.solution(scene, run_search=False) is solution
