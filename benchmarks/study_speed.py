"""How long `vsvm study` takes on 13 features: python -m benchmarks.study_speed [--against CHECKOUT].

With --against, another checkout runs the same tables, and the curves that both have are compared.
Times are of the processor, for the whole command, with the solvers already compiled.
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from sklearn.datasets import make_classification

HERE = Path(__file__).parents[1]
TABLES = {
    "clean": {"n_informative": 5, "flip_y": 0, "class_sep": 1.5},
    "2% noise": {"n_informative": 8, "flip_y": 0.02},
}


def write_table(path, rows, options):
    X, classes = make_classification(rows, 13, random_state=0, **options)
    header = ",".join([*(f"x{i}" for i in range(13)), "class"])
    np.savetxt(path, np.column_stack([X, classes]), "%.8g", ",", header=header, comments="")


def study(checkout, table):
    """The seconds that it took, and each curve's rows."""
    out, began = table.with_name("curves.csv"), os.times()
    command = [sys.executable, "-m", "vsvm_gui", "study", table, "--csv", out]
    subprocess.run(command, cwd=checkout, check=True, stdout=subprocess.DEVNULL)
    seconds = sum(os.times()[2:4]) - sum(began[2:4])
    curves = {}
    for protocol, method, *numbers in list(csv.reader(out.read_text("utf-8-sig").splitlines()))[1:]:
        curves.setdefault((protocol, method), []).append([float(number or "nan") for number in numbers])
    return seconds, curves


def are_equal(one, other):
    return len(one) == len(other) and np.allclose(one, other, atol=1e-6, equal_nan=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT")
    parser.add_argument("--rows", type=int, nargs="+", default=[1000])
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=TABLES)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "table.csv")
        write_table(table, 20, TABLES["clean"])
        for checkout in filter(None, (HERE, arguments.against)):
            study(checkout, table)  # compiles
        for name in arguments.tables:
            for rows in arguments.rows:
                write_table(table, rows, TABLES[name])
                seconds, curves = study(HERE, table)
                print(f"{name}, {rows:,} rows: {seconds:.1f} s for {len(curves)} curves", flush=True)
                if arguments.against:
                    before, others = study(arguments.against, table)
                    equal = sum(are_equal(curve, curves.get(key, [])) for key, curve in others.items())
                    print(
                        f"  the other: {before:.1f} s, {before / seconds:.1f}× as long; "
                        f"{equal} of its {len(others)} curves are equal",
                        flush=True,
                    )


if __name__ == "__main__":
    main()
