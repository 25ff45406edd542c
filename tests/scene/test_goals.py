import msgspec
import pytest

from vsvm_gui.scene.goals import Goal


@pytest.mark.parametrize(
    ("written", "words", "met", "missed"),
    [
        (["support", "at most", 4], "Support vectors: at most 4", [0, 4], [5, None]),
        (["training_errors", "exactly", 0], "Training errors: none", [0], [1, None]),
        (["margin_width", "at least", 2], "Margin width: at least 2", [1.9999999, 3], [1.999]),
        (["answered", "at least", 0.25], "Share of the plane answered: at least 25%", [0.25], [0.24]),
        (["kernel", "exactly", "poly"], "Kernel: Polynomial", ["poly"], ["rbf", None]),
    ],
)
def test_a_goal_reads_plainly_and_knows_when_it_is_met(written, words, met, missed):
    goal = msgspec.convert(written, Goal)
    assert str(goal) == words
    assert all(map(goal.is_met_by, met)) and not any(map(goal.is_met_by, missed))


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (["__class__", "at most", 1], "no measure '__class__'"),
        (["support", "under", 1], "'under'"),
        (["support", "at most", "1 + 1"], "compared with a number"),
        (["support", "at most", 2.5], "whole numbers"),
        (["objective", "at most", float("nan")], "compared with a number"),
        (["answered", "at least", 60], "from 0 to 1"),
        (["kernel", "at most", "poly"], "exactly"),
        (["support", "at most"], "length"),
    ],
)
def test_anything_else_is_refused(written, cause):
    with pytest.raises(msgspec.ValidationError, match=cause):
        msgspec.convert(written, Goal)
