"""`vsvm solve`: print what the result panel shows."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from vsvm_gui.commands.progress import terminal_progress
from vsvm_gui.files import check_outputs, write_file
from vsvm_gui.picture.compose import overlay_notes
from vsvm_gui.scene.file import load_scene
from vsvm_gui.scene.samples_csv import samples_csv
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solution.gaps import columns_despite_gaps
from vsvm_gui.solution.model import Report, Solution
from vsvm_gui.solution.summary import second_lines, table_report
from vsvm_gui.solution.weights import named_weights


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("scene", type=Path, metavar="SCENE")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--csv", type=Path, metavar="OUT", help="write the samples with their results")


def run(arguments: Namespace) -> None:
    check_outputs([arguments.csv], [arguments.scene])
    scene = load_scene(arguments.scene)
    with terminal_progress() as monitor:
        cache = SolutionCache()
        solutions = cache.with_offers(cache.solutions(scene, monitor), monitor)
        notes = overlay_notes(scene, solutions, monitor)
        held_out = None
        if scene.imported and solutions.main.has_model and not solutions.step:
            from vsvm_gui.evaluation.held_out import assess

            held_out = assess(scene, solutions.main, monitor)
        if arguments.csv:
            write_file(arguments.csv, samples_csv(scene, columns_despite_gaps(solutions.main, monitor)))
    report = solutions.main.report
    if held_out:
        report = table_report(scene, solutions.main, held_out.headline)
        report = replace(report, details=(*report.details, held_out.basis))
    if arguments.json:
        second = {"second": _as_data(solutions.second, solutions.second.report)} if solutions.second else {}
        encoded = msgspec.json.encode(
            _as_data(solutions.main, report) | {"notes": notes} | second,
            enc_hook=lambda number: number.item(),
        )
        sys.stdout.buffer.write(msgspec.json.format(encoded) + b"\n")
        return
    offers = [f"You can: {offer.text}" for offer in report.offers]
    lines = (
        scene.model.title,
        report.headline,
        *report.details,
        report.notice,
        *offers,
        *notes,
        *second_lines(solutions),
    )
    print("\n".join(line for line in lines if line))


def _as_data(solution: Solution, report: Report) -> dict[str, Any]:
    scene, weights = solution.problem.scene, named_weights(solution)
    return {
        "method": scene.model.method,
        "samples": len(scene.samples),
        **{name: getattr(report, name) for name in ("status", "headline", "details", "notice", "offers")},
        **({"w": list(weights.values()), "w_names": list(weights)} if weights else {}),
        **report.figures,
    }
