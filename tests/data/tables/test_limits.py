"""Each limit is tried in a process of its own, under a cap on memory and CPU time."""

import sys
import zipfile

import pytest
from openpyxl import Workbook

from tests.capped import run_capped

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps need Linux")


def import_capped(table):
    return run_capped("import", table, "--no-auto", "-o", table.with_suffix(".vsvm"))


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
    "boxes": (text(lambda: "a_lo,a_hi,b,label\n" + "1.5,2.5,2,p\n" * 2001), "2,000"),
    "classes": (text(lambda: "a,b,label\n" + "".join(f"1.5,2.5,c{n % 11}\n" for n in range(44))), "10"),
}


@pytest.mark.parametrize("case", CASES)
def test_past_a_limit_comes_a_refusal_that_states_it(case, tmp_path):
    write, limit = CASES[case]
    write(table := tmp_path / "table")
    result = import_capped(table)
    table.unlink()
    assert result.returncode == 2, result.stderr
    assert f"the limit is {limit}" in result.stderr
    assert not list(tmp_path.iterdir())


def test_the_widest_table_is_read(tmp_path):
    (table := tmp_path / "table").write_text(wide(2000))
    assert import_capped(table).stdout.startswith("3 points from 3 rows.")
