import csv

import numpy as np
import pytest

from tests.scenes import two_points
from vsvm_gui.cli import main
from vsvm_gui.scene.file import save_scene


@pytest.fixture
def predict(tmp_path, capsys):
    random = np.random.default_rng(0)
    for name, count in (("old.csv", 150), ("new.csv", 600)):
        dose = random.uniform(0, 10, count)
        table = np.c_[20 + 3 * dose + random.normal(0, 4, count), dose]
        np.savetxt(tmp_path / name, table, "%.3f", ",", header="yield,dose", comments="")

    def run(source, *flags):
        capsys.readouterr()
        status = main(["predict", str(tmp_path / source), str(tmp_path / "new.csv"), *flags])
        printed = capsys.readouterr()
        rows = list(csv.DictReader(printed.out.splitlines()))
        return status, [float(r["low"]) <= float(r["yield"]) <= float(r["high"]) for r in rows], printed.err

    return run


def test_a_table_or_a_scene_covers_the_share_that_is_asked_for(predict, tmp_path):
    _, covered, said = predict("old.csv", "--label", "yield", "--coverage", "0.7")
    assert np.mean(covered) == pytest.approx(0.7, abs=0.08)
    assert "is made to cover 70% of new responses" in said
    assert not main(
        [
            "import",
            str(tmp_path / "old.csv"),
            "--method",
            "regression",
            "--y",
            "yield",
            "-o",
            str(tmp_path / "s.vsvm"),
        ]
    )
    assert np.mean(predict("s.vsvm")[1]) == pytest.approx(0.9, abs=0.05)
    assert np.mean(predict("s.vsvm", "--coverage", "0")[1]) < 0.6


def test_a_share_that_is_none_or_a_scene_of_classes_is_refused(predict, tmp_path):
    assert "from 0 to below 1" in predict("old.csv", "--coverage", "90")[2]
    save_scene(two_points(), tmp_path / "s.vsvm")
    (tmp_path / "new.csv").write_text("x1,x2\n0,0\n")
    assert "needs a regression" in predict("s.vsvm", "--coverage", "0.9")[2]
