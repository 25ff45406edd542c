"""Held-out and training errors over one or two parameters, as a chart."""

import numpy as np

from vsvm_gui.evaluation.tuning.grid import Cell, Grid, loss_text
from vsvm_gui.evaluation.tuning.losses import LOSSES
from vsvm_gui.picture.views.chart import Chart, ChartAxis, Dots, HeatMap, Line, Part, Words
from vsvm_gui.scene.automatic import Loss
from vsvm_gui.scene.parameters import PARAMETERS
from vsvm_gui.scene.settings import Model


def errors_chart(grid: Grid, loss: Loss, best: Cell | None, model: Model) -> Chart:
    """A map of the held-out loss for two parameters. For one, two curves and the slider's place."""
    axes = [ChartAxis(PARAMETERS[name].symbol, PARAMETERS[name].scale == "log") for name in grid.ladders]
    values = [np.array(ladder, dtype=float) for ladder in grid.ladders.values()]
    held_out, training = grid.losses(loss), grid.losses(loss, "training")
    if len(values) == 1:
        is_share = loss != "cost" and "error" not in grid.constant.values
        curves = np.array([training, held_out]) * (100 if is_share else 1)
        top = 1.1 * float(np.nanmax(curves, initial=0)) or 1.0
        now, xs = model.value(next(iter(grid.ladders))), values[0]
        parts: list[Part] = [
            Line(
                np.array([(now, -top), (now, top)]), "accent", 1.2, legend=f"{axes[0].name} = {now:.4g} now"
            ),
            Line(np.column_stack([xs, curves[0]]), "muted", 2.0, (3, 1.5), "Training"),
            Line(np.column_stack([xs, curves[1]]), "ink", 2.0, legend="Held out, in folds"),
        ]
        if best:
            parts.append(Dots(np.array([(xs[best], curves[1][best])]), "alarm", 11, "star", legend="Best"))
        upwards = ChartAxis(f"{LOSSES[loss]}{', %' * is_share}", span=(-0.03 * top, top))
        return Chart(tuple(parts), (axes[0], upwards), "Held out by cross-validation")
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
