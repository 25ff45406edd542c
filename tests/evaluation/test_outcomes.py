import numpy as np

from tests.evaluation.scenes import scene_of
from vsvm_gui.evaluation.cases import Cases
from vsvm_gui.evaluation.results import Result
from vsvm_gui.evaluation.scores import Scores, of_answers
from vsvm_gui.solution.model import Answers
from vsvm_gui.solution.problem import Problem


def outcomes(right, wrong, unanswered):
    kinds = np.repeat([0, 1, 2], [right, wrong, unanswered])
    return list(
        Scores(kinds * 0, {"answered": (kinds < 2) * 1.0, "wrong": (kinds == 1) * 1.0}).outcomes.values()
    )


def test_right_wrong_and_unanswered_add_up_and_each_is_within_a_point():
    for counts in np.random.default_rng(0).integers(1, 30, (200, 3)):
        shares = np.array([int(text[:-1]) for text in outcomes(*counts)])
        assert shares.sum() == 100
        assert np.abs(shares - 100 * counts / counts.sum()).max() < 1


def test_a_rare_outcome_is_not_rounded_away():
    assert outcomes(999, 1, 0) == [">99%", "<1%", "0%"]


def test_a_measure_that_only_some_folds_have_is_left_out():
    """As when one fold chooses a method for boxes, and another a vote."""
    groups, right = np.zeros(2, int), np.array([1.0, 0.0])
    of_boxes = Scores(groups, {"accuracy": right, "worst_case_hinge": right})
    result = Result(None, (of_boxes, Scores(groups, {"accuracy": right})))
    assert result.figures == {"accuracy": 0.5}
    assert result.spread == {"accuracy": 0}


def test_a_box_whose_answer_rests_on_a_gap_is_not_wholly_right():
    scene = scene_of([[0, 0], [1, 1]], "ab", radius=0.1)
    both_possible = Answers(np.ones((2, 2), bool), np.arange(2), 2 * np.eye(2) - 1)
    scores = of_answers(both_possible, Problem.of(scene), Cases.of(scene).rows, np.arange(2))
    assert scores.figures["wholly_right"] == 0
