"""Each limit is tried in a process of its own, under a cap on memory and CPU time."""

import os
import subprocess
import sys
import zipfile

import pytest
from openpyxl import Workbook

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps need Linux")

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (700 * 10**6,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (15, 15))
from vsvm_gui.cli import main
sys.exit(main(sys.argv[1:]))
"""


def run_capped(table):
    command = [sys.executable, "-c", CAPPED, "import", table, "-o", table.with_suffix(".vsvm")]
    return subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    )


def wide(columns):
    return ",".join(f"c{n}" for n in range(columns)) + ("\n" + "1.5," * (columns - 1) + "p") * 3


def large_file(path):
    with path.open("wb") as file:
        file.truncate(100_000_001)


def large_when_unpacked(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(101_000_000))


def far_cell(path):
    book = Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(path)


def text(make):
    return lambda path: path.write_text(make())


CASES = {
    "file size": (large_file, "100 MB"),
    "unpacked size": (large_when_unpacked, "100 MB"),
    "columns": (text(lambda: wide(2001)), "2,000"),
    "one endless row": (text(lambda: "1," * 49_000_000), "2,000 columns"),
    "workbook columns": (far_cell, "2,000"),
    "libsvm columns": (text(lambda: "1 1:1 2000000000:1\n"), "2,000"),
    "libsvm cells": (text(lambda: "1 1:1 1999:1\n" * 30_000), "50,000,000 cells"),
    "arff columns": (
        text(lambda: "@relation r\n" + "".join(f"@attribute a{n} real\n" for n in range(2001))),
        "2,000",
    ),
    "samples": (text(lambda: "a,b,label\n" + "1.5,2,p\n" * 12_000_000), "5,000"),
}


@pytest.mark.parametrize("case", CASES)
def test_past_a_limit_comes_a_refusal_that_states_it(case, tmp_path):
    write, limit = CASES[case]
    write(table := tmp_path / "table")
    result = run_capped(table)
    table.unlink()
    assert result.returncode == 2, result.stderr
    assert f"the limit is {limit}" in result.stderr
    assert not list(tmp_path.iterdir())


def test_the_widest_table_is_read(tmp_path):
    (table := tmp_path / "table").write_text(wide(2000))
    assert run_capped(table).stdout.startswith("3 points from 3 rows.")
