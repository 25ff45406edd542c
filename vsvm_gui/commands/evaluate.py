"""`vsvm evaluate`: held-out figures of some methods on a scene."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from vsvm_gui.commands.importance import report_importance
from vsvm_gui.commands.progress import terminal_progress
from vsvm_gui.commands.rate_options import add_rate_options, asked_rates
from vsvm_gui.errors import InputError
from vsvm_gui.evaluation.comparison import compare, with_best
from vsvm_gui.evaluation.results import Comparison, Result
from vsvm_gui.evaluation.table import basis, header, remarks, rows, settings_text
from vsvm_gui.export.comparison.csv import comparison_csv
from vsvm_gui.export.comparison.latex import comparison_latex
from vsvm_gui.file_kinds import file_kind
from vsvm_gui.files import check_outputs, read_file, write_file
from vsvm_gui.scene.file import load_scene, save_scene
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import METHODS

_FIGURE_FORMATS = ("png", "svg", "pdf")


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = (
        "Held out are the scene's test samples if it has any, and otherwise each sample once, by 5-fold "
        "cross-validation. Scaling and tuning see the training samples only."
    )
    add = parser.add_argument
    add("scene", type=Path, metavar="SCENE")
    methods = f"one of {', '.join(METHODS)}; repeat it to compare (default: the scene's)"
    add("--method", action="append", choices=METHODS, metavar="M", help=methods)
    add("--tune", action="store_true", help="choose C and the kernel's width within each fold")
    add_rate_options(parser)
    add("--importance", action="store_true", help="give which features matter, in place of the figures")
    add("--seed", type=int, default=0, metavar="N", help="decides which samples are held out together")
    add("--json", action="store_true", help="print the figures as JSON")
    add("--csv", type=Path, metavar="OUT", help="write the table as CSV")
    add("--latex", type=Path, metavar="OUT", help="write the table as LaTeX")
    add("--figure", type=Path, metavar="FIG", help="draw the table as PNG, SVG or PDF")
    add("-o", "--output", type=Path, metavar="SCENE", help="save the scene with the best method and settings")


def run(arguments: Namespace) -> None:
    tables = [arguments.csv, arguments.latex, arguments.figure]
    check_outputs(tables, [arguments.scene])
    # A scene file may be saved over itself, as only its settings change. An image would be lost.
    is_image = arguments.scene.is_file() and file_kind(read_file(arguments.scene)) != "json"
    check_outputs([*tables, arguments.output], [arguments.scene] * is_image)
    if arguments.figure:
        from vsvm_gui.export.comparison.figure import comparison_figure
        from vsvm_gui.export.saving import format_of

        format = format_of(arguments.figure, _FIGURE_FORMATS)
    scene = load_scene(arguments.scene)
    if arguments.importance:
        report_importance(scene, arguments, format if arguments.figure else None)
        return
    usual = scene.model.method if arguments.error_rate is None else "tolerant"
    with terminal_progress() as monitor:
        comparison = compare(
            scene,
            list(dict.fromkeys(arguments.method or [usual])),
            tuned=arguments.tune,
            rates=asked_rates(arguments, scene),
            seed=arguments.seed,
            monitor=monitor,
        )
        if comparison.best is None:
            raise InputError(" ".join(remarks(comparison)))
        adopted = with_best(comparison, monitor) if arguments.output else None
    if arguments.json:
        sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(_as_data(comparison))) + b"\n")
    else:
        print(*_lines(comparison), sep="\n")
    if arguments.csv:
        write_file(arguments.csv, comparison_csv(comparison))
    if arguments.latex:
        write_file(arguments.latex, comparison_latex(comparison))
    if arguments.figure:
        write_file(arguments.figure, comparison_figure(comparison, format))
    if adopted:
        save_scene(adopted, arguments.output)
        saved = f"Saved {arguments.output} with {adopted.model.title}: {settings_text(adopted.model)}."
        if adopted.model != comparison.best.model:
            saved += " It is the best among the training samples: the test samples have no say."
        print(saved, file=sys.stderr if arguments.json else sys.stdout)


def _lines(comparison: Comparison) -> Iterator[str]:
    made, (method, _, *titles) = rows(comparison, by_class=True), header(comparison)
    table = [(method, *titles), *(("  " * row.is_class + row.title, *row.cells) for row in made)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for first, *cells in table:
        yield "  ".join([first.ljust(widths[0]), *map(str.ljust, cells, widths[1:])]).rstrip()
    yield ""
    yield basis(comparison)
    yield from (f"{row.title}: {row.settings}." for row in made if row.settings)
    yield from remarks(comparison)


def _as_data(comparison: Comparison) -> dict[str, Any]:
    best, folds, rates = comparison.best, comparison.baseline.folds, comparison.rates
    return {
        "held_out": "cross-validation" if len(folds) > 1 else "test samples",
        "samples": sum(map(len, folds)),
        "folds": len(folds),
        "seed": comparison.seed,
        "tuned": comparison.is_tuned,
        "error_rate": rates
        and (dict(zip(comparison.scene.classes, rates.by_class, strict=False)) or rates.general),
        "pooled": rates and rates.pooled,
        "best": best.model.method if best and best.model else None,
        "results": [_result_data(result, comparison.scene) for result in comparison.results],
        "baseline": _result_data(comparison.baseline, comparison.scene),
    }


def _result_data(result: Result, scene: Scene) -> dict[str, Any]:
    data: dict[str, Any] = {}
    if model := result.model:
        numbers = {name: model.value(name) for name in model.parameters}
        data = {"method": model.method, "settings": msgspec.to_builtins(model) | numbers}
        data["other_methods"] = [each.method for each in result.others]
    if result.failure:
        return data | {"failure": result.failure}
    data |= {str(name): value for name, value in result.figures.items()} | {"spread": result.spread}
    if not scene.is_regression:
        by_group = result.scores.by_group.items()
        data["by_class"] = {scene.groups[g].name: {"samples": len(own), **own.figures} for g, own in by_group}
    return data
