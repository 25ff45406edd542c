"""What a search for settings makes small."""

from collections.abc import Mapping
from typing import Literal

from vsvm_gui.evaluation.scores import Measure
from vsvm_gui.scene.settings import Model
from vsvm_gui.solvers.pairwise import WRONG_ANSWER_COST

Figures = Mapping[Measure, float]
Loss = Literal["error", "cost", "wrong", "unanswered"]

LOSSES: dict[Loss, str] = {
    "error": "Error",
    "cost": f"Unanswered + {1 + WRONG_ANSWER_COST:g} × wrong",
    "wrong": "Wrong answers",
    "unanswered": "Unanswered",
}


def loss_of(figures: Figures, loss: Loss) -> float:
    """Less is better. "error" is that of the forced choice, or of a regression.

    "cost" is 1 less the `answer_score`: no answer costs 1, and a wrong one 1 + WRONG_ANSWER_COST.
    """
    if loss == "error":
        return figures["error"] if "error" in figures else 1 - figures["accuracy"]
    unanswered, wrong = 1 - figures["answered"], figures["wrong"]
    return {"wrong": wrong, "unanswered": unanswered, "cost": unanswered + (1 + WRONG_ANSWER_COST) * wrong}[
        loss
    ]


def usual_loss(model: Model) -> Loss:
    """The error would not see that a version space answers nothing."""
    return "cost" if model.abstains else "error"
