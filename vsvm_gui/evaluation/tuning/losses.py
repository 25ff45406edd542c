"""What a search for settings makes small."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vsvm_gui.evaluation.scores import Scores
from vsvm_gui.scene.automatic import Loss
from vsvm_gui.scene.edits import with_model
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import Model
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.pairwise import WRONG_ANSWER_COST

LOSSES: dict[Loss, str] = {
    "error": "Error",
    "cost": f"Unanswered + {1 + WRONG_ANSWER_COST:g} × wrong",
    "wrong": "Wrong answers",
    "unanswered": "Unanswered",
}


@dataclass(frozen=True, eq=False)
class Losses:
    """One for each sample. Less is better."""

    values: Floats
    strata: Integers  # the mean is that of their means

    @classmethod
    def of(cls, scores: Scores, loss: Loss, by_class: bool = False) -> "Losses":
        """With `by_class` the classes count equally. "error" is that of the forced choice, or of a curve.

        "cost" is 1 less the `answer_score`: no answer costs 1, and a wrong one 1 + WRONG_ANSWER_COST.
        """
        each, strata = scores.values, np.unique(scores.groups * by_class, return_inverse=True)[1]
        if loss == "error":
            return cls(each["error"] if "error" in each else 1 - each["accuracy"], strata)
        unanswered, wrong = 1 - each["answered"], each["wrong"]
        cost = unanswered + (1 + WRONG_ANSWER_COST) * wrong
        return cls({"wrong": wrong, "unanswered": unanswered, "cost": cost}[loss], strata)

    def __sub__(self, other: "Losses") -> "Losses":
        """Sample by sample, which takes their common luck out of the standard error."""
        return Losses(self.values - other.values, self.strata)

    @property
    def mean(self) -> float:
        return round(float(np.mean([part.mean() for part in self._parts])), 12)

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        return float(np.sqrt(sum(part.var() / len(part) for part in self._parts))) / len(self._parts)

    @cached_property
    def _parts(self) -> list[Floats]:
        return [self.values[self.strata == stratum] for stratum in range(self.strata.max() + 1)]

    @property
    def is_clear(self) -> bool:
        """Of a difference: whether it is above 0 by more than luck."""
        return self.mean > 2 * self.error


def is_judged_by_class(model: Model) -> bool:
    return model.value("class_weight") is not None


def with_rare_classes_weighed(scene: Scene) -> Scene:
    """As a search for settings takes it, which would otherwise give up such a class."""
    may_weigh = scene.has_rare_class and "class_weight" not in scene.locked
    return with_model(scene, class_weight="balanced") if may_weigh else scene


def usual_loss(model: Model) -> Loss:
    """The error would not see that a version space answers nothing."""
    return "cost" if model.abstains else "error"
