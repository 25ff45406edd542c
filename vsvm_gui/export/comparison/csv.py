"""The comparison as CSV."""

from vsvm_gui.data.tables.writer import Cell, csv_bytes
from vsvm_gui.evaluation.results import Comparison
from vsvm_gui.evaluation.scores import Measure
from vsvm_gui.evaluation.table import settings_text


def comparison_csv(comparison: Comparison) -> bytes:
    """One row per method, and one for the best constant. Shares are fractions; NAME_sd is over the folds."""
    measures, groups = comparison.measures, comparison.scene.groups
    per_class: list[Measure] = [] if comparison.scene.is_regression else ["answered", "wrong", "accuracy"]
    header = ["method", "settings", *(title for name in measures for title in (name, f"{name}_sd"))]
    header += [f"{name} of {group.name}" for group in groups for name in per_class]
    rows: list[list[Cell]] = []
    for result in (*comparison.results, comparison.baseline):
        model, figures, spread = result.model, result.figures, result.spread
        by_group = {g: own.figures for g, own in result.scores.by_group.items()} if result.folds else {}
        rows.append(
            [
                *((model.method, settings_text(model)) if model else ("constant", None)),
                *(each.get(name) for name in measures for each in (figures, spread)),
                *(by_group.get(g, {}).get(name) for g in range(len(groups)) for name in per_class),
                result.failure or None,
            ]
        )
    return csv_bytes([*header, "failure"], rows)
