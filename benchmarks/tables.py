"""Time and memory of reading tables: python -m benchmarks.tables [FOLDER] [--limit].

Each table is read in a fresh process. With FOLDER, every table below it is read and described instead.
"""

import argparse
import multiprocessing
import resource
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from openpyxl import Workbook

from vsvm_gui.data.tables.choices import Choices
from vsvm_gui.data.tables.labels import choose_label
from vsvm_gui.data.tables.reader import read_table
from vsvm_gui.errors import InputError
from vsvm_gui.limits import MAX_FILE_BYTES
from vsvm_gui.scene.importing import table_to_scene

NAMES = ["a", "b", "c", "d", "label"]
ARFF_HEADER = "@relation r\n" + "".join(f"@attribute {name} real\n" for name in "abcd")
FORMATS = {  # the header, and a row
    "CSV": ("a,b,c,d,label\n", "{},{},{},{},{}\n"),
    "CSV, interval cells": ("a;b;c;d;label\n", "[{0}, 1{0}];{1} ± 0.5;{2};{3};{4}\n"),
    "ARFF": (ARFF_HEADER + "@attribute label {0,1}\n@data\n", "{},{},{},{},{}\n"),
    "LIBSVM": ("", "{4} 1:{0} 2:{1} 3:{2} 4:{3}\n"),
    "xlsx": None,
}


def write(path, form, count):
    values = np.random.default_rng(0).uniform(1, 99, (count, 4)).round(4).tolist()
    rows = ([*row, place % 2] for place, row in enumerate(values))
    if FORMATS[form]:
        header, line = FORMATS[form]
        path.write_text(header + "".join(line.format(*row) for row in rows), encoding="utf-8")
        return
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in (NAMES, *rows):
        sheet.append(row)
    book.save(path)


def peak_megabytes():
    status = Path("/proc/self/status")
    if status.exists():  # On Linux, getrusage would include the parent's peak.
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1e3
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def measure(small, path):
    """Rows, CPU seconds and growth of the peak memory, once a small table has loaded the libraries."""
    table_to_scene(read_table(small), Choices())
    before, start = peak_megabytes(), time.process_time()
    table = read_table(path)
    table_to_scene(table, Choices(sample=5000))
    return len(table), time.process_time() - start, peak_megabytes() - before


def measure_apart(small, path):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, small, path).result()


def growth(folder):
    print("| Format | 10,000 rows | 100,000 rows | Time ratio | Memory, 10,000 | Memory, 100,000 |")
    print("|---|---|---|---|---|---|")
    small, path = folder / "small", folder / "table"
    for form in FORMATS:
        write(small, form, 20)
        results = []
        for count in (10_000, 100_000):
            write(path, form, count)
            results.append(measure_apart(small, path))
        (_, short, less), (_, long, more) = results
        print(
            f"| {form} | {short:.2f} s | {long:.2f} s | {long / short:.1f} | {less:.0f} MB | {more:.0f} MB |"
        )


def at_the_limit(folder):
    small, path = folder / "small", folder / "table"
    write(small, "CSV", 1000)
    header, _, body = small.read_bytes().partition(b"\n")
    path.write_bytes(header + b"\n" + body * ((MAX_FILE_BYTES - 100) // len(body)))
    rows, seconds, megabytes = measure_apart(small, path)
    print("| File | Rows | Time | Memory |\n|---|---|---|---|")
    print(f"| CSV, {path.stat().st_size / 1e6:.0f} MB | {rows:,} | {seconds:.1f} s | {megabytes:.0f} MB |")


def survey(folder):
    print("| File | Rows | Label | Classes | Faulty rows |\n|---|---|---|---|---|")
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        try:
            table = read_table(path)
        except InputError as error:
            print(f"| {path.name} | refused: {error} | | | |")
            continue
        label = choose_label(table).column
        counts = " / ".join(map(str, Counter(label.texts()).values())) if label else ""
        faulty = np.count_nonzero(np.any([measure.faulty() for measure in table.measures], axis=0))
        print(f"| {path.name} | {len(table):,} | {label.name if label else ''} | {counts} | {faulty} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--limit", action="store_true", help="read one CSV file of the largest size instead")
    arguments = parser.parse_args()
    if arguments.folder:
        survey(arguments.folder)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            (at_the_limit if arguments.limit else growth)(Path(scratch))
