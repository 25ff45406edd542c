"""A linear model's weights, by the names of their features."""

from collections.abc import Mapping

from vsvm_gui.data.scaling import column_names
from vsvm_gui.solution.equations import number
from vsvm_gui.solution.model import Solution

_NAMED = 5


def named_weights(solution: Solution) -> dict[str, float]:
    """w in the solvers' units. Empty unless the model is one linear f."""
    problem, features = solution.problem, solution.problem.features
    if problem.scene.model.kernel != "linear" or not solution.has_model:
        return {}
    if (w := getattr(solution.only_function, "w", None)) is None:
        return {}
    inputs = features[:1] + features[2:] if problem.scene.is_regression else features
    return dict(zip(column_names(inputs), w.tolist(), strict=True))


def largest_weights(weights: Mapping[str, float]) -> str:
    largest = sorted(weights, key=lambda name: -abs(weights[name]))[:_NAMED]
    listed = ", ".join(f"{name} {number(weights[name], 3, scale=1)}" for name in largest)
    return f"{'Largest weights' if len(weights) > _NAMED else 'Weights'}: {listed}"
