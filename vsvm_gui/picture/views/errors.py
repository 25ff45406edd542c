"""Held-out and training errors over one or two parameters, as a chart."""

import numpy as np

from vsvm_gui.evaluation.tuning.grid import Cell, Grid, loss_text
from vsvm_gui.evaluation.tuning.losses import LOSSES
from vsvm_gui.picture.views.chart import Chart, ChartAxis, Dots, HeatMap, Line, Words
from vsvm_gui.scene.automatic import Loss
from vsvm_gui.scene.parameters import PARAMETERS


def errors_chart(grid: Grid, loss: Loss, best: Cell | None) -> Chart:
    """A map of the held-out loss for two parameters, and two curves for one."""
    axes = [ChartAxis(PARAMETERS[name].symbol, PARAMETERS[name].scale == "log") for name in grid.ladders]
    values = [np.array(ladder, dtype=float) for ladder in grid.ladders.values()]
    held_out, training = grid.losses(loss), grid.losses(loss, "training")
    if len(values) == 1:
        points = np.column_stack([values[0], held_out])
        curves = (
            Line(np.column_stack([values[0], training]), "muted", dash=(4, 2), legend="Training"),
            Line(points, "ink", legend="Held out"),
            Dots(points[list(best or ())], "accent", legend="Best"),
        )
        return Chart(curves, (axes[0], ChartAxis(LOSSES[loss])), "Held out by cross-validation")
    numbers = (
        Words(
            (values[0][cell[0]], values[1][cell[1]]),
            f"{'★' * (cell == best)}{loss_text(grid, loss, held_out[cell])} "
            f"({loss_text(grid, loss, training[cell])})",
        )
        for cell in sorted(grid.cells)
    )
    shades = HeatMap(values[0], values[1], held_out.T, f"{LOSSES[loss]}, held out")
    return Chart(
        (shades, *numbers), (axes[0], axes[1]), "Held out by cross-validation (in brackets: training)"
    )
