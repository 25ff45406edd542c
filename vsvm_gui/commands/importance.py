"""`vsvm evaluate --importance`: which features matter to the scene's own model."""

import sys
from argparse import Namespace

import msgspec

from vsvm_gui.commands.progress import terminal_progress
from vsvm_gui.data.tables.writer import csv_bytes
from vsvm_gui.errors import InputError
from vsvm_gui.evaluation.importance import importance
from vsvm_gui.files import write_file
from vsvm_gui.scene.figure import FigureSettings
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.solve import solve
from vsvm_gui.solution.weights import largest_weights, named_weights

_OF_A_COMPARISON = ("method", "tune", "error_rate", "pooled", "latex", "output")
_FIELDS = ("feature", "rise", "standard_error")


def report_importance(scene: Scene, arguments: Namespace, figure_format: str | None) -> None:
    for name in _OF_A_COMPARISON:
        if getattr(arguments, name):
            raise InputError(
                f"--importance judges the scene's own model, and takes no --{name.replace('_', '-')}."
            )
    with terminal_progress() as monitor:
        found = importance(scene, arguments.seed, monitor)
        weights = named_weights(solve(scene, monitor)) if scene.model.kernel == "linear" else {}
    rows = [(share.feature, share.rise, share.error) for share in found.shares]
    if arguments.json:
        listed = [dict(zip(_FIELDS, row, strict=True)) for row in rows]
        data = {"importance": listed, "error": found.loss, "held_out": found.rows, "weights": weights}
        sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(data)) + b"\n")
    else:
        width, digits = (
            max(len("Feature"), *(len(name) for name, *_ in rows)),
            ".3g" if found.is_regression else ".1f",
        )
        print(f"{'Feature':{width}}  {found.title} ± its standard error")
        for name, rise, error in rows:
            print(f"{name:{width}}  {found.scale * rise:6{digits}} ± {found.scale * error:{digits}}")
        print("", found.basis, *([largest_weights(weights)] if weights else ()), sep="\n")
    if arguments.csv:
        write_file(arguments.csv, csv_bytes(_FIELDS, rows))
    if figure_format:
        from vsvm_gui.export.figure import render_chart
        from vsvm_gui.picture.views.importance import importance_chart

        write_file(arguments.figure, render_chart(importance_chart(found), FigureSettings(), figure_format))
