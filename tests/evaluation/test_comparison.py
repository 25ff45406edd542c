import numpy as np
import pytest
from msgspec.structs import replace
from pytest import approx

from tests.estimators.samples import clusters
from tests.evaluation.scenes import noisy_moons, scene_of
from vsvm_gui.errors import Cancelled, InputError
from vsvm_gui.evaluation.comparison import compare
from vsvm_gui.evaluation.folds import validation_folds
from vsvm_gui.evaluation.results import methods_for
from vsvm_gui.evaluation.scores import Scores
from vsvm_gui.evaluation.tuning.grid import Grid, search_grid
from vsvm_gui.evaluation.tuning.ladders import ladder, tuned_parameters
from vsvm_gui.scene.automatic import Rates
from vsvm_gui.scene.generators import generate
from vsvm_gui.scene.model import Origin
from vsvm_gui.scene.settings import Midpoint, Minimax, Regression, Svm, Tolerant
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.monitor import unmonitored


def test_tuned_figures_are_chance_on_shuffled_labels_where_the_best_cell_is_not():
    nested, flattering = [], []
    for seed in range(4):
        rng = np.random.default_rng(seed)
        scene = scene_of(rng.normal(size=(30, 2)), rng.permutation(["a", "b"] * 15))
        nested.append(compare(scene, ["midpoint"], tuned=True).results[0].figures["accuracy"])
        ladders = {name: ladder(name, Problem.of(scene)) for name in tuned_parameters(scene.model)}
        folds = validation_folds(scene, 0, unmonitored)
        grid = search_grid(folds, scene.model, ladders, unmonitored, loss="error")
        flattering.append(1 - grid.losses("error").min())
    assert np.mean(nested) == approx(0.5, abs=0.08)
    assert np.mean(flattering) > 0.59


def test_tuning_learns_and_never_sees_a_test_sample():
    X, labels = noisy_moons(70, 0.1)
    tests, poor = set(range(40, 70)), Midpoint(C=0.01, gamma=0.05)
    scene = scene_of(X, labels, poor, tests=tests)
    tuned = compare(scene, ["midpoint"], tuned=True).results[0]
    assert tuned.figures["accuracy"] > 0.9 > compare(scene, ["midpoint"]).results[0].figures["accuracy"]
    assert tuned.spread == {}
    X[40:], labels[40:] = 50 * X[40:], labels[40:][::-1]
    assert (
        compare(scene_of(X, labels, poor, tests=tests), ["midpoint"], tuned=True).results[0].model
        == tuned.model
    )


def test_tuning_shrinks_boxes_that_overlap_at_every_setting():
    X, _, classes = clusters(2, size=8, spread=0.1)
    scene = scene_of(X, np.array(["a", "b"])[classes], Minimax(kernel="linear"), radius=1.3, tests={0, 1})
    tuned = compare(scene, ["minimax"], tuned=True).results[0]
    assert (tuned.model.box_scale, tuned.figures["accuracy"]) == (0.5, 1)


@pytest.mark.parametrize(("multiclass", "constant"), [("pairs", 1 / 3), ("rest", 2 / 3)])
def test_every_method_gets_the_scenes_task(multiclass, constant):
    X, _, classes = clusters(3, size=5, spread=0.1)
    model = Minimax(positive="b", multiclass=multiclass)
    scene = scene_of(X, np.array(list("abc"))[classes], model, radius=0.05)
    found = compare(scene, methods_for(model))
    assert found.baseline.figures["accuracy"] == approx(constant)
    for result in found.results:
        assert result.figures["accuracy"] > 0.9, result.title
        assert len(result.scores.by_group) == len(scene.groups)
        assert result.model.positive == "b"


def test_a_regression_beats_its_constant_and_takes_no_classifier():
    xs = np.linspace(0, 10, 15)
    scene = scene_of(np.column_stack([xs, 3 * xs]), [None] * 15, Regression(kernel="linear"), radius=0.2)
    found = compare(scene, ["regression"])
    assert found.results[0].figures["error"] < found.baseline.figures["error"] / 5
    assert found.measures == ["error", "covered", "width"]
    with pytest.raises(InputError, match="takes regression, not minimax"):
        compare(scene, ["minimax"])


def test_an_error_rate_sets_the_tolerance_and_needs_that_method():
    scene = scene_of(*noisy_moons(80, 0.3))
    strict, lax = (compare(scene, ["tolerant"], rates=Rates(general=rate)).results[0] for rate in (0.04, 0.3))
    assert strict.model.tolerance > lax.model.tolerance
    assert strict.figures["wrong"] < lax.figures["wrong"]
    with pytest.raises(InputError, match="tolerant"):
        compare(scene, ["midpoint"], rates=Rates(general=0.05))


def test_a_method_that_fails_is_a_row_with_its_reason():
    found = compare(scene_of(*noisy_moons(20)), ["tolerant", "midpoint"], rates=Rates(general=0.01))
    assert found.results[0].failure and not found.results[0].figures
    assert found.best is found.results[1]


def test_progress_rises_and_cancelling_stops_it():
    shares = []

    def monitor(progress):
        if progress.total:
            shares.append(progress.done / progress.total)
            if shares[-1] > 0.1:
                raise Cancelled

    with pytest.raises(Cancelled):
        compare(scene_of(*noisy_moons(20)), ["midpoint", "minimax"], tuned=True, monitor=monitor)
    assert shares[0] == 0 and 0.1 < max(shares) < 0.2


def grid_of(accuracies):
    def scores(share):
        return Scores(np.zeros(100, int), {"accuracy": (np.arange(100) < 100 * share).astype(float)})

    cells = {(step,): {"held_out": scores(share)} for step, share in enumerate(accuracies)}
    return Grid({"C": (0.1, 1, 10, 100, 1000)}, scores(0.5), cells, {})


@pytest.mark.parametrize(
    ("accuracies", "C", "beats_constant"),
    [
        ([0.9, 0.5, 0.8, 0.9, 0.8], 100, True),  # a tie goes to the best neighbours
        ([0.8, 0.9, 0.9, 0.9, 0.91], 10, True),  # one sample is not worth a rougher model
        ([0.5, 0.5, 0.48, 0.5, 0.53], 0.1, False),
    ],
)
def test_the_smoothest_of_the_best_cells_is_chosen(accuracies, C, beats_constant):
    grid = grid_of(accuracies)
    assert (grid.settings(grid.chosen("error")), grid.beats_constant) == ({"C": C}, beats_constant)


def test_the_constant_scores_its_largest_class_however_the_folds_fall():
    labels = list("aaaaaaaabbbbccccccccddddddd")
    scene = scene_of(np.random.default_rng(0).normal(size=(27, 2)), labels, Svm())
    assert compare(scene, ["svm"]).baseline.figures["accuracy"] == approx(8 / 27)


def test_the_ladder_of_gamma_follows_the_units():
    scene = scene_of(*noisy_moons())
    scaled, own = (ladder("gamma", Problem.of(each)) for each in (scene, replace(scene, own_units=True)))
    assert (scaled[3], own[3]) == (3, 0.0001)


def test_a_vote_is_not_tuned_with_a_kernel_narrower_than_its_boxes():
    scene = generate(Origin(generator="moons", size=16, box_width=0.4))
    folds, ladders = validation_folds(scene, 0, unmonitored), {"gamma": (1, 100), "box_scale": (0.1, 1)}
    vote, minimax = (
        search_grid(folds, model, ladders, unmonitored, loss="error") for model in (Tolerant(), Minimax())
    )
    assert (list(vote.failures), len(vote.cells), len(minimax.cells)) == ([(1, 1)], 3, 4)
    assert "narrower than the boxes" in vote.failures[1, 1]


def test_among_cells_that_answer_alike_the_best_guess_decides():
    def scores(share):
        silent = {"answered": np.zeros(100), "wrong": np.zeros(100)}
        return Scores(np.zeros(100, int), silent | {"accuracy": (np.arange(100) < 100 * share) * 1.0})

    cells = {(step,): {"held_out": scores(share)} for step, share in enumerate([0.6, 0.89, 0.9])}
    assert Grid({"C": (0.1, 1, 10)}, scores(0.5), cells, {}).chosen("cost") == (1,)
