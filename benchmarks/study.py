"""The reliability study on every ARFF file of a folder: python -m benchmarks.study FOLDER [-o FIG]."""

import argparse
import math
import sys
import time
from dataclasses import replace
from pathlib import Path

from vsvm_gui.data.tables.reader import read_table
from vsvm_gui.evaluation.study_data import table_dataset
from vsvm_gui.export.saving import format_of
from vsvm_gui.export.study.figure import study_figure
from vsvm_gui.files import write_file
from vsvm_gui.solvers.version_space.warm_up import warm_up
from vsvm_gui.study.protocols import run_study
from vsvm_gui.study.result import (
    BAYES,
    CONFORMAL,
    METHODS,
    PROTOCOLS,
    THRESHOLDS,
    TOLERANT,
    TYPICALNESS,
    VSSVMS,
)


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(row)} |")
    print()


def least_rejections(outcome, method):
    """PRr_m and NRr_m; infinite where the method is never perfect, or has no curve."""
    if method not in outcome.curves:
        return [math.inf, math.inf]
    least = [side.least_rejection for side in outcome.curves[method].sides]
    return [math.inf if rate is None else rate for rate in least]


def record(outcomes, method, rival):
    """Wins, ties and losses over every set and class."""
    pairs = [
        pair
        for outcome in outcomes
        for pair in zip(least_rejections(outcome, method), least_rejections(outcome, rival), strict=True)
    ]
    wins, losses = sum(own < other for own, other in pairs), sum(own > other for own, other in pairs)
    return f"{wins} / {len(pairs) - wins - losses} / {losses}"


def rates_cell(outcome, method):
    if method not in outcome.curves:
        return "empty"
    return " / ".join(
        "–" if rate == math.inf else f"{100 * rate:.0f}" for rate in least_rejections(outcome, method)
    )


def report(studies):
    print("Wins / ties / losses of the VSSVM in PRr_m and NRr_m:\n")
    print_table(
        ["Protocol", "VSSVM", "SVM threshold", BAYES.title, TYPICALNESS.title],
        [
            [protocol, family]
            + [
                record([study.outcomes[place] for study in studies], method, rival)
                for rival in (THRESHOLDS[family], BAYES, TYPICALNESS)
            ]
            for place, protocol in enumerate(PROTOCOLS)
            for family, method in VSSVMS.items()
        ],
    )
    for place, protocol in enumerate(PROTOCOLS):
        outcomes = [study.outcomes[place] for study in studies]
        rivals = (
            f"{rival.title} {record(outcomes, TOLERANT, rival)}" for rival in (CONFORMAL, VSSVMS["rbf"])
        )
        print(f"{TOLERANT.title}, {protocol}, against {' and against '.join(rivals)}.\n")
    for place, protocol in enumerate(PROTOCOLS):
        print(f"PRr_m / NRr_m in percent, {protocol}:\n")
        print_table(
            ["Set", *(method.title.replace("|", r"\|") for method in METHODS)],
            [[s.dataset.name, *(rates_cell(s.outcomes[place], m) for m in METHODS)] for s in studies],
        )
    print("p₀ and C₀ on the whole set:\n")
    print_table(
        ["Set", "Rows", "Positive class", *(method.title for method in VSSVMS.values())],
        [
            [study.dataset.name, str(len(study.dataset.y)), study.dataset.positive]
            + [", C₀ ".join(study.outcomes[0].summary(method)[:2]) for method in VSSVMS.values()]
            for study in studies
        ],
    )
    for study in studies:
        for note in study.notes:
            print(f"- {study.dataset.name}: {note}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the ARFF files")
    parser.add_argument("-o", "--output", type=Path, metavar="FIG", help="draw the curves: PNG, SVG or PDF")
    arguments = parser.parse_args()
    format = arguments.output and format_of(arguments.output)
    if not (paths := sorted(arguments.folder.glob("*.arff"))):
        parser.error(f"{arguments.folder} holds no ARFF file")
    warm_up()
    studies, times = [], []
    for path in paths:
        began = time.perf_counter()
        studies.append(run_study(replace(table_dataset(read_table(path)), name=path.stem)))
        times.append([path.stem, f"{time.perf_counter() - began:.1f}"])
        print(f"{path.name} is done after {times[-1][1]} s", file=sys.stderr)
    report(studies)
    print()
    print_table(["Set", "Seconds"], times)
    if format:
        write_file(arguments.output, study_figure(studies, format, dpi=150))


if __name__ == "__main__":
    main()
