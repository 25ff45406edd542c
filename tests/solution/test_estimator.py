import pickle
from datetime import date

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

from tests.scenes import orchard
from vsvm_gui import scene_estimator
from vsvm_gui.data.tables.choices import Choices
from vsvm_gui.data.tables.reader import parse_text
from vsvm_gui.scene import edits
from vsvm_gui.scene.edits.features import with_axes, with_log, with_training
from vsvm_gui.scene.edits.roles import split
from vsvm_gui.scene.importing import table_to_scene
from vsvm_gui.scene.model import Sample, Scene
from vsvm_gui.scene.presets import preset
from vsvm_gui.scene.settings import METHODS
from vsvm_gui.solution.solve import solve

GRID = np.random.default_rng(0).uniform(-1, 1, (150, 2))


@pytest.mark.parametrize("method", [method for method in METHODS if method != "regression"])
def test_the_pipeline_answers_as_the_scene_does(method):
    scene = edits.with_model(preset("three-classes").scene(), method=method, multiclass="pairs")
    answers, pipeline = solve(scene).answers(GRID, GRID), scene_estimator(scene)
    assert (pipeline.predict(GRID) == np.array(scene.classes)[answers.choice]).mean() > 0.97
    assert (pipeline[-1].predict_set(pipeline[:-1].transform(GRID)) == answers.possible).mean() > 0.97


def test_rows_are_in_the_users_units_by_place_or_by_name_with_gaps_and_categories():
    scene = split(with_training(with_axes(orchard(), "mass", "height"), ("ph", "soil")), 0.3)
    scene = edits.with_model(scene, method="minimax", gamma=0.5)
    pipeline, rows = pickle.loads(pickle.dumps(scene_estimator(scene))), [s.values for s in scene.samples]
    frame = pd.DataFrame(
        [(r[5], *r[4], r[3], r[2]) for r in rows], columns=["soil", "ph_lo", "ph_hi", "mass", "height"]
    )
    by_place = [(r[2], r[3], sum(r[4]) / 2, r[5]) for r in rows]
    assert (
        pipeline.predict(frame).tolist()
        == pipeline.predict(by_place).tolist()
        == solve(scene).columns()["vote"]
    )
    assert (
        clone(pipeline)
        .fit(frame, [s.label for s in scene.samples])
        .score(frame, [s.label for s in scene.samples])
        > 0.8
    )
    with pytest.raises(ValueError, match="no column 'mass'"):
        pipeline.predict(frame.drop(columns="mass"))
    with pytest.raises(ValueError, match="X needs 4 columns"):
        pipeline.predict([[1, 2]])


@pytest.mark.parametrize("method", ["svm", "tolerant", "minimax"])
def test_no_answer_of_the_pipeline_rests_on_a_filled_gap(method):
    samples = tuple(Sample(x / 10, y / 2, "+1" if x > -3 else "-1") for x in range(-9, 10) for y in (-1, 1))
    pipeline = scene_estimator(edits.with_model(Scene(samples=samples), method=method, kernel="linear"))
    rows = [[0.0, 0.2], [None, 0.2], [0.8, None]]
    assert pipeline.predict(rows).tolist() == ["+1"] * 3
    assert pipeline[-1].predict_set(pipeline[:-1].transform(rows)).sum(axis=1).tolist() == [1, 2, 1]


def test_a_hausdorff_pipeline_trains_on_gaps_and_refuses_them_in_new_rows():
    pipeline = clone(scene_estimator(edits.with_model(preset("boxes").scene(), method="hausdorff")))
    pipeline.fit([[-0.5, 0.0], [-0.6, None], [0.5, 0.0], [0.6, 0.1]], ["a", "a", "b", "b"])
    assert pipeline.predict([[0.5, 0.0]]).tolist() == ["b"]
    with pytest.raises(ValueError, match="Row 1 has no 'x2'"):
        pipeline.predict([[0.5, 0.0], [0.5, None]])


@pytest.mark.parametrize("log", [False, True])
def test_a_regression_predicts_in_the_users_units(log):
    scene = with_log(edits.with_model(with_axes(orchard(), "height", "mass"), method="regression"), "y", log)
    fitted = scene_estimator(scene).predict([[sample.x] for sample in scene.samples])
    assert fitted == pytest.approx(solve(scene).columns()["fitted"], rel=0.01)


def test_nu_gives_each_pair_of_unequal_classes_its_own_price():
    scene = edits.with_model(preset("three-classes").scene(), method="linf", multiclass="pairs", nu=0.9)
    scene = edits.removed(scene, [i for i, s in enumerate(scene.samples) if s.label == scene.classes[0]][4:])
    pipeline = scene_estimator(scene)
    assert pipeline[-1].objective_ == pytest.approx(solve(scene).report.figures["objective"], rel=1e-3)
    with pytest.raises(ValueError, match="nu must be at most 1"):
        clone(pipeline[-1]).set_params(nu=2).fit(np.eye(2).repeat(2, axis=1), [0, 1])


def test_a_date_is_taken_in_any_of_its_forms():
    table = parse_text("day,level\n" + "".join(f"2024-03-{day:02},{day / 2}\n" for day in range(1, 29, 3)))
    pipeline = scene_estimator(table_to_scene(table, Choices(method="regression")).scene)
    forms = [19797, "2024-03-15", "15 Mar 2024", date(2024, 3, 15), np.datetime64("2024-03-15T00:00")]
    assert pipeline.predict([[form] for form in forms]) == pytest.approx(7.5, abs=1)
    frame = pd.DataFrame({"day": pd.to_datetime(["2024-03-15", None])})
    assert pipeline.predict(frame).tolist() == pipeline.predict([[19797], [None]]).tolist()
    with pytest.raises(ValueError, match="day or its month first"):
        pipeline.predict([["03/04/2024"]])


def test_the_pipeline_names_the_columns_that_its_model_sees():
    table = parse_text("soil,a,b,class\nclay,1,2,p\nsand,2,1,q\nclay,3,5,p\nsand,4,3,q\n")
    scene = with_training(table_to_scene(table, Choices(label="class")).scene, "all")
    scene = edits.with_model(scene, method="svm", kernel="linear")
    rows = pd.DataFrame({"soil": ["sand"], "a": [2.0], "b": [1.0]})
    seen = scene_estimator(scene).set_output(transform="pandas")[:-1].transform(rows)
    assert (seen["soil=sand_lo"][0], seen["soil=clay_hi"][0]) == (1, 0)
    figures = solve(scene).report.figures
    weights = dict(zip(figures["w_names"], figures["w"], strict=True))
    assert list(weights) == ["a", "b", "soil=clay", "soil=sand"]
    assert weights["soil=clay"] > 0 > weights["soil=sand"]
