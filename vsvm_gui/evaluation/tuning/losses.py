"""What a search for settings makes small."""

from dataclasses import dataclass

import numpy as np

from vsvm_gui.evaluation.scores import Scores
from vsvm_gui.scene.automatic import Loss
from vsvm_gui.scene.settings import Model
from vsvm_gui.solvers.arrays import Floats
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

    @classmethod
    def of(cls, scores: Scores, loss: Loss) -> "Losses":
        """ "error" is that of the forced choice, or of a regression.

        "cost" is 1 less the `answer_score`: no answer costs 1, and a wrong one 1 + WRONG_ANSWER_COST.
        """
        each = scores.values
        if loss == "error":
            return cls(each["error"] if "error" in each else 1 - each["accuracy"])
        unanswered, wrong = 1 - each["answered"], each["wrong"]
        cost = unanswered + (1 + WRONG_ANSWER_COST) * wrong
        return cls({"wrong": wrong, "unanswered": unanswered, "cost": cost}[loss])

    def __sub__(self, other: "Losses") -> "Losses":
        """Sample by sample, which takes their common luck out of the standard error."""
        return Losses(self.values - other.values)

    @property
    def mean(self) -> float:
        return round(float(self.values.mean()), 12)

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        return float(self.values.std() / np.sqrt(len(self.values)))

    @property
    def is_clear(self) -> bool:
        """Of a difference: whether it is above 0 by more than luck."""
        return self.mean > 2 * self.error


def usual_loss(model: Model) -> Loss:
    """The error would not see that a version space answers nothing."""
    return "cost" if model.abstains else "error"
