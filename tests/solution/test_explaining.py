import numpy as np
import pytest
from msgspec.structs import replace

from tests.scenes import many_features
from vsvm_gui.data.tables.reader import parse_text
from vsvm_gui.scene.settings import Minimax, Regression, Svm, Tolerant, VersionSpace, Worlds
from vsvm_gui.solution.explaining import feature_weights
from vsvm_gui.solution.gaps import donors
from vsvm_gui.solution.new_rows.applying import applied, read_new_rows
from vsvm_gui.solution.solve import solve


def sheet_of(scene, *rows):
    table = parse_text("\n".join(["a,b,c,d,kind", *rows]))
    return applied(solve(scene), table, read_new_rows(scene, table)).added


def test_each_row_has_a_best_guess_and_the_reason_for_no_answer():
    scene = many_features(Tolerant(gamma=0.5, C=1.0, tolerance=0.3, guard_far=True))
    rows = {
        "3,-0.5,0,6,u": None,
        "3,-0.5,,6,u": None,  # `c` is noise
        ",,0.1,,u": "depends on a missing value",
        "0.9,0.9,0,1.8,u": "between the classes",
        "900,900,0,0,u": "far from the data",
        '"[-2, 5]",-0.5,0,"[-4, 12]",u': "a box astride the boundary",
    }
    added = sheet_of(scene, *rows)
    assert added["reason"] == list(rows.values())
    assert added["answer"] == ["P", "P", *[None] * 4]
    assert set(added["best_guess"]) <= {"P", "Q"}
    assert added["possible"][2] == "P | Q"


def test_a_row_with_crossed_bounds_is_guessed_from_its_other_cells():
    scene, table = (
        many_features(Svm(gamma=0.5)),
        parse_text("a,b,c_min,c_max,d,kind\n3,0,2,1,6,u\n3,0,0,1,6,u"),
    )
    added = applied(solve(scene), table, read_new_rows(scene, table)).added
    assert (added["answer"], added["best_guess"], added["reason"][0]) == (
        [None, "P"],
        ["P", "P"],
        "a faulty cell",
    )


@pytest.mark.parametrize("model", [Svm(gamma=0.5), Minimax(kernel="linear"), Worlds(gamma=0.5, n_worlds=5)])
def test_no_method_answers_a_row_that_lacks_what_matters(model):
    added = sheet_of(many_features(model), ",,0.1,,u", "3,-0.5,,6,")
    assert (added["answer"], added["reason"]) == ([None, "P"], ["depends on a missing value", None])


def test_possible_worlds_and_an_empty_version_space_give_their_own_reasons():
    line = [f"{a:.2f},0.9,0,{2 * a:.2f},u" for a in np.linspace(-1, 3, 150)]
    reasons = sheet_of(many_features(Worlds(gamma=0.5, n_worlds=19), boxes=True), *line)["reason"]
    assert set(reasons) == {None, "depends on where the training points lie"}
    added = sheet_of(many_features(VersionSpace(kernel="linear", C=0.1)), "3,-0.5,0,6,u")
    assert (added["best_guess"], added["reason"]) == (["P"], ["the version space is empty"])


def test_a_regression_withholds_what_a_gap_could_move_and_widens_its_interval():
    added = sheet_of(many_features(Regression(kernel="linear"), gaps=False), ",0,0,,u", "1,0,,,u", "1,0,0,,u")
    assert added["reason"] == ["depends on a missing value", None, None]
    assert added["answer"] == [None, *added["best_guess"][1:]]
    widths = np.subtract(added["high"], added["low"])
    assert widths[0] > 3 * widths[1] > 3 * widths[2]


def test_the_fillings_come_from_every_class_and_not_from_the_rows_order():
    scene = many_features(Svm())
    given = donors(solve(scene).problem)
    assert not given.gaps.any()
    assert np.array_equal(given.lo, donors(solve(replace(scene, samples=scene.samples[::-1])).problem).lo)


def test_a_linear_models_weights_in_a_row_are_w_times_its_distance_from_the_others():
    solution = solve(many_features(Svm(kernel="linear"), gaps=False))
    problem, w = solution.problem, solution.functions[0, 1].w
    terms = w * (problem.sample_lo[0] - problem.scaling(donors(problem).lo).mean(axis=0))
    assert feature_weights(solution, problem.rows[:1], 0) == pytest.approx([*terms[:4], terms[4:].sum()])
